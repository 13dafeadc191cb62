//! `lint`: finds the faults of models and material scripts.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Place, Result, shown};
use crate::disk::{self, Inputs};
use crate::import::lint::{self, Standards};
pub use crate::import::lint::{Finding, Need, Profile, Rule};
use crate::import::{self, Options};
use crate::scenario::Project;
use crate::suite::assets::{self, project_for};
use crate::suite::jobs::in_order;

pub struct LintChoices {
    pub options: Options,
    /// In place of the project's.
    pub profile: Option<Profile>,
    /// Beside what the project allows.
    pub allowed: Vec<Rule>,
    /// Every warning is an error.
    pub strict: bool,
}

#[derive(Default)]
pub struct Linted {
    pub files: usize,
    pub faults: Vec<Fault>,
    /// How many more were found, and are allowed.
    pub allowed: usize,
}

pub struct Fault {
    /// The one that was linted, or the model that it wraps. The fault may lie in a file that this names.
    pub file: PathBuf,
    pub finding: Finding,
    pub is_error: bool,
}

impl Linted {
    pub fn exit_status(&self) -> u8 {
        let status = |fault: &Fault| if fault.finding.rule == Rule::Unreadable { 2 } else { u8::from(fault.is_error) };
        self.faults.iter().map(status).max().unwrap_or(0)
    }
}

pub fn lint(paths: &[PathBuf], choices: &LintChoices, jobs: NonZeroUsize) -> Result<Linted> {
    let files = files_of(paths)?;
    let mut collector = Collector::default();
    let take = |(file, project): &(PathBuf, Arc<Project>), examined: Option<Examined>| {
        let examined = examined.unwrap_or_else(|| {
            Examined::unreadable(Diagnostic::in_file(file, "simtest itself failed to read it").help("this is a bug"))
        });
        collector.add(file, examined, choices, project);
    };
    in_order(&files, jobs, |(file, project)| examine(file, choices, project), take);
    Ok(collector.linted)
}

/// Each once, with its project.
fn files_of(paths: &[PathBuf]) -> Result<Vec<(PathBuf, Arc<Project>)>> {
    let (mut files, mut seen) = (Vec::new(), BTreeSet::new());
    for path in paths {
        let project = Arc::new(project_for(path)?);
        for file in assets::below(path, |file| import::is_model(file) || import::is_script(file))? {
            if seen.insert(disk::path_from(Path::new(""), &file)) {
                files.push((file, project.clone()));
            }
        }
    }
    Ok(files)
}

/// Puts the findings of all files together.
#[derive(Default)]
struct Collector {
    linted: Linted,
    /// Where each material was first defined.
    materials: BTreeMap<String, Place>,
    /// A material script's faults are found again through each mesh that uses it, and count once.
    known: BTreeSet<FindingKey>,
}

/// Two findings that have the same are one.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct FindingKey {
    rule: Rule,
    /// A file, a line and a column.
    place: Option<(String, usize, usize)>,
    message: Option<String>,
    is_allowed: bool,
}

impl Collector {
    fn add(&mut self, file: &Path, examined: Examined, choices: &LintChoices, project: &Project) {
        let Examined { mut findings, defined, wrapped } = examined;
        self.linted.files += 1;
        findings.extend(defined.into_iter().filter_map(|(name, place)| clash(&mut self.materials, name, place)));
        for finding in findings {
            let (rule, details) = (finding.rule, finding.diagnostic.details());
            // An entity's file and its model would both tell of the model's faults.
            let about = wrapped.as_deref().filter(|model| details.message.starts_with(&shown(model))).unwrap_or(file);
            let placed_in = details.place.as_ref().map(|place| Path::new(&place.file));
            let is_allowed = choices.allowed.contains(&rule)
                || [file, about].into_iter().chain(placed_in).any(|file| project.allows(rule, file));
            if !self.known.insert(FindingKey::of(&finding, is_allowed)) {
                continue;
            }
            if is_allowed {
                self.linted.allowed += 1;
            } else {
                let is_error = choices.strict || rule.is_error(choices.profile.or(project.profile));
                self.linted.faults.push(Fault { file: about.to_owned(), finding, is_error });
            }
        }
    }
}

impl FindingKey {
    fn of(finding: &Finding, is_allowed: bool) -> Self {
        let details = finding.diagnostic.details();
        let place = details.place.as_ref().map(|place| (place.file.clone(), place.line, place.column));
        let is_about_a_name = finding.rule == Rule::DuplicateMaterialName && place.is_some();
        let message = (!is_about_a_name).then(|| details.message.clone());
        Self { rule: finding.rule, place, message, is_allowed }
    }
}

struct Examined {
    findings: Vec<Finding>,
    /// The materials that a script defines.
    defined: Vec<(String, Place)>,
    /// The model that an entity's file names.
    wrapped: Option<PathBuf>,
}

impl Examined {
    fn unreadable(diagnostic: Diagnostic) -> Self {
        Self { findings: vec![Finding { rule: Rule::Unreadable, diagnostic }], defined: Vec::new(), wrapped: None }
    }
}

fn examine(file: &Path, choices: &LintChoices, project: &Project) -> Examined {
    let standards = Standards { profile: choices.profile.or(project.profile), limits: project.limits_for(file) };
    let (options, inputs) = (choices.options, &mut Inputs::beside(file));
    let read = if import::is_script(file) {
        import::load_script(file, &project.search, inputs).map(|(defined, notes)| (None, notes, defined))
    } else {
        import::load_model(file, options, &project.search, inputs)
            .map(|read| (Some(read.model), read.notes, Vec::new()))
    };
    read.map_or_else(Examined::unreadable, |(model, notes, defined)| Examined {
        wrapped: notes.wrapped.clone(),
        findings: lint::findings(file, model.as_ref(), options, notes, &standards),
        defined,
    })
}

/// OpenClonk has one set of material names for a whole game.
fn clash(materials: &mut BTreeMap<String, Place>, name: String, place: Place) -> Option<Finding> {
    let first = materials.entry(name.clone()).or_insert_with(|| place.clone());
    (first.file != place.file).then(|| {
        let error =
            Diagnostic::input(format!("the material `{name}` is also defined at {}:{}", first.file, first.line));
        let diagnostic = error.at(place).help("give each a name of its own, starting with its object's");
        Finding { rule: Rule::DuplicateMaterialName, diagnostic }
    })
}
