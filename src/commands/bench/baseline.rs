//! `bench --against`: races this program against another build of it, or its engine against another, on a machine
//! whose speed comes and goes.
//!
//! A round times each once, in a new process, and gives their ratio. What slows the machine for a while slows both,
//! and the two take turns to go first. Only a median ratio that is beyond the threshold with confidence fails.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::sample::Sample;
use super::statistics::{median_interval, percentile};
use crate::capture::HotPath;
use crate::diagnostic::{Diagnostic, Result};
use crate::suite::Case;

/// After so many rounds it is asked whether the answer is clear. Each look could mislead, so there are few.
const LOOKS: [usize; 4] = [8, 16, 32, 64];
/// Two builds of the same code differ by this much in a scenario that takes next to no time.
const LEAST_MS: f64 = 1.0;
/// A sample is taken to hang after this time,
const TIMEOUT_BASE: Duration = Duration::from_secs(60);
/// and so many times what the scenario takes here.
const TIMEOUT_FACTOR: u32 = 100;

#[derive(Default)]
pub struct Baseline {
    /// What the other side is called.
    pub name: String,
    /// The build of simtest on the other side. `None` is this one.
    pub program: Option<PathBuf>,
    pub threshold_percent: f64,
    /// The other side's, and ours.
    pub flags: [Vec<OsString>; 2],
}

#[derive(Debug)]
pub struct Contest {
    pub program: String,
    pub threshold_percent: f64,
    /// What took its place, if it came to less than that.
    pub threshold_ms: Option<f64>,
    pub rounds: usize,
    /// Of our time to the other's: the median, and its 99% confidence interval.
    pub ratio: f64,
    pub interval: [f64; 2],
    /// The other's median time, and ours.
    pub ms: [f64; 2],
    /// The same for each path that both have.
    pub paths: Vec<(HotPath, [f64; 2])>,
    pub finish: Finish,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Finish {
    Slower,
    /// No slower than the threshold allows.
    Within,
    /// The interval still holds the threshold after the last round.
    Unsure,
}

impl Baseline {
    pub(super) fn race(&self, case: &Case, own_time: Duration) -> Result<Contest> {
        let environment = |error| Diagnostic::environment(format!("cannot set up the race: {error}"));
        let (ours, out) = (std::env::current_exe().map_err(environment)?, tempfile::tempdir().map_err(environment)?);
        let programs = [self.program.as_deref().unwrap_or(&ours), &ours];
        let limit = TIMEOUT_BASE + own_time * TIMEOUT_FACTOR;
        self.contest(|side| self.sample((programs[side], side), case, out.path(), limit))
    }

    /// `sample` times the other program for 0, and this one for 1.
    fn contest(&self, mut sample: impl FnMut(usize) -> Result<Sample>) -> Result<Contest> {
        let mut rounds: Vec<[Sample; 2]> = Vec::new();
        loop {
            let first = rounds.len() % 2;
            let mut round = [sample(first)?, sample(1 - first)?];
            round.rotate_left(first);
            // One that fails its golden does not compare, and must not gain by that.
            if round[0].compared != round[1].compared {
                for sample in &mut round {
                    sample.total_ms -= sample.of(HotPath::Compare).unwrap_or(0.0);
                    sample.paths.retain(|own| own.path != HotPath::Compare.key());
                }
            }
            rounds.push(round);
            if !LOOKS.contains(&rounds.len()) {
                continue;
            }
            let contest = self.judge(&rounds);
            if contest.finish != Finish::Unsure || LOOKS.last() == Some(&rounds.len()) {
                return Ok(contest);
            }
        }
    }

