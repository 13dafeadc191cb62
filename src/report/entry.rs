//! One scenario's result as plain data, which every report reads. Scripts depend on it: fields may be added, never
//! changed.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::invocation::Invocation;
use crate::capture::{Adapter, Grade};
use crate::compare::Stage;
use crate::diagnostic::{Diagnostic, shown};
use crate::disk;
use crate::golden::VersionChange;

/// Milliseconds, by hot path.
pub type Milliseconds = BTreeMap<String, f64>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    /// Of its file, from the working folder.
    pub path: Option<String>,
    /// It is one of several cases of that file.
    #[serde(default)]
    pub is_case: bool,
    pub status: Status,
    pub exit_status: u8,
    /// Of a run that was judged.
    #[serde(default)]
    pub grade: Option<Grade>,
    /// Of any but `same`.
    #[serde(default)]
    pub grade_reason: Option<String>,
    pub stage: Option<Stage>,
    pub step: Option<u32>,
    pub entities: Vec<String>,
    /// Whether it was held against a golden.
    #[serde(default)]
    pub compared: bool,
    /// From the scenario's folder.
    pub changed_inputs: Vec<String>,
    #[serde(default)]
    pub changed_versions: Vec<VersionChange>,
    /// Of one that is new because its model was only moved: where that was.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub moved_from: Option<String>,
    /// The failure or error in a sentence.
    pub message: Option<String>,
    /// What was looked at, or written.
    pub summary: String,
    pub details: Vec<Detail>,
    /// The command that accepts it, if that would help.
    pub accept: Option<String>,
    /// Whether a golden waits in its output folder.
    pub pending: bool,
    #[serde(default)]
    pub invocation: Invocation,
    /// Those that failed.
    pub expectations: Vec<Broken>,
    #[serde(default)]
    pub frames: Vec<FrameEntry>,
    /// Whether its output folder has a replay.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub replay: bool,
    /// Of a pass: one of its golden's frames, from the output folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<String>,
    /// Of a pass: each tolerance that it used more than half of.
    #[serde(default)]
    pub near_misses: Vec<NearMissEntry>,
    /// The golden's, if this run drew with another.
    pub other_adapter: Option<Adapter>,
    #[serde(default)]
    pub over_budget: Vec<Value>,
    pub error: Option<Message>,
    pub warnings: Vec<Message>,
    pub timings_ms: Milliseconds,
    /// The measurements that no report in words needs.
    #[serde(flatten)]
    pub figures: Map<String, Value>,
}

/// The word that a report has for what a command found.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Pass,
    Fail,
    /// There is no golden.
    New,
    /// Nothing was compared, and there was nothing to compare with.
    Skipped,
    Accepted,
    Unchanged,
    Refused,
    Recorded,
    Measured,
    Slower,
    Error,
}

/// Some lines for people. No report looks into their words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Detail {
    #[serde(default)]
    pub topic: Topic,
    pub label: String,
    /// Names are within backticks.
    pub lines: Vec<String>,
}

/// What a detail is about, where an entry also has that as data, which a report may show in its place.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    Frames,
    NearMisses,
    #[default]
    Other,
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

/// A frame that is new, or that fails.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FrameEntry {
    pub camera: String,
    pub step: u32,
    /// Paths, by role.
    pub images: BTreeMap<String, String>,
    /// How it differs.
    #[serde(flatten)]
    pub figures: Map<String, Value>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct NearMissEntry {
    pub share: f64,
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

impl Entry {
    /// It says no more than its status.
    pub(super) fn new(status: Status) -> Self {
        let none = ["divergence", "renderer_changed", "flaky"].map(|key| (key.to_owned(), Value::Null));
        let empty =
            [("met", json!([])), ("facts", json!([])), ("work", json!({}))].map(|(key, value)| (key.to_owned(), value));
        Self {
            name: String::new(),
            path: None,
            is_case: false,
            status,
            exit_status: status.exit_status(),
            grade: None,
            grade_reason: None,
            stage: None,
            step: None,
            entities: Vec::new(),
            compared: false,
            changed_inputs: Vec::new(),
            changed_versions: Vec::new(),
            moved_from: None,
            message: None,
            summary: String::new(),
            details: Vec::new(),
            accept: None,
            pending: false,
            invocation: Invocation::default(),
            expectations: Vec::new(),
            frames: Vec::new(),
            replay: false,
            picture: None,
            near_misses: Vec::new(),
            other_adapter: None,
            over_budget: Vec::new(),
            error: None,
            warnings: Vec::new(),
            timings_ms: Milliseconds::new(),
            figures: none.into_iter().chain(empty).collect(),
        }
    }

    pub(super) fn of_error(error: &Diagnostic) -> Self {
        let (message, exit_status) = (Some(error.to_string()), error.exit_status());
        Self { exit_status, message, error: Some(Message::of(error)), ..Self::new(Status::Error) }
    }

    /// Whether it differs from its golden, and passes by its grade.
    pub fn is_allowed(&self) -> bool {
        self.exit_status == 0 && self.grade > Some(Grade::Same)
    }

    /// Whether it has left anything in its output folder.
    pub fn has_output(&self) -> bool {
        self.exit_status > 0 || self.is_allowed() || self.replay
    }

    /// Sorts the worst first. An error, or a golden that is missing, needs a look as a change does.
    pub fn tier(&self) -> u8 {
        match self.grade {
            Some(Grade::Worse) => 0,
            Some(Grade::Equivalent) => 2,
            _ if self.exit_status > 0 || self.is_allowed() => 1,
            _ => 3,
        }
    }

    /// The command, or what stands in its way.
    pub fn how_to_accept(&self) -> Option<String> {
        if self.accept.is_some() {
            self.accept.clone()
        } else if !self.expectations.is_empty() {
            Some("first meet the expectations, or change them".to_owned())
        } else if !self.over_budget.is_empty() {
            Some("first keep within the budget, or raise it".to_owned())
        } else {
            None
        }
    }

    /// Its changed inputs, from the working folder.
    pub fn changed_files(&self) -> Vec<String> {
        let scenario = Path::new(self.path.as_deref().unwrap_or_default());
        self.changed_inputs.iter().map(|input| shown(&disk::mentioned_in(scenario, input))).collect()
    }
}

impl Status {
    /// As JSON and the terminal both name it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::New => "new",
            Self::Skipped => "skipped",
            Self::Accepted => "accepted",
            Self::Unchanged => "unchanged",
            Self::Refused => "refused",
            Self::Recorded => "recorded",
            Self::Measured => "measured",
            Self::Slower => "slower",
            Self::Error => "error",
        }
    }

    /// That of an error is the least that it can have.
    pub fn exit_status(self) -> u8 {
        match self {
            Self::Pass | Self::Skipped | Self::Accepted | Self::Unchanged | Self::Recorded | Self::Measured => 0,
            Self::Fail | Self::New | Self::Refused | Self::Slower => 1,
            Self::Error => 2,
        }
    }
}

impl Message {
    pub(super) fn of(diagnostic: &Diagnostic) -> Self {
        let details = diagnostic.details();
        let place = details.place.as_ref();
        Self {
            message: details.message.clone(),
            file: place.map(|place| place.file.clone()),
            line: place.map(|place| place.line),
            column: place.map(|place| place.column),
            help: details.help.clone(),
        }
    }
}
