//! The files of a run's output folder that hold its reports.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::roll::Roll;
use crate::commands::run::Checked;
use crate::commands::{CaseResult, Comparison};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::output::{DETAIL_FILE, REPLAY_FILE, RESULT_FILE, transfer};
use crate::report::{self, Entry, Results};
use crate::suite::Case;

pub(super) const RESULTS_FILE: &str = "results.json";
const PAGE_FILE: &str = "report.html";

/// A scenario that passes leaves nothing in its own folder.
pub fn scenario(result: &CaseResult<Checked>, entry: &Entry) -> Result<()> {
    failure(result, entry, None)
}

/// The same, for what `diff` found.
pub fn comparison(result: &CaseResult<Comparison>, entry: &Entry) -> Result<()> {
    save_own(result.out.as_deref(), result.found.as_ref().ok(), entry, None)
}

fn failure(result: &CaseResult<Checked>, entry: &Entry, roll: Option<&Roll>) -> Result<()> {
    save_own(result.out.as_deref(), result.found.as_ref().ok().map(|checked| &checked.comparison), entry, roll)
}

fn save_own(out: Option<&Path>, comparison: Option<&Comparison>, entry: &Entry, roll: Option<&Roll>) -> Result<()> {
    let Some(out) = out.filter(|_| entry.has_output()) else { return Ok(()) };
    let (verdict, evidence) = (comparison.map(|own| &own.verdict), comparison.map_or(&[][..], |own| &own.evidence));
    let saved = disk::write_ours(&out.join(RESULT_FILE), report::own_result(entry, verdict, roll).as_bytes());
    let detail =
        report::html::detail(&report::own_result(entry, verdict, None::<()>), evidence, |image| disk::read(image).ok());
    saved.and(disk::write_ours(&out.join(DETAIL_FILE), detail.as_bytes()))?;
    match comparison.and_then(|own| own.replay.as_ref()) {
        Some(replay) => disk::write_ours(&out.join(REPLAY_FILE), report::html::replay(replay).as_bytes()),
        None => Ok(()),
    }
}

/// What [`scenario`] left in a folder.
pub fn read_entry(out: &Path) -> Option<Entry> {
    #[derive(Deserialize)]
    struct Own {
        scenario: Entry,
    }
    serde_json::from_slice(&disk::read(&out.join(RESULT_FILE)).ok()?).ok().map(|own: Own| own.scenario)
}

/// Each scenario's own folder is `root` joined with its name. Gives the file for people to open.
pub fn suite(results: &Results, root: &Path) -> Result<PathBuf> {
    save(results, &root.join(RESULTS_FILE), root.join(PAGE_FILE))
}

/// Puts, in place of an earlier run's report, results that say why this one has none.
/// A folder that cannot be written is reported when the run's own results are saved.
pub fn unfinished(root: &Path, why: &Diagnostic) {
    if transfer::refuse_output_in_golden(root).is_ok() {
        drop(withdraw(root));
        drop(disk::write_ours(&root.join(RESULTS_FILE), report::stopped(why).to_json().as_bytes()));
    }
}

/// Under other names, so that what a run left for review stays.
pub fn bench(results: &Results, root: &Path) -> Result<PathBuf> {
    save(results, &root.join("bench.json"), root.join("bench.html"))
}

/// The user has named the file, so whatever is there is replaced.
pub fn metrics(file: &Path, json: &str) -> Result<()> {
    disk::write(file, json.as_bytes())
}

fn save(results: &Results, json: &Path, page: PathBuf) -> Result<PathBuf> {
    let saved = disk::write_ours(json, results.to_json().as_bytes());
    saved.and(disk::write_ours(&page, report::html::page(results).as_bytes())).map(|()| page)
}

/// Deletes what [`suite`] wrote.
pub(super) fn withdraw(root: &Path) -> Result<()> {
    [RESULTS_FILE, PAGE_FILE].iter().try_for_each(|name| disk::remove_ours(&root.join(name)))
}

/// For a test of `cargo test`, which has no suite's report to be counted in: so it leaves its result even if it
/// passes, and an earlier run's report, which `merge` would believe, is out of date.
pub fn test(case: &Case, result: &CaseResult<Checked>, entry: &Entry, roll: &Roll) -> Result<()> {
    withdraw(case.out_root())?;
    if entry.has_output() && result.out.is_some() {
        return failure(result, entry, Some(roll));
    }
    transfer::refuse_output_in_golden(&case.out)?;
    disk::write_ours(&case.out.join(RESULT_FILE), report::own_result(entry, None, Some(roll)).as_bytes())
}
