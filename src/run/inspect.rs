//! `inspect`: loads a model by itself, to describe it.

use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Result};
use crate::disk::Inputs;
use crate::import::{self, Imported, Options};
use crate::scene::Model;

pub struct Inspection {
    pub path: PathBuf,
    pub model: Model,
    /// A missing texture or a faulty marker is reported here, and does not stop the inspection.
    pub warnings: Vec<Diagnostic>,
}

pub fn inspect(path: &Path) -> Result<Inspection> {
    let Imported { model, notes } = import::load_model(path, Options::default(), &[], &mut Inputs::beside(path))?;
    let mut warnings: Vec<Diagnostic> = notes.missing_textures.into_iter().map(|missing| missing.error).collect();
    warnings.dedup();
    warnings.extend(notes.warnings.into_iter().chain(notes.marker_faults.into_iter().map(|fault| fault.diagnostic)));
    Ok(Inspection { path: path.to_owned(), model, warnings })
}
