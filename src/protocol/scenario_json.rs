//! The JSON that another engine is handed: the scenario's own keys, with their defaults filled in.
//! Adapters depend on it: fields may be added, and any other change raises the version.

use std::path::Path;

use serde_json::{Map, Value, json};

use super::world_json::{self, number, shortest, vector};
use crate::diagnostic::Result;
use crate::disk::GENERATOR;
use crate::math::color::{to_linear, to_srgb};
use crate::math::{Affine, Vec3};
use crate::scene::{Actor, Aim, Camera, Carriage, Light, LightKind, Projection, Purpose, Scene};
use crate::suite::Case;
use crate::world::{Body, Character, World};

const VERSION: u32 = 1;

/// `render` is whether frames are wanted, and `gltf` is the scene to draw them from.
pub fn of(case: &Case, scene: &Scene, world: &World, render: bool, gltf: Option<&Path>) -> Result<String> {
    #[derive(serde::Serialize)]
    struct Described {
        version: u32,
        generator: &'static str,
        gltf: Option<String>,
        /// A map in the world's order, which a `Value` would sort.
        #[serde(serialize_with = "as_map")]
        joints: Vec<(String, Value)>,
        #[serde(flatten)]
        keys: Value,
    }
    let mut written = case.written()?;
    let poses = scene.world.start_poses();
    let placed = scene.pose(0, &poses, &scene.tracks_at(0), Purpose::Plain).placed;
    let own = |section: &str, name: &str| written[section][name].clone();

    let bodies: std::collections::BTreeMap<&str, &Body> =
        scene.world.bodies.iter().map(|body| (&*body.name, body)).collect();
    let entities = scene.actors.iter().filter(|actor| written["entities"].get(&*actor.name).is_some()).map(|actor| {
        (actor.name.to_string(), entity(own("entities", &actor.name), actor, bodies.get(&*actor.name).copied(), scene))
    });
    let lights = scene.lights.iter().map(|it| (it.name.clone(), light(own("lights", &it.name), it, &placed)));
    let cameras = scene.cameras.iter().filter(|_| render);
    let cameras = cameras.map(|it| (it.name.clone(), camera(own("cameras", &it.name), it, &placed)));
    let search = case.project.search.iter().filter_map(|folder| std::path::absolute(folder).ok());
    let mut settled = json!({
        "render": render,
        "search": Vec::from_iter(search.map(|folder| folder.to_string_lossy().into_owned())),
        "background": color(scene.background),
        "ambient": color(scene.ambient),
        "entities": Map::from_iter(entities),
        "lights": Map::from_iter(lights),
        "cameras": Map::from_iter(cameras),
    });
    for body in world.moving_bodies() {
        let nudge = body.pose.translation - bodies[&*body.name].pose.translation;
        if nudge != Vec3::ZERO
            && let Some(entity) = settled["entities"].get_mut(&body.name)
        {
            move_entity(entity, nudge);
        }
    }
    written = filled(written, json!({"timeline": [], "expect": [], "missing_textures": "error"}));
    let physics = world_json::of(world).map_err(|error| error.about(&case.path))?;
    let mut keys = filled(filled(physics, settled), written);
    let mut joints = keys.as_object_mut().and_then(|keys| keys.remove("joints")).unwrap_or_default();
    let described = Described {
        version: VERSION,
        generator: GENERATOR,
        gltf: gltf.map(|path| path.to_string_lossy().into_owned()),
        joints: world.joints.iter().map(|joint| (joint.name.clone(), joints[&joint.name].take())).collect(),
        keys,
    };
    Ok(serde_json::to_string(&described).expect("every map has text for keys") + "\n")
}

/// In a variation of the scene's world, a body may start elsewhere than its scenario says.
fn move_entity(entity: &mut Value, by: Vec3) {
    let Some(position) = entity["position"].as_array_mut() else { return };
    for (own, by) in position.iter_mut().zip(by.to_array()) {
        *own = json!(own.as_f64().unwrap_or_default() + f64::from(by));
    }
}

fn as_map<S: serde::Serializer>(entries: &[(String, Value)], serializer: S) -> std::result::Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
}

/// Gives a map the keys that it lacks. A default of `null` is none.
fn filled(mut written: Value, defaults: Value) -> Value {
    let Value::Object(defaults) = defaults else { return written };
    for (key, default) in defaults.into_iter().filter(|(_, default)| !default.is_null()) {
        if written[&key].is_null() {
            written[&key] = default;
        }
    }
    written
}

