//! Puts outcomes into words for a terminal, or into JSON. Knows nothing of running, and prints
//! nothing itself: text comes with ANSI styles, which the caller's stream strips where it must.

mod diagnostic;
mod doctor;
mod expectation;
mod inspection;
pub mod json;
mod outcome;
mod summary;
mod verdict;
mod words;

pub use diagnostic::{error, warning};
pub use doctor::health;
pub use inspection::inspection;
pub use outcome::{accept_command, outcome};
pub use summary::{counts, timing_table};
