//! Meshes of triangles, lines or points.

use std::sync::Arc;

use bytemuck::cast_slice;

use crate::hash::{Hash, WordHasher};
use crate::math::{Bounds, Vec2, Vec3, Vec4};

/// Lists that are equally long, or empty where that is said to be allowed.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Vertices {
    /// In the mesh's own space.
    pub positions: Vec<Vec3>,
    /// Of unit length.
    pub normals: Vec<Vec3>,
    /// Two sets, of which the second may be empty. The origin is the texture's top left corner.
    pub uvs: [Vec<Vec2>; 2],
    /// May be empty. `w` is the sign of the bitangent.
    pub tangents: Vec<Vec4>,
    /// May be empty. Linear, with alpha.
    pub colors: Vec<Vec4>,
    /// Those that nothing draws, by their names in the file.
    pub(crate) others: Vec<(String, Attribute)>,
    /// These two say that simtest worked them out, since the file has none.
    pub(crate) has_derived_normals: bool,
    pub(crate) has_derived_tangents: bool,
}

/// Up to four numbers for each vertex.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Attribute {
    /// At least 1.
    pub width: u8,
    pub numbers: Vec<f32>,
}

impl Attribute {
    pub fn row(&self, vertex: u32) -> &[f32] {
        let width = usize::from(self.width);
        &self.numbers[vertex as usize * width..][..width]
    }

    fn pick(&self, indices: &[u32]) -> Self {
        Self { width: self.width, numbers: indices.iter().flat_map(|&index| self.row(index)).copied().collect() }
    }
}

impl Vertices {
    pub(crate) fn new(positions: Vec<Vec3>, normals: Vec<Vec3>, uvs: Vec<Vec2>) -> Self {
        Self { positions, normals, uvs: [uvs, Vec::new()], ..Self::default() }
    }

    pub(crate) fn pick(&self, indices: &[u32]) -> Self {
        Self {
            positions: pick(&self.positions, indices),
            normals: pick(&self.normals, indices),
            uvs: [0, 1].map(|set| pick(&self.uvs[set], indices)),
            tangents: pick(&self.tangents, indices),
            colors: pick(&self.colors, indices),
            others: self.others.iter().map(|(name, attribute)| (name.clone(), attribute.pick(indices))).collect(),
            ..*self
        }
    }
}

/// An empty list stays empty.
pub(super) fn pick<T: Copy>(values: &[T], indices: &[u32]) -> Vec<T> {
    indices.iter().filter_map(|&index| values.get(index as usize).copied()).collect()
}

/// What a mesh's vertices make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Primitive {
    /// As its indices say.
    Triangles,
    /// One for each two vertices.
    Lines,
    /// One for each vertex.
    Points,
}

impl Primitive {
    pub(crate) fn corners(self) -> u32 {
        match self {
            Self::Triangles => 3,
            Self::Lines => 2,
            Self::Points => 1,
        }
    }
}

/// Front faces wind anticlockwise. Fields are read-only, so that the hash and bounds stay true.
#[derive(Debug)]
pub struct Mesh {
    vertices: Vertices,
    primitive: Primitive,
    triangles: Arc<[[u32; 3]]>,
    hash: Hash,
    bounds: Option<Bounds>,
}

impl Mesh {
    /// The triangles index the vertices.
    pub(crate) fn new(vertices: Vertices, triangles: Vec<[u32; 3]>) -> Self {
        Self::of(Primitive::Triangles, vertices, triangles)
    }

    /// Lines and points have no triangles.
    pub(crate) fn of(primitive: Primitive, vertices: Vertices, triangles: impl Into<Arc<[[u32; 3]]>>) -> Self {
        let triangles = triangles.into();
        let Vertices { positions, normals, uvs, tangents, colors, .. } = &vertices;
        let lists = [
            cast_slice(positions),
            cast_slice(normals),
            cast_slice(&uvs[0]),
            cast_slice(&uvs[1]),
            cast_slice(tangents),
            cast_slice(colors),
        ];
        let mut hasher = WordHasher::default();
        for words in lists {
            hasher.add(words);
        }
        hasher.add(triangles.as_flattened());
        if primitive != Primitive::Triangles {
            hasher.add(&[primitive as u32]);
        }
        let bounds = Bounds::of(&vertices.positions);
        Self { vertices, primitive, triangles, hash: hasher.finish(), bounds }
    }

    /// One between each two of these points.
    pub(crate) fn of_lines(ends: Vec<Vec3>) -> Self {
        let count = ends.len();
        Self::of(Primitive::Lines, Vertices::new(ends, vec![Vec3::Y; count], vec![Vec2::ZERO; count]), Vec::new())
    }

    /// A smooth sheet through rows of points, which shows a whole texture. Seen from the front, the
    /// first row is at the top and runs from left to right. Diagonals alternate, so it has no grain.
    pub(crate) fn grid(positions: Vec<Vec3>, columns: usize) -> Self {
        let (across, down) = (columns as u32, (positions.len() / columns) as u32);
        let cells = (0..down - 1).flat_map(|row| (0..across - 1).map(move |column| (row, column)));
        let triangles = cells.flat_map(|(row, column)| {
            let [a, b, c, d] = [0, across, across + 1, 1].map(|corner| row * across + column + corner);
            if (row + column) % 2 == 0 { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] }
        });
        let triangles: Vec<[u32; 3]> = triangles.collect();
        let normals = normals_of(&positions, &triangles);
        let uv = |n: u32| Vec2::new((n % across) as f32 / (across - 1) as f32, (n / across) as f32 / (down - 1) as f32);
        Self::new(Vertices::new(positions, normals, (0..across * down).map(uv).collect()), triangles)
    }

    /// Skins and morphs have been applied to them.
    pub fn vertices(&self) -> &Vertices {
        &self.vertices
    }

    /// Those of its vertices.
    pub fn positions(&self) -> &[Vec3] {
        &self.vertices.positions
    }

    /// What they make.
    pub fn primitive(&self) -> Primitive {
        self.primitive
    }

    /// Indices of its vertices. Lines and points have none.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// It is the same for equal meshes, so that each need be uploaded only once.
    pub fn key(&self) -> u64 {
        self.hash.0
    }

    pub(crate) fn hash(&self) -> Hash {
        self.hash
    }

    pub(crate) fn bounds(&self) -> Option<Bounds> {
        self.bounds
    }
}

/// For each vertex, the mean normal of the triangles that use it.
pub(super) fn normals_of(positions: &[Vec3], triangles: &[[u32; 3]]) -> Vec<Vec3> {
    let mut normals = vec![Vec3::ZERO; positions.len()];
    for triangle in triangles {
        let [a, b, c] = triangle.map(|index| positions[index as usize]);
        triangle.iter().for_each(|&index| normals[index as usize] += (b - a).cross(c - a));
    }
    normals.into_iter().map(|sum| sum.normalize_or(Vec3::Y)).collect()
}
