//! What a material has beyond the metallic-roughness model: glass, coats, fibres, films and grain.

use std::slice::from_mut;

use crate::math::Vec3;

/// The values of glTF's material extensions, each of which its texture multiplies. The default has no effect.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Layers {
    /// The index of refraction: at least 1, or 0 for an infinite one.
    pub ior: f32,
    /// How strongly a non-metal mirrors, from 0 to 1.
    pub specular: f32,
    /// Linear. It multiplies what a non-metal mirrors when it is faced squarely.
    pub specular_color: Vec3,
    /// Of the light that enters a non-metal, the share that passes through.
    pub transmission: f32,
    /// In the mesh's own units. At 0 it is a thin wall, which bends nothing.
    pub thickness: f32,
    /// Linear. What is left of white light after `attenuation_distance_m`.
    pub attenuation_color: Vec3,
    /// 0 if nothing is absorbed.
    pub attenuation_distance_m: f32,
    /// 20 over the Abbe number.
    pub dispersion: f32,
    /// How much of it is varnished, from 0 to 1.
    pub clearcoat: f32,
    /// From 0 to 1.
    pub clearcoat_roughness: f32,
    /// It multiplies the X and Y of the coat's normal map.
    pub clearcoat_normal_scale: f32,
    /// Linear. Black has no sheen.
    pub sheen_color: Vec3,
    /// From 0 to 1.
    pub sheen_roughness: f32,
    /// How much of it has a thin film, from 0 to 1.
    pub iridescence: f32,
    /// At least 1.
    pub iridescence_ior: f32,
    /// Where its map is black, and where that is white or missing.
    pub iridescence_thickness_nm: [f32; 2],
    /// How far highlights stretch along the tangent, from 0 to 1.
    pub anisotropy: f32,
    /// From the tangent towards the bitangent.
    pub anisotropy_rotation_rad: f32,
}

impl Default for Layers {
    fn default() -> Self {
        Self {
            ior: 1.5,
            specular: 1.0,
            specular_color: Vec3::ONE,
            transmission: 0.0,
            thickness: 0.0,
            attenuation_color: Vec3::ONE,
            attenuation_distance_m: 0.0,
            dispersion: 0.0,
            clearcoat: 0.0,
            clearcoat_roughness: 0.0,
            clearcoat_normal_scale: 1.0,
            sheen_color: Vec3::ZERO,
            sheen_roughness: 0.0,
            iridescence: 0.0,
            iridescence_ior: 1.3,
            iridescence_thickness_nm: [100.0, 400.0],
            anisotropy: 0.0,
            anisotropy_rotation_rad: 0.0,
        }
    }
}

impl Layers {
    /// The values that are further than `slack` from their defaults, each with its key in a scenario.
    pub(crate) fn unusual(&mut self, slack: f32) -> Vec<(&'static str, &mut [f32])> {
        let mut usual = Self::default();
        let mut found = Vec::new();
        for ((key, own), (_, usual)) in self.values().into_iter().zip(usual.values()) {
            if own.iter().zip(usual).any(|(own, usual)| (*own - *usual).abs() > slack) {
                found.push((key, own));
            }
        }
        found
    }

    fn values(&mut self) -> [(&'static str, &mut [f32]); 18] {
        [
            ("ior", from_mut(&mut self.ior)),
            ("specular", from_mut(&mut self.specular)),
            ("specular_color", self.specular_color.as_mut()),
            ("transmission", from_mut(&mut self.transmission)),
            ("thickness", from_mut(&mut self.thickness)),
            ("attenuation_color", self.attenuation_color.as_mut()),
            ("attenuation_distance", from_mut(&mut self.attenuation_distance_m)),
            ("dispersion", from_mut(&mut self.dispersion)),
            ("clearcoat", from_mut(&mut self.clearcoat)),
            ("clearcoat_roughness", from_mut(&mut self.clearcoat_roughness)),
            ("clearcoat_normal_scale", from_mut(&mut self.clearcoat_normal_scale)),
            ("sheen_color", self.sheen_color.as_mut()),
            ("sheen_roughness", from_mut(&mut self.sheen_roughness)),
            ("iridescence", from_mut(&mut self.iridescence)),
            ("iridescence_ior", from_mut(&mut self.iridescence_ior)),
            ("iridescence_thickness", &mut self.iridescence_thickness_nm),
            ("anisotropy", from_mut(&mut self.anisotropy)),
            ("anisotropy_rotation", from_mut(&mut self.anisotropy_rotation_rad)),
        ]
    }
}

/// A shift of what is seen behind a surface, by `Slot::Distortion`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Distortion {
    pub kind: DistortionKind,
    /// The greatest shift, as a share of the frame's height.
    pub strength: f32,
    pub rad_per_s: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DistortionKind {
    /// The map lies on the mesh.
    Still = 1,
    /// It lies on the frame and wavers, and `Slot::DistortionMask` says where it acts.
    Shimmer,
    /// Two of it cross on the mesh. The material's colour tints what is seen, and is not drawn over that.
    Ripples,
}

impl Distortion {
    /// For a draw list, and for facts.
    pub fn words(&self) -> String {
        format!("{:?} {} {}", self.kind, self.strength, self.rad_per_s).to_lowercase()
    }
}
