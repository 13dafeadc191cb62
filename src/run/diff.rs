//! `diff`: compares two recordings, or two images.

use std::collections::BTreeSet;
use std::path::Path;

use super::{Evidence, Outcome, Status};
use crate::capture::{FrameId, KeptStep};
use crate::compare::{FrameDifference, FrameFault, Picture, Tolerance, TrajectoryDifference, TrajectoryJudge, Verdict};
use crate::diagnostic::{Diagnostic, Result, shown};
use crate::disk;
use crate::golden::Recording;

/// With `out`, the images of each failing frame are written there.
pub fn diff(expected: &Path, actual: &Path, out: Option<&Path>) -> Outcome {
    Outcome::of(&shown(actual), None, |outcome| {
        if let Some(missing) = [expected, actual].into_iter().find(|path| !path.exists()) {
            return Err(Diagnostic::in_file(missing, "there is no such file or folder"));
        }
        let verdict = match (expected.is_dir(), actual.is_dir()) {
            (true, true) => diff_recordings(Recording::open(expected)?, Recording::open(actual)?, out, outcome)?,
            (false, false) => {
                let stem = actual.file_stem().unwrap_or_default().to_string_lossy();
                let id = FrameId::parse(&stem).unwrap_or_else(|| FrameId { step: 0, camera: "image".to_owned() });
                Verdict { trajectory: None, frames: Vec::from_iter(diff_images(&id, expected, actual, out, outcome)?) }
            }
            _ => return Err(Diagnostic::input("`diff` compares two recorded folders or two images, not one of each")),
        };
        Ok(Status::of(verdict))
    })
}

fn diff_recordings(
    mut expected: Recording,
    mut actual: Recording,
    out: Option<&Path>,
    outcome: &mut Outcome,
) -> Result<Verdict> {
    if [&expected, &actual].iter().all(|side| side.names().is_empty() && side.frames.is_empty()) {
        return Err(Diagnostic::input("neither recording has a body or a frame, so there is nothing to compare"));
    }
    let trajectory = diff_trajectories(&mut expected, &mut actual)?;
    (outcome.coverage.steps, outcome.coverage.bodies) = (actual.step, actual.names().len());
    let mut frames = Vec::new();
    for id in expected.frames.keys().chain(actual.frames.keys()).collect::<BTreeSet<_>>() {
        frames.extend(match (expected.frames.get(id), actual.frames.get(id)) {
            (Some(expected), Some(actual)) => diff_images(id, expected, actual, out, outcome)?,
            (Some(_), None) => Some(FrameDifference::one_sided(id, FrameFault::Removed)),
            (None, _) => Some(FrameDifference::one_sided(id, FrameFault::Added)),
        });
    }
    Ok(Verdict { trajectory, frames })
}

fn diff_trajectories(expected: &mut Recording, actual: &mut Recording) -> Result<Option<TrajectoryDifference>> {
    let mut judge = TrajectoryJudge::new(expected.names(), actual.names(), Tolerance::default());
    judge.step(0, KeptStep::Poses(expected.poses()), actual.poses());
    loop {
        match (expected.advance()?, actual.advance()?) {
            (true, true) => judge.step(actual.step, KeptStep::Poses(expected.poses()), actual.poses()),
            (false, false) => return Ok(judge.finish(expected.step, actual.step)),
            _ => {}
        }
    }
}

fn diff_images(
    id: &FrameId,
    expected: &Path,
    actual: &Path,
    out: Option<&Path>,
    outcome: &mut Outcome,
) -> Result<Option<FrameDifference>> {
    let (old, new) = (disk::read_image(expected)?, disk::read_image(actual)?);
    outcome.coverage.frames += 1;
    let [expected, actual] = [&old, &new].map(|image| Picture { image, origin: None });
    let difference = FrameDifference::between(id, expected, actual, &Tolerance::default());
    if let Some(folder) = out.filter(|_| difference.is_some()) {
        outcome.evidence.push(Evidence::write(folder, id, Some(&old), &new)?);
    }
    Ok(difference)
}
