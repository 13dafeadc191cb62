//! Makes each scenario a test of its own, for `cargo test` and cargo-nextest.
//! Has no logic of its own.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Failed, Trial};

use crate::publish;
use crate::report;
use crate::run::{self, Case, Folders, Outcome, Session, Status};

/// Runs every scenario in a folder as a test, with the usual test arguments and filters.
///
/// A test fails whenever `simtest run` would: on a regression, a missing golden, a bad file or a
/// missing adapter. It never writes a golden. A relative folder is found from the package's root,
/// where cargo runs tests.
///
/// Put this in `tests/scenarios.rs`:
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     simtest::test_scenarios("scenarios")
/// }
/// ```
///
/// and this in `Cargo.toml`:
///
/// ```toml
/// [[test]]
/// name = "scenarios"
/// harness = false
/// ```
pub fn test_scenarios(folder: impl AsRef<Path>) -> ExitCode {
    let (arguments, paths, folders) = (Arguments::from_args(), [folder.as_ref().to_owned()], Folders::default());
    // nextest lists the tests, then the ignored ones, and then starts a process for each with `--exact NAME`.
    let exact = arguments.filter.as_deref().filter(|_| arguments.exact);
    let cases = match exact {
        _ if arguments.ignored => Ok(Vec::new()),
        Some(name) => run::select_named(&paths, &folders, name).map(Vec::from_iter),
        None => run::select(&paths, &folders),
    };
    // What is wrong with a file or the folder must fail the test that was asked for, and not be filtered out.
    let trials = match cases {
        Ok(cases) => {
            let session = Arc::new(Session::for_cases(&cases, true, std::env::var(run::ADAPTER_VARIABLE).ok()));
            Vec::from_iter(cases.into_iter().map(|case| {
                let (name, session) = (exact.unwrap_or(&case.name).to_owned(), session.clone());
                Trial::test(name, move || conclude(&case, &run::check(&case, &session)))
            }))
        }
        // A folder without scenarios must fail, and not pass as a run of no tests.
        Err(error) => vec![Trial::test(exact.unwrap_or("scenarios"), move || Err(plain(&report::error(&error))))],
    };
    libtest_mimic::run(&arguments, trials).exit_code()
}

fn conclude(case: &Case, outcome: &Outcome) -> Result<(), Failed> {
    let entry = report::entry(outcome, &report::accept_command(None, true));
    let unsaved = publish::test(case, outcome, &entry).err();
    let mut text: String = outcome.warnings.iter().chain(&unsaved).map(report::warning).collect();
    match &outcome.status {
        Status::Pass => return Ok(()),
        Status::Error(error) => text += &report::error(error),
        _ => text += &report::in_full(&entry),
    }
    Err(plain(&text))
}

fn plain(text: &str) -> Failed {
    let text = anstream::adapter::strip_str(text).to_string();
    if publish::ci::is_on_github() { report::without_commands(&text) } else { text }.into()
}
