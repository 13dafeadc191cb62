//! Builds models from flat-coloured blocks and turned shapes, and gives them markers.

use std::collections::BTreeMap;
use std::f32::consts::PI;

use glamx::{Affine3A, Quat, Vec3};
use serde_json::{Value, json};

use crate::glb::{Glb, Surface};

/// An sRGB colour, as 0xRRGGBB.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Paint {
    Matte(u32),
    Gloss(u32),
    Unlit(u32),
}

pub type Part = (Surface, Paint);

pub struct Model {
    pub glb: Glb,
    materials: BTreeMap<Paint, usize>,
}

impl Model {
    pub fn new() -> Self {
        Self { glb: Glb::new(), materials: BTreeMap::new() }
    }

    /// Parts of one paint become one primitive.
    pub fn mesh(&mut self, parts: impl IntoIterator<Item = Part>) -> usize {
        let mut merged = BTreeMap::<Paint, Surface>::new();
        for (surface, paint) in parts {
            merged.entry(paint).or_default().triangles.extend(surface.triangles);
        }
        let parts: Vec<_> = merged.into_iter().map(|(paint, surface)| (surface, self.material(paint))).collect();
        self.glb.mesh(&parts)
    }

    pub fn instance(&mut self, parent: Option<usize>, name: &str, place: Affine3A, mesh: usize) -> usize {
        let mut node = node(name, place);
        node["mesh"] = mesh.into();
        self.glb.node(parent, node)
    }

    /// A node with a mesh of its own.
    pub fn solid(
        &mut self,
        parent: Option<usize>,
        name: &str,
        place: Affine3A,
        parts: impl IntoIterator<Item = Part>,
    ) -> usize {
        let mesh = self.mesh(parts);
        self.instance(parent, name, place, mesh)
    }

    pub fn empty(&mut self, parent: Option<usize>, name: &str, place: Affine3A) -> usize {
        self.glb.node(parent, node(name, place))
    }

    /// The collider fills a cube of side 1 under `place`.
    pub fn collider(&mut self, parent: Option<usize>, shape: &str, place: Affine3A) {
        self.glb.marker(parent, node(&format!("_collider_{shape}"), place));
    }

    pub fn box_collider(&mut self, parent: Option<usize>, (min, max): ([f32; 3], [f32; 3])) {
        let (min, max) = (Vec3::from(min), Vec3::from(max));
        self.collider(parent, "box", at(min.midpoint(max)) * sized(max - min));
    }

    pub fn finish(self) -> Vec<u8> {
        self.glb.finish()
    }

    fn material(&mut self, paint: Paint) -> usize {
        *self.materials.entry(paint).or_insert_with(|| {
            let (Paint::Matte(rgb) | Paint::Gloss(rgb) | Paint::Unlit(rgb)) = paint;
            let linear = [16, 8, 0].map(|shift| libm::powf((rgb >> shift & 255) as f32 / 255.0, 2.2));
            let roughness = if paint == Paint::Gloss(rgb) { 0.45 } else { 1.0 };
            let index = self.glb.material(&format!("{rgb:06x}"), linear, roughness, None);
            if paint == Paint::Unlit(rgb) {
                self.glb.json["materials"][index]["extensions"] = json!({"KHR_materials_unlit": {}});
                self.glb.json["extensionsUsed"] = json!(["KHR_materials_unlit"]);
            }
            index
        })
    }
}

fn node(name: &str, place: Affine3A) -> Value {
    let (scale, rotation, translation) = place.to_scale_rotation_translation();
    json!({
        "name": name, "translation": translation.to_array(), "rotation": rotation.to_array(), "scale": scale.to_array(),
    })
}

pub const ORIGIN: Affine3A = Affine3A::IDENTITY;

pub fn at(point: impl Into<Vec3>) -> Affine3A {
    Affine3A::from_translation(point.into())
}

pub fn sized(size: impl Into<Vec3>) -> Affine3A {
    Affine3A::from_scale(size.into())
}

