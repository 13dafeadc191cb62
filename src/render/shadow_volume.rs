//! Builds the volume that a light's casters shade, for depth-fail stencil counting. Needs no GPU.
//!
//! Every triangle is turned to face the light and given a closed volume of its own, so a mesh need
//! not be closed or manifold. Where two triangles share an edge, their sides cancel and are left out.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::draw_list::{Draw, DrawList};
use super::spread;
use super::topology::Topology;
use crate::hash::Hash;
use crate::math::lanes::{Lanes, Vec3x4, four_from};
use crate::math::{Affine, Vec3, Vec4};
use crate::scene::{Light, LightKind};

/// An orthographic view cannot show points at infinity, so there a volume ends this many view
/// depths away: far enough that its far cap clears the scene unless a light all but touches a caster.
const FINITE_LENGTH_IN_VIEW_DEPTHS: f32 = 100.0;

/// One caster's, in world space, wound outwards.
pub struct Volume {
    pub vertices: Vec<[f32; 4]>,
    /// The casters' own triangles.
    pub near_caps: Vec<[u32; 3]>,
    pub sides_and_far_caps: Vec<[u32; 3]>,
}

impl Volume {
    pub fn triangle_count(&self) -> usize {
        self.near_caps.len() + self.sides_and_far_caps.len()
    }
}

/// Remembers how the triangles meet in each mesh of one scene.
#[derive(Default)]
pub struct Casters(BTreeMap<Key, Topology>);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    Mesh(Hash),
    /// By its address, which is its own as long as the scene lasts.
    Pliable(usize),
}

impl Key {
    fn of(draw: &Draw) -> Self {
        draw.deformation
            .as_ref()
            .map_or(Self::Mesh(draw.mesh.hash()), |own| Self::Pliable(Arc::as_ptr(own.pliable).addr()))
    }
}

impl Casters {
    pub fn forget(&mut self, mesh: Hash) {
        self.0.remove(&Key::Mesh(mesh));
    }

