//! What a user is told about a faulty scenario. Each fault is one edit of a sound file.

use crate::support::*;

const SOUND: &str = "\
steps: 20
entities:
  frame: {shape: {box: [1, 2, 1]}, position: [-1, 0, 0]}
  door:
    shape: {box: [1, 2, 0.1]}
    mass: 20
joints:
  hinge: {type: hinge, body: door, to: frame, anchor: [0, 0, 0], axis: [0, 1, 0], limits: [-10, 90]}
lights:
  lamp: {type: point, position: [0, 3, 3]}
cameras:
  main: {position: [0, 1, 5], look_at: [0, 1, 0], size: [8, 8], frames: [0, 20]}
timeline:
  - {at: 5, push: {body: door, impulse: [0, 0, 9]}}
";

#[track_caller]
fn messages(status: i32, edits: &[(&str, &str)]) -> String {
    let project = Project::new();
    project.write("scenarios/door.glb", include_bytes!("../../scenarios/assets/door.glb"));
    project
        .write("scenarios/lfs.glb", "version https://git-lfs.github.com/spec/v1\n")
        .write("scenarios/cut.gltf", "{\n  \"asset\": [,\n}");
    let message =
        |&(from, to): &(&str, &str)| project.case(SOUND).edit(CASE, from, to).simtest("accept", status).stderr;
    edits.iter().map(message).collect::<Vec<_>>().join("\n")
}

#[test]
fn the_sound_file_gets_none() {
    assert_eq!(messages(0, &[("", "")]), "");
}

#[test]
fn misspellings() {
    insta::assert_snapshot!(messages(
        2,
        &[
            ("mass: 20", "mass: 20\n    fricton: 1"),
            ("cameras:", "camera:"),
            ("box: [1, 2, 0.1]", "cube: [1, 2, 0.1]"),
            ("type: point", "type: piont"),
            ("body: door, to", "body: dor, to"),
            ("to: frame", "to: wrold"),
            ("body: door, imp", "body: Door, imp"),
            ("mass: 20", "parent: fame"),
            ("shape: {box: [1, 2, 0.1]}", "model: doors.glb"),
        ]
    ));
}

#[test]
fn wrong_values() {
    insta::assert_snapshot!(messages(
        2,
        &[
            ("mass: 20", "mass: 2,5"),
            ("mass: 20", "mass: '20'"),
            ("mass: 20", "mass: .nan"),
            ("mass: 20", "mass: 0"),
            ("mass: 20", "mass:"),
            ("mass: 20", "scale: [1, 0, 1]"),
            ("mass: 20", "casts_shadow: no"),
            ("mass: 20", "material: {color: [255, 0, 0]}"),
            ("[1, 2, 0.1]", "[1, -2, 0.1]"),
            ("[1, 2, 0.1]", "[1, 2, 0,1]"),
            ("{box: [1, 2, 0.1]}", "box"),
            ("{box: [1, 2, 0.1]}", "{capsule: {radius: 1, height: 1}}"),
            ("axis: [0, 1, 0]", "axis: [0, 0, 0]"),
            ("axis: [0, 1, 0], ", ""),
            ("steps: 20", "steps: 2.5"),
            ("steps: 20", "rate: 60"),
            ("[8, 8]", "[8, 90000]"),
        ]
    ));
}

#[test]
fn contradictions() {
    insta::assert_snapshot!(messages(
        2,
        &[
            ("mass: 20", "mass: 20\n    body: fixed"),
            ("mass: 20", "velocity: [1, 0, 0]"),
            ("mass: 20", "parent: door"),
            ("mass: 20", "model: door.glb"),
            ("{box: [1, 2, 0.1]}", "{quad: [1, 2]}\n    collision: hull"),
            ("shape: {box: [1, 2, 0.1]}", "model: door.glb"),
            ("  frame:", "  world:"),
            ("to: frame", "to: door"),
            ("[-10, 90]", "[90, -10]"),
            ("body: door, imp", "body: frame, imp"),
            ("type: point", "type: spot"),
            ("look_at: [0, 1, 0]", "look_at: [0, 1, 5]"),
            ("[0, 20]", "[0, 21]"),
            ("  main:", "  ../main:"),
            (SOUND, "steps: 5"),
        ]
    ));
}

