//! Makes one output folder of several, as if one run had left it.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::files;
use super::gather::{Part, absent_tests, gather};
use crate::diagnostic::{Diagnostic, Result, shown};
use crate::disk;
use crate::output::{RESULT_FILE, transfer};
use crate::report::json::VERSION;
use crate::report::{self, Entry, Results, Topic};

pub struct Merged {
    pub results: Results,
    /// The file for people to open.
    pub report: PathBuf,
    pub warnings: Vec<Diagnostic>,
}

/// Nothing is copied until all has been read and found whole. If it is not, no earlier merge's verdict stays in `out`.
pub fn merge(folders: &[PathBuf], out: &Path) -> Result<Merged> {
    let is_in_place = matches!(folders, [only] if disk::real_path(only) == disk::real_path(out));
    let withdraw = |error: &Diagnostic| {
        let is_read = folders.iter().any(|folder| disk::real_path(out).starts_with(disk::real_path(folder)));
        if !is_read && out.join(files::RESULTS_FILE).exists() {
            files::unfinished(out, error);
        }
    };
    let parts = gather(folders).inspect_err(withdraw)?;
    if is_in_place && parts.iter().all(|part| disk::real_path(&part.root) == disk::real_path(out)) {
        // The tests of `cargo test` lack only the suite's report.
        let mut entries = Vec::from_iter(parts.iter().flat_map(|part| part.results.scenarios.clone()));
        for entry in &mut entries {
            let folder = out.join(&entry.name);
            relocate(entry, &folder, &folder);
        }
        let (results, warnings) = combined(&parts, entries);
        return Ok(Merged { report: files::suite(&results, out)?, results, warnings });
    }
    let sources: Vec<(&Entry, PathBuf)> = parts
        .iter()
        .flat_map(|part| part.results.scenarios.iter().map(|entry| (entry, part.root.join(&entry.name))))
        .collect();
    let stale = scenario_folders(out);
    let targets = sources.iter().map(|(entry, _)| out.join(&entry.name));
    let touched: BTreeSet<PathBuf> = stale.into_iter().chain(targets).collect();
    refuse_overlap(folders, touched.iter().map(PathBuf::as_path).chain([out]))?;

    // First, so that a merge that is cut short leaves no report of an earlier one.
    files::withdraw(out)?;
    for folder in touched.iter().rev() {
        transfer::clear_output(folder)?;
        folder.ancestors().take_while(|folder| *folder != out).for_each(disk::remove_if_empty);
    }
    let (mut entries, mut lost) = (Vec::new(), Vec::new());
    for (entry, from) in sources {
        let (mut entry, to) = (entry.clone(), out.join(&entry.name));
        if entry.has_output() {
            lost.extend(copy_scenario(&mut entry, &from, &to)?);
        }
        entries.push(entry);
    }
    let (results, warnings) = combined(&parts, entries);
    Ok(Merged { report: files::suite(&results, out)?, results, warnings: [lost, warnings].concat() })
}

fn combined(parts: &[Part], mut entries: Vec<Entry>) -> (Results, Vec<Diagnostic>) {
    entries.extend(absent_tests(parts).as_ref().map(report::of_whole_run));
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    let adapters = Vec::from_iter(parts.iter().filter_map(|part| part.results.adapter.as_ref()));
    let other = adapters.iter().find(|other| !other.draws_like(adapters[0]));
    let warning = other
        .map(|other| Diagnostic::input(format!("some frames were drawn by {}, and others by {other}", adapters[0])));
    let mut results = Results::new(entries, adapters.first().copied().cloned());
    let orphans: BTreeSet<&String> = parts.iter().flat_map(|part| &part.results.orphans).collect();
    results.orphans = orphans.into_iter().cloned().collect();
    (results, warning.into_iter().collect())
}

/// Those that an earlier run or merge left. The output of another run that lies below is not among them, since its
/// scenarios' names are not their paths from here.
fn scenario_folders(out: &Path) -> Vec<PathBuf> {
    let found = walkdir::WalkDir::new(out).into_iter().flatten().filter(|file| file.file_name() == RESULT_FILE);
    let folders = found.map(|file| disk::folder_of(file.path()).to_owned());
    folders.filter(|folder| files::read_entry(folder).is_some_and(|entry| out.join(entry.name) == *folder)).collect()
}

fn refuse_overlap<'a>(folders: &[PathBuf], written: impl Iterator<Item = &'a Path>) -> Result<()> {
    let read: Vec<(PathBuf, &PathBuf)> = folders.iter().map(|folder| (disk::real_path(folder), folder)).collect();
    for target in written {
        transfer::refuse_output_in_golden(target)?;
        let real_target = disk::real_path(target);
        if let Some((_, folder)) = read.iter().find(|(folder, _)| real_target.starts_with(folder)) {
            let error = Diagnostic::in_file(folder, "it is being merged, so the result cannot go inside it");
            return Err(error.help("choose another `--out`"));
        }
    }
    Ok(())
}

/// Copies a scenario's own folder, and has its entry name the copies. The verdict stands without the golden that
/// waits there, so the loss of that is a warning.
fn copy_scenario(entry: &mut Entry, from: &Path, to: &Path) -> Result<Option<Diagnostic>> {
    relocate(entry, from, to);
    let own = disk::read(&from.join(RESULT_FILE)).ok().and_then(|bytes| serde_json::from_slice::<Value>(&bytes).ok());
    let list = |key: &str| own.as_ref().and_then(|own| own.get(key)).cloned().unwrap_or(json!([]));
    let save = |entry: &Entry| {
        let own = json!({
            "generator": disk::GENERATOR,
            "version": VERSION,
            "scenario": entry,
            "plots": list("plots"),
            "value_plots": list("value_plots"),
        });
        disk::write_ours(&to.join(RESULT_FILE), own.to_string().as_bytes())
    };
    // Before the rest, since it is by this file that the next merge knows the folder.
    save(entry)?;
    transfer::copy_evidence(from, to)?;
    if !entry.pending {
        return Ok(None);
    }
    match transfer::copy_pending(from, to) {
        Ok(()) => Ok(None),
        // The fault is in what is being merged, and not in this machine.
        Err(error) if error.exit_status() == 2 => {
            entry.pending = false;
            save(entry)?;
            Ok(Some(error.help(format!("`{}` cannot be accepted from this output", entry.name))))
        }
        Err(error) => Err(error),
    }
}

/// Its images' paths are those of the machine that ran it. An image that did not arrive is dropped.
fn relocate(entry: &mut Entry, from: &Path, to: &Path) {
    // The way to its golden held only from that output.
    entry.picture.take_if(|_| from != to);
    let mut moves: BTreeMap<String, String> = BTreeMap::new();
    for frame in &mut entry.frames {
        frame.images.retain(|_, path| {
            let old = path.clone();
            let (folder, file) = old.rsplit_once(['/', '\\']).unwrap_or(("", &old));
            *path = shown(&to.join(file));
            moves.extend([(folder.to_owned(), shown(to)), (old.clone(), path.clone())]);
            from.join(file).is_file()
        });
    }
    let about_frames = entry.details.iter_mut().filter(|detail| detail.topic == Topic::Frames);
    for line in about_frames.flat_map(|detail| &mut detail.lines) {
        if let Some(new) = moves.get(line) {
            line.clone_from(new);
        }
    }
}
