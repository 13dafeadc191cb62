//! An artist's wooden mannequin: 1.8 m tall, facing +Z, with its soles at Y = 0.
//! Its pieces are rigid children of the bones, so the skin only lists them.

use glamx::{Affine3A, Vec3};
use serde_json::json;

use super::kit::Paint::Gloss;
use super::kit::{Model, along, at, ball, lathe, prism, sized, span};

/// A bone's node, and where it is in the model.
#[derive(Clone)]
struct Bone {
    name: String,
    node: usize,
    origin: Vec3,
}

enum Joint {
    Ball { axis: Vec3, cone: u32, twist: u32 },
    Hinge { axis: Vec3, backwards: u32, forwards: u32 },
}

/// Takes everything in the model's space.
struct Rig {
    model: Model,
    bones: Vec<usize>,
    knuckle: usize,
}

impl Rig {
    /// Adds a bone, and the ball of darker wood that it turns on.
    fn bone(&mut self, name: &str, parent: &Bone, origin: Vec3, width: f32, joint_name: &str, joint: Joint) -> Bone {
        let node = self.model.empty(Some(parent.node), name, at(origin - parent.origin));
        self.bones.push(node);
        self.model.instance(Some(node), &format!("{name} knuckle"), sized([width; 3]), self.knuckle);
        let (kind, axis, first, second) = match joint {
            Joint::Ball { axis, cone, twist } => ("ball", axis, cone, twist),
            Joint::Hinge { axis, backwards, forwards } => ("hinge", axis, backwards, forwards),
        };
        let marker = format!("_joint_{kind}_{name}_{}_{first}_{second}_nocollide_{joint_name}", parent.name);
        self.model.empty(Some(node), &marker, along(axis));
        Bone { name: name.to_owned(), node, origin }
    }

    /// Adds a mesh that fills a cube of side 1, and a collider of the same size.
    fn piece(&mut self, bone: &Bone, mesh: usize, shape: &str, place: Affine3A) {
        let place = at(-bone.origin) * place;
        self.model.instance(Some(bone.node), &format!("{} wood", bone.name), place, mesh);
        self.model.collider(Some(bone.node), shape, place);
    }
}

pub fn mannequin() -> Vec<u8> {
    let mut model = Model::new();
    let beech = Gloss(0xe8bf86);
    let mut turn = |profile: &[[f32; 2]]| model.mesh([(lathe(profile, 12), beech)]);
    let limb = turn(&[[0.24, -0.47], [0.36, -0.4], [0.5, 0.2], [0.46, 0.38], [0.28, 0.47]]);
    let egg = turn(&[[0.14, -0.5], [0.36, -0.32], [0.5, 0.08], [0.44, 0.32], [0.22, 0.48], [0.0, 0.5]]);
    let ribs = turn(&[[0.3, -0.5], [0.38, -0.4], [0.5, 0.2], [0.48, 0.38], [0.24, 0.5]]);
    let hips = turn(&[[0.25, -0.5], [0.5, -0.15], [0.48, 0.2], [0.37, 0.5]]);
    let shoe = prism(&[[-0.5, -0.5], [0.5, -0.5], [0.48, -0.1], [-0.1, 0.5], [-0.45, 0.5]], 0.5);
    let shoe = model.mesh([(shoe, beech)]);
    let knuckle = model.mesh([(ball(0.5, 10), Gloss(0xa8703f))]);

    let origin = Vec3::new(0.0, 1.0, 0.0);
    let pelvis = Bone { name: "pelvis".to_owned(), node: model.empty(None, "pelvis", at(origin)), origin };
    let mut rig = Rig { model, bones: vec![pelvis.node], knuckle };
    rig.piece(&pelvis, hips, "box", at(origin) * sized([0.3, 0.18, 0.2]));
    let upright = |cone, twist| Joint::Ball { axis: Vec3::Y, cone, twist };
    let chest = rig.bone("chest", &pelvis, Vec3::new(0.0, 1.12, 0.0), 0.17, "waist", upright(35, 30));
    rig.piece(&chest, ribs, "box", at([0.0, 1.33, 0.0]) * sized([0.33, 0.36, 0.21]));
    let head = rig.bone("head", &chest, Vec3::new(0.0, 1.535, 0.0), 0.085, "neck", upright(40, 60));
    rig.piece(&head, egg, "capsule", span([0.0, 1.56, 0.01], [0.0, 1.8, 0.01], 0.18));

    for (side, sign) in [("left", 1.0), ("right", -1.0)] {
        let named = |part: &str| format!("{side}_{part}");
        let point = |x: f32, y, z| Vec3::new(sign * x, y, z);
        let hinge = |axis, backwards, forwards| Joint::Hinge { axis, backwards, forwards };

        let [shoulder, elbow] = [point(0.205, 1.44, 0.0), point(0.27, 1.15, -0.02)];
        let [wrist, fingertip] = [point(0.3, 0.9, 0.04), point(0.31, 0.75, 0.08)];
        let joint = Joint::Ball { axis: elbow - shoulder, cone: 110, twist: 45 };
        let arm = rig.bone(&named("arm"), &chest, shoulder, 0.1, &named("shoulder"), joint);
        rig.piece(&arm, limb, "capsule", span(elbow, shoulder, 0.095));
        let forearm = rig.bone(&named("forearm"), &arm, elbow, 0.072, &named("elbow"), hinge(Vec3::NEG_X, 10, 125));
        rig.piece(&forearm, limb, "capsule", span(wrist, elbow, 0.08));
        rig.piece(&forearm, egg, "capsule", span(fingertip, wrist, 0.07));

        let [hip, knee, ankle] = [point(0.095, 0.91, 0.0), point(0.105, 0.5, 0.0), point(0.11, 0.09, 0.0)];
        let joint = Joint::Ball { axis: knee - hip, cone: 70, twist: 25 };
        let thigh = rig.bone(&named("thigh"), &pelvis, hip, 0.12, &named("hip"), joint);
        rig.piece(&thigh, limb, "capsule", span(knee, hip, 0.145));
        let shin = rig.bone(&named("shin"), &thigh, knee, 0.1, &named("knee"), hinge(Vec3::X, 0, 130));
        rig.piece(&shin, limb, "capsule", span(ankle, knee, 0.11));
        let foot = rig.bone(&named("foot"), &shin, ankle, 0.07, &named("ankle"), hinge(Vec3::X, 20, 45));
        rig.piece(&foot, shoe, "box", at(point(0.11, 0.035, 0.06)) * sized([0.09, 0.07, 0.24]));
    }
    rig.model.glb.push("skins", json!({"joints": rig.bones}));
    rig.model.finish()
}
