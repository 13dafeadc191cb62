//! glTF describes a joint by limits on its six axes. This finds the kind of ours that has the same freedom.

use super::schema::{Drive, JointSettings};
use crate::math::{Pose, Vec3, rotation_vector};
use crate::scene::RigJoint;
use crate::world::{JointKind, Motor, Spring};

/// A range of metres or radians that is narrower than this is no freedom.
const LOCKED: f32 = 1e-3;
/// Stands for the end of a range that has none.
const FAR: f32 = 1e6;

#[derive(Clone, Copy, PartialEq)]
enum Freedom {
    Free,
    Locked,
    Between([f32; 2]),
    /// It shares a limit with other axes, which keeps it within a distance or a cone.
    Within(f32),
}

/// Its two frames as the file has them, in the model's space. What it measures is the second against the first.
pub struct Ends {
    pub frames: [Pose; 2],
    /// Among the rig's. At least one is `Some`.
    pub bodies: [Option<usize>; 2],
}

/// What resists a drive: a mass, or a moment of inertia about a line through a point.
pub type Inertia<'a> = &'a dyn Fn(Option<(Vec3, Vec3)>) -> f32;

/// With whether some of it was left out. `None` if no joint of ours is like it.
pub fn joint(name: String, settings: &JointSettings, ends: &Ends, inertia: Inertia) -> Option<(RigJoint, bool)> {
    let [linear, angular] = freedoms(settings)?;
    let [first, second] = ends.frames;
    let relative = first.inverse() * second;
    // Our joints read zero where they start, and measure a body against another or against the world.
    let (start_m, start_rad) = (relative.translation, rotation_vector(relative.rotation));
    let sign = if ends.bodies[1].is_some() { 1.0 } else { -1.0 };
    let limits = |freedom: Freedom, start: f32| {
        let Freedom::Between(range) = freedom else { return None };
        let [from, to] = range.map(|end| sign * (end - start));
        Some([from.min(to).min(0.0), from.max(to).max(0.0)])
    };
    let slide = |axis: usize| limits(linear[axis], start_m[axis]);
    let turn = |axis: usize| limits(angular[axis], start_rad[axis]).filter(|[least, most]| most - least < FAR / 2.0);
    let open = |freedoms: [Freedom; 3]| Vec::from_iter((0..3).filter(|&axis| freedoms[axis] != Freedom::Locked));
    let is_shared = |freedoms: [Freedom; 3]| freedoms.iter().any(|own| matches!(own, Freedom::Within(_)));

    let (kind, axis) = match (&open(linear)[..], &open(angular)[..]) {
        _ if is_shared(linear) => return None,
        ([], []) => (JointKind::Fixed, 1),
        ([], [_, _, _]) => ball(angular),
        ([], _) if is_shared(angular) => ball(angular),
        ([], &[axis]) => (JointKind::Hinge { limits_rad: turn(axis) }, axis),
        ([], &[a, b]) => {
            // The first axis stays with what the joint measures against.
            let [axis, other] = if sign > 0.0 { [a, b] } else { [b, a] };
            let second_axis = first.rotation * Vec3::AXES[other];
            (JointKind::Universal { second_axis, limits_rad: [turn(axis), turn(other)] }, axis)
        }
        (&[axis], []) => (JointKind::Slider { limits_m: slide(axis) }, axis),
        (&[axis], &[about]) if about == axis => (JointKind::Screw { limits_m: slide(axis) }, axis),
        _ => return None,
    };
    let (body, to) = if sign > 0.0 { (ends.bodies[1]?, ends.bodies[0]) } else { (ends.bodies[0]?, None) };
    let (anchor, along) = (first.translation, first.rotation * Vec3::AXES[axis]);
    let mut joint = RigJoint {
        name,
        kind,
        body,
        to,
        anchor,
        axis: along,
        collide: false,
        motor: None,
        spring: None,
        break_force_n: None,
    };

    let is_own =
        |drive: &&Drive| kind.takes_a_motor() && drive.axis == axis && (drive.kind == "linear") == kind.slides();
    let own = settings.drives.iter().find(is_own);
    if let Some(drive) = own {
        let resisting = inertia((!kind.slides()).then_some((anchor, along)));
        let scale = if drive.mode == "acceleration" { resisting } else { 1.0 };
        let start = if kind.slides() { start_m[axis] } else { start_rad[axis] };
        add_drive(&mut joint, drive, scale, sign, start);
    }
    Some((joint, settings.drives.len() > usize::from(own.is_some())))
}

/// Along each axis, and about each. `None` if it names an axis that there is not.
fn freedoms(settings: &JointSettings) -> Option<[[Freedom; 3]; 2]> {
    let mut all = [[Freedom::Free; 3]; 2];
    for limit in &settings.limits {
        let (least, most) = (limit.min.unwrap_or(-FAR).clamp(-FAR, FAR), limit.max.unwrap_or(FAR).clamp(-FAR, FAR));
        for (own, axes) in all.iter_mut().zip([&limit.linear_axes, &limit.angular_axes]) {
            let freedom = match axes.len() {
                1 if most - least < LOCKED => Freedom::Locked,
                1 => Freedom::Between([least, most]),
                _ if most < LOCKED => Freedom::Locked,
                _ => Freedom::Within(most),
            };
            for &axis in axes {
                *own.get_mut(axis)? = freedom;
            }
        }
    }
    Some(all)
}

/// Its axis is the one that the cone lies along, or else the one that turns least.
fn ball(angular: [Freedom; 3]) -> (JointKind, usize) {
    let reach = angular.map(|freedom| match freedom {
        Freedom::Free => f32::INFINITY,
        Freedom::Locked => LOCKED,
        Freedom::Between([least, most]) => least.abs().max(most.abs()),
        Freedom::Within(most) => most,
    });
    let is_in_cone = |axis: usize| matches!(angular[axis], Freedom::Within(_));
    let axis =
        [1, 0, 2].into_iter().min_by(|&a, &b| is_in_cone(a).cmp(&is_in_cone(b)).then(reach[a].total_cmp(&reach[b])));
    let axis = axis.expect("there are three");
    let limit = |rad: f32| (rad < std::f32::consts::PI).then_some(rad);
    (
        JointKind::Ball {
            cone_rad: limit(reach[(axis + 1) % 3].max(reach[(axis + 2) % 3])),
            twist_rad: limit(reach[axis]),
        },
        axis,
    )
}

/// Its force is `stiffness × (target − value) + damping × (target speed − speed)`.
fn add_drive(joint: &mut RigJoint, drive: &Drive, scale: f32, sign: f32, start: f32) {
    let [stiffness, damping] = [drive.stiffness, drive.damping].map(|rate| (rate * scale).clamp(0.0, 1e12));
    let speed = drive.velocity_target.clamp(-FAR, FAR);
    if stiffness > 0.0 {
        let rest = sign * (drive.position_target - start + damping * speed / stiffness).clamp(-FAR, FAR);
        joint.spring = Some(Spring { stiffness, damping, rest });
    } else if damping > 0.0 && speed == 0.0 {
        joint.spring = Some(Spring { stiffness, damping, rest: 0.0 });
    } else if damping > 0.0 {
        // A motor with the same speed when it is free, and the same force when it is held.
        let max_force = (damping * speed.abs()).min(drive.max_force.unwrap_or(f32::MAX).max(0.0));
        joint.motor = Some(Motor { speed_per_s: sign * speed, target: None, max_force });
    }
}
