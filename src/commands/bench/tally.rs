//! Makes the times of a usual run from those of several.

use std::collections::BTreeMap;
use std::time::Duration;

use super::statistics::percentile;
use crate::capture::{HotPath, TimeSpan};

/// Over the steps in which a path had work, or of its one span before them if there are none.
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

#[derive(Default)]
pub struct Tally {
    /// For each path and step, its time in each run.
    times: BTreeMap<(HotPath, Option<u32>), Vec<Duration>>,
    /// For each run, the time that was on no path.
    between: Vec<Duration>,
}

impl Tally {
    pub fn runs(&self) -> usize {
        self.between.len()
    }

    pub fn add(&mut self, spans: &[TimeSpan], between: Duration) {
        self.between.push(between);
        for span in spans {
            let times = self.times.entry((span.path, span.step)).or_default();
            times.resize(self.between.len(), Duration::ZERO);
            times[self.between.len() - 1] += span.length;
        }
    }

    /// With the time of a whole run.
    pub fn finish(mut self) -> (Vec<PathTimes>, Duration) {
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
            let span = |(step, length)| TimeSpan { path: HotPath::Physics, step, start: ms(0), length: ms(length) };
            tally.add(&Vec::from_iter(steps.map(span)), ms(hiccup.into()));
        }
        let (total, path) = (ms(5050 - 7 + 200 + 900), HotPath::Physics);
        let times =
            PathTimes { path, samples: 100, median: ms(51), p95: ms(96), worst: ms(200), worst_step: Some(7), total };
        assert_eq!(tally.finish(), (vec![times], total + ms(50)));
    }
}
