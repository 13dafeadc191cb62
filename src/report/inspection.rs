//! A model, described for a terminal.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::entity_file::Defaults;
use super::words::{FAINT, STRONG, counted, grouped, numbers, printable, rounded, styled};
use crate::commands::inspect::Inspection;
use crate::diagnostic::shown;
use crate::math::Affine;
use crate::math::color::to_srgb;
use crate::scene::{Material, Model, ModelNode, Rig, Slot, Transparency};
use crate::world::JointKind;

/// Indenting deeper would push names off the screen.
const MOST_DEPTH: usize = 24;

pub fn inspection(inspection: &Inspection) -> String {
    let model = &inspection.model;
    let mut text = styled(STRONG, printable(&shown(&inspection.path))) + "\n";
    let mut row = |label: &str, value: String| {
        text += &format!("  {} {}\n", styled(FAINT, format!("{label:<10}")), printable(&value))
    };
    row("triangles", grouped(model.triangle_count()));
    if let Some(bounds) = model.bounds() {
        row("size", format!("{} m", numbers(bounds.size(), " × ")));
        row("bounds", format!("[{}] to [{}]", numbers(bounds.min, ", "), numbers(bounds.max, ", ")));
    }
    row("bones", grouped(model.bones.len()));
    row("clips", grouped(model.clips.len()));
    if !model.rig.colliders.is_empty() {
        row("kind", model.rig.kind.word().to_owned());
    }

    text += &format!("\n{}\n", styled(STRONG, "nodes"));
    let mut depths: Vec<usize> = Vec::new();
    for (node, roles) in model.nodes.iter().zip(roles(model)) {
        let depth = node.parent.map_or(1, |parent| depths[parent] + 1);
        depths.push(depth);
        let name = if node.name.is_empty() { "(root)" } else { &node.name };
        text += &row_of(&"  ".repeat(depth.min(MOST_DEPTH)), name, &roles.join("; "));
    }
    let clips = model.clips.iter().map(|clip| {
        let moved: BTreeSet<usize> = clip.curves.iter().map(|curve| curve.node).collect();
        (&clip.name, format!("{} s, moves {}", rounded(clip.duration_s().into()), counted(moved.len(), "node")))
    });
    text += &section("clips", clips);
    text += &rig(&model.rig);
    text += &section("physics", Defaults::of(model).rows().into_iter());
    text += &section("materials", model.materials().map(|material| (&material.name, traits(material))));
    text
}

