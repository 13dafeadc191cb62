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

/// Gives the colour's image the alpha of an opacity map, or its brightness if it has no alpha.
pub fn covered(base: Option<TextureUse>, cover: Option<&TextureUse>, images: &mut Images) -> Option<TextureUse> {
    let Some(cover) = cover else { return base };
    if base.as_ref().is_some_and(|base| base.texture.hash == cover.texture.hash) {
        return base;
    }
    let has_alpha = cover.texture.image.pixels.iter().any(|pixel| pixel[3] < u8::MAX);
    packed("covered", [base.as_ref(), Some(cover)], images, |[[r, g, b, _], cover]| {
        [r, g, b, cover[if has_alpha { 3 } else { 1 }]]
    })
}

/// One image from two, as large as either and laid on as the first is. One that is missing is white.
pub fn packed(
    recipe: &str,
    maps: [Option<&TextureUse>; 2],
    images: &mut Images,
    texel: impl Fn([[u8; 4]; 2]) -> [u8; 4],
) -> Option<TextureUse> {
    let first = maps.into_iter().flatten().next()?;
    let from = maps.map(|map| map.map(|map| &*map.texture));
    let [width, height] = from.into_iter().flatten().max_by_key(|own| own.image.pixels.len())?.image.size();
    let nearest = |image: &Image, x: u32, y: u32| {
        image.pixels[(y * image.height / height * image.width + x * image.width / width) as usize]
    };
    let pixel = |x, y| texel(from.map(|own| own.map_or([u8::MAX; 4], |own| nearest(&own.image, x, y))));
    Some(TextureUse { texture: images.derive(recipe, &from, || Image::from_fn(width, height, pixel)), ..first.clone() })
}

/// Our one image for a roughness map and a metalness map.
pub fn finish_map(rough: Option<&TextureUse>, metal: Option<&TextureUse>, images: &mut Images) -> Option<TextureUse> {
    packed("finish", [rough, metal], images, |[rough, metal]| [u8::MAX, rough[1], metal[2], u8::MAX])
}
