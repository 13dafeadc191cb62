//! Finds an entity's model and textures: beside it, or from the game's root.

use std::path::{Path, PathBuf};

use super::keys::Keys;
use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::import::{Importer, has_extension};
use crate::scene::Model;

/// With the file that it came from.
pub fn model(keys: &Keys, importer: &mut Importer) -> Result<(Model, PathBuf)> {
    let Some(line) = keys.filled("model") else {
        return Err(Diagnostic::in_file(keys.path, "it names no model").help("add a line such as `model = crate.x`"));
    };
    let here = |error| keys.locate(line, error);
    let found = importer.finder.find(&seen_from(keys.path, line.value), "model", line.value, &["x", "dbo"]);
    let file = found.map_err(|error| here(advise_on_remark(error, line.value)))?;
    Ok((importer.model(&file).map_err(here)?, file))
}

/// The engine's own format is a cache of a `.x`, so that is read instead.
pub fn import_dbo(path: &Path, importer: &mut Importer) -> Result<Model> {
    let name = format!("{}.x", path.file_stem().unwrap_or_default().to_string_lossy());
    let file = importer.finder.find(path, "model", &name, &[]).map_err(|_| {
        let error = Diagnostic::in_file(path, format!("a `.dbo` cannot be read, so `{name}` is needed beside it"));
        error.help("put the `.x` that it was made from there, or export one")
    })?;
    importer.model(&file)
}

pub fn is_dbo(path: &Path) -> bool {
    has_extension(path, "dbo")
}

pub fn advise_on_remark(error: Diagnostic, written: &str) -> Diagnostic {
    if written.contains(';') {
        error.more_help("a `;` after a file's name is a part of it, and starts no comment")
    } else {
        error
    }
}

/// Where the entity's file would have to lie for a path to be relative to it.
///
/// The game's root is not marked, so it is the nearest folder above from which the path leads to a file of its stem.
pub fn seen_from(entity: &Path, written: &str) -> PathBuf {
    let mut parts: Vec<&str> = written.split(['\\', '/']).filter(|part| !["", "."].contains(part)).collect();
    let stem = |name: &str| name.rsplit_once('.').map_or(name, |(stem, _)| stem).to_lowercase();
    let wanted = stem(parts.pop().unwrap_or_default());
    let leads_there = |root: &PathBuf| {
        let inner = |folder: PathBuf, part: &&str| {
            disk::list(&folder).into_iter().find(|entry| disk::file_name(entry).to_lowercase() == part.to_lowercase())
        };
        let folder = parts.iter().try_fold(root.clone(), inner);
        folder.is_some_and(|folder| disk::list(&folder).iter().any(|file| stem(disk::file_name(file)) == wanted))
    };
    let depth = if parts.is_empty() { 0 } else { entity.canonicalize().map_or(0, |path| path.components().count()) };
    let roots = std::iter::successors(Some(disk::folder_of(entity).to_owned()), |folder| Some(disk::above(folder)));
    roots.take(depth).find(leads_there).map_or(entity.to_owned(), |root| root.join(disk::file_name(entity)))
}
