//! The unit, `scale`, offsets and rotations.

use std::path::Path;
use std::sync::Arc;

use super::keys::Keys;
use crate::diagnostic::{Diagnostic, Result};
use crate::import::has_extension;
use crate::math::{Affine, Bounds, Quat, Trs, Vec3};
use crate::scene::{Clip, Curve, Model, ModelNode, Skin};
use crate::world::{INCH_M, JointKind};

/// Their readers give metres, from the unit that the file states.
const TRUE_TO_SIZE: [&str; 3] = ["fbx", "dae", "ent"];

pub struct Placing {
    /// `scale`, as a share.
    pub scale: f32,
    /// By which `fixnewy` has turned the model.
    pub yaw: Quat,
    /// The model's box in metres, before that turn.
    pub bounds: Option<Bounds>,
}

impl Placing {
    pub fn turned(&self, point: Vec3) -> Affine {
        Affine::from_rotation_translation(self.yaw, self.yaw * point)
    }
}

/// Makes the model's space the entity's, in metres.
pub fn put_in_place(keys: &Keys, model: &mut Model, file: &Path) -> Result<Placing> {
    let scale = keys.share("scale");
    let is_true_to_size = TRUE_TO_SIZE.iter().any(|extension| has_extension(file, extension));
    let by = scale * if is_true_to_size { 1.0 } else { INCH_M };
    let translation = Vec3::Y * lift(keys) * scale * INCH_M;
    // The mirror that makes a model right-handed reverses the turns about X and Y.
    let yaw = Quat::from_rotation_y((0.0 - keys.number("fixnewy").unwrap_or(0.0)).to_radians());
    let [x, y, z] = ["rotx", "roty", "rotz"].map(|key| keys.number(key).unwrap_or(0.0));
    model.presets.rotation_deg = Some(Vec3::new(0.0 - x, 0.0 - y, z)).filter(|&angles| angles != Vec3::ZERO);

    let bounds = Bounds::around(model.points().map(|point| point * by + translation));
    if bounds.is_some_and(|bounds| !bounds.size().length_squared().is_finite()) {
        return Err(Diagnostic::in_file(keys.path, "at its `scale`, its model is too large"));
    }
    let root = Trs { translation, rotation: yaw, scale: Vec3::splat(by) };
    add_root(model, ModelNode::bare(String::new(), None, root));
    Ok(Placing { scale, yaw, bounds })
}

/// In the model's units. It is the only offset that the engine applies.
fn lift(keys: &Keys) -> f32 {
    let is_character = keys.whole("ischaracter") == 1;
    let applies = is_character || keys.line("offyoverride").is_some();
    for key in ["offx", "offy", "offz", "offsetx", "offsety", "offsetz"] {
        let is_idle = |_: &_| keys.number(key) != Some(0.0) && !(key == "offsety" && applies);
        if let Some(line) = keys.line(key).filter(is_idle) {
            let help = if key.ends_with('y') { "`offyoverride` lifts any model" } else { "move the mesh in the model" };
            let to = if key == "offsety" { " to anything but a character" } else { "" };
            keys.surprise(line, format!("GameGuru does not apply `{}`{to}", line.key), help);
        }
    }
    // Both set one value, so the later wins.
    let lines = ["offsety", "offyoverride"].into_iter().filter_map(|key| Some((keys.line(key)?.span.start, key)));
    lines.max().filter(|_| applies).and_then(|(_, key)| keys.number(key)).unwrap_or(0.0)
}

/// The other nodes keep their own transforms, so clips from other files still fit them.
fn add_root(model: &mut Model, root: ModelNode) {
    for node in &mut model.nodes {
        node.parent = Some(node.parent.map_or(0, |parent| parent + 1));
        if let Some(skin) = &mut node.skin {
            *skin = Arc::new(Skin { joints: skin.joints.iter().map(|&(joint, bind)| (joint + 1, bind)).collect() });
        }
    }
    for clip in model.clips.iter_mut().chain(&mut model.derived_clips) {
        let curves = clip.curves.iter().map(|curve| Curve { node: curve.node + 1, ..curve.clone() }).collect();
        *clip = Arc::new(Clip { name: clip.name.clone(), curves });
    }
    let nodes = (model.limbs.iter_mut().chain(model.limb_numbering.nodes.iter_mut().flatten()))
        .chain(model.lights.iter_mut().map(|(node, _)| node))
        .chain(model.cameras.iter_mut().map(|camera| &mut camera.node))
        .chain(model.fixtures.iter_mut().map(|fixture| &mut fixture.node))
        .chain(model.rig.bodies.iter_mut().map(|body| &mut body.node));
    for node in nodes {
        *node += 1;
    }
    move_physics(model, &root);
    model.nodes.insert(0, root);
}

/// A rig is in the model's space, so it does not follow a new root by itself.
fn move_physics(model: &mut Model, root: &ModelNode) {
    let (transform, Trs { rotation, scale, .. }) = (root.local, root.rest);
    if let Some(centre) = &mut model.presets.centre_of_mass {
        *centre = transform.transform_point3(*centre);
    }
    let rig = &mut model.rig;
    for collider in &mut rig.colliders {
        collider.transform = transform * collider.transform;
    }
    for body in &mut rig.bodies {
        body.centre_of_mass = transform.transform_point3(body.centre_of_mass);
    }
    for joint in &mut rig.joints {
        (joint.anchor, joint.axis) = (transform.transform_point3(joint.anchor), rotation * joint.axis);
        match &mut joint.kind {
            JointKind::Slider { limits_m } | JointKind::Screw { limits_m } => {
                limits_m.iter_mut().flatten().for_each(|limit| *limit *= scale.x);
            }
            JointKind::Universal { second_axis, .. } => *second_axis = rotation * *second_axis,
            _ => {}
        }
    }
}
