//! Finds what the source engines forbid in a model, or would show wrongly.

mod rule;

pub use self::rule::Rule;
use crate::diagnostic::Diagnostic;

#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub rule: Rule,
    pub diagnostic: Diagnostic,
}
