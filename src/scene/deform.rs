//! Meshes that morph targets and skins change. That is done on the CPU, where shadow volumes need it.

use std::sync::Arc;

use super::mesh::{normals_of, pick};
use super::skinning::{Influence, skin};
use super::{Mesh, Primitive, TangentBasis, Vertices};
use crate::math::{Affine, Vec2, Vec3, Vec4};

/// A mesh as it was modelled.
#[derive(Clone, Debug)]
pub struct RestMesh {
    pub primitive: Primitive,
    pub vertices: Vertices,
    /// Every pose of it shares them.
    pub triangles: Arc<[[u32; 3]]>,
    /// Sets of four joints for each vertex. All of a vertex's weights sum to 1, or to 0.
    pub influences: Vec<Vec<[Influence; 4]>>,
    pub morphs: Vec<Morph>,
    /// It has no normals of its own, so each triangle shows its own, however it is moved.
    pub is_faceted: bool,
}

/// What a weight of 1 adds to each vertex. Any list may be empty.
#[derive(Clone, Debug, Default)]
pub struct Morph {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub tangents: Vec<Vec3>,
    pub colors: Vec<Vec4>,
    pub uvs: [Vec<Vec2>; 2],
}

/// Joints that are nodes of one model, each with the transform from the mesh into its frame.
#[derive(Debug)]
pub struct Skin {
    pub joints: Vec<(usize, Affine)>,
}

impl Skin {
    /// From the mesh as modelled to the space that the model's nodes are `placed` in.
    pub fn matrices(&self, placed: &[Affine]) -> Vec<Affine> {
        self.joints.iter().map(|&(node, inverse_bind)| placed[node] * inverse_bind).collect()
    }
}

impl Mesh {
    /// With MikkTSpace's tangents, unless it has its own.
    pub fn with_tangents(&self, basis: TangentBasis) -> Self {
        let mut rest_mesh = RestMesh::of(self);
        rest_mesh.add_tangents(basis);
        rest_mesh.posed(&[], &[])
    }
}

impl RestMesh {
    pub fn of(mesh: &Mesh) -> Self {
        let (vertices, triangles) = (mesh.vertices().clone(), mesh.triangles().into());
        Self {
            primitive: mesh.primitive(),
            vertices,
            triangles,
            influences: Vec::new(),
            morphs: Vec::new(),
            is_faceted: false,
        }
    }

    pub fn is_rigid(&self) -> bool {
        self.influences.is_empty() && self.morphs.is_empty()
    }

    /// Keeps these vertices, in this order. The caller sees to the triangles.
    pub fn pick(&mut self, indices: &[u32]) {
        self.vertices = self.vertices.pick(indices);
        self.influences.iter_mut().for_each(|set| *set = pick(set, indices));
        for Morph { positions, normals, tangents, colors, uvs } in &mut self.morphs {
            *colors = pick(colors, indices);
            uvs.iter_mut().for_each(|list| *list = pick(list, indices));
            [positions, normals, tangents].into_iter().for_each(|list| *list = pick(list, indices));
        }
    }

    /// Drops the vertices that no triangle uses, which must not count towards its bounds.
    pub fn compact(&mut self) {
        let mut used = self.triangles.as_flattened().to_vec();
        used.sort_unstable();
        used.dedup();
        if used.len() < self.vertices.positions.len() {
            self.pick(&used);
            for index in Arc::make_mut(&mut self.triangles).as_flattened_mut() {
                *index = used.partition_point(|other| other < index) as u32;
            }
        }
    }

    /// Gives each triangle vertices of its own.
    pub fn unweld(&mut self) {
        self.pick(self.triangles.clone().as_flattened());
        self.triangles = (0..self.triangles.len() as u32).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect();
    }

    /// Makes each triangle show its own normal.
    pub fn facet(&mut self) {
        self.unweld();
        self.vertices.normals = normals_of(&self.vertices.positions, &self.triangles);
        self.is_faceted = true;
        self.vertices.has_derived_normals = true;
    }

    /// Morphed by these weights, and then skinned by these joints' matrices if there are any.
    pub fn posed(&self, weights: &[f32], joints: &[Affine]) -> Mesh {
        let (mut vertices, mut triangles) = (self.vertices.clone(), self.triangles.clone());
        for (morph, &weight) in self.morphs.iter().zip(weights).filter(|&(_, &weight)| weight != 0.0) {
            vertices.positions.iter_mut().zip(&morph.positions).for_each(|(own, &by)| *own += by * weight);
            vertices.normals.iter_mut().zip(&morph.normals).for_each(|(own, &by)| *own += by * weight);
            vertices.tangents.iter_mut().zip(&morph.tangents).for_each(|(own, &by)| *own += (by * weight).extend(0.0));
            vertices.colors.iter_mut().zip(&morph.colors).for_each(|(own, &by)| *own += by * weight);
            for (own, by) in vertices.uvs.iter_mut().zip(&morph.uvs) {
                own.iter_mut().zip(by).for_each(|(own, &by)| *own += by * weight);
            }
        }
        if self.morphs.iter().any(|morph| !morph.colors.is_empty()) {
            vertices.colors.iter_mut().for_each(|color| *color = color.clamp(Vec4::ZERO, Vec4::ONE));
        }
        if !joints.is_empty() && !self.influences.is_empty() && skin(&mut vertices, &self.influences, joints) {
            triangles = triangles.iter().map(|&[a, b, c]| [a, c, b]).collect();
        }
        if self.is_faceted {
            vertices.normals = normals_of(&vertices.positions, &triangles);
        }
        Mesh::of(self.primitive, vertices, triangles)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unused_vertex_does_not_count() {
        let positions = vec![Vec3::ZERO, Vec3::splat(99.0), Vec3::X, Vec3::Y];
        let vertices = Vertices::new(positions, vec![Vec3::Z; 4], vec![Vec2::ZERO; 4]);
        let mut rest_mesh = RestMesh::of(&Mesh::new(vertices, vec![[3, 0, 2]]));
        rest_mesh.compact();
        let mesh = rest_mesh.posed(&[], &[]);
        assert_eq!(mesh.bounds().unwrap().max, Vec3::new(1.0, 1.0, 0.0));
        assert_eq!(mesh.triangles()[0].map(|i| mesh.positions()[i as usize]), [Vec3::Y, Vec3::ZERO, Vec3::X]);
    }

    #[test]
    fn under_a_stretching_joint_normals_stay_square_to_tangents() {
        let mut vertices = Vertices::new(vec![Vec3::X], vec![Vec3::new(1.0, 1.0, 0.0)], vec![Vec2::ZERO]);
        vertices.tangents = vec![Vec3::new(1.0, -1.0, 0.0).extend(1.0)];
        let mut rest_mesh = RestMesh::of(&Mesh::of(Primitive::Points, vertices, Vec::new()));
        rest_mesh.influences = vec![vec![[0, 1, 0, 0].map(|joint| Influence { joint, weight: 0.25 })]];
        let mesh = rest_mesh.posed(&[], &[Affine::IDENTITY, Affine::from_scale(Vec3::new(9.0, 1.0, 1.0))]);
        let Vertices { positions, normals, tangents, .. } = mesh.vertices();
        assert_eq!(positions[0], Vec3::X * 3.0);
        assert!(tangents[0].truncate().abs_diff_eq(Vec3::new(3.0, -1.0, 0.0).normalize(), 1e-6));
        assert!(normals[0].abs_diff_eq(Vec3::new(1.0, 3.0, 0.0).normalize(), 1e-6));
    }
}
