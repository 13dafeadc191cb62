//! Puts outcomes into words for a terminal, or into JSON. Knows nothing of running, and prints
//! nothing itself: text comes with ANSI styles, which the caller's stream strips where it must.

mod annotations;
mod ci;
mod details;
mod diagnostic;
mod divergence;
mod doctor;
mod entry;
mod expectation;
mod flake;
mod groups;
pub mod html;
mod inspection;
pub mod json;
mod junit;
mod lint;
mod markdown;
mod mutation;
mod results;
mod review;
mod starter;
mod terminal;
mod timings;
mod verdict;
mod watch;
mod words;

pub use annotations::{annotations, lint_annotations, without_commands};
pub use ci::{RESULTS_VERSION, stopped};
pub use diagnostic::{error, warning};
pub use doctor::health;
pub use entry::{accept_command, entry, own_result, with_engine};
pub use inspection::inspection;
pub use junit::junit;
pub use lint::{lint, lint_json};
pub use markdown::markdown;
pub use mutation::{Score, mutant, mutation_json, scores};
pub use results::{Entry, Results};
pub use review::{Screen, for_review, next_steps, passed_over, pruned, reviewed};
pub use starter::{starter, starter_json};
pub use terminal::{Teller, closing, in_full};
pub use timings::timing_table;
pub use watch::{round_heading, still_failing, watching};
