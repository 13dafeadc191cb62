//! Materials and their textures, each read once and only if a drawn mesh uses it.

use std::collections::BTreeMap;
use std::sync::Arc;

use gltf::json::texture::{Info, MagFilter, WrappingMode};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};

use super::document::{Document, name_or_number};
use crate::diagnostic::Result;
use crate::disk::Inputs;
use crate::import::MissingTexture;
use crate::math::Vec4;
use crate::raster::Image;
use crate::scene::{Filter, Material, Sampler, Texture, TextureUse, Wrap};

pub struct Materials<'a> {
    document: &'a Document,
    inputs: &'a mut Inputs,
    materials: BTreeMap<Option<usize>, (Arc<Material>, u32)>,
    images: BTreeMap<usize, Result<Arc<Texture>>>,
    pub missing_textures: Vec<MissingTexture>,
}

impl<'a> Materials<'a> {
    pub fn new(document: &'a Document, inputs: &'a mut Inputs) -> Self {
        Self { document, inputs, materials: BTreeMap::new(), images: BTreeMap::new(), missing_textures: Vec::new() }
    }

    /// The material, and the number of the UV set that its textures use.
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
        let (color, metallic_roughness) = (pbr.base_color_texture.as_ref(), pbr.metallic_roughness_texture.as_ref());
        let imported = Material {
            name,
            color: Vec4::from(pbr.base_color_factor.0).clamp(Vec4::ZERO, Vec4::ONE),
            color_texture: color.map(|info| self.texture(info, true)).transpose()?,
            metallic: pbr.metallic_factor.0.clamp(0.0, 1.0),
            roughness: pbr.roughness_factor.0.clamp(0.0, 1.0),
            metallic_roughness_texture: metallic_roughness.map(|info| self.texture(info, false)).transpose()?,
            unlit: material.extensions.as_ref().is_some_and(|extensions| extensions.unlit.is_some()),
            double_sided: material.double_sided,
        };
        Ok((Arc::new(imported), color.or(metallic_roughness).map_or(0, |info| info.tex_coord)))
    }

    fn texture(&mut self, info: &Info, is_color: bool) -> Result<TextureUse> {
        let texture = self.document.get("texture", info.index)?;
        let sampler = texture.sampler.map(|index| self.document.get("sampler", index)).transpose()?;
        let (document, inputs) = (self.document, &mut *self.inputs);
        let image = self.images.entry(texture.source.value());
        let texture = image.or_insert_with(|| read_image(document, texture.source, inputs)).clone();
        let texture = texture.unwrap_or_else(|error| {
            self.missing_textures.push(MissingTexture { error, is_color });
            if is_color { Texture::placeholder() } else { Texture::new(Image::from_fn(1, 1, |_, _| [255; 4])) }
        });
        Ok(TextureUse { texture, sampler: sampler.map(sampler_of).unwrap_or_default() })
    }
}

fn read_image(document: &Document, index: Index<json::Image>, inputs: &mut Inputs) -> Result<Arc<Texture>> {
    let image = document.root.get(index).ok_or_else(|| document.error("a texture has no PNG or JPEG image"))?;
    let decoded = match (&image.uri, image.buffer_view) {
        (Some(uri), _) => Image::decode(&document.fetch(uri, inputs)?),
        (None, Some(view)) => Image::decode(document.view(view)?.0),
        (None, None) => Err("it has no data".to_owned()),
    };
    let file = image.uri.as_ref().filter(|uri| !uri.starts_with("data:"));
    let label = file.map_or_else(|| index.to_string(), |file| format!("`{file}`"));
    decoded.map(Texture::new).map_err(|cause| document.error(format!("image {label}: {cause}")))
}

fn sampler_of(sampler: &json::texture::Sampler) -> Sampler {
    let wrap = [sampler.wrap_s, sampler.wrap_t].map(|mode| match mode {
        Checked::Valid(WrappingMode::ClampToEdge) => Wrap::Clamp,
        Checked::Valid(WrappingMode::MirroredRepeat) => Wrap::Mirror,
        _ => Wrap::Repeat,
    });
    let nearest = matches!(sampler.mag_filter, Some(Checked::Valid(MagFilter::Nearest)));
    Sampler { wrap, filter: if nearest { Filter::Nearest } else { Filter::Linear } }
}
