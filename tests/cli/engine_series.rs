//! An engine's own values, its bodies that spawn and vanish, and the scenarios that it cannot do.

use crate::support::*;

const TWO: &str = "steps: 9
entities:
  a: {shape: {sphere: 0.5}, mass: 1, material: {color: [1, 0, 0], unlit: true}}
  b: {shape: {sphere: 0.5}, mass: 1, position: [3, 0, 0]}
";

/// A script that writes a value at each step, by an expression of the shell in `$s`.
fn hit_points(expression: &str) -> String {
    format!("echo step,name,value >values.csv; for s in $(seq 0 9); do echo $s,hp,$(({expression})) >>values.csv; done")
}

fn without_rows(pattern: &str) -> String {
    format!("grep -v '^{pattern},' bodies.csv >t; mv t bodies.csv")
}

fn message(project: &Project, script: &str) -> String {
    project.engine_then(script).engine_verdict("run", 1)["message"].as_str().unwrap().to_owned()
}

#[test]
fn a_value_that_changes_comes_or_goes_fails_and_is_plotted() {
    let project = Project::echoing(TWO);
    project.engine_then(&hit_points("100 - s")).by_engine("accept", 0);
    project.by_engine("run", 0);
    let changed = message(&project, &hit_points("100 - s - s / 4"));
    assert_eq!(changed, "the value `hp` is 95 at step 4, and was 96 (tolerance: 0.00096)");
    let own: Value = project.read("simtest-out/case/result.json").parse().unwrap();
    assert_eq!(cause(&own["scenario"]), json!(["values", 4, ["hp"]]));
    let plot = &own["value_plots"][0];
    assert_eq!([&plot["steps"][9], &plot["expected"][9], &plot["actual"][9]], [&json!(9), &json!(91.0), &json!(89.0)]);
    assert_eq!(message(&project, ""), "the value `hp` is missing at step 0");
    let more = hit_points("100 - s") + "; echo 9,ammo,1 >>values.csv";
    assert_eq!(message(&project, &more), "the value `ammo` is new at step 9");

    project.case(format!("{TWO}values: {{hp: {{tolerance: 2}}, ammo: {{ignore: true}}}}")).by_engine("run", 0);
    project.engine_then(&hit_points("100 - s - s / 4")).by_engine("accept", 0);
    assert!(project.read("goldens/case/values.csv").ends_with("9,hp,91\n"));
    project.engine_then(&hit_points("100 - s - s / 3")).by_engine("run", 1);
}

#[test]
fn an_expectation_reads_a_value_and_fails_without_it() {
    let project = Project::echoing(&format!("{TWO}expect: [{{value: values.hp, always: {{min: 93}}}}]"));
    assert_eq!(message(&project, &hit_points("100 - s")), "`values.hp` is 92 at step 8, under the expected 93");
    assert_eq!(message(&project, ""), "the engine has given no `values.hp` by step 0");
    project.engine_then("printf 'step,name,value\\n0,hp,99\\n' >values.csv").by_engine("accept", 0);
}

#[test]
fn values_and_gone_bodies_are_recorded_diffed_and_repeated() {
    let project = Project::echoing(TWO);
    let record =
        |script: &str, out: &str| project.engine_then(script).by_engine(&format!("record {CASE} --out {out}"), 0);
    record(&hit_points("7"), "x");
    record(&hit_points("7 + s / 9"), "y");
    record(&(hit_points("7") + ";" + &without_rows("[5-9],a")), "z");
    project.simtest("diff z z", 0);
    assert_eq!(cause(&project.verdict("diff x y", 1)), json!(["values", 9, ["hp"]]));
    assert_eq!(cause(&project.verdict("diff x z", 1)), json!(["physics", 5, ["a"]]));
    project.engine_then(&without_rows("[5-9],a")).by_engine("accept", 0);
    project.by_engine("run --repeat 2", 0);
    let flaky = project.engine_then(&hit_points("run")).engine_verdict("run --repeat 2", 1);
    assert_eq!(flaky["message"], "it is flaky: run 2 differs from run 1 at step 0, in the value of `hp`");
}

