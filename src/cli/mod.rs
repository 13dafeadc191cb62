//! The `simtest` command: arguments in, `run` and `report` called, an exit status out.
//! Has no logic of its own.

mod arguments;
mod bench;
mod ci;
mod color;
mod console;
mod init;
mod merge;
mod mutate;
mod progress;
mod review;
mod suite;
mod watch;

use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::CommandFactory as _;

use self::arguments::{Arguments, Command, Drawing, Format};
use self::console::{Console, print, print_error, print_warning};
use crate::diagnostic::Result;
use crate::report;
use crate::run::{self, Case, LintChoices, Session};

/// Runs the `simtest` command with the process's arguments.
pub fn main() -> ExitCode {
    let status = execute(color::parse_arguments()).unwrap_or_else(|error| {
        print_error(&error);
        error.exit_status()
    });
    ExitCode::from(status)
}

fn execute(Arguments { command, format, no_progress, .. }: Arguments) -> Result<u8> {
    if no_progress {
        progress::turn_off();
    }
    match command {
        Command::Run(arguments) if arguments.watch => arguments.reports.around(|| watch::watch(&arguments, format)),
        Command::Run(arguments) => arguments.reports.around(|| suite::run(&arguments, format)),
        Command::Accept { suite, from, any_adapter } => suite::accept(&suite, from.as_deref(), any_adapter, format),
        Command::Bench(arguments) => bench::bench(&arguments, format),
        Command::Mutate(arguments) => mutate::mutate(arguments, format),
        Command::Review { selection, from, any_adapter } => {
            review::review(&selection, from.as_deref(), any_adapter, format)
        }
        Command::Prune { paths, goldens, dry_run } => suite::prune(&paths, goldens, dry_run, format),
        Command::Merge(arguments) => arguments.reports.around(|| merge::merge(&arguments, format)),
        Command::Record { scenario, out, animate, names, drawing } => {
            let cases = run::filter(run::select_file(&scenario)?, &names.filter)?;
            let (session, mut console) = (session_for(&drawing, &cases), Console::new(format, String::new()));
            progress::for_each_case(
                &cases,
                cores(),
                |case, reached| run::record(case, &session, &out, animate, reached),
                |outcome| _ = console.add(&outcome),
            );
            let results = console.take_results(Some(&session));
            Ok(console.finish(&results, ""))
        }
        Command::Diff { expected, actual, out } => {
            let mut console = Console::new(format, String::new());
            console.add(&run::diff(&expected, &actual, out.as_deref()));
            let results = console.take_results(None);
            Ok(console.finish(&results, ""))
        }
        Command::Inspect { model, picture, reading, choice } => {
            let inspection = run::inspect(&model, reading.options())?;
            inspection.warnings.iter().for_each(print_warning);
            print_as(format, &inspection, report::inspection, report::json::inspection);
            picture
                .map_or(Ok(()), |picture| run::save_picture(&inspection, reading.options(), choice.adapter, &picture))
                .map(|()| 0)
        }
        Command::Lint { paths, profile, allow, strict, reading, annotations } => {
            let choices = LintChoices { options: reading.options(), profile, allowed: allow, strict };
            let linted = annotations.around(|| run::lint(&paths, &choices, cores()))?;
            print_as(format, &linted, report::lint, report::lint_json);
            Ok(linted.exit_status())
        }
        Command::New { model, name, reading } => {
            let starter = run::new_scenario(&model, name.as_deref(), reading.options())?;
            starter.warnings.iter().for_each(print_warning);
            print_as(format, &starter, report::starter, report::starter_json);
            Ok(0)
        }
        Command::Init(arguments) => init::init(arguments, format),
        Command::Doctor(choice) => {
            let health = run::doctor(choice.adapter);
            print_as(format, &health, report::health, report::json::health);
            health.drawing.map(|_| 0)
        }
        Command::Schema { kind } => {
            print(&if kind == "project" { run::schema::of_project() } else { run::schema::of_scenario() });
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

fn cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

fn session_to_run(arguments: &arguments::Run, cases: &[Case]) -> Session {
    let mut session = session_for(&arguments.suite.drawing, cases);
    session.repeats = arguments.repeat.unwrap_or(1);
    session
}

fn session_for(drawing: &Drawing, cases: &[Case]) -> Session {
    let mut session = Session::for_cases(cases, !drawing.no_render, drawing.choice.adapter.clone());
    session.engine = drawing.engine();
    session
}
