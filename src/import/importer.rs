//! What every format's reader works with: the files that a model names, and notes of what is amiss.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::finder::Finder;
use super::lint::{Finding, Rule};
use super::{MAX_NODES, MissingTexture, Notes, Options, hpl1, known_formats, load_texture, markers, reader_of};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::disk::{self, Inputs};
use crate::math::Affine;
use crate::scene::{Model, Slot, Texture};

/// For a texture that is named without one, or that has been converted since.
pub const IMAGE_EXTENSIONS: [&str; 7] = ["bmp", "jpeg", "png", "jpg", "tga", "dds", "webp"];

pub struct Importer<'a> {
    pub options: Options,
    pub inputs: &'a mut Inputs,
    pub finder: Finder<'a>,
    pub notes: Notes,
    textures: BTreeMap<PathBuf, Result<Arc<Texture>>>,
    /// The models that are being read, each of which named the next.
    open: Vec<PathBuf>,
}

impl<'a> Importer<'a> {
    pub fn new(options: Options, search: &'a [PathBuf], inputs: &'a mut Inputs) -> Self {
        let (notes, textures, open) = Default::default();
        Self { options, inputs, finder: Finder::new(search), notes, textures, open }
    }

    /// In any format. A file that wraps another, as `.ent` and `.fpe` do, gets that one from here.
    pub fn model(&mut self, path: &Path) -> Result<Model> {
        let Some(read) = reader_of(path).or_else(|| hpl1::side_reader_of(path)) else {
            disk::open(path)?;
            let error = Diagnostic::in_file(path, "this kind of model file is not supported");
            return Err(error.help(known_formats()));
        };
        let file = path.canonicalize().map_err(|error| disk::cannot_read(path, &error))?;
        if self.open.contains(&file) {
            return Err(Diagnostic::in_file(path, "it names itself as its model, directly or through other files"));
        }
        self.open.push(file);
        let model = read(path, self);
        self.open.pop();
        model
    }

    /// The last step of a format that has geometry of its own: checks the model, and reads its markers.
    pub fn finish(&mut self, mut model: Model, path: &Path) -> Result<Model> {
        if model.nodes.len() > MAX_NODES {
            return Err(Diagnostic::in_file(path, format!("it is over the limit of {MAX_NODES} nodes and instances")));
        }
        if !model.rest_pose().iter().all(Affine::is_finite) || !model.points().all(|point| point.is_finite()) {
            return Err(Diagnostic::in_file(path, "its transforms or positions are too large, or are not numbers"));
        }
        markers::read(&mut model, path, self);
        Ok(model)
    }

    /// A text file of an old tool, which may be in Windows' code page.
    pub fn text(&mut self, path: &Path) -> Result<Source> {
        Ok(Source::new(path, text_of(&self.inputs.read(path)?)))
    }

    /// The image that the file `from` names, or a placeholder and a note. `locate` says where it was named.
    pub fn texture(
        &mut self,
        from: &Path,
        written: &str,
        slot: Slot,
        locate: impl FnOnce(Diagnostic) -> Diagnostic,
    ) -> Arc<Texture> {
        self.try_texture(from, written).unwrap_or_else(|error| self.placeholder(locate(error), slot))
    }

    /// Each image is read once.
    pub fn try_texture(&mut self, from: &Path, written: &str) -> Result<Arc<Texture>> {
        let path = self.finder.find(from, "texture", written, &IMAGE_EXTENSIONS)?;
        self.textures.entry(path).or_insert_with_key(|path| load_texture(path, self.inputs)).clone()
    }

    /// Stands in for a texture, or for a whole material, that a drawn mesh needs and lacks.
    pub fn placeholder(&mut self, error: Diagnostic, slot: Slot) -> Arc<Texture> {
        self.notes.missing_textures.push(MissingTexture { error, slot });
        slot.placeholder()
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        if !self.notes.warnings.contains(&warning) {
            self.notes.warnings.push(warning);
        }
    }

    /// `fault` says what is wrong of the mesh that has this many faces of over three corners.
    pub fn flag_non_triangles(&mut self, count: usize, fault: impl FnOnce(String) -> Diagnostic) {
        if count > 0 {
            let fault = fault(format!("has {count} face{} of over three corners", if count == 1 { "" } else { "s" }));
            self.flag(Rule::NonTriangle, fault.help("triangulate it, or have the exporter do so"));
        }
    }

    /// For `lint`. The diagnostic says where the fault is, and its help how to fix it.
    pub fn flag(&mut self, rule: Rule, diagnostic: Diagnostic) {
        self.notes.findings.push(Finding { rule, diagnostic });
    }
}

/// A file from an old Mac ends its lines with carriage returns alone, and its first comment would swallow the rest.
pub fn text_of(bytes: &[u8]) -> String {
    let text = disk::decode_any_text(bytes);
    if text.trim_end().contains('\n') { text } else { text.replace('\r', "\n") }
}
