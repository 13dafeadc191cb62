//! Takes the frames of one scenario.

use super::Outcome;
use super::baseline::Expected;
use super::play::Moment;
use crate::capture::{Adapter, Frame, FrameId, HotPath, Shot, Timings};
use crate::diagnostic::{Diagnostic, Result};
use crate::math::Pose;
use crate::render::{DrawList, Renderer, SharedGpu};
use crate::scene::{Camera, Scene};

/// A frame that is ready to be drawn.
pub struct Take<'a> {
    pub id: FrameId,
    pub shot: Shot,
    pub list: DrawList<'a>,
}

impl<'a> Take<'a> {
    /// From the golden's poses while ours are within tolerance of them.
    pub fn against(
        scene: &'a Scene,
        camera: &'a Camera,
        moment: Moment,
        expected: Option<&Expected>,
        timings: &mut Timings,
    ) -> Self {
        let (poses, tracks) =
            match expected.filter(|expected| expected.is_close).and_then(|expected| expected.poses.as_ref()) {
                Some([poses, tracks]) => (&poses[..], &tracks[..]),
                None => (&moment.step.poses[..], moment.tracks),
            };
        timings.time(HotPath::Pose, || Self::new(scene, camera, moment.step.number, poses, tracks))
    }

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
        let frame = self.draw_again(take, &mut outcome.timings)?;
        outcome.coverage.frames += 1;
        if frame.image.is_flat() && !std::mem::replace(&mut self.warned_of_flat, true) {
            let warning = Diagnostic::input(format!("{}: frame `{}` is one flat colour", outcome.name, take.id));
            outcome.warnings.push(warning.help("check where the camera looks, and that light falls there"));
        }
        Ok((frame, &self.gpu.get()?.adapter))
    }

    /// A frame that has been counted already.
    pub fn draw_again(&mut self, take: &Take, timings: &mut Timings) -> Result<Frame> {
        let gpu = timings.time(HotPath::GpuSetUp, || self.gpu.get())?;
        self.renderer.get_or_insert_with(|| Renderer::new(gpu)).draw(&take.list, timings)
    }
}
