//! The `cameras` section.

use std::collections::{BTreeMap, BTreeSet};

use super::Context;
use super::entities::Entities;
use crate::capture::FrameId;
use crate::diagnostic::Result;
use crate::scenario::file;
use crate::scenario::values::Named;
use crate::scenario::yaml::At;
use crate::scene::{Camera, Projection};

const MAX_NAME_BYTES: usize = 100;

pub fn build(
    context: &Context,
    named: &Named<file::Camera>,
    entities: &mut Entities,
    steps: u32,
) -> Result<Vec<Camera>> {
    check_names(context, named)?;
    let camera = |(name, camera): &(At<String>, file::Camera)| {
        let (position, look_at) = (camera.position.get(), camera.look_at.get());
        if position.distance(look_at) < 1e-6 {
            return Err(context.error(camera.look_at.span, "the camera looks at its own position"));
        }
        Ok(Camera {
            name: name.value.clone(),
            position,
            look_at,
            follow: camera.follow.as_ref().map(|name| entities.tracker(context, name)).transpose()?,
            projection: projection_of(context, camera)?,
            near_m: camera.near.map_or(0.05, Into::into),
            size: camera.size.map_or([640, 360], |size| size.map(|pixels| pixels.0)),
            frames: frames_of(context, camera, steps)?,
        })
    };
    named.0.iter().map(camera).collect()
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

fn projection_of(context: &Context, camera: &file::Camera) -> Result<Projection> {
    let Some(height) = camera.orthographic else {
        return Ok(Projection::Perspective { vertical_fov_deg: camera.fov.map_or(50.0, |fov| fov.0) });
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
