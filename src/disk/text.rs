//! Turns the bytes of a file into text.

use std::path::Path;

use unicode_normalization::{UnicodeNormalization as _, is_nfc};

use crate::diagnostic::{Diagnostic, Result};

/// Text from UTF-8 or UTF-16. Without a byte-order mark, UTF-16 is told by the zero beside its first, ASCII, character.
pub fn decode_text(path: &Path, bytes: &[u8]) -> Result<String> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16(&units).map_err(|_| "it is not valid UTF-16".to_owned())
    };
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [1..=0x7f, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0, 1..=0x7f, ..] => utf16(bytes, u16::from_be_bytes),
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
