//! The transforms that change during a replay: slot 0 is the world, then come the moving bodies, and then the nodes that
//! clips and attachments move. Everything else keeps its place in one of those.

use crate::math::{Affine, affine_of};
use crate::scene::{Anchor, NodeId, Purpose, Scene};
use crate::world::BodyId;

pub const WORLD: usize = 0;

#[derive(Clone, Copy)]
pub struct Mounting {
    pub slot: usize,
    pub local: Affine,
    /// The body or track whose plots show what it does. Tracks are numbered after the bodies.
    pub mover: Option<usize>,
}

pub struct Slots {
    pub of_node: Vec<Mounting>,
    /// Those with a slot of their own.
    pub posed_nodes: Vec<usize>,
}

impl Mounting {
    pub const FIXED: Self = Self { slot: WORLD, local: Affine::IDENTITY, mover: None };

    pub fn on_body(body: BodyId) -> Self {
        Self { slot: 1 + body.0, local: Affine::IDENTITY, mover: Some(body.0) }
    }

    pub fn then(self, inner: Affine) -> Self {
        Self { local: self.local * inner, ..self }
    }
}

impl Slots {
    pub fn of(scene: &Scene) -> Self {
        let starts = scene.world.start_poses();
        let placed = scene.pose(0, &starts, &scene.tracks_at(0), Purpose::Drawing).placed;
        let mut track_of = vec![None; scene.nodes.len()];
        for (index, track) in scene.tracks.iter().enumerate() {
            track_of[track.node(&scene.actors).0].get_or_insert(starts.len() + index);
        }
        let mut is_attached = vec![false; scene.nodes.len()];
        for actor in scene.actors.iter().filter(|actor| !actor.attachments.is_empty()) {
            actor.family.iter().for_each(|&node| is_attached[node] = true);
        }

        let mut slots = Self { of_node: Vec::new(), posed_nodes: Vec::new() };
        for (index, node) in scene.nodes.iter().enumerate() {
            let on = |body: BodyId| Mounting::on_body(body).then(affine_of(&starts[body.0].inverse()) * placed[index]);
            let inherited = match (node.ride, node.anchor) {
                (Some(ride), _) => on(ride.body),
                (None, Anchor::Body(body)) => on(body),
                (None, Anchor::World) => Mounting::FIXED.then(placed[index]),
                (None, Anchor::Node(NodeId(parent))) => {
                    let own = placed[parent].inverse() * placed[index];
                    slots.of_node[parent].then(if own.is_finite() { own } else { node.local })
                }
            };
            let is_posed = node.ride.map_or(track_of[index].is_some(), |ride| ride.from_step > 0);
            if is_posed || is_attached[index] {
                slots.posed_nodes.push(index);
                let mover = if node.ride.is_some() { inherited.mover } else { track_of[index].or(inherited.mover) };
                let slot = starts.len() + slots.posed_nodes.len();
                slots.of_node.push(Mounting { slot, local: Affine::IDENTITY, mover });
            } else {
                slots.of_node.push(inherited);
            }
        }
        slots
    }
}
