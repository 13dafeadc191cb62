//! The most that an input may ask for, and the words for going over it.

use std::fmt;
use std::path::Path;

use super::Diagnostic;

#[derive(Clone, Copy)]
pub struct Limit {
    pub most: usize,
    what: &'static str,
}

/// A limit that has been passed. It reads "over the limit of …".
pub struct Excess(Limit);

/// A running count against a limit.
pub struct Tally {
    limit: Limit,
    count: usize,
}

impl Limit {
    pub const fn new(most: usize, what: &'static str) -> Self {
        Self { most, what }
    }

    pub fn check(self, count: usize) -> Result<(), Excess> {
        if count > self.most { Err(Excess(self)) } else { Ok(()) }
    }

    pub fn tally(self) -> Tally {
        Tally { limit: self, count: 0 }
    }
}

impl Tally {
    pub fn add(&mut self, count: usize) -> Result<(), Excess> {
        self.add_copies(count, 1)
    }

    pub fn add_copies(&mut self, count: usize, copies: usize) -> Result<(), Excess> {
        self.count = self.count.saturating_add(count.saturating_mul(copies));
        self.check()
    }

    pub fn check(&self) -> Result<(), Excess> {
        self.limit.check(self.count)
    }
}

impl Excess {
    /// Of a whole file.
    pub fn cause(&self) -> String {
        format!("it is {self}")
    }

    pub fn in_file(&self, path: &Path) -> Diagnostic {
        Diagnostic::in_file(path, self.cause())
    }
}

impl fmt::Display for Excess {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "over the limit of {} {}", self.0.most, self.0.what)
    }
}
