//! Goldens whose scenario is gone.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::case::{Case, Folders, SCENARIOS};
use super::narrow::identity;
use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::golden::{self, Manifest, USUAL_SUITE};
use crate::output::pending;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Orphan {
    pub golden: PathBuf,
    /// Where its scenario's file would be, without the extension, were it no case of a `for_each`.
    stem: PathBuf,
    /// Otherwise it may be another suite's.
    is_certain: bool,
}

impl Orphan {
    /// Whether it holds one of these files or folders, or was made from one. They are real paths.
    pub(super) fn depends_on(&self, changed: &[PathBuf]) -> bool {
        let (golden, inputs) = (identity(&self.golden), golden::inputs_of(&self.golden).unwrap_or_default());
        // Its name does not say whether its last part is a file's or a case's.
        let files = [&self.stem, disk::folder_of(&self.stem)];
        let named = files.iter().flat_map(|file| inputs.keys().map(|input| disk::mentioned_in(file, input)));
        let read: Vec<PathBuf> = named.map(|file| identity(&file)).collect();
        changed.iter().any(|path| path.starts_with(&golden) || read.iter().any(|file| file.starts_with(path)))
    }
}

/// Those that lie where the goldens of these paths belong. `cases` must be all that the paths hold.
pub fn orphans(paths: &[PathBuf], folders: &Folders, cases: &[Case]) -> Vec<Orphan> {
    let owned: BTreeSet<PathBuf> = cases.iter().map(|case| identity(&case.golden)).collect();
    // What cases a broken file has is not known, nor what belongs below one whose golden would hold others.
    let spared: Vec<PathBuf> = cases
        .iter()
        .filter(|case| case.is_broken() || case.refuse_nesting().is_err())
        .map(|case| identity(&case.golden))
        .collect();
    let own_suites = OnceCell::new();
    let mut seen = BTreeSet::new();
    let mut found = Vec::new();
    for (place, top) in places(paths, folders, cases) {
        for golden in golden::all_below(&top) {
            let real = identity(&golden);
            let has_owner = owned.contains(&real) || spared.iter().any(|top| real.starts_with(top));
            if has_owner || disk::file_name(&golden) == pending::FOLDER {
                continue;
            }
            let ownership = ownership(&golden, &place, folders, || own_suites.get_or_init(|| suites_of(cases)));
            if ownership != Ownership::Theirs && seen.insert(real) {
                let stem = place.suite().join(golden.strip_prefix(place.golden_root()).unwrap_or(&golden));
                found.push(Orphan { golden, stem, is_certain: ownership == Ownership::Ours });
            }
        }
    }
    found.sort();
    found
}

/// The folders of goldens that the paths cover, each with a case that stands for its suite.
fn places(paths: &[PathBuf], folders: &Folders, cases: &[Case]) -> Vec<(Case, PathBuf)> {
    let (default, mut places) = ([PathBuf::from(SCENARIOS)], Vec::new());
    for path in if paths.is_empty() { &default } else { paths } {
        let file = if path.is_dir() { path.join("any.yaml") } else { path.clone() };
        let Ok(place) = Case::new(&file, folders, Arc::default()) else { continue };
        let top = if path.is_dir() { disk::folder_of(&place.golden).to_owned() } else { place.golden.clone() };
        places.push((place, top));

        let (real, mut suites) = (identity(path), BTreeSet::new());
        let below =
            cases.iter().filter(|case| suites.insert(case.suite()) && identity(case.suite()).starts_with(&real));
        places.extend(below.map(|case| (case.clone(), case.golden_root().to_owned())));
    }
    places
}

#[derive(PartialEq)]
enum Ownership {
    Ours,
    Theirs,
    Unknown,
}

/// Those that their goldens name, which are not where these scenarios are if the checkout has been moved or copied.
fn suites_of(cases: &[Case]) -> BTreeSet<String> {
    cases.iter().filter_map(|case| Manifest::read(&case.golden).ok()?.suite).collect()
}

/// Several suites may keep their goldens in one folder, and one's folder may lie in another's, so each golden names its suite.
fn ownership<'a>(
    golden: &Path,
    place: &Case,
    folders: &Folders,
    own_suites: impl Fn() -> &'a BTreeSet<String>,
) -> Ownership {
    let (root, is_shared) = (place.golden_root(), folders.goldens.is_some());
    let Ok(Manifest { suite, .. }) = Manifest::read(golden) else {
        return if is_shared { Ownership::Unknown } else { Ownership::Ours };
    };
    let from =
        |root: &Path| Some(identity(&root.join(suite.as_deref().unwrap_or(USUAL_SUITE)))).filter(|path| path.is_dir());
    let mut inner_roots = golden.ancestors().skip(1).take_while(|folder| *folder != root);
    if from(root) == Some(identity(place.suite())) || suite.as_ref().is_some_and(|suite| own_suites().contains(suite)) {
        Ownership::Ours
    } else if from(root).is_some() || (suite.is_some() && inner_roots.any(|inner| from(inner).is_some())) {
        Ownership::Theirs
    } else if suite.is_some() {
        Ownership::Unknown
    } else if is_shared && disk::file_name(place.suite()) != SCENARIOS {
        // Outside a `scenarios` folder, a name does not say where its file is.
        Ownership::Theirs
    } else {
        Ownership::Ours
    }
}

/// Deletes what simtest wrote of each, and the folder above if that is then empty.
pub fn prune(orphans: &[Orphan]) -> Result<()> {
    orphans.iter().try_for_each(|orphan| golden::refuse_newer(&orphan.golden))?;
    if let Some(Orphan { golden, .. }) = orphans.iter().find(|orphan| !orphan.is_certain) {
        let error = Diagnostic::in_file(golden, "it may be another suite's golden, so nothing is deleted");
        return Err(error
            .help("its golden.json is damaged, or its suite has moved; `accept` that suite, or delete it yourself"));
    }
    // Last to first, so that one inside another goes before it.
    for Orphan { golden, .. } in orphans.iter().rev() {
        golden::remove(golden)?;
        disk::remove_if_empty(disk::folder_of(golden));
    }
    Ok(())
}
