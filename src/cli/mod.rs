//! The `simtest` command: arguments in, `run` and `report` called, an exit status out.
//! Has no logic of its own.

mod arguments;
mod console;

use std::num::NonZeroUsize;
use std::path::Path;
use std::process::ExitCode;

use clap::Parser as _;

use self::arguments::{Arguments, Command, Drawing, Format, Suite};
use self::console::{Console, print, print_error, print_warning};
use crate::diagnostic::Result;
use crate::report;
use crate::run::{self, Case, Folders, Outcome, Session, Summary};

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
        Command::Record { scenario, out, drawing } => {
            let (case, session) = (Case::new(&scenario, &Folders::default())?, session_for(drawing));
            Ok(report_one(&run::record(&case, &session, &out), Some(&session), format))
        }
        Command::Diff { expected, actual, out } => {
            Ok(report_one(&run::diff(&expected, &actual, out.as_deref()), None, format))
        }
        Command::Inspect { model } => inspect(&model, format),
        Command::Doctor(choice) => doctor(choice.adapter, format),
    }
}

fn session_for(drawing: Drawing) -> Session {
    Session::new(!drawing.no_render, drawing.choice.adapter)
}

fn run_suite(
    suite: Suite,
    format: Format,
    work: impl Fn(&Case, &Session) -> Outcome + Sync,
    closing: fn(&Summary) -> String,
) -> Result<u8> {
    let mut console = Console::new(format, report::accept_command(suite.goldens.as_deref(), !suite.drawing.no_render));
    let cases = run::select(&suite.paths, &Folders { goldens: suite.goldens, out: suite.out })?;
    let jobs = suite.jobs.or_else(|| std::thread::available_parallelism().ok()).unwrap_or(NonZeroUsize::MIN);
    let session = session_for(suite.drawing);
    run::for_each_case(&cases, jobs, |case| work(case, &session), |outcome| console.add(&outcome));
    Ok(console.finish(Some(&session), closing))
}

fn report_one(outcome: &Outcome, session: Option<&Session>, format: Format) -> u8 {
    let mut console = Console::new(format, String::new());
    console.add(outcome);
    console.finish(session, |_| String::new())
}

fn inspect(model: &Path, format: Format) -> Result<u8> {
    let inspection = run::inspect(model)?;
    inspection.warnings.iter().for_each(print_warning);
    print(&if format == Format::Json {
        report::json::inspection(&inspection)
    } else {
        report::inspection(&inspection)
    });
    Ok(0)
}

fn doctor(adapter: Option<String>, format: Format) -> Result<u8> {
    let health = run::doctor(adapter);
    print(&if format == Format::Json { report::json::health(&health) } else { report::health(&health) });
    health.drawing.map(|_| 0)
}
