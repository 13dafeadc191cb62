//! A verdict says what happened where a run turned off, whether the renderer changed too, and what failures share.

use crate::support::*;

/// With no gravity, the ball crosses the gap of 1.01 m to the wall in step 31.
const SHOT: &str = "\
steps: 60
gravity: [0, 0, 0]
entities:
  ball: {shape: {sphere: 0.5}, mass: 1, velocity: [2, 0, 0], restitution: 1}
  wall: {shape: {box: [1, 4, 4]}, position: [2.01, 0, 0], restitution: 0.5}
  gate: {shape: {box: [1, 1, 0.1]}, position: [0.5, 9, 0], mass: 1}
joints:
  hinge: {type: hinge, body: gate, to: world, anchor: [0, 9, 0], axis: [0, 1, 0], limits: [-40, 40]}
timeline:
  - {at: 5, push: {body: gate, impulse: [0, 0, -1]}}
";

#[test]
fn what_happened_at_the_first_step_is_told() {
    let cases = [
        ("restitution: 0.5", "restitution: 0.6", "first contact of `ball` with `wall`"),
        ("[2.01, 0, 0]", "[1.51, 0, 0]", "first contact of `ball` with `wall`, which the golden has at step 31"),
        ("restitution: 0.5", "body: none", "in the golden, first contact of `ball` with `wall`; here that never comes"),
        ("[2.01, 0, 0]", "[2.51, 0, 0]", "in the golden, first contact of `ball` with `wall`; here that is at step 46"),
        ("[-40, 40]", "[-40, 20]", "`hinge` reaches its limit at step 19, which the golden has at step 33"),
        ("[0, 0, -1]", "[0, 0, -1.1]", "the timeline's `push` acts on `gate`"),
        ("at: 5", "at: 9", "in the golden, the timeline's `push` acts on `gate`; here that is at step 10"),
        ("[2, 0, 0]", "[2.1, 0, 0]", "no event: `ball` touches nothing"),
        ("mass: 1, velocity", "mass: 1, position: [0, 1, 0], velocity", "it starts in another place"),
    ];
    let project = Project::accepted(SHOT);
    for (from, to, told) in cases {
        let verdict = project.case(SHOT).edit(CASE, from, to).verdict("run", 1);
        assert_eq!(verdict["divergence"]["events"], json!([told]), "{to}");
    }
}

#[test]
fn a_lasting_contact_is_named_when_nothing_new_happens() {
    let slide = format!(
        "steps: 60\nentities:\n  {FLOOR}\n  puck: {{shape: {{box: [1, 0.2, 1]}}, position: [0, 0.1, 0], mass: 1, velocity: [9, 0, 0]}}"
    );
    let project = Project::accepted(&format!(
        "{slide}\ntimeline: [{{at: 0, force: {{body: puck, force: [1, 0, 0], over: 20}}}}]"
    ));
    let verdict = project.edit(CASE, "over: 20", "over: 30").verdict("run", 1);
    assert_eq!(
        (&verdict["step"], &verdict["divergence"]["events"][0]),
        (&json!(21), &json!("no event: `puck` is in contact with `floor`"))
    );
}

#[test]
fn the_errors_growth_and_its_plot_follow_the_formula() {
    let project = Project::accepted("steps: 600\ngravity: [0, 0, 0]\nentities: {b: {shape: {sphere: 1}, mass: 1}}");
    let divergence =
        project.edit(CASE, "mass: 1", "mass: 1, velocity: [0.0007, 0, 0]").verdict("run", 1)["divergence"].take();
    for (moment, step) in [("start", 1), ("first_beyond", 9), ("worst", 600), ("end", 600)] {
        assert_eq!(divergence[moment]["step"], step, "{moment}");
        check_near(divergence[moment]["metres"].as_f64().unwrap() as f32, 0.0007 * step as f32 / 60.0, 1e-6);
    }
    let plot = project.read("simtest-out/case/result.json").parse::<Value>().unwrap()["plots"][0].take();
    let steps: Vec<u32> = serde_json::from_value(plot["steps"].clone()).unwrap();
    assert!(steps.len() < 250 && [0, 1, 9, 600].iter().all(|step| steps.contains(step)));
    for (n, step) in steps.into_iter().enumerate() {
        assert_eq!(plot["expected"][n][0], 0.0);
        check_near(plot["actual"][n][0].as_f64().unwrap() as f32, 0.0007 * step as f32 / 60.0, 1e-6);
    }
}

