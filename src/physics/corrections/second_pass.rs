//! Solves again the contacts that rapier has left wrong, going on from its impulses.
//!
//! `impacts`, `sliding` and `turning_contacts` say which those are. All the contacts of their bodies are solved with them.

use rapier3d::prelude::{ContactManifold, ContactPair, PhysicsWorld, RigidBodyHandle};
use rayon::prelude::*;

use super::contact_solver::{Contact, ContactSolver, Velocity};
use super::{Correction, Corrections, impacts, sliding, turning_contacts};
use crate::math::{Islands, Vec3};
use crate::physics::body::is_loose;
use crate::physics::contacts::{PairKey, is_rigid, key_of};

/// Fewer are not worth another thread.
const LEAST_PAIRS: usize = 64;

pub struct SecondPass {
    corrections: Corrections,
    /// By the index of each body's handle, as the collision step began.
    before: Vec<Velocity>,
    /// Of the pairs that it has solved in the last collision step, in order: the impulse along their normals.
    pushes: Vec<(PairKey, Vec3)>,
}

fn index_of(body: RigidBodyHandle) -> usize {
    body.into_raw_parts().0 as usize
}

impl SecondPass {
    pub fn new(corrections: Corrections) -> Self {
        Self { corrections, before: Vec::new(), pushes: Vec::new() }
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
        let touching = touching_pairs(rapier);
        let Some(is_troubled) = self.troubled_bodies(rapier, &touching) else { return };
        let groups = groups_of(rapier, &touching, &is_troubled);
        let mut solvers: Vec<_> = groups.into_par_iter().map(|pairs| self.solver_for(rapier, pairs)).collect();
        let solved = solve_all(&mut solvers, self.before.len());
        self.pushes.extend(solvers.iter().flat_map(ContactSolver::pushes));
        self.pushes.sort_by_key(|&(key, _)| key);
        for (body, velocity) in solved.into_iter().flatten() {
            rapier.bodies[body].set_linvel(velocity.linear, false);
            rapier.bodies[body].set_angvel(velocity.angular, false);
        }
    }

    /// `None` if it has not solved that pair.
    pub fn push(&self, pair: PairKey) -> Option<Vec3> {
        let place = self.pushes.binary_search_by_key(&pair, |&(key, _)| key).ok()?;
        Some(self.pushes[place].1)
    }

    fn solver_for(&self, rapier: &PhysicsWorld, mut pairs: Vec<(PairKey, &ContactPair)>) -> ContactSolver {
        pairs.sort_unstable_by_key(|&(key, _)| key);
        let (mut solver, bounces) = (ContactSolver::for_pairs(pairs.len()), self.corrections.has(Correction::Impacts));
        for (key, pair) in pairs {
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
            let before = bodies.map(|body| self.before[index_of(body)]);
            Some(Contact { rapier, manifold, colliders: [pair.collider1, pair.collider2], bodies, before })
        })
    }

    /// Whether each is, by the index of its handle. `None` if none is.
    fn troubled_bodies(&self, rapier: &PhysicsWorld, touching: &[&ContactPair]) -> Option<Vec<bool>> {
        let troubled_bodies_of = |pair: &&ContactPair| {
            let troubled = self.contacts(rapier, pair).find(|contact| self.is_troubled(contact));
            troubled.map(|contact| contact.bodies)
        };
        let found: Vec<_> = touching.par_iter().with_min_len(LEAST_PAIRS).filter_map(troubled_bodies_of).collect();
        if found.is_empty() {
            return None;
        }
        let mut is_troubled = vec![false; self.before.len()];
        for &body in found.as_flattened() {
            is_troubled[index_of(body)] = is_loose(&rapier.bodies[body]);
        }
        Some(is_troubled)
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

fn touching_pairs(rapier: &PhysicsWorld) -> Vec<&ContactPair> {
    let pairs = Vec::from_iter(rapier.narrow_phase.contact_pairs());
    pairs.into_par_iter().with_min_len(LEAST_PAIRS).filter(|pair| pair.has_any_active_contact()).collect()
}

/// All the pairs of each island of troubled bodies, in the order of the islands' first bodies.
fn groups_of<'a>(
    rapier: &PhysicsWorld,
    touching: &[&'a ContactPair],
    is_troubled: &[bool],
) -> Vec<Vec<(PairKey, &'a ContactPair)>> {
    let with_its_troubled_bodies = |&pair: &&'a ContactPair| {
        let [first, second] = [pair.collider1, pair.collider2]
            .map(|part| rapier.colliders[part].parent().map(index_of).filter(|&body| is_troubled[body]));
        Some((key_of(pair), pair, [first.or(second)?, second.or(first)?]))
    };
    let pairs: Vec<_> = touching.par_iter().with_min_len(LEAST_PAIRS).filter_map(with_its_troubled_bodies).collect();
    let mut islands = Islands::new(is_troubled.len());
    for &(_, _, bodies) in &pairs {
        islands.join(bodies);
    }
    let mut groups = vec![Vec::new(); is_troubled.len()];
    for (key, pair, [body, _]) in pairs {
        groups[islands.first_of(body)].push((key, pair));
    }
    groups.retain(|group| !group.is_empty());
    groups
}

/// A body may lie between two groups, and the later must then start from what the earlier made of it. So they are solved
/// in waves, each of which has groups that share no body. Gives the new velocities, by the index of each body's handle.
fn solve_all(solvers: &mut [ContactSolver], bodies: usize) -> Vec<Option<(RigidBodyHandle, Velocity)>> {
    let mut waves: Vec<Vec<&mut ContactSolver>> = Vec::new();
    let mut next_wave_of = vec![0; bodies];
    for solver in solvers {
        let wave = solver.velocities().map(|(body, _)| next_wave_of[index_of(body)]).max().unwrap_or(0);
        for (body, _) in solver.velocities() {
            next_wave_of[index_of(body)] = wave + 1;
        }
        waves.resize_with(waves.len().max(wave + 1), Vec::new);
        waves[wave].push(solver);
    }
    let mut solved = vec![None; bodies];
    for mut wave in waves {
        wave.par_iter_mut().with_max_len(1).for_each(|solver| {
            solver.start_from(|body| solved[index_of(body)].map(|(_, velocity)| velocity));
            solver.solve();
        });
        for (body, velocity) in wave.iter().flat_map(|solver| solver.velocities()) {
            solved[index_of(body)] = Some((body, velocity));
        }
    }
    solved
}
