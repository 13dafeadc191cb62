//! The `joints` section, and the joints that models bring.

use std::collections::BTreeMap;

use super::Context;
use super::entities::Entities;
use crate::diagnostic::{Result, advice_for};
use crate::math::Vec3;
use crate::scenario::file;
use crate::scenario::values::{Coordinate, Named, Swing};
use crate::scenario::yaml::At;
use crate::world::{Joint, JointId, JointKind, Motor, Spring, limits_unless_zero};

/// In name order.
pub fn build(context: &mut Context, named: &Named<file::Joint>, entities: &Entities) -> Result<Vec<Joint>> {
    let mut joints = BTreeMap::new();
    for (span, joint) in &entities.joints {
        if joints.insert(joint.name.clone(), joint.clone()).is_some() {
            return Err(context
                .error(*span, format!("two models have a joint `{}`", joint.name))
                .help("rename this entity"));
        }
    }
    let authored: Vec<String> = joints.keys().cloned().collect();
    for (name, keys) in &named.0 {
        let mut joint = match (keys.kind, joints.remove(name.as_str())) {
            (Some(kind), None) => new_joint(context, name, *kind, keys, entities)?,
            (None, Some(joint)) => refuse_placing(context, keys).map(|()| joint)?,
            (Some(kind), Some(_)) => {
                let error = context.error(kind.span, format!("a model already has the joint `{}`", **name));
                return Err(error.help("to change its limits or add a motor, leave out `type`; or else rename it"));
            }
            (None, None) if authored.is_empty() || keys.body.is_some() => return Err(context.needs(name, "type")),
            (None, None) => {
                let error =
                    context.error(name.span, format!("`{}` has no `type`, and no model has that joint", **name));
                return Err(error.help(advice_for(name, authored.iter().map(String::as_str))));
            }
        };
        amend(context, &mut joint, keys)?;
        joints.insert(name.value.clone(), joint);
    }
    Ok(joints.into_values().collect())
}

pub fn look_up(joints: &[Joint], name: &str) -> Option<JointId> {
    joints.binary_search_by(|joint| joint.name.as_str().cmp(name)).ok().map(JointId)
}

/// Its error's advice takes a look at every joint, so [`look_up`] is for a name that may well be no joint's.
pub fn find(context: &Context, joints: &[Joint], name: &At<String>) -> Result<JointId> {
    look_up(joints, name).ok_or_else(|| {
        let error = context.error(name.span, format!("there is no joint `{}`", **name));
        error.help(advice_for(name, joints.iter().map(|joint| &*joint.name)))
    })
}

/// It takes the `max_force` of the joint's own motor, if it gives none.
pub fn motor_of(context: &Context, written: &At<file::Motor>, joint: &Joint) -> Result<Motor> {
    if !joint.kind.takes_a_motor() {
        let error = context.error(written.span, format!("a {} joint cannot have a motor", joint.kind.word()));
        return Err(error.help("use a hinge, slider, screw or universal joint"));
    }
    let max_force = written.max_force.map(f32::from).or(joint.motor.map(|motor| motor.max_force)).ok_or_else(|| {
        let unit = if joint.kind.slides() { "newtons" } else { "newton-metres" };
        context.error(written.span, "`motor` needs the key `max_force`").help(format!("give its strength in {unit}"))
    })?;
    if written.target.is_some() && written.speed.is_some_and(|speed| speed.0 == 0.0) {
        let error = context.error(written.span, "with a `speed` of 0, a motor never goes to its `target`");
        return Err(error.help("leave out `speed` for no limit, or `target` for a brake"));
    }
    let in_units = |number: Coordinate| number.0 * unit_of(joint.kind);
    let default_speed = if written.target.is_some() { f32::MAX } else { 0.0 };
    Ok(Motor {
        speed_per_s: written.speed.map_or(default_speed, in_units),
        target: written.target.map(in_units),
        max_force,
    })
}

/// What one of a joint's written units is worth: a metre, or a degree in radians.
fn unit_of(kind: JointKind) -> f32 {
    if kind.slides() { 1.0 } else { 1_f32.to_radians() }
}

/// Without limits or drives.
fn new_joint(
    context: &Context,
    name: &At<String>,
    written: file::JointKind,
    keys: &file::Joint,
    entities: &Entities,
) -> Result<Joint> {
    let missing = |key| context.needs(name, key);
    let body = keys.body.as_ref().ok_or_else(|| missing("body"))?;
    let body = entities.dynamic_body(context, body, "a joint cannot move it")?;
    let to = match &keys.to {
        Some(to) => entities.holder(context, to)?,
        None => None,
    };
    if let Some(name) = keys.to.as_ref().filter(|_| to == Some(body)) {
        return Err(context.error(name.span, format!("`{}` is the same body as the joint's `body`", **name)));
    }
    let needs_no_axis = match written {
        file::JointKind::Ball => keys.cone.is_none() && keys.twist.is_none(),
        other => matches!(other, file::JointKind::Fixed),
    };
    let axis = keys.axis.map(|axis| axis.0).or(needs_no_axis.then_some(Vec3::Y)).ok_or_else(|| missing("axis"))?;
    let kind = match written {
        file::JointKind::Hinge => JointKind::Hinge { limits_rad: None },
        file::JointKind::Ball => JointKind::Ball { cone_rad: None, twist_rad: None },
        file::JointKind::Slider => JointKind::Slider { limits_m: None },
        file::JointKind::Screw => JointKind::Screw { limits_m: None },
        file::JointKind::Fixed => JointKind::Fixed,
        file::JointKind::Universal => {
            JointKind::Universal { second_axis: second_axis(context, keys, axis)?, limits_rad: [None; 2] }
        }
    };
    // Where nothing swings, any point will do.
    let origin = (kind.slides() || kind == JointKind::Fixed).then_some(entities.bodies[body.0].pose.translation);
    let anchor = keys.anchor.map(|anchor| anchor.get()).or(origin).ok_or_else(|| missing("anchor"))?;
    let name = name.value.clone();
    Ok(Joint { name, kind, body, to, anchor, axis, collide: false, motor: None, spring: None, break_force_n: None })
}

