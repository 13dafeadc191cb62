//! The tokens of the text form.

use super::token::{Fault, Token};
use crate::import::text::USE_A_POINT;

pub fn ends_word(character: char) -> bool {
    is_blank(character) || matches!(character, '{' | '}' | '"' | '<')
}

fn is_blank(character: char) -> bool {
    character <= ' ' || matches!(character, ';' | ',')
}

pub fn read(text: &str, start: usize, emit: &mut dyn FnMut(usize, Token) -> Result<(), Fault>) -> Result<(), Fault> {
    let mut rest = &text[start..];
    loop {
        rest = without_blanks(rest);
        let at = text.len() - rest.len();
        let enclosed =
            |end: char| rest[1..].split_once(end).ok_or_else(|| (at, format!("this has no closing `{end}`")));
        let (token, after) = match rest.as_bytes().first() {
            None => return Ok(()),
            Some(b'}') => (Token::End, &rest[1..]),
            Some(b'"') => enclosed('"').map(|(text, after)| (Token::Text(text.replace("\\\\", "\\")), after))?,
            Some(b'<') => enclosed('>').map(|(guid, after)| (Token::Guid(guid.trim().to_owned()), after))?,
            Some(b'{') => {
                let (name, after) = name(&rest[1..]);
                (Token::Begin { kind: String::new(), name }, after)
            }
            Some(_) => {
                let length = rest.find(|character| ends_word(character) || character == '/').unwrap_or(rest.len());
                // A lone slash is a word too.
                let (word, after) = rest.split_at(length.max(1));
                if has_fraction_after_comma(word, after) {
                    return Err((at, format!("this number has a comma in it: {USE_A_POINT}")));
                }
                match number(word) {
                    Some(number) => (Token::Number(number), after),
                    None if after.starts_with([';', ',']) => (Token::Stray, after),
                    None => match name(after) {
                        (_, after) if !after.starts_with('{') => (Token::Stray, after),
                        _ if word.eq_ignore_ascii_case("template") => {
                            rest = enclosed('}')?.1;
                            continue;
                        }
                        (name, after) => (Token::Begin { kind: word.to_owned(), name }, &after[1..]),
                    },
                }
            }
        };
        emit(at, token)?;
        rest = after;
    }
}

/// Comments count as blank.
fn without_blanks(mut text: &str) -> &str {
    loop {
        text = text.trim_start_matches(is_blank);
        if !text.starts_with('#') && !text.starts_with("//") {
            return text;
        }
        text = text.trim_start_matches(|character| character != '\n');
    }
}

/// A name and what follows it. Exporters pass on whatever the artist typed, such as `01 - Default` or `Material #2`.
fn name(text: &str) -> (String, &str) {
    let text = without_blanks(text);
    let mut ends = text.match_indices(['{', '}', '<', ';', '\n', '\r', '/']);
    let end = ends.find(|&(at, found)| found != "/" || text[at..].starts_with("//")).map_or(text.len(), |(at, _)| at);
    (text[..end].trim().trim_matches('"').to_owned(), without_blanks(&text[end..]))
}

/// Microsoft's C library prints what is not finite as `-1.#IND00`, `1.#QNAN0` or `-nan(ind)`.
fn number(word: &str) -> Option<f64> {
    let unsigned = word.trim_start_matches('-');
    word.parse().ok().or((unsigned.starts_with("1.#") || unsigned.starts_with("nan(")).then_some(f64::NAN))
}

/// Commas part numbers too, but nobody writes a whole one as `000000`. An exporter in a German locale has many such.
fn has_fraction_after_comma(word: &str, after: &str) -> bool {
    let fraction = after.strip_prefix(",0").map_or(0, |rest| rest.bytes().take_while(u8::is_ascii_digit).count());
    fraction >= 4 && word.parse::<i32>().is_ok()
}
