//! Turns glTF's primitives into parts.

use std::collections::BTreeMap;
use std::sync::Arc;

use gltf::json::mesh::{Mode, Primitive, Semantic};
use gltf::json::validation::Checked;
use gltf::json::{self, Accessor, Index};

use super::document::Document;
use super::material::Materials;
use super::skin;
use crate::diagnostic::Result;
use crate::disk::Inputs;
use crate::import::MAX_VERTICES;
use crate::math::{Affine, Vec2, Vec3, is_mirrored, normal_matrix};
use crate::scene::{Mesh, Part};

pub struct Meshes<'a> {
    document: &'a Document,
    pub materials: Materials<'a>,
    rigid: BTreeMap<usize, Vec<Part>>,
    vertices_read: usize,
}

impl<'a> Meshes<'a> {
    pub fn new(document: &'a Document, inputs: &'a mut Inputs) -> Self {
        Self { document, materials: Materials::new(document, inputs), rigid: BTreeMap::new(), vertices_read: 0 }
    }

    /// Read once, and shared by all the nodes that show it.
    pub fn rigid(&mut self, mesh: Index<json::Mesh>) -> Result<Vec<Part>> {
        if !self.rigid.contains_key(&mesh.value()) {
            let parts = self.parts(mesh, None)?;
            self.rigid.insert(mesh.value(), parts);
        }
        Ok(self.rigid[&mesh.value()].clone())
    }

    /// With its vertices where these joint matrices put them.
    pub fn skinned(&mut self, mesh: Index<json::Mesh>, joints: &[Affine]) -> Result<Vec<Part>> {
        self.parts(mesh, Some(joints))
    }

    fn parts(&mut self, mesh: Index<json::Mesh>, joints: Option<&[Affine]>) -> Result<Vec<Part>> {
        let mut parts = Vec::new();
        for primitive in &self.document.get("mesh", mesh)?.primitives {
            // The specification says to skip a primitive without positions.
            let Some(positions) = attribute(primitive, Semantic::Positions) else { continue };
            let (material, uv_set) = self.materials.get(primitive.material)?;
            let mut geometry = Geometry::read(self.document, primitive, positions, uv_set)?;
            self.vertices_read += geometry.positions.len().max(geometry.indices.len());
            if self.vertices_read > MAX_VERTICES {
                return Err(self.document.error(format!("it is over the limit of {MAX_VERTICES} vertices")));
            }
            if let Some(joints) = joints {
                geometry.deform(&skin::vertex_matrices(self.document, primitive, geometry.positions.len(), joints)?);
            }
            parts.push(Part { mesh: Arc::new(geometry.into_mesh()), material });
        }
        Ok(parts)
    }
}

pub fn attribute(primitive: &Primitive, semantic: Semantic) -> Option<Index<Accessor>> {
    primitive.attributes.get(&Checked::Valid(semantic)).copied()
}

struct Geometry {
    positions: Vec<Vec3>,
    normals: Option<Vec<Vec3>>,
    uvs: Vec<Vec2>,
    indices: Vec<u32>,
    mode: Mode,
    mirrored: bool,
}

impl Geometry {
    fn read(document: &Document, primitive: &Primitive, positions: Index<Accessor>, uv_set: u32) -> Result<Self> {
        let vectors = |accessor| Ok(document.floats(accessor)?.into_iter().map(Vec3::from).collect::<Vec<_>>());
        let positions: Vec<Vec3> = vectors(positions)?;
        let count = positions.len();
        let normals = attribute(primitive, Semantic::Normals).map(vectors).transpose()?;
        let uvs: Vec<Vec2> = match attribute(primitive, Semantic::TexCoords(uv_set)) {
            Some(accessor) => document.floats(accessor)?.into_iter().map(Vec2::from).collect(),
            None => vec![Vec2::ZERO; count],
        };
        if uvs.len() != count || normals.as_ref().is_some_and(|normals| normals.len() != count) {
            return Err(document.error("the attributes of a mesh differ in length"));
        }
        let indices = match primitive.indices {
            Some(accessor) => document.integers::<1>(accessor)?.into_flattened(),
            None => (0..count as u32).collect(),
        };
        if let Some(index) = indices.iter().find(|&&index| index as usize >= count) {
            return Err(document.error(format!("a mesh with {count} vertices refers to vertex {index}")));
        }
        let Checked::Valid(mode) = primitive.mode else {
            return Err(document.error("a mesh has an unknown primitive mode"));
        };
        Ok(Self { positions, normals, uvs, indices, mode, mirrored: false })
    }

    fn deform(&mut self, matrices: &[Affine]) {
        for (position, matrix) in self.positions.iter_mut().zip(matrices) {
            *position = matrix.transform_point3(*position);
        }
        for (normal, matrix) in self.normals.iter_mut().flatten().zip(matrices) {
            *normal = (normal_matrix(matrix) * *normal).normalize_or_zero();
        }
        self.mirrored = matrices.iter().all(is_mirrored);
    }

    fn into_mesh(self) -> Mesh {
        let mut triangles = triangles_of(self.mode, &self.indices);
        if self.mirrored {
            triangles.iter_mut().for_each(|triangle| triangle.swap(1, 2));
        }
        if triangles.is_empty() {
            let points: Vec<Vec3> = self.indices.iter().map(|&index| self.positions[index as usize]).collect();
            let count = points.len();
            return Mesh::new(points, vec![Vec3::Y; count], vec![Vec2::ZERO; count], triangles);
        }
        match self.normals {
            Some(normals) => Mesh::new(self.positions, normals, self.uvs, triangles),
            None => Mesh::faceted(&self.positions, &self.uvs, &triangles),
        }
    }
}

fn triangles_of(mode: Mode, indices: &[u32]) -> Vec<[u32; 3]> {
    match mode {
        Mode::Triangles => indices.as_chunks().0.to_vec(),
        Mode::TriangleStrip => {
            indices.windows(3).enumerate().map(|(n, i)| [i[0], i[1 + n % 2], i[2 - n % 2]]).collect()
        }
        Mode::TriangleFan => indices.windows(3).map(|i| [i[1], i[2], indices[0]]).collect(),
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => Vec::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strips_and_fans_keep_one_winding() {
        assert_eq!(triangles_of(Mode::TriangleStrip, &[0, 1, 2, 3, 4]), [[0, 1, 2], [1, 3, 2], [2, 3, 4]]);
        assert_eq!(triangles_of(Mode::TriangleFan, &[0, 1, 2, 3]), [[1, 2, 0], [2, 3, 0]]);
    }
}
