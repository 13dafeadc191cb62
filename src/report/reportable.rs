//! The result of each command as an entry.

use super::details;
use super::entry::{Entry, Message, Status};
use super::figures;
use super::invocation::Invocation;
use super::json::timings;
use super::words::counted;
use super::{bench, budget, grade, verdict};
use crate::commands::accept::{Acceptance, Accepted};
use crate::commands::bench::Measurement;
use crate::commands::record::Recorded;
use crate::commands::run::Checked;
use crate::commands::{CaseResult, Comparison, Coverage};
use crate::diagnostic::{Diagnostic, shown};
use crate::suite::Move;

/// What a command finds of one scenario.
pub trait Reportable {
    fn status(&self) -> Status;

    /// All but what every result has: its name, its warnings and its times.
    fn entry(&self) -> Entry;

    /// Whether `accept` would make it pass.
    fn is_acceptable(&self) -> bool {
        false
    }

    /// What it has to say on standard error.
    fn complaint(&self) -> Option<&Diagnostic> {
        None
    }
}

pub fn entry<T: Reportable>(result: &CaseResult<T>, invocation: &Invocation) -> Entry {
    let path = result.scenario.as_deref().map(shown);
    let mut entry = match &result.found {
        Ok(found) => found.entry(),
        Err(error) => Entry::of_error(error),
    };
    if let (Ok(found), Some(path)) = (&result.found, &path)
        && found.is_acceptable()
    {
        entry.accept = Some(invocation.accept(path, result.is_variant.then_some(&result.name), !entry.pending));
    }
    Entry {
        name: result.name.clone(),
        path,
        is_case: result.is_variant,
        invocation: invocation.clone(),
        warnings: result.log.warnings.iter().map(Message::of).collect(),
        timings_ms: timings(&result.log.timings),
        ..entry
    }
}

impl Reportable for Comparison {
    fn status(&self) -> Status {
        if self.passes() { Status::Pass } else { Status::Fail }
    }

    fn entry(&self) -> Entry {
        let mut entry = of_run(self.status(), &self.coverage);
        if let Some(changes) = &self.changes {
            entry.compared = true;
            entry.changed_inputs.clone_from(&changes.inputs);
            entry.changed_versions.clone_from(&changes.versions);
        }
        entry.details = details::of_comparison(self);
        entry.replay = self.replay.is_some();
        entry.other_adapter.clone_from(&self.other_adapter);
        let Some(cause) = self.verdict.cause() else {
            entry.near_misses = self.near_misses.iter().map(figures::near_miss).collect();
            return entry;
        };
        entry.figures.extend(figures::of_failure(self));
        Entry {
            stage: Some(cause.stage),
            step: Some(cause.step),
            entities: cause.entities,
            message: Some(verdict::headline(&self.verdict)),
            expectations: self.verdict.unmet.iter().map(figures::broken).collect(),
            frames: figures::frames(self),
            over_budget: self.verdict.overruns.iter().map(budget::json).collect(),
            ..entry
        }
    }
}

impl Reportable for Checked {
    fn status(&self) -> Status {
        match self.skipped {
            Some(_) => Status::Skipped,
            None if self.is_new => Status::New,
            None if self.is_allowed => Status::Pass,
            None => self.comparison.status(),
        }
    }

    fn entry(&self) -> Entry {
        if let Some(reason) = &self.skipped {
            return skipped(reason);
        }
        let comparison = &self.comparison;
        let mut entry = if self.is_new {
            let (details, frames) = (details::of_new(comparison), figures::frames(comparison));
            Entry { details, frames, ..of_run(Status::New, &comparison.coverage) }
        } else {
            comparison.entry()
        };
        if let Some(Move { from, to }) = self.moved.as_ref().filter(|_| self.is_new) {
            entry.message = Some(format!("`{}` was only moved, to `{}`", shown(from), shown(to)));
            entry.moved_from = Some(shown(from));
        }
        if self.is_allowed {
            entry = Entry { status: Status::Pass, exit_status: 0, message: None, details: Vec::new(), ..entry };
        }
        self.graded.iter().for_each(|graded| grade::add(&mut entry, graded));
        Entry { pending: self.is_pending, replay: comparison.replay.is_some(), picture: self.picture.clone(), ..entry }
    }

    fn is_acceptable(&self) -> bool {
        self.status().exit_status() > 0 && self.comparison.verdict.is_acceptable()
    }
}

