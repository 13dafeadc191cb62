//! KHR_materials_variants: other sets of materials for the same meshes.

use gltf::json::{Index, Material};
use serde_json::Value;

use super::document::Document;
use super::support::VARIANTS;

pub fn names(document: &Document) -> Vec<String> {
    let variants = document.json["extensions"][VARIANTS]["variants"].as_array().into_iter().flatten();
    let name = |(number, variant): (usize, &Value)| variant["name"].as_str().map_or(number.to_string(), str::to_owned);
    variants.enumerate().map(name).collect()
}

/// `None` if the primitive keeps its usual material in this variant.
pub fn material_of(primitive: &Value, variant: usize) -> Option<Index<Material>> {
    let is_for_it = |mapping: &&Value| mapping["variants"].as_array().is_some_and(|all| all.contains(&variant.into()));
    let mapping = primitive["extensions"][VARIANTS]["mappings"].as_array()?.iter().find(is_for_it)?;
    u32::try_from(mapping["material"].as_u64()?).ok().map(Index::new)
}
