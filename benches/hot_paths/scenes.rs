//! The scenarios that the targets are measured on.

use std::f32::consts::TAU;

use base64::prelude::{BASE64_STANDARD, Engine as _};
use glamx::{Mat4, Quat, Vec3};
use serde_json::json;

const FLOOR: &str = "  floor: {shape: {box: [200, 1, 200]}, position: [0, -0.5, 0]}\n";
/// It sweeps the floor of a pile of 1,000, which then never settles.
pub const PADDLE: &str =
    "  paddle: {shape: {box: [44, 1, 0.4]}, position: [14, 0.5, 13], body: kinematic, spin: [0, 18, 0]}\n";
pub const LAMP: Vec3 = Vec3::new(3.0, 9.0, 8.0);

/// Boxes in columns of five, which tumble on to a floor.
pub fn pile(boxes: u32, steps: u32) -> String {
    let entities = (0..boxes).map(|n| {
        let (column, tilt) = (n / 5, n * 37 % 60);
        let position = [(column % 15 * 2) as f32, 0.6 + (n % 5) as f32 * 0.9, (column / 15 * 2) as f32];
        format!("  box{n}: {{shape: {{box: [0.5, 0.5, 0.5]}}, mass: 1, position: {position:?}, rotation: [{tilt}, 0, 20]}}\n")
    });
    format!("steps: {steps}\nentities:\n{FLOOR}{}", entities.collect::<String>())
}

/// 25 of them under one light, with a frame at every step.
pub fn filmed_pile(frames: u32, size: [u32; 2], intensity: f32) -> String {
    let taken = Vec::from_iter(0..frames);
    format!(
        "{}lights: {{sun: {{type: directional, direction: [0.3, -1, -0.4], intensity: {intensity}}}}}\n\
         cameras: {{main: {{position: [4, 4, 8], look_at: [4, 1.5, 0], size: {size:?}, frames: {taken:?}}}}}\n",
        pile(25, frames - 1)
    )
}

/// Bodies that never touch or sleep, so that every step costs the same.
pub fn spinners(steps: u32) -> String {
    let entity = |n| {
        format!("  b{n}: {{shape: {{box: [1, 0.5, 0.2]}}, mass: 1, position: [{n}e1, 0, 0], spin: [90, 200, 30]}}\n")
    };
    format!("steps: {steps}\ngravity: [0, 0, 0]\nentities:\n{}", (0..200).map(entity).collect::<String>())
}

/// 50 of the model `worm.gltf`, each at another moment of its clip, under a point light.
pub fn crowd() -> String {
    let entity = |n: u32| {
        let (x, z, start) = (n % 10, n / 10, n as f32 / 50.0);
        format!("  w{n}: {{model: worm.gltf, position: [{x}, 0, {z}], animation: {{clip: 0, start: {start}}}}}\n")
    };
    format!(
        "steps: 1\nlights: {{lamp: {{type: point, position: {LAMP}}}}}\n\
         cameras: {{main: {{position: [5, 6, 16], look_at: [5, 1, 2]}}}}\nentities:\n{}",
        (0..50).map(entity).collect::<String>()
    )
}

/// A knobbly tube of 2,560 vertices and 5,056 triangles, on a chain of 20 bones of which four move each vertex.
pub fn worm() -> String {
    const RINGS: u32 = 80;
    const AROUND: u32 = 32;
    const BONES: u32 = 20;
    const BONE_M: f32 = 0.1;
    let (mut bytes, mut views, mut accessors) = (Vec::<u8>::new(), Vec::new(), Vec::new());
    let mut add = |data: &[u8], component: u32, kind: &str, count: usize| {
        views.push(json!({"buffer": 0, "byteOffset": bytes.len(), "byteLength": data.len()}));
        accessors
            .push(json!({"bufferView": views.len() - 1, "componentType": component, "type": kind, "count": count}));
        bytes.extend(data);
        accessors.len() - 1
    };
    let (mut positions, mut normals, mut joints, mut weights) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (ring, turn) in (0..RINGS).flat_map(|ring| (0..AROUND).map(move |turn| (ring, turn))) {
        let normal = Quat::from_rotation_y(TAU * turn as f32 / AROUND as f32) * Vec3::X;
        let (height, radius) = (ring as f32 * BONE_M / 4.0, 0.15 + 0.04 * libm::sinf(ring as f32 / 2.0));
        positions.push((normal * radius + Vec3::Y * height).to_array());
        normals.push(normal.to_array());
        joints.push([0, 1, 2, 3].map(|n| ((ring / 4).min(BONES - 4) + n) as u16));
        weights.push([0.4_f32, 0.3, 0.2, 0.1]);
    }
    let cells = (0..(RINGS - 1) * AROUND).map(|a| (a, a - a % AROUND + (a + 1) % AROUND));
    let indices: Vec<u32> = cells.flat_map(|(a, b)| [a, b, b + AROUND, a, b + AROUND, a + AROUND]).collect();
    let binds =
        Vec::from_iter((0..BONES).map(|n| Mat4::from_translation(Vec3::Y * -BONE_M * n as f32).to_cols_array()));
    let sway = [-0.05, 0.05, -0.05].map(|angle| Quat::from_rotation_z(angle).to_array());

    let (float, count) = (5126, positions.len());
    let attributes = json!({
        "POSITION": add(bytemuck::cast_slice(&positions), float, "VEC3", count),
        "NORMAL": add(bytemuck::cast_slice(&normals), float, "VEC3", count),
        "JOINTS_0": add(bytemuck::cast_slice(&joints), 5123, "VEC4", count),
        "WEIGHTS_0": add(bytemuck::cast_slice(&weights), float, "VEC4", count),
    });
    let indices = add(bytemuck::cast_slice(&indices), 5125, "SCALAR", indices.len());
    let binds = add(bytemuck::cast_slice(&binds), float, "MAT4", binds.len());
    let input = add(bytemuck::cast_slice(&[0.0_f32, 0.5, 1.0]), float, "SCALAR", 3);
    let output = add(bytemuck::cast_slice(&sway), float, "VEC4", 3);
    (accessors[0]["min"], accessors[0]["max"]) = (json!([-0.2, 0, -0.2]), json!([0.2, 2, 0.2]));

    let bone = |n: u32| {
        let children = Vec::from_iter((n + 1 < BONES).then_some(n + 1));
        json!({"name": format!("b{n}"), "translation": [0, if n > 0 { BONE_M } else { 0.0 }, 0], "children": children})
    };
    let channels = (0..BONES).map(|node| json!({"sampler": 0, "target": {"node": node, "path": "rotation"}}));
    let uri = format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&bytes));
    let file = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0, BONES]}],
        "nodes": Vec::from_iter((0..BONES).map(bone).chain([json!({"mesh": 0, "skin": 0})])),
        "meshes": [{"primitives": [{"attributes": attributes, "indices": indices}]}],
        "skins": [{"joints": Vec::from_iter(0..BONES), "inverseBindMatrices": binds}],
        "animations": [{"samplers": [{"input": input, "output": output}], "channels": Vec::from_iter(channels)}],
        "buffers": [{"byteLength": bytes.len(), "uri": uri}],
        "bufferViews": views,
        "accessors": accessors,
    });
    file.to_string()
}
