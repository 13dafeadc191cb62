//! One scenario of a suite: its name, and where its golden and output belong.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::jobs::contained;
use crate::diagnostic::{Diagnostic, Result, shown};
use crate::disk;
use crate::facts;
use crate::golden::{self, refuse_inside_golden};
use crate::scenario::{self, Project, Scenario, Substitutes, Variant};

pub const SCENARIOS: &str = "scenarios";

#[derive(Clone, Debug)]
pub struct Case {
    /// Its path below the nearest `scenarios` folder, without the extension, and then the name of its `for_each` case.
    pub name: String,
    pub path: PathBuf,
    pub golden: PathBuf,
    pub out: PathBuf,
    pub project: Arc<Project>,
    /// If it has no golden because its model has been moved. Only a run that knows the orphans can tell.
    pub moved: Option<Move>,
    kind: Kind,
}

/// A model's two paths.
#[derive(Clone, Debug)]
pub struct Move {
    pub from: PathBuf,
    pub to: PathBuf,
}

#[derive(Clone, Debug)]
enum Kind {
    WholeFile,
    Variant(Variant),
    /// It could not be told what cases the file has.
    Broken(Diagnostic),
}

/// Folders to use in place of `goldens` and `simtest-out` beside the `scenarios` folder.
#[derive(Default)]
pub struct Folders {
    pub goldens: Option<PathBuf>,
    pub out: Option<PathBuf>,
}

impl Case {
    pub(super) fn new(file: &Path, folders: &Folders, project: Arc<Project>) -> Result<Self> {
        let path = absolute(file)?;
        let suite = suite_of(&path);
        let base = suite.unwrap_or(disk::folder_of(&path));
        let root = suite.map_or(base, disk::folder_of);
        let below = path.strip_prefix(base).unwrap_or(&path).with_extension("");
        if below.file_name().is_none() {
            return Err(Diagnostic::in_file(file, "a scenario's file needs a name before its extension"));
        }
        let within = |chosen: &Option<PathBuf>, usual| chosen.clone().unwrap_or_else(|| root.join(usual)).join(&below);
        Ok(Self {
            name: below.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/"),
            golden: within(&folders.goldens, "goldens"),
            out: within(&folders.out.clone().or(project.out.clone()), "simtest-out"),
            path,
            project,
            moved: None,
            kind: Kind::WholeFile,
        })
    }

    /// For a file that lies outside the project whose settings it takes.
    pub fn of_project(file: &Path, project: Arc<Project>) -> Result<Self> {
        Self::new(file, &Folders::default(), project)
    }

    /// Itself, or the cases of its `for_each`.
    pub fn expanded(self) -> Vec<Self> {
        let case = |variant: Variant| Self {
            name: format!("{}/{}", self.name, variant.name),
            golden: self.golden.join(&variant.name),
            out: self.out.join(&variant.name),
            kind: Kind::Variant(variant),
            ..self.clone()
        };
        match contained(&self.name, || scenario::variants(&self.path, &self.project)) {
            Ok(Some(variants)) => variants.into_iter().map(case).collect(),
            Ok(None) => vec![self],
            Err(error) => vec![Self { kind: Kind::Broken(error), ..self }],
        }
    }

    /// Whether it stands for a file whose cases could not be told.
    pub fn is_broken(&self) -> bool {
        matches!(self.kind, Kind::Broken(_))
    }

    /// The folder that holds its own output folder, and the suite's report.
    pub fn out_root(&self) -> &Path {
        self.out.ancestors().nth(self.name.split('/').count()).unwrap_or(&self.out)
    }

    /// The folder that holds its golden, and those of its suite.
    pub fn golden_root(&self) -> &Path {
        self.golden.ancestors().nth(self.name.split('/').count()).unwrap_or(&self.golden)
    }

    /// The folder that its name starts from.
    pub fn suite(&self) -> &Path {
        suite_of(&self.path).unwrap_or(disk::folder_of(&self.path))
    }

    /// That folder, from the one of its suite's goldens.
    pub fn suite_from_goldens(&self) -> String {
        disk::path_from(self.golden_root(), self.suite())
    }

    /// Below these, a new file may give its `for_each` another case.
    pub fn glob_folders(&self) -> &[PathBuf] {
        if let Kind::Variant(variant) = &self.kind { variant.glob_folders() } else { &[] }
    }

    /// Its name without that of its `for_each` case.
    pub fn file_stem(&self) -> &str {
        let own = self.variant_name().map_or(0, |variant| variant.len() + 1);
        &self.name[..self.name.len() - own]
    }

    pub fn variant_name(&self) -> Option<&str> {
        if let Kind::Variant(variant) = &self.kind { Some(&variant.name) } else { None }
    }

    pub fn load(&self) -> Result<Scenario> {
        self.load_with(&Substitutes::new())
    }

    /// To be held against its golden: a model that is within tolerance of the facts there has their very numbers.
    pub fn load_as_recorded(&self) -> Result<Scenario> {
        let scenario = self.load()?;
        if scenario.scene.assets.is_empty() {
            return Ok(scenario);
        }
        let Some(recorded) = golden::facts_in(&self.golden) else { return Ok(scenario) };
        let substitutes = facts::as_recorded(&recorded, &scenario.scene.assets);
        if substitutes.is_empty() { Ok(scenario) } else { self.load_with(&substitutes) }
    }

