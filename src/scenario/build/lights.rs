//! The `lights` section, the environment, and the lights that models bring.

use super::Context;
use super::entities::Entities;
use super::staging::{carrier, name_at_node};
use crate::diagnostic::Result;
use crate::disk::Inputs;
use crate::import;
use crate::math::Vec3;
use crate::scenario::file;
use crate::scenario::yaml::At;
use crate::scene::{Environment, Light, LightKind, Panorama};

/// In name order. Without the section or an environment there are the default lights, beside those of models.
pub fn build(context: &Context, file: &file::Scenario, entities: &Entities) -> Result<Vec<Light>> {
    let named = file.lights.as_ref();
    let mut lights = if named.is_some() || file.environment.is_some() { Vec::new() } else { Light::defaults() };
    for actor in entities.actors.iter().filter(|actor| !actor.model.lights.is_empty()) {
        if file.entities.get(&actor.name).and_then(|keys| keys.own_lights).is_some_and(|shine| !*shine) {
            continue;
        }
        let of_model = |(node, light): &(usize, Light)| Light {
            name: if actor.model.conventions.lights_have_names {
                format!("{}_{}", actor.name, light.name)
            } else {
                name_at_node(actor, *node)
            },
            node: Some(actor.node_of(*node)),
            ..light.clone()
        };
        lights.extend(actor.model.lights.iter().map(of_model));
    }
    let of_models = lights.len();
    for (name, keys) in named.iter().flat_map(|named| &named.0) {
        let mut namesakes = lights[..of_models].iter_mut().filter(|light| light.name == **name).peekable();
        match (keys.kind, namesakes.peek()) {
            (Some(kind), None) => lights.push(own_light(context, name, kind, keys, entities)?),
            (None, Some(_)) => {
                let because = "on a model's light";
                context.refuse("position", &keys.position, because)?;
                context.refuse("direction", &keys.direction, because)?;
                context.refuse("range", &keys.range, because)?;
                context.refuse("angle", &keys.angle, because)?;
                context.refuse("parent", &keys.parent, because)?;
                context.refuse("bone", &keys.bone, because)?;
                namesakes.for_each(|light| adjust(light, keys));
            }
            (Some(_), Some(_)) => {
                let error = context.error(name.span, format!("a model already has a light `{}`", **name));
                return Err(error.help("rename this one, or leave out its `type` to change that one"));
            }
            (None, None) => return Err(context.needs(name, "type")),
        }
    }
    lights.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(lights)
}

pub fn environment(context: &Context, file: &file::Scenario, inputs: &mut Inputs) -> Result<Option<Environment>> {
    let Some(file::Environment(keys)) = &file.environment else { return Ok(None) };
    let panorama = match keys.image.as_ref().filter(|image| image.as_str() != file::Environment::NEUTRAL) {
        Some(image) => import::load_panorama(&context.path(image)?, inputs).map_err(|error| {
            error.at(context.source.place(image.span)).more_help("`neutral` is an environment that needs no file")
        })?,
        None => Panorama::neutral(),
    };
    Ok(Some(Environment {
        panorama,
        intensity: keys.intensity.map_or(1.0, Into::into),
        rotation_rad: keys.rotation.map_or(0.0, |degrees| degrees.0.to_radians()),
        is_visible: keys.visible.unwrap_or(false),
    }))
}

fn own_light(
    context: &Context,
    name: &At<String>,
    kind: file::LightKind,
    keys: &file::Light,
    entities: &Entities,
) -> Result<Light> {
    if keys.parent.is_none() {
        context.refuse("bone", &keys.bone, "without a `parent`")?;
    }
    let node = keys.parent.as_ref().map(|parent| carrier(context, entities, parent, &keys.bone)).transpose()?;
    let kind = kind_of(context, name, kind, keys)?;
    let mut light = Light { name: name.value.clone(), kind, color: Vec3::ONE, intensity: 1.0, shadows: true, node };
    adjust(&mut light, keys);
    Ok(light)
}

fn adjust(light: &mut Light, keys: &file::Light) {
    light.color = keys.color.map_or(light.color, |color| color.0);
    light.intensity = keys.intensity.map_or(light.intensity, Into::into);
    light.shadows = keys.shadows.unwrap_or(light.shadows);
}

fn kind_of(context: &Context, name: &At<String>, kind: file::LightKind, light: &file::Light) -> Result<LightKind> {
    let needs = |key| context.needs(name, key);
    let position = || light.position.map(|position| position.get()).ok_or_else(|| needs("position"));
    let direction = || light.direction.map(|direction| direction.0).ok_or_else(|| needs("direction"));
    let range_m = light.range.map(|range| range.0);
    Ok(match kind {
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
            LightKind::Spot {
                position: position()?,
                range_m,
                direction: direction()?,
                cone_deg,
                core: Light::USUAL_CORE,
            }
        }
    })
}
