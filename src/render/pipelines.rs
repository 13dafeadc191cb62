//! The render pipelines, each compiled when it is first needed and shared by every scenario.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use wgpu::VertexStepMode::{Instance, Vertex};

use super::layouts::{self, Layouts};
use super::pipeline_builder::PipelineBuilder;
use super::pipeline_kind::{COLOR_FORMAT, ID_FORMAT, PipelineKind, Screen};
use super::settings::Settings;
use super::shaders::{self, Modules};

pub struct Pipelines {
    device: wgpu::Device,
    pub settings: Settings,
    pub layouts: Layouts,
    modules: Modules,
    compiled: Mutex<BTreeMap<(PipelineKind, u32), wgpu::RenderPipeline>>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, settings: Settings) -> Self {
        let (modules, compiled) = Default::default();
        Self { device: device.clone(), settings, layouts: Layouts::new(device), modules, compiled }
    }

    /// `samples` are those of the frame.
    pub fn get(&self, kind: PipelineKind, samples: u32) -> wgpu::RenderPipeline {
        let mut compiled = self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        let compile = || self.builder(kind, self.module_of(kind, samples), samples).compile(&self.device);
        compiled.entry((kind, samples)).or_insert_with(compile).clone()
    }

    pub fn module(&self, parts: &[&str]) -> wgpu::ShaderModule {
        self.modules.get(&self.device, &self.settings, parts)
    }

    fn module_of(&self, kind: PipelineKind, samples: u32) -> wgpu::ShaderModule {
        match kind {
            PipelineKind::Surface(_, style) => match style.terms {
                Some(terms) => self.module(&[shaders::SURFACE, shaders::ENVIRONMENT, shaders::LAYERS, &terms.wgsl()]),
                None => self.module(&[shaders::SURFACE]),
            },
            PipelineKind::Volume(_) | PipelineKind::VolumeTint => self.module(&[shaders::VOLUME]),
            PipelineKind::Sky => self.module(&[shaders::SKY]),
            PipelineKind::Screen(_) => self.module(&[&shaders::screen(samples)]),
        }
    }

    pub fn builder(&self, kind: PipelineKind, module: wgpu::ShaderModule, samples: u32) -> PipelineBuilder {
        let (entry, targets) = kind.fragment();
        let writes_samples = !matches!(kind, PipelineKind::Screen(screen) if screen != Screen::Mark);
        let mut builder = PipelineBuilder {
            groups: self.groups(kind, samples),
            buffers: buffers(kind),
            vertex: (module.clone(), "place"),
            fragment: (module, entry),
            constants: kind.constants(),
            targets,
            primitive: kind.primitive(),
            depth_stencil: kind.depth_stencil(),
            multisample: wgpu::MultisampleState {
                count: if writes_samples { samples } else { 1 },
                ..Default::default()
            },
        };
        (self.settings.pipeline)(kind, &mut builder);
        builder
    }

    fn groups(&self, kind: PipelineKind, samples: u32) -> Vec<wgpu::BindGroupLayout> {
        let Layouts { pass, material, textures, .. } = &self.layouts;
        let image = |format| layouts::image(&self.device, format, samples);
        match kind {
            PipelineKind::Surface(_, style) => {
                let own = style.terms.map(|terms| layouts::layers(&self.device, terms.maps().count()));
                [pass, material, textures].into_iter().cloned().chain(own).collect()
            }
            PipelineKind::Volume(_) | PipelineKind::VolumeTint => Vec::new(),
            PipelineKind::Sky => vec![pass.clone()],
            PipelineKind::Screen(Screen::Resolve { .. }) => vec![image(COLOR_FORMAT), image(ID_FORMAT)],
            PipelineKind::Screen(_) => vec![image(COLOR_FORMAT)],
        }
    }
}

fn buffers(kind: PipelineKind) -> Vec<(wgpu::VertexStepMode, Vec<wgpu::VertexAttribute>)> {
    match kind {
        PipelineKind::Surface(..) => {
            let vertex = wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x4, 3 => Float32x4, 4 => Float32x4];
            vec![(Vertex, vertex.to_vec()), (Instance, vectors(vertex.len(), 9))]
        }
        PipelineKind::Volume(_) | PipelineKind::VolumeTint => {
            vec![(Vertex, wgpu::vertex_attr_array![0 => Float32x3].to_vec())]
        }
        PipelineKind::Sky | PipelineKind::Screen(_) => Vec::new(),
    }
}

/// So many attributes of four floats, from a location on.
pub fn vectors(first: usize, count: usize) -> Vec<wgpu::VertexAttribute> {
    let attribute = |row: usize| wgpu::VertexAttribute {
        format: wgpu::VertexFormat::Float32x4,
        offset: 16 * row as u64,
        shader_location: (first + row) as u32,
    };
    (0..count).map(attribute).collect()
}
