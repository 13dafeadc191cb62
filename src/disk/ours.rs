//! Files in folders that may also hold a user's own. Each of ours has a mark, and no other is replaced or deleted.

use std::fs;
use std::io::{ErrorKind, Read as _, Write as _};
use std::path::Path;

use super::{cannot_write, create_folder, file_name, folder_of, list, open, read};
use crate::diagnostic::Result;
use crate::raster::is_our_png;

/// A text file is ours if it names this as its `generator` near its start, in whatever way its format does that.
pub const GENERATOR: &str = "simtest";

pub fn is_ours(path: &Path) -> bool {
    let mut start = Vec::new();
    drop(open(path).map(|file| file.take(400).read_to_end(&mut start)));
    let text = String::from_utf8_lossy(&start).replace(" content=", "");
    text.replace(|c: char| !c.is_ascii_alphabetic(), "").contains(&format!("generator{GENERATOR}"))
}

/// Replaces a file all at once, unless it is somebody else's. The text must have the mark.
pub fn write_ours(path: &Path, text: &[u8]) -> Result<()> {
    if path.symlink_metadata().is_ok() && !is_ours(path) {
        return Err(cannot_write(path, &"a file that simtest did not write is there")
            .help("move it, or choose another `--out`"));
    }
    create_folder(folder_of(path))?;
    let replace = || {
        let create = |path: &Path| fs::File::create_new(path);
        let mut draft = tempfile::Builder::new().prefix(".simtest-").make_in(folder_of(path).join("."), create)?;
        draft.write_all(text)?;
        draft.persist(path).map(drop).map_err(|error| error.error)
    };
    replace().map_err(|error| cannot_write(path, &error))
}

/// Gives whether it has: somebody else's file of that name is left as it is.
pub fn write_our_png(path: &Path, bytes: &[u8]) -> Result<bool> {
    let is_free =
        path.symlink_metadata().is_err() || !path.is_symlink() && read(path).is_ok_and(|old| is_our_png(&old));
    is_free.then(|| super::write(path, bytes)).transpose().map(|written| written.is_some())
}

pub fn remove_ours(path: &Path) -> Result<()> {
    if path.is_file() && is_ours(path) { remove(path) } else { Ok(()) }
}

/// Deletes the PNGs in a folder that simtest wrote and that have such a name, and no other file.
pub fn remove_our_pngs(folder: &Path, named: fn(&str) -> bool) -> Result<()> {
    let pngs = list(folder).into_iter().filter(|path| named(file_name(path)));
    pngs.filter(|path| read(path).is_ok_and(|bytes| is_our_png(&bytes))).try_for_each(|path| remove(&path))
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
