//! Makes each scenario a test of its own, for `cargo test` and cargo-nextest.
//! Has no logic of its own.

use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

use libtest_mimic::{Arguments, Failed, Trial};

use crate::publish;
use crate::report;
use crate::run::{self, Folders, Outcome, Session, Status};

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
    let trials = match run::select(&[folder.as_ref().to_owned()], &Folders::default()) {
        Ok(cases) => {
            let session = Arc::new(Session::for_cases(&cases, true, std::env::var(run::ADAPTER_VARIABLE).ok()));
            Vec::from_iter(cases.into_iter().map(|case| {
                let session = session.clone();
                Trial::test(case.name.clone(), move || conclude(&run::check(&case, &session)))
            }))
        }
        // A folder without scenarios must fail, and not pass as a run of no tests.
        Err(error) => vec![Trial::test("scenarios", move || Err(plain(&report::error(&error))))],
    };
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn conclude(outcome: &Outcome) -> Result<(), Failed> {
    let entry = report::entry(outcome, &report::accept_command(None, true));
    let unsaved = publish::scenario(outcome, &entry).err();
    let mut text: String = outcome.warnings.iter().chain(&unsaved).map(report::warning).collect();
    match &outcome.status {
        Status::Pass => return Ok(()),
        Status::Error(error) => text += &report::error(error),
        _ => text += &report::in_full(&entry),
    }
    Err(plain(&text))
}

fn plain(text: &str) -> Failed {
    anstream::adapter::strip_str(text).into()
}
