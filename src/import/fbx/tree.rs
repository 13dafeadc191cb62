//! The node tree, parents first, with each node's origin moved to its rotation pivot.
//!
//! So `pose` turns a limb about the point that its artist chose, and a joint's marker is anchored there.

use std::f32::consts::FRAC_PI_2;

use super::numbers::{affine, number, property, trs, vector};
use super::properties;
use crate::import::lint::SCALE_HOLDER;
use crate::import::markers;
use crate::math::{Affine, Mat3, Quat, Trs, Vec3};
use crate::scene::ModelNode;

pub struct Tree<'a> {
    /// Depth first, without the file's root.
    pub entries: Vec<Entry<'a>>,
    /// By ufbx's number for the node.
    places: Vec<Option<usize>>,
}

pub struct Entry<'a> {
    pub node: &'a ufbx::Node,
    pub name: String,
    pub parent: Option<usize>,
    /// Our frame for it, in the file's.
    pub origin: Trs,
    /// It is in no group of levels of detail, or in the finest level of each.
    pub is_shown: bool,
}

impl<'a> Tree<'a> {
    pub fn read(scene: &'a ufbx::Scene) -> Self {
        let mut tree = Self { entries: Vec::new(), places: vec![None; scene.nodes.len()] };
        let children = |node: &'a ufbx::Node, place, is_shown: bool| {
            let has_levels = node.attrib_type == ufbx::ElementType::LodGroup;
            let children = node.children.iter().enumerate().rev();
            children.map(move |(n, child)| (&**child, place, is_shown && (n == 0 || !has_levels)))
        };
        let mut pending: Vec<(_, Option<usize>, _)> = children(&scene.root_node, None, true).collect();
        while let Some((node, parent, is_shown)) = pending.pop() {
            let place = tree.entries.len();
            let name = match parent.filter(|_| node.is_scale_helper) {
                Some(parent) => format!("{SCALE_HOLDER}{}", tree.entries[parent].name),
                None if node.element.name.is_empty() => format!("node{place}"),
                None => node.element.name.to_string(),
            };
            let origin = origin_of(node, &name, number(scene.metadata.geometry_scale));
            tree.entries.push(Entry { node, name, parent, origin, is_shown });
            tree.places[node.element.typed_id as usize] = Some(place);
            pending.extend(children(node, Some(place), is_shown));
        }
        tree
    }

    pub fn place_of(&self, typed_id: u32) -> Option<usize> {
        *self.places.get(typed_id as usize)?
    }

    /// A node that only holds its parent's scale, for the sake of children that must not inherit it, stands for that.
    pub fn owner(&self, place: usize) -> usize {
        self.entries[place].parent.filter(|_| self.entries[place].node.is_scale_helper).unwrap_or(place)
    }

    /// From the file's transform of a node, at rest or in a clip, to ours.
    pub fn local(&self, place: usize, written: Trs) -> Trs {
        let Entry { parent, origin, .. } = self.entries[place];
        let above = parent.map_or(Trs::IDENTITY, |parent| self.entries[parent].origin);
        let pivot = written.translation + written.rotation * (written.scale * origin.translation);
        Trs {
            translation: above.rotation.conjugate() * (pivot - above.translation),
            rotation: above.rotation.conjugate() * written.rotation * origin.rotation,
            scale: turned_scale(written.scale, origin.rotation),
        }
    }

    /// With nothing to draw yet.
    pub fn nodes(&self) -> Vec<ModelNode> {
        let node = |(place, entry): (usize, &Entry)| {
            let rest = self.local(place, trs(&entry.node.local_transform));
            let properties = properties::custom(&entry.node.element);
            ModelNode { properties, ..ModelNode::bare(entry.name.clone(), entry.parent, rest) }
        };
        self.entries.iter().enumerate().map(node).collect()
    }
}

impl Entry<'_> {
    /// From the file's frame for it to ours.
    pub fn to_own(&self) -> Affine {
        self.origin.affine().inverse()
    }

    /// Its geometric transform, which its children do not inherit.
    pub fn mesh_to_own(&self) -> Affine {
        self.to_own() * affine(&self.node.geometry_to_node)
    }

    /// 3ds Max writes a moved pivot as a geometric transform.
    pub fn has_pivot(&self) -> bool {
        let offsets = ["RotationPivot", "RotationOffset", "ScalingPivot", "ScalingOffset"];
        let mut offsets = offsets.into_iter().filter_map(|name| property(&self.node.element, name));
        offsets.any(|offset| !offset.abs_diff_eq(Vec3::ZERO, 1e-4))
            || !affine(&self.node.geometry_to_node).abs_diff_eq(Affine::IDENTITY, 1e-6)
    }
}

/// Our cameras look along -Z and FBX's along +X, and a collider's shape lies along its node's axes. So such nodes are
/// turned as well, unless their scale would then be a shear.
fn origin_of(node: &ufbx::Node, name: &str, unit_m: f32) -> Trs {
    let is_collider = markers::is_marker(name) && name.to_ascii_lowercase().contains("_collider");
    let turns = match &node.camera {
        Some(_) => [facing_target(node), Some(Quat::from_rotation_y(-FRAC_PI_2))],
        None => [is_collider.then(|| trs(&node.geometry_transform).rotation), None],
    };
    let scale = vector(node.local_transform.scale);
    let keeps_scale = |turn: &Quat| {
        let [turned, axes] = [Mat3::from_diagonal(turned_scale(scale, *turn)), Mat3::from_quat(*turn)];
        (axes * turned).abs_diff_eq(Mat3::from_diagonal(scale) * axes, 1e-4 * scale.length())
    };
    let pivot = property(&node.element, "RotationPivot").filter(|_| node.camera.is_none());
    let rotation = turns.into_iter().flatten().find(keeps_scale).unwrap_or_default();
    Trs { translation: pivot.unwrap_or_default() * unit_m, rotation, scale: Vec3::ONE }
}

/// A scale along the axes of a turned frame.
fn turned_scale(scale: Vec3, turn: Quat) -> Vec3 {
    Vec3::AXES.map(|axis| (turn * axis).dot(scale * (turn * axis))).into()
}

/// The turn from a node's frame that points -Z at its target, at rest and with Y as near to up as it can be.
pub fn facing_target(node: &ufbx::Node) -> Option<Quat> {
    let link = node.element.connections_dst.iter().find(|link| link.dst_prop == "LookAtProperty")?;
    let to_own = affine(&node.node_to_world).inverse();
    let target = affine(&ufbx::as_node(&link.src)?.node_to_world).translation;
    let forward = to_own.transform_point3(target.into()).try_normalize()?;
    let right = forward.cross(to_own.transform_vector3(Vec3::Y)).normalize_or(forward.any_orthonormal_vector());
    Some(Quat::from_mat3(&Mat3::from_cols(right, right.cross(forward), -forward)))
}
