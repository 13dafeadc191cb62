//! The passes of a frame: ambient light and IDs; for each light, its volumes and its share; then
//! what blends, and the debug views.

use wgpu::LoadOp::{Clear, Load};

use super::batches::Batch;
use super::device::Gpu;
use super::pipeline_kind::{PipelineKind, Screen};
use super::plan::{Behind, FramePlan};
use super::shadow::Shadow;
use super::targets::{Target, Targets};
use super::timer::GpuTimer;
use crate::capture::HotPath;
use crate::math::Vec3;
use crate::scene::DebugView;
use crate::view::View;

type Output<'a> = (&'a wgpu::TextureView, wgpu::LoadOp<wgpu::Color>);
/// How the depth and the stencil start, for a pass that has them.
type DepthStencil = Option<(wgpu::LoadOp<f32>, wgpu::LoadOp<u32>)>;

const KEPT: DepthStencil = Some((Load, Load));
const CLEARED: wgpu::LoadOp<wgpu::Color> = Clear(wgpu::Color::TRANSPARENT);

pub struct Passes<'a> {
    pub gpu: &'a Gpu,
    pub view: &'a View<'a>,
    pub plan: &'a FramePlan,
    pub targets: &'a Targets,
    pub encoder: &'a mut wgpu::CommandEncoder,
    pub timer: Option<&'a mut GpuTimer>,
}

