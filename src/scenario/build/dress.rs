//! Lays the keys of a `material` over an entity's own materials.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Context;
use super::looks::{PLAIN_GREY, Wardrobe};
use crate::diagnostic::Result;
use crate::hash::Hash;
use crate::math::color::linear_rgb;
use crate::math::{Vec2, Vec3, Vec4};
use crate::scenario::file::{self, FilterMode, Sampling, WrapMode};
use crate::scene::{Filter, Material, Mesh, Node, Part, Slot, Texture, TextureUse, Wrap};

#[derive(Default)]
pub struct Dresser {
    /// The meshes that have been given tangents, by what they were and the set of UVs.
    with_tangents: BTreeMap<(Hash, usize), Arc<Mesh>>,
}

impl Dresser {
    /// From `step` on, each key that was given replaces that one value, and the rest stay.
    pub fn dress(
        &mut self,
        context: &Context,
        wardrobe: &mut Wardrobe,
        keys: &file::Material,
        nodes: &mut [Node],
        step: u32,
    ) -> Result<()> {
        let mut textures = Vec::new();
        for (slot, written) in Slot::ALL.into_iter().filter_map(|slot| Some((slot, keys.file_for(slot)?))) {
            textures.push((slot, wardrobe.texture(context, written, slot)?));
        }
        for node in nodes.iter_mut().filter(|node| !node.parts_at(step).is_empty()) {
            let parts = node
                .parts_at(step)
                .iter()
                .map(|part| self.part(part, overlaid(&part.material, keys, &textures)))
                .collect();
            node.outfits.retain(|&(from, _)| from < step);
            node.outfits.push((step, parts));
        }
        Ok(())
    }

    fn part(&mut self, old: &Part, material: Material) -> Part {
        let mut part = Part { material: Arc::new(material), ..old.clone() };
        let needs_tangents = part.material.texture(Slot::Normal).filter(|_| old.mesh.vertices().tangents.is_empty());
        if let Some(uv_set) = needs_tangents.map(|map| map.uv_set) {
            let add = || Arc::new(old.mesh.with_tangents(uv_set));
            part.mesh = self.with_tangents.entry((old.mesh.hash(), uv_set)).or_insert_with(add).clone();
            part.pliable.iter_mut().for_each(|pliable| Arc::make_mut(pliable).add_tangents(uv_set));
        }
        part
    }
}

fn overlaid(old: &Material, keys: &file::Material, textures: &[(Slot, Arc<Texture>)]) -> Material {
    // A factor that was never chosen must not darken a texture that is. Only shapes have nameless materials.
    let is_plain = old.name.is_empty() && old.color == linear_rgb(PLAIN_GREY).extend(1.0);
    let color = if is_plain && keys.texture.is_some() { Vec4::ONE } else { old.color };
    let emissive = if old.emissive == Vec3::ZERO && keys.emissive_map.is_some() { Vec3::ONE } else { old.emissive };
    let mut material = Material {
        color: keys.color.map_or(color, |color| color.0),
        metallic: keys.metallic.map_or(old.metallic, Into::into),
        roughness: keys.roughness.map_or(old.roughness, Into::into),
        emissive: keys.emissive.map_or(emissive, |color| color.0),
        emissive_strength: keys.emissive_strength.map_or(old.emissive_strength, f32::from),
        normal_scale: keys.normal_scale.map_or(old.normal_scale, Into::into),
        unlit: keys.unlit.unwrap_or(old.unlit),
        double_sided: keys.double_sided.unwrap_or(old.double_sided),
        transparency: keys.transparency.map_or(old.transparency, |mode| mode.0),
        alpha_cutoff: keys.alpha_cutoff.map_or(old.alpha_cutoff, Into::into),
        player_color: keys.player_color.map_or(old.player_color, |color| color.0),
        modulation: keys.modulation.map_or(old.modulation, |color| color.0),
        mod2: keys.mod2.unwrap_or(old.mod2),
        ..old.clone()
    };
    for (slot, texture) in textures {
        let used = material.textures[*slot as usize].get_or_insert_with(|| TextureUse::plain(texture.clone()));
        used.texture = texture.clone();
    }
    material.textures.iter_mut().flatten().for_each(|used| resample(used, keys.sampling.unwrap_or_default()));
    material
}

fn resample(TextureUse { sampler, transform, .. }: &mut TextureUse, keys: Sampling) {
    sampler.wrap = keys.wrap.map_or(sampler.wrap, |wrap| match wrap {
        WrapMode::Repeat => [Wrap::Repeat; 2],
        WrapMode::Mirror => [Wrap::Mirror; 2],
        WrapMode::Clamp => [Wrap::Clamp; 2],
    });
    (sampler.magnify, sampler.minify) = keys.filter.map_or((sampler.magnify, sampler.minify), |filter| match filter {
        FilterMode::Linear => (Filter::Linear, Filter::Linear),
        FilterMode::Nearest => (Filter::Nearest, Filter::Nearest),
    });
    sampler.mipmaps = keys.mipmaps.map_or(sampler.mipmaps, |wanted| wanted.then_some(Filter::Linear));
    transform.offset = keys.offset.map_or(transform.offset, |offset| Vec2::from(offset.map(f32::from)));
    transform.rotation_rad = keys.rotation.map_or(transform.rotation_rad, |degrees| degrees.0.to_radians());
    transform.scale = keys.scale.map_or(transform.scale, |scale| Vec2::from(scale.map(f32::from)));
}
