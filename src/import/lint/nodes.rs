//! The everyday faults of a model's tree: scales, names, and parts that have strayed.

use std::collections::BTreeSet;

use super::{Linter, Rule, point};
use crate::diagnostic::quoted_list;
use crate::math::{Vec3, is_mirrored, scale_of};
use crate::scene::ModelNode;

/// Centimetres taken for metres, or the other way about, and anything worse.
const WILD_SCALE: f32 = 99.0;
/// The longest side of anything but a map.
const PLAUSIBLE_M: std::ops::RangeInclusive<f32> = 0.001..=1000.0;
/// A part has strayed if it is so many times as far from the middle as all the rest reaches.
const STRAY: f32 = 20.0;

/// At rest, in the model's space.
struct Triangle {
    node: usize,
    middle: Vec3,
    longest_side_m: f32,
}

impl Linter<'_> {
    pub(super) fn hierarchy(&mut self, is_map: bool) {
        self.scales(is_map);
        self.names();
        self.stray_part();
    }

    fn scales(&mut self, is_map: bool) {
        let (model, placed) = (self.model, self.model.rest_pose());
        let bones = BTreeSet::from_iter(&model.bones);
        let is_top_bone = |&node: &usize| {
            bones.contains(&model.nodes[node].name)
                && !self.ancestors(node).take(1).any(|above| bones.contains(&model.nodes[above].name))
        };
        let rigid = model.limbs.iter().copied().filter(|&limb| model.nodes[limb].skin.is_none());
        let shown: Vec<usize> = rigid.chain((0..model.nodes.len()).filter(is_top_bone)).collect();
        let in_file = |node: usize| self.to_file * placed[node];
        let mirrored = Vec::from_iter(shown.iter().copied().filter(|&node| is_mirrored(&in_file(node))));
        let is_wild = |&node: &usize| {
            // A scale of 0 hides something until a clip shows it.
            let most = scale_of(&in_file(node)).max_element();
            most >= WILD_SCALE || most > 0.0 && most <= 1.0 / WILD_SCALE
        };
        let wild = Vec::from_iter(shown.iter().copied().filter(is_wild));
        if let Some(&first) = wild.first() {
            let cause = format!("{} is scaled by {}", self.nodes([first]), scale_of(&in_file(first)).max_element());
            let rest = if wild.len() > 1 {
                format!(", and {} as wildly", self.nodes(wild[1..].iter().copied()))
            } else {
                String::new()
            };
            self.flag(Rule::WildScale, cause + &rest, "apply the scale, and check the exporter's units");
        }
        if !mirrored.is_empty() {
            let cause = format!("a negative scale mirrors {}", self.nodes(mirrored));
            self.flag(Rule::NegativeScale, cause, "apply the scale, and recalculate the normals");
        }
        let size = model.bounds().map(|bounds| bounds.size()).filter(|_| !is_map);
        if let Some(size) = size.filter(|size| !PLAUSIBLE_M.contains(&size.max_element())) {
            self.flag(Rule::WildScale, format!("it is {} m long", size.max_element()), "check the exporter's units");
        }
    }

    fn names(&mut self) {
        let (model, nodes) = (self.model, &self.model.nodes);
        // A reader adds a namesake for a skinned mesh, and below a node that holds several things.
        let is_own = |node: &&ModelNode| {
            !node.name.is_empty()
                && node.skin.is_none()
                && node.parent.is_none_or(|parent| nodes[parent].name != node.name)
        };
        let lists = [
            ("nodes", Vec::from_iter(nodes.iter().filter(is_own).map(|node| &*node.name))),
            ("clips", model.clip_names()),
        ];
        for (what, names) in lists {
            let mut seen = BTreeSet::new();
            let repeated = BTreeSet::from_iter(names.into_iter().filter(|&name| !seen.insert(name)));
            if !repeated.is_empty() {
                let cause = format!("several of its {what} are called {}", quoted_list(repeated, 6));
                self.flag(Rule::DuplicateName, cause, "give each a name of its own, since engines find them by it");
            }
        }
    }

    fn stray_part(&mut self) {
        let mut triangles = Vec::new();
        for ((index, node), placed) in self.model.nodes.iter().enumerate().zip(self.model.rest_pose()) {
            for mesh in node.parts.iter().map(|part| &part.mesh) {
                for triangle in mesh.triangles() {
                    let [a, b, c] = triangle.map(|corner| placed.transform_point3(mesh.positions()[corner as usize]));
                    let longest_side_m = a.distance(b).max(b.distance(c)).max(c.distance(a));
                    triangles.push(Triangle { node: index, middle: (a + b + c) / 3.0, longest_side_m });
                }
            }
        }
        if triangles.is_empty() {
            return;
        }
        let half = (triangles.len() - 1) / 2;
        let median = |axis: usize| {
            let (_, median, _) =
                triangles.select_nth_unstable_by(half, |a, b| a.middle[axis].total_cmp(&b.middle[axis]));
            median.middle[axis]
        };
        let middle = Vec3::from([0, 1, 2].map(median));
        let clearance_m = |triangle: &Triangle| triangle.middle.distance(middle) - triangle.longest_side_m;
        triangles.sort_unstable_by(|a, b| clearance_m(a).total_cmp(&clearance_m(b)));
        let mut reach_m = 0.0_f32;
        for (number, triangle) in triangles.iter().enumerate() {
            let distance_m = triangle.middle.distance(middle);
            if number > half && clearance_m(triangle) > STRAY * reach_m {
                let (name, place) =
                    (self.nodes([triangle.node]), point(self.to_file.transform_point3(triangle.middle)));
                let cause = format!("a part of {name} lies at {place}, {distance_m:.0} m from the rest");
                return self.flag(Rule::StrayPart, cause, "delete it, or move it back");
            }
            reach_m = reach_m.max(distance_m + triangle.longest_side_m);
        }
    }
}
