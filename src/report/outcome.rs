//! One scenario's lines in the terminal.

use std::path::Path;

use super::words::{BAD, FAINT, GOOD, NOTABLE, STRONG, counted, printable, shell_word, styled};
use super::{expectation, verdict};
use crate::capture::FrameId;
use crate::compare::{FrameDifference, Stage, Tolerance, TrajectoryDifference, Verdict};
use crate::diagnostic::{quoted_list, shown};
use crate::run::{Accepted, Coverage, Outcome, Status};

/// Further frames of one failure rarely say anything new.
const MOST_FRAMES: usize = 2;
const MOST_CHANGES: usize = 5;
const MOST_UNMET: usize = 10;

/// `accept_with` is the command that accepts a scenario, less its path.
/// An error's own text is not included, since it belongs on standard error.
pub fn outcome(outcome: &Outcome, accept_with: &str) -> String {
    let (style, gist) = match &outcome.status {
        Status::Pass => (GOOD, styled(FAINT, coverage(outcome.coverage))),
        Status::Fail(verdict) => (BAD, printable(&verdict::headline(verdict))),
        Status::New => (NOTABLE, "there is no golden yet".to_owned()),
        Status::Accepted(accepted) => (GOOD, styled(FAINT, changes(accepted, outcome.coverage))),
        Status::Recorded(folder) => {
            (GOOD, styled(FAINT, format!("{}, in {}", coverage(outcome.coverage), shown(folder))))
        }
        Status::Refused(_) | Status::Error(_) => (BAD, String::new()),
    };
    let head = format!(
        "{} {}  {gist}",
        styled(style, format!("{:<5}", outcome.status.word())),
        styled(STRONG, printable(&outcome.name))
    );
    let mut rows = Rows::default();
    match &outcome.status {
        Status::Fail(verdict) => failure(&mut rows, verdict, outcome),
        Status::New => {
            rows.add("frames", outcome.evidence.first().and_then(|first| Some(shown(first.images[0].1.parent()?))))
        }
        _ => {}
    }
    rows.add("adapter", outcome.other_adapter.iter().map(|other| format!("the golden was drawn by another: {other}")));
    if matches!(&outcome.status, Status::Fail(verdict) if !verdict.unmet.is_empty()) {
        rows.add("to accept", ["first meet the expectations, or change them".to_owned()]);
    } else if matches!(outcome.status, Status::Fail(_) | Status::New) {
        let case = outcome.is_variant.then(|| format!(" --filter {}", shell_word(&outcome.name))).unwrap_or_default();
        rows.add(
            "to accept",
            outcome.scenario.iter().map(|path| format!("{accept_with} {}{case}", shell_word(&shown(path)))),
        );
    }
    format!("{}\n{}", head.trim_end(), rows.0)
}

/// The command that accepts what a run with these options found, less the scenario's path.
pub fn accept_command(goldens: Option<&Path>, rendered: bool) -> String {
    let goldens = goldens.map(|folder| format!(" --goldens {}", shell_word(&shown(folder))));
    format!("simtest accept{}{}", goldens.unwrap_or_default(), if rendered { "" } else { " --no-render" })
}

