//! Ground from a grid of heights. One mesh serves for drawing and for collision.

use super::Mesh;
use crate::math::{Vec2, Vec3};

/// The most heights along a side.
pub const MAX_TERRAIN_SIDE: usize = 2049;

/// Centred in X and Z. The heights are rows along +Z of `columns` along +X, at least two of each.
pub fn terrain_mesh(size: Vec2, heights: &[f32], columns: usize) -> Mesh {
    let last = Vec2::new(columns as f32, (heights.len() / columns) as f32) - 1.0;
    let points = heights.iter().enumerate().map(|(n, &height)| {
        let level = (Vec2::new((n % columns) as f32, (n / columns) as f32) / last - 0.5) * size;
        Vec3::new(level.x, height, level.y)
    });
    Mesh::grid(points.collect(), columns)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_faces_up_with_rows_along_z() {
        let mesh = terrain_mesh(Vec2::new(4.0, 2.0), &[0.0, 0.0, 0.0, 2.0, 2.0, 2.0], 3);
        assert_eq!((mesh.positions()[2], mesh.positions()[3]), (Vec3::new(2.0, 0.0, -1.0), Vec3::new(-2.0, 2.0, 1.0)));
        assert!(
            mesh.vertices()
                .normals
                .iter()
                .all(|normal| normal.abs_diff_eq(Vec3::new(0.0, 1.0, -1.0).normalize(), 1e-6))
        );
    }
}
