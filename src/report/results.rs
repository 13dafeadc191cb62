//! A suite's results as plain data: what `--format json` prints and `results.json` keeps.
//! Every other report is made from this, so that it can be made again from the outputs of several shards.
//! Scripts depend on it: fields may be added, never changed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::groups::{self, Group};
use super::json::VERSION;
use crate::capture::Adapter;
use crate::run::{GENERATOR, Shard};

/// Milliseconds, by hot path.
pub type Milliseconds = BTreeMap<String, f64>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Results {
    pub version: u32,
    pub generator: String,
    /// In name order.
    pub scenarios: Vec<Entry>,
    /// The failures that have one cause.
    pub groups: Vec<Group>,
    /// The goldens whose scenario is gone.
    pub orphans: Vec<String>,
    pub shard: Option<Shard>,
    pub adapter: Option<Adapter>,
    pub timings_ms: Milliseconds,
}

/// One scenario's.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    /// Of its file, from the working folder.
    pub path: Option<String>,
    pub status: String,
    pub exit_status: u8,
    pub stage: Option<String>,
    pub step: Option<u32>,
    pub entities: Vec<String>,
    /// From the scenario's folder.
    pub changed_inputs: Vec<String>,
    /// The failure or error in a sentence.
    pub message: Option<String>,
    /// What was looked at, or written.
    pub summary: String,
    pub details: Vec<Detail>,
    /// The command that accepts it, if that would help.
    pub accept: Option<String>,
    /// Whether a golden waits in its output folder.
    pub pending: bool,
    /// Those that failed.
    pub expectations: Vec<Broken>,
    pub error: Option<Message>,
    pub warnings: Vec<Message>,
    pub timings_ms: Milliseconds,
    /// The measurements that no report in words needs.
    #[serde(flatten)]
    pub figures: Map<String, Value>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    pub label: String,
    /// Names are within backticks.
    pub lines: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Broken {
    pub file: String,
    pub line: usize,
    pub step: u32,
    pub value: Option<f64>,
    pub entities: Vec<String>,
    pub message: String,
}

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Message {
    pub message: String,
    pub file: Option<String>,
    pub line: Option<usize>,
    pub column: Option<usize>,
    pub help: Option<String>,
}

impl Results {
    pub fn new(scenarios: Vec<Entry>, adapter: Option<Adapter>) -> Self {
        let mut timings_ms = Milliseconds::new();
        for (path, ms) in scenarios.iter().flat_map(|entry| &entry.timings_ms) {
            let total = timings_ms.entry(path.clone()).or_default();
            *total = ((*total + ms) * 1000.0).round() / 1000.0;
        }
        let (groups, generator) = (groups::of(&scenarios), GENERATOR.to_owned());
        Self { version: VERSION, generator, scenarios, groups, orphans: Vec::new(), shard: None, adapter, timings_ms }
    }

    /// The highest wins.
    pub fn exit_status(&self) -> u8 {
        self.scenarios.iter().map(|entry| entry.exit_status).max().unwrap_or(0)
    }

    /// By status word.
    pub fn counts(&self) -> BTreeMap<&str, usize> {
        let mut counts = BTreeMap::new();
        self.scenarios.iter().for_each(|entry| *counts.entry(&*entry.status).or_default() += 1);
        counts
    }

    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every map has text for keys") + "\n"
    }
}

impl Entry {
    /// The command, or what stands in its way.
    pub fn how_to_accept(&self) -> Option<String> {
        let is_over_budget = self.details.iter().any(|detail| detail.label == "budget");
        let advice = (!self.expectations.is_empty()).then_some("first meet the expectations, or change them");
        let advice = advice.or(is_over_budget.then_some("first keep within the budget, or raise it"));
        self.accept.clone().or(advice.map(str::to_owned))
    }

    /// Its changed inputs, from the working folder.
    pub fn changed_files(&self) -> Vec<String> {
        let scenario = std::path::Path::new(self.path.as_deref().unwrap_or_default());
        self.changed_inputs.iter().map(|input| crate::run::input_path(scenario, input)).collect()
    }
}
