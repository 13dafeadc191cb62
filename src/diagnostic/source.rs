//! Turns byte offsets in a text file into lines and columns.

use std::ops::Range;
use std::path::Path;

use super::{Diagnostic, shown};

/// A longer line was written by a program, and may be the whole file.
const MOST_LINE_BYTES: usize = 1000;
/// Of such a line, an error shows this much on each side.
const MARGIN_BYTES: usize = 60;

/// A range of bytes in a [`Source`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    pub start: usize,
    pub end: usize,
}

/// A place in a file, with the line that shows it. Lines and columns count from 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub line_text: String,
    /// The bytes of `line_text` to underline.
    pub underline: Range<usize>,
}

#[derive(Debug)]
pub struct Source {
    pub file: String,
    pub text: String,
}

impl Source {
    pub fn new(path: &Path, text: String) -> Self {
        Self { file: shown(path), text }
    }

    pub fn error(&self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::input(message).at(self.place(span))
    }

    pub fn slice(&self, span: Span) -> &str {
        self.text.get(span.start..span.end).unwrap_or_default()
    }

    /// The character at a line and column, as parsers report them.
    pub fn span_at(&self, line: usize, column: usize) -> Span {
        let mut lines = self.text.split_inclusive('\n');
        let before: usize = lines.by_ref().take(line.saturating_sub(1)).map(str::len).sum();
        let characters = lines.next().unwrap_or_default().chars().take(column.saturating_sub(1));
        let start = before + characters.map(char::len_utf8).sum::<usize>();
        Span { start, end: start }
    }

    pub fn place(&self, span: Span) -> Place {
        let start = self.start_of(span);
        let line_start = self.text[..start].rfind('\n').map_or(0, |at| at + 1);
        let line_end = self.text[start..].find('\n').map_or(self.text.len(), |length| start + length);
        self.place_on(span, self.text[..start].matches('\n').count() + 1, line_start..line_end, MARGIN_BYTES)
    }

    /// An error at the very end belongs on the last line that has something to show.
    pub(super) fn start_of(&self, span: Span) -> usize {
        self.boundary(span.start.min(self.text.trim_end().len()))
    }

    /// `bytes` are those of the line. Of a very long one, only the span's own text and a margin are kept.
    pub(super) fn place_on(&self, span: Span, line: usize, bytes: Range<usize>, margin: usize) -> Place {
        let start = self.start_of(span);
        let end = self.boundary(span.end.clamp(start, bytes.end).min(start + MOST_LINE_BYTES));
        let near =
            self.boundary(start.saturating_sub(margin).max(bytes.start))..self.boundary((end + margin).min(bytes.end));
        let kept = if bytes.len() > MOST_LINE_BYTES { near } else { bytes.clone() };
        let line_text = self.text[kept.clone()].trim_end_matches('\r');
        let in_line = |at: usize| (at - kept.start).min(line_text.len());
        Place {
            file: self.file.clone(),
            line,
            column: self.text[bytes.start..start].chars().count() + 1,
            line_text: line_text.to_owned(),
            underline: in_line(start)..in_line(end),
        }
    }

    fn boundary(&self, at: usize) -> usize {
        (0..=at.min(self.text.len())).rfind(|&at| self.text.is_char_boundary(at)).unwrap_or(0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_lines_drop_their_ending() {
        let source = Source::new(Path::new("a.yaml"), "a: 1\r\nTür: zu\r\n".to_owned());
        let place = source.place(Span { start: 12, end: 14 });
        assert_eq!((place.line, place.column, &*place.line_text), (2, 6, "Tür: zu"));
        assert_eq!(&place.line_text[place.underline], "zu");
        assert_eq!(source.span_at(2, 6).start, 12);
    }

    #[test]
    fn a_very_long_line_is_clipped_and_keeps_its_column() {
        let source = Source::new(Path::new("a.dae"), format!("{0}fault{0}", "é".repeat(5000)));
        let place = source.place(Span { start: 10_000, end: 10_005 });
        assert_eq!((place.column, place.line_text.len(), &place.line_text[place.underline]), (5001, 125, "fault"));
    }

    #[test]
    fn any_span_gives_a_place() {
        for text in ["", "é\n\n", "é\r\né"] {
            let source = Source::new(Path::new("a.yaml"), text.to_owned());
            for (start, end) in (0..9).flat_map(|a| (0..9).map(move |b| (a, b))) {
                let place = source.place(Span { start, end });
                assert!(place.line_text.get(place.underline).is_some());
            }
        }
    }
}
