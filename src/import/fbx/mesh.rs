//! Meshes and skins.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;
use std::path::Path;

use super::material::Materials;
use super::morphs;
use super::numbers::{affine, number, vector, vector4};
use super::tree::{Entry, Tree};
use crate::diagnostic::{Diagnostic, Result};
use crate::import::limits::{VERTICES, weight_of};
use crate::import::polygons::{Face, Polygons};
use crate::import::{Importer, markers};
use crate::math::color::linear_rgb;
use crate::math::{Affine, Vec2, Vec3, Vec4, is_mirrored, normal_matrix};
use crate::scene::{Influence, Part, Skin};

/// A mesh, its materials and the bits of its geometric transform.
type Instance = (u32, Vec<u32>, [u32; 12]);

pub struct Meshes<'a, 'b> {
    path: &'a Path,
    importer: &'a mut Importer<'b>,
    materials: Materials<'a>,
    made: BTreeMap<Instance, Vec<Part>>,
    flagged: BTreeSet<u32>,
}

impl<'a, 'b> Meshes<'a, 'b> {
    pub fn new(path: &'a Path, scene: &'a ufbx::Scene, importer: &'a mut Importer<'b>) -> Self {
        let (made, flagged) = Default::default();
        Self { path, importer, materials: Materials::new(path, scene), made, flagged }
    }

    /// Instances that are alike share their meshes.
    pub fn unskinned(&mut self, entry: &Entry, mesh: &ufbx::Mesh) -> Result<Vec<Part>> {
        let (transform, materials) = (entry.mesh_to_own(), materials_of(entry));
        let numbers = materials.iter().map(|material| material.element.typed_id).collect();
        let instance = (mesh.element.typed_id, numbers, transform.to_cols_array().map(f32::to_bits));
        if !self.made.contains_key(&instance) {
            let polygons = polygons(entry, mesh, &transform);
            let parts = self.parts(entry, mesh, polygons, &[])?;
            self.made.insert(instance.clone(), parts);
        }
        Ok(self.made[&instance].clone())
    }

    /// `joints` are the matrices at rest of its [`skin`].
    pub fn skinned(
        &mut self,
        entry: &Entry,
        mesh: &ufbx::Mesh,
        deformer: &ufbx::SkinDeformer,
        joints: &[Affine],
    ) -> Result<Vec<Part>> {
        let mut polygons = polygons(entry, mesh, &Affine::IDENTITY);
        polygons.influences = vec![Vec::new(); polygons.points.len()];
        for (joint, cluster) in (0..).zip(&deformer.clusters) {
            for (&point, &weight) in cluster.vertices.iter().zip(&cluster.weights).filter(|(_, w)| number(**w) > 0.0) {
                if let Some(own) = polygons.influences.get_mut(point as usize) {
                    own.push(Influence { joint, weight: number(weight) });
                }
            }
        }
        let own_node = Influence { joint: deformer.clusters.len() as u32, weight: 1.0 };
        polygons.influences.iter_mut().filter(|own| own.is_empty()).for_each(|own| own.push(own_node));
        self.parts(entry, mesh, polygons, joints)
    }

    fn parts(&mut self, entry: &Entry, mesh: &ufbx::Mesh, polygons: Polygons, joints: &[Affine]) -> Result<Vec<Part>> {
        if !markers::is_marker(&entry.name) && self.flagged.insert(mesh.element.typed_id) {
            self.importer.flag_non_triangles(polygons.non_triangles(), |what| fault(self.path, entry, what));
        }
        // One that no face uses must not ask for its textures.
        let used: BTreeSet<usize> = polygons.faces.iter().map(|face| face.material).collect();
        let listed = materials_of(entry);
        let second_uvs = mesh.uv_sets.get(1).map_or("", |set| &set.name);
        let materials = (0..=listed.len()).map(|n| {
            self.materials.get(listed.get(n).map(Deref::deref).filter(|_| used.contains(&n)), second_uvs, self.importer)
        });
        let materials: Vec<_> = materials.collect();
        polygons
            .parts(&materials, &morphs::at_rest(mesh), joints)
            .map_err(|predicate| fault(self.path, entry, predicate))
    }
}

