//! The `simtest` command: arguments in, `commands` and `report` called, an exit status out.
//! Has no logic of its own.

mod accept;
mod app;
mod arguments;
mod bench;
mod changed;
mod ci;
mod color;
mod conform;
mod console;
mod diff;
mod flags;
mod github;
mod init;
mod merge;
mod mutate;
mod progress;
mod review;
mod run;
mod view;
mod watch;

use std::process::ExitCode;

use clap::CommandFactory as _;

use self::app::App;
use self::arguments::{Arguments, Command};
use self::console::{print, print_error, print_warning};
use self::flags::{Format, cores};
use crate::commands::lint::LintChoices;
use crate::commands::{Setup, doctor, inspect, lint, record, starter};
use crate::diagnostic::Result;
use crate::report;
use crate::scenario::schema;
use crate::suite::{self, Folders};

/// Runs the command that the process's arguments name.
pub fn main(setup: &Setup) -> ExitCode {
    let Arguments { mut command, format, no_progress, .. } = color::parse_arguments();
    if no_progress {
        progress::turn_off();
    }
    if let Some(paths) = command.paths_mut()
        && paths.is_empty()
    {
        paths.extend(setup.scenarios.clone());
    }
    let is_bisecting = matches!(&command, Command::Run(run) if run.bisect);
    let status = execute(&App { setup, format }, command).unwrap_or_else(|error| {
        print_error(&error);
        if is_bisecting { report::CANNOT_BE_JUDGED } else { error.exit_status() }
    });
    ExitCode::from(status)
}

fn execute(app: &App, command: Command) -> Result<u8> {
    let format = app.format;
    match command {
        Command::Run(arguments) if arguments.watch => arguments.reports.around(|| watch::watch(app, &arguments)),
        Command::Run(arguments) => arguments.reports.around(|| run::run(app, &arguments)),
        Command::Accept(arguments) => accept::accept(app, &arguments),
        Command::View(arguments) => view::view(app, &arguments),
        Command::Bench(arguments) => bench::bench(app, &arguments),
        Command::Conform(arguments) => conform::conform(app, &arguments),
        Command::Scorecard(arguments) => conform::scorecard(app, &arguments),
        Command::Mutate(arguments) => mutate::mutate(app, arguments),
        Command::Review { selection, from, consent } => {
            review::review(app, &selection, from.as_deref(), consent.consent())
        }
        Command::Prune { paths, goldens, dry_run } => {
            let folders = Folders { goldens, out: None };
            let orphans = suite::orphans(&paths, &folders, &suite::select(&paths, &folders)?);
            if !dry_run {
                suite::prune(&orphans)?;
            }
            let orphans = Vec::from_iter(orphans.into_iter().map(|orphan| orphan.golden));
            let words = if format == Format::Json { report::json::pruned } else { report::pruned };
            print(&words(&orphans, dry_run));
            Ok(0)
        }
        Command::Merge(arguments) => arguments.reports.around(|| merge::merge(app, &arguments)),
        Command::Record { scenario, out, animate, names, engines } => {
            let cases = suite::filter(suite::select_file(&scenario)?, &names.filter)?;
            let (session, mut console) = (app.session(engines.options(), &cases), app.plain_console());
            progress::for_each_case(
                &cases,
                cores(),
                |case, reached| record::record(case, &session, &out, animate, reached),
                |result| _ = console.add(&result),
            );
            let results = console.take_results(Some(&session));
            Ok(console.finish(&results, ""))
        }
        Command::Diff(arguments) => Ok(diff::diff(app, arguments)),
        Command::Inspect { model, picture, reading, choice } => {
            let inspection = inspect::inspect(&model, reading.options())?;
            inspection.warnings.iter().for_each(print_warning);
            print_as(format, &inspection, report::inspection, report::inspection_json);
            if let Some(picture) = picture {
                inspect::save_picture(&inspection, reading.options(), choice.adapter, &picture)?;
            }
            Ok(0)
        }
        Command::Lint { paths, profile, allow, strict, reading, annotations } => {
            let choices = LintChoices { options: reading.options(), profile, allowed: allow, strict };
            let linted = annotations.around(|| lint::lint(&paths, &choices, cores()))?;
            print_as(format, &linted, report::lint, report::lint_json);
            Ok(linted.exit_status())
        }
        Command::New { model, name, reading } => {
            let starter = starter::new_scenario(&model, name.as_deref(), reading.options())?;
            starter.warnings.iter().for_each(print_warning);
            print_as(format, &starter, report::starter, report::starter_json);
            Ok(0)
        }
        Command::Init(arguments) => init::init(app, arguments),
        Command::Doctor(choice) => {
            let health = doctor::doctor(app.setup.scenarios.as_slice(), choice.adapter);
            print_as(format, &health, report::health, report::json::health);
            health.drawing.map(|_| 0)
        }
        Command::Schema { kind } => {
            print(&if kind == "project" { schema::of_project() } else { schema::of_scenario() });
            Ok(0)
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "simtest", &mut script);
            print(&String::from_utf8_lossy(&script));
            Ok(0)
        }
    }
}

fn print_as<T>(format: Format, result: &T, human: fn(&T) -> String, json: fn(&T) -> String) {
    print(&if format == Format::Json { json(result) } else { human(result) });
}
