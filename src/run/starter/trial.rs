//! The physics of a first scenario: a drop on a floor, and a push on each joint.

use super::{Writer, list, quoted, section, short};
use crate::math::{Bounds, Vec3};
use crate::scenario;
use crate::scene::{Joint, JointKind, Model, Scene};

/// For a drop to come to rest in, and for a push to play out.
const DROP_STEPS: u32 = 120;
const PUSH_STEPS: u32 = 40;

/// Lines of a scenario.
pub struct Trial {
    pub steps: u32,
    pub entities: Vec<String>,
    pub camera: String,
    pub pushes: Vec<String>,
    pub expect: Vec<String>,
}

impl Writer {
    /// `keys` show the model. `None` if it has nothing to collide with.
    pub(super) fn trial(&mut self, model: &Model, keys: &str) -> Option<Trial> {
        let rig = &model.rig;
        if rig.colliders.is_empty() && model.presets.collision.is_none() && model.presets.body.is_none()
            || self.options.is_map
        {
            return None;
        }
        let solids = rig.colliders.iter().flat_map(|collider| {
            let corners = Bounds { min: collider.extent / -2.0, max: collider.extent / 2.0 }.corners();
            corners.into_iter().map(|corner| collider.transform.transform_point3(corner))
        });
        let bounds = Bounds::around(model.points().chain(solids))?;
        let (size, is_hung) = (bounds.size().max_element(), rig.joints.iter().any(|joint| joint.to.is_none()));
        let lift = if is_hung { size / 20.0 } else { (size / 2.0).min(2.0) };
        let position = Vec3::new(-bounds.centre().x, lift - bounds.min.y, -bounds.centre().z);
        // A tilt makes it land on a corner, which shows far more of its shape and mass.
        let tilt = if rig.joints.is_empty() && bounds.centre().length() < size { ", rotation: [8, 20, 5]" } else { "" };
        let floor = Vec3::new(10.0, 0.2, 10.0) * short(size);
        let entities = vec![
            format!("floor: {{shape: {{box: {}}}, position: {}}}", list(floor), list(Vec3::Y * floor.y / -2.0)),
            format!("loose: {{{keys}, body: dynamic, position: {}{tilt}}}", list(position)),
        ];
        let draft = format!("steps: 0\nmissing_textures: placeholder\n{}", section("entities", &entities, 0));
        let scene = match scenario::from_text(&self.starter.path, &draft, &self.project) {
            Ok(scenario) => scenario.scene,
            Err(error) => {
                let cause = format!("it is not dropped, because {}", error.details().message);
                self.starter
                    .warnings
                    .extend((!rig.colliders.is_empty()).then(|| crate::diagnostic::Diagnostic::input(cause)));
                return None;
            }
        };

        let (mut steps, mut pushes) = (if is_hung { PUSH_STEPS } else { DROP_STEPS }, Vec::new());
        let mut frames = vec![0, steps];
        let joints: Vec<String> = scene.joints.iter().filter_map(|joint| push(&scene, joint, size)).collect();
        for push in &joints {
            pushes.push(format!("- {{at: {steps}, {push}}}"));
            frames.push(steps + PUSH_STEPS / 2);
            steps += PUSH_STEPS;
        }
        self.count(usize::from(!is_hung), "drop");
        self.count(joints.len(), "pushed joint");
        let middle = Vec3::Y * (bounds.size().y + lift) / 2.0;
        let (eye, near) = (list(middle + Vec3::new(1.1, 0.7, 1.8) * size), short(size / 50.0));
        Some(Trial {
            steps,
            entities,
            camera: format!(
                "physics: {{position: {eye}, look_at: {}, near: {near}, size: [480, 360], frames: {frames:?}}}",
                list(middle)
            ),
            pushes,
            expect: Vec::from_iter((!is_hung).then(|| "- {touches: [loose, floor]}".to_owned())),
        })
    }
}

/// The action that sets a joint going, towards the limit that is further off.
fn push(scene: &Scene, joint: &Joint, size_m: f32) -> Option<String> {
    let body = &scene.bodies[joint.body.0];
    let (mass, name) = (body.mass()?, quoted(&body.name));
    let way = |limits: Option<[f32; 2]>| if limits.is_some_and(|[least, most]| -least > most) { -1.0 } else { 1.0 };
    let impulse = |direction: Vec3| list(direction * mass.kg * (2.0 * size_m).sqrt());
    let centre = body.pose.transform_point(mass.centre.unwrap_or_default());
    let arm = (centre - joint.anchor).reject_from(joint.axis);
    let direction = match joint.kind {
        JointKind::Fixed => return None,
        JointKind::Slider { limits_m } | JointKind::Screw { limits_m } => joint.axis * way(limits_m),
        JointKind::Hinge { limits_rad } if arm.length() > size_m / 100.0 => {
            joint.axis.cross(arm).normalize() * way(limits_rad)
        }
        // No push at its centre turns a wheel.
        JointKind::Hinge { limits_rad } => {
            return Some(format!("set: {{body: {name}, spin: {}}}", list(joint.axis * 360.0 * way(limits_rad))));
        }
        JointKind::Ball { .. } | JointKind::Universal { .. } => {
            Vec3::Y.cross(centre - joint.anchor).try_normalize().unwrap_or(Vec3::X)
        }
    };
    Some(format!("push: {{body: {name}, impulse: {}}}", impulse(direction)))
}
