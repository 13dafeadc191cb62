//! A shared stage.

use crate::support::*;

const STAGE: &str = "\
steps: 120
entities:
  floor: {model: slab.glb, collision: box}
  ball: {shape: {sphere: 0.5}, mass: 1, position: [0, 3, 0]}
  other: {shape: {sphere: 0.5}, mass: 1, position: [9, 0, 0]}
";

fn staged() -> Project {
    let project = Project::new();
    project.write("scenarios/shared/_stage.yaml", STAGE).write("scenarios/shared/slab.glb", crate_of(2.0));
    project
}

#[test]
fn maps_merge_a_new_shape_replaces_the_old_and_an_empty_value_removes() {
    let project = staged();
    let merged =
        project.record("extends: shared/_stage.yaml\nentities: {ball: {shape: {box: [0.2, 0.2, 0.2]}}, other: ~}");
    let whole = STAGE.replace("slab", "shared/slab").replacen("sphere: 0.5", "box: [0.2, 0.2, 0.2]", 1);
    let written_out = staged();
    written_out.record(whole.split("  other").next().unwrap());
    assert_eq!(project.files("recorded"), written_out.files("recorded"));
    check_near(merged.last("ball").position.y, 1.1, 0.005);
}

#[test]
fn later_bases_come_over_earlier_ones_and_each_is_an_input() {
    let project = staged();
    project.write("scenarios/_moon.yaml", "gravity: [0, -1, 0]\nsteps: 60");
    let case = "extends: [shared/_stage.yaml, _moon.yaml]";
    check_near(project.record(case).last("other").velocity.y, -1.0, 1e-4);
    assert_eq!(project.names("accept", 0), ["case"]);
    project.edit("scenarios/_moon.yaml", "-1", "-2");
    assert_eq!(project.verdict("run", 1)["changed_inputs"], json!(["_moon.yaml"]));
}

#[test]
fn a_stage_can_use_the_variables_of_a_file_in_another_folder() {
    let project = staged();
    project.edit("scenarios/shared/_stage.yaml", "slab.glb", "'${asset.folder}/${asset.name}'");
    project.write("scenarios/props/thick.glb", crate_of(3.0));
    project.case("extends: shared/_stage.yaml\nfor_each: {asset: props/*.glb}");
    project.simtest("record scenarios/case.yaml --out recorded", 0);
    check_near(project.recording("recorded/thick.glb").last("ball").position.y, 2.0, 0.005);
}

#[test]
fn an_error_names_the_file_that_it_is_in() {
    let project = staged();
    let message = |(file, from, to): (&str, &str, &str)| {
        project.write("scenarios/shared/_stage.yaml", STAGE).case("extends: shared/_stage.yaml\nrate: 60");
        project.edit(file, from, to).simtest("run", 2).stderr
    };
    let stage = "scenarios/shared/_stage.yaml";
    let edits = [
        (stage, "mass: 1", "mass: -1"),
        (stage, "slab.glb", "slap.glb"),
        (stage, "steps: 120", "extends: ../case.yaml"),
        (stage, STAGE, "- a list"),
        (CASE, "60", "fast"),
        (CASE, "_stage", "_stag"),
        (CASE, "shared/_stage.yaml", "{a: b}"),
    ];
    insta::assert_snapshot!(edits.map(message).join("\n"));
}
