//! The step loop.

use super::Outcome;
use crate::capture::{HotPath, Step, WorkCounts};
use crate::compare::{ExpectationJudge, Unmet};
use crate::diagnostic::{Diagnostic, Result};
use crate::math::Pose;
use crate::physics::Simulation;
use crate::scene::Scene;

pub struct Played {
    /// What the physics did.
    pub work: WorkCounts,
    pub unmet: Vec<Unmet>,
}

/// A step of the physics, and the scene's tracks at that step.
#[derive(Clone, Copy)]
pub struct Moment<'a> {
    pub step: &'a Step,
    pub tracks: &'a [Pose],
}

/// Shows `visit` every step from 0 to the last.
pub fn play(
    scene: &Scene,
    outcome: &mut Outcome,
    mut visit: impl FnMut(Moment, &mut Outcome) -> Result<()>,
) -> Result<Played> {
    let path = outcome.scenario.clone().unwrap_or_default();
    let in_scenario = |error: Diagnostic| error.about(&path);
    let mut simulation = outcome.timings.time(HotPath::Physics, || Simulation::new(scene)).map_err(in_scenario)?;
    let mut judge = ExpectationJudge::new(scene);
    for number in 0..=scene.steps {
        if number > 0 {
            outcome.timings.time(HotPath::Physics, || simulation.advance()).map_err(in_scenario)?;
            outcome.warnings.append(&mut simulation.warnings);
        }
        outcome.timings.time(HotPath::Compare, || judge.step(simulation.step()));
        let tracks = if scene.tracks.is_empty() {
            Vec::new()
        } else {
            outcome.timings.time(HotPath::Pose, || scene.tracks_at(number))
        };
        visit(Moment { step: simulation.step(), tracks: &tracks }, outcome)?;
    }
    Ok(Played { work: simulation.work(), unmet: judge.finish() })
}
