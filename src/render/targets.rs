//! The textures that a frame is drawn into, and the way back from them to 8-bit sRGB.

use std::cell::OnceCell;

use wgpu::TextureUsages as Usages;

use super::device::{Gpu, failure};
use super::pipeline_kind::{COLOR_FORMAT, COUNT_FORMAT, DEPTH_FORMAT, ID_FORMAT};
use super::{layouts, resources};
use crate::capture::ObjectIds;
use crate::diagnostic::Result;
use crate::math::color::LEVELS;
use crate::raster::Image;
use crate::scene::{Camera, ToneMapping};

/// What decides the textures that a camera needs.
#[derive(Clone, Copy, PartialEq)]
pub struct Shape {
    pub size: [u32; 2],
    pub samples: u32,
    /// What is drawn is not yet what is shown.
    pub is_resolved: bool,
}

impl Shape {
    pub fn of(camera: &Camera) -> Self {
        let is_resolved = camera.samples > 1 || camera.exposure != 1.0 || camera.tone_mapping != ToneMapping::None;
        Self { size: camera.size, samples: camera.samples, is_resolved }
    }
}

/// A texture that one pass draws into, with the group that another reads it by.
#[derive(Clone)]
pub struct Target {
    pub view: wgpu::TextureView,
    pub group: wgpu::BindGroup,
}

impl Target {
    fn new(gpu: &Gpu, view: wgpu::TextureView) -> Self {
        let layout = layouts::image(&gpu.device, view.texture().format(), view.texture().sample_count());
        let group = resources::bind_group(gpu, &layout, [wgpu::BindingResource::TextureView(&view)].into_iter());
        Self { view, group }
    }
}

/// A copy of the frame so far.
pub struct Behind {
    pub whole: wgpu::TextureView,
    pub levels: Vec<Target>,
}

pub struct Targets {
    pub shape: Shape,
    /// Colour and object IDs, as the passes draw them.
    pub drawn: [Target; 2],
    /// The same as they are read back, with one sample a pixel.
    pub finished: [wgpu::TextureView; 2],
    pub depth: wgpu::TextureView,
    /// It is bound where a texture must be, and is not read.
    pub blank: wgpu::TextureView,
    counts: OnceCell<Target>,
    behind: OnceCell<Behind>,
    color_copy: Readback<16>,
    ids_copy: Readback<4>,
}

impl Targets {
    pub fn new(gpu: &Gpu, shape: Shape) -> Self {
        let Shape { size, samples, is_resolved } = shape;
        let pair =
            |samples, usage| [COLOR_FORMAT, ID_FORMAT].map(|format| texture(gpu, format, size, [samples, 1], usage));
        let finished = pair(1, Usages::COPY_SRC | Usages::TEXTURE_BINDING);
        let drawn = if is_resolved { pair(samples, Usages::TEXTURE_BINDING) } else { finished.clone() };
        Self {
            shape,
            drawn: drawn.map(|view| Target::new(gpu, view)),
            finished,
            depth: texture(gpu, DEPTH_FORMAT, size, [samples, 1], Usages::empty()),
            blank: texture(gpu, COLOR_FORMAT, [1, 1], [1, 1], Usages::TEXTURE_BINDING),
            counts: OnceCell::new(),
            behind: OnceCell::new(),
            color_copy: Readback::new(&gpu.device, size),
            ids_copy: Readback::new(&gpu.device, size),
        }
    }

    /// Of the shadow volumes that each sample lies in.
    pub fn counts(&self, gpu: &Gpu) -> &Target {
        let Shape { size, samples, .. } = self.shape;
        self.counts
            .get_or_init(|| Target::new(gpu, texture(gpu, COUNT_FORMAT, size, [samples, 1], Usages::TEXTURE_BINDING)))
    }

    pub fn behind(&self, gpu: &Gpu) -> &Behind {
        self.behind.get_or_init(|| {
            let size = self.shape.size;
            let count = size[0].max(size[1]).ilog2() + 1;
            let whole = texture(gpu, COLOR_FORMAT, size, [1, count], Usages::TEXTURE_BINDING);
            let level = |base_mip_level| {
                let own =
                    wgpu::TextureViewDescriptor { base_mip_level, mip_level_count: Some(1), ..Default::default() };
                Target::new(gpu, whole.texture().create_view(&own))
            };
            Behind { levels: (0..count).map(level).collect(), whole }
        })
    }

    pub fn read(&self, gpu: &Gpu) -> Result<(Image, ObjectIds)> {
        gpu.fill_and_map(&[&self.color_copy.buffer, &self.ids_copy.buffer], |encoder| {
            self.color_copy.copy(encoder, self.finished[0].texture());
            self.ids_copy.copy(encoder, self.finished[1].texture());
        })?;

        let levels = &*LEVELS;
        let pixels = self.color_copy.take(|bytes| {
            let [r, g, b, _]: [f32; 4] = bytemuck::cast(bytes);
            [levels.of(r), levels.of(g), levels.of(b), u8::MAX]
        })?;
        let image = Image { width: self.shape.size[0], height: self.shape.size[1], pixels };
        Ok((image, ObjectIds(self.ids_copy.take(u32::from_le_bytes)?)))
    }
}

fn texture(
    gpu: &Gpu,
    format: wgpu::TextureFormat,
    [width, height]: [u32; 2],
    [sample_count, mip_level_count]: [u32; 2],
    usage: Usages,
) -> wgpu::TextureView {
    let texture = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: Usages::RENDER_ATTACHMENT | usage,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    texture.create_view(&Default::default())
}

/// A buffer for a texture with so many bytes a pixel. Its rows are padded, as wgpu demands.
struct Readback<const BYTES: usize> {
    buffer: wgpu::Buffer,
    width: usize,
    row_bytes: u32,
}

impl<const BYTES: usize> Readback<BYTES> {
    fn new(device: &wgpu::Device, [width, height]: [u32; 2]) -> Self {
        let row_bytes = (width * BYTES as u32).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: u64::from(row_bytes) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        Self { buffer, width: width as usize, row_bytes }
    }

    fn copy(&self, encoder: &mut wgpu::CommandEncoder, texture: &wgpu::Texture) {
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(self.row_bytes), ..Default::default() };
        let destination = wgpu::TexelCopyBufferInfo { buffer: &self.buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), destination, texture.size());
    }

    fn take<T>(&self, convert: impl Fn([u8; BYTES]) -> T) -> Result<Vec<T>> {
        let mapped = self.buffer.get_mapped_range(..).map_err(failure)?;
        let rows = mapped.chunks(self.row_bytes as usize);
        let mut pixels = Vec::with_capacity(rows.len() * self.width);
        for row in rows {
            pixels.extend(row.as_chunks().0[..self.width].iter().copied().map(&convert));
        }
        drop(mapped);
        self.buffer.unmap();
        Ok(pixels)
    }
}
