//! A model, described for a terminal.

use std::sync::Arc;

use super::words::{FAINT, STRONG, counted, grouped, printable, rounded, styled};
use crate::diagnostic::shown;
use crate::math::Vec3;
use crate::math::color::to_srgb;
use crate::run::Inspection;
use crate::scene::{Material, Model, ModelNode};

/// Indenting deeper would push names off the screen.
const MOST_DEPTH: usize = 24;

pub fn inspection(inspection: &Inspection) -> String {
    let model = &inspection.model;
    let mut text = styled(STRONG, shown(&inspection.path)) + "\n";
    let mut row = |label: &str, value: String| {
        text += &format!("  {} {}\n", styled(FAINT, format!("{label:<10}")), printable(&value))
    };
    row("triangles", grouped(model.triangle_count()));
    if let Some(bounds) = model.bounds() {
        row("size", format!("{} m", numbers(bounds.size(), " × ")));
        row("bounds", format!("[{}] to [{}]", numbers(bounds.min, ", "), numbers(bounds.max, ", ")));
    }
    row("bones", grouped(model.bones.len()));
    row("clips", if model.clips.is_empty() { "none".to_owned() } else { model.clips.join(", ") });

    text += &format!("\n{}\n", styled(STRONG, "nodes"));
    let mut depths: Vec<usize> = Vec::new();
    for node in &model.nodes {
        let depth = node.parent.map_or(1, |parent| depths[parent] + 1);
        depths.push(depth);
        text += &format!("{}{}{}\n", "  ".repeat(depth.min(MOST_DEPTH)), printable(&node.name), contents(node));
    }
    text += &format!("\n{}\n", styled(STRONG, "materials"));
    for material in materials(model) {
        text += &format!("  {}  {}\n", printable(&material.name), styled(FAINT, traits(material)));
    }
    text
}

/// Each once, in order of first use.
pub fn materials(model: &Model) -> impl Iterator<Item = &Material> {
    let mut seen = std::collections::BTreeSet::new();
    let used = model.nodes.iter().flat_map(|node| &node.parts).map(|part| &part.material);
    used.filter(move |material| seen.insert(Arc::as_ptr(material))).map(|material| &**material)
}

fn contents(node: &ModelNode) -> String {
    let parts = node
        .parts
        .iter()
        .map(|part| format!("{} of {}", counted(part.mesh.triangles().len(), "triangle"), part.material.name));
    let parts = parts.collect::<Vec<_>>().join(", ");
    if parts.is_empty() { parts } else { format!("  {}", styled(FAINT, printable(&parts))) }
}

fn traits(material: &Material) -> String {
    let texture = material.color_texture.as_ref().map(|used| &used.texture.image);
    let traits = [
        Some(format!("color [{}]", numbers(material.color.truncate().map(to_srgb), ", "))),
        texture.map(|image| format!("texture {} × {}", image.width, image.height)),
        Some(format!(
            "metallic {}, roughness {}",
            rounded(material.metallic.into()),
            rounded(material.roughness.into())
        )),
        material.unlit.then(|| "unlit".to_owned()),
        material.double_sided.then(|| "double-sided".to_owned()),
    ];
    traits.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

fn numbers(vector: Vec3, separator: &str) -> String {
    vector.to_array().map(|number| rounded((f64::from(number) * 1e6).round() / 1e6 + 0.0)).join(separator)
}
