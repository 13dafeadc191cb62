//! All that there is to say of one scenario, as labelled lines that every kind of report shows.

use super::entry::{Detail, Topic};
use super::words::{counted, version_change};
use super::{assets, bench, budget, divergence, expectation, flake, series, verdict};
use crate::capture::{Adapter, FrameId};
use crate::commands::bench::Contest;
use crate::commands::{Changes, Comparison};
use crate::compare::{ACROSS_ADAPTERS, Redrawn, Stage, Verdict, stage_of};
use crate::diagnostic::{quoted_list, shown};

/// Further frames of one failure rarely say anything new.
const MOST_FRAMES: usize = 2;
const MOST_CHANGES: usize = 5;
const MOST_UNMET: usize = 10;

#[derive(Default)]
struct Details(Vec<Detail>);

/// In the order of cause and effect.
pub fn of_comparison(comparison: &Comparison) -> Vec<Detail> {
    let mut details = Details::default();
    if comparison.passes() {
        details.about(Topic::NearMisses, "tolerance", comparison.near_misses.iter().map(verdict::near_miss));
        let inputs = comparison.changes.iter().map(|changes| &changes.inputs).filter(|inputs| !inputs.is_empty());
        details.add("inputs", inputs.map(|inputs| format!("{} changed", quoted_list(inputs, MOST_CHANGES))));
    } else {
        details.failure(comparison);
    }
    details.add("adapter", comparison.other_adapter.iter().flat_map(across));
    details.0
}

/// Of a scenario without a golden: where its frames can be looked at.
pub fn of_new(comparison: &Comparison) -> Vec<Detail> {
    let mut details = Details::default();
    let folder = comparison.evidence.first().and_then(|first| first.images.first()?.1.parent());
    details.about(Topic::Frames, "frames", folder.map(shown));
    details.0
}

pub fn of_contest(contest: &Contest) -> Vec<Detail> {
    let mut details = Details::default();
    details.add("against", bench::contest_lines(contest));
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
        self.about(Topic::Other, label, lines);
    }

    fn about(&mut self, topic: Topic, label: &str, lines: impl IntoIterator<Item = String>) {
        let lines: Vec<String> = lines.into_iter().collect();
        if !lines.is_empty() {
            self.0.push(Detail { topic, label: label.to_owned(), lines });
        }
    }

    fn failure(&mut self, comparison: &Comparison) {
        let verdict = &comparison.verdict;
        if let Some(flake) = &verdict.flake {
            self.add("repeat", flake::lines(flake));
            return self.frames(comparison);
        }
        self.expectations(verdict);
        if let Some(Changes { inputs, versions }) = &comparison.changes {
            let inputs = match &inputs[..] {
                [] => "none changed since the golden was accepted".to_owned(),
                changed => format!("{} changed", quoted_list(changed, MOST_CHANGES)),
            };
            self.add("inputs", [inputs]);
            self.add("versions", versions.iter().map(version_change));
        } else if !verdict.is_acceptable() {
            return self.budgets(verdict);
        }
        self.add("asset", assets::lines(&verdict.assets, verdict.unmet.is_empty()));
        self.trajectories(comparison);
        self.series(verdict);
        let changes = verdict.first_frame().map_or(&[][..], |frame| &frame.changes);
        if verdict.assets.is_empty() && verdict.trajectory.is_none() && verdict.tracks.is_none() && changes.len() > 1 {
            self.add("draw", with_rest(changes.iter().map(verdict::change), MOST_CHANGES, "more change"));
        }
        self.add("renderer", renderer(&verdict.redrawn).filter(|_| verdict.assets.is_empty()));
        self.frames(comparison);
        self.budgets(verdict);
    }

    fn budgets(&mut self, verdict: &Verdict) {
        let is_cause = verdict.cause().is_some_and(|cause| cause.stage == Stage::Budget);
        let by_line = verdict.overruns.chunk_by(|a, b| (&a.place.file, a.place.line) == (&b.place.file, b.place.line));
        for (index, overruns) in by_line.enumerate() {
            self.add("budget", budget::lines(overruns, is_cause && index == 0));
        }
    }

    fn frames(&mut self, comparison: &Comparison) {
        let verdict = &comparison.verdict;
        // The facts have said what a frame can only show.
        let most = if verdict.assets.is_empty() { MOST_FRAMES } else { 1 };
        for frame in verdict.frames.iter().take(most) {
            let images = comparison.images_of(&frame.id).iter().filter(|(role, _)| *role != "outline");
            self.about(
                Topic::Frames,
                &frame.id.to_string(),
                verdict::fault(&frame.fault).into_iter().chain(images.map(|(_, path)| shown(path))),
            );
        }
        let rest = verdict.frames.get(most..).filter(|rest| !rest.is_empty());
        self.about(
            Topic::Frames,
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

    fn series(&mut self, verdict: &Verdict) {
        let headline = verdict.leading_series().filter(|_| verdict.unmet.is_empty() && verdict.assets.is_empty());
        for difference in &verdict.series {
            let told = usize::from(headline == Some(difference));
            self.add(verdict::stage(stage_of(difference.series)), series::lines(difference, told));
        }
    }

    fn trajectories(&mut self, comparison: &Comparison) {
        let verdict = &comparison.verdict;
        let is_steady = verdict.trajectory.is_none()
            && verdict.assets.is_empty()
            && comparison.coverage.bodies > 0
            && verdict.series.iter().all(|difference| stage_of(difference.series) != Stage::Physics);
        self.add("physics", is_steady.then(|| "every body is on its recorded path".to_owned()));
        // The first thing that differs is the scenario's own headline, and is not said again.
        let mut is_first = verdict.unmet.is_empty() && verdict.assets.is_empty() && verdict.leading_series().is_none();
        for (stage, difference) in [(Stage::Physics, &verdict.trajectory), (Stage::Pose, &verdict.tracks)] {
            let Some(difference) = difference else { continue };
            let headline = (!is_first).then(|| verdict::trajectory_headline(difference, stage));
            is_first = false;
            if stage == Stage::Physics
                && let Some(diverged) = difference.divergence()
                && let Some(circumstances) = &verdict.circumstances
            {
                self.add(&format!("step {}", diverged.step), divergence::happenings(diverged, circumstances));
            }
            let growth = difference.divergence().into_iter().flat_map(divergence::growth);
            self.add(verdict::stage(stage), headline.into_iter().chain(growth));
        }
    }
}

fn renderer(redrawn: &Redrawn) -> Option<String> {
    let how = "from the golden's poses";
    if let Some(frame) = redrawn.differing.iter().min_by_key(|frame| frame.stage()) {
        return Some(format!("something else changed too: drawn {how}, {}", verdict::frame_headline(frame)));
    }
    match redrawn.count {
        0 => None,
        1 => Some(format!("unchanged: drawn {how}, the frame matches")),
        _ => Some(format!("unchanged: drawn {how}, the frames match")),
    }
}

fn with_rest(lines: impl ExactSizeIterator<Item = String>, most: usize, noun: &str) -> impl Iterator<Item = String> {
    let rest = (lines.len() > most).then(|| format!("and {}", counted(lines.len() - most, noun)));
    lines.take(most).chain(rest)
}
