//! `collisionmode`: the solids that the engine gives a fixed body, and a dynamic one.

use super::keys::Keys;
use super::limbs::{details, limbs};
use super::placing::Placing;
use super::tree::Trunk;
use crate::math::{Affine, Bounds, Vec3, rotation_from_degrees};
use crate::scene::{CollisionMode, Model, PresetCollision, PresetSolid, Shape};
use crate::world::{INCH_M, Solid};

const KEY: &str = "collisionmode";
/// In the engine's units, as are the others.
const LEAST_BOX: Vec3 = Vec3::new(3.0, 4.0, 3.0);
const USUAL_FATNESS: f32 = 50.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Box,
    Polygon,
    Sphere,
    Cylinder,
    Hull,
    None,
    Repel,
    Boxes,
    Tree(i32),
    LimbBox(usize),
    LimbPolygon(usize),
    /// Only a dynamic body collides.
    Beyond,
}

impl Mode {
    pub fn read(keys: &Keys) -> Self {
        let unknown = |number: i32, outcome: &str| {
            let help = "choose from 0 to 3, 9, 11, 12, 21, 40, 50 to 59, and 1000 or 2000 plus a limb";
            surprise(keys, format!("there is no collision mode {number}, so {outcome}"), help);
        };
        match keys.whole(KEY) {
            // The engine's own importer writes 99.
            0 | 99 => Self::Box,
            1 => Self::Polygon,
            2 => Self::Sphere,
            3 => Self::Cylinder,
            9 => Self::Hull,
            11 | 12 => Self::None,
            21 => Self::Repel,
            40 => Self::Boxes,
            number @ 50..60 => Self::Tree(number),
            number @ 1000..2000 => Self::LimbBox(number as usize - 1000),
            number @ 2000..3000 => Self::LimbPolygon(number as usize - 2000),
            number @ 3000.. => {
                unknown(number, "it collides with nothing unless it is dynamic");
                Self::Beyond
            }
            number => {
                unknown(number, "it collides as a box");
                Self::Box
            }
        }
    }
}

fn surprise(keys: &Keys, message: String, help: &str) {
    if let Some(line) = keys.line(KEY) {
        keys.surprise(line, message, help);
    }
}

pub fn box_size(bounds: Bounds) -> Vec3 {
    bounds.size().max(LEAST_BOX * INCH_M)
}

pub fn solids(keys: &Keys, model: &Model, placing: &Placing, mode: Mode, trunk: Option<&Trunk>) -> PresetCollision {
    let Some(bounds) = placing.bounds else { return PresetCollision::default() };
    let (size, centred) = (box_size(bounds), placing.turned(bounds.centre()));
    let filling = |shape| vec![PresetSolid::Shape(shape, centred)];
    let whole_box = filling(Shape::Box { size });
    let mesh = |limb, mode, scale| {
        let solid = Solid::of_model(model, limb, mode, &Affine::from_scale(Vec3::splat(scale)));
        match solid {
            Ok((solid, _)) => vec![PresetSolid::Mesh(solid)],
            Err(cause) => {
                surprise(keys, format!("the model collides as a box, because {cause}"), "use mode 0");
                whole_box.clone()
            }
        }
    };
    let (scaling, coarsest) = (keys.share("collisionscaling"), details(model).last().copied());
    let fixed = match mode {
        Mode::Box => whole_box.clone(),
        Mode::Polygon => mesh(coarsest, CollisionMode::Polygon, scaling),
        Mode::Hull => mesh(None, CollisionMode::Hull, scaling),
        Mode::Sphere => {
            let distances = model.points().map(|point| point.distance(centred.translation.into()));
            filling(Shape::Sphere { radius: distances.fold(INCH_M, f32::max) })
        }
        Mode::Cylinder => filling(Shape::Cylinder { radius: size.x.max(size.z) / 2.0, height: size.y }),
        Mode::Repel => filling(Shape::Capsule { radius: size.min_element() / 2.0, height: size.y }),
        Mode::Boxes => {
            let boxes = boxes(keys, placing, bounds);
            if boxes.is_empty() { whole_box.clone() } else { boxes }
        }
        Mode::Tree(_) => trunk.map(Trunk::solid).into_iter().collect(),
        Mode::LimbBox(number) => limb_box(keys, model, number).map_or(whole_box.clone(), |solid| vec![solid]),
        Mode::LimbPolygon(number) => mesh(limb(keys, model, number).or(coarsest), CollisionMode::Polygon, 1.0),
        Mode::None | Mode::Beyond => Vec::new(),
    };
    let dynamic = match mode {
        Mode::Polygon | Mode::Boxes | Mode::LimbBox(_) | Mode::LimbPolygon(_) | Mode::Beyond => whole_box.clone(),
        Mode::Hull => mesh(None, CollisionMode::Hull, 1.0),
        _ => fixed.clone(),
    };
    let repels_m = (mode == Mode::Repel).then(|| keys.number("fatness").unwrap_or(USUAL_FATNESS) * INCH_M);
    PresetCollision { fixed, dynamic, repels_m: repels_m.filter(|&reach_m| reach_m > 0.0) }
}

