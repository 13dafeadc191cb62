//! What `bench` measured, for services that follow it from commit to commit.

use std::time::Duration;

use serde_json::{Value, json};

use super::timings::milliseconds;
use crate::capture::Count;
use crate::commands::bench::Measurement;

#[derive(Default)]
pub struct Metrics {
    /// Of each scenario, and of each of its hot paths as `SCENARIO: PATH`.
    times: Vec<(String, Duration)>,
    /// Each with its scenario.
    counts: Vec<(String, Count, u64)>,
}

impl Metrics {
    pub fn add(&mut self, scenario: &str, measured: &Measurement) {
        self.times.push((scenario.to_owned(), measured.total));
        self.times
            .extend(measured.paths.iter().map(|times| (format!("{scenario}: {}", times.path.key()), times.total)));
        let counters = measured.coverage.work.counters();
        self.counts.extend(counters.map(|(count, counter)| (scenario.to_owned(), count, counter.total)));
    }

    /// Its `latency` is in nanoseconds, and other measures go by a slug.
    pub fn for_bencher(&self) -> String {
        let mut all = json!({});
        for (name, time) in &self.times {
            all[name]["latency"]["value"] = json!(time.as_nanos() as f64);
        }
        for (scenario, count, total) in &self.counts {
            all[scenario][count.key().replace('_', "-")]["value"] = json!(total);
        }
        format!("{all:#}\n")
    }

    pub fn for_github_benchmark(&self) -> String {
        let times =
            self.times.iter().map(|(name, time)| json!({"name": name, "unit": "ms", "value": milliseconds(*time)}));
        let counts = self.counts.iter().map(|(scenario, count, total)| {
            json!({"name": format!("{scenario}: {}", count.key()), "unit": "count", "value": total})
        });
        format!("{:#}\n", Value::from_iter(times.chain(counts)))
    }
}