    /// For each light, what `finish` makes of the volume of each caster whose shadow may be seen.
    pub fn volumes<T: Send>(&mut self, list: &DrawList, finish: impl Fn(Volume) -> T + Sync) -> Vec<Vec<T>> {
        let length_m = list.view.depth_m.map(|depth| depth * FINITE_LENGTH_IN_VIEW_DEPTHS);
        let casts =
            |draw: &&Draw| draw.casts_shadow && draw.material.casts_shadow() && !draw.mesh.triangles().is_empty();
        let of_light = |light: &Light| {
            let rays = Rays { light: light.kind, length_m };
            let may_show =
                |draw: &&Draw| !list.view.planes_beyond(draw.sphere()).any(|plane| rays.lead_away_from(plane));
            let casters: Vec<&Draw> =
                list.draws.iter().filter(|_| light.shadows).filter(casts).filter(may_show).collect();
            for draw in &casters {
                self.0.entry(Key::of(draw)).or_insert_with(|| match &draw.deformation {
                    Some(deformation) => Topology::of_pliable(deformation.pliable),
                    None => Topology::of(&draw.mesh),
                });
            }
            let volume = |draw: &Draw| extrude(&self.0[&Key::of(draw)], draw.mesh.positions(), draw.drawn(), &rays);
            spread::map(&casters, |draw| draw.mesh.positions().len(), |draw| finish(volume(draw)))
        };
        list.lights.iter().map(of_light).collect()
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

    fn directions_at(&self, points: Vec3x4) -> Vec3x4 {
        match self.light {
            LightKind::Directional { direction } => Vec3x4::splat(direction),
            LightKind::Point { position, .. } | LightKind::Spot { position, .. } => points - Vec3x4::splat(position),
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

fn extrude(topology: &Topology, positions: &[Vec3], to_world: &Affine, rays: &Rays) -> Volume {
    let ends = topology.sources.iter().map(|&source| {
        let point = to_world.transform_point3(positions[source as usize]);
        [point.extend(1.0).to_array(), rays.end_of(point).to_array()]
    });
    let ends: Vec<[[f32; 4]; 2]> = ends.collect();
    let (near, far) = (|point: u32| 2 * point, |point: u32| 2 * point + 1);
    let lit = facing_light(&topology.triangles, &ends, rays);

    let turned = topology.triangles.iter().zip(&lit).map(|(&[a, b, c], &is_lit)| {
        // Without a branch, which would be a guess for each triangle.
        let swap = (b ^ c) * u32::from(!is_lit);
        [near(a), near(b ^ swap), near(c ^ swap)]
    });
    let near_caps: Vec<[u32; 3]> = turned.collect();
    // The silhouette of a smooth mesh has far fewer edges than this leaves room for.
    let mut rest = Vec::with_capacity(near_caps.len() * if rays.meet() { 1 } else { 3 } / 2);
    if !rays.meet() {
        rest.extend(near_caps.iter().map(|&[a, b, c]| [c + 1, b + 1, a + 1]));
    }
    // `surplus` is how many more lit faces run along an edge forwards than backwards.
    let mut add_sides = |[a, b]: [u32; 2], surplus: i32| {
        let halves = [[near(b), near(a), far(a)], [near(b), far(a), far(b)]];
        let halves = halves.map(|[p, q, r]| if surplus > 0 { [p, q, r] } else { [p, r, q] });
        (0..surplus.abs()).for_each(|_| rest.extend(&halves[..if rays.meet() { 1 } else { 2 }]));
    };
    for hinge in &topology.hinges {
        let (forth, back) = (lit[hinge.triangles[0] as usize], lit[hinge.triangles[1] as usize]);
        if forth != back {
            add_sides(hinge.ends, if forth { 2 } else { -2 });
        }
    }
    for edge in &topology.other_edges {
        let ways = edge.triangles.iter().map(|&(n, forwards)| if forwards == lit[n as usize] { 1 } else { -1 });
        add_sides(edge.ends, ways.sum());
    }
    Volume { vertices: ends.into_flattened(), near_caps, sides_and_far_caps: rest }
}

/// For each triangle, and up to three more.
fn facing_light(triangles: &[[u32; 3]], ends: &[[[f32; 4]; 2]], rays: &Rays) -> Vec<bool> {
    let fours = (0..triangles.len().div_ceil(4)).map(|n| {
        let [p, q, r, s] = four_from(triangles, 4 * n);
        let point = |index: u32| Lanes::from(ends[index as usize][0]);
        let corner = |n: usize| Vec3x4::of_padded([point(p[n]), point(q[n]), point(r[n]), point(s[n])]);
        let (a, b, c) = (corner(0), corner(1), corner(2));
        let bits = (b - a).cross(c - a).dot(rays.directions_at(a)).simd_lt(Lanes::ZERO).to_bitmask();
        [bits & 1 != 0, bits & 2 != 0, bits & 4 != 0, bits & 8 != 0]
    });
    fours.collect::<Vec<_>>().into_flattened()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::math::Vec2;
    use crate::scene::{Mesh, Shape, Vertices};

    fn triangles_of(volume: &Volume) -> Vec<[u32; 3]> {
        [&volume.near_caps[..], &volume.sides_and_far_caps].concat()
    }

    fn volume_of(mesh: &Mesh, position: Vec3) -> Volume {
        let rays = Rays { light: LightKind::Point { position, range_m: None }, length_m: None };
        extrude(&Topology::of(mesh), mesh.positions(), &Affine::IDENTITY, &rays)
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
            let mut forwards: Vec<_> = triangles_of(&volume).iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
            let mut backwards: Vec<_> = forwards.iter().map(|&[a, b]| [b, a]).collect();
            forwards.sort();
            backwards.sort();
            prop_assert_eq!(forwards, backwards);
        }
    }
}
