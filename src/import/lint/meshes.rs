//! The everyday faults of meshes and their textures.

use std::collections::{BTreeMap, BTreeSet};

use super::{Linter, Rule};
use crate::diagnostic::quoted_list;
use crate::math::{Vec3, bits_of};
use crate::scene::{Mesh, Part, Slot};

/// Many GPUs take no longer side.
const MOST_SIDE: u32 = 8192;

/// A normal is against its face if it is over 120° from it. Smoothing round a sharp edge stays short of that.
const AGAINST_COSINE: f32 = -0.5;

/// A fault's rule, what one is called and what several are, how to fix it, and what counts it in a part.
type Check = (Rule, [&'static str; 2], &'static str, fn(&Part) -> usize);

const CHECKS: [Check; 5] = [
    (
        Rule::InvertedWinding,
        ["triangle that faces against its normals", "triangles that face against their normals"],
        "recalculate the normals, or flip those faces",
        against_normals,
    ),
    (
        Rule::ZeroNormals,
        ["vertex whose normal has no length", "vertices whose normals have no length"],
        "recalculate the normals",
        without_normals,
    ),
    (
        Rule::DegenerateFaces,
        ["triangle without area", "triangles without area"],
        "merge the vertices that coincide, and dissolve those faces",
        without_area,
    ),
    (
        Rule::CollapsedUvs,
        ["textured triangle whose UVs have no area", "textured triangles whose UVs have no area"],
        "unwrap it",
        collapsed_uvs,
    ),
    (
        Rule::SkinWeights,
        ["vertex that follows no bone", "vertices that follow no bone"],
        "give each a weight",
        unweighted,
    ),
];

impl Linter<'_> {
    pub(super) fn meshes(&mut self, is_map: bool) {
        let (model, mut seen) = (self.model, BTreeSet::new());
        for node in model.nodes.iter().filter(|node| !node.parts.is_empty() && node.particle_system.is_none()) {
            // Instances would repeat their mesh's faults.
            if !seen.insert(Vec::from_iter(node.parts.iter().map(|part| (part.mesh.hash(), &part.material.name)))) {
                continue;
            }
            for (rule, [one, many], fix, count) in CHECKS {
                match node.parts.iter().map(count).sum() {
                    0 => {}
                    1 => self.flag(rule, format!("`{}` has 1 {one}", node.name), fix),
                    count => self.flag(rule, format!("`{}` has {count} {many}", node.name), fix),
                }
            }
            // A room is meant to be seen from within, and one whose normals point out has been told of above.
            if !is_map && is_inside_out(&node.parts) && node.parts.iter().all(|part| against_normals(part) == 0) {
                let cause = format!("`{}` is closed, and faces inwards", node.name);
                self.flag(Rule::InvertedWinding, cause, "flip its faces, unless it is seen from within");
            }
        }
        self.textures();
    }

    fn textures(&mut self) {
        let mut users: BTreeMap<[u32; 2], BTreeSet<&str>> = BTreeMap::new();
        for material in self.model.materials() {
            for used in material.textures.iter().flatten() {
                users.entry(used.texture.image.size()).or_default().insert(&material.name);
            }
        }
        for ([width, height], materials) in users {
            let fault = if width.max(height) > MOST_SIDE {
                format!("is over {MOST_SIDE} pixels a side")
            } else if !width.is_power_of_two() || !height.is_power_of_two() {
                "is not a power of two a side".to_owned()
            } else {
                continue;
            };
            let cause = format!("a texture of {} is {width} × {height}, which {fault}", quoted_list(materials, 4));
            self.flag(Rule::OddTexture, cause, "resize it, so that engines can compress it and make its mipmaps");
        }
    }
}

fn corners(mesh: &Mesh) -> impl Iterator<Item = ([usize; 3], [Vec3; 3])> {
    let indices = mesh.triangles().iter().map(|triangle| triangle.map(|index| index as usize));
    indices.map(|indices| (indices, indices.map(|index| mesh.positions()[index])))
}

