//! One scenario gives the same bits, however it is written, saved or run.

use crate::support::*;

/// Tumbling boxes, hinged flaps and pushes at one step, with every section in the given order.
fn busy(order: fn(&mut Vec<String>)) -> String {
    let mut roll = dice(1);
    let mut section = |count: usize, line: &dyn Fn(usize, [f32; 3]) -> String| {
        let mut lines = (0..count).map(|n| line(n, [(); 3].map(|()| roll(-0.3, 0.3)))).collect();
        order(&mut lines);
        lines.join(",\n ")
    };
    let boxes = section(12, &|n, [x, z, turn]| {
        let (y, turn) = (0.6 + n as f32 * 0.8, turn * 99.0);
        format!(
            "box{n}: {{shape: {{box: [0.5, 0.5, 0.5]}}, mass: 1, position: [{x}, {y}, {z}], rotation: [{turn}, 0, 9]}}"
        )
    });
    let joints = section(3, &|n, _| {
        format!(
            "j{n}: {{type: hinge, body: box{n}, to: box{}, anchor: [0, {n}.9, 0], axis: [1, 0, 0], limits: [-20, 50]}}",
            n + 1
        )
    });
    let pushes = section(5, &|_, impulse| format!("{{at: 9, push: {{body: box5, impulse: {impulse:?}}}}}"));
    let lights =
        section(3, &|n, [x, _, z]| format!("l{n}: {{type: directional, direction: [{x}, -0.4, {z}], intensity: 0.3}}"));
    format!(
        "{{steps: 150, entities: {{{FLOOR}, {boxes}}}, joints: {{{joints}}}, timeline: [{pushes}], lights: {{{lights}}},
          cameras: {{main: {{position: [0, 3, 6], look_at: [0, 0, 0], size: [64, 48]}}}}}}"
    )
}

#[test]
fn the_order_of_the_file_changes_no_bit() {
    let first = record(busy(|_| {}));
    assert!(first.last("box11").position.y < 2.0, "the pile must fall for this to mean anything");
    assert!(first == record(busy(|lines| lines.reverse())));
    assert!(first == record(busy(|lines| lines.rotate_left(2))));
}

#[test]
fn alone_or_in_a_suite_on_any_number_of_jobs_the_golden_is_the_same() {
    let project = Project::accepted(&busy(|_| {}));
    for name in ["a", "b", "z"] {
        project.write(&format!("scenarios/{name}.yaml"), SMALL);
    }
    for jobs in [1, 3] {
        project.simtest(&format!("accept --jobs {jobs} --goldens on-{jobs}"), 0);
        assert!(project.files(&format!("on-{jobs}/case")) == project.files("goldens/case"));
    }
}

/// The goldens were made by an earlier process, perhaps on another machine or in another profile.
#[track_caller]
fn check_bit_for_bit(project: &Project) {
    let is_trajectory = |name: &String| [".csv", ".bin"].iter().any(|end| name.ends_with(end));
    let [fresh, committed] = ["fresh", "goldens"]
        .map(|folder| Vec::from_iter(project.files(folder).into_iter().filter(|(name, _)| is_trajectory(name))));
    assert!(fresh.len() > 40 && fresh.len() == committed.len());
    for ((name, fresh), (_, committed)) in fresh.into_iter().zip(committed) {
        assert!(fresh == committed, "{name}");
    }
}

#[test]
fn the_bundled_trajectories_come_out_bit_for_bit_on_one_job_on_two_and_alone() {
    for jobs in [1, 2] {
        let project = Project::copy_of(".");
        project.simtest(&format!("accept --no-render --goldens fresh --jobs {jobs}"), 0);
        check_bit_for_bit(&project);
    }
    let project = Project::copy_of(".");
    bundled(&project).for_each(|file| _ = project.simtest(&format!("accept {file} --no-render --goldens fresh"), 0));
    check_bit_for_bit(&project);
}

fn bundled(project: &Project) -> impl Iterator<Item = String> {
    let files = project.files("scenarios").into_keys().filter(|name| name.ends_with(".yaml"));
    files.map(|name| format!("scenarios/{name}"))
}

