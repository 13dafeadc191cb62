//! The keys of an entity.

use serde::Deserialize;

use super::{Animation, Attach, BillboardKind, BonePose, Collision, Material, Obstacle, Particles, Transform};
use crate::scenario::values::{
    Coordinate, Fraction, Length, Named, NotNegative, OneOr, Positive, Scale, Slope, Three, Vector, Whole,
};
use crate::scenario::yaml::At;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entity {
    pub shape: Option<At<Shape>>,
    pub model: Option<At<String>>,
    #[serde(rename = "as")]
    pub read_as: Option<At<Reading>>,
    pub up: Option<At<Up>>,
    pub position: Option<Vector>,
    pub rotation: Option<Vector>,
    pub scale: Option<Scale>,
    pub parent: Option<At<String>>,
    pub body: Option<At<BodyKind>>,
    pub mass: Option<At<Positive>>,
    pub center_of_mass: Option<At<Vector>>,
    pub friction: Option<At<NotNegative>>,
    pub restitution: Option<At<Fraction>>,
    pub velocity: Option<At<Vector>>,
    pub spin: Option<At<Vector>>,
    pub damping: Option<At<OneOr<NotNegative, Damping>>>,
    pub collision: Option<At<Collision>>,
    pub obstacle: Option<At<Obstacle>>,
    pub character: Option<At<Character>>,
    pub pins: Option<At<Named<At<String>>>>,
    pub material: Option<At<Material>>,
    pub casts_shadow: Option<At<bool>>,
    pub animation: Option<At<Animation>>,
    pub clips: Option<At<Vec<At<String>>>>,
    pub pose: Option<At<Named<BonePose>>>,
    pub attach: Option<At<Attach>>,
    pub mesh_transform: Option<At<Transform>>,
    pub draw_transform: Option<At<Transform>>,
    pub picture_transform: Option<At<Transform>>,
    pub billboard: Option<At<BillboardKind>>,
    pub particles: Option<At<Particles>>,
    pub sound: Option<String>,
    pub tolerance: Option<At<super::Tolerance>>,
    pub ignore: Option<bool>,
    /// The node of its parent's model that asked for it, and that it follows.
    #[serde(skip)]
    pub marker: Option<usize>,
    /// Its shape is not drawn.
    #[serde(skip)]
    pub is_hidden: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reading {
    Model,
    Map,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Up {
    Y,
    Z,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Box(Three<Length>),
    Sphere(Length),
    Capsule(Round),
    Cylinder(Round),
    Quad([Length; 2]),
    Terrain(At<Terrain>),
    Rope(Rope),
    Cloth(Cloth),
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Round {
    pub radius: Length,
    pub height: At<Length>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    pub size: [Length; 2],
    pub heights: Option<At<Vec<At<Vec<Coordinate>>>>>,
    pub image: Option<At<String>>,
    pub height: Option<At<Length>>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rope {
    pub points: At<Vec<Vector>>,
    pub radius: Option<Length>,
    pub segments: Option<Whole<1, 1000>>,
    pub stiffness: Option<Fraction>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cloth {
    pub size: [Length; 2],
    pub thickness: Option<Length>,
    pub segments: Option<[Whole<1, 128>; 2]>,
    pub stiffness: Option<Fraction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum BodyKind {
    Fixed,
    Dynamic,
    Kinematic,
    None,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Damping {
    pub linear: Option<NotNegative>,
    pub angular: Option<NotNegative>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Character {
    pub controller: Option<ControllerKind>,
    pub height: Option<Length>,
    pub radius: Option<At<Length>>,
    pub max_slope: Option<Slope>,
    pub step_height: Option<At<NotNegative>>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ControllerKind {
    Rolling,
    Kinematic,
}
