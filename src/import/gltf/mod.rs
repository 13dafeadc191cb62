//! glTF 2.0 and GLB.
//!
//! The `gltf` crate parses the file. Its validator and readers panic on some damaged files and
//! refuse some sound ones, so indices and accessors are checked and read here.

mod accessor;
mod document;
mod material;
mod mesh;
mod skin;
mod support;
mod tree;

use std::path::Path;

use self::document::{Document, name_or_number};
use self::mesh::Meshes;
use super::{Imported, markers};
use crate::diagnostic::Result;
use crate::disk::Inputs;
use crate::math::Affine;
use crate::scene::{Model, ModelNode, Rig};

pub fn import(path: &Path, bytes: &[u8], inputs: &mut Inputs) -> Result<Imported> {
    let document = Document::open(path, bytes, inputs)?;
    let root = &document.root;
    let tree = tree::Tree::read(&document)?;
    let mut meshes = Meshes::new(&document, inputs);

    let (mut nodes, mut skins, mut limbs) = (Vec::new(), Vec::new(), Vec::new());
    for &(index, parent) in &tree.shown {
        let node = &root.nodes[index];
        let mut imported = ModelNode {
            name: name_or_number(&node.name, "node", index),
            parent,
            local: tree.local[index],
            parts: Vec::new(),
        };
        match (node.mesh, node.skin.filter(|_| !markers::is_marker(&imported.name))) {
            (None, _) => {}
            (Some(mesh), None) => {
                imported.parts = meshes.rigid(mesh)?;
                limbs.push((index, nodes.len()));
            }
            (Some(mesh), Some(skin)) => {
                // The joints alone place a skinned mesh, so it becomes a root. Its node stays
                // where it is for the sake of its children.
                let parts = meshes.skinned(mesh, &skin::rest_matrices(&document, skin, &tree.placed)?)?;
                limbs.push((index, tree.shown.len() + skins.len()));
                skins.push(ModelNode { name: imported.name.clone(), parent: None, local: Affine::IDENTITY, parts });
            }
        }
        nodes.push(imported);
    }
    nodes.append(&mut skins);

    let clips = root.animations.iter().enumerate().map(|(index, clip)| name_or_number(&clip.name, "clip", index));
    limbs.sort_unstable();
    let limbs = limbs.into_iter().map(|(_, node)| node).collect();
    let model =
        Model { nodes, limbs, bones: skin::bone_names(&document)?, clips: clips.collect(), rig: Rig::default() };
    if !model.rest_pose().iter().all(Affine::is_finite) || !model.points().all(|point| point.is_finite()) {
        return Err(document.error("its transforms or positions are too large, or are not numbers"));
    }
    let warnings = support::warning(&document).into_iter().collect();
    Ok(Imported { model, missing_textures: meshes.materials.missing_textures, warnings, marker_faults: Vec::new() })
}
