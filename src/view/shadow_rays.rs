//! Casts rays through a draw list, to say whose shadow lies on a pixel.

use super::draw::{Draw, Origin};
use super::draw_list::View;
use crate::math::{Vec3, Vec4};
use crate::scene::LightKind;

/// Of the way from the eye: a shadow ray starts this far off its surface.
const CLEARANCE: f32 = 1e-4;

impl View<'_> {
    /// The entities that stand between a light and what a pixel shows, each once.
    pub(crate) fn casters_at(&self, pixel: [u32; 2]) -> Vec<String> {
        let Some((point, clearance)) = self.surface_at(pixel) else { return Vec::new() };
        let mut casters = Vec::new();
        for light in self.lights.iter().filter(|light| light.shadows) {
            let (way, reach) = match light.kind {
                LightKind::Directional { direction } => (-direction, f32::INFINITY),
                LightKind::Point { position, .. } | LightKind::Spot { position, .. } => {
                    (position - point).normalize_and_length()
                }
            };
            let casting = self.draws.iter().filter(|draw| draw.casts_shadow && draw.material.casts_shadow());
            let blocking =
                casting.filter(|draw| hit(draw, point + way * clearance, way).is_some_and(|far| far < reach));
            casters.extend(blocking.map(|draw| draw.entity.to_owned()));
        }
        casters.sort();
        casters.dedup();
        casters
    }

    fn surface_at(&self, pixel: [u32; 2]) -> Option<(Vec3, f32)> {
        let [x, y] = [0, 1].map(|axis| 2.0 * (pixel[axis] as f32 + 0.5) / self.frustum.size[axis] as f32 - 1.0);
        let from_clip = self.frustum.to_clip.as_dmat4().inverse();
        let [near, deeper] =
            [1.0, 0.5].map(|depth| from_clip * Vec4::new(x, -y, depth, 1.0).as_dvec4()).map(|at| at.truncate() / at.w);
        let (start, way) = (near.as_vec3(), (deeper - near).try_normalize()?.as_vec3());
        let solid =
            self.draws.iter().filter(|draw| draw.origin != Origin::Overlay && !draw.material.transparency.blends());
        let far = solid.filter_map(|draw| hit(draw, start, way)).reduce(f32::min)?;
        Some((start + way * far * (1.0 - CLEARANCE), far * CLEARANCE))
    }
}

/// How far along a ray of unit length the nearest triangle of a draw is, from either side.
fn hit(draw: &Draw, start: Vec3, way: Vec3) -> Option<f32> {
    let (centre, radius) = draw.sphere();
    // With room for the rounding of the sphere.
    if (centre - start).reject_from_normalized(way).length() > radius * 1.01 {
        return None;
    }
    let to_own = draw.drawn().inverse();
    let (start, way, points) = (to_own.transform_point3(start), to_own.transform_vector3(way), draw.mesh.positions());
    let crossings = draw.mesh.triangles().iter().filter_map(|triangle| {
        let [a, b, c] = triangle.map(|index| points[index as usize] - start);
        let sides = [a.cross(b), b.cross(c), c.cross(a)].map(|edge| edge.dot(way));
        let is_inside = sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0);
        let normal = (b - a).cross(c - a);
        Some(a.dot(normal) / way.dot(normal)).filter(|&far| is_inside && far > 0.0 && far.is_finite())
    });
    crossings.reduce(f32::min)
}
