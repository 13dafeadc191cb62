//! The laws' results, for a terminal.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::{Conformance, LawEntry, plot, word};
use crate::commands::conform::LawStatus;
use crate::diagnostic::shown;
use crate::report::words::{BAD, FAINT, GOOD, NOTABLE, STRONG, counted, printable, rounded, styled};

/// More failures than this get a line each, so that the first can still be found.
const MOST_IN_FULL: usize = 3;

/// Tells each law that is worth a word, as it comes.
#[derive(Default)]
pub struct LawTeller {
    told: usize,
}

impl LawTeller {
    pub fn tell(&mut self, law: &LawEntry) -> String {
        if law.status == LawStatus::Pass && law.was_kept == Some(false) {
            return format!(
                "{}  {}  the scorecard does not have it as kept\n",
                styled(GOOD, "pass"),
                styled(STRONG, &law.name)
            );
        }
        // An error is told by itself.
        if !law.fails_the_run() || law.status == LawStatus::Error {
            return String::new();
        }
        self.told += 1;
        if self.told <= MOST_IN_FULL { in_full(law) } else { headline(law) }
    }
}

fn headline(law: &LawEntry) -> String {
    format!("{}  {}  {}\n", styled(BAD, "fail"), styled(STRONG, &law.name), printable(&law.message))
}

pub fn in_full(law: &LawEntry) -> String {
    let details = [
        ("law", vec![law.says.clone(), format!("{}, by {}", law.formula, law.source)]),
        ("bound", vec![law.bound.clone()]),
        ("plot", plot::lines(law)),
        ("to debug", Vec::from_iter(law.export.clone())),
    ];
    let mut text = headline(law);
    for (label, lines) in details {
        for (index, line) in lines.iter().enumerate() {
            text += &format!("      {}{line}\n", styled(FAINT, format!("{:<12}", if index == 0 { label } else { "" })));
        }
    }
    text
}

/// `page` is where the report is, if it could be written.
pub fn closing(results: &Conformance, page: Option<&Path>) -> String {
    let mut text = String::from("\n");
    for family in results.laws.chunk_by(|a, b| a.family == b.family) {
        text += &format!("{:<12}{:>6}", family[0].family, results.score(Some(&family[0].family)));
        for (status, style) in [(LawStatus::Fail, BAD), (LawStatus::Error, BAD), (LawStatus::Unsupported, NOTABLE)] {
            let count = family.iter().filter(|law| law.status == status).count();
            if count > 0 {
                text += &format!("  {}", styled(style, format!("{count} {}", word(status))));
            }
        }
        text.push('\n');
    }
    let mut reasons: BTreeMap<&str, usize> = BTreeMap::new();
    for law in results.laws.iter().filter(|law| law.status == LawStatus::Unsupported) {
        *reasons.entry(&law.message).or_default() += 1;
    }
    if let Some((reason, count)) = reasons.iter().max_by_key(|(_, count)| **count) {
        text += &format!("{}\n", styled(FAINT, format!("for {}, {}", counted(count, "law"), printable(reason))));
    }

    let time =
        results.engine.microseconds_a_step.map(|time| format!(", at {} µs a step", rounded(time))).unwrap_or_default();
    let (kept, all) = (results.count(LawStatus::Pass), counted(results.laws.len(), "law"));
    text += &format!("\n{} keeps {kept} of {all}{time}\n", printable(&results.title()));
    let failing = results.laws.iter().filter(|law| law.fails_the_run() && law.status != LawStatus::Error).count();
    if results.laws.iter().any(|law| law.was_kept.is_some()) {
        let verdict = if failing == 0 { styled(GOOD, "none") } else { styled(BAD, failing) };
        text += &format!("it has lost {verdict} of those that its scorecard has as kept\n");
    }
    if failing > MOST_IN_FULL {
        text += "`-f NAME` tells one in full\n";
    }
    text + &page.map(|page| format!("report: {}\n", shown(page))).unwrap_or_default()
}

pub fn exported(files: &[PathBuf]) -> String {
    String::from_iter(files.iter().map(|file| format!("wrote {}\n", shown(file))))
}
