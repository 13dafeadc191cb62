//! Builds rapier's bodies and colliders, and finds them again.

use rapier3d::prelude::{
    ActiveHooks, ColliderBuilder, Group, InteractionGroups, MassProperties, PhysicsWorld, RigidBody, RigidBodyBuilder,
    RigidBodyHandle, SharedShape, SoftBodyHandle,
};
use rapier3d::utils::AngularInertiaOps as _;

use super::step_settings::StepSettings;
use super::surfaces;
use crate::capture::Velocity;
use crate::diagnostic::Result;
use crate::math::{Pose, Vec3};
use crate::world::{Body, BodyId, Collider, ColliderId, Lock, Motion, Presence, Restraints, Stops};
use crate::world::{Shapes, mass_properties, parts_of};

/// A collider is a member of these for what it stops, and has in its filter the one that it is stopped by.
const STOPS_BODIES: Group = Group::GROUP_1;
const STOPS_CHARACTERS: Group = Group::GROUP_2;

#[derive(Clone, Copy)]
pub enum Handle {
    Rigid(RigidBodyHandle),
    Particle(SoftBodyHandle, usize),
}

/// Where rapier keeps each of a world's bodies.
pub struct Handles {
    pub by_body: Vec<Handle>,
    /// Stands for the world.
    pub ground: RigidBodyHandle,
}

impl Handles {
    /// For the ends of joints and pins, which are never particles.
    pub fn rigid(&self, body: Option<BodyId>) -> RigidBodyHandle {
        match body.map(|body| self.by_body[body.0]) {
            Some(Handle::Rigid(handle)) => handle,
            Some(Handle::Particle(..)) | None => self.ground,
        }
    }

    /// The first body of which rapier has just disabled some part for not being finite. It would carry on without
    /// that part, and with contacts and joints that its own assertions refuse.
    pub fn quarantined(&self, rapier: &PhysicsWorld) -> Option<BodyId> {
        let lost = Some(rapier.quarantine()).filter(|lost| !lost.is_empty())?;
        let colliders = lost.bodies().iter().flat_map(|&body| rapier.bodies[body].colliders()).chain(lost.colliders());
        let is_lost =
            |handle: &Handle| matches!(handle, Handle::Particle(whole, _) if lost.soft_bodies().contains(whole));
        let particle = self.by_body.iter().position(is_lost).map(BodyId);
        colliders.map(|&collider| tagged(rapier.colliders[collider].user_data).body).chain(particle).min()
    }
}

impl Handle {
    /// Its pose, its velocity and whether it is awake, unless it has stopped being finite.
    pub fn state(self, rapier: &PhysicsWorld) -> Option<(Pose, Velocity, bool)> {
        // rapier disables what stops being finite, resets it, and carries on.
        let (pose, linear_m_per_s, spin, enabled, asleep) = match self {
            Self::Rigid(handle) => {
                let body = &rapier.bodies[handle];
                (*body.position(), body.linvel(), body.angvel(), body.is_enabled(), body.is_sleeping())
            }
            Self::Particle(handle, n) => {
                let body = &rapier.soft_bodies[handle];
                let pose = Pose::from_translation(body.particle_position(n));
                (pose, body.particle_velocity(n), Default::default(), body.is_enabled(), body.is_sleeping())
            }
        };
        let angular_deg_per_s = spin.map(f32::to_degrees);
        let sound = enabled && pose.is_finite() && (linear_m_per_s + angular_deg_per_s).is_finite();
        sound.then_some((pose, Velocity { linear_m_per_s, angular_deg_per_s }, !asleep))
    }
}

/// What a collider of rapier's carries, to say which of the world's it stands for.
pub fn tag(collider: ColliderId) -> u128 {
    (collider.body.0 as u128) << 64 | collider.index as u128
}

pub fn tagged(tag: u128) -> ColliderId {
    ColliderId { body: BodyId((tag >> 64) as usize), index: tag as u64 as usize }
}

