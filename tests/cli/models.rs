//! glTF files made here, whose right values are known.

use base64::Engine as _;

use crate::support::glb::{Glb, Surface};
use crate::support::*;

/// A unit cube from the origin.
fn cube(png: Option<&[u8]>) -> Glb {
    model_of(Surface::default().block([0.0; 3], [1.0; 3]), [1.0, 0.2158, 0.0], png)
}

fn inspect(glb: Glb) -> Value {
    Project::new().write("m.glb", glb.finish()).json("inspect m.glb", 0)
}

/// The colour of the cube's +Z face under white ambient light.
fn face_color(project: &Project, entity_keys: &str) -> [u8; 3] {
    let yaml = format!(
        "{{steps: 0, ambient: [1, 1, 1], lights: {{}}, entities: {{it: {{{entity_keys}}}}},
          cameras: {{main: {{position: [0.5, 0.5, 3], look_at: [0.5, 0.5, 0], size: [9, 9]}}}}}}"
    );
    project.record(yaml).frame("main-0000")[(4, 4)].0
}

#[test]
fn instances_count_and_nested_transforms_compose() {
    let mut glb = cube(None);
    let quarter_turn = Quat::from_rotation_z(90_f32.to_radians()).to_array();
    let arm = glb.node(None, json!({"translation": [0, 10, 0], "rotation": quarter_turn, "scale": [2, 2, 2]}));
    glb.node(Some(arm), json!({"mesh": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, 0, 3, 0, 0, 1]}));
    glb.push("nodes", json!({"name": "in no scene", "mesh": 0}));
    let found = inspect(glb);
    assert_eq!(found["triangles"], 24);
    let corner = |end: &str| Vec3::from(serde_json::from_value::<[f32; 3]>(found["bounds"][end].clone()).unwrap());
    assert!(
        corner("min").abs_diff_eq(Vec3::new(-2.0, 0.0, -2.0), 1e-5)
            && corner("max").abs_diff_eq(Vec3::new(1.0, 18.0, 1.0), 1e-5)
    );
}

#[test]
fn joints_alone_place_a_skinned_mesh_and_weights_are_normalised() {
    let mut glb = cube(None);
    let bones = [4, 8].map(|y| glb.node(None, json!({"translation": [0, y, 0]})));
    let (weights, view) = (glb.floats(&[[1.0, 3.0, 0.0, 0.0]; 36]), glb.view([[0, 1, 0, 0]; 36].as_flattened()));
    let joints = glb.push("accessors", json!({"bufferView": view, "componentType": 5121, "count": 36, "type": "VEC4"}));
    let attributes = &mut glb.json["meshes"][0]["primitives"][0]["attributes"];
    (attributes["JOINTS_0"], attributes["WEIGHTS_0"]) = (joints.into(), weights.into());
    glb.json["nodes"][0] =
        json!({"mesh": 0, "skin": glb.push("skins", json!({"joints": bones})), "translation": [50, 0, 0]});
    let found = inspect(glb);
    assert_eq!((&found["bones"], &found["bounds"]["min"]), (&json!(2), &json!([0.0, 7.0, 0.0])));
}

#[test]
fn a_material_key_replaces_that_one_value() {
    let project = Project::new();
    project.write("scenarios/m.glb", cube(Some(&png(1, 1, |_, _| [128, 255, 255]))).finish());
    project.write("scenarios/other.png", png(1, 1, |_, _| [60, 255, 255]));
    assert_eq!(face_color(&project, "model: m.glb"), [128, 128, 0]);
    assert_eq!(face_color(&project, "model: m.glb, material: {color: [1, 0, 1]}"), [128, 0, 255]);
    assert_eq!(face_color(&project, "model: m.glb, material: {texture: other.png}"), [60, 128, 0]);
}

#[test]
fn the_metallic_roughness_texture_is_linear_and_scales_the_factors() {
    let frame = |pbr: Value| {
        let mut glb = cube(Some(&png(1, 1, |_, _| [0, 102, 51])));
        glb.json["materials"][0]["pbrMetallicRoughness"] = pbr;
        let yaml = "{steps: 0, entities: {it: {model: m.glb}}, lights: {a: {type: point, position: [0.5, 0.5, 2], intensity: 0.1}},
            cameras: {main: {position: [0.5, 0.5, 2], look_at: [0.5, 0.5, 0], size: [16, 16]}}}";
        Project::new().write("scenarios/m.glb", glb.finish()).record(yaml).frame("main-0000")
    };
    let textured = frame(json!({"metallicRoughnessTexture": {"index": 0}}));
    let plain = frame(json!({"roughnessFactor": 0.4, "metallicFactor": 0.2}));
    assert!(textured.iter().zip(plain.iter()).all(|(a, b)| a.abs_diff(*b) <= 1));
    assert!(textured != frame(json!({})));
}

/// The cube as `Model Files/cube.GLTF`, with its buffer inline and its texture in a file.
fn text_model(project: &Project) {
    let file = cube(Some(b"unused")).finish();
    let json_end = 20 + u32::from_le_bytes(file[12..16].try_into().unwrap()) as usize;
    let mut gltf: Value = serde_json::from_slice(&file[20..json_end]).unwrap();
    let data = base64::prelude::BASE64_STANDARD.encode(&file[json_end + 8..]);
    gltf["buffers"][0]["uri"] = format!("data:application/octet-stream;base64,{data}").into();
    gltf["images"][0] = json!({"uri": "caf%C3%A9%20map.png"});
    project.write("scenarios/Model Files/cube.GLTF", gltf.to_string());
}

