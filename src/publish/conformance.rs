//! The laws' results on disk.

use std::path::{Path, PathBuf};

use crate::commands::conform::Outcome;
use crate::diagnostic::Result;
use crate::disk;
use crate::output::REPLAY_FILE;
use crate::report::conformance::{Conformance, REPLAYS_FOLDER, REPLAYS_PAGE, page};
use crate::report::html;

const PAGE: &str = "laws.html";
const JSON: &str = "laws.json";

/// Gives the path of the page.
pub fn conformance(folder: &Path, results: &Conformance, outcomes: &[Outcome]) -> Result<PathBuf> {
    let (replays, replayed) = (folder.join(REPLAYS_FOLDER), results.replayed());
    for outcome in outcomes {
        if let Some(replay) = &outcome.replay {
            disk::write_ours(&replays.join(&outcome.law.name).join(REPLAY_FILE), html::replay(replay).as_bytes())?;
        }
    }
    if !replayed.scenarios.is_empty() {
        disk::write_ours(&replays.join(REPLAYS_PAGE), html::page(&replayed).as_bytes())?;
    }
    disk::write_ours(&folder.join(JSON), results.to_json().as_bytes())?;
    scorecard(&folder.join(PAGE), std::slice::from_ref(results))?;
    Ok(folder.join(PAGE))
}

/// An earlier run's results must not outlive one that is killed. What stands in the way is told when the new ones are written.
pub fn withdraw_conformance(folder: &Path) {
    for name in [PAGE, JSON] {
        drop(disk::remove_ours(&folder.join(name)));
    }
    let replays = walkdir::WalkDir::new(folder.join(REPLAYS_FOLDER)).follow_root_links(false).contents_first(true);
    for found in replays.into_iter().flatten() {
        if found.file_type().is_dir() {
            disk::remove_if_empty(found.path());
        } else if [REPLAY_FILE, REPLAYS_PAGE].contains(&disk::file_name(found.path())) {
            drop(disk::remove_ours(found.path()));
        }
    }
}

pub fn scorecard(path: &Path, results: &[Conformance]) -> Result<()> {
    disk::write_ours(path, page(results).as_bytes())
}
