//! A replay's meshes, each once and within a budget.

use std::collections::BTreeMap;

use bytemuck::cast_slice;
use serde::Serialize;

use crate::math::{Bounds, Vec3};
use crate::scene::{Influence, Mesh, Part, Primitive, Shape};

/// Of all meshes together: 3 MB once packed, at worst. A mesh that no longer fits is shown as its bounding box.
const MOST_WORDS: usize = 1_000_000;

#[derive(Default)]
pub struct Meshes {
    pub records: Vec<MeshRecord>,
    pub words: Vec<u32>,
    /// How many did not fit.
    pub simplified: usize,
    /// By a mesh's key, and whether it is skinned.
    known: BTreeMap<(u64, bool), usize>,
}

/// Its lists lie from `start` on: 3 floats for each vertex, its indices, and if it is skinned 4 joints and 4 weights for each vertex.
#[derive(Debug, Serialize)]
pub struct MeshRecord {
    start: usize,
    vertices: usize,
    indices: usize,
    /// 3 for triangles, 2 for lines and 1 for points.
    corners: u32,
    is_skinned: bool,
}

impl Meshes {
    pub fn rigid(&mut self, mesh: &Mesh) -> usize {
        self.add(mesh, &[])
    }

    pub fn skinned(&mut self, part: &Part, morph_weights: &[f32]) -> usize {
        match part.rest_mesh.as_deref().filter(|rest_mesh| !rest_mesh.influences.is_empty()) {
            Some(rest_mesh) => self.add(&rest_mesh.posed(morph_weights, &[]), &rest_mesh.influences[0]),
            None => self.rigid(&part.mesh),
        }
    }

    pub fn has_room(&self, mesh: &Mesh, is_skinned: bool) -> bool {
        let words = mesh.positions().len() * if is_skinned { 11 } else { 3 } + 3 * mesh.triangles().len();
        self.known.contains_key(&(mesh.key(), is_skinned)) || self.words.len() + words <= MOST_WORDS
    }

    /// A vertex that no joint weighs on follows its shape's last.
    pub fn add(&mut self, mesh: &Mesh, influences: &[[Influence; 4]]) -> usize {
        let key = (mesh.key(), !influences.is_empty());
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        match mesh.bounds() {
            Some(bounds) if !self.has_room(mesh, key.1) => self.add_box(bounds),
            _ => self.add_lists(mesh.positions(), mesh.primitive(), mesh.triangles(), influences),
        }
        self.known.insert(key, self.records.len() - 1);
        self.records.len() - 1
    }

    fn add_box(&mut self, bounds: Bounds) {
        let centred = Shape::Box { size: bounds.size() }.mesh();
        let corners = Vec::from_iter(centred.positions().iter().map(|&corner| corner + bounds.centre()));
        self.add_lists(&corners, Primitive::Triangles, centred.triangles(), &[]);
        self.simplified += 1;
    }

    fn add_lists(
        &mut self,
        points: &[Vec3],
        primitive: Primitive,
        triangles: &[[u32; 3]],
        influences: &[[Influence; 4]],
    ) {
        self.records.push(MeshRecord {
            start: self.words.len(),
            vertices: points.len(),
            indices: 3 * triangles.len(),
            corners: primitive.corners(),
            is_skinned: !influences.is_empty(),
        });
        self.words.extend(cast_slice(points));
        self.words.extend(triangles.as_flattened());
        for four in influences {
            self.words.extend(four.map(|by| (by.joint as f32).to_bits()));
            self.words.extend(four.map(|by| by.weight.to_bits()));
        }
    }
}
