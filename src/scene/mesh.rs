//! Triangle meshes.

use crate::hash::Hash;
use crate::math::{Bounds, Vec2, Vec3};

/// Front faces wind anticlockwise. Fields are read-only, so that the hash and bounds stay true.
#[derive(Debug)]
pub struct Mesh {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    uvs: Vec<Vec2>,
    triangles: Vec<[u32; 3]>,
    hash: Hash,
    bounds: Option<Bounds>,
}

impl Mesh {
    /// The three lists are equally long, and the triangles index them. Vertices that no triangle
    /// uses are dropped, unless there are no triangles: points and lines are kept for their bounds.
    pub fn new(
        mut positions: Vec<Vec3>,
        mut normals: Vec<Vec3>,
        mut uvs: Vec<Vec2>,
        mut triangles: Vec<[u32; 3]>,
    ) -> Self {
        let mut used = triangles.as_flattened().to_vec();
        used.sort_unstable();
        used.dedup();
        if !used.is_empty() && used.len() < positions.len() {
            (positions, normals, uvs) = (pick(&positions, &used), pick(&normals, &used), pick(&uvs, &used));
            for index in triangles.as_flattened_mut() {
                *index = used.partition_point(|other| other < index) as u32;
            }
        }
        let numbers = (positions.iter().chain(&normals).flat_map(Vec3::to_array))
            .chain(uvs.iter().flat_map(Vec2::to_array))
            .map(f32::to_bits)
            .chain(triangles.as_flattened().iter().copied());
        let hash = Hash::of(&numbers.flat_map(u32::to_le_bytes).collect::<Vec<u8>>());
        let bounds = Bounds::around(positions.iter().copied());
        Self { positions, normals, uvs, triangles, hash, bounds }
    }

    /// Gives each triangle vertices of its own, with the triangle's normal.
    pub fn faceted(positions: &[Vec3], uvs: &[Vec2], triangles: &[[u32; 3]]) -> Self {
        let corners = triangles.as_flattened();
        let positions = pick(positions, corners);
        let faces = positions.as_chunks().0.iter();
        let normals = faces.flat_map(|&[a, b, c]| [(b - a).cross(c - a).normalize_or(Vec3::Y); 3]).collect();
        let triangles = (0..triangles.len() as u32).map(|n| [3 * n, 3 * n + 1, 3 * n + 2]).collect();
        Self::new(positions, normals, pick(uvs, corners), triangles)
    }

    /// A smooth sheet through rows of points, which shows a whole texture. Seen from the front, the
    /// first row is at the top and runs from left to right. Diagonals alternate, so it has no grain.
    pub fn grid(positions: Vec<Vec3>, columns: usize) -> Self {
        let (across, down) = (columns as u32, (positions.len() / columns) as u32);
        let cells = (0..down - 1).flat_map(|row| (0..across - 1).map(move |column| (row, column)));
        let triangles = cells.flat_map(|(row, column)| {
            let [a, b, c, d] = [0, across, across + 1, 1].map(|corner| row * across + column + corner);
            if (row + column) % 2 == 0 { [[a, b, c], [a, c, d]] } else { [[a, b, d], [b, c, d]] }
        });
        let triangles: Vec<[u32; 3]> = triangles.collect();
        let mut normals = vec![Vec3::ZERO; positions.len()];
        for triangle in &triangles {
            let [a, b, c] = triangle.map(|index| positions[index as usize]);
            triangle.iter().for_each(|&index| normals[index as usize] += (b - a).cross(c - a));
        }
        let normals = normals.into_iter().map(|sum| sum.normalize_or(Vec3::Y)).collect();
        let uv = |n: u32| Vec2::new((n % across) as f32 / (across - 1) as f32, (n / across) as f32 / (down - 1) as f32);
        Self::new(positions, normals, (0..across * down).map(uv).collect(), triangles)
    }

    pub fn positions(&self) -> &[Vec3] {
        &self.positions
    }

    pub fn normals(&self) -> &[Vec3] {
        &self.normals
    }

    /// The origin is the texture's top left corner.
    pub fn uvs(&self) -> &[Vec2] {
        &self.uvs
    }

    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    pub fn hash(&self) -> Hash {
        self.hash
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.bounds
    }
}

fn pick<T: Copy>(values: &[T], indices: &[u32]) -> Vec<T> {
    indices.iter().map(|&index| values[index as usize]).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unused_vertex_does_not_count() {
        let positions = vec![Vec3::ZERO, Vec3::splat(99.0), Vec3::X, Vec3::Y];
        let mesh = Mesh::new(positions, vec![Vec3::Z; 4], vec![Vec2::ZERO; 4], vec![[3, 0, 2]]);
        assert_eq!(mesh.bounds().unwrap().max, Vec3::new(1.0, 1.0, 0.0));
        assert_eq!(mesh.triangles()[0].map(|i| mesh.positions()[i as usize]), [Vec3::Y, Vec3::ZERO, Vec3::X]);
    }
}
