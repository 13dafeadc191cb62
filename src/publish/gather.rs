//! Finds the outputs of runs in some folders, and refuses them unless they make one whole.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::files::RESULTS_FILE;
use super::roll::{self, Roll};
use crate::diagnostic::{Diagnostic, Result, shown};
use crate::disk;
use crate::output::{RESULT_FILE, transfer};
use crate::report::json::VERSION;
use crate::report::{Entry, Results, Status};
use crate::suite::Shard;

const FETCH_AGAIN: &str = "fetch the run's output again";

/// What one `simtest run` left, or one test of `cargo test`.
pub struct Part {
    /// The file that it was read from.
    pub file: PathBuf,
    /// The folder that holds its scenarios' own folders.
    pub root: PathBuf,
    pub results: Results,
    kind: Kind,
}

enum Kind {
    Run,
    Test(Option<Roll>),
}

impl Part {
    fn as_test(&self) -> Option<Option<&Roll>> {
        if let Kind::Test(roll) = &self.kind { Some(roll.as_ref()) } else { None }
    }
}

/// What is wrong, unless every test that was selected is among them.
pub fn absent_tests(parts: &[Part]) -> Option<Diagnostic> {
    roll::absence(&Vec::from_iter(parts.iter().filter_map(Part::as_test)))
}

/// Tests that were not run again have left their results from before.
fn without_stale_tests(parts: Vec<Part>) -> Vec<Part> {
    let (tests, mut kept): (Vec<Part>, Vec<Part>) = parts.into_iter().partition(|part| part.as_test().is_some());
    let latest = roll::latest(&Vec::from_iter(tests.iter().map(|test| (&*test.root, test.as_test().flatten()))));
    kept.extend(tests.into_iter().zip(latest).filter_map(|(test, is_latest)| is_latest.then_some(test)));
    kept
}

pub fn gather(folders: &[PathBuf]) -> Result<Vec<Part>> {
    let mut parts = Vec::new();
    for folder in folders {
        if !folder.is_dir() {
            return Err(Diagnostic::in_file(folder, "there is no such folder")
                .help("name the output folders of runs, or a folder that holds them"));
        }
        let before = parts.len();
        search(folder, &mut parts)?;
        if parts.len() == before {
            return Err(Diagnostic::in_file(folder, "it holds no output of simtest").help(format!(
                "`simtest run` leaves a {RESULTS_FILE}, and `cargo test` a {RESULT_FILE} for each scenario"
            )));
        }
    }
    let parts = without_stale_tests(parts);
    check_shards(&parts)?;
    check_names(&parts)?;
    Ok(parts)
}

/// Below a `results.json`, what it does not list is left from earlier runs. Hidden folders are passed over.
fn search(top: &Path, parts: &mut Vec<Part>) -> Result<()> {
    let mut walk = walkdir::WalkDir::new(top).follow_links(true).sort_by_file_name().into_iter();
    while let Some(found) = walk.next() {
        let found = found.map_err(|error| Diagnostic::in_file(top, format!("cannot list it: {error}")))?;
        if !found.file_type().is_dir() {
            continue;
        }
        let folder = found.path();
        let suite = folder.join(RESULTS_FILE);
        if found.depth() > 0 && disk::file_name(folder).starts_with('.') {
            walk.skip_current_dir();
        } else if suite.is_file() {
            parts.push(Part::checked(read(&suite)?, &suite, folder)?);
            walk.skip_current_dir();
        } else if folder.join(RESULT_FILE).is_file() {
            parts.push(read_test(folder, top)?);
        }
    }
    Ok(())
}

/// What one test left in its scenario's own folder, which lies below `top`.
fn read_test(folder: &Path, top: &Path) -> Result<Part> {
    let file = folder.join(RESULT_FILE);
    let Own { scenario: entry, roll } = read(&file)?;
    let name = entry.name.clone();
    let root = folder.ancestors().nth(name.split('/').count()).unwrap_or(top);
    let mut part = Part::checked(Results::new(vec![entry], None), &file, root)?;
    if !folder.ends_with(&name) {
        let cause = format!("it is the result of `{name}`, in a folder of another name");
        return Err(Diagnostic::in_file(&file, cause).help("keep the output folder as the run left it"));
    }
    part.results.orphans.extend(roll.iter().flat_map(|roll| roll.orphans.clone()));
    part.kind = Kind::Test(roll);
    Ok(part)
}

/// A scenario's own result.
#[derive(serde::Deserialize)]
struct Own {
    scenario: Entry,
    roll: Option<Roll>,
}

