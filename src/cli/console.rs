//! Results go to standard output, and diagnostics to standard error.

use std::io::Write;

use super::arguments::Format;
use crate::diagnostic::Diagnostic;
use crate::report;
use crate::run::{Outcome, Session, Status, Summary};

/// A reader that has gone away, as `head` does, is no reason to stop or to change the exit status.
pub fn print(text: &str) {
    drop(anstream::stdout().write_all(text.as_bytes()));
}

pub fn print_error(error: &Diagnostic) {
    drop(anstream::stderr().write_all(report::error(error).as_bytes()));
}

pub fn print_warning(warning: &Diagnostic) {
    drop(anstream::stderr().write_all(report::warning(warning).as_bytes()));
}

/// Reports outcomes as they come.
pub struct Console {
    format: Format,
    accept_with: String,
    json: Vec<serde_json::Value>,
    /// A missing adapter is every scenario's error, and is explained once.
    said: Vec<Diagnostic>,
    summary: Summary,
}

impl Console {
    pub fn new(format: Format, accept_with: String) -> Self {
        Self { format, accept_with, json: Vec::new(), said: Vec::new(), summary: Summary::default() }
    }

    pub fn add(&mut self, outcome: &Outcome) {
        outcome.warnings.iter().for_each(|warning| self.say_once(warning, print_warning));
        if let Status::Error(error) | Status::Refused(error) = &outcome.status {
            self.say_once(error, print_error);
        }
        match self.format {
            Format::Human => print(&report::outcome(outcome, &self.accept_with)),
            Format::Json => self.json.push(report::json::scenario(outcome)),
        }
        self.summary.add(outcome);
    }

    fn say_once(&mut self, diagnostic: &Diagnostic, say: fn(&Diagnostic)) {
        if !self.said.contains(diagnostic) {
            say(diagnostic);
            self.said.push(diagnostic.clone());
        }
    }

    /// Ends the report, for people with what `closing` makes of the totals. Gives the exit status.
    pub fn finish(self, session: Option<&Session>, closing: impl FnOnce(&Summary) -> String) -> u8 {
        print(&match self.format {
            Format::Human => closing(&self.summary),
            Format::Json => report::json::suite(self.json, &self.summary, session.and_then(Session::adapter)),
        });
        self.summary.exit_status
    }
}
