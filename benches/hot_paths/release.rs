//! Races against simtest 0.1. Each side is judged by goldens of its own.

use std::process::Command;
use std::time::Duration;

use serde_json::Value;

use crate::project::{Cost, Project};
use crate::scenes;
use crate::targets::Race;

const COMMIT: &str = "522a473";
const OURS: &str = env!("CARGO_BIN_EXE_simtest");

/// Ours, and the release's.
fn programs() -> [String; 2] {
    let theirs = std::env::var("SIMTEST_RELEASE");
    [OURS.to_owned(), theirs.unwrap_or_else(|_| panic!("set SIMTEST_RELEASE to a release build of commit {COMMIT}"))]
}

/// The scenarios that the release came with.
fn its_scenarios() -> Project {
    let project = Project::of([]);
    let archive = Command::new("git").args(["archive", COMMIT, "scenarios"]).output().unwrap();
    assert!(archive.status.success(), "this needs a clone that has commit {COMMIT}");
    std::fs::write(project.path("a.tar"), archive.stdout).unwrap();
    project.run("tar", "-xf a.tar", 0);
    project
}

fn race(projects: [Project; 2], arguments: &'static str) -> Race {
    let side = |project: Project, program: String| {
        project.run(&program, &arguments.replacen("run", "accept", 1), 0);
        move || project.run(&program, arguments, 0)
    };
    let ([ours, theirs], [our_program, their_program]) = (projects, programs());
    Race::new(side(ours, our_program), side(theirs, their_program))
}

pub fn race_on_its_own(arguments: &'static str) -> Race {
    race([its_scenarios(), its_scenarios()], arguments)
}

/// `more` is added to our side's scenario.
pub fn race_pile(more: &str) -> Race {
    race([more, ""].map(|more| Project::of([scenes::pile(1000, 600) + more])), "run --no-render")
}

/// By the device's own timestamps.
pub fn race_stencil() -> Race {
    let [ours, theirs] = programs().map(|program| {
        let project = its_scenarios();
        move || -> Cost {
            let arguments = ["bench", "scenarios/doors.yaml", "--format", "json"];
            let output = Command::new(&program).args(arguments).current_dir(project.path("")).output().unwrap();
            let report: Value = serde_json::from_slice(&output.stdout).unwrap();
            let mut paths = report["scenarios"][0]["bench"]["paths"].as_array().unwrap().iter();
            let stencil = paths.find(|times| times["path"] == "stencil").unwrap();
            Duration::from_secs_f64(stencil["total_ms"].as_f64().unwrap() / 1e3).into()
        }
    });
    Race::new(ours, theirs)
}
