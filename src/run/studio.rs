//! Takes the frames of one scenario.

use super::Outcome;
use crate::capture::{Adapter, Frame, FrameId, HotPath, Shot};
use crate::diagnostic::{Diagnostic, Result};
use crate::math::Pose;
use crate::render::{DrawList, Renderer, SharedGpu};
use crate::scene::{Camera, Scene};

/// A frame that is ready to be drawn.
pub struct Take<'a> {
    pub id: FrameId,
    pub shot: Shot,
    list: DrawList<'a>,
}

impl<'a> Take<'a> {
    pub fn new(scene: &'a Scene, camera: &'a Camera, step: u32, poses: &[Pose], tracks: &[Pose]) -> Self {
        let list = DrawList::new(scene, camera, step, poses, tracks);
        let tracks = scene.track_names().into_iter().zip(tracks.iter().copied()).collect();
        let poses = scene.moving_body_names().into_iter().zip(poses.iter().copied()).collect();
        Self {
            id: FrameId { step, camera: camera.name.clone() },
            shot: Shot { poses, tracks, draw_list: list.describe() },
            list,
        }
    }
}

pub struct Studio<'a> {
    gpu: &'a SharedGpu,
    renderer: Option<Renderer<'a>>,
    warned_of_flat: bool,
}

impl<'a> Studio<'a> {
    pub fn new(gpu: &'a SharedGpu) -> Self {
        Self { gpu, renderer: None, warned_of_flat: false }
    }

    /// The frame, and the adapter that drew it.
    pub fn draw(&mut self, take: &Take, outcome: &mut Outcome) -> Result<(Frame, &'a Adapter)> {
        let gpu = outcome.timings.time(HotPath::GpuSetUp, || self.gpu.get())?;
        let frame = self.renderer.get_or_insert_with(|| Renderer::new(gpu)).draw(&take.list, &mut outcome.timings)?;
        outcome.coverage.frames += 1;
        if frame.image.is_flat() && !std::mem::replace(&mut self.warned_of_flat, true) {
            let warning = Diagnostic::input(format!("{}: frame `{}` is one flat colour", outcome.name, take.id));
            outcome.warnings.push(warning.help("check where the camera looks, and that light falls there"));
        }
        Ok((frame, &gpu.adapter))
    }
}
