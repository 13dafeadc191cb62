//! Which bodies are joined to which.

use crate::math::Islands;
use crate::world::{BodyId, Joint, World};

/// The sets of two or more loose bodies that hang together by some of the joints.
pub fn groups(world: &World, counts: impl Fn(&Joint) -> bool) -> Vec<Vec<BodyId>> {
    let mut islands = Islands::new(world.bodies.len());
    for joint in world.joints.iter().filter(|joint| counts(joint)) {
        if let Some(to) = joint.to.filter(|to| world.bodies[to.0].mass().is_some()) {
            islands.join([joint.body.0, to.0]);
        }
    }
    let groups = islands.members().into_iter().filter(|group| group.len() > 1);
    groups.map(|group| group.into_iter().map(BodyId).collect()).collect()
}
