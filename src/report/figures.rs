//! The measurements of a comparison, as an entry has them.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Map, Value, json};

use super::entry::{Broken, Entry, FrameEntry, NearMissEntry};
use super::json::{VERSION, number, object};
use super::{assets, divergence, expectation, flake, verdict};
use crate::commands::{Comparison, Coverage};
use crate::compare::{
    Cause, Deviation, FrameDifference, FrameFault, NearMiss, Plot, THRESHOLDS, Unmet, ValuePlot, Verdict,
};
use crate::diagnostic::{Place, shown};
use crate::disk::GENERATOR;
use crate::math::{Gap, pose_to_array};

/// When a thousand bodies have moved, the list of them would dwarf all else.
const MOST_CHANGES: usize = 50;

/// `result.json`, for the output folder of a scenario that did not pass. It has the plots, which the suite's lacks.
pub fn own_result(entry: &Entry, verdict: Option<&Verdict>, roll: Option<impl serde::Serialize>) -> String {
    #[derive(serde::Serialize)]
    struct Own<'a, R> {
        version: u32,
        generator: &'a str,
        scenario: &'a Entry,
        plots: Vec<Value>,
        #[serde(skip_serializing_if = "Vec::is_empty")]
        value_plots: Vec<Value>,
        #[serde(skip_serializing_if = "Option::is_none")]
        roll: Option<R>,
    }
    let plots = verdict.iter().flat_map(|verdict| &verdict.plots).map(plot).collect();
    let value_plots = verdict.iter().flat_map(|verdict| &verdict.value_plots).map(value_plot).collect();
    let own = Own { version: VERSION, generator: GENERATOR, scenario: entry, plots, value_plots, roll };
    serde_json::to_string(&own).expect("it is plain data")
}

fn value_plot(ValuePlot { name, samples }: &ValuePlot) -> Value {
    let side = |side: usize| Vec::from_iter(samples.iter().map(|(_, numbers)| numbers[side]));
    let steps = Vec::from_iter(samples.iter().map(|(step, _)| step));
    json!({"name": name, "steps": steps, "expected": side(0), "actual": side(1)})
}

fn plot(plot: &Plot) -> Value {
    let side =
        |side: usize| Vec::from_iter(plot.samples.iter().map(|(_, poses)| pose_to_array(&poses[side]).map(number)));
    let gaps = || plot.samples.iter().map(|(_, [expected, actual])| Gap::between(expected, actual));
    json!({
        "body": plot.body,
        "tolerance": {"metres": plot.limit.distance_m, "degrees": plot.limit.angle_deg},
        "steps": Vec::from_iter(plot.samples.iter().map(|(step, _)| step)),
        "expected": side(0),
        "actual": side(1),
        "metres": Vec::from_iter(gaps().map(|gap| number(gap.distance_m as f32))),
        "degrees": Vec::from_iter(gaps().map(|gap| number(gap.angle_deg as f32))),
    })
}

pub(super) fn of_failure(Comparison { verdict, coverage, .. }: &Comparison) -> Map<String, Value> {
    let difference = verdict.trajectory.as_ref().or(verdict.tracks.as_ref());
    let divergence = difference.and_then(|difference| difference.divergence()).map(|diverged| {
        let events =
            verdict.circumstances.as_ref().map(|circumstances| divergence::happenings(diverged, circumstances));
        json!({
            "step": diverged.step,
            "start": deviation(&diverged.start),
            "first_beyond": deviation(&diverged.first_beyond),
            "worst": deviation(&diverged.worst),
            "end": deviation(&diverged.end),
            "events": events.unwrap_or_default(),
        })
    });
    let renderer_changed = (verdict.redrawn.count > 0).then_some(!verdict.redrawn.differing.is_empty());
    let earlier_cause = verdict.earlier_cause().map(|Cause { stage, step, entities }| {
        json!({"stage": stage, "step": step, "entities": entities, "message": verdict::first_difference(verdict)})
    });
    object([
        ("earlier_cause", json!(earlier_cause)),
        ("facts", assets::json(&verdict.assets)),
        ("divergence", json!(divergence)),
        ("renderer_changed", json!(renderer_changed)),
        ("met", met(coverage, &verdict.unmet)),
        ("flaky", json!(verdict.flake.as_ref().map(flake::json))),
    ])
}

pub(super) fn met(coverage: &Coverage, unmet: &[Unmet]) -> Value {
    let key = |place: &Place| (place.file.clone(), place.line, place.column);
    let failed = BTreeSet::from_iter(unmet.iter().map(|unmet| key(unmet.place())));
    let margins = BTreeMap::from_iter(coverage.margins.iter().rev().map(|met| (key(&met.expectation.place), met)));
    let described = |place: &Place| {
        let mut own = json!({"file": place.file, "line": place.line, "text": expectation::as_written(place)});
        if let Some(met) = margins.get(&key(place)) {
            own["step"] = json!(met.nearest.step);
            own["value"] = json!(number(met.nearest.value));
            own["margin"] = json!(number(met.margin));
            own["message"] = json!(expectation::margin(met));
        }
        own
    };
    coverage.expectations.iter().filter(|place| !failed.contains(&key(place))).map(described).collect()
}

pub(super) fn near_miss(near: &NearMiss) -> NearMissEntry {
    NearMissEntry { share: near.share(), message: verdict::near_miss(near) }
}

pub(super) fn broken(unmet: &Unmet) -> Broken {
    Broken {
        file: unmet.place().file.clone(),
        line: unmet.place().line,
        step: unmet.first.step,
        value: number(unmet.first.value).filter(|value| value.is_finite()),
        entities: unmet.first.bodies.clone(),
        message: expectation::failure(unmet),
    }
}

fn deviation(at: &Deviation) -> Value {
    json!({
        "body": at.body, "step": at.step, "metres": at.gap.distance_m, "degrees": at.gap.angle_deg,
        "tolerance": {"metres": at.limit.distance_m, "degrees": at.limit.angle_deg},
    })
}

pub(super) fn frames(comparison: &Comparison) -> Vec<FrameEntry> {
    comparison.verdict.frames.iter().map(|difference| frame(difference, comparison)).collect()
}

fn frame(difference: &FrameDifference, comparison: &Comparison) -> FrameEntry {
    let (fault, pixels) = match &difference.fault {
        FrameFault::Added => ("added", None),
        FrameFault::Removed => ("removed", None),
        FrameFault::Hidden(_) => ("hidden", None),
        FrameFault::Undrawn => ("undrawn", None),
        FrameFault::Size { .. } => ("size", None),
        FrameFault::Pixels(pixels) => ("pixels", Some(pixels)),
    };
    let images = comparison.images_of(&difference.id).iter().map(|(role, path)| ((*role).to_owned(), shown(path)));
    let figures = json!({
        "fault": fault,
        "greatest_levels": pixels.map(|pixels| pixels.greatest_levels),
        "pixels_beyond": pixels.map(|pixels| object(THRESHOLDS.into_iter().zip(pixels.pixels_beyond))),
        "mean_shift_levels": pixels.and_then(|pixels| pixels.failing_mean()).map(|mean| mean.levels),
        "measured": verdict::fault(&difference.fault),
        "entities": difference.blame.entities,
        "changes": difference.changes.iter().take(MOST_CHANGES).map(verdict::change).collect::<Vec<_>>(),
    });
    let Value::Object(figures) = figures else { unreachable!("it is written as a map") };
    FrameEntry { camera: difference.id.camera.clone(), step: difference.id.step, images: images.collect(), figures }
}
