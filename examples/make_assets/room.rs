//! A hall with three doorways on to a garden. The floor is Y = 0, and the doorways' wall Z = 0.

use std::f32::consts::TAU;

use glamx::Vec3;
use serde_json::json;

use crate::glb::{Glb, Surface};
use crate::textures;

const HALF_WIDTH: f32 = 4.0;
const DEPTH: f32 = 7.0;
const HEIGHT: f32 = 3.4;
const WALL: f32 = 0.14;
const DADO: f32 = 0.95;
const LINTEL: f32 = 2.16;

/// Each doorway's left and right edge.
const DOORWAYS: [(f32, f32); 3] = [(-3.1, -2.1), (-0.9, 0.9), (2.1, 3.1)];
const CASING: f32 = 0.1;

pub fn room() -> Vec<u8> {
    let mut glb = Glb::new();
    let hall = glb.node(None, json!({"name": "hall"}));
    shell(&mut glb, hall);
    sconces(&mut glb, hall);
    garden(&mut glb);
    glb.finish()
}

/// A wedge that rises from its origin towards +Z.
pub fn ramp() -> Vec<u8> {
    let mut glb = Glb::new();
    let pine = glb.material("pine", [0.7, 0.42, 0.18], 0.7, Some(&textures::wood()));
    let [left, right] = [-0.3, 0.3].map(|x| [Vec3::new(x, 0.0, 0.0), Vec3::new(x, 0.0, 1.25), Vec3::new(x, 0.4, 1.25)]);
    let sides = Surface { triangles: vec![left, [right[0], right[2], right[1]]] };
    let wedge = [(0, 1), (1, 2), (2, 0)]
        .into_iter()
        .fold(sides, |wedge, (a, b)| wedge.quad([left[b], left[a], right[a], right[b]]));
    let mesh = glb.mesh(&[(wedge, pine)]);
    glb.node(None, json!({"name": "ramp", "mesh": mesh}));
    glb.finish()
}

fn shell(glb: &mut Glb, hall: usize) {
    let tiles = glb.material("tiles", [1.0; 3], 0.6, Some(&textures::tiles()));
    let plaster = glb.material("plaster", [0.8, 0.72, 0.58], 1.0, None);
    let boards = glb.material("boards", [0.07, 0.2, 0.22], 0.7, Some(&textures::boards()));
    let bricks = glb.material("bricks", [0.7; 3], 1.0, Some(&textures::bricks()));
    let paint = glb.material("white paint", [0.85, 0.84, 0.78], 0.6, None);

    let outer = HALF_WIDTH + WALL;
    let floor = Surface::default().block([-outer, -0.2, -WALL], [outer, 0.0, DEPTH]);
    let mut walls = Surface::default()
        .block([-outer, HEIGHT, -WALL], [outer, HEIGHT + WALL, DEPTH])
        .block([-outer, 0.0, -WALL], [-HALF_WIDTH, HEIGHT, DEPTH])
        .block([HALF_WIDTH, 0.0, -WALL], [outer, HEIGHT, DEPTH])
        .block([-outer, 0.0, DEPTH], [outer, HEIGHT + WALL, DEPTH + WALL])
        .block([-HALF_WIDTH, LINTEL, -WALL], [HALF_WIDTH, HEIGHT, 0.0]);
    let facing = -WALL - 0.01;
    let mut front = Surface::default().block([-outer, LINTEL, facing], [outer, HEIGHT + WALL, -WALL]);

    let edges: Vec<f32> = DOORWAYS.iter().flat_map(|&(left, right)| [left, right]).collect();
    let piers = [&[-HALF_WIDTH], &edges[..], &[HALF_WIDTH]].concat();
    // A board that stands `proud` of each stretch of wall, from `low` to `high`.
    let lining = |mut surface: Surface, low: f32, high: f32, proud: f32| {
        for &[left, right] in piers.as_chunks().0 {
            let clear = |edge: f32| if edge.abs() == HALF_WIDTH { 0.0 } else { CASING };
            surface = surface.block([left + clear(left), low, 0.0], [right - clear(right), high, proud]);
        }
        surface
            .block([-HALF_WIDTH, low, proud], [proud - HALF_WIDTH, high, DEPTH])
            .block([HALF_WIDTH - proud, low, proud], [HALF_WIDTH, high, DEPTH])
    };
    let wainscot = lining(Surface::default(), 0.14, DADO, 0.01);
    let mut trim = lining(lining(Surface::default(), 0.0, 0.14, 0.022), DADO, DADO + 0.05, 0.026);
    for &[left, right] in piers.as_chunks().0 {
        walls = walls.block([left, 0.0, -WALL], [right, LINTEL, 0.0]);
        let round_corner = |edge: f32| if edge.abs() == HALF_WIDTH { outer.copysign(edge) } else { edge };
        front = front.block([round_corner(left), 0.0, facing], [round_corner(right), LINTEL, -WALL]);
    }
    for (left, right) in DOORWAYS {
        trim = trim
            .block([left - CASING, 0.0, 0.0], [left, LINTEL, 0.03])
            .block([right, 0.0, 0.0], [right + CASING, LINTEL, 0.03])
            .block([left - CASING, LINTEL, 0.0], [right + CASING, LINTEL + 0.13, 0.03])
            .block([left - CASING - 0.04, LINTEL + 0.13, 0.0], [right + CASING + 0.04, LINTEL + 0.18, 0.07]);
    }
    let parts = [
        ("floor", vec![(floor, tiles)]),
        ("walls", vec![(walls, plaster), (wainscot, boards), (trim, paint), (front, bricks)]),
    ];
    for (name, parts) in parts {
        let mesh = glb.mesh(&parts);
        glb.node(Some(hall), json!({"name": name, "mesh": mesh}));
    }
}

