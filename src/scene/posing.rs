//! From a step's plain data to where every node is.
//!
//! That data is two lists of poses: the moving bodies', and the *tracks*, which hold all that clips,
//! bends and attachments do. Tracks never depend on the physics, so a verdict can tell the two apart.

use std::collections::{BTreeMap, BTreeSet};

use super::track::{Track, TrackKind};
use super::{Actor, Anchor, AnimatedValues, Property, Scene};
use crate::math::{Affine, Pose, Trs, Vec3, affine_of, compose};
use crate::world::BodyId;

/// Whether mesh transformations count, which they do not for physics or in a picture.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    Drawing,
    Plain,
}

pub struct Posed {
    /// Each node's transform to the world.
    pub placed: Vec<Affine>,
    /// By actor. Empty for one that is at rest.
    pub animated: Vec<AnimatedValues>,
}

impl Scene {
    /// One pose for each track.
    pub fn tracks_at(&self, step: u32) -> Vec<Pose> {
        let animated = self.animated_values_at(step);
        let is_place = |track: &Track| matches!(track.kind, TrackKind::Place);
        let placed = self.tracks.iter().any(is_place).then(|| {
            let mut placed = self.place(step, &self.world.start_poses(), &animated, Purpose::Drawing);
            self.attach(step, &mut placed);
            placed
        });
        let pose = |track: &Track| {
            let (actor, values) = (&self.actors[track.actor], &animated[track.actor]);
            match track.kind {
                TrackKind::Bone(node) => actor.trs_of(values, node).pose(),
                TrackKind::Scale(node) => Pose::from_translation(actor.trs_of(values, node).scale),
                TrackKind::Weights(node, first) => {
                    let weights = values.get(&(node, Property::Weights)).unwrap_or(&actor.model.nodes[node].weights);
                    Pose::from_translation([0, 1, 2].map(|n| weights.get(first + n).copied().unwrap_or(0.0)).into())
                }
                TrackKind::Place => {
                    placed.as_ref().map_or(Pose::IDENTITY, |all| Trs::of(&all[actor.nodes.start]).pose())
                }
            }
        };
        self.tracks.iter().map(pose).collect()
    }

    /// `bodies` and `tracks` may be this run's, or a golden's.
    pub fn pose(&self, step: u32, bodies: &[Pose], tracks: &[Pose], purpose: Purpose) -> Posed {
        let mut animated = vec![AnimatedValues::new(); self.actors.len()];
        for (track, pose) in self.tracks.iter().zip(tracks).filter(|(track, _)| self.actors[track.actor].is_animated())
        {
            let (values, numbers) = (&mut animated[track.actor], pose.translation.to_array());
            match track.kind {
                TrackKind::Bone(node) => {
                    values.insert((node, Property::Translation), numbers.into());
                    values.insert((node, Property::Rotation), pose.rotation.to_array().into());
                }
                TrackKind::Scale(node) => drop(values.insert((node, Property::Scale), numbers.into())),
                TrackKind::Weights(node, first) => {
                    let at_rest = || self.actors[track.actor].rest_value(node, Property::Weights);
                    let weights = values.entry((node, Property::Weights)).or_insert_with(at_rest);
                    weights[first..].iter_mut().zip(numbers).for_each(|(weight, number)| *weight = number);
                }
                TrackKind::Place => {}
            }
        }
        let mut placed = self.place(step, bodies, &animated, purpose);
        self.attach(step, &mut placed);
        Posed { placed, animated }
    }

    /// Where clips put the bodies that are still held at a step, if no other body had moved.
    pub fn held_poses(&self, step: u32) -> BTreeMap<BodyId, Pose> {
        let mut rides = Vec::new();
        for node in self.actors.iter().filter(|actor| actor.is_animated()).flat_map(|actor| actor.nodes.clone()) {
            if let Some(ride) = self.nodes[node].ride
                && step < ride.from_step
            {
                rides.push((node, ride));
            }
        }
        if rides.is_empty() {
            return BTreeMap::new();
        }
        let placed = self.place(step, &self.world.start_poses(), &self.animated_values_at(step), Purpose::Plain);
        rides
            .into_iter()
            .map(|(node, ride)| (ride.body, Trs::of(&(placed[node] * ride.local.inverse())).pose()))
            .collect()
    }

