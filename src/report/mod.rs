//! Puts outcomes into words for a terminal, or into JSON. Knows nothing of running, and prints
//! nothing itself: text comes with ANSI styles, which the caller's stream strips where it must.

mod diagnostic;
mod doctor;
mod expectation;
mod inspection;
pub mod json;
mod lint;
mod outcome;
mod starter;
mod summary;
mod verdict;
mod words;

pub use diagnostic::{error, warning};
pub use doctor::health;
pub use inspection::inspection;
pub use lint::{lint, lint_json};
pub use outcome::{accept_command, outcome};
pub use starter::{starter, starter_json};
pub use summary::{counts, timing_table};
