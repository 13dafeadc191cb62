//! The built-in renderer: it draws a view. The only user of wgpu.
//! Knows nothing of files or physics: poses arrive as plain data, from a simulation or a golden.

mod adapter;
mod albedo;
mod batches;
mod caster_tree;
mod context;
mod cut_outs;
mod device;
mod extrude;
mod faults;
mod flatten;
mod geometry_stage;
mod layers;
mod layouts;
mod lookup;
mod mipmaps;
mod passes;
mod phases;
mod pipeline_builder;
mod pipeline_kind;
mod pipelines;
mod plan;
mod prefilter;
mod resources;
mod script;
mod script_pipelines;
mod script_source;
mod settings;
mod shaders;
mod shadow;
mod shadow_volume;
mod targets;
mod timer;
mod topology;
mod uniforms;

pub use self::adapter::adapters;
use self::context::Context;
use self::device::SharedGpu;
pub use self::faults::{Fault, faults};
pub use self::shadow_volume::Casters;
use crate::capture::Adapter;
use crate::diagnostic::Result;
use crate::engine::{EngineInfo, Error, RenderContext, Renderer};
use crate::world::World;

/// wgpu has no constant for its version; a test holds this to the lock file.
const WGPU_VERSION: &str = "31";

pub struct Wgpu(SharedGpu);

impl Wgpu {
    /// `adapter` is a part of an adapter's name. Without it, lavapipe is preferred. No device is started yet.
    pub fn new(adapter: Option<String>) -> Self {
        Self(SharedGpu::new(adapter))
    }

    /// The same device, drawing with a mistake.
    pub fn with_fault(&self, fault: &Fault) -> Result<Self> {
        self.0.with(fault.settings).map(Self)
    }

    /// The adapter in use, if anything has been drawn.
    pub fn adapter(&self) -> Option<&Adapter> {
        self.0.adapter()
    }
}

impl Renderer for Wgpu {
    fn info(&self) -> EngineInfo {
        EngineInfo::new("wgpu").version(WGPU_VERSION)
    }

    fn start<'a>(&'a self, _: &'a World) -> std::result::Result<Box<dyn RenderContext + 'a>, Error> {
        Ok(Box::new(Context::new(self.0.get()?)))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_recorded_wgpu_version_is_the_locked_one() {
        let locked = format!("name = \"wgpu\"\nversion = \"{}.", super::WGPU_VERSION);
        assert!(include_str!("../../Cargo.lock").replace('\r', "").contains(&locked));
    }
}
