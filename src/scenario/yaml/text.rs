//! A YAML file's text, however it was saved.

use std::path::Path;

use crate::diagnostic::{Diagnostic, Result, Source};
use crate::disk;
use crate::hash::Hash;
use crate::scenario::accents::composed;

/// Room for all the values that a file may have, at 32 bytes each.
pub(super) const MAX_BYTES: usize = 32 << 20;

/// With the hash of the file as it is.
pub fn read(path: &Path) -> Result<(Source, Hash)> {
    if disk::open(path)?.metadata().is_ok_and(|about| about.len() > MAX_BYTES as u64) {
        return Err(Diagnostic::in_file(path, format!("it is over the limit of {} MiB for YAML", MAX_BYTES >> 20)));
    }
    let bytes = disk::read(path)?;
    // YAML starts with an ASCII character, so its specification tells UTF-16 without a byte-order mark by the zero.
    let mark: &[u8] = match bytes[..] {
        [1..=0x7f, 0, ..] => &[0xff, 0xfe],
        [0, 1..=0x7f, ..] => &[0xfe, 0xff],
        _ => &[],
    };
    let text = disk::decode_text(path, &[mark, &bytes].concat())?;
    if text.contains('\0') {
        return Err(Diagnostic::in_file(path, "it holds zero bytes, so it is not text").help("save the file as UTF-8"));
    }
    Ok((source_of(path, &text), Hash::of_file(&bytes)))
}

/// Its lines end in line feeds alone, as those of a [`Source`] are counted, and its accents are composed.
pub fn source_of(path: &Path, text: &str) -> Source {
    Source::new(path, composed(text.trim_start_matches('\u{feff}')).replace("\r\n", "\n").replace('\r', "\n"))
}
