//! Things to climb and to push.

use glamx::{Affine3A, Vec3};

use super::paint::{self, around, band};
use crate::glb::Surface;

const PALE_WOOD: [f32; 3] = [0.86, 0.66, 0.4];
const DARK_WOOD: [f32; 3] = [0.6, 0.4, 0.24];

/// Six steps that rise along +X, 0.2 m high and 0.35 m deep, and 1 m wide. The origin is at the foot of the first.
pub fn steps() -> Vec<u8> {
    let (mut risers, mut treads) = (Surface::default(), Surface::default());
    for step in 0..6 {
        let (x, top) = (0.35 * step as f32, 0.2 * (step + 1) as f32);
        risers = risers.block([x, 0.0, -0.5], [x + 0.35, top - 0.05, 0.5]);
        treads = treads.block([x, top - 0.05, -0.5], [x + 0.35, top, 0.5]);
    }
    paint::model("steps", vec![(risers, DARK_WOOD), (treads, PALE_WOOD)])
}

/// Rises 1 m in 1 m along +X from its origin, so that its scale is its run, its rise and its width.
pub fn wedge() -> Vec<u8> {
    paint::model("wedge", vec![(band(&[[0.0, 0.0], [1.0, 0.0]], &[[0.0, 0.0], [1.0, 1.0]], 1.0), PALE_WOOD)])
}

/// A crate of side 0.6 m, standing on its origin.
pub fn cargo() -> Vec<u8> {
    let brace = band(&[[-0.24, 0.03], [0.24, 0.47]], &[[-0.24, 0.13], [0.24, 0.57]], 0.02);
    let side = Surface::default()
        .block([0.23, 0.0, 0.23], [0.3, 0.6, 0.3])
        .block([-0.23, 0.0, 0.23], [0.23, 0.07, 0.3])
        .block([-0.23, 0.53, 0.23], [0.23, 0.6, 0.3])
        .with(brace, Affine3A::from_translation(Vec3::Z * 0.28));
    let boards = Surface::default().block([-0.27, 0.03, -0.27], [0.27, 0.57, 0.27]);
    paint::model("crate", vec![(around(&side, 4), DARK_WOOD), (boards, PALE_WOOD)])
}

/// 0.9 m tall, with 0.82 m of room under its top.
pub fn picnic_table() -> Vec<u8> {
    let top = Surface::default().block([-0.8, 0.82, -0.55], [0.8, 0.9, 0.55]);
    let pair =
        Surface::default().block([0.6, 0.0, 0.37], [0.7, 0.82, 0.47]).block([0.6, 0.0, -0.47], [0.7, 0.82, -0.37]);
    paint::model("table", vec![(top, [0.85, 0.33, 0.27]), (around(&pair, 2), [0.96, 0.93, 0.86])])
}
