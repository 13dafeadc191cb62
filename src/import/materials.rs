//! What the formats' materials have in common.

use std::sync::Arc;

use super::images::Images;
use crate::math::color::linear_rgb;
use crate::raster::Image;
use crate::scene::{Material, Slot, Texture, TextureUse};

/// For faces that are given none: the grey that the tools show, with room left to show shading.
pub fn plain() -> Material {
    Material { name: "default".to_owned(), color: linear_rgb([0.8; 3]).extend(1.0), ..Material::default() }
}

/// One that shows an image, and has nothing else.
pub fn showing(name: String, texture: Arc<Texture>) -> Material {
    let mut material = Material { name, ..Material::default() };
    material.textures[Slot::Color as usize] = Some(TextureUse::plain(texture));
    material
}

/// The roughness whose highlight is as wide as Blinn and Phong's of this exponent.
pub fn roughness_of(exponent: f32) -> f32 {
    (2.0 / (exponent + 2.0)).sqrt().sqrt()
}

/// Our normal map for one whose green points down the image, as in Direct3D and HPL1.
pub fn green_up(map: &Texture, images: &mut Images) -> Arc<Texture> {
    let pixels = map.image.pixels.iter().map(|&[r, g, b, a]| [r, u8::MAX - g, b, a]);
    images.derive("green up", &[Some(map)], || Image { pixels: pixels.collect(), ..map.image })
}
