//! The `lights` section.

use super::Context;
use crate::diagnostic::Result;
use crate::math::Vec3;
use crate::scenario::file;
use crate::scenario::values::Named;
use crate::scenario::yaml::At;
use crate::scene::{Light, LightKind};

pub fn build(context: &Context, named: &Named<file::Light>) -> Result<Vec<Light>> {
    let light = |(name, light): &(At<String>, file::Light)| {
        Ok(Light {
            name: name.value.clone(),
            kind: kind_of(context, name, light)?,
            color: light.color.map_or(Vec3::ONE, |color| color.0),
            intensity: light.intensity.map_or(1.0, Into::into),
            shadows: light.shadows.unwrap_or(true),
        })
    };
    named.0.iter().map(light).collect()
}

fn kind_of(context: &Context, name: &At<String>, light: &file::Light) -> Result<LightKind> {
    let needs = |key| context.error(name.span, format!("`{}` needs the key `{key}`", **name));
    let position = || light.position.map(|position| position.get()).ok_or_else(|| needs("position"));
    let direction = || light.direction.map(|direction| direction.0).ok_or_else(|| needs("direction"));
    let range_m = light.range.map(|range| range.0);
    Ok(match light.kind {
        file::LightKind::Directional => {
            let direction = direction()?;
            context.refuse("position", &light.position, "on a directional light")?;
            context.refuse("range", &light.range, "on a directional light")?;
            context.refuse("angle", &light.angle, "on a directional light")?;
            LightKind::Directional { direction }
        }
        file::LightKind::Point => {
            let position = position()?;
            context.refuse("direction", &light.direction, "on a point light")?;
            context.refuse("angle", &light.angle, "on a point light")?;
            LightKind::Point { position, range_m }
        }
        file::LightKind::Spot => {
            let cone_deg = light.angle.map_or(90.0, |angle| angle.0);
            LightKind::Spot { position: position()?, range_m, direction: direction()?, cone_deg }
        }
    })
}
