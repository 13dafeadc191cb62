//! A suite's results, for a terminal.

use std::collections::BTreeMap;

use super::entry::{Entry, Status};
use super::results::Results;
use super::words::{BAD, FAINT, GOOD, NOTABLE, STRONG, counted, printable, styled};
use super::{grade, groups};
use crate::capture::Grade;
use crate::diagnostic::quoted_list;

/// After so many failures of one cause have been told in full, the others get a line each.
const MOST_IN_FULL: usize = 3;
const MOST_GRADED: usize = 10;

/// Tells each scenario as it comes.
#[derive(Default)]
pub struct Teller {
    told: BTreeMap<Vec<String>, usize>,
}

impl Teller {
    pub fn tell(&mut self, entry: &Entry) -> String {
        let causes = groups::causes(entry);
        let is_shared = !causes.is_empty() && entry.expectations.is_empty();
        let told = self.told.entry(causes).or_default();
        *told += 1;
        if is_shared && *told > MOST_IN_FULL { head(entry) } else { in_full(entry) }
    }
}

/// An error's own text is not included, since it belongs on standard error.
pub fn in_full(entry: &Entry) -> String {
    let details = entry.details.iter().map(|detail| row(&detail.label, &detail.lines));
    let accept = row("to accept", entry.how_to_accept().as_slice());
    std::iter::once(head(entry)).chain(details).chain([accept]).collect()
}

fn head(entry: &Entry) -> String {
    let (style, gist) = match entry.status {
        Status::Fail | Status::Slower => (BAD, printable(entry.message.as_deref().unwrap_or_default())),
        Status::New => (NOTABLE, printable(entry.message.as_deref().unwrap_or("there is no golden yet"))),
        Status::Skipped => (NOTABLE, printable(&entry.summary)),
        _ if entry.exit_status > 0 => (BAD, String::new()),
        _ => (GOOD, styled(FAINT, printable(&entry.summary))),
    };
    let (status, name) = (styled(style, format!("{:<5}", entry.status.word())), styled(STRONG, printable(&entry.name)));
    format!("{status} {name}  {gist}").trim_end().to_owned() + "\n"
}

/// Labelled lines, indented under a heading.
pub fn row(label: &str, lines: &[String]) -> String {
    let labels = std::iter::once(printable(label)).chain(std::iter::repeat(String::new()));
    let line = |(line, label): (&String, String)| {
        format!("      {} {}\n", styled(FAINT, format!("{label:<11}")), printable(line))
    };
    lines.iter().zip(labels).map(line).collect()
}

/// What is to be said of the suite as a whole.
pub fn closing(results: &Results) -> String {
    let group = |group: &groups::Group| {
        let head = styled(STRONG, format!("{} have one cause:", group.scenarios.len()));
        format!(
            "{head} {}\n      {}\n",
            printable(&group.cause),
            styled(FAINT, printable(&quoted_list(&group.scenarios, 8)))
        )
    };
    let orphans = (!results.orphans.is_empty()).then(|| {
        let head = styled(BAD, format!("{} without a scenario:", counted(results.orphans.len(), "golden")));
        format!(
            "{head} {}\n{}",
            printable(&quoted_list(&results.orphans, 4)),
            row("to delete", &["simtest prune, with any paths and --goldens of this run".to_owned()])
        )
    });
    let notes: String = results.groups.iter().map(group).chain(worst_first(results)).chain(orphans).collect();
    let gap = if notes.is_empty() { "" } else { "\n" };
    format!("\n{notes}{gap}{}\n", styled(if results.exit_status() == 0 { GOOD } else { BAD }, counts(results)))
}

/// Scenarios are told as they come, so this is where the worst come first. Those that are equivalent need no line.
fn worst_first(results: &Results) -> Option<String> {
    let head = styled(STRONG, grade::tally(results)?);
    let listed =
        Vec::from_iter(grade::graded(results).into_iter().filter(|entry| entry.grade > Some(Grade::Equivalent)));
    let line = |entry: &&Entry| {
        let text = format!("{}: {}", entry.name, entry.grade_reason.as_deref().unwrap_or_default());
        row(entry.grade.unwrap_or_default().word(), &[text])
    };
    let rest = listed
        .get(MOST_GRADED..)
        .filter(|rest| !rest.is_empty())
        .map(|rest| row("", &[format!("and {} more", rest.len())]));
    Some(format!("{head}\n{}", listed.iter().take(MOST_GRADED).map(line).chain(rest).collect::<String>()))
}

/// "3 passed, 2 new, 1 failed".
pub fn counts(results: &Results) -> String {
    let counts = results.counts().into_iter().rev().map(|(word, count)| match word {
        "pass" | "fail" => format!("{count} {word}ed"),
        "error" => counted(count, word),
        _ => format!("{count} {word}"),
    });
    let mut parts = Vec::from_iter(counts);
    if !results.orphans.is_empty() {
        parts.push(format!("{} without a scenario", counted(results.orphans.len(), "golden")));
    }
    if parts.is_empty() { "no scenario was run".to_owned() } else { parts.join(", ") }
}
