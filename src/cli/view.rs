//! `view`, and its flags.

use std::io::{IsTerminal as _, stdout};
use std::path::PathBuf;

use clap::Args;

use super::app::App;
use super::console::print_warning;
use super::flags::{EngineFlags, Names, cores};
use super::run::check_all;
use crate::commands::run::Rules;
use crate::diagnostic::{Diagnostic, Result, shown};
use crate::publish;
use crate::report::{self, Status};
use crate::suite::{self, Folders};

#[derive(Args)]
pub struct View {
    /// The scenario's file
    scenario: PathBuf,
    #[command(flatten)]
    names: Names,
    /// Where goldens are [default: goldens, beside the scenarios folder]
    #[arg(long, value_name = "DIR")]
    goldens: Option<PathBuf>,
    /// Where the page goes [default: simtest-out, beside the scenarios folder]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Only write the page. That is also all that it does when its output is no terminal
    #[arg(long)]
    no_open: bool,
    #[command(flatten)]
    engines: EngineFlags,
}

/// It is no gate, so only an error makes it fail.
pub fn view(app: &App, arguments: &View) -> Result<u8> {
    let folders = Folders { goldens: arguments.goldens.clone(), out: arguments.out.clone() };
    let cases = suite::select(std::slice::from_ref(&arguments.scenario), &folders)?;
    let cases = suite::filter(cases, &arguments.names.filter)?;
    let (root, options) = (cases[0].out_root(), arguments.engines.options());
    publish::unfinished(root, &report::not_finished());

    let mut console = app.console(arguments.goldens.as_deref(), &options);
    let session = app.session(options, &cases);
    check_all(&cases, cores(), Rules { is_viewed: true, ..Rules::default() }, &session, &mut console);
    let results = console.take_results(Some(&session));
    let page = publish::suite(&results, root)?;
    let status = console.finish(&results, &report::row("replay", &[shown(&page)]));
    if results.scenarios.iter().any(|entry| entry.status == Status::Error) {
        return Ok(status);
    }
    if !arguments.no_open
        && stdout().is_terminal()
        && let Err(error) = open::that_detached(&page)
    {
        print_warning(
            &Diagnostic::in_file(&page, format!("no browser could be started: {error}")).help("open it yourself"),
        );
    }
    Ok(0)
}
