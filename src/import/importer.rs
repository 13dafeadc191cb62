//! What every format's reader works with: the files that a model names, and notes of what is amiss.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use encoding_rs::Encoding;

use super::finder::Finder;
use super::images::Images;
use super::limits::{MODEL_FILES, WRAPPERS};
use super::lint::{Finding, Rule};
use super::{MissingTexture, Notes, Options, materials, text, xml};
use crate::diagnostic::{Diagnostic, Result, Source, Tally};
use crate::disk::{self, Inputs};
use crate::scene::{Material, Model, Slot, Texture};

/// For a texture that is named without one, or that has been converted since.
pub const IMAGE_EXTENSIONS: [&str; 8] = ["bmp", "jpeg", "png", "jpg", "tga", "dds", "webp", "ktx2"];

/// Of the warnings, of the findings of one rule, and of the missing textures of one slot. Nobody reads more.
const MOST_NOTES: usize = 1000;

pub type Reader = fn(&Path, &mut Importer) -> Result<Model>;

/// How a reader reaches the other formats, when its file names a model.
#[derive(Clone, Copy)]
pub struct Formats {
    pub reader_for: fn(&Path) -> Result<Reader>,
    pub is_model: fn(&Path) -> bool,
}

pub struct Importer<'a> {
    pub formats: Formats,
    pub options: Options,
    pub inputs: &'a mut Inputs,
    pub finder: Finder<'a>,
    pub notes: Notes,
    pub images: Images,
    textures: BTreeMap<PathBuf, Result<Arc<Texture>>>,
    /// By slot.
    blanks: BTreeMap<usize, Arc<Texture>>,
    /// The models that are being read, each of which named the next.
    open: Vec<PathBuf>,
    model_files: Tally,
}

impl Importer<'_> {
    /// Has `reader` read the file at `path`, with all that it names: twice, if [`Images`] put any off the first time.
    pub fn read<T>(
        path: &Path,
        formats: Formats,
        options: Options,
        search: &[PathBuf],
        inputs: &mut Inputs,
        reader: impl Fn(&mut Importer) -> Result<T>,
    ) -> Result<(T, Notes)> {
        let mut images = Images::default();
        loop {
            let mut importer = Importer {
                formats,
                options,
                inputs,
                finder: Finder::new(search),
                notes: Notes::default(),
                images,
                textures: BTreeMap::new(),
                blanks: BTreeMap::new(),
                open: Vec::new(),
                model_files: MODEL_FILES.tally(),
            };
            let read = reader(&mut importer)?;
            images = importer.images;
            if !images.close_count().map_err(|excess| excess.in_file(path))? {
                return Ok((read, importer.notes));
            }
        }
    }

    /// In any format. A file that wraps another, as `.ent` and `.fpe` do, gets that one from here.
    pub fn model(&mut self, path: &Path) -> Result<Model> {
        let read = (self.formats.reader_for)(path)?;
        let file = path.canonicalize().map_err(|error| disk::cannot_read(path, &error))?;
        if self.open.contains(&file) {
            return Err(Diagnostic::in_file(path, "it names itself as its model, directly or through other files"));
        }
        WRAPPERS.check(self.open.len()).and(self.model_files.add(1)).map_err(|excess| excess.in_file(path))?;
        self.open.push(file);
        let model = read(path, self);
        self.open.pop();
        model
    }

    /// `encoding` is that of the format.
    pub fn text(&mut self, path: &Path, encoding: &'static Encoding) -> Result<Source> {
        text::decode(path, &self.inputs.read(path)?, encoding)
    }

    /// Decoded and [mended](Self::mended).
    pub fn xml(&mut self, path: &Path) -> Result<Source> {
        let source = xml::decode(path, &self.inputs.read(path)?)?;
        Ok(self.mended(source))
    }

    /// XML as old engines' readers take it, with a warning where that is a guess.
    pub fn mended(&mut self, source: Source) -> Source {
        let (source, doubts) = xml::mended(source);
        doubts.into_iter().for_each(|doubt| self.warn(doubt));
        source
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
        if !self.textures.contains_key(&path) {
            let texture = self.read_texture(&path);
            self.textures.insert(path.clone(), texture);
        }
        self.textures[&path].clone()
    }

    fn read_texture(&mut self, path: &Path) -> Result<Arc<Texture>> {
        let bytes = self.inputs.read(path)?;
        self.images.decode(&bytes).map_err(|cause| Diagnostic::in_file(path, cause))
    }

    /// Stands in for a texture that a drawn mesh needs and lacks.
    pub fn placeholder(&mut self, error: Diagnostic, slot: Slot) -> Arc<Texture> {
        self.note_missing(error, slot);
        self.blank(slot)
    }

    /// A slot's placeholder, which all that lack a texture share.
    pub fn blank(&mut self, slot: Slot) -> Arc<Texture> {
        self.blanks.entry(slot as usize).or_insert_with(|| slot.placeholder()).clone()
    }

    /// Stands in for a whole material.
    pub fn placeholder_material(&mut self, name: String, error: Diagnostic) -> Material {
        materials::showing(name, self.placeholder(error, Slot::Color))
    }

    pub fn note_missing(&mut self, error: Diagnostic, slot: Slot) {
        let alike = self.notes.missing_textures.iter().filter(|missing| missing.slot == slot);
        if is_news(&error, alike.map(|missing| &missing.error)) {
            self.notes.missing_textures.push(MissingTexture { error, slot });
        }
    }

    pub fn warn(&mut self, warning: Diagnostic) {
        if is_news(&warning, self.notes.warnings.iter()) {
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
        let alike = self.notes.findings.iter().filter(|finding| finding.rule == rule);
        if is_news(&diagnostic, alike.map(|finding| &finding.diagnostic)) {
            self.notes.findings.push(Finding { rule, diagnostic });
        }
    }
}

/// What is amiss in a thing comes up again for each use of it, and is noted once.
fn is_news<'a>(note: &Diagnostic, mut known: impl Iterator<Item = &'a Diagnostic> + Clone) -> bool {
    known.clone().count() < MOST_NOTES && known.all(|other| other != note)
}
