//! `merge`: one output folder and one verdict from those of several shards.

use std::path::PathBuf;

use clap::Args;

use super::app::App;
use super::ci::Reports;
use super::console::{print_error, print_warning};
use crate::diagnostic::{Diagnostic, Result};
use crate::publish::{self, Merged};
use crate::report::{self, Teller};

#[derive(Args)]
pub struct Merge {
    /// Output folders of runs, or folders that hold them
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// Where the merged output goes
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    pub reports: Reports,
}

pub fn merge(app: &App, arguments: &Merge) -> Result<u8> {
    let Merged { results, report, warnings } = publish::merge(&arguments.folders, &arguments.out)?;
    warnings.iter().for_each(print_warning);
    let (mut console, mut teller, mut told) = (app.plain_console(), Teller::default(), String::new());
    // The shards' own logs have a line for each pass.
    for entry in results.scenarios.iter().filter(|entry| entry.exit_status > 0) {
        if entry.error.is_some()
            && let Some(message) = &entry.message
        {
            console.say_once(&Diagnostic::input(message), print_error);
        }
        told += &teller.tell(entry);
    }
    let closing = told + &report::closing(&results) + &report::next_steps(&results, &report, Some(&arguments.out));
    let status = console.finish(&results, closing.trim_start_matches('\n'));
    Ok(status.max(arguments.reports.deliver(&results)))
}
