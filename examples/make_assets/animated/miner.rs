//! A skinned miner, 1.8 m tall and facing +Z, with the clips `walk` and `wave`; and a pick to carry.

use std::f32::consts::TAU;

use glamx::{Quat, Vec3};
use serde_json::json;

use crate::glb::Surface;
use crate::jointed::kit::Paint::{self, Gloss, Matte, Unlit};
use crate::jointed::kit::{Model, ORIGIN, at, ball, block, disc, lathe, prism, put, sized, turned};

/// Over this height, a limb's skin passes from one bone to the next.
const BLEND_M: f32 = 0.16;

#[derive(Default)]
struct Skeleton {
    /// Each bone's node, and where it is in the model.
    joints: Vec<(usize, Vec3)>,
    /// Each with the bone above a joint and the bone below it, which may be the same.
    pieces: Vec<(Surface, Paint, [usize; 2])>,
}

impl Skeleton {
    fn bone(&mut self, model: &mut Model, name: &str, parent: Option<usize>, origin: [f32; 3]) -> usize {
        let parent = parent.map(|parent| self.joints[parent]);
        let offset = Vec3::from(origin) - parent.map_or(Vec3::ZERO, |(_, origin)| origin);
        self.joints.push((model.empty(parent.map(|(node, _)| node), name, at(offset)), origin.into()));
        self.joints.len() - 1
    }

    /// `turn_at` is given the phase of a clip that lasts a second.
    fn swing(&self, model: &mut Model, clip: &str, bone: usize, turn_at: impl Fn(f32) -> Quat) {
        let keys: Vec<_> = (0..=12).map(|key| turn_at(TAU * key as f32 / 12.0).to_array()).collect();
        model.glb.curve(clip, (self.joints[bone].0, "rotation"), 1.0, &keys);
    }

    fn add_skin(self, model: &mut Model) {
        let skin = model.glb.skin(&self.joints);
        for (number, (surface, paint, [upper, lower])) in self.pieces.into_iter().enumerate() {
            let mesh = model.mesh([(surface.clone(), paint)]);
            model.glb.weigh((mesh, 0), &surface, |point| {
                let share = (0.5 + (point.y - self.joints[lower].1.y) / BLEND_M).clamp(0.0, 1.0);
                vec![(upper as u16, share), (lower as u16, 1.0 - share)]
            });
            model.glb.node(None, json!({"name": format!("skin {number}"), "mesh": mesh, "skin": skin}));
        }
    }
}

pub fn miner() -> Vec<u8> {
    let (mut model, mut body) = (Model::new(), Skeleton::default());
    let (shirt, denim, skin, leather) = (Matte(0xd9533f), Matte(0x3f6296), Matte(0xf0be96), Matte(0x4a3526));
    let hips = body.bone(&mut model, "hips", None, [0.0, 0.92, 0.0]);
    let chest = body.bone(&mut model, "chest", Some(hips), [0.0, 1.1, 0.0]);
    let head = body.bone(&mut model, "head", Some(chest), [0.0, 1.48, 0.0]);
    let trunk = |profile: &[[f32; 2]]| put(lathe(profile, 10), sized([1.0, 1.0, 0.72]));
    let helmet = lathe(&[[0.2, 1.66], [0.155, 1.68], [0.13, 1.76], [0.06, 1.8]], 10);
    let eyes = block([-0.07, 1.61, 0.1], [-0.04, 1.64, 0.137]).block([0.04, 1.61, 0.1], [0.07, 1.64, 0.137]);
    body.pieces.extend([
        (trunk(&[[0.17, 0.82], [0.21, 0.92], [0.2, 1.05]]), denim, [hips; 2]),
        (trunk(&[[0.19, 1.02], [0.22, 1.2], [0.23, 1.38], [0.09, 1.48]]), shirt, [chest; 2]),
        (put(ball(0.145, 10), at([0.0, 1.6, 0.0])), skin, [head; 2]),
        (eyes, leather, [head; 2]),
        (helmet, Gloss(0xf5c531), [head; 2]),
        (block([-0.035, 1.69, 0.12], [0.035, 1.75, 0.18]), Unlit(0xfffbe0), [head; 2]),
    ]);
    for (side, sign) in [("left", 1.0), ("right", -1.0)] {
        let mut bone = |name: &str, parent, x: f32, y| {
            body.bone(&mut model, &format!("{side}_{name}"), Some(parent), [sign * x, y, 0.0])
        };
        let (thigh, arm) = (bone("thigh", hips, 0.1, 0.9), bone("arm", chest, 0.28, 1.38));
        let (shin, forearm) = (bone("shin", thigh, 0.1, 0.5), bone("forearm", arm, 0.28, 1.1));
        let hand = bone("hand", forearm, 0.28, 0.82);
        let limb = |x: f32, profile: &[[f32; 2]]| put(lathe(profile, 8), at([sign * x, 0.0, 0.0]));
        let boot = prism(&[[-0.09, 0.0], [0.19, 0.0], [0.18, 0.07], [0.06, 0.16], [-0.08, 0.16]], 0.075);
        body.pieces.extend([
            (limb(0.1, &[[0.07, 0.14], [0.08, 0.42], [0.085, 0.5], [0.09, 0.58], [0.105, 0.9]]), denim, [thigh, shin]),
            (put(boot, at([sign * 0.1, 0.0, 0.0])), leather, [shin; 2]),
            (
                limb(0.28, &[[0.05, 0.87], [0.058, 1.02], [0.06, 1.1], [0.065, 1.18], [0.075, 1.38], [0.04, 1.44]]),
                shirt,
                [arm, forearm],
            ),
            (put(ball(0.065, 8), at([sign * 0.28, 0.82, 0.0])), skin, [hand; 2]),
        ]);
        let about_x = Quat::from_rotation_x;
        body.swing(&mut model, "walk", thigh, |phase| about_x(-0.1 - 0.45 * sign * libm::sinf(phase)));
        body.swing(&mut model, "walk", shin, |phase| about_x(0.1 + 0.9 * (sign * libm::cosf(phase + 0.5)).max(0.0)));
        body.swing(&mut model, "walk", arm, |phase| about_x(0.45 * sign * libm::sinf(phase)));
        body.swing(&mut model, "walk", forearm, |phase| about_x(-0.6 + 0.25 * sign * libm::sinf(phase)));
        if side == "left" {
            body.swing(&mut model, "wave", arm, |_| Quat::from_rotation_z(1.9));
            body.swing(&mut model, "wave", forearm, |phase| Quat::from_rotation_z(0.8 + 0.45 * libm::sinf(phase)));
        }
    }
    body.add_skin(&mut model);
    model.finish()
}

/// Its shaft is along Y. Its `grip` lays that along the +Z of a hand.
pub fn pick() -> Vec<u8> {
    let mut model = Model::new();
    let point = prism(&[[0.0, 0.7], [0.32, 0.64], [0.16, 0.75], [0.0, 0.79]], 0.022);
    let parts = [
        (disc(0.022, [0.0, 0.8], 8), Matte(0xb98a52)),
        (put(point.clone(), turned(Vec3::Y, 180.0)), Gloss(0x9aa3ad)),
        (point, Gloss(0x9aa3ad)),
    ];
    let pick = model.solid(None, "pick", ORIGIN, parts);
    model.empty(Some(pick), "grip", at([0.0, 0.2, 0.0]) * turned(Vec3::X, -90.0));
    model.finish()
}
