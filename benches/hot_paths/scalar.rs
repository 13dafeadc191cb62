//! Skinning and a shadow volume in the plain way: one vertex, triangle and edge at a time, on one thread.
//! It finds its edges beforehand, as any engine would, and gives what simtest's own does for a point light.

use std::collections::BTreeMap;
use std::hint::black_box;

use glamx::{Affine3A, Mat3, Mat4, Vec3, Vec4};
use simtest::Figure;

pub struct Caster {
    figure: Figure,
    edges: Vec<[u32; 2]>,
    /// For each triangle, the places of its sides among those.
    sides: Vec<[usize; 3]>,
}

/// As for a frame, every mesh is skinned and kept, and then each gives a volume. Gives the number of their triangles.
pub fn skin_and_extrude(casters: &[Caster], light: Vec3) -> usize {
    let meshes: Vec<_> = black_box(casters.iter().map(Caster::skin).collect());
    casters.iter().zip(&meshes).map(|(caster, mesh)| black_box(caster.extrude(&mesh.0, light)).1.len()).sum()
}

impl Caster {
    /// The figure must have no seams.
    pub fn new(figure: Figure) -> Self {
        let (mut edges, mut known) = (Vec::new(), BTreeMap::new());
        let mut place = |[a, b]: [u32; 2]| {
            *known.entry([a.min(b), a.max(b)]).or_insert_with_key(|&edge| {
                edges.push(edge);
                edges.len() - 1
            })
        };
        let sides = figure.triangles.iter().map(|&[a, b, c]| [[a, b], [b, c], [c, a]].map(&mut place)).collect();
        Self { figure, edges, sides }
    }

    fn skin(&self) -> (Vec<Vec3>, Vec<Vec3>) {
        let Figure { positions, normals, influences, joints, .. } = &self.figure;
        let joints: Vec<Mat4> = joints.iter().map(|&joint| joint.into()).collect();
        let vertex = |n: usize| {
            let mut blend = Mat4::ZERO;
            for &(joint, weight) in influences[n].iter().filter(|(_, weight)| *weight > 0.0) {
                blend += joints[joint as usize] * weight;
            }
            let normal = Mat3::from_mat4(blend).inverse().transpose() * normals[n];
            (Affine3A::from_mat4(blend).transform_point3(positions[n]), normal.normalize_or_zero())
        };
        (0..positions.len()).map(vertex).unzip()
    }

    fn extrude(&self, positions: &[Vec3], light: Vec3) -> (Vec<Vec4>, Vec<[u32; 3]>) {
        let points: Vec<Vec3> = positions.iter().map(|&at| self.figure.to_world.transform_point3(at)).collect();
        let vertices = points.iter().flat_map(|&point| [point.extend(1.0), (point - light).extend(0.0)]).collect();
        let (near, far) = (|point: u32| 2 * point, |point: u32| 2 * point + 1);
        let (mut triangles, mut surplus) = (Vec::with_capacity(3 * self.sides.len()), vec![0_i32; self.edges.len()]);
        for (&[a, b, c], sides) in self.figure.triangles.iter().zip(&self.sides) {
            let (p, q, r) = (points[a as usize], points[b as usize], points[c as usize]);
            let is_lit = (q - p).cross(r - p).dot(p - light) < 0.0;
            for (forwards, &side) in [a < b, b < c, c < a].into_iter().zip(sides) {
                surplus[side] += if forwards == is_lit { 1 } else { -1 };
            }
            let (b, c) = if is_lit { (b, c) } else { (c, b) };
            triangles.push([near(a), near(b), near(c)]);
            triangles.push([far(c), far(b), far(a)]);
        }
        for (&[a, b], surplus) in self.edges.iter().zip(surplus) {
            let (a, b) = if surplus > 0 { (a, b) } else { (b, a) };
            for _ in 0..surplus.abs() {
                triangles.push([near(b), near(a), far(a)]);
                triangles.push([near(b), far(a), far(b)]);
            }
        }
        (vertices, triangles)
    }
}
