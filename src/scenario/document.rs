//! A scenario's file, laid over those that it `extends`.

use std::path::{Path, PathBuf};

use super::paths;
use super::yaml::{self, At, MAX_VALUES, Node, Value, slips};
use crate::diagnostic::{Diagnostic, Result, Source, Sources};
use crate::disk::Inputs;

/// Each file may extend several, so a few could ask for any number.
const MOST_FILES: usize = 64;

/// What the spans of a scenario's tree point into.
#[derive(Debug)]
pub struct Document {
    pub sources: Sources,
    pub inputs: Inputs,
    files_read: usize,
    values_read: usize,
}

impl Document {
    pub fn open(path: &Path) -> Result<(Self, Node)> {
        let (source, hash) = yaml::read(path)?;
        let mut inputs = Inputs::beside(path);
        inputs.note(path, hash);
        Self::of_source(path, source, inputs)
    }

    pub fn of_source(path: &Path, source: Source, inputs: Inputs) -> Result<(Self, Node)> {
        let own = yaml::parse(&source)?;
        let mut document =
            Self { sources: Sources::new(path, source), inputs, files_read: 1, values_read: own.weight() };
        if matches!(own.value, Value::Null) {
            let error = document.sources.error(Default::default(), "the file is empty");
            return Err(error.help("a scenario needs at least `steps`"));
        }
        let root = document.extended(own, &[identity(path)]).map_err(slips::explained)?;
        Ok((document, root))
    }

    /// `chain` is the file of `own`, after those that extend it.
    fn extended(&mut self, mut own: Node, chain: &[PathBuf]) -> Result<Node> {
        let Some((key, named)) = own.take("extends") else { return Ok(own) };
        let bases: Vec<At<String>> = match named.value {
            Value::List(_) => yaml::decode(&named, Some(&key), &self.sources)?,
            _ => vec![yaml::decode(&named, Some(&key), &self.sources)?],
        };
        let mut layers = bases.iter().map(|base| self.base(base, chain)).collect::<Result<Vec<Node>>>()?;
        layers.push(own);
        Ok(layers.into_iter().reduce(|under, over| under.overlaid(over, &self.sources)).expect("its own is there"))
    }

    fn base(&mut self, written: &At<String>, chain: &[PathBuf]) -> Result<Node> {
        let path = paths::find(&self.sources, written.span, written)?;
        let place = self.sources.place(written.span);
        let here = |error: Diagnostic| error.at(place.clone());
        self.files_read += 1;
        if chain.contains(&identity(&path)) {
            return Err(here(Diagnostic::in_file(&path, "it extends itself, directly or through other files")));
        } else if self.files_read > MOST_FILES {
            return Err(here(Diagnostic::input(format!("a scenario can be made of {MOST_FILES} files at most"))));
        }
        let (source, hash) = yaml::read(&path).map_err(here)?;
        self.inputs.note(&path, hash);
        let mut base = yaml::parse(&source)?;
        self.values_read += base.weight();
        if !matches!(base.value, Value::Map(_)) {
            return Err(here(Diagnostic::in_file(&path, "it holds no keys of a scenario")));
        } else if self.values_read > MAX_VALUES {
            return Err(here(Diagnostic::input(format!("with this file, the scenario has over {MAX_VALUES} values"))));
        }
        base.shift_spans(self.sources.add(&path, source));
        self.extended(base, &[chain, &[identity(&path)]].concat())
    }
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
