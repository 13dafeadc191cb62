//! When a replay is written, and accepting one frame. `tests/browser` plays replays.

use crate::support::*;

const SLIDE: &str = "{steps: 9, gravity: [0, 0, 0],
    entities: {puck: {shape: {sphere: 1}, mass: 1, velocity: [1, 0, 0], material: {color: [1, 0, 0]}}},
    cameras: {main: {position: [0, 0, 5], look_at: [0, 0, 0], size: [32, 32], frames: [0, 4, 9]}}}";
const CASE: &str = "scenarios/case.yaml";

fn has_replay(project: &Project, out: &str) -> bool {
    project.path(&format!("{out}/case/replay.js")).exists()
}

#[test]
fn a_failure_of_motion_has_one_which_a_merge_carries_and_the_next_run_clears() {
    let project = Project::accepted(SLIDE);
    assert_eq!(project.edit(CASE, "velocity: [1", "velocity: [2").verdict("run", 1)["replay"], true);
    project.simtest("merge simtest-out --out all", 1);
    assert!(has_replay(&project, "simtest-out") && has_replay(&project, "all"));

    project.case(SLIDE).edit(CASE, "color: [1", "color: [0.5").simtest("run", 1);
    assert!(!has_replay(&project, "simtest-out"));
}

#[test]
fn view_writes_one_whatever_the_verdict_and_fails_only_for_an_error() {
    let project = Project::new();
    let view = |status| {
        let verdict = project.verdict(&format!("view {CASE}"), status);
        (verdict["status"].clone(), has_replay(&project, "simtest-out"))
    };
    project.case(SLIDE);
    assert_eq!(view(0), (json!("new"), true));
    project.simtest("accept", 0);
    assert_eq!(view(0), (json!("pass"), true));
    project.edit(CASE, "velocity: [1", "velocity: [2");
    assert_eq!(view(0), (json!("fail"), true));
    project.edit(CASE, "velocity", "velocty");
    assert_eq!(view(2), (json!("error"), false));

    project.case(SLIDE).simtest("run", 0);
    assert!(project.files("simtest-out").keys().eq(["report.html", "results.json"]));
    assert!(!project.read("simtest-out/report.html").contains("webgl2"));
}

#[test]
fn frames_are_accepted_one_at_a_time_until_the_golden_is_that_of_a_whole_accept() {
    let (project, whole) = (Project::accepted(SLIDE), Project::accepted(SLIDE));
    whole.edit(CASE, "color: [1", "color: [0.5").simtest("accept", 0);
    project.edit(CASE, "color: [1", "color: [0.5");
    let failing = || {
        let verdict = project.verdict("run", 1);
        assert_eq!(verdict["changed_inputs"], json!(["case.yaml"]));
        Value::from_iter(verdict["frames"].as_array().unwrap().iter().map(|frame| frame["step"].clone()))
    };
    assert_eq!(project.verdict("accept --frame main-0000", 0)["summary"], "1 frame written, 2 frames still failing");
    assert!(project.simtest("review", 0).stdout.contains("main-0004"));
    assert_eq!(project.verdict("accept --frame main-0000", 0)["summary"], "nothing to write, 2 frames still failing");
    // The frame that was taken is not of the old file.
    assert_eq!(project.case(SLIDE).verdict("run", 1)["changed_inputs"], json!(["case.yaml"]));
    project.edit(CASE, "color: [1", "color: [0.5");
    assert_eq!(failing(), json!([4, 9]));
    project.simtest("accept --from simtest-out --frame main-0009", 0);
    assert_eq!(failing(), json!([4]));
    project.simtest("accept --frame main-0004", 0);
    assert!(project.simtest("review", 0).stdout.contains("nothing waits"));
    assert_eq!(project.files("goldens"), whole.files("goldens"));
}

#[test]
fn a_path_that_is_left_before_a_deadline_is_the_earlier_cause_of_what_never_happened() {
    let project = Project::accepted(
        "{steps: 60, gravity: [0, 0, 0], entities: {puck: {shape: {sphere: 1}, mass: 1}},
          timeline: [{at: 30, push: {body: puck, impulse: [4, 0, 0]}}], expect: [{value: puck.x, reaches: 1}]}",
    );
    // It is now nearest to its goal at step 0.
    let verdict = project.edit(CASE, "impulse: [4", "impulse: [-4").verdict("run", 1);
    assert_eq!([&verdict["step"], &verdict["earlier_cause"]["step"]], [0, 31]);
}

#[test]
fn one_frame_is_refused_if_the_motion_differs_or_there_is_no_such_frame() {
    let project = Project::accepted(SLIDE);
    let before = project.files("goldens");
    project
        .edit(CASE, "color: [1", "color: [0.5")
        .simtest("accept --frame main-0005", 2)
        .says("it has no frame `main-0005`");
    project.misuse("accept --frame main", "as in `main-0060`");
    project.edit(CASE, "velocity: [1", "velocity: [2");
    assert_eq!(project.verdict("accept --frame main-0009", 1)["status"], "refused");
    assert_eq!(project.files("goldens"), before);
}

#[test]
fn a_failure_says_when_the_goldens_events_were_cut_off_before_it() {
    let ball = |n: u32| {
        format!("b{n}: {{shape: {{sphere: 0.1}}, mass: 1, restitution: 1, position: [{}, 0.7, {}]}}", n % 20, n / 20)
    };
    let balls = Vec::from_iter((0..400).map(ball)).join(", ");
    let project = Project::accepted(&format!(
        "{{steps: 300, entities: {{{balls}, floor: {{shape: {{box: [99, 1, 99]}}, restitution: 1}}}},
          timeline: [{{at: 290, push: {{body: b0, impulse: [1, 0, 0]}}}}]}}"
    ));
    let said = project.edit(CASE, "impulse: [1", "impulse: [2").simtest("run --no-grade", 1).stdout;
    assert!(said.contains("the golden's events are cut off at step"), "{said}");
}

#[test]
fn a_changed_asset_is_shown_once_though_its_scenario_has_it_twice() {
    let project = Project::new();
    project.write("art/box.glb", crate_of(1.0)).simtest("new art", 0);
    project.simtest("accept", 0);
    project.write("art/box.glb", crate_of(2.0)).simtest("run", 1);
    let replay = project.read("simtest-out/art/box.glb/replay.js");
    assert_eq!(["expected", "actual"].map(|side| replay.matches(&format!(r#""side":"{side}""#)).count()), [1, 1]);
}
