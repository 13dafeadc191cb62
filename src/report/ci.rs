//! What the reports for CI have in common: JUnit, Markdown and annotations.

use std::collections::BTreeMap;

use super::entry::{Entry, Status};
use super::results::Results;
use super::words::printable;
use crate::diagnostic::Diagnostic;

/// Turns a path from the working folder into one from the repository's root.
pub type FromRoot<'a> = &'a dyn Fn(&str) -> String;

/// The results of a command that stopped before it had any, so that CI shows the error and no earlier run's pass.
pub fn stopped(error: &Diagnostic) -> Results {
    Results { unfinished: true, ..Results::new(vec![of_whole_run(error)], None) }
}

/// An error that is no one scenario's.
pub fn of_whole_run(error: &Diagnostic) -> Entry {
    Entry { name: "simtest".to_owned(), ..Entry::of_error(error) }
}

/// What the reports say for as long as a command is at work.
pub fn not_finished() -> Diagnostic {
    Diagnostic::environment("the run has not finished: it was killed, ran out of memory, or is still going")
}

/// Why a golden without a scenario fails.
pub fn orphan_message(orphan: &str) -> String {
    printable(&format!("the scenario of `{orphan}` is gone; if that is meant, `simtest prune` deletes its golden"))
}

/// Those that did not pass, the worst first. Where only the first few are shown, each cause must be among them, so the second of
/// any group comes after the first of all.
pub(super) fn one_of_each_cause_first(results: &Results) -> Vec<&Entry> {
    let ranks = results.groups.iter().flat_map(|group| group.scenarios.iter().zip(0..));
    let ranks: BTreeMap<&String, usize> = ranks.collect();
    let mut failed: Vec<&Entry> = results.scenarios.iter().filter(|entry| entry.exit_status > 0).collect();
    failed
        .sort_by_key(|entry| (entry.tier(), ranks.get(&entry.name).copied().unwrap_or(0), entry.status == Status::New));
    failed
}

/// Why it did not pass, in one line.
pub(super) fn gist(entry: &Entry) -> String {
    printable(&entry.message.as_deref().unwrap_or("there is no golden yet").replace('\n', "; "))
}

/// What the terminal shows below that line.
pub(super) fn detail_lines(entry: &Entry) -> Vec<String> {
    let accept = entry.how_to_accept();
    let rows = entry.details.iter().map(|detail| (&*detail.label, &detail.lines[..]));
    let rows = rows.chain([("to accept", accept.as_slice())]);
    let lines = rows.flat_map(|(label, lines)| std::iter::once(label).chain(std::iter::repeat("")).zip(lines));
    lines.map(|(label, line)| printable(&format!("{label:<11} {line}"))).collect()
}
