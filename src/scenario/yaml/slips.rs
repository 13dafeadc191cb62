//! Names what word processors, web pages and other keyboards put into a file, since it cannot be seen there.

use super::tree::{Node, Value};
use crate::diagnostic::{Diagnostic, Sources, Span};

pub const DECIMAL_POINTS: &str = "write decimals with a point, not a comma";
pub const BACKSLASHES: &str =
    "within double quotes a backslash starts an escape, so write a path with `/`, or in single quotes";

#[derive(Clone, Copy)]
enum Lookalike {
    Space,
    Invisible,
    Quote,
    Dash,
    FullWidth,
}

impl Lookalike {
    fn of(character: char) -> Option<Self> {
        Some(match character {
            '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => Self::Space,
            '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => Self::Invisible,
            '\u{2018}'..='\u{201f}' | '«' | '»' => Self::Quote,
            '\u{2010}'..='\u{2015}' | '\u{2212}' => Self::Dash,
            '\u{ff0c}' | '\u{ff1a}' => Self::FullWidth,
            _ => return None,
        })
    }

    fn advice(self) -> &'static str {
        match self {
            Self::Space => "a no-break space, or one of another width; type a plain space",
            Self::Invisible => "an invisible character; delete it",
            Self::Quote => "a curly quote; type `\"` or `'`",
            Self::Dash => "a dash or a typeset minus; type `-`",
            Self::FullWidth => "full-width punctuation; type a plain `,` or `:`",
        }
    }
}

/// On the first character that only looks like one of YAML's.
pub(super) fn advice_on(text: &str) -> Option<String> {
    let (character, kind) = text.chars().find_map(|own| Some((own, Lookalike::of(own)?)))?;
    Some(format!("U+{:04X} is {}", u32::from(character), kind.advice()))
}

/// Adds to an error's help, if what it points at holds such a character.
pub fn explained(error: Diagnostic) -> Diagnostic {
    let marked = error.details().place.as_ref().and_then(|place| place.line_text.get(place.underline.clone()));
    match marked.and_then(advice_on) {
        Some(advice) => error.more_help(&advice),
        None => error,
    }
}

/// Whether a name has taken in what was meant to indent or to quote it.
pub fn is_wrapped(name: &str) -> bool {
    let ends = [name.chars().next(), name.chars().next_back()].map(|end| end.and_then(Lookalike::of));
    matches!(ends, [Some(Lookalike::Quote), Some(Lookalike::Quote)])
        || ends.iter().any(|end| matches!(end, Some(Lookalike::Space | Lookalike::Invisible)))
}

impl Node {
    /// Where a comma may have cut a number in two, as in `[0,5, 1]` or `{mass: 2,5}`. A list with no spaces after
    /// its commas, or with longer runs such as the rows of a matrix, is taken at its word.
    pub fn decimal_comma(&self, sources: &Sources) -> Option<Span> {
        let is_whole = |node: &Node| matches!(node.value, Value::Number(_)) && !sources.slice(node.span).contains('.');
        let halves = |a: &Node, b: &Node| {
            let is_fraction = || sources.slice(b.span).bytes().all(|digit| digit.is_ascii_digit());
            let are_halves = a.span.end + 1 == b.span.start && is_whole(a) && is_whole(b) && is_fraction();
            are_halves.then_some(Span { start: a.span.start, end: b.span.end })
        };
        let Value::List(items) = &self.value else {
            let mut bare_keys = self.entries().windows(2).filter(|pair| matches!(pair[1].1.value, Value::Null));
            return bare_keys.find_map(|pair| halves(&pair[0].1, &pair[1].0));
        };
        let runs = || items.chunk_by(|a, b| a.span.end + 1 == b.span.start);
        if items.len() < 3 || runs().any(|run| run.len() > 2) {
            return None;
        }
        runs().find_map(|run| halves(&run[0], run.get(1)?))
    }
}
