//! The commands and their flags. The doc comments are the help text.

use std::path::PathBuf;

use clap::{Parser, Subcommand};

use super::accept::Accept;
use super::bench::Bench;
use super::ci::Annotations;
use super::conform::{Conform, Scorecards};
use super::diff::Diff;
use super::flags::{AdapterChoice, ConsentFlags, EngineFlags, Format, Names, Reading, Selection};
use super::init::Init;
use super::merge::Merge;
use super::mutate::Mutate;
use super::run::Run;
use super::view::View;
use crate::commands::lint::{Profile, Rule};

const EXIT_STATUS: &str = "\
Exit status:
  0  everything passed
  1  a regression, a missing golden, or a lint error
  2  bad input or usage
  3  the environment: no adapter, a full disk, or an engine that failed";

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

#[derive(Subcommand)]
pub enum Command {
    /// Run scenarios and compare them with their goldens
    Run(Run),
    /// Run scenarios and make the results their goldens
    Accept(Accept),
    /// Run a scenario, passing or new, and watch it in a browser
    View(View),
    /// Step through what the last run found new or changed, to accept or reject each
    Review {
        #[command(flatten)]
        selection: Selection,
        /// Review the output in this folder, such as CI's
        #[arg(long, value_name = "DIR")]
        from: Option<PathBuf>,
        #[command(flatten)]
        consent: ConsentFlags,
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
    Merge(Merge),
    /// Run a scenario and write its trajectories and frames, comparing nothing
    Record {
        /// The scenario's file
        scenario: PathBuf,
        /// Where to write bodies.csv, joints.csv and frames/
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// Also write an animated PNG of the whole run for each camera, in previews/
        #[arg(long, conflicts_with = "no_render")]
        animate: bool,
        #[command(flatten)]
        names: Names,
        #[command(flatten)]
        engines: EngineFlags,
    },
    /// Compare two recorded folders, two models or two images
    Diff(Diff),
    /// Time the hot paths of scenarios, or race them against another build
    Bench(Bench),
    /// Inject small faults one at a time, and report which the scenarios catch
    Mutate(Mutate),
    /// Hold a physics engine to the laws of motion, with no scenario or golden
    Conform(Conform),
    /// Put several engines' results of `conform` side by side
    Scorecard(Scorecards),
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
        /// Hold every file to the rules of one engine, as errors: hpl1, openclonk or gameguru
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
    Init(Init),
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

impl Command {
    /// The paths that select its scenarios, if it takes any.
    pub fn paths_mut(&mut self) -> Option<&mut Vec<PathBuf>> {
        match self {
            Self::Run(Run { suite, .. }) | Self::Accept(Accept { suite, .. }) | Self::Mutate(Mutate { suite, .. }) => {
                Some(&mut suite.selection.paths)
            }
            Self::Review { selection, .. } | Self::Bench(Bench { selection, .. }) => Some(&mut selection.paths),
            Self::Prune { paths, .. } => Some(paths),
            _ => None,
        }
    }
}
