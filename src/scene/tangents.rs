//! MikkTSpace tangents, which is what normal maps are baked against.

use bevy_mikktspace::{Geometry, Ops, TangentSpace, generate_tangents};

use super::{Primitive, RestMesh, UvTransform};
use crate::math::{Vec3, Vec4};

/// The UVs that tangents follow.
#[derive(Clone, Copy, Default)]
pub struct TangentBasis {
    pub uv_set: usize,
    /// What turns or mirrors them on the surface.
    pub turn: UvTransform,
}

impl RestMesh {
    /// Unless it has tangents of its own.
    pub fn add_tangents(&mut self, basis: TangentBasis) {
        if self.primitive != Primitive::Triangles || !self.vertices.tangents.is_empty() {
            return;
        }
        self.unweld();
        self.vertices.tangents = vec![Vec4::ZERO; self.vertices.positions.len()];
        self.vertices.has_derived_tangents = true;
        let uv_set = if self.vertices.uvs[basis.uv_set].is_empty() { 0 } else { basis.uv_set };
        let turn = Some(basis.turn).filter(|turn| *turn != UvTransform::default()).map(|turn| turn.rows());
        // Its error type has no values.
        drop(generate_tangents::<_, Portable>(&mut Corners { mesh: self, uv_set, turn }));
    }
}

struct Portable;

impl Ops for Portable {
    fn sqrt(number: f32) -> f32 {
        number.sqrt()
    }

    fn acos(number: f32) -> f32 {
        libm::acosf(number)
    }
}

struct Corners<'a> {
    mesh: &'a mut RestMesh,
    uv_set: usize,
    /// The rows of what turns or mirrors the map on the surface.
    turn: Option<[Vec3; 2]>,
}

impl Geometry<Portable> for Corners<'_> {
    fn num_faces(&self) -> usize {
        self.mesh.triangles.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.vertices.positions[3 * face + corner].into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.mesh.vertices.normals[3 * face + corner].normalize_or(Vec3::Y).into()
    }

    /// A normal map's green points up the image, against our V.
    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        let uv = self.mesh.vertices.uvs[self.uv_set][3 * face + corner];
        let [u, v] = self.turn.map_or(uv.into(), |rows| rows.map(|row| row.truncate().dot(uv)));
        [u, 1.0 - v]
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        self.mesh.vertices.tangents[3 * face + corner] = space.unwrap_or_default().tangent_encoded().into();
    }
}
