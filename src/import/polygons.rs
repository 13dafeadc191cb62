//! Turns polygons, whose corners share points but not normals or UVs, into parts.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::limits::{FACE_CORNERS, VERTICES, are_modest, weight_of};
use super::triangulate::triangulate;
use crate::math::{Affine, Vec2, Vec3, Vec4};
use crate::scene::{Influence, Material, Morph, Part, Primitive, RestMesh, Vertices};

/// Of one vertex. Those beyond the strongest no longer show.
const MOST_INFLUENCES: usize = 32;

#[derive(Debug, Default)]
pub struct Polygons {
    pub points: Vec<Vec3>,
    /// For each point, or empty. They need not sum to 1.
    pub influences: Vec<Vec<Influence>>,
    /// What each morph target adds to each point.
    pub morphs: Vec<Vec<Vec3>>,
    /// For each corner, its point.
    pub corners: Vec<u32>,
    /// For each corner, or empty, as are the UVs and colours. Without normals, each triangle shows its own.
    pub normals: Vec<Vec3>,
    pub uvs: [Vec<Vec2>; 2],
    pub colors: Vec<Vec4>,
    pub faces: Vec<Face>,
}

/// Wound anticlockwise. One of under three corners is left out.
#[derive(Clone, Debug)]
pub struct Face {
    pub corners: Range<usize>,
    pub material: usize,
}

impl Polygons {
    /// One for each material in use, at rest under these morph weights and a skin's joint matrices.
    /// An error is a predicate of the mesh.
    pub fn parts(&self, materials: &[Arc<Material>], weights: &[f32], joints: &[Affine]) -> Result<Vec<Part>, String> {
        self.check(materials.len(), joints.len())?;
        let mut triangles: BTreeMap<usize, Vec<[usize; 3]>> = BTreeMap::new();
        for face in self.faces.iter().filter(|face| face.corners.len() > 2) {
            let outline: Vec<Vec3> = face.corners.clone().map(|n| self.points[self.corners[n] as usize]).collect();
            let own = triangulate(&outline).into_iter().map(|triangle| triangle.map(|n| face.corners.start + n));
            triangles.entry(face.material).or_default().extend(own);
        }
        let part = |(material, triangles): (usize, Vec<[usize; 3]>)| {
            let (material, mut rest_mesh) = (materials[material].clone(), self.rest_mesh(&triangles));
            if let Some(basis) = material.tangent_basis() {
                rest_mesh.add_tangents(basis);
            }
            part_of(rest_mesh, material, weights, joints)
        };
        Ok(triangles.into_iter().map(part).collect())
    }

    /// Its corners as points or as the ends of lines, whatever its faces are.
    pub fn loose_part(&self, primitive: Primitive, material: Arc<Material>, joints: &[Affine]) -> Result<Part, String> {
        self.check(1, joints.len())?;
        let mut rest_mesh = RestMesh { primitive, ..self.of_corners(&(0..self.corners.len()).collect::<Vec<_>>()) };
        rest_mesh.vertices.normals.resize(self.corners.len(), Vec3::Y);
        Ok(part_of(rest_mesh, material, &[], joints))
    }

    /// What it counts for among a model's vertices.
    pub fn weight(&self) -> usize {
        weight_of(self.points.len(), self.corners.len(), self.morphs.len())
    }

    /// How many faces have over three corners.
    pub fn non_triangles(&self) -> usize {
        self.faces.iter().filter(|face| face.corners.len() > 3).count()
    }

    fn check(&self, materials: usize, joints: usize) -> Result<(), String> {
        let (points, corners) = (self.points.len(), self.corners.len());
        let fits = |length: usize, wanted: usize| length == 0 || length == wanted;
        let per_corner = [self.normals.len(), self.uvs[0].len(), self.uvs[1].len(), self.colors.len()];
        let longest = self.faces.iter().map(|face| face.corners.len()).max().unwrap_or(0);
        if let Err(excess) = VERTICES.check(self.weight()).and(FACE_CORNERS.check(longest)) {
            Err(format!("is {excess}"))
        } else if let Some(point) = self.corners.iter().find(|&&point| point as usize >= points) {
            Err(format!("has {points} vertices, and refers to vertex {point}"))
        } else if let Some(face) = self.faces.iter().find(|face| face.material >= materials) {
            Err(format!("has {materials} materials, and refers to material {}", face.material))
        } else if let Some(by) = self.influences.iter().flatten().find(|by| by.joint as usize >= joints) {
            Err(format!("has {joints} bones, and refers to bone {}", by.joint))
        } else if !self.points.iter().chain(self.morphs.iter().flatten()).all(|point| are_modest(&point.to_array())) {
            Err("has a position that is too large, or is not a number".to_owned())
        } else if !per_corner.into_iter().all(|length| fits(length, corners))
            || !fits(self.influences.len(), points)
            || self.morphs.iter().any(|morph| morph.len() != points)
            || self.faces.iter().any(|face| face.corners.end > corners)
        {
            Err("has attributes that differ in length".to_owned())
        } else {
            Ok(())
        }
    }

