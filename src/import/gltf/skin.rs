//! Skins: their joints, and how much each vertex follows each.

use std::collections::BTreeSet;

use gltf::json::mesh::{Primitive, Semantic};
use gltf::json::{self, Index};

use super::document::{Document, attribute, name_or_number};
use super::tree::Tree;
use crate::diagnostic::Result;
use crate::import::Importer;
use crate::import::lint::Rule;
use crate::math::{Affine, Mat4};
use crate::scene::{Influence, Skin};

/// Weights of 8 bits miss a sum of 1 by less.
const UNEVEN_SUM: f32 = 0.02;

pub fn bone_names(document: &Document) -> Result<Vec<String>> {
    let joints: BTreeSet<_> = document.root.skins.iter().flat_map(|skin| &skin.joints).collect();
    let name = |&joint: &Index<_>| {
        let node: &gltf::json::Node = document.get("node", joint)?;
        Ok(name_or_number(&node.name, "node", joint.value()))
    };
    joints.into_iter().map(name).collect()
}

pub fn read(document: &Document, index: Index<json::Skin>, tree: &Tree) -> Result<Skin> {
    let skin = document.get("skin", index)?;
    let inverse_binds = match skin.inverse_bind_matrices {
        Some(accessor) => document.floats(accessor)?,
        None => vec![Mat4::IDENTITY.to_cols_array(); skin.joints.len()],
    };
    if inverse_binds.len() < skin.joints.len() {
        return Err(document.error(format!("skin {index} has fewer bind matrices than joints")));
    }
    let joints = skin.joints.iter().zip(inverse_binds).map(|(joint, inverse_bind)| {
        let node =
            tree.place_of(joint.value()).ok_or_else(|| document.error(format!("skin {index} has no node {joint}")))?;
        Ok((node, Affine::from_mat4(Mat4::from_cols_array(&inverse_bind))))
    });
    Ok(Skin { joints: joints.collect::<Result<_>>()? })
}

/// Every set of four, for `count` vertices and a skin of so many `joints`. Weights are scaled to sum to 1.
pub fn influences(
    document: &Document,
    (mesh, primitive): (Index<json::Mesh>, &Primitive),
    count: usize,
    joints: usize,
    importer: &mut Importer,
) -> Result<Vec<Vec<[Influence; 4]>>> {
    let (mut sets, mut totals) = (Vec::<Vec<[Influence; 4]>>::new(), vec![0.0; count]);
    let set = |n| attribute(primitive, Semantic::Joints(n)).zip(attribute(primitive, Semantic::Weights(n)));
    for (indices, weights) in (0..).map_while(set) {
        let (indices, weights) = (document.integers::<4>(indices)?, document.floats::<4>(weights)?);
        if indices.len() != count || weights.len() != count {
            return Err(document.error("the skin weights of a mesh differ in length from its positions"));
        }
        let four = |(indices, weights): ([u32; 4], [f32; 4])| {
            std::array::from_fn(|n| Influence { joint: indices[n], weight: weights[n].max(0.0) })
        };
        let set: Vec<[Influence; 4]> = indices.into_iter().zip(weights).map(four).collect();
        if let Some(lost) = set.iter().flatten().find(|by| by.weight > 0.0 && by.joint as usize >= joints) {
            return Err(document.error(format!("a vertex refers to joint {}, which its skin lacks", lost.joint)));
        }
        for (total, four) in totals.iter_mut().zip(&set) {
            *total += four.iter().map(|by| by.weight).sum::<f32>();
        }
        sets.push(set);
    }
    let uneven = totals.iter().filter(|&&total| total > 0.0 && (total - 1.0).abs() > UNEVEN_SUM).count();
    if uneven > 0 {
        let name = name_or_number(&document.get("mesh", mesh)?.name, "mesh", mesh.value());
        let fault =
            document.error(format!("the skin weights of `{name}` do not add up to 1, on {uneven} of its vertices"));
        importer.flag(Rule::SkinWeights, fault.help("normalise them"));
    }
    for set in &mut sets {
        for (four, &total) in set.iter_mut().zip(&totals).filter(|(_, total)| **total > 0.0) {
            four.iter_mut().for_each(|by| by.weight /= total);
        }
    }
    Ok(sets)
}
