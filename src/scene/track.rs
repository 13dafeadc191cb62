//! Tracks: the poses that hold all that clips, bends and attachments do.

use std::collections::{BTreeMap, BTreeSet};

use super::{Actor, Anchor, Curve, Interpolation, Node, NodeId, Property};
use crate::capture::TRACK_MARK;
use crate::math::Trs;

#[derive(Debug)]
pub struct Track {
    pub name: String,
    pub actor: usize,
    pub kind: TrackKind,
}

#[derive(Clone, Copy, Debug)]
pub enum TrackKind {
    /// A model's node in its parent's frame.
    Bone(usize),
    /// Its scale, as a position.
    Scale(usize),
    /// Three of its morph weights, from this one on, as a position.
    Weights(usize, usize),
    /// Where the actor would be in the world, if no body had moved.
    Place,
}

impl Track {
    /// The scene's node that it moves.
    pub fn node(&self, actors: &[Actor]) -> NodeId {
        let actor = &actors[self.actor];
        match self.kind {
            TrackKind::Bone(node) | TrackKind::Scale(node) | TrackKind::Weights(node, _) => actor.node_of(node),
            TrackKind::Place => NodeId(actor.nodes.start),
        }
    }

    /// In name order.
    pub fn all(actors: &[Actor]) -> Vec<Self> {
        let mut tracks = BTreeMap::new();
        // By the name that several tracks want, the number of the last that was given a copy of it.
        let mut last_copies: BTreeMap<String, usize> = BTreeMap::new();
        for (index, actor) in actors.iter().enumerate() {
            let mut add = |part: String, kind| {
                let stem = format!("{}{TRACK_MARK}{}", actor.name, part.replace(char::is_control, " "));
                let mut name = stem.clone();
                while tracks.contains_key(&name) {
                    let copy = last_copies.entry(stem.clone()).or_insert(1);
                    *copy += 1;
                    name = format!("{stem} ({copy})");
                }
                tracks.insert(name, (index, kind));
            };
            let curves = actor.cues.iter().flat_map(|cue| &cue.layers).flat_map(|layer| &layer.clip.curves);
            let bones = actor.model.nodes.iter().filter_map(|node| node.skin.as_ref()).flat_map(|skin| &skin.joints);
            let bent = actor.bends.keys().copied().chain(bones.map(|&(node, _)| node));
            // A translation and a rotation share one track.
            let moved = curves.map(|curve| (curve.node, curve.property.max(Property::Rotation)));
            for (node, property) in moved.chain(bent.map(|node| (node, Property::Rotation))).collect::<BTreeSet<_>>() {
                let described = &actor.model.nodes[node];
                match property {
                    Property::Translation | Property::Rotation => add(described.name.clone(), TrackKind::Bone(node)),
                    Property::Scale => add(format!("{} (scale)", described.name), TrackKind::Scale(node)),
                    Property::Weights => {
                        for first in (0..described.weights.len()).step_by(3) {
                            add(format!("{} (morphs from {first})", described.name), TrackKind::Weights(node, first));
                        }
                    }
                }
            }
            if let Some(sound) = &actor.sound {
                add(format!("(sound {sound})"), TrackKind::Place);
            } else if !actor.attachments.is_empty() {
                add("(place)".to_owned(), TrackKind::Place);
            }
        }
        tracks.into_iter().map(|(name, (actor, kind))| Self { name, actor, kind }).collect()
    }

    /// What a unit of each one's position counts for, where that is not 1. A bone's is in its parent's frame, and counts
    /// for the most metres that it can be in the world. A scale counts by its share of the scale at rest.
    pub fn scales(tracks: &[Self], actors: &[Actor], nodes: &[Node]) -> BTreeMap<String, f32> {
        if tracks.is_empty() {
            return BTreeMap::new();
        }
        let at_rest = |node: &Node| Trs::of(&node.local).scale.abs().max_element();
        let mut greatest: Vec<f32> = nodes.iter().map(at_rest).collect();
        for actor in actors {
            let curves = actor.cues.iter().flat_map(|cue| &cue.layers).flat_map(|layer| &layer.clip.curves);
            for curve in curves.filter(|curve| curve.property == Property::Scale) {
                let own = &mut greatest[actor.node_of(curve.node).0];
                *own = own.max(greatest_scale(curve));
            }
        }
        let mut of_parent = vec![1.0; nodes.len()];
        for (index, node) in nodes.iter().enumerate() {
            if let Anchor::Node(parent) = node.anchor {
                of_parent[index] = of_parent[parent.0] * greatest[parent.0];
            }
        }
        let scale = |track: &Self| match track.kind {
            TrackKind::Bone(node) => of_parent[actors[track.actor].node_of(node).0],
            TrackKind::Scale(node) => actors[track.actor].model.nodes[node].rest.scale.abs().min_element().recip(),
            TrackKind::Weights(..) | TrackKind::Place => 1.0,
        };
        let scales = tracks.iter().map(|track| (&track.name, scale(track)));
        let scaled = scales.filter(|(_, scale)| scale.is_normal() && (scale - 1.0).abs() > 1e-3);
        scaled.map(|(name, scale)| (name.clone(), scale)).collect()
    }
}

fn greatest_scale(curve: &Curve) -> f32 {
    let (per_key, start) = if curve.interpolation == Interpolation::Cubic { (9, 3) } else { (3, 0) };
    curve.values.chunks_exact(per_key).flat_map(|key| &key[start..start + 3]).fold(0.0, |most, own| own.abs().max(most))
}
