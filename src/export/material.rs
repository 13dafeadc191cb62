//! Materials as glTF's metallic-roughness ones.

use serde_json::{Value, json};

use super::document::Document;
use super::primitive::Layout;
use super::texture::Textures;
use super::tint::Tints;
use super::{layers, script};
use crate::math::{Vec3, Vec4};
use crate::scene::{Material, Slot, Transparency};

#[derive(Default)]
pub struct Materials {
    textures: Textures,
    tints: Tints,
}

impl Materials {
    /// Gives its index, and what it asks of a primitive. Equal materials are written only once.
    pub fn add(&mut self, document: &mut Document, original: &Material) -> (usize, Layout) {
        let material = self.tints.apply(script::first_pass(original));
        let mut written = json!({"pbrMetallicRoughness": {
            "baseColorFactor": material.color.clamp(Vec4::ZERO, Vec4::ONE).to_array(),
            "metallicFactor": material.metallic.clamp(0.0, 1.0),
            "roughnessFactor": material.roughness.clamp(0.0, 1.0),
        }});
        if !material.name.is_empty() {
            written["name"] = json!(material.name);
        }
        if material.double_sided {
            written["doubleSided"] = true.into();
        }
        set_alpha_mode(&mut written, &material);
        if material.unlit {
            document.extend(&mut written, "KHR_materials_unlit", json!({}));
        } else {
            set_emission(document, &mut written, &material);
            let reference = |slot| material.texture(slot).map(|used| self.textures.reference(document, used));
            for (name, keys) in layers::extensions(&material, reference) {
                document.extend(&mut written, name, keys);
            }
        }
        self.set_textures(document, &mut written, &material);
        let layout = Layout {
            needs_second_uvs: material.textures.iter().flatten().any(|used| used.uv_set == 1),
            ignores_colors: original.script.is_some(),
            ..Layout::default()
        };
        (document.share("materials", written), layout)
    }

    fn set_textures(&mut self, document: &mut Document, written: &mut Value, material: &Material) {
        for slot in Slot::ALL {
            let Some(used) = material.texture(slot) else { continue };
            if material.unlit && slot != Slot::Color {
                continue;
            }
            let reference = match slot {
                Slot::Color => &mut written["pbrMetallicRoughness"]["baseColorTexture"],
                Slot::MetallicRoughness => &mut written["pbrMetallicRoughness"]["metallicRoughnessTexture"],
                Slot::Normal => &mut written["normalTexture"],
                Slot::Occlusion => &mut written["occlusionTexture"],
                Slot::Emissive => &mut written["emissiveTexture"],
                // A player's mask is in the base colour by now, and the rest are those of layers.
                _ => continue,
            };
            *reference = self.textures.reference(document, used);
            match slot {
                Slot::Normal => reference["scale"] = material.normal_scale.into(),
                Slot::Occlusion => reference["strength"] = material.occlusion_strength.clamp(0.0, 1.0).into(),
                _ => {}
            }
        }
    }
}

/// A mode that glTF lacks gets the nearest of its three, and its own name in `extras`.
fn set_alpha_mode(written: &mut Value, material: &Material) {
    let mode = material.transparency;
    if mode.blends() {
        written["alphaMode"] = "BLEND".into();
    } else if let Some(cutoff) = material.least_alpha() {
        written["alphaMode"] = "MASK".into();
        written["alphaCutoff"] = cutoff.max(0.0).into();
    }
    if !matches!(mode, Transparency::Opaque | Transparency::Mask | Transparency::Blend) {
        written["extras"]["transparency"] = mode.word().into();
    }
}

/// The factor cannot be above 1, so the rest is a strength.
fn set_emission(document: &mut Document, written: &mut Value, material: &Material) {
    let emitted = (material.emissive * material.emissive_strength).clamp(Vec3::ZERO, Vec3::MAX);
    if emitted == Vec3::ZERO {
        return;
    }
    let strength = emitted.max_element().max(1.0);
    written["emissiveFactor"] = json!((emitted / strength).to_array());
    if strength > 1.0 {
        document.extend(written, "KHR_materials_emissive_strength", json!({"emissiveStrength": strength}));
    }
}
