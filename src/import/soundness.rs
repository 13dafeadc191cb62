//! What must hold of a model from any format, before anything walks its tree or multiplies its numbers.

use super::limits::{DEPTH, NAME_BYTES, NODES, are_modest};
use crate::math::Affine;
use crate::scene::{Material, Model};

/// An error is a cause, to follow the file's name.
pub fn check(model: &Model) -> Result<(), String> {
    NODES.check(model.nodes.len()).map_err(|excess| excess.cause())?;
    let mut levels: Vec<usize> = Vec::with_capacity(model.nodes.len());
    for node in &model.nodes {
        let level = node.parent.map_or(1, |parent| levels[parent] + 1);
        DEPTH.check(level).and(NAME_BYTES.check(node.name.len())).map_err(|excess| excess.cause())?;
        levels.push(level);
    }
    let fault =
        |what: &str, name: &str| Err(format!("the {what} `{name}` has a value that is too large, or is not a number"));
    let is_modest = |transform: &Affine| are_modest(&transform.to_cols_array());
    for (node, placed) in model.nodes.iter().zip(model.rest_pose()) {
        let mut points = node.parts.iter().flat_map(|part| part.mesh.positions());
        if !is_modest(&node.local) || !is_modest(&placed) || !are_modest(&node.weights) {
            return fault("node", &node.name);
        } else if !points.all(|&point| are_modest(&placed.transform_point3(point).to_array())) {
            return fault("mesh of node", &node.name);
        }
    }
    if let Some((_, light)) = model.lights.iter().find(|(_, light)| !light.intensity.is_finite()) {
        return fault("light", &light.name);
    }
    match model.materials().find(|material| !is_finite(material)) {
        Some(material) => fault("material", &material.name),
        None => Ok(()),
    }
}

/// Its other numbers are clamped or refused as they are read.
fn is_finite(material: &Material) -> bool {
    let mut uv_rows = material.textures.iter().flatten().flat_map(|used| used.transform.rows());
    (material.emissive * material.emissive_strength).is_finite() && uv_rows.all(|row| row.is_finite())
}
