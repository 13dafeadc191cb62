//! `bench`: runs a scenario as `run` would, several times, and says what each hot path took.

mod lap;
mod rival;
mod statistics;
mod tally;

use std::time::Duration;

pub use self::rival::{Contest, Finish, Rival};
pub use self::tally::PathTimes;
use self::tally::Tally;
use super::check::first_fault;
use super::source::Source;
use super::studio::Take;
use super::{Case, Outcome, Session, Status};
use crate::capture::{HotPath, Stretch, Timings, timed};
use crate::compare::Stage;
use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::golden::{Found, Golden};
use crate::scene::Scene;

/// Each time is that of a usual run: a step's is its median over the runs, so that neither a busy moment of the
/// machine nor the first run's compiling of shaders counts.
#[derive(Debug)]
pub struct Measurement {
    pub runs: u32,
    /// Whether the runs were held against a golden.
    pub compared: bool,
    /// Those that had any work.
    pub paths: Vec<PathTimes>,
    /// From reading the scenario to its verdict.
    pub total: Duration,
    /// These two leave out the loading.
    pub steps_per_s: f64,
    pub times_real_time: f64,
    /// Of the whole process meanwhile. `None` where the system does not tell.
    pub peak_memory_bytes: Option<u64>,
    /// Of the last run.
    pub stretches: Vec<Stretch>,
    pub contest: Option<Contest>,
}

impl Measurement {
    pub fn is_slower(&self) -> bool {
        self.contest.as_ref().is_some_and(|contest| contest.finish == Finish::Slower)
    }
}

/// It writes nothing. A golden that is missing or fails only leaves the comparison out.
pub fn bench(case: &Case, session: &Session, runs: u32, rival: Option<&Rival>) -> Outcome {
    disk::forget_peak_memory();
    let (mut compared, mut tally) = (true, Tally::default());
    let (mut outcome, stretches) = loop {
        let (mut outcome, time) = timed(|| run_once(case, session, compared));
        let stretches = outcome.timings.log.take().unwrap_or_default();
        match outcome.status {
            Status::Pass => tally.add(&stretches, time.saturating_sub(outcome.timings.total())),
            Status::New => (compared, tally) = (false, Tally::default()),
            _ => return outcome,
        }
        if tally.runs() >= runs as usize {
            break (outcome, stretches);
        }
    };
    let (paths, total) = tally.finish();
    let load = paths.iter().find(|times| times.path == HotPath::Load).map_or(Duration::ZERO, |times| times.total);
    let rate = f64::from(outcome.coverage.steps) / (total - load).as_secs_f64().max(1e-9);
    let measurement = Measurement {
        runs,
        compared,
        paths,
        total,
        steps_per_s: rate,
        times_real_time: rate / f64::from(outcome.coverage.steps_per_s),
        peak_memory_bytes: disk::peak_memory_bytes(),
        stretches,
        contest: None,
    };
    if !compared {
        let warning = format!("{}: it has no golden that it matches, so no comparison is timed", case.name);
        outcome.warn(Diagnostic::input(warning).help("`simtest run` says why"));
    }
    outcome.status = match rival.map(|rival| rival.race(case, total)).transpose() {
        Ok(contest) => Status::Measured(Box::new(Measurement { contest, ..measurement })),
        Err(error) => Status::Error(error),
    };
    outcome
}

/// A pass if it came to its end, and `New` if it was to be compared and could not be to the end.
pub(super) fn run_once(case: &Case, session: &Session, compare: bool) -> Outcome {
    Outcome::of_timed(case, Timings::logging(), |scenario, outcome| {
        let scene = &scenario.scene;
        outcome.coverage.expectations = 0;
        let source = Source::new(case, scene, session, outcome)?;
        if !compare {
            return play(scene, &source, outcome).map(|()| Status::Pass);
        }
        let golden = match outcome.timings.time(HotPath::Compare, || Golden::open(&case.golden))? {
            Found::Golden(golden) if golden.manifest.engine.is_none() => golden,
            _ => return Ok(Status::New),
        };
        Ok(match first_fault(scene, &golden, source.player(outcome)?, source.studio(), outcome)? {
            None | Some(Stage::Expect | Stage::Budget) => Status::Pass,
            Some(_) => Status::New,
        })
    })
}

fn play(scene: &Scene, source: &Source, outcome: &mut Outcome) -> Result<()> {
    let (mut player, mut studio) = (source.player(outcome)?, source.studio());
    while let Some(moment) = player.next(outcome)? {
        for camera in scene.cameras_at(moment.step.number) {
            match &mut studio {
                Some(studio) => {
                    let take = Take::against(scene, camera, moment, None, &mut outcome.timings);
                    studio.draw(&take, outcome)?;
                }
                None => outcome.coverage.frames_skipped += 1,
            }
        }
    }
    Ok(())
}