#[test]
fn when_physics_diverges_the_goldens_poses_tell_whether_the_renderer_changed_too() {
    let project = Project::accepted(SMALL);
    project.edit(CASE, "mass: 1", "mass: 1, velocity: [1, 0, 0]");
    assert_eq!(project.verdict("run", 1)["renderer_changed"], false);
    let older = Project::accepted(&SMALL.replace("[0.9, 0.3, 0.2]", "[0.2, 0.3, 0.9]"));
    let verdict = project.take_picture_of(&older, 1, "main-0020").verdict("run", 1);
    assert_eq!((cause(&verdict), &verdict["renderer_changed"]), (json!(["physics", 1, ["ball"]]), &json!(true)));
    assert!(project.simtest("run", 1).stdout.contains("differs on `block`, though the renderer was told the same"));
}

/// `roof` is out of sight, and shades the floor. So is `attic`, which shades nothing.
const SHADED: &str = "\
steps: 0
entities:
  floor: {shape: {box: [9, 1, 9]}, position: [0, -0.5, 0]}
  roof: {shape: {box: [2, 0.1, 2]}, position: [0, 20, 0]}
  attic: {shape: {box: [1, 1, 1]}, position: [50, 0, 0]}
lights: {sun: {type: directional, direction: [0, -1, 0], intensity: 0.5}}
cameras: {main: {position: [0, 5, 3], look_at: [0, 0, 0], size: [64, 64]}}
";

#[test]
fn a_changed_shadow_is_blamed_on_its_caster_and_changed_shading_is_not() {
    let cases = [
        ("[0, 20, 0]}", "[0, 20, 0], casts_shadow: false}", "roof"),
        ("intensity: 0.5", "intensity: 0.4", "floor"),
        ("steps: 0", "steps: 0\nambient: [0.4, 0.4, 0.4]", "floor"),
    ];
    for (from, to, culprit) in cases {
        let (project, older) = (Project::accepted(SHADED), Project::accepted(&SHADED.replace(from, to)));
        let verdict = project.take_picture_of(&older, 0, "main-0000").verdict("run", 1);
        assert_eq!(cause(&verdict), json!(["pixels", 0, [culprit]]), "{to}");
        assert_eq!(verdict["message"].as_str().unwrap().contains("in the shadow of `roof`"), culprit == "roof");
    }
}

#[test]
fn of_several_changes_the_one_that_shows_comes_first() {
    let project = Project::accepted(SHADED);
    project.edit(CASE, "[50, 0, 0]", "[51, 0, 0]");
    for (from, to, culprit) in [("[0, 20, 0]", "[0.5, 20, 0]", "roof"), ("intensity: 0.5", "intensity: 0.4", "sun")] {
        assert_eq!(project.edit(CASE, from, to).verdict("run", 1)["entities"], json!([culprit, "attic"]));
        project.edit(CASE, to, from);
    }
}

#[test]
fn the_outline_goes_round_what_is_blamed() {
    let project = Project::accepted(SMALL);
    let verdict = project.edit(CASE, "[0.9, 0.3, 0.2]", "[0.2, 0.3, 0.9]").verdict("run", 1);
    let image = |role: &str| {
        image::open(project.path(verdict["frames"][0]["images"][role].as_str().unwrap())).unwrap().into_rgba8()
    };
    let (outline, heat) = (image("outline"), image("diff"));
    let is_changed = |x: u32, y: u32| heat.get_pixel_checked(x, y).is_some_and(|pixel| pixel[0] != pixel[2]);
    for (x, y, pixel) in outline.enumerate_pixels() {
        let touches = (0..9).any(|n| is_changed((x + n % 3).wrapping_sub(1), (y + n / 3).wrapping_sub(1)));
        assert_eq!(pixel[3] > 0, touches && !is_changed(x, y), "{x}, {y}");
    }
}

#[test]
fn failures_with_one_cause_are_grouped_and_only_a_few_are_told_in_full() {
    let project = Project::new();
    let drop = |model: &str| {
        format!(
            "steps: 40\nentities:\n  {FLOOR}\n  it: {{model: {model}, collision: box, mass: 1, position: [0, 1, 0]}}"
        )
    };
    project.write("art/crate.glb", crate_of(1.0)).write("art/other.glb", crate_of(1.0));
    for name in ["a", "b", "c", "d"] {
        project.write(&format!("scenarios/{name}.yaml"), drop("../art/crate.glb"));
    }
    project
        .write("scenarios/deep/e.yaml", drop("../../art/crate.glb"))
        .write("scenarios/f.yaml", drop("../art/other.glb"));
    project.simtest("accept", 0);
    project.write("art/crate.glb", crate_of(1.2)).write("art/other.glb", crate_of(1.2));
    let groups = json!([{"cause": "`art/crate.glb` changed", "scenarios": ["a", "b", "c", "d", "deep/e"]}]);
    assert_eq!(project.json("run", 1)["groups"], groups);
    insta::assert_snapshot!(project.simtest("run", 1).report());
}

