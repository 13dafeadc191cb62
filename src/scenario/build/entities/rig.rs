//! The bodies and joints of a jointed, skeletal or animated model.

use super::assembly::Assembly;
use super::member::{Member, Parts, Role};
use crate::math::{Affine, Pose, Vec3, affine_of, is_mirrored};
use crate::scenario::build::Context;
use crate::scene::{Actor, Ride, RigCollider, RigJoint};
use crate::world::{Body, BodyId, Collider, Joint, JointKind, Mass, Motion, Presence, Surface};

pub fn body_names(member: &Member) -> Vec<String> {
    member.rig().iter().flat_map(|rig| &rig.bodies).map(|body| member.name_for(&body.name)).collect()
}

/// Whether its parts are loose, and no joint holds any of them to the entity's own place.
pub fn is_free(member: &Member) -> bool {
    let Some(rig) = member.rig() else { return false };
    let has_fixed_part = member.keys.mass.is_none() && rig.bodies.iter().any(|body| body.tuning.mass_kg == Some(0.0));
    member.parts == Some(Parts::Loose) && !has_fixed_part && rig.joints.iter().all(|joint| joint.to.is_some())
}

/// Of what stays in the air when loose parts fall. `has_left` says whether its parent [`is_free`].
pub fn warn_of_what_stays(context: &mut Context, member: &Member, has_left: bool) {
    let name = &**member.name;
    if has_left && matches!(member.role, Role::Fixed | Role::Drawn) && member.parts != Some(Parts::Loose) {
        let warning =
            context.warning(member.name.span, format!("`{name}` stays in place when its parent's parts move"));
        context.warnings.push(warning.help("give it a `mass`, and a `fixed` joint to one of them"));
    }
    let rig = member.rig().filter(|_| member.parts == Some(Parts::Loose));
    let stray = rig.and_then(|rig| rig.colliders.iter().find(|marker| marker.body.is_none()));
    if let Some((mass, marker)) = member.keys.mass.zip(stray) {
        let message = format!("the collider `{}` of `{name}` belongs to no mesh, so it stays fixed", marker.name);
        let warning = context.warning(mass.span, message).help("if it is to move, make it a child of its mesh");
        context.warnings.push(warning);
    }
}

/// A map's meshes, and the like. They collide unless a `collision` says otherwise.
pub fn scenery(member: &Member, to_body: &Affine, is_loose: bool) -> Vec<Collider> {
    let look = member.look.as_ref().filter(|_| member.keys.collision.is_none() && member.role != Role::Drawn);
    let colliders = look.into_iter().flat_map(|look| &look.model.rig.scenery).map(|scenery| {
        let (solid, pose) = scenery.solid(to_body, is_loose);
        let surface = Surface { stops: scenery.stops, ..member.surface_over(scenery.surface) };
        Collider { solid, pose, presence: Presence::Solid(surface) }
    });
    colliders.collect()
}

/// One of its model's colliders. `of_body` is the surface of the model's body that it is a part of.
pub fn collider(
    member: &Member,
    own: &RigCollider,
    to_body: &Affine,
    is_loose: bool,
    of_body: Option<Surface>,
) -> Collider {
    let (solid, pose) = own.solid(to_body, is_loose);
    let surface = member.surface_over(own.surface.or(of_body));
    Collider { solid, pose, presence: if own.is_trigger { Presence::Trigger } else { Presence::Solid(surface) } }
}

