//! A scenario's hot paths as single calls, for this crate's benchmarks and tests.

use std::path::Path;
use std::time::Duration;

use super::bench::run_once;
use super::session::{Options, Session, Setup};
use crate::capture::{Frame, HotPath, Step, Timings, timed};
use crate::compare::{FrameRule, Judgement, Picture};
use crate::diagnostic::Result;
use crate::engine::{RenderContext, Renderer as _};
use crate::golden::Makers;
use crate::math::{Affine, Pose, Vec3};
use crate::physics::{Rapier, RapierSimulation};
use crate::play::{Engines, Flow, FrameRequest, Frames, Log, Observer, play};
use crate::render::Casters;
use crate::scene::Scene;
use crate::suite::{Case, select_file};
use crate::view::View;

pub struct Workload {
    scene: Scene,
    /// If it is a file's.
    case: Option<Case>,
    session: Session,
}

/// A skinned mesh at rest, and its joints in one pose.
pub struct Figure {
    pub positions: Vec<Vec3>,
    pub normals: Vec<Vec3>,
    pub influences: Vec<[(u32, f32); 4]>,
    pub triangles: Vec<[u32; 3]>,
    pub joints: Vec<Affine>,
    pub to_world: Affine,
}

/// A benchmark that cannot run has nothing better to do than to panic, so these methods do.
impl Workload {
    pub fn new(path: &str, yaml: &str) -> Self {
        let scenario = crate::scenario::from_text(Path::new(path), yaml, &Default::default());
        Self {
            scene: scenario.expect("a sound scenario").scene,
            case: None,
            session: Session::new(&Setup::default(), Options::default(), &[]),
        }
    }

    pub fn open(path: &Path) -> Self {
        let case = select_file(path).expect("a scenario").remove(0);
        Self {
            scene: case.load().expect("a sound scenario").scene,
            case: Some(case),
            session: Session::new(&Setup::default(), Options::default(), &[]),
        }
    }

    /// Each triangle that the first camera has to draw at step 0: its corners and their normals, in world space.
    pub fn triangles(&self) -> Vec<[(Vec3, Vec3); 3]> {
        self.request(0).view.triangles()
    }

    /// Holds it against its golden as `run` does, which it must pass.
    pub fn check(&self) {
        let checked = super::run::run(self.case.as_ref().expect("a file"), &self.session, Default::default(), &|_| ())
            .found
            .expect("a verdict");
        assert!(!checked.is_new && checked.comparison.passes(), "{checked:?}");
    }

    /// Likewise, and gives the time of the hot path that has this key.
    pub fn time_of(&self, key: &str) -> Duration {
        let mut log = Log { timings: Timings::logging(), ..Log::default() };
        let run = run_once(self.case.as_ref().expect("a file"), &self.session, true, &mut log);
        assert!(run.expect("a verdict").is_some(), "it does not match its golden");
        log.timings.of(HotPath::ALL.into_iter().find(|path| path.key() == key).expect("a hot path"))
    }

    /// The time of all its steps in rapier alone, without building the world.
    pub fn bare_steps(&self) -> Duration {
        let mut step = RapierSimulation::new(&self.scene.world, Default::default()).expect("sound bodies").into_bare();
        timed(|| (0..self.scene.world.steps).for_each(|_| step())).1
    }

    /// Each call draws and reads back all of the first camera's frames, which are posed already.
    pub fn drawing(&self) -> impl FnMut() {
        let requests: Vec<FrameRequest> = self.scene.cameras[0].frames.iter().map(|&step| self.request(step)).collect();
        let mut renderer = self.context();
        move || requests.iter().for_each(|request| _ = std::hint::black_box(draw(&mut *renderer, &request.view)))
    }

    /// What is skinned for the first camera at a step.
    pub fn figures(&self, step: u32) -> Vec<Figure> {
        let view = self.request(step).view;
        let figures = view.deformations().map(|(own, to_world)| Figure {
            positions: own.rest_mesh.vertices.positions.clone(),
            normals: own.rest_mesh.vertices.normals.clone(),
            influences: own.rest_mesh.influences[0].iter().map(|set| set.map(|by| (by.joint, by.weight))).collect(),
            triangles: own.rest_mesh.triangles.to_vec(),
            joints: own.joints.clone(),
            to_world,
        });
        figures.collect()
    }

    /// Each call skins those and builds their shadow volumes. It gives the time of that, and the volumes' triangles.
    pub fn shadow_volumes(&self, step: u32) -> impl FnMut() -> (Duration, usize) {
        let (poses, tracks, mut casters) = (self.poses(step), self.scene.tracks_at(step), Casters::default());
        move || {
            let view = View::new(&self.scene, &self.scene.cameras[0], step, &poses, &tracks);
            let (count, time) = timed(|| {
                let casting = casters.casting(&view);
                let counts = view.lights.iter().flat_map(|light| {
                    casters.volumes(&casting, light, |volume| std::hint::black_box(volume).triangle_count())
                });
                counts.sum()
            });
            (view.skinning_time + time, count)
        }
    }

    /// The first frames of this and of one that fails against it, as RGB, and a call that compares them and gives
    /// who is to blame.
    pub fn comparer<'a>(&'a self, changed: &'a Self) -> ([Vec<u8>; 2], impl Fn() -> Vec<String>) {
        let sides = [self, changed].map(|side| {
            let request = side.request(0);
            (draw(&mut *self.context(), &request.view), request)
        });
        let rgb = |frame: &Frame| frame.image.pixels.iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
        ([rgb(&sides[0].0), rgb(&sides[1].0)], move || {
            let [old, new] = sides.each_ref().map(|(frame, request)| Picture {
                image: &frame.image,
                origin: Some((&request.shot.draw_list, &frame.objects)),
            });
            let (request, rule) =
                (&sides[1].1, FrameRule { tolerances: &self.scene.tolerances, across_adapters: false });
            let mut judgement = Judgement::new(&request.id, old, new, rule);
            judgement.take_difference(Some(&|pixel| request.view.casters_at(pixel))).expect("a failure").blame.entities
        })
    }

    fn context(&self) -> Box<dyn RenderContext + '_> {
        self.session.built_in_renderer().expect("no other").start(&self.scene.world).expect("an adapter")
    }

    fn poses(&self, step: u32) -> Vec<Pose> {
        if step == 0 {
            return self.scene.world.start_poses();
        }
        let (mut observer, makers) = (PosesAt { step, poses: Vec::new() }, Makers::default());
        let engines = Engines { physics: &Rapier::default(), renderer: None, makers: &makers };
        play(&self.scene, engines, &mut observer, &mut Log::default()).expect("finite bodies");
        observer.poses
    }

    fn request(&self, step: u32) -> FrameRequest<'_> {
        let (poses, tracks) = (self.poses(step), self.scene.tracks_at(step));
        FrameRequest::posed(&self.scene, &self.scene.cameras[0], step, [&poses, &tracks], &[], &mut Timings::default())
    }
}

struct PosesAt {
    step: u32,
    poses: Vec<Pose>,
}

impl Observer for PosesAt {
    fn observe(&mut self, step: &Step, _: &mut Frames, _: &mut Log) -> Result<Flow> {
        self.poses.clone_from(&step.poses);
        Ok(if step.number == self.step { Flow::Stop } else { Flow::Continue })
    }
}

fn draw(context: &mut dyn RenderContext, view: &View) -> Frame {
    context.draw(view).expect("a frame")
}
