//! glTF 2.0 and GLB.
//!
//! The `gltf` crate parses the file. Its validator and readers panic on some damaged files and
//! refuse some sound ones, so indices and accessors are checked and read here.

mod accessor;
mod clips;
#[cfg(feature = "compressed")]
mod compression;
mod document;
mod instances;
mod layers;
mod lights_and_cameras;
mod material;
mod mesh;
mod parse;
mod physics;
mod properties;
mod size;
mod skin;
mod support;
mod tree;
mod variants;

use std::path::Path;
use std::sync::Arc;

use self::document::{Document, name_or_number};
use self::lights_and_cameras::Lights;
use self::material::Materials;
use self::mesh::Meshes;
use self::tree::Tree;
use super::finish::finish;
use super::limits::NAME_BYTES;
use super::markers::Dialect;
use super::{Importer, markers};
use crate::diagnostic::Result;
use crate::math::Trs;
use crate::scene::{Model, ModelNode, Properties};

pub fn import(path: &Path, importer: &mut Importer) -> Result<Model> {
    let mut document = Document::open(path, &importer.inputs.read(path)?, importer)?;
    #[cfg(feature = "compressed")]
    compression::unpack(&mut document)?;
    let (tree, lights) = (Tree::read(&document)?, Lights::read(&document)?);
    size::check(&document, &tree)?;
    let mut model = Model { nodes: tree.nodes(&document), bones: skin::bone_names(&document)?, ..Model::default() };
    model.variants = variants::names(&document);
    model.made_up_names = made_up_names(&document).collect();
    let mut meshes = Meshes::new(&document, importer);
    let limbs = add_meshes(&document, &tree, &mut meshes, &mut model)?;
    model.clips = clips::read(&document, &tree, &model.nodes, &limbs)?;
    add_properties(&document, &tree, &limbs, &mut meshes.materials, &mut model)?;
    model.limbs = limbs.into_iter().map(|(_, node)| node).collect();
    for (place, &(index, _)) in tree.order[..tree.shown].iter().enumerate() {
        let node = &document.root.nodes[index];
        model.lights.extend(lights.of(&document, node, &model.nodes[place].name)?.map(|light| (place, light)));
        model.cameras.extend(lights_and_cameras::camera(&document, node, place)?);
    }
    lights_and_cameras::expose(&document, &mut model);
    physics::read(&document, &tree, &mut model, importer)?;
    importer.notes.warnings.extend(support::warning(path, &document.root));
    finish(model, Dialect::Standard, path, importer)
}

/// Gives the nodes that show a mesh, each after the index in the file of the node that it came from, sorted.
fn add_meshes(document: &Document, tree: &Tree, meshes: &mut Meshes, model: &mut Model) -> Result<Vec<(usize, usize)>> {
    let (placed, nodes, mut limbs) = (model.rest_pose(), &mut model.nodes, Vec::new());
    for (place, &(index, _)) in tree.order[..tree.shown].iter().enumerate() {
        let (node, name, first_added) = (&document.root.nodes[index], nodes[place].name.clone(), nodes.len());
        let Some(mesh) = node.mesh else { continue };
        let weights = mesh::rest_weights(node, document.get("mesh", mesh)?);
        if let Some(skin) = node.skin.filter(|_| !markers::is_marker(&name)) {
            // The joints alone place a skinned mesh, so it becomes a root. Its node stays where it
            // is for the sake of its children.
            let skin = skin::read(document, skin, tree)?;
            let parts = meshes.parts(mesh, &weights, Some(&skin.matrices(&placed)))?;
            nodes.push(ModelNode {
                parts,
                weights,
                skin: Some(Arc::new(skin)),
                ..ModelNode::bare(name, None, Trs::IDENTITY)
            });
        } else {
            let (parts, instances) = (meshes.unskinned(mesh, &weights)?, instances::read(document, node)?);

            nodes.extend(instances.iter().enumerate().map(|(number, &rest)| ModelNode {
                parts: parts.clone(),
                weights: weights.clone(),
                ..ModelNode::bare(format!("{name}#{number}"), Some(place), rest)
            }));
            if instances.is_empty() {
                (nodes[place].parts, nodes[place].weights) = (parts, weights);
                limbs.push((index, place));
            }
        }
        limbs.extend((first_added..nodes.len()).map(|added| (index, added)));
    }
    limbs.sort_unstable();
    Ok(limbs)
}

