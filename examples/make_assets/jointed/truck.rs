//! A pick-up that faces +Z, with its origin on the ground. Each wheel turns on a hub that slides on the chassis.

use glamx::Vec3;

use super::kit::Paint::{Gloss, Matte, Unlit};
use super::kit::{Model, ORIGIN, along, at, beam, block, disc, lathe, prism, put, sized, span, turned};

const RADIUS: f32 = 0.45;

pub fn truck() -> Vec<u8> {
    let mut model = Model::new();
    let (paint, cream, dark, steel) = (Gloss(0x1f95a3), Gloss(0xf6eeda), Matte(0x2e2c33), Gloss(0xc5c8cc));
    let mut parts = vec![
        (block([-0.5, 0.5, -1.7], [0.5, 0.75, 1.7]), dark),
        (prism(&[[-0.55, 0.72], [1.8, 0.72], [1.8, 1.18], [1.65, 1.28], [-0.55, 1.33]], 0.7), paint),
        (prism(&[[-0.5, 1.3], [0.78, 1.3], [0.45, 1.8], [-0.45, 1.8]], 0.63), Gloss(0x28404f)),
        (prism(&[[-0.54, 1.79], [0.54, 1.79], [0.42, 1.88], [-0.48, 1.88]], 0.68), cream),
        (block([-0.7, 0.72, -1.8], [0.7, 0.95, -0.55]), paint),
        (block([-0.62, 0.95, -1.8], [0.62, 1.3, -1.73]), paint),
        (block([-0.36, 0.88, 1.8], [0.36, 1.14, 1.82]), dark),
        (block([-0.8, 0.66, 1.78], [0.8, 0.8, 1.94]), steel),
        (block([-0.8, 0.66, -1.92], [0.8, 0.8, -1.78]), steel),
    ];
    for side in [-1.0, 1.0] {
        let x = 0.63 * side;
        let wing = prism(&[[-0.6, 1.05], [0.6, 1.05], [0.42, 1.16], [-0.42, 1.16]], 0.19);
        parts.extend([
            (block([1.05 * x - 0.04, 0.95, -1.8], [1.05 * x + 0.04, 1.3, -0.55]), paint),
            (beam([x, 1.3, 0.76], [x, 1.81, 0.44], 0.08), cream),
            (beam([x, 1.3, -0.48], [x, 1.81, -0.44], 0.1), cream),
            (put(disc(0.11, [0.0, 0.04], 10), at([0.53 * side, 1.02, 1.8]) * along(Vec3::Z)), Unlit(0xfff2c2)),
            (put(wing.clone(), at([0.86 * side, 0.0, 1.15])), cream),
            (put(wing, at([0.86 * side, 0.0, -1.15])), cream),
        ]);
    }
    let chassis = Some(model.solid(None, "chassis", ORIGIN, parts));
    model.box_collider(chassis, ([-0.66, 0.5, -1.85], [0.66, 1.25, 1.9]));
    model.box_collider(chassis, ([-0.66, 1.25, -0.5], [0.66, 1.88, 0.55]));

    let hub = model.mesh([(disc(0.05, [-0.05, 0.5], 6), Gloss(0xe8b33a))]);
    let mut parts = vec![
        (lathe(&[[0.36, -0.16], [0.43, -0.11], [0.43, 0.11], [0.36, 0.16]], 14), dark),
        (disc(0.24, [-0.17, 0.17], 14), cream),
        (disc(0.08, [-0.2, 0.2], 7), Gloss(0xd9553b)),
        (block([0.12, -0.175, -0.03], [0.21, 0.175, 0.03]), dark),
    ];
    let lug = |n| put(block([-0.05, -0.13, 0.39], [0.05, 0.13, RADIUS]), turned(Vec3::Y, 360.0 / 14.0 * n as f32));
    parts.extend((0..14).map(|n| (lug(n), dark)));
    let wheel = model.mesh(parts.into_iter().map(|(surface, paint)| (put(surface, along(Vec3::X)), paint)));

    for (corner, x, z) in [("fl", 0.88, 1.15), ("fr", -0.88, 1.15), ("rl", 0.88, -1.15), ("rr", -0.88, -1.15)] {
        let centre = at([x, RADIUS, z]);
        let node = Some(model.instance(None, &format!("hub_{corner}"), centre, hub));
        model.collider(node, "box", sized([0.3, 0.4, 0.4]));
        let node = Some(model.instance(None, &format!("wheel_{corner}"), centre, wheel));
        model.collider(node, "cylinder", span([-0.16, 0.0, 0.0], [0.16, 0.0, 0.0], 2.0 * RADIUS));
        model.empty(None, &format!("_joint_slider_hub_{corner}_chassis_15_15_nocollide_strut_{corner}"), centre);
        let axle = format!("_joint_hinge_wheel_{corner}_hub_{corner}_nocollide_axle_{corner}");
        model.empty(None, &axle, centre * along(Vec3::X));
    }
    model.finish()
}
