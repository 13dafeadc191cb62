//! Reads model files. Each format is one folder, and gives the same [`Model`].
//! Knows nothing of rapier, wgpu or YAML.

mod gltf;
mod markers;

use std::path::Path;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Result};
use crate::disk::{self, Inputs};
use crate::raster;
use crate::scene::{Model, Slot, Texture};

/// The most vertices, and the most triangle corners, that one model's meshes may have.
const MAX_VERTICES: usize = 50_000_000;

#[derive(Debug)]
pub struct Imported {
    pub model: Model,
    /// Textures that were not found or not understood, and have a placeholder in the model.
    pub missing_textures: Vec<MissingTexture>,
    /// What the file has that will not show.
    pub warnings: Vec<Diagnostic>,
    /// Markers that make no sense, and are not in the model's rig.
    pub marker_faults: Vec<Diagnostic>,
}

#[derive(Debug)]
pub struct MissingTexture {
    pub error: Diagnostic,
    /// A scenario's own texture for this slot replaces it.
    pub slot: Slot,
}

pub fn load_model(path: &Path, inputs: &mut Inputs) -> Result<Imported> {
    let bytes = inputs.read(path)?;
    let mut imported = match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("gltf" | "glb") => gltf::import(path, &bytes, inputs),
        _ => Err(Diagnostic::in_file(path, "this kind of model file is not supported").help("use .gltf or .glb")),
    }?;
    imported.marker_faults = markers::read(&mut imported.model, path);
    Ok(imported)
}

pub fn load_texture(path: &Path, inputs: &mut Inputs) -> Result<Arc<Texture>> {
    disk::decode_image(path, &inputs.read(path)?).map(Texture::new)
}

/// An image's brightness from 0 to 1, row by row from the top, and its width.
pub fn load_heights(path: &Path, inputs: &mut Inputs) -> Result<(Vec<f32>, usize)> {
    raster::decode_brightness(&inputs.read(path)?).map_err(|cause| Diagnostic::in_file(path, cause))
}