fn second_axis(context: &Context, keys: &file::Joint, axis: Vec3) -> Result<Vec3> {
    // Z, unless `axis` is itself near to that.
    let unwritten = if axis.z.abs() < 0.9 { Vec3::Z } else { Vec3::X };
    // Axes typed to two decimals are this far from square.
    if let Some(second) = keys.second_axis.filter(|second| second.0.dot(axis).abs() > 0.02) {
        return Err(context.error(second.span, "`second_axis` must be at a right angle to `axis`"));
    }
    Ok(keys.second_axis.map_or(unwritten, |second| second.0).reject_from(axis).normalize())
}

fn refuse_placing(context: &Context, keys: &file::Joint) -> Result<()> {
    let because = "on a joint that its model has placed";
    context.refuse("body", &keys.body, because)?;
    context.refuse("to", &keys.to, because)?;
    context.refuse("anchor", &keys.anchor, because)?;
    context.refuse("axis", &keys.axis, because)?;
    context.refuse("second_axis", &keys.second_axis, because)
}

/// Lays the keys that were given over what the joint has.
fn amend(context: &mut Context, joint: &mut Joint, keys: &file::Joint) -> Result<()> {
    let (unit, because) = (unit_of(joint.kind), format!("on a {} joint", joint.kind.word()));
    if !matches!(joint.kind, JointKind::Ball { .. }) {
        context.refuse("cone", &keys.cone, &because)?;
        context.refuse("twist", &keys.twist, &because)?;
    }
    if !matches!(joint.kind, JointKind::Universal { .. }) {
        context.refuse("second_axis", &keys.second_axis, &because)?;
        context.refuse("second_limits", &keys.second_limits, &because)?;
    }
    match &mut joint.kind {
        JointKind::Hinge { limits_rad: limits }
        | JointKind::Slider { limits_m: limits }
        | JointKind::Screw { limits_m: limits } => set_limits(context, limits, keys.limits, unit)?,
        JointKind::Universal { limits_rad: [first, second], .. } => {
            set_limits(context, first, keys.limits, unit)?;
            set_limits(context, second, keys.second_limits, unit)?;
        }
        JointKind::Ball { cone_rad, twist_rad } => {
            context.refuse("limits", &keys.limits, &because).map_err(|error| error.help("use `cone` and `twist`"))?;
            let opening = |degrees: At<Swing>| (degrees.0 > 0.0 && degrees.0 < 180.0).then(|| degrees.0.to_radians());
            *cone_rad = keys.cone.map_or(*cone_rad, opening);
            *twist_rad = keys.twist.map_or(*twist_rad, opening);
        }
        JointKind::Fixed => {
            context.refuse("limits", &keys.limits, &because)?;
            context.refuse("spring", &keys.spring, &because)?;
        }
    }
    if let Some(motor) = &keys.motor {
        context.refuse("joint", &motor.joint, "in a joint's own motor")?;
        joint.motor = Some(motor_of(context, motor, joint)?);
    }
    if let Some(spring) = &keys.spring {
        if !joint.kind.takes_a_motor() {
            context.refuse("rest", &spring.rest, &because)?;
        }
        let [stiffness, damping] = [spring.stiffness, spring.damping].map(|rate| rate.map_or(0.0, f32::from) / unit);
        if stiffness + damping == 0.0 {
            return Err(context.error(spring.span, "`spring` needs a `stiffness` or a `damping` above 0"));
        }
        joint.spring = Some(Spring { stiffness, damping, rest: spring.rest.map_or(0.0, |rest| rest.0 * unit) });
    }
    joint.collide = keys.collide.unwrap_or(joint.collide);
    joint.break_force_n = keys.break_force.map(f32::from).or(joint.break_force_n);
    Ok(())
}

fn set_limits(
    context: &mut Context,
    limits: &mut Option<[f32; 2]>,
    written: Option<At<[Coordinate; 2]>>,
    unit: f32,
) -> Result<()> {
    let Some(written) = written else { return Ok(()) };
    let [least, most] = written.map(f32::from);
    if least > most {
        let error = context.error(written.span, "`limits` must give the lower one first");
        return Err(error.help(format!("write [{most}, {least}]")));
    }
    if least > 0.0 || most < 0.0 {
        context.warn(written.span, "a joint reads 0 at step 0, which is outside these limits, so it will jump");
    }
    *limits = limits_unless_zero([least * unit, most * unit]);
    Ok(())
}
