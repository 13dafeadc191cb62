//! The physics of a first scenario: a drop on a floor, and a push on each joint.

use std::path::Path;

use super::pushes::{hub, push};
use super::{LENS, PLACEHOLDERS, Writer, list, picture, quoted, section, short};
use crate::diagnostic::Diagnostic;
use crate::math::{Bounds, Quat, Vec3};
use crate::scenario;
use crate::scene::{MarkerShape, Model, RigCollider, Scene};
use crate::world::{Body, Joint, Motion};

/// For a drop to come to rest in, and for a push to play out.
const DROP_STEPS: u32 = 120;
const PUSH_STEPS: u32 = 40;

/// Lines of a scenario.
#[derive(Default)]
pub struct Trial {
    pub steps: u32,
    pub entities: Vec<String>,
    pub joints: Vec<String>,
    pub cameras: Vec<String>,
    pub pushes: Vec<String>,
    pub expect: Vec<String>,
}

impl Writer {
    /// `None` if it has nothing to collide with, or nothing of it would move.
    pub(super) fn trial(&mut self, model: &Model, file: &Path) -> Option<Trial> {
        let (rig, keys) = (&model.rig, self.unlit_keys(&self.way_to(file), !model.lights.is_empty()));
        if rig.colliders.is_empty() && model.presets.collision.is_none() && model.presets.body.is_none()
            || self.options.is_map
        {
            return None;
        }
        // A mesh that collides as itself is scenery, unless its file says that it moves.
        let is_scenery = |own: &RigCollider| own.shape == MarkerShape::Polygon || own.is_trigger;
        if rig.bodies.is_empty()
            && model.presets.body.is_none()
            && rig.colliders.iter().all(is_scenery)
            && !rig.colliders.is_empty()
        {
            return None;
        }
        let solids = rig.colliders.iter().flat_map(|collider| {
            let corners = Bounds { min: collider.extent / -2.0, max: collider.extent / 2.0 }.corners();
            corners.into_iter().map(|corner| collider.transform.transform_point3(corner))
        });
        let bounds = Bounds::around(model.points().chain(solids))?;
        let alone = self.draft(model, file, &[format!("held: {{{keys}, body: dynamic}}")])?;
        let (size, is_hung) = (bounds.size().max_element(), is_hung(&alone));
        // A scene with ground of its own, or with bodies on their way, is left to play out as it stands.
        let has_ground = rig.colliders.iter().any(|own| own.body.is_none() && !own.name.starts_with('_'));
        let is_scene = !rig.bodies.is_empty()
            && (has_ground || rig.bodies.iter().any(|body| body.is_kinematic || body.velocity_m_per_s != Vec3::ZERO));
        if is_hung && rig.joints.is_empty() && !is_scene {
            return None;
        }
        let is_hung = is_hung || is_scene;
        let lift = if is_hung { size / 20.0 } else { (size / 2.0).min(2.0) };
        // A tilt makes it land on a corner, which shows far more of its shape and mass. A turn shows a drawer slide.
        let (tilt, turn) = match rig.joints.is_empty() {
            true if !is_scene && bounds.centre().length() < size => (", rotation: [8, 20, 5]", Quat::IDENTITY),
            true => ("", Quat::IDENTITY),
            false => (", rotation: [0, -30, 0]", Quat::from_rotation_y(-30_f32.to_radians())),
        };
        let position = (turn * -bounds.centre()).with_y(lift - bounds.min.y);
        let floor = Vec3::new(10.0, 0.2, 10.0) * short(size);
        let shown = |name: &str, position: Vec3| {
            format!("{name}: {{{keys}, body: dynamic, position: {}{tilt}}}", list(position))
        };
        let mut entities = vec![
            format!("floor: {{shape: {{box: {}}}, position: {}}}", list(floor), list(Vec3::Y * floor.y / -2.0)),
            shown(if is_hung { "held" } else { "loose" }, position),
        ];
        // Once it has fallen, no push is sure to move a joint. So those go to a twin, in the air behind the camera.
        if !is_hung && !rig.joints.is_empty() {
            entities.push(shown("held", position + Vec3::new(3.5, 1.0, 3.5) * size));
        }
        let scene = self.draft(model, file, &entities)?;
        let own: Vec<&Joint> = scene.world.joints.iter().filter(|joint| joint.name.starts_with("held_")).collect();
        let hub = hub(&own).filter(|_| !is_hung);
        let clamp = hub.map(|hub| format!("clamp: {{type: fixed, body: {}}}", quoted(&scene.world.bodies[hub.0].name)));
        let (mut steps, mut pushes, mut pushed) = (PUSH_STEPS, Vec::new(), Vec::new());
        for push in own.iter().filter_map(|joint| push(&scene, joint, hub, size)) {
            pushes.push(format!("- {{at: {steps}, {push}}}"));
            pushed.push(steps + PUSH_STEPS / 4);
            steps += PUSH_STEPS;
        }
        let frames = [0, if is_hung && !is_scene { steps } else { DROP_STEPS }];
        self.count(usize::from(!is_hung), "drop");
        self.count(pushes.len(), "pushed joint");
        let middle = Vec3::Y * (bounds.size().y + lift) / 2.0;
        let (eye, near) = (list(middle + Vec3::new(1.1, 0.7, 1.8) * size), short(size / 50.0));
        let view = format!("position: {eye}, look_at: {}, fov: 48, near: {near}", list(middle));
        let mut cameras = vec![format!("physics: {{{view}, size: [480, 360], frames: {frames:?}, {LENS}}}")];
        cameras.extend((!pushed.is_empty()).then(|| picture("joints", "held", &pushed)));
        Some(Trial {
            steps: steps.max(frames[1]),
            entities,
            joints: Vec::from_iter(clamp),
            cameras,
            pushes,
            expect: Vec::from_iter((!is_hung).then(|| "- {touches: [loose, floor]}".to_owned())),
        })
    }

    /// Builds a scene of these entities. If that fails for a model that has colliders, there is a warning.
    fn draft(&mut self, model: &Model, file: &Path, entities: &[String]) -> Option<Scene> {
        let camera = "cameras: {main: {position: [0, 0, 1], look_at: [0, 0, 0]}}";
        let draft = format!("steps: 0\n{PLACEHOLDERS}{}{camera}", section("entities", entities, 0));
        let built = scenario::from_text(&self.starter.path, &draft, &self.project);
        if let Some(error) = built.as_ref().err().filter(|_| !model.rig.colliders.is_empty()) {
            let cause = format!("it is not dropped, because {}", error.details().message);
            self.starter.warnings.push(Diagnostic::in_file(file, cause));
        }
        built.ok().map(|scenario| scenario.scene)
    }
}

/// Whether something keeps a model in the air: the world, or a body that its file gives no mass or no weight.
fn is_hung(scene: &Scene) -> bool {
    let falls = |body: &Body| matches!(&body.motion, Motion::Dynamic(mass) if !mass.restraints.is_weightless);
    let mut ends = scene.world.joints.iter().flat_map(|joint| [Some(joint.body), joint.to]);
    !scene.world.bodies.iter().any(falls) || ends.any(|end| end.is_none_or(|body| !falls(&scene.world.bodies[body.0])))
}
