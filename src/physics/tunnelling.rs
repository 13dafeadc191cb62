//! Keeps fast bodies from skipping over other moving ones.
//!
//! rapier sweeps fast bodies against fixed ones by itself. Its sweeps against moving ones miss two
//! fast bodies, take the other body to stand still, and pull a jointed body off its joint. So here it
//! is told instead to look a whole step ahead for contacts. That also finds contacts with things that
//! would have been missed, so it is done only for bodies that are about to meet.

use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::query::{ShapeCastOptions, cast_shapes};
use rapier3d::prelude::{PhysicsWorld, RigidBody, RigidBodyHandle};

pub struct Watch {
    bodies: Vec<Watched>,
    looking_ahead: Vec<RigidBodyHandle>,
}

struct Watched {
    handle: RigidBodyHandle,
    /// The speed at which it crosses half its own thickness in a step.
    fast_m_per_s: f32,
}

impl Watch {
    pub fn new(world: &PhysicsWorld, moving: &[RigidBodyHandle]) -> Self {
        let watched = moving.iter().filter_map(|&handle| {
            let parts = world.bodies[handle].colliders().iter();
            let half_thickness_m = parts.map(|&part| world.colliders[part].shape().ccd_thickness()).reduce(f32::min)?;
            Some(Watched { handle, fast_m_per_s: half_thickness_m / world.integration_parameters.dt })
        });
        Self { bodies: watched.collect(), looking_ahead: Vec::new() }
    }

    pub fn before_step(&mut self, world: &mut PhysicsWorld) {
        self.looking_ahead.drain(..).for_each(|handle| world.bodies[handle].set_soft_ccd_prediction(0.0));
        if self.bodies.iter().any(|body| body.is_fast(world)) {
            self.looking_ahead = self.about_to_meet(world);
            self.looking_ahead.iter().for_each(|&handle| look_ahead(world, handle));
        }
    }

    fn about_to_meet(&self, world: &PhysicsWorld) -> Vec<RigidBodyHandle> {
        let mut paths: Vec<(Aabb, &Watched)> =
            self.bodies.iter().map(|body| (path_of(world, body.handle), body)).collect();
        paths.sort_by(|a, b| a.0.mins.x.total_cmp(&b.0.mins.x));
        let mut found = Vec::new();
        for (index, (path, a)) in paths.iter().enumerate() {
            let beside = paths[index + 1..].iter().take_while(|(other, _)| other.mins.x <= path.maxs.x);
            for (_, b) in beside.filter(|(other, b)| other.intersects(path) && (a.is_fast(world) || b.is_fast(world))) {
                if will_meet(world, &world.bodies[a.handle], &world.bodies[b.handle]) {
                    found.extend([a.handle, b.handle]);
                }
            }
        }
        found
    }
}

impl Watched {
    fn is_fast(&self, world: &PhysicsWorld) -> bool {
        world.bodies[self.handle].linvel().length() > self.fast_m_per_s
    }
}

/// A box around all that a body covers in the coming step, if it does not turn.
fn path_of(world: &PhysicsWorld, handle: RigidBodyHandle) -> Aabb {
    let body = &world.bodies[handle];
    let parts = body.colliders().iter().map(|&part| world.colliders[part].compute_aabb());
    let now = parts.fold(Aabb::new_invalid(), |all, part| all.merged(&part));
    now.merged(&now.translated(body.linvel() * world.integration_parameters.dt))
}

/// Parts that touch already have their contact.
fn will_meet(world: &PhysicsWorld, a: &RigidBody, b: &RigidBody) -> bool {
    let options = ShapeCastOptions::with_max_time_of_impact(world.integration_parameters.dt);
    let mut pairs = a.colliders().iter().flat_map(|p| b.colliders().iter().map(move |q| [p, q]));
    pairs.any(|pair| {
        let [p, q] = pair.map(|&part| &world.colliders[part]);
        let hit = cast_shapes(p.position(), a.linvel(), p.shape(), q.position(), b.linvel(), q.shape(), options);
        p.collision_groups().test(q.collision_groups()) && matches!(hit, Ok(Some(hit)) if hit.time_of_impact > 0.0)
    })
}

fn look_ahead(world: &mut PhysicsWorld, handle: RigidBodyHandle) {
    let body = &mut world.bodies[handle];
    body.set_soft_ccd_prediction(body.linvel().length() * world.integration_parameters.dt);
    for &part in world.bodies[handle].colliders() {
        // Setting a shape makes the broad phase take a new box for it, which now covers its path.
        let shape = world.colliders[part].shared_shape().clone();
        world.colliders[part].set_shape(shape);
    }
}