fn polygons(entry: &Entry, mesh: &ufbx::Mesh, transform: &Affine) -> Polygons {
    let (mut order, mut faces, materials) = (Vec::new(), Vec::new(), materials_of(entry).len());
    for (n, face) in mesh.faces.iter().enumerate().filter(|&(n, _)| mesh.face_hole.get(n) != Some(&true)) {
        let (first, start) = (face.index_begin as usize, order.len());
        order.extend(first..first + face.num_indices as usize);
        if is_mirrored(transform) {
            order[start..].reverse();
        }
        let material = mesh.face_material.get(n).map_or(0, |&material| material as usize).min(materials);
        faces.push(Face { corners: start..order.len(), material });
    }
    let (normals, colors, for_normals) = (&mesh.vertex_normal, &mesh.vertex_color, normal_matrix(transform));
    let uvs = [0, 1].map(|set| {
        let uv = |uv: ufbx::Vec2| Vec2::new(number(uv.x), number(1.0 - uv.y));
        let set = mesh.uv_sets.get(set).map(|set| &set.vertex_uv);
        set.map_or(Vec::new(), |set| by_corner(&order, &set.indices, &set.values, uv, Vec2::Y))
    });
    let color = |color: ufbx::Vec4| {
        let srgb = vector4(color).max(Vec4::ZERO).min(Vec4::ONE);
        linear_rgb(srgb.truncate().into()).extend(srgb.w)
    };
    Polygons {
        points: mesh.vertices.iter().map(|&point| transform.transform_point3(vector(point))).collect(),
        influences: Vec::new(),
        morphs: morphs::offsets(mesh, transform),
        corners: order.iter().filter_map(|&n| mesh.vertex_indices.get(n).copied()).collect(),
        normals: by_corner(&order, &normals.indices, &normals.values, |n| for_normals * vector(n), Vec3::Y),
        uvs,
        colors: by_corner(&order, &colors.indices, &colors.values, color, Vec4::ONE),
        faces,
    }
}

/// Holds all that its nodes show to the limit, before any of it is made.
pub fn check_size(path: &Path, tree: &Tree) -> Result<()> {
    let mut vertices = VERTICES.tally();
    for entry in tree.entries.iter().filter(|entry| entry.is_shown) {
        let Some(mesh) = entry.node.mesh.as_deref() else { continue };
        let weight = weight_of(mesh.num_vertices, mesh.num_indices, morphs::count(mesh));
        vertices.add(weight).map_err(|excess| fault(path, entry, format!("takes it {excess}")))?;
    }
    Ok(())
}

fn fault(path: &Path, entry: &Entry, predicate: String) -> Diagnostic {
    Diagnostic::in_file(path, format!("the mesh of node `{}` {predicate}", entry.name))
}

/// Its bones, and then the mesh's own node, which carries the vertices that have none.
pub fn skin(deformer: &ufbx::SkinDeformer, tree: &Tree, place: usize) -> Skin {
    let own = (place, tree.entries[place].mesh_to_own());
    let joint = |cluster: &ufbx::SkinCluster| {
        let bone = tree.place_of(cluster.bone_node.as_ref()?.element.typed_id)?;
        Some((bone, tree.entries[bone].to_own() * affine(&cluster.geometry_to_bone)))
    };
    Skin { joints: deformer.clusters.iter().map(|cluster| joint(cluster).unwrap_or(own)).chain([own]).collect() }
}

/// A marker is never drawn, so it needs none.
fn materials_of<'a>(entry: &Entry<'a>) -> &'a [ufbx::Ref<ufbx::Material>] {
    if markers::is_marker(&entry.name) { &[] } else { &entry.node.materials }
}

/// An attribute at these corners, or nothing if the mesh lacks it.
fn by_corner<T: Copy, U: Copy>(
    order: &[usize],
    indices: &[u32],
    values: &[T],
    convert: impl Fn(T) -> U,
    missing: U,
) -> Vec<U> {
    let value = |&corner: &usize| Some(convert(*values.get(*indices.get(corner)? as usize)?));
    order.iter().filter(|_| !values.is_empty()).map(|corner| value(corner).unwrap_or(missing)).collect()
}
