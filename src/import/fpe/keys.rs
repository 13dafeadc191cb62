//! The lines of `key = value`, read as the engine reads them, and notes of where that may surprise their author.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;

use crate::diagnostic::{Diagnostic, Source, Span};
use crate::import::Importer;
use crate::import::lint::Rule;
use crate::import::text::{USE_A_POINT, has_decimal_comma};

/// The engine reads no more.
const MOST_LINES: usize = 400;
/// No key has a use for more, and products of a few such numbers stay finite.
const LARGEST: f32 = 1e6;

pub struct Keys<'a> {
    pub path: &'a Path,
    source: &'a Source,
    /// By key, in lower case. Of a key that is repeated, the last.
    lines: BTreeMap<String, Line<'a>>,
    /// By line and message, so that each is there once and in order.
    surprises: RefCell<BTreeMap<(usize, String), Diagnostic>>,
    /// Likewise, for what may be meant in two ways.
    doubts: RefCell<BTreeMap<(usize, String), Diagnostic>>,
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub key: &'a str,
    pub value: &'a str,
    pub span: Span,
    /// Another value that an earlier line gave its key.
    overruled: Option<&'a str>,
}

impl<'a> Keys<'a> {
    pub fn read(path: &'a Path, source: &'a Source) -> Self {
        let mut keys =
            Self { path, source, lines: BTreeMap::new(), surprises: RefCell::default(), doubts: RefCell::default() };
        let mut end = 0;
        for (number, whole) in source.text.split_inclusive('\n').enumerate() {
            end += whole.len();
            let start = end - whole.trim_start().len();
            let Some((key, value)) = whole.split_once('=').filter(|_| !whole.trim_start().starts_with(';')) else {
                continue;
            };
            let (key, value, span) = (key.trim(), value.trim(), Span { start, end: start + whole.trim().len() });
            let earlier = keys.lines.get(&key.to_lowercase());
            let overruled =
                earlier.and_then(|earlier| Some(earlier.value).filter(|&other| other != value).or(earlier.overruled));
            let line = Line { key, value, span, overruled };
            if number >= MOST_LINES {
                let message = format!(
                    "GameGuru reads only the first {MOST_LINES} lines, so the keys from here on have no effect"
                );
                keys.surprise(line, message, "take out comments and empty lines");
                break;
            }
            keys.lines.insert(line.key.to_lowercase(), line);
        }
        keys
    }

    /// `key` is in lower case.
    pub fn line(&self, key: &str) -> Option<Line<'a>> {
        self.lines.get(key).map(|&line| self.used(line))
    }

    /// Unless its value is empty.
    pub fn filled(&self, key: &str) -> Option<Line<'a>> {
        self.line(key).filter(|line| !line.value.is_empty())
    }

    /// Those that are a word and a number, such as `anim2`, in the order of their numbers.
    pub fn numbered(&self, word: &str) -> BTreeMap<usize, Line<'a>> {
        self.lines
            .iter()
            .filter_map(|(key, &line)| Some((key.strip_prefix(word)?.parse().ok()?, self.used(line))))
            .collect()
    }

    /// A key that is repeated matters only once it is asked for.
    fn used(&self, line: Line<'a>) -> Line<'a> {
        if let Some(other) = line.overruled {
            let message = format!("`{}` is given twice, and this counts in place of `{other}`", line.key);
            self.doubt(line, message, "remove one of the lines");
        }
        line
    }

    pub fn number(&self, key: &str) -> Option<f32> {
        self.line(key).map(|line| self.number_in(line, line.value))
    }

    /// Cut to a whole number, and 0 if the key is absent.
    pub fn whole(&self, key: &str) -> i32 {
        self.number(key).map_or(0, |number| number as i32)
    }

    /// A percentage as a share. It is 1 if the key is absent or 0.
    pub fn share(&self, key: &str) -> f32 {
        match self.line(key).zip(self.number(key)) {
            Some((_, percent)) if percent >= 1.0 / LARGEST => percent / 100.0,
            Some((line, percent)) if percent < 0.0 => {
                self.surprise(
                    line,
                    format!("`{}` is negative, and counts as 100", line.key),
                    "write a percentage above 0",
                );
                1.0
            }
            _ => 1.0,
        }
    }

    /// The parts of a value that commas divide.
    pub fn numbers(&self, line: Line) -> Vec<f32> {
        let list = line.value.split(';').next().unwrap_or_default().trim().trim_matches('"');
        list.split(',').map(|part| self.number_in(line, part.trim())).collect()
    }

    /// As C's `atof` reads it: as much as is a number, and 0 if none is.
    fn number_in(&self, line: Line, text: &str) -> f32 {
        let likely = text.bytes().take(64).take_while(|byte| byte.is_ascii_digit() || b"+-.eE".contains(byte)).count();
        let read = (1..=likely).rev().find_map(|end| Some((text[..end].parse::<f32>().ok()?, &text[end..])));
        let (number, rest) = read.unwrap_or((0.0, text));
        let number = number.clamp(-LARGEST, LARGEST);
        let is_remark =
            rest.is_empty() || rest.starts_with(';') || read.is_some() && rest.starts_with([' ', '\t', '%', '/']);
        if !is_remark {
            let message = format!("`{text}` is not a number, so `{}` reads it as {number}", line.key);
            match has_decimal_comma(text) {
                true => self.doubt(line, message, USE_A_POINT),
                false => self.surprise(line, message, "write digits, with a point for a fraction"),
            }
        }
        number
    }

    pub fn error(&self, line: Line, message: impl Into<String>) -> Diagnostic {
        self.source.error(line.span, message)
    }

    pub fn locate(&self, line: Line, error: Diagnostic) -> Diagnostic {
        error.at(self.source.place(line.span))
    }

    /// Notes that a line does not do what it seems to.
    pub fn surprise(&self, line: Line, message: impl Into<String>, help: impl Into<String>) {
        let message = message.into();
        self.surprises.borrow_mut().insert((line.span.start, message.clone()), self.error(line, message).help(help));
    }

    fn doubt(&self, line: Line, message: String, help: &str) {
        self.doubts.borrow_mut().insert((line.span.start, message.clone()), self.error(line, message).help(help));
    }

    /// Doubts are warnings, and surprises are for `lint` alone.
    pub fn hand_notes_to(self, importer: &mut Importer) {
        self.doubts.into_inner().into_values().for_each(|doubt| importer.warn(doubt));
        self.surprises.into_inner().into_values().for_each(|surprise| importer.flag(Rule::Unsupported, surprise));
    }
}
