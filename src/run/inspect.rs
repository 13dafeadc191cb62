//! `inspect`: loads a model by itself, to describe it.

use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Result};
use crate::disk::Inputs;
use crate::import;
use crate::scene::Model;

pub struct Inspection {
    pub path: PathBuf,
    pub model: Model,
    /// A missing texture or a faulty marker is reported here, and does not stop the inspection.
    pub warnings: Vec<Diagnostic>,
}

pub fn inspect(path: &Path) -> Result<Inspection> {
    let imported = import::load_model(path, &mut Inputs::beside(path))?;
    let mut warnings: Vec<Diagnostic> = imported.missing_textures.into_iter().map(|missing| missing.error).collect();
    warnings.dedup();
    warnings.extend(imported.warnings.into_iter().chain(imported.marker_faults));
    Ok(Inspection { path: path.to_owned(), model: imported.model, warnings })
}
