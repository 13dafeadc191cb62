//! The commands and their flags. The doc comments are the help text.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, Parser, Subcommand, ValueEnum};

use super::ci::{Annotations, Reports};
use crate::run::{Engine, EngineCommand, Folders, Options, Profile, Rule, Shard, Up};

const EXIT_STATUS: &str = "\
Exit status:
  0  everything passed
  1  a regression, a missing golden, or a lint error
  2  bad input or usage
  3  the environment: no adapter, or a full disk";

/// Headless regression tests for game physics and rendering.
#[derive(Parser)]
#[command(name = "simtest", version, after_help = EXIT_STATUS)]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    /// How results are written to standard output
    #[arg(long, global = true, value_enum, default_value_t)]
    pub format: Format,
    /// When to use colour; `auto` heeds NO_COLOR, CLICOLOR_FORCE and TERM
    #[arg(long, global = true, value_name = "WHEN", default_value_t, overrides_with = "color")]
    color: clap::ColorChoice,
    /// Show no progress bar, even on a terminal
    #[arg(long, global = true)]
    pub no_progress: bool,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
pub enum Format {
    #[default]
    Human,
    Json,
}

#[derive(Subcommand)]
pub enum Command {
    /// Run scenarios and compare them with their goldens
    Run(Run),
    /// Run scenarios and make the results their goldens
    Accept {
        #[command(flatten)]
        suite: Suite,
        /// Run nothing, and take the goldens that a run left in this folder, such as CI's output
        #[arg(long, value_name = "DIR", conflicts_with_all = ["no_render", "engine"])]
        from: Option<PathBuf>,
        /// Let an adapter other than lavapipe draw the goldens
        #[arg(long)]
        any_adapter: bool,
    },
    /// Step through what the last run found new or changed, to accept or reject each
    Review {
        #[command(flatten)]
        selection: Selection,
        /// Review the output in this folder, such as CI's
        #[arg(long, value_name = "DIR")]
        from: Option<PathBuf>,
        /// Accept goldens that an adapter other than lavapipe drew
        #[arg(long)]
        any_adapter: bool,
    },
    /// Delete the goldens whose scenario is gone
    Prune {
        /// Scenario files, or folders of them [default: scenarios]
        #[arg(value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Where goldens are [default: goldens, beside the scenarios folder]
        #[arg(long, value_name = "DIR")]
        goldens: Option<PathBuf>,
        /// Only list them
        #[arg(long, short = 'n')]
        dry_run: bool,
    },
    /// Make one output folder and report from those of several shards
    Merge(super::merge::Merge),
    /// Run a scenario and write its trajectories and frames, comparing nothing
    Record {
        /// The scenario's file
        scenario: PathBuf,
        /// Where to write bodies.csv, joints.csv and frames/
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// Also write an animated PNG of the whole run for each camera, in previews/
        #[arg(long, conflicts_with_all = ["no_render", "engine"])]
        animate: bool,
        #[command(flatten)]
        names: Names,
        #[command(flatten)]
        drawing: Drawing,
    },
    /// Compare two recorded folders, or two images
    Diff {
        /// The recording or image that is right
        expected: PathBuf,
        /// The one to hold against it
        actual: PathBuf,
        /// Write expected, actual and difference images here
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
    /// Time the hot paths of scenarios, or race them against another build
    Bench(super::bench::Bench),
    /// Inject small faults one at a time, and report which the scenarios catch
    Mutate(super::mutate::Mutate),
    /// Describe a model file
    Inspect {
        /// The model's file
        model: PathBuf,
        /// Also draw it, into this PNG file
        #[arg(long, value_name = "FILE")]
        picture: Option<PathBuf>,
        #[command(flatten)]
        reading: Reading,
        #[command(flatten)]
        choice: AdapterChoice,
    },
    /// Find the faults of models and material scripts
    Lint {
        /// Files, or folders of them
        #[arg(value_name = "PATH", required = true)]
        paths: Vec<PathBuf>,
        /// Make the rules of one engine errors: hpl1, openclonk or gameguru
        #[arg(long, value_name = "ENGINE")]
        profile: Option<Profile>,
        /// Pass over a rule
        #[arg(long, value_name = "RULE", value_delimiter = ',')]
        allow: Vec<Rule>,
        /// Make every warning an error
        #[arg(long)]
        strict: bool,
        #[command(flatten)]
        annotations: Annotations,
        #[command(flatten)]
        reading: Reading,
    },
    /// Write a first scenario for a model, or for a folder of them
    New {
        /// The model's file, or the folder
        model: PathBuf,
        /// What to call it in the scenarios folder [default: as the model]
        #[arg(long)]
        name: Option<String>,
        #[command(flatten)]
        reading: Reading,
    },
    /// Make a first project, with a scenario that passes
    Init(super::init::Init),
    /// Check that this machine can draw frames, and say what to do if not
    Doctor(AdapterChoice),
    /// Print a JSON Schema, with which an editor completes and checks scenarios
    Schema {
        /// Which kind of file it is for; `project` is simtest.yaml
        #[arg(value_parser = ["scenario", "project"], default_value = "scenario")]
        kind: String,
    },
    /// Print a script that completes commands and flags in a shell
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub suite: Suite,
    /// Keep going, and run again what each change to a file bears on
    #[arg(long, short, conflicts_with_all = ["shard", "changed"])]
    pub watch: bool,
    /// Run each scenario N times, and fail it if the runs differ from each other at all
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub repeat: Option<u32>,
    /// Only the Kth of N equal shares of the scenarios
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
    /// Only the scenarios that depend on these files; `-` reads their names from standard input
    #[arg(long, value_name = "FILE", num_args = 0..)]
    pub changed: Option<Vec<PathBuf>>,
    #[command(flatten)]
    pub reports: Reports,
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
}

#[derive(Args)]
pub struct Suite {
    #[command(flatten)]
    pub selection: Selection,
    /// How many scenarios run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    pub jobs: Option<NonZeroUsize>,
    #[command(flatten)]
    pub drawing: Drawing,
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
        Options { up: if self.up == "z" { Up::Z } else { Up::Y }, is_map: self.read_as == "map" }
    }
}

#[derive(Args)]
pub struct Drawing {
    /// Draw no frames, and so need no adapter
    #[arg(long)]
    pub no_render: bool,
    #[command(flatten)]
    pub choice: AdapterChoice,
    /// Have another engine run each scenario, as `CMD SCENARIO.json OUT_DIR`
    #[arg(long, value_name = "CMD")]
    engine: Option<EngineCommand>,
    /// How long that engine may take over one scenario [default: 300]
    #[arg(long, value_name = "SECONDS", value_parser = seconds, requires = "engine")]
    engine_timeout: Option<Duration>,
}

impl Drawing {
    pub fn engine(&self) -> Option<Engine> {
        Some(Engine { command: self.engine.clone()?, timeout: self.engine_timeout.unwrap_or(Engine::USUAL_TIMEOUT) })
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("write a number of seconds above 0")
}

#[derive(Args)]
pub struct AdapterChoice {
    /// Draw with the adapter that has this in its name [default: lavapipe, if it is there]
    #[arg(long, value_name = "NAME", env = crate::run::ADAPTER_VARIABLE)]
    pub adapter: Option<String>,
}