#[test]
fn an_outside_texture_is_found_and_counts_as_an_input() {
    let project = Project::new();
    text_model(&project);
    let paint = |red| project.write("scenarios/Model Files/café map.png", png(1, 1, |_, _| [red, 0, 0]));
    assert_eq!(face_color(paint(200), r"model: Model Files\cube.GLTF"), [200, 0, 0]);
    project.simtest("accept", 0);
    assert_eq!(paint(100).verdict("run", 1)["changed_inputs"], json!(["Model Files/café map.png"]));
}

#[test]
fn a_missing_texture_stops_a_run_unless_allowed_and_never_stops_inspect() {
    let project = Project::new();
    text_model(&project);
    project.case("{steps: 0, entities: {it: {model: Model Files/cube.GLTF, mass: 1, collision: box}}}");
    assert!(project.simtest("accept", 2).stderr.contains("the texture `café map.png` was not found"));
    project.edit(CASE, "steps: 0", "steps: 0, missing_textures: placeholder").simtest("accept", 0);
    let inspected = Output::of(project.command("inspect").arg("scenarios/Model Files/cube.GLTF")).expect(0);
    assert!(inspected.stderr.contains("café map.png") && inspected.stdout.contains("12 triangles"));
}

#[test]
fn each_collision_mode_gives_its_own_surface() {
    // A step: 3 m high on the left, and 1 m on the right. The hull slopes from one to the other.
    let step = Surface::default().block([-2.0, 0.0, -1.0], [0.0, 3.0, 1.0]).block([0.0, 0.0, -1.0], [2.0, 1.0, 1.0]);
    let project = Project::new();
    project.write("scenarios/m.glb", model_of(step, [1.0; 3], None).finish());
    let cases = [
        ("collision: box", 3.0),
        ("collision: hull", 2.02),
        ("collision: polygon", 1.0),
        ("collision: none", -1.0),
        ("", -1.0),
    ];
    for (keys, surface) in cases {
        let run = project.record(format!(
            "{{steps: 300, gravity: [0, 0, 0], entities: {{step: {{model: m.glb, {keys}}},
              ground: {{shape: {{box: [9, 1, 9]}}, position: [0, -1.5, 0]}},
              probe: {{shape: {{sphere: 0.05}}, mass: 1, position: [1, 3.5, 0], velocity: [0, -1, 0]}}}}}}"
        ));
        let met = run.body("probe").into_iter().find(|state| state.velocity.y > -0.9).unwrap();
        check_near(met.position.y - 0.05, surface, 0.02);
    }
}

#[test]
fn an_unsound_file_is_refused_with_its_cause() {
    let cases = [
        ("/nodes/0", json!({"children": [0]}), "its own ancestor"),
        ("/nodes/0/mesh", json!(7), "mesh 7, which does not exist"),
        ("/nodes/0", json!({"mesh": 0, "scale": [3e38, 1, 1], "translation": [3e38, 0, 0]}), "too large"),
        ("/scenes/0/nodes/0", json!(3), "node 3, which does not exist"),
        ("/accessors/0/count", json!(4_000_000_000_u64), "accessor 0 overruns its buffer view"),
        ("/accessors/0/type", json!("VEC2"), "accessor 0 does not have the 3 numbers"),
        ("/accessors/1/count", json!(3), "differ in length"),
        ("/bufferViews/0/byteOffset", json!(99999), "buffer view 0 lies outside its buffer"),
        ("/asset/version", json!("1.0"), "it is glTF 1.0"),
    ];
    for (pointer, value, cause) in cases {
        let mut glb = cube(None);
        *glb.json.pointer_mut(pointer).unwrap() = value;
        let message = Project::new().write("m.glb", glb.finish()).simtest("inspect m.glb", 2).stderr;
        assert!(message.contains("m.glb: ") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_cut_or_scrambled_file_never_crashes() {
    let (project, whole, mut roll) = (Project::new(), cube(Some(&png(2, 2, |_, _| [9; 3]))).finish(), dice(5));
    for attempt in 0..120 {
        let (mut damaged, at) = (whole.clone(), if attempt < 48 { attempt / 2 } else { roll(0.0, 1400.0) as usize });
        if attempt % 2 == 0 {
            project.write("m.glb", &damaged[..at]).simtest("inspect m.glb", 2).says("m.glb");
        } else {
            damaged[at] = roll(48.0, 58.0) as u8;
            assert!([0, 2].contains(&Output::of(&mut project.write("m.glb", damaged).command("inspect m.glb")).status));
        }
    }
}

#[test]
fn what_is_not_drawn_is_named_and_what_is_required_is_refused() {
    let mut glb = cube(None);
    glb.json["extensionsUsed"] = json!(["KHR_materials_subsurface", "KHR_texture_transform"]);
    assert_eq!(inspect(glb)["warnings"][0]["message"], "m.glb: it is drawn without its KHR_materials_subsurface");
    let mut glb = cube(None);
    glb.json["extensionsRequired"] = json!(["ACME_packed_meshes"]);
    assert!(
        Project::new().write("m.glb", glb.finish()).simtest("inspect m.glb", 2).stderr.contains("ACME_packed_meshes")
    );
}
