//! `bench`: runs a scenario as `run` would, several times, and says what each hot path took.

mod rival;
mod statistics;

use std::collections::BTreeMap;
use std::time::Duration;

pub use self::rival::{Contest, Finish, Rival};
use self::statistics::percentile;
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

/// Over the steps in which a path had work, or of its one stretch before them if there are none.
#[derive(Debug, PartialEq)]
pub struct PathTimes {
    pub path: HotPath,
    pub samples: usize,
    pub median: Duration,
    pub p95: Duration,
    pub worst: Duration,
    pub worst_step: Option<u32>,
    /// With what came before the first step.
    pub total: Duration,
}

impl Measurement {
    pub fn is_slower(&self) -> bool {
        self.contest.as_ref().is_some_and(|contest| contest.finish == Finish::Slower)
    }
}

/// It writes nothing. A golden that is missing or fails only leaves the comparison out.
pub fn bench(case: &Case, session: &Session, runs: u32, rival: Option<&Rival>) -> Outcome {
    disk::forget_peak_memory();
    let (mut compared, mut tally, mut steps_per_s) = (true, Tally::default(), 0.0);
    let (mut outcome, stretches) = loop {
        let (mut outcome, time) = timed(|| run_once(case, session, compared, &mut steps_per_s));
        let stretches = outcome.timings.log.take().unwrap_or_default();
        match outcome.status {
            Status::Pass => tally.add(&stretches, time.saturating_sub(outcome.timings.total())),
            Status::New => (compared, tally) = (false, Tally::default()),
            _ => return outcome,
        }
        if tally.between.len() >= runs as usize {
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
        times_real_time: rate / f64::from(steps_per_s),
        peak_memory_bytes: disk::peak_memory_bytes(),
        stretches,
        contest: None,
    };
    if !compared {
        let warning = format!("{}: it has no golden that it matches, so no comparison is timed", case.name);
        outcome.warn(Diagnostic::input(warning).help("`simtest run` says why"));
    }
    outcome.status = match rival.map(|rival| rival.race(case)).transpose() {
        Ok(contest) => Status::Measured(Box::new(Measurement { contest, ..measurement })),
        Err(error) => Status::Error(error),
    };
    outcome
}

/// A pass if it came to its end, and `New` if it was to be compared and could not be to the end.
pub(super) fn run_once(case: &Case, session: &Session, compare: bool, steps_per_s: &mut f32) -> Outcome {
    Outcome::of_timed(case, Timings::logging(), |scenario, outcome| {
        let scene = &scenario.scene;
        (*steps_per_s, outcome.coverage.expectations) = (scene.steps_per_s, 0);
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

#[derive(Default)]
struct Tally {
    /// For each path and step, its time in each run.
    times: BTreeMap<(HotPath, Option<u32>), Vec<Duration>>,
    /// For each run, the time that was on no path.
    between: Vec<Duration>,
}

impl Tally {
    fn add(&mut self, stretches: &[Stretch], between: Duration) {
        self.between.push(between);
        for stretch in stretches {
            let times = self.times.entry((stretch.path, stretch.step)).or_default();
            times.resize(self.between.len(), Duration::ZERO);
            times[self.between.len() - 1] += stretch.length;
        }
    }

    /// With the time of a whole run.
    fn finish(mut self) -> (Vec<PathTimes>, Duration) {
        let usual = self.times.iter_mut().map(|(&(path, step), times)| {
            times.resize(self.between.len(), Duration::ZERO);
            (path, step, percentile(times, 50))
        });
        let usual: Vec<(HotPath, Option<u32>, Duration)> = usual.collect();
        let of_path = |all: &[(HotPath, Option<u32>, Duration)]| {
            let steps = &all[usize::from(all.len() > 1 && all[0].1.is_none())..];
            let &(path, worst_step, worst) = steps.iter().rev().max_by_key(|(.., time)| time)?;
            let mut times: Vec<Duration> = steps.iter().map(|&(.., time)| time).collect();
            let (median, p95) = (percentile(&mut times, 50), percentile(&mut times, 95));
            let total = all.iter().map(|(.., time)| time).sum();
            Some(PathTimes { path, samples: times.len(), median, p95, worst, worst_step, total })
        };
        let paths: Vec<PathTimes> = usual.chunk_by(|a, b| a.0 == b.0).filter_map(of_path).collect();
        let wholes = paths.iter().filter(|times| times.path.whole().is_none()).map(|times| times.total);
        let total = wholes.sum::<Duration>() + percentile(&mut self.between, 50);
        (paths, total)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_that_is_slow_in_every_run_is_the_worst_and_one_that_is_slow_once_is_not() {
        let (ms, mut tally) = (Duration::from_millis, Tally::default());
        for hiccup in [3, 50, 80] {
            // Step `n` takes `n` ms, but step 7 takes 200. Building the world takes 900.
            let length = |step| match step {
                7 => 200,
                _ if step == hiccup => 5000,
                _ => u64::from(step),
            };
            let steps = (1..=100).map(|step| (Some(step), length(step))).chain([(None, 900)]);
            let stretch = |(step, length)| Stretch { path: HotPath::Physics, step, start: ms(0), length: ms(length) };
            tally.add(&Vec::from_iter(steps.map(stretch)), ms(hiccup.into()));
        }
        let (total, path) = (ms(5050 - 7 + 200 + 900), HotPath::Physics);
        let times =
            PathTimes { path, samples: 100, median: ms(51), p95: ms(96), worst: ms(200), worst_step: Some(7), total };
        assert_eq!(tally.finish(), (vec![times], total + ms(50)));
    }
}
