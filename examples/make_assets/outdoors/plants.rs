//! Trees and bushes, each with its origin at its foot.

use glamx::{Affine3A, Quat, Vec3};

use super::paint::Part;
use crate::glb::Surface;

const BARK: [f32; 3] = [0.47, 0.33, 0.23];

/// 6.4 m tall, so that a tree mode's slices are 0.4 m each. Three of them hold a single ring of vertices:
/// 59 the roots at 0.5 m from the axis, 57 the trunk at 0.25 m, and 52 a tier of boughs at 1.3 m.
pub fn pine() -> Vec<Part> {
    let tier = |profile: &[[f32; 2]]| Surface::default().lathe(profile, 9);
    vec![
        (tier(&[[0.5, 0.0], [0.32, 0.45], [0.25, 1.0], [0.2, 2.5]]), BARK),
        (tier(&[[0.0, 2.3], [1.6, 2.05], [0.0, 4.2]]), [0.16, 0.42, 0.31]),
        (tier(&[[0.0, 3.3], [1.3, 3.05], [0.0, 5.1]]), [0.19, 0.48, 0.33]),
        (tier(&[[0.0, 4.2], [1.0, 4.0], [0.0, 5.8]]), [0.23, 0.54, 0.35]),
        (tier(&[[0.0, 5.1], [0.65, 4.95], [0.0, 6.4]]), [0.29, 0.6, 0.37]),
    ]
}

/// In autumn leaf. Its trunk is 0.28 m in radius at the slice of mode 57.
pub fn oak() -> Vec<Part> {
    let bough = |lean: f32, y: f32| {
        let bough = Surface::default().lathe(&[[0.15, 0.0], [0.08, 1.5]], 5);
        Surface::default().with(bough, Affine3A::from_rotation_translation(Quat::from_rotation_z(lean), Vec3::Y * y))
    };
    vec![
        (Surface::default().lathe(&[[0.52, 0.0], [0.34, 0.4], [0.28, 0.85], [0.2, 3.2]], 8), BARK),
        (bough(0.75, 1.9).with(bough(-0.8, 2.2), Affine3A::IDENTITY), BARK),
        (clump([0.0, 4.1, -0.1], 1.45), [0.93, 0.66, 0.2]),
        (clump([-1.15, 3.3, 0.25], 1.0), [0.89, 0.52, 0.18]),
        (clump([1.2, 3.5, 0.2], 0.95), [0.95, 0.75, 0.27]),
    ]
}

pub fn bush() -> Vec<Part> {
    vec![
        (clump([0.0, 0.45, -0.05], 0.55), [0.33, 0.58, 0.28]),
        (clump([-0.38, 0.28, 0.15], 0.36), [0.42, 0.66, 0.3]),
        (clump([0.4, 0.25, 0.12], 0.33), [0.27, 0.52, 0.28]),
    ]
}

pub fn boulder() -> Vec<Part> {
    vec![(clump([0.0, 0.1, 0.0], 0.5), [0.62, 0.62, 0.62]), (clump([0.55, 0.0, 0.25], 0.28), [0.7, 0.69, 0.66])]
}

/// A faceted ball, tipped by an angle that its size picks so that no two look alike.
fn clump(center: [f32; 3], radius: f32) -> Surface {
    let ball = [[0.0, -0.9], [0.68, -0.66], [1.0, -0.05], [0.74, 0.6], [0.0, 0.9]];
    let tip = Quat::from_rotation_y(9.0 * radius) * Quat::from_rotation_x(0.35);
    let place = Affine3A::from_scale_rotation_translation(Vec3::splat(radius), tip, center.into());
    Surface::default().with(Surface::default().lathe(&ball, 7), place)
}
