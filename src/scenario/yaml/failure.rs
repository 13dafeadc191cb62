//! The decoder's errors. They start without a place, and get that of the value that raised them.

use std::fmt;

use serde::de;

use crate::diagnostic::{Diagnostic, Sources, Span, advice_for};

#[derive(Debug)]
pub struct Failure {
    /// Until it is placed, a predicate that awaits its subject: "must be above 0".
    message: String,
    span: Option<Span>,
    help: Option<String>,
    has_subject: bool,
}

impl Failure {
    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// For a fault of a part of the value.
    pub fn at(self, span: Span) -> Self {
        Self { span: Some(span), ..self }
    }

    /// Gives it a place and a subject, unless a value further in already has.
    pub fn placed(mut self, span: Span, subject: impl FnOnce() -> String) -> Self {
        self.span.get_or_insert(span);
        if !self.has_subject {
            self.has_subject = true;
            self.message = format!("{} {}", subject(), self.message);
        }
        self
    }

    pub fn in_source(self, source: &Sources) -> Diagnostic {
        let diagnostic = source.error(self.span.unwrap_or_default(), self.message);
        match self.help {
            Some(help) => diagnostic.help(help),
            None => diagnostic,
        }
    }
}

/// Quotes what a user wrote, cut to a length that a message can bear.
pub fn quoted(written: &str) -> String {
    let line = written.lines().next().unwrap_or_default();
    let short: String = line.chars().take(60).collect();
    format!("`{short}{}`", if short.len() < written.len() { "…" } else { "" })
}

impl de::Error for Failure {
    fn custom<T: fmt::Display>(predicate: T) -> Self {
        Self { message: predicate.to_string(), span: None, help: None, has_subject: false }
    }

    fn invalid_type(found: de::Unexpected, expected: &dyn de::Expected) -> Self {
        match found {
            de::Unexpected::Str(text) => Self::custom(format!("must be {expected}, not {}", quoted(text))),
            _ => Self::custom(format!("must be {expected}")),
        }
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::custom(format!("cannot be {}", quoted(word))).help(advice_for(word, known.iter().copied()))
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        let failure = Self::custom(format!("unknown key {}", quoted(key))).help(advice_for(key, known.iter().copied()));
        Self { has_subject: true, ..failure }
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format!("needs the key `{key}`"))
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Failure {}
