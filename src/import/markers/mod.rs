//! The naming conventions by which an artist builds physics into a model, once for every format.
//! Nodes named `_collider_…` and `_joint_…` are markers: they are never drawn, and become a [`Rig`].
//! Those of billboards, particles, sounds and references become its fixtures.

mod bodies;
mod fixtures;
mod joints;
mod names;

use std::path::Path;

use self::bodies::Grouping;
pub use self::names::is_marker;
use self::names::{Marker, MarkerKind};
use super::lint::{Finding, Rule};
use crate::diagnostic::{Diagnostic, advice_for};
use crate::math::{Affine, Bounds};
use crate::scene::{MarkerShape, Model, Rig, RigCollider, RigKind};

/// What is wrong with a marker, and what to do about it.
struct Fault {
    rule: Rule,
    cause: String,
    help: String,
}

/// Takes the markers' meshes out of the model, and gives it their rig. A marker that makes no sense
/// is left out, and its fault is given back.
pub fn read(model: &mut Model, path: &Path) -> Vec<Finding> {
    fixtures::read(model);
    let found = model.nodes.iter().enumerate().filter_map(|(node, found)| Marker::parse(node, &found.name));
    let markers: Vec<Marker> = found.filter(|marker| !model.bones.contains(&model.nodes[marker.node].name)).collect();
    if markers.is_empty() {
        return Vec::new();
    }
    let extents: Vec<Option<Bounds>> = markers.iter().map(|marker| model.nodes[marker.node].bounds()).collect();
    markers.iter().for_each(|marker| model.nodes[marker.node].parts.clear());
    model.limbs.retain(|&limb| !model.nodes[limb].parts.is_empty());

    let (placed, mut faults) = (model.rest_pose(), Vec::new());
    let mut note = |marker: &Marker, Fault { rule, cause, help }| {
        let diagnostic = Diagnostic::in_file(path, format!("node `{}` {cause}", model.nodes[marker.node].name));
        faults.push(Finding { rule, diagnostic: diagnostic.help(help) });
    };
    let of_kind = |kind| markers.iter().zip(&extents).filter(move |(marker, _)| marker.kind == kind);
    let mut colliders: Vec<(&Marker, RigCollider)> = Vec::new();
    for (marker, &extent) in of_kind(MarkerKind::Collider) {
        match collider(marker, &model.nodes[marker.node].name, extent, &placed[marker.node]) {
            Ok(collider) => colliders.push((marker, collider)),
            Err(fault) => note(marker, fault),
        }
    }
    let joint_markers: Vec<&Marker> = of_kind(MarkerKind::Joint).map(|(marker, _)| marker).collect();

    let grouping = Grouping::new(model, colliders.iter().map(|(marker, _)| marker.node), !joint_markers.is_empty());
    let mut written = Vec::new();
    for marker in joint_markers {
        match joints::Written::parse(marker, &grouping) {
            Ok(joint) => written.push((marker, joint)),
            Err(fault) => note(marker, fault),
        }
    }
    let jointed: Vec<usize> = written.iter().flat_map(|(_, joint)| joint.nodes()).collect();
    let owners = colliders.iter().map(|(marker, _)| {
        grouping.owner(marker, &jointed).unwrap_or_else(|fault| {
            note(marker, fault);
            None
        })
    });
    let owners: Vec<Option<usize>> = owners.collect();
    let mut colliders: Vec<RigCollider> = colliders.into_iter().map(|(_, collider)| collider).collect();
    let bodies = grouping.bodies(&owners, &mut colliders, &placed);

    let mut joints = Vec::new();
    for (marker, joint) in written {
        match joint.finish(&grouping, &bodies, &placed[marker.node], &joints) {
            Ok(joint) => joints.push(joint),
            Err(fault) => note(marker, fault),
        }
    }
    let kind = if bodies.is_empty() { RigKind::Normal } else { grouping.kind };
    model.rig = Rig { kind, colliders, bodies, joints };
    faults
}

fn collider(marker: &Marker, name: &str, extent: Option<Bounds>, placed: &Affine) -> Result<RigCollider, Fault> {
    let word = marker.words.first().map_or("", String::as_str);
    let shape = MarkerShape::ALL.into_iter().find(|shape| shape.word().eq_ignore_ascii_case(word));
    let shape = shape.ok_or_else(|| Fault {
        rule: Rule::BadMarker,
        cause: "names no shape after `_collider_`".to_owned(),
        help: advice_for(word, MarkerShape::ALL.map(MarkerShape::word)),
    })?;
    let bounds = extent.ok_or_else(|| Fault {
        rule: Rule::BadMarker,
        cause: "has no mesh to take its size from".to_owned(),
        help: "make it a mesh of the shape that it stands for".to_owned(),
    })?;
    let transform = *placed * Affine::from_translation(bounds.centre());
    let collider = RigCollider { name: name.to_owned(), shape, extent: bounds.size(), transform, body: None };
    let is_point = collider.extent.max_element() == 0.0;
    if is_point || transform.matrix3.determinant() == 0.0 || !collider.volume_m3(&Affine::IDENTITY).is_normal() {
        return Err(Fault {
            rule: Rule::BadMarker,
            cause: "has no volume".to_owned(),
            help: "look for a size or scale of 0".to_owned(),
        });
    }
    Ok(collider)
}