#[test]
fn broken_files() {
    insta::assert_snapshot!(messages(
        2,
        &[
            (SOUND, "# nothing\n"),
            (SOUND, "- steps\n"),
            ("    mass", "\tmass"),
            ("mass: 20", "mass: 20\n    mass: 30"),
            ("[-1, 0, 0]}", "[-1, 0, 0}"),
            ("timeline:", "---\ntimeline:"),
            ("mass: 20", "mass: *heavy"),
            ("mass: 20", &format!("mass: {}", "[".repeat(5000))),
            ("shape: {box: [1, 2, 0.1]}", "model: lfs.glb"),
            ("shape: {box: [1, 2, 0.1]}", "model: cut.gltf"),
            ("mass: 20", "material: {texture: door.glb}"),
        ]
    ));
}

#[test]
fn warnings() {
    insta::assert_snapshot!(messages(
        0,
        &[
            ("at: 5", "at: 20"),
            ("[-1, 0, 0]", "[-1, 0, 0], body: none, friction: 1"),
            ("[-10, 90]", "[10, 90]"),
            ("look_at: [0, 1, 0]", "look_at: [0, 1, 9]")
        ]
    ));
}

#[test]
fn physics() {
    let hinge = "type: hinge, body: door, to: frame, anchor: [0, 0, 0], axis: [0, 1, 0], limits: [-10, 90]";
    let door = "shape: {box: [1, 2, 0.1]}";
    insta::assert_snapshot!(messages(
        2,
        &[
            ("type: hinge", "type: ball"),
            ("limits: [-10, 90]", "cone: 30"),
            ("type: hinge", "type: universal, second_axis: [1, 1, 0]"),
            ("limits: [-10, 90]", "motor: {speed: 5}"),
            ("limits: [-10, 90]", "spring: {}"),
            (hinge, "type: fixed, body: door, motor: {max_force: 1}"),
            ("mass: 20", "mass: 20\n    collision: 7"),
            ("mass: 20", "mass: 20\n    collision: poligon"),
            ("mass: 20", "mass: 20\n    collision: {tree: 60}"),
            (door, "model: door.glb\n    collision: {limb_box: leef}"),
            (door, "model: door.glb\n    collision: 2009"),
            ("mass: 20", "mass: 20\n    obstacle: box"),
            ("mass: 20", "obstacle: 4"),
            (door, "shape: {terrain: {size: [1, 1], heights: [[0, 0], [0]]}}"),
            (door, "shape: {terrain: {size: [1, 1], heights: [[0, 0]]}}"),
            (door, "shape: {terrain: {size: [1, 1], image: a.png}}"),
            (door, "shape: {terrain: {size: [1, 1], heights: [[0, 0], [0, 1]]}}"),
            (door, "shape: {rope: {points: [[1, 1, 1]]}}"),
            (door, "shape: {cloth: {size: [1, 1]}}\n    pins: {topleft: frame}"),
            (door, "shape: {cloth: {size: [1, 1]}}"),
            ("mass: 20", "character: {radius: 3}"),
            ("mass: 20", "character: {}\n    rotation: [90, 0, 0]"),
        ]
    ));
}

#[test]
fn actions_and_expectations() {
    let push = "push: {body: door, impulse: [0, 0, 9]}";
    let edits = [
        "",
        "walk: {character: door, forward: 1}",
        "ragdoll: door",
        "motor: {joint: hing, speed: 1}",
        "set: {body: frame, position: [0, 0, 0]}",
        "set: {body: door}",
        "force: {body: door, force: [1, 0, 0]}}\n  - {at: 5, force: {body: door, force: [2, 0, 0]}",
    ];
    let claims = [
        "value: door.y",
        "value: door.y, at: 5",
        "value: door.y, always: [1, 0]",
        "value: door.y, always: 3",
        "value: door.y, always: [0, 1], by: 5",
        "value: door.y, at: 21, between: [0, 1]",
        "value: door, reaches: 1",
        "value: dor.y, reaches: 1",
        "value: hinge.y, reaches: 1",
        "value: frame.y, reaches: 1",
        "touches: [door]",
        "touches: [door, door]",
        "never_breaks: hinge",
    ];
    let claims = claims.map(|claim| format!("{push}}}\nexpect:\n  - {{{claim}"));
    let edits: Vec<(&str, &str)> =
        edits.into_iter().chain(claims.iter().map(String::as_str)).map(|to| (push, to)).collect();
    insta::assert_snapshot!(messages(2, &edits));
}
