//! Meshes and textures on the device, each uploaded once however often it is drawn.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::{Deref, Range};

use wgpu::util::DeviceExt as _;

use super::device::Gpu;
use super::mipmaps::{self, Encoding};
use crate::hash::Hash;
use crate::math::Vec4;
use crate::raster::Image;
use crate::scene::{Filter, Material, Mesh, Sampler, Slot, Texture, Vertices, Wrap};

/// The device, with a count of the bytes that one frame sends to it.
pub struct Uploader<'a> {
    gpu: &'a Gpu,
    bytes: Cell<u64>,
}

impl<'a> Uploader<'a> {
    pub fn new(gpu: &'a Gpu) -> Self {
        Self { gpu, bytes: Cell::new(0) }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes.get()
    }

    fn counted<'b>(&self, contents: &'b [u8]) -> &'b [u8] {
        self.bytes.set(self.bytes() + contents.len() as u64);
        contents
    }
}

impl Deref for Uploader<'_> {
    type Target = Gpu;

    fn deref(&self) -> &Gpu {
        self.gpu
    }
}

#[derive(Clone)]
pub struct Geometry {
    vertices: wgpu::Buffer,
    vertex_count: u32,
    /// `None` for points.
    indices: Option<wgpu::Buffer>,
    pub triangles: u32,
}

impl Geometry {
    fn upload(gpu: &Uploader, mesh: &Mesh) -> Self {
        let (vertices, triangles) = (interleaved(mesh.vertices()), mesh.triangles());
        let indices = || buffer(gpu, bytemuck::cast_slice(triangles), wgpu::BufferUsages::INDEX);
        Self {
            vertices: buffer(gpu, bytemuck::cast_slice(vertices.as_flattened()), wgpu::BufferUsages::VERTEX),
            vertex_count: vertices.len() as u32,
            indices: (!triangles.is_empty()).then(indices),
            triangles: triangles.len() as u32,
        }
    }

    /// The same triangles in another order.
    pub fn reordered(self, gpu: &Uploader, triangles: &[[u32; 3]]) -> Self {
        let indices = |_| buffer(gpu, bytemuck::cast_slice(triangles), wgpu::BufferUsages::INDEX);
        Self { indices: self.indices.map(indices), ..self }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, instances: Range<u32>) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        let Some(indices) = &self.indices else { return pass.draw(0..self.vertex_count, instances) };
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..3 * self.triangles, 0, instances);
    }
}

/// The bindings are numbered from 0.
pub fn bind_group<'a>(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    bound: impl Iterator<Item = wgpu::BindingResource<'a>>,
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(bound).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

pub fn buffer(gpu: &Uploader, contents: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
    // Not mapped at creation: mapping a buffer that could not be made panics, and a write does not.
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    let size = contents.len() as u64;
    let buffer =
        gpu.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
    gpu.queue.write_buffer(&buffer, 0, gpu.counted(contents));
    buffer
}

/// `None` is the white texture that stands in for no texture.
type TextureKey = Option<(Hash, Encoding)>;

/// What a material binds in each slot.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct TextureSet([(TextureKey, Sampler); Slot::ALL.len()]);

impl TextureSet {
    pub fn of(material: &Material) -> Self {
        Self(Slot::ALL.map(|slot| {
            // A script's own units give its colour.
            let used = material.texture(slot).filter(|_| slot != Slot::Color || material.script.is_none());
            let encoding = if slot.is_srgb() { Encoding::Srgb } else { Encoding::Linear };
            (used.map(|used| (used.texture.hash, encoding)), used.map(|used| used.sampler).unwrap_or_default())
        }))
    }
}

#[derive(Default)]
pub struct Resources {
    meshes: BTreeMap<Hash, Geometry>,
    textures: BTreeMap<TextureKey, wgpu::TextureView>,
    samplers: BTreeMap<Sampler, wgpu::Sampler>,
    sets: BTreeMap<TextureSet, wgpu::BindGroup>,
}

impl Resources {
    pub fn mesh(&mut self, gpu: &Uploader, mesh: &Mesh) -> Geometry {
        self.meshes.entry(mesh.hash()).or_insert_with(|| Geometry::upload(gpu, mesh)).clone()
    }

    pub fn forget(&mut self, mesh: Hash) {
        self.meshes.remove(&mesh);
    }