/// `None` if it is no wider than the rounding of its corners.
fn facing([a, b, c]: [Vec3; 3]) -> Option<Vec3> {
    let area = (b - a).as_dvec3().cross((c - a).as_dvec3());
    let longest = [b - a, c - b, a - c].map(Vec3::length).into_iter().fold(0.0, f32::max);
    (area.length() > f64::from(f32::EPSILON * longest) * f64::from(longest)).then(|| area.normalize().as_vec3())
}

fn against_normals(Part { mesh, material, .. }: &Part) -> usize {
    let normals = &mesh.vertices().normals;
    let is_against = |&(indices, points): &([usize; 3], [Vec3; 3])| {
        facing(points).is_some_and(|facing| indices.iter().all(|&index| normals[index].dot(facing) < AGAINST_COSINE))
    };
    let count = corners(mesh).filter(is_against).count();
    // Foliage has two sides, and normals that are bent on purpose.
    if material.double_sided && count < mesh.triangles().len() { 0 } else { count }
}

fn without_normals(Part { mesh, .. }: &Part) -> usize {
    let has_none = |normal: &&Vec3| !normal.is_finite() || normal.length_squared() < 1e-6;
    if mesh.triangles().is_empty() { 0 } else { mesh.vertices().normals.iter().filter(has_none).count() }
}

fn without_area(Part { mesh, .. }: &Part) -> usize {
    corners(mesh).filter(|&(_, points)| facing(points).is_none()).count()
}

/// A face that takes one colour from a palette has its UVs at one point, so that alone is no fault. It is one if the whole
/// mesh has them there, or if a normal map needs their directions.
fn collapsed_uvs(Part { mesh, material, .. }: &Part) -> usize {
    let Some(used) = material.texture(Slot::Normal).or(material.textures.iter().flatten().next()) else { return 0 };
    let sets = &mesh.vertices().uvs;
    let uvs = if sets[used.uv_set].is_empty() { &sets[0] } else { &sets[used.uv_set] };
    let is_collapsed = |&([a, b, c], points): &([usize; 3], _)| {
        (uvs[b] - uvs[a]).perp_dot(uvs[c] - uvs[a]) == 0.0 && facing(points).is_some()
    };
    let count = corners(mesh).filter(is_collapsed).count();
    let spoils_normal_map = material.texture(Slot::Normal).is_some() && 10 * count > mesh.triangles().len();
    if spoils_normal_map || uvs.iter().all(|uv| *uv == uvs[0]) { count } else { 0 }
}

fn unweighted(Part { rest_mesh, .. }: &Part) -> usize {
    let sets = rest_mesh.as_ref().map_or(&[][..], |rest_mesh| &rest_mesh.influences);
    let has_none = |&vertex: &usize| sets.iter().flat_map(|set| set[vertex]).all(|by| by.weight == 0.0);
    (0..sets.first().map_or(0, Vec::len)).filter(has_none).count()
}

/// Whether each edge is run once each way, and the volume within is negative.
fn is_inside_out(parts: &[Part]) -> bool {
    let triangles = || parts.iter().flat_map(|part| corners(&part.mesh)).map(|(_, points)| points);
    let Some([origin, ..]) = triangles().next() else { return false };
    let volume = |points: [Vec3; 3]| {
        let [a, b, c] = points.map(|point| (point - origin).as_dvec3());
        a.dot(b.cross(c))
    };
    let (sum, whole) = triangles().map(volume).fold((0.0, 0.0), |(sum, whole), own| (sum + own, whole + own.abs()));
    // The two faces of a sheet cancel, but for rounding.
    if sum >= -1e-3 * whole || parts.iter().any(|part| part.material.double_sided) {
        return false;
    }
    let mut edges: BTreeMap<[[u32; 3]; 2], i32> = BTreeMap::new();
    for [a, b, c] in triangles().map(|points| points.map(|point| bits_of(point + 0.0))) {
        for [from, to] in [[a, b], [b, c], [c, a]] {
            *edges.entry([from.min(to), from.max(to)]).or_default() += from.cmp(&to) as i32;
        }
    }
    edges.values().all(|&balance| balance == 0)
}
