//! Reads plain files, and refuses whatever could take for ever or fill the memory.

use std::fs::{self, File};
use std::hash::Hasher as _;
use std::io::{self, Cursor, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::errors::cannot_read;
use super::paths::refuse_address;
use super::text::{decode_text, refuse_zeros};
use crate::diagnostic::{Diagnostic, Result};
use crate::hash::{Hash, TextHasher, without_bom};

const MAX_FILE_BYTES: u64 = 2 << 30;
/// Parsed, text takes several times its size.
const MAX_TEXT_BYTES: u64 = 256 << 20;
/// For the kinds of file that people type, which hold no geometry. A scenario has a limit of its own.
const MAX_TYPED_BYTES: u64 = 16 << 20;
const TYPED_EXTENSIONS: [&str; 6] = ["fpe", "ent", "material", "glsl", "vert", "frag"];

/// Enough to tell what a file is.
const START_BYTES: u64 = 1024;
const LFS_POINTER: &[u8] = b"version https://git-lfs.github.com/spec/";

/// An open file, whose start has been read already.
pub struct Reader {
    start: Cursor<Vec<u8>>,
    rest: Stated<File>,
}

impl Reader {
    /// Its first kibibyte, or all of it.
    pub fn start(&self) -> &[u8] {
        self.start.get_ref()
    }

    fn length(&self) -> u64 {
        self.start().len() as u64 + self.rest.bytes_left
    }

    fn refuse_over(&self, limit: u64, what: &str, path: &Path) -> Result<()> {
        if self.length() <= limit {
            return Ok(());
        }
        let limit = if limit < 1 << 30 { format!("{} MiB", limit >> 20) } else { format!("{} GiB", limit >> 30) };
        Err(Diagnostic::in_file(path, format!("it is over the limit of {limit} for {what}")))
    }

    fn whole(&mut self, path: &Path) -> Result<Vec<u8>> {
        let is_typed = |own: &&str| path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(own));
        if let Some(extension) = TYPED_EXTENSIONS.into_iter().find(is_typed) {
            self.refuse_over(MAX_TYPED_BYTES, &format!("a `.{extension}` file"), path)?;
        } else if Encoding::for_bom(self.start()).is_some() || !self.start().contains(&0) {
            self.refuse_over(MAX_TEXT_BYTES, "a text file", path)?;
        }
        self.refuse_over(MAX_FILE_BYTES, "a file", path)?;
        let mut bytes = vec![0; self.length() as usize];
        let unreadable = |error| cannot_read(path, &error);
        self.read_exact(&mut bytes).map_err(unreadable)?;
        // Reading on finds whether it ends where it should.
        io::copy(self, &mut io::sink()).map_err(unreadable)?;
        Ok(bytes)
    }
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        match self.start.read(buffer)? {
            0 => self.rest.read(buffer),
            length => Ok(length),
        }
    }
}

/// Holds a source to the size that it states. A file that the system makes up as it is read may have no end.
struct Stated<R> {
    source: R,
    bytes_left: u64,
}

impl<R: Read> Read for Stated<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.source.read(buffer)?;
        let ends_early = length == 0 && !buffer.is_empty() && self.bytes_left > 0;
        if ends_early || length as u64 > self.bytes_left {
            return Err(io::Error::other("it has not the size that it states, or is changing"));
        }
        self.bytes_left -= length as u64;
        Ok(length)
    }
}

/// Opens a plain file. Pipes and devices are refused unopened, since reading one may never end.
pub fn open(path: &Path) -> Result<Reader> {
    refuse_address(path)?;
    let unreadable = |error| cannot_read(path, &error);
    let length = |metadata: fs::Metadata| match metadata.file_type() {
        kind if kind.is_file() => Ok(metadata.len()),
        kind if kind.is_dir() => Err(Diagnostic::in_file(path, "it is a folder, not a file")),
        _ => Err(Diagnostic::in_file(path, "it is not a plain file")),
    };
    length(fs::metadata(path).map_err(unreadable)?)?;
    let source = open_without_waiting(path).map_err(unreadable)?;
    // Another file may have taken its name since.
    let mut rest = Stated { bytes_left: length(source.metadata().map_err(unreadable)?)?, source };
    let mut start = vec![0; rest.bytes_left.min(START_BYTES) as usize];
    rest.read_exact(&mut start).map_err(unreadable)?;
    if without_bom(&start).starts_with(LFS_POINTER) {
        let error = Diagnostic::in_file(path, "it is a Git LFS pointer, not the file itself");
        return Err(error.help("fetch the file with `git lfs pull`"));
    }
    Ok(Reader { start: Cursor::new(start), rest })
}