    fn load_with(&self, substitutes: &Substitutes) -> Result<Scenario> {
        let mut scenario = match &self.kind {
            Kind::WholeFile => scenario::load(&self.path, &self.project, substitutes)?,
            Kind::Variant(variant) => variant.load(&self.project, substitutes)?,
            Kind::Broken(error) => return Err(error.clone()),
        };
        scenario.scene.world.name.clone_from(&self.name);
        Ok(scenario)
    }

    pub fn written(&self) -> Result<serde_json::Value> {
        if let Kind::Variant(variant) = &self.kind { variant.written() } else { scenario::written(&self.path) }
    }

    /// Refuses `a.yaml` beside a folder `a` of scenarios, whose goldens would lie inside its own,
    /// and any other way for a golden to end up with something inside it.
    pub fn refuse_nesting(&self) -> Result<()> {
        refuse_inside_golden(disk::folder_of(&self.golden), "another cannot lie inside it")?;
        refuse_inside_golden(&self.out, "the images of a failure cannot go there")?;
        let folder = self.path.with_extension("");
        if suite_of(&self.path).is_some() && folder.is_dir() && scenario_files(&folder, &Folders::default()).is_ok() {
            let cause = format!("its golden would hold those of the scenarios in {}", shown(&folder));
            return Err(Diagnostic::in_file(&self.path, cause).help("rename the file or the folder"));
        }
        Ok(())
    }
}

/// The first graphics adapter that any of their projects names.
pub fn adapter_of(cases: &[Case]) -> Option<String> {
    cases.iter().find_map(|case| case.project.adapter.clone())
}

/// The nearest `scenarios` folder above a file.
fn suite_of(file: &Path) -> Option<&Path> {
    file.ancestors().skip(1).find(|folder| folder.file_name() == Some(SCENARIOS.as_ref()))
}

/// Never empty.
pub(super) fn scenario_files(path: &Path, folders: &Folders) -> Result<Vec<PathBuf>> {
    let is_partial = |file: &Path| disk::file_name(file).starts_with('_');
    if !path.is_dir() {
        if path.extension().is_none() && !path.exists() {
            let error = Diagnostic::in_file(path, "there is no such folder");
            let help =
                "name a scenario file or a folder of them, or write one with `simtest init` or `simtest new MODEL`";
            return Err(error.help(help));
        }
        disk::open(path)?;
        if is_partial(path) {
            return Err(Diagnostic::in_file(path, "a file whose name starts with `_` is not run"));
        }
        return Ok(vec![path.to_owned()]);
    }
    let mut files = disk::files_below(path, usize::MAX)?;
    files.retain(|file| {
        !is_partial(file) && !Project::FILE_NAMES.contains(&disk::file_name(file)) && is_scenario(file, folders)
    });
    if files.is_empty() {
        return Err(Diagnostic::in_file(path, "it holds no scenario").help("scenarios are `.yaml` files"));
    }
    Ok(files)
}

/// JSON is YAML too, but most `.json` files among assets are something else.
fn is_scenario(file: &Path, folders: &Folders) -> bool {
    match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
        Some("yaml" | "yml") => true,
        Some("json") if refuse_inside_golden(file, "").is_err() || disk::is_ours(file) => false,
        Some("json") => has_a_scenarios_keys(file) || has_made_a_golden(file, folders),
        _ => false,
    }
}

/// In any encoding, so that a scenario which cannot be read is an error, and is not passed over.
fn has_a_scenarios_keys(json: &Path) -> bool {
    let text = disk::read(json).map(|bytes| disk::decode_any_text(&bytes)).unwrap_or_default();
    let is_cut_short = || serde_json::from_str::<serde::de::IgnoredAny>(&text).is_err_and(|error| error.is_eof());
    text.contains("\"steps\"") || text.contains("\"extends\"") || (text.contains("\"entities\"") && is_cut_short())
}

fn has_made_a_golden(file: &Path, folders: &Folders) -> bool {
    let goldens = Case::new(file, folders, Arc::default()).map(|case| golden::all_below(&case.golden));
    let mut inputs = goldens.iter().flatten().filter_map(|golden| golden::inputs_of(golden));
    inputs.any(|inputs| inputs.contains_key(disk::file_name(file)))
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
        let case = Case::new(Path::new(file), &Folders::default(), Arc::default()).unwrap();
        assert_eq!((&*case.name, &*case.golden), (name, &*std::path::absolute(golden).unwrap()));
    }

    #[test]
    fn names_and_goldens_follow_the_nearest_scenarios_folder() {
        check("/p/scenarios/a/b.yaml", "a/b", "/p/goldens/a/b");
        check("/p/scenarios/q/scenarios/v1.2.yaml", "v1.2", "/p/scenarios/q/goldens/v1.2");
        check("/p/loose/c.yaml", "c", "/p/loose/goldens/c");
    }
}
