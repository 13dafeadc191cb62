//! The output of `--format json`. Scripts depend on it: fields may be added, never changed.

use serde::Serialize;
use serde_json::{Map, Value, json};

use super::inspection::limits;
use super::summary::milliseconds;
use super::{expectation, verdict};
use crate::capture::{Adapter, HotPath, Timings};
use crate::compare::{FrameDifference, FrameFault, Sighting, THRESHOLDS, TrajectoryDifference, Unmet};
use crate::diagnostic::{Diagnostic, shown};
use crate::math::{Affine, Vec3};
use crate::run::{Health, Inspection, Outcome, Status, Summary};

const VERSION: u32 = 1;

pub fn suite(scenarios: Vec<Value>, summary: &Summary, adapter: Option<&Adapter>) -> String {
    document(json!({"scenarios": scenarios, "adapter": adapter, "timings_ms": timings(&summary.timings)}))
}

pub fn scenario(outcome: &Outcome) -> Value {
    let (verdict, error) = match &outcome.status {
        Status::Fail(verdict) => (Some(&**verdict), None),
        Status::Refused(error) | Status::Error(error) => (None, Some(error)),
        _ => (None, None),
    };
    let cause = verdict.and_then(|verdict| verdict.cause());
    let divergence = verdict.and_then(|verdict| match verdict.trajectory.as_ref().or(verdict.tracks.as_ref()) {
        Some(TrajectoryDifference::Diverged(divergence)) => Some(divergence),
        _ => None,
    });
    let frames = verdict.iter().flat_map(|verdict| &verdict.frames).map(|difference| frame(difference, outcome));
    json!({
        "name": outcome.name,
        "path": outcome.scenario.as_deref().map(shown),
        "status": outcome.status.word(),
        "stage": cause.as_ref().map(|cause| verdict::stage(cause.stage)),
        "step": cause.as_ref().map(|cause| cause.step),
        "entities": cause.map(|cause| cause.entities).unwrap_or_default(),
        "changed_inputs": outcome.changed_inputs,
        "message": verdict.map(verdict::headline).or(error.map(Diagnostic::to_string)),
        "expectations": verdict.iter().flat_map(|verdict| &verdict.unmet).map(unmet).collect::<Vec<_>>(),
        "divergence": divergence.map(|d| json!({"first_beyond": sighting(&d.first_beyond), "worst": sighting(&d.worst)})),
        "frames": frames.collect::<Vec<_>>(),
        "other_adapter": outcome.other_adapter,
        "error": error.map(diagnostic),
        "warnings": diagnostics(&outcome.warnings),
        "timings_ms": timings(&outcome.timings),
    })
}

fn unmet(unmet: &Unmet) -> Value {
    json!({
        "line": unmet.place().line,
        "step": unmet.first.step,
        "value": number(unmet.first.value),
        "entities": unmet.first.bodies,
        "message": expectation::failure(unmet),
    })
}

/// By way of text, so that 0.1 is not widened to 0.10000000149.
fn number(number: f32) -> Option<f64> {
    number.to_string().parse().ok()
}

fn sighting(at: &Sighting) -> Value {
    json!({"body": at.body, "step": at.step, "metres": at.gap.distance_m, "degrees": at.gap.angle_deg})
}

fn frame(difference: &FrameDifference, outcome: &Outcome) -> Value {
    let (fault, pixels) = match &difference.fault {
        FrameFault::Added => ("added", None),
        FrameFault::Removed => ("removed", None),
        FrameFault::Size { .. } => ("size", None),
        FrameFault::Pixels(pixels, _) => ("pixels", Some(pixels)),
    };
    let images = outcome.images_of(&difference.id).iter().map(|(role, path)| (*role, shown(path)));
    json!({
        "camera": difference.id.camera,
        "step": difference.id.step,
        "fault": fault,
        "greatest_levels": pixels.map(|pixels| pixels.greatest_levels),
        "pixels_beyond": pixels.map(|pixels| object(THRESHOLDS.into_iter().zip(pixels.pixels_beyond))),
        "mean_shift_levels": pixels.and_then(|pixels| pixels.mean_shift.as_ref()).map(|(shift, _)| shift),
        "changes": difference.changes.iter().map(verdict::change).collect::<Vec<_>>(),
        "images": object(images),
    })
}

