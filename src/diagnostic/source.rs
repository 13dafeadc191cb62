//! Turns byte offsets in a text file into lines and columns.

use std::ops::Range;
use std::path::Path;
use std::sync::OnceLock;

use super::{Diagnostic, Place, Span, shown};

/// A longer line was written by a program, and may be the whole file.
const MOST_LINE_BYTES: usize = 1000;
/// Of such a line, an error shows this much on each side.
const MARGIN_BYTES: usize = 60;
const MARK_EVERY_BYTES: usize = 1024;

#[derive(Debug)]
pub struct Source {
    pub file: String,
    pub text: String,
    /// The line and column at even intervals, so that no place takes longer to find than another.
    marks: OnceLock<Vec<[usize; 2]>>,
}

impl Source {
    pub fn new(path: &Path, text: String) -> Self {
        Self::named(shown(path), text)
    }

    pub fn named(file: String, text: String) -> Self {
        Self { file, text, marks: OnceLock::new() }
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
        self.place_with(span, MARGIN_BYTES)
    }

    /// Of a very long line, only the span's own text and a margin are kept.
    pub(super) fn place_with(&self, span: Span, margin: usize) -> Place {
        // An error at the very end belongs on the last line that has something to show.
        let start = self.boundary(span.start.min(self.text.trim_end().len()));
        let [line, column] = self.line_and_column(start);
        let mut kept = self.line_around(start);
        let end = self.boundary(span.end.clamp(start, kept.end).min(start + MOST_LINE_BYTES));
        if kept.len() > MOST_LINE_BYTES {
            let from = start.saturating_sub(margin).max(kept.start);
            let to = (end + margin).min(kept.end);
            kept = self.boundary(from)..self.boundary(to);
        }
        let line_text = self.text[kept.clone()].trim_end_matches('\r');
        let in_line = |at: usize| (at - kept.start).min(line_text.len());
        Place {
            file: self.file.clone(),
            line,
            column,
            line_text: line_text.to_owned(),
            underline: in_line(start)..in_line(end),
        }
    }

    /// Of a very long line, more than could be shown.
    fn line_around(&self, at: usize) -> Range<usize> {
        let [from, to] = [at.saturating_sub(2 * MOST_LINE_BYTES), at + 2 * MOST_LINE_BYTES].map(|at| self.boundary(at));
        let start = self.text[from..at].rfind('\n').map_or(from, |length| from + length + 1);
        start..self.text[at..to].find('\n').map_or(to, |length| at + length)
    }

    fn line_and_column(&self, at: usize) -> [usize; 2] {
        let past = |[line, column]: [usize; 2], &byte: &u8| match byte {
            b'\n' => [line + 1, 1],
            // It continues a character.
            0x80..0xc0 => [line, column],
            _ => [line, column + 1],
        };
        let bytes = self.text.as_bytes();
        let marks = self.marks.get_or_init(|| {
            let mut reached = [1, 1];
            let mut marks = vec![reached];
            for piece in bytes.chunks(MARK_EVERY_BYTES) {
                reached = piece.iter().fold(reached, past);
                marks.push(reached);
            }
            marks
        });
        let mark = at / MARK_EVERY_BYTES;
        bytes[mark * MARK_EVERY_BYTES..at].iter().fold(marks[mark], past)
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
    fn every_character_of_a_long_file_is_where_a_parser_would_say() {
        let lines = [0, 3, 700, 1, 2500, 341].map(|length| "a€".repeat(length) + "z");
        let source = Source::new(Path::new("a.x"), lines.join("\n"));
        for (text, line) in lines.iter().zip(1..) {
            for (character, column) in text.chars().zip(1..) {
                let place = source.place(source.span_at(line, column));
                assert_eq!((place.line, place.column), (line, column));
                assert!(place.line_text[place.underline.start..].starts_with(character));
            }
        }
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
