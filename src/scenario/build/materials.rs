//! Lays the keys of a `material` over an entity's own materials.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Context;
use super::looks::{AssetCache, PLAIN_GREY};
use crate::diagnostic::Result;
use crate::hash::Hash;
use crate::math::color::{linear_rgb, to_srgb};
use crate::math::{Vec2, Vec3, Vec4};
use crate::scenario::file::{self, FilterMode, Sampling, WrapMode};
use crate::scenario::yaml::At;
use crate::scene::{
    Comparison, Cull, Filter, Layers, Material, Mesh, Node, Part, Sampler, Script, Slot, Texture, TextureUnit,
    TextureUse, Transparency, UvTransform, Wrap,
};

#[derive(Default)]
pub struct MaterialOverrides {
    /// The meshes that have been given tangents.
    with_tangents: BTreeMap<TangentsOf, Arc<Mesh>>,
}

/// A mesh, its set of UVs, and the bits of how those are turned.
type TangentsOf = (Hash, usize, [[u32; 3]; 2]);

impl MaterialOverrides {
    /// From `step` on, each key that was given replaces that one value, and the rest stay.
    pub fn apply(
        &mut self,
        context: &Context,
        assets: &mut AssetCache,
        keys: &file::Material,
        nodes: &mut [Node],
        step: u32,
    ) -> Result<()> {
        let mut textures = Vec::new();
        for (slot, written) in Slot::ALL.into_iter().filter_map(|slot| Some((slot, keys.file_for(slot)?))) {
            textures.push((slot, assets.texture(context, written, slot)?));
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
        let needs_tangents = part.material.tangent_basis().filter(|_| old.mesh.vertices().tangents.is_empty());
        if let Some(basis) = needs_tangents {
            let key = (old.mesh.hash(), basis.uv_set, basis.turn.rows().map(crate::math::bits_of));
            part.mesh =
                self.with_tangents.entry(key).or_insert_with(|| Arc::new(old.mesh.with_tangents(basis))).clone();
            if let Some(rest_mesh) = &mut part.rest_mesh {
                Arc::make_mut(rest_mesh).add_tangents(basis);
            }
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
        layers: layers(old.layers, keys),
        ..old.clone()
    };
    for (slot, texture) in textures {
        let used = material.textures[*slot as usize].get_or_insert_with(|| TextureUse::plain(texture.clone()));
        used.texture = texture.clone();
    }
    for used in material.textures.iter_mut().flatten() {
        resample(&mut used.sampler, &mut used.transform, keys.sampling.unwrap_or_default());
    }
    let Some(script) = &old.script else { return material };
    let script = rewritten(script, keys, &mut material);
    material.with_script(script)
}

fn layers(old: Layers, keys: &file::Material) -> Layers {
    Layers {
        ior: keys.ior.map_or(old.ior, Into::into),
        specular: keys.specular.map_or(old.specular, Into::into),
        transmission: keys.transmission.map_or(old.transmission, Into::into),
        thickness: keys.thickness.map_or(old.thickness, Into::into),
        dispersion: keys.dispersion.map_or(old.dispersion, Into::into),
        clearcoat: keys.clearcoat.map_or(old.clearcoat, Into::into),
        clearcoat_roughness: keys.clearcoat_roughness.map_or(old.clearcoat_roughness, Into::into),
        sheen_roughness: keys.sheen_roughness.map_or(old.sheen_roughness, Into::into),
        iridescence: keys.iridescence.map_or(old.iridescence, Into::into),
        iridescence_ior: keys.iridescence_ior.map_or(old.iridescence_ior, Into::into),
        anisotropy: keys.anisotropy.map_or(old.anisotropy, Into::into),
        specular_color: keys.specular_color.map_or(old.specular_color, |color| color.0),
        attenuation_color: keys.attenuation_color.map_or(old.attenuation_color, |color| color.0),
        sheen_color: keys.sheen_color.map_or(old.sheen_color, |color| color.0),
        attenuation_distance_m: keys.attenuation_distance.map_or(old.attenuation_distance_m, Into::into),
        iridescence_thickness_nm: keys
            .iridescence_thickness
            .map_or(old.iridescence_thickness_nm, |nm| [old.iridescence_thickness_nm[0], nm.0]),
        anisotropy_rotation_rad: keys
            .anisotropy_rotation
            .map_or(old.anisotropy_rotation_rad, |degrees| degrees.0.to_radians()),
        ..old
    }
}

/// The first pass takes the keys that say what the surface is, and every pass those that say how it is drawn.
/// `material` has the keys' values.
fn rewritten(old: &Script, keys: &file::Material, material: &mut Material) -> Script {
    let mut script = old.clone();
    let first = &mut script.passes[0];
    if keys.color.is_some() {
        first.diffuse = material.color.truncate().map(to_srgb).extend(material.color.w);
    }
    if keys.emissive.is_some() {
        // With a map, it is the map's light and not the units' that it tints.
        let own = if material.texture(Slot::Emissive).is_some() {
            Vec3::ZERO
        } else {
            std::mem::take(&mut material.emissive)
        };
        first.emissive = own.map(to_srgb).extend(first.emissive.w);
    }
    if let Some(used) = material.texture(Slot::Color).filter(|_| keys.texture.is_some()) {
        let base = first.base_unit(|unit| !first.units[unit].frames.is_empty()).unwrap_or_else(|| {
            first.units.insert(0, TextureUnit { sampler: Sampler::default(), ..TextureUnit::default() });
            0
        });
        first.units[base].frames = vec![used.texture.clone()];
    }
    if let Some(mode) = keys.transparency {
        script.mode = Some(mode.0);
        first.set_mode(mode.0, material.least_alpha());
    } else if keys.alpha_cutoff.is_some()
        && first.rejection.0 != Comparison::Always
        && script.mode.is_none_or(|mode| mode == Transparency::Mask)
    {
        first.rejection.1 = 255.0 * material.alpha_cutoff;
    }
    let sampling = keys.sampling.unwrap_or_default();
    for pass in &mut script.passes {
        pass.lit = keys.unlit.map_or(pass.lit, |unlit| !unlit);
        pass.state.cull = match (keys.double_sided, pass.state.cull) {
            (Some(true), _) => Cull::None,
            (Some(false), Cull::None) => Cull::Back,
            (_, cull) => cull,
        };
        for unit in &mut pass.units {
            resample(&mut unit.sampler, &mut unit.transform, sampling);
            unit.bordered = unit.bordered.map(|bordered| bordered && sampling.wrap.is_none());
        }
    }
    script
}

/// The scenario's `light_map` and `ambient_map`.
pub fn light_maps(
    context: &mut Context,
    file: &file::Scenario,
    assets: &mut AssetCache,
    nodes: &[Node],
) -> Result<[Option<Arc<Texture>>; 2]> {
    let mut load = |written: &Option<At<String>>| {
        let Some(written) = written else { return Ok(None) };
        if !nodes.iter().flat_map(|node| node.parts_at(0)).any(|part| part.material.script.is_some()) {
            context.warn(written.span, "this map has no effect, since no entity has an OGRE material script");
        }
        assets.texture(context, written, Slot::Occlusion).map(Some)
    };
    Ok([load(&file.light_map)?, load(&file.ambient_map)?])
}

fn resample(sampler: &mut Sampler, transform: &mut UvTransform, keys: Sampling) {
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
