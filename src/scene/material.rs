//! Surfaces, in the metallic-roughness model.

use std::sync::Arc;

use super::{
    Comparison, Cull, Distortion, Factor, Layers, Properties, Script, Slot, TangentBasis, TextureUse, Transparency,
};
use crate::math::color::linear_rgb;
use crate::math::{Vec3, Vec4};

/// A surface, in glTF's metallic-roughness model. One that a script describes has the values nearest to its first pass.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Material {
    /// It may be empty.
    pub name: String,
    /// Linear, with alpha. It multiplies the texture and the vertices' colours.
    pub color: Vec4,
    /// From 0 to 1.
    pub metallic: f32,
    /// From 0 to 1.
    pub roughness: f32,
    /// Linear light, which may be above 1.
    pub emissive: Vec3,
    /// It multiplies `emissive`.
    pub emissive_strength: f32,
    /// By `Slot`.
    pub(crate) textures: [Option<TextureUse>; Slot::ALL.len()],
    /// It multiplies the X and Y of the normal map.
    pub normal_scale: f32,
    /// From 0, where the occlusion map has no effect, to 1.
    pub occlusion_strength: f32,
    /// Its colour is shown as it is.
    pub unlit: bool,
    /// Otherwise its back faces are not drawn.
    pub double_sided: bool,
    /// How it lets things show through.
    pub transparency: Transparency,
    /// For `Transparency::Mask`.
    pub alpha_cutoff: f32,
    /// It multiplies the colour, as far as the player mask says.
    pub player_color: Vec3,
    /// It multiplies the colour, the emission and alpha.
    pub modulation: Vec4,
    /// Modulation is added instead, so that mid grey doubles the colour, and darker takes from it.
    pub mod2: bool,
    /// They have no effect on one that is unlit, or that a script describes.
    pub layers: Layers,
    pub(crate) distortion: Option<Distortion>,
    /// It gives the colour, and says how that blends. Set it by `with_script`.
    pub(crate) script: Option<Arc<Script>>,
    pub(crate) properties: Properties,
}

impl Default for Material {
    /// White and matte.
    fn default() -> Self {
        Self {
            name: String::new(),
            color: Vec4::ONE,
            metallic: 0.0,
            roughness: 1.0,
            emissive: Vec3::ZERO,
            emissive_strength: 1.0,
            textures: Default::default(),
            normal_scale: 1.0,
            occlusion_strength: 1.0,
            unlit: false,
            double_sided: false,
            transparency: Transparency::Opaque,
            alpha_cutoff: 0.5,
            player_color: Vec3::ONE,
            modulation: Vec4::ONE,
            mod2: false,
            layers: Layers::default(),
            distortion: None,
            script: None,
            properties: Properties::new(),
        }
    }
}

impl Material {
    /// What it has for one purpose, if anything.
    pub fn texture(&self, slot: Slot) -> Option<&TextureUse> {
        self.textures[slot as usize].as_ref()
    }

    /// The least alpha that shows at all. `None` if alpha does not count.
    pub fn least_alpha(&self) -> Option<f32> {
        match self.transparency {
            Transparency::Opaque | Transparency::Early => None,
            Transparency::Mask => Some(self.alpha_cutoff),
            // Beyond 0xCF, and not that itself.
            Transparency::Test | Transparency::BlendTest => Some(207.01 / 255.0),
            _ => Some(1e-4),
        }
    }

    /// Whether its layers count.
    pub(crate) fn takes_layers(&self) -> bool {
        !self.unlit && self.script.is_none()
    }

    /// Whether it is glass. What adds to the frame, multiplies it or lies behind it all cannot be.
    pub(crate) fn transmits(&self) -> bool {
        use Transparency::{Additive, Early, Multiply, Multiply2x};
        let is_mixed = !matches!(self.transparency, Additive | Multiply | Multiply2x | Early);
        self.layers.transmission > 0.0 && self.takes_layers() && is_mixed
    }

    /// Whether it must be drawn after what lies behind it.
    pub(crate) fn shows_through(&self) -> bool {
        self.transparency.blends() || self.transmits() || self.distortion.is_some()
    }

    /// The UVs that its mesh's tangents must follow, if it needs any.
    pub(crate) fn tangent_basis(&self) -> Option<TangentBasis> {
        let map =
            [Slot::Normal, Slot::ClearcoatNormal, Slot::Anisotropy].into_iter().find_map(|slot| self.texture(slot));
        let of_map = map.map(|map| TangentBasis { uv_set: map.uv_set, turn: map.transform.turning() });
        of_map.or((self.layers.anisotropy > 0.0).then(TangentBasis::default))
    }

    /// A hard shadow stops all light or none, and none is less wrong for glass or a sky.
    pub(crate) fn casts_shadow(&self) -> bool {
        let may_show = self.least_alpha().is_none_or(|least| self.color.w * self.modulation.w >= least);
        let is_clear = self.transparency.blends() || self.is_clear_glass() && self.clearness_map().is_none();
        (may_show || self.script.is_some()) && !is_clear && self.transparency != Transparency::Early
    }

    /// Whether it lets half the light through, where its transmission map is white.
    fn is_clear_glass(&self) -> bool {
        let is_metal = self.metallic >= 0.5 && self.texture(Slot::MetallicRoughness).is_none();
        self.transmits() && self.layers.transmission >= 0.5 && !is_metal
    }

    /// The transmission map, if that says where it casts a shadow. A cut-out's one mask is its alpha.
    pub(crate) fn clearness_map(&self) -> Option<&TextureUse> {
        self.texture(Slot::Transmission).filter(|_| self.is_clear_glass() && self.least_alpha().is_none())
    }

    /// Its own values become the nearest that they can be to the script's first pass.
    pub(crate) fn with_script(mut self, script: Script) -> Self {
        let (first, state) = (&script.passes[0], script.state_of(0, self.modulation));
        self.color = linear_rgb(first.diffuse.truncate().into()).extend(first.diffuse.w);
        self.double_sided = state.cull == Cull::None;
        self.transparency = script.mode.unwrap_or(match state.factors {
            _ if state.is_solid() && first.rejection.0 == Comparison::Always => Transparency::Opaque,
            _ if state.is_solid() => Transparency::Mask,
            [_, Factor::One] => Transparency::Additive,
            [Factor::DestColor, Factor::Zero] => Transparency::Multiply,
            _ if state.depth_write && state.depth_check => Transparency::BlendDepth,
            _ => Transparency::Blend,
        });
        let base = first.base_unit(|unit| !first.units[unit].frames.is_empty()).map(|unit| &first.units[unit]);
        self.textures[Slot::Color as usize] = base.map(|unit| TextureUse::plain(unit.frames[0].clone()));
        self.script = Some(Arc::new(script));
        self
    }
}
