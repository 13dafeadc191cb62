//! Skins and their vertices' weights: a model's own, and those that tie a rope or cloth to its particles.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::accessor;
use super::document::{Document, Usage};
use super::tree::Tree;
use crate::math::{Affine, Mat4};
use crate::scene::{Actor, Influence, Material, Part, RestMesh, Skin};
use crate::world::{Flexible, World};

pub struct Joint {
    /// In the file.
    node: usize,
    inverse_bind: Affine,
}

/// Gives a node its skin, and says how many joints that has. The error is a cause.
pub fn add(document: &mut Document, tree: &mut Tree, node: usize, joints: &[Joint]) -> Result<u16, String> {
    let Ok(count) = u16::try_from(joints.len()) else {
        return Err(format!("`{}` has more than {} joints", tree.name(node), u16::MAX));
    };
    let nodes: Vec<usize> = joints.iter().map(|joint| joint.node).collect();
    let matrices: Vec<f32> = joints.iter().flat_map(|joint| Mat4::from(joint.inverse_bind).to_cols_array()).collect();
    let matrices = accessor::floats(document, Usage::BindMatrices, 16, &matrices);
    tree.node(node)["skin"] = document.share("skins", json!({"joints": nodes, "inverseBindMatrices": matrices})).into();
    Ok(count)
}

/// The skin's own in their order, and a last one for any vertices that have no weight, which stay with `node`.
pub fn joints_of_model(tree: &mut Tree, node: usize, actor: &Actor, skin: &Skin, parts: &[&Part]) -> Vec<Joint> {
    let (mut joints, mut taken) = (Vec::new(), BTreeSet::new());
    for &(bone, inverse_bind) in &skin.joints {
        let mut bone = tree.of_node(actor.node_of(bone));
        // glTF lets a skin name a node only once.
        if !taken.insert(bone) {
            bone = tree.add_child(bone, &format!("{} (joint)", tree.name(bone)), &Affine::IDENTITY);
        }
        joints.push(Joint { node: bone, inverse_bind });
    }
    if joints.is_empty() || parts.iter().any(|part| part.rest_mesh.as_deref().is_none_or(has_unweighted_vertex)) {
        let node = tree.add_child(node, &format!("{} (joint)", tree.name(node)), &Affine::IDENTITY);
        joints.push(Joint { node, inverse_bind: Affine::IDENTITY });
    }
    joints
}

/// Its mesh in world space, in which each vertex follows one particle, and those as joints.
pub fn of_flexible(tree: &Tree, world: &World, flexible: &Flexible, material: &Material) -> (RestMesh, Vec<Joint>) {
    let mut joints = Vec::new();
    for &particle in &flexible.particles {
        let point = world.bodies[particle.0].pose.translation;
        joints.push(Joint { node: tree.of_body(particle), inverse_bind: Affine::from_translation(-point) });
    }
    let mut mesh = flexible.bound_mesh(&world.bodies);
    if let Some(basis) = material.tangent_basis() {
        mesh.add_tangents(basis);
    }
    (mesh, joints)
}

/// Adds `JOINTS_n` and `WEIGHTS_n`. A vertex with no weight follows the last joint.
pub fn add_influences(document: &mut Document, attributes: &mut Value, mesh: &RestMesh, joint_count: u16) {
    let (count, sets) = (mesh.vertices.positions.len(), mesh.influences.len().max(1));
    let mut joints = vec![vec![[0; 4]; count]; sets];
    let mut weights = vec![vec![[0.0; 4]; count]; sets];
    let mut merged = Vec::new();
    for vertex in 0..count {
        merge_influences(mesh, vertex, &mut merged);
        if merged.is_empty() {
            merged.push(Influence { joint: u32::from(joint_count) - 1, weight: 1.0 });
        }
        for (place, influence) in merged.iter().enumerate() {
            joints[place / 4][vertex][place % 4] = influence.joint as u16;
            weights[place / 4][vertex][place % 4] = influence.weight.min(1.0);
        }
    }
    for (set, (joints, weights)) in joints.iter().zip(&weights).enumerate() {
        attributes[format!("JOINTS_{set}")] = accessor::joints(document, joints).into();
        attributes[format!("WEIGHTS_{set}")] =
            accessor::floats(document, Usage::Vertices, 4, weights.as_flattened()).into();
    }
}

/// glTF lets a joint weigh on a vertex only once. The strongest come first, for engines that read one set.
fn merge_influences(mesh: &RestMesh, vertex: usize, merged: &mut Vec<Influence>) {
    merged.clear();
    for influence in influences_on(mesh, vertex) {
        match merged.iter_mut().find(|other| other.joint == influence.joint) {
            Some(other) => other.weight += influence.weight,
            None => merged.push(influence),
        }
    }
    merged.sort_by(|a, b| b.weight.total_cmp(&a.weight));
}

fn has_unweighted_vertex(mesh: &RestMesh) -> bool {
    (0..mesh.vertices.positions.len()).any(|vertex| influences_on(mesh, vertex).next().is_none())
}

fn influences_on(mesh: &RestMesh, vertex: usize) -> impl Iterator<Item = Influence> {
    mesh.influences.iter().flat_map(move |set| set[vertex]).filter(|influence| influence.weight > 0.0)
}