#[test]
fn failures_without_a_changed_input_are_put_down_to_the_engine() {
    let (project, older) = (Project::new(), Project::accepted(&SHOT.replace("[2, 0, 0]", "[3, 0, 0]")));
    project.write("scenarios/a.yaml", SHOT).write("scenarios/b.yaml", SHOT).simtest("accept", 0);
    for name in ["a", "b"] {
        let mut manifest: Value = older.read("goldens/case/golden.json").parse().unwrap();
        manifest["inputs"] =
            project.read(&format!("goldens/{name}/golden.json")).parse::<Value>().unwrap()["inputs"].take();
        manifest["libraries"]["rapier3d"] = "0.1".into();
        older
            .write_manifest(manifest)
            .files("goldens/case")
            .iter()
            .for_each(|(file, bytes)| _ = project.write(&format!("goldens/{name}/{file}"), bytes));
    }
    let cause = project.json("run", 1)["groups"][0]["cause"].take();
    assert!(cause.as_str().unwrap().starts_with("no input changed, so the physics did; rapier3d 0.1 → 0."), "{cause}");
}

#[test]
fn names_that_a_spreadsheet_would_run_stay_text_and_come_back_whole() {
    let names = ["=cmd|' /C calc'!A0", "'=x", "+1", "-a", "@b", "'plain", "a,\"b\""];
    let ball = |(n, name): (usize, &&str)| {
        (name.to_string(), json!({"shape": {"sphere": 0.6}, "mass": 1, "position": [n, 0, 0]}))
    };
    let scenario = json!({"steps": 5, "entities": Value::from_iter(names.iter().enumerate().map(ball))}).to_string();
    let project = Project::accepted(&scenario);
    project.record(&scenario);
    for file in ["goldens/case/poses.csv", "goldens/case/events.csv", "recorded/bodies.csv"] {
        let rows: Vec<csv::StringRecord> =
            csv::Reader::from_path(project.path(file)).unwrap().records().map(Result::unwrap).collect();
        let is_formula = |cell: &&str| cell.starts_with(['=', '+', '-', '@']) && cell.parse::<f32>().is_err();
        assert!(rows.len() > 3 && !rows.iter().flatten().any(|cell| is_formula(&cell)), "{file}");
    }
    project.simtest("run", 0);
    let verdict = project.edit(CASE, "[0,0,0]", "[0,0.1,0]").verdict("run", 1);
    assert_eq!(verdict["entities"], json!([names[0]]));
}

#[test]
fn a_cause_counts_only_the_scenarios_that_no_larger_group_has_taken() {
    let project = Project::new();
    project.case("{steps: 3, entities: {ball: {shape: {sphere: 1}, mass: 1}}}").simtest("accept", 0);
    let mut results = project.edit(CASE, "mass: 1", "mass: 1, velocity: [1, 0, 0]").json("run --no-grade", 1);
    // `y` is in five, and `z` in three. Once `x` has taken its six, `y` is left with two.
    let inputs = ["x", "x", "x", "xy", "xy", "xy", "y", "y", "z", "z", "z"];
    let entries = inputs.iter().zip('a'..).map(|(files, name)| {
        let mut entry = results["scenarios"][0].clone();
        entry["name"] = json!(name);
        entry["changed_inputs"] = json!(Vec::from_iter(files.chars()));
        entry
    });
    results["scenarios"] = Value::from_iter(entries);
    let groups = project.write("out/results.json", results.to_string()).json("merge out --out out", 1)["groups"].take();
    let expected = json!([
        {"cause": "`scenarios/x` changed", "scenarios": ["a", "b", "c", "d", "e", "f"]},
        {"cause": "`scenarios/z` changed", "scenarios": ["i", "j", "k"]},
        {"cause": "`scenarios/y` changed", "scenarios": ["g", "h"]},
    ]);
    assert_eq!(groups, expected);
}
