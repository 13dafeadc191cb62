//! What can be told of a golden from its folder, without opening it.

use std::path::Path;

use super::channel::{Channel, Kind};
use super::manifest::{self, Manifest};
use super::table::POSES;
use super::{facts, packed};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::facts::Facts;
use crate::hash::{Hash, InputHashes};

/// Refuses a folder for other output if it is a golden's, or lies inside one.
pub fn refuse_inside_golden(folder: &Path, because: &str) -> Result<()> {
    match folder.ancestors().find(|folder| is_golden(folder)) {
        Some(golden) => Err(Diagnostic::in_file(golden, format!("this folder is a golden, so {because}"))),
        None => Ok(()),
    }
}

/// Another program may have a `golden.json` too.
pub fn is_golden(folder: &Path) -> bool {
    folder.join(manifest::FILE).exists()
        && (Channel::Poses.possible_files(folder).any(|file| file.exists()) || Manifest::read(folder).is_ok())
}

/// Whether it has a file of poses that simtest could have written.
pub(super) fn has_poses(folder: &Path) -> bool {
    let file = |kind| Channel::Poses.file(folder, kind);
    POSES.could_have_written(&file(Kind::Poses)) || packed::is_packed(&file(Kind::PackedPoses))
}

/// What a golden was made from, without checking its other files.
pub fn inputs_of(folder: &Path) -> Option<InputHashes> {
    Manifest::read(folder).ok().map(|manifest| manifest.inputs)
}

/// The facts that it records, if they can be read. Whoever opens it finds any damage.
pub fn facts_in(folder: &Path) -> Option<Vec<Facts>> {
    let manifest = Manifest::read(folder).ok()?;
    for channel in [Channel::Facts, Channel::Geometry] {
        manifest.channels.get(&channel)?.verify(channel, folder).ok()?;
    }
    facts::read(folder).ok()
}

/// Whether it is of another physics than the built-in one, as far as a `golden.json` that is damaged still tells.
pub fn names_an_engine(folder: &Path) -> Option<bool> {
    let text = disk::decode_any_text(&disk::read(&folder.join(manifest::FILE)).ok()?);
    text.split_once("\"inputs\"").map(|(start, _)| start.contains("\"engine\""))
}

/// It changes whenever the golden in a folder is replaced by another.
pub fn edition_of(folder: &Path) -> Option<Hash> {
    disk::hash_text(&folder.join(manifest::FILE)).ok()
}

/// For those who would delete it: which files a newer format has is not known.
pub fn refuse_newer(folder: &Path) -> Result<()> {
    let path = folder.join(manifest::FILE);
    disk::read(&path).map_or(Ok(()), |bytes| manifest::refuse_newer(&path, &bytes))
}
