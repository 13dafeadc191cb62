//! `mutate`, and its flags.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::arguments::{Format, Suite};
use super::console::print;
use super::suite::selected;
use super::{cores, session_for};
use crate::diagnostic::{Diagnostic, Result};
use crate::report::{self, Score};
use crate::run::{self, Plan};

#[derive(Args)]
#[command(mut_arg("engine", |flag| flag.hide(true)), mut_arg("engine_timeout", |flag| flag.hide(true)))]
pub struct Mutate {
    #[command(flatten)]
    suite: Suite,
    /// Fail unless this share of the faults is caught, as in 95 or 0.95
    #[arg(long, value_name = "PERCENT", value_parser = percent)]
    min_score: Option<f64>,
    /// Only faults of this kind, or of the family `content` or `engine`
    #[arg(long, value_name = "KIND", value_delimiter = ',')]
    kind: Vec<String>,
    /// How many things of each scenario get each kind of content fault, or `all`
    #[arg(long, value_name = "N", default_value = "1", value_parser = count)]
    targets: usize,
    /// Chooses those things
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write the frames that each fault of the picture changes, for other tools to judge
    #[arg(long, value_name = "DIR", conflicts_with = "no_render")]
    frames: Option<PathBuf>,
}

fn percent(text: &str) -> std::result::Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok().filter(|number| (0.0..=100.0).contains(number));
    let number: f64 = number.ok_or("write a percentage from 0 to 100")?;
    Ok(if number <= 1.0 && !text.ends_with('%') { (number * 1e8).round() / 1e6 } else { number })
}

fn count(text: &str) -> std::result::Result<usize, &'static str> {
    if text == "all" {
        Ok(usize::MAX)
    } else {
        text.parse().map(NonZeroUsize::get).map_err(|_| "write a number from 1, or `all`")
    }
}

pub fn mutate(arguments: Mutate, format: Format) -> Result<u8> {
    let Mutate { suite, min_score, kind: kinds, targets, seed, frames } = arguments;
    if suite.drawing.engine().is_some() {
        let error = Diagnostic::input("`mutate` cannot take `--engine`: it plants faults in simtest's own engine");
        return Err(
            error.help("accept the same scenarios without `--engine` into another `--goldens`, and mutate those")
        );
    }
    let (cases, mut mutants) = (selected(&suite.selection)?, Vec::new());
    let plan = Plan { kinds, targets, seed, frames, jobs: suite.jobs.unwrap_or_else(cores) };
    run::mutate(&cases, &session_for(&suite.drawing, &cases), &plan, |mutant| {
        if format == Format::Human {
            print(&report::mutant(&mutant));
        }
        mutants.push(mutant);
    })?;
    print(&if format == Format::Json { report::mutation_json(&mutants) } else { report::scores(&mutants, min_score) });
    Ok(u8::from(min_score.is_some_and(|least| !Score::of(&mutants).reaches(least))))
}
