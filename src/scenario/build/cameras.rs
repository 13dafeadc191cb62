//! The `cameras` section.

use std::collections::{BTreeMap, BTreeSet};

use super::Context;
use super::entities::Entities;
use super::staging::{actor_named, carrier, name_at_node};
use crate::capture::FrameId;
use crate::diagnostic::{Result, advice_for};
use crate::math::Vec3;
use crate::scenario::file;
use crate::scenario::values::Named;
use crate::scenario::yaml::At;
use crate::scene::{Actor, Aim, Camera, Carriage, Framing, ModelCamera, NodeId, Projection, ToneMapping};

const MAX_NAME_BYTES: usize = 100;

pub fn build(
    context: &Context,
    named: &Named<file::Camera>,
    entities: &mut Entities,
    steps: u32,
) -> Result<Vec<Camera>> {
    check_names(context, named)?;
    let camera = |(name, camera): &(At<String>, file::Camera)| {
        let (aim, lens) = aim_of(context, name, camera, entities)?;
        Ok(Camera {
            name: name.value.clone(),
            aim,
            projection: projection_of(context, camera, lens.projection)?,
            near_m: camera.near.map(f32::from).or(lens.near_m),
            samples: camera.samples.map_or(1, |samples| samples.0),
            exposure: camera.exposure.map_or(1.0, Into::into),
            tone_mapping: match camera.tone_mapping {
                Some(file::ToneMapping::Neutral) => ToneMapping::Neutral,
                Some(file::ToneMapping::None) | None => ToneMapping::None,
            },
            debug: camera.debug.as_ref().map_or(Vec::new(), |views| views.0.clone()),
            size: size_of_frame(camera),
            frames: frames_of(context, camera, steps)?,
        })
    };
    named.0.iter().map(camera).collect()
}

/// What a model says of a camera's projection and near distance.
#[derive(Default)]
struct Lens {
    projection: Option<Projection>,
    near_m: Option<f32>,
}

fn size_of_frame(camera: &file::Camera) -> [u32; 2] {
    camera.size.map_or([640, 360], |size| size.map(|pixels| pixels.0))
}

/// To frame a bind pose, the camera stands where a square view of 60° takes in the near side of the box around it, and
/// then zooms until that side just fits the frame.
fn picture_of(actor: &Actor, [width, height]: [u32; 2]) -> (Framing, Option<Projection>) {
    let front = actor.model.front;
    let bounds = if actor.frames_bind_pose { actor.model.bounds() } else { None };
    let Some(bounds) = bounds else {
        return (Framing::Whole(front), None);
    };
    let half = (front.axes().transpose() * bounds.size() / 2.0).abs().max(Vec3::splat(1e-6));
    let gap = half.x.max(half.y) / libm::tanf(30_f32.to_radians());
    let half_height = half.y.max(half.x * height as f32 / width as f32);
    let (look_at, away) = (bounds.centre(), front.axes().z_axis * (half.z + gap));
    (
        Framing::Fixed { node: NodeId(actor.mount()), position: look_at + away, look_at },
        Some(Projection::Perspective { vertical_fov_deg: 2.0 * libm::atan2f(half_height, gap).to_degrees() }),
    )
}

