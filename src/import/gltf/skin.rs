//! Skins, as far as they place a mesh at rest.

use std::collections::BTreeSet;

use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::{Index, Skin};

use super::document::{Document, name_or_number};
use super::mesh::attribute;
use crate::diagnostic::Result;
use crate::math::{Affine, Mat4};

pub fn bone_names(document: &Document) -> Result<Vec<String>> {
    let joints: BTreeSet<_> = document.root.skins.iter().flat_map(|skin| &skin.joints).collect();
    let name = |&joint: &Index<_>| {
        let node: &gltf::json::Node = document.get("node", joint)?;
        Ok(name_or_number(&node.name, "node", joint.value()))
    };
    joints.into_iter().map(name).collect()
}

/// For each joint, the transform from the mesh to the model when the nodes are `placed`.
pub fn rest_matrices(document: &Document, index: Index<Skin>, placed: &[Affine]) -> Result<Vec<Affine>> {
    let skin = document.get("skin", index)?;
    let inverse_binds = match skin.inverse_bind_matrices {
        Some(accessor) => document.floats(accessor)?,
        None => vec![Mat4::IDENTITY.to_cols_array(); skin.joints.len()],
    };
    if inverse_binds.len() < skin.joints.len() {
        return Err(document.error(format!("skin {index} has fewer bind matrices than joints")));
    }
    let matrices = skin.joints.iter().zip(inverse_binds).map(|(&joint, inverse_bind)| {
        document.get("node", joint)?;
        Ok(placed[joint.value()] * Affine::from_mat4(Mat4::from_cols_array(&inverse_bind)))
    });
    matrices.collect()
}

/// Each vertex's blend of the joints' matrices, with its weights scaled to sum to 1.
pub fn vertex_matrices(
    document: &Document,
    primitive: &Primitive,
    count: usize,
    joints: &[Affine],
) -> Result<Vec<Affine>> {
    let mut sums = vec![(Mat4::ZERO, 0.0); count];
    let set = |n| attribute(primitive, Semantic::Joints(n)).zip(attribute(primitive, Semantic::Weights(n)));
    for (indices, weights) in (0..).map_while(set) {
        let (indices, weights) = (document.integers::<4>(indices)?, document.floats::<4>(weights)?);
        if indices.len() != count || weights.len() != count {
            return Err(document.error("the skin weights of a mesh differ in length from its positions"));
        }
        for ((sum, total), (indices, weights)) in sums.iter_mut().zip(indices.into_iter().zip(weights)) {
            for (index, weight) in indices.into_iter().zip(weights).filter(|&(_, weight)| weight > 0.0) {
                let missing = || document.error(format!("a vertex refers to joint {index}, which its skin lacks"));
                *sum += Mat4::from(*joints.get(index as usize).ok_or_else(missing)?) * weight;
                *total += weight;
            }
        }
    }
    let blend = |(sum, total): (Mat4, f32)| if total > 0.0 { Affine::from_mat4(sum / total) } else { Affine::IDENTITY };
    Ok(sums.into_iter().map(blend).collect())
}
