//! A scenario's file, laid over those that it `extends`.

use std::path::{Path, PathBuf};

use super::yaml::{self, At, Node, Value};
use crate::diagnostic::{Diagnostic, Result, Source, Sources};
use crate::disk::{self, Inputs};

/// Each file may extend several, so a few could ask for any number.
const MOST_FILES: usize = 64;

/// What the spans of a scenario's tree point into.
#[derive(Debug)]
pub struct Document {
    pub sources: Sources,
    pub inputs: Inputs,
    files_read: usize,
}

impl Document {
    pub fn open(path: &Path) -> Result<(Self, Node)> {
        let mut inputs = Inputs::beside(path);
        let text = disk::decode_text(path, &inputs.read(path)?)?;
        Self::of_text(path, text, inputs)
    }

    pub fn of_text(path: &Path, text: String, inputs: Inputs) -> Result<(Self, Node)> {
        let source = Source::new(path, text);
        let own = yaml::parse(&source)?;
        let mut document = Self { sources: Sources::new(path, source), inputs, files_read: 1 };
        if matches!(own.value, Value::Null) {
            let error = document.sources.error(Default::default(), "the file is empty");
            return Err(error.help("a scenario needs at least `steps`"));
        }
        let root = document.extended(own, &[identity(path)])?;
        Ok((document, root))
    }

    /// `line` is the file of `own`, after those that extend it.
    fn extended(&mut self, mut own: Node, line: &[PathBuf]) -> Result<Node> {
        let Some((key, named)) = own.take("extends") else { return Ok(own) };
        let bases: Vec<At<String>> = match named.value {
            Value::List(_) => yaml::decode(&named, Some(&key), &self.sources)?,
            _ => vec![yaml::decode(&named, Some(&key), &self.sources)?],
        };
        let mut layers = bases.iter().map(|base| self.base(base, line)).collect::<Result<Vec<Node>>>()?;
        layers.push(own);
        Ok(layers.into_iter().reduce(|under, over| under.overlaid(over, &self.sources)).expect("its own is there"))
    }

    fn base(&mut self, written: &At<String>, line: &[PathBuf]) -> Result<Node> {
        let (path, place) =
            (disk::mentioned_in(self.sources.path(written.span), written), self.sources.place(written.span));
        let here = |error: Diagnostic| error.at(place.clone());
        self.files_read += 1;
        if line.contains(&identity(&path)) {
            return Err(here(Diagnostic::in_file(&path, "it extends itself, directly or through other files")));
        } else if self.files_read > MOST_FILES {
            return Err(here(Diagnostic::input(format!("a scenario can be made of {MOST_FILES} files at most"))));
        }
        let text = self.inputs.read(&path).and_then(|bytes| disk::decode_text(&path, &bytes)).map_err(here)?;
        let source = Source::new(&path, text);
        let mut base = yaml::parse(&source)?;
        if !matches!(base.value, Value::Map(_)) {
            return Err(here(Diagnostic::in_file(&path, "it holds no keys of a scenario")));
        }
        base.shift_spans(self.sources.add(&path, source));
        self.extended(base, &[line, &[identity(&path)]].concat())
    }
}

fn identity(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| path.to_owned())
}