fn read<T: DeserializeOwned>(file: &Path) -> Result<T> {
    let all: Value = serde_json::from_slice(&disk::read(file)?).map_err(|error| damaged(file, error))?;
    match all["version"].as_u64().filter(|_| all["generator"] == disk::GENERATOR) {
        None => {
            Err(Diagnostic::in_file(file, "simtest did not write it").help("name only folders of simtest's output"))
        }
        Some(version) if version > u64::from(VERSION) => {
            let cause = format!("a newer simtest wrote it, in format {version}; this one reads up to {VERSION}");
            Err(Diagnostic::in_file(file, cause).help("merge with the version that ran the scenarios"))
        }
        Some(_) => serde_json::from_value(all).map_err(|error| damaged(file, error)),
    }
}

fn damaged(file: &Path, how: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::in_file(file, format!("it is damaged: {how}")).help(FETCH_AGAIN)
}

impl Part {
    fn checked(results: Results, file: &Path, root: &Path) -> Result<Self> {
        if results.unfinished {
            let why = results.scenarios.first().and_then(|entry| entry.message.as_deref()).unwrap_or_default();
            return Err(Diagnostic::in_file(file, format!("it holds no verdict: {why}")).help("run that shard again"));
        }
        for Entry { name, status, exit_status, .. } in &results.scenarios {
            if !transfer::stays_inside(name) {
                return Err(damaged(file, format!("the name `{name}` is not that of a folder inside the output")));
            }
            if !matches!(
                (status, exit_status),
                (Status::Pass | Status::Skipped, 0) | (Status::Fail | Status::New, 1) | (Status::Error, 2 | 3)
            ) {
                let status = status.word();
                return Err(damaged(file, format!("no run gives `{name}` the status `{status}` with {exit_status}")));
            }
        }
        if let Some(Shard { number, count }) = results.shard.filter(|shard| !(1..=shard.count).contains(&shard.number))
        {
            return Err(damaged(file, format!("there is no shard {number}/{count}")));
        }
        Ok(Self { file: file.to_owned(), root: root.to_owned(), results, kind: Kind::Run })
    }

    fn described(&self) -> String {
        let shard = self.results.shard.map(|shard| format!("shard {}/{}", shard.number, shard.count));
        format!("{} is {}", shown(&self.file), shard.as_deref().unwrap_or("no shard"))
    }
}

fn check_shards(parts: &[Part]) -> Result<()> {
    let count_of = |part: &Part| part.results.shard.map(|shard| shard.count);
    if let Some(other) = parts.iter().find(|part| count_of(part) != count_of(&parts[0])) {
        let error = Diagnostic::input(format!("{}, but {}", parts[0].described(), other.described()));
        return Err(error.help("merge the shards of one run"));
    }
    let Some(count) = count_of(&parts[0]) else { return Ok(()) };
    let mut by_number = BTreeMap::new();
    for (shard, part) in parts.iter().filter_map(|part| part.results.shard.zip(Some(part))) {
        if let Some(twin) = by_number.insert(shard.number, part) {
            let error = Diagnostic::input(format!("{}, and so is {}", twin.described(), shown(&part.file)));
            return Err(error.help("merge each shard once"));
        }
    }
    let missing = (1..=count).filter(|number| !by_number.contains_key(number));
    let missing: Vec<String> = missing.take(8).map(|number| format!("{number}/{count}")).collect();
    if !missing.is_empty() {
        let more = if count - by_number.len() > missing.len() { " and more" } else { "" };
        let error = Diagnostic::input(format!("there is no output of shard {}{more}", missing.join(", ")));
        return Err(error.help("see whether its job finished, and give each shard's output a folder of its own"));
    }
    Ok(())
}

fn check_names(parts: &[Part]) -> Result<()> {
    let mut owners: BTreeMap<&str, &Part> = BTreeMap::new();
    for (entry, part) in parts.iter().flat_map(|part| part.results.scenarios.iter().map(move |entry| (entry, part))) {
        if let Some(twin) = owners.insert(&entry.name, part) {
            let files = format!("{} and {}", shown(&twin.file), shown(&part.file));
            let error = Diagnostic::input(format!("`{}` has two results, in {files}", entry.name));
            return Err(error.help("merge outputs that share no scenario"));
        }
    }
    // Shards that were dealt from different lists may have left scenarios out between them.
    match parts.iter().find(|part| part.results.selection != parts[0].results.selection) {
        Some(part) => Err(Diagnostic::in_file(&part.file, "it is a shard of other scenarios than the rest are")
            .help("give every shard the same commit, paths, `--filter` and `--changed`")),
        None => Ok(()),
    }
}
