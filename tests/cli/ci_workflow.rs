//! Runs the simtest steps of the workflow that users copy, as GitHub would, in a scratch repository.
#![cfg(unix)]

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_yaml::Value as Yaml;

use crate::ci::{FALL, commands};
use crate::support::*;

const WORKFLOW: &str = include_str!("../../examples/github/simtest.yml");

fn bash(folder: &Path, script: &str) -> Command {
    let program = Path::new(env!("CARGO_BIN_EXE_simtest")).parent().unwrap();
    let mut command = Command::new("bash");
    command.args(["-eo", "pipefail", "-c", script]).current_dir(folder).env("GITHUB_ACTIONS", "true");
    command.env("PATH", format!("{}:{}", program.display(), std::env::var("PATH").unwrap()));
    command.env("GIT_CONFIG_GLOBAL", "/dev/null").env("GITHUB_WORKSPACE", folder);
    command
}

/// The one script of a job that calls simtest on this event.
fn script<'a>(job: &'a Yaml, event: &str) -> &'a str {
    let applies = |step: &&Yaml| match step["if"].as_str() {
        Some("github.event_name == 'pull_request'") => event == "pull_request",
        Some("github.event_name != 'pull_request'") => event != "pull_request",
        _ => true,
    };
    let scripts = job["steps"].as_sequence().unwrap().iter().filter(applies).filter_map(|step| step["run"].as_str());
    let scripts = Vec::from_iter(scripts.filter(|script| script.lines().any(|line| line.starts_with("simtest "))));
    assert_eq!(scripts.len(), 1);
    scripts[0]
}

/// The script of a job's step that has this name.
fn named<'a>(job: &'a Yaml, name: &str) -> &'a str {
    job["steps"].as_sequence().unwrap().iter().find(|step| step["name"] == name).unwrap()["run"].as_str().unwrap()
}

/// The `path` of a job's last step that uses this action.
fn path_of<'a>(job: &'a Yaml, action: &str) -> &'a str {
    let uses = |step: &&Yaml| step["uses"].as_str().is_some_and(|uses| uses.starts_with(action));
    job["steps"].as_sequence().unwrap().iter().rfind(uses).unwrap()["with"]["path"].as_str().unwrap()
}

/// Gives the report job's machine, its log, and the file that it uploads.
fn run_workflow(repository: &Project, event: &str, lost: Option<u64>) -> (Project, Output, String) {
    let workflow: Yaml = serde_yaml::from_str(WORKFLOW).unwrap();
    let (shard, report, machine) = (&workflow["jobs"]["shard"], &workflow["jobs"]["report"], Project::new());
    let numbers = shard["strategy"]["matrix"]["shard"].as_sequence().unwrap();
    for number in numbers.iter().map(|number| number.as_u64().unwrap()).filter(|number| Some(*number) != lost) {
        let (runner, share) = (Project::new(), shard["env"]["SHARD"].as_str().unwrap());
        let share = share.replace("${{ matrix.shard }}", &number.to_string());
        let share = share.replace("${{ strategy.job-total }}", &numbers.len().to_string());
        let clone = format!("git clone -q --depth 2 'file://{}' work", repository.path("").display());
        Output::of(&mut bash(&runner.path(""), &clone)).expect(0);
        let mut step = bash(&runner.path("work"), script(shard, event));
        let output = Output::of(step.env("SHARD", share).env("RUNNER_TEMP", runner.path("")));
        assert!(output.status < 2, "{}", output.stderr);
        Output::of(&mut bash(&runner.path("work"), named(shard, "Pack the output"))).expect(0);
        let (artifact, downloads) =
            (path_of(shard, "actions/upload-artifact"), path_of(report, "actions/download-artifact"));
        let bytes = fs::read(runner.path(&format!("work/{artifact}"))).unwrap();
        machine.write(&format!("{downloads}/simtest-shard-{number}/{artifact}"), bytes);
    }
    Output::of(&mut bash(&machine.path(""), named(report, "Unpack them"))).expect(0);
    let mut step = bash(&machine.path(""), script(report, event));
    let output = Output::of(step.env("GITHUB_STEP_SUMMARY", machine.path("summary")));
    Output::of(&mut bash(&machine.path(""), named(report, "Pack the output")));
    (machine, output, path_of(report, "actions/upload-artifact").to_owned())
}

