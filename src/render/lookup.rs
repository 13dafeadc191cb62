//! The texture that `environment.wgsl` reads: a table of albedos, and under it the environment at each roughness.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use wgpu::util::DeviceExt as _;

use super::albedo;
use super::device::Gpu;
use super::pipeline_kind::COLOR_FORMAT;
use super::prefilter::{FINEST, Pyramid};
use crate::hash::Hash;
use crate::math::{Vec2, Vec3};
use crate::parallel;
use crate::scene::Panorama;

const ALBEDO_SIDE: usize = 32;
const BLUR_STEPS: usize = 8;

/// Roughness grows down the rows, and the root of the view's cosine along them.
static ALBEDOS: LazyLock<Vec<Vec<Vec3>>> = LazyLock::new(|| {
    let shares = || (0..ALBEDO_SIDE).map(|n| n as f32 / (ALBEDO_SIDE - 1) as f32);
    shares().map(|roughness| albedo::row(roughness, shares().map(|root| root * root))).collect()
});

/// Each is made once for a device, since many scenarios share an environment. No scenario's work counts it.
#[derive(Default)]
pub struct Lookups(Mutex<BTreeMap<Option<Hash>, wgpu::TextureView>>);

impl Lookups {
    /// Without a panorama, it has the albedos alone.
    pub fn get(&self, gpu: &Gpu, panorama: Option<&Panorama>) -> wgpu::TextureView {
        let mut made = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let make = || upload(gpu, &[ALBEDOS.clone(), panorama.map(blurred).unwrap_or_default()].concat());
        made.entry(panorama.map(|panorama| panorama.hash)).or_insert_with(make).clone()
    }
}

fn blurred(panorama: &Panorama) -> Vec<Vec<Vec3>> {
    let (pyramid, cells) = (Pyramid::of(panorama), |step: usize| FINEST >> step.min(3));
    let rows = Vec::from_iter((0..=BLUR_STEPS).flat_map(|step| (0..=cells(step)).map(move |y| (step, y))));
    let texel = |step: usize, x: usize, y: usize| match step {
        0 => pyramid.sharp(x, y),
        _ => pyramid.blurred(Vec2::new(x as f32, y as f32) / cells(step) as f32, step as f32 / BLUR_STEPS as f32),
    };
    parallel::map(&rows, |&(step, _)| cells(step), |&(step, y)| (0..=cells(step)).map(|x| texel(step, x, y)).collect())
}

/// Short rows are padded.
fn upload(gpu: &Gpu, rows: &[Vec<Vec3>]) -> wgpu::TextureView {
    let width = rows.iter().map(Vec::len).fold(1, usize::max);
    let mut texels = vec![[0.0_f32; 4]; width * rows.len()];
    for (padded, row) in texels.chunks_mut(width).zip(rows) {
        padded.iter_mut().zip(row).for_each(|(texel, value)| *texel = value.extend(1.0).into());
    }
    let descriptor = wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: width as u32, height: rows.len() as u32, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: COLOR_FORMAT,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
        texture_binding_view_dimension: None,
    };
    let texture =
        gpu.device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), bytemuck::cast_slice(&texels));
    texture.create_view(&Default::default())
}
