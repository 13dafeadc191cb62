//! `simtest schema`, judged by Python's validator and held to what the program accepts.
//! Most need the `jsonschema` command, which `.ci/run` installs: `cargo test --test cli -- --ignored schema`.

use std::collections::BTreeSet;
use std::process::Command;

use crate::support::*;

/// It sorts after every key, and the program stops at the first that it does not know.
const LAST_KEY: &str = "zzzz";

fn schema(kind: &str) -> Value {
    Project::new().simtest(&format!("schema {kind}"), 0).stdout.parse().unwrap()
}

/// Whether the validator accepts each. It first holds the schema itself to the draft.
fn accepted(kind: &str, documents: &[Value]) -> Vec<bool> {
    let (project, mut command) = (Project::new(), Command::new("jsonschema"));
    command.current_dir(project.write("schema", schema(kind).to_string()).path(""));
    for (index, document) in documents.iter().enumerate() {
        project.write(&index.to_string(), document.to_string());
        command.args(["-i", &index.to_string()]);
    }
    let output = Output::of(command.args(["--error-format", "refused {file_name}\n", "schema"]));
    let refused = output.stderr.lines().filter_map(|line| line.strip_prefix("refused "));
    let refused: BTreeSet<usize> = refused.map(|name| name.parse().expect("the schema is sound")).collect();
    assert!(
        output.status == i32::from(!refused.is_empty()) && !output.stderr.contains("Traceback"),
        "{}",
        output.stderr
    );
    (0..documents.len()).map(|index| !refused.contains(&index)).collect()
}

#[track_caller]
fn check(kind: &str, texts: &[impl AsRef<str>], expected: bool) {
    let read = |text: &str| serde_json::to_value(serde_yaml::from_str::<serde_yaml::Value>(text).unwrap()).unwrap();
    let documents: Vec<Value> = texts.iter().map(|text| read(text.as_ref())).collect();
    let wrong = texts.iter().zip(accepted(kind, &documents)).filter(|(_, is_accepted)| *is_accepted != expected);
    assert_eq!(wrong.map(|(text, _)| text.as_ref()).collect::<Vec<_>>(), [""; 0]);
}

fn texts_in(folder: &str, extension: &str) -> Vec<String> {
    let files = files_in(folder.as_ref()).into_iter().filter(|(name, _)| name.ends_with(extension));
    files.map(|(_, bytes)| String::from_utf8(bytes).unwrap()).collect()
}

#[test]
#[ignore = "needs jsonschema"]
fn every_bundled_scenario_and_every_example_of_the_manual_is_valid() {
    let pages = texts_in("docs", ".md").concat() + include_str!("../../README.md");
    let (mut scenarios, mut projects) = (texts_in("scenarios", ".yaml"), Vec::new());
    let [top, project] = ["scenario", "project"].map(schema);
    let indented = |block: &str, by: &str| block.lines().map(|line| format!("{by}{line}\n")).collect::<String>();
    for block in pages.split("```").skip(1).step_by(2).filter_map(|block| block.strip_prefix("yaml\n")) {
        let keys = block.lines().filter(|line| !line.starts_with([' ', '#'])).filter_map(|line| line.split_once(':'));
        match keys.map(|(key, _)| key).next().unwrap_or_default() {
            // These are for a CI service.
            _ if block.contains("simtest run") => {}
            "" | "name" | "on" | "jobs" | "repos" => {}
            key if key.starts_with("- ") => {}
            key if top["properties"].get(key).is_some() => scenarios.push(block.to_owned()),
            key if project["properties"].get(key).is_some() => projects.push(block.to_owned()),
            key if top["definitions"]["Entity"]["properties"].get(key).is_some() => {
                scenarios.extend(block.lines().map(|line| format!("entities: {{a: {{{line}}}}}")))
            }
            _ => scenarios.push(format!("entities:\n{}", indented(block, "  "))),
        }
    }
    assert!(scenarios.len() > 30 && !projects.is_empty());
    check("scenario", &scenarios, true);
    check("project", &projects, true);
}