/// `limbs` are as [`add_meshes`] gives them.
fn add_properties(
    document: &Document,
    tree: &Tree,
    limbs: &[(usize, usize)],
    materials: &mut Materials,
    model: &mut Model,
) -> Result<()> {
    const TARGET_NAMES: &str = "targetNames";
    let (json, root) = (&document.json, &document.root);
    let under =
        |start: String, found: Properties| found.into_iter().map(move |(key, value)| (format!("{start}.{key}"), value));
    for (place, &(index, _)) in tree.order.iter().enumerate() {
        let node = &mut model.nodes[place];
        node.properties = materials.properties(&json["nodes"][index], &[])?;
        let Some(mesh) = root.nodes[index].mesh.map(|mesh| &json["meshes"][mesh.value()]) else { continue };
        node.properties.extend(under("mesh".to_owned(), materials.properties(mesh, &[TARGET_NAMES])?));
        for (number, primitive) in mesh["primitives"].as_array().into_iter().flatten().enumerate() {
            node.properties.extend(under(format!("mesh.{number}"), materials.properties(primitive, &[TARGET_NAMES])?));
            // A model is read with one variant, and its facts have them all.
            for (variant, material) in variants::mappings(primitive) {
                let Some(name) = model.variants.get(variant) else { continue };
                let material = materials.of_variant(material, name)?;
                node.variant_materials.push((format!("part {number} in variant `{name}`"), material));
            }
        }
    }
    for &(index, limb) in limbs {
        let (mesh, node) = (root.nodes[index].mesh.expect("a limb has one"), &mut model.nodes[limb]);
        let names = json["meshes"][mesh.value()]["extras"][TARGET_NAMES].as_array().into_iter().flatten();
        let names = names.map_while(|name| name.as_str().filter(|name| NAME_BYTES.check(name.len()).is_ok()));
        node.morph_names = names.take(node.weights.len()).map(str::to_owned).collect();
    }

    model.properties = materials.properties(json, &[])?;
    model.properties.extend(materials.properties(&json["scenes"][root.scene.map_or(0, |scene| scene.value())], &[])?);
    for (name, variant) in model.variants.iter().zip(variants::written(document)) {
        model.properties.insert(format!("variant.{name}"), true.into());
        model.properties.extend(under(format!("variant.{name}"), materials.properties(variant, &[])?));
    }
    model.properties.extend(properties::of_pointers(document)?);
    for (index, clip) in model.clips.iter().enumerate() {
        let own = materials.properties(&json["animations"][index], &[])?;
        model.properties.extend(under(format!("clip.{}", clip.name), own));
    }
    let scenes = root.scenes.iter().filter(|scene| !scene.nodes.is_empty()).count();
    if scenes > 1 {
        model.properties.insert("scenes".to_owned(), scenes.into());
    }
    Ok(())
}

/// Those that [`name_or_number`] gives the nodes and materials which have none.
fn made_up_names(document: &Document) -> impl Iterator<Item = String> {
    let nodes = document.root.nodes.iter().map(|node| ("node", &node.name)).enumerate();
    let materials = document.root.materials.iter().map(|material| ("material", &material.name)).enumerate();
    let nameless = nodes.chain(materials).filter(|(_, (_, name))| name.as_ref().is_none_or(String::is_empty));
    nameless.map(|(index, (kind, name))| name_or_number(name, kind, index))
}
