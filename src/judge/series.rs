//! Holds what comes and goes by name against the golden's channels of it.

use crate::capture::{Reading, Readings, Series, Step};
use crate::compare::{SeriesJudge, Stage, TrajectoryDifference, Verdict, stage_of};
use crate::diagnostic::Result;
use crate::golden::{Golden, SeriesReader};
use crate::scene::Scene;

/// What a step has of a series.
pub fn readings(scene: &Scene, step: &Step, series: Series) -> Readings {
    let world = &scene.world;
    match series {
        Series::Gone => step.gone.iter().map(|&body| (world.bodies[body].name.clone(), Reading::YES)).collect(),
        Series::Spawned => step.spawned.iter().map(|(name, &pose)| (name.clone(), Reading::Pose(pose))).collect(),
        Series::Values => step.values.iter().map(|(name, &value)| (name.clone(), Reading::Number(value))).collect(),
        // When a joint breaks is for its bodies' tolerance to judge. That it does may move nothing.
        Series::Broken if step.number == world.steps => {
            let broken = world.joints.iter().zip(&step.joints).filter(|(_, reading)| reading.broken);
            let judged = broken.filter(|(joint, _)| !scene.tolerances.ignores_mover(&world.bodies[joint.body.0].name));
            judged.map(|(joint, _)| (joint.name.clone(), Reading::YES)).collect()
        }
        Series::Broken => Readings::new(),
    }
}

pub struct SeriesBaseline<'a> {
    scene: &'a Scene,
    /// Each with its channel, unless that is empty.
    all: Vec<(Series, Option<SeriesReader>, SeriesJudge<'a>)>,
    /// The last step that the golden has.
    steps: u32,
}

impl<'a> SeriesBaseline<'a> {
    /// It keeps what plots need only if it is `explaining`.
    pub fn new(golden: &Golden, scene: &'a Scene, explaining: bool) -> Result<Self> {
        let mut all = Vec::new();
        // Format 1 has no room for the others, and no body could come or go in the runs that made it.
        let is_known =
            |series: &Series| !golden.manifest.is_of_older_format() || matches!(series, Series::Gone | Series::Spawned);
        for series in Series::ALL.into_iter().filter(is_known) {
            let judge = SeriesJudge::new(series, &scene.tolerances);
            all.push((
                series,
                golden.series(series)?,
                if explaining { judge.plotting(scene.world.steps) } else { judge },
            ));
        }
        let steps = all.iter().find_map(|(_, reader, _)| Some(reader.as_ref()?.steps)).unwrap_or(scene.world.steps);
        Ok(Self { scene, all, steps })
    }

    pub fn judge_step(&mut self, step: &Step) -> Result<()> {
        let (none, is_as_long) = (Readings::new(), self.steps == self.scene.world.steps);
        for (series, reader, judge) in &mut self.all {
            // Of two lengths, that is what differs.
            if step.number <= self.steps && (is_as_long || *series != Series::Broken) {
                let expected = reader.as_mut().map_or(Ok(&none), |reader| reader.step(step.number))?;
                judge.step(step.number, expected, &readings(self.scene, step, *series));
            }
        }
        Ok(())
    }

    /// The bodies that a frame of this step leaves out. One that is ignored is as in the golden, so that its shadow is too.
    pub fn gone(&self, step: &Step) -> Vec<usize> {
        let recorded =
            self.all.iter().find(|(series, ..)| *series == Series::Gone).and_then(|(_, reader, _)| reader.as_ref());
        let is_gone = |&index: &usize| match &self.scene.world.bodies[index].name {
            name if self.scene.tolerances.ignores_mover(name) => recorded.is_some_and(|reader| reader.has(name)),
            _ => step.is_gone(index),
        };
        if step.gone.is_empty() && recorded.is_none() {
            Vec::new()
        } else {
            (0..step.poses.len()).filter(is_gone).collect()
        }
    }

    pub fn failing_stage(&self) -> Option<Stage> {
        self.all.iter().find(|(.., judge)| judge.fails()).map(|&(series, ..)| stage_of(series))
    }

    /// Those for which the golden's channel will do.
    pub fn passing(&self) -> impl Iterator<Item = Series> {
        let is_as_long = self.steps == self.scene.world.steps;
        self.all.iter().filter(move |(.., judge)| is_as_long && !judge.fails()).map(|&(series, ..)| series)
    }

    pub fn finish(&self, verdict: &mut Verdict) {
        for (.., judge) in &self.all {
            let difference = judge.difference();
            verdict.value_plots.extend(difference.iter().flat_map(|difference| judge.plots(difference)));
            verdict.series.extend(difference);
        }
        let (expected, actual) = (self.steps, self.scene.world.steps);
        if expected != actual {
            verdict.trajectory.get_or_insert(TrajectoryDifference::Length { expected, actual });
        }
    }
}
