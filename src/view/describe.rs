//! Puts a draw list into words, for a golden to keep and a verdict to quote.
//! Properties are named as in a scenario, and left out when they have their usual value.

use std::collections::BTreeMap;

use super::describe_script::{self, numbers};
use super::draw::Draw;
use super::draw_list::View;
use crate::capture::{DrawItem, ItemKind};
use crate::math::color::to_srgb;
use crate::math::{Mat3, Vec3, Vec4};
use crate::scene::{
    Aim, Carriage, Environment, Light, LightKind, Material, Projection, Sampler, Slot, TextureUse, ToneMapping,
    Transparency, UvTransform,
};

type Property = Option<(&'static str, String)>;

impl View<'_> {
    /// The meshes come in the order of their object IDs.
    pub(crate) fn describe(&self) -> Vec<DrawItem> {
        let scene = [("background", color(self.background)), ("ambient", color(self.ambient))];
        let maps = ["light_map", "ambient_map"].into_iter().zip(self.light_maps);
        let maps = maps.map(|(key, map)| map.as_ref().map(|map| (key, map.hash.to_string())));
        let properties =
            scene.map(Some).into_iter().chain(maps).chain(self.environment.into_iter().flat_map(describe_environment));
        let mut items = vec![item(ItemKind::Scene, "scene", properties), self.describe_camera()];
        items.extend(self.lights.iter().map(describe_light));
        items.extend(self.sounds.iter().map(|&(name, sound, position)| {
            item(ItemKind::Sound, name, [Some(("sound", sound.to_owned())), Some(("position", vector(position)))])
        }));

        let mut uses: BTreeMap<(&str, &str), u32> = BTreeMap::new();
        for draw in &self.draws {
            let nth = uses.entry((draw.entity, draw.node)).or_default();
            let part = if *nth == 0 { draw.node.to_owned() } else { format!("{}[{nth}]", draw.node) };
            *nth += 1;
            let mut item = DrawItem { part, ..describe_mesh(draw) };
            item.properties
                .extend(draw.material.script.iter().flat_map(|script| describe_script::words(script, self.time_s)));
            items.push(item);
        }
        items
    }

    fn describe_camera(&self) -> DrawItem {
        let camera = self.camera;
        let projection = match camera.projection {
            Projection::Perspective { vertical_fov_deg } => ("fov", vertical_fov_deg.to_string()),
            Projection::Orthographic { height_m } => ("orthographic", height_m.to_string()),
        };
        let (viewpoint, views) = (&self.frustum.viewpoint, camera.debug.iter().map(|view| view.word()));
        let properties = [
            Some(("position", vector(viewpoint.position))),
            Some(("look_at", vector(viewpoint.look_at))),
            matches!(camera.aim, Aim::Placed { carriage: Carriage::Rides(_), .. })
                .then(|| ("up", vector(viewpoint.axes[1]))),
            Some(("near", viewpoint.near_m.to_string())),
            Some(("size", format!("{:?}", camera.size))),
            Some(projection),
            unusual("samples", camera.samples, 1),
            unusual("exposure", camera.exposure, 1.0),
            (camera.tone_mapping == ToneMapping::Neutral).then(|| ("tone_mapping", "neutral".to_owned())),
            unusual("debug", views.collect::<Vec<_>>().join(", "), String::new()),
        ];
        item(ItemKind::Camera, &camera.name, properties)
    }
}

fn describe_environment(environment: &Environment) -> [Property; 4] {
    [
        Some(("environment", environment.panorama.hash.to_string())),
        unusual("environment intensity", environment.intensity, 1.0),
        unusual("environment rotation", environment.rotation_rad.to_degrees(), 0.0),
        unusual("environment visible", environment.is_visible, false),
    ]
}

fn describe_light(light: &Light) -> DrawItem {
    let (kind, position, direction, range_m, cone_deg) = match light.kind {
        LightKind::Directional { direction } => ("directional", None, Some(direction), None, None),
        LightKind::Point { position, range_m } => ("point", Some(position), None, range_m, None),
        LightKind::Spot { position, range_m, direction, cone_deg, .. } => {
            ("spot", Some(position), Some(direction), range_m, Some(cone_deg))
        }
    };
    let properties = [
        Some(("type", kind.to_owned())),
        Some(("color", color(light.color))),
        Some(("intensity", light.intensity.to_string())),
        Some(("shadows", light.shadows.to_string())),
        position.map(|position| ("position", vector(position))),
        direction.map(|direction| ("direction", vector(direction))),
        range_m.map(|range| ("range", range.to_string())),
        cone_deg.map(|cone| ("angle", cone.to_string())),
        match light.kind {
            LightKind::Spot { core, .. } => unusual("core", core, Light::USUAL_CORE),
            _ => None,
        },
    ];
    item(ItemKind::Light, &light.name, properties)
}

