//! Holds what a file would become to the limits, by its accessors' counts and before any of them is read.

use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{Accessor, Index};

use super::document::{Document, attribute};
use super::instances;
use super::tree::Tree;
use crate::diagnostic::{Excess, Result};
use crate::import::limits::{KEY_NUMBERS, NAME_BYTES, NODES, VERTICES, weight_of};

/// An index that is out of range counts for nothing here, and is refused by what follows it.
pub fn check(document: &Document, tree: &Tree) -> Result<()> {
    let (root, refuse) = (&document.root, |excess: Excess| excess.in_file(&document.path));
    let weight =
        |primitives: &[Primitive]| primitives.iter().map(|own| weight(document, own)).fold(0, usize::saturating_add);
    let weights: Vec<usize> = root.meshes.iter().map(|mesh| weight(&mesh.primitives)).collect();
    let (mut nodes, mut vertices, mut copies) = (NODES.tally(), VERTICES.tally(), vec![1; root.nodes.len()]);
    for &(index, _) in &tree.order[..tree.shown] {
        let node = &root.nodes[index];
        let lists = instances::accessors(document, node)?;
        let instances = lists.into_iter().map(|list| count(document, list)).max().unwrap_or(0);
        copies[index] = instances.max(1);
        let skin = node.skin.and_then(|skin| root.get(skin));
        let joints = skin.map_or(0, |skin| skin.joints.len().max(count(document, skin.inverse_bind_matrices)));
        let own = node.mesh.and_then(|mesh| weights.get(mesh.value())).map_or(0, |own| own.saturating_add(joints));
        NAME_BYTES.check(node.name.as_ref().map_or(0, String::len)).map_err(refuse)?;
        nodes.add(instances.saturating_add(1)).and(vertices.add_copies(own, copies[index])).map_err(refuse)?;
    }
    let mut numbers = KEY_NUMBERS.tally();
    for animation in &root.animations {
        for channel in &animation.channels {
            let Some(sampler) = animation.samplers.get(channel.sampler.value()) else { continue };
            let values = count(document, Some(sampler.output));
            // Each instance has its own copy of a curve of weights. No other value is wider than a rotation.
            let width = match channel.target.path {
                Checked::Valid(gltf::json::animation::Property::MorphTargetWeights) => {
                    copies.get(channel.target.node.value()).copied().unwrap_or(1)
                }
                _ => 4,
            };
            numbers.add(count(document, Some(sampler.input))).and(numbers.add_copies(values, width)).map_err(refuse)?;
        }
    }
    Ok(())
}

/// Each further set of skin weights takes as much room as a morph target.
pub fn weight(document: &Document, primitive: &Primitive) -> usize {
    let further_sets = (1..).map_while(|set| attribute(primitive, Semantic::Joints(set))).count();
    let [vertices, corners] =
        [attribute(primitive, Semantic::Positions), primitive.indices].map(|list| count(document, list));
    weight_of(vertices, corners, primitive.targets.as_ref().map_or(0, Vec::len) + further_sets)
}

/// One that claims more than its view has bytes for is damaged, and reading it says so.
fn count(document: &Document, accessor: Option<Index<Accessor>>) -> usize {
    let Some(accessor) = accessor.and_then(|index| document.root.get(index)) else { return 0 };
    let room = accessor.buffer_view.map_or(usize::MAX, |view| document.view(view).map_or(0, |(bytes, _)| bytes.len()));
    usize::try_from(accessor.count.0).unwrap_or(usize::MAX).min(room)
}
