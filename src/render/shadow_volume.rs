//! Builds the volume that a light's casters shade, for depth-fail stencil counting. Needs no GPU.
//!
//! Every triangle is turned to face the light and given a closed volume of its own, so a mesh need
//! not be closed or manifold. Where two triangles share an edge, their sides cancel and are left out.

use std::collections::BTreeMap;

use super::draw_list::{Draw, DrawList};
use crate::hash::Hash;
use crate::math::{Affine, Vec3, Vec4};
use crate::scene::{Light, LightKind, Mesh};

/// An orthographic view cannot show points at infinity, so there a volume ends this many view
/// depths away: far enough that its far cap clears the scene unless a light all but touches a caster.
const FINITE_LENGTH_IN_VIEW_DEPTHS: f32 = 100.0;

/// In world space, wound outwards.
#[derive(Default)]
pub struct Volume {
    pub vertices: Vec<[f32; 4]>,
    /// The casters' own triangles.
    pub near_caps: Vec<[u32; 3]>,
    pub sides_and_far_caps: Vec<[u32; 3]>,
}

/// Remembers how each mesh's triangles meet.
#[derive(Default)]
pub struct Casters(BTreeMap<Hash, Topology>);

impl Casters {
    pub fn forget(&mut self, mesh: Hash) {
        self.0.remove(&mesh);
    }

    pub fn volume(&mut self, list: &DrawList, light: &Light) -> Volume {
        let mut volume = Volume::default();
        let rays = Rays { light: light.kind, length_m: list.view.depth_m.map(|d| d * FINITE_LENGTH_IN_VIEW_DEPTHS) };
        let casts =
            |draw: &&Draw| draw.casts_shadow && draw.material.casts_shadow() && !draw.mesh.triangles().is_empty();
        for draw in list.draws.iter().filter(|_| light.shadows).filter(casts) {
            if !list.view.planes_beyond(draw.sphere()).any(|plane| rays.lead_away_from(plane)) {
                let topology = self.0.entry(draw.mesh.hash()).or_insert_with(|| Topology::of(&draw.mesh));
                topology.extrude(draw.drawn(), &rays, &mut volume);
            }
        }
        volume
    }
}

struct Rays {
    light: LightKind,
    /// `None` is endless.
    length_m: Option<f32>,
}

impl Rays {
    fn direction_at(&self, point: Vec3) -> Vec3 {
        match self.light {
            LightKind::Directional { direction } => direction,
            LightKind::Point { position, .. } | LightKind::Spot { position, .. } => point - position,
        }
    }

    /// Whether the shadow of something outside a plane of the view stays outside it.
    fn lead_away_from(&self, plane: Vec4) -> bool {
        match self.light {
            LightKind::Directional { direction } => plane.truncate().dot(direction) <= 0.0,
            LightKind::Point { position, .. } | LightKind::Spot { position, .. } => {
                plane.dot(position.extend(1.0)) >= 0.0
            }
        }
    }

    fn end_of(&self, point: Vec3) -> Vec4 {
        let direction = self.direction_at(point);
        match self.length_m {
            Some(length) => (point + direction.normalize_or_zero() * length).extend(1.0),
            None => direction.extend(0.0),
        }
    }

    /// Endless parallel rays all end in one point, so there is no far cap and a side is one triangle.
    fn meet(&self) -> bool {
        self.length_m.is_none() && matches!(self.light, LightKind::Directional { .. })
    }
}

/// A mesh with equal positions welded, so that seams in its normals and UVs are not edges.
struct Topology {
    points: Vec<Vec3>,
    triangles: Vec<[u32; 3]>,
    /// Each with its lower point first.
    edges: Vec<[u32; 2]>,
    /// For each triangle, the indices in `edges` of its sides.
    sides: Vec<[u32; 3]>,
}

impl Topology {
    fn of(mesh: &Mesh) -> Self {
        let keys: Vec<[u32; 3]> = mesh.positions().iter().map(|p| p.to_array().map(|n| (n + 0.0).to_bits())).collect();
        let (points, welded) = distinct(&keys);
        let triangles = mesh.triangles().iter().map(|triangle| triangle.map(|index| welded[index as usize]));
        let triangles: Vec<[u32; 3]> = triangles.filter(|[a, b, c]| a != b && b != c && c != a).collect();
        let sides = triangles.iter().flat_map(|&triangle| sides_of(triangle)).map(|[a, b]| [a.min(b), a.max(b)]);
        let (edges, sides) = distinct(&sides.collect::<Vec<_>>());
        Self {
            points: points.into_iter().map(|bits| Vec3::from_array(bits.map(f32::from_bits))).collect(),
            triangles,
            edges,
            sides: sides.as_chunks().0.to_vec(),
        }
    }

