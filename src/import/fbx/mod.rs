//! FBX, binary and ASCII, which the `ufbx` crate parses and evaluates.

mod clips;
mod decimal_commas;
mod lights_and_cameras;
mod load;
mod material;
mod mesh;
mod morphs;
mod numbers;
mod properties;
mod tree;

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use self::mesh::Meshes;
use self::tree::Tree;
use super::finish::finish;
use super::lint::Rule;
use super::markers::Dialect;
use super::{Importer, markers};
use crate::diagnostic::{Diagnostic, Result, quoted_list};
use crate::math::Trs;
use crate::scene::{Model, ModelNode};

pub fn import(path: &Path, importer: &mut Importer) -> Result<Model> {
    let scene = load::scene(path, &importer.inputs.read(path)?)?;
    let tree = Tree::read(&scene);
    mesh::check_size(path, &tree)?;
    let mut model = Model { nodes: tree.nodes(), ..Model::default() };
    let limbs = add_meshes(&tree, Meshes::new(path, &scene, importer), &mut model)?;
    model.clips = clips::read(&scene, &tree, &model.nodes, &limbs).map_err(|cause| Diagnostic::in_file(path, cause))?;
    model.limbs = limbs.into_iter().map(|(node, _)| node).collect();
    let bones = tree.entries.iter().filter(|entry| entry.node.bone.is_some() || entry.node.is_scale_helper);
    importer.notes.idle_bones.extend(bones.map(|entry| entry.name.clone()));
    lights_and_cameras::add(&scene, &tree, &mut model);
    load::left_out(&scene).for_each(|what| importer.warn(Diagnostic::in_file(path, what)));
    let model = finish(model, Dialect::Standard, path, importer)?;
    if !model.clips.is_empty() || !model.rig.joints.is_empty() {
        flag_pivots(path, &tree, importer);
    }
    Ok(model)
}

/// Gives the nodes that show a mesh, each with that mesh, in the order of the file.
fn add_meshes<'a>(tree: &Tree<'a>, mut meshes: Meshes, model: &mut Model) -> Result<Vec<(usize, &'a ufbx::Mesh)>> {
    let (placed, mut limbs, mut bones) = (model.rest_pose(), Vec::new(), BTreeSet::new());
    let mut order: Vec<_> = tree.entries.iter().enumerate().filter(|(_, entry)| entry.is_shown).collect();
    order.sort_by_key(|(_, entry)| entry.node.element.element_id);
    for (place, entry) in order {
        let Some(mesh) = entry.node.mesh.as_deref() else { continue };
        let (name, weights) = (entry.name.clone(), morphs::at_rest(mesh));
        let deformer = mesh.skin_deformers.first().filter(|skin| !skin.clusters.is_empty());
        let limb = if let Some(deformer) = deformer.filter(|_| !markers::is_marker(&name)) {
            // The joints alone place a skinned mesh, so it becomes a root. Its node stays for its children's sake.
            let skin = mesh::skin(deformer, tree, place);
            bones.extend(skin.joints[..deformer.clusters.len()].iter().map(|&(joint, _)| tree.owner(joint)));
            let parts = meshes.skinned(entry, mesh, deformer, &skin.matrices(&placed))?;
            let root = ModelNode::bare(name, None, Trs::IDENTITY);
            model.nodes.push(ModelNode { parts, weights, skin: Some(Arc::new(skin)), ..root });
            model.nodes.len() - 1
        } else {
            (model.nodes[place].parts, model.nodes[place].weights) = (meshes.unskinned(entry, mesh)?, weights);
            place
        };
        model.nodes[limb].morph_names = morphs::names(mesh);
        if !model.nodes[limb].parts.is_empty() {
            limbs.push((limb, mesh));
        }
    }
    model.bones = bones.into_iter().map(|bone| model.nodes[bone].name.clone()).collect();
    Ok(limbs)
}

fn flag_pivots(path: &Path, tree: &Tree, importer: &mut Importer) {
    let names: Vec<&str> = tree.entries.iter().filter(|entry| entry.has_pivot()).map(|entry| &*entry.name).collect();
    if !names.is_empty() {
        let names = quoted_list(names, 5);
        let cause = format!("it has clips or joints, and a pivot has been moved on {names}");
        let help = "clear the pivots, and move the vertices, so that each node has one translation, rotation and scale";
        importer.flag(Rule::ExtraPivot, Diagnostic::in_file(path, cause).help(help));
    }
}
