//! `diff`: compares two recordings, or two images.

use std::collections::BTreeSet;
use std::path::Path;

use super::result::{CaseResult, Comparison};
use crate::capture::{FrameId, KeptStep, Series};
use crate::compare::{
    FrameDifference, FrameFault, FrameRule, Judgement, NearMiss, Picture, SeriesJudge, TrajectoryDifference,
    TrajectoryJudge,
};
use crate::diagnostic::{Diagnostic, Result, shown};
use crate::disk;
use crate::golden::{Poses, Recording};
use crate::import::is_model;
use crate::output::Evidence;
use crate::play::Log;
use crate::raster::Image;
use crate::scene::Tolerances;

/// With `out`, the images of each failing frame are written there.
pub fn diff(expected: &Path, actual: &Path, out: Option<&Path>) -> CaseResult<Comparison> {
    CaseResult::of(&shown(actual), Log::default(), |_| {
        if let Some(missing) = [expected, actual].into_iter().find(|path| !path.exists()) {
            return Err(Diagnostic::in_file(missing, "there is no such file or folder"));
        }
        let mut differ = Differ { out, found: Comparison::default() };
        match (expected.is_dir(), actual.is_dir()) {
            (true, true) => differ.recordings(expected, actual)?,
            (false, false) if !is_model(expected) && !is_model(actual) => {
                let stem = actual.file_stem().unwrap_or_default().to_string_lossy();
                let id = FrameId::parse(&stem).unwrap_or_else(|| FrameId { step: 0, camera: "image".to_owned() });
                differ.images(&id, expected, actual)?;
            }
            _ => {
                return Err(Diagnostic::input(
                    "`diff` compares two recorded folders, two models or two images, and nothing with another kind",
                ));
            }
        }
        Ok(differ.found)
    })
}

pub(super) struct Differ<'a> {
    pub out: Option<&'a Path>,
    pub found: Comparison,
}

impl Differ<'_> {
    fn recordings(&mut self, expected: &Path, actual: &Path) -> Result<()> {
        let (mut expected, mut actual) = (Recording::open(expected)?, Recording::open(actual)?);
        if expected.is_empty() && actual.is_empty() {
            return Err(Diagnostic::input("neither recording has a body or a frame, so there is nothing to compare"));
        }
        let tolerances = Tolerances::default();
        let [mut gone, mut spawned, mut broken, mut values] =
            Series::ALL.map(|series| SeriesJudge::new(series, &tolerances));
        self.found.verdict.trajectory = self.trajectories(&mut expected.bodies, &mut actual.bodies, |old, new| {
            gone.step(new.step, &old.readings(Series::Gone), &new.readings(Series::Gone));
            spawned.step(new.step, &old.readings(Series::Spawned), &new.readings(Series::Spawned));
        })?;
        (self.found.coverage.steps, self.found.coverage.bodies) = (actual.bodies.step, actual.bodies.names().len());
        self.found.verdict.tracks = self.trajectories(&mut expected.tracks, &mut actual.tracks, |_, _| {})?;
        broken.step(actual.bodies.step, &expected.broken()?, &actual.broken()?);
        while let Some(step) = expected.next_values().into_iter().chain(actual.next_values()).min() {
            values.step(step, &expected.values(step)?, &actual.values(step)?);
        }
        self.found.verdict.series =
            [gone, spawned, broken, values].iter().filter_map(SeriesJudge::difference).collect();

        for id in expected.frames.keys().chain(actual.frames.keys()).collect::<BTreeSet<_>>() {
            match (expected.frames.get(id), actual.frames.get(id)) {
                (Some(expected), Some(actual)) => self.images(id, expected, actual)?,
                (Some(_), None) => self.found.verdict.frames.push(FrameDifference::one_sided(id, FrameFault::Removed)),
                (None, _) => self.found.verdict.frames.push(FrameDifference::one_sided(id, FrameFault::Added)),
            }
        }
        Ok(())
    }

    fn trajectories(
        &mut self,
        expected: &mut Poses,
        actual: &mut Poses,
        mut at_each_step: impl FnMut(&Poses, &Poses),
    ) -> Result<Option<TrajectoryDifference>> {
        let mut judge = TrajectoryJudge::new(expected.names(), actual.names(), &Tolerances::default());
        let (mut has_expected, mut has_actual) = (true, true);
        while has_expected || has_actual {
            if has_expected && has_actual {
                judge.step(actual.step, KeptStep::Poses(&expected.poses()), &actual.poses());
                at_each_step(expected, actual);
            }
            has_expected = expected.advance()?;
            has_actual = actual.advance()?;
        }
        judge.worst().into_iter().for_each(|worst| NearMiss::Pose(worst.clone()).note(&mut self.found.near_misses));
        // Where every body is spawned, only the lengths tell that some steps were not compared.
        let length = TrajectoryDifference::Length { expected: expected.step, actual: actual.step };
        Ok(judge.finish(expected.step, actual.step).or((expected.step != actual.step).then_some(length)))
    }

    fn images(&mut self, id: &FrameId, expected: &Path, actual: &Path) -> Result<()> {
        let (old, new) = rayon::join(|| disk::read_image(expected), || disk::read_image(actual));
        self.pictures(id, &old?, &new?)
    }

    pub fn pictures(&mut self, id: &FrameId, old: &Image, new: &Image) -> Result<()> {
        self.found.coverage.frames += 1;
        let [expected, actual] = [old, new].map(|image| Picture { image, origin: None });
        let rule = FrameRule { tolerances: &Tolerances::default(), across_adapters: false };
        let mut judgement = Judgement::new(id, expected, actual, rule);
        judgement.note_near_misses(&mut self.found.near_misses);
        let difference = judgement.take_difference(None);
        if let Some(folder) = self.out.filter(|_| difference.is_some()) {
            let heat_map = judgement.heat_map();
            let images = [("expected", Some(old)), ("actual", Some(new)), ("diff", heat_map.as_ref())];
            self.found.evidence.push(Evidence::write(folder, id, images)?);
        }
        self.found.verdict.frames.extend(difference);
        Ok(())
    }
}
