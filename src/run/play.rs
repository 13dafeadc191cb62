//! The step loop.

use super::Outcome;
use crate::capture::{HotPath, Step, WorkCounts};
use crate::compare::{ExpectationJudge, Unmet};
use crate::diagnostic::{Diagnostic, Result};
use crate::math::Pose;
use crate::physics::Simulation;
use crate::scene::Scene;

/// Gives every step from 0 to the last.
pub struct Player<'a> {
    scene: &'a Scene,
    simulation: Simulation<'a>,
    judge: ExpectationJudge<'a>,
    tracks: Vec<Pose>,
    next: u32,
}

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

impl<'a> Player<'a> {
    pub fn new(scene: &'a Scene, outcome: &mut Outcome) -> Result<Self> {
        let simulation = outcome.timings.time(HotPath::Physics, || Simulation::new(scene));
        let simulation = simulation.map_err(|error| in_scenario(error, outcome))?;
        Ok(Self { scene, simulation, judge: ExpectationJudge::new(scene), tracks: Vec::new(), next: 0 })
    }

    /// Makes its steps say which bodies touch, which takes time and changes nothing else.
    pub fn with_contacts(mut self) -> Self {
        self.simulation.list_contacts();
        self
    }

    pub fn inject(&mut self, fault: &crate::physics::Fault) {
        self.simulation.inject(fault);
    }

    pub fn next(&mut self, outcome: &mut Outcome) -> Result<Option<Moment<'_>>> {
        let (number, simulation) = (self.next, &mut self.simulation);
        if number > self.scene.steps {
            return Ok(None);
        }
        self.next += 1;
        if number > 0 {
            let advanced = outcome.timings.time(HotPath::Physics, || simulation.advance());
            advanced.map_err(|error| in_scenario(error, outcome))?;
            simulation.warnings.drain(..).for_each(|warning| outcome.warn(warning));
        }
        outcome.timings.time(HotPath::Compare, || self.judge.step(simulation.step()));
        if !self.scene.tracks.is_empty() {
            self.tracks = outcome.timings.time(HotPath::Pose, || self.scene.tracks_at(number));
        }
        Ok(Some(Moment { step: simulation.step(), tracks: &self.tracks }))
    }

    pub fn finish(self) -> Played {
        Played { work: self.simulation.work(), unmet: self.judge.finish() }
    }
}

fn in_scenario(error: Diagnostic, outcome: &Outcome) -> Diagnostic {
    error.about(&outcome.scenario.clone().unwrap_or_default())
}
