//! The same world, as rounding might have had it: with its starts a micrometre off, or built in another order.

use std::collections::BTreeMap;

use super::{Action, BodyId, JointId, Motion, World};
use crate::hash::Hash;

const NUDGE_M: f32 = 1e-6;

/// Where each body and joint of one world is in another that has the same names.
pub(crate) struct Renumbering {
    pub bodies: Vec<usize>,
    pub joints: Vec<usize>,
}

impl Renumbering {
    pub fn between(from: &World, to: &World) -> Self {
        Self {
            bodies: places(from.bodies.iter().map(|body| &body.name), to.bodies.iter().map(|body| &body.name)),
            joints: places(from.joints.iter().map(|joint| &joint.name), to.joints.iter().map(|joint| &joint.name)),
        }
    }

    fn body(&self, id: &mut BodyId) {
        *id = BodyId(self.bodies[id.0]);
    }

    pub fn action(&self, action: &mut Action) {
        match action {
            Action::Ragdoll { bodies } => bodies.iter_mut().for_each(|body| self.body(body)),
            Action::Set { body, .. }
            | Action::Push { body, .. }
            | Action::Force { body, .. }
            | Action::Seat { body, .. } => {
                self.body(body);
            }
            Action::Motor { joint, .. } => *joint = JointId(self.joints[joint.0]),
            Action::Order { .. } => {}
        }
    }

    /// Has all that names a body or a joint name it by its new place.
    fn apply(&self, world: &mut World) {
        let carriers = world.bodies.iter_mut().filter_map(|body| match &mut body.motion {
            Motion::Held { carrier, .. } => carrier.as_mut(),
            _ => None,
        });
        let ends = world.joints.iter_mut().flat_map(|joint| std::iter::once(&mut joint.body).chain(&mut joint.to));
        let of_flexibles = world.flexibles.iter_mut().flat_map(|flexible| {
            flexible.particles.iter_mut().chain(flexible.pins.iter_mut().filter_map(|(_, holder)| holder.as_mut()))
        });
        let characters = world.characters.iter_mut().map(|character| &mut character.body);
        let repellers = world.repellers.iter_mut().filter_map(|repeller| repeller.carrier.as_mut());
        carriers.chain(ends).chain(of_flexibles).chain(characters).chain(repellers).for_each(|id| self.body(id));
        world.timeline.iter_mut().for_each(|timed| self.action(&mut timed.action));
    }
}

fn places<'a>(from: impl Iterator<Item = &'a String>, to: impl Iterator<Item = &'a String>) -> Vec<usize> {
    let places: BTreeMap<&String, usize> = to.zip(0..).collect();
    from.map(|name| places[name]).collect()
}

/// A random number that depends on nothing else, so that adding a body changes no other's.
fn random_bits(seed: u64, name: &str, purpose: u8) -> u64 {
    Hash::of_parts(&[&seed.to_le_bytes(), name.as_bytes(), &[purpose]]).0
}

impl World {
    /// Each moving body starts up to a micrometre off along each axis, or by one bit where that is more.
    pub(crate) fn nudged(mut self, seed: u64) -> Self {
        for body in self.bodies.iter_mut().filter(|body| body.moves()) {
            for axis in 0..3 {
                let share = (random_bits(seed, &body.name, axis as u8) >> 40) as f32 / (1 << 23) as f32 - 1.0;
                let own = &mut body.pose.translation[axis];
                *own += share * NUDGE_M.max(own.abs() * f32::EPSILON);
            }
        }
        self
    }

    /// The moving bodies, the fixed ones and the joints are each in another order.
    pub(crate) fn shuffled(&self, seed: u64) -> Self {
        let mut world = self.clone();
        world.bodies.sort_by_cached_key(|body| (!body.moves(), random_bits(seed, &body.name, b'b')));
        world.joints.sort_by_cached_key(|joint| random_bits(seed, &joint.name, b'j'));
        Renumbering::between(self, &world).apply(&mut world);
        let old_places = Renumbering::between(&world, self).bodies;
        world.shapes = self.shapes().map(|shapes| shapes.reordered(&old_places)).into();
        world
    }
}
