//! The lights and cameras that nodes carry.

use std::f32::consts::PI;

use super::document::{Document, leading, setting};
use super::rules::Rules;
use super::tree::Node;
use crate::diagnostic::Result;
use crate::import::xml::Element;
use crate::import::{Importer, hpl1};
use crate::math::Vec3;
use crate::math::color::linear_rgb;
use crate::scene::{Light, LightKind, ModelCamera, Projection};

/// `None` for an ambient one. `distance_m` is how far its node is from the origin.
pub fn light(
    document: &Document,
    rules: &Rules,
    (node, light): (&Node, Element),
    distance_m: f32,
    importer: &mut Importer,
) -> Result<Option<Light>> {
    let common = light.child("technique_common").and_then(|common| common.children().next());
    let word = common.map_or(light.attribute("type").unwrap_or("POINT"), Element::name).to_ascii_lowercase();
    let number = |name| setting(light, name).and_then(leading).map(|[own]| own.max(0.0));
    let written = setting(light, "color").and_then(leading).map_or(Vec3::ONE, Vec3::from).max(Vec3::ZERO);
    let cone_deg = number("falloff_angle").or(number("angle")).unwrap_or(180.0).clamp(0.01, 179.0);
    let (position, direction) = (Vec3::ZERO, rules.turn * -Vec3::Z);
    let kind = match &*word {
        "point" => LightKind::Point { position, range_m: None },
        "spot" => LightKind::Spot { position, range_m: None, direction, cone_deg, core: Light::USUAL_CORE },
        "directional" => LightKind::Directional { direction },
        _ => return Ok(None),
    };
    let brightest = written.max_element().max(1.0);
    let is_blender = document.tool().contains("blender");
    let color = if is_blender { written / brightest } else { linear_rgb((written / brightest).into()) };
    // As in glTF, nothing says that they cast shadows, so authors put them inside their lamps.
    let mut light =
        Light { name: node.name().to_owned(), kind, color, intensity: brightest, shadows: false, node: None };
    if word == "directional" {
        // Since 2.8, Blender's sun is in watts a square metre, of which π make a white surface white.
        if document.blender_version().is_some_and(|version| version >= [2, 80]) {
            light.intensity /= PI;
        }
        return Ok(Some(light));
    }
    if rules.is_native {
        let scale = (rules.turn * node.light_scale).abs();
        return hpl1::light(document.path, light, scale, importer, |warning| node.element.locate(warning));
    }
    light.intensity *= if is_blender && brightest > 1.0 {
        // Its colour is in watts.
        1.0 / (4.0 * PI * PI)
    } else {
        // Ours fall off with the square of distance, so they can agree with the file's at only one: the origin's.
        let reach_m = distance_m.max(1.0);
        let units = reach_m / rules.unit_m;
        let constant = number("constant_attenuation").unwrap_or(1.0);
        let linear = number("linear_attenuation").unwrap_or(0.0);
        let quadratic = number("quadratic_attenuation").unwrap_or(0.0);
        let divisor = constant + linear * units + quadratic * units * units;
        reach_m * reach_m / if divisor > 0.0 { divisor } else { 1.0 }
    };
    Ok(Some(light).filter(|light| light.intensity.is_finite()))
}

/// `node` is the one whose -Z it looks along.
pub fn camera(rules: &Rules, camera: Element, node: usize) -> ModelCamera {
    let number = |name| setting(camera, name).and_then(leading).map(|[own]| own).filter(|&own| own > 0.0);
    let aspect = number("aspect_ratio").unwrap_or(1.0);
    let projection = match number("ymag").or(number("xmag").map(|half_width| half_width / aspect)) {
        Some(half_height) => Projection::Orthographic { height_m: (2.0 * half_height * rules.unit_m).clamp(1e-6, 1e6) },
        None => {
            let of_width =
                |xfov: f32| 2.0 * libm::atanf(libm::tanf(xfov.min(179.0).to_radians() / 2.0) / aspect).to_degrees();
            let fov_deg = number("yfov").or(number("xfov").map(of_width)).unwrap_or(50.0);
            Projection::Perspective { vertical_fov_deg: fov_deg.clamp(0.01, 179.0) }
        }
    };
    ModelCamera { node, projection, near_m: number("znear").map_or(0.05, |near| near * rules.unit_m).clamp(1e-6, 1e6) }
}
