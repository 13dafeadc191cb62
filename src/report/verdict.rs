//! Says what a verdict found, in sentences.

use super::words::{MOST_NAMES, counted, grouped, rounded};
use super::{budget, expectation};
use crate::capture::ItemKind;
use crate::compare::{
    Change, Divergence, DrawChange, FrameDifference, FrameFault, Hidden, Measured, NearMiss, PixelDifference, Region,
    Stage, THRESHOLDS, TrajectoryDifference, Verdict,
};
use crate::diagnostic::quoted_list;

pub fn stage(stage: Stage) -> &'static str {
    match stage {
        Stage::Expect => "expect",
        Stage::Asset => "asset",
        Stage::Physics => "physics",
        Stage::Pose => "pose",
        Stage::Values => "values",
        Stage::Draw => "draw",
        Stage::Pixels => "pixels",
        Stage::Budget => "budget",
    }
}

/// The first thing that went wrong.
pub fn headline(verdict: &Verdict) -> String {
    if let Some(flake) = &verdict.flake {
        return super::flake::headline(flake);
    }
    if let Some(reason) = &verdict.unsupported {
        return format!("it has a golden, but {reason}");
    }
    if let Some(unmet) = verdict.unmet.first() {
        return expectation::failure(unmet);
    }
    first_difference(verdict)
}

/// From the golden, whatever the expectations say.
pub fn first_difference(verdict: &Verdict) -> String {
    if let Some(asset) = verdict.assets.first() {
        return asset.differences[0].message.clone();
    }
    if let Some(difference) = verdict.leading_series() {
        return super::series::sentence(difference.series, difference.first());
    }
    if let Some(difference) = &verdict.trajectory {
        return trajectory_headline(difference, Stage::Physics);
    }
    if let Some(difference) = &verdict.tracks {
        return trajectory_headline(difference, Stage::Pose);
    }
    if let Some(frame) = verdict.first_frame() {
        return frame_headline(frame);
    }
    verdict.overruns.first().map(budget::headline).unwrap_or_default()
}

pub fn trajectory_headline(difference: &TrajectoryDifference, stage: Stage) -> String {
    match difference {
        TrajectoryDifference::Diverged(divergence) => left_path(divergence),
        TrajectoryDifference::Bodies { added, removed, others } => {
            let sides = [("gone", removed), ("new", added)].into_iter().filter(|(_, names)| !names.is_empty());
            let sides: Vec<_> =
                sides.map(|(word, names)| format!("{word}: {}", quoted_list(names, MOST_NAMES))).collect();
            let what = if stage == Stage::Pose { "posed bones and attachments" } else { "moving bodies" };
            let others =
                others.as_ref().map(|divergence| format!("{}, and ", left_path(divergence))).unwrap_or_default();
            format!("{others}the {what} are not the recorded ones ({})", sides.join("; "))
        }
        TrajectoryDifference::Length { expected, actual } => {
            format!("it ends at step {actual}, and what was recorded ends at step {expected}")
        }
    }
}

fn left_path(Divergence { first, step, .. }: &Divergence) -> String {
    let path = if first.len() == 1 { "its recorded path" } else { "their recorded paths" };
    format!("{} left {path} at step {step}", quoted_list(first, MOST_NAMES))
}

pub fn frame_headline(frame: &FrameDifference) -> String {
    let (id, blamed) = (&frame.id, &frame.blame.entities);
    let shadow =
        blamed.first().filter(|_| frame.blame.is_for_shadow).map(|caster| format!(" in the shadow of `{caster}`"));
    let (place, objects) = (shadow.as_deref().unwrap_or_default(), quoted_list(blamed, MOST_NAMES));
    match (&frame.fault, &frame.changes[..]) {
        (FrameFault::Added | FrameFault::Removed | FrameFault::Hidden(_), _) => {
            format!("frame `{id}` {}", fault(&frame.fault)[0])
        }
        (FrameFault::Undrawn, [only]) => format!("frame `{id}` may differ, after {}", change(only)),
        (FrameFault::Undrawn, _) => format!("frame `{id}` may differ, after changes to {objects}"),
        (_, [only]) => format!("frame `{id}` differs{place}, after {}", change(only)),
        (_, [_, ..]) if !blamed.is_empty() => format!("frame `{id}` differs{place}, after changes to {objects}"),
        (_, []) if !blamed.is_empty() => {
            let place = shadow.unwrap_or_else(|| format!(" on {objects}"));
            format!("frame `{id}` differs{place}, though the renderer was told the same")
        }
        _ => format!("frame `{id}` differs"),
    }
}

