//! What each group of a pipeline binds.

use wgpu::{BindGroupLayout, BindingType, BufferBindingType, TextureSampleType};

use crate::scene::MAX_TEXTURES;

/// The slots that every surface binds, which come first.
pub const BASE_SLOTS: usize = 6;
/// Of a script's pass: the textured units, the light map and the ambient map.
pub const SCRIPT_IMAGES: usize = MAX_TEXTURES + 2;

const UNIFORM: BindingType = buffer(BufferBindingType::Uniform, false);
const UNIFORM_AT_OFFSET: BindingType = buffer(BufferBindingType::Uniform, true);
const STORAGE: BindingType = buffer(BufferBindingType::Storage { read_only: true }, false);
const UNFILTERED: TextureSampleType = TextureSampleType::Float { filterable: false };
const SLOT: [BindingType; 2] = [
    texture(TextureSampleType::Float { filterable: true }, 1),
    BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
];

pub struct Layouts {
    /// Group 0: the pass's block, all the lights, the casters for rays with their masks, and the lookup texture.
    pub pass: BindGroupLayout,
    /// Group 1: the material's block.
    pub material: BindGroupLayout,
    /// Group 2: a texture and a sampler for each base slot.
    pub textures: BindGroupLayout,
    /// Group 3, for a script's pass: its block, its instances, and its images with their samplers.
    pub script: BindGroupLayout,
}

impl Layouts {
    pub fn new(device: &wgpu::Device) -> Self {
        Self {
            pass: layout(device, &[UNIFORM_AT_OFFSET, STORAGE, STORAGE, STORAGE, texture(UNFILTERED, 1)]),
            material: layout(device, &[UNIFORM_AT_OFFSET]),
            textures: layout(device, &SLOT.repeat(BASE_SLOTS)),
            script: layout(device, &[vec![UNIFORM, STORAGE], SLOT.repeat(SCRIPT_IMAGES)].concat()),
        }
    }
}

/// Group 3, for a material with layers: their block, the frame so far, and only the maps that it has.
pub fn layers(device: &wgpu::Device, maps: usize) -> BindGroupLayout {
    layout(device, &[vec![UNIFORM, texture(UNFILTERED, 1)], SLOT.repeat(maps)].concat())
}

/// Group 1, for a geometry stage: the mesh's two buffers, and the three that are written.
pub fn geometry_stage(device: &wgpu::Device) -> BindGroupLayout {
    let written = buffer(BufferBindingType::Storage { read_only: false }, false);
    layout_for(device, wgpu::ShaderStages::COMPUTE, &[STORAGE, STORAGE, written, written, written])
}

/// What a pass over the whole screen reads.
pub fn image(device: &wgpu::Device, format: wgpu::TextureFormat, samples: u32) -> BindGroupLayout {
    let kind = if format == wgpu::TextureFormat::R32Uint { TextureSampleType::Uint } else { UNFILTERED };
    layout(device, &[texture(kind, samples)])
}

const fn buffer(ty: BufferBindingType, has_dynamic_offset: bool) -> BindingType {
    BindingType::Buffer { ty, has_dynamic_offset, min_binding_size: None }
}

const fn texture(sample_type: TextureSampleType, samples: u32) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: samples > 1 }
}

fn layout(device: &wgpu::Device, types: &[BindingType]) -> BindGroupLayout {
    layout_for(device, wgpu::ShaderStages::VERTEX_FRAGMENT | wgpu::ShaderStages::COMPUTE, types)
}

/// wgpu gives equal layouts one identity, so none need be kept.
fn layout_for(device: &wgpu::Device, visibility: wgpu::ShaderStages, types: &[BindingType]) -> BindGroupLayout {
    let entry = |(binding, &ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}
