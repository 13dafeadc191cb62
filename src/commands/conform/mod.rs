//! `conform`: holds an engine to the laws of motion. It needs no project and no golden.

mod scorecard;
mod trial;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;

pub use self::scorecard::Scorecard;
pub use self::trial::{Finding, LawStatus, Measured, Outcome};
use super::session::Session;
use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::laws::{self, Law};
use crate::scenario::Project;
use crate::suite::jobs::{bug, in_order};
use crate::suite::{self, Case, SCENARIOS, Shard};

/// Some laws, with their scenarios written to a scratch folder. So what is run is what is exported.
pub struct Laws {
    pub laws: Vec<Law>,
    /// One for each, and its twin's after that if it has one.
    cases: Vec<Vec<Case>>,
    _scratch: TempDir,
}

impl Laws {
    /// Of the project, only its choice of engine bears on them.
    pub fn new(laws: Vec<Law>, project: Project) -> Result<Self> {
        let (scratch, project, mut cases) = (disk::scratch_folder()?, Arc::new(project), Vec::new());
        for law in &laws {
            let mut own = Vec::new();
            for (name, text) in law.files() {
                let path = scratch.path().join(SCENARIOS).join(&name);
                disk::write(&path, text.as_bytes())?;
                if name.ends_with(".yaml") {
                    own.push(Case::of_project(&path, project.clone())?);
                }
            }
            cases.push(own);
        }
        Ok(Self { laws, cases, _scratch: scratch })
    }

    /// Enough of their cases to say which engine runs them.
    pub fn sample(&self) -> &[Case] {
        self.cases.first().map_or(&[], Vec::as_slice)
    }

    pub fn try_one(&self, index: usize, session: &Session) -> Outcome {
        trial::run(&self.laws[index], &self.cases[index], session)
    }

    fn try_with_replay(&self, index: usize, session: &Session) -> Outcome {
        let mut outcome = self.try_one(index, session);
        if let Finding::Measured(Measured { is_kept: false, step, .. }) = outcome.finding {
            // The verdict stands, even if the engine fails when it is run again.
            outcome.replay = trial::replay(&self.cases[index][0], step, session).ok();
        }
        outcome
    }

    /// `take` is given each outcome in order, and each failure with its replay.
    pub fn try_all(&self, session: &Session, jobs: NonZeroUsize, mut take: impl FnMut(Outcome)) {
        let indices = Vec::from_iter(0..self.laws.len());
        in_order(
            &indices,
            jobs,
            |&index| self.try_with_replay(index, session),
            |&index, outcome| {
                let law = &self.laws[index];
                take(outcome.unwrap_or_else(|| Outcome::of_error(law, bug(&law.name))));
            },
        );
    }
}

pub fn select(filters: &[String], shard: Option<Shard>) -> Result<Vec<Law>> {
    let picked = suite::filter_by_name(laws::all(), |law| (&law.name, false), filters, "law")?;
    Ok(match shard {
        Some(shard) => shard.of(picked),
        None => picked,
    })
}

/// Gives the scenarios that are now in the folder. A file that is there with other text may be a user's work, and stays.
pub fn export(laws: &[Law], folder: &Path) -> Result<Vec<PathBuf>> {
    let files = Vec::from_iter(laws.iter().flat_map(Law::files).map(|(name, text)| (folder.join(name), text)));
    for (path, text) in &files {
        if disk::is_taken(path) && disk::read(path)? != text.as_bytes() {
            return Err(Diagnostic::in_file(path, "it is there already, with other text")
                .help("move it, or export to another folder"));
        }
    }
    for (path, text) in &files {
        disk::write(path, text.as_bytes())?;
    }
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

#[cfg(all(test, feature = "physics"))]
mod corrections;
#[cfg(all(test, feature = "physics"))]
mod tests;
