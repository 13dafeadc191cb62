//! What every importer gives: a node tree with meshes and materials.

use std::sync::Arc;

use super::{Material, Mesh};
use crate::math::{Affine, Bounds, Vec3};

#[derive(Debug, Default)]
pub struct Model {
    /// Parents first.
    pub nodes: Vec<ModelNode>,
    /// The names of the nodes that are joints of a skin.
    pub bones: Vec<String>,
    /// The names of the file's animations.
    pub clips: Vec<String>,
}

#[derive(Debug)]
pub struct ModelNode {
    pub name: String,
    pub parent: Option<usize>,
    pub local: Affine,
    pub parts: Vec<Part>,
}

impl ModelNode {
    pub fn triangle_count(&self) -> usize {
        self.parts.iter().map(|part| part.mesh.triangles().len()).sum()
    }
}

/// Triangles that share a material. Instances share the mesh.
#[derive(Clone, Debug)]
pub struct Part {
    pub mesh: Arc<Mesh>,
    pub material: Arc<Material>,
}

impl Model {
    /// Every node's transform to the model's origin, at rest.
    pub fn rest_pose(&self) -> Vec<Affine> {
        let mut placed: Vec<Affine> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            placed.push(node.parent.map_or(node.local, |parent| placed[parent] * node.local));
        }
        placed
    }

    /// Every instance of every mesh, at rest.
    pub fn placed_meshes(&self) -> impl Iterator<Item = (Affine, &Mesh)> {
        let nodes = self.rest_pose().into_iter().zip(&self.nodes);
        nodes.flat_map(|(transform, node)| node.parts.iter().map(move |part| (transform, &*part.mesh)))
    }

    /// Every vertex, at rest.
    pub fn points(&self) -> impl Iterator<Item = Vec3> {
        self.placed_meshes()
            .flat_map(|(transform, mesh)| mesh.positions().iter().map(move |&point| transform.transform_point3(point)))
    }

    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around(self.points())
    }

    pub fn triangle_count(&self) -> usize {
        self.nodes.iter().map(ModelNode::triangle_count).sum()
    }
}
