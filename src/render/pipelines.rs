//! The render pipelines, each compiled when it is first needed and shared by every scenario.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use wgpu::{CompareFunction, StencilFaceState, StencilOperation};

use super::targets::{COLOR_FORMAT, DEPTH_FORMAT, ID_FORMAT};

const SURFACE_WGSL: &str = concat!(include_str!("../../shaders/pass.wgsl"), include_str!("../../shaders/surface.wgsl"));
const VOLUME_WGSL: &str =
    concat!(include_str!("../../shaders/pass.wgsl"), include_str!("../../shaders/shadow_volume.wgsl"));

/// A volume's faces are moved back by what their depth changes over a share of a pixel, which covers
/// the rasteriser's snapping of vertices to 1/256 pixel at any scale of scene. A near cap must lose
/// to its caster, so it gets plenty.
const CAP_BIAS_PIXELS: f32 = 1.0 / 16.0;

/// With more, a side that is seen edge-on slips behind a distant surface and lets in a speck of light.
const SIDE_BIAS_PIXELS: f32 = 1.0 / 256.0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum PipelineKind {
    /// Writes depth, object IDs, and ambient or unlit colour.
    Ambient(Faces),
    /// Counts, for each pixel, the volume faces that lie behind what it shows.
    Volume { finite: bool, near_caps: bool },
    /// Adds one light where that count is zero.
    Light(Faces),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Faces {
    pub mirrored: bool,
    pub double_sided: bool,
}

pub struct Pipelines {
    /// One uniform block at a dynamic offset: group 0 for the pass, and group 1 for the object.
    pub uniform_layout: wgpu::BindGroupLayout,
    /// Group 2: a texture and a sampler, twice.
    pub material_layout: wgpu::BindGroupLayout,
    surface_shader: wgpu::ShaderModule,
    volume_shader: wgpu::ShaderModule,
    compiled: Mutex<BTreeMap<PipelineKind, wgpu::RenderPipeline>>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device) -> Self {
        let layout = |types: &[wgpu::BindingType]| {
            let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
            let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = (0..).zip(types).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let shader = |label, text: &str| {
            let source = wgpu::ShaderSource::Wgsl(text.into());
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source })
        };
        let uniform = wgpu::BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: true,
            min_binding_size: None,
        };
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let sampler = wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        Self {
            uniform_layout: layout(&[uniform]),
            material_layout: layout(&[texture, sampler, texture, sampler]),
            surface_shader: shader("surface", SURFACE_WGSL),
            volume_shader: shader("shadow volume", VOLUME_WGSL),
            compiled: Mutex::default(),
        }
    }

    pub fn get(&self, device: &wgpu::Device, kind: PipelineKind) -> wgpu::RenderPipeline {
        let mut compiled = self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        compiled.entry(kind).or_insert_with(|| self.compile(device, kind)).clone()
    }

    fn compile(&self, device: &wgpu::Device, kind: PipelineKind) -> wgpu::RenderPipeline {
        let groups = [&self.uniform_layout, &self.uniform_layout, &self.material_layout].map(Some);
        let (module, groups, attributes): (_, _, &[_]) = match kind {
            PipelineKind::Volume { .. } => {
                (&self.volume_shader, &groups[..1], &wgpu::vertex_attr_array![0 => Float32x4])
            }
            _ => (
                &self.surface_shader,
                &groups[..],
                &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x2],
            ),
        };
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: groups,
            immediate_size: 0,
        });
        let vertices = wgpu::VertexBufferLayout {
            array_stride: attributes.iter().map(|attribute| attribute.format.size()).sum(),
            step_mode: wgpu::VertexStepMode::Vertex,
            attributes,
        };
        let fragment = kind.fragment();
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("place"),
                compilation_options: Default::default(),
                buffers: &[Some(vertices)],
            },
            primitive: kind.primitive(),
            depth_stencil: Some(kind.depth_stencil()),
            multisample: Default::default(),
            fragment: fragment.as_ref().map(|(entry, targets)| wgpu::FragmentState {
                module,
                entry_point: Some(entry),
                compilation_options: Default::default(),
                targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

impl PipelineKind {
    /// The fragment shader's entry point, and what it writes.
    fn fragment(self) -> Option<(&'static str, Vec<Option<wgpu::ColorTargetState>>)> {
        let add = wgpu::BlendComponent {
            src_factor: wgpu::BlendFactor::One,
            dst_factor: wgpu::BlendFactor::One,
            operation: wgpu::BlendOperation::Add,
        };
        let blend = Some(wgpu::BlendState { color: add, alpha: add });
        match self {
            Self::Ambient(_) => Some(("ambient", vec![Some(COLOR_FORMAT.into()), Some(ID_FORMAT.into())])),
            Self::Volume { .. } => None,
            Self::Light(_) => Some(("lit", vec![Some(wgpu::ColorTargetState { blend, ..COLOR_FORMAT.into() })])),
        }
    }

    fn primitive(self) -> wgpu::PrimitiveState {
        match self {
            Self::Volume { finite, .. } => wgpu::PrimitiveState { unclipped_depth: finite, ..Default::default() },
            Self::Ambient(faces) | Self::Light(faces) => wgpu::PrimitiveState {
                front_face: if faces.mirrored { wgpu::FrontFace::Cw } else { wgpu::FrontFace::Ccw },
                cull_mode: (!faces.double_sided).then_some(wgpu::Face::Back),
                ..Default::default()
            },
        }
    }

    fn depth_stencil(self) -> wgpu::DepthStencilState {
        let behind = |depth_fail_op| StencilFaceState { depth_fail_op, ..StencilFaceState::IGNORE };
        // A lit pixel is marked, so that a second face at the same depth cannot light it again.
        let once_if_lit = StencilFaceState {
            compare: CompareFunction::Equal,
            pass_op: StencilOperation::IncrementWrap,
            ..StencilFaceState::IGNORE
        };
        let (compare, front, back) = match self {
            Self::Ambient(_) => (CompareFunction::Greater, StencilFaceState::IGNORE, StencilFaceState::IGNORE),
            Self::Volume { .. } => (
                CompareFunction::Greater,
                behind(StencilOperation::DecrementWrap),
                behind(StencilOperation::IncrementWrap),
            ),
            Self::Light(_) => (CompareFunction::Equal, once_if_lit, once_if_lit),
        };
        let slope_scale = match self {
            Self::Volume { near_caps: true, .. } => -CAP_BIAS_PIXELS,
            Self::Volume { near_caps: false, .. } => -SIDE_BIAS_PIXELS,
            _ => 0.0,
        };
        wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(matches!(self, Self::Ambient(_))),
            depth_compare: Some(compare),
            stencil: wgpu::StencilState { front, back, read_mask: 0xff, write_mask: 0xff },
            bias: wgpu::DepthBiasState { slope_scale, ..Default::default() },
        }
    }
}
