//! Scenario files and `simtest.yaml` as people really save them, with extreme values, and past each limit.

use crate::support::*;

const CLEAN: &str = "\
steps: 10
entities:
  floor: {shape: {box: [10, 1, 10]}, position: [0, -0.5, 0]}
  Tür 1:
    model: art/Möbel alt/crate.glb
    collision: box
    mass: 2
    position: [0, 0.5, 0]
    casts_shadow: false
timeline:
  - {at: 1, push: {body: Tür 1, impulse: [3, 0, 0]}}
";

fn furnished() -> Project {
    let project = Project::new();
    project.write("scenarios/art/Möbel alt/crate.glb", crate_of(1.0));
    project
}

#[track_caller]
fn edited(from: &str, to: &str) -> String {
    assert!(CLEAN.contains(from), "{from}");
    CLEAN.replacen(from, to, 1)
}

fn encodings(text: &str) -> Vec<Vec<u8>> {
    let marked = format!("\u{feff}{text}");
    let utf8 = [text.replace('\n', "\r\n"), text.replace('\n', "\r"), format!("\u{feff}{marked}"), marked.clone()];
    let utf16 = [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| marked.encode_utf16().flat_map(bytes).collect());
    utf8.into_iter().map(String::into_bytes).chain(utf16).collect()
}

/// All in one run, which shows too that none stops another.
fn verdicts(project: &Project, files: &[impl AsRef<[u8]>], command: &str) -> Vec<Value> {
    files.iter().enumerate().for_each(|(n, file)| _ = project.write(&format!("scenarios/{n:04}.yaml"), file));
    let report: Value = Output::of(&mut project.command(&format!("{command} --format json"))).stdout.parse().unwrap();
    let all = report["scenarios"].as_array().unwrap().clone();
    assert_eq!(all.len(), files.len());
    all
}

#[track_caller]
fn check_same_as_clean(files: &[impl AsRef<[u8]>]) {
    let project = furnished();
    let bodies = |file: &[u8]| {
        project.record(file);
        project.read("recorded/bodies.csv")
    };
    let clean = bodies(CLEAN.as_bytes());
    for file in files {
        assert_eq!(bodies(file.as_ref()), clean, "{}", String::from_utf8_lossy(file.as_ref()));
    }
}

/// Each file comes with the line of its error, and with words of the message or its help.
#[track_caller]
fn check_refused(project: &Project, cases: &[(impl AsRef<[u8]>, u32, &str)]) {
    let files = Vec::from_iter(cases.iter().map(|(file, ..)| file));
    let wrong = cases.iter().zip(verdicts(project, &files, "run --no-render")).filter(|((_, line, words), verdict)| {
        let error = &verdict["error"];
        let said = ["message", "help"].map(|part| error[part].as_str().unwrap_or_default()).join("; ");
        verdict["status"] != "error" || error["line"] != *line || !said.contains(words)
    });
    let wrong = wrong.map(|((_, line, words), verdict)| format!("not {line}: {words}, but {}", verdict["error"]));
    assert_eq!(wrong.collect::<Vec<_>>().join("\n"), "");
}

#[test]
fn any_encoding_and_line_ending_reads_the_same_and_keeps_its_line_numbers() {
    check_same_as_clean(&encodings(CLEAN));
    let slips = encodings(&edited("mass: 2", "mass: -2")).into_iter().map(|file| (file, 7, "`mass` must be"));
    check_refused(&furnished(), &Vec::from_iter(slips));
}

