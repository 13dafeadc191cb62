//! What a program wrote of one whole run, played back as a physics engine and a renderer as often as is needed.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use tempfile::TempDir;

use super::work::Work;
use crate::capture::{Frame, FrameId, HotPath, timed};
use crate::diagnostic::{Diagnostic, Result, quoted_list};
use crate::disk;
use crate::engine::{EngineInfo, Error, Physics, Recorder, RenderContext, Renderer, Simulation, Unsupported};
use crate::golden::{EngineRecord, Replay};
use crate::raster::Image;
use crate::scene::Scene;
use crate::view::View;
use crate::world::{Action, BodyId, JointId, World};

pub struct Recording {
    scratch: TempDir,
    /// The scenario's.
    name: String,
    pub engine: EngineRecord,
    /// These two are what it says of itself, if anything.
    pub(super) settings: Option<String>,
    pub stepping_time: Option<Duration>,
    /// The last lines that the program printed.
    said: Vec<String>,
    /// Whether it has a table of them. Known once it has been verified.
    pub has_tracks: bool,
    /// Likewise, whether it has any value or spawned body.
    pub has_series: bool,
    /// Likewise, whether it has timed any of its steps.
    pub is_self_timed: bool,
    frame_work: BTreeMap<FrameId, Vec<Work>>,
}

impl Recording {
    pub(super) fn new(scratch: TempDir, name: &str, engine: EngineRecord, said: Vec<String>) -> Self {
        Self {
            scratch,
            name: name.to_owned(),
            engine,
            settings: None,
            stepping_time: None,
            said,
            has_tracks: false,
            has_series: false,
            is_self_timed: false,
            frame_work: BTreeMap::new(),
        }
    }

    pub(super) fn folder_in(scratch: &TempDir) -> PathBuf {
        scratch.path().join("out")
    }

    pub(super) fn folder(&self) -> PathBuf {
        Self::folder_in(&self.scratch)
    }

    /// Reads it through, so that a run which was cut short is never taken for one that differs.
    pub(super) fn verify(&mut self, scene: &Scene, has_frames: bool) -> Result<()> {
        self.read_tables(scene).map_err(|error| self.unusable(&error))?;
        if has_frames { self.refuse_missing_frames(scene) } else { Ok(()) }
    }

    /// Notes what they hold.
    fn read_tables(&mut self, scene: &Scene) -> Result<()> {
        let mut replay = Replay::open(&self.folder(), &scene.world)?;
        for step in 0..=scene.world.steps {
            replay.read(step)?;
            self.has_series = self.has_series || !replay.values.is_empty() || !replay.spawned().is_empty();
            for (name, &value) in &replay.work {
                let (camera, work) = Work::read(scene, step, name, value)?;
                self.is_self_timed |= matches!(work, Work::Time(HotPath::Physics, _));
                if let Some(camera) = camera {
                    self.frame_work.entry(FrameId { step, camera: camera.to_owned() }).or_default().push(work);
                }
            }
        }
        self.has_tracks = replay.tracks().is_some();
        replay.finish(scene.world.steps)
    }

    fn refuse_missing_frames(&self, scene: &Scene) -> Result<()> {
        let mut missing = Vec::new();
        for camera in &scene.cameras {
            let ids = camera.frames.iter().map(|&step| FrameId { step, camera: camera.name.clone() });
            let absent = ids.filter(|id| !Replay::frame_path(&self.folder(), id).is_file());
            missing.extend(absent.map(|id| format!("frames/{id}.png")));
        }
        if missing.is_empty() {
            return Ok(());
        }
        let help = "for an engine that draws nothing, use `--physics` in place of `--engine`, or pass `--no-render`";
        Err(self.unusable(&Diagnostic::input(format!("it lacks {}", quoted_list(missing, 3))).help(help)))
    }

    pub(super) fn unusable(&self, why: &Diagnostic) -> Diagnostic {
        let error = self.fault(&format!("did not write a whole run: {}", why.details().message));
        why.details().help.iter().fold(error, Diagnostic::help)
    }

    /// It has said that it cannot do this scenario.
    pub(super) fn unsupported(&self) -> Diagnostic {
        Unsupported::new(self.said.join("; ")).diagnostic()
    }

