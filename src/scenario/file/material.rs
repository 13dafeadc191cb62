//! The keys of a material.

use serde::Deserialize;

use crate::diagnostic::quoted_list;
use crate::scenario::any::Any;
use crate::scenario::values::{Color, ColorWithAlpha, Coordinate, Fraction, Strength};
use crate::scenario::yaml::At;
use crate::scene::{Slot, Transparency};

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Material {
    pub color: Option<ColorWithAlpha>,
    pub texture: Option<At<String>>,
    pub roughness: Option<Fraction>,
    pub metallic: Option<Fraction>,
    pub metallic_roughness_map: Option<At<String>>,
    pub normal_map: Option<At<String>>,
    pub normal_scale: Option<Coordinate>,
    pub occlusion_map: Option<At<String>>,
    pub emissive: Option<Color>,
    pub emissive_strength: Option<Strength>,
    pub emissive_map: Option<At<String>>,
    pub unlit: Option<bool>,
    pub double_sided: Option<bool>,
    pub transparency: Option<TransparencyMode>,
    pub alpha_cutoff: Option<Fraction>,
    pub player_color: Option<Color>,
    pub player_mask: Option<At<String>>,
    pub modulation: Option<ColorWithAlpha>,
    pub mod2: Option<bool>,
    pub sampling: Option<Sampling>,
}

/// How all of a material's textures are laid on.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sampling {
    pub wrap: Option<WrapMode>,
    pub filter: Option<FilterMode>,
    pub mipmaps: Option<bool>,
    pub offset: Option<[Coordinate; 2]>,
    pub rotation: Option<Coordinate>,
    pub scale: Option<[Coordinate; 2]>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum WrapMode {
    Repeat,
    Mirror,
    Clamp,
}

#[derive(Clone, Copy, Debug, Deserialize)]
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
        }
    }
}

/// GameGuru's number, or a word.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Any")]
pub struct TransparencyMode(pub Transparency);

impl TryFrom<Any> for TransparencyMode {
    type Error = String;

    fn try_from(written: Any) -> Result<Self, String> {
        let found = match written {
            Any::Number(number) => (0..8_u8).position(|mode| f64::from(mode) == number),
            Any::Text(word) => Transparency::WORDS.iter().position(|known| *known == word),
            _ => None,
        };
        let rule =
            || format!("must be a number from 0 to 7, or one of {}", quoted_list(Transparency::WORDS, usize::MAX));
        found.map(|mode| Self(Transparency::ALL[mode])).ok_or_else(rule)
    }
}
