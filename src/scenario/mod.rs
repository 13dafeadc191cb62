//! Turns a scenario file into a [`Scene`], or into an error that points at its line.
//! Knows nothing of running.
//!
//! `yaml` gives a tree with spans and decodes it, `file` and `values` say what each key may hold by
//! itself, and `build` checks the keys against each other and resolves names.

mod any;
mod build;
mod file;
mod values;
mod yaml;

use std::path::Path;

use crate::diagnostic::{Diagnostic, Result, Source};
use crate::disk::{self, Inputs};
use crate::hash::InputHashes;
use crate::scene::Scene;

#[derive(Debug)]
pub struct Scenario {
    pub scene: Scene,
    /// The scenario file and every file that it made us read.
    pub inputs: InputHashes,
    pub warnings: Vec<Diagnostic>,
}

pub fn load(path: &Path) -> Result<Scenario> {
    let mut inputs = Inputs::beside(path);
    let text = disk::decode_text(path, &inputs.read(path)?)?;
    from_source(path, Source::new(path, text), inputs)
}

/// A scenario that is read as if it were the file at `path`.
pub fn from_text(path: &Path, text: &str) -> Result<Scenario> {
    from_source(path, Source::new(path, text.to_owned()), Inputs::beside(path))
}

fn from_source(path: &Path, source: Source, mut inputs: Inputs) -> Result<Scenario> {
    let file = yaml::read(&source)?;
    let (scene, warnings) = build::scene(file, path, &source, &mut inputs)?;
    Ok(Scenario { scene, inputs: inputs.hashes, warnings })
}
