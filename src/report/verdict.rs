//! Says what a verdict found, in sentences.

use super::expectation;
use super::words::{counted, gap, grouped, rounded};
use crate::capture::ItemKind;
use crate::compare::{
    Change, Divergence, DrawChange, FrameDifference, FrameFault, PixelDifference, Region, Sighting, Stage, THRESHOLDS,
    Tolerance, TrajectoryDifference, Verdict,
};
use crate::diagnostic::quoted_list;

const MOST_NAMES: usize = 4;

pub fn stage(stage: Stage) -> &'static str {
    match stage {
        Stage::Expect => "expect",
        Stage::Physics => "physics",
        Stage::Pose => "pose",
        Stage::Draw => "draw",
        Stage::Pixels => "pixels",
    }
}

/// The first thing that went wrong.
pub fn headline(verdict: &Verdict) -> String {
    if let Some(unmet) = verdict.unmet.first() {
        return expectation::failure(unmet);
    }
    let physics = verdict.trajectory.as_ref().map(|difference| trajectory_headline(difference, Stage::Physics));
    match physics.or_else(|| verdict.tracks.as_ref().map(|difference| trajectory_headline(difference, Stage::Pose))) {
        Some(headline) => headline,
        None => verdict.first_frame().map(|frame| frame_headline(frame, &verdict.tolerance)).unwrap_or_default(),
    }
}

pub fn trajectory_headline(difference: &TrajectoryDifference, stage: Stage) -> String {
    match difference {
        TrajectoryDifference::Diverged(Divergence { first, step, .. }) => {
            let path = if first.len() == 1 { "its recorded path" } else { "their recorded paths" };
            format!("{} left {path} at step {step}", quoted_list(first, MOST_NAMES))
        }
        TrajectoryDifference::Bodies { added, removed } => {
            let sides = [("gone", removed), ("new", added)].into_iter().filter(|(_, names)| !names.is_empty());
            let sides: Vec<_> =
                sides.map(|(word, names)| format!("{word}: {}", quoted_list(names, MOST_NAMES))).collect();
            let what = if stage == Stage::Pose { "posed bones and attachments" } else { "moving bodies" };
            format!("the {what} are not the recorded ones ({})", sides.join("; "))
        }
        TrajectoryDifference::Length { expected, actual } => {
            format!("it ends at step {actual}, and what was recorded ends at step {expected}")
        }
    }
}

fn frame_headline(frame: &FrameDifference, tolerance: &Tolerance) -> String {
    let id = &frame.id;
    match (&frame.fault, &frame.changes[..]) {
        (FrameFault::Added | FrameFault::Removed, _) => format!("frame `{id}` {}", fault(&frame.fault, tolerance)[0]),
        (_, [only]) => format!("frame `{id}` differs, after {}", change(only)),
        (_, [_, ..]) if !frame.blamed.is_empty() => {
            format!("frame `{id}` differs, after changes to {}", quoted_list(&frame.blamed, MOST_NAMES))
        }
        (_, []) if !frame.blamed.is_empty() => {
            let objects = quoted_list(&frame.blamed, MOST_NAMES);
            format!("frame `{id}` differs on {objects}, though the renderer was told the same")
        }
        _ => format!("frame `{id}` differs"),
    }
}

pub fn divergence(divergence: &Divergence, tolerance: &Tolerance) -> Vec<String> {
    let off = |at: &Sighting| format!("`{}` is {} off at step {}", at.body, gap(at.gap), at.step);
    let mut lines = vec![format!("{} (tolerance: {})", off(&divergence.first_beyond), gap(tolerance.pose))];
    lines
        .extend((divergence.worst != divergence.first_beyond).then(|| format!("at worst, {}", off(&divergence.worst))));
    if !divergence.later.is_empty() {
        let later: Vec<_> = divergence.later.iter().map(|(body, step)| format!("`{body}` at step {step}")).collect();
        let rest = later.len().checked_sub(MOST_NAMES).filter(|&rest| rest > 0);
        let rest = rest.map(|rest| format!(" and {rest} more")).unwrap_or_default();
        lines.push(format!("followed by {}{rest}", later[..later.len().min(MOST_NAMES)].join(", ")));
    }
    lines
}

/// Never empty.
pub fn fault(fault: &FrameFault, tolerance: &Tolerance) -> Vec<String> {
    match fault {
        FrameFault::Added => vec!["is new: none was recorded".to_owned()],
        FrameFault::Removed => vec!["was recorded, but is not taken any more".to_owned()],
        FrameFault::Size { expected: [w, h], actual: [width, height] } => {
            vec![format!("is {width} × {height} pixels, and was {w} × {h}")]
        }
        FrameFault::Pixels(difference, shifted) => pixels(difference, shifted.as_deref(), tolerance),
    }
}

fn pixels(difference: &PixelDifference, shifted: Option<&str>, tolerance: &Tolerance) -> Vec<String> {
    let greatest = counted(difference.greatest_levels, "level");
    let beyond = THRESHOLDS.iter().zip(difference.pixels_beyond).skip(1).filter(|&(_, count)| count > 0);
    let beyond: String = beyond.map(|(levels, count)| format!(", {} by over {levels}", grouped(count))).collect();
    let all = counted(difference.pixels_beyond[0], "pixel");
    let mut lines = vec![format!("{all} changed{beyond}; at most {greatest} (tolerance: {})", tolerance.pixel_levels)];
    lines.extend(difference.mean_shift.as_ref().map(|(shift, region)| {
        let subject = match (region, shifted) {
            (Region::Tile([x, y]), _) => format!("the tile at {x}, {y}"),
            (_, Some(entity)) => format!("`{entity}`"),
            (_, None) => "the background".to_owned(),
        };
        let shift = counted(rounded(*shift), "level");
        format!("the mean colour of {subject} moved by {shift} (tolerance: {})", tolerance.mean_levels)
    }));
    lines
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
