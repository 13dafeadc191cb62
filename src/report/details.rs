//! All that there is to say of one scenario, as labelled lines that every kind of report shows.

use super::results::Detail;
use super::words::counted;
use super::{bench, budget, divergence, expectation, flake, verdict};
use crate::capture::{Adapter, FrameId};
use crate::compare::{ACROSS_ADAPTERS, Redrawn, Stage, Verdict};
use crate::diagnostic::{quoted_list, shown};
use crate::run::{Outcome, Status};

/// Further frames of one failure rarely say anything new.
const MOST_FRAMES: usize = 2;
const MOST_CHANGES: usize = 5;
const MOST_UNMET: usize = 10;

#[derive(Default)]
struct Details(Vec<Detail>);

/// In the order of cause and effect. An error's own text is not among them.
pub fn details(outcome: &Outcome) -> Vec<Detail> {
    let mut details = Details::default();
    match &outcome.status {
        Status::Fail(verdict) => details.failure(verdict, outcome),
        Status::New => details
            .add("frames", outcome.evidence.first().and_then(|first| Some(shown(first.images.first()?.1.parent()?)))),
        Status::Pass => details.add("tolerance", outcome.near_misses.iter().map(verdict::near_miss)),
        Status::Measured(measured) => details.add("against", measured.contest.iter().flat_map(bench::contest_lines)),
        _ => {}
    }
    details.add("adapter", outcome.other_adapter.iter().flat_map(across));
    details.0
}

fn across(other: &Adapter) -> [String; 2] {
    let rule = &ACROSS_ADAPTERS;
    let (pixel, mean) = (rule.pixel_levels, rule.mean_levels);
    [
        format!("the golden was drawn by another: {other}"),
        format!("so with the same draw list, an edge may move a pixel, a pixel {pixel} levels and a mean {mean}"),
    ]
}

impl Details {
    fn add(&mut self, label: &str, lines: impl IntoIterator<Item = String>) {
        let lines: Vec<String> = lines.into_iter().collect();
        self.0.extend((!lines.is_empty()).then(|| Detail { label: label.to_owned(), lines }));
    }

    fn failure(&mut self, verdict: &Verdict, outcome: &Outcome) {
        if let Some(flake) = &verdict.flake {
            self.add("repeat", flake::lines(flake));
            return self.frames(verdict, outcome);
        }
        self.expectations(verdict);
        if !verdict.is_acceptable() && !outcome.coverage.has_golden {
            return self.budgets(verdict);
        }
        let inputs = match &outcome.changed_inputs[..] {
            [] => "none changed since the golden was accepted".to_owned(),
            changed => format!("{} changed", quoted_list(changed, MOST_CHANGES)),
        };
        self.add("inputs", outcome.scenario.as_ref().map(|_| inputs));
        self.add("versions", outcome.changed_versions.iter().map(|[name, from, to]| format!("{name} {from} → {to}")));
        self.trajectories(verdict, outcome);
        let changes = verdict.first_frame().map_or(&[][..], |frame| &frame.changes);
        if verdict.trajectory.is_none() && verdict.tracks.is_none() && changes.len() > 1 {
            self.add("draw", with_rest(changes.iter().map(verdict::change), MOST_CHANGES, "more change"));
        }
        self.add("renderer", renderer(&verdict.redrawn));
        self.frames(verdict, outcome);
        self.budgets(verdict);
    }

    fn budgets(&mut self, verdict: &Verdict) {
        let is_cause = verdict.cause().is_some_and(|cause| cause.stage == Stage::Budget);
        let by_line = verdict.overruns.chunk_by(|a, b| (&a.place.file, a.place.line) == (&b.place.file, b.place.line));
        for (index, overruns) in by_line.enumerate() {
            self.add("budget", budget::lines(overruns, is_cause && index == 0));
        }
    }

    fn frames(&mut self, verdict: &Verdict, outcome: &Outcome) {
        for frame in verdict.frames.iter().take(MOST_FRAMES) {
            let images = outcome.images_of(&frame.id).iter().filter(|(role, _)| *role != "outline");
            self.add(
                &frame.id.to_string(),
                verdict::fault(&frame.fault).into_iter().chain(images.map(|(_, path)| shown(path))),
            );
        }
        let rest = verdict.frames.get(MOST_FRAMES..).filter(|rest| !rest.is_empty());
        self.add(
            "also",
            rest.map(|rest| quoted_list(rest.iter().map(|frame| FrameId::to_string(&frame.id)), MOST_CHANGES)),
        );
    }

    fn expectations(&mut self, verdict: &Verdict) {
        for (index, unmet) in verdict.unmet.iter().enumerate().take(MOST_UNMET) {
            let place = unmet.place();
            let written = format!("{}:{}: {}", place.file, place.line, expectation::as_written(place));
            // The first one is the headline.
            let sentence = (index > 0).then(|| expectation::failure(unmet));
            self.add("expect", [Some(written), sentence, expectation::worst(unmet)].into_iter().flatten());
        }
        let rest = verdict.unmet.len().checked_sub(MOST_UNMET).filter(|&rest| rest > 0);
        self.add("expect", rest.map(|rest| format!("and {rest} more")));
    }

    fn trajectories(&mut self, verdict: &Verdict, outcome: &Outcome) {
        let is_steady = verdict.trajectory.is_none() && outcome.coverage.bodies > 0;
        self.add("physics", is_steady.then(|| "every body is on its recorded path".to_owned()));
        let mut is_displaced = !verdict.unmet.is_empty();
        for (stage, difference) in [(Stage::Physics, &verdict.trajectory), (Stage::Pose, &verdict.tracks)] {
            let Some(difference) = difference else { continue };
            let headline =
                std::mem::replace(&mut is_displaced, true).then(|| verdict::trajectory_headline(difference, stage));
            let explained =
                difference.divergence().zip(verdict.circumstances.as_ref()).filter(|_| stage == Stage::Physics);
            if let Some((diverged, circumstances)) = explained {
                self.add(&format!("step {}", diverged.step), divergence::happenings(diverged, circumstances));
            }
            let growth = difference.divergence().into_iter().flat_map(divergence::growth);
            self.add(verdict::stage(stage), headline.into_iter().chain(growth));
        }
    }
}

fn renderer(redrawn: &Redrawn) -> Option<String> {
    let how = "from the golden's poses";
    match redrawn.differing.iter().min_by_key(|frame| frame.stage()) {
        Some(frame) => Some(format!("something else changed too: drawn {how}, {}", verdict::frame_headline(frame))),
        None => (redrawn.count > 0).then(|| {
            format!(
                "unchanged: drawn {how}, {}",
                if redrawn.count == 1 { "the frame matches" } else { "the frames match" }
            )
        }),
    }
}

fn with_rest(lines: impl ExactSizeIterator<Item = String>, most: usize, noun: &str) -> impl Iterator<Item = String> {
    let rest = (lines.len() > most).then(|| format!("and {}", counted(lines.len() - most, noun)));
    lines.take(most).chain(rest)
}
