//! Reads the joints: as the engine tells, or else from the poses of their bodies.

use std::f64::consts::TAU;

use crate::capture::{JointReading, Step};
use crate::engine::JointState;
use crate::math::{Pose, Quat, Vec3, angle_between_rad};
use crate::world::{BodyId, Joint, JointKind, World};

pub struct JointReader<'a> {
    world: &'a World,
    /// Each joint's two angles, with their whole turns.
    angles_rad: Vec<[f64; 2]>,
}

impl<'a> JointReader<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, angles_rad: vec![[0.0; 2]; world.joints.len()] }
    }

    /// Steps must come in order. `told` has what the engine says of each joint.
    pub fn read(&mut self, step: &Step, told: &[JointState]) -> Vec<JointReading> {
        let mut readings = Vec::with_capacity(told.len());
        for ((joint, angles_rad), told) in self.world.joints.iter().zip(&mut self.angles_rad).zip(told) {
            let is_whole = told.value.is_some() && told.twist_deg.is_some() && told.drift_m.is_some();
            let seen = if is_whole { JointReading::default() } else { from_poses(self.world, joint, step, angles_rad) };
            let broken = told.broken.unwrap_or(false);
            readings.push(JointReading {
                value: told.value.unwrap_or(seen.value),
                twist_deg: told.twist_deg.unwrap_or(seen.twist_deg),
                drift_m: told.drift_m.unwrap_or(if broken { 0.0 } else { seen.drift_m }),
                broken,
            });
        }
        readings
    }
}

/// What a joint reads, by the poses of its two bodies. `angles_rad` are those of the step before, and are moved on.
fn from_poses(world: &World, joint: &Joint, step: &Step, angles_rad: &mut [f64; 2]) -> JointReading {
    let moving = |body: Option<BodyId>| body.map(|body| body.0).filter(|&body| body < step.poses.len());
    let ends = [moving(joint.to), moving(Some(joint.body))];
    // How each end has moved since step 0, when the anchor and axis were given.
    let [base, moved] =
        ends.map(|end| end.map_or(Pose::IDENTITY, |n| normalized(&step.poses[n]) * world.bodies[n].pose.inverse()));
    let [base_spin, spin] = ends.map(|end| end.map_or(Vec3::ZERO, |n| step.velocities[n].angular_deg_per_s));
    let turn = base.rotation.conjugate() * moved.rotation;
    let second_axis = if let JointKind::Universal { second_axis, .. } = joint.kind { second_axis } else { Vec3::ZERO };
    let axes = [(joint.axis, base.rotation), (second_axis, moved.rotation)];
    for (angle, (axis, carrier)) in angles_rad.iter_mut().zip(axes).filter(|(_, (axis, _))| *axis != Vec3::ZERO) {
        // A wheel may turn more than half way round in a step, so its speed says which turn this is.
        let turned_deg = if step.number > 0 { (spin - base_spin).dot(carrier * axis) / world.steps_per_s } else { 0.0 };
        let expected = *angle + f64::from(turned_deg).to_radians();
        let within_a_turn = twist_rad(turn, axis);
        *angle = within_a_turn + TAU * ((expected - within_a_turn) / TAU).round();
    }
    let [first, second] = angles_rad.map(|angle| angle.to_degrees() as f32);
    let offset = base.rotation.conjugate() * (moved * joint.anchor - base * joint.anchor);
    let (slide_m, drift_m) = slide_and_drift_m(joint, offset);
    let (value, twist_deg) = match joint.kind {
        JointKind::Slider { .. } => (slide_m, 0.0),
        JointKind::Screw { .. } => (slide_m, first),
        JointKind::Ball { .. } => (angle_between_rad(joint.axis, turn * joint.axis).to_degrees(), first),
        JointKind::Hinge { .. } | JointKind::Universal { .. } => (first, second),
        JointKind::Fixed => (0.0, 0.0),
    };
    JointReading { value, twist_deg, drift_m, broken: false }
}

/// Splits the offset between a joint's halves into what the joint allows along its axis, and the length of the rest.
fn slide_and_drift_m(joint: &Joint, offset: Vec3) -> (f32, f32) {
    // An offset that has overflowed would give NaN, which is beyond no limit.
    if !offset.is_finite() {
        return (f32::INFINITY, f32::INFINITY);
    }
    let slide_m = if joint.kind.slides() { offset.dot(joint.axis) } else { 0.0 };
    (slide_m, (offset - joint.axis * slide_m).length())
}

fn twist_rad(turn: Quat, axis: Vec3) -> f64 {
    2.0 * libm::atan2(turn.xyz().as_dvec3().dot(axis.as_dvec3()), turn.w.into())
}

/// An engine may have printed few digits.
pub fn normalized(pose: &Pose) -> Pose {
    Pose::from_parts(pose.translation, pose.rotation.normalize())
}
