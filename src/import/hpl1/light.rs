//! Lights, whose settings are in their nodes' names and scales, in `.lnt` files, and in an entity's `LIGHT`.

use std::path::Path;

use super::files::{find, open};
use super::keys;
use crate::diagnostic::{Diagnostic, Result};
use crate::import::xml::Element;
use crate::import::{Importer, markers};
use crate::math::Vec3;
use crate::math::color::linear_rgb;
use crate::scene::{Light, LightKind};

/// About the size of a room. A range of 200 m is how a map asks for even light, and ours would be blinding nearby.
const FURTHEST_MATCH_M: f32 = 5.0;

/// A point or spot light of the file `from`, under the name `[dynamic_][FILE_]NAME`. `None` if it has no range.
pub fn light(
    from: &Path,
    mut light: Light,
    scale: Vec3,
    importer: &mut Importer,
    locate: impl FnOnce(Diagnostic) -> Diagnostic,
) -> Result<Option<Light>> {
    let mut words = markers::words_of(&light.name);
    light.name = words.pop().unwrap_or(light.name);
    light.shadows = matches!(light.kind, LightKind::Point { .. }) && scale.z >= 0.1;
    set_range(&mut light, scale.x);
    let is_dynamic = words.first().is_some_and(|first| first.eq_ignore_ascii_case("dynamic"));
    let file = if is_dynamic { &words[1..] } else { &words[..] }.join("_");
    if !file.is_empty() {
        match find(from, "light's file", &format!("{file}.lnt"), importer) {
            Ok(path) => {
                open(&path, importer, |root, importer| refine(&mut light, root.needed_child("MAIN")?, importer))?
            }
            Err(missing) => importer.warn(locate(missing)),
        }
    }
    Ok(Some(light).filter(|light| light.intensity.is_normal()))
}

fn refine(light: &mut Light, main: Element, importer: &mut Importer) -> Result<()> {
    light.shadows = keys::flag(main, "CastsShadows", light.shadows);
    let images = ["ProjectionImage", "FalloffImage"].into_iter().filter(|name| keys::text(main, name).is_some());
    let images: Vec<String> = images.map(|name| format!("`{name}`")).collect();
    if !images.is_empty() {
        importer.warn(main.error(format!("this light shines without its {}", images.join(" or "))));
    }
    Ok(())
}

/// Lays an entity file's `LIGHT` over one of its model's.
pub fn amend(light: &mut Light, keys: Element) -> Result<()> {
    light.shadows = keys::flag(keys, "CastShadows", light.shadows);
    if keys.attribute("Color").is_some() {
        light.color = linear_rgb(keys::numbers(keys, "Color", 1.0)?.map(|share| share.clamp(0.0, 1.0)));
    }
    if keys.attribute("Attenuation").is_some() {
        set_range(light, keys::amount(keys, "Attenuation", 0.0)?);
    }
    if let LightKind::Spot { cone_deg, .. } = &mut light.kind {
        *cone_deg = keys::amount(keys, "FOV", cone_deg.to_radians())?.to_degrees().clamp(0.01, 179.0);
    }
    Ok(())
}

/// HPL1's lights fade evenly to their range, which leaves a quarter of the light half way. Ours are made to agree there,
/// or sooner.
fn set_range(light: &mut Light, reach_m: f32) {
    if let LightKind::Point { range_m, .. } | LightKind::Spot { range_m, .. } = &mut light.kind {
        let left = (1.0 - FURTHEST_MATCH_M / reach_m.abs()).max(0.5);
        let at_m = (reach_m.abs() / 2.0).min(FURTHEST_MATCH_M);
        (*range_m, light.intensity) = (Some(reach_m.max(1e-6)), at_m * at_m * left * left);
    }
}
