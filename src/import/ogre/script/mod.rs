//! OGRE's material scripts: finds the material that a mesh names.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Result};
use crate::import::importer::Importer;
use crate::scene::{Material, Slot, TextureUse};

/// The materials that one mesh can name.
pub struct Materials {
    mesh: PathBuf,
}

impl Materials {
    pub fn load(mesh_path: &Path, _importer: &mut Importer) -> Result<Self> {
        Ok(Self { mesh: mesh_path.to_owned() })
    }

    /// One that is missing gives a placeholder and a note.
    pub fn get(&mut self, name: &str, importer: &mut Importer) -> Result<Arc<Material>> {
        let error = Diagnostic::in_file(&self.mesh, format!("the material `{name}` was not found"));
        let mut material = Material { name: name.to_owned(), ..Material::default() };
        material.textures[Slot::Color as usize] = Some(TextureUse::plain(importer.placeholder(error, Slot::Color)));
        Ok(Arc::new(material))
    }
}
