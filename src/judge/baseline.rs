//! Holds a run up against its golden, step by step and frame by frame.

use std::collections::{BTreeMap, BTreeSet};

use super::series::SeriesBaseline;
use crate::capture::{Frame, FrameId, KeptStep, ObjectIds, Shot, Step, Timings};
use crate::compare::{
    FrameRule, Judgement, NearMiss, Picture, Stage, TrajectoryDifference, TrajectoryJudge, Verdict, recorded_poses,
};
use crate::diagnostic::Result;
use crate::facts::{self, AssetDifference, Facts};
use crate::golden::{Channel, FrameRecord, Golden, TrajectoryReader};
use crate::math::Pose;
use crate::play::FrameRequest;
use crate::raster::Image;
use crate::scene::{Camera, Scene};

pub struct Baseline<'a> {
    pub golden: &'a Golden,
    scene: &'a Scene,
    bodies: Trajectory,
    tracks: Trajectory,
    /// The golden's tracks are the engine's own, and it has given none. Our clips stand in for them, and might pass.
    has_lost_tracks: bool,
    series: SeriesBaseline<'a>,
    assets: Vec<AssetDifference>,
    /// The golden's facts pass, and name the same files and entities.
    can_keep_facts: bool,
}

/// Of the bodies, or of the tracks.
struct Trajectory {
    channel: Channel,
    names: Vec<String>,
    /// `None` if the golden has none.
    reader: Option<TrajectoryReader>,
    judge: TrajectoryJudge,
    /// The golden's exact poses at the step that was last judged, if it has a frame then.
    at_frame: Vec<Pose>,
}

impl Trajectory {
    fn recorded_names(&self) -> &[String] {
        self.reader.as_ref().map_or(&[], TrajectoryReader::names)
    }

    /// All the poses that a frame was drawn from, given those that are its own.
    fn of_frame(&self, own: Vec<(String, Pose)>) -> Vec<(String, Pose)> {
        let of_channel = self.recorded_names().iter().cloned().zip(self.at_frame.iter().copied());
        of_channel.chain(own).collect::<BTreeMap<_, _>>().into_iter().collect()
    }
}

/// What the golden has for a frame.
pub struct Expected<'a> {
    pub golden: &'a Golden,
    pub record: &'a FrameRecord,
    pub shot: Shot,
    /// Its poses and tracks, as this run's bodies and tracks would need them. `None` if it had others.
    pub poses: Option<[Vec<Pose>; 2]>,
    /// Whether this run's are all within tolerance of those.
    pub is_close: bool,
    /// The bodies that it leaves out.
    pub gone: Vec<usize>,
}

impl<'a> Baseline<'a> {
    /// It keeps what plots need only if it is `explaining`.
    pub fn new(golden: &'a Golden, scene: &'a Scene, explaining: bool) -> Result<Self> {
        let trajectory = |channel: Channel, names: Vec<String>, excused: &[String]| {
            let reader = golden.trajectory(channel)?;
            let recorded = reader.as_ref().map_or(&[][..], TrajectoryReader::names);
            let judge = TrajectoryJudge::new(recorded, &names, &scene.tolerances).excusing(excused);
            let judge = if explaining { judge.plotting(scene.world.steps) } else { judge };
            Result::Ok(Trajectory { channel, names, reader, judge, at_frame: Vec::new() })
        };
        let (recorded, now) = (golden.facts()?, Vec::from_iter(scene.assets.iter().map(Facts::of)));
        // Format 1 has no room for any, which a warning says.
        let assets =
            if golden.manifest.is_of_older_format() { Vec::new() } else { facts::differences(&recorded, &now) };
        let names =
            |all: &[Facts]| Vec::from_iter(all.iter().map(|facts| (facts.file.clone(), facts.entities.clone())));
        Ok(Self {
            can_keep_facts: assets.is_empty() && names(&recorded) == names(&now),
            assets,
            golden,
            scene,
            bodies: trajectory(Channel::Poses, scene.world.moving_body_names(), &golden.manifest.drifted)?,
            tracks: trajectory(Channel::Tracks, scene.world.tracks.clone(), &[])?,
            has_lost_tracks: false,
            series: SeriesBaseline::new(golden, scene, explaining)?,
        })
    }

    pub fn judge_step(&mut self, step: &Step) -> Result<()> {
        let manifest = &self.golden.manifest;
        let has_frame = manifest.frames.binary_search_by_key(&step.number, |record| record.id.step).is_ok();
        for (own, poses) in [(&mut self.bodies, &step.poses[..]), (&mut self.tracks, &step.tracks[..])] {
            own.at_frame.clear();
            let Some(reader) = &mut own.reader else { continue };
            let Some(kept) = reader.step(step.number, poses)? else { continue };
            own.judge.step(step.number, kept, poses);
            // A frame of format 1 has all of its own.
            if let KeptStep::Poses(exact) = kept
                && has_frame
                && !manifest.is_of_older_format()
            {
                own.at_frame.extend(exact);
            }
        }
        let were_own = manifest.channels.get(&Channel::Tracks).is_some_and(|tracks| tracks.from_engine);
        self.has_lost_tracks = were_own && !step.has_own_tracks;
        self.series.judge_step(step)
    }

    /// The stage at which the steps so far are sure to fail.
    pub fn failing_stage(&self) -> Option<Stage> {
        if !self.assets.is_empty() {
            return Some(Stage::Asset);
        }
        if self.bodies.judge.fails() {
            return Some(Stage::Physics);
        }
        if self.tracks.judge.fails() || self.has_lost_tracks {
            return Some(Stage::Pose);
        }
        self.series.failing_stage()
    }

