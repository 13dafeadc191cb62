//! The flags that several commands share. The doc comments are the help text.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ValueEnum};

use crate::commands::accept::Consent;
use crate::commands::{self, EngineChoice, EngineFlag};
use crate::diagnostic::Result;
use crate::import::{Options, Up};
use crate::suite::{self, Case, Folders};

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Format {
    #[default]
    Human,
    Json,
}

#[derive(Args)]
pub struct ConsentFlags {
    /// Accept frames that an adapter other than lavapipe drew
    #[arg(long)]
    any_adapter: bool,
    /// Replace goldens that another engine made
    #[arg(long)]
    replace_engine: bool,
}

impl ConsentFlags {
    pub fn consent(&self) -> Consent {
        Consent { any_adapter: self.any_adapter, replace_engine: self.replace_engine }
    }
}

#[derive(Args)]
pub struct Selection {
    /// Scenario files, or folders of them [default: scenarios]
    #[arg(value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    #[command(flatten)]
    pub names: Names,
    /// Where goldens are [default: goldens, beside the scenarios folder]
    #[arg(long, value_name = "DIR")]
    pub goldens: Option<PathBuf>,
    /// Where the report and what failures leave go [default: simtest-out, beside the scenarios folder]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

impl Selection {
    pub fn folders(&self) -> Folders {
        Folders { goldens: self.goldens.clone(), out: self.out.clone() }
    }

    pub fn cases(&self) -> Result<Vec<Case>> {
        suite::filter(suite::select(&self.paths, &self.folders())?, &self.names.filter)
    }
}

#[derive(Args)]
pub struct Suite {
    #[command(flatten)]
    pub selection: Selection,
    /// How many threads step physics: each runs a scenario, or helps with a large one [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    pub engines: EngineFlags,
}

impl Suite {
    pub fn jobs(&self) -> NonZeroUsize {
        self.jobs.unwrap_or_else(cores)
    }
}

pub fn cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

#[derive(Args)]
pub struct Names {
    /// Only the scenarios of this name, or else those that have it in theirs; a glob works too
    #[arg(long, short, value_name = "NAME")]
    pub filter: Vec<String>,
}

#[derive(Args)]
pub struct Reading {
    /// Which way is up in an OGRE mesh
    #[arg(long, value_name = "AXIS", value_parser = ["y", "z"], default_value = "y")]
    up: String,
    /// Whether COLLADA is read by HPL1's rules for models or for maps
    #[arg(long = "as", value_name = "KIND", value_parser = ["model", "map"], default_value = "model")]
    read_as: String,
}

impl Reading {
    pub fn options(&self) -> Options {
        Options { up: if self.up == "z" { Up::Z } else { Up::Y }, is_map: self.read_as == "map", variant: None }
    }
}

#[derive(Args)]
pub struct EngineFlags {
    /// Draw no frames, and so need no adapter
    #[arg(long)]
    pub no_render: bool,
    #[command(flatten)]
    pub choice: AdapterChoice,
    /// Have another program run and draw each scenario, as `CMD SCENARIO.json OUT_DIR`; `builtin` is simtest's engine
    #[arg(long, value_name = "CMD")]
    engine: Option<EngineChoice>,
    /// The same, for a program that gives only the motion, which is then drawn here
    #[arg(long, value_name = "CMD", conflicts_with = "engine")]
    physics: Option<EngineChoice>,
    /// How long that program may take over one scenario [default: 300]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    engine_timeout: Option<Duration>,
}

impl EngineFlags {
    pub fn options(&self) -> commands::Options {
        let whole = self.engine.clone().map(|choice| EngineFlag { choice, draws: true });
        let physics = self.physics.clone().map(|choice| EngineFlag { choice, draws: false });
        commands::Options {
            no_render: self.no_render,
            adapter: self.choice.adapter.clone(),
            engine: whole.or(physics),
            timeout: self.engine_timeout,
        }
    }
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("write a number of seconds above 0")
}

#[derive(Args)]
pub struct AdapterChoice {
    /// Draw with the adapter that has this in its name [default: lavapipe, if it is there]
    #[arg(long, value_name = "NAME", env = commands::ADAPTER_VARIABLE)]
    pub adapter: Option<String>,
}
