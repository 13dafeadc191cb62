//! `init`: writes the files of a first project. It never replaces one.

use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::scenario::Project;
use crate::suite::{Case, SCENARIOS, select_file};

const SCENARIO: &str = include_str!("project/door.yaml");
const SETTINGS: &str = include_str!("project/simtest.yaml");
const GIT_IGNORE: &str = "/simtest-out/\n";
const GIT_ATTRIBUTES: &str = include_str!("project/gitattributes");

pub struct NewProject {
    pub folder: PathBuf,
    pub written: Vec<PathBuf>,
    /// Those that were there already.
    pub kept: Vec<PathBuf>,
    /// Its one scenario, which has no golden yet.
    pub cases: Vec<Case>,
}

/// It can be run again until there is a golden, as it must be once a missing driver has been installed.
pub fn new_project(folder: &Path) -> Result<NewProject> {
    let (scenario, golden) = (folder.join(SCENARIOS).join("door.yaml"), folder.join("goldens").join("door"));
    let is_foreign = disk::is_taken(&scenario) && !disk::read(&scenario).is_ok_and(|own| own == SCENARIO.as_bytes());
    if is_foreign || disk::is_taken(&golden) {
        return Err(Diagnostic::in_file(if is_foreign { &scenario } else { &golden }, "it is there already")
            .help("check this project with `simtest run`, or give `init` another folder"));
    }
    disk::create_folder(disk::folder_of(&scenario))?;
    let (mut written, mut kept) = (Vec::new(), Vec::new());
    let files = [
        (settings_file(folder), SETTINGS),
        (folder.join(".gitignore"), GIT_IGNORE),
        (folder.join(".gitattributes"), GIT_ATTRIBUTES),
        (scenario.clone(), SCENARIO),
    ];
    for (path, text) in files {
        if disk::is_taken(&path) {
            kept.push(path);
        } else {
            disk::write_new(&path, text.as_bytes())?;
            written.push(path);
        }
    }
    Ok(NewProject { folder: folder.to_owned(), written, kept, cases: select_file(&scenario)? })
}

/// The one that is there, however it is spelt: a new `simtest.yaml` would take the place of a `simtest.yml`.
fn settings_file(folder: &Path) -> PathBuf {
    let spellings = Project::FILE_NAMES.map(|name| folder.join(name));
    spellings.iter().find(|file| disk::is_taken(file)).unwrap_or(&spellings[0]).clone()
}
