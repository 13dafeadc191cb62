//! Reads model files. Each format is one folder, and gives the same [`Model`].
//! Knows nothing of rapier, wgpu or YAML.

mod collada;
mod ent;
#[cfg(feature = "fbx")]
mod fbx;
mod file_names;
mod finder;
mod finish;
mod fpe;
mod gltf;
mod hpl1;
mod images;
mod importer;
mod instances;
mod limits;
pub mod lint;
mod markers;
mod materials;
mod notes;
mod obj;
mod ogre;
mod options;
mod polygons;
mod soundness;
mod text;
mod triangulate;
mod x;
mod xml;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::file_names::has_extension;
pub use self::file_names::{is_script, stem_of};
pub use self::finder::Finder;
use self::importer::{Formats, Importer, Reader};
pub use self::notes::{MissingTexture, Notes};
pub use self::options::{Options, Up};
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::disk::{self, Inputs};
use crate::raster;
use crate::scene::{MAX_TERRAIN_SIDE, Model, Panorama, Texture};

/// By the end of a file's name, in lower case.
const FORMATS: &[(&str, Reader)] = &[
    (".gltf", gltf::import),
    (".glb", gltf::import),
    #[cfg(feature = "fbx")]
    (".fbx", fbx::import),
    #[cfg(not(feature = "fbx"))]
    (".fbx", |path, _| Err(Diagnostic::needs_feature("reading FBX", "fbx").about(path))),
    (".obj", obj::import),
    (".x", x::import),
    (".fpe", fpe::import),
    (".dbo", fpe::import_dbo),
    (".dae", collada::import),
    (".ent", ent::import),
    (".mesh", ogre::import),
    (".mesh.xml", ogre::import),
    (".skeleton", ogre::import_skeleton),
    (".skeleton.xml", ogre::import_skeleton),
];

const ALL_FORMATS: Formats = Formats { reader_for, is_model };

#[derive(Debug)]
pub struct Imported {
    pub model: Model,
    pub notes: Notes,
}

/// `search` holds folders in which to look for the files that it names.
pub fn load_model(path: &Path, options: Options, search: &[PathBuf], inputs: &mut Inputs) -> Result<Imported> {
    let (model, notes) = Importer::read(path, ALL_FORMATS, options, search, inputs, |importer| {
        let mut model = importer.model(path)?;
        hpl1::find_side_files(&mut model, path, importer);
        Ok(model)
    })?;
    Ok(Imported { model, notes })
}

/// Reads all of an OGRE material script, and gives the names of its materials with their places.
pub fn load_script(path: &Path, search: &[PathBuf], inputs: &mut Inputs) -> Result<(Vec<(String, Place)>, Notes)> {
    Importer::read(path, ALL_FORMATS, Options::default(), search, inputs, |importer| ogre::check_script(path, importer))
}

/// Whether a file's name is that of a model. An OGRE skeleton can be read alone, but is a part of its mesh,
/// and a `.dbo` stands for another file.
pub fn is_model(path: &Path) -> bool {
    reader_of(path).is_some() && !ogre::is_skeleton(path) && !fpe::is_dbo(path)
}

/// Of the files that are models, without the dot.
pub fn model_extensions() -> impl Iterator<Item = &'static str> {
    FORMATS.iter().filter(|(ending, _)| is_model(Path::new(&format!("a{ending}")))).map(|(ending, _)| &ending[1..])
}

pub fn known_formats() -> String {
    format!("simtest reads {}", crate::diagnostic::quoted_list(FORMATS.iter().map(|(ending, _)| ending), usize::MAX))
}

/// Also for the side files that markers name.
fn reader_for(path: &Path) -> Result<Reader> {
    if let Some(reader) = reader_of(path).or_else(|| hpl1::side_reader_of(path)) {
        return Ok(reader);
    }
    disk::open(path)?;
    Err(Diagnostic::in_file(path, "this kind of model file is not supported").help(known_formats()))
}

fn reader_of(path: &Path) -> Option<Reader> {
    let name = disk::file_name(path).to_ascii_lowercase();
    FORMATS.iter().find(|(ending, _)| name.ends_with(ending)).map(|&(_, reader)| reader)
}

pub fn load_texture(path: &Path, inputs: &mut Inputs) -> Result<Arc<Texture>> {
    disk::decode_image(path, &inputs.read(path)?).map(Texture::new)
}

pub fn load_panorama(path: &Path, inputs: &mut Inputs) -> Result<Arc<Panorama>> {
    let (pixels, width) =
        raster::decode_light(&inputs.read(path)?).map_err(|cause| Diagnostic::in_file(path, cause))?;
    Ok(Panorama::new(width, pixels))
}

/// An image's brightness from 0 to 1, row by row from the top, and its width.
pub fn load_heights(path: &Path, inputs: &mut Inputs) -> Result<(Vec<f32>, usize)> {
    raster::decode_brightness(&inputs.read(path)?, MAX_TERRAIN_SIDE as u32)
        .map_err(|cause| Diagnostic::in_file(path, cause))
}

/// How many [`load_heights`] would give, by the image's header.
pub fn count_heights(path: &Path) -> Option<usize> {
    raster::count_pixels(&disk::read(path).ok()?, MAX_TERRAIN_SIDE as u32).ok()
}

#[cfg(all(test, not(all(feature = "fbx", feature = "glsl"))))]
mod tests {
    use super::*;

    #[track_caller]
    fn check_needs(model: &str, feature: &str) {
        let path = Path::new("scenarios/assets").join(model);
        let error = load_model(&path, Options::default(), &[], &mut Inputs::beside(&path)).unwrap_err();
        assert!(error.to_string().contains(&format!("the cargo feature `{feature}`")), "{error}");
    }

    #[test]
    fn a_model_that_needs_a_missing_feature_names_it() {
        #[cfg(not(feature = "fbx"))]
        check_needs("fbx/windmill.fbx", "fbx");
        #[cfg(not(feature = "glsl"))]
        check_needs("scripts/camp.mesh.xml", "glsl");
    }
}
