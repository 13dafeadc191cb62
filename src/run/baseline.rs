//! Holds a run up against its golden, step by step and frame by frame.

use super::play::Moment;
use super::studio::Take;
use crate::capture::{Frame, FrameId, HotPath, Shot, Timings};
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
    tracks: Vec<String>,
    /// `None` if the golden has no tracks.
    track_reader: Option<TrajectoryReader>,
    track_judge: TrajectoryJudge,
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
        let (track_reader, tracks) = (golden.tracks()?, scene.track_names());
        let track_judge =
            TrajectoryJudge::new(track_reader.as_ref().map_or(&[], TrajectoryReader::names), &tracks, tolerance);
        Ok(Self { golden, scene, bodies, tolerance, reader, judge, tracks, track_reader, track_judge })
    }

    pub fn judge_step(&mut self, Moment { step, tracks }: Moment) -> Result<()> {
        if let Some(kept) = self.track_reader.as_mut().map(|reader| reader.step(step.number)).transpose()?.flatten() {
            self.track_judge.step(step.number, kept, tracks);
        }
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

    /// How the bodies differ, and how the tracks do.
    pub fn differences(self) -> [Option<TrajectoryDifference>; 2] {
        let manifest = &self.golden.manifest;
        let tracks_end = manifest.tracks.as_ref().map_or(self.scene.steps, |tracks| tracks.steps);
        [
            self.judge.finish(manifest.trajectory.steps, self.scene.steps),
            self.track_judge.finish(tracks_end, self.scene.steps),
        ]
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
    Moment { step, tracks }: Moment,
    baseline: Option<&Baseline<'a>>,
    timings: &mut Timings,
) -> Result<(Take<'a>, Option<Expected<'a>>)> {
    let expected = baseline.map(|baseline| timings.time(HotPath::Compare, || baseline.expected(camera, step.number)));
    let expected = expected.transpose()?.flatten();
    let both = baseline.zip(expected.as_ref().map(|expected| &expected.shot));
    let old_poses = both.and_then(|(ours, shot)| ours.tolerance.recorded_poses(&shot.poses, &ours.bodies, &step.poses));
    let old_tracks = both.and_then(|(ours, shot)| ours.tolerance.recorded_poses(&shot.tracks, &ours.tracks, tracks));
    let (poses, tracks) = (old_poses.as_deref().unwrap_or(&step.poses), old_tracks.as_deref().unwrap_or(tracks));
    Ok((timings.time(HotPath::Pose, || Take::new(scene, camera, step.number, poses, tracks)), expected))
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
