//! Runs a pass's vertex and geometry shaders by compute, into buffers that its draw then reads.

use wgpu::BufferUsages as Usages;

use super::device::Gpu;
use super::layouts;
use super::resources::{self, Geometry};
use super::script_source::{self, Stages};
use crate::diagnostic::{Diagnostic, Result};
use crate::scene::{GeometryShader, Primitive};
use crate::view::Draw;

/// What every adapter can bind.
const MOST_BYTES: u64 = 128 << 20;
/// As in `script_geometry.wgsl`.
const WORKGROUP: u32 = 64;
const VERTEX_BYTES: u64 = 72;

pub struct GeometryStage {
    /// Each with how many times it runs.
    pipelines: [(wgpu::ComputePipeline, u32); 2],
    buffers: wgpu::BindGroup,
    script: wgpu::BindGroup,
    pub emitted: Geometry,
}

impl GeometryStage {
    /// The mesh has triangles. `script` is the pass's own group.
    pub fn new(gpu: &Gpu, stages: &Stages, shader: &GeometryShader, mesh: &Geometry, script: &wgpu::BindGroup) -> Self {
        let (record_bytes, vertex_count) = (16 * stages.record_vectors as u64, mesh.vertices.size() / VERTEX_BYTES);
        let corners = shader.output.corners();
        let primitives = mesh.triangles * (shader.most_vertices + 1 - corners);
        let blank = |size, usage| resources::blank_buffer(gpu, size, Usages::STORAGE | usage);
        let shaded = blank(record_bytes * vertex_count, Usages::empty());
        let vertices = blank(record_bytes * u64::from(1 + mesh.triangles * shader.most_vertices), Usages::VERTEX);
        let indices = blank(4 * u64::from(primitives * corners), Usages::INDEX);
        let bound = [&mesh.vertices].into_iter().chain(&mesh.indices).chain([&shaded, &vertices, &indices]);
        let layout = layouts::geometry_stage(&gpu.device);
        let [vertex_stage, geometry_stage] = gpu.script_pipelines.ahead(gpu, stages);
        Self {
            pipelines: [(vertex_stage, vertex_count as u32), (geometry_stage, mesh.triangles)],
            buffers: resources::bind_group(gpu, &layout, bound.map(wgpu::Buffer::as_entire_binding)),
            script: script.clone(),
            emitted: Geometry {
                vertices,
                indices: Some(indices),
                count: primitives * corners,
                triangles: if shader.output == Primitive::Triangles { primitives } else { 0 },
            },
        }
    }

    /// Group 0 is set already.
    pub fn run(&self, pass: &mut wgpu::ComputePass) {
        pass.set_bind_group(1, &self.buffers, &[]);
        pass.set_bind_group(3, &self.script, &[]);
        for (pipeline, count) in &self.pipelines {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups(count.div_ceil(WORKGROUP), 1, 1);
        }
    }
}

/// Refuses a draw whose geometry shaders may emit more than there is room for.
pub fn check(draw: &Draw) -> Result<()> {
    for pass in draw.material.script.iter().flat_map(|script| &script.passes) {
        let Some(shader) = pass.geometry_shader() else { continue };
        let most = MOST_BYTES / (16 * script_source::record_vectors(pass) as u64) - 1;
        let emitted = draw.mesh.triangles().len() as u64 * u64::from(shader.most_vertices);
        let wanted = emitted.max(draw.mesh.positions().len() as u64);
        if wanted > most {
            let cause =
                format!("the geometry shader of `{}` needs room for {wanted} vertices, and has {most}", draw.entity);
            return Err(Diagnostic::input(cause).help("lower its `max_output_vertices`, or split the mesh"));
        }
    }
    Ok(())
}