/// Never empty.
pub fn fault(fault: &FrameFault) -> Vec<String> {
    match fault {
        FrameFault::Added => vec!["is new: none was recorded".to_owned()],
        FrameFault::Removed => vec!["was recorded, but is not taken any more".to_owned()],
        FrameFault::Size { expected: [w, h], actual: [width, height] } => {
            vec![format!("is {width} × {height} pixels, and was {w} × {h}")]
        }
        FrameFault::Pixels(difference) => pixels(difference),
        FrameFault::Hidden(Hidden { by, entity }) => {
            let what =
                entity.as_ref().map_or("most of it".to_owned(), |entity| format!("`{entity}`, which has changed,"));
            vec![format!("cannot be compared: {what} is hidden by the ignored {}", quoted_list(by, MOST_NAMES))]
        }
        FrameFault::Undrawn => vec!["was not drawn; a run without `--no-render` tells whether that shows".to_owned()],
    }
}

fn pixels(difference: &PixelDifference) -> Vec<String> {
    let beyond = THRESHOLDS.iter().zip(difference.pixels_beyond).skip(1).filter(|&(_, count)| count > 0);
    let beyond: String = beyond.map(|(levels, count)| format!(", {} by over {levels}", grouped(count))).collect();
    let all = counted(difference.pixels_beyond[0], "pixel");
    let worst = difference.pixel.as_ref().map(|worst| format!("; at most {}", levels(worst))).unwrap_or_default();
    let [strays, allowed] = difference.strays;
    let strays = (allowed > 0 && strays > 0)
        .then(|| format!("{} beyond that (tolerance: {})", counted(strays, "pixel"), grouped(allowed)));
    [Some(format!("{all} changed{beyond}{worst}")), strays, difference.failing_mean().map(mean)]
        .into_iter()
        .flatten()
        .collect()
}

fn levels(measured: &Measured) -> String {
    format!("{} (tolerance: {})", counted(rounded(measured.levels), "level"), measured.limit)
}

fn mean(measured: &Measured) -> String {
    format!("the mean colour of {} moved by {}", region(&measured.region), levels(measured))
}

fn region(region: &Region) -> String {
    match region {
        Region::Tile([x, y]) => format!("the tile at {x}, {y}"),
        Region::Entity(entity) => format!("`{entity}`"),
        Region::Object(id) => format!("object {id}"),
        Region::SmallObjects => "the small objects together".to_owned(),
        Region::Background => "the background".to_owned(),
    }
}

pub fn near_miss(near: &NearMiss) -> String {
    let what = match near {
        NearMiss::Pose(at) => super::divergence::off(at),
        NearMiss::Pixel(id, pixel) => {
            format!("in `{id}`, a pixel of {} is out by {}", region(&pixel.region), levels(pixel))
        }
        NearMiss::Mean(id, measured) => format!("in `{id}`, {}", mean(measured)),
    };
    format!("{:.0}% of it used: {what}", 100.0 * near.share())
}

/// "`lamp` intensity 12 → 11.4".
pub fn change(change: &DrawChange) -> String {
    let subject = match (change.kind, &*change.part) {
        (ItemKind::Scene, _) => "the scene's".to_owned(),
        (_, "") => format!("`{}`", change.name),
        (_, part) => format!("`{}` ({part})", change.name),
    };
    match &change.change {
        Change::Added => format!("{subject} was added"),
        Change::Removed => format!("{subject} was removed"),
        Change::Reordered => format!("{subject} moved in the order of drawing"),
        // Hashes and matrices tell a reader nothing.
        Change::Property { key, .. } if key == "axes" => format!("{subject} was turned or scaled"),
        Change::Property { key, .. }
            if key == "mesh" || ["texture", "_map", "_mask"].iter().any(|end| key.ends_with(end)) =>
        {
            format!("{subject} got another {key}")
        }
        Change::Property { key, from, to } => {
            let [from, to] = [from, to].map(|value| value.as_deref().unwrap_or("default"));
            format!("{subject} {key} {from} → {to}")
        }
    }
}
