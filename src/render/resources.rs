//! Meshes and textures on the device, each uploaded once however often it is drawn.

use std::borrow::Cow;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::ops::{Deref, Range};
use std::sync::LazyLock;

use super::device::Gpu;
use super::layouts::BASE_SLOTS;
use super::mipmaps::{self, Encoding};
use crate::hash::Hash;
use crate::math::Vec4;
use crate::raster::Image;
use crate::scene::{Filter, Material, Mesh, Sampler, Slot, Texture, Vertices, Wrap};

/// wgpu keeps a second copy of all that is written until the next submission. So a large texture goes in bands, with a
/// submission after so many bytes.
const BAND_PIXELS: u32 = 1 << 20;
const MOST_STAGED_BYTES: u64 = 16 << 20;

/// The device, with a count of the bytes that one frame sends to it.
pub struct Uploader<'a> {
    gpu: &'a Gpu,
    bytes: Cell<u64>,
    flushed: Cell<u64>,
}

impl<'a> Uploader<'a> {
    pub fn new(gpu: &'a Gpu) -> Self {
        Self { gpu, bytes: Cell::new(0), flushed: Cell::new(0) }
    }

    pub fn bytes(&self) -> u64 {
        self.bytes.get()
    }

    fn flush_if_due(&self) {
        if self.bytes() - self.flushed.get() > MOST_STAGED_BYTES {
            self.flushed.set(self.bytes());
            // A device that fails here fails the frame's own submission too, which reports it.
            _ = self.submit_and_wait(|_| {});
        }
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
    pub vertices: wgpu::Buffer,
    /// `None` for a mesh of points.
    pub indices: Option<wgpu::Buffer>,
    /// Of its indices, or else of its vertices.
    pub count: u32,
    pub triangles: u32,
}

/// A geometry stage reads a mesh's buffers as storage.
const VERTICES: wgpu::BufferUsages = wgpu::BufferUsages::VERTEX.union(wgpu::BufferUsages::STORAGE);
const INDICES: wgpu::BufferUsages = wgpu::BufferUsages::INDEX.union(wgpu::BufferUsages::STORAGE);

impl Geometry {
    fn upload(gpu: &Uploader, mesh: &Mesh) -> Self {
        let (vertices, triangles) = (interleaved(mesh.vertices()), mesh.triangles());
        let indices = || buffer(gpu, bytemuck::cast_slice(triangles), INDICES);
        Self {
            vertices: buffer(gpu, bytemuck::cast_slice(vertices.as_flattened()), VERTICES),
            count: if triangles.is_empty() { vertices.len() } else { 3 * triangles.len() } as u32,
            indices: (!triangles.is_empty()).then(indices),
            triangles: triangles.len() as u32,
        }
    }

    /// The same triangles in another order.
    pub fn reordered(self, gpu: &Uploader, triangles: &[[u32; 3]]) -> Self {
        let indices = |_| buffer(gpu, bytemuck::cast_slice(triangles), INDICES);
        Self { indices: self.indices.map(indices), ..self }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, instances: Range<u32>) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        let Some(indices) = &self.indices else { return pass.draw(0..self.count, instances) };
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(0..self.count, 0, instances);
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

/// Each image, and then its sampler.
pub fn sampled(images: &[(wgpu::TextureView, wgpu::Sampler)]) -> impl Iterator<Item = wgpu::BindingResource<'_>> {
    images.iter().flat_map(|(image, sampler)| {
        [wgpu::BindingResource::TextureView(image), wgpu::BindingResource::Sampler(sampler)]
    })
}

/// Full of zeros.
pub fn blank_buffer(gpu: &Gpu, size: u64, usage: wgpu::BufferUsages) -> wgpu::Buffer {
    gpu.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
}

pub fn buffer(gpu: &Uploader, contents: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
    // Not mapped at creation: mapping a buffer that could not be made panics, and a write does not.
    let buffer = blank_buffer(gpu, contents.len() as u64, usage | wgpu::BufferUsages::COPY_DST);
    gpu.queue.write_buffer(&buffer, 0, gpu.counted(contents));
    buffer
}

/// `None` is the white texture that stands in for no texture.
type TextureKey = Option<(Hash, Encoding)>;

/// What a material binds in each base slot.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct TextureSet([(TextureKey, Sampler); BASE_SLOTS]);

impl TextureSet {
    pub fn of(material: &Material) -> Self {
        Self(std::array::from_fn(|number| {
            let slot = Slot::ALL[number];
            // A script's own units give its colour.
            let used = material.texture(slot).filter(|_| slot != Slot::Color || material.script.is_none());
            (used.map(|used| (used.texture.hash, slot.into())), used.map(|used| used.sampler).unwrap_or_default())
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

    pub fn image(
        &mut self,
        gpu: &Uploader,
        texture: &Texture,
        encoding: Encoding,
        sampler: Sampler,
    ) -> (wgpu::TextureView, wgpu::Sampler) {
        let upload = || upload_texture(gpu, &texture.image, encoding);
        let image = self.textures.entry(Some((texture.hash, encoding))).or_insert_with(upload).clone();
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
            bind_group(gpu, &gpu.pipelines.layouts.textures, bound)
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
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    let texture = gpu.device.create_texture(&descriptor);
    write_level(gpu, &texture, 0, image, encoding);
    for (level, image) in (1..).zip(mipmaps::below(image, encoding)) {
        write_level(gpu, &texture, level, &image, encoding);
    }
    texture.create_view(&Default::default())
}

fn write_level(gpu: &Uploader, texture: &wgpu::Texture, mip_level: u32, image: &Image, encoding: Encoding) {
    // Drivers filter plain 8-bit textures in 8 bits, each with its own rounding, which a normal map magnifies.
    static FLOATS: LazyLock<[[u8; 2]; 256]> =
        LazyLock::new(|| std::array::from_fn(|level| half::f16::from_f32(level as f32 / 255.0).to_le_bytes()));
    let band_rows = (BAND_PIXELS / image.width).max(1);
    for (band, pixels) in (0..).zip(image.pixels.chunks((band_rows * image.width) as usize)) {
        let bytes = match encoding {
            Encoding::Srgb => Cow::Borrowed(pixels.as_flattened()),
            Encoding::Linear => pixels.as_flattened().iter().flat_map(|&level| FLOATS[usize::from(level)]).collect(),
        };
        let (height, origin) = (pixels.len() as u32 / image.width, wgpu::Origin3d { x: 0, y: band * band_rows, z: 0 });
        gpu.queue.write_texture(
            wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
            gpu.counted(&bytes),
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(bytes.len() as u32 / height), ..Default::default() },
            wgpu::Extent3d { width: image.width, height, depth_or_array_layers: 1 },
        );
        gpu.flush_if_due();
    }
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