    /// The moving body that an actor goes along with, if any.
    pub fn carrier_of(&self, actor: usize) -> Option<BodyId> {
        let mut node = self.actors[actor].nodes.start;
        loop {
            match self.nodes[node].anchor {
                Anchor::World => return None,
                Anchor::Body(body) => return Some(body),
                Anchor::Node(parent) => node = parent.0,
            }
        }
    }

    fn animated_values_at(&self, step: u32) -> Vec<AnimatedValues> {
        self.actors.iter().map(|actor| actor.animate(step, self.world.steps_per_s)).collect()
    }

    fn place(&self, step: u32, bodies: &[Pose], animated: &[AnimatedValues], purpose: Purpose) -> Vec<Affine> {
        let mut locals: Vec<Affine> = self.nodes.iter().map(|node| node.local).collect();
        for (actor, values) in self.actors.iter().zip(animated) {
            for &(node, _) in values.keys().filter(|(_, property)| *property != Property::Weights) {
                locals[actor.node_of(node).0] = actor.trs_of(values, node).affine();
            }
            if let Some(transform) = actor.mesh_transform.filter(|_| purpose == Purpose::Drawing) {
                locals[actor.mount()] *= transform;
            }
        }
        compose(self.nodes.iter().zip(locals).map(|(node, local)| {
            match (node.ride.filter(|ride| step >= ride.from_step), node.anchor) {
                (Some(ride), _) => (None, affine_of(&bodies[ride.body.0]) * ride.local),
                (None, Anchor::World) => (None, local),
                (None, Anchor::Node(parent)) => (Some(parent.0), local),
                (None, Anchor::Body(body)) => (None, affine_of(&bodies[body.0]) * local),
            }
        }))
    }

    /// Each keeps its own size, whatever the scale of the bone that it hangs from.
    fn attach(&self, step: u32, placed: &mut [Affine]) {
        for actor in attachment_order(&self.actors, step).unwrap_or_default() {
            let actor = &self.actors[actor];
            let Some(attachment) = actor.attachment_at(step) else { continue };
            let [to, by] = [attachment.to, attachment.by].map(|node| Trs::of(&placed[node.0]));
            let rigid = |trs: Trs| Trs { scale: Vec3::new(trs.scale.x.signum(), 1.0, 1.0), ..trs }.affine();
            // On a mirrored host it is mirrored too; its own mirroring stays as it is.
            let shift =
                attachment.between.map_or(rigid(to), |between| rigid(to) * between) * affine_of(&by.pose().inverse());
            actor.family.iter().for_each(|&node| placed[node] = shift * placed[node]);
        }
    }
}

/// The actors that are attached at a step, each after those that move it or its host.
/// The error is one that hangs, in the end, from itself.
pub fn attachment_order(actors: &[Actor], step: u32) -> Result<Vec<usize>, usize> {
    let attached = actors.iter().enumerate().filter_map(|(index, actor)| Some((index, actor.attachment_at(step)?)));
    let attached: Vec<_> = attached.collect();
    // For each node that matters, the attachments that move it.
    let mut movers: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    movers.extend(attached.iter().flat_map(|(_, own)| [own.to.0, own.by.0]).map(|node| (node, Vec::new())));
    for (n, &(index, _)) in attached.iter().enumerate() {
        for node in &actors[index].family {
            if let Some(list) = movers.get_mut(node) {
                list.push(n);
            }
        }
    }
    // A topological sort: how many others each must wait for, and which wait for it.
    let mut waits = vec![0; attached.len()];
    let mut followers = vec![Vec::new(); attached.len()];
    for (n, (_, own)) in attached.iter().enumerate() {
        for &other in movers[&own.to.0].iter().chain(movers[&own.by.0].iter().filter(|&&other| other != n)) {
            waits[n] += 1;
            followers[other].push(n);
        }
    }
    let mut ready: BTreeSet<usize> = (0..waits.len()).filter(|&n| waits[n] == 0).collect();
    let mut order = Vec::new();
    while let Some(n) = ready.pop_first() {
        order.push(attached[n].0);
        for &follower in &followers[n] {
            waits[follower] -= 1;
            if waits[follower] == 0 {
                ready.insert(follower);
            }
        }
    }
    if let Some(stuck) = waits.iter().position(|&left| left > 0) {
        return Err(attached[stuck].0);
    }
    Ok(order)
}