    /// Corners that are alike in every way become one vertex.
    fn rest_mesh(&self, triangles: &[[usize; 3]]) -> RestMesh {
        let (mut vertex_of, mut kept) = (BTreeMap::new(), Vec::new());
        let mut vertex = |n: usize| {
            let normal = self.normals.get(n).map(|normal| normal.to_array().map(f32::to_bits));
            let uvs = self.uvs.each_ref().map(|set| set.get(n).map(|uv| uv.to_array().map(f32::to_bits)));
            let color = self.colors.get(n).map(|color| color.to_array().map(f32::to_bits));
            *vertex_of.entry((self.corners[n], normal, uvs, color)).or_insert_with(|| {
                kept.push(n);
                kept.len() as u32 - 1
            })
        };
        let triangles = triangles.iter().map(|triangle| triangle.map(&mut vertex)).collect();
        let mut rest_mesh = RestMesh { triangles, ..self.of_corners(&kept) };
        if rest_mesh.vertices.normals.iter().all(|&normal| normal == Vec3::ZERO) {
            rest_mesh.facet();
        } else if !self.morphs.is_empty() {
            self.turn_normals(&kept, &mut rest_mesh);
        }
        rest_mesh
    }

    /// Has each morph target turn the normals as it turns the faces around them. A seam in the UVs does not show.
    fn turn_normals(&self, kept: &[usize], rest_mesh: &mut RestMesh) {
        let Vertices { positions, normals, .. } = &rest_mesh.vertices;
        // For each vertex, the first that has its point and its normal.
        let (mut smoothed_with, mut firsts) = (Vec::with_capacity(kept.len()), BTreeMap::new());
        for (vertex, &corner) in kept.iter().enumerate() {
            let key = (self.corners[corner], normals[vertex].to_array().map(f32::to_bits));
            smoothed_with.push(*firsts.entry(key).or_insert(vertex));
        }
        let facing = |point: &dyn Fn(usize) -> Vec3| {
            let mut sums = vec![Vec3::ZERO; kept.len()];
            for triangle in rest_mesh.triangles.iter() {
                let [a, b, c] = triangle.map(|n| point(n as usize));
                for &vertex in triangle {
                    sums[smoothed_with[vertex as usize]] += (b - a).cross(c - a);
                }
            }
            smoothed_with.iter().map(|&n| sums[n].try_normalize()).collect::<Vec<_>>()
        };
        let at_rest = facing(&|n| positions[n]);
        for morph in &mut rest_mesh.morphs {
            let morphed = facing(&|n| positions[n] + morph.positions[n]);
            let change =
                |(from, to): (&Option<Vec3>, Option<Vec3>)| from.zip(to).map_or(Vec3::ZERO, |(from, to)| to - from);
            morph.normals = at_rest.iter().zip(morphed).map(change).collect();
        }
    }

    /// With a vertex for each of these corners, and no triangles.
    fn of_corners(&self, kept: &[usize]) -> RestMesh {
        let points: Vec<usize> = kept.iter().map(|&n| self.corners[n] as usize).collect();
        let mut uvs = self.uvs.each_ref().map(|set| pick(set, kept));
        uvs.iter_mut().flatten().filter(|uv| !uv.is_finite()).for_each(|uv| *uv = Vec2::ZERO);
        uvs[0].resize(kept.len(), Vec2::ZERO);
        let normals = pick(&self.normals, kept).into_iter().map(Vec3::normalize_or_zero).collect();
        let (positions, colors) = (pick(&self.points, &points), pick(&self.colors, kept));
        let morph = |by: &Vec<Vec3>| Morph { positions: pick(by, &points), ..Morph::default() };
        RestMesh {
            primitive: Primitive::Triangles,
            vertices: Vertices { positions, normals, uvs, colors, ..Vertices::default() },
            triangles: Arc::default(),
            influences: in_fours(&pick(&self.influences, &points)),
            morphs: self.morphs.iter().map(morph).collect(),
            is_faceted: false,
        }
    }
}

fn part_of(rest_mesh: RestMesh, material: Arc<Material>, weights: &[f32], joints: &[Affine]) -> Part {
    let mesh = Arc::new(rest_mesh.posed(weights, joints));
    Part { mesh, material, rest_mesh: (!rest_mesh.is_rigid()).then(|| Arc::new(rest_mesh)) }
}

/// An index that is out of range gives nothing, so an empty list stays empty.
pub fn pick<T: Clone>(values: &[T], indices: &[impl Copy + TryInto<usize>]) -> Vec<T> {
    indices.iter().filter_map(|&index| values.get(index.try_into().ok()?).cloned()).collect()
}

/// Each vertex's weights, scaled to sum to 1, in sets of four.
fn in_fours(influences: &[Vec<Influence>]) -> Vec<Vec<[Influence; 4]>> {
    let tidy = |all: &Vec<Influence>| {
        let mut kept: Vec<Influence> =
            all.iter().copied().filter(|by| by.weight > 0.0 && by.weight.is_finite()).collect();
        kept.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        kept.truncate(MOST_INFLUENCES);
        let total: f32 = kept.iter().map(|by| by.weight).sum();
        kept.iter_mut().for_each(|by| by.weight /= total);
        kept
    };
    let tidied: Vec<Vec<Influence>> = influences.iter().map(tidy).collect();
    let sets = tidied.iter().map(|own| own.len().div_ceil(4).max(1)).max().unwrap_or(0);
    let four =
        |own: &[Influence], set: usize| std::array::from_fn(|n| own.get(4 * set + n).copied().unwrap_or_default());
    (0..sets).map(|set| tidied.iter().map(|own| four(own, set)).collect()).collect()
}