    /// A shader reads its levels just as they are stored.
    pub fn undecoded(
        &mut self,
        gpu: &Uploader,
        texture: &Texture,
        sampler: Sampler,
    ) -> (wgpu::TextureView, wgpu::Sampler) {
        let upload = || upload_texture(gpu, &texture.image, Encoding::Linear);
        let image = self.textures.entry(Some((texture.hash, Encoding::Linear))).or_insert_with(upload).clone();
        (image, self.samplers.entry(sampler).or_insert_with(|| create_sampler(gpu, sampler)).clone())
    }

    pub fn textures(&mut self, gpu: &Uploader, material: &Material) -> wgpu::BindGroup {
        let set = TextureSet::of(material);
        let bind = |set: &TextureSet| {
            for (&(key, sampler), used) in set.0.iter().zip(&material.textures) {
                self.textures.entry(key).or_insert_with(|| match used.as_ref().zip(key) {
                    Some((used, (_, encoding))) => upload_texture(gpu, &used.texture.image, encoding),
                    None => upload_texture(gpu, &Image::from_fn(1, 1, |_, _| [u8::MAX; 4]), Encoding::Linear),
                });
                self.samplers.entry(sampler).or_insert_with(|| create_sampler(gpu, sampler));
            }
            let bound = set.0.iter().flat_map(|(texture, sampler)| {
                let (texture, sampler) = (&self.textures[texture], &self.samplers[sampler]);
                [wgpu::BindingResource::TextureView(texture), wgpu::BindingResource::Sampler(sampler)]
            });
            bind_group(gpu, &gpu.pipelines.texture_layout, bound)
        };
        self.sets.entry(set).or_insert_with_key(bind).clone()
    }
}

/// `Vertex` in `surface.wgsl`. Without a second set of UVs, the first serves for both.
fn interleaved(vertices: &Vertices) -> Vec<[f32; 18]> {
    let vertex = |n: usize| {
        let (p, m, first) = (vertices.positions[n], vertices.normals[n], vertices.uvs[0][n]);
        let second = vertices.uvs[1].get(n).unwrap_or(&first);
        let (t, c) = (vertices.tangents.get(n).unwrap_or(&Vec4::ZERO), vertices.colors.get(n).unwrap_or(&Vec4::ONE));
        [p.x, p.y, p.z, m.x, m.y, m.z, first.x, first.y, second.x, second.y, t.x, t.y, t.z, t.w, c.x, c.y, c.z, c.w]
    };
    (0..vertices.positions.len()).map(vertex).collect()
}

fn upload_texture(gpu: &Uploader, image: &Image, encoding: Encoding) -> wgpu::TextureView {
    let size = wgpu::Extent3d { width: image.width, height: image.height, depth_or_array_layers: 1 };
    let mut levels = image.pixels.clone();
    mipmaps::below(image, encoding).for_each(|level| levels.extend(level.pixels));
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: size.max_mips(wgpu::TextureDimension::D2),
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: match encoding {
            Encoding::Srgb => wgpu::TextureFormat::Rgba8UnormSrgb,
            Encoding::Linear => wgpu::TextureFormat::Rgba16Float,
        },
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    // Drivers filter plain 8-bit textures in 8 bits, each with its own rounding, which a normal map magnifies.
    let floats: [[u8; 2]; 256] = std::array::from_fn(|level| half::f16::from_f32(level as f32 / 255.0).to_le_bytes());
    let bytes = match encoding {
        Encoding::Srgb => levels.into_flattened(),
        Encoding::Linear => levels.as_flattened().iter().flat_map(|&level| floats[usize::from(level)]).collect(),
    };
    let texture = gpu.device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), gpu.counted(&bytes));
    texture.create_view(&Default::default())
}

fn create_sampler(gpu: &Gpu, sampler: Sampler) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = sampler.wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    });
    let [mag_filter, min_filter] = [sampler.magnify, sampler.minify].map(|filter| match filter {
        Filter::Linear => wgpu::FilterMode::Linear,
        Filter::Nearest => wgpu::FilterMode::Nearest,
    });
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter,
        min_filter,
        mipmap_filter: match sampler.mipmaps {
            Some(Filter::Linear) => wgpu::MipmapFilterMode::Linear,
            _ => wgpu::MipmapFilterMode::Nearest,
        },
        // A quarter still rounds to the full image, and unlike 0 it lets the minifying filter apply.
        lod_max_clamp: if sampler.mipmaps.is_some() { 32.0 } else { 0.25 },
        ..Default::default()
    })
}
