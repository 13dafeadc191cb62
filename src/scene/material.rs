//! Surfaces: glTF's metallic-roughness model, and its textures.

use std::sync::Arc;

use crate::hash::Hash;
use crate::math::Vec4;
use crate::raster::Image;

#[derive(Clone, Debug)]
pub struct Material {
    pub name: String,
    /// Linear, with alpha. It multiplies the texture.
    pub color: Vec4,
    /// sRGB.
    pub color_texture: Option<TextureUse>,
    pub metallic: f32,
    pub roughness: f32,
    /// Linear: green multiplies `roughness`, and blue `metallic`.
    pub metallic_roughness_texture: Option<TextureUse>,
    pub unlit: bool,
    pub double_sided: bool,
}

impl Default for Material {
    /// White and matte.
    fn default() -> Self {
        Self {
            name: String::new(),
            color: Vec4::ONE,
            color_texture: None,
            metallic: 0.0,
            roughness: 1.0,
            metallic_roughness_texture: None,
            unlit: false,
            double_sided: false,
        }
    }
}

#[derive(Clone, Debug)]
pub struct TextureUse {
    pub texture: Arc<Texture>,
    pub sampler: Sampler,
}

#[derive(Debug)]
pub struct Texture {
    pub image: Image,
    pub hash: Hash,
}

impl Texture {
    pub fn new(image: Image) -> Arc<Self> {
        Arc::new(Self { hash: image.hash(), image })
    }

    /// Stands in for a texture that was not found: a chequer that nobody takes for the real one.
    pub fn placeholder() -> Arc<Self> {
        Self::new(Image::from_fn(64, 64, |x, y| match (x / 8 + y / 8) % 2 {
            0 => [255, 0, 255, 255],
            _ => [64, 64, 64, 255],
        }))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sampler {
    /// Along U and V.
    pub wrap: [Wrap; 2],
    pub filter: Filter,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

/// How a texture is magnified.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Filter {
    #[default]
    Linear,
    Nearest,
}