/// Shades that glow, each open at both ends for a scenario's light to shine out of.
fn sconces(glb: &mut Glb, hall: usize) {
    let glow = glb.material("lampshade", [1.0, 0.8, 0.45], 1.0, None);
    glb.json["materials"][glow]["extensions"] = json!({"KHR_materials_unlit": {}});
    glb.json["materials"][glow]["doubleSided"] = json!(true);
    glb.json["extensionsUsed"] = json!(["KHR_materials_unlit"]);
    let iron = glb.material("iron", [0.03; 3], 0.6, None);
    let shade = lathe(&[(0.12, -0.1), (0.075, 0.1)], 16);
    let bracket = Surface::default()
        .block([-0.035, -0.26, -0.2], [0.035, -0.08, -0.185])
        .block([-0.008, -0.1, -0.185], [0.008, -0.085, -0.11]);
    let mesh = glb.mesh(&[(shade, glow), (bracket, iron)]);
    for (name, x) in [("left sconce", -1.5), ("right sconce", 1.5)] {
        glb.node(Some(hall), json!({"name": name, "mesh": mesh, "translation": [x, 1.95, 0.2]}));
    }
}

fn garden(glb: &mut Glb) {
    let stone = glb.material("stone", [0.5, 0.47, 0.42], 1.0, None);
    let grass = glb.material("grass", [0.16, 0.33, 0.07], 1.0, None);
    let leaves = glb.material("leaves", [0.1, 0.36, 0.14], 1.0, None);
    let bark = glb.material("bark", [0.2, 0.1, 0.05], 1.0, None);
    let terrace = Surface::default().block([-7.0, -0.2, -3.5], [7.0, 0.0, -WALL]);
    let lawn = Surface::default().block([-60.0, -0.2, -60.0], [60.0, 0.0, -3.5]);
    let ground = glb.mesh(&[(terrace, stone), (lawn, grass)]);
    let garden = Some(glb.node(None, json!({"name": "garden", "mesh": ground})));

    let crown = lathe(&[(0.0, 0.5), (0.8, 0.5), (0.35, 1.3), (0.6, 1.3), (0.2, 2.0), (0.38, 2.0), (0.0, 2.8)], 7);
    let tree = glb.mesh(&[(crown, leaves), (lathe(&[(0.12, 0.0), (0.1, 0.5)], 5), bark)]);
    let places = [(-7.5, -12.0, 1.0), (-1.2, -17.0, 1.1), (3.2, -13.0, 0.9), (7.5, -24.0, 1.3), (12.5, -14.0, 1.0)];
    for (number, (x, z, size)) in (1..).zip(places) {
        let node = json!({"name": format!("tree {number}"), "mesh": tree, "translation": [x, 0, z], "scale": [size, size, size]});
        glb.node(garden, node);
    }
}

/// Turns (radius, height) points, the lowest first, about Y.
fn lathe(profile: &[(f32, f32)], sides: u32) -> Surface {
    let point = |(radius, y): (f32, f32), side: u32| {
        let (sin, cos) = libm::sincosf(TAU * (side % sides) as f32 / sides as f32);
        Vec3::new(radius * sin, y, radius * cos)
    };
    let mut surface = Surface::default();
    for (pair, n) in profile.windows(2).flat_map(|pair| (0..sides).map(move |side| (pair, side))) {
        surface = surface.quad([point(pair[0], n), point(pair[0], n + 1), point(pair[1], n + 1), point(pair[1], n)]);
    }
    surface.triangles.retain(|[a, b, c]| a != b && b != c && c != a);
    surface
}
