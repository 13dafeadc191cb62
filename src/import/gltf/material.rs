//! Materials and their textures, each read once and only if a drawn mesh uses it.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use gltf::json::material::AlphaMode;
use gltf::json::texture::{MagFilter, MinFilter, WrappingMode};
use gltf::json::validation::Checked;
use gltf::json::{self, Index};
use serde::Deserialize;

use super::document::{Document, name_or_number};
use super::layers::{self, Extensions, has_glossiness};
use super::{properties, support};
use crate::diagnostic::{Result, Tally, quoted_list};
use crate::import::{Importer, materials};
use crate::math::Vec2;
use crate::scene::{Filter, Material, Properties, Sampler, Slot, Texture, TextureUse, Transparency, UvTransform, Wrap};

const NOT_NEGATIVE: [f32; 2] = [0.0, f32::INFINITY];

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

/// A reference in an extension.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct TextureInfo {
    index: Index<json::Texture>,
    #[serde(default)]
    tex_coord: u32,
}

#[derive(Deserialize)]
struct OtherImage {
    source: Index<json::Image>,
}

pub struct Materials<'a, 'i> {
    document: &'a Document,
    pub importer: &'a mut Importer<'i>,
    materials: BTreeMap<Option<usize>, (Arc<Material>, [u32; 2])>,
    images: BTreeMap<usize, Result<Arc<Texture>>>,
    property_bytes: Tally,
}

impl<'a, 'i> Materials<'a, 'i> {
    pub fn new(document: &'a Document, importer: &'a mut Importer<'i>) -> Self {
        Self {
            document,
            importer,
            materials: BTreeMap::new(),
            images: BTreeMap::new(),
            property_bytes: properties::BYTES.tally(),
        }
    }

    /// The material, and the numbers in the file of the two sets of UVs that it takes.
    pub fn get(&mut self, index: Option<Index<json::Material>>) -> Result<(Arc<Material>, [u32; 2])> {
        let key = index.map(|index| index.value());
        if !self.materials.contains_key(&key) {
            let (mut material, sets) = match index {
                Some(index) => {
                    let material = self.document.get("material", index)?;
                    let extensions = &self.document.json["materials"][index.value()]["extensions"];
                    self.read(material, extensions, &name_or_number(&material.name, "material", index.value()))?
                }
                None => self.read(&json::Material::default(), &serde_json::Value::Null, "default")?,
            };
            if let Some(index) = key {
                material.properties.extend(self.properties(&self.document.json["materials"][index], &[])?);
            }
            self.materials.insert(key, (Arc::new(material), sets));
        }
        Ok(self.materials[&key].clone())
    }

    /// One that a variant of this name gives to a primitive.
    pub fn of_variant(&mut self, index: Index<json::Material>, name: &str) -> Result<Arc<Material>> {
        let counted = self.property_bytes.add(properties::bytes_of_variant(name));
        counted.map_err(|excess| excess.in_file(&self.document.path))?;
        Ok(self.get(Some(index))?.0)
    }