fn aim_of(context: &Context, name: &At<String>, camera: &file::Camera, entities: &mut Entities) -> Result<(Aim, Lens)> {
    if camera.parent.is_none() {
        context.refuse("bone", &camera.bone, "without a `parent`")?;
    }
    if camera.picture.is_some() || camera.from.is_some() {
        let because = "beside `picture` or `from`, which place the camera";
        context.refuse("position", &camera.position, because)?;
        context.refuse("look_at", &camera.look_at, because)?;
        context.refuse("follow", &camera.follow, because)?;
        context.refuse("parent", &camera.parent, because)?;
    }
    if let Some(subject) = &camera.picture {
        context.refuse("from", &camera.from, "beside `picture`")?;
        let actor = actor_named(context, entities, subject)?;
        let (framing, projection) = picture_of(&entities.actors[actor], size_of_frame(camera));
        return Ok((Aim::Picture { actor, framing }, Lens { projection, near_m: None }));
    }
    if let Some(wanted) = &camera.from {
        let (actor, own) = model_camera(context, entities, wanted)?;
        let aim =
            Aim::Placed { position: Vec3::ZERO, look_at: -Vec3::Z, carriage: Carriage::Rides(actor.node_of(own.node)) };
        return Ok((aim, Lens { projection: Some(own.projection), near_m: Some(own.near_m) }));
    }
    let position = camera.position.ok_or_else(|| context.needs(name, "position"))?;
    let look_at = camera.look_at.ok_or_else(|| context.needs(name, "look_at"))?;
    if position.get().distance(look_at.get()) < 1e-6 {
        return Err(context.error(look_at.span, "the camera looks at its own position"));
    }
    let carriage = match (&camera.parent, &camera.follow) {
        (Some(parent), _) => {
            context.refuse("follow", &camera.follow, "beside `parent`")?;
            Carriage::Rides(carrier(context, entities, parent, &camera.bone)?)
        }
        (None, Some(followed)) => {
            let (node, start) = entities.tracker(context, followed)?;
            Carriage::Follows(node, start)
        }
        (None, None) => Carriage::Still,
    };
    Ok((Aim::Placed { position: position.get(), look_at: look_at.get(), carriage }, Lens::default()))
}

/// The one that `from` names, with the actor whose model has it.
fn model_camera<'a>(
    context: &Context,
    entities: &'a Entities,
    wanted: &At<String>,
) -> Result<(&'a Actor, &'a ModelCamera)> {
    let mut names = Vec::new();
    for actor in &entities.actors {
        for camera in &actor.model.cameras {
            let name = name_at_node(actor, camera.node);
            if name == **wanted {
                return Ok((actor, camera));
            }
            names.push(name);
        }
    }
    let error = context.error(wanted.span, format!("no model has a camera `{}`", **wanted));
    Err(if names.is_empty() { error } else { error.help(advice_for(wanted, names.iter().map(String::as_str))) })
}

fn check_names(context: &Context, named: &Named<file::Camera>) -> Result<()> {
    let mut seen = BTreeMap::new();
    for (name, _) in &named.0 {
        let fault = match (name.matches(FrameId::NOT_IN_CAMERA).next(), seen.insert(name.to_lowercase(), name)) {
            (Some(character), _) => format!("hold `{character}`"),
            (_, Some(twin)) => format!("differ from `{}` in letter case alone", **twin),
            _ if name.len() > MAX_NAME_BYTES => format!("be over {MAX_NAME_BYTES} bytes long"),
            _ => continue,
        };
        return Err(context.error(name.span, format!("a camera's name goes into file names, so it must not {fault}")));
    }
    Ok(())
}

fn projection_of(context: &Context, camera: &file::Camera, of_model: Option<Projection>) -> Result<Projection> {
    let Some(height) = camera.orthographic else {
        let written = camera.fov.map(|fov| Projection::Perspective { vertical_fov_deg: fov.0 });
        return Ok(written.or(of_model).unwrap_or(Projection::Perspective { vertical_fov_deg: 50.0 }));
    };
    context.refuse("fov", &camera.fov, "on an orthographic camera")?;
    Ok(Projection::Orthographic { height_m: height.0 })
}

fn frames_of(context: &Context, camera: &file::Camera, steps: u32) -> Result<Vec<u32>> {
    let Some(frames) = &camera.frames else { return Ok(BTreeSet::from([0, steps]).into_iter().collect()) };
    if frames.is_empty() {
        return Err(context.error(frames.span, "`frames` is empty, so this camera checks nothing"));
    }
    if let Some(late) = frames.iter().find(|frame| frame.0 > steps) {
        return Err(context.error(late.span, format!("frame {} comes after the last step, {steps}", late.0)));
    }
    Ok(frames.iter().map(|frame| frame.0).collect::<BTreeSet<_>>().into_iter().collect())
}
