//! Materials, whichever tool's shader they were made with, and their textures.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use ufbx::MaterialMap;

use super::load::is_from_blender;
use super::numbers::{number, property, rotation, vector, vector4, within};
use super::properties;
use crate::diagnostic::Diagnostic;
use crate::disk;
use crate::import::{Importer, materials};
use crate::math::color::linear_rgb;
use crate::math::{Vec2, Vec3};
use crate::scene::{Material, Sampler, Slot, Texture, TextureUse, Transparency, UvTransform, Wrap};

pub struct Materials<'a> {
    path: &'a Path,
    scene: &'a ufbx::Scene,
    /// By ufbx's number, and the name of the mesh's second set of UVs.
    made: BTreeMap<(Option<u32>, String), Arc<Material>>,
    /// By ufbx's number for the file.
    embedded: BTreeMap<u32, Result<Arc<Texture>, String>>,
}

impl<'a> Materials<'a> {
    pub fn new(path: &'a Path, scene: &'a ufbx::Scene) -> Self {
        Self { path, scene, made: BTreeMap::new(), embedded: BTreeMap::new() }
    }

    /// `None` gives the grey that the tools show.
    pub fn get(&mut self, source: Option<&ufbx::Material>, second_uvs: &str, importer: &mut Importer) -> Arc<Material> {
        let key = (source.map(|source| source.element.typed_id), second_uvs.to_owned());
        if !self.made.contains_key(&key) {
            let material = source.map_or_else(materials::plain, |source| self.convert(source, second_uvs, importer));
            self.made.insert(key.clone(), Arc::new(material));
        }
        self.made[&key].clone()
    }

    fn convert(&mut self, source: &ufbx::Material, second_uvs: &str, importer: &mut Importer) -> Material {
        let (pbr, name) = (&source.pbr, &source.element.name);
        let name = if name.is_empty() { format!("material{}", source.element.typed_id) } else { name.to_string() };
        // Blender and the physical shaders keep linear light. The older shaders keep what the colour picker showed.
        let is_linear = is_from_blender(self.scene) || source.features.pbr.enabled;
        let mut texture = |map: &MaterialMap, slot| self.texture(map, slot, &name, second_uvs, importer);
        let (base, glow) = (texture(&pbr.base_color, Slot::Color), texture(&pbr.emission_color, Slot::Emissive));
        let (rough, metal) =
            (texture(&pbr.roughness, Slot::MetallicRoughness), texture(&pbr.metalness, Slot::MetallicRoughness));
        let cover = [&pbr.opacity, &source.fbx.transparency_color, &source.fbx.transparency_factor];
        let cover = cover.into_iter().find_map(|map| texture(map, Slot::PlayerMask));
        let (normals, occlusion) =
            (texture(&pbr.normal_map, Slot::Normal), texture(&pbr.ambient_occlusion, Slot::Occlusion));

        // A texture replaces the value that it is connected to.
        let color = |map: &MaterialMap, texture: &Option<TextureUse>, factor: &MaterialMap, usual: f32| {
            let written = if map.has_value { vector4(map.value_vec4).truncate() } else { Vec3::splat(usual) };
            let written = if texture.is_some() { Vec3::ONE } else { written.max(Vec3::ZERO).min(Vec3::ONE) };
            let factor = if factor.has_value { within(factor.value_vec4.x, 0.0, 1e6) } else { 1.0 };
            factor * if is_linear { written } else { linear_rgb(written.into()) }
        };
        let level = |map: &MaterialMap, texture: &Option<TextureUse>, usual| {
            if texture.is_some() { 1.0 } else { fraction(map).unwrap_or(usual) }
        };
        let alpha = if cover.is_some() { 1.0 } else { opacity(source) };
        let mut material = Material {
            color: color(&pbr.base_color, &base, &pbr.base_factor, 0.8).min(Vec3::ONE).extend(alpha),
            emissive: color(&pbr.emission_color, &glow, &pbr.emission_factor, 0.0),
            roughness: level(&pbr.roughness, &rough, 1.0),
            metallic: level(&pbr.metalness, &metal, 0.0),
            normal_scale: normals.as_ref().map_or(1.0, |_| normal_strength(self.scene, source)),
            properties: properties::of_material(source),
            unlit: source.features.unlit.enabled,
            double_sided: source.features.double_sided.enabled,
            name,
            ..Material::default()
        };
        let base = materials::covered(base, cover.as_ref(), &mut importer.images);
        let has_holes = || base.iter().flat_map(|base| &base.texture.image.pixels).any(|pixel| pixel[3] < u8::MAX);
        if alpha < 1.0 || cover.is_some() && has_holes() {
            material.transparency = Transparency::Blend;
        }
        let finish = materials::finish_map(rough.as_ref(), metal.as_ref(), &mut importer.images);
        let slots = [Slot::Color, Slot::MetallicRoughness, Slot::Normal, Slot::Occlusion, Slot::Emissive];
        for (slot, texture) in slots.into_iter().zip([base, finish, normals, occlusion, glow]) {
            material.textures[slot as usize] = texture;
        }
        material
    }

