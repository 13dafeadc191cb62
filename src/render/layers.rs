//! Which terms beyond the metallic-roughness model a draw uses, and what their shader is given.
//! A shader is written for each set of terms, so that a material pays only for its own.

use bytemuck::{Pod, Zeroable};

use super::layouts::{self, BASE_SLOTS};
use super::pipeline_kind::Pass;
use super::resources::{self, Resources, Uploader};
use super::uniforms::uv_rows;
use crate::hash::Hash;
use crate::scene::{DistortionKind, Layers, Material, Slot};
use crate::view::{Draw, View};

const MAPS: usize = Slot::ALL.len() - BASE_SLOTS;

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Terms {
    environment: bool,
    transmission: bool,
    /// What is seen through it may be blurred.
    blurs: bool,
    dispersion: bool,
    clearcoat: bool,
    sheen: bool,
    iridescence: bool,
    anisotropy: bool,
    distortion: Option<DistortionKind>,
    /// Of the faces of its cube map.
    reflection_side: Option<u32>,
    /// Rays find the shadows that fall on it.
    shaded: bool,
    /// Its alpha counts.
    blends: bool,
    /// A bit for each slot that has a texture.
    maps: u32,
}

impl Terms {
    /// `None` if the plain shader does as well.
    pub fn of(draw: &Draw, view: &View, pass: Pass) -> Option<Self> {
        let material = &draw.material;
        if material.script.is_some() || matches!(pass, Pass::Overlay | Pass::Overdraw) {
            return None;
        }
        let environment = view.environment.is_some() && !material.unlit && !matches!(pass, Pass::Light(_));
        if !environment && !has_own_terms(material) && pass != Pass::Distortion {
            return None;
        }
        let layers = if material.takes_layers() { material.layers } else { Layers::default() };
        let transmission = material.transmits();
        Some(Self {
            environment,
            transmission,
            blurs: blurs(material),
            dispersion: transmission && layers.dispersion > 0.0 && layers.thickness > 0.0,
            clearcoat: layers.clearcoat > 0.0,
            sheen: layers.sheen_color.max_element() > 0.0,
            iridescence: layers.iridescence > 0.0,
            anisotropy: layers.anisotropy > 0.0,
            distortion: material.distortion.map(|distortion| distortion.kind),
            reflection_side: material.texture(Slot::Reflection).map(|used| used.texture.image.width),
            shaded: transmission && draw.to_drawn.is_none(),
            blends: material.transparency.blends(),
            maps: further_slots().filter(|&slot| material.texture(slot).is_some()).map(|slot| 1 << slot as u32).sum(),
        })
    }

    pub fn maps(self) -> impl Iterator<Item = Slot> {
        further_slots().filter(move |&slot| self.maps >> slot as u32 & 1 == 1)
    }

    /// What `shaders/layers` leaves open.
    pub fn wgsl(self) -> String {
        let switches = [
            ("ENVIRONMENT", self.environment),
            ("TRANSMISSION", self.transmission),
            ("BLURS", self.blurs),
            ("DISPERSION", self.dispersion),
            ("CLEARCOAT", self.clearcoat),
            ("SHEEN", self.sheen),
            ("IRIDESCENCE", self.iridescence),
            ("ANISOTROPY", self.anisotropy),
            ("REFLECTION", self.reflection_side.is_some()),
            ("SHADED", self.shaded),
            ("BLENDS", self.blends),
        ];
        let mut wgsl = switches.map(|(name, value)| format!("const {name} = {value};\n")).concat();
        wgsl += &format!("const DISTORTION = {};\n", self.distortion.map_or(0, |kind| kind as u8));
        wgsl += &format!("const REFLECTION_SIDE = {}.0;\n", self.reflection_side.unwrap_or(1));
        for (number, slot) in further_slots().enumerate() {
            let (name, [r, g, b, a]) = (slot.key(), slot.neutral_texel());
            let mut texel = format!("vec4({r:?}, {g:?}, {b:?}, {a:?})");
            if let Some(bound) = self.maps().position(|own| own == slot) {
                wgsl += &format!("@group(3) @binding({}) var {name}_image: texture_2d<f32>;\n", 2 * bound + 2);
                wgsl += &format!("@group(3) @binding({}) var {name}_sampler: sampler;\n", 2 * bound + 3);
                texel = format!("textureSample({name}_image, {name}_sampler, layer_uv({number}u, uvs))");
            }
            wgsl += &format!("fn {name}(uvs: vec4<f32>) -> vec4<f32> {{ return {texel}; }}\n");
        }
        wgsl
    }

