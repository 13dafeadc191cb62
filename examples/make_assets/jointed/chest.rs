//! A chest of four drawers on splayed legs. It stands free, faces +Z, and has its origin on the floor.

use glamx::Vec3;

use super::kit::Paint::{Gloss, Matte};
use super::kit::{Model, ORIGIN, along, at, block, lathe, put, span};

const FRONT: f32 = 0.25;
const BOARD: f32 = 0.016;

pub fn chest() -> Vec<u8> {
    let mut model = Model::new();
    let walnut = Matte(0x96603a);
    let boards = [
        ([-0.55, 0.2, -FRONT], [-0.52, 0.92, FRONT]),
        ([0.52, 0.2, -FRONT], [0.55, 0.92, FRONT]),
        ([-0.52, 0.2, -FRONT], [0.52, 0.92, -0.22]),
        ([-0.55, 0.17, -FRONT], [0.55, 0.2, FRONT]),
        ([-0.57, 0.92, -FRONT], [0.57, 0.955, FRONT + 0.015]),
    ];
    let carcass = Some(model.solid(None, "carcass", ORIGIN, boards.map(|(min, max)| (block(min, max), walnut))));
    boards.into_iter().for_each(|board| model.box_collider(carcass, board));
    let leg = model.mesh([(lathe(&[[0.3, -0.5], [0.5, 0.5]], 8), walnut)]);
    for (x, z) in [(-0.48, -0.2), (-0.48, 0.21), (0.48, -0.2), (0.48, 0.21)] {
        model.instance(carcass, "leg", span([x * 1.04, 0.0, z], [x * 0.96, 0.18, z], 0.06), leg);
        model.box_collider(carcass, ([x - 0.025, 0.0, z - 0.025], [x + 0.025, 0.17, z + 0.025]));
    }

    let knob = lathe(&[[0.008, 0.0], [0.008, 0.016], [0.022, 0.026], [0.016, 0.04]], 8);
    let knob = model.mesh([(put(knob, along(Vec3::Z)), Gloss(0xe9bb5c))]);
    let drawers: [(_, _, _, &[f32], _); 4] = [
        ("left", [-0.26, 0.725], [0.51, 0.19], &[0.0], 0xf1e6cf),
        ("right", [0.26, 0.725], [0.51, 0.19], &[0.0], 0xd9694a),
        ("middle", [0.0, 0.465], [1.03, 0.25], &[-0.26, 0.26], 0x86b5a8),
        ("bottom", [0.0, 0.205], [1.03, 0.25], &[-0.26, 0.26], 0x37797c),
    ];
    for (name, [x, y], [width, height], knobs, color) in drawers {
        // The group holds the drawer, its colliders and its joint side by side. The knobs are the drawer's children.
        let group = Some(model.empty(None, &format!("{name} drawer"), at([x, y, FRONT])));
        let (side, back, rim) = (width / 2.0 - 0.012, -0.44, height - 0.04);
        let front = ([-width / 2.0, 0.0, -0.02], [width / 2.0, height, 0.0]);
        let tray = [
            ([-side, 0.005, back], [side, 0.025, -0.02]),
            ([-side, 0.025, back], [BOARD - side, rim, -0.02]),
            ([side - BOARD, 0.025, back], [side, rim, -0.02]),
            ([BOARD - side, 0.025, back], [side - BOARD, rim, back + BOARD]),
        ];
        let parts = tray.map(|(min, max)| (block(min, max), Matte(0xe3c391)));
        let parts = parts.into_iter().chain([(block(front.0, front.1), Matte(color))]);
        let drawer = Some(model.solid(group, name, ORIGIN, parts));
        tray.into_iter().chain([front]).for_each(|board| model.box_collider(group, board));
        for &x in knobs {
            model.instance(drawer, "knob", at([x, height / 2.0, 0.0]), knob);
        }
        model.empty(group, &format!("_joint_slider_{name}_carcass_0_34_nocollide_{name}_runner"), along(Vec3::Z));
    }
    model.finish()
}
