//! Puts the files in `shaders/` together into modules, each compiled once.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use super::settings::Settings;
use crate::hash::Hash;

macro_rules! files {
    ($($name:literal),*) => {
        concat!($(include_str!(concat!("../../shaders/", $name, ".wgsl"))),*)
    };
}

pub const SURFACE: &str = files!("pass", "material", "lighting", "shadow_rays", "surface");
pub const ENVIRONMENT: &str = files!("environment");
/// It follows those two.
pub const LAYERS: &str = files!(
    "layers/block",
    "layers/specular",
    "layers/clearcoat",
    "layers/sheen",
    "layers/iridescence",
    "layers/anisotropy",
    "layers/transmission",
    "layers/distortion",
    "layers/reflection",
    "layers/surface"
);
/// So does this.
pub const SCRIPT: &str = files!("script", "script_program");
pub const SCRIPT_GEOMETRY: &str = files!("script_geometry");
pub const VOLUME: &str = files!("shadow_volume");
pub const SKY: &str = files!("pass", "environment", "sky");
pub const SCREEN: &str = files!("screen", "tone_mapping");

/// For a source that has so many samples.
pub fn screen(samples: u32) -> String {
    let kind = if samples > 1 { "texture_multisampled_2d" } else { "texture_2d" };
    format!("{SCREEN}const SAMPLES = {samples}i;\nalias Colors = {kind}<f32>;\nalias Ids = {kind}<u32>;\n")
}

#[derive(Default)]
pub struct Modules(Mutex<BTreeMap<Hash, wgpu::ShaderModule>>);

impl Modules {
    pub fn get(&self, device: &wgpu::Device, settings: &Settings, parts: &[&str]) -> wgpu::ShaderModule {
        let text = settings.shader.iter().fold(parts.concat(), |text, (from, to)| text.replace(from, to));
        let mut compiled = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let module = compiled.entry(Hash::of(text.as_bytes())).or_insert_with(|| {
            let source = wgpu::ShaderSource::Wgsl(text.into());
            device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
        });
        module.clone()
    }
}
