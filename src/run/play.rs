//! The step loop.

use super::Outcome;
use crate::capture::{HotPath, Step, WorkCounts};
use crate::diagnostic::{Diagnostic, Result};
use crate::physics::Simulation;
use crate::scene::Scene;

/// Shows `visit` every step from 0 to the last, and gives the work that the physics did.
pub fn play(
    scene: &Scene,
    outcome: &mut Outcome,
    mut visit: impl FnMut(&Step, &mut Outcome) -> Result<()>,
) -> Result<WorkCounts> {
    let path = outcome.scenario.clone().unwrap_or_default();
    let in_scenario = |error: Diagnostic| error.about(&path);
    let mut simulation = outcome.timings.time(HotPath::Physics, || Simulation::new(scene)).map_err(in_scenario)?;
    visit(simulation.step(), outcome)?;
    for _ in 0..scene.steps {
        outcome.timings.time(HotPath::Physics, || simulation.advance()).map_err(in_scenario)?;
        visit(simulation.step(), outcome)?;
    }
    Ok(simulation.work())
}