fn open_without_waiting(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    std::os::unix::fs::OpenOptionsExt::custom_flags(&mut options, rustix::fs::OFlags::NONBLOCK.bits() as i32);
    options.read(true).open(path)
}

/// Opens text of any length, as UTF-8. Only UTF-16 is held whole.
pub fn open_text(path: &Path) -> Result<Reader> {
    let mut reader = open(path)?;
    if Encoding::for_bom(reader.start()).is_some_and(|(encoding, _)| encoding != UTF_8) {
        reader.start = Cursor::new(decode_text(path, &reader.whole(path)?)?.into_bytes());
    } else {
        refuse_zeros(path, reader.start())?;
    }
    Ok(reader)
}

pub fn read(path: &Path) -> Result<Vec<u8>> {
    open(path)?.whole(path)
}

/// For a kind of file, `what`, that has a limit of its own.
pub fn read_within(path: &Path, limit_bytes: u64, what: &str) -> Result<Vec<u8>> {
    let mut reader = open(path)?;
    reader.refuse_over(limit_bytes, what, path)?;
    reader.whole(path)
}

/// Enough of a file to tell what it is. `None` if it cannot be read.
pub fn start_of(path: &Path) -> Option<Vec<u8>> {
    open(path).ok().map(|reader| reader.start.into_inner())
}

/// The hash of a text file, which is never held whole.
pub fn hash_text(path: &Path) -> Result<Hash> {
    let reader = open(path)?;
    reader.refuse_over(MAX_FILE_BYTES, "a file", path)?;
    let mut hasher = TextHasher::default();
    hasher.add(without_bom(reader.start()));
    read_in_pieces(reader.rest, path, |piece| hasher.add(piece))?;
    Ok(hasher.finish())
}

/// Of every byte, a piece at a time.
pub fn hash_bytes(path: &Path) -> Result<Hash> {
    let mut hasher = twox_hash::XxHash3_64::new();
    read_in_pieces(open(path)?, path, |piece| hasher.write(piece))?;
    Ok(Hash(hasher.finish()))
}

fn read_in_pieces(mut source: impl Read, path: &Path, mut take: impl FnMut(&[u8])) -> Result<()> {
    let mut piece = vec![0; 1 << 16];
    loop {
        match source.read(&mut piece).map_err(|error| cannot_read(path, &error))? {
            0 => return Ok(()),
            length => take(&piece[..length]),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write as _;

    use super::*;

    #[test]
    fn a_source_without_end_or_that_ends_early_is_refused() {
        let reads =
            |source: &mut dyn Read, bytes_left| io::copy(&mut Stated { source, bytes_left }, &mut io::sink()).is_ok();
        assert_eq!([2, 3, 4].map(|stated| reads(&mut &b"abc"[..], stated)), [false, true, false]);
        assert_eq!([0, 100_000].map(|stated| reads(&mut io::repeat(7), stated)), [false; 2]);
    }

    #[test]
    fn a_file_that_grows_or_shrinks_once_it_is_open_is_refused() {
        for length in [2000, 4000] {
            let mut file = tempfile::NamedTempFile::new().unwrap();
            file.write_all(&[b'a'; 3000]).unwrap();
            let mut reader = open(file.path()).unwrap();
            file.as_file().set_len(length).unwrap();
            assert!(reader.whole(file.path()).unwrap_err().to_string().contains("the size that it states"));
        }
    }

    #[test]
    fn text_hashes_the_same_whole_and_in_pieces() {
        let (mut file, text) = (tempfile::NamedTempFile::new().unwrap(), "a line\n".repeat(20_000));
        write!(file, "\u{feff}{}", text.replace('\n', "\r\n")).unwrap();
        let whole = Hash::of_file(&read(file.path()).unwrap());
        assert_eq!([hash_text(file.path()).unwrap(), whole], [Hash::of(text.as_bytes()); 2]);
    }
}
