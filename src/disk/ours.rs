//! Files in folders that may also hold a user's own. Each of ours has a mark, and no other is replaced or deleted.
//! Half a file might lack its mark, so each appears whole or not at all.

use std::fs::{self, File};
use std::io::{ErrorKind, Write as _};
use std::path::{Path, PathBuf};

use super::{cannot_write, create_folder, file_name, folder_of, list, read, start_of};
use crate::diagnostic::Result;
use crate::raster::is_our_png;

/// A text file is ours if it names this as its `generator` near its start, in whatever way its format does that.
pub const GENERATOR: &str = "simtest";
const MARK_WITHIN_BYTES: usize = 400;

/// Of a file that is still being written.
const DRAFT_PREFIX: &str = ".simtest-draft-";

pub fn is_ours(path: &Path) -> bool {
    let mut start = start_of(path).unwrap_or_default();
    start.truncate(MARK_WITHIN_BYTES);
    let text = String::from_utf8_lossy(&start).replace(" content=", "");
    text.replace(|c: char| !c.is_ascii_alphabetic(), "").contains(&format!("generator{GENERATOR}"))
}

/// Its bytes, if it is a PNG that simtest wrote, and no link to one.
pub fn read_our_png(path: &Path) -> Option<Vec<u8>> {
    if path.is_symlink() { None } else { read(path).ok().filter(|bytes| is_our_png(bytes)) }
}

/// Whether anything has this name, if only a link that leads nowhere.
pub fn is_taken(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Replaces a file, unless it is somebody else's. The text must have the mark.
pub fn write_ours(path: &Path, text: &[u8]) -> Result<()> {
    if is_taken(path) && !is_ours(path) {
        return Err(cannot_write(path, &"a file that simtest did not write is there")
            .help("move it, or choose another `--out`"));
    }
    remove_abandoned_drafts(&list(folder_of(path)));
    replace(path, text)
}

/// Gives whether it has: somebody else's file of that name is left as it is.
pub fn write_our_png(path: &Path, bytes: &[u8]) -> Result<bool> {
    if is_taken(path) && read_our_png(path).is_none() {
        return Ok(false);
    }
    replace(path, bytes)?;
    Ok(true)
}

fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    create_folder(folder_of(path))?;
    let write = || {
        let create = |path: &Path| File::create_new(path);
        let mut draft = tempfile::Builder::new().prefix(DRAFT_PREFIX).make_in(folder_of(path).join("."), create)?;
        // Where locks do not work, no draft is taken for abandoned.
        drop(draft.as_file().lock());
        draft.as_file_mut().write_all(bytes)?;
        draft.persist(path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| cannot_write(path, &error))
}

/// Those of killed processes. An empty one may be about to be locked.
fn remove_abandoned_drafts(among: &[PathBuf]) {
    for draft in among.iter().filter(|path| file_name(path).starts_with(DRAFT_PREFIX)) {
        let is_begun = draft.metadata().is_ok_and(|about| about.len() > 0);
        if is_begun && File::open(draft).is_ok_and(|file| file.try_lock().is_ok()) {
            drop(remove(draft));
        }
    }
}

pub fn remove_ours(path: &Path) -> Result<()> {
    if is_ours(path) { remove(path) } else { Ok(()) }
}

/// Deletes the PNGs in a folder that simtest wrote and that have such a name, and no other file.
pub fn remove_our_pngs(folder: &Path, named: fn(&str) -> bool) -> Result<()> {
    let all = list(folder);
    remove_abandoned_drafts(&all);
    all.iter().filter(|path| named(file_name(path)) && read_our_png(path).is_some()).try_for_each(|path| remove(path))
}

pub fn remove(path: &Path) -> Result<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(cannot_write(path, &error)),
        _ => Ok(()),
    }
}

pub fn remove_if_empty(folder: &Path) {
    drop(fs::remove_dir(folder));
}
