//! Reads and writes files, with errors that name the file and the cause.
//! Knows nothing of what the files hold.

mod errors;
mod listings;
mod memory;
mod ours;
mod owners;
mod paths;
mod reading;
mod text;

use std::fs::{self, File};
use std::io::{self, Write as _};
use std::path::{Path, PathBuf};

pub use self::errors::{cannot_read, cannot_write};
pub use self::listings::{Listings, list};
pub use self::memory::{forget_peak_memory, peak_memory_bytes};
pub use self::ours::{
    GENERATOR, is_ours, is_taken, read_our_png, remove, remove_if_empty, remove_our_pngs, remove_ours, write_our_png,
    write_ours,
};
pub use self::owners::may_be_planted;
pub use self::paths::{
    above, file_name, folder_of, mentioned_in, path_from, real_path, refuse_address, safe_name, tidied,
};
pub use self::reading::{Reader, hash_bytes, hash_text, open, open_text, read, read_within, start_of};
pub use self::text::{composed, decode, decode_any_text, decode_text, refuse_zeros, with_line_feeds};
use crate::diagnostic::{Diagnostic, Result};
use crate::hash::{Hash, InputHashes};
use crate::raster::Image;

/// Reads the inputs of one scenario and remembers their hashes.
#[derive(Clone, Debug)]
pub struct Inputs {
    folder: PathBuf,
    pub hashes: InputHashes,
}

impl Inputs {
    /// For `file` and whatever it refers to.
    pub fn beside(file: &Path) -> Self {
        Self { folder: folder_of(file).to_owned(), hashes: InputHashes::new() }
    }

    pub fn read(&mut self, path: &Path) -> Result<Vec<u8>> {
        let bytes = read(path)?;
        self.note(path, Hash::of_file(&bytes));
        Ok(bytes)
    }

    /// For a file that has been read already.
    pub fn note(&mut self, path: &Path, hash: Hash) {
        self.hashes.insert(path_from(&self.folder, path), hash);
    }
}

pub fn read_image(path: &Path) -> Result<Image> {
    decode_image(path, &read(path)?)
}

pub fn decode_image(path: &Path, bytes: &[u8]) -> Result<Image> {
    Image::decode(bytes).map_err(|cause| Diagnostic::in_file(path, cause))
}

pub type Writer = File;

/// Creates a file, and its folder if need be.
pub fn create(path: &Path) -> Result<Writer> {
    create_folder(folder_of(path))?;
    File::create(path).map_err(|error| cannot_write(path, &error))
}

pub fn create_folder(path: &Path) -> Result<()> {
    refuse_address(path)?;
    fs::create_dir_all(path).map_err(|error| cannot_write(path, &error))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    create(path)?.write_all(bytes).map_err(|error| cannot_write(path, &error))
}

/// Fails if the file is there already.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = File::create_new(path).and_then(|mut file| file.write_all(bytes));
    written.map_err(|error| cannot_write(path, &error))
}

/// Adds to the end of a file, after a blank line if it has anything already.
pub fn append(path: &Path, text: &str) -> Result<()> {
    create_folder(folder_of(path))?;
    let add = || {
        let mut file = File::options().append(true).create(true).open(path)?;
        let separator = if file.metadata()?.len() > 0 { "\n" } else { "" };
        write!(file, "{separator}{text}")
    };
    add().map_err(|error| cannot_write(path, &error))
}

pub fn copy(from: &Path, to: &Path) -> Result<()> {
    io::copy(&mut open(from)?, &mut create(to)?).map(drop).map_err(|error| cannot_write(to, &error))
}

/// The files in a folder and down to a depth below it, in name order. What is hidden is passed over.
pub fn files_below(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let walk = walkdir::WalkDir::new(folder).max_depth(depth).follow_links(true).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !file_name(entry.path()).starts_with('.')) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => files.push(entry.into_path()),
            // A link that leads nowhere is an error for whoever opens it.
            Err(error) if error.loop_ancestor().is_none() && error.path().is_some_and(Path::is_symlink) => {
                files.extend(error.path().map(Path::to_owned));
            }
            Err(error) => return Err(Diagnostic::in_file(folder, format!("cannot list it: {error}"))),
        }
    }
    Ok(files)
}

/// A new folder that is deleted, with all in it, when it is dropped.
pub fn scratch_folder() -> Result<tempfile::TempDir> {
    let scratch = tempfile::Builder::new().prefix("simtest-").tempdir();
    scratch.map_err(|error| cannot_write(&std::env::temp_dir(), &error))
}
