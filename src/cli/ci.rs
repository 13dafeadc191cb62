//! The flags that ask for reports for CI, and what they do.

use std::io::Write as _;
use std::path::PathBuf;

use clap::Args;

use super::console::print_error;
use crate::commands::lint::Linted;
use crate::diagnostic::Result;
use crate::publish;
use crate::report::{self, Results};

#[derive(Args)]
pub struct Reports {
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Also write a summary in Markdown, for a pull request or $GITHUB_STEP_SUMMARY
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    #[command(flatten)]
    annotations: Annotations,
}

#[derive(Args)]
pub struct Annotations {
    /// Also print annotations for GitHub Actions, to standard error
    #[arg(long = "annotations")]
    wanted: bool,
}

impl Reports {
    /// Does a command's work. If that stops with an error, the reports tell of it.
    pub fn around(&self, work: impl FnOnce() -> Result<u8>) -> Result<u8> {
        self.annotations.expect();
        self.withdraw();
        work().inspect_err(|error| _ = self.deliver(&report::stopped(error)))
    }

    /// So that a command which is killed leaves no earlier one's pass. A file that cannot be written is reported later.
    fn withdraw(&self) {
        let results = report::stopped(&report::not_finished());
        // A pipe or a terminal holds nothing from before, and would be given two reports.
        let is_replaced = |file: &&PathBuf| (file.is_file() && !file.starts_with("/dev")) || !file.exists();
        if let Some(file) = self.junit.as_ref().filter(is_replaced) {
            drop(publish::ci::junit(&results, file));
        }
        if let Some(file) = self.markdown.as_ref().filter(is_replaced).filter(|file| !publish::ci::is_job_summary(file))
        {
            drop(publish::ci::markdown(&results, file));
        }
    }

    /// Gives an exit status: a report that was asked for and is not there must not go unnoticed.
    pub fn deliver(&self, results: &Results) -> u8 {
        self.annotations.print(|| report::annotations(results, &publish::ci::from_root()));
        let junit = self.junit.as_ref().map(|file| publish::ci::junit(results, file));
        let markdown = self.markdown.as_ref().map(|file| publish::ci::markdown(results, file));
        let mut status = 0;
        for error in [junit, markdown].into_iter().flatten().filter_map(Result::err) {
            print_error(&error);
            status = status.max(error.exit_status());
        }
        status
    }
}

impl Annotations {
    /// Does the linting, and annotates what it finds or the error that stops it.
    pub fn around(&self, lint: impl FnOnce() -> Result<Linted>) -> Result<Linted> {
        self.expect();
        let linted = lint();
        self.print(|| match &linted {
            Ok(linted) => report::lint_annotations(linted, &publish::ci::from_root()),
            Err(error) => report::annotations(&report::stopped(error), &publish::ci::from_root()),
        });
        linted
    }

    fn expect(&self) {
        super::github::expect_annotations(self.wanted);
    }

    /// GitHub reads both streams, and standard output may be JSON.
    fn print(&self, commands: impl FnOnce() -> String) {
        if self.wanted {
            drop(std::io::stderr().write_all(commands().as_bytes()));
        }
    }
}
