//! Results go to standard output, and diagnostics to standard error.

use std::collections::BTreeSet;
use std::io::{Write, stderr, stdout};

use anstream::AutoStream;

use super::arguments::Format;
use super::ci::guarded;
use super::{color, progress};
use crate::diagnostic::Diagnostic;
use crate::report::{self, Entry, Results, Teller};
use crate::run::{Outcome, Session, Status, Summary};

/// A reader that has gone away, as `head` does, is no reason to stop or to change the exit status.
pub fn print(text: &str) {
    progress::above(|| drop(AutoStream::new(stdout(), color::choice(&stdout())).write_all(guarded(text).as_bytes())));
}

/// What is neither a result nor a fault.
pub fn print_note(text: &str) {
    progress::above(|| drop(AutoStream::new(stderr(), color::choice(&stderr())).write_all(guarded(text).as_bytes())));
}

pub fn print_error(error: &Diagnostic) {
    print_note(&report::error(error));
}

pub fn print_warning(warning: &Diagnostic) {
    print_note(&report::warning(warning));
}

/// Reports outcomes as they come.
pub struct Console {
    format: Format,
    accept_with: String,
    teller: Teller,
    entries: Vec<Entry>,
    /// A missing adapter is every scenario's error, and is explained once.
    said: BTreeSet<String>,
    pub summary: Summary,
}

impl Console {
    pub fn new(format: Format, accept_with: String) -> Self {
        let (teller, entries, said, summary) = Default::default();
        Self { format, accept_with, teller, entries, said, summary }
    }

    pub fn add(&mut self, outcome: &Outcome) -> &Entry {
        outcome.warnings.iter().for_each(|warning| self.say_once(warning, print_warning));
        if let Status::Error(error) | Status::Refused(error) = &outcome.status {
            self.say_once(error, print_error);
        }
        let entry = report::entry(outcome, &self.accept_with);
        if self.format == Format::Human {
            print(&self.teller.tell(&entry));
        }
        self.summary.add(outcome);
        self.entries.push(entry);
        &self.entries[self.entries.len() - 1]
    }

    pub fn say_once(&mut self, diagnostic: &Diagnostic, say: fn(&Diagnostic)) {
        if self.said.insert(diagnostic.to_string()) {
            say(diagnostic);
        }
    }

    /// Of all that has been added.
    pub fn take_results(&mut self, session: Option<&Session>) -> Results {
        Results::new(std::mem::take(&mut self.entries), session.and_then(Session::adapter).cloned())
    }

    /// Ends the report, for people with `closing`. Gives the exit status.
    pub fn finish(&self, results: &Results, closing: &str) -> u8 {
        print(&if self.format == Format::Json { results.to_json() } else { closing.to_owned() });
        results.exit_status()
    }
}