#[test]
fn the_bundled_trajectories_come_out_bit_for_bit_from_shuffled_files() {
    fn shuffle(value: &mut serde_yaml::Value, roll: &mut impl FnMut(f32, f32) -> f32) {
        if let Some(map) = value.as_mapping_mut() {
            let mut entries: Vec<_> = std::mem::take(map).into_iter().map(|entry| (roll(0.0, 1.0), entry)).collect();
            entries.sort_by(|a, b| a.0.total_cmp(&b.0));
            map.extend(entries.into_iter().map(|(_, entry)| entry));
            map.values_mut().for_each(|inner| shuffle(inner, roll));
        }
    }
    let (project, mut roll) = (Project::copy_of("."), dice(7));
    for file in bundled(&project) {
        let mut scenario: serde_yaml::Value = serde_yaml::from_str(&project.read(&file)).unwrap();
        (0..8).for_each(|_| scenario.apply_merge().unwrap());
        shuffle(&mut scenario, &mut roll);
        scenario
            .get_mut("timeline")
            .and_then(|items| items.as_sequence_mut())
            .into_iter()
            .for_each(|items| items.reverse());
        project.write(&file, serde_yaml::to_string(&scenario).unwrap());
    }
    project.simtest("accept --no-render --goldens fresh", 0);
    check_bit_for_bit(&project);
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = "steps: 10\nentities:\n  Tür:\n    shape: {sphere: 0.5}\n    mass: 2\n    velocity: [10, 0, 0]\n";
    let utf16 = |unit: fn(u16) -> [u8; 2]| format!("\u{feff}{clean}").encode_utf16().flat_map(unit).collect();
    let saved: [Vec<u8>; 7] = [
        format!("\u{feff}{clean}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        clean.replace('\n', "\r\n").into(),
        clean.replace("10", "1e1").replace("0.5", ".5").replace(" 2", " +2.0  # kg").into(),
        clean.replace("mass: 2", "<<: {mass: 2, velocity: [0, 0, 7]}").into(),
        json!({"steps": 10, "entities": {"Tür": {"shape": {"sphere": 0.5}, "mass": 2, "velocity": [10, 0, 0]}}})
            .to_string()
            .into(),
    ];
    let expected = record(clean).body("Tür");
    saved.into_iter().for_each(|bytes| assert_eq!(record(bytes).body("Tür"), expected));
}

#[test]
fn names_that_look_like_other_things_are_names() {
    let run = record(
        "steps: 1
entities: {no: &ball {shape: {sphere: 1}, mass: 1, collision: none}, 007: *ball, 1.50: *ball, 'a, \"b\"': *ball}
timeline: [{at: 0, push: {body: 007, impulse: [1, 0, 0]}}]",
    );
    assert_eq!(["no", "007", "1.50", "a, \"b\""].map(|name| run.last(name).velocity.x.round()), [0.0, 1.0, 0.0, 0.0]);
}

/// It has some 150,000 pixels of edge a frame, where a bundled scenario has a few thousand.
#[test]
#[ignore = "`.ci/travel mesa` runs it, with a second driver in SIMTEST_OTHER_DRIVER"]
fn another_driver_draws_a_thicket_of_edges_and_shadows_alike() {
    let mut roll = dice(3);
    let mut three = |most: f32| [(); 3].map(|()| roll(-most, most));
    let block = |n| {
        (format!("b{n}"), json!({"shape": {"box": [0.3, 0.3, 0.3]}, "position": three(4.0), "rotation": three(90.0)}))
    };
    let blocks = Value::from_iter((0..1500).map(block));
    let camera =
        |samples| json!({"position": [samples, 3, 16], "look_at": [0, 0, 0], "size": [800, 800], "samples": samples});
    let project = Project::accepted(
        &json!({"steps": 0, "entities": blocks, "cameras": {"a": camera(1), "b": camera(4)}}).to_string(),
    );
    let driver = std::env::var("SIMTEST_OTHER_DRIVER").unwrap();
    let output =
        Output::of(project.command("run --format json").envs(NO_DRIVER.map(|(name, _)| (name, &driver)))).expect(0);
    let drawn_by = output.stdout.parse::<Value>().unwrap()["adapter"]["driver"].take();
    assert!(!project.read("goldens/case/golden.json").contains(drawn_by.as_str().unwrap()));
}

#[test]
fn a_scene_that_is_big_enough_for_threads_gives_the_same_bits_on_any_number() {
    let mut roll = dice(2);
    let boxes = (0..800).map(|n| {
        let position = [(n % 20) as f32 * 0.7, 0.4 + (n / 200) as f32 * 0.75, (n / 20 % 10) as f32 * 0.7];
        let rotation = [(); 3].map(|()| roll(-20.0, 20.0));
        format!(
            "  b{n}: {{shape: {{box: [0.5, 0.5, 0.5]}}, mass: 1, position: {position:?}, rotation: {rotation:?}}}\n"
        )
    });
    let project = Project::new();
    project.case(format!("steps: 45\nentities:\n  {FLOOR}\n{}", boxes.collect::<String>()));
    for jobs in [1, 2, 3] {
        project.simtest(&format!("accept --jobs {jobs} --goldens on-{jobs}"), 0);
        assert!(project.files(&format!("on-{jobs}")) == project.files("on-1"));
    }
}