fn limb_box(keys: &Keys, model: &Model, number: usize) -> Option<PresetSolid> {
    let node = limb(keys, model, number)?;
    let bounds = model.nodes[node].bounds()?;
    let placed = model.rest_pose()[node] * Affine::from_translation(bounds.centre());
    Some(PresetSolid::Shape(Shape::Box { size: bounds.size() }, placed))
}

/// The node of a limb that has a mesh.
fn limb(keys: &Keys, model: &Model, number: usize) -> Option<usize> {
    let with_mesh = |(number, node): (usize, Option<usize>)| {
        Some((number, node.filter(|&node| model.nodes[node].triangle_count() > 0)?))
    };
    let meshes: Vec<(usize, usize)> = limbs(model).into_iter().enumerate().filter_map(with_mesh).collect();
    let found = meshes.iter().find(|mesh| mesh.0 == number).map(|mesh| mesh.1);
    if found.is_none() {
        let listed: Vec<String> =
            meshes.iter().take(12).map(|&(number, node)| format!("{number} (`{}`)", model.nodes[node].name)).collect();
        let message = format!("limb {number} is missing or has no mesh, so the whole model collides");
        surprise(keys, message, &format!("limbs with a mesh: {}", listed.join(", ")));
    }
    found
}

/// Each `physicsN` is a kind, a size, an offset from half the model's height, and a rotation.
fn boxes(keys: &Keys, placing: &Placing, bounds: Bounds) -> Vec<PresetSolid> {
    let (count, unit_m) = (keys.whole("physicscount").max(0) as usize, placing.scale * INCH_M);
    let solid = |(number, line)| match keys.numbers(line)[..] {
        _ if number >= count => {
            keys.surprise(line, "GameGuru reads only as many boxes as `physicscount` says", "raise `physicscount`");
            None
        }
        [_, sx, sy, sz, x, y, z, rx, ry, rz, ..] if sx.min(sy).min(sz) >= 0.0 && sx.max(sy).max(sz) > 0.0 => {
            let centre = Vec3::new(x, y, -z) * unit_m + Vec3::Y * bounds.size().y / 2.0;
            let placed = placing.turned(centre) * Affine::from_quat(rotation_from_degrees(Vec3::new(-rx, -ry, rz)));
            Some(PresetSolid::Shape(Shape::Box { size: Vec3::new(sx, sy, sz) * unit_m }, placed))
        }
        _ => {
            keys.surprise(
                line,
                "this is not a box, and is left out",
                "write \"0,sx,sy,sz,x,y,z,rx,ry,rz\", with sizes above 0",
            );
            None
        }
    };
    keys.numbered("physics").into_iter().filter_map(solid).collect()
}
