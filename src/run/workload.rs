//! A scenario's step and frame as single calls, for this crate's benchmarks and tests.

use std::path::Path;

use crate::capture::Timings;
use crate::math::{Pose, Vec3};
use crate::physics::Simulation;
use crate::render::{DrawList, Renderer, SharedGpu};
use crate::scene::Scene;

pub struct Workload {
    scene: Scene,
    gpu: SharedGpu,
}

/// A benchmark that cannot run has nothing better to do than to panic, so these methods do.
impl Workload {
    pub fn new(path: &str, yaml: &str) -> Self {
        let scene =
            crate::scenario::from_text(Path::new(path), yaml, &Default::default()).expect("a sound scenario").scene;
        Self { scene, gpu: SharedGpu::new(None) }
    }

    pub fn steps(&self) -> u32 {
        self.scene.steps
    }

    /// Starts at step 0, and takes one step a call.
    pub fn stepper(&self) -> impl FnMut() {
        let mut simulation = Simulation::new(&self.scene).expect("sound bodies");
        move || simulation.advance().expect("finite bodies")
    }

    /// Each triangle that the first camera has to draw at step 0: its corners and their normals, in world space.
    pub fn triangles(&self) -> Vec<[(Vec3, Vec3); 3]> {
        let poses: Vec<Pose> = self.scene.moving_bodies().iter().map(|body| body.pose).collect();
        DrawList::new(&self.scene, &self.scene.cameras[0], 0, &poses, &self.scene.tracks_at(0)).triangles()
    }

    /// Each call poses, draws and reads back the first camera's view of one step.
    pub fn painter(&self, step: u32) -> impl FnMut() {
        let mut simulation = Simulation::new(&self.scene).expect("sound bodies");
        (0..step).for_each(|_| simulation.advance().expect("finite bodies"));
        let poses: Vec<Pose> = simulation.step().poses.clone();
        let mut renderer = Renderer::new(self.gpu.get().expect("an adapter"));
        move || {
            let list = DrawList::new(&self.scene, &self.scene.cameras[0], step, &poses, &self.scene.tracks_at(step));
            std::hint::black_box(renderer.draw(&list, &mut Timings::default()).expect("a frame"));
        }
    }
}