    fn read(
        &mut self,
        material: &json::Material,
        written: &serde_json::Value,
        name: &str,
    ) -> Result<(Material, [u32; 2])> {
        let pbr = &material.pbr_metallic_roughness;
        let extensions =
            Extensions { document: self.document, material: name, written, out_of_range: RefCell::default() };
        let share = |key: &str, written: f32| extensions.within(key, written, [0.0, 1.0]);
        let strength: f32 = extensions.get("emissive_strength", "emissiveStrength")?.unwrap_or(1.0);
        let mut imported = Material {
            name: name.to_owned(),
            layers: extensions.layers()?,
            color: extensions.all_within("baseColorFactor", pbr.base_color_factor.0, [0.0, 1.0]).into(),
            metallic: share("metallicFactor", pbr.metallic_factor.0),
            roughness: share("roughnessFactor", pbr.roughness_factor.0),
            emissive: extensions.all_within("emissiveFactor", material.emissive_factor.0, NOT_NEGATIVE).into(),
            emissive_strength: extensions.within("emissiveStrength", strength, NOT_NEGATIVE),
            normal_scale: material.normal_texture.as_ref().map_or(1.0, |map| map.scale),
            occlusion_strength: material
                .occlusion_texture
                .as_ref()
                .map_or(1.0, |map| share("occlusionTexture.strength", map.strength.0)),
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
        let references = references(self.document, material, &extensions)?;
        let used = BTreeSet::from_iter(references.iter().map(|(_, reference)| reference.uv_set));
        let sets = match Vec::from_iter(used)[..] {
            [] | [0] => [0, 1],
            [only] => [0, only],
            [first, second] => [first, second],
            [first, second, ..] => {
                let cause = format!(
                    "material `{}` uses over two sets of UVs, so its first stands in for the rest",
                    imported.name
                );
                self.importer.warn(self.document.error(cause));
                [first, second]
            }
        };
        for (slot, reference) in references {
            let sampler = self.document.get("texture", reference.texture)?.sampler;
            let sampler = sampler.map(|index| self.document.get("sampler", index)).transpose()?;
            imported.textures[slot as usize] = Some(TextureUse {
                texture: self.image(reference.texture)?.unwrap_or_else(|error| self.importer.placeholder(error, slot)),
                sampler: sampler.map(sampler_of).unwrap_or_default(),
                uv_set: usize::from(reference.uv_set == sets[1]),
                transform: reference.transform,
            });
        }
        if has_glossiness(extensions.written) {
            extensions.lay_glossiness_over(&mut imported)?;
            self.map_roughness_by_glossiness(&mut imported);
        }
        imported.properties = extensions.out_of_range.into_inner();
        if !imported.properties.is_empty() {
            let keys = quoted_list(imported.properties.keys(), 4);
            let cause = format!("material `{name}` is out of range in {keys}, so the nearest values are drawn");
            self.importer.warn(self.document.error(cause));
        }
        Ok((imported, sets))
    }

    /// The alpha of its specular map multiplies its glossiness.
    fn map_roughness_by_glossiness(&mut self, material: &mut Material) {
        let Some(map) = material.texture(Slot::SpecularColor) else { return };
        let glossiness = 1.0 - material.roughness;
        let texel = |[map, _]: [[u8; 4]; 2]| [255, 255 - (glossiness * f32::from(map[3])).round() as u8, 255, 255];
        let rough =
            materials::packed(&format!("glossiness {glossiness}"), [Some(map), None], &mut self.importer.images, texel);
        (material.textures[Slot::MetallicRoughness as usize], material.roughness) = (rough, 1.0);
    }

    /// What an object of the file has in its `extras`, but for some keys, and in the extensions that are not read.
    pub fn properties(&mut self, object: &serde_json::Value, but: &[&str]) -> Result<Properties> {
        // Taken out for now, since reading an image borrows all of `self`.
        let mut bytes = std::mem::replace(&mut self.property_bytes, properties::BYTES.tally());
        let document = self.document;
        let mut image = |texture| Ok(self.image(texture)?.ok());
        let found = properties::of(document, object, but, &mut image, &mut bytes);
        self.property_bytes = bytes;
        found
    }

    /// The inner error is that of an image which is missing or damaged.
    pub fn image(&mut self, texture: Index<json::Texture>) -> Result<Result<Arc<Texture>>> {
        let (document, importer) = (self.document, &mut *self.importer);
        let texture = document.get("texture", texture)?;
        let mut other: Option<OtherImage> = None;
        for name in ["EXT_texture_webp", support::BASIS].into_iter().filter(|name| support::is_read(name)) {
            other = other.or(document.extension(&texture.extensions, name)?);
        }
        let source = other.map_or(texture.source, |other| other.source);
        Ok(self.images.entry(source.value()).or_insert_with(|| read_image(document, source, importer)).clone())
    }
}

fn references(
    document: &Document,
    material: &json::Material,
    extensions: &Extensions,
) -> Result<Vec<(Slot, Reference)>> {
    const TRANSFORM: &str = "KHR_texture_transform";
    let pbr = &material.pbr_metallic_roughness;
    let plain = |info: &Option<json::texture::Info>| {
        info.as_ref().map(|info| (info.index, info.tex_coord, document.extension(&info.extensions, TRANSFORM)))
    };
    let (normal, occlusion) = (material.normal_texture.as_ref(), material.occlusion_texture.as_ref());
    let mut written = vec![
        (Slot::Color, plain(&pbr.base_color_texture)),
        (Slot::MetallicRoughness, plain(&pbr.metallic_roughness_texture)),
        (Slot::Normal, normal.map(|map| (map.index, map.tex_coord, document.extension(&map.extensions, TRANSFORM)))),
        (
            Slot::Occlusion,
            occlusion.map(|map| (map.index, map.tex_coord, document.extension(&map.extensions, TRANSFORM))),
        ),
        (Slot::Emissive, plain(&material.emissive_texture)),
    ];
    if has_glossiness(extensions.written) {
        // Those two are only for readers that lack the extension.
        written.drain(..2);
    }
    for (slot, extension, key) in layers::TEXTURES {
        let Some(info) = extensions.get::<TextureInfo>(extension, key)? else { continue };
        let transform = extensions.get(extension, &format!("{key}/extensions/{TRANSFORM}"));
        written.push((slot, Some((info.index, info.tex_coord, transform))));
    }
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
    let image =
        document.root.get(index).ok_or_else(|| document.error("a texture has no PNG, JPEG, WebP or KTX2 image"))?;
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

pub fn sampler_of(sampler: &json::texture::Sampler) -> Sampler {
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