pub fn turned(axis: Vec3, degrees: f32) -> Affine3A {
    Affine3A::from_axis_angle(axis, degrees.to_radians())
}

/// Points Y along a direction.
pub fn along(direction: Vec3) -> Affine3A {
    Affine3A::from_quat(Quat::from_rotation_arc(Vec3::Y, direction.normalize()))
}

/// Stretches a cube of side 1 between two points, with its Y from the first to the second.
pub fn span(from: impl Into<Vec3>, to: impl Into<Vec3>, width: f32) -> Affine3A {
    let (from, to) = (from.into(), to.into());
    at(from.midpoint(to)) * along(to - from) * sized([width, from.distance(to), width])
}

pub fn put(surface: Surface, place: Affine3A) -> Surface {
    Surface::default().with(surface, place)
}

pub fn block(min: [f32; 3], max: [f32; 3]) -> Surface {
    Surface::default().block(min, max)
}

pub fn beam(from: impl Into<Vec3>, to: impl Into<Vec3>, width: f32) -> Surface {
    put(block([-0.5; 3], [0.5; 3]), span(from, to, width))
}

/// A rectangle that faces +Z.
pub fn panel([left, low]: [f32; 2], [right, high]: [f32; 2], z: f32) -> Surface {
    Surface::default().quad([[left, low], [right, low], [right, high], [left, high]].map(|[x, y]| Vec3::new(x, y, z)))
}

/// Points of (radius, height), the lowest first, turned about Y and closed at both ends.
pub fn lathe(profile: &[[f32; 2]], sides: u32) -> Surface {
    let ends = [profile[0], profile[profile.len() - 1]].map(|[_, y]| [[0.0, y]]);
    Surface::default().lathe(&[&ends[0], profile, &ends[1]].concat(), sides)
}

pub fn disc(radius: f32, [low, high]: [f32; 2], sides: u32) -> Surface {
    lathe(&[[radius, low], [radius, high]], sides)
}

pub fn ball(radius: f32, sides: u32) -> Surface {
    let bands = sides.div_ceil(2);
    let ring = |band| {
        let (sin, cos) = libm::sincosf(PI * band as f32 / bands as f32);
        [if band == bands { 0.0 } else { radius * sin }, -radius * cos]
    };
    lathe(&(0..=bands).map(ring).collect::<Vec<_>>(), sides)
}

/// A convex outline of (z, y), anticlockwise, drawn out to either side of X = 0.
pub fn prism(outline: &[[f32; 2]], half_width: f32) -> Surface {
    let corner = |n: usize, side: f32| {
        let [z, y] = outline[n % outline.len()];
        Vec3::new(side * half_width, y, z)
    };
    let mut surface = (0..outline.len()).fold(Surface::default(), |surface, n| {
        surface.quad([corner(n, -1.0), corner(n, 1.0), corner(n + 1, 1.0), corner(n + 1, -1.0)])
    });
    for n in 2..outline.len() {
        surface.triangles.extend([[0, n - 1, n].map(|n| corner(n, -1.0)), [0, n, n - 1].map(|n| corner(n, 1.0))]);
    }
    surface
}

/// A rosette of pointed leaves in a pot, about 1 m tall.
pub fn pot_plant(pot: Paint) -> Vec<Part> {
    let mut parts = vec![(lathe(&[[0.14, 0.0], [0.21, 0.26], [0.19, 0.36]], 10), pot)];
    for n in 0..11 {
        let leaf = put(lathe(&[[0.0, 0.0], [0.065, 0.4], [0.0, 0.75 - 0.015 * n as f32]], 4), sized([1.0, 1.0, 0.3]));
        let place = at([0.0, 0.28, 0.0]) * turned(Vec3::Y, 137.5 * n as f32) * turned(Vec3::X, 6.0 + 3.6 * n as f32);
        parts.push((put(leaf, place), Paint::Matte([0x4f8f55, 0x6fa85c][n % 2])));
    }
    parts
}