/// For any body but a character or a particle.
pub fn insert(
    rapier: &mut PhysicsWorld,
    id: BodyId,
    body: &Body,
    shapes: &Shapes,
    settings: StepSettings,
) -> Result<RigidBodyHandle> {
    let mut builder = match body.motion {
        Motion::Fixed => RigidBodyBuilder::fixed(),
        Motion::Dynamic(_) => RigidBodyBuilder::dynamic(),
        _ => RigidBodyBuilder::kinematic_velocity_based(),
    };
    if let Some((mass, properties)) = body.mass().zip(mass_properties(id, body, shapes)?) {
        builder = builder.additional_mass_properties(properties);
        builder = builder.linear_damping(mass.damping.linear).angular_damping(mass.damping.angular);
        builder = builder.gravity_scale(if mass.restraints.is_weightless { 0.0 } else { 1.0 });
        let Lock { position: [x, y, z], rotation: [about_x, about_y, about_z] } = mass.restraints.lock;
        builder = builder.enabled_translations(!x, !y, !z).enabled_rotations(!about_x, !about_y, !about_z);
    } else if body.moves() {
        // It spins about its origin. Without a mass there, rapier would pick the centre of a collider.
        builder = builder.additional_mass_properties(MassProperties::new(Vec3::ZERO, 1.0, Vec3::ONE));
    }
    let builder = builder.pose(body.pose).linvel(body.velocity_m_per_s).angvel(body.spin_rad_per_s);
    let handle = rapier.insert_body(settings.body(builder));
    for (id, collider) in parts_of(id, body) {
        rapier
            .insert_collider(collider_of(collider, shapes.get(id).clone(), settings).user_data(tag(id)), Some(handle));
    }
    // A push can come before the first step, which would otherwise be the one to do this.
    rapier.bodies[handle].recompute_mass_properties_from_colliders(&rapier.colliders);
    Ok(handle)
}

fn collider_of(collider: &Collider, shape: SharedShape, settings: StepSettings) -> ColliderBuilder {
    let builder = ColliderBuilder::new(shape).position(collider.pose).density(0.0);
    match collider.presence {
        Presence::Solid(surface) => {
            let mut hooks = surfaces::hooks_for(&surface);
            if settings.corrections.any() {
                hooks |= ActiveHooks::MODIFY_SOLVER_CONTACTS;
            }
            builder
                .active_hooks(hooks)
                .friction(surface.friction)
                .restitution(surface.restitution)
                .collision_groups(groups(surface.stops))
        }
        Presence::Ghost | Presence::Trigger => builder.collision_groups(InteractionGroups::none()),
    }
}

/// Makes all that a body collides with pass through it, or stop doing so.
pub fn set_absent(rapier: &mut PhysicsWorld, handle: RigidBodyHandle, absent: bool) {
    for &part in rapier.bodies[handle].colliders() {
        let groups = rapier.colliders[part].collision_groups();
        rapier.colliders[part].set_collision_groups(groups.with_filter(if absent {
            Group::NONE
        } else {
            STOPS_BODIES
        }));
    }
}

/// For anything but a character.
pub fn groups(stops: Stops) -> InteractionGroups {
    let mut memberships = Group::NONE;
    memberships.set(STOPS_BODIES, stops.bodies);
    memberships.set(STOPS_CHARACTERS, stops.characters);
    InteractionGroups::all().with_memberships(memberships).with_filter(STOPS_BODIES)
}

pub fn character_groups() -> InteractionGroups {
    InteractionGroups::all().with_filter(STOPS_CHARACTERS)
}

/// Slows a body that is over its top speed or spin, and stops it in the ways that are locked.
pub fn restrain(rapier: &mut PhysicsWorld, handle: RigidBodyHandle, restraints: &Restraints) {
    let over = |now: Vec3, top: Option<f32>| top.filter(|&top| now.length() > top).map(|top| now.clamp_length_max(top));
    if restraints.lock != Lock::default() && rapier.bodies[handle].is_dynamic() {
        let body = &mut rapier.bodies[handle];
        body.set_linvel(restraints.lock.velocity(body.linvel()), false);
        body.set_angvel(restraints.lock.spin(body.angvel()), false);
    }
    if let Some(velocity) = over(rapier.bodies[handle].linvel(), restraints.top_speed_m_per_s) {
        rapier.bodies[handle].set_linvel(velocity, false);
    }
    if let Some(spin) = over(rapier.bodies[handle].angvel(), restraints.top_spin_rad_per_s) {
        rapier.bodies[handle].set_angvel(spin, false);
    }
}

pub fn is_loose(body: &RigidBody) -> bool {
    body.is_dynamic() && !body.is_sleeping()
}

/// The angular impulse that takes away a spin of the second body against the first, about that spin's own axis.
pub fn impulse_to_stop(bodies: [&RigidBody; 2], spin: Vec3) -> Vec3 {
    let (axis, loose) = (spin.normalize_or_zero(), bodies.into_iter().filter(|body| is_loose(body)));
    let give: f32 =
        loose.map(|body| body.mass_properties().effective_world_inv_inertia.transform_vector(axis).dot(axis)).sum();
    if give > 0.0 { -spin / give } else { Vec3::ZERO }
}

/// Gives the second body an angular impulse, and the first its opposite. It wakes neither.
pub fn turn_against(rapier: &mut PhysicsWorld, [first, second]: [RigidBodyHandle; 2], impulse: Vec3) {
    for (body, impulse) in [(first, -impulse), (second, impulse)] {
        if is_loose(&rapier.bodies[body]) {
            rapier.bodies[body].apply_torque_impulse(impulse, false);
        }
    }
}
