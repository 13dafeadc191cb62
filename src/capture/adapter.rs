//! What drew a frame.

use serde::{Deserialize, Serialize};

/// The `backend` of a renderer that a `Harness` was given.
const OWN_RENDERER: &str = "own renderer";

/// A graphics adapter that the built-in renderer drew with, or else a user's own renderer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Adapter {
    pub name: String,
    pub driver: String,
    pub backend: String,
}

impl Adapter {
    pub const HOW_TO_GET_ONE: &str = "\
install Mesa's software Vulkan driver, lavapipe, which needs no GPU:
  Debian, Ubuntu   sudo apt-get install mesa-vulkan-drivers
  Fedora           sudo dnf install mesa-vulkan-drivers
  Arch             sudo pacman -S vulkan-swrast
  macOS            brew install mesa vulkan-loader, and set DYLD_FALLBACK_LIBRARY_PATH to Homebrew's lib folder
  Windows          unpack github.com/pal1000/mesa-dist-win, and set VK_DRIVER_FILES to its x64/lvp_icd.x86_64.json
or check the physics alone with `simtest run --no-render`";

    pub fn of_own_renderer(name: String, version: Option<String>) -> Self {
        Self { name, driver: version.unwrap_or_default(), backend: OWN_RENDERER.to_owned() }
    }

    pub fn is_own_renderer(&self) -> bool {
        self.backend == OWN_RENDERER
    }

    /// Mesa's software Vulkan driver, which goes by its rasteriser's name.
    pub fn is_lavapipe(&self) -> bool {
        self.name.starts_with("llvmpipe")
    }

    /// All versions of lavapipe count as one adapter.
    pub fn draws_like(&self, other: &Self) -> bool {
        self.is_lavapipe() && other.is_lavapipe() || (&self.name, &self.backend) == (&other.name, &other.backend)
    }
}

impl std::fmt::Display for Adapter {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        if self.driver.is_empty() {
            return write!(f, "{}, {}", self.name, self.backend);
        }
        write!(f, "{}, {}, {}", self.name, self.driver, self.backend)
    }
}
