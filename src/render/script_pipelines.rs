//! The pipelines of scripted passes. Passes that differ only in colours and images share theirs.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use wgpu::{BlendFactor, BlendOperation, CompareFunction};

use super::device::Gpu;
use super::layouts;
use super::pipeline_kind::{Pass, PipelineKind, Style};
use super::pipelines::vectors;
use super::script_source::Stages;
use crate::hash::Hash;
use crate::scene::{BlendOp, Comparison, Cull, Factor, PassState};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Variant {
    pub pass: Pass,
    pub style: Style,
    pub state: PassState,
    pub samples: u32,
    /// It draws what a geometry stage has emitted.
    pub is_emitted: bool,
}

#[derive(Default)]
pub struct ScriptPipelines {
    drawing: Mutex<BTreeMap<(Hash, Variant), wgpu::RenderPipeline>>,
    computing: Mutex<BTreeMap<Hash, [wgpu::ComputePipeline; 2]>>,
}

impl ScriptPipelines {
    pub fn get(&self, gpu: &Gpu, stages: &Stages, variant: Variant) -> wgpu::RenderPipeline {
        let mut compiled = self.drawing.lock().unwrap_or_else(PoisonError::into_inner);
        compiled.entry((stages.hash(), variant)).or_insert_with(|| compile(gpu, stages, variant)).clone()
    }

    /// Those that run the vertex stage and the geometry stage ahead of a draw.
    pub fn ahead(&self, gpu: &Gpu, stages: &Stages) -> [wgpu::ComputePipeline; 2] {
        let mut compiled = self.computing.lock().unwrap_or_else(PoisonError::into_inner);
        let compile = || {
            let (usual, own) = (&gpu.pipelines.layouts, layouts::geometry_stage(&gpu.device));
            let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
                label: None,
                bind_group_layouts: &[Some(&usual.pass), Some(&own), None, Some(&usual.script)],
                immediate_size: 0,
            });
            [(&stages.vertex, "run_vertex_stage"), (&stages.geometry, "run_geometry_stage")].map(|(stage, entry)| {
                gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                    label: None,
                    layout: Some(&layout),
                    module: &gpu.pipelines.module(&stages.whole(stage)),
                    entry_point: Some(entry),
                    compilation_options: Default::default(),
                    cache: None,
                })
            })
        };
        compiled.entry(stages.hash()).or_insert_with(compile).clone()
    }
}

/// An ordinary surface's pipeline, but for what the script says.
fn compile(gpu: &Gpu, stages: &Stages, variant: Variant) -> wgpu::RenderPipeline {
    let Variant { pass, style, state, samples, is_emitted } = variant;
    let [vertex, fragment] = [&stages.vertex, &stages.fragment].map(|stage| gpu.pipelines.module(&stages.whole(stage)));
    let mut builder = gpu.pipelines.builder(PipelineKind::Surface(pass, style), fragment, samples);
    builder.groups.push(gpu.pipelines.layouts.script.clone());
    builder.vertex = (vertex, if is_emitted { "emitted_place" } else { "script_place" });
    if is_emitted {
        builder.buffers = vec![(wgpu::VertexStepMode::Vertex, vectors(0, stages.record_vectors))];
    }
    builder.primitive.cull_mode = match state.cull {
        Cull::Back => Some(wgpu::Face::Back),
        Cull::Front => Some(wgpu::Face::Front),
        Cull::None => None,
    };
    let adds_light = matches!(pass, Pass::Light(_));
    builder.multisample.alpha_to_coverage_enabled = state.alpha_to_coverage && samples > 1 && !adds_light;
    builder.fragment.1 = match pass {
        Pass::Ambient => "script_ambient",
        Pass::Light(_) => "script_lit",
        _ => "script_blended",
    };
    if let (Pass::Blended(_), Some(depth)) = (pass, &mut builder.depth_stencil) {
        depth.depth_write_enabled = Some(state.depth_write && state.depth_check);
        depth.depth_compare =
            Some(if state.depth_check { reversed(state.depth_func) } else { CompareFunction::Always });
        builder.targets[0].iter_mut().for_each(|color| color.blend = Some(blend(state)));
        if !state.color_write {
            builder.targets.iter_mut().flatten().for_each(|target| target.write_mask = wgpu::ColorWrites::empty());
        }
    }
    builder.compile(&gpu.device)
}

/// Our depth grows towards the eye.
fn reversed(comparison: Comparison) -> CompareFunction {
    match comparison {
        Comparison::Never => CompareFunction::Never,
        Comparison::Always => CompareFunction::Always,
        Comparison::Less => CompareFunction::Greater,
        Comparison::LessEqual => CompareFunction::GreaterEqual,
        Comparison::Equal => CompareFunction::Equal,
        Comparison::NotEqual => CompareFunction::NotEqual,
        Comparison::GreaterEqual => CompareFunction::LessEqual,
        Comparison::Greater => CompareFunction::Less,
    }
}

fn blend(state: PassState) -> wgpu::BlendState {
    let operation = match state.blend_op {
        BlendOp::Add => BlendOperation::Add,
        BlendOp::Subtract => BlendOperation::Subtract,
        BlendOp::ReverseSubtract => BlendOperation::ReverseSubtract,
        BlendOp::Min => BlendOperation::Min,
        BlendOp::Max => BlendOperation::Max,
    };
    let [src_factor, dst_factor] = state.factors.map(|factor| match factor {
        _ if matches!(state.blend_op, BlendOp::Min | BlendOp::Max) => BlendFactor::One,
        Factor::One => BlendFactor::One,
        Factor::Zero => BlendFactor::Zero,
        Factor::SourceColor => BlendFactor::Src,
        Factor::SourceAlpha => BlendFactor::SrcAlpha,
        Factor::DestColor => BlendFactor::Dst,
        Factor::DestAlpha => BlendFactor::DstAlpha,
        Factor::OneMinusSourceColor => BlendFactor::OneMinusSrc,
        Factor::OneMinusSourceAlpha => BlendFactor::OneMinusSrcAlpha,
        Factor::OneMinusDestColor => BlendFactor::OneMinusDst,
        Factor::OneMinusDestAlpha => BlendFactor::OneMinusDstAlpha,
    });
    let both = wgpu::BlendComponent { src_factor, dst_factor, operation };
    wgpu::BlendState { color: both, alpha: both }
}
