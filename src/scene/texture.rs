//! Textures, and how a material samples them.

use std::sync::Arc;

use crate::hash::Hash;
use crate::math::{Vec2, Vec3};
use crate::raster::Image;

/// What a texture is for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Slot {
    /// In sRGB, with alpha.
    Color,
    /// Green multiplies `roughness`, and blue `metallic`.
    MetallicRoughness,
    /// In tangent space.
    Normal,
    /// Red multiplies the ambient light.
    Occlusion,
    /// In sRGB.
    Emissive,
    /// Red says how much of the player's colour shows.
    PlayerMask,
    /// Alpha multiplies `specular`.
    Specular,
    /// In sRGB.
    SpecularColor,
    /// Red multiplies `transmission`.
    Transmission,
    /// Green multiplies `thickness`.
    Thickness,
    /// Red multiplies `clearcoat`.
    Clearcoat,
    /// Green multiplies `clearcoat_roughness`.
    ClearcoatRoughness,
    /// In tangent space.
    ClearcoatNormal,
    /// In sRGB.
    SheenColor,
    /// Alpha multiplies `sheen_roughness`.
    SheenRoughness,
    /// Red multiplies `iridescence`.
    Iridescence,
    /// Green runs from the film's first thickness to its second.
    IridescenceThickness,
    /// Red and green are a direction in tangent space, and blue multiplies `anisotropy`.
    Anisotropy,
    /// A cube map in sRGB, with OpenGL's six faces one under the other. It shows as far as the colour's alpha says.
    Reflection,
    /// Red and green shift what is seen behind the surface.
    Distortion,
    /// Red multiplies that shift.
    DistortionMask,
}

impl Slot {
    pub(crate) const ALL: [Self; 21] = [
        Self::Color,
        Self::MetallicRoughness,
        Self::Normal,
        Self::Occlusion,
        Self::Emissive,
        Self::PlayerMask,
        Self::Specular,
        Self::SpecularColor,
        Self::Transmission,
        Self::Thickness,
        Self::Clearcoat,
        Self::ClearcoatRoughness,
        Self::ClearcoatNormal,
        Self::SheenColor,
        Self::SheenRoughness,
        Self::Iridescence,
        Self::IridescenceThickness,
        Self::Anisotropy,
        Self::Reflection,
        Self::Distortion,
        Self::DistortionMask,
    ];

    /// As a scenario or a draw list has it.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Color => "texture",
            Self::MetallicRoughness => "metallic_roughness_map",
            Self::Normal => "normal_map",
            Self::Occlusion => "occlusion_map",
            Self::Emissive => "emissive_map",
            Self::PlayerMask => "player_mask",
            Self::Specular => "specular_map",
            Self::SpecularColor => "specular_color_map",
            Self::Transmission => "transmission_map",
            Self::Thickness => "thickness_map",
            Self::Clearcoat => "clearcoat_map",
            Self::ClearcoatRoughness => "clearcoat_roughness_map",
            Self::ClearcoatNormal => "clearcoat_normal_map",
            Self::SheenColor => "sheen_color_map",
            Self::SheenRoughness => "sheen_roughness_map",
            Self::Iridescence => "iridescence_map",
            Self::IridescenceThickness => "iridescence_thickness_map",
            Self::Anisotropy => "anisotropy_map",
            Self::Reflection => "reflection_map",
            Self::Distortion => "distortion_map",
            Self::DistortionMask => "distortion_mask",
        }
    }

    pub(crate) fn is_srgb(self) -> bool {
        matches!(self, Self::Color | Self::Emissive | Self::SpecularColor | Self::SheenColor | Self::Reflection)
    }

    /// The texel that has no effect.
    pub(crate) fn neutral_texel(self) -> [f32; 4] {
        match self {
            Self::Normal | Self::ClearcoatNormal | Self::Distortion => [0.5, 0.5, 1.0, 1.0],
            Self::Anisotropy => [1.0, 0.5, 1.0, 1.0],
            _ => [1.0; 4],
        }
    }

    /// Stands in for one that was not found: for a colour, a chequer that nobody takes for the real one.
    pub(crate) fn placeholder(self) -> Arc<Texture> {
        Texture::new(match self {
            Self::Color | Self::Reflection => {
                Image::from_fn(64, 64, |x, y| [[255, 0, 255, 255], [64, 64, 64, 255]][(x / 8 + y / 8) as usize % 2])
            }
            Self::Emissive => Image::from_fn(1, 1, |_, _| [0, 0, 0, 255]),
            _ => Image::from_fn(1, 1, |_, _| self.neutral_texel().map(|share| (255.0 * share).round() as u8)),
        })
    }
}

