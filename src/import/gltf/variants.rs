//! KHR_materials_variants: other sets of materials for the same meshes.

use std::collections::BTreeSet;

use gltf::json::{Index, Material};
use serde_json::Value;

use super::document::Document;
use super::support::VARIANTS;

pub fn written(document: &Document) -> impl Iterator<Item = &Value> {
    document.json["extensions"][VARIANTS]["variants"].as_array().into_iter().flatten()
}

/// One that has no name, or that of an earlier one, goes by its number.
pub fn names(document: &Document) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let name = |(number, variant): (usize, &Value)| match variant["name"].as_str() {
        Some(name) if taken.insert(name.to_owned()) => name.to_owned(),
        Some(name) => format!("{name} ({number})"),
        None => number.to_string(),
    };
    written(document).enumerate().map(name).collect()
}

/// Each variant in which a primitive has another material, with that.
pub fn mappings(primitive: &Value) -> impl Iterator<Item = (usize, Index<Material>)> {
    let index = |value: &Value| u32::try_from(value.as_u64()?).ok();
    let mappings = primitive["extensions"][VARIANTS]["mappings"].as_array().into_iter().flatten();
    mappings.flat_map(move |mapping| {
        let variants = mapping["variants"].as_array().into_iter().flatten();
        variants.filter_map(move |variant| Some((index(variant)? as usize, Index::new(index(&mapping["material"])?))))
    })
}

/// `None` if the primitive keeps its usual material in this variant.
pub fn material_of(primitive: &Value, wanted: usize) -> Option<Index<Material>> {
    mappings(primitive).find(|&(variant, _)| variant == wanted).map(|(_, material)| material)
}
