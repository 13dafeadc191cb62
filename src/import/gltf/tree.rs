//! The node tree: checked to be one, and put in parent-first order.

use gltf::json::Node;

use super::document::Document;
use crate::diagnostic::Result;
use crate::math::{Affine, Mat4, Quat, Vec3, Vec4};

pub struct Tree {
    /// The default scene's nodes, depth first: each one's index in the file, and its parent's here.
    pub shown: Vec<(usize, Option<usize>)>,
    /// By index in the file.
    pub local: Vec<Affine>,
    /// By index in the file: to the model's origin, at rest.
    pub placed: Vec<Affine>,
}

impl Tree {
    pub fn read(document: &Document) -> Result<Self> {
        let root = &document.root;
        let mut has_parent = vec![false; root.nodes.len()];
        for &child in root.nodes.iter().flat_map(|node| node.children.iter().flatten()) {
            document.get("node", child)?;
            has_parent[child.value()] = true;
        }
        let roots: Vec<usize> = (0..root.nodes.len()).filter(|&index| !has_parent[index]).collect();
        let all = walk(document, &roots)?;
        if all.len() < root.nodes.len() {
            return Err(document.error("its nodes form a cycle: one of them is its own ancestor"));
        }

        let local: Vec<Affine> = root.nodes.iter().map(local_transform).collect();
        let mut placed = local.clone();
        for &(index, parent) in &all {
            if let Some(parent) = parent {
                placed[index] = placed[all[parent].0] * local[index];
            }
        }

        let scene = root.scene.map(|scene| document.get("scene", scene)).transpose()?.or(root.scenes.first());
        let shown = match scene {
            Some(scene) => {
                let checked = scene.nodes.iter().map(|&node| document.get("node", node).map(|_| node.value()));
                walk(document, &checked.collect::<Result<Vec<_>>>()?)?
            }
            None => all,
        };
        Ok(Self { shown, local, placed })
    }
}

fn walk(document: &Document, roots: &[usize]) -> Result<Vec<(usize, Option<usize>)>> {
    let nodes = &document.root.nodes;
    let (mut order, mut seen) = (Vec::new(), vec![false; nodes.len()]);
    let mut pending: Vec<(usize, Option<usize>)> = roots.iter().rev().map(|&index| (index, None)).collect();
    while let Some((index, parent)) = pending.pop() {
        if std::mem::replace(&mut seen[index], true) {
            return Err(document.error(format!("node {index} has two parents, or is its own ancestor")));
        }
        pending.extend(nodes[index].children.iter().flatten().rev().map(|child| (child.value(), Some(order.len()))));
        order.push((index, parent));
    }
    Ok(order)
}

fn local_transform(node: &Node) -> Affine {
    if let Some(matrix) = &node.matrix {
        return Affine::from_mat4(Mat4::from_cols_array(matrix));
    }
    let rotation = node.rotation.map_or(Vec4::W, |rotation| Vec4::from(rotation.0).normalize_or(Vec4::W));
    Affine::from_scale_rotation_translation(
        node.scale.map_or(Vec3::ONE, Vec3::from),
        Quat::from_vec4(rotation),
        node.translation.map_or(Vec3::ZERO, Vec3::from),
    )
}
