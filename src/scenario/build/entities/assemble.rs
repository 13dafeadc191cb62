//! Gives each member its nodes and bodies.
//!
//! A fixed entity below a moving one is fixed *to it*: its colliders become a part of that body.

use std::collections::BTreeMap;

use super::assembly::{Added, Assembly};
use super::directory::Entities;
use super::member::{Member, Role};
use super::{character, colliders, flexible, obstacle, rig};
use crate::diagnostic::Result;
use crate::math::{Vec3, affine_of};
use crate::scenario::build::Context;
use crate::scene::{Actor, Anchor, NodeId};
use crate::world::{Body, Mass, Motion, Presence};

pub fn assemble(context: &mut Context, members: &[Member]) -> Result<Entities> {
    let mut assembly = Assembly::new(moving_body_names(context, members)?);
    for member in members {
        add(&mut assembly, context, member)?;
    }
    assembly.finish(context, members)
}

/// Sorted. No two bodies may have one name.
fn moving_body_names(context: &Context, members: &[Member]) -> Result<Vec<String>> {
    let mut owners: BTreeMap<String, &str> =
        members.iter().map(|member| (member.name.value.clone(), &*member.name.value)).collect();
    let mut moving = Vec::new();
    for member in members {
        if member.role.is_one_mover() {
            moving.push(member.name.value.clone());
        }
        for name in rig::body_names(member).into_iter().chain(flexible::particle_names(member)) {
            if let Some(other) = owners.insert(name.clone(), member.name) {
                let message = format!("`{}` has a body `{name}`, and so does the entity `{other}`", **member.name);
                return Err(context.error(member.name.span, message).help("rename one of the two"));
            }
            moving.push(name);
        }
    }
    moving.sort();
    Ok(moving)
}

/// Members must be added in their order.
fn add(assembly: &mut Assembly, context: &mut Context, member: &Member) -> Result<()> {
    let parent = member.parent.map(|parent| &assembly.added[parent]);
    let own = member.role.is_one_mover().then(|| assembly.id_of(member.name));
    let carrier = own.or(parent.and_then(|parent| parent.carrier));
    let (anchor, local) = match (own, parent) {
        (Some(body), _) => (Anchor::Body(body), member.to_body()),
        (None, Some(parent)) => {
            let below = member.keys.marker.map_or(0, |node| Actor::MODEL_OFFSET + node);
            (Anchor::Node(NodeId(parent.node.0 + below)), member.local)
        }
        (None, None) => (Anchor::World, member.local),
    };
    let node = assembly.add_nodes(member, anchor, local);
    assembly.added.push(Added {
        node,
        carrier,
        parts: Vec::new(),
        is_free: rig::is_free(member),
        colliders: Vec::new(),
    });

    let host = carrier.map_or(&member.name.value, |carrier| &assembly.moving[carrier.0]).clone();
    let body = assembly.bodies.entry(host.clone()).or_insert_with(|| own_body(member));
    let to_body =
        if host == **member.name { member.to_body() } else { affine_of(&body.pose.inverse()) * member.to_world };
    let (is_loose, is_character) = (body.mass().is_some(), matches!(body.motion, Motion::Character));
    let mut own_colliders = match member.role {
        Role::Character => vec![character::add(context, member, assembly)?],
        Role::Flexible => return flexible::add(context, member, assembly),
        _ => colliders::of(context, member, &to_body, is_loose)?,
    };
    own_colliders.extend(rig::scenery(member, &to_body, is_loose));
    // A character meets the world by its capsule alone, whatever it carries.
    if is_character && member.role != Role::Character {
        own_colliders.retain(|own| matches!(own.presence, Presence::Trigger));
    }
    let has_surface = own_colliders.iter().any(|own| own.presence.is_solid()) || member.parts.is_some();
    obstacle::add(context, member, &own_colliders, assembly.bodies[&host].pose, carrier, &mut assembly.scene)?;
    own_colliders.into_iter().for_each(|collider| assembly.add_collider(&host, collider));
    rig::add(member, assembly);
    let has_left = member.keys.marker.is_none() && member.parent.is_some_and(|parent| assembly.added[parent].is_free);
    rig::warn_of_what_stays(context, member, has_left);

    if !has_surface && !context.parents.contains(&member.name.value) {
        warn_of_surface_keys(context, member);
    }
    Ok(())
}

/// For a member that has no surface, and no children to hand them down to.
fn warn_of_surface_keys(context: &mut Context, member: &Member) {
    let keys = member.keys;
    let spans = [
        keys.friction.map(|at| at.span),
        keys.rolling_resistance.map(|at| at.span),
        keys.restitution.map(|at| at.span),
        keys.surface_velocity.map(|at| at.span),
    ];
    if let Some(span) = spans.into_iter().flatten().next() {
        context.warn(span, format!("this has no effect, because `{}` collides with nothing", **member.name));
    }
}

fn own_body(member: &Member) -> Body {
    let motion = match member.role {
        Role::Drawn | Role::Fixed | Role::Flexible => Motion::Fixed,
        Role::Kinematic => Motion::Kinematic,
        Role::Character => Motion::Character,
        Role::Dynamic => {
            // Markers put a model's centre of mass at its origin, unless it is a single mesh.
            let model = member.look.as_ref().map(|look| &look.model).filter(|_| member.keys.collision.is_none());
            let model = model.filter(|model| !model.conventions.centres_mass_on_colliders);
            let at_origin = model.is_some_and(|model| !model.rig.colliders.is_empty() && model.limbs.len() > 1);
            let written = member.keys.center_of_mass.map(|centre| member.to_body().transform_point3(centre.get()));
            Motion::Dynamic(Mass {
                kg: member.keys.mass.map_or(1.0, |mass| mass.0),
                centre: written.or(at_origin.then_some(Vec3::ZERO)),
                damping: member.damping(),
                restraints: member.restraints_over(member.tuning().restraints),
            })
        }
    };
    let body = Body::new(member.name.value.clone(), motion, member.pose, member.place.clone());
    if !body.moves() {
        return body;
    }
    Body {
        velocity_m_per_s: member.velocity_at(member.pose.translation),
        spin_rad_per_s: member.spin_rad_per_s(),
        ..body
    }
}
