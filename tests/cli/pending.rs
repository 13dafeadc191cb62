//! Goldens that wait in a run's output: `accept --from` and `review`.

use std::io::Write as _;
use std::process::Stdio;

use crate::support::*;

/// `a`, `b` and `c` have goldens. Then the first two change, and `d` is new.
fn changed() -> Project {
    let project = Project::new();
    let write = |name: &str, yaml: &str| _ = project.write(&format!("scenarios/{name}.yaml"), yaml);
    ["a", "b", "c"].into_iter().for_each(|name| write(name, SMALL));
    project.simtest("accept", 0);
    write("a", &SMALL.replace("intensity: 12", "intensity: 9"));
    write("b", &SMALL.replace("mass: 1", "mass: 1, velocity: [1, 0, 0]"));
    write("d", SMALL);
    project
}

fn statuses(project: &Project, arguments: &str, status: i32) -> Vec<Value> {
    project.json(arguments, status)["scenarios"].as_array().unwrap().iter().map(|one| one["status"].clone()).collect()
}

fn review(project: &Project, arguments: &str, keys: &str) -> String {
    let mut child = project.command(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(keys.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn what_is_taken_from_an_output_is_what_accept_would_have_written() {
    let (project, rerun) = (changed(), changed());
    project.simtest("run --shard 1/2 --out ci/one", 1);
    project.simtest("run --shard 2/2 --out ci/two", 1);
    std::fs::rename(project.path("ci"), project.path("downloaded")).unwrap();
    let before = project.files("downloaded");
    let output = Output::of(project.command("accept --from downloaded").envs(NO_DRIVER)).expect(0);
    assert!(
        output.stdout.contains("a  2 frames written, made by simtest 0.") && output.stdout.ends_with("3 accepted\n"),
        "{}",
        output.stdout
    );
    rerun.simtest("accept", 0);
    assert!(project.files("goldens") == rerun.files("goldens") && project.files("downloaded") == before);
    let shown = image::open(project.path("downloaded/one/a/main-0020.actual.png")).unwrap().into_rgba8();
    assert!(image::open(project.path("goldens/a/frames/main-0020.png")).unwrap().into_rgba8() == shown);
    assert_eq!(statuses(&project, "accept --from downloaded", 0), ["unchanged"; 3]);
}

#[test]
fn output_of_other_inputs_or_damaged_or_of_another_adapter_is_not_taken() {
    let project = changed();
    project.simtest("run --out ci", 1);
    let before = project.files("goldens");
    project.edit("scenarios/a.yaml", "intensity: 9", "intensity: 8").edit(
        "ci/b/pending.golden/poses.csv",
        "ball",
        "bell",
    );
    let waiting = "ci/d/pending.golden/golden.json";
    project.write(waiting, hashed(project.read(waiting).replace("llvmpipe", "Voodoo2").parse().unwrap()));
    assert_eq!(statuses(&project, "accept --from ci", 2), ["refused", "error", "error"]);
    assert!(project.simtest("accept --from ci -f a", 1).stderr.contains("that run had another `a.yaml`"));
    assert!(project.files("goldens") == before);
    project.simtest("accept --from ci --filter d --any-adapter", 0);
    assert!(project.simtest("accept --from ci --filter c", 2).stderr.contains("holds no golden to accept"));
    project.simtest("accept --from nowhere", 2).says("there is no such folder");
}

#[test]
fn a_name_in_an_output_never_chooses_where_a_golden_goes() {
    let project = changed();
    project.simtest("run --out ci", 1);
    project.edit("ci/d/pending.json", "\"d\"", "\"../escaped\"").write("ci/a/pending.golden/extra.sh", "");
    assert!(project.simtest("accept --from ci", 0).stderr.contains("`../escaped`"));
    assert!(!["escaped", "goldens/d", "goldens/a/extra.sh"].iter().any(|name| project.path(name).exists()));
}

#[test]
fn nothing_waits_after_a_failed_expectation_a_pass_an_error_or_frames_that_were_not_drawn() {
    let waits = |project: &Project| project.path("simtest-out/case/pending.golden").exists();
    let project = Project::accepted(SMALL);
    let moved = SMALL.replace("mass: 1", "mass: 1, velocity: [1, 0, 0]");
    let then = [
        (format!("{moved}expect: [{{value: ball.x, always: [0, 1]}}]"), "run", 1),
        (SMALL.to_owned(), "run", 0),
        ("steps: x".to_owned(), "run", 2),
        (moved.clone(), "run --no-render", 1),
    ];
    for (yaml, command, status) in then {
        assert!(project.case(&moved).verdict("run", 1)["pending"] == true && waits(&project));
        assert!(project.case(yaml).verdict(command, status)["pending"] == false && !waits(&project));
    }
}

#[test]
fn review_accepts_rejects_and_skips_each_alone() {
    let project = changed();
    assert!(review(&project, "review", "").contains("nothing waits"));
    project.simtest("run", 1);
    let told = review(&project, "review", "what?\nabort\nr\nSkip\naccept\n");
    insta::with_settings!({filters => [(r"[\d,.]+ (pixels?|by over|levels?)", "N $1"), (r"\d+\.\d+\.\d+", "[version]")]}, { insta::assert_snapshot!(told) });
    assert!(!project.path("simtest-out/a").exists() && !project.path("simtest-out/d").exists());
    assert!(review(&project, "review", "").ends_with("0 accepted, 0 rejected, 1 left\n"));
    assert_eq!(statuses(&project, "run", 1), ["fail", "fail", "pass", "pass"]);
    assert!(review(&project, "review", "A\n").ends_with("2 accepted, 0 rejected, 0 left\n"));
    project.simtest("run", 0);
}

#[test]
fn a_users_files_in_the_output_folder_are_left_alone() {
    let project = changed();
    let own = [
        "results.json",
        "report.html",
        "a/result.json",
        "a/detail.js",
        "a/pending.golden/notes.txt",
        "c/pending.json",
        "a/main-0000.actual.png",
    ];
    own.iter().for_each(|name| _ = project.write(&format!("out/{name}"), "mine"));
    assert!(project.simtest("run --out out", 1).stderr.contains("a file that simtest did not write is there"));
    project.simtest("accept --out out", 0);
    own.iter().for_each(|name| assert_eq!(project.read(&format!("out/{name}")), "mine"));
}

#[test]
fn review_does_not_accept_what_has_replaced_the_golden_that_it_showed() {
    let project = Project::accepted(SMALL);
    let before = project.files("goldens");
    project.edit(CASE, "intensity: 12", "intensity: 9").simtest("run", 1);
    let mut child =
        project.command("review").stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    project.edit(CASE, "intensity: 9", "intensity: 3").simtest("run", 1);
    child.stdin.take().unwrap().write_all(b"a\n").unwrap();
    assert!(String::from_utf8(child.wait_with_output().unwrap().stderr).unwrap().contains("replaced what was shown"));
    assert!(project.files("goldens") == before);
}

#[test]
fn output_that_drew_nothing_takes_no_frames_away() {
    let project = Project::new();
    project.case(SMALL).simtest("run --no-render --out ci", 1);
    project.simtest("accept", 0);
    assert!(project.simtest("accept --from ci", 1).stderr.contains("would be lost"));
    project.simtest("run", 0);
}

#[test]
fn namesakes_of_two_suites_cannot_share_an_output_folder() {
    let project = Project::new();
    project.write("x/scenarios/a.yaml", SMALL).write("y/scenarios/a.yaml", SMALL);
    assert!(project.simtest("run x y --out o", 2).stderr.contains("share the output folder"));
}