impl Reportable for Acceptance {
    fn status(&self) -> Status {
        match self {
            Self::Accepted(accepted) if accepted.written.anything => Status::Accepted,
            Self::Accepted(_) => Status::Unchanged,
            Self::Failed(_) => Status::Fail,
            Self::Refused(_) => Status::Refused,
            Self::Skipped(_) => Status::Skipped,
        }
    }

    fn entry(&self) -> Entry {
        match self {
            Self::Accepted(accepted) => Entry {
                summary: written(accepted),
                changed_inputs: accepted.changed_inputs.clone(),
                ..of_run(self.status(), &accepted.coverage)
            },
            Self::Failed(comparison) => comparison.entry(),
            Self::Skipped(reason) => skipped(reason),
            Self::Refused(why) => {
                Entry { message: Some(why.to_string()), error: Some(Message::of(why)), ..Entry::new(Status::Refused) }
            }
        }
    }

    fn complaint(&self) -> Option<&Diagnostic> {
        if let Self::Refused(why) = self { Some(why) } else { None }
    }
}

impl Reportable for Recorded {
    fn status(&self) -> Status {
        Status::Recorded
    }

    fn entry(&self) -> Entry {
        let mut entry = of_run(Status::Recorded, &self.coverage);
        entry.summary += &format!(", in {}", shown(&self.folder));
        entry
    }
}

impl Reportable for Measurement {
    fn status(&self) -> Status {
        if self.is_slower() { Status::Slower } else { Status::Measured }
    }

    fn entry(&self) -> Entry {
        let mut entry = Entry { summary: bench::summary(self), ..of_run(self.status(), &self.coverage) };
        entry.figures.insert("bench".to_owned(), bench::json(self));
        if let Some(contest) = &self.contest {
            entry.details = details::of_contest(contest);
            entry.message = self.is_slower().then(|| bench::headline(contest));
        }
        entry
    }
}

fn skipped(reason: &str) -> Entry {
    Entry { summary: reason.to_owned(), message: Some(reason.to_owned()), ..Entry::new(Status::Skipped) }
}

/// Of a run that has met its expectations.
fn of_run(status: Status, coverage: &Coverage) -> Entry {
    let mut entry = Entry { summary: covered(coverage), ..Entry::new(status) };
    entry.figures.insert("met".to_owned(), figures::met(coverage, &[]));
    entry.figures.insert("work".to_owned(), budget::work_json(&coverage.work));
    entry
}

fn covered(coverage: &Coverage) -> String {
    let parts = [
        (coverage.assets > 0).then(|| format!("the facts of {}", counted(coverage.assets, "model"))),
        (coverage.bodies > 0)
            .then(|| format!("{} over {}", counted(coverage.bodies, "body"), counted(coverage.steps, "step"))),
        (!coverage.expectations.is_empty()).then(|| counted(coverage.expectations.len(), "expectation")),
        (coverage.frames > 0).then(|| counted(coverage.frames, "frame")),
        not_drawn(coverage),
        (coverage.runs > 1).then(|| counted(coverage.runs, "run")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn not_drawn(coverage: &Coverage) -> Option<String> {
    (coverage.frames_skipped > 0).then(|| format!("{} not drawn", counted(coverage.frames_skipped, "frame")))
}

fn written(Accepted { written, coverage, made_by, frames_left, .. }: &Accepted) -> String {
    if written.is_dropped {
        return if written.anything { "its golden is deleted, since it keeps none" } else { "it keeps no golden" }
            .to_owned();
    }
    let parts = [
        written.is_migrated.then(|| "migrated to the current format".to_owned()),
        written.facts.then(|| "facts written".to_owned()),
        written.trajectory.then(|| "trajectory written".to_owned()),
        (written.frames > 0).then(|| format!("{} written", counted(written.frames, "frame"))),
        (written.frames_removed > 0).then(|| format!("{} removed", counted(written.frames_removed, "frame"))),
    ];
    let mut parts: Vec<String> = parts.into_iter().flatten().collect();
    if *frames_left > 0 {
        if parts.is_empty() {
            parts.push("nothing to write".to_owned());
        }
        parts.push(format!("{} still failing", counted(*frames_left, "frame")));
    } else if parts.is_empty() {
        parts.push(
            if written.anything { "it passes; its record of inputs and work is refreshed" } else { "it passes" }
                .to_owned(),
        );
    }
    parts.extend(not_drawn(coverage));
    parts.extend(made_by.iter().map(|engine| format!("made by {engine}")));
    parts.join(", ")
}
