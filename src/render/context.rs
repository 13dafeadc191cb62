//! Draws the frames of one scene, stage by stage, and keeps what they share.

use std::sync::PoisonError;
use std::time::Duration;

use super::device::Gpu;
use super::flatten::{self, Flat};
use super::geometry_stage;
use super::passes::Passes;
use super::phases::Phases;
use super::plan::FramePlan;
use super::resources::{Resources, Uploader};
use super::shadow::Shadow;
use super::shadow_volume::{Casters, Casting};
use super::targets::{Shape, Targets};
use super::timer::GpuTimer;
use crate::capture::{Count, Frame, HotPath, timed};
use crate::diagnostic::Result;
use crate::engine::{Error, RenderContext};
use crate::scene::DebugView;
use crate::view::View;

/// The driver holds all the volumes of one submission, so lights are sent off whenever theirs have so many corners.
const CORNERS_IN_A_SUBMISSION: usize = 300_000;

pub struct Context<'a> {
    gpu: &'a Gpu,
    resources: Resources,
    casters: Casters,
    targets: Option<Targets>,
    is_profiled: bool,
    timer: Option<GpuTimer>,
}

/// What a frame has taken so far.
#[derive(Default)]
struct Spent {
    extruding: Duration,
    setting_up: Duration,
    drawing: Duration,
    volume_calls: u64,
    volume_triangles: u64,
}

fn charged<T>(total: &mut Duration, work: impl FnOnce() -> T) -> T {
    let (result, time) = timed(work);
    *total += time;
    result
}

impl<'a> Context<'a> {
    pub fn new(gpu: &'a Gpu) -> Self {
        let (resources, casters) = Default::default();
        Self { gpu, resources, casters, targets: None, is_profiled: false, timer: None }
    }

    /// The volumes of each of these lights, as far as one submission takes.
    fn next_volumes(&mut self, view: &View, casting: &Casting, lights: std::ops::Range<usize>) -> Vec<Vec<Flat>> {
        let (settings, mut all, mut corners) = (&self.gpu.pipelines.settings, Vec::new(), 0);
        for light in &view.lights[lights] {
            let own = self.casters.volumes(casting, light, |mut volume| {
                (settings.volume)(&mut volume);
                flatten::flatten(&volume, &view.frustum)
            });
            corners += own.iter().map(Flat::corner_count).sum::<usize>();
            all.push(own);
            if corners > CORNERS_IN_A_SUBMISSION {
                break;
            }
        }
        all
    }

    fn submit(
        &mut self,
        gpu: &Uploader,
        frame: (&View, &FramePlan, &Targets),
        casting: &Casting,
        spent: &mut Spent,
    ) -> Result<()> {
        let (view, plan, targets) = frame;
        let (is_lit, is_tinted) = (plan.is_lit(), view.camera.debug.contains(&DebugView::ShadowVolumes));
        let (mut lights, mut tinted) = (0..if is_lit || is_tinted { view.lights.len() } else { 0 }, Vec::new());
        loop {
            let volumes = charged(&mut spent.extruding, || self.next_volumes(view, casting, lights.clone()));
            let upload = || Vec::from_iter(volumes.into_iter().map(|own| Shadow::upload(gpu, &own)));
            let shadows = charged(&mut spent.setting_up, || gpu.checked(upload))?;
            let first = lights.start;
            lights.start += shadows.len();
            let encode = |encoder: &mut wgpu::CommandEncoder| {
                let mut passes = Passes { gpu, view, plan, targets, encoder, timer: self.timer.as_mut() };
                if first == 0 {
                    passes.start();
                }
                for (number, shadow) in (first..).zip(shadows) {
                    if is_lit {
                        passes.light(number, shadow.as_ref());
                        spent.volume_calls += u64::from(shadow.is_some());
                        spent.volume_triangles += shadow.as_ref().map_or(0, Shadow::triangles);
                    }
                    tinted.extend(shadow.filter(|_| is_tinted));
                }
                if lights.is_empty() {
                    passes.finish(&tinted);
                }
            };
            let _turn = gpu.turn.lock().unwrap_or_else(PoisonError::into_inner);
            charged(&mut spent.drawing, || gpu.submit_and_wait(encode))?;
            if lights.is_empty() {
                return Ok(());
            }
        }
    }
}

impl RenderContext for Context<'_> {
    fn draw(&mut self, view: &View) -> std::result::Result<Frame, Error> {
        let (gpu, shape, mut spent) = (self.gpu, Shape::of(view.camera), Spent::default());
        view.draws.iter().try_for_each(geometry_stage::check)?;
        let (phases, culling) = timed(|| Phases::of(view, &gpu.pipelines.settings));
        let casting = charged(&mut spent.extruding, || self.casters.casting(view));
        let tree = charged(&mut spent.extruding, || casting.tree(phases.ray_receivers(view)));

        // Each stage is checked before the next, so that nothing is built on a failed one.
        let (uploader, kept) = (Uploader::new(gpu), self.targets.take().filter(|targets| targets.shape == shape));
        let prepare = || {
            let targets = kept.unwrap_or_else(|| Targets::new(gpu, shape));
            if self.is_profiled && self.timer.is_none() {
                self.timer = GpuTimer::new(gpu);
            }
            (FramePlan::new(&uploader, &mut self.resources, &targets, view, &phases, &tree), targets)
        };
        let (plan, targets) = charged(&mut spent.setting_up, || gpu.checked(prepare))?;
        self.submit(&uploader, (view, &plan, &targets), &casting, &mut spent)?;

        let turn = gpu.turn.lock().unwrap_or_else(PoisonError::into_inner);
        let passes = match &mut self.timer {
            Some(timer) => timer.read(gpu)?,
            None => Vec::new(),
        };
        let (read, reading) = timed(|| targets.read(gpu));
        let (image, objects) = read?;
        drop(turn);

        self.targets = Some(targets);
        for mesh in view.passing_meshes() {
            self.resources.forget(mesh);
            self.casters.forget(mesh);
        }
        let mut frame = Frame::new(shape.size, image.pixels)
            .with_object_ids(objects.0)
            .with_time(HotPath::ShadowVolumes, spent.extruding)
            .with_time(HotPath::Culling, culling)
            .with_time(HotPath::GpuSetUp, spent.setting_up)
            .with_time(HotPath::Draw, spent.drawing);
        for (pass, time) in passes {
            frame = frame.with_time(pass, time);
        }
        for (count, amount) in plan.work(view.lights.len()) {
            frame = frame.with_count(count, amount);
        }
        frame.adapter = Some(gpu.adapter.clone());
        Ok(frame
            .with_time(HotPath::Readback, reading)
            .with_count(Count::DrawCalls, spent.volume_calls)
            .with_count(Count::VolumeTriangles, spent.volume_triangles)
            .with_count(Count::SkinnedVertices, view.skinned_vertices())
            .with_count(Count::BytesUploaded, uploader.bytes()))
    }

    fn profile(&mut self) {
        self.is_profiled = true;
    }
}