/// For the current member, if its parts are bodies.
pub fn add(member: &Member, assembly: &mut Assembly) {
    let Some((rig, look)) = member.rig().zip(member.look.as_ref()) else { return };
    let to_world = member.lift().map_or(member.to_world, |lift| member.to_world * lift);
    let (first_node, carrier) = (assembly.current().node.0 + Actor::MODEL_OFFSET, assembly.current().carrier);
    let markers_of = |body: usize| rig.colliders.iter().filter(move |marker| marker.body == Some(body));
    let volume_of = |body: usize| markers_of(body).map(|marker| marker.volume_m3(&to_world)).sum::<f32>();
    let as_character = assembly.scene.characters.last().filter(|_| member.role == Role::Character);
    let total_kg = member.keys.mass.map(|mass| mass.0).or(as_character.map(|character| character.mass_kg));
    let density = total_kg.map(|kg| kg / (0..rig.bodies.len()).map(volume_of).sum::<f32>());

    let (placed, mut ids) = (look.model.rest_pose(), Vec::new());
    for (index, part) in rig.bodies.iter().enumerate() {
        let frame = to_world * placed[part.node];
        let rotation = Some(frame.to_scale_rotation_translation().1.normalize()).filter(|turn| turn.is_finite());
        let pose = Pose::from_parts(frame.translation.into(), rotation.unwrap_or(member.pose.rotation));
        let (from_world, centre) = (affine_of(&pose.inverse()), to_world.transform_point3(part.centre_of_mass));
        let kg = density.map(|density| density * volume_of(index)).or(part.tuning.mass_kg);
        let mass = Mass {
            kg: kg.filter(|&kg| kg > 0.0).unwrap_or(1.0),
            centre: Some(from_world.transform_point3(centre)),
            damping: if member.keys.damping.is_some() { member.damping() } else { part.tuning.damping },
            restraints: member.restraints_over(part.tuning.restraints),
        };
        let is_loose = member.parts == Some(Parts::Loose) && kg != Some(0.0);
        let motion = match is_loose {
            true if part.is_kinematic => Motion::Kinematic,
            true => Motion::Dynamic(mass),
            false => Motion::Held { mass, carrier },
        };
        let mut body = Body::new(member.name_for(&part.name), motion, pose, member.place.clone());
        if is_loose || member.parts == Some(Parts::Held) {
            body.velocity_m_per_s = member.velocity_at(centre);
            body.spin_rad_per_s = member.spin_rad_per_s();
        }
        if is_loose && (part.velocity_m_per_s, part.spin_rad_per_s) != Default::default() {
            body.velocity_m_per_s += to_world.transform_vector3(part.velocity_m_per_s);
            body.spin_rad_per_s += member.pose.rotation * part.spin_rad_per_s;
        }
        let (to_body, needs_inside) = (from_world * to_world, !part.is_kinematic);
        let colliders = markers_of(index).map(|own| collider(member, own, &to_body, needs_inside, part.tuning.surface));
        let id = assembly.add_part(body, colliders);
        let node = &mut assembly.scene.nodes[first_node + part.node];
        node.ride = Some(Ride { body: id, local: from_world * frame, from_step: 0 });
        ids.push(id);
    }
    let joints =
        rig.joints.iter().map(|joint| (member.name.span, placed_joint(member, joint, &to_world, &ids, carrier)));
    assembly.scene.joints.extend(joints);
}

fn placed_joint(
    member: &Member,
    joint: &RigJoint,
    to_world: &Affine,
    ids: &[BodyId],
    carrier: Option<BodyId>,
) -> Joint {
    let along = to_world.transform_vector3(joint.axis);
    // In a mirror, what turned by the right hand turns by the left.
    let hand = if is_mirrored(to_world) && !joint.kind.slides() { -1.0 } else { 1.0 };
    let axis = along.normalize_or(Vec3::Y) * hand;
    let scaled = |limits_m: Option<[f32; 2]>| limits_m.map(|limits| limits.map(|limit| limit * along.length()));
    let kind = match joint.kind {
        JointKind::Slider { limits_m } => JointKind::Slider { limits_m: scaled(limits_m) },
        JointKind::Screw { limits_m } => JointKind::Screw { limits_m: scaled(limits_m) },
        JointKind::Universal { second_axis, limits_rad } => {
            let second = to_world.transform_vector3(second_axis).reject_from(axis) * hand;
            JointKind::Universal { second_axis: second.normalize_or(axis.any_orthonormal_vector()), limits_rad }
        }
        other => other,
    };
    Joint {
        name: member.name_for(&joint.name),
        kind,
        body: ids[joint.body],
        to: joint.to.map(|to| ids[to]).or(carrier),
        anchor: to_world.transform_point3(joint.anchor),
        axis,
        collide: joint.collide,
        motor: joint.motor,
        spring: joint.spring,
        break_force_n: joint.break_force_n,
    }
}
