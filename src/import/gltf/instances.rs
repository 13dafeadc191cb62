//! EXT_mesh_gpu_instancing: one node that shows its mesh in many places.

use gltf::json::{Accessor, Index, Node};
use serde::Deserialize;

use super::document::Document;
use super::tree::trs_of;
use crate::diagnostic::Result;
use crate::math::Trs;

#[derive(Deserialize)]
struct Instancing {
    attributes: Attributes,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
struct Attributes {
    translation: Option<Index<Accessor>>,
    rotation: Option<Index<Accessor>>,
    scale: Option<Index<Accessor>>,
}

/// Those of its translations, rotations and scales. An ordinary node has none.
pub fn accessors(document: &Document, node: &Node) -> Result<[Option<Index<Accessor>>; 3]> {
    let instancing: Option<Instancing> = document.extension(&node.extensions, "EXT_mesh_gpu_instancing")?;
    Ok(instancing
        .map_or([None; 3], |Instancing { attributes }| [attributes.translation, attributes.rotation, attributes.scale]))
}

/// In the node's space. Empty for an ordinary node.
pub fn read(document: &Document, node: &Node) -> Result<Vec<Trs>> {
    let [translations, rotations, scales] = accessors(document, node)?;
    let translations = translations.map_or(Ok(Vec::new()), |list| document.floats(list))?;
    let rotations = rotations.map_or(Ok(Vec::new()), |list| document.floats(list))?;
    let scales = scales.map_or(Ok(Vec::new()), |list| document.floats(list))?;
    let lengths = [translations.len(), rotations.len(), scales.len()];
    let count = lengths.into_iter().max().unwrap_or(0);
    if lengths.iter().any(|&length| length != 0 && length != count) {
        return Err(document.error("the attributes of a node's instances differ in length"));
    }
    Ok((0..count)
        .map(|n| trs_of(translations.get(n).copied(), rotations.get(n).copied(), scales.get(n).copied()))
        .collect())
}
