//! Narrows a selection: by name, to a shard, or to what some changed files bear on.

use std::collections::BTreeSet;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::case::Case;
use super::jobs::in_order;
use super::orphans::Orphan;
use crate::diagnostic::{Diagnostic, Result, advice_for};
use crate::disk;
use crate::glob::Pattern;
use crate::golden;

/// Keeps the cases that any of the patterns picks.
pub fn filter(cases: Vec<Case>, patterns: &[String]) -> Result<Vec<Case>> {
    filter_by_name(cases, |case| (&case.name, case.is_broken()), patterns, "scenario")
}

/// A pattern that is a whole name picks that alone. Otherwise it is a glob if it has a wildcard, and a part of a name if not.
/// `name_of` also says whether the thing is a broken file, whose cases have no names.
pub fn filter_by_name<T>(
    all: Vec<T>,
    name_of: fn(&T) -> (&str, bool),
    patterns: &[String],
    noun: &str,
) -> Result<Vec<T>> {
    let names = Vec::from_iter(all.iter().map(name_of));
    let mut is_picked = vec![patterns.is_empty(); all.len()];
    for written in patterns {
        let pattern = Pattern::new(written);
        let is_whole = names.iter().any(|(name, _)| name == written);
        let picks = |&(name, is_broken): &(&str, bool)| {
            if is_broken && written.starts_with(&format!("{name}/")) {
                // The case that is wanted must not pass for want of a name.
                true
            } else if is_whole {
                name == written
            } else if pattern.is_wild() {
                pattern.covers(name)
            } else {
                name.contains(written)
            }
        };
        if !names.iter().any(picks) {
            let error = Diagnostic::input(format!("no {noun}'s name matches `{written}`"));
            return Err(error.help(advice_for(written, names.iter().map(|(name, _)| *name))));
        }
        is_picked.iter_mut().zip(&names).for_each(|(is_picked, name)| *is_picked |= picks(name));
    }
    Ok(picked(all, is_picked))
}

fn picked<T>(cases: Vec<T>, is_picked: impl IntoIterator<Item = bool>) -> Vec<T> {
    cases.into_iter().zip(is_picked).filter_map(|(case, is_picked)| is_picked.then_some(case)).collect()
}

/// The `number`th of `count`, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
pub struct Shard {
    pub number: usize,
    pub count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let numbers = text.split_once('/').and_then(|(number, count)| number.parse().ok().zip(count.parse().ok()));
        let shard = numbers.map(|(number, count)| Self { number, count });
        shard
            .filter(|shard| (1..=shard.count).contains(&shard.number))
            .ok_or("write K/N, with K from 1 to N, as in 2/4")
    }
}

impl Shard {
    /// They are dealt out in turn, so that the slow cases of one file do not land on one shard.
    pub fn of<T>(self, cases: Vec<T>) -> Vec<T> {
        picked(cases, (0..).map(|index| index % self.count + 1 == self.number))
    }
}

pub struct Affected {
    pub cases: Vec<Case>,
    pub orphans: Vec<Orphan>,
    /// The changed files that nothing is known to read. With any, every case is affected.
    pub unknown: Vec<PathBuf>,
}

/// The cases that read one of these files or folders, now or when their golden was made. One that does not load is too.
pub fn affected(cases: Vec<Case>, mut orphans: Vec<Orphan>, changed: &[PathBuf], jobs: NonZeroUsize) -> Affected {
    let changed: Vec<(&PathBuf, PathBuf)> = changed.iter().map(|written| (written, identity(written))).collect();
    let (mut is_known, mut is_picked) = (vec![false; changed.len()], Vec::new());
    in_order(&cases, jobs, dependencies, |case, found| {
        let (files, loads) = found.unwrap_or_default();
        let (golden, mut is_affected) = (identity(&case.golden), !loads);
        for ((_, path), is_known) in changed.iter().zip(&mut is_known) {
            let bears = path.starts_with(&golden)
                || files.range(path.clone()..).next().is_some_and(|file| file.starts_with(path));
            // A folder may hold anything else beside what is read.
            *is_known |= bears && !path.is_dir();
            is_affected |= bears;
        }
        is_picked.push(is_affected);
    });
    let is_ignored = |path: &Path| cases.iter().any(|case| case.project.ignores_change(path));
    let unknown = changed.iter().zip(is_known).filter(|((written, _), is_known)| !is_known && !is_ignored(written));
    let unknown: Vec<PathBuf> = unknown.map(|((written, _), _)| (*written).clone()).collect();
    if !unknown.is_empty() {
        return Affected { cases, orphans, unknown };
    }
    let changed: Vec<PathBuf> = changed.into_iter().map(|(_, path)| path).collect();
    orphans.retain(|orphan| orphan.depends_on(&changed));
    Affected { cases: picked(cases, is_picked), orphans, unknown }
}

/// The files that a case reads or once read, and whether it loads.
pub(super) fn dependencies(case: &Case) -> (BTreeSet<PathBuf>, bool) {
    let now = case.load().ok().map(|scenario| scenario.inputs);
    let then = golden::inputs_of(&case.golden).unwrap_or_default();
    let named =
        then.keys().chain(now.iter().flat_map(|inputs| inputs.keys())).map(|name| disk::mentioned_in(&case.path, name));
    (named.chain([case.path.clone()]).map(|path| identity(&path)).collect(), now.is_some())
}

/// Its real path, even if it is written with backslashes.
pub(super) fn identity(path: &Path) -> PathBuf {
    disk::real_path(path.to_string_lossy().replace('\\', "/").as_ref())
}