    /// `behind` is the copy of the frame so far.
    pub fn bind(
        self,
        gpu: &Uploader,
        resources: &mut Resources,
        draw: &Draw,
        behind: &wgpu::TextureView,
    ) -> wgpu::BindGroup {
        let block = resources::buffer(gpu, bytemuck::bytes_of(&LayerBlock::new(draw)), wgpu::BufferUsages::UNIFORM);
        let used = self.maps().filter_map(|slot| Some((draw.material.texture(slot)?, slot.into())));
        let maps =
            Vec::from_iter(used.map(|(used, encoding)| resources.image(gpu, &used.texture, encoding, used.sampler)));
        let bound = [block.as_entire_binding(), wgpu::BindingResource::TextureView(behind)];
        let bound = bound.into_iter().chain(resources::sampled(&maps));
        resources::bind_group(gpu, &layouts::layers(&gpu.device, maps.len()), bound)
    }
}

fn further_slots() -> impl Iterator<Item = Slot> {
    Slot::ALL.into_iter().skip(BASE_SLOTS)
}

pub fn has_own_terms(material: &Material) -> bool {
    let has_maps = || further_slots().any(|slot| material.texture(slot).is_some());
    material.takes_layers() && (material.layers != Layers::default() || has_maps())
        || material.texture(Slot::Reflection).is_some()
}

/// Whether it needs the mipmaps of the frame behind it.
pub fn blurs(material: &Material) -> bool {
    // `LEAST_ROUGHNESS` in `material.wgsl`.
    material.transmits() && material.roughness > 0.05
}

/// It is the same for draws whose layers can be drawn in one call.
pub fn key(draw: &Draw) -> Option<Hash> {
    let material = &draw.material;
    if !has_own_terms(material) && material.distortion.is_none() {
        return None;
    }
    let maps = further_slots().map(|slot| material.texture(slot).map(|used| (used.texture.hash, used.sampler)));
    let rest = format!("{:?}{:?}", Vec::from_iter(maps), material.distortion);
    Some(Hash::of_parts(&[bytemuck::bytes_of(&LayerBlock::new(draw)), rest.as_bytes()]))
}

/// `Layers` in `layers/block.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct LayerBlock {
    specular_color: [f32; 3],
    specular: f32,
    absorption_per_m: [f32; 3],
    transmission: f32,
    sheen_color: [f32; 3],
    sheen_roughness: f32,
    ior: f32,
    thickness_m: f32,
    dispersion: f32,
    clearcoat: f32,
    clearcoat_roughness: f32,
    clearcoat_normal_scale: f32,
    iridescence: f32,
    iridescence_ior: f32,
    film_nm: [f32; 2],
    anisotropy_turn: [f32; 2],
    anisotropy: f32,
    distortion: f32,
    distortion_rad_per_s: f32,
    padding: f32,
    uv_rows: [[[f32; 4]; 2]; MAPS],
}

impl LayerBlock {
    fn new(draw: &Draw) -> Self {
        let (material, layers) = (&draw.material, draw.material.layers);
        let absorption = |left: f32| match layers.attenuation_distance_m {
            0.0 => 0.0,
            distance_m => (-libm::logf(left.max(1e-9)) / distance_m).min(1e12),
        };
        // To 16 bits, so that copies which differ by a turn alone still share a call.
        let scale = f32::from_bits((libm::cbrtf(draw.to_world.matrix3.determinant().abs()).to_bits() + 128) & !255);
        let (sine, cosine) = libm::sincosf(layers.anisotropy_rotation_rad);
        Self {
            specular_color: layers.specular_color.into(),
            specular: layers.specular,
            absorption_per_m: layers.attenuation_color.to_array().map(absorption),
            transmission: layers.transmission,
            sheen_color: layers.sheen_color.into(),
            sheen_roughness: layers.sheen_roughness,
            ior: layers.ior,
            thickness_m: layers.thickness * scale,
            dispersion: layers.dispersion,
            clearcoat: layers.clearcoat,
            clearcoat_roughness: layers.clearcoat_roughness,
            clearcoat_normal_scale: if material.texture(Slot::ClearcoatNormal).is_some() {
                layers.clearcoat_normal_scale
            } else {
                0.0
            },
            iridescence: layers.iridescence,
            iridescence_ior: layers.iridescence_ior,
            film_nm: layers.iridescence_thickness_nm,
            anisotropy_turn: [cosine, sine],
            anisotropy: layers.anisotropy,
            distortion: material.distortion.map_or(0.0, |distortion| distortion.strength),
            distortion_rad_per_s: material.distortion.map_or(0.0, |distortion| distortion.rad_per_s),
            padding: 0.0,
            uv_rows: std::array::from_fn(|map| uv_rows(material, Slot::ALL[BASE_SLOTS + map])),
        }
    }
}
