//! The lights (KHR_lights_punctual) and cameras that nodes carry.

use std::f32::consts::{FRAC_PI_4, PI};

use gltf::json::Node;
use serde::Deserialize;

use super::document::Document;
use crate::diagnostic::Result;
use crate::import::text;
use crate::math::Vec3;
use crate::scene::{Light, LightKind, Model, ModelCamera, Projection};

const LIGHTS: &str = "KHR_lights_punctual";
const LUMENS_A_WATT: f32 = 683.0;

#[derive(Default, Deserialize)]
pub struct Lights {
    lights: Vec<Punctual>,
}

#[derive(Deserialize)]
struct Punctual {
    #[serde(rename = "type")]
    kind: Kind,
    color: Option<[f32; 3]>,
    intensity: Option<f32>,
    range: Option<f32>,
    #[serde(default)]
    spot: Spot,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Directional,
    Point,
    Spot,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Spot {
    inner_cone_angle: Option<f32>,
    outer_cone_angle: Option<f32>,
}

#[derive(Deserialize)]
struct Choice {
    light: usize,
}

impl Lights {
    pub fn read(document: &Document) -> Result<Self> {
        Ok(document.extension(&document.root.extensions, LIGHTS)?.unwrap_or_default())
    }

    pub fn of(&self, document: &Document, node: &Node, name: &str) -> Result<Option<Light>> {
        let Some(Choice { light }) = document.extension(&node.extensions, LIGHTS)? else { return Ok(None) };
        let missing = || document.error(format!("it refers to light {light}, which does not exist"));
        let light = self.lights.get(light).ok_or_else(missing)?;
        let (position, direction, range_m) = (Vec3::ZERO, -Vec3::Z, light.range.filter(|&range| range > 0.0));
        let outer_rad = light.spot.outer_cone_angle.unwrap_or(FRAC_PI_4).clamp(1e-4, PI / 2.0);
        let core = (light.spot.inner_cone_angle.unwrap_or(0.0) / outer_rad).clamp(0.0, 1.0);
        Ok(Some(Light {
            name: name.to_owned(),
            kind: match light.kind {
                Kind::Directional => LightKind::Directional { direction },
                Kind::Point => LightKind::Point { position, range_m },
                Kind::Spot => {
                    LightKind::Spot { position, range_m, direction, cone_deg: 2.0 * outer_rad.to_degrees(), core }
                }
            },
            color: light.color.map_or(Vec3::ONE, Vec3::from).clamp(Vec3::ZERO, Vec3::ONE),
            // It takes π lux to make a white matte surface white.
            intensity: light.intensity.unwrap_or(1.0).max(0.0) / PI,
            // glTF's lights cast none, so authors put them inside their lamps.
            shadows: false,
            node: None,
        }))
    }
}

/// Blender makes a watt 683 lumens, and a viewer makes up for that by its exposure. So where a file's lights would white out
/// all that they fall on, they are taken to be in those units.
pub fn expose(document: &Document, model: &mut Model) {
    if model.lights.is_empty() {
        return;
    }
    let Some(bounds) = model.bounds() else { return };
    let (placed, radius_m) = (model.rest_pose(), bounds.size().length() / 2.0);
    let at_model = |(node, light): &(usize, Light)| match light.kind {
        LightKind::Directional { .. } => light.intensity,
        _ => {
            light.intensity
                / bounds.centre().distance_squared(placed[*node].translation.into()).max(radius_m * radius_m)
        }
    };
    let generator = document.root.asset.generator.as_deref().unwrap_or_default();
    let version = generator.strip_prefix("Khronos glTF Blender I/O v").and_then(text::version_in);
    // Its exporter has had that factor since 3.4, and can be told to leave it out.
    // The limits are in multiples of the light that makes a white surface white.
    let too_bright = if version.is_some_and(|version| version >= [3, 4]) { 2.0 } else { 100.0 };
    if model.lights.iter().any(|light| at_model(light) > too_bright) {
        model.lights.iter_mut().for_each(|(_, light)| light.intensity /= LUMENS_A_WATT);
    }
}

/// `place` is the node's in the model.
pub fn camera(document: &Document, node: &Node, place: usize) -> Result<Option<ModelCamera>> {
    let Some(index) = node.camera else { return Ok(None) };
    let camera = document.get("camera", index)?;
    let (projection, near_m) = match (&camera.perspective, &camera.orthographic) {
        (Some(lens), _) => {
            (Projection::Perspective { vertical_fov_deg: lens.yfov.to_degrees().clamp(0.01, 179.0) }, lens.znear)
        }
        (_, Some(lens)) => {
            (Projection::Orthographic { height_m: (2.0 * lens.ymag.abs()).clamp(1e-6, 1e6) }, lens.znear)
        }
        _ => return Err(document.error(format!("camera {index} has no projection"))),
    };
    Ok(Some(ModelCamera { node: place, projection, near_m: near_m.clamp(1e-6, 1e6) }))
}