#[test]
fn any_spelling_of_yaml_numbers_and_paths_reads_the_same() {
    check_same_as_clean(&[
        format!("%YAML 1.2\n---\n# “A title” — with\u{a0}anything\n{CLEAN}...\n"),
        CLEAN.replace('\n', " \t# why\n\n"),
        CLEAN.trim_end().replace(", ", ",").replace("mass: ", "mass:\t"),
        edited("mass: 2", "<<: [{mass: 2}, {mass: 9, position: [0, 9, 0]}]"),
        edited("[10, 1, 10]", "[&side 1e1, 1., *side]"),
        edited("[10, 1, 10]", "[1E+1, +1, 010]"),
        edited("[0, -0.5, 0]", "[0,-.5, 0]"),
        edited("[0, 0.5, 0]", "[0, .5, 0]").replace("mass: 2", "mass: +2.0").replace("steps: 10", "steps: 1e1"),
        edited("false", "False"),
        edited("art/Möbel alt/crate.glb", r".\art\Möbel alt\crate.glb"),
        edited("art/Möbel alt/crate.glb", r#""art\\Möbel alt\\crate.glb""#),
        edited("art/Möbel alt/crate.glb", "Art/MÖBEL ALT/crate.GLB"),
    ]);
}

#[test]
fn an_accent_may_be_one_character_or_two_in_the_file_on_the_disk_and_in_a_model() {
    let apart = |text: &str| text.replace('ü', "u\u{308}").replace('ö', "o\u{308}");
    check_same_as_clean(&[apart(CLEAN), edited("body: Tür", &apart("body: Tür"))]);

    let (project, mut glb) =
        (Project::new(), model_of(glb::Surface::default().block([0.0; 3], [1.0; 3]), [1.0; 3], None));
    glb.node(None, json!({"name": apart("Flügel"), "mesh": 0}));
    project.write(&apart("scenarios/Möbel/Tür.glb"), glb.finish()).case(
        "steps: 1
for_each: {asset: Möbel/*.glb}
entities: {a: {model: '${asset}', collision: {limb_box: Flügel}, mass: 1, pose: {Flügel: {}}}}",
    );
    assert_eq!(project.names("accept", 0), ["case/Tür.glb"]);
}

/// Python's `json.dump` writes a folder of macOS so.
#[test]
fn a_glob_may_write_an_accent_as_an_escape() {
    let project = Project::new();
    project.write("scenarios/e\u{301}/ash.glb", crate_of(1.0)).write("scenarios/e\u{301}/été.glb", crate_of(1.0)).case(
        r#"{steps: 1, for_each: {asset: "e\u0301/*.glb"}, entities: {a: {model: "${asset}", collision: box, mass: 1}}}"#,
    );
    assert_eq!(project.names("accept", 0), ["case/ash.glb", "case/été.glb"]);
}

#[test]
fn an_error_far_along_a_line_keeps_its_column() {
    let start = format!("{{description: {}, steps: ", "a".repeat(3000));
    let message = Project::new().case(format!("{start}many}}")).simtest("run", 2).stderr;
    assert!(message.contains(&format!("case.yaml:1:{}\n", start.len() + 1)) && message.len() < 600, "{message}");
}

#[test]
fn a_model_finds_its_texture_under_either_form_of_an_accent() {
    let project = Project::copy_of(".");
    project.write("scenarios/assets/gameguru/Tu\u{308}r.png", png(2, 2, |_, _| [9; 3]));
    project.write("scenarios/assets/gameguru/a.fpe", "\u{feff}model = crate.x\ntextured = Tür.png\n");
    assert_eq!(project.simtest("inspect scenarios/assets/gameguru/a.fpe", 0).stderr, "");
}

#[test]
fn a_base_and_the_projects_file_are_read_as_a_scenario_is() {
    for (base, settings) in encodings(CLEAN).into_iter().zip(encodings("search: ['Scenarios\\art']\nout: found\n")) {
        let project = furnished();
        project.write("scenarios/_base.YAML", base).write("simtest.yml", settings).case("extends: _base.yaml");
        assert_eq!(project.verdict("run", 1)["status"], "new");
        assert!(project.path("found").is_dir());
    }
    let message = furnished().case(CLEAN).write("simtest.yaml", "tolerance: {mean: 0,5}").simtest("run", 2).stderr;
    assert!(message.contains("simtest.yaml:1:19") && message.contains("with a point"), "{message}");
}

#[test]
fn what_is_ambiguous_or_cannot_be_seen_is_named() {
    let added = |line: &str| edited("mass: 2", &format!("mass: 2\n    {line}"));
    let model = "art/Möbel alt/crate.glb";
    check_refused(
        &furnished(),
        &[
            (edited("    mass", "\tmass"), 7, "tab"),
            (added("mass: 3"), 8, "`mass` is repeated"),
            (edited("false", "no"), 9, "`true` or `false`, not `no`"),
            (edited("mass: 2", "mass: 2,5"), 7, "with a point"),
            (edited("[0, 0.5, 0]", "[0, 0,5, 0]"), 8, "with a point"),
            (edited("{box: [10, 1, 10]}", "{sphere: 0,5}"), 3, "`0,5`, which may be one number or two"),
            (added("material: {roughness: 0,5, metallic: 1}"), 8, "`0,5`, which may be"),
            (added("material: {color: [1, 0,1, 0]}"), 8, "`0,1`, which may be"),
            (edited("{box: [10, 1, 10]}", "{terrain: {size: [9, 9], heights: [[0,5, 1], [0,5, 1]]}}"), 3, "`0,5`"),
            (format!("for_each: {{kg: [0,5, 1,5]}}\n{CLEAN}"), 1, "`0,5`, which may be"),
            (edited("mass: 2", "mass:\u{a0}2"), 7, "U+00A0 is a no-break space"),
            (edited("mass: 2", "mass: \u{a0}2"), 7, "no-break space"),
            (edited("  floor", "\u{a0}\u{a0}floor"), 4, "no-break space"),
            (edited("  floor", "  \u{a0}floor"), 3, "no-break space"),
            (edited("at: 1, ", "at:\u{a0}1, "), 11, "no-break space"),
            (edited("mass", "\u{200b}mass"), 7, "invisible"),
            (edited(model, &format!("“{model}”")), 5, "curly quote"),
            (edited("Tür 1:", "„Tür 1“:"), 4, "curly quote"),
            (edited("-0.5", "\u{2212}0.5"), 3, "typeset minus"),
            (edited("  - {at", "  \u{2013} {at"), 11, "type `-`"),
            (edited(model, r#""art\crate.glb""#), 5, "a backslash starts an escape"),
            (edited(model, r#""art\new\table.glb""#), 5, "a backslash starts an escape"),
            (edited("    mass: 2", "<<<<<<< ours\n    mass: 2\n=======\n    mass: 3\n>>>>>>> theirs"), 7, "merge"),
        ],
    );
}

#[test]
fn what_goes_round_in_a_circle_or_points_nowhere_is_refused() {
    let project = furnished();
    project.write("scenarios/_a.yaml", "extends: _b.yaml").write("scenarios/_b.yaml", "\nextends: [./_A.yaml]");
    let ball = "shape: {sphere: 1}, mass: 1";
    let file = |entities: &str, more: &str| format!("steps: 1\nentities: {{{entities}}}\n{more}");
    let with_ball = |more: &str| file(&format!("a: {{{ball}}}"), more);
    check_refused(
        &project,
        &[
            ("extends: _a.yaml".to_owned(), 2, "extends itself"),
            (file("a: {parent: b}, b: {parent: c}, c: {parent: b}", ""), 2, "its own ancestor"),
            (file("a: {attach: {to: b}}, b: {parent: a}", ""), 2, "circle"),
            (file("a: {attach: {to: b}}, b: {}", "timeline: [{at: 0, attach: {entity: b, to: a}}]"), 3, "circle"),
            (file("a: &own {material: *own}", ""), 2, ""),
            (with_ball("joints: {j: {type: slider, body: a, axis: [0, 0, 0]}}"), 3, "points nowhere"),
            (with_ball("lights: {l: {type: directional, direction: [0, 0, 0]}}"), 3, "points nowhere"),
            (with_ball("cameras: {c: {position: [1, 1, 1], look_at: [1, 1, 1]}}"), 3, "its own position"),
            (file(&format!("a: {{scale: 1e-6}}, b: {{parent: a, scale: 1e-6, {ball}}}"), ""), 2, "too small"),
            (file(&format!("a: {{scale: 1e6}}, b: {{parent: a, scale: 1e6, {ball}}}"), ""), 2, "too large"),
            (file(&format!("a: {{scale: [1e-6, 1, 1], {ball}}}"), ""), 2, "too thin"),
        ],
    );
}

#[test]
fn a_camera_that_looks_straight_down_or_up_has_x_on_its_right() {
    let run = record(
        "steps: 0
entities: {red: {shape: {box: [1, 1, 1]}, position: [0.5, 0, 0], material: {color: [1, 0, 0], unlit: true}}}
background: [0, 0, 0]
cameras:
  down: {position: [0, 2, 0], look_at: [0, 0, 0], size: [2, 1], fov: 10}
  up: {position: [0, -2, 0], look_at: [0, 0, 0], size: [2, 1], fov: 10}",
    );
    for frame in ["down-0000", "up-0000"] {
        assert_eq!([0, 1].map(|x| run.frame(frame)[(x, 0)].0), [[0; 3], [255, 0, 0]]);
    }
}

/// Every `#` is a number that the physics or the renderer computes with.
const NUMBERED: [&str; 4] = [
    "rate: #60
gravity: [0, #-9.8, 0]
entities:
  floor: {shape: {box: [#9, 1, 9]}, position: [0, #-0.5, 0], friction: #0.5}
  a: {shape: {box: [1, #1, 1]}, position: [0, 0.5, 0], scale: #1, mass: #1, damping: #1, restitution: #0.1}
  b: {shape: {sphere: #0.5}, position: [1, 0.5, 0], mass: #1, velocity: [#-1, 0, 0], spin: [#9, 0, 0], center_of_mass: [#0, 0, 0]}
  c: {shape: {cylinder: {radius: #0.5, height: #1}}, position: [0, 1.5, 0], mass: 1}
timeline:
  - {at: 0, push: {body: a, impulse: [#1, 0, 0], point: [0, #1, 0]}, force: {body: b, force: [#1, 0, 0], torque: [0, #1, 0]}}",
    "entities: {a: {shape: {box: [1, 1, 1]}, mass: #1}, b: {shape: {box: [1, 1, 1]}, position: [2, 0, 0], mass: #1}}
joints:
  h: {type: hinge, body: a, anchor: [#-1, 0, 0], axis: [0, #1, 1], limits: [#-9, #9], motor: {speed: #9, max_force: #9}}
  k: {type: ball, body: b, to: a, anchor: [1, 0, 0], axis: [1, 0, 0], cone: #9, spring: {stiffness: #1, damping: #1}}",
    "entities:
  hill: {shape: {terrain: {size: [#9, 9], heights: [[0, 0], [0, #0]]}}}
  rope: {shape: {rope: {points: [[5, 1, 0], [#6, 1, 0]], radius: #0.01, segments: 2}}, mass: #1, pins: {start: world}}
  r: {character: {controller: rolling, height: #1.8, max_slope: #40}, mass: #70, friction: #1}
  k: {character: {radius: #0.3, step_height: #0.2}, position: [2, 0, 0]}
timeline:
  - {at: 0, walk: {character: r, forward: #1}, walk_to: {character: k, point: [#2, 0, 2], speed: #1}}
  - {at: 1, jump: {character: k, height: #1}, turn: {character: r, by: #9}}",
    "entities:
  a: {shape: {box: [1, 1, 1]}, mass: 1, draw_transform: [{scale: #1}], material: {emissive_strength: #1, normal_scale: #1}}
  p: {particles: {rate: #5, life: #1, size: #0.1, radius: #1}}
lights: {l: {type: spot, position: [0, #3, 3], direction: [0, #-1, -1], intensity: #9, range: #9, angle: #90}}
cameras:
  m: {position: [0, 0, #3], look_at: [0, 0, 0], fov: #50, near: #0.1, size: [4, 4], frames: [2]}
  o: {picture: a, orthographic: #2, size: [4, 4], frames: [2]}",
];

/// `change` is given each number's place among the `#`s.
fn numbered(template: &str, mut change: impl FnMut(usize) -> Option<&'static str>) -> String {
    let mut parts = template.split('#');
    let start = format!("steps: 2\n{}", parts.next().unwrap());
    parts.enumerate().fold(start, |file, (n, part)| match change(n) {
        Some(number) => file + number + part.trim_start_matches(|c: char| c.is_ascii_digit() || "-.".contains(c)),
        None => file + part,
    })
}

#[test]
fn no_number_may_be_nan_infinite_or_huge() {
    let mut cases = Vec::new();
    for template in NUMBERED {
        for (place, (at, _)) in template.match_indices('#').enumerate() {
            let line = template[..at].matches('\n').count() as u32 + 2;
            let file = |number| (numbered(template, |n| (n == place).then_some(number)), line, "");
            cases.extend([".nan", "-.inf", "1e400", "3e38"].map(file));
        }
    }
    check_refused(&Project::new(), &cases);
}

#[test]
fn extreme_numbers_together_run_or_are_refused_at_a_place() {
    const EXTREMES: [&str; 8] = ["0", "-1", "1e-30", "1e-9", "1e-6", "9999", "1e6", "1e12"];
    let mut random = dice(9);
    let mut extreme = |_| (random(0.0, 1.0) < 0.1).then(|| EXTREMES[random(0.0, 8.0) as usize]);
    let files = Vec::from_iter((0..160).map(|n| numbered(NUMBERED[n % 4], &mut extreme)));
    let all = verdicts(&Project::new(), &files, "run");
    for (file, verdict) in files.iter().zip(&all) {
        assert!(verdict["status"] == "new" || verdict["error"]["line"].is_u64(), "{file}\n{verdict}");
    }
    assert!(all.iter().filter(|verdict| verdict["status"] == "new").count() > 40);
}

/// The step's later collision steps went on without the body that rapier had disabled, and failed one of its assertions.
#[test]
fn a_body_that_goes_nan_within_a_step_ends_it() {
    let file = "steps: 4
entities:
  a: {shape: {sphere: 1e-6}, mass: 1e-9}
  floor: {shape: {box: [9, 1, 9]}}
timeline: [{at: 0, push: {body: a, impulse: [1e12, 1e12, 0], point: [1e6, 0, 1e6]}}]";
    check_refused(&Project::new(), &[(file, 3, "became infinite or NaN")]);
}

fn many(count: usize, item: impl Fn(usize) -> String) -> String {
    Vec::from_iter((0..count).map(item)).join(", ")
}

#[test]
fn what_multiplies_is_refused_before_it_is_made() {
    let project = Project::new();
    project.write("scenarios/hills.png", png(1025, 1025, |_, _| [0; 3]));
    let long = "x".repeat(1 << 20);
    project.write("scenarios/_long.yaml", format!("a: &a {long}\nb: [{}]", many(20, |_| "*a".into())));
    let file = |rest: String| format!("steps: 1000\n{rest}");
    let named = |count: usize, keys: &str| format!("{{n: &n {keys}, {}}}", many(count - 1, |n| format!("n{n}: *n")));
    let entities = |count, keys| file(format!("entities: {}", named(count, keys)));
    let digits = format!("[{}]", many(10, |n| n.to_string()));
    let aliases = many(12, |n| format!("&n{} [{}]", n + 1, many(10, |_| format!("*n{n}"))));
    let cloth = "{shape: {cloth: {size: [1, 1], segments: [128, 128]}}}";
    let pushes = many(61, |at| format!("{{at: {at}, push: {{body: n, impulse: [1, 0, 0]}}}}"));
    let frames = format!("{{frames: [{}]}}", many(1000, |n| n.to_string()));
    check_refused(
        &project,
        &[
            (file(format!("description: {}", "[".repeat(100_000))), 2, "nests over 64 deep"),
            (file(format!("description:\n{}a", "- ".repeat(100))), 3, "nests over 64 deep"),
            (file(format!("a: [&n0 {digits}, {aliases}]")), 2, "anchors hold over 200000 values"),
            (file(format!("a: [&a {long}, {}]", many(40, |_| "*a".into()))), 2, "32 MiB of text"),
            (file("extends: [_long.yaml, _long.yaml]".into()), 2, "over 1000000 values"),
            (
                file(format!("description: '{}'\nfor_each: {{a: [{long}]}}", "${a}".repeat(40))),
                2,
                "over 1000000 values",
            ),
            (file(format!("for_each: {}", named(30, &digits))), 2, "over 100000 cases"),
            (file(format!("for_each: {}", named(33, "[1]"))), 2, "over 32 variables"),
            (file(format!("entities: {{{}: {{}}}}", "n".repeat(1001))), 2, "over 1000 bytes"),
            (
                file(format!("entities: {{n0: {{}}, {}}}", many(1001, |n| format!("n{}: {{parent: n{n}}}", n + 1)))),
                2,
                "1000 parents",
            ),
            (entities(13, cloth), 2, "200000 particles of rope and cloth"),
            (entities(11, "{particles: {rate: 100000}}"), 2, "1000000 particles alive"),
            (entities(16, "{shape: {terrain: {size: [9, 9], image: hills.png, height: 1}}}"), 2, "heights of terrain"),
            (file(format!("entities: {{n: {cloth}}}\ntimeline: [{pushes}]")), 3, "1000000 actions"),
            (file(format!("lights: {}", named(1001, "{}"))), 2, "1000 lights"),
            (file(format!("cameras: {}", named(1001, "{}"))), 2, "1000 cameras"),
            (file(format!("cameras: {}", named(101, &frames))), 2, "100000 frames"),
            (file(format!("expect: [{}]", many(10_001, |_| "{}".into()))), 2, "10000 expectations"),
        ],
    );
}

#[test]
fn a_file_that_is_too_long_or_is_not_text_is_refused_whole() {
    let project = Project::new();
    std::fs::File::create(project.case("").path(CASE)).unwrap().set_len(1 << 30).unwrap();
    assert!(project.simtest("run", 2).stderr.contains("case.yaml: it is over the limit of 32 MiB"));
    let utf32 = Vec::from_iter(CLEAN.chars().flat_map(|character| u32::from(character).to_le_bytes()));
    assert!(project.case(utf32).simtest("run", 2).stderr.contains("save the file as UTF-8"));
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let said = project.case(Vec::from_iter(CLEAN.encode_utf16().flat_map(bytes))).simtest("run", 2).stderr;
        assert!(said.contains("case.yaml") && said.contains("UTF-16 without a byte-order mark"), "{said}");
    }
    let said = project.case(encoding_rs::WINDOWS_1252.encode(CLEAN).0).simtest("run", 2).stderr;
    assert!(said.contains("case.yaml: line 4 is not UTF-8"), "{said}");
}

/// Each action and expectation kept its whole line, which here is the whole file.
#[test]
fn a_program_may_write_a_scenario_on_one_line() {
    let met = many(100, |_| "{value: a.x, always: [0, 0]}".into());
    let claim = "{value: a.y, always: [0, 1]}";
    let project = Project::new();
    project.case(format!("{{steps: 1, entities: {{a: {{shape: {{sphere: 1}}, mass: 1}}}}, expect: [{met}, {claim}]}}"));
    let told = project.simtest("run", 1).stdout;
    assert!(told.contains(claim) && !told.contains("a.x"), "{told}");
}

/// A `collision` makes the chest one body, so the name that its drawer would have had is free for another entity.
#[test]
fn ignoring_a_model_ignores_no_entity_that_is_named_like_a_part_of_it() {
    let project = Project::new();
    project.write("scenarios/chest.glb", std::fs::read("scenarios/assets/chest.glb").unwrap()).case(
        "steps: 10
entities:
  chest: {model: chest.glb, collision: box, ignore: true, position: [9, 0, 0]}
  chest_left: {shape: {sphere: 1}, mass: 1, velocity: [0, 0, 0]}
  other: {shape: {sphere: 1}, mass: 1, position: [0, 0, 9]}",
    );
    project.simtest("accept", 0);
    let told = project.edit(CASE, "[0, 0, 0]", "[0, 5, 0]").simtest("run", 1).stdout;
    assert!(told.contains("chest_left"), "{told}");
}

#[test]
#[cfg(unix)]
fn a_program_is_given_an_environments_whole_path_and_names_as_text() {
    let given = |environment: &str| {
        let project = Project::new();
        project.write("scenarios/sky.png", png(4, 2, |_, _| [9; 3])).record(format!(
            "steps: 1
environment: {environment}
entities: {{ball: {{shape: {{sphere: 1}}, mass: 1}}, 007: {{shape: {{sphere: 1}}, position: [5, 0, 0]}}}}
expect: [{{never_passes_through: [ball, 007]}}, {{ray: {{from: [5, 0, 9], direction: [0, 0, -1], hits: 007}}}}]"
        ));
        project.engine_then("").by_engine("accept", 0);
        project.read("given.json").parse::<Value>().unwrap()
    };
    assert_eq!(given("{image: neutral}")["environment"], json!({"image": "neutral"}));
    let given = given("sky.png");
    let path = std::path::Path::new(given["environment"].as_str().unwrap());
    assert!(path.is_absolute() && path.ends_with("scenarios/sky.png"), "{path:?}");
    assert_eq!(given["expect"][0]["never_passes_through"], json!(["ball", "007"]));
    assert_eq!(given["expect"][1]["ray"]["hits"], "007");
}

/// At a cost of its size squared, each of these would take minutes.
#[test]
fn thousands_of_glob_matches_markers_and_tracks_of_one_name_load() {
    let links = many(10_000, |n| format!("link{n}: {{shape: {{sphere: 0.1}}, mass: 1, position: [{n}, 0, 0]}}"));
    let joints = many(10_000, |n| format!("joint{n}: {{type: fixed, body: link{n}, break_force: 1e6}}"));
    let plain = format!("steps: 0\nentities: {{{links}}}\njoints: {{{joints}}}\n");
    let (mut sounds, mut bones) = (glb::Glb::new(), glb::Glb::new());
    for n in 0..60_000 {
        sounds.node(None, json!({"name": format!("_sound_beep_s{n}")}));
    }
    for _ in 0..20_000 {
        let node = bones.node(None, json!({"name": "bone"}));
        bones.curve("slide", (node, "translation"), 1.0, &[[0.0; 3], [1.0; 3]]);
    }
    let project = Project::new();
    project.write("scenarios/sounds.glb", sounds.finish()).write("scenarios/bones.glb", bones.finish());

    for (yaml, status) in [
        (format!("{plain}expect: [{{value: link*.y, always: [-1, 1]}}, {{never_breaks: '*'}}, {{rests: '*'}}]"), 0),
        (format!("{plain}expect: [{{never_touches: [link*, flor]}}]"), 2),
        ("steps: 0\nentities: {m: {model: sounds.glb}}".to_owned(), 0),
        ("steps: 0\nentities: {m: {model: bones.glb, animation: slide}}".to_owned(), 0),
    ] {
        project.case(&yaml);
        project.simtest("record scenarios/case.yaml --out recorded", status);
    }
    assert_eq!(project.recording("recorded").track("m::bone (20000)").len(), 1);
}
