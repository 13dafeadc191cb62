//! Says what a file uses that the importer does not: a refusal if the file needs it, else a warning.
//! A change to something that is not drawn fails no test, so users must know about it.

use gltf::json::Material;
use gltf::json::material::AlphaMode;
use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;

use super::document::Document;
use super::mesh::attribute;
use crate::diagnostic::{Diagnostic, Result};

const EXTENSIONS: [&str; 2] = ["KHR_materials_unlit", "KHR_mesh_quantization"];

pub fn refuse_unsupported(document: &Document) -> Result<()> {
    let root = &document.root;
    if !root.asset.version.starts_with("2.") {
        return Err(document.error(format!("it is glTF {}, and only 2.x is supported", root.asset.version)));
    }
    match root.extensions_required.iter().find(|name| !EXTENSIONS.contains(&name.as_str())) {
        Some(name) => Err(document
            .error(format!("it requires the extension {name}, which is not supported"))
            .help("export the model without it")),
        None => Ok(()),
    }
}

pub fn warning(document: &Document) -> Option<Diagnostic> {
    let root = &document.root;
    let material = |has: fn(&Material) -> bool| root.materials.iter().any(has);
    let primitive = |has: fn(&Primitive) -> bool| root.meshes.iter().flat_map(|mesh| &mesh.primitives).any(has);
    let features = [
        ("transparency", material(|m| m.alpha_mode != Checked::Valid(AlphaMode::Opaque))),
        ("normal maps", material(|m| m.normal_texture.is_some())),
        ("occlusion maps", material(|m| m.occlusion_texture.is_some())),
        ("emission", material(|m| m.emissive_factor.0 != [0.0; 3])),
        ("vertex colours", primitive(|p| attribute(p, Semantic::Colors(0)).is_some())),
        ("morph targets", primitive(|p| p.targets.is_some())),
        ("points and lines", primitive(|p| !is_surface(p.mode))),
    ];
    let features = features.into_iter().filter_map(|(name, used)| used.then_some(name));
    let extensions = root.extensions_used.iter().map(String::as_str).filter(|name| !EXTENSIONS.contains(name));
    let ignored: Vec<&str> = features.chain(extensions).collect();
    (!ignored.is_empty()).then(|| document.error(format!("it is drawn without its {}", ignored.join(", "))))
}

fn is_surface(mode: Checked<Mode>) -> bool {
    matches!(mode, Checked::Valid(Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan))
}
