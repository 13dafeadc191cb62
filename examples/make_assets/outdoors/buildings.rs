//! Buildings, each with its origin on the ground at its middle.

use std::f32::consts::{FRAC_PI_2, FRAC_PI_4};

use glamx::{Affine3A, Vec3};
use serde_json::json;

use super::paint::{self, around, band};
use crate::glb::{Glb, Surface};

const PLASTER: [f32; 3] = [0.96, 0.91, 0.8];
const STONE: [f32; 3] = [0.68, 0.65, 0.61];
const TILES: [f32; 3] = [0.78, 0.35, 0.25];
const TIMBER: [f32; 3] = [0.4, 0.27, 0.2];

/// Its walls are 4 m by 3.6 m, with the gable and the door towards +Z. Its footing goes into the ground.
pub fn cottage() -> Vec<u8> {
    let walls = band(&[[-2.0, 0.3], [0.0, 0.3], [2.0, 0.3]], &[[-2.0, 2.4], [0.0, 4.1], [2.0, 2.4]], 3.6);
    let roof = band(&[[-2.35, 2.1], [0.0, 4.1], [2.35, 2.1]], &[[-2.45, 2.24], [0.0, 4.32], [2.45, 2.24]], 4.2);
    let stone = Surface::default()
        .block([-2.07, -0.6, -1.87], [2.07, 0.3, 1.87])
        .block([0.8, 2.8, -1.0], [1.35, 4.5, -0.45])
        .block([0.73, 4.5, -1.07], [1.42, 4.65, -0.38]);
    let door = Surface::default().block([-1.3, 0.05, 1.8], [-0.4, 2.05, 1.9]);

    let mut timber = Surface::default().block([-2.03, 2.2, -1.83], [2.03, 2.34, 1.83]);
    for (x, z) in [(-1.96, -1.76), (-1.96, 1.76), (1.96, -1.76), (1.96, 1.76)] {
        timber = timber.block([x - 0.08, 0.3, z - 0.08], [x + 0.08, 2.2, z + 0.08]);
    }
    let mut glass = Surface::default();
    let frame = Surface::default().block([-0.42, -0.42, 0.0], [0.42, 0.42, 0.04]);
    let pane = |x: f32, y: f32| Surface::default().block([x, y, 0.04], [x + 0.3, y + 0.3, 0.05]);
    for (turn, at) in
        [(0.0, [0.9, 1.4, 1.8]), (0.0, [0.0, 2.95, 1.8]), (1.0, [2.0, 1.4, 0.0]), (-1.0, [-2.0, 1.4, 0.0])]
    {
        let place = Affine3A::from_translation(at.into()) * Affine3A::from_rotation_y(turn * FRAC_PI_2);
        timber = timber.with(frame.clone(), place);
        for (x, y) in [(-0.33, -0.33), (-0.33, 0.03), (0.03, -0.33), (0.03, 0.03)] {
            glass = glass.with(pane(x, y), place);
        }
    }
    let trim = [(timber, TIMBER), (door, [0.2, 0.47, 0.55]), (glass, [1.0, 0.86, 0.5])];
    paint::model("cottage", [(walls, PLASTER), (roof, TILES), (stone, STONE)].into_iter().chain(trim).collect())
}

/// An eight-sided wall, 3.6 m across, with a gateway at each end of the X axis.
/// A screen 0.8 m wide stands between them.
pub fn courtyard() -> Vec<u8> {
    const HALF_SIDE: f32 = 0.745;
    let wall = Surface::default().block([-HALF_SIDE + 0.02, 0.0, 1.6], [HALF_SIDE - 0.02, 0.9, 1.76]);
    let coping = Surface::default().block([-HALF_SIDE, 0.9, 1.56], [HALF_SIDE, 1.0, 1.8]);
    let three = |side: Surface| {
        let turns = [-FRAC_PI_4, 0.0, FRAC_PI_4].map(Affine3A::from_rotation_y);
        turns.into_iter().fold(Surface::default(), |all, turn| all.with(side.clone(), turn))
    };
    let (mut walls, mut tiles) = (three(wall), three(coping));
    for z in [-0.64, 0.64] {
        walls = walls.block([1.56, 0.0, z - 0.1], [1.78, 2.0, z + 0.1]);
    }
    let canopy = band(&[[1.5, 2.0], [1.65, 2.0], [1.8, 2.0]], &[[1.5, 2.06], [1.65, 2.2], [1.8, 2.06]], 1.5);
    tiles = tiles.with(canopy, Affine3A::IDENTITY);
    let walls = around(&walls, 2).block([-0.08, 0.0, -0.4], [0.08, 1.2, 0.4]);
    let tiles = around(&tiles, 2).block([-0.1, 1.2, -0.4], [0.1, 1.3, 0.4]);
    paint::model("courtyard", vec![(walls, PLASTER), (tiles, TILES)])
}

/// Two limbs, both hollow on top. Limb 0, `arch`, is 1.8 m tall and dips to 1.2 m.
/// Limb 1, `moon`, is on a pole, 3.75 m up at its higher horn, and dips to 2.8 m.
pub fn moon_gate() -> Vec<u8> {
    let mirrored = |right: &[[f32; 2]]| -> Vec<[f32; 2]> {
        right[1..].iter().rev().map(|&[x, y]| [-x, y]).chain(right.iter().copied()).collect()
    };
    let underside = mirrored(&[[0.0, 0.95], [0.25, 0.88], [0.43, 0.7], [0.5, 0.45], [0.5, 0.0], [0.8, 0.0]]);
    let saddle = mirrored(&[[0.0, 1.2], [0.25, 1.25], [0.45, 1.38], [0.58, 1.56], [0.64, 1.8], [0.8, 1.8]]);
    let arch = band(&underside, &saddle, 0.6);

    let on_circle = |radius: f32, y: f32, degrees: f32| {
        let (sin, cos) = libm::sincosf(degrees.to_radians());
        [radius * sin, y - radius * cos]
    };
    // The inside is a circle, and the outside swells from it between the horns.
    let angles = (-6..=4).map(|n| 20.0 * n as f32);
    let swell = |degrees: f32| 0.28 * libm::sinf(((degrees + 120.0) * 0.9).to_radians()).max(0.0);
    let inside: Vec<_> = angles.clone().map(|degrees| on_circle(0.633, 3.433, degrees)).collect();
    let outside: Vec<_> = angles.map(|degrees| on_circle(0.633 + swell(degrees), 3.433, degrees)).collect();
    let pole = Surface::default().lathe(&[[0.0, 1.8], [0.04, 1.8], [0.04, 3.1], [0.0, 3.1]], 6);
    let pole = Surface::default().with(pole, Affine3A::from_translation(Vec3::X * -0.72));

    let mut glb = Glb::new();
    let limbs = [
        ("arch", vec![(arch, PLASTER)]),
        ("moon", vec![(band(&outside, &inside, 0.4), [0.98, 0.76, 0.25]), (pole, TIMBER)]),
    ];
    for (name, parts) in limbs {
        let mesh = paint::mesh(&mut glb, parts);
        glb.node(None, json!({"name": name, "mesh": mesh}));
    }
    glb.finish()
}