/// A joint's limits by their keys in a scenario, in degrees or metres.
pub fn limits(kind: JointKind) -> Vec<(&'static str, Value)> {
    let unit = if kind.slides() { 1.0 } else { 1_f64.to_degrees() };
    let number = |limit: f32| (f64::from(limit) * unit * 1e4).round() / 1e4 + 0.0;
    let range = |limits: Option<[f32; 2]>| limits.map(|limits| json!(limits.map(number)));
    let keys = match kind {
        JointKind::Hinge { limits_rad: limits }
        | JointKind::Slider { limits_m: limits }
        | JointKind::Screw { limits_m: limits } => {
            vec![("limits", range(limits))]
        }
        JointKind::Universal { limits_rad: [first, second], .. } => {
            vec![("limits", range(first)), ("second_limits", range(second))]
        }
        JointKind::Ball { cone_rad, twist_rad } => {
            vec![
                ("cone", cone_rad.map(|cone| number(cone).into())),
                ("twist", twist_rad.map(|twist| number(twist).into())),
            ]
        }
        JointKind::Fixed => Vec::new(),
    };
    keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

/// As it would be written in a scenario.
fn plain(value: &Value) -> String {
    match value.as_array() {
        Some(items) => format!("[{}]", items.iter().map(plain).collect::<Vec<_>>().join(", ")),
        None => value.as_f64().unwrap_or_default().to_string(),
    }
}

fn rig(rig: &Rig) -> String {
    let colliders = rig.colliders.iter().map(|collider| {
        let (size, at) =
            (numbers(collider.size(&Affine::IDENTITY), " × "), numbers(collider.transform.translation.into(), ", "));
        let body = collider.body.map(|body| format!(", on {}", rig.bodies[body].name)).unwrap_or_default();
        (&collider.name, format!("{} of {size} m at [{at}]{body}", collider.shape.word()))
    });
    let joints = rig.joints.iter().map(|joint| {
        let (body, to) = (&rig.bodies[joint.body].name, joint.to.map_or("the world", |to| &rig.bodies[to].name));
        let (anchor, axis) = (numbers(joint.anchor, ", "), numbers(joint.axis, ", "));
        let limits = limits(joint.kind).into_iter().map(|(key, value)| format!(", {key} {}", plain(&value)));
        let details = limits.chain(joint.collide.then(|| ", collide".to_owned())).collect::<String>();
        (&joint.name, format!("{} from {body} to {to} at [{anchor}], axis [{axis}]{details}", joint.kind.word()))
    });
    section("colliders", colliders) + &section("joints", joints)
}

/// Nothing, if it has no rows.
fn section(heading: &str, rows: impl Iterator<Item = (impl AsRef<str>, String)>) -> String {
    let rows: String = rows.map(|(name, details)| row_of("  ", name.as_ref(), &details)).collect();
    if rows.is_empty() { rows } else { format!("\n{}\n{rows}", styled(STRONG, heading)) }
}

fn row_of(indent: &str, name: &str, details: &str) -> String {
    let details = if details.is_empty() { String::new() } else { format!("  {}", styled(FAINT, printable(details))) };
    format!("{indent}{}{details}\n", printable(name))
}

/// For each node, what it holds and what it is.
fn roles(model: &Model) -> Vec<Vec<String>> {
    let mut roles = vec![Vec::new(); model.nodes.len()];
    for (limb, &node) in model.limbs.iter().enumerate() {
        roles[node] = vec![contents(&model.nodes[node], limb)];
    }
    let (numbering, mut numbered) = (&model.limb_numbering, BTreeSet::new());
    for (limb, &node) in numbering.nodes.iter().enumerate() {
        if let Some(node) = node
            && numbered.insert(node)
        {
            roles[node].push(format!("{}'s limb {limb}", numbering.engine));
        }
    }
    let bones = BTreeSet::from_iter(&model.bones);
    for (node, roles) in model.nodes.iter().zip(&mut roles) {
        if node.skin.is_some() {
            roles.push("skinned".to_owned());
        } else if bones.contains(&node.name) {
            roles.push("bone".to_owned());
        }
    }
    for node in BTreeSet::from_iter(model.lights.iter().map(|&(node, _)| node)) {
        roles[node].push("light".to_owned());
    }
    for node in BTreeSet::from_iter(model.cameras.iter().map(|camera| camera.node)) {
        roles[node].push("camera".to_owned());
    }
    for fixture in &model.fixtures {
        let kind = format!("{:?}", fixture.kind).to_lowercase();
        roles[fixture.node].push(format!("{kind} `{}`", fixture.file));
    }
    roles
}

fn contents(node: &ModelNode, limb: usize) -> String {
    let parts = node
        .parts
        .iter()
        .map(|part| format!("{} of {}", counted(part.mesh.triangles().len(), "triangle"), part.material.name));
    format!("limb {limb}: {}", parts.collect::<Vec<_>>().join(", "))
}

fn traits(material: &Material) -> String {
    let texture = material.texture(Slot::Color).map(|used| &used.texture.image);
    let traits = [
        Some(format!("color [{}]", numbers(material.color.truncate().map(to_srgb), ", "))),
        texture.map(|image| format!("texture {} × {}", image.width, image.height)),
        Some(format!(
            "metallic {}, roughness {}",
            rounded(material.metallic.into()),
            rounded(material.roughness.into())
        )),
        (material.transparency != Transparency::Opaque).then(|| material.transparency.word().to_owned()),
        material.unlit.then(|| "unlit".to_owned()),
        material.double_sided.then(|| "double-sided".to_owned()),
    ];
    traits.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