fn failure(rows: &mut Rows, verdict: &Verdict, outcome: &Outcome) {
    for (index, unmet) in verdict.unmet.iter().enumerate().take(MOST_UNMET) {
        let place = unmet.place();
        let written = format!("{}:{}: {}", place.file, place.line, place.line_text.trim().trim_start_matches("- "));
        // The first one is the headline.
        let sentence = (index > 0).then(|| expectation::failure(unmet));
        rows.add("expect", [Some(written), sentence, expectation::worst(unmet)].into_iter().flatten());
    }
    let rest = verdict.unmet.len().checked_sub(MOST_UNMET).filter(|&rest| rest > 0);
    rows.add("expect", rest.map(|rest| format!("and {rest} more")));
    if !verdict.unmet.is_empty() && !outcome.coverage.has_golden {
        return;
    }
    if outcome.scenario.is_some() {
        rows.add(
            "inputs",
            [match &outcome.changed_inputs[..] {
                [] => "none changed since the golden was accepted".to_owned(),
                changed => format!("{} changed", quoted_list(changed, MOST_CHANGES)),
            }],
        );
    }
    let mut is_displaced = !verdict.unmet.is_empty();
    if verdict.trajectory.is_none() {
        rows.add("physics", (outcome.coverage.bodies > 0).then(|| "every body is on its recorded path".to_owned()));
    }
    for (stage, difference) in [(Stage::Physics, &verdict.trajectory), (Stage::Pose, &verdict.tracks)] {
        let Some(difference) = difference else { continue };
        let headline =
            std::mem::replace(&mut is_displaced, true).then(|| verdict::trajectory_headline(difference, stage));
        let details = match difference {
            TrajectoryDifference::Diverged(divergence) => verdict::divergence(divergence, &verdict.tolerance),
            _ => Vec::new(),
        };
        rows.add(verdict::stage(stage), headline.into_iter().chain(details));
    }
    let changes = verdict.first_frame().map_or(&[][..], |frame| &frame.changes);
    if verdict.trajectory.is_none() && verdict.tracks.is_none() && changes.len() > 1 {
        rows.add("draw", with_rest(changes.iter().map(verdict::change), MOST_CHANGES, "more change"));
    }
    verdict.frames.iter().take(MOST_FRAMES).for_each(|frame| frame_rows(rows, frame, &verdict.tolerance, outcome));
    if let Some(rest) = verdict.frames.get(MOST_FRAMES..).filter(|rest| !rest.is_empty()) {
        let ids = rest.iter().map(|frame| FrameId::to_string(&frame.id));
        rows.add("also", [quoted_list(ids, MOST_CHANGES)]);
    }
}

fn frame_rows(rows: &mut Rows, frame: &FrameDifference, tolerance: &Tolerance, outcome: &Outcome) {
    let images = outcome.images_of(&frame.id).iter();
    rows.add(
        &frame.id.to_string(),
        verdict::fault(&frame.fault, tolerance).into_iter().chain(images.map(|(_, path)| shown(path))),
    );
}

/// Labelled lines, indented under a scenario's name.
#[derive(Default)]
struct Rows(String);

impl Rows {
    fn add(&mut self, label: &str, lines: impl IntoIterator<Item = String>) {
        for (line, label) in lines.into_iter().zip(std::iter::once(label).chain(std::iter::repeat(""))) {
            self.0 += &format!("      {} {}\n", styled(FAINT, format!("{label:<11}")), printable(&line));
        }
    }
}

fn with_rest(lines: impl ExactSizeIterator<Item = String>, most: usize, noun: &str) -> impl Iterator<Item = String> {
    let rest = (lines.len() > most).then(|| format!("and {}", counted(lines.len() - most, noun)));
    lines.take(most).chain(rest)
}

fn coverage(coverage: Coverage) -> String {
    let parts = [
        (coverage.bodies > 0)
            .then(|| format!("{} over {}", counted(coverage.bodies, "body"), counted(coverage.steps, "step"))),
        (coverage.expectations > 0).then(|| counted(coverage.expectations, "expectation")),
        (coverage.frames > 0).then(|| counted(coverage.frames, "frame")),
        not_drawn(coverage),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn not_drawn(coverage: Coverage) -> Option<String> {
    (coverage.frames_skipped > 0).then(|| format!("{} not drawn", counted(coverage.frames_skipped, "frame")))
}

fn changes(accepted: &Accepted, coverage: Coverage) -> String {
    let parts = [
        accepted.trajectory_written.then(|| "trajectory written".to_owned()),
        (accepted.frames_written > 0).then(|| format!("{} written", counted(accepted.frames_written, "frame"))),
        (accepted.frames_removed > 0).then(|| format!("{} removed", counted(accepted.frames_removed, "frame"))),
    ];
    let mut parts: Vec<String> = parts.into_iter().flatten().collect();
    if parts.is_empty() {
        parts.push(
            if accepted.changed { "it passes; its record of inputs is refreshed" } else { "it passes" }.to_owned(),
        );
    }
    parts.extend(not_drawn(coverage));
    parts.join(", ")
}
