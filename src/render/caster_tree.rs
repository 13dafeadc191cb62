//! The casters that rays are cast against, as `shadow_rays.wgsl` reads them. Needs no GPU.
//!
//! It is a tree of boxes, in the order of a walk. Each node has its least corner with the row at which it ends, then
//! its greatest corner with its kind. A branch's two children follow it, and a triangle's corners follow that.

use std::collections::BTreeMap;

use super::cut_outs::CutOut;
use crate::math::{Vec3, bits_of};
use crate::view::Draw;

const BRANCH: u32 = 0;
const SOLID_TRIANGLE: u32 = 1;
const CUT_TRIANGLE: u32 = 2;

#[derive(Default)]
pub struct CasterTree {
    /// The tree of the cut-outs, and then that of the rest.
    pub rows: Vec<[u32; 4]>,
    pub cut_outs_end: u32,
    pub masks: Vec<u8>,
}

struct Triangle {
    corners: [Vec3; 3],
    /// Each corner's UV and factor, and then its mask.
    cut: Option<[[u32; 4]; 4]>,
}

impl CasterTree {
    pub fn new(cut_outs: &[(&Draw, CutOut)], solids: &[&Draw]) -> Self {
        let (mut tree, mut starts, mut triangles) = (Self::default(), BTreeMap::new(), Vec::new());
        for (draw, cut_out) in cut_outs {
            let start = *starts.entry(cut_out.mask.key).or_insert_with(|| {
                let start = tree.masks.len() as u32;
                tree.masks.extend(&cut_out.mask.alpha);
                start
            });
            let mask = [start, cut_out.mask.size[0], cut_out.mask.size[1], cut_out.sampling()];
            for &triangle in draw.mesh.triangles() {
                let [a, b, c] = triangle.map(|vertex| row(cut_out.at(draw, vertex as usize), 0));
                triangles.push(Triangle { corners: corners(draw, triangle), cut: Some([a, b, c, mask]) });
            }
        }
        tree.masks.resize(tree.masks.len().next_multiple_of(4), 0);
        tree.add(&mut triangles);
        tree.cut_outs_end = tree.rows.len() as u32;

        triangles.clear();
        for draw in solids {
            let own = draw.mesh.triangles().iter();
            triangles.extend(own.map(|&triangle| Triangle { corners: corners(draw, triangle), cut: None }));
        }
        tree.add(&mut triangles);
        tree
    }

    fn add(&mut self, triangles: &mut [Triangle]) {
        if triangles.is_empty() {
            return;
        }
        let corners = triangles.iter().flat_map(|triangle| triangle.corners);
        let (least, most) = corners.fold((Vec3::MAX, Vec3::MIN), |(least, most), at| (least.min(at), most.max(at)));
        let first = self.rows.len();
        self.rows.extend([[0; 4]; 2]);
        let kind = if let [triangle] = triangles {
            self.rows.extend(triangle.corners.map(|corner| row(corner, 0)));
            self.rows.extend(triangle.cut.into_iter().flatten());
            if triangle.cut.is_some() { CUT_TRIANGLE } else { SOLID_TRIANGLE }
        } else {
            let (axis, half) = ((most - least).max_position(), triangles.len() / 2);
            let middle = |triangle: &Triangle| triangle.corners.iter().map(|corner| corner[axis]).sum::<f32>();
            triangles.select_nth_unstable_by(half, |a, b| middle(a).total_cmp(&middle(b)));
            let (before, after) = triangles.split_at_mut(half);
            self.add(before);
            self.add(after);
            BRANCH
        };
        // Wider than any rounding, so that the triangles alone decide.
        let margin = 1e-5 * least.abs().max(most.abs()).max_element();
        self.rows[first] = row(least - margin, self.rows.len() as u32);
        self.rows[first + 1] = row(most + margin, kind);
    }
}

fn corners(draw: &Draw, triangle: [u32; 3]) -> [Vec3; 3] {
    triangle.map(|vertex| draw.drawn().transform_point3(draw.mesh.positions()[vertex as usize]))
}

fn row(vector: Vec3, word: u32) -> [u32; 4] {
    let [x, y, z] = bits_of(vector);
    [x, y, z, word]
}
