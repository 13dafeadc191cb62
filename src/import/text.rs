//! Text as tools and people save it, for every format.

use percent_encoding::percent_decode_str;

use crate::diagnostic::Diagnostic;
use crate::disk;

pub const USE_A_POINT: &str = "write a fraction with a point, not a decimal comma";

/// From Unicode or Windows' code page. An old Mac ends its lines with carriage returns alone, and its first comment
/// would swallow the rest.
pub fn decode(bytes: &[u8]) -> String {
    let text = disk::decode_any_text(bytes);
    let has_lone_return = text.split('\r').skip(1).any(|after| !after.starts_with('\n'));
    if has_lone_return { disk::with_line_feeds(&text) } else { text }
}

/// The path in a URL, whose escapes may be in Windows' code page too.
pub fn path_in(url: &str) -> String {
    let bytes: Vec<u8> = percent_decode_str(url.strip_prefix("file://").unwrap_or(url)).collect();
    disk::decode_any_text(&bytes)
}

/// Whether a comma stands between two digits.
pub fn has_decimal_comma(written: &str) -> bool {
    written.as_bytes().windows(3).any(|bytes| matches!(bytes, [b'0'..=b'9', b',', b'0'..=b'9']))
}

/// For an error about what was `written` in place of a number.
pub fn advise_on_comma(error: Diagnostic, written: &str) -> Diagnostic {
    if has_decimal_comma(written) { error.help(USE_A_POINT) } else { error }
}