fn color(linear: Vec3) -> [f64; 3] {
    linear.to_array().map(|channel| shortest(to_srgb(channel), |srgb| to_linear(srgb) == channel))
}

/// `body` is the one of its name, if it is one body.
fn entity(written: Value, actor: &Actor, body: Option<&Body>, scene: &Scene) -> Value {
    let (is_shape, is_model) = (!written["shape"].is_null(), !written["model"].is_null());
    let kind = body.map(|body| world_json::motion(body.motion)).filter(|&kind| matches!(kind, "dynamic" | "kinematic"));
    let is_plain = written["mass"].is_null() && written["character"].is_null() && (!is_model || body.is_some());
    let is_flexible = ["rope", "cloth"].iter().any(|form| !written["shape"][form].is_null());
    let (mass, surface) = (body.and_then(Body::mass), body.and_then(world_json::surface));
    let moving = body.filter(|_| kind.is_some());
    let defaults = json!({
        "position": [0, 0, 0],
        "rotation": [0, 0, 0],
        "scale": 1,
        "casts_shadow": true,
        "body": kind.or((is_plain && !is_flexible).then_some("fixed")),
        "mass": mass.map(|mass| number(mass.kg)),
        "friction": surface.map(|surface| number(surface.friction)),
        "restitution": surface.map(|surface| number(surface.restitution)),
        "velocity": moving.map(|_| [0, 0, 0]),
        "spin": moving.map(|_| [0, 0, 0]),
    });
    let mut entity = filled(written, defaults);
    if entity["scale"].is_number() {
        entity["scale"] = Value::Array(vec![entity["scale"].take(); 3]);
    }
    if let Some(mass) = mass {
        entity["damping"] = world_json::damping(mass);
    }
    let is_own = |own: &&Character| body.is_some_and(|body| body.name == scene.world.bodies[own.body.0].name);
    if let Some(character) = scene.world.characters.iter().find(is_own) {
        entity["character"] = world_json::character(character);
    }
    let part = scene.nodes[actor.nodes.clone()].iter().find_map(|node| node.parts_at(0).first());
    if let Some(material) = part.map(|part| &part.material).filter(|_| is_shape) {
        let defaults = json!({
            "color": color(material.color.truncate()),
            "roughness": number(material.roughness),
            "metallic": number(material.metallic),
            "unlit": material.unlit,
            "double_sided": material.double_sided,
        });
        entity["material"] = filled(entity["material"].take(), defaults);
    }
    entity
}

/// One that a model brings is given where it is at step 0.
fn light(written: Value, light: &Light, placed: &[Affine]) -> Value {
    let place = match light.placed(placed).kind {
        LightKind::Directional { direction } => json!({"type": "directional", "direction": vector(direction)}),
        LightKind::Point { position, range_m } => {
            json!({"type": "point", "position": vector(position), "range": range_m.map(number)})
        }
        LightKind::Spot { position, range_m, direction, cone_deg, .. } => json!({
            "type": "spot", "position": vector(position), "range": range_m.map(number),
            "direction": vector(direction), "angle": number(cone_deg),
        }),
    };
    let emission = json!({"color": color(light.color), "intensity": number(light.intensity), "shadows": light.shadows});
    filled(filled(written, place), emission)
}

fn camera(mut written: Value, camera: &Camera, placed: &[Affine]) -> Value {
    written["frames"] = json!(camera.frames);
    let lens = match camera.projection {
        Projection::Perspective { vertical_fov_deg } => json!({"fov": number(vertical_fov_deg)}),
        Projection::Orthographic { height_m } => json!({"orthographic": number(height_m)}),
    };
    let place = match camera.aim {
        Aim::Placed { position, look_at, carriage: Carriage::Rides(node) } => {
            let [position, look_at] = [position, look_at].map(|point| vector(placed[node.0].transform_point3(point)));
            json!({"position": position, "look_at": look_at})
        }
        _ => Value::Null,
    };
    let near = camera.near_m.or(matches!(camera.aim, Aim::Placed { .. }).then_some(crate::view::USUAL_NEAR_M));
    let rest = json!({"size": camera.size, "samples": camera.samples, "near": near.map(number)});
    [lens, place, rest].into_iter().fold(written, filled)
}
