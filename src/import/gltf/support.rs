//! Says what a file uses that the importer does not: a refusal if its meshes need it, else a warning.

use std::collections::BTreeSet;
use std::path::Path;

use gltf::json::Root;
use serde_json::Value;

use crate::diagnostic::{Diagnostic, Result};

const READ: [&str; 23] = [
    "EXT_mesh_gpu_instancing",
    "EXT_texture_webp",
    "KHR_implicit_shapes",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_physics_rigid_bodies",
    "KHR_texture_transform",
    "OMI_physics_body",
    "OMI_physics_joint",
    "OMI_physics_shape",
];

pub const VARIANTS: &str = "KHR_materials_variants";
pub const DRACO: &str = "KHR_draco_mesh_compression";
pub const BASIS: &str = "KHR_texture_basisu";
const MESHOPT: [&str; 2] = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
const COMPRESSED: [&str; 4] = [DRACO, BASIS, MESHOPT[0], MESHOPT[1]];

/// How the names start of those that leave a file's data as it is. It can be read without them, even if it requires them.
const ADDITIONS: [&str; 9] = [
    "EXT_lights_",
    "EXT_materials_",
    "KHR_animation_pointer",
    "KHR_audio",
    "KHR_interactivity",
    "KHR_materials_",
    "KHR_node_",
    "KHR_xmp",
    "OMI_",
];

pub fn is_read(extension: &str) -> bool {
    READ.contains(&extension) || cfg!(feature = "compressed") && COMPRESSED.contains(&extension)
}

/// It says who made a file, with what and when. Nothing draws that, and every export changes it.
pub fn is_metadata(extension: &str) -> bool {
    extension.starts_with("KHR_xmp")
}

/// That of a buffer or a buffer view, under either of its names.
pub fn meshopt_of(object: &Value) -> Option<&Value> {
    MESHOPT.iter().find_map(|name| object["extensions"].get(name))
}

pub fn refuse_unsupported(path: &Path, root: &Root) -> Result<()> {
    if !root.asset.version.starts_with("2.") {
        return Err(Diagnostic::in_file(path, format!("it is glTF {}, and only 2.x is supported", root.asset.version)));
    }
    let is_addition = |name: &str| ADDITIONS.iter().any(|start| name.starts_with(start));
    match root.extensions_required.iter().find(|name| !is_read(name) && !is_addition(name)) {
        #[cfg(not(feature = "compressed"))]
        Some(name) if COMPRESSED.contains(&name.as_str()) => {
            Err(Diagnostic::needs_feature(name, "compressed").about(path))
        }
        Some(name) => {
            Err(Diagnostic::in_file(path, format!("it requires the extension {name}, which is not supported"))
                .help("export the model without it"))
        }
        None => Ok(()),
    }
}

pub fn warning(path: &Path, root: &Root) -> Option<Diagnostic> {
    let (used, mut seen) = (root.extensions_used.iter().chain(&root.extensions_required), BTreeSet::new());
    let ignored: Vec<&str> =
        used.map(String::as_str).filter(|&name| !is_read(name) && !is_metadata(name) && seen.insert(name)).collect();
    (!ignored.is_empty()).then(|| Diagnostic::in_file(path, format!("it is drawn without its {}", ignored.join(", "))))
}
