//! Extrudes one mesh away from a light, into a closed volume. Needs no GPU.
//!
//! Every triangle is turned to face the light and given a closed volume of its own, so a mesh need
//! not be closed or manifold. Where two triangles share an edge, their sides cancel and are left out.

use super::topology::Topology;
use crate::math::lanes::{Lanes, Vec3x4, four_from};
use crate::math::{Affine, Mat4, Vec3, Vec4};
use crate::scene::LightKind;

/// One caster's, in world space, wound outwards.
pub struct Volume {
    /// Its points, and then where the ray through each ends. W is 0 for an end at infinity.
    pub vertices: Vec<Lanes>,
    /// The caster's own triangles.
    pub near_caps: Vec<[u32; 3]>,
    pub sides_and_far_caps: Vec<[u32; 3]>,
    /// The sides under a silhouette, where a lit face meets a dark one. Each stands for one side of both their volumes.
    pub double_sides: Vec<[u32; 3]>,
}

impl Volume {
    pub fn triangle_count(&self) -> usize {
        self.near_caps.len() + self.sides_and_far_caps.len() + 2 * self.double_sides.len()
    }
}

pub struct Rays {
    pub light: LightKind,
    /// `None` is endless.
    pub length_m: Option<f32>,
}

impl Rays {
    fn directions_at(&self, points: Vec3x4) -> Vec3x4 {
        match self.light {
            LightKind::Directional { direction } => Vec3x4::splat(direction),
            LightKind::Point { position, .. } | LightKind::Spot { position, .. } => points - Vec3x4::splat(position),
        }
    }

    /// Whether the shadow of something outside a plane of the view stays outside it.
    pub fn lead_away_from(&self, plane: Vec4) -> bool {
        match self.light {
            LightKind::Directional { direction } => plane.truncate().dot(direction) <= 0.0,
            LightKind::Point { position, .. } | LightKind::Spot { position, .. } => {
                plane.dot(position.extend(1.0)) >= 0.0
            }
        }
    }

    /// Where the ray through each point ends.
    fn ends_of(&self, points: &[Lanes]) -> Vec<Lanes> {
        let directions = match self.light {
            LightKind::Directional { direction } => vec![padded(direction, 0.0); points.len()],
            LightKind::Point { position, .. } | LightKind::Spot { position, .. } => {
                points.iter().map(|&point| point - padded(position, 1.0)).collect()
            }
        };
        let Some(length) = self.length_m else { return directions };
        let unit = |direction: Lanes| Vec3::from_slice(direction.as_array()).normalize_or_zero();
        points.iter().zip(directions).map(|(&point, direction)| point + padded(unit(direction) * length, 0.0)).collect()
    }

    /// Endless parallel rays all end in one point, so there is no far cap and a side is one triangle.
    fn meet(&self) -> bool {
        self.length_m.is_none() && matches!(self.light, LightKind::Directional { .. })
    }
}

pub fn extrude(topology: &Topology, positions: &[Vec3], to_world: &Affine, rays: &Rays) -> Volume {
    let [x, y, z, origin] = Mat4::from(*to_world).to_cols_array_2d().map(Lanes::from);
    let mut vertices = Vec::with_capacity(2 * topology.sources.len());
    vertices.extend(topology.sources.iter().map(|&source| {
        let at = positions[source as usize];
        x * at.x + y * at.y + z * at.z + origin
    }));
    let lit = facing_light(&topology.triangles, &vertices, rays);
    let count = vertices.len() as u32;
    let far = |point: u32| count + point;
    vertices.extend(rays.ends_of(&vertices));

    // The lit triangles that have a neighbour in the dark.
    let (mut near_caps, mut rim) = (topology.triangles.clone(), Vec::new());
    for (triangle, ((cap, &[a, b, c]), &is_lit)) in near_caps.iter_mut().zip(&topology.neighbours).zip(&lit).enumerate()
    {
        if !is_lit {
            cap.swap(1, 2);
        } else if !(lit[a as usize] & lit[b as usize] & lit[c as usize]) {
            rim.push(triangle);
        }
    }
    let (mut rest, mut double_sides) = (vec![[0; 3]; if rays.meet() { 0 } else { near_caps.len() }], Vec::new());
    // The far caps are the near ones backwards as a whole, which turns each of them over.
    let corners = rest.as_flattened_mut().iter_mut().zip(near_caps.as_flattened().iter().rev());
    corners.for_each(|(corner, &near)| *corner = far(near));
    // `surplus` is how many more lit faces run along an edge forwards than backwards.
    let mut add_sides = |[a, b]: [u32; 2], surplus: i32| {
        let halves = [[b, a, far(a)], [b, far(a), far(b)]];
        let halves = halves.map(|[p, q, r]| if surplus > 0 { [p, q, r] } else { [p, r, q] });
        let side = &halves[..if rays.meet() { 1 } else { 2 }];
        (0..surplus.abs() / 2).for_each(|_| double_sides.extend(side));
        if surplus % 2 != 0 {
            rest.extend(side);
        }
    };
    for triangle in rim {
        for side in (0..3).filter(|&side| !lit[topology.neighbours[triangle][side] as usize]) {
            let (ends, forwards) = topology.edge(triangle as u32, side);
            add_sides(ends, if forwards { 2 } else { -2 });
        }
    }
    for edge in &topology.other_edges {
        let ways = edge.triangles.iter().map(|&(n, forwards)| if forwards == lit[n as usize] { 1 } else { -1 });
        add_sides(edge.ends, ways.sum());
    }
    Volume { vertices, near_caps, sides_and_far_caps: rest, double_sides }
}

fn padded(vector: Vec3, w: f32) -> Lanes {
    vector.extend(w).to_array().into()
}

/// For each triangle, and up to three more.
fn facing_light(triangles: &[[u32; 3]], points: &[Lanes], rays: &Rays) -> Vec<bool> {
    let fours = (0..triangles.len().div_ceil(4)).map(|n| {
        let [p, q, r, s] = four_from(triangles, 4 * n);
        let point = |index: u32| points[index as usize];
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
        [&volume.near_caps[..], &volume.sides_and_far_caps, &volume.double_sides, &volume.double_sides].concat()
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