#[test]
#[ignore = "needs jsonschema"]
fn a_part_of_a_scenario_is_valid_and_a_slip_is_not() {
    let parts = [
        "{extends: [_a.yaml, _b.yaml], entities: {wall: ~, can: {mass: ~, shape: {cylinder: {radius: 2}}}}, rate: ~}",
        "entities: {a: &a {mass: 1}, b: {<<: *a, friction: 1}, c: {<<: [*a]}, <<: {d: {}}}",
        "timeline: [&t {at: 1, push: &p {body: a, impulse: [0, 0, 1]}}, {<<: *t}, {at: 2, push: {<<: *p, body: b}}]",
        "for_each: {a: '*.glb', b: [1, [2], {name: c}], c: {clips_of: '${a}'}}\nexcept: [x, 1]",
        "overrides: {x: {steps: '${n}', entities: {a: {mass: 2}}}, y: ~}",
        "{steps: '${n}', gravity: [0, '${g}', 0], lights: '${all}', timeline: ['${act}', {at: 1, '${verb}': a}]}",
        "entities: {'${e}': {body: '${b}', shape: {'${kind}': 1}}}",
    ];
    check("scenario", &parts, true);
    let slips = [
        "stepz: 1",
        "steps: many",
        "entities: {a: {postion: [0, 0, 0]}}",
        "entities: {'${e}': {mass: heavy}}",
        "entities: {a: {shape: {box: [1, 1, 1], sphere: 1}}}",
        "entities: [a]",
        "timeline: [{push: {body: a, impulse: [0, 0, 1]}}]",
        "timeline: [{at: 1, push: {body: a}}]",
        "for_each: {a: []}",
        "for_each: {a: {clips: b}}",
        "overrides: {x: {stepz: 1}}",
        "overrides: {x: {extends: a.yaml}}",
    ];
    check("scenario", &slips, false);
    check(
        "project",
        &["", "{search: [a], tolerance: {pixel: 4}, lint: {profile: hpl1, allow: {a: [non-triangle]}}}"],
        true,
    );
    check(
        "project",
        &["serch: []", "lint: {profile: quake}", "lint: {allow: {a: [nothing]}}", "tolerance: '${t}'"],
        false,
    );
}

/// A key that the schema names, and a way to it from the top of a file.
struct Key {
    /// `0` is a list's item.
    path: Vec<String>,
    schema: Value,
    siblings: Vec<String>,
}

/// Every form that a value may take, with no `$ref` or `anyOf` left at its top. A definition is entered only once.
fn forms(schema: &Value, root: &Value, entered: &mut BTreeSet<String>) -> Vec<Value> {
    match (schema["$ref"].as_str(), schema["anyOf"].as_array()) {
        (Some(name), _) if entered.insert(name.to_owned()) => forms(root.pointer(&name[1..]).unwrap(), root, entered),
        (Some(_), _) => Vec::new(),
        (_, Some(all)) => all.iter().flat_map(|one| forms(one, root, entered)).collect(),
        _ => vec![schema.clone()],
    }
}

fn keys_below(schema: &Value, root: &Value, path: &[String], entered: &mut BTreeSet<String>) -> Vec<Key> {
    let (mut keys, below) = (Vec::new(), |part: &str| [path, &[part.to_owned()]].concat());
    for form in forms(schema, root, entered) {
        let own = form["properties"].as_object().cloned().unwrap_or_default();
        for (key, schema) in &own {
            keys.push(Key { path: below(key), schema: schema.clone(), siblings: own.keys().cloned().collect() });
            keys.extend(keys_below(schema, root, &below(key), entered));
        }
        for (part, within) in [("a", &form["additionalProperties"]), ("0", &form["items"])] {
            keys.extend(
                within.is_object().then(|| keys_below(within, root, &below(part), entered)).into_iter().flatten(),
            );
        }
    }
    keys
}

