//! The keys of a material.

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;

use crate::diagnostic::quoted_list;
use crate::scenario::any::Any;
use crate::scenario::values::{Color, ColorWithAlpha, Coordinate, Extent, Fraction, Length, Refraction, Strength};
use crate::scenario::yaml::At;
use crate::scene::{Slot, Transparency};

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Material {
    /// Multiplies the texture. A fourth number is alpha. A shape is 0.8 grey by default, or white with a texture.
    pub color: Option<ColorWithAlpha>,
    /// An image's file.
    pub texture: Option<At<String>>,
    /// From 0, polished, to 1, which a shape has by default.
    pub roughness: Option<Fraction>,
    /// From 0, which a shape has by default, to 1.
    pub metallic: Option<Fraction>,
    /// An image whose green multiplies `roughness`, and blue `metallic`.
    pub metallic_roughness_map: Option<At<String>>,
    /// An image whose red points right, and green up.
    pub normal_map: Option<At<String>>,
    /// How strong the `normal_map` is. Default `1`.
    pub normal_scale: Option<Coordinate>,
    /// An image whose red multiplies the ambient light.
    pub occlusion_map: Option<At<String>>,
    /// Light that it gives off, which falls on nothing else.
    pub emissive: Option<Color>,
    /// Multiplies the emission. Default `1`.
    pub emissive_strength: Option<Strength>,
    /// An image that multiplies `emissive`.
    pub emissive_map: Option<At<String>>,
    /// Whether the colour comes out as written. Default `false`.
    pub unlit: Option<bool>,
    /// Whether back faces are drawn too. Default `false`.
    pub double_sided: Option<bool>,
    /// A mode, by name or by GameGuru's number. Default `opaque`.
    pub transparency: Option<TransparencyMode>,
    /// The least alpha that the mode `mask` shows. Default `0.5`.
    pub alpha_cutoff: Option<Fraction>,
    /// Multiplies the colour, as far as the `player_mask` says. Default `[1, 1, 1]`.
    pub player_color: Option<Color>,
    /// An image whose red says where the `player_color` applies.
    pub player_mask: Option<At<String>>,
    /// Multiplies the colour, the emission and, with a fourth number, alpha. Default `[1, 1, 1]`.
    pub modulation: Option<ColorWithAlpha>,
    /// Makes the colour 2 × (colour + modulation) − 1 instead. Default `false`.
    pub mod2: Option<bool>,
    /// How all its textures are laid on.
    pub sampling: Option<Sampling>,
    /// The index of refraction, which says how much a non-metal mirrors, and how glass bends light. Default `1.5`.
    pub ior: Option<Refraction>,
    /// How strongly a non-metal mirrors. Default `1`.
    pub specular: Option<Fraction>,
    /// Tints what a non-metal mirrors when it is faced squarely. Default `[1, 1, 1]`.
    pub specular_color: Option<Color>,
    /// Of the light that enters it, the share that passes through: 1 is glass. Default `0`.
    pub transmission: Option<Fraction>,
    /// How far light runs inside glass, in the mesh's own units. 0 is a thin wall. Default `0`.
    pub thickness: Option<Extent>,
    /// What is left of white light after `attenuation_distance`. Default `[1, 1, 1]`.
    pub attenuation_color: Option<Color>,
    /// In metres. Without it, nothing is absorbed.
    pub attenuation_distance: Option<Length>,
    /// How far thick glass parts colours: 20 over its Abbe number. Default `0`.
    pub dispersion: Option<Extent>,
    /// How much of it is varnished. Default `0`.
    pub clearcoat: Option<Fraction>,
    /// That of the varnish. Default `0`.
    pub clearcoat_roughness: Option<Fraction>,
    /// The glow of cloth at a grazing angle. Default `[0, 0, 0]`.
    pub sheen_color: Option<Color>,
    /// How wide that glow is. Default `0`.
    pub sheen_roughness: Option<Fraction>,
    /// How much of it has a thin film, as a soap bubble does. Default `0`.
    pub iridescence: Option<Fraction>,
    /// That of the film. Default `1.3`.
    pub iridescence_ior: Option<Refraction>,
    /// That of the film, in nanometres. Default `400`.
    pub iridescence_thickness: Option<Extent>,
    /// How far highlights stretch along U, as on brushed metal. Default `0`.
    pub anisotropy: Option<Fraction>,
    /// Turns that stretch anticlockwise, in degrees. Default `0`.
    pub anisotropy_rotation: Option<Coordinate>,
}

/// How all of a material's textures are laid on.
#[derive(Clone, Copy, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Sampling {
    /// What lies beyond a texture's edge. Default `repeat`.
    pub wrap: Option<WrapMode>,
    /// How texels are mixed. Default `linear`.
    pub filter: Option<FilterMode>,
    /// Whether distant textures are smoothed. Default `true`.
    pub mipmaps: Option<bool>,
    /// Moves the UVs, last. Default `[0, 0]`.
    pub offset: Option<[Coordinate; 2]>,
    /// Turns the UVs, in degrees, after `scale`. Default `0`.
    pub rotation: Option<Coordinate>,
    /// Multiplies the UVs, first. Default `[1, 1]`.
    pub scale: Option<[Coordinate; 2]>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum WrapMode {
    Repeat,
    Mirror,
    Clamp,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum FilterMode {
    Linear,
    Nearest,
}

impl Material {
    pub fn file_for(&self, slot: Slot) -> Option<&At<String>> {
        match slot {
            Slot::Color => self.texture.as_ref(),
            Slot::MetallicRoughness => self.metallic_roughness_map.as_ref(),
            Slot::Normal => self.normal_map.as_ref(),
            Slot::Occlusion => self.occlusion_map.as_ref(),
            Slot::Emissive => self.emissive_map.as_ref(),
            Slot::PlayerMask => self.player_mask.as_ref(),
            _ => None,
        }
    }
}

/// GameGuru's number, or a word.
#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Any")]
#[schemars(schema_with = "transparency_modes")]
pub struct TransparencyMode(pub Transparency);

const NUMBERED: [Transparency; 8] = [
    Transparency::Opaque,
    Transparency::Mask,
    Transparency::Blend,
    Transparency::BlendDepth,
    Transparency::Test,
    Transparency::Water,
    Transparency::BlendTest,
    Transparency::Early,
];

fn transparency_modes(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"anyOf": [{"enum": Transparency::WORDS}, {"type": "integer", "minimum": 0, "maximum": 7}]})
}

impl TryFrom<Any> for TransparencyMode {
    type Error = String;

    fn try_from(written: Any) -> Result<Self, String> {
        let found = match written {
            Any::Number(number) => {
                (0_u8..).zip(NUMBERED).find(|&(own, _)| f64::from(own) == number).map(|(_, mode)| mode)
            }
            Any::Text(word) => Transparency::ALL.into_iter().find(|mode| mode.word() == word),
            _ => None,
        };
        let rule =
            || format!("must be a number from 0 to 7, or one of {}", quoted_list(Transparency::WORDS, usize::MAX));
        found.map(Self).ok_or_else(rule)
    }
}
