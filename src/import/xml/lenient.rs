//! Mends what old engines' XML readers forgive, and so what their files have. Every line stays where it was.

use std::collections::BTreeMap;

use crate::diagnostic::{Diagnostic, Source, Span};

/// A file with more of them has a habit, which these are enough to show.
const MOST_DOUBTS: usize = 20;

/// Forgives values without quotes, repeated attributes, a stray `&` or `<`, control characters, `--` in a comment,
/// a late declaration, and whatever follows the root. Tags that do not match are still an error.
/// With it come warnings of the attributes that are given two values.
pub fn mended(source: Source) -> (Source, Vec<Diagnostic>) {
    let mut repeats = Vec::new();
    let text = mend(&source.text, &mut repeats);
    let doubt = |&(bytes_left, name): &(usize, &str)| {
        let start = source.text.len() - bytes_left;
        let message = format!("`{name}` is given twice, and the first counts");
        source.error(Span { start, end: start + name.len() }, message).help("remove one of them")
    };
    let doubts = repeats.iter().take(MOST_DOUBTS).map(doubt).collect();
    (Source::named(source.file, text), doubts)
}

/// `repeats` gets the name of each repeated attribute, after how far it starts from the end.
fn mend<'a>(written: &'a str, repeats: &mut Vec<(usize, &'a str)>) -> String {
    let (mut rest, mut text, mut depth) = (written, String::with_capacity(written.len()), 0_usize);
    while let Some(start) = rest.find('<') {
        escape(&rest[..start], &mut text);
        rest = &rest[start..];
        let through = |close: &str| rest[2..].find(close).map(|at| rest.split_at(2 + at + close.len()));
        if rest.starts_with("<!--") || rest.starts_with("<?") {
            let Some((ignored, after)) = through(if rest.starts_with("<?") { ">" } else { "-->" }) else { break };
            text.extend(ignored.chars().map(|character| if character == '\n' { '\n' } else { ' ' }));
            rest = after;
        } else if rest.starts_with("<!") || rest.starts_with("</") {
            let Some((kept, after)) = through(if rest.starts_with("<![") { "]]>" } else { ">" }) else { break };
            text += kept;
            rest = after;
            depth = depth.saturating_sub(kept.starts_with("</").into());
            if depth == 0 && kept.starts_with("</") {
                return text;
            }
        } else {
            rest = start_tag(rest, &mut text, repeats);
            depth += usize::from(!text.ends_with("/>"));
        }
    }
    text + rest
}

/// Gives what follows it, or else what follows the last part of it that made sense.
fn start_tag<'a>(tag: &'a str, text: &mut String, repeats: &mut Vec<(usize, &'a str)>) -> &'a str {
    let word = |from: &'a str| {
        from.split_at(from.find(|end: char| end.is_whitespace() || "=/><\"'".contains(end)).unwrap_or(from.len()))
    };
    let space = |from: &'a str| from.split_at(from.len() - from.trim_start().len());
    let (name, mut rest) = word(&tag[1..]);
    text.extend(["<", name]);
    let mut seen = BTreeMap::new();
    loop {
        let (gap, from) = space(rest);
        if let Some(end) = [">", "/>"].into_iter().find(|end| from.starts_with(end)) {
            text.extend([gap, end]);
            return &from[end.len()..];
        }
        let (name, from) = word(from);
        let (before, from) = space(from);
        let Some((after, from)) = from.strip_prefix('=').map(space).filter(|_| !name.is_empty()) else { return rest };
        let quote = from.get(..1).filter(|first| ["\"", "'"].contains(first));
        let Some((value, from)) = quote.map_or(Some(word(from)), |quote| from[1..].split_once(quote)) else {
            return rest;
        };
        if let Some(&first) = seen.get(name) {
            if first != value {
                repeats.push((rest.len() - gap.len(), name));
            }
            text.extend(rest[..rest.len() - from.len()].matches('\n'));
        } else {
            seen.insert(name, value);
            text.extend([if gap.is_empty() { " " } else { gap }, name, before, "=", after, quote.unwrap_or("\"")]);
            escape(value, text);
            *text += quote.unwrap_or("\"");
        }
        rest = from;
    }
}

fn escape(mut from: &str, text: &mut String) {
    let is_odd = |byte: u8| byte == b'&' || byte == b'<' || byte < b' ' && !matches!(byte, b'\t' | b'\n' | b'\r');
    while let Some(at) = from.bytes().position(is_odd) {
        let (plain, odd) = from.split_at(at);
        from = &odd[1..];
        let is_reference = ["amp;", "lt;", "gt;", "quot;", "apos;", "#"].iter().any(|name| from.starts_with(name));
        let mended = match &odd[..1] {
            "&" if is_reference => "&",
            "&" => "&amp;",
            "<" => "&lt;",
            _ => " ",
        };
        text.extend([plain, mended]);
    }
    *text += from;
}
