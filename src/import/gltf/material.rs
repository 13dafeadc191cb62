//! Materials and their textures, each read once and only if a drawn mesh uses it.

use std::collections::BTreeMap;
use std::sync::Arc;

use gltf::json::material::AlphaMode;
use gltf::json::texture::{MagFilter, MinFilter, WrappingMode};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};
use serde::Deserialize;

use super::document::{Document, name_or_number};
use crate::diagnostic::Result;
use crate::import::Importer;
use crate::math::{Vec2, Vec3, Vec4};

use crate::scene::{Filter, Material, Sampler, Slot, Texture, TextureUse, Transparency, UvTransform, Wrap};

/// What glTF's three kinds of reference to a texture have in common.
struct Reference {
    texture: Index<json::Texture>,
    uv_set: u32,
    transform: UvTransform,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct TextureTransform {
    offset: Option<[f32; 2]>,
    rotation: Option<f32>,
    scale: Option<[f32; 2]>,
    tex_coord: Option<u32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct EmissiveStrength {
    emissive_strength: Option<f32>,
}

#[derive(Deserialize)]
struct OtherImage {
    source: Index<json::Image>,
}

pub struct Materials<'a, 'i> {
    document: &'a Document,
    importer: &'a mut Importer<'i>,
    materials: BTreeMap<Option<usize>, (Arc<Material>, u32)>,
    images: BTreeMap<usize, Result<Arc<Texture>>>,
}

impl<'a, 'i> Materials<'a, 'i> {
    pub fn new(document: &'a Document, importer: &'a mut Importer<'i>) -> Self {
        Self { document, importer, materials: BTreeMap::new(), images: BTreeMap::new() }
    }

    /// The material, and the number of the set of UVs that it takes as its second.
    pub fn get(&mut self, index: Option<Index<json::Material>>) -> Result<(Arc<Material>, u32)> {
        let key = index.map(|index| index.value());
        if !self.materials.contains_key(&key) {
            let read = match index {
                Some(index) => {
                    let material = self.document.get("material", index)?;
                    self.read(material, name_or_number(&material.name, "material", index.value()))?
                }
                None => self.read(&json::Material::default(), "default".to_owned())?,
            };
            self.materials.insert(key, read);
        }
        Ok(self.materials[&key].clone())
    }

    fn read(&mut self, material: &json::Material, name: String) -> Result<(Arc<Material>, u32)> {
        let pbr = &material.pbr_metallic_roughness;
        let strength: Option<EmissiveStrength> =
            self.document.extension(&material.extensions, "KHR_materials_emissive_strength")?;
        let strength = strength.and_then(|strength| strength.emissive_strength).unwrap_or(1.0);
        let mut imported = Material {
            name,
            color: Vec4::from(pbr.base_color_factor.0).clamp(Vec4::ZERO, Vec4::ONE),
            metallic: pbr.metallic_factor.0.clamp(0.0, 1.0),
            roughness: pbr.roughness_factor.0.clamp(0.0, 1.0),
            emissive: Vec3::from(material.emissive_factor.0).max(Vec3::ZERO),
            emissive_strength: strength.max(0.0),
            normal_scale: material.normal_texture.as_ref().map_or(1.0, |map| map.scale),
            occlusion_strength: material.occlusion_texture.as_ref().map_or(1.0, |map| map.strength.0.clamp(0.0, 1.0)),
            unlit: material.extensions.as_ref().is_some_and(|extensions| extensions.unlit.is_some()),
            double_sided: material.double_sided,
            transparency: match material.alpha_mode {
                Checked::Valid(AlphaMode::Mask) => Transparency::Mask,
                Checked::Valid(AlphaMode::Blend) => Transparency::Blend,
                _ => Transparency::Opaque,
            },
            alpha_cutoff: material.alpha_cutoff.map_or(0.5, |cutoff| cutoff.0),
            ..Material::default()
        };
        let mut second_set = None;
        for (slot, reference) in references(self.document, material)? {
            if reference.uv_set != 0 && *second_set.get_or_insert(reference.uv_set) != reference.uv_set {
                let cause = format!(
                    "material `{}` uses two sets of UVs besides the first, and one is the limit",
                    imported.name
                );
                return Err(self.document.error(cause));
            }
            imported.textures[slot as usize] = Some(self.texture(&reference, slot)?);
        }
        Ok((Arc::new(imported), second_set.unwrap_or(1)))
    }

    fn texture(&mut self, reference: &Reference, slot: Slot) -> Result<TextureUse> {
        let (document, importer) = (self.document, &mut *self.importer);
        let texture = document.get("texture", reference.texture)?;
        let sampler = texture.sampler.map(|index| document.get("sampler", index)).transpose()?;
        let webp: Option<OtherImage> = document.extension(&texture.extensions, "EXT_texture_webp")?;
        let source = webp.map_or(texture.source, |webp| webp.source);
        let texture =
            self.images.entry(source.value()).or_insert_with(|| read_image(document, source, importer)).clone();
        let texture = texture.unwrap_or_else(|error| self.importer.placeholder(error, slot));
        let (sampler, uv_set) = (sampler.map(sampler_of).unwrap_or_default(), usize::from(reference.uv_set != 0));
        Ok(TextureUse { texture, sampler, uv_set, transform: reference.transform })
    }
}

fn references(document: &Document, material: &json::Material) -> Result<Vec<(Slot, Reference)>> {
    const TRANSFORM: &str = "KHR_texture_transform";
    let pbr = &material.pbr_metallic_roughness;
    let plain = |info: &Option<json::texture::Info>| {
        info.as_ref().map(|info| (info.index, info.tex_coord, document.extension(&info.extensions, TRANSFORM)))
    };
    let (normal, occlusion) = (material.normal_texture.as_ref(), material.occlusion_texture.as_ref());
    let written = [
        (Slot::Color, plain(&pbr.base_color_texture)),
        (Slot::MetallicRoughness, plain(&pbr.metallic_roughness_texture)),
        (Slot::Normal, normal.map(|map| (map.index, map.tex_coord, document.extension(&map.extensions, TRANSFORM)))),
        (
            Slot::Occlusion,
            occlusion.map(|map| (map.index, map.tex_coord, document.extension(&map.extensions, TRANSFORM))),
        ),
        (Slot::Emissive, plain(&material.emissive_texture)),
    ];
    let mut references = Vec::new();
    for (slot, written) in written {
        let Some((texture, uv_set, transform)) = written else { continue };
        let TextureTransform { offset, rotation, scale, tex_coord } = transform?.unwrap_or_default();
        let transform = UvTransform {
            offset: offset.map_or(Vec2::ZERO, Vec2::from),
            rotation_rad: rotation.unwrap_or(0.0),
            scale: scale.map_or(Vec2::ONE, Vec2::from),
        };
        references.push((slot, Reference { texture, uv_set: tex_coord.unwrap_or(uv_set), transform }));
    }
    Ok(references)
}

fn read_image(document: &Document, index: Index<json::Image>, importer: &mut Importer) -> Result<Arc<Texture>> {
    let image = document.root.get(index).ok_or_else(|| document.error("a texture has no PNG, JPEG or WebP image"))?;
    let decoded = match (&image.uri, image.buffer_view) {
        (Some(uri), _) => match document.file_named(uri)? {
            Some(file) => return importer.try_texture(&document.path, &file),
            None => importer.images.decode(&document.data_in(uri)?),
        },
        (None, Some(view)) => importer.images.decode(document.view(view)?.0),
        (None, None) => Err("it has no data".to_owned()),
    };
    decoded.map_err(|cause| document.error(format!("image {index}: {cause}")))
}

fn sampler_of(sampler: &json::texture::Sampler) -> Sampler {
    let wrap = [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
        Checked::Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Checked::Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    });
    let nearest = matches!(sampler.mag_filter, Some(Checked::Valid(MagFilter::Nearest)));
    let (minify, mipmaps) = match sampler.min_filter {
        Some(Checked::Valid(MinFilter::Nearest)) => (Filter::Nearest, None),
        Some(Checked::Valid(MinFilter::Linear)) => (Filter::Linear, None),
        Some(Checked::Valid(MinFilter::NearestMipmapNearest)) => (Filter::Nearest, Some(Filter::Nearest)),
        Some(Checked::Valid(MinFilter::LinearMipmapNearest)) => (Filter::Linear, Some(Filter::Nearest)),
        Some(Checked::Valid(MinFilter::NearestMipmapLinear)) => (Filter::Nearest, Some(Filter::Linear)),
        _ => (Filter::Linear, Some(Filter::Linear)),
    };
    Sampler { wrap, magnify: if nearest { Filter::Nearest } else { Filter::Linear }, minify, mipmaps }
}
