//! Turns the bytes of a file into text.

use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use unicode_normalization::{UnicodeNormalization as _, is_nfc};

use crate::diagnostic::{Diagnostic, Result};
use crate::hash::without_bom;

/// Without a byte-order mark, UTF-16 is told by the zero beside its first, ASCII, character.
pub(super) fn utf16_of(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Some(UTF_16BE),
        _ => None,
    }
}

/// Text from UTF-8 or UTF-16.
pub fn decode_text(path: &Path, bytes: &[u8]) -> Result<String> {
    let text = match utf16_of(bytes).map(|encoding| encoding.decode_with_bom_removal(bytes)) {
        Some((text, false)) => Ok(text.into_owned()),
        Some((_, true)) => Err("it is not valid UTF-16".to_owned()),
        None => str::from_utf8(without_bom(bytes)).map(str::to_owned).map_err(|error| {
            let line = without_bom(bytes)[..error.valid_up_to()].split(|&byte| byte == b'\n').count();
            format!("line {line} is not UTF-8 text")
        }),
    };
    text.map_err(|cause| Diagnostic::in_file(path, cause).help("save the file as UTF-8"))
}

/// As [`decode_text`], but what is not Unicode is taken to be in Windows' western code page.
pub fn decode_any_text(bytes: &[u8]) -> String {
    let narrow = || if str::from_utf8(bytes).is_ok() { UTF_8 } else { WINDOWS_1252 };
    utf16_of(bytes).unwrap_or_else(narrow).decode(bytes).0.into_owned()
}

/// An accented letter is one character, or a letter and a mark as in macOS's file names. This makes it the first.
pub fn composed(text: &str) -> String {
    if is_nfc(text) { text.to_owned() } else { text.nfc().collect() }
}

/// The same for all the spellings of a file's name that macOS takes for one.
pub fn folded(name: &str) -> String {
    composed(name).to_lowercase()
}

/// Each line ends in a line feed alone, whichever system saved it.
pub fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
