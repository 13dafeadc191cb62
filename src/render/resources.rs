//! Meshes and textures on the device, each uploaded once however often it is drawn.

use std::collections::BTreeMap;

use wgpu::util::DeviceExt as _;

use super::device::Gpu;
use super::mipmaps::{self, Encoding};
use crate::hash::Hash;
use crate::raster::Image;
use crate::scene::{Filter, Material, Mesh, Sampler, TextureUse, Wrap};

#[derive(Clone)]
pub struct Geometry {
    vertices: wgpu::Buffer,
    indices: wgpu::Buffer,
    pub triangles: u32,
}

impl Geometry {
    pub fn upload<const N: usize>(gpu: &Gpu, vertices: &[[f32; N]], triangles: &[[u32; 3]]) -> Self {
        Self {
            vertices: buffer(gpu, bytemuck::cast_slice(vertices.as_flattened()), wgpu::BufferUsages::VERTEX),
            indices: buffer(gpu, bytemuck::cast_slice(triangles), wgpu::BufferUsages::INDEX),
            triangles: triangles.len() as u32,
        }
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass, triangles: std::ops::Range<u32>) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(3 * triangles.start..3 * triangles.end, 0, 0..1);
    }
}

pub fn buffer(gpu: &Gpu, contents: &[u8], usage: wgpu::BufferUsages) -> wgpu::Buffer {
    // Not mapped at creation: mapping a buffer that could not be made panics, and a write does not.
    let usage = usage | wgpu::BufferUsages::COPY_DST;
    let size = contents.len() as u64;
    let buffer =
        gpu.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
    gpu.queue.write_buffer(&buffer, 0, contents);
    buffer
}

/// `None` is the white texture that stands in for no texture.
type TextureKey = Option<(Hash, Encoding)>;

#[derive(Default)]
pub struct Resources {
    meshes: BTreeMap<Hash, Geometry>,
    textures: BTreeMap<TextureKey, wgpu::TextureView>,
    samplers: BTreeMap<Sampler, wgpu::Sampler>,
    materials: BTreeMap<[(TextureKey, Sampler); 2], wgpu::BindGroup>,
}

impl Resources {
    pub fn mesh(&mut self, gpu: &Gpu, mesh: &Mesh) -> Geometry {
        let upload = || {
            let vertices = mesh.positions().iter().zip(mesh.normals()).zip(mesh.uvs());
            let vertices: Vec<_> = vertices.map(|((p, n), uv)| [p.x, p.y, p.z, n.x, n.y, n.z, uv.x, uv.y]).collect();
            Geometry::upload(gpu, &vertices, mesh.triangles())
        };
        self.meshes.entry(mesh.hash()).or_insert_with(upload).clone()
    }

    pub fn forget(&mut self, mesh: Hash) {
        self.meshes.remove(&mesh);
    }

    pub fn material(&mut self, gpu: &Gpu, material: &Material) -> wgpu::BindGroup {
        let keys = [
            self.texture(gpu, material.color_texture.as_ref(), Encoding::Srgb),
            self.texture(gpu, material.metallic_roughness_texture.as_ref(), Encoding::Linear),
        ];
        let bind = || {
            let resources = keys.iter().flat_map(|(texture, sampler)| {
                let (texture, sampler) = (&self.textures[texture], &self.samplers[sampler]);
                [wgpu::BindingResource::TextureView(texture), wgpu::BindingResource::Sampler(sampler)]
            });
            let entries = (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
            gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &gpu.pipelines.material_layout,
                entries: &entries.collect::<Vec<_>>(),
            })
        };
        self.materials.entry(keys).or_insert_with(bind).clone()
    }

    fn texture(&mut self, gpu: &Gpu, used: Option<&TextureUse>, encoding: Encoding) -> (TextureKey, Sampler) {
        let key = used.map(|used| (used.texture.hash, encoding));
        self.textures.entry(key).or_insert_with(|| match used {
            Some(used) => upload_texture(gpu, &used.texture.image, encoding),
            None => upload_texture(gpu, &Image::from_fn(1, 1, |_, _| [u8::MAX; 4]), Encoding::Linear),
        });
        let sampler = used.map(|used| used.sampler).unwrap_or_default();
        self.samplers.entry(sampler).or_insert_with(|| create_sampler(gpu, sampler));
        (key, sampler)
    }
}

fn upload_texture(gpu: &Gpu, image: &Image, encoding: Encoding) -> wgpu::TextureView {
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
            Encoding::Linear => wgpu::TextureFormat::Rgba8Unorm,
        },
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    let texture =
        gpu.device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), levels.as_flattened());
    texture.create_view(&Default::default())
}

fn create_sampler(gpu: &Gpu, sampler: Sampler) -> wgpu::Sampler {
    let [address_mode_u, address_mode_v] = sampler.wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    });
    gpu.device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: match sampler.filter {
            Filter::Linear => wgpu::FilterMode::Linear,
            Filter::Nearest => wgpu::FilterMode::Nearest,
        },
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    })
}
