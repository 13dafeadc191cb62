//! Puts on the device all that a frame's passes need, but for its shadow volumes.

use bytemuck::Zeroable as _;
use wgpu::BufferUsages as Usages;

use super::batches::{Batch, Batcher};
use super::caster_tree::CasterTree;
use super::geometry_stage::GeometryStage;
use super::layers;
use super::phases::{Phases, refracts};
use super::pipeline_kind::{Pass, Shadows};
use super::resources::{self, Resources, Uploader};
use super::targets::Targets;
use super::uniforms::{LightBlock, PassBlock};
use crate::capture::Count;
use crate::scene::DebugView;
use crate::view::View;

pub struct FramePlan {
    /// The block without a light, then each light's.
    pub passes: UniformBlocks,
    pub materials: UniformBlocks,
    pub instances: wgpu::Buffer,
    pub geometry_stages: Vec<GeometryStage>,
    pub solid: Vec<Batch>,
    /// The further passes of solid scripts, and then what blends.
    pub blended: Vec<Run>,
    pub overlay: Vec<Batch>,
}

/// Batches that are drawn one after another.
pub struct Run {
    pub behind: Behind,
    pub batches: Vec<Batch>,
}

/// What a run needs of the frame so far.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Behind {
    Nothing,
    Copy,
    CopyWithMipmaps,
}

impl FramePlan {
    pub fn new(
        gpu: &Uploader,
        resources: &mut Resources,
        targets: &Targets,
        view: &View,
        phases: &Phases,
        casters: &CasterTree,
    ) -> Self {
        let shadows = if casters.cut_outs_end > 0 { Shadows::VolumesAndCutOuts } else { Shadows::Volumes };
        let mut batcher = Batcher::new(gpu, resources, view, targets, shadows);
        let (solid, blended) = if view.camera.debug.contains(&DebugView::Overdraw) {
            let batches = batcher.batches(&[&phases.solid[..], &phases.blended].concat(), |_| Pass::Overdraw, false);
            (Vec::new(), vec![Run { behind: Behind::Nothing, batches }])
        } else {
            let solid = batcher.batches(&phases.solid, |_| Pass::Ambient, false);
            let mut runs = vec![Run { behind: Behind::Nothing, batches: std::mem::take(&mut batcher.script_passes) }];
            for draws in phases.blended_runs(view) {
                let batches = batcher.batches(draws, |draw| Pass::Blended(draw.material.transparency), true);
                runs.push(Run { behind: needs_of(draws, view), batches });
            }
            (solid, runs)
        };
        let overlay = batcher.batches(&phases.overlay, |_| Pass::Overlay, true);

        let lookup = match view.environment {
            None if !batcher.has_terms => targets.blank.clone(),
            environment => gpu.lookups.get(gpu, environment.map(|environment| &*environment.panorama)),
        };
        // A buffer may not be empty, so each list of blocks ends with a spare one.
        batcher.instances.push(Default::default());
        Self {
            passes: pass_blocks(gpu, view, casters, &lookup),
            materials: UniformBlocks::new(
                gpu,
                &gpu.pipelines.layouts.material,
                batcher.materials.into_iter(),
                Vec::new(),
            ),
            instances: resources::buffer(gpu, bytemuck::cast_slice(&batcher.instances), Usages::VERTEX),
            geometry_stages: batcher.geometry_stages,
            solid,
            blended,
            overlay,
        }
    }

    /// Without a surface that light falls on, the lights' passes are left out.
    pub fn is_lit(&self) -> bool {
        self.solid.iter().any(|batch| batch.lit.is_some())
    }

    /// Of its surfaces, under so many lights.
    pub fn work(&self, lights: usize) -> [(Count, u64); 2] {
        let (mut draw_calls, mut triangles) = (0, 0);
        for batch in self.solid.iter().chain(self.blended.iter().flat_map(|run| &run.batches)).chain(&self.overlay) {
            let passes = 1 + if batch.lit.is_some() { lights as u64 } else { 0 };
            draw_calls += passes;
            triangles += passes * u64::from(batch.call.geometry.triangles) * batch.call.instances.len() as u64;
        }
        [(Count::DrawCalls, draw_calls), (Count::Triangles, triangles)]
    }
}

fn needs_of(draws: &[usize], view: &View) -> Behind {
    let needs = draws.iter().map(|&index| match &view.draws[index].material {
        material if layers::blurs(material) => Behind::CopyWithMipmaps,
        material if refracts(material) => Behind::Copy,
        _ => Behind::Nothing,
    });
    needs.max().unwrap_or(Behind::Nothing)
}

fn pass_blocks(gpu: &Uploader, view: &View, casters: &CasterTree, lookup: &wgpu::TextureView) -> UniformBlocks {
    let lights: Vec<LightBlock> = view.lights.iter().map(LightBlock::new).chain([LightBlock::zeroed()]).collect();
    let all_lights = resources::buffer(gpu, bytemuck::cast_slice(&lights), Usages::STORAGE);
    // Of an empty list nothing is read, so any buffer does.
    let [tree, masks] = [bytemuck::cast_slice(&casters.rows), &casters.masks[..]].map(|bytes| {
        if bytes.is_empty() { all_lights.clone() } else { resources::buffer(gpu, bytes, Usages::STORAGE) }
    });
    let mut beside = Vec::from([&all_lights, &tree, &masks].map(wgpu::Buffer::as_entire_binding));
    beside.push(wgpu::BindingResource::TextureView(lookup));
    let unlit = PassBlock::new(view, casters);
    let blocks = lights[..view.lights.len()].iter().map(|&light| unlit.with_light(light));
    UniformBlocks::new(gpu, &gpu.pipelines.layouts.pass, [unlit].into_iter().chain(blocks), beside)
}

/// Uniform blocks of one type in one buffer, chosen by a dynamic offset.
pub struct UniformBlocks {
    pub group: wgpu::BindGroup,
    stride: u32,
}

impl UniformBlocks {
    /// The coarsest alignment that any adapter may ask for.
    const ALIGNMENT: usize = 256;

    /// `beside` are the group's further bindings.
    fn new<T: bytemuck::Pod>(
        gpu: &Uploader,
        layout: &wgpu::BindGroupLayout,
        blocks: impl Iterator<Item = T>,
        beside: Vec<wgpu::BindingResource>,
    ) -> Self {
        let (mut bytes, stride) = (Vec::new(), size_of::<T>().next_multiple_of(Self::ALIGNMENT));
        for block in blocks.chain([T::zeroed()]) {
            bytes.extend_from_slice(bytemuck::bytes_of(&block));
            bytes.resize(bytes.len().next_multiple_of(stride), 0);
        }
        let buffer = resources::buffer(gpu, &bytes, Usages::UNIFORM);
        let block =
            wgpu::BufferBinding { buffer: &buffer, offset: 0, size: wgpu::BufferSize::new(size_of::<T>() as u64) };
        let bound = [wgpu::BindingResource::Buffer(block)].into_iter().chain(beside);
        Self { group: resources::bind_group(gpu, layout, bound), stride: stride as u32 }
    }

    pub fn bind(&self, pass: &mut wgpu::RenderPass, group: u32, block: u32) {
        pass.set_bind_group(group, &self.group, &[block * self.stride]);
    }
}