fn keys_of(root: &Value) -> Vec<Key> {
    keys_below(root, root, &[], &mut BTreeSet::new())
}

fn nested(path: &[String], value: Value) -> Value {
    path.iter().rev().fold(value, |value, part| if part == "0" { json!([value]) } else { json!({part: value}) })
}

/// What the program says of each.
fn verdicts(project: &Project, documents: &[Value], arguments: &str) -> Vec<Value> {
    documents
        .iter()
        .enumerate()
        .for_each(|(n, own)| _ = project.write(&format!("scenarios/{n:05}.yaml"), own.to_string()));
    let output = Output::of(&mut project.command(&format!("run --format json{arguments}")));
    serde_json::from_value(output.stdout.parse::<Value>().unwrap()["scenarios"].take()).unwrap()
}

/// Those of `for_each` and its like are read by other rules than the types', and have tests of their own.
fn is_typed(key: &Key) -> bool {
    !["extends", "for_each", "except", "overrides", "params"].contains(&&*key.path[0])
}

#[test]
fn every_key_has_a_description_and_every_map_the_keys_that_the_program_suggests() {
    let keys = keys_of(&schema("scenario"));
    let bare = keys
        .iter()
        .chain(&keys_of(&schema("project")))
        .filter(|key| key.schema["description"].is_null())
        .map(|key| key.path.join("."))
        .collect::<Vec<_>>();
    assert!(keys.len() > 200 && bare.is_empty(), "{bare:?}");
    let maps: Vec<&Key> =
        keys.iter().filter(|key| key.siblings.len() > 1 && key.path.last() == key.siblings.last()).collect();
    let slips: Vec<Value> =
        maps.iter().map(|key| nested(&key.path[..key.path.len() - 1], json!({LAST_KEY: 1}))).collect();
    for (key, verdict) in maps.iter().zip(verdicts(&Project::new(), &slips, " --no-render")) {
        let known: BTreeSet<&str> = verdict["error"]["help"].as_str().unwrap().split('`').skip(1).step_by(2).collect();
        assert_eq!(known, key.siblings.iter().map(String::as_str).collect(), "{:?}", key.path);
    }
}

#[test]
#[ignore = "needs jsonschema"]
fn the_schema_and_the_program_agree_on_values_of_every_kind_for_every_key() {
    let root = schema("scenario");
    let kinds = json!([true, "word", -2, 0, 0.5, 1, 2e12, [1, 1], [1, 1, 1], [2, 2, 2], [1, 1, 1, 1], ["a", "b"], {"qq": [[]]}]);
    let (mut plain, mut marked) = (Vec::new(), Vec::new());
    for key in keys_of(&root).into_iter().filter(is_typed) {
        let mut values = kinds.as_array().unwrap().clone();
        for form in forms(&key.schema, &root, &mut BTreeSet::new()) {
            values.extend(form["enum"].as_array().cloned().unwrap_or_default());
            let ends = ["minimum", "maximum", "exclusiveMaximum"].iter().filter_map(|end| form[end].as_f64());
            let step = |end: f64| {
                if form["type"].to_string().contains("integer") { 1.0 } else { (end.abs() / 100.0).max(1e-9) }
            };
            values.extend(ends.flat_map(|end| [end - step(end), end, end + step(end)]).map(Value::from));
        }
        for value in values {
            // The merge key excuses the keys that are required, and the last key is reached only if the value is read.
            let (name, above) = key.path.split_last().unwrap();
            let excuse =
                |value: Value, part: &String| if part == "0" { json!([value]) } else { json!({part: value, "<<": {}}) };
            plain.push(key.path.iter().rev().fold(value.clone(), excuse));
            marked.push(if key.siblings.len() > 1 {
                nested(above, json!({name: value, LAST_KEY: 1}))
            } else {
                let (choice, above) = above.split_last().unwrap();
                nested(above, json!({choice: {name: value}, LAST_KEY: 1}))
            });
        }
    }
    let is_read = |verdict: &Value| verdict["error"]["message"] == format!("unknown key `{LAST_KEY}`");
    let both = accepted("scenario", &plain).into_iter().zip(verdicts(&Project::new(), &marked, " --no-render"));
    let odd = both.zip(&marked).filter(|((is_valid, verdict), _)| *is_valid != is_read(verdict));
    let odd: Vec<String> = odd.map(|((_, verdict), own)| format!("{own}: {}", verdict["error"]["message"])).collect();
    assert!(plain.len() > 3000 && odd.is_empty(), "{}", odd.join("\n"));
}

