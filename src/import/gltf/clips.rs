//! Animations.

use std::sync::Arc;

use gltf::json::animation::{self, Animation, Channel};
use gltf::json::validation::Checked;

use super::document::{Document, name_or_number};
use super::tree::Tree;
use crate::diagnostic::Result;
use crate::import::limits::are_modest;
use crate::scene::{Clip, Curve, Interpolation, ModelNode, Property};

/// `limbs` are the nodes that show a mesh, each after the index in the file of the node that it came from, sorted.
pub fn read(document: &Document, tree: &Tree, nodes: &[ModelNode], limbs: &[(usize, usize)]) -> Result<Vec<Arc<Clip>>> {
    let mut clips = Vec::new();
    for (index, animation) in document.root.animations.iter().enumerate() {
        let (name, mut curves) = (name_or_number(&animation.name, "clip", index), Vec::new());
        for channel in &animation.channels {
            let Some(curve) = curve(document, animation, channel, &name)? else { continue };
            document.get("node", channel.target.node)?;
            let target = channel.target.node.value();
            let (width, moved) = match curve.property {
                Property::Weights => {
                    let morphed = morphed_limbs(target, nodes, limbs);
                    (morphed.first().map_or(0, |&node| nodes[node].weights.len()), morphed)
                }
                Property::Rotation => (4, Vec::from_iter(tree.place_of(target))),
                Property::Translation | Property::Scale => (3, Vec::from_iter(tree.place_of(target))),
            };
            let per_key = if curve.interpolation == Interpolation::Cubic { 3 * width } else { width };
            if !moved.is_empty() && curve.values.len() != per_key * curve.times_s.len() {
                return Err(document.error(format!("clip `{name}` does not have as many values as its keys need")));
            }
            curves.extend(moved.into_iter().map(|node| Curve { node, ..curve.clone() }));
        }
        clips.push(Arc::new(Clip { name, curves }));
    }
    Ok(clips)
}

/// Those with morph targets, of the limbs that came from this node of the file.
fn morphed_limbs(index: usize, nodes: &[ModelNode], limbs: &[(usize, usize)]) -> Vec<usize> {
    let first = limbs.partition_point(|&(from, _)| from < index);
    let own = limbs[first..].iter().take_while(|&&(from, _)| from == index);
    own.map(|&(_, node)| node).filter(|&node| !nodes[node].weights.is_empty()).collect()
}

/// Still without its node. `None` if it moves something that an extension defines.
fn curve(document: &Document, animation: &Animation, channel: &Channel, clip: &str) -> Result<Option<Curve>> {
    let fault = |cause: &str| document.error(format!("clip `{clip}` {cause}"));
    let sampler =
        animation.samplers.get(channel.sampler.value()).ok_or_else(|| fault("refers to a sampler that it lacks"))?;
    let (property, values) = match channel.target.path {
        Checked::Valid(animation::Property::Translation) => {
            (Property::Translation, document.floats::<3>(sampler.output)?.into_flattened())
        }
        Checked::Valid(animation::Property::Rotation) => {
            (Property::Rotation, document.floats::<4>(sampler.output)?.into_flattened())
        }
        Checked::Valid(animation::Property::Scale) => {
            (Property::Scale, document.floats::<3>(sampler.output)?.into_flattened())
        }
        Checked::Valid(animation::Property::MorphTargetWeights) => {
            (Property::Weights, document.floats::<1>(sampler.output)?.into_flattened())
        }
        Checked::Invalid => return Ok(None),
    };
    let interpolation = match sampler.interpolation {
        Checked::Valid(animation::Interpolation::Step) => Interpolation::Step,
        Checked::Valid(animation::Interpolation::Linear) => Interpolation::Linear,
        Checked::Valid(animation::Interpolation::CubicSpline) => Interpolation::Cubic,
        Checked::Invalid => return Err(fault("has an unknown kind of interpolation")),
    };
    let times_s = document.floats::<1>(sampler.input)?.into_flattened();
    if times_s.is_empty() || !times_s.is_sorted() {
        return Err(fault("has a curve with no keys, or with keys out of order"));
    }
    if !are_modest(values.iter().chain(&times_s)) {
        return Err(fault("has a number that is too large"));
    }
    Ok(Some(Curve { node: 0, property, interpolation, times_s, values }))
}