#[test]
fn bodies_must_come_and_go_at_the_goldens_steps() {
    let project = Project::echoing(TWO);
    let shot = |step: u32, x: f32| format!("sed -i '/^{step},b,/a {step},shot,{x},0,0,0,0,0,1,0,0,0,0,0,0' bodies.csv");
    let script = |gone: &str, step, x| format!("{}; {}", without_rows(gone), shot(step, x));
    project.engine_then(&script("[5-9],a", 3, 1.0)).by_engine("accept", 0);
    project.by_engine("run", 0);
    assert_eq!(message(&project, &script("[4-9],a", 3, 1.0)), "`a` is not there at step 4, and was");
    assert_eq!(message(&project, &script("[6-9],a", 3, 1.0)), "`a` is there at step 5, and was not");
    assert_eq!(message(&project, &script("[5-9],a", 2, 1.0)), "`shot` is there at step 2, and was not");
    assert!(message(&project, &script("[5-9],a", 3, 1.5)).starts_with("the spawned `shot` is 50"));

    project.engine_then(&without_rows("5,a")).by_engine("run", 3).says("no row of `a` for step 5");
    project.engine_then(&without_rows("9,b")).by_engine("run", 3).says("a row with no numbers");
    project.engine_then("sed -i 's/^5,a,.*/5,a,,,,,,,,,,,,,/' bodies.csv").by_engine("accept", 0);
    assert_eq!(project.read("goldens/case/gone.csv"), "step,name,value\n5,a,1\n6,a,\n");
}

#[test]
fn a_body_that_is_gone_is_not_drawn_touches_nothing_and_has_no_place() {
    let camera = "cameras: {main: {position: [0, 0, 3], look_at: [0, 0, 0], size: [32, 32], frames: [4, 5]}}\n";
    let pad = "  pad: {shape: {box: [1, 1, 1]}, position: [0, -0.9, 0], collision: trigger}\n";
    let yaml = |expect: &str| format!("{TWO}{pad}gravity: [0, 0, 0]\n{camera}expect: [{expect}]");
    let project = Project::echoing(&yaml("{touches: [a, pad], from: 4}, {never_touches: [a, pad], from: 5}"));
    project.engine_then(&without_rows("[5-9],a")).write("simtest.yaml", "physics: sh engine.sh").simtest("accept", 0);
    let is_red = |step: u32| {
        let frame = image::open(project.path(&format!("goldens/case/frames/main-{step:04}.png"))).unwrap();
        frame.into_rgb8()[(16, 14)].0 == [255, 0, 0]
    };
    assert_eq!([is_red(4), is_red(5)], [true, false]);
    let verdict = project.case(yaml("{value: a.y, always: [-1, 1]}")).verdict("run", 1);
    assert_eq!(verdict["message"], "`a` is gone at step 5");
}

#[test]
fn a_ray_does_not_meet_a_body_that_is_gone() {
    let upwards = "{ray: {from: [0, -2, 0], direction: [0, 1, 0], hits: a}}";
    let project = Project::echoing(&format!("{TWO}gravity: [0, 0, 0]\nexpect: [{upwards}]"));
    project.by_engine("accept", 0);
    let verdict = project.engine_then(&without_rows("[5-9],a")).engine_verdict("run", 1);
    assert_eq!([&verdict["stage"], &verdict["step"]], [&json!("expect"), &json!(5)]);
}

/// Puts the two bodies further apart at step 5 than an `f32` can say.
const BLOWN_APART: &str = "sed -i 's/^5,a,[^,]*,/5,a,3e38,/; s/^5,b,[^,]*,/5,b,-3e38,/' bodies.csv; rm joints.csv";

