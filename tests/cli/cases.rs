//! One scenario for many assets: `for_each`, `except` and `overrides`.

use crate::animation::slider;
use crate::support::*;

const DROP: &str = r#"
for_each: {asset: "props/**/*.glb"}
steps: 90
entities:
  floor: {shape: {box: [9, 1, 9]}, position: [0, -0.5, 0]}
  prop: {model: "${asset}", collision: box, mass: 1, position: [0, 2, 0]}
"#;

fn props() -> Project {
    let project = Project::new();
    for (name, height) in [("ash.glb", 1.0), ("Elm.GLB", 2.0), ("old/ash.glb", 3.0), (".hidden.glb", 1.0)] {
        project.write(&format!("scenarios/props/{name}"), crate_of(height));
    }
    project.case(DROP);
    project
}

/// Where each case's `prop` ends up.
fn heights(project: &Project) -> Vec<(String, f32)> {
    let names = project.names("record scenarios/case.yaml --out recorded", 0);
    let height = |name: &str| project.recording(&name.replacen("case", "recorded", 1)).last("prop").position.y;
    names.iter().map(|name| (name["case/".len()..].to_owned(), (height(name) * 20.0).round() / 20.0)).collect()
}

#[track_caller]
fn check_heights(project: &Project, expected: &[(&str, f32)]) {
    assert_eq!(heights(project), Vec::from_iter(expected.iter().map(|&(name, y)| (name.to_owned(), y))));
}

#[test]
fn each_file_of_a_glob_is_a_case_with_a_golden_of_its_own() {
    let project = props();
    check_heights(&project, &[("Elm.GLB", 1.0), ("ash.glb", 0.5), ("old_ash.glb", 1.5)]);
    project.simtest("accept", 0);
    assert!(project.path("goldens/case/old_ash.glb/golden.json").exists());
    project.write("scenarios/props/ash.glb", crate_of(1.1)).write("scenarios/props/yew.glb", crate_of(1.0));
    let report = project.json("run", 1);
    let statuses: Vec<&Value> = report["scenarios"].as_array().unwrap().iter().map(|case| &case["status"]).collect();
    assert_eq!(statuses, ["pass", "fail", "pass", "new"]);
    assert_eq!(report["scenarios"][1]["changed_inputs"], json!(["props/ash.glb"]));

    let output = project.simtest("run", 1).stdout;
    let command = output.lines().find_map(|line| line.split_once("to accept   simtest ")).unwrap().1;
    assert_eq!(project.names(command, 0), ["case/ash.glb"]);
    assert_eq!(project.names("run --filter ash", 0), ["case/ash.glb", "case/old_ash.glb"]);
    assert_eq!(project.names("run -f */e* -f yew", 1), ["case/Elm.GLB", "case/yew.glb"]);
    assert!(project.simtest("run --filter case/ahs.glb", 2).stderr.contains("did you mean `case/ash.glb`?"));
}

#[test]
fn a_damaged_asset_is_its_own_cases_error() {
    let project = props();
    project.write("scenarios/props/ash.glb", "glTF");
    let report = project.json("accept", 2);
    let statuses: Vec<&Value> = report["scenarios"].as_array().unwrap().iter().map(|case| &case["status"]).collect();
    assert_eq!(statuses, ["accepted", "error", "accepted"]);
}

#[test]
fn exclusions_and_overrides_pick_by_name_value_folder_or_stem() {
    for pattern in ["old_ash.glb", "props/old/ash.glb", "props/old", "old/*"] {
        let project = props();
        project.case(format!("{DROP}except: ['{pattern}']"));
        assert_eq!(project.names("accept", 0), ["case/Elm.GLB", "case/ash.glb"], "{pattern}");
    }
    let project = props();
    let overrides = "overrides: {elm: {entities: {prop: {position: [0, 5, 0]}}}, '*': {steps: 0, entities: {prop: {position: [0, 3, 0]}}}}";
    check_heights(
        project.case(format!("{DROP}{overrides}")),
        &[("Elm.GLB", 5.0), ("ash.glb", 3.0), ("old_ash.glb", 3.0)],
    );
}

#[test]
fn a_whole_path_picks_that_file_alone() {
    let project = Project::new();
    for name in ["a[1].glb", "a1.glb", "b.glb", "old/b.glb"] {
        project.write(&format!("scenarios/{name}"), crate_of(1.0));
    }
    project.case(format!("{}except: ['./a[1].glb', ./b.glb]", DROP.replace("props/", "")));
    assert_eq!(project.names("accept", 0), ["case/a1.glb", "case/old_b.glb"]);
}

#[test]
fn values_keep_their_kind_and_variables_multiply() {
    let project = Project::new();
    project.case(
        r#"
for_each:
  speed: [1, 2.5]
  kind: [{name: low, at: [0, 1, 0], body: prop}, {name: high, at: [0, 7, 0], body: prop}]
steps: 60
gravity: [0, 0, 0]
entities:
  ${kind.body}: {shape: {sphere: 1}, mass: 1, position: "${kind.at}", velocity: [0, "${speed}", 0]}
  cost $${x} of ${speed}: {shape: {sphere: 1}, mass: 1, position: [9, 0, 0]}
"#,
    );
    check_heights(&project, &[("high-1", 8.0), ("high-2.5", 9.5), ("low-1", 2.0), ("low-2.5", 3.5)]);
    assert_eq!(project.recording("recorded/low-2.5").body("cost ${x} of 2.5").len(), 61);
}

