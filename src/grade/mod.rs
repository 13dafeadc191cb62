//! Says whether a run that left its golden's path did so by rounding, by a real change, or for the worse.
//! It has the scene run again as rounding might have had it. Knows nothing of which engine that takes, or of frames.

mod ensemble;
mod health;
mod spool;
mod spread;

use self::ensemble::Ensemble;
pub use self::ensemble::Runner;
pub use self::health::{Contrast, Finding, Health};
pub use self::spread::{Excess, Extent, LEAST_WIDTH_M};
pub use crate::capture::Grade;
use crate::capture::Measure;
use crate::diagnostic::Result;
use crate::golden::Golden;
use crate::scene::Scene;

/// Runs come in batches of a fixed size, so that a grade does not depend on the number of jobs.
const BATCH: usize = 4;
/// For a scene that rounding does not move, or whose health it does not.
const ENOUGH_IF_STEADY: usize = 8;
const USUAL_RUNS: usize = 12;
const MOST_RUNS_FOR_HEALTH: usize = 24;
/// A golden takes a turn that none of `n` other runs does about once in `n` times.
const MOST_RUNS: usize = 48;
/// A scene that rounding has scattered sooner tells nothing.
const LEAST_COVERED_STEPS: u32 = 2;

#[derive(Debug)]
pub enum Reason {
    /// No body is beyond its tolerance.
    OnPath,
    Rounding(Extent),
    Beyond(Excess),
    /// Other bodies move, or for another number of steps.
    OtherBodies,
    /// Something differs that the motion does not explain.
    NotMotion,
    /// A model is not as it was.
    Asset,
    /// It would be rounding, but that frames differ which another program drew.
    FramesOfProgram,
    /// This run tunnels, though some that differ from it by rounding do not.
    Unlucky(Contrast),
    Ungraded(String),
    /// The first of its contrasts says why.
    Unhealthy,
    Unmet,
    OverBudget,
}

#[derive(Debug)]
pub struct Graded {
    pub reason: Reason,
    /// How many more times the scene was run.
    pub runs: usize,
    /// Each measure that is clearly not the golden's. Those that are worse come first.
    pub contrasts: Vec<Contrast>,
    /// The worst of each measure, in the golden and in this run. Empty if none was taken.
    pub health: Vec<(Measure, [Option<Finding>; 2])>,
}

impl Graded {
    pub fn unmeasured(reason: Reason) -> Self {
        Self { reason, runs: 0, contrasts: Vec::new(), health: Vec::new() }
    }

    pub fn grade(&self) -> Grade {
        match self.reason {
            Reason::OnPath => Grade::Same,
            Reason::Rounding(_) => Grade::Equivalent,
            Reason::Unhealthy | Reason::Unmet | Reason::OverBudget => Grade::Worse,
            _ => Grade::Changed,
        }
    }
}

/// Grades the moving bodies alone. Unless it `is_same_scene` as the golden was made of, nothing is called better.
pub fn motion(scene: &Scene, golden: &Golden, runner: &Runner, is_same_scene: bool) -> Graded {
    let mut ensemble = match Ensemble::start(scene, golden, runner, is_same_scene) {
        Ok(ensemble) => ensemble,
        Err(error) => return Graded::unmeasured(Reason::Ungraded(error.details().message.clone())),
    };
    let reason = decide(&mut ensemble).unwrap_or_else(|error| match ensemble.contrasts().first() {
        Some(contrast) if contrast.is_worse() => Reason::Unhealthy,
        _ => Reason::Ungraded(format!("a run with its starts a micrometre off failed: {}", error.details().message)),
    });
    Graded { reason, runs: ensemble.runs, contrasts: ensemble.contrasts(), health: ensemble.worst() }
}

fn decide(ensemble: &mut Ensemble) -> Result<Reason> {
    if ensemble.is_comparable && ensemble.spread.is_on_path() {
        return Ok(Reason::OnPath);
    }
    ensemble.grow(BATCH)?;
    let unlucky = ensemble.contrasts().into_iter().find(|own| own.is_worse() && own.measure == Measure::Tunnelling);
    while !ensemble.contrasts().is_empty() {
        let enough = if ensemble.spread.is_steady() { BATCH } else { MOST_RUNS_FOR_HEALTH };
        if ensemble.runs_with_health() >= enough {
            break;
        }
        ensemble.grow_with_health(BATCH)?;
    }
    if ensemble.contrasts().first().is_some_and(Contrast::is_worse) {
        return Ok(Reason::Unhealthy);
    }
    if !ensemble.is_comparable {
        return Ok(Reason::OtherBodies);
    }
    if let Some(excess) = lasting_excess(ensemble)? {
        return Ok(Reason::Beyond(excess));
    }
    let extent = ensemble.spread.extent();
    Ok(match (unlucky, extent.scattered_at) {
        (Some(contrast), _) => Reason::Unlucky(contrast),
        (_, Some(step @ ..LEAST_COVERED_STEPS)) => {
            Reason::Ungraded(format!("rounding scatters this scene by step {step}"))
        }
        _ => Reason::Rounding(extent),
    })
}

/// Where the golden lies outside the ensemble, however that grows. Once it lies inside, more runs could only agree.
fn lasting_excess(ensemble: &mut Ensemble) -> Result<Option<Excess>> {
    while let Some(excess) = ensemble.excess() {
        if ensemble.runs >= MOST_RUNS || (ensemble.runs >= ENOUGH_IF_STEADY && ensemble.spread.is_steady()) {
            return Ok(Some(excess));
        }
        if ensemble.runs < USUAL_RUNS {
            ensemble.grow(BATCH)?;
        } else {
            // A real change shows early, so the rest need only be run that far.
            ensemble.grow_until(USUAL_RUNS.min(MOST_RUNS - ensemble.runs), excess.step)?;
        }
    }
    Ok(None)
}
