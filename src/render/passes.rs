//! The passes of a frame: ambient light and IDs, then for each light its volumes and its share.

use std::ops::Range;

use super::device::Gpu;
use super::draw_list::DrawList;
use super::pipelines::{Faces, PipelineKind};
use super::resources::{self, Geometry, Resources};
use super::shadow_volume::Volume;
use super::targets::Targets;
use super::uniforms::{ObjectUniform, PassUniform};
use crate::capture::WorkCounts;
use crate::math::is_mirrored;

/// A frame with everything that it needs on the device.
pub struct FramePlan {
    background: wgpu::Color,
    /// The ambient pass's block, then each light's.
    passes: UniformBlocks,
    objects: UniformBlocks,
    surfaces: Vec<Surface>,
    /// One for each light; `None` if nothing shades it.
    volumes: Vec<Option<Shadow>>,
}

struct Surface {
    geometry: Geometry,
    material: wgpu::BindGroup,
    ambient: wgpu::RenderPipeline,
    /// `None` if no light falls on it.
    light: Option<wgpu::RenderPipeline>,
}

struct Shadow {
    geometry: Geometry,
    /// The triangles of the near caps and of the rest, each with its pipeline.
    pieces: [(Range<u32>, wgpu::RenderPipeline); 2],
}

impl FramePlan {
    pub fn new(gpu: &Gpu, resources: &mut Resources, list: &DrawList, volumes: &[Volume]) -> Self {
        let pipeline = |kind| gpu.pipelines.get(&gpu.device, kind);
        let surfaces = list.draws.iter().map(|draw| {
            let material = &draw.part.material;
            let faces = Faces { mirrored: is_mirrored(&draw.to_world), double_sided: material.double_sided };
            Surface {
                geometry: resources.mesh(gpu, &draw.part.mesh),
                material: resources.material(gpu, material),
                ambient: pipeline(PipelineKind::Ambient(faces)),
                light: (!material.unlit && !list.lights.is_empty()).then(|| pipeline(PipelineKind::Light(faces))),
            }
        });
        let volumes = volumes.iter().map(|volume| {
            let caps = Some(volume.near_caps.len() as u32).filter(|&caps| caps > 0)?;
            let geometry = Geometry::upload(gpu, &volume.vertices, &volume.triangles());
            let counting =
                |near_caps| pipeline(PipelineKind::Volume { finite: list.view.depth_m.is_some(), near_caps });
            Some(Shadow { pieces: [(0..caps, counting(true)), (caps..geometry.triangles, counting(false))], geometry })
        });
        let lights = list.lights.iter().map(|light| PassUniform::light(&list.view, light));
        let [r, g, b] = list.background.to_array().map(f64::from);
        Self {
            background: wgpu::Color { r, g, b, a: 1.0 },
            passes: UniformBlocks::new(gpu, [PassUniform::ambient(list)].into_iter().chain(lights)),
            objects: UniformBlocks::new(gpu, list.draws.iter().zip(1..).map(|(draw, id)| ObjectUniform::new(draw, id))),
            surfaces: surfaces.collect(),
            volumes: volumes.collect(),
        }
    }

    pub fn encode(&self, encoder: &mut wgpu::CommandEncoder, targets: &Targets) {
        use wgpu::LoadOp::{Clear, Load};
        let outputs = [(&targets.color, Clear(self.background)), (&targets.ids, Clear(wgpu::Color::TRANSPARENT))];
        let mut pass = begin(encoder, &outputs, &targets.depth, Clear(0.0), Clear(0));
        self.passes.bind(&mut pass, 0, 0);
        self.draw_surfaces(&mut pass, |surface| Some(&surface.ambient));
        drop(pass);

        for (block, volume) in (1..).zip(&self.volumes) {
            if let Some(Shadow { geometry, pieces }) = volume {
                let mut pass = begin(encoder, &[], &targets.depth, Load, Clear(0));
                self.passes.bind(&mut pass, 0, block);
                for (triangles, pipeline) in pieces {
                    pass.set_pipeline(pipeline);
                    geometry.draw(&mut pass, triangles.clone());
                }
            }
            let stencil = if volume.is_some() { Load } else { Clear(0) };
            let mut pass = begin(encoder, &[(&targets.color, Load)], &targets.depth, Load, stencil);
            self.passes.bind(&mut pass, 0, block);
            self.draw_surfaces(&mut pass, |surface| surface.light.as_ref());
        }
    }

