//! Keeps fast bodies from skipping over others, or sinking into them.
//!
//! rapier's own sweeps miss two fast bodies, take the other body to stand still, pull a jointed body
//! off its joint, and leave a body to sink into a soft contact at full speed. So here it is told instead
//! to look a whole slice ahead for contacts. That also finds contacts with things that would have been
//! missed, so it is done only for bodies that are about to meet.

use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::parry::query::{ShapeCastOptions, cast_shapes, contact};
use rapier3d::prelude::{Collider, ColliderHandle, PhysicsWorld, RigidBody, RigidBodyHandle};

use super::joint::Landings;
use crate::math::{Pose, Vec3};

/// A body may end a slice this deep in a fixed one, or a quarter of its half thickness if that is less.
/// Anything shallower may be a seam that it slides over.
const DEEPEST_M: f32 = 0.005;

pub struct Watch {
    bodies: Vec<Watched>,
    fixed: Vec<ColliderHandle>,
    /// Its leaves are places in `fixed`.
    fixed_tree: Bvh,
    /// Places in `bodies`.
    looking_ahead: Vec<usize>,
    landings: Landings,
}

struct Watched {
    handle: RigidBodyHandle,
    /// The speed at which it crosses half its own thickness in a slice.
    fast_m_per_s: f32,
    half_thickness_m: f32,
}

impl Watch {
    pub fn new(world: &PhysicsWorld, moving: &[RigidBodyHandle]) -> Self {
        let watched = moving.iter().filter_map(|&handle| {
            let parts = world.bodies[handle].colliders().iter();
            let half_thickness_m = parts.map(|&part| world.colliders[part].shape().ccd_thickness()).reduce(f32::min)?;
            Some(Watched { handle, fast_m_per_s: half_thickness_m / world.integration_parameters.dt, half_thickness_m })
        });
        let is_fixed = |collider: &Collider| collider.parent().is_some_and(|body| world.bodies[body].is_fixed());
        let fixed = world.colliders.iter().filter(|(_, collider)| is_fixed(collider));
        let (fixed, boxes): (Vec<_>, Vec<_>) =
            fixed.map(|(handle, collider)| (handle, collider.compute_aabb())).unzip();
        let fixed_tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);
        Self { bodies: watched.collect(), fixed, fixed_tree, looking_ahead: Vec::new(), landings: Landings::default() }
    }

    pub fn before_slice(&mut self, world: &mut PhysicsWorld) {
        self.looking_ahead.drain(..).for_each(|n| world.bodies[self.bodies[n].handle].set_soft_ccd_prediction(0.0));
        if self.bodies.iter().any(|body| body.is_fast(world)) {
            self.looking_ahead = self.about_to_meet(world);
        }
        let landing: Vec<_> = (0..self.bodies.len()).filter(|&n| self.will_sink(world, &self.bodies[n])).collect();
        self.landings.pass_time(world);
        landing.iter().for_each(|&n| self.landings.expect(world, self.bodies[n].handle));
        self.looking_ahead.extend(landing);
        self.looking_ahead.iter().for_each(|&n| look_ahead(world, self.bodies[n].handle));
    }

    fn will_sink(&self, world: &PhysicsWorld, watched: &Watched) -> bool {
        let (body, slice_s) = (&world.bodies[watched.handle], world.integration_parameters.dt);
        let (velocity, deepest_m) = (body.linvel(), DEEPEST_M.min(watched.half_thickness_m / 4.0));
        if !body.is_dynamic() || velocity.length() * slice_s <= deepest_m {
            return false;
        }
        let path = path_of(world, watched.handle).tightened(deepest_m);
        let mut near = self.fixed_tree.intersect_aabb(&path).map(|leaf| &world.colliders[self.fixed[leaf as usize]]);
        near.any(|wall| {
            body.colliders().iter().map(|&part| &world.colliders[part]).any(|part| {
                time_of_meeting(part, velocity, wall, Vec3::ZERO, slice_s).is_some_and(|time_s| {
                    // Any further, and it could be out on the far side.
                    let inside_s = slice_s.min(time_s + watched.half_thickness_m / velocity.length());
                    let moved = Pose::from_translation(velocity * inside_s) * *part.position();
                    let found = contact(&moved, part.shape(), wall.position(), wall.shape(), 0.0);
                    matches!(found, Ok(Some(found)) if found.dist < -deepest_m)
                })
            })
        })
    }

    fn about_to_meet(&self, world: &PhysicsWorld) -> Vec<usize> {
        let mut paths: Vec<(Aabb, usize)> =
            self.bodies.iter().map(|body| path_of(world, body.handle)).zip(0..).collect();
        paths.sort_by(|a, b| a.0.mins.x.total_cmp(&b.0.mins.x));
        let mut found = Vec::new();
        for (index, &(path, first)) in paths.iter().enumerate() {
            let beside = paths[index + 1..].iter().take_while(|(other, _)| other.mins.x <= path.maxs.x);
            for &(_, second) in beside.filter(|(other, _)| other.intersects(&path)) {
                let (a, b) = (&self.bodies[first], &self.bodies[second]);
                if (a.is_fast(world) || b.is_fast(world))
                    && will_meet(world, &world.bodies[a.handle], &world.bodies[b.handle])
                {
                    found.extend([first, second]);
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

/// A box around all that a body covers in the coming slice, if it does not turn.
fn path_of(world: &PhysicsWorld, handle: RigidBodyHandle) -> Aabb {
    let body = &world.bodies[handle];
    let parts = body.colliders().iter().map(|&part| world.colliders[part].compute_aabb());
    let now = parts.fold(Aabb::new_invalid(), |all, part| all.merged(&part));
    now.merged(&now.translated(body.linvel() * world.integration_parameters.dt))
}

fn will_meet(world: &PhysicsWorld, a: &RigidBody, b: &RigidBody) -> bool {
    let mut pairs = a.colliders().iter().flat_map(|p| b.colliders().iter().map(move |q| [p, q]));
    pairs.any(|pair| {
        let [p, q] = pair.map(|&part| &world.colliders[part]);
        time_of_meeting(p, a.linvel(), q, b.linvel(), world.integration_parameters.dt).is_some()
    })
}

/// `None` too for parts that touch already, and so have their contact.
fn time_of_meeting(p: &Collider, p_velocity: Vec3, q: &Collider, q_velocity: Vec3, within_s: f32) -> Option<f32> {
    if !p.collision_groups().test(q.collision_groups()) {
        return None;
    }
    let options = ShapeCastOptions::with_max_time_of_impact(within_s);
    let hit = cast_shapes(p.position(), p_velocity, p.shape(), q.position(), q_velocity, q.shape(), options);
    hit.ok()?.map(|hit| hit.time_of_impact).filter(|&time_s| time_s > 0.0)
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
