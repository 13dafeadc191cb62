//! `bench`. No test here depends on how long anything takes.

use crate::support::*;

fn paths(bench: &Value) -> Vec<&str> {
    bench["paths"].as_array().unwrap().iter().map(|times| times["path"].as_str().unwrap()).collect()
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn every_hot_path_is_timed_and_the_figures_agree_with_each_other_and_with_the_trace() {
    let project = Project::copy_of(".");
    let more = "entities:
  miner: {model: assets/miner.glb, animation: {clip: 0}}
  walker: {character: {controller: kinematic}, position: [3, 0, 0]}
  pane: {shape: {quad: [1, 1]}, position: [0, 1, 2], body: none, material: {color: [1, 1, 1, 0.5], transparency: 2}}\n";
    project.case(
        SMALL
            .replace("entities:\n", more)
            .replace("1.5, 0], mass", "0.5, 0], mass")
            .replace("size:", "samples: 4, debug: normals, size:"),
    );
    project.simtest("accept scenarios/case.yaml", 0);
    let goldens = project.files("goldens");
    let entry = project.verdict("bench scenarios/case.yaml --runs 1 --trace t.json", 0);
    let bench = &entry["bench"];
    assert_eq!((&entry["status"], &bench["compared"]), (&json!("measured"), &json!(true)));
    let all = "load import physics broad_phase narrow_phase solver characters pose skinning shadow_volumes culling \
               gpu_setup draw ambient stencil lighting blending overlay resolve readback compare";
    assert_eq!(paths(bench).join(" "), all);

    let trace: Value = project.read("t.json").parse().unwrap();
    let slices = Vec::from_iter(trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["ph"] == "X"));
    let named = |key: &str| {
        let name = key.replace("setup", "set-up").replace('_', " ");
        Vec::from_iter(slices.iter().filter(|slice| slice["name"] == name))
    };
    let ends = |slice: &Value| [number(&slice["ts"]), number(&slice["ts"]) + number(&slice["dur"])];
    for times in bench["paths"].as_array().unwrap() {
        let own = named(times["path"].as_str().unwrap());
        assert!(["median_ms", "p95_ms", "worst_ms", "total_ms"].map(|key| number(&times[key])).is_sorted(), "{times}");
        let traced_ms = own.iter().map(|slice| number(&slice["dur"])).sum::<f64>() / 1e3;
        assert!((traced_ms - number(&times["total_ms"])).abs() < 1e-6, "{times}");
        let Some(wholes) = times["part_of"].as_str().map(named) else { continue };
        let is_in = |[start, end]: [f64; 2], whole: [f64; 2]| whole[0] <= start && end <= whole[1] + 1e-3;
        assert!(own.iter().all(|part| wholes.iter().any(|whole| is_in(ends(part), ends(whole)))), "{times}");
    }
    let of = |path: &str| &bench["paths"][paths(bench).iter().position(|&own| own == path).unwrap()];
    assert_eq!(
        [&of("physics")["samples"], &of("stencil")["samples"], &of("import")["worst_step"]],
        [&json!(20), &json!(2), &Value::Null]
    );
    let playing_s = (number(&bench["total_ms"]) - number(&of("load")["total_ms"])) / 1e3;
    check_near((number(&bench["steps_per_second"]) * playing_s) as f32, 20.0, 1e-3);
    check_near((number(&bench["times_real_time"]) * playing_s) as f32, 20.0 / 60.0, 1e-5);
    assert!(!cfg!(target_os = "linux") || number(&bench["peak_memory_bytes"]) > 1e6);
    assert_eq!(project.files("goldens"), goldens);
}

#[test]
fn it_needs_no_golden_and_leaves_what_a_run_left() {
    let project = Project::new();
    project.case(SMALL).simtest("run", 1);
    let left = project.files("simtest-out");
    let output = Output::of(project.command("bench --no-render").envs(NO_DRIVER)).expect(0);
    assert!(output.stderr.contains("no comparison is timed"), "{}", output.stderr);
    for part in ["measured case", "× real time", "median", "  narrow phase", "awake_bodies", "simtest-out/bench.html"]
    {
        assert!(output.stdout.contains(part), "{part}\n{}", output.stdout);
    }
    let mut now = project.files("simtest-out");
    let saved: Value = serde_json::from_slice(&now.remove("bench.json").unwrap()).unwrap();
    assert!(!paths(&saved["scenarios"][0]["bench"]).contains(&"draw"));
    assert!(now.remove("bench.html").is_some() && now == left);

    project.write("scenarios/bad.yaml", "steps: many");
    assert_eq!(project.names("bench --no-render", 2), ["bad", "case"]);
}

#[cfg(unix)]
#[test]
fn against_fails_a_far_quicker_rival_and_passes_a_far_slower_one() {
    use std::os::unix::fs::PermissionsExt as _;
    let project = Project::new();
    let spinner = |n| format!("  b{n}: {{shape: {{box: [1, 1, 1]}}, mass: 1, position: [{n}0, 0, 0]}}\n");
    project.case(format!("steps: 300\nentities:\n{}", (1..60).map(spinner).collect::<String>())).simtest("accept", 0);
    let race = |script: String, status| {
        project.write("old", format!("#!/bin/sh\n{script}\n"));
        std::fs::set_permissions(project.path("old"), std::fs::Permissions::from_mode(0o755)).unwrap();
        project.verdict("bench --against old --no-render", status)
    };
    let taking = |ms: f64| {
        let bench = json!({"total_ms": ms, "compared": true, "paths": [{"path": "physics", "total_ms": ms}]});
        format!("echo \"$@\" > asked; echo '{}'", json!({"scenarios": [{"bench": bench}]}))
    };
    let lost = race(taking(0.001), 1);
    assert_eq!((&lost["status"], &lost["bench"]["against"]["rounds"]), (&json!("slower"), &json!(8)));
    assert!(lost["details"][0]["lines"][1].as_str().unwrap().starts_with("physics: 0.001 → "), "{lost}");
    let asked = project.read("asked");
    assert!(asked.contains(" --no-render -- ") && asked.ends_with("scenarios/case.yaml\n"), "{asked}");
    assert_eq!(race(taking(1e7), 0)["bench"]["against"]["verdict"], "within");

    let broken = race("echo 'error: no such command' >&2; exit 2".to_owned(), 2);
    assert_eq!(broken["error"]["help"], "it said: error: no such command");
    assert!(project.simtest("bench --against ./none --no-render", 2).stderr.contains("it cannot be run"));
}

#[test]
fn a_scenario_that_keeps_no_golden_is_not_warned_of_lacking_one() {
    let project = Project::new();
    project.case(
        "{steps: 2, golden: false, entities: {a: {shape: {sphere: 1}, mass: 1}}, expect: [{value: a.x, always: [-1, 1]}]}",
    );
    assert_eq!(project.simtest("bench", 0).stderr, "");
}
