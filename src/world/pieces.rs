//! Cuts a mesh into convex pieces, so that a dynamic body can collide by it.
//!
//! Props are mostly built from separate convex parts, which are kept exactly. Only what is left
//! goes to parry's approximate decomposition (V-HACD).

use std::collections::BTreeMap;

use parry3d::shape::SharedShape;
use parry3d::transformation::vhacd::{VHACD, VHACDParameters};

use super::hull;
use super::solid::{SHEET_THICKNESS_M, flat_side};
use crate::math::{Bounds, Islands, Pose, Vec3, bits_of};

/// A mesh of more separate parts than this is foliage or loose triangles, and is cut as a whole.
const MOST_PARTS: usize = 128;

/// A dent shallower than this share of a part's size does not make it concave.
const SHALLOW: f32 = 0.002;

#[derive(Default)]
struct Part {
    points: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
}

pub fn compound(points: &[Vec3], triangles: &[[u32; 3]]) -> Option<SharedShape> {
    let mut parts = separate(points, triangles);
    if parts.len() > MOST_PARTS {
        parts = vec![Part { points: points.to_vec(), triangles: triangles.to_vec() }];
    }
    let clouds = parts.into_iter().flat_map(|part| if part.is_convex() { vec![part.points] } else { part.cut() });
    let pieces: Vec<(Pose, SharedShape)> = clouds.filter_map(|cloud| Some((Pose::IDENTITY, piece(&cloud)?))).collect();
    (!pieces.is_empty()).then(|| SharedShape::compound(pieces))
}

/// A flat cloud becomes a sheet.
fn piece(cloud: &[Vec3]) -> Option<SharedShape> {
    if cloud.len() < 3 {
        return None;
    }
    match flat_side(cloud) {
        None => hull::of(cloud),
        Some(Vec3::ZERO) => None,
        Some(normal) => {
            let faces = |&point: &Vec3| [-0.5, 0.5].map(|side| point + normal * side * SHEET_THICKNESS_M);
            hull::of(&cloud.iter().flat_map(faces).collect::<Vec<_>>())
        }
    }
}

/// The sets of triangles that hang together by their corners.
fn separate(points: &[Vec3], triangles: &[[u32; 3]]) -> Vec<Part> {
    let mut first_at = BTreeMap::new();
    let welded: Vec<usize> =
        (0..).zip(points).map(|(n, point)| *first_at.entry(bits_of(*point)).or_insert(n)).collect();
    let corners = |triangle: &[u32; 3]| triangle.map(|index| welded[index as usize]);

    let mut islands = Islands::new(points.len());
    for [a, b, c] in triangles.iter().map(corners) {
        islands.join([a, b]);
        islands.join([a, c]);
    }
    let (mut parts, mut places) = (BTreeMap::<usize, Part>::new(), vec![None; points.len()]);
    for triangle in triangles.iter().map(corners) {
        let part = parts.entry(islands.first_of(triangle[0])).or_default();
        let triangle = triangle.map(|point| {
            *places[point].get_or_insert_with(|| {
                part.points.push(points[point]);
                part.points.len() as u32 - 1
            })
        });
        part.triangles.push(triangle);
    }
    parts.into_values().collect()
}

impl Part {
    /// Flat, or closed and behind every one of its faces. An open box is a container, not a block.
    fn is_convex(&self) -> bool {
        let slack = SHALLOW * Bounds::around(self.points.iter().copied()).map_or(0.0, |bounds| bounds.size().length());
        let is_outermost = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| self.points[index as usize]);
            let normal = (b - a).cross(c - a).normalize_or_zero();
            [normal, -normal].iter().any(|side| self.points.iter().all(|&point| (point - a).dot(*side) <= slack))
        };
        flat_side(&self.points).is_some() || self.is_closed() && self.triangles.iter().all(is_outermost)
    }

    fn is_closed(&self) -> bool {
        let edges = self.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).filter(|[a, b]| a != b);
        let mut uses = BTreeMap::<[u32; 2], u32>::new();
        edges.for_each(|[a, b]| *uses.entry([a.min(b), a.max(b)]).or_default() += 1);
        uses.values().all(|&count| count > 1)
    }

    fn cut(&self) -> Vec<Vec<Vec3>> {
        let parameters = VHACDParameters { max_convex_hulls: 64, ..VHACDParameters::default() };
        let cut = VHACD::decompose(&parameters, &self.points, &self.triangles, true);
        cut.compute_primitive_intersections(&self.points, &self.triangles)
    }
}