    fn judge(&self, rounds: &[[Sample; 2]]) -> Contest {
        let medians = |time: &dyn Fn(&Sample) -> Option<f64>| {
            let side = |side: usize| rounds.iter().map(|round| time(&round[side])).collect::<Option<Vec<f64>>>();
            Some([percentile(&mut side(0)?, 50), percentile(&mut side(1)?, 50)])
        };
        let ratios = rounds.iter().map(|[theirs, ours]| ours.total_ms / theirs.total_ms.max(1e-6));
        let mut ratios: Vec<f64> = ratios.collect();
        let (interval, ms) =
            (median_interval(&mut ratios), medians(&|sample| Some(sample.total_ms)).unwrap_or_default());
        let (share, least_share) = (self.threshold_percent / 100.0, LEAST_MS / ms[0]);
        let limit = 1.0 + share.max(least_share);
        Contest {
            program: self.name.clone(),
            threshold_percent: self.threshold_percent,
            threshold_ms: (least_share > share).then_some(LEAST_MS),
            rounds: rounds.len(),
            ratio: percentile(&mut ratios, 50),
            interval,
            ms,
            paths: HotPath::ALL
                .into_iter()
                .filter_map(|path| Some((path, medians(&|sample| sample.of(path))?)))
                .collect(),
            finish: match interval {
                [low, _] if low > limit => Finish::Slower,
                [_, high] if high <= limit => Finish::Within,
                _ => Finish::Unsure,
            },
        }
    }

    /// Of two runs, each step counts with its quicker one, and so without the starting of the device.
    fn sample(&self, (program, side): (&Path, usize), case: &Case, out: &Path, limit: Duration) -> Result<Sample> {
        // A bare name is a file here, if there is one, before it is a command.
        let mut command = Command::new(if program.is_file() { Path::new(".").join(program) } else { program.into() });
        command.args(["bench", "--format", "json", "--runs", "2", &format!("--filter={}", case.name), "--out"]);
        command.arg(out).args(&self.flags[side]).arg("--").arg(&case.path);
        Sample::printed_by(command, &case.name, limit).map_err(|error| error.about(program))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::hash::Hash;

    /// On a machine whose speed drifts by 30% and jitters by 3%, and that takes up to twice as long one time in ten.
    fn finishes(base_ms: f64, slowdown: f64) -> Vec<Finish> {
        let baseline = Baseline { threshold_percent: 5.0, ..Baseline::default() };
        let race = |seed: u64| {
            let mut samples = 0;
            let sample = |side: usize| {
                samples += 1;
                let random =
                    |n: u64| Hash::of(&(seed << 32 | samples << 8 | n).to_le_bytes()).0 as f64 / u64::MAX as f64;
                let drift = 1.0 + 0.3 * libm::sin(samples as f64 / 25.0 + seed as f64).abs();
                let noise = 1.0 + 0.06 * random(0) + if random(1) < 0.1 { random(2) } else { 0.0 };
                Ok(Sample {
                    total_ms: base_ms * [1.0, slowdown][side] * drift * noise,
                    compared: true,
                    paths: Vec::new(),
                })
            };
            baseline.contest(sample).unwrap().finish
        };
        (0..500).map(race).collect()
    }

    #[test]
    fn on_a_noisy_machine_a_tenth_slower_always_fails_and_the_same_speed_never_does() {
        assert!(finishes(100.0, 1.1).iter().all(|&finish| finish == Finish::Slower));
        assert!(finishes(100.0, 1.0).iter().all(|&finish| finish == Finish::Within));
    }

    #[test]
    fn the_threshold_that_is_told_is_the_one_that_was_applied() {
        let baseline = Baseline { threshold_percent: 5.0, ..Baseline::default() };
        let told = |total_ms| {
            baseline.contest(|_| Ok(Sample { total_ms, compared: true, paths: Vec::new() })).unwrap().threshold_ms
        };
        assert_eq!([19.0, 21.0].map(told), [Some(LEAST_MS), None]);
    }

    #[test]
    fn under_a_millisecond_is_no_slowdown() {
        assert!(!finishes(1.0, 1.5).contains(&Finish::Slower));
    }
}
