//! Reads and writes files, with errors that name the file and the cause.
//! Knows nothing of what the files hold.

mod memory;
mod ours;
mod paths;

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

pub use self::memory::{forget_peak_memory, peak_memory_bytes};
pub use self::ours::{
    GENERATOR, is_ours, remove, remove_if_empty, remove_our_pngs, remove_ours, write_our_png, write_ours,
};
pub use self::paths::{above, file_name, folder_of, mentioned_in, path_from, safe_name, tidied};
use crate::diagnostic::{Diagnostic, Result, advice_for, shown};
use crate::hash::{Hash, InputHashes, TextHasher};
use crate::raster::Image;

const MAX_FILE_BYTES: u64 = 2 << 30;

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

/// Opens a plain file. Pipes and devices are refused, since reading one may never end.
pub fn open(path: &Path) -> Result<File> {
    let metadata = fs::metadata(path).map_err(|error| cannot_read(path, &error))?;
    if !metadata.is_file() {
        let kind = if metadata.is_dir() { "a folder, not a file" } else { "not a plain file" };
        return Err(Diagnostic::in_file(path, format!("it is {kind}")));
    }
    File::open(path).map_err(|error| cannot_read(path, &error))
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut file = open(path)?;
    if file.metadata().is_ok_and(|metadata| metadata.len() > MAX_FILE_BYTES) {
        return Err(Diagnostic::in_file(path, format!("it is over the limit of {} GiB", MAX_FILE_BYTES >> 30)));
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).map_err(|error| cannot_read(path, &error))?;
    if bytes.starts_with(b"version https://git-lfs.github.com/spec/") {
        let error = Diagnostic::in_file(path, "it is a Git LFS pointer, not the file itself");
        return Err(error.help("fetch the file with `git lfs pull`"));
    }
    Ok(bytes)
}

/// The hash of a text file of any length, which is never held whole.
pub fn hash_text(path: &Path) -> Result<Hash> {
    let (mut file, mut hasher, mut piece) = (open(path)?, TextHasher::default(), vec![0; 1 << 16]);
    loop {
        match file.read(&mut piece).map_err(|error| cannot_read(path, &error))? {
            0 => return Ok(hasher.finish()),
            length => hasher.add(&piece[..length]),
        }
    }
}

pub fn read_image(path: &Path) -> Result<Image> {
    decode_image(path, &read(path)?)
}

pub fn decode_image(path: &Path, bytes: &[u8]) -> Result<Image> {
    Image::decode(bytes).map_err(|cause| Diagnostic::in_file(path, cause))
}

/// Text from UTF-8, or from UTF-16 with a byte-order mark.
pub fn decode_text(path: &Path, bytes: &[u8]) -> Result<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16(&units).map_err(|_| "it is not valid UTF-16".to_owned())
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => str::from_utf8(rest).map(str::to_owned).map_err(|error| {
            let line = rest[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            format!("line {line} is not UTF-8 text")
        }),
    };
    text.map_err(|cause| Diagnostic::in_file(path, cause).help("save the file as UTF-8"))
}

/// As [`decode_text`], but what is not Unicode is taken to be in Windows' western code page.
pub fn decode_any_text(bytes: &[u8]) -> String {
    let guess = match bytes {
        [first, 0, _, 0, ..] if *first != 0 => encoding_rs::UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => encoding_rs::UTF_8,
        _ => encoding_rs::WINDOWS_1252,
    };
    guess.decode(bytes).0.into_owned()
}

/// Creates a file, and its folder if need be.
pub fn create(path: &Path) -> Result<File> {
    create_folder(folder_of(path))?;
    File::create(path).map_err(|error| cannot_write(path, &error))
}

pub fn create_folder(path: &Path) -> Result<()> {
    fs::create_dir_all(path).map_err(|error| cannot_write(path, &error))
}

pub fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    io::Write::write_all(&mut create(path)?, bytes).map_err(|error| cannot_write(path, &error))
}

/// Fails if the file is there already.
pub fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    let written = File::create_new(path).and_then(|mut file| io::Write::write_all(&mut file, bytes));
    written.map_err(|error| cannot_write(path, &error))
}

/// What a folder holds, in name order. A folder that cannot be listed holds nothing.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let listed = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let entries = fs::read_dir(listed).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| folder.join(entry.file_name())).collect();
    paths.sort();
    paths
}

/// The files in a folder and down to a depth below it, in name order. What is hidden is passed over.
pub fn files_below(folder: &Path, depth: usize) -> Result<Vec<PathBuf>> {
    let walk = walkdir::WalkDir::new(folder).max_depth(depth).follow_links(true).sort_by_file_name().into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !file_name(entry.path()).starts_with('.')) {
        match entry {
            Ok(entry) => files.extend((!entry.file_type().is_dir()).then(|| entry.into_path())),
            // A link that leads nowhere is an error for whoever opens it.
            Err(error) if error.loop_ancestor().is_none() && error.path().is_some_and(Path::is_symlink) => {
                files.extend(error.path().map(Path::to_owned));
            }
            Err(error) => return Err(Diagnostic::in_file(folder, format!("cannot list it: {error}"))),
        }
    }
    Ok(files)
}

pub fn cannot_read(path: &Path, error: &io::Error) -> Diagnostic {
    if error.kind() != ErrorKind::NotFound {
        return Diagnostic::in_file(path, format!("cannot read it: {error}"));
    }
    let missing = Diagnostic::in_file(path, "there is no such file");
    let siblings = list(folder_of(path));
    let alike = siblings.iter().filter(|sibling| {
        let extension = |path: &Path| path.extension().map(|extension| extension.to_ascii_lowercase());
        extension(sibling) == extension(path) || sibling.file_stem() == path.file_stem()
    });
    match alike.map(|sibling| file_name(sibling)).collect::<Vec<_>>() {
        names if names.is_empty() => missing,
        names => missing.help(advice_for(file_name(path), names)),
    }
}

pub fn cannot_write(path: &Path, error: &impl std::fmt::Display) -> Diagnostic {
    Diagnostic::environment(format!("cannot write {}: {error}", shown(path)))
}
