//! More passes of the solver for machines, and for jointed bodies as they land.
//!
//! A pass hands a load through a light link only by the share that the link has of the mass, so with
//! too few, motors and springs give way. Other jointed bodies do without: a ragdoll would shiver.
//! rapier's `warmstart_joints` does not help: it undoes each joint's start before the next has had its own.

use std::collections::BTreeSet;

use rapier3d::prelude::{PhysicsWorld, RigidBodyHandle};

use super::joined::groups;
use crate::physics::body::Handles;
use crate::world::{BodyId, World};

/// Beyond the one that every body gets.
const MOST_EXTRA_PASSES: usize = 31;

/// For each time that a group's lightest body goes into its whole mass.
const PASSES_PER_RATIO: f32 = 4.0;

/// A blow must get through all the joints at once. Otherwise they are squeezed, and throw the body back.
const LANDING_PASSES: usize = 255;

/// A blow that comes late in one collision step goes on into the next ones.
const LANDING_COLLISION_STEPS: u32 = 3;

/// The jointed bodies that are landing, each with its usual extra passes and the collision steps that are left.
#[derive(Default)]
pub struct Landings(Vec<(RigidBodyHandle, usize, u32)>);

impl Landings {
    pub fn expect(&mut self, rapier: &mut PhysicsWorld, handle: RigidBodyHandle) {
        let usual = rapier.bodies[handle].additional_pgs_iterations();
        if let Some((.., left)) = self.0.iter_mut().find(|(other, ..)| *other == handle) {
            *left = LANDING_COLLISION_STEPS;
        } else if usual > 0 {
            rapier.bodies[handle].set_additional_pgs_iterations(LANDING_PASSES);
            self.0.push((handle, usual, LANDING_COLLISION_STEPS));
        }
    }

    /// By one collision step.
    pub fn pass_time(&mut self, rapier: &mut PhysicsWorld) {
        self.0.iter_mut().for_each(|(.., left)| *left -= 1);
        for (handle, usual, _) in self.0.extract_if(.., |(.., left)| *left == 0) {
            rapier.bodies[handle].set_additional_pgs_iterations(usual);
        }
    }
}

/// For each group of joined bodies that has a motor or spring.
pub fn suit_passes(rapier: &mut PhysicsWorld, world: &World, handles: &Handles) {
    let driven = world.joints.iter().filter(|joint| joint.motor.is_some() || joint.spring.is_some());
    let driven: BTreeSet<BodyId> = driven.map(|joint| joint.body).collect();
    for group in groups(world, |_| true) {
        let masses = || group.iter().filter_map(|body| world.bodies[body.0].mass()).map(|mass| mass.kg);
        if !group.iter().any(|body| driven.contains(body)) {
            continue;
        }
        let passes = PASSES_PER_RATIO * masses().sum::<f32>() / masses().fold(f32::INFINITY, f32::min);
        for &body in &group {
            let body = &mut rapier.bodies[handles.rigid(Some(body))];
            body.set_additional_pgs_iterations(
                body.additional_pgs_iterations().max((passes as usize).min(MOST_EXTRA_PASSES)),
            );
        }
    }
}