    /// The first step at which a body differs at all, so far.
    pub fn left_at(&self) -> Option<u32> {
        self.bodies.judge.left_at()
    }

    /// The golden's frames that no camera takes any more.
    pub fn orphaned_frames(&self) -> impl Iterator<Item = &'a FrameId> + use<'a> {
        let (scene, ids) = (self.scene, self.golden.manifest.frames.iter().map(|record| &record.id));
        ids.filter(|id| !scene.cameras_at(id.step).any(|camera| camera.name == id.camera))
    }

    /// After the last step: the golden's channels that still pass, and can stay as they are.
    pub fn passing_channels(&self) -> BTreeSet<Channel> {
        let mut channels: BTreeSet<Channel> = self.series.passing().map(Channel::of).collect();
        for own in [&self.bodies, &self.tracks] {
            let tightest = self.scene.tolerances.tightest(&own.names);
            let is_whole = own.reader.as_ref().is_none_or(|reader| reader.can_judge(tightest));
            // Those that are ignored may come and go, and pass, but the hashes of a big golden then no longer fit.
            if is_whole && own.recorded_names() == own.names && self.difference(own).is_none() {
                channels.insert(own.channel);
            }
        }
        if channels.contains(&Channel::Poses) {
            channels.insert(Channel::Events);
        }
        if self.can_keep_facts {
            channels.extend([Channel::Facts, Channel::Geometry]);
        }
        channels
    }

    fn difference(&self, own: &Trajectory) -> Option<TrajectoryDifference> {
        if own.channel == Channel::Tracks && self.has_lost_tracks {
            let removed = own.recorded_names().to_vec();
            return Some(TrajectoryDifference::Bodies { added: Vec::new(), removed, others: None });
        }
        let (record, steps) = (self.golden.manifest.channels.get(&own.channel), self.scene.world.steps);
        own.judge.finish(record.map_or(steps, |record| record.steps), steps)
    }

    pub fn drifted(&self) -> Vec<String> {
        self.bodies.judge.differing_bodies()
    }

    /// Tells a verdict how the channels differ.
    pub fn finish(self, verdict: &mut Verdict, near_misses: &mut Vec<NearMiss>) {
        verdict.trajectory = self.difference(&self.bodies);
        verdict.tracks = self.difference(&self.tracks);
        self.series.finish(verdict);
        for (own, difference) in [(&self.bodies, &verdict.trajectory), (&self.tracks, &verdict.tracks)] {
            let divergence = difference.as_ref().and_then(|difference| difference.divergence());
            verdict.plots.extend(divergence.into_iter().flat_map(|divergence| own.judge.plots(divergence)));
            own.judge.worst().into_iter().for_each(|worst| NearMiss::Pose(worst.clone()).note(near_misses));
        }
        verdict.assets = self.assets;
    }

    /// `step` is the one that was last judged.
    pub fn expected(&self, camera: &Camera, step: &Step) -> Result<Option<Expected<'a>>> {
        let (golden, id) = (self.golden, FrameId { step: step.number, camera: camera.name.clone() });
        let Some(record) = golden.frame(&id) else { return Ok(None) };
        let (Shot { poses, tracks, draw_list }, tolerances) = (golden.shot(&id)?, &self.scene.tolerances);
        let shot = Shot { poses: self.bodies.of_frame(poses), tracks: self.tracks.of_frame(tracks), draw_list };
        let bodies = recorded_poses(&shot.poses, &self.bodies.names, &step.poses, tolerances);
        let both = bodies.zip(recorded_poses(&shot.tracks, &self.tracks.names, &step.tracks, tolerances));
        // A frame that was kept may be of older poses than the channels, which have the say.
        let is_on_path =
            !golden.manifest.is_of_older_format() && !self.bodies.judge.fails() && !self.tracks.judge.fails();
        let is_close = both.as_ref().is_some_and(|(bodies, tracks)| is_on_path || (bodies.1 && tracks.1));
        let poses = both.map(|(bodies, tracks)| [bodies.0, tracks.0]);
        Ok(Some(Expected { golden, record, shot, poses, is_close, gone: self.series.gone(step) }))
    }
}

impl Expected<'_> {
    /// From the golden's poses while the step's are within tolerance of them, so that such a move flips no pixel.
    pub fn request<'s>(
        &self,
        scene: &'s Scene,
        camera: &'s Camera,
        step: &Step,
        timings: &mut Timings,
    ) -> FrameRequest<'s> {
        match &self.poses {
            Some([poses, tracks]) if self.is_close => {
                FrameRequest::posed(scene, camera, step.number, [poses, tracks], &self.gone, timings)
            }
            _ => FrameRequest::at(scene, camera, step, timings),
        }
    }

    /// `None` if a frame has the very same pixels, and so there is no need to decode it.
    pub fn picture_unless_like(&self, frame: &Frame) -> Result<Option<(Image, ObjectIds)>> {
        if frame.image.hash() == self.record.picture.pixels {
            return Ok(None);
        }
        self.golden.picture(&self.record.id, &self.shot).map(Some)
    }

    pub fn judge<'j>(
        &'j self,
        (image, objects): &'j (Image, ObjectIds),
        request: &'j FrameRequest,
        frame: &'j Frame,
        rule: FrameRule,
    ) -> Judgement<'j> {
        let old = Picture { image, origin: Some((&self.shot.draw_list, objects)) };
        let new = Picture { image: &frame.image, origin: Some((&request.shot.draw_list, &frame.objects)) };
        Judgement::new(&request.id, old, new, rule)
    }
}
