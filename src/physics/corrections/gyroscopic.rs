//! Turns a spinning body's axis without giving it energy.
//!
//! rapier takes an explicit step of Euler's equations, so a fast disc leans over and speeds up. This is the implicit
//! midpoint rule, in two halves round rapier's step. rapier turns a body by the Cayley transform of its spin, with which
//! that rule keeps a free body's energy and angular momentum exactly.

use rapier3d::prelude::{PhysicsWorld, RigidBody, RigidBodyHandle};

use crate::math::{Mat3, Quat, Vec3};
use crate::physics::body::is_loose;

/// Newton's method takes two or three, up to a turn of a radian in a collision step.
const MOST_TRIES: usize = 8;

/// Moments that differ by less than this share are equal, and a spin that changes by less has not.
const ROUNDING: f32 = 1e-6;

/// The bodies that have unequal moments of inertia.
pub struct Gyroscopes(pub Vec<RigidBodyHandle>);

impl Gyroscopes {
    pub fn of(rapier: &PhysicsWorld, free_to_turn: impl Iterator<Item = RigidBodyHandle>) -> Self {
        let is_uneven = |handle: &RigidBodyHandle| {
            let moments = rapier.bodies[*handle].mass_properties().local_mprops.principal_inertia();
            moments.min_element() > 0.0 && moments.min_element() < (1.0 - 10.0 * ROUNDING) * moments.max_element()
        };
        Self(free_to_turn.filter(is_uneven).collect())
    }

    pub fn before_collision_step(&self, rapier: &mut PhysicsWorld) {
        self.change(rapier, midpoint);
    }

    pub fn after_collision_step(&self, rapier: &mut PhysicsWorld) {
        self.change(rapier, |spin, moments, half_s| spin + rate(spin, moments) * half_s);
    }

    /// `half_step` has a spin about the principal axes, the moments about them, and the time.
    fn change(&self, rapier: &mut PhysicsWorld, half_step: fn(Vec3, Vec3, f32) -> Vec3) {
        let half_s = rapier.integration_parameters.dt / 2.0;
        for &handle in &self.0 {
            let body = &rapier.bodies[handle];
            if !is_loose(body) {
                continue;
            }
            let (axes, moments) = principal(body);
            let spin = axes.conjugate() * body.angvel();
            let change = half_step(spin, moments, half_s) - spin;
            if change.length() > ROUNDING * spin.length().max(0.1) {
                let changed = body.angvel() + axes * change;
                rapier.bodies[handle].set_angvel(changed, false);
            }
        }
    }
}

/// The moments are shares of the greatest.
fn principal(body: &RigidBody) -> (Quat, Vec3) {
    let mass = &body.mass_properties().local_mprops;
    let moments = mass.principal_inertia();
    (*body.rotation() * mass.principal_inertia_local_frame, moments / moments.max_element())
}

/// Euler's equations.
fn rate(spin: Vec3, moments: Vec3) -> Vec3 {
    (moments * spin).cross(spin) / moments
}

/// The spin whose own rate leads to it from this one. Where there is none nearby, the spin stays.
fn midpoint(start: Vec3, moments: Vec3, half_s: f32) -> Vec3 {
    let (mut spin, uneven) = (start, rate_factors(moments) * half_s);
    for _ in 0..MOST_TRIES {
        let error = spin - start - rate(spin, moments) * half_s;
        if error.length() <= ROUNDING * start.length() {
            return spin;
        }
        let Vec3 { x, y, z } = spin;
        let slopes = [Vec3::new(0.0, z, y), Vec3::new(z, 0.0, x), Vec3::new(y, x, 0.0)].map(|own| own * uneven);
        spin -= (Mat3::IDENTITY - Mat3::from_cols(slopes[0], slopes[1], slopes[2])).inverse() * error;
    }
    if (spin - start).length() < start.length() { spin } else { start }
}

/// Each part of the rate is this, times the two other parts of the spin.
fn rate_factors(moments: Vec3) -> Vec3 {
    rate(Vec3::ONE, moments)
}
