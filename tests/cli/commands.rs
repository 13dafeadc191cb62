//! Selection, exit statuses, and the commands beside `run` and `accept`.

use crate::support::*;

const FALLING: &str = "{steps: 3, entities: {ball: {shape: {sphere: 1}, mass: 1}}}";

fn statuses(report: &Value) -> Vec<String> {
    let scenarios = report["scenarios"].as_array().unwrap().iter();
    scenarios
        .map(|scenario| format!("{} {}", scenario["name"].as_str().unwrap(), scenario["status"].as_str().unwrap()))
        .collect()
}

#[test]
fn a_bad_scenario_stops_no_other_and_the_highest_status_wins() {
    let project = Project::accepted(FALLING);
    project
        .write("scenarios/sub/fresh.YML", FALLING)
        .write("scenarios/_stage.yaml", "[")
        .write("scenarios/notes.txt", "[");
    assert_eq!(statuses(&project.json("run", 1)), ["case pass", "sub/fresh new"]);
    let report =
        project.write("scenarios/broken.yaml", "steps: 1\nrate: fast").json("run scenarios scenarios/case.yaml", 2);
    assert_eq!(statuses(&report), ["broken error", "case pass", "sub/fresh new"]);
    let error = &report["scenarios"][0]["error"];
    assert_eq!(json!([report["version"], error["line"], error["column"]]), json!([1, 2, 7]));
}

#[test]
fn a_scenario_finds_its_golden_from_any_working_folder() {
    let project = Project::new();
    project
        .write("scenarios/a/b.yaml", FALLING)
        .write("elsewhere/loose.yaml", FALLING)
        .simtest("accept scenarios elsewhere", 0);
    assert!(project.path("goldens/a/b").is_dir() && project.path("elsewhere/goldens/loose").is_dir());
    for (folder, path) in [("scenarios/a", "b.yaml"), ("scenarios/a", "."), ("elsewhere", "../scenarios/a/../a")] {
        let output = Output::of(project.command(&format!("run {path}")).current_dir(project.path(folder))).expect(0);
        assert!(output.stdout.starts_with("pass  a/b "), "{}", output.stdout);
    }
}

#[test]
fn a_selection_of_nothing_or_of_clashing_goldens_is_bad_input() {
    let project = Project::new();
    project.simtest("run", 2).says("there is no such folder");
    project.write("scenarios/_stage.yaml", FALLING).simtest("run", 2).says("it holds no scenario");
    project.simtest("run scenarios/_stage.yaml", 2).says("starts with `_` is not run");
    assert!(project.case(FALLING).simtest("run scenarios/cose.yaml", 2).stderr.contains("did you mean `case.yaml`?"));
    assert!(
        project.write("scenarios/case/inner.yaml", FALLING).simtest("accept", 2).stderr.contains("would hold those")
    );
    assert!(project.write("scenarios/case.yml", FALLING).simtest("run", 2).stderr.contains("would share the golden"));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "only Vulkan's drivers can be hidden")]
fn without_an_adapter_it_exits_3_and_says_once_what_to_do() {
    let project = Project::accepted(SMALL);
    project.write("scenarios/second.yaml", SMALL).simtest("accept", 0);
    let bare = |arguments| Output::of(project.command(arguments).envs(NO_DRIVER));
    let output = bare("run").expect(3);
    insta::assert_snapshot!(format!("{}{}", output.stderr, output.report()));
    bare("run --no-render").expect(0);
    bare("accept").expect(3).says("adapter");
    assert!(bare("doctor").expect(3).stderr.contains("mesa-vulkan-drivers"));
    project.simtest("run --adapter voodoo", 3).says("voodoo");
}

#[test]
fn an_output_folder_that_cannot_be_made_is_the_environments_fault() {
    let project = Project::new();
    assert!(
        project
            .case(FALLING)
            .write("file", "")
            .simtest("record scenarios/case.yaml --out file/out", 3)
            .stderr
            .contains("cannot write")
    );
}

#[test]
fn doctor_draws_a_frame_and_looks_at_the_project() {
    let project = Project::accepted(FALLING);
    let report = project.write("scenarios/fresh.yaml", FALLING).simtest("doctor", 0).stdout;
    assert!(report.contains("test frame correctly") && report.contains("`fresh` is missing"), "{report}");
    assert_eq!(project.json("doctor --adapter lavapipe", 0)["adapter"]["backend"], "vulkan");
}