#[test]
fn a_pull_request_fails_on_what_it_changed_and_its_artifact_mends_that() {
    let project = Project::new();
    let git = |script: &str| {
        let script = format!("git() {{ command git -c user.name=t -c user.email=t@example.com \"$@\"; }}; {script}");
        Output::of(&mut bash(&project.path(""), &script)).expect(0);
    };
    ["a", "b", "c", "d"].iter().for_each(|name| _ = project.write(&format!("scenarios/{name}.yaml"), FALL));
    project
        .write("scenarios/tür 1?.yaml", SMALL)
        .write("simtest.yaml", "ignore_changes: ['*.md']")
        .simtest("accept", 0);
    git("git init -q -b main; git add -A; git commit -qm base; git switch -qc topic");
    project.edit("scenarios/tür 1?.yaml", "intensity: 12", "intensity: 6");
    git(
        "git commit -qam dim; echo >README.md; git add -A; git commit -qm more; git switch -q main; git merge -q --no-ff topic",
    );

    let (machine, output, artifact) = run_workflow(&project, "pull_request", None);
    let found = commands(&output.expect(1).stderr);
    assert_eq!((found.len(), &*found[0].1["file"]), (1, "scenarios/tür 1?.yaml"));
    assert!(machine.read("summary").starts_with("## ❌ simtest: 1 failed\n"));

    project.write("download/simtest-out.tar", fs::read(machine.path(&artifact)).unwrap());
    Output::of(&mut bash(&project.path(""), "tar -xf download/simtest-out.tar -C download")).expect(0);
    assert!(project.read("download/junit.xml").contains(r#"tests="1" skipped="0" failures="1""#));
    Output::of(project.command("accept --from download").envs(NO_DRIVER)).expect(0);
    fs::remove_dir_all(project.path("download")).unwrap();
    git("git add -A; git commit -qm accept");
    let (machine, output, _) = run_workflow(&project, "push", None);
    output.expect(0);
    assert!(machine.read("summary").starts_with("## ✅ simtest: 5 passed\n"));

    let (_, output, _) = run_workflow(&project, "push", Some(2));
    assert!(commands(&output.expect(2).stderr)[0].2.contains("no output of shard 2/4"));
}

#[test]
fn the_action_passes_on_its_arguments_as_words_and_its_verdict_as_its_status() {
    let action: Yaml = serde_yaml::from_str(include_str!("../../action.yml")).unwrap();
    let (project, runner) = (Project::accepted(FALL), Project::new());
    let step = |name: &str, arguments: &str| {
        let mut command = bash(&project.path(""), named(&action["runs"], name));
        command.env("RUNNER_TEMP", runner.path("")).env("GITHUB_STEP_SUMMARY", runner.path("summary"));
        Output::of(command.env("ARGS", arguments))
    };
    step("Run the scenarios", "").expect(0);
    project.write("scenarios/a $(b).yaml", FALL);
    step("Run the scenarios", "--no-render\n'scenarios/a $(b).yaml'").expect(1);
    assert!(runner.read("summary").contains("1 passed") && runner.read("summary").contains("a $(b)"));

    step("Pack the output", "").expect(0);
    Output::of(&mut bash(&runner.path(""), "tar -xf simtest-out.tar")).expect(0);
    assert!(runner.read("junit.xml").contains(r#"tests="1" skipped="0" failures="1""#));
}

#[test]
fn the_pre_commit_hook_takes_every_format_that_is_a_model() {
    let hooks: Yaml = serde_yaml::from_str(include_str!("../../.pre-commit-hooks.yaml")).unwrap();
    let files = hooks[0]["files"].as_str().unwrap().replace('\\', "");
    let endings = Vec::from_iter(files.split(['(', '|', ')']));
    let message = Project::new().write("a.blend", "").simtest("inspect a.blend", 2).stderr;
    let known = Vec::from_iter(message.split_once("simtest reads").unwrap().1.split('`').skip(1).step_by(2));
    assert!(known.len() > 10);
    for ending in known.into_iter().filter(|ending| !ending.starts_with(".skeleton") && *ending != ".dbo") {
        assert!(endings.contains(&&ending[1..]), "{ending}");
    }
}
