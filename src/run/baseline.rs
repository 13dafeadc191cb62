//! Holds a run up against its golden, step by step and frame by frame.

use super::studio::Take;
use crate::capture::{Frame, FrameId, HotPath, Shot, Step, Timings};
use crate::compare::{FrameDifference, FrameFault, Picture, Tolerance, TrajectoryDifference, TrajectoryJudge};
use crate::diagnostic::Result;
use crate::golden::{FrameRecord, Golden, TrajectoryReader};
use crate::raster::Image;
use crate::scene::{Camera, Scene};

pub struct Baseline<'a> {
    golden: &'a Golden,
    scene: &'a Scene,
    bodies: Vec<String>,
    tolerance: Tolerance,
    reader: TrajectoryReader,
    judge: TrajectoryJudge,
}

/// What the golden has for a frame.
pub struct Expected<'a> {
    pub golden: &'a Golden,
    pub record: &'a FrameRecord,
    pub shot: Shot,
    tolerance: Tolerance,
}

impl<'a> Baseline<'a> {
    pub fn new(golden: &'a Golden, scene: &'a Scene, tolerance: Tolerance) -> Result<Self> {
        let (reader, bodies) = (golden.trajectory()?, scene.moving_body_names());
        let judge = TrajectoryJudge::new(reader.names(), &bodies, tolerance).excusing(&golden.manifest.drifted);
        Ok(Self { golden, scene, bodies, tolerance, reader, judge })
    }

    pub fn judge_step(&mut self, step: &Step) -> Result<()> {
        if let Some(kept) = self.reader.step(step.number)? {
            self.judge.step(step.number, kept, &step.poses);
        }
        Ok(())
    }

    /// The golden's frames that no camera takes any more.
    pub fn orphaned_frames(&self) -> impl Iterator<Item = &'a FrameId> + use<'a> {
        let (scene, ids) = (self.scene, self.golden.manifest.frames.iter().map(|record| &record.id));
        ids.filter(|id| !scene.cameras_at(id.step).any(|camera| camera.name == id.camera))
    }

    pub fn drifted(&self) -> Vec<String> {
        self.judge.differing_bodies()
    }

    pub fn trajectory_difference(self) -> Option<TrajectoryDifference> {
        self.judge.finish(self.golden.manifest.trajectory.steps, self.scene.steps)
    }

    fn expected(&self, camera: &Camera, step: u32) -> Result<Option<Expected<'a>>> {
        let (golden, id) = (self.golden, FrameId { step, camera: camera.name.clone() });
        let expected = |record| Ok(Expected { golden, record, shot: golden.shot(&id)?, tolerance: self.tolerance });
        golden.frame(&id).map(expected).transpose()
    }
}

/// Sets up a camera's frame at this step: from the golden's poses while ours are within tolerance.
pub fn set_up<'a>(
    scene: &'a Scene,
    camera: &'a Camera,
    step: &Step,
    baseline: Option<&Baseline<'a>>,
    timings: &mut Timings,
) -> Result<(Take<'a>, Option<Expected<'a>>)> {
    let expected = baseline.map(|baseline| timings.time(HotPath::Compare, || baseline.expected(camera, step.number)));
    let expected = expected.transpose()?.flatten();
    let recorded = baseline.zip(expected.as_ref()).and_then(|(baseline, expected)| {
        baseline.tolerance.recorded_poses(&expected.shot, &baseline.bodies, &step.poses)
    });
    let poses = recorded.as_deref().unwrap_or(&step.poses);
    Ok((timings.time(HotPath::Pose, || Take::new(scene, camera, step.number, poses)), expected))
}

/// `None` if the frame passes. Otherwise how it differs, and the golden's picture if there is one.
pub fn judge_frame(
    take: &Take,
    frame: &Frame,
    expected: Option<&Expected>,
) -> Result<Option<(FrameDifference, Option<Image>)>> {
    let Some(expected) = expected else {
        return Ok(Some((FrameDifference::one_sided(&take.id, FrameFault::Added), None)));
    };
    if frame.image.hash() == expected.record.picture.pixels {
        return Ok(None);
    }
    let (image, objects) = expected.golden.picture(&take.id, &expected.shot)?;
    let old = Picture { image: &image, origin: Some((&expected.shot.draw_list, &objects)) };
    let new = Picture { image: &frame.image, origin: Some((&take.shot.draw_list, &frame.objects)) };
    Ok(FrameDifference::between(&take.id, old, new, &expected.tolerance).map(|difference| (difference, Some(image))))
}