#[test]
fn doctor_goes_by_the_projects_settings_and_asks_no_golden_of_a_scenario_that_keeps_none() {
    let project = Project::new();
    project.case(FALLING.replace("steps: 3", "steps: 3, golden: false, expect: [{value: ball.y, always: {max: 1}}]"));
    assert!(project.simtest("doctor", 0).stdout.ends_with("ok   1 scenario here, with sound goldens\n"));

    project.write("simtest.yaml", "adapter: voodoo").simtest("doctor", 3).says("voodoo");
    project.simtest("doctor --adapter lavapipe", 0);
    let report = project.write("simtest.yaml", "adaptor: voodoo").simtest("doctor", 0).stdout;
    assert!(report.contains("the scenarios cannot be run: simtest.yaml:1:"), "{report}");
}

#[test]
fn init_does_not_hide_settings_of_another_spelling() {
    let project = Project::new();
    let report = project.write("simtest.yml", "allow: equivalent").simtest("init --no-render", 0).stdout;
    assert!(report.contains("kept  simtest.yml\n"), "{report}");
    assert!(!project.path("simtest.yaml").exists());
}

#[test]
fn new_writes_no_file_that_run_would_not_take_for_a_scenario() {
    let project = Project::new();
    project.write("simtest.glb", crate_of(1.0)).write("_.glb", crate_of(1.0));
    project.simtest("new simtest.glb", 2).says("the name of a project's settings");
    project.simtest("new _.glb", 2).says("needs a letter or a digit");
    assert!(!project.path("scenarios").exists());
    project.simtest("new _.glb --name crate", 0);
}

#[test]
fn the_command_that_accepts_works_for_a_name_that_starts_with_a_hyphen() {
    let project = Project::new();
    project.write("-a.yaml", FALLING.replace("steps: 3", "for_each: {steps: [3]}, steps: '${steps}'"));
    let command = project.verdict("run ./-a.yaml", 1)["accept"].take();
    let arguments = command.as_str().unwrap().replace(['\'', '"'], "");
    assert_eq!(arguments, "simtest accept ./-a.yaml --filter=-a/3");
    project.simtest(arguments.trim_start_matches("simtest "), 0);
    project.simtest("run ./-a.yaml", 0);
}

#[test]
#[cfg(unix)]
fn no_files_name_reaches_the_terminal_as_an_escape_sequence() {
    const CLEAR_SCREEN: &str = "\x1b[2J";
    let (scenario, model) = (format!("scenarios/a{CLEAR_SCREEN}.yaml"), format!("b{CLEAR_SCREEN}.glb"));
    let project = Project::new();
    project.write(&scenario, "steps: many").write(&model, crate_of(1.0));
    project.write("output/pending.golden/golden.json", "{}");
    let label = json!({"generator": "simtest", "name": CLEAR_SCREEN});
    project.write("output/pending.json", label.to_string());
    let commands = [
        ("run".to_owned(), 2),
        ("run --filter other".to_owned(), 2),
        (format!("run --changed {model}"), 2),
        ("accept --from output".to_owned(), 2),
        (format!("inspect {model}"), 0),
        ("doctor".to_owned(), 0),
    ];
    for (command, status) in commands {
        let output = project.simtest(&format!("--color always {command}"), status);
        assert!(!(output.stdout + &output.stderr).contains(CLEAR_SCREEN), "{command}");
    }
}

#[test]
fn run_ends_with_the_time_of_each_hot_path() {
    let project = Project::accepted(SMALL);
    let (table, timings) = (project.simtest("run", 0).stdout, project.json("run", 0)["timings_ms"].take());
    for path in ["load", "physics", "pose", "shadow volumes", "draw", "readback", "compare"] {
        assert!(table.contains(&format!("\n{path} ")), "{table}");
        assert!(timings[path.replace(' ', "_")].as_f64().unwrap() > 0.0, "{timings}");
    }
}

