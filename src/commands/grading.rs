//! Grades a run that has failed: its motion by an ensemble, and the rest by whether that explains it.

use std::num::NonZeroUsize;

use super::result::Comparison;
use super::session::{Chosen, Session};
use crate::compare::{FrameFault, Verdict};
use crate::diagnostic::Result;
use crate::engine::{Physics, Substitute};
use crate::golden::{DrawnBy, Golden};
use crate::grade::{self, Extent, Graded, Reason, Runner};
use crate::parallel::Permits;
use crate::play::{Engines, Log, Observer, play};
use crate::scene::Scene;
use crate::suite::Case;
use crate::world::World;

/// The jobs that the ensembles of all scenarios share.
pub struct Grader {
    pub(super) permits: Permits,
}

/// A scenario that is being run.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub case: &'a Case,
    pub scene: &'a Scene,
    pub session: &'a Session,
    pub chosen: &'a Chosen<'a>,
}

impl Grader {
    pub fn new(jobs: NonZeroUsize) -> Self {
        Self { permits: Permits::new(jobs) }
    }

    /// Of a run whose bodies have left the golden's paths.
    fn motion(
        &self,
        subject: Subject,
        golden: &Golden,
        is_same_scene: bool,
        progress: &dyn Fn(usize),
    ) -> Result<Graded> {
        let Subject { case, scene, session, chosen } = subject;
        let program = session.program_for(case)?.map(|program| program.without_frames());
        let engines = chosen.engines();
        let play = |world: Option<&World>, observer: &mut dyn Observer| match (world, &program) {
            (None, _) => play_on(scene, engines, engines.physics, observer),
            (Some(world), None) => play_on(scene, engines, &Substitute { physics: engines.physics, world }, observer),
            (Some(world), Some(program)) => {
                play_on(scene, engines, &program.run(case, (scene, world), None, None)?, observer)
            }
        };
        let runner = Runner { world: &scene.world, play: &play, permits: &self.permits, progress };
        Ok(grade::motion(scene, golden, &runner, is_same_scene))
    }
}

pub(super) fn play_on(
    scene: &Scene,
    engines: Engines,
    physics: &dyn Physics,
    observer: &mut dyn Observer,
) -> Result<()> {
    play(scene, Engines { physics, renderer: None, makers: engines.makers }, observer, &mut Log::default()).map(drop)
}

/// `None` for a failure that is no difference from a golden. Without a `grader`, nothing more is run.
pub fn grade(
    subject: Subject,
    golden: Option<&Golden>,
    comparison: &Comparison,
    grader: Option<&Grader>,
    progress: &dyn Fn(usize),
) -> Result<Option<Graded>> {
    let verdict = &comparison.verdict;
    let reason = match (golden, grader) {
        _ if verdict.flake.is_some() => return Ok(None),
        _ if !verdict.unmet.is_empty() => Reason::Unmet,
        _ if !verdict.overruns.is_empty() => Reason::OverBudget,
        (None, _) if subject.scene.keeps_golden => return Ok(None),
        _ if comparison.passes() => Reason::OnPath,
        _ if verdict.trajectory.is_none() && !verdict.assets.is_empty() => Reason::Asset,
        _ if verdict.trajectory.is_none() => Reason::NotMotion,
        (Some(golden), Some(grader)) => {
            let is_same_scene = comparison.changes.as_ref().is_some_and(|changes| changes.inputs.is_empty());
            let graded = grader.motion(subject, golden, is_same_scene, progress)?;
            let reason = match graded.reason {
                // A packed golden's own rounding may take a run just past its tolerance.
                Reason::OnPath => unless_unexplained(Extent { width_m: 0.0, scattered_at: None }, verdict, subject),
                Reason::Rounding(extent) => unless_unexplained(extent, verdict, subject),
                reason => reason,
            };
            return Ok(Some(Graded { reason, ..graded }));
        }
        _ => Reason::Ungraded("`--no-grade` was given".to_owned()),
    };
    Ok(Some(Graded::unmeasured(reason)))
}

/// Motion explains a frame only if that matches when it is drawn from the golden's poses.
fn unless_unexplained(extent: Extent, verdict: &Verdict, subject: Subject) -> Reason {
    if !verdict.assets.is_empty() {
        return Reason::Asset;
    }
    if verdict.tracks.is_some() || !verdict.series.is_empty() || !verdict.redrawn.differing.is_empty() {
        return Reason::NotMotion;
    }
    if verdict.frames.len() == verdict.redrawn.count {
        return Reason::Rounding(extent);
    }
    let are_pixels = verdict.frames.iter().all(|frame| matches!(frame.fault, FrameFault::Pixels(_)));
    if are_pixels && subject.chosen.makers.renderer == Some(DrawnBy::Program) {
        Reason::FramesOfProgram
    } else {
        Reason::NotMotion
    }
}
