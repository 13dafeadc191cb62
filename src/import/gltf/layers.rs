//! The material extensions: their values, and which textures they name.

use std::cell::RefCell;

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::document::Document;
use crate::diagnostic::Result;
use crate::math::Vec3;
use crate::scene::{Layers, Material, Properties, Slot};

/// The older model that metallic-roughness replaced.
const GLOSSINESS: &str = "pbrSpecularGlossiness";

/// Each slot with its extension and its key.
pub const TEXTURES: [(Slot, &str, &str); 14] = [
    (Slot::Specular, "specular", "specularTexture"),
    (Slot::SpecularColor, "specular", "specularColorTexture"),
    (Slot::Transmission, "transmission", "transmissionTexture"),
    (Slot::Thickness, "volume", "thicknessTexture"),
    (Slot::Clearcoat, "clearcoat", "clearcoatTexture"),
    (Slot::ClearcoatRoughness, "clearcoat", "clearcoatRoughnessTexture"),
    (Slot::ClearcoatNormal, "clearcoat", "clearcoatNormalTexture"),
    (Slot::SheenColor, "sheen", "sheenColorTexture"),
    (Slot::SheenRoughness, "sheen", "sheenRoughnessTexture"),
    (Slot::Iridescence, "iridescence", "iridescenceTexture"),
    (Slot::IridescenceThickness, "iridescence", "iridescenceThicknessTexture"),
    (Slot::Anisotropy, "anisotropy", "anisotropyTexture"),
    (Slot::Color, GLOSSINESS, "diffuseTexture"),
    (Slot::SpecularColor, GLOSSINESS, "specularGlossinessTexture"),
];

/// Beyond any material, and far from overflow.
const MOST: f32 = 1e6;
/// An exporter's arithmetic may pass a bound by this.
const ROUNDING: f32 = 1e-4;

/// `extensions` are a material's.
pub fn has_glossiness(extensions: &Value) -> bool {
    extensions["KHR_materials_pbrSpecularGlossiness"].is_object()
}

/// The extensions of one material.
pub struct Extensions<'a> {
    pub document: &'a Document,
    pub material: &'a str,
    pub written: &'a Value,
    /// As they are written, since another engine may not clamp them.
    pub out_of_range: RefCell<Properties>,
}

impl Extensions<'_> {
    /// `key` may be a path, with slashes.
    pub fn get<T: DeserializeOwned>(&self, extension: &str, key: &str) -> Result<Option<T>> {
        let written =
            self.written.pointer(&format!("/KHR_materials_{extension}/{key}")).filter(|value| !value.is_null());
        written.map(T::deserialize).transpose().map_err(|cause| {
            self.document.error(format!("material `{}`: `{key}` of KHR_materials_{extension}: {cause}", self.material))
        })
    }

    pub fn all_within<const N: usize>(&self, key: &str, written: [f32; N], [least, most]: [f32; 2]) -> [f32; N] {
        let clamped = written.map(|number| number.clamp(least, most));
        if written.iter().zip(clamped).any(|(written, clamped)| (written - clamped).abs() > ROUNDING) {
            self.out_of_range.borrow_mut().insert(key.to_owned(), written.as_slice().into());
        }
        clamped
    }

    pub fn within(&self, key: &str, written: f32, range: [f32; 2]) -> f32 {
        self.all_within(key, [written], range)[0]
    }

    fn number(&self, extension: &str, key: &str, usual: f32, range: [f32; 2]) -> Result<f32> {
        Ok(self.get(extension, key)?.map_or(usual, |number| self.within(key, number, range)))
    }

    fn color(&self, extension: &str, key: &str, usual: Vec3, most: f32) -> Result<Vec3> {
        let written = self.get::<[f32; 3]>(extension, key)?;
        Ok(written.map_or(usual, |color| self.all_within(key, color, [0.0, most]).into()))
    }

    pub fn layers(&self) -> Result<Layers> {
        let usual = Layers::default();
        let share = |extension, key| self.number(extension, key, 0.0, [0.0, 1.0]);
        let amount = |extension, key, usual| self.number(extension, key, usual, [0.0, MOST]);
        let ior = self.get("ior", "ior")?.unwrap_or(usual.ior);
        let [thinnest, thickest] = usual.iridescence_thickness_nm;
        Ok(Layers {
            ior: if ior == 0.0 { ior } else { self.within("ior", ior, [1.0, MOST]) },
            specular: self.number("specular", "specularFactor", usual.specular, [0.0, 1.0])?,
            specular_color: self.color("specular", "specularColorFactor", usual.specular_color, MOST)?,
            transmission: share("transmission", "transmissionFactor")?,
            thickness: amount("volume", "thicknessFactor", 0.0)?,
            attenuation_color: self.color("volume", "attenuationColor", usual.attenuation_color, 1.0)?,
            attenuation_distance_m: self.number("volume", "attenuationDistance", 0.0, [0.0, f32::MAX])?,
            dispersion: amount("dispersion", "dispersion", 0.0)?,
            clearcoat: share("clearcoat", "clearcoatFactor")?,
            clearcoat_roughness: share("clearcoat", "clearcoatRoughnessFactor")?,
            clearcoat_normal_scale: self.number("clearcoat", "clearcoatNormalTexture/scale", 1.0, [-MOST, MOST])?,
            sheen_color: self.color("sheen", "sheenColorFactor", usual.sheen_color, 1.0)?,
            sheen_roughness: share("sheen", "sheenRoughnessFactor")?,
            iridescence: share("iridescence", "iridescenceFactor")?,
            iridescence_ior: self.number("iridescence", "iridescenceIor", usual.iridescence_ior, [1.0, MOST])?,
            iridescence_thickness_nm: [
                amount("iridescence", "iridescenceThicknessMinimum", thinnest)?,
                amount("iridescence", "iridescenceThicknessMaximum", thickest)?,
            ],
            anisotropy: share("anisotropy", "anisotropyStrength")?,
            anisotropy_rotation_rad: self.number("anisotropy", "anisotropyRotation", 0.0, [-MOST, MOST])?,
        })
    }

    /// Specular-glossiness is a non-metal of infinite index, whose specular colour is then all that it mirrors.
    pub fn lay_glossiness_over(&self, material: &mut Material) -> Result<()> {
        let diffuse = self.get(GLOSSINESS, "diffuseFactor")?.unwrap_or([1.0; 4]);
        material.color = self.all_within("diffuseFactor", diffuse, [0.0, 1.0]).into();
        material.metallic = 0.0;
        material.roughness = 1.0 - self.number(GLOSSINESS, "glossinessFactor", 1.0, [0.0, 1.0])?;
        material.layers.ior = 0.0;
        material.layers.specular_color = self.color(GLOSSINESS, "specularFactor", Vec3::ONE, 1.0)?;
        Ok(())
    }
}
