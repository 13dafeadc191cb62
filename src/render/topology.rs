//! How the triangles of a mesh meet, which its silhouettes are found from. Needs no GPU.

use crate::math::Vec3;
use crate::scene::{Mesh, Pliable};

/// A mesh with its seams welded, so that a break in its normals or UVs is not an edge.
pub struct Topology {
    /// For each point, one of the vertices that are welded into it.
    pub sources: Vec<u32>,
    /// Of points.
    pub triangles: Vec<[u32; 3]>,
    /// The edges that two triangles run along in opposite directions, as nearly all do: the one that runs forwards,
    /// and the other.
    pub hinges: Vec<[u32; 2]>,
    /// For each of those. They are kept apart, since few are ever looked at.
    pub hinge_ends: Vec<[u32; 2]>,
    pub other_edges: Vec<Edge>,
}

pub struct Edge {
    pub ends: [u32; 2],
    /// Each with whether it runs forwards.
    pub triangles: Vec<(u32, bool)>,
}

impl Topology {
    pub fn of(mesh: &Mesh) -> Self {
        Self::welding(&Vec::from_iter(mesh.positions().iter().copied().map(bits)), mesh.triangles())
    }

    /// It holds in every pose, since only vertices that are moved alike are welded.
    pub fn of_pliable(pliable: &Pliable) -> Self {
        let key = |(n, &position): (usize, &Vec3)| {
            let morphs = pliable.morphs.iter().filter_map(|morph| morph.positions.get(n).copied()).map(bits);
            let influences = pliable.influences.iter().flat_map(|set| set[n]).filter(|by| by.weight > 0.0);
            let influences = influences.map(|by| (by.joint, by.weight.to_bits()));
            (bits(position), Vec::from_iter(influences), Vec::from_iter(morphs))
        };
        Self::welding(&Vec::from_iter(pliable.vertices.positions.iter().enumerate().map(key)), &pliable.triangles)
    }

    /// Vertices with equal keys become one point.
    fn welding<K: Ord>(keys: &[K], triangles: &[[u32; 3]]) -> Self {
        let mut order: Vec<u32> = (0..keys.len() as u32).collect();
        order.sort_by_key(|&vertex| &keys[vertex as usize]);
        let groups = order.chunk_by(|&a, &b| keys[a as usize] == keys[b as usize]);
        let mut groups: Vec<(u32, &[u32])> = (0..).zip(groups).collect();
        // Points keep the order of the vertices, in which neighbours lie near each other in memory.
        groups.sort_unstable_by_key(|(_, welded)| welded[0]);
        let mut points = vec![0; keys.len()];
        for (point, (_, welded)) in (0..).zip(&groups) {
            welded.iter().for_each(|&vertex| points[vertex as usize] = point);
        }
        let triangles = triangles.iter().map(|triangle| triangle.map(|vertex| points[vertex as usize]));
        let triangles: Vec<[u32; 3]> = triangles.filter(|[a, b, c]| a != b && b != c && c != a).collect();

        // An edge runs forwards from its lesser key, so that the order of the vertices decides nothing that is drawn.
        let side = |[from, to]: [u32; 2], triangle| {
            let forwards = groups[from as usize].0 < groups[to as usize].0;
            (if forwards { [from, to] } else { [to, from] }, forwards, triangle)
        };
        let sides =
            (0..).zip(&triangles).flat_map(|(n, &[a, b, c])| [[a, b], [b, c], [c, a]].map(|ends| side(ends, n)));
        let mut sides: Vec<([u32; 2], bool, u32)> = sides.collect();
        sides.sort_unstable();
        let (mut hinges, mut other_edges) = (Vec::new(), Vec::new());
        for along in sides.chunk_by(|a, b| a.0 == b.0) {
            match *along {
                [(ends, false, back), (_, true, forth)] => hinges.push(([forth, back], ends)),
                _ => other_edges.push(Edge {
                    ends: along[0].0,
                    triangles: along.iter().map(|&(_, forwards, triangle)| (triangle, forwards)).collect(),
                }),
            }
        }
        let (sources, (hinges, hinge_ends)) =
            (groups.iter().map(|(_, welded)| welded[0]).collect(), hinges.into_iter().unzip());
        Self { sources, triangles, hinges, hinge_ends, other_edges }
    }
}

/// Adding zero turns -0 into 0.
fn bits(vector: Vec3) -> [u32; 3] {
    vector.to_array().map(|number| (number + 0.0).to_bits())
}