#[test]
fn no_value_chooses_a_path_or_shares_a_name_and_a_newcomer_renames_no_case() {
    let scenario = |values: Value| {
        json!({"for_each": {"v": values}, "description": "${v}", "steps": 1, "entities": {"b": {"shape": {"sphere": 1}, "mass": 1}}})
            .to_string()
    };
    let project = Project::new();
    let values = json!(["a_b", "a/b", "a b", "Oak", "oak", "../../x", "..", "/", "nul", "日本"]);
    let names = project.case(scenario(values)).names("accept", 0);
    let distinct: std::collections::BTreeSet<String> = names.iter().map(|name| name.to_lowercase()).collect();
    assert_eq!(distinct.len(), 10);
    assert!(["case/a_b", "case/x", "case/日本"].iter().all(|name| distinct.contains(*name)), "{names:?}");
    let goldens: Vec<String> = project.files("").into_keys().filter(|file| file.ends_with("golden.json")).collect();
    assert_eq!(goldens.len(), 10);
    assert!(goldens.iter().all(|file| file.starts_with("goldens/case/") && file.matches('/').count() == 3));
    project.case(scenario(json!(["a b", "a_b", "a:b"])));
    assert_eq!(project.simtest("run", 1).stdout.matches("pass ").count(), 2);
}

#[test]
fn every_clip_of_each_asset_is_a_case_and_an_asset_without_any_has_one() {
    let project = Project::new();
    let mut slow = slider();
    slow.curve("slow", (0, "translation"), 4.0, &[[0.0; 3], [0.0, 0.0, 6.0]]);
    project.write("scenarios/m/slider.glb", slow.finish()).write("scenarios/m/still.glb", crate_of(1.0)).case(
        r#"
for_each: {model: m/*.glb, clip: {clips_of: "${model}"}}
steps: 60
entities:
  it: {model: "${model}", body: kinematic, animation: {clip: "${clip}", speed: "${clip.duration}", loop: false}}
"#,
    );
    let names = project.names("record scenarios/case.yaml --out recorded", 0);
    assert_eq!(names, ["case/slider.glb-east", "case/slider.glb-slow", "case/slider.glb-up", "case/still.glb"]);
    for (clip, axis) in [("east", Vec3::X), ("up", Vec3::Y), ("slow", Vec3::Z)] {
        let track = project.recording(&format!("recorded/slider.glb-{clip}")).track("it::part");
        assert!(track[30].0.abs_diff_eq(axis * 3.0, 1e-4) && track[60].0.abs_diff_eq(axis * 6.0, 1e-4), "{clip}");
    }
}

#[test]
fn an_asset_without_clips_keeps_the_actions_beside_its_play() {
    let project = Project::new();
    project.write("scenarios/still.glb", crate_of(1.0)).case(
        r#"
for_each: {clip: {clips_of: still.glb}}
steps: 60
gravity: [0, 0, 0]
entities: {it: {model: still.glb, collision: box, mass: 2}}
timeline:
  - {at: 0, play: {entity: it, animation: "${clip}"}, push: {body: it, impulse: [6, 0, 0]}}
  - {at: 9, play: {entity: it, animation: "${clip}"}}
"#,
    );
    assert_eq!(project.names("record scenarios/case.yaml --out recorded", 0), ["case/_"]);
    // 6 N·s on 2 kg, for a second.
    check_near(project.recording("recorded/_").last("it").position.x, 3.0, 1e-3);
}

#[test]
fn mistakes_are_told_where_they_are_written() {
    let project = props();
    let message = |(from, to): (&str, &str)| project.case(DROP).edit(CASE, from, to).simtest("accept", 2).stderr;
    let edits = [
        ("*.glb", "*.gbl"),
        ("${asset}", "${assett}"),
        ("${asset}", "${asset.steam}"),
        ("${asset}", "${asset"),
        ("\"${asset}\"", "${asset}"),
        ("for_each:", "foreach:"),
        ("for_each: {asset: \"props/**/*.glb\"}", "except: [ash]"),
        ("\"props/**/*.glb\"", "[]"),
        ("\"props/**/*.glb\"", "[props/ash.glb, props/ash.glb]"),
        ("\"props/**/*.glb\"", "[props/ash.glb, props/oak.glb]"),
        ("steps: 90", "steps: 90\nexcept: ['*']"),
        ("steps: 90", "steps: 90\noverrides: {elm: {steps: -1}, ahs.glb: {steps: 1}}"),
        ("steps: 90", "steps: 90\noverrides: {elm: {extends: x.yaml}}"),
    ];
    insta::assert_snapshot!(edits.map(message).join("\n"));
    let many: Vec<u32> = (0..50).collect();
    let vast = json!({"for_each": {"a": many, "b": many, "c": many, "d": many}, "steps": 1});
    assert!(project.case(vast.to_string()).simtest("run", 2).stderr.contains("over 100000 cases"));
}