pub fn inspection(inspection: &Inspection) -> String {
    let model = &inspection.model;
    let (rig, numbers) = (&model.rig, |vector: Vec3| vector.to_array().map(number));
    let body = |body: Option<usize>| body.map(|body| &rig.bodies[body].name);
    let colliders = rig.colliders.iter().map(|collider| {
        json!({
            "name": collider.name,
            "shape": collider.shape.word(),
            "size": numbers(collider.size(&Affine::IDENTITY)),
            "position": numbers(collider.transform.translation.into()),
            "body": body(collider.body),
        })
    });
    let joints = rig.joints.iter().map(|joint| {
        json!({
            "name": joint.name,
            "type": joint.kind.word(),
            "body": body(Some(joint.body)),
            "to": body(joint.to),
            "anchor": numbers(joint.anchor),
            "axis": numbers(joint.axis),
            "collide": joint.collide,
            "limits": object(limits(joint.kind)),
        })
    });
    let nodes = model
        .nodes
        .iter()
        .map(|node| json!({"name": node.name, "parent": node.parent, "triangles": node.triangle_count()}));
    document(json!({
        "file": shown(&inspection.path),
        "triangles": model.triangle_count(),
        "bones": model.bones.len(),
        "bone_names": model.bones,
        "clips": model.clip_names(),
        "clip_seconds": model.clips.iter().map(|clip| number(clip.duration_s())).collect::<Vec<_>>(),
        "lights": model.lights.iter().map(|(_, light)| &light.name).collect::<Vec<_>>(),
        "cameras": model.cameras.iter().map(|camera| &model.nodes[camera.node].name).collect::<Vec<_>>(),
        "kind": rig.kind.word(),
        "limbs": model.limbs.iter().map(|&limb| &model.nodes[limb].name).collect::<Vec<_>>(),
        "bodies": rig.bodies.iter().map(|body| &body.name).collect::<Vec<_>>(),
        "colliders": colliders.collect::<Vec<_>>(),
        "joints": joints.collect::<Vec<_>>(),
        "bounds": model.bounds().map(|bounds| json!({"min": numbers(bounds.min), "max": numbers(bounds.max)})),
        "nodes": nodes.collect::<Vec<_>>(),
        "materials": model.materials().map(|material| json!({"name": material.name})).collect::<Vec<_>>(),
        "warnings": diagnostics(&inspection.warnings),
    }))
}

pub fn health(health: &Health) -> String {
    document(json!({
        "adapters": health.adapters,
        "adapter": health.drawing.as_ref().ok(),
        "error": health.drawing.as_ref().err().map(diagnostic),
    }))
}

pub(super) fn diagnostics(all: &[Diagnostic]) -> Vec<Value> {
    all.iter().map(diagnostic).collect()
}

fn diagnostic(diagnostic: &Diagnostic) -> Value {
    let details = diagnostic.details();
    let place = details.place.as_ref();
    json!({
        "message": details.message,
        "file": place.map(|place| &place.file),
        "line": place.map(|place| place.line),
        "column": place.map(|place| place.column),
        "help": details.help,
    })
}

fn timings(timings: &Timings) -> Map<String, Value> {
    let key = |path| match path {
        HotPath::Load => "load",
        HotPath::Physics => "physics",
        HotPath::Pose => "pose",
        HotPath::GpuSetUp => "gpu_setup",
        HotPath::ShadowVolumes => "shadow_volumes",
        HotPath::Draw => "draw",
        HotPath::Readback => "readback",
        HotPath::Compare => "compare",
        HotPath::Write => "write",
    };
    object(HotPath::ALL.map(|path| (key(path), (milliseconds(timings.of(path)) * 1000.0).round() / 1000.0)))
}

fn object<K: ToString, V: Into<Value>>(entries: impl IntoIterator<Item = (K, V)>) -> Map<String, Value> {
    entries.into_iter().map(|(key, value)| (key.to_string(), value.into())).collect()
}

pub(super) fn document(fields: Value) -> String {
    #[derive(Serialize)]
    struct Document {
        version: u32,
        #[serde(flatten)]
        fields: Value,
    }
    serde_json::to_string_pretty(&Document { version: VERSION, fields }).expect("every map has text for keys") + "\n"
}
