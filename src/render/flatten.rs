//! Puts a shadow volume on the screen: projected, cut to the view and set back in depth. Needs no GPU.
//!
//! A driver would do all three, but each version with its own rounding, which flips a pixel here and there along
//! a shadow's edge.

use super::extrude::Volume;
use super::pipeline_kind::Counting;
use crate::math::lanes::Lanes;
use crate::math::{DVec2, DVec3, DVec4, Vec4};
use crate::view::Frustum;

/// A face is moved back by what its depth changes over a share of a pixel, which covers the rasteriser's snapping
/// of vertices to 1/256 pixel at any scale of scene. A near cap must lose to its caster, so it gets plenty.
const CAP_BIAS_PIXELS: f64 = 1.0 / 16.0;

/// With more, a side that is seen edge-on slips behind a distant surface and lets in a speck of light.
const SIDE_BIAS_PIXELS: f64 = 1.0 / 256.0;

/// The screen's area is 4, so this is a five-thousandth of a pixel at 4K. It is far above the rounding of the sum.
const NO_AREA: f64 = 1e-10;

/// The sides of the view and its near plane, facing inwards.
const PLANES: [DVec4; 5] = [
    DVec4::new(0.0, 0.0, -1.0, 1.0),
    DVec4::new(1.0, 0.0, 0.0, 1.0),
    DVec4::new(-1.0, 0.0, 0.0, 1.0),
    DVec4::new(0.0, 1.0, 0.0, 1.0),
    DVec4::new(0.0, -1.0, 0.0, 1.0),
];

/// Three corners for each triangle. X and Y are from -1 to 1, and depth may pass either end of its range.
pub struct Flat {
    pub near_caps: Vec<[f32; 3]>,
    pub sides_and_far_caps: Vec<[f32; 3]>,
    pub double_sides: Vec<[f32; 3]>,
    pub counting: Counting,
}

impl Flat {
    pub fn corner_count(&self) -> usize {
        self.near_caps.len() + self.sides_and_far_caps.len() + self.double_sides.len()
    }

    /// How much of the near plane is inside the volume. Elsewhere its front faces and its back faces cancel.
    fn open_area(&self) -> f64 {
        signed_area(&self.near_caps) + signed_area(&self.sides_and_far_caps) + 2.0 * signed_area(&self.double_sides)
    }
}

fn signed_area(corners: &[[f32; 3]]) -> f64 {
    let area = |triangle: &[[f32; 3]; 3]| {
        let [a, b, c] = triangle.map(|[x, y, _]| DVec2::new(x.into(), y.into()));
        (b - a).perp_dot(c - a) / 2.0
    };
    corners.as_chunks().0.iter().map(area).sum()
}

/// Without the triangles that lie behind all that can be drawn.
fn without_farthest(corners: &[[f32; 3]]) -> Vec<[f32; 3]> {
    let may_show = |triangle: &&[[f32; 3]; 3]| triangle.iter().any(|&[_, _, depth]| depth > 0.0);
    corners.as_chunks().0.iter().filter(may_show).flatten().copied().collect()
}

pub fn flatten(volume: &Volume, frustum: &Frustum) -> Flat {
    // A near cap must lose the depth test to the surface that casts it, although the two are transformed by
    // different roundings. Perspective depth is the inverse of distance, so this is 0.1 mm for each metre;
    // orthographic depth is a share of the view's depth.
    let (scale, offset) = if frustum.depth_m.is_none() { (1.0 - 1e-4, 0.0) } else { (1.0, -2e-6) };
    // What lies before an orthographic view's near plane is kept, and has the greatest depth.
    let (to_clip, planes) = (frustum.to_clip.as_dmat4(), &PLANES[usize::from(frustum.depth_m.is_some())..]);
    let project = |vertex: &Lanes| {
        let clip = to_clip * Vec4::from(vertex.to_array()).as_dvec4();
        let clip = clip.with_z(clip.z * scale + offset);
        (clip, planes.iter().zip(0..).map(|(plane, bit)| u8::from(plane.dot(clip) < 0.0) << bit).sum())
    };
    let points: Vec<(DVec4, u8)> = volume.vertices.iter().map(project).collect();
    let (mut polygon, mut spare) = (Vec::new(), Vec::new());
    let mut flattened = |triangles: &[[u32; 3]], bias_pixels: f64| {
        let mut corners = Vec::new();
        for triangle in triangles {
            let [(a, beyond_a), (b, beyond_b), (c, beyond_c)] = triangle.map(|index| points[index as usize]);
            if beyond_a & beyond_b & beyond_c != 0 {
                continue;
            }
            polygon.clear();
            polygon.extend([a, b, c]);
            if beyond_a | beyond_b | beyond_c != 0 {
                planes.iter().for_each(|&plane| cut(&mut polygon, &mut spare, plane));
            }
            let bias = bias_pixels * slope([a, b, c], frustum.size);
            let corner = |at: DVec4| {
                [(at.x / at.w).clamp(-1.0, 1.0), (at.y / at.w).clamp(-1.0, 1.0), at.z / at.w - bias].map(|n| n as f32)
            };
            corners.extend((2..polygon.len()).flat_map(|n| [0, n - 1, n].map(|n| corner(polygon[n]))));
        }
        corners
    };
    let mut flat = Flat {
        near_caps: flattened(&volume.near_caps, CAP_BIAS_PIXELS),
        sides_and_far_caps: flattened(&volume.sides_and_far_caps, SIDE_BIAS_PIXELS),
        double_sides: flattened(&volume.double_sides, SIDE_BIAS_PIXELS),
        counting: Counting::DepthFail,
    };
    if flat.open_area().abs() < NO_AREA {
        flat.counting = Counting::DepthPass;
        flat.sides_and_far_caps = without_farthest(&flat.sides_and_far_caps);
    }
    flat
}

/// Keeps what is inside a plane. An edge is always cut from its inner end, so both its faces get the very same point.
fn cut(polygon: &mut Vec<DVec4>, spare: &mut Vec<DVec4>, plane: DVec4) {
    std::mem::swap(polygon, spare);
    polygon.clear();
    for (n, &from) in spare.iter().enumerate() {
        let to = spare[(n + 1) % spare.len()];
        let crossing = |inner: DVec4, outer: DVec4| {
            inner + (outer - inner) * (plane.dot(inner) / (plane.dot(inner) - plane.dot(outer)))
        };
        match [from, to].map(|end| plane.dot(end) >= 0.0) {
            [true, true] => polygon.push(from),
            [true, false] => polygon.extend([from, crossing(from, to)]),
            [false, true] => polygon.push(crossing(to, from)),
            [false, false] => {}
        }
    }
}

/// How much a triangle's depth changes from one pixel to the next, at most. That of one seen edge-on is the whole range.
fn slope(corners: [DVec4; 3], size: [u32; 2]) -> f64 {
    // Its plane is z = p·x + q·y + r·w, for points at infinity too.
    let [a, b, c] = corners.map(|at| DVec3::new(at.x, at.y, at.w));
    let plane = (b.cross(c) * corners[0].z + c.cross(a) * corners[1].z + a.cross(b) * corners[2].z) / a.dot(b.cross(c));
    let steepest = (2.0 * plane.x.abs() / f64::from(size[0])).max(2.0 * plane.y.abs() / f64::from(size[1]));
    if steepest < 1.0 { steepest } else { 1.0 }
}
