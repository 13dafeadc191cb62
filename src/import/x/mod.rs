//! DirectX `.x`: text or binary, plain or compressed.
//!
//! The format is left-handed. On the way in, Z is negated and faces are wound the other way.

mod binary;
mod clips;
mod convert;
mod document;
mod frames;
mod material;
mod mesh;
mod mszip;
mod packed;
mod text;
mod token;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

pub use self::clips::USUAL_TICKS_PER_S;
use self::document::Document;
use self::frames::Frames;
use self::material::Materials;
use super::finish::finish;
use super::limits::VERTICES;
use super::markers::Dialect;
use super::{Importer, markers};
use crate::diagnostic::Result;
use crate::math::Trs;
use crate::scene::{LimbNumbering, Model, ModelNode, Part};

pub fn import(path: &Path, importer: &mut Importer) -> Result<Model> {
    let document = Document::open(path, &importer.inputs.read(path)?)?;
    let mut frames = Frames::read(&document)?;
    let (clips, ticks_per_s) = clips::read(&document, &frames, importer)?;
    let mut model = Model { clips, ticks_per_s, ..Model::default() };
    add_meshes(&document, &mut frames, &mut model, importer)?;
    model.limb_numbering = LimbNumbering { engine: "GameGuru", nodes: frames.engine_limbs() };
    model.nodes = frames.nodes;
    // The format has frames alone, so any without a mesh may be a bone.
    let empty_frames = model.nodes.iter().filter(|node| node.parts.is_empty());
    importer.notes.idle_bones.extend(empty_frames.map(|node| node.name.clone()));
    finish(model, Dialect::Standard, path, importer)
}

fn add_meshes(document: &Document, frames: &mut Frames, model: &mut Model, importer: &mut Importer) -> Result<()> {
    let (placed, mut materials) = (frames.rest_pose(), Materials::default());
    // By where the mesh is in the file, for the frames that refer to it again.
    let mut made: BTreeMap<(usize, bool), Vec<Part>> = BTreeMap::new();
    let (mut bones, mut vertices) = (BTreeSet::new(), VERTICES.tally());
    // How many instances each mesh has that is not yet among `vertices`.
    let mut uncounted: BTreeMap<usize, usize> = BTreeMap::new();
    for (_, mesh) in &frames.meshes {
        *uncounted.entry(mesh.at).or_default() += 1;
    }
    for (mut node, object) in frames.meshes.clone() {
        let name = frames.nodes[node].name.clone();
        let is_marker = markers::is_marker(&name);
        let parts = if let Some(parts) = made.get(&(object.at, is_marker)) {
            parts.clone()
        } else {
            let mut polygons = mesh::read(document, object, importer)?;
            let counted = vertices.add_copies(polygons.weight(), uncounted.remove(&object.at).unwrap_or(0));
            counted.map_err(|excess| document.error(object, excess.cause()))?;
            let mut skin = None;
            if !is_marker {
                let fault = |what| document.error(object, format!("the mesh of `{name}` {what}"));
                importer.flag_non_triangles(polygons.non_triangles(), fault);
                skin = mesh::skin(document, object, frames, node, &mut polygons, &mut bones, importer)?;
            }
            let materials = materials.assign(document, object, &mut polygons.faces, is_marker, importer)?;
            let joints = skin.as_ref().map_or(Vec::new(), |skin| skin.matrices(&placed));
            let parts = polygons.parts(&materials, &[], &joints);
            let parts = parts.map_err(|cause| document.error(object, format!("the mesh of `{name}` {cause}")))?;
            match skin {
                // The bones alone place a skinned mesh, so it becomes a root. Its frame stays for its children.
                Some(skin) => {
                    let root = ModelNode { skin: Some(Arc::new(skin)), ..ModelNode::bare(name, None, Trs::IDENTITY) };
                    node = frames.stand_in(node, root);
                }
                None => {
                    made.insert((object.at, is_marker), parts.clone());
                }
            }
            parts
        };

        if !parts.is_empty() && frames.nodes[node].parts.is_empty() {
            model.limbs.push(node);
        }
        frames.nodes[node].parts.extend(parts);
    }
    model.bones = bones.into_iter().map(|bone: usize| frames.nodes[bone].name.clone()).collect();
    Ok(())
}