#[test]
fn record_writes_the_documented_files_and_replaces_only_its_own() {
    let project = Project::new();
    project.write("recorded/frames/holiday-2024.png", png(1, 1, |_, _| [0; 3])).record(SMALL);
    project.record(SMALL.replace("[0, 20]", "[7]"));
    let names = Vec::from_iter(project.files("recorded").into_keys());
    assert_eq!(names, ["bodies.csv", "frames/holiday-2024.png", "frames/main-0007.png", "joints.csv"]);
    let start = "step,body,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz\n0,ball,1,1.5,0,0,0,0,1,0,0,0,0,0,0\n";
    assert!(project.read("recorded/bodies.csv").starts_with(start));
    for name in ["mine/bodies.csv", "yours/frames/main-0007.png"] {
        let folder = name.split('/').next().unwrap();
        project
            .write(name, "keep")
            .simtest(&format!("record scenarios/case.yaml --out {folder}"), 2)
            .says("is not from a recording");
        assert_eq!(project.read(name), "keep");
    }
}

#[test]
fn diff_compares_recordings_and_images() {
    let project = Project::new();
    let record =
        |folder, yaml: &str| project.case(yaml).simtest(&format!("record scenarios/case.yaml --out {folder}"), 0);
    record("a", SMALL);
    record("same", SMALL);
    record("dim", &SMALL.replace("intensity: 12", "intensity: 11.4"));
    record("pushed", &format!("{SMALL}timeline: [{{at: 4, push: {{body: ball, impulse: [1, 0, 0]}}}}]"));
    project.simtest("diff a same", 0);
    assert_eq!(cause(&project.verdict("diff a pushed", 1)), json!(["physics", 5, ["ball"]]));
    assert_eq!(cause(&project.verdict("diff a dim", 1)), json!(["pixels", 0, []]));
    project.simtest("diff a/frames/main-0000.png pushed/frames/main-0000.png", 0);
    project.simtest("diff a/frames/main-0020.png pushed/frames/main-0020.png --out images", 1);
    assert_eq!(project.files("images").len(), 3);
    project
        .write("same/frames/main-7.png", png(1, 1, |_, _| [0; 3]))
        .simtest("diff a same", 2)
        .says("a frame must be named like");
    project.simtest("diff a a/frames/main-0000.png", 2).says("nothing with another kind");
    project.simtest("diff a scenarios", 2).says("it is not a recording");
    project.simtest("diff a nowhere", 2).says("there is no such file or folder");
    project.simtest("diff a/bodies.csv a/bodies.csv", 2).says("a/bodies.csv: ");
}

#[test]
fn diff_reads_another_programs_table_and_refuses_a_broken_one() {
    let table =
        "body,step,qw,qx,qy,qz,x,y,z\nb,0,1,0,0,0,0,0,0\na,0,1,0,0,0,0,0,0\na,1,1,0,0,0,5,0,0\nb,1,1,0,0,0,0,0,0\n";
    let project = Project::new();
    project
        .write("ours/bodies.csv", table)
        .write("theirs/bodies.csv", table.replace("a,1,1", "a,1,-1"))
        .simtest("diff ours theirs", 0);
    let faults = [
        (",5,", ",NaN,", "line 4: `x` must be a finite number"),
        ("b,1,1,0,0,0,0,0,0\n", "", "no row of `b` for step 1"),
        ("b,1,", "a,1,", "line 5: `a` has two rows for step 1"),
        ("a,1,1", "a,1,0", "line 4: the rotation of `a` is not a unit quaternion"),
        ("qw", "w", "there is no column `qw`"),
    ];
    for (from, to, cause) in faults {
        let message = project.write("theirs/bodies.csv", table.replace(from, to)).simtest("diff ours theirs", 2).stderr;
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn inspect_and_help_read_well() {
    let project = Project::copy_of(".");
    insta::assert_snapshot!("inspect", project.simtest("inspect scenarios/assets/door.glb", 0).stdout);
    insta::assert_snapshot!("help", Output::of(project.command("--help").env("COLUMNS", "100")).expect(0).stdout);
}

#[test]
fn a_json_scenario_in_a_folder_is_run_and_other_json_is_not() {
    let project = Project::new();
    let scenario = json!({"steps": 3, "entities": {"ball": {"shape": {"sphere": 1}, "mass": 1}}});
    project.write("scenarios/made.json", scenario.to_string()).write("scenarios/assets/atlas.json", "{}");
    assert_eq!(statuses(&project.json("run", 1)), ["made new"]);
}

#[test]
fn a_run_that_compares_nothing_is_no_pass() {
    let project = Project::new();
    project.case(SMALL.replace(", mass: 1", "")).simtest("accept --no-render", 0);
    assert_eq!(project.verdict("run --no-render", 0)["status"], "skipped");
    project.simtest("accept", 0);
    assert_eq!(project.verdict("run --no-render", 0)["status"], "pass");
}
