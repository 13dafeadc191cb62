//! `bench`: runs a scenario as `run` would, several times, and says what each hot path took.

mod baseline;
mod sample;
mod statistics;
mod tally;

use std::time::Duration;

pub use self::baseline::{Baseline, Contest, Finish};
pub use self::tally::PathTimes;
use self::tally::Tally;
use super::result::{CaseResult, Coverage, load};
use super::session::Session;
use crate::capture::{HotPath, Step, TimeSpan, Timings, timed};
use crate::compare::Stage;
use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::golden::{Found, Golden};
use crate::judge::first_look;
use crate::play::{Flow, FrameRequest, Frames, Log, Observer, play};
use crate::scene::Scene;
use crate::suite::Case;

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
    pub spans: Vec<TimeSpan>,
    pub coverage: Coverage,
    pub contest: Option<Contest>,
}

impl Measurement {
    pub fn is_slower(&self) -> bool {
        self.contest.as_ref().is_some_and(|contest| contest.finish == Finish::Slower)
    }
}

/// It writes nothing. A golden that is missing or fails only leaves the comparison out.
pub fn bench(case: &Case, session: &Session, runs: u32, baseline: Option<&Baseline>) -> CaseResult<Measurement> {
    CaseResult::of_case(case, Log::default(), |log| {
        let mut measurement = measure(case, session, runs, log)?;
        if let Some(baseline) = baseline {
            measurement.contest = Some(baseline.race(case, measurement.total)?);
        }
        Ok(measurement)
    })
}

/// Leaves the log of the last run.
fn measure(case: &Case, session: &Session, runs: u32, log: &mut Log) -> Result<Measurement> {
    disk::forget_peak_memory();
    let (mut compared, mut tally) = (true, Tally::default());
    let (run, spans) = loop {
        *log = Log { timings: Timings::logging(), ..Log::default() };
        let (run, time) = timed(|| run_once(case, session, compared, log));
        let spans = log.timings.log.take().unwrap_or_default();
        let Some(run) = run? else {
            (compared, tally) = (false, Tally::default());
            continue;
        };
        let between = if run.is_self_timed { Duration::ZERO } else { time.saturating_sub(log.timings.total()) };
        tally.add(&spans, between);
        if tally.runs() >= runs as usize {
            break (run, spans);
        }
    };
    if !compared && run.keeps_golden {
        let warning = format!("{}: it has no golden that it matches, so no comparison is timed", case.name);
        log.warn(Diagnostic::input(warning).help("`simtest run` says why"));
    }
    let (paths, total) = tally.finish();
    let load = paths.iter().find(|times| times.path == HotPath::Load).map_or(Duration::ZERO, |times| times.total);
    let rate = f64::from(run.coverage.steps) / (total - load).as_secs_f64().max(1e-9);
    Ok(Measurement {
        runs,
        compared,
        paths,
        total,
        steps_per_s: rate,
        times_real_time: rate / f64::from(run.steps_per_s),
        peak_memory_bytes: disk::peak_memory_bytes(),
        spans,
        coverage: run.coverage,
        contest: None,
    })
}

/// One that came to its end.
pub(super) struct Run {
    coverage: Coverage,
    /// The scenario's rate.
    steps_per_s: f32,
    is_self_timed: bool,
    keeps_golden: bool,
}

/// `None` if it was to be compared, and could not be to the end.
pub(super) fn run_once(case: &Case, session: &Session, compare: bool, log: &mut Log) -> Result<Option<Run>> {
    let scene = &load(case, log)?.scene;
    let chosen = session.choose(case, scene, None, log)?;
    let played = if compare {
        let golden = match log.timings.time(HotPath::Compare, || Golden::open(&case.golden))? {
            Found::Golden(golden) if chosen.makers.contrast(&golden.manifest).is_none() => golden,
            _ => return Ok(None),
        };
        let findings = first_look(scene, &golden, chosen.engines(), log)?;
        if !matches!(findings.fault, None | Some(Stage::Expect | Stage::Budget)) {
            return Ok(None);
        }
        findings.played
    } else {
        play(scene, chosen.engines(), &mut DrawingOnly(scene), log)?
    };
    Ok(Some(Run {
        coverage: Coverage::unjudged(scene).after(played),
        steps_per_s: scene.world.steps_per_s,
        is_self_timed: chosen.is_self_timed(),
        keeps_golden: scene.keeps_golden,
    }))
}

/// Has every frame drawn, and looks at none.
struct DrawingOnly<'a>(&'a Scene);

impl Observer for DrawingOnly<'_> {
    fn observe(&mut self, step: &Step, frames: &mut Frames, log: &mut Log) -> Result<Flow> {
        if frames.are_drawn() {
            for camera in self.0.cameras_at(step.number) {
                frames.draw(&FrameRequest::at(self.0, camera, step, &mut log.timings), log)?;
            }
        }
        Ok(Flow::Continue)
    }
}
