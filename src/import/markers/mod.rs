//! The naming conventions by which an artist builds physics into a model, once for every format.
//! Nodes named `_collider_…` and `_joint_…` are markers: they are never drawn, and become a [`Rig`]. So do Godot's and Unreal's colliders.
//! Those of billboards, particles, sounds and references become its fixtures.

mod bodies;
mod colliders;
mod engines;
mod fault;
mod fixtures;
mod joints;
mod map;
mod names;

use std::collections::BTreeSet;
use std::path::Path;

use self::bodies::Grouping;
use self::colliders::{collider, shape_of};
use self::fault::Fault;
pub use self::joints::{MOST_DEG, limited};
pub use self::map::{has_flag, shell};
pub use self::names::{Dialect, Names, is_hidden, is_marker, words_of};
use self::names::{Marker, MarkerKind};
use super::Importer;
use crate::diagnostic::{Diagnostic, Excess, Limit};
use crate::math::Bounds;
use crate::scene::{MarkerShape, Model, Rig, RigCollider, RigKind};

// Each collider and joint is matched against all nodes, and a joint by each run of its words. A map's are not.
const COLLIDERS: Limit = Limit::new(10_000, "colliders");
const JOINTS: Limit = Limit::new(1000, "joints");
const WORDS: Limit = Limit::new(64, "words in a marker's name");

/// Takes the markers' meshes out of the model, and gives it their rig. A marker that makes no sense
/// is left out, and its fault is noted.
pub fn read(
    model: &mut Model,
    dialect: Dialect,
    path: &Path,
    importer: &mut Importer,
) -> crate::diagnostic::Result<()> {
    fixtures::read(model);
    let markers = find(model, importer.options.is_map).map_err(|excess| excess.in_file(path))?;
    if model.rig.colliders.is_empty() && model.rig.bodies.is_empty() {
        read_rig(model, &markers, dialect, path, importer);
    } else {
        hide(model, &markers);
        if let Some(marker) = markers.iter().find(|marker| marker.by_engine.is_none()) {
            let name = &model.nodes[marker.node].name;
            importer.warn(Diagnostic::in_file(
                path,
                format!("it has physics of its own, so the marker `{name}` is ignored"),
            ));
        }
    }
    if importer.options.is_map {
        map::read(model, dialect, path, importer);
    }
    // In COLLADA, any name that starts so is a marker, even if it means nothing here.
    for node in &mut model.nodes {
        if node.shape.is_some() && is_hidden(&node.name, dialect) {
            node.parts.clear();
        }
    }
    model.limbs.retain(|&limb| !model.nodes[limb].parts.is_empty());
    Ok(())
}

fn find(model: &Model, is_map: bool) -> Result<Vec<Marker>, Excess> {
    let bones = BTreeSet::from_iter(&model.bones);
    let others = model.nodes.iter().enumerate().filter(|(_, node)| !bones.contains(&node.name));
    let mut markers: Vec<Marker> = others.filter_map(|(index, node)| Marker::parse(index, &node.name)).collect();
    markers.retain(|marker| marker.by_engine.is_none() || model.nodes[marker.node].triangle_count() > 0);
    if !is_map {
        let joints = markers.iter().filter(|marker| marker.kind == MarkerKind::Joint).count();
        JOINTS.check(joints).and(COLLIDERS.check(markers.len() - joints))?;
        markers.iter().try_for_each(|marker| WORDS.check(marker.words.len()))?;
    }
    Ok(markers)
}

fn hide(model: &mut Model, markers: &[Marker]) {
    for marker in markers.iter().filter(|marker| !marker.is_drawn()) {
        model.nodes[marker.node].parts.clear();
    }
    model.limbs.retain(|&limb| !model.nodes[limb].parts.is_empty());
}