fn describe_mesh(draw: &Draw) -> DrawItem {
    let axes = Mat3::from(draw.to_world.matrix3);
    let properties = [
        Some(("mesh", draw.mesh.hash().to_string())),
        Some(("position", vector(draw.to_world.translation.into()))),
        (axes != Mat3::IDENTITY).then(|| ("axes", numbers(axes.to_cols_array()))),
        draw.to_drawn.map(|drawn| ("draw_transform", numbers(drawn.to_cols_array()))),
        unusual("casts_shadow", draw.casts_shadow, true),
    ];
    item(ItemKind::Mesh, draw.entity, properties.into_iter().chain(describe_material(&draw.material)))
}

fn describe_material(material: &Material) -> impl Iterator<Item = Property> {
    let usual = Material::default();
    let mut samplings: Vec<String> = material.textures.iter().flatten().map(sampling).collect();
    samplings.dedup();
    let tint =
        |key, tint: Vec4, usual: Vec4| (tint.truncate() != usual.truncate()).then(|| (key, color(tint.truncate())));
    let properties = [
        Some(("color", color(material.color.truncate()))),
        Some(("metallic", material.metallic.to_string())),
        Some(("roughness", material.roughness.to_string())),
        unusual("alpha", material.color.w * material.modulation.w, 1.0),
        unusual("transparency", material.transparency.word(), Transparency::Opaque.word()),
        unusual("alpha_cutoff", material.alpha_cutoff, usual.alpha_cutoff),
        tint("emissive", material.emissive.extend(1.0), Vec4::ZERO),
        unusual("emissive_strength", material.emissive_strength, usual.emissive_strength),
        unusual("sampling", samplings.join("; "), String::new()),
        tint("player_color", material.player_color.extend(1.0), Vec4::ONE),
        tint("modulation", material.modulation, Vec4::ONE),
        unusual("mod2", material.mod2, false),
        unusual("normal_scale", material.normal_scale, usual.normal_scale),
        unusual("occlusion_strength", material.occlusion_strength, usual.occlusion_strength),
        unusual("unlit", material.unlit, false),
        unusual("double_sided", material.double_sided, false),
        material.distortion.map(|distortion| ("distortion", distortion.words())),
    ];
    let mut layers = material.layers;
    let layers =
        Vec::from_iter(layers.unusual(0.0).into_iter().map(|(key, values)| Some((key, layer_value(key, values)))));
    properties
        .into_iter()
        .chain(layers)
        .chain(Slot::ALL.map(|slot| material.texture(slot).map(|used| (slot.key(), used.texture.hash.to_string()))))
}

/// In a scenario's units.
fn layer_value(key: &str, values: &[f32]) -> String {
    match *values {
        [angle] if key.ends_with("rotation") => angle.to_degrees().to_string(),
        [number] => number.to_string(),
        [least, most] => numbers([least, most]),
        _ => color(Vec3::from_slice(values)),
    }
}

fn unusual<T: PartialEq + ToString>(key: &'static str, value: T, usual: T) -> Property {
    (value != usual).then(|| (key, value.to_string()))
}

fn item(kind: ItemKind, name: &str, properties: impl IntoIterator<Item = Property>) -> DrawItem {
    let properties = properties.into_iter().flatten().map(|(key, value)| (key.to_owned(), value)).collect();
    DrawItem { kind, name: name.to_owned(), part: String::new(), properties }
}

fn sampling(used: &TextureUse) -> String {
    let (Sampler { wrap: [u, v], magnify, minify, mipmaps }, usual) = (used.sampler, Sampler::default());
    let words = [
        (([u, v], magnify) != (usual.wrap, usual.magnify)).then(|| format!("{u:?} {v:?} {magnify:?}")),
        ((minify, mipmaps) != (usual.minify, usual.mipmaps)).then(|| format!("{minify:?} {mipmaps:?}")),
        (used.uv_set != 0).then(|| format!("uv{}", used.uv_set)),
        (used.transform != UvTransform::default()).then(|| used.transform.rows().map(vector).concat()),
    ];
    words.into_iter().flatten().collect::<Vec<_>>().join(" ").to_lowercase()
}

/// In sRGB, rounded so that it reads as it was written. The rounding is a fortieth of a level.
fn color(linear: Vec3) -> String {
    numbers(linear.to_array().map(|channel| (to_srgb(channel) * 1e4).round() / 1e4))
}

fn vector(vector: Vec3) -> String {
    numbers(vector.to_array())
}