    /// Of a layered or procedural one, the first image.
    fn texture(
        &mut self,
        map: &MaterialMap,
        slot: Slot,
        material: &str,
        second_uvs: &str,
        importer: &mut Importer,
    ) -> Option<TextureUse> {
        let source = map.texture.as_ref().filter(|_| map.texture_enabled)?.file_textures.first()?;
        let names = [&source.raw_relative_filename, &source.raw_absolute_filename];
        let name = disk::decode_any_text(names.into_iter().find(|name| !name.is_empty()).map_or(&[], |name| name));
        let file = self.scene.texture_files.get(source.file_index as usize).filter(|_| source.has_file);
        let content = file.map(|file| &file.content).filter(|_| source.content.is_empty()).unwrap_or(&source.content);
        let loaded = if !content.is_empty() {
            let key = file.map_or(!source.element.typed_id, |file| file.index);
            let decoded = self.embedded.entry(key).or_insert_with(|| importer.images.decode(content));
            let damaged = |cause| Diagnostic::in_file(self.path, format!("the embedded texture `{name}`: {cause}"));
            decoded.clone().map_err(damaged)
        } else if !name.is_empty() {
            importer.try_texture(self.path, &name)
        } else {
            return None;
        };
        let wanted_by = format!("the material `{material}` needs it");
        let wrap = |mode| if mode == ufbx::WrapMode::Clamp { Wrap::Clamp } else { Wrap::Repeat };
        Some(TextureUse {
            texture: loaded.unwrap_or_else(|error| importer.placeholder(error.more_help(&wanted_by), slot)),
            sampler: Sampler { wrap: [source.wrap_u, source.wrap_v].map(wrap), ..Sampler::default() },
            uv_set: usize::from(!second_uvs.is_empty() && source.uv_set == second_uvs),
            transform: uv_transform(&source.uv_transform),
        })
    }
}

/// Blender writes its Normal Map node's strength as `BumpFactor`. In other tools that belongs to a height map.
fn normal_strength(scene: &ufbx::Scene, source: &ufbx::Material) -> f32 {
    let written = property(&source.element, "BumpFactor").filter(|_| is_from_blender(scene));
    written.map(|factor| factor.x).filter(|factor| (0.0..=1e6).contains(factor)).unwrap_or(1.0)
}

fn fraction(map: &MaterialMap) -> Option<f32> {
    Some(number(map.value_vec4.x)).filter(|value| map.has_value && value.is_finite()).map(|value| value.clamp(0.0, 1.0))
}

/// Tools disagree on whether the transparent colour or its factor is the one to set, so their product is the last
/// resort, and is not believed if it would hide the mesh.
fn opacity(source: &ufbx::Material) -> f32 {
    let stated = || property(&source.element, "Opacity").map(|opacity| opacity.x).filter(|x| (0.0..=1.0).contains(x));
    let tint = vector4(source.fbx.transparency_color.value_vec4).truncate().element_sum() / 3.0;
    let left = Some(1.0 - tint * fraction(&source.fbx.transparency_factor).unwrap_or(0.0));
    fraction(&source.pbr.opacity).or_else(stated).or(left.filter(|&left| left > 0.0 && left < 1.0)).unwrap_or(1.0)
}

/// FBX's V runs up the image, and ours down.
fn uv_transform(written: &ufbx::Transform) -> UvTransform {
    let (turn, scale) = (rotation(written.rotation), vector(written.scale).truncate());
    let top_left = (vector(written.translation) + turn * Vec3::Y * scale.y).truncate();
    let transform = UvTransform {
        offset: Vec2::new(top_left.x, 1.0 - top_left.y),
        rotation_rad: 2.0 * libm::atan2f(turn.z, turn.w),
        scale,
    };
    if transform.offset.is_finite() && (scale.x * scale.y).is_normal() { transform } else { UvTransform::default() }
}
