//! Records a run beside its golden, with enough of the scene's shapes to watch it in a browser.
//! Knows nothing of verdicts, words or pages.

mod marks;
mod meshes;
mod packing;
mod samples;
mod shapes;
mod slots;

use serde::Serialize;

use self::marks::MarkCollector;
pub use self::marks::Marks;
use self::samples::{Sampler, Samples};
use self::shapes::Shapes;
use self::slots::Slots;
use crate::capture::Step;
use crate::diagnostic::Result;
use crate::facts::Facts;
use crate::golden::Golden;
use crate::play::{Engines, Flow, Frames, Log, Observer, Wants, play};
use crate::scene::{Aim, Scene};

/// What is serialised is what `report/html/scripts/replay_types.d.ts` calls `ReplayData`.
#[derive(Debug, Serialize)]
pub struct Replay {
    steps_per_s: f32,
    /// The way to one of the scenario's cameras from where that looks, since nothing is likely to stand there.
    view_from: Option<[f32; 3]>,
    #[serde(flatten)]
    shapes: Shapes,
    samples: Samples,
    #[serde(skip)]
    pub marks: Marks,
}

/// What a replay is to show best.
#[derive(Default)]
pub struct Focus<'a> {
    /// No step near it is left out.
    pub step: u32,
    /// Their contacts are marked, however many others there are.
    pub entities: &'a [String],
    /// The one to look from, in place of the first.
    pub camera: Option<&'a str>,
    /// The models that have changed, as they were.
    pub before: Vec<Facts>,
}

/// Plays the scene once more, and draws nothing.
pub fn record(scene: &Scene, golden: Option<&Golden>, focus: &Focus, engines: Engines) -> Result<Replay> {
    let slots = Slots::of(scene);
    let mut recorder = Recorder {
        sampler: Sampler::new(scene, &slots, golden, focus.step)?,
        marks: MarkCollector::new(scene, focus)?,
    };
    play(scene, Engines { renderer: None, ..engines }, &mut recorder, &mut Log::default())?;
    Ok(Replay::new(scene, &slots, focus, recorder.sampler.finish(), recorder.marks.finish()))
}

/// The scene at step 0, for which no physics is needed.
pub fn still(scene: &Scene, focus: &Focus) -> Result<Replay> {
    let slots = Slots::of(scene);
    let mut sampler = Sampler::new(scene, &slots, None, 0)?;
    sampler.add(&Step { poses: scene.world.start_poses(), tracks: scene.tracks_at(0), ..Step::default() })?;
    Ok(Replay::new(scene, &slots, focus, sampler.finish(), Marks::default()))
}

impl Replay {
    fn new(scene: &Scene, slots: &Slots, focus: &Focus, samples: Samples, marks: Marks) -> Self {
        let wanted = scene.cameras.iter().filter(|camera| Some(&*camera.name) == focus.camera);
        let view_from = wanted.chain(&scene.cameras).find_map(|camera| match camera.aim {
            Aim::Placed { position, look_at, .. } => Some((position - look_at).to_array()),
            Aim::Picture { .. } => None,
        });
        let shapes = Shapes::of(scene, slots, &focus.before);
        Self { steps_per_s: scene.world.steps_per_s, view_from, shapes, samples, marks }
    }
}

struct Recorder<'a> {
    sampler: Sampler<'a>,
    marks: MarkCollector<'a>,
}

impl Observer for Recorder<'_> {
    fn observe(&mut self, step: &Step, _: &mut Frames, _: &mut Log) -> Result<Flow> {
        self.sampler.add(step)?;
        self.marks.add(step);
        Ok(Flow::Continue)
    }

    fn wants(&self) -> Wants {
        Wants::Contacts
    }
}