    fn draw_surfaces(&self, pass: &mut wgpu::RenderPass, pipeline_of: fn(&Surface) -> Option<&wgpu::RenderPipeline>) {
        for (block, surface) in (0..).zip(&self.surfaces) {
            let Some(pipeline) = pipeline_of(surface) else { continue };
            pass.set_pipeline(pipeline);
            self.objects.bind(pass, 1, block);
            pass.set_bind_group(2, &surface.material, &[]);
            surface.geometry.draw(pass, 0..surface.geometry.triangles);
        }
    }

    pub fn work(&self) -> WorkCounts {
        let (mut draw_calls, mut triangles, mut volume_triangles) = (0, 0, 0);
        for surface in &self.surfaces {
            let passes = 1 + if surface.light.is_some() { self.volumes.len() as u64 } else { 0 };
            draw_calls += passes;
            triangles += passes * u64::from(surface.geometry.triangles);
        }
        for Shadow { geometry, pieces } in self.volumes.iter().flatten() {
            draw_calls += pieces.len() as u64;
            volume_triangles += u64::from(geometry.triangles);
        }
        let counts = [("draw_calls", draw_calls), ("triangles", triangles), ("volume_triangles", volume_triangles)];
        counts.map(|(name, count)| (name.to_owned(), count)).into()
    }
}

fn begin<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    outputs: &[(&wgpu::TextureView, wgpu::LoadOp<wgpu::Color>)],
    depth_target: &wgpu::TextureView,
    depth: wgpu::LoadOp<f32>,
    stencil: wgpu::LoadOp<u32>,
) -> wgpu::RenderPass<'a> {
    let store = wgpu::StoreOp::Store;
    let colors = outputs.iter().map(|&(view, load)| {
        let ops = wgpu::Operations { load, store };
        Some(wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops })
    });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &colors.collect::<Vec<_>>(),
        depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
            view: depth_target,
            depth_ops: Some(wgpu::Operations { load: depth, store }),
            stencil_ops: Some(wgpu::Operations { load: stencil, store }),
        }),
        ..Default::default()
    })
}

/// Uniform blocks of one type in one buffer, chosen by a dynamic offset.
struct UniformBlocks(wgpu::BindGroup);

impl UniformBlocks {
    /// The coarsest alignment that any adapter may ask for.
    const STRIDE: usize = 256;

    fn new<T: bytemuck::Pod>(gpu: &Gpu, blocks: impl Iterator<Item = T>) -> Self {
        const { assert!(size_of::<T>() <= Self::STRIDE) };
        let mut bytes = Vec::new();
        for block in blocks {
            bytes.extend_from_slice(bytemuck::bytes_of(&block));
            bytes.resize(bytes.len().next_multiple_of(Self::STRIDE), 0);
        }
        bytes.resize(bytes.len().max(Self::STRIDE), 0);
        let buffer = resources::buffer(gpu, &bytes, wgpu::BufferUsages::UNIFORM);
        let block =
            wgpu::BufferBinding { buffer: &buffer, offset: 0, size: wgpu::BufferSize::new(size_of::<T>() as u64) };
        Self(gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &gpu.pipelines.uniform_layout,
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::Buffer(block) }],
        }))
    }

    fn bind(&self, pass: &mut wgpu::RenderPass, group: u32, block: u32) {
        pass.set_bind_group(group, &self.0, &[block * Self::STRIDE as u32]);
    }
}