#[test]
fn a_joint_whose_bodies_are_blown_apart_has_drifted() {
    let joint = "joints: {j: {type: hinge, body: a, to: b, anchor: [0, 0, 0], axis: [1, 0, 0]}}";
    let project = Project::echoing(&format!("{TWO}golden: false\n{joint}\nexpect: [{{max_drift: 0.01}}]"));
    assert_eq!(message(&project, BLOWN_APART), "`j` is inf m apart at step 5, over the expected 0.01 m");
}

#[test]
fn bodies_that_are_blown_apart_are_still_judged_for_touching() {
    let project = Project::echoing(&format!("{TWO}golden: false\nexpect: [{{touches: [a, b], by: 5}}]"));
    assert!(message(&project, BLOWN_APART).starts_with("`a` and `b` do not touch by step 5"));
}

#[test]
fn diff_refuses_joints_whose_rows_start_after_step_0() {
    let project = Project::new();
    for folder in ["x", "y"] {
        project.write(&format!("{folder}/bodies.csv"), "step,body,x,y,z,qx,qy,qz,qw\n0,a,0,0,0,0,0,0,1\n");
    }
    project.write("y/joints.csv", "step,joint,value,broken\n1,j,0,1\n");
    project.simtest("diff x y", 2).says("line 2: `j` has no row for step 0");
}

#[test]
fn exit_77_is_a_skip_unless_there_is_a_golden() {
    let (project, unable) = (Project::echoing(TWO), "echo no cloth >&2; exit 77");
    assert_eq!(project.engine_then(unable).engine_verdict("accept", 0)["status"], "skipped");
    assert!(
        project.by_engine("run --junit j.xml", 0).stdout.contains("skipped case  the engine cannot do this: no cloth")
    );
    assert!(project.read("j.xml").contains("<skipped") && !project.path("goldens/case").exists());
    project.simtest("merge simtest-out --out merged", 0);

    project.engine_then("").by_engine("accept", 0);
    assert_eq!(message(&project, unable), "it has a golden, but the engine cannot do this: no cloth");
    assert_eq!(project.engine_verdict("accept", 1)["status"], "refused");
}

#[test]
fn no_way_of_accepting_replaces_another_engines_golden_unasked() {
    let project = Project::echoing(TWO);
    project.simtest("accept", 0);
    let ours = project.files("goldens");
    project.engine_then(r#"echo '{"name": "Toy", "version": "7.1"}' >engine.json"#);
    project.by_engine("accept", 1).says("--replace-engine");
    project.by_engine("run --goldens theirs", 1);
    project.simtest("accept --from simtest-out", 1).says("--replace-engine");
    assert_eq!(project.files("goldens"), ours);
    assert!(
        project
            .simtest("accept --from simtest-out --replace-engine", 0)
            .stdout
            .contains("made by the engine `Toy` 7.1")
    );
    project.simtest("accept", 1);
    project.by_engine("run", 0);
    project
        .edit("goldens/case/golden.json", "7.1", "7.2")
        .simtest("accept", 1)
        .says("is damaged, and was made by another");
}

#[test]
fn tracks_that_an_engine_or_a_recording_no_longer_has_are_a_failure() {
    let project = Project::new();
    project.write("scenarios/miner.glb", std::fs::read("scenarios/assets/miner.glb").unwrap());
    project.record(format!("{TWO}  m: {{model: miner.glb, animation: wave, body: none, position: [9, 0, 0]}}"));
    project.engine_then("").by_engine("accept", 0);
    assert_eq!(cause(&project.engine_then("rm tracks.csv").engine_verdict("run", 1)), json!(["pose", 0, ["m"]]));
    project.write("bare/bodies.csv", project.read("recorded/bodies.csv"));
    ["diff recorded bare", "diff bare recorded"]
        .iter()
        .for_each(|diff| assert_eq!(project.verdict(diff, 1)["stage"], "pose"));
}
