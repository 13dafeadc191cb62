//! Puts results into words for a terminal, or into JSON, JUnit, Markdown or HTML. Knows nothing of running, and prints
//! nothing itself: text comes with ANSI styles, which the caller's stream strips where it must.

mod annotations;
mod assets;
mod bench;
mod budget;
mod ci;
pub mod conformance;
mod details;
mod diagnostic;
mod divergence;
mod doctor;
mod engine;
mod entity_file;
mod entry;
mod expectation;
mod figures;
mod flake;
mod grade;
mod grade_trials;
mod groups;
pub mod html;
mod inspection;
mod inspection_json;
mod invocation;
pub mod json;
#[cfg(feature = "cli")]
mod junit;
mod lint;
mod markdown;
mod metrics;
mod mutation;
mod reportable;
mod results;
mod review;
#[cfg(feature = "cli")]
mod review_screen;
mod series;
mod starter;
mod terminal;
mod timings;
mod trace;
mod verdict;
#[cfg(feature = "cli")]
mod watch;
mod words;

pub use annotations::{annotations, lint_annotations, without_commands};
pub use assets::{for_git, one_sided_for_git};
pub use bench::bench_tables;
pub use ci::{not_finished, of_whole_run, orphan_message, stopped};
pub use diagnostic::{error, warning};
pub use doctor::health;
pub use engine::project_engine;
pub use entry::{Entry, Status, Topic};
pub use figures::own_result;
pub use grade_trials::{grade_trial, grade_trials, grade_trials_json};
pub use inspection::inspection;
pub use inspection_json::inspection_json;
pub use invocation::Invocation;
#[cfg(feature = "cli")]
pub use junit::junit;
pub use lint::{lint, lint_json};
pub use markdown::markdown;
pub use metrics::Metrics;
pub use mutation::{Score, mutant, mutation_json, scores};
pub use reportable::{Reportable, entry};
pub use results::{CANNOT_BE_JUDGED, Results};
pub use review::{next_steps, passed_over, pruned, reviewed};
#[cfg(feature = "cli")]
pub use review_screen::{Screen, for_review};
pub use starter::{project_files, project_next_steps, starter, starter_json};
pub use terminal::{Teller, closing, in_full, row};
pub use timings::timing_table;
pub use trace::Trace;
#[cfg(feature = "cli")]
pub use watch::{round_heading, still_failing, watching};
pub use words::printable;
