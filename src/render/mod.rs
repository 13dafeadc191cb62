//! Draws a posed scene. The only user of wgpu.
//! Knows nothing of files or physics: poses arrive as plain data, from a simulation or a golden.

mod batches;
mod debug;
mod describe;
mod device;
mod display;
mod draw_list;
mod faults;
mod flatten;
mod mipmaps;
mod passes;
mod phases;
mod pipeline_kind;
mod pipelines;
mod probe;
mod resources;
mod ribbons;
mod script;
mod settings;
mod shadow_volume;
mod targets;
mod triangles;
mod uniforms;
mod view;

use std::sync::PoisonError;

pub use self::device::{Gpu, SharedGpu, adapters};
pub use self::draw_list::DrawList;
pub use self::faults::{FAULTS, Fault};
use self::passes::FramePlan;
use self::resources::Resources;
pub use self::settings::Settings;
use self::shadow_volume::Casters;
use self::targets::Targets;
use crate::capture::{Frame, HotPath, Timings};
use crate::diagnostic::Result;
pub use view::USUAL_NEAR_M;

/// wgpu has no constant for its version; a test holds this to the lock file.
pub const BACKEND_VERSION: &str = "31";

/// Draws the frames of one scene, and keeps what they share.
pub struct Renderer<'a> {
    gpu: &'a Gpu,
    resources: Resources,
    casters: Casters,
    targets: Option<Targets>,
}

impl<'a> Renderer<'a> {
    pub fn new(gpu: &'a Gpu) -> Self {
        Self { gpu, resources: Resources::default(), casters: Casters::default(), targets: None }
    }

    pub fn draw(&mut self, list: &DrawList, timings: &mut Timings) -> Result<Frame> {
        let (gpu, size, samples) = (self.gpu, list.view.size, list.camera.samples);
        let volumes = timings.time(HotPath::ShadowVolumes, || {
            let mut volumes: Vec<_> = list.lights.iter().map(|light| self.casters.volume(list, light)).collect();
            volumes.iter_mut().for_each(gpu.pipelines.settings.volume);
            volumes.iter().map(|volume| flatten::flatten(volume, &list.view)).collect::<Vec<_>>()
        });
        // Each stage is checked before the next, so that nothing is built on a failed one.
        let kept = self.targets.take().filter(|targets| (targets.size, targets.samples) == (size, samples));
        let (targets, plan) = timings.time(HotPath::GpuSetUp, || {
            gpu.checked(|| {
                let targets = kept.unwrap_or_else(|| Targets::new(gpu, size, samples));
                (targets, FramePlan::new(gpu, &mut self.resources, list, &volumes))
            })
        })?;
        let _turn = gpu.turn.lock().unwrap_or_else(PoisonError::into_inner);
        timings.time(HotPath::Draw, || gpu.submit_and_wait(|encoder| plan.encode(encoder, &targets)))?;
        let (image, objects) = timings.time(HotPath::Readback, || targets.read(gpu))?;
        self.targets = Some(targets);
        for mesh in list.passing_meshes() {
            self.resources.forget(mesh);
            self.casters.forget(mesh);
        }
        Ok(Frame { image, objects, work: plan.work() })
    }
}
