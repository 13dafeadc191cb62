//! Puts a draw list into words, for a golden to keep and a verdict to quote.
//! Properties are named as in a scenario, and left out when they have their usual value.

use std::collections::BTreeMap;

use super::draw_list::{Draw, DrawList};
use crate::capture::{DrawItem, ItemKind};
use crate::math::color::to_srgb;
use crate::math::{Mat3, Vec3};
use crate::scene::{Light, LightKind, Projection, Sampler, TextureUse};

impl DrawList<'_> {
    /// The meshes come in the order of their object IDs.
    pub fn describe(&self) -> Vec<DrawItem> {
        let scene = [("background", color(self.background)), ("ambient", color(self.ambient))];
        let mut items = vec![item(ItemKind::Scene, "scene", scene.map(Some)), self.describe_camera()];
        items.extend(self.lights.iter().map(describe_light));

        let mut uses: BTreeMap<(&str, &str), u32> = BTreeMap::new();
        for draw in &self.draws {
            let nth = uses.entry((&draw.node.entity, &draw.node.name)).or_default();
            let part = if *nth == 0 { draw.node.name.clone() } else { format!("{}[{nth}]", draw.node.name) };
            *nth += 1;
            items.push(DrawItem { part, ..describe_mesh(draw) });
        }
        items
    }

    fn describe_camera(&self) -> DrawItem {
        let camera = self.camera;
        let projection = match camera.projection {
            Projection::Perspective { vertical_fov_deg } => ("fov", vertical_fov_deg.to_string()),
            Projection::Orthographic { height_m } => ("orthographic", height_m.to_string()),
        };
        let properties = [
            ("position", vector(self.view.position)),
            ("look_at", vector(camera.look_at + (self.view.position - camera.position))),
            ("near", camera.near_m.to_string()),
            ("size", format!("{:?}", camera.size)),
            projection,
        ];
        item(ItemKind::Camera, &camera.name, properties.map(Some))
    }
}

fn describe_light(light: &Light) -> DrawItem {
    let (kind, position, direction, range_m, cone_deg) = match light.kind {
        LightKind::Directional { direction } => ("directional", None, Some(direction), None, None),
        LightKind::Point { position, range_m } => ("point", Some(position), None, range_m, None),
        LightKind::Spot { position, range_m, direction, cone_deg } => {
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
    ];
    item(ItemKind::Light, &light.name, properties)
}

fn describe_mesh(draw: &Draw) -> DrawItem {
    let (material, axes) = (&draw.part.material, Mat3::from(draw.to_world.matrix3));
    let properties = [
        Some(("mesh", draw.part.mesh.hash().to_string())),
        Some(("position", vector(draw.to_world.translation.into()))),
        (axes != Mat3::IDENTITY).then(|| ("axes", numbers(axes.to_cols_array()))),
        Some(("color", color(material.color.truncate()))),
        material.color_texture.as_ref().map(|used| ("texture", texture(used))),
        Some(("metallic", material.metallic.to_string())),
        Some(("roughness", material.roughness.to_string())),
        material.metallic_roughness_texture.as_ref().map(|used| ("metallic_roughness_texture", texture(used))),
        material.unlit.then(|| ("unlit", true.to_string())),
        material.double_sided.then(|| ("double_sided", true.to_string())),
        (!draw.node.casts_shadow).then(|| ("casts_shadow", false.to_string())),
    ];
    item(ItemKind::Mesh, &draw.node.entity, properties)
}

fn item<const N: usize>(kind: ItemKind, name: &str, properties: [Option<(&str, String)>; N]) -> DrawItem {
    let properties = properties.into_iter().flatten().map(|(key, value)| (key.to_owned(), value)).collect();
    DrawItem { kind, name: name.to_owned(), part: String::new(), properties }
}

fn texture(used: &TextureUse) -> String {
    let Sampler { wrap: [u, v], filter } = used.sampler;
    format!("{} {u:?} {v:?} {filter:?}", used.texture.hash).to_lowercase()
}

/// In sRGB, rounded so that it reads as it was written. The rounding is a fortieth of a level.
fn color(linear: Vec3) -> String {
    numbers(linear.to_array().map(|channel| (to_srgb(channel) * 1e4).round() / 1e4))
}

fn vector(vector: Vec3) -> String {
    numbers(vector.to_array())
}

fn numbers<const N: usize>(numbers: [f32; N]) -> String {
    // Adding zero turns -0 into 0.
    format!("[{}]", numbers.map(|number| (number + 0.0).to_string()).join(", "))
}
