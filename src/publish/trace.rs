//! Writes the trace of `bench`, one scenario at a time.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use crate::commands::bench::Measurement;
use crate::diagnostic::Result;
use crate::disk;
use crate::report::Trace;

pub struct TraceFile {
    path: PathBuf,
    /// Until a write fails.
    file: io::Result<Box<dyn Write>>,
    trace: Trace,
}

impl TraceFile {
    pub fn create(path: &Path) -> Result<Self> {
        let mut created =
            Self { path: path.to_owned(), file: Ok(Box::new(disk::create(path)?)), trace: Trace::default() };
        created.write(&Trace::start());
        Ok(created)
    }

    pub fn add(&mut self, scenario: &str, measured: &Measurement) {
        let events = self.trace.add(scenario, measured);
        self.write(&events);
    }

    pub fn finish(mut self) -> Result<()> {
        self.write(Trace::END);
        self.file.map(drop).map_err(|error| disk::cannot_write(&self.path, &error))
    }

    fn write(&mut self, text: &str) {
        if let Ok(file) = &mut self.file
            && let Err(error) = file.write_all(text.as_bytes())
        {
            self.file = Err(error);
        }
    }
}
