//! Tells the four kinds of model apart, and finds the mesh or bone that each collider belongs to.

use std::collections::BTreeSet;

use super::fault::Fault;
use super::names::{Dialect, Marker, Names, copy_number, is_hidden, without_copy_number, words_of};
use crate::diagnostic::quoted_list;
use crate::import::lint::Rule;
use crate::math::{Affine, Vec3};
use crate::scene::{Model, RigBody, RigCollider, RigKind};

pub struct Grouping<'a> {
    pub model: &'a Model,
    pub dialect: Dialect,
    pub kind: RigKind,
    bones: BTreeSet<&'a str>,
}

impl<'a> Grouping<'a> {
    /// `colliders` is `None` for a map, which is always one body.
    pub fn new(model: &'a Model, dialect: Dialect, colliders: Option<&[&Marker]>, has_joints: bool) -> Self {
        let mut grouping =
            Self { model, dialect, kind: RigKind::Normal, bones: model.bones.iter().map(|bone| &**bone).collect() };
        let Some(colliders) = colliders else { return grouping };
        if colliders.iter().any(|collider| grouping.bone_above(collider.node).is_some()) {
            grouping.kind = RigKind::Skeletal;
        } else if has_joints {
            grouping.kind = RigKind::Jointed;
        } else if !model.clips.is_empty() && model.bones.is_empty() {
            grouping.kind = RigKind::Animated;
        } else if dialect == Dialect::Hpl1 && grouping.is_in_pieces(colliders) {
            grouping.kind = RigKind::Jointed;
        }
        grouping
    }

    /// Whether there are several groups that each have colliders and one mesh. HPL1 needs no joint to part those.
    fn is_in_pieces(&self, colliders: &[&Marker]) -> bool {
        let groups: BTreeSet<_> = colliders.iter().map(|collider| self.model.nodes[collider.node].parent).collect();
        groups.len() > 1 && groups.into_iter().all(|group| self.meshes_in(group).len() == 1)
    }

    /// Whether a node is of the sort that becomes a body in this kind of model.
    pub fn can_be_body(&self, node: usize) -> bool {
        if self.kind == RigKind::Skeletal { self.is_bone(node) } else { self.is_mesh(node) }
    }

    /// The node itself, and those above it.
    pub fn upwards(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.model.nodes[node].parent)
    }

    /// The meshes that lie directly in a group, or at the root.
    pub fn meshes_in(&self, group: Option<usize>) -> Vec<usize> {
        self.model
            .limbs
            .iter()
            .copied()
            .filter(|&limb| self.model.nodes[limb].parent == group && self.is_mesh(limb))
            .collect()
    }

    /// The mesh or bone whose body a collider is a part of. `jointed` are those that joints name.
    pub fn owner(&self, collider: &Marker, jointed: &[usize]) -> Result<Option<usize>, Fault> {
        // Other engines ask for no grouping, so a collider that has none is no fault.
        match self.named_owner(collider, jointed) {
            Err(_) if collider.by_engine.is_some() => Ok(None),
            owner => owner,
        }
    }

    fn named_owner(&self, collider: &Marker, jointed: &[usize]) -> Result<Option<usize>, Fault> {
        match self.kind {
            RigKind::Normal => Ok(None),
            RigKind::Skeletal => Ok(self.bone_above(collider.node)),
            RigKind::Animated => self.mesh_beside(collider),
            // A child mesh rides on its parent, unless a joint sets it free.
            RigKind::Jointed => Ok(self.mesh_beside(collider)?.and_then(|mesh| {
                let is_top = |&node: &usize| !self.model.nodes[node].parent.is_some_and(|above| self.is_mesh(above));
                self.upwards(mesh).find(|node| jointed.contains(node) || is_top(node))
            })),
        }
    }

    /// Makes a body of each owner, and tells the colliders, which are in the same order.
    pub fn bodies(&self, owners: &[Option<usize>], colliders: &mut [RigCollider], placed: &[Affine]) -> Vec<RigBody> {
        let (mut bodies, mut names) = (Vec::new(), Names::default());
        for node in owners.iter().flatten().copied().collect::<BTreeSet<usize>>() {
            let (mut centres, mut volumes) = (Vec::new(), Vec::new());
            for (collider, _) in colliders.iter_mut().zip(owners).filter(|(_, owner)| **owner == Some(node)) {
                collider.body = Some(bodies.len());
                centres.push(Vec3::from(collider.transform.translation));
                volumes.push(collider.volume_m3(&Affine::IDENTITY));
            }
            let centre_of_mass = match self.model.nodes[node].bounds().filter(|_| self.kind != RigKind::Skeletal) {
                _ if self.dialect == Dialect::Hpl1 => {
                    centres.iter().zip(&volumes).map(|(&centre, &volume)| centre * volume).sum::<Vec3>()
                        / volumes.iter().sum::<f32>()
                }
                Some(mesh) => placed[node].transform_point3(mesh.centre()),
                None => centres.iter().sum::<Vec3>() / centres.len() as f32,
            };
            let own = &self.model.nodes[node];
            let name = own.shape.as_ref().filter(|_| self.kind != RigKind::Skeletal).unwrap_or(&own.name);
            let name = names.unique(name.trim());
            bodies.push(RigBody::at_rest(name, node, centre_of_mass));
        }
        bodies
    }

    /// The mesh that a collider is the child of, or shares the nearest group with.
    fn mesh_beside(&self, collider: &Marker) -> Result<Option<usize>, Fault> {
        if collider.is_drawn() {
            return Ok(Some(collider.node));
        }
        let name = |&node: &usize| &self.model.nodes[node].name;
        // HPL1 takes a bare `_collider` for a box, so there may be no word for its shape.
        let mesh_words = collider.words.get(1..).unwrap_or_default();
        let is_namesake = |node: &usize| words_of(without_copy_number(name(node))) == mesh_words;
        let lies_at_root = self.model.nodes[collider.node].parent.is_none();
        for group in self.upwards(collider.node).skip(1).map(Some).chain([None]) {
            let meshes = self.meshes_in(group);
            let mut namesakes: Vec<usize> = meshes.iter().copied().filter(is_namesake).collect();
            if namesakes.len() > 1 {
                namesakes.retain(|node| copy_number(name(node)) == collider.copy);
            }
            match (&meshes[..], &namesakes[..]) {
                _ if group.is_some_and(|group| self.is_mesh(group)) => return Ok(group),
                // At the root of an animated model, a collider encloses the whole animation.
                _ if lies_at_root && self.kind == RigKind::Animated && collider.by_engine.is_none() => break,
                ([mesh], _) | (_, [mesh]) => return Ok(Some(*mesh)),
                ([], _) => {}
                _ if group.is_none() => break,
                _ => {
                    let meshes = quoted_list(meshes.iter().map(name), 4);
                    return Err(Fault {
                        rule: Rule::BadMarker,
                        cause: format!("shares a group with {meshes}, so it could belong to any of them"),
                        help: "make it a child of its mesh, or make the other meshes children of that one".to_owned(),
                    });
                }
            }
        }
        Ok(None)
    }

    fn bone_above(&self, node: usize) -> Option<usize> {
        self.upwards(node).skip(1).find(|&above| self.is_bone(above))
    }

    fn is_bone(&self, node: usize) -> bool {
        self.bones.contains(&*self.model.nodes[node].name)
    }

    fn is_mesh(&self, node: usize) -> bool {
        let node = &self.model.nodes[node];
        !(node.parts.is_empty() || node.shape.is_some() && is_hidden(&node.name, self.dialect))
    }
}
