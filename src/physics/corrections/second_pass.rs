//! Solves again the contacts that rapier has left wrong, going on from its impulses.
//!
//! `impacts`, `sliding` and `turning_contacts` say which those are. All the contacts of their bodies are solved with them.

use std::collections::{BTreeMap, BTreeSet};

use rapier3d::prelude::{ContactManifold, ContactPair, PhysicsWorld, RigidBodyHandle};
use rayon::prelude::*;

use super::contact_solver::{Contact, ContactSolver, Velocity};
use super::{Correction, Corrections, impacts, sliding, turning_contacts};
use crate::math::Vec3;
use crate::physics::contacts::{PairKey, is_rigid, key_of};

/// Fewer are not worth another thread.
const LEAST_PAIRS: usize = 64;

pub struct SecondPass {
    corrections: Corrections,
    /// By the index of each body's handle, as the collision step began.
    before: Vec<Velocity>,
    /// Of the pairs that it has solved in the last collision step: the impulse along their normals.
    pub pushes: BTreeMap<PairKey, Vec3>,
}

fn index_of(body: RigidBodyHandle) -> u32 {
    body.into_raw_parts().0
}

impl SecondPass {
    pub fn new(corrections: Corrections) -> Self {
        Self { corrections, before: Vec::new(), pushes: BTreeMap::new() }
    }

    pub fn before_collision_step(&mut self, rapier: &PhysicsWorld) {
        self.before.clear();
        if self.corrections.any() {
            self.before.extend(rapier.bodies.iter().map(|(_, body)| Velocity::of(body)));
        }
    }

    pub fn after_collision_step(&mut self, rapier: &mut PhysicsWorld) {
        self.pushes.clear();
        if !self.corrections.any() {
            return;
        }
        let (mut left, mut groups) = (self.troubled_bodies(rapier), Vec::new());
        while let Some(first) = left.pop_first() {
            groups.push(pairs_around(rapier, first, &mut left));
        }
        let mut solvers: Vec<_> = groups.into_par_iter().map(|pairs| self.solver_for(rapier, &pairs)).collect();
        let solved = solve_all(&mut solvers);
        for solver in &solvers {
            solver.pushes().for_each(|(key, push)| *self.pushes.entry(key).or_default() += push);
        }
        for (body, velocity) in solved {
            rapier.bodies[body].set_linvel(velocity.linear, false);
            rapier.bodies[body].set_angvel(velocity.angular, false);
        }
    }

    fn solver_for(&self, rapier: &PhysicsWorld, pairs: &BTreeMap<PairKey, &ContactPair>) -> ContactSolver {
        let (mut solver, bounces) = (ContactSolver::default(), self.corrections.has(Correction::Impacts));
        for (&key, pair) in pairs {
            for contact in self.contacts(rapier, pair) {
                solver.add(key, &contact, if bounces { impacts::restitution(contact.manifold) } else { 0.0 });
            }
        }
        solver
    }

    fn contacts<'a>(&'a self, rapier: &'a PhysicsWorld, pair: &'a ContactPair) -> impl Iterator<Item = Contact<'a>> {
        let is_solved = |manifold: &&ContactManifold| is_rigid(manifold) && !manifold.data.solver_contacts.is_empty();
        pair.solver_manifolds().iter().filter(is_solved).filter_map(move |manifold| {
            let bodies = [manifold.data.rigid_body1?, manifold.data.rigid_body2?];
            let before = bodies.map(|body| self.before[index_of(body) as usize]);
            Some(Contact { rapier, manifold, colliders: [pair.collider1, pair.collider2], bodies, before })
        })
    }

    /// By the indices of their handles.
    fn troubled_bodies(&self, rapier: &PhysicsWorld) -> BTreeSet<u32> {
        let pairs = Vec::from_iter(rapier.narrow_phase.contact_pairs());
        let contacts =
            pairs.into_par_iter().with_min_len(LEAST_PAIRS).flat_map_iter(|pair| self.contacts(rapier, pair));
        let bodies = contacts.filter(|contact| self.is_troubled(contact)).flat_map_iter(|contact| contact.bodies);
        let is_loose =
            |body: &RigidBodyHandle| rapier.bodies[*body].is_dynamic() && !rapier.bodies[*body].is_sleeping();
        bodies.filter(is_loose).map(index_of).collect()
    }

    fn is_troubled(&self, contact: &Contact) -> bool {
        if contact.was_still() {
            return false;
        }
        let (has, bodies) = (|own| self.corrections.has(own), contact.bodies.map(|body| &contact.rapier.bodies[body]));
        // This solver knows no joints. A bounce cannot do without it, and the next step mends them.
        let is_free = bodies.iter().all(|body| !body.is_dynamic() || body.additional_solver_iterations() == 0);
        has(Correction::Impacts) && impacts::is_blow(contact, is_free)
            || is_free && has(Correction::Sliding) && sliding::is_astray(contact)
            || is_free && has(Correction::TurningContacts) && turning_contacts::has_turned(contact)
    }
}

/// A body may lie between two groups, and the later must then start from what the earlier made of it. So they are solved
/// in waves, each of which has groups that share no body. Gives every body's velocity.
fn solve_all(solvers: &mut [ContactSolver]) -> Vec<(RigidBodyHandle, Velocity)> {
    let (mut waves, mut next_wave_of): (Vec<Vec<&mut ContactSolver>>, BTreeMap<u32, usize>) = Default::default();
    for solver in solvers {
        let earlier = solver.velocities().filter_map(|(body, _)| next_wave_of.get(&index_of(body)));
        let wave = earlier.copied().max().unwrap_or(0);
        next_wave_of.extend(solver.velocities().map(|(body, _)| (index_of(body), wave + 1)));
        waves.resize_with(waves.len().max(wave + 1), Vec::new);
        waves[wave].push(solver);
    }
    let mut solved = BTreeMap::new();
    for mut wave in waves {
        wave.par_iter_mut().for_each(|solver| {
            solver.start_from(|body| solved.get(&index_of(body)).map(|&(_, velocity)| velocity));
            solver.solve();
        });
        solved.extend(wave.iter().flat_map(|solver| solver.velocities()).map(|own| (index_of(own.0), own)));
    }
    solved.into_values().collect()
}

/// Those of a body, and of all that it reaches through the bodies that are `left`, which then no longer are.
fn pairs_around<'a>(
    rapier: &'a PhysicsWorld,
    first: u32,
    left: &mut BTreeSet<u32>,
) -> BTreeMap<PairKey, &'a ContactPair> {
    let (mut pairs, mut pending) = (BTreeMap::new(), vec![first]);
    while let Some((body, _)) = pending.pop().and_then(|index| rapier.bodies.get_unknown_gen(index)) {
        let own = body.colliders().iter().flat_map(|&part| rapier.narrow_phase.contact_pairs_with(part));
        for pair in own.filter(|pair| pair.has_any_active_contact()) {
            let bodies =
                [pair.collider1, pair.collider2].into_iter().filter_map(|part| rapier.colliders[part].parent());
            pending.extend(bodies.map(index_of).filter(|other| left.remove(other)));
            pairs.insert(key_of(pair), pair);
        }
    }
    pairs
}
