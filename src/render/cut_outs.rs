//! Which casters have holes, where their alpha is low or their transmission high, and the masks of those. Needs no GPU.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::mipmaps::{self, Encoding};
use crate::hash::Hash;
use crate::math::Vec3;
use crate::scene::{Comparison, Filter, Material, Sampler, Slot, Texture, TextureUse, UvTransform, Wrap};
use crate::view::Draw;

/// A larger texture gives its shadow from a mipmap.
const MOST_TEXELS: usize = 1 << 20;

/// What a mask takes from its texture.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Channel {
    Alpha,
    InverseRed,
}

impl Channel {
    fn of(self, [red, _, _, alpha]: [u8; 4]) -> u8 {
        match self {
            Self::Alpha => alpha,
            Self::InverseRed => u8::MAX - red,
        }
    }
}

type Key = Option<(Hash, Channel)>;

pub struct Mask {
    pub key: Key,
    pub size: [u32; 2],
    pub alpha: Vec<u8>,
    least: u8,
}

pub struct CutOut {
    pub mask: Arc<Mask>,
    sampler: Sampler,
    uv_set: usize,
    uv_rows: [Vec3; 2],
    /// It multiplies alpha, to make 1 of the least that shows.
    scale: f32,
    takes_vertex_alpha: bool,
}

impl CutOut {
    /// A vertex's UV, and what multiplies the mask there.
    pub fn at(&self, draw: &Draw, vertex: usize) -> Vec3 {
        let vertices = draw.mesh.vertices();
        let uv = vertices.uvs[self.uv_set].get(vertex).unwrap_or(&vertices.uvs[0][vertex]).extend(1.0);
        let own = vertices.colors.get(vertex).filter(|_| self.takes_vertex_alpha).map_or(1.0, |color| color.w);
        Vec3::new(self.uv_rows[0].dot(uv), self.uv_rows[1].dot(uv), self.scale * own)
    }

    /// As `shadow_rays.wgsl` reads it.
    pub fn sampling(&self) -> u32 {
        let [u, v] = self.sampler.wrap.map(|wrap| match wrap {
            Wrap::Repeat => 0,
            Wrap::Mirror => 1,
            Wrap::Clamp => 2,
        });
        u | v << 2 | u32::from(self.sampler.magnify == Filter::Nearest) << 4
    }
}

/// Those of one scene, each made once.
#[derive(Default)]
pub struct Masks(BTreeMap<Key, Arc<Mask>>);

impl Masks {
    /// `None` if all of it shows.
    pub fn cut_out(&mut self, draw: &Draw, time_s: f64) -> Option<CutOut> {
        let material = &draw.material;
        let cut_out = match (material.clearness_map(), material.least_alpha()) {
            (Some(map), _) => self.of_glass(map, material.layers.transmission),
            (None, None) => return None,
            (None, Some(_)) if material.script.is_some() => self.of_script(material, time_s)?,
            (None, Some(least_alpha)) => self.of_material(material, least_alpha),
        };
        let vertices = 0..draw.mesh.vertices().colors.len().max(1);
        let least = vertices.map(|vertex| cut_out.at(draw, vertex).z).fold(f32::MAX, f32::min);
        (cut_out.scale.is_finite() && least * f32::from(cut_out.mask.least) < 255.0).then_some(cut_out)
    }

    fn of_material(&mut self, material: &Material, least_alpha: f32) -> CutOut {
        let used = material.texture(Slot::Color);
        CutOut {
            mask: self.mask(used.map(|used| &*used.texture), Channel::Alpha),
            sampler: used.map(|used| used.sampler).unwrap_or_default(),
            uv_set: used.map_or(0, |used| used.uv_set),
            uv_rows: used.map_or(UvTransform::default(), |used| used.transform).rows(),
            scale: material.color.w * material.modulation.w / least_alpha.max(0.0),
            takes_vertex_alpha: true,
        }
    }

    /// It stops light where under half gets through.
    fn of_glass(&mut self, map: &TextureUse, transmission: f32) -> CutOut {
        CutOut {
            mask: self.mask(Some(&map.texture), Channel::InverseRed),
            sampler: map.sampler,
            uv_set: map.uv_set,
            uv_rows: map.transform.rows(),
            // The least is half a level, so that white is a hole whatever the factor.
            scale: 1.0 / (1.0 - 0.5 / transmission).max(0.5 / 255.0),
            takes_vertex_alpha: false,
        }
    }

    /// By the base texture of its first pass. What a custom shader keeps cannot be known.
    fn of_script(&mut self, material: &Material, time_s: f64) -> Option<CutOut> {
        let pass = &material.script.as_ref()?.passes[0];
        let (Comparison::Greater | Comparison::GreaterEqual, level) = pass.rejection else { return None };
        let level = if pass.rejection.0 == Comparison::Greater { level + 0.0625 } else { level };
        if pass.program.as_ref().is_some_and(|program| program.fragment.is_some()) {
            return None;
        }
        let unit = &pass.units[pass.base_unit(|unit| !pass.units[unit].frames.is_empty())?];
        Some(CutOut {
            mask: self.mask(unit.frame(time_s).map(|frame| &**frame), Channel::Alpha),
            sampler: unit.sampler,
            uv_set: unit.uv_set,
            uv_rows: unit.uv_rows(time_s),
            scale: pass.diffuse.w * material.modulation.w * 255.0 / level.max(0.0),
            takes_vertex_alpha: false,
        })
    }

    fn mask(&mut self, texture: Option<&Texture>, channel: Channel) -> Arc<Mask> {
        let key = texture.map(|texture| (texture.hash, channel));
        let make = || {
            let Some(Texture { image, .. }) = texture else {
                return Arc::new(Mask { key, size: [1, 1], alpha: vec![u8::MAX], least: u8::MAX });
            };
            let smaller = (image.pixels.len() > MOST_TEXELS)
                .then(|| mipmaps::below(image, Encoding::Linear).find(|level| level.pixels.len() <= MOST_TEXELS));
            let image = smaller.as_ref().and_then(Option::as_ref).unwrap_or(image);
            let alpha = Vec::from_iter(image.pixels.iter().map(|&pixel| channel.of(pixel)));
            Arc::new(Mask { key, size: image.size(), least: alpha.iter().copied().fold(u8::MAX, u8::min), alpha })
        };
        self.0.entry(key).or_insert_with(make).clone()
    }
}