/// A texture, and how it is laid on a mesh.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TextureUse {
    /// Many materials may share it.
    pub texture: Arc<Texture>,
    /// How it is read.
    pub sampler: Sampler,
    /// 0 or 1.
    pub uv_set: usize,
    /// Of the mesh's UVs.
    pub transform: UvTransform,
}

impl TextureUse {
    pub(crate) fn plain(texture: Arc<Texture>) -> Self {
        Self { texture, sampler: Sampler::default(), uv_set: 0, transform: UvTransform::default() }
    }
}

/// Scales, then turns, then moves a UV, as KHR_texture_transform does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct UvTransform {
    /// Added last.
    pub offset: Vec2,
    /// Anticlockwise, about the origin.
    pub rotation_rad: f32,
    /// Applied first.
    pub scale: Vec2,
}

impl Default for UvTransform {
    fn default() -> Self {
        Self { offset: Vec2::ZERO, rotation_rad: 0.0, scale: Vec2::ONE }
    }
}

impl UvTransform {
    /// What it does to the way that U and V run over a surface. Moving and stretching do nothing.
    pub(crate) fn turning(&self) -> Self {
        let keeps_ways = self.rotation_rad == 0.0 && self.scale.min_element() > 0.0;
        if keeps_ways { Self::default() } else { Self { offset: Vec2::ZERO, ..*self } }
    }

    /// What gives the new U, and the new V, from (U, V, 1).
    pub fn rows(&self) -> [Vec3; 2] {
        let (sin, cos) = libm::sincosf(self.rotation_rad);
        [
            (Vec2::new(cos, sin) * self.scale).extend(self.offset.x),
            (Vec2::new(-sin, cos) * self.scale).extend(self.offset.y),
        ]
    }
}

/// An image that materials use.
#[derive(Debug)]
pub struct Texture {
    /// Its pixels.
    pub image: Image,
    pub(crate) hash: Hash,
    /// Of the file that it was decoded from. Another decoder may give other pixels for the same JPEG.
    pub(crate) source: Option<Hash>,
}

impl Texture {
    /// It is the same for equal images, so that each need be uploaded only once.
    pub fn key(&self) -> u64 {
        self.hash.0
    }

    pub(crate) fn new(image: Image) -> Arc<Self> {
        Self::decoded(image, None)
    }

    pub(crate) fn decoded(image: Image, source: Option<Hash>) -> Arc<Self> {
        Arc::new(Self { hash: image.hash(), image, source })
    }
}

/// How a texture is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Sampler {
    /// Along U and V.
    pub wrap: [Wrap; 2],
    /// Where it is enlarged.
    pub magnify: Filter,
    /// Where it is shrunk.
    pub minify: Filter,
    /// Between mipmaps. `None` uses the full image alone.
    pub mipmaps: Option<Filter>,
}

impl Default for Sampler {
    fn default() -> Self {
        Self { wrap: [Wrap::Repeat; 2], magnify: Filter::Linear, minify: Filter::Linear, mipmaps: Some(Filter::Linear) }
    }
}

/// What lies beyond a texture's edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Wrap {
    /// The texture again.
    Repeat,
    /// Its mirror image.
    Mirror,
    /// The edge's own colour.
    Clamp,
}

/// How the texels round a point are mixed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Filter {
    /// By their distance.
    Linear,
    /// Not at all.
    Nearest,
}

impl Sampler {
    pub(crate) fn words(self) -> String {
        let Self { wrap: [u, v], magnify, minify, mipmaps } = self;
        let mipmaps = mipmaps.map_or("no".to_owned(), |filter| format!("{filter:?}"));
        format!("{u:?} by {v:?}, {magnify:?} near, {minify:?} far, {mipmaps} mipmaps").to_lowercase()
    }
}
