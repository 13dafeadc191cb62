//! Does the work of each command: the step loop, the suite, and what happens to a capture.
//! Knows nothing of printing: every command gives an outcome, as plain data.

mod accept;
mod assets;
mod baseline;
mod bench;
mod check;
mod diff;
mod doctor;
mod engine;
mod evidence;
mod examine;
#[cfg(any(fuzzing, test))]
pub mod fuzz;
mod inspect;
mod lint;
mod mutate;
mod narrow;
mod orphans;
mod outcome;
mod pending;
mod play;
mod process;
mod record;
mod repeat;
mod select;
mod source;
mod stamp;
mod starter;
mod studio;
mod suite;
pub mod transfer;
mod watch;
pub mod workload;

pub use accept::accept;
pub use bench::{Contest, Finish, Measurement, PathTimes, Rival, bench};
pub use check::check;
pub use diff::diff;
pub use doctor::{Health, doctor};
pub use engine::{Engine, EngineCommand};
pub use evidence::{DETAIL_FILE, Evidence, RESULT_FILE};
pub use inspect::{Inspection, inspect, save_picture};
pub use lint::{Fault, LintChoices, Linted, lint};
pub use mutate::{Family, Mutant, Plan, mutate};
pub use narrow::{Shard, affected, filter};
pub use orphans::{orphans, prune};
pub use outcome::{Accepted, Coverage, Outcome, Status, Summary};
pub use pending::{Pending, pending_below, pending_for};
pub use record::record;
pub use select::{Case, Folders, select, select_file, select_named};
pub use starter::{NewProject, Starter, new_project, new_scenario};
pub use suite::for_each_case;
pub use watch::{Round, Watcher};

use crate::capture::Adapter;
pub use crate::disk::GENERATOR;
pub use crate::import::lint::{Finding, Need, Profile, Rule};
pub use crate::import::{Options, Up};
use crate::render::SharedGpu;
pub use crate::scenario::schema;

/// The environment variable that chooses an adapter, as `--adapter` does.
pub const ADAPTER_VARIABLE: &str = "SIMTEST_ADAPTER";

/// What all the scenarios of one command share.
pub struct Session {
    /// `None` with `--no-render`.
    gpu: Option<SharedGpu>,
    /// It takes the place of our physics and renderer.
    pub engine: Option<Engine>,
    /// How many runs of each scenario `run` compares with each other.
    pub repeats: u32,
}

impl Session {
    /// `adapter` is a part of the name of the adapter to draw with.
    pub fn new(render: bool, adapter: Option<String>) -> Self {
        Self { gpu: render.then(|| SharedGpu::new(adapter)), engine: None, repeats: 1 }
    }

    /// Without an `adapter`, it takes the one that their project names.
    pub fn for_cases(cases: &[Case], render: bool, adapter: Option<String>) -> Self {
        Self::new(render, adapter.or_else(|| cases.iter().find_map(|case| case.project.adapter.clone())))
    }

    /// The adapter in use, if anything has been drawn.
    pub fn adapter(&self) -> Option<&Adapter> {
        self.gpu.as_ref()?.adapter()
    }
}

/// One of a scenario's inputs, as a user would type it.
pub fn input_path(scenario: &std::path::Path, input: &str) -> String {
    crate::diagnostic::shown(&crate::disk::mentioned_in(scenario, input))
}