fn read_rig(model: &mut Model, markers: &[Marker], dialect: Dialect, path: &Path, importer: &mut Importer) {
    if markers.is_empty() {
        return;
    }
    let extents: Vec<Option<Bounds>> = markers.iter().map(|marker| model.nodes[marker.node].bounds()).collect();
    let placed = model.rest_pose();
    let (mut faults, mut colliders) = (Vec::new(), Vec::<(&Marker, RigCollider)>::new());
    for (marker, own) in markers.iter().filter_map(|marker| Some((marker, marker.by_engine?))) {
        let node = &model.nodes[marker.node];
        match engines::collider(own.shape, node, &placed[marker.node]) {
            Some(collider) => colliders.push((marker, collider)),
            None => importer.warn(Diagnostic::in_file(path, format!("the collider `{}` has no size", node.name))),
        }
    }
    model.conventions.centres_mass_on_colliders |= markers.iter().all(|marker| marker.by_engine.is_some());
    hide(model, markers);

    let about = |marker: &Marker, fault: Fault| fault.about(&model.nodes[marker.node].name, path);
    let mut note = |marker: &Marker, fault| faults.push(about(marker, fault));
    let of_kind = |kind| markers.iter().zip(&extents).filter(move |(marker, _)| marker.kind == kind);
    for (marker, &extent) in of_kind(MarkerKind::Collider).filter(|(marker, _)| marker.by_engine.is_none()) {
        let shape = match shape_of(&marker.words) {
            Err(fault) if dialect == Dialect::Hpl1 => {
                let cause = format!("{}, so it is a box", fault.cause);
                importer.warn(about(marker, Fault { cause, ..fault }).diagnostic);
                Ok(MarkerShape::Box)
            }
            shape => shape,
        };
        match shape.and_then(|shape| collider(shape, &model.nodes[marker.node].name, extent, &placed[marker.node])) {
            Ok(collider) => colliders.push((marker, collider)),
            Err(fault) => note(marker, fault),
        }
    }
    let is_map = importer.options.is_map;
    let joint_markers: Vec<_> = of_kind(MarkerKind::Joint).filter(|_| !is_map).collect();

    let collider_markers: Vec<&Marker> = colliders.iter().map(|&(marker, _)| marker).collect();
    let grouping =
        Grouping::new(model, dialect, if is_map { None } else { Some(&collider_markers) }, !joint_markers.is_empty());
    let mut written = Vec::new();
    for (marker, &extent) in joint_markers {
        match joints::Written::parse(marker, extent, &grouping) {
            Ok(joint) => {
                importer.notes.findings.extend(joint.range_fault().map(|fault| about(marker, fault)));
                written.push((marker, joint));
            }
            Err(fault) => note(marker, fault),
        }
    }
    let jointed: Vec<usize> = written.iter().flat_map(|(_, joint)| joint.nodes()).collect();
    let mut owners = Vec::new();
    for (marker, _) in &colliders {
        match grouping.owner(marker, &jointed) {
            Ok(owner) => owners.push(owner),
            Err(fault) => {
                note(marker, fault);
                owners.push(None);
            }
        }
    }
    let mut colliders: Vec<RigCollider> = colliders.into_iter().map(|(_, collider)| collider).collect();
    let bodies = grouping.bodies(&owners, &mut colliders, &placed);

    let (mut joints, mut names) = (Vec::new(), Names::default());
    for (marker, joint) in written {
        match joint.finish(&grouping, &bodies, &placed[marker.node], &mut names) {
            Ok(mut joint) => {
                if dialect == Dialect::Hpl1
                    && let Some(fault) = joints::follow_pin(&mut joint, &placed[marker.node])
                {
                    importer.warn(about(marker, fault).diagnostic);
                }
                joints.push(joint);
            }
            Err(fault) => note(marker, fault),
        }
    }
    let kind = if bodies.is_empty() { RigKind::Normal } else { grouping.kind };
    model.rig = Rig { kind, colliders, bodies, joints, ..Rig::default() };
    importer.notes.marker_faults.extend(faults);
}