/// It uses every map that has defaults, and leaves those out.
const PLAIN: &str = r#"{"steps": 12,
  "entities": {
    "a": {"shape": {"box": [1, 1, 1]}, "mass": 1, "damping": {}, "material": {"texture": "t.png", "sampling": {}}},
    "floor": {"shape": {"box": [20, 1, 20]}, "position": [0, -1.05, 0], "restitution": 0.5},
    "hero": {"character": {}, "position": [4, -0.55, 0]},
    "line": {"shape": {"rope": {"points": [[0, 2, 0], [1, 2, 0]]}}},
    "flag": {"shape": {"cloth": {"size": [1, 1]}}, "position": [-3, 3, 0]},
    "smoke": {"particles": {}, "position": [0, 0, 2]},
    "miner": {"model": "m.glb", "animation": {"clip": "walk"}, "pose": {"head": {}}, "position": [2, 0, 0]}},
  "joints": {"a": {"type": "slider", "body": "a", "axis": [0, 1, 0], "spring": {"stiffness": 9}}},
  "lights": {"a": {"type": "spot", "position": [0, 2, 2], "direction": [0, -1, -1]}},
  "cameras": {"a": {"position": [1, 1, 5], "look_at": [0, 0, 0], "frames": [12]}},
  "timeline": [{"at": 0, "walk": {"character": "hero"}, "turn": {"character": "hero", "by": 30}}]}"#;

#[test]
fn writing_out_the_defaults_changes_nothing() {
    fn fill(value: &mut Value, schema: &Value, root: &Value, filled: &mut usize) {
        for form in forms(schema, root, &mut BTreeSet::new()) {
            value.as_array_mut().into_iter().flatten().for_each(|item| fill(item, &form["items"], root, filled));
            let Some(map) = value.as_object_mut() else { continue };
            for (key, within) in map.iter_mut() {
                fill(within, form["properties"].get(key).unwrap_or(&form["additionalProperties"]), root, filled);
            }
            for (key, schema) in form["properties"].as_object().into_iter().flatten() {
                // These are errors where they could have no effect.
                let applies = match &**key {
                    "as" | "up" => false,
                    "friction" | "restitution" | "spin" | "damping" | "obstacle" => map.contains_key("mass"),
                    "surface_velocity" | "rolling_resistance" => {
                        map.contains_key("mass") && map.contains_key("restitution")
                    }
                    "velocity" => map.contains_key("mass") || form["properties"].get("seed").is_some(),
                    _ => true,
                };
                if let Some(default) = schema.get("default").filter(|_| applies && !map.contains_key(key)) {
                    map.insert(key.clone(), default.clone());
                    *filled += 1;
                }
            }
        }
    }
    let (root, mut full, mut filled) = (schema("scenario"), PLAIN.parse::<Value>().unwrap(), 0);
    fill(&mut full, &root, &root, &mut filled);
    let project = Project::new();
    project.write("scenarios/t.png", png(8, 8, |x, y| [30 * x as u8, 30 * y as u8, 0]));
    project.write("scenarios/m.glb", include_bytes!("../../scenarios/assets/miner.glb"));
    let [left_out, written] = [PLAIN.to_owned(), full.to_string()].map(|text| {
        project.case(text).simtest("record scenarios/case.yaml --out r", 0);
        project.files("r")
    });
    assert!(filled > 70 && left_out == written, "{filled} in {full}");
}