impl Passes<'_> {
    /// All that comes before the lights.
    pub fn start(&mut self) {
        let (plan, [color, ids]) = (self.plan, &self.targets.drawn);
        if !plan.geometry_stages.is_empty() {
            let mut pass = self.encoder.begin_compute_pass(&Default::default());
            pass.set_bind_group(0, &plan.passes.group, &[0]);
            plan.geometry_stages.iter().for_each(|stage| stage.run(&mut pass));
        }
        let is_overdraw = self.view.camera.debug.contains(&DebugView::Overdraw);
        let [r, g, b] = if is_overdraw { Vec3::ZERO } else { self.view.background }.to_array().map(f64::from);
        let mut background = Clear(wgpu::Color { r, g, b, a: 1.0 });
        if self.view.environment.is_some_and(|environment| environment.is_visible) && !is_overdraw {
            let sky = self.pipeline(PipelineKind::Sky);
            let mut pass = self.begin(HotPath::Ambient, &[(&color.view, background)], None);
            pass.set_pipeline(&sky);
            plan.passes.bind(&mut pass, 0, 0);
            pass.draw(0..3, 0..1);
            background = Load;
        }
        let outputs = [(&color.view, background), (&ids.view, CLEARED)];
        let mut pass = self.begin(HotPath::Ambient, &outputs, Some((Clear(0.0), Clear(0))));
        draw(plan, &mut pass, 0, &plan.solid, |batch| Some(&batch.pipeline));
    }

    /// Adds the light of this number, from 0.
    pub fn light(&mut self, number: usize, shadow: Option<&Shadow>) {
        let (plan, targets) = (self.plan, self.targets);
        let mut stencil = Clear(0);
        if let Some(shadow) = shadow {
            let (gpu, counts) = (self.gpu, targets.counts(self.gpu));
            let pipeline = |counting| gpu.pipelines.get(PipelineKind::Volume(counting), targets.shape.samples);
            shadow.count(&mut self.begin(HotPath::Stencil, &[(&counts.view, CLEARED)], KEPT), pipeline);
            self.cover(HotPath::Stencil, Screen::Mark, &[counts], &[], Some((Load, stencil)));
            stencil = Load;
        }
        let mut pass = self.begin(HotPath::Lighting, &[(&targets.drawn[0].view, Load)], Some((Load, stencil)));
        draw(plan, &mut pass, number as u32 + 1, &plan.solid, |batch| batch.lit.as_ref());
    }

    /// All that comes after the lights. `tinted` are the shadows that a debug view shows.
    pub fn finish(&mut self, tinted: &[Shadow]) {
        let (plan, targets, camera) = (self.plan, self.targets, self.view.camera);
        for run in &plan.blended {
            self.keep_frame(run.behind);
            self.lay_over(HotPath::Blending, &run.batches);
        }
        if !tinted.is_empty() {
            let tint = self.pipeline(PipelineKind::VolumeTint);
            let mut pass = self.begin(HotPath::Overlay, &[(&targets.drawn[0].view, Load)], KEPT);
            tinted.iter().for_each(|shadow| shadow.tint(&mut pass, &tint));
        }
        self.lay_over(HotPath::Overlay, &plan.overlay);
        if targets.shape.is_resolved {
            let screen =
                Screen::Resolve { exposure_bits: camera.exposure.to_bits(), tone_mapping: camera.tone_mapping };
            let outputs = targets.finished.each_ref().map(|view| (view, CLEARED));
            self.cover(HotPath::Resolve, screen, &targets.drawn.each_ref(), &outputs, None);
        }
    }

    fn keep_frame(&mut self, wanted: Behind) {
        if wanted == Behind::Nothing {
            return;
        }
        let (color, levels) = (&self.targets.drawn[0], &self.targets.behind(self.gpu).levels);
        self.cover(HotPath::Refraction, Screen::Copy, &[color], &[(&levels[0].view, CLEARED)], None);
        for pair in levels.windows(2).filter(|_| wanted == Behind::CopyWithMipmaps) {
            self.cover(HotPath::Refraction, Screen::Halve, &[&pair[0]], &[(&pair[1].view, CLEARED)], None);
        }
    }

    fn lay_over(&mut self, path: HotPath, batches: &[Batch]) {
        if !batches.is_empty() {
            let (plan, outputs) = (self.plan, self.targets.drawn.each_ref().map(|target| (&target.view, Load)));
            draw(plan, &mut self.begin(path, &outputs, KEPT), 0, batches, |batch| Some(&batch.pipeline));
        }
    }

    fn cover(&mut self, path: HotPath, screen: Screen, sources: &[&Target], outputs: &[Output], depth: DepthStencil) {
        let pipeline = self.gpu.pipelines.get(PipelineKind::Screen(screen), sources[0].view.texture().sample_count());
        let mut pass = self.begin(path, outputs, depth);
        pass.set_pipeline(&pipeline);
        (0..).zip(sources).for_each(|(group, source)| pass.set_bind_group(group, &source.group, &[]));
        pass.draw(0..3, 0..1);
    }

    fn pipeline(&self, kind: PipelineKind) -> wgpu::RenderPipeline {
        self.gpu.pipelines.get(kind, self.targets.shape.samples)
    }

    fn begin(&mut self, path: HotPath, outputs: &[Output], depth_stencil: DepthStencil) -> wgpu::RenderPass<'_> {
        let store = wgpu::StoreOp::Store;
        let colors = outputs.iter().map(|&(view, load)| {
            let ops = wgpu::Operations { load, store };
            Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
        });
        self.encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &colors.collect::<Vec<_>>(),
            depth_stencil_attachment: depth_stencil.map(|(depth, stencil)| wgpu::RenderPassDepthStencilAttachment {
                view: &self.targets.depth,
                depth_ops: Some(wgpu::Operations { load: depth, store }),
                stencil_ops: Some(wgpu::Operations { load: stencil, store }),
            }),
            timestamp_writes: self.timer.as_mut().and_then(|timer| timer.timestamp_writes(path)),
            ..Default::default()
        })
    }
}

/// `pipeline_of` gives `None` for a batch that the pass leaves out.
fn draw(
    plan: &FramePlan,
    pass: &mut wgpu::RenderPass,
    block: u32,
    batches: &[Batch],
    pipeline_of: fn(&Batch) -> Option<&wgpu::RenderPipeline>,
) {
    plan.passes.bind(pass, 0, block);
    pass.set_vertex_buffer(1, plan.instances.slice(..));
    for batch in batches {
        let Some(pipeline) = pipeline_of(batch) else { continue };
        pass.set_pipeline(pipeline);
        plan.materials.bind(pass, 1, batch.call.material);
        pass.set_bind_group(2, &batch.call.textures, &[]);
        batch.own_group.iter().for_each(|group| pass.set_bind_group(3, group, &[]));
        batch.call.geometry.draw(pass, batch.call.instances.clone());
    }
}
