//! Real files, against facts that were worked out without simtest.
//! They run when `SIMTEST_CORPUS` names the corpus's folder, and are listed as ignored otherwise.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, Output};

use libtest_mimic::{Arguments, Trial};
use serde_json::{Value, json};

/// Models that need a glTF extension which simtest lacks, and that extension.
const UNSUPPORTED: [(&str, &str); 1] = [("MorphPrimitivesTest/", "KHR_draco_mesh_compression")];

fn main() -> ExitCode {
    let corpus = std::env::var_os("SIMTEST_CORPUS").map(|folder| std::path::absolute(folder).unwrap().join("gltf"));
    let trial = |name: &str, test: fn(&Path)| {
        let folder: PathBuf = corpus.clone().unwrap_or_default();
        let run = move || {
            test(&folder);
            Ok(())
        };
        Trial::test(name, run).with_ignored_flag(corpus.is_none())
    };
    let trials = vec![
        trial("gltf_models_have_their_known_counts_and_bounds", counts_and_bounds),
        trial("khronos_models_show_their_known_colours", colours),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn simtest(arguments: &[&str], path: &Path) -> Output {
    Command::new(env!("CARGO_BIN_EXE_simtest")).args(arguments).arg(path).output().unwrap()
}

fn counts_and_bounds(folder: &Path) {
    let all: Value = std::fs::read_to_string(folder.join("facts.json")).unwrap().parse().unwrap();
    assert!(all.as_object().unwrap().len() > 40);
    for (name, facts) in all.as_object().unwrap() {
        let output = simtest(&["inspect", "--format", "json"], &folder.join(name));
        if let Some((_, extension)) = UNSUPPORTED.iter().find(|(model, _)| name.starts_with(model)) {
            assert!(String::from_utf8_lossy(&output.stderr).contains(extension), "{name}");
            continue;
        }
        let found: Value = serde_json::from_slice(&output.stdout).expect(name);
        let counts = json!([found["triangles"], found["bones"], found["clips"].as_array().unwrap().len()]);
        assert_eq!(counts, json!([facts["triangles"], facts["bones"], facts["clips"]]), "{name}");
        for (end, axis) in ["min", "max"].into_iter().flat_map(|end| (0..3).map(move |axis| (end, axis))) {
            if let Some(known) = facts["bounds"][end][axis].as_f64() {
                let error = (found["bounds"][end][axis].as_f64().unwrap() - known).abs();
                assert!(error < 1e-5 * known.abs().max(1.0), "{name}: {} against {}", found["bounds"], facts["bounds"]);
            }
        }
    }
}

/// Each model is seen from +X, in white ambient light, so that a pixel is its texture's colour.
fn colours(folder: &Path) {
    type Colour = fn([i32; 3]) -> bool;
    let (sky, hill): (Colour, Colour) = (|[r, g, b]| b > g && g > r + 30, |[r, g, b]| g > r + 20 && r > b + 20);
    let (fur, paint, tyre): (Colour, Colour, Colour) =
        (|[r, g, b]| r > g + 40 && g > b + 40, |rgb| rgb.iter().all(|&c| c > 190), |rgb| rgb.iter().all(|&c| c < 110));
    let cases = [
        ("BoxTextured/BoxTextured.glb", [0.3, 0.0], sky),
        ("BoxTextured/BoxTextured.glb", [-0.3, 0.0], hill),
        ("CesiumMilkTruck/CesiumMilkTruck.gltf", [2.2, -2.0], paint),
        ("CesiumMilkTruck/CesiumMilkTruck.gltf", [0.08, 1.43], tyre),
        ("CesiumMilkTruck/CesiumMilkTruck.gltf", [0.08, -1.35], tyre),
        ("Fox/Fox.glb", [50.0, 0.0], fur),
    ];
    for (model, [y, z], is_right) in cases {
        let scratch = tempfile::tempdir().unwrap();
        let scenario = json!({"steps": 0, "ambient": [1, 1, 1], "background": [1, 0, 1], "lights": {},
            "entities": {"it": {"model": folder.join(model)}},
            "cameras": {"main": {"position": [100, y, z], "look_at": [0, y, z], "orthographic": 0.03, "size": [3, 3]}}});
        let path = scratch.path().join("case.yaml");
        std::fs::write(&path, scenario.to_string()).unwrap();
        assert!(simtest(&["record", "--out", scratch.path().to_str().unwrap()], &path).status.success());
        let pixel = image::open(scratch.path().join("frames/main-0000.png")).unwrap().into_rgb8()[(1, 1)].0;
        assert!(is_right(pixel.map(i32::from)), "{model} is {pixel:?} at y = {y}, z = {z}");
    }
}
