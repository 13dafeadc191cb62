//! The meshes that HPL1's shadow volumes cannot be built from.

use std::collections::{BTreeMap, BTreeSet};

use super::{Linter, Rule, point};
use crate::math::Vec3;
use crate::scene::ModelNode;

impl Linter<'_> {
    pub(super) fn shadows(&mut self) {
        let (model, mut seen) = (self.model, BTreeSet::new());
        if model.presets.casts_shadow == Some(false) {
            return;
        }
        for (node, placed) in model.nodes.iter().zip(model.rest_pose()).filter(|(node, _)| node.casts_shadow) {
            let placed = self.to_file * placed;
            // Instances would repeat their mesh's faults.
            if !seen.insert(node.parts.iter().map(|part| part.mesh.hash()).collect::<Vec<_>>()) {
                continue;
            }
            let surface = Surface::of(node);
            let mut flag = |rule, faults: &[Vec<u32>], [one, many]: [&str; 2], fix| {
                let Some(first) = faults.first() else { return };
                let middle =
                    first.iter().map(|&corner| surface.points[corner as usize]).sum::<Vec3>() / first.len() as f32;
                let (name, at) = (&node.name, point(placed.transform_point3(middle)));
                let cause = match faults.len() {
                    1 => format!("`{name}` has {one}, at {at}"),
                    count => format!("`{name}` has {count} {many}, the first at {at}"),
                };
                self.flag(rule, cause, fix);
            };
            flag(
                Rule::ShadowDuplicateFace,
                &surface.doubled,
                ["a triangle on the same three points as another", "triangles on the same three points as others"],
                "delete the doubles, or give a two-sided face some thickness",
            );
            let crowded = surface.edges.iter().filter(|&(_, &faces)| faces > 2).map(|(edge, _)| edge.to_vec());
            flag(
                Rule::ShadowNonManifoldEdge,
                &crowded.collect::<Vec<_>>(),
                ["an edge that over two triangles share", "edges that over two triangles share"],
                "delete the inner faces, or make the extra ones a mesh of their own",
            );
            if surface.is_closed_room() {
                let cause =
                    format!("`{}` is closed and faces inwards, so its shadow would cover everything", node.name);
                self.flag(
                    Rule::ShadowClosedRoom,
                    cause,
                    "flip its faces; for a room, cut an opening or split it into open meshes",
                );
            }
        }
    }
}

/// A node's shadow-casting triangles, with corners in the same place made one.
#[derive(Default)]
struct Surface {
    points: Vec<Vec3>,
    /// Without the doubled ones.
    triangles: Vec<[u32; 3]>,
    doubled: Vec<Vec<u32>>,
    /// How many triangles have each.
    edges: BTreeMap<[u32; 2], u32>,
}

impl Surface {
    fn of(node: &ModelNode) -> Self {
        let (mut surface, mut numbers, mut seen) = (Self::default(), BTreeMap::new(), BTreeSet::new());
        for mesh in node.parts.iter().filter(|part| part.material.casts_shadow()).map(|part| &part.mesh) {
            let number = |&point: &Vec3| {
                *numbers.entry((point + 0.0).to_array().map(f32::to_bits)).or_insert_with(|| {
                    surface.points.push(point);
                    surface.points.len() as u32 - 1
                })
            };
            let welded: Vec<u32> = mesh.positions().iter().map(number).collect();
            for triangle in mesh.triangles().iter().map(|triangle| triangle.map(|index| welded[index as usize])) {
                let mut sorted = triangle;
                sorted.sort_unstable();
                match sorted {
                    [a, b, c] if a == b || b == c => {}
                    _ if !seen.insert(sorted) => surface.doubled.push(triangle.into()),
                    [a, b, c] => {
                        for edge in [[a, b], [b, c], [a, c]] {
                            *surface.edges.entry(edge).or_default() += 1;
                        }
                        surface.triangles.push(triangle);
                    }
                }
            }
        }
        surface
    }

    fn is_closed_room(&self) -> bool {
        let corners =
            |triangle: &[u32; 3]| triangle.map(|index| (self.points[index as usize] - self.points[0]).as_dvec3());
        let volume: f64 = self.triangles.iter().map(corners).map(|[a, b, c]| a.dot(b.cross(c))).sum();
        volume < 0.0 && self.edges.values().all(|&faces| faces >= 2)
    }
}
