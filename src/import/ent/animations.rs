//! An entity's `ANIMATIONS`: clips from further copies of its model, in place of the model's own.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::model::{model_file, read_model};
use crate::diagnostic::{Diagnostic, Result, quoted_list};
use crate::disk;
use crate::import::collada::Request;
use crate::import::hpl1::keys;
use crate::import::limits::MODEL_FILES;
use crate::import::lint::Rule;
use crate::import::xml::Element;
use crate::import::{Importer, markers};
use crate::scene::{Clip, Curve, Interpolation, Model, ModelNode, Property};

/// Any slower, and a clip stands still.
const LEAST_SPEED: f32 = 1e-6;

pub fn replace(path: &Path, root: Element, model: &mut Model, importer: &mut Importer) -> Result<()> {
    let Some(list) = root.child("ANIMATIONS").filter(|list| list.child("Animation").is_some()) else { return Ok(()) };
    if model.clips.is_empty() && model.bones.is_empty() {
        let fault = list.error("the model has no skeleton and no keys of its own, so HPL1 will not animate it");
        importer.flag(Rule::AnimationFile, fault.help("give the main file any animation"));
    }
    MODEL_FILES.check(list.all("Animation").count()).map_err(|excess| list.error(excess.cause()))?;
    model.clips.clear();
    for animation in list.all("Animation") {
        let file = model_file(path, animation, "File", importer)?;
        let source = read_for_clips(&file, importer).map_err(|error| animation.locate(error))?;
        let fault = |cause: String| animation.error(format!("`{}` {cause}", disk::file_name(&file)));
        flag_differences(&source, model, fault, importer);

        let speed = keys::number(animation, "Speed", 1.0)?;
        let name = keys::text(animation, "Name").unwrap_or("Unknown").to_owned();
        let clip = Clip { name, curves: retargeted(&source, model, speed) };
        if clip.curves.is_empty() {
            importer.warn(fault("has no keys for any node of the model".to_owned()).help("nodes are matched by name"));
        }
        model.clips.push(Arc::new(clip));
    }
    Ok(())
}

/// Of what is amiss in the copy, only what concerns its keys is noted.
fn read_for_clips(file: &Path, importer: &mut Importer) -> Result<Model> {
    let notes = std::mem::take(&mut importer.notes);
    let source = read_model(file, &Request { is_for_clips: true, ..Request::default() }, importer);
    let mut findings = std::mem::replace(&mut importer.notes, notes).findings;
    findings.retain(|finding| matches!(finding.rule, Rule::ScaleAnimation | Rule::ExtraPivot));
    importer.notes.findings.extend(findings);
    source
}

/// The curves of the first clip of `source`, on the nodes of `model`.
fn retargeted(source: &Model, model: &Model, speed: f32) -> Vec<Curve> {
    let Some(clip) = source.clips.first() else { return Vec::new() };
    let (duration_s, mut curves) = (clip.duration_s(), Vec::new());
    for curve in &clip.curves {
        if let Some(node) = counterpart(source, curve, model) {
            curves.push(at_speed(Curve { node, ..curve.clone() }, speed, duration_s));
        }
    }
    curves
}

/// A group and the mesh in it may have the same name.
fn counterpart(source: &Model, curve: &Curve, model: &Model) -> Option<usize> {
    let from = &source.nodes[curve.node];
    let fits = |node: &ModelNode| {
        node.name == from.name && (curve.property != Property::Weights || node.weights.len() == from.weights.len())
    };
    let exact = model.nodes.iter().position(|node| fits(node) && node.shape == from.shape);
    exact.or_else(|| model.nodes.iter().position(fits))
}

/// Below 0, it runs backwards from its end. At 0, it stays at its start.
fn at_speed(curve: Curve, speed: f32, duration_s: f32) -> Curve {
    if speed == 1.0 {
        return curve;
    }
    let (is_still, is_backwards) = (speed.abs() < LEAST_SPEED, speed < 0.0);
    let mut times_s = if is_still { vec![0.0] } else { curve.times_s.clone() };
    if is_backwards {
        times_s.reverse();
    }
    let value_at = |&time_s: &f32| curve.at(time_s);
    let (interpolation, values) = match curve.interpolation {
        Interpolation::Cubic if !is_still => (Interpolation::Cubic, cubic_keys_at_speed(&curve, speed)),
        Interpolation::Step if is_backwards => {
            // A step holds from its key onwards, so played backwards, each value starts one key sooner.
            let values = times_s.iter().chain(times_s.last()).flat_map(value_at).collect();
            times_s.insert(0, times_s[0]);
            (Interpolation::Step, values)
        }
        Interpolation::Step => (Interpolation::Step, times_s.iter().flat_map(value_at).collect()),
        _ => (Interpolation::Linear, times_s.iter().flat_map(value_at).collect()),
    };
    let start_s = if is_backwards { duration_s } else { 0.0 };
    for time_s in &mut times_s {
        *time_s = (*time_s - start_s).abs() / speed.abs().max(LEAST_SPEED);
    }
    Curve { times_s, values, interpolation, ..curve }
}

/// Each key is its slope on the way in, its value, and its slope on the way out.
fn cubic_keys_at_speed(curve: &Curve, speed: f32) -> Vec<f32> {
    let width = curve.values.len() / curve.times_s.len() / 3;
    let mut parts: Vec<&[f32]> = curve.values.chunks_exact(width).collect();
    if speed < 0.0 {
        // This also swaps the two slopes of each key.
        parts.reverse();
    }
    let mut values = Vec::with_capacity(curve.values.len());
    for (part, factor) in parts.into_iter().zip([speed, 1.0, speed].into_iter().cycle()) {
        values.extend(part.iter().map(|number| number * factor));
    }
    values
}

fn flag_differences(source: &Model, model: &Model, fault: impl Fn(String) -> Diagnostic, importer: &mut Importer) {
    let physics: Vec<&str> =
        source.nodes.iter().map(|node| &*node.name).filter(|name| markers::is_marker(name)).collect();
    if !physics.is_empty() {
        let fault = fault(format!("has colliders or joints: {}", quoted_list(physics, 3)));
        importer.flag(Rule::AnimationFile, fault.help("keep those in the main file alone"));
    }
    let outline = |of: &Model| {
        let meshes = of.limbs.iter().map(|&limb| &of.nodes[limb]).filter(|node| !node.name.starts_with('_'));
        let meshes = meshes.map(|node| (node.name.clone(), node.triangle_count()));
        meshes.chain(of.bones.iter().map(|bone| (bone.clone(), 0))).collect::<BTreeSet<_>>()
    };
    let (own, main) = (outline(source), outline(model));
    let mut odd: Vec<&String> = own.symmetric_difference(&main).map(|(name, _)| name).collect();
    odd.dedup();
    if !odd.is_empty() {
        let fault = fault(format!("differs from the main file in {}", quoted_list(odd, 3)));
        importer.flag(Rule::AnimationFile, fault.help("export the same meshes and bones in both"));
    }
}