    /// With the program's own words.
    pub(super) fn fault(&self, what: &str) -> Diagnostic {
        let said: String = self.said.iter().map(|line| format!("\n  {line}")).collect();
        let said = if said.is_empty() { said } else { format!(", and said{said}") };
        Diagnostic::environment(format!("{}: the engine {what}{said}", self.name))
    }

    fn frame(&self, id: &FrameId, size: [u32; 2]) -> Result<Image> {
        let wrong = |cause: String| self.unusable(&Diagnostic::input(format!("frames/{id}.png {cause}")));
        let image = Image::decode(&disk::read(&Replay::frame_path(&self.folder(), id))?);
        let image = image.map_err(|why| wrong(format!("cannot be read: {why}")))?;
        if image.size() != size {
            let ([width, height], [w, h]) = (image.size(), size);
            return Err(wrong(format!("is {width} × {height} pixels, and its camera takes {w} × {h}")));
        }
        Ok(image)
    }
}

impl Physics for Recording {
    fn info(&self) -> EngineInfo {
        EngineInfo {
            name: self.engine.label().to_owned(),
            version: self.engine.version.clone(),
            settings: self.settings.clone(),
        }
    }

    fn start<'a>(&'a self, world: &'a World) -> std::result::Result<Box<dyn Simulation + 'a>, Error> {
        let mut replay = Replay::open(&self.folder(), world).map_err(|error| self.unusable(&error))?;
        replay.read(0).map_err(|error| self.unusable(&error))?;
        Ok(Box::new(Playback { recording: self, replay, joints: world.joints.len(), step: 0 }))
    }
}

struct Playback<'a> {
    recording: &'a Recording,
    replay: Replay,
    joints: usize,
    step: u32,
}

impl Simulation for Playback<'_> {
    /// The program has done the actions already.
    fn step(&mut self, _: &[Action]) -> std::result::Result<(), Error> {
        self.step += 1;
        Ok(self.replay.read(self.step).map_err(|error| self.recording.unusable(&error))?)
    }

    fn record(&self, to: &mut Recorder) {
        for (index, pose) in self.replay.poses().into_iter().enumerate() {
            to.pose(BodyId(index), pose);
        }
        for (index, velocity) in self.replay.velocities().into_iter().flatten().enumerate() {
            to.velocity(BodyId(index), velocity);
        }
        self.replay.gone().into_iter().for_each(|index| to.gone(BodyId(index)));
        self.replay.spawned().into_iter().for_each(|(name, pose)| to.spawned(name, pose));
        self.replay.values.iter().for_each(|(name, &value)| to.value(name, value));
        for work in self.replay.work.iter().filter_map(|(name, &value)| Work::parse(name, value)) {
            match work {
                Work::Count(count, amount) => to.count(count, amount),
                Work::Time(path, time) => to.time(path, time),
            }
        }
        for index in 0..self.joints {
            to.joint(JointId(index), self.replay.joint(index));
        }
        for (index, pose) in self.replay.tracks().into_iter().flatten().enumerate() {
            to.track(index, pose);
        }
    }
}

impl Renderer for Recording {
    fn info(&self) -> EngineInfo {
        Physics::info(self)
    }

    fn start<'a>(&'a self, _: &'a World) -> std::result::Result<Box<dyn RenderContext + 'a>, Error> {
        Ok(Box::new(self))
    }
}

impl RenderContext for &Recording {
    /// It gives each frame as it was recorded, whatever the view's poses, and without object IDs.
    fn draw(&mut self, view: &View) -> std::result::Result<Frame, Error> {
        let id = FrameId { step: view.step(), camera: view.camera_name().to_owned() };
        let (image, time) = timed(|| self.frame(&id, view.size()));
        let mut frame = Frame::new(view.size(), image?.pixels).with_time(HotPath::Readback, time);
        for &work in self.frame_work.get(&id).into_iter().flatten() {
            frame = match work {
                Work::Count(count, amount) => frame.with_count(count, amount),
                Work::Time(path, time) => frame.with_time(path, time),
            };
        }
        // Each whole before its parts.
        frame.times.sort_by_key(|&(path, _)| path);
        Ok(frame)
    }
}