    fn extrude(&self, to_world: &Affine, rays: &Rays, volume: &mut Volume) {
        let points: Vec<Vec3> = self.points.iter().map(|&point| to_world.transform_point3(point)).collect();
        let first = volume.vertices.len() as u32;
        let (near, far) = (|point: u32| first + 2 * point, |point: u32| first + 2 * point + 1);
        volume.vertices.extend(points.iter().flat_map(|&p| [p.extend(1.0).to_array(), rays.end_of(p).to_array()]));

        // How many more lit faces run along each edge forwards than backwards.
        let mut surplus = vec![0_i32; self.edges.len()];
        for (&triangle, edges) in self.triangles.iter().zip(&self.sides) {
            let [a, b, c] = triangle.map(|point| points[point as usize]);
            let faces_light = (b - a).cross(c - a).dot(rays.direction_at(a)) < 0.0;
            for ([from, to], &edge) in sides_of(triangle).into_iter().zip(edges) {
                surplus[edge as usize] += if (from < to) == faces_light { 1 } else { -1 };
            }
            let [a, b, c] = if faces_light { triangle } else { [triangle[0], triangle[2], triangle[1]] };
            volume.near_caps.push([a, b, c].map(near));
            volume.sides_and_far_caps.extend((!rays.meet()).then(|| [c, b, a].map(far)));
        }
        for (&[a, b], surplus) in self.edges.iter().zip(surplus) {
            let halves = [[near(b), near(a), far(a)], [near(b), far(a), far(b)]];
            let halves = halves.map(|[p, q, r]| if surplus > 0 { [p, q, r] } else { [p, r, q] });
            for _ in 0..surplus.abs() {
                volume.sides_and_far_caps.extend(&halves[..if rays.meet() { 1 } else { 2 }]);
            }
        }
    }
}

fn sides_of([a, b, c]: [u32; 3]) -> [[u32; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

/// The distinct values in order, and where each of the given ones is among them.
fn distinct<T: Ord + Copy>(values: &[T]) -> (Vec<T>, Vec<u32>) {
    let mut sorted = values.to_vec();
    sorted.sort_unstable();
    sorted.dedup();
    let places = values.iter().map(|value| sorted.partition_point(|other| other < value) as u32).collect();
    (sorted, places)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::math::Vec2;
    use crate::scene::{Shape, Vertices};

    fn triangles_of(volume: &Volume) -> Vec<[u32; 3]> {
        [&volume.near_caps[..], &volume.sides_and_far_caps].concat()
    }

    fn volume_of(mesh: &Mesh, position: Vec3) -> Volume {
        let rays = Rays { light: LightKind::Point { position, range_m: None }, length_m: None };
        let mut volume = Volume::default();
        Topology::of(mesh).extrude(&Affine::IDENTITY, &rays, &mut volume);
        volume
    }

    #[test]
    fn a_box_lit_from_above_has_sides_only_under_the_edges_of_its_top() {
        let volume = volume_of(&Shape::Box { size: Vec3::ONE }.mesh(), Vec3::Y * 5.0);
        let (caps, sides) = (12 * 2, 4 * 2 * 2);
        assert_eq!(triangles_of(&volume).len(), caps + sides);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        /// Stencil counting is right exactly when the volume is closed: each edge is used as often
        /// in one direction as in the other.
        #[test]
        fn any_soup_of_triangles_gives_a_closed_volume(
            points in prop::array::uniform6(prop::array::uniform3(-2..3_i8)),
            triangles in prop::collection::vec(prop::array::uniform3(0..6_u32), 1..12),
            light in prop::array::uniform3(-3.0..3.0_f32),
        ) {
            let points = points.map(|point| Vec3::from_array(point.map(f32::from)));
            let vertices = Vertices::new(points.into(), vec![Vec3::Y; 6], vec![Vec2::ZERO; 6]);
            let volume = volume_of(&Mesh::new(vertices, triangles), light.into());
            let mut forwards: Vec<_> = triangles_of(&volume).iter().flat_map(|&triangle| sides_of(triangle)).collect();
            let mut backwards: Vec<_> = forwards.iter().map(|&[a, b]| [b, a]).collect();
            forwards.sort();
            backwards.sort();
            prop_assert_eq!(forwards, backwards);
        }
    }
}
