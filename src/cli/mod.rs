//! The `simtest` command: arguments in, `run` and `report` called, an exit status out.
//! Has no logic of its own.

mod arguments;
mod console;

use std::num::NonZeroUsize;
use std::process::ExitCode;

use clap::Parser as _;

use self::arguments::{Arguments, Command, Drawing, Format, Suite};
use self::console::{Console, print, print_error, print_warning};
use crate::diagnostic::Result;
use crate::report;
use crate::run::{self, Case, Folders, LintChoices, Outcome, Session, Summary};

/// Runs the `simtest` command with the process's arguments.
pub fn main() -> ExitCode {
    let status = execute(Arguments::parse()).unwrap_or_else(|error| {
        print_error(&error);
        error.exit_status()
    });
    ExitCode::from(status)
}

fn execute(Arguments { command, format }: Arguments) -> Result<u8> {
    match command {
        Command::Run(suite) => run_suite(suite, format, run::check, |summary| {
            format!("\n{}\n{}", report::counts(summary), report::timing_table(summary))
        }),
        Command::Accept { suite, any_adapter } => run_suite(
            suite,
            format,
            |case, session| run::accept(case, session, any_adapter),
            |summary| format!("\n{}", report::counts(summary)),
        ),
        Command::Record { scenario, out, names, drawing } => {
            let cases = run::filter(run::select_file(&scenario)?, &names.filter)?;
            let (session, mut console) = (session_for(drawing, &cases), Console::new(format, String::new()));
            run::for_each_case(
                &cases,
                cores(),
                |case| run::record(case, &session, &out),
                |outcome| console.add(&outcome),
            );
            Ok(console.finish(Some(&session), |_| String::new()))
        }
        Command::Diff { expected, actual, out } => {
            let mut console = Console::new(format, String::new());
            console.add(&run::diff(&expected, &actual, out.as_deref()));
            Ok(console.finish(None, |_| String::new()))
        }
        Command::Inspect { model, picture, reading, choice } => {
            let inspection = run::inspect(&model, reading.options())?;
            inspection.warnings.iter().for_each(print_warning);
            print_as(format, &inspection, report::inspection, report::json::inspection);
            picture
                .map_or(Ok(()), |picture| run::save_picture(&model, reading.options(), choice.adapter, &picture))
                .map(|()| 0)
        }
        Command::Lint { paths, profile, allow, strict, reading } => {
            let linted = run::lint(
                &paths,
                &LintChoices { options: reading.options(), profile, allowed: allow, strict },
                cores(),
            )?;
            print_as(format, &linted, report::lint, report::lint_json);
            Ok(linted.exit_status())
        }
        Command::New { model, name, reading } => {
            let starter = run::new_scenario(&model, name.as_deref(), reading.options())?;
            starter.warnings.iter().for_each(print_warning);
            print_as(format, &starter, report::starter, report::starter_json);
            Ok(0)
        }
        Command::Doctor(choice) => {
            let health = run::doctor(choice.adapter);
            print_as(format, &health, report::health, report::json::health);
            health.drawing.map(|_| 0)
        }
    }
}

fn print_as<T>(format: Format, result: &T, human: fn(&T) -> String, json: fn(&T) -> String) {
    print(&if format == Format::Json { json(result) } else { human(result) });
}

fn cores() -> NonZeroUsize {
    std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

fn session_for(drawing: Drawing, cases: &[Case]) -> Session {
    Session::for_cases(cases, !drawing.no_render, drawing.choice.adapter)
}

fn run_suite(
    suite: Suite,
    format: Format,
    work: impl Fn(&Case, &Session) -> Outcome + Sync,
    closing: fn(&Summary) -> String,
) -> Result<u8> {
    let mut console = Console::new(format, report::accept_command(suite.goldens.as_deref(), !suite.drawing.no_render));
    let cases = run::select(&suite.paths, &Folders { goldens: suite.goldens, out: suite.out })?;
    let cases = run::filter(cases, &suite.names.filter)?;
    let (session, jobs) = (session_for(suite.drawing, &cases), suite.jobs.unwrap_or_else(cores));
    run::for_each_case(&cases, jobs, |case| work(case, &session), |outcome| console.add(&outcome));
    Ok(console.finish(Some(&session), closing))
}
