//! Results go to standard output, and diagnostics to standard error.

use std::collections::BTreeSet;
use std::io::{Write, stderr, stdout};

use anstream::AutoStream;

use super::flags::Format;
use super::github::guarded;
use super::{color, progress};
use crate::capture::Timings;
use crate::commands::run::Checked;
use crate::commands::{CaseResult, Session};
use crate::diagnostic::{Diagnostic, Result};
use crate::publish;
use crate::report::{self, Entry, Invocation, Reportable, Results, Teller};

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

/// Reports results as they come.
pub struct Console {
    format: Format,
    invocation: Invocation,
    teller: Teller,
    entries: Vec<Entry>,
    /// A missing adapter is every scenario's error, and is explained once.
    said: BTreeSet<String>,
    /// Of all that has been added.
    pub timings: Timings,
}

impl Console {
    pub fn new(format: Format, invocation: Invocation) -> Self {
        let (teller, entries, said, timings) = Default::default();
        Self { format, invocation, teller, entries, said, timings }
    }

    pub fn add<T: Reportable>(&mut self, result: &CaseResult<T>) -> &Entry {
        self.add_quietly(result);
        let entry = &self.entries[self.entries.len() - 1];
        if self.format == Format::Human {
            print(&self.teller.tell(entry));
        }
        entry
    }

    /// It says only its warnings and its error.
    pub fn add_quietly<T: Reportable>(&mut self, result: &CaseResult<T>) -> &Entry {
        result.log.warnings.iter().for_each(|warning| self.say_once(warning, print_warning));
        if let Some(error) = result.found.as_ref().map_or_else(Some, Reportable::complaint) {
            self.say_once(error, print_error);
        }
        let entry = report::entry(result, &self.invocation);
        self.timings.add(&result.log.timings);
        self.entries.push(entry);
        &self.entries[self.entries.len() - 1]
    }

    /// Also writes its verdict into its output folder.
    pub fn add_and_publish(&mut self, result: &CaseResult<Checked>) {
        let published = publish::scenario(result, self.add(result));
        self.warn_if_failed(published);
    }

    /// Writes the verdict of one that is not added.
    pub fn publish(&mut self, result: &CaseResult<Checked>) {
        self.warn_if_failed(publish::scenario(result, &report::entry(result, &self.invocation)));
    }

    fn warn_if_failed(&mut self, done: Result<()>) {
        if let Err(error) = done {
            self.say_once(&error, print_warning);
        }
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
