//! Finds the scenarios that paths name, and where each one's golden and output belong.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use crate::diagnostic::{Diagnostic, Result, shown};
use crate::disk;
use crate::golden::refuse_inside_golden;

const SCENARIOS: &str = "scenarios";

#[derive(Clone, Debug)]
pub struct Case {
    /// Its path below the nearest `scenarios` folder, without the extension.
    pub name: String,
    pub path: PathBuf,
    pub golden: PathBuf,
    pub out: PathBuf,
}

/// Folders to use in place of `goldens` and `simtest-out` beside the `scenarios` folder.
#[derive(Default)]
pub struct Folders {
    pub goldens: Option<PathBuf>,
    pub out: Option<PathBuf>,
}

/// The scenarios in these files and folders, in name order. With no paths, those in `scenarios`.
pub fn select(paths: &[PathBuf], folders: &Folders) -> Result<Vec<Case>> {
    let default = [PathBuf::from(SCENARIOS)];
    let mut cases: BTreeMap<PathBuf, Case> = BTreeMap::new();
    for path in if paths.is_empty() { &default } else { paths } {
        for file in scenario_files(path)? {
            let case = Case::new(&file, folders)?;
            if let Some(twin) = cases.get(&case.golden).filter(|twin| twin.path != case.path) {
                let cause = format!("it would share the golden {} with {}", shown(&case.golden), shown(&twin.path));
                return Err(Diagnostic::in_file(&case.path, cause).help("rename one of them"));
            }
            cases.insert(case.golden.clone(), case);
        }
    }
    let mut cases: Vec<Case> = cases.into_values().collect();
    cases.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(cases)
}

impl Case {
    pub fn new(file: &Path, folders: &Folders) -> Result<Self> {
        let path = absolute(file)?;
        let suite = suite_of(&path);
        let (root, base) =
            suite.map_or((disk::folder_of(&path), disk::folder_of(&path)), |suite| (disk::folder_of(suite), suite));
        let below = path.strip_prefix(base).unwrap_or(&path).with_extension("");
        if below.file_name().is_none() {
            return Err(Diagnostic::in_file(file, "a scenario's file needs a name before its extension"));
        }
        let within = |chosen: &Option<PathBuf>, usual| chosen.clone().unwrap_or_else(|| root.join(usual)).join(&below);
        Ok(Self {
            name: below.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"),
            golden: within(&folders.goldens, "goldens"),
            out: within(&folders.out, "simtest-out"),
            path,
        })
    }

    /// Refuses `a.yaml` beside a folder `a` of scenarios, whose goldens would lie inside its own,
    /// and any other way for a golden to end up with something inside it.
    pub(super) fn refuse_nesting(&self) -> Result<()> {
        refuse_inside_golden(disk::folder_of(&self.golden), "another cannot lie inside it")?;
        refuse_inside_golden(&self.out, "the images of a failure cannot go there")?;
        let folder = self.path.with_extension("");
        if suite_of(&self.path).is_some() && folder.is_dir() && scenario_files(&folder).is_ok() {
            let cause = format!("its golden would hold those of the scenarios in {}", shown(&folder));
            return Err(Diagnostic::in_file(&self.path, cause).help("rename the file or the folder"));
        }
        Ok(())
    }
}

/// The nearest `scenarios` folder above a file.
fn suite_of(file: &Path) -> Option<&Path> {
    file.ancestors().skip(1).find(|folder| folder.file_name() == Some(SCENARIOS.as_ref()))
}

/// Never empty.
fn scenario_files(path: &Path) -> Result<Vec<PathBuf>> {
    let is_partial = |file: &Path| disk::file_name(file).starts_with('_');
    if !path.is_dir() {
        if path.extension().is_none() && !path.exists() {
            let error = Diagnostic::in_file(path, "there is no such folder");
            return Err(
                error.help("name a scenario file or a folder of them, as in `simtest run scenarios/doors.yaml`")
            );
        }
        disk::open(path)?;
        if is_partial(path) {
            return Err(Diagnostic::in_file(path, "a file whose name starts with `_` is not run"));
        }
        return Ok(vec![path.to_owned()]);
    }
    let walk = walkdir::WalkDir::new(path).follow_links(true).into_iter();
    let mut files = Vec::new();
    for entry in walk.filter_entry(|entry| entry.depth() == 0 || !disk::file_name(entry.path()).starts_with('.')) {
        let entry = entry.map_err(|error| Diagnostic::in_file(path, format!("cannot list it: {error}")))?;
        if !entry.file_type().is_dir() && !is_partial(entry.path()) && is_scenario(entry.path()) {
            files.push(entry.into_path());
        }
    }
    if files.is_empty() {
        return Err(Diagnostic::in_file(path, "it holds no scenario").help("scenarios are `.yaml` files"));
    }
    Ok(files)
}

/// JSON is YAML too, but most `.json` files among assets are something else.
fn is_scenario(file: &Path) -> bool {
    match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("yaml" | "yml") => true,
        Some("json") => disk::read(file)
            .and_then(|bytes| disk::decode_text(file, &bytes))
            .is_ok_and(|text| text.contains("\"steps\"")),
        _ => false,
    }
}

/// Without `..`, which would mislead the search for the `scenarios` folder. Links are otherwise
/// left alone, so that a linked scenario belongs where its link is.
fn absolute(file: &Path) -> Result<PathBuf> {
    let resolve = || {
        let path = std::path::absolute(file)?;
        if path.components().all(|part| part != Component::ParentDir) {
            return Ok(path);
        }
        Ok(disk::folder_of(&path).canonicalize()?.join(path.file_name().unwrap_or_default()))
    };
    resolve().map_err(|error| disk::cannot_read(file, &error))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn check(file: &str, name: &str, golden: &str) {
        let case = Case::new(Path::new(file), &Folders::default()).unwrap();
        assert_eq!((&*case.name, &*case.golden), (name, &*std::path::absolute(golden).unwrap()));
    }

    #[test]
    fn names_and_goldens_follow_the_nearest_scenarios_folder() {
        check("/p/scenarios/a/b.yaml", "a/b", "/p/goldens/a/b");
        check("/p/scenarios/q/scenarios/v1.2.yaml", "v1.2", "/p/scenarios/q/goldens/v1.2");
        check("/p/loose/c.yaml", "c", "/p/loose/goldens/c");
    }
}
