//! Convex hulls that can be trusted.
//!
//! parry takes a thin cloud for a flat one, and merges faces that are within 1.5° of each other, so
//! that a finely divided ball loses all of them. Neither is reported, so each hull is checked.

use std::f32::consts::PI;

use parry3d::mass_properties::MassProperties;
use parry3d::shape::{ConvexPolyhedron, Shape as _, SharedShape};
use parry3d::transformation::try_convex_hull;

use crate::math::{Affine, Bounds, Mat3, Vec3, spread_of};

/// A cloud that is too fine keeps its outermost points in so many directions. With the first, a ball
/// is at most 0.4% of its radius too small.
const DIRECTIONS: [usize; 3] = [1024, 256, 64];

/// Merged faces overlap or leave gaps. While they enclose a hull's volume to within this share, it
/// collides well, since that goes by its points.
const LOSS: f32 = 0.5;

pub fn of(cloud: &[Vec3]) -> Option<SharedShape> {
    checked(cloud, &Affine::IDENTITY).or_else(|| by_way_of_a_cube(cloud)).map(SharedShape::new)
}

/// For a cloud that is too thin or too fine as it is.
fn by_way_of_a_cube(cloud: &[Vec3]) -> Option<ConvexPolyhedron> {
    let to_cube = stretch_to_cube(cloud)?;
    let stretched: Vec<Vec3> = cloud.iter().map(|&point| to_cube.transform_point3(point)).collect();
    let back = to_cube.inverse();
    let simplified = |&directions: &usize| checked(&outermost(&stretched, directions), &back);
    checked(&stretched, &back).or_else(|| DIRECTIONS.iter().find_map(simplified))
}

/// At a density of 1. A hull's come from its points, and not from its merged faces.
pub fn mass_properties(shape: &SharedShape) -> MassProperties {
    let rough = shape.mass_properties(1.0);
    let triangles = shape.as_convex_polyhedron().and_then(|hull| try_convex_hull(hull.points()).ok());
    let exact = triangles.map(|(points, triangles)| MassProperties::from_trimesh(1.0, &points, &triangles));
    // That of a sheet comes out flat.
    exact.filter(|exact| (rough.mass() / exact.mass() - 1.0).abs() < LOSS).unwrap_or(rough)
}

fn checked(cloud: &[Vec3], then: &Affine) -> Option<ConvexPolyhedron> {
    let (mut points, triangles) = try_convex_hull(cloud).ok()?;
    points.iter_mut().for_each(|point| *point = then.transform_point3(*point));
    let volume = MassProperties::from_trimesh(1.0, &points, &triangles).mass();
    let hull = ConvexPolyhedron::from_convex_mesh(points, &triangles).filter(|hull| hull.faces().len() >= 4)?;
    ((hull.mass_properties(1.0).mass() / volume - 1.0).abs() < LOSS).then_some(hull)
}

/// Makes a cloud about as thick as it is long and wide.
fn stretch_to_cube(cloud: &[Vec3]) -> Option<Affine> {
    let [along, normal] = spread_of(cloud);
    let (along, normal) = (along.try_normalize()?, normal.try_normalize()?);
    let turn = Mat3::from_cols(along, normal.cross(along), normal).transpose();
    let bounds = Bounds::around(cloud.iter().map(|&point| turn * point))?;
    let stretch = Affine::from_scale(bounds.size().recip()) * Affine::from_translation(-bounds.centre());
    Some(stretch * Affine::from_mat3(turn)).filter(Affine::is_finite)
}

/// In directions that are spread evenly, along a spiral.
fn outermost(cloud: &[Vec3], count: usize) -> Vec<Vec3> {
    let golden_angle = PI * (3.0 - 5_f32.sqrt());
    let farthest = (0..count).filter_map(|n| {
        let (rise, angle) = (1.0 - (2 * n + 1) as f32 / count as f32, golden_angle * n as f32);
        let direction = Vec3::new(libm::cosf(angle), 0.0, libm::sinf(angle)) * (1.0 - rise * rise).sqrt();
        let reach = |index: &usize| cloud[*index].dot(direction.with_y(rise));
        (0..cloud.len()).max_by(|a, b| reach(a).total_cmp(&reach(b)))
    });
    farthest.collect::<std::collections::BTreeSet<usize>>().into_iter().map(|index| cloud[index]).collect()
}

#[cfg(test)]
mod tests {
    use libm::{cosf, sinf};

    use super::*;

    fn volume(cloud: impl Iterator<Item = Vec3>) -> f32 {
        mass_properties(&of(&cloud.collect::<Vec<_>>()).unwrap()).mass()
    }

    #[test]
    fn a_finely_divided_ball_keeps_its_volume() {
        let ball = (0..=128).flat_map(|ring| (0..256).map(move |n| (ring as f32 * PI / 128.0, n as f32 * PI / 128.0)));
        let found = volume(ball.map(|(a, b)| Vec3::new(sinf(a) * cosf(b), cosf(a), sinf(a) * sinf(b))));
        assert!((found / (4.0 / 3.0 * PI) - 1.0).abs() < 0.01, "{found}");
    }

    #[test]
    fn a_wide_sheet_keeps_its_thickness() {
        for side in [1.0, 2.0, 10.0] {
            let corners =
                (0..8).map(|n| Vec3::new((n & 1) as f32 * side, (n >> 1 & 1) as f32 * side, (n >> 2) as f32 * 1e-3));
            let found = volume(corners);
            assert!((found / (side * side * 1e-3) - 1.0).abs() < 0.01, "{side}: {found}");
        }
    }
}
