//! The keys of an entity.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Animation, Attach, BillboardKind, BonePose, Collision, Material, Obstacle, Particles, Transform};
use crate::scenario::values::{
    Coordinate, Fraction, Length, Mass, Named, NotNegative, OneOr, Scale, Slope, Strength, Three, Vector, Whole,
};
use crate::scenario::yaml::At;

#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Entity {
    /// A plain shape, centred on its origin.
    pub shape: Option<At<Shape>>,
    /// A model's file, from this file's folder.
    pub model: Option<At<String>>,
    /// `map` reads COLLADA by HPL1's rules for maps. Default `model`.
    #[serde(rename = "as")]
    pub read_as: Option<At<Reading>>,
    /// Which way is up in an OGRE mesh. Default `y`.
    pub up: Option<At<Up>>,
    /// In metres, from its parent. Default `[0, 0, 0]`.
    pub position: Option<Vector>,
    /// In degrees about the fixed X, then Y, then Z axis. Default `[0, 0, 0]`.
    pub rotation: Option<Vector>,
    /// One number or three; a negative one mirrors. Default `1`.
    pub scale: Option<Scale>,
    /// Another entity.
    pub parent: Option<At<String>>,
    /// By default `fixed`, or `dynamic` with a `mass`. `kinematic` keeps its velocity, and `none` is only drawn.
    pub body: Option<At<BodyKind>>,
    /// In kilograms, for the whole body.
    pub mass: Option<At<Mass>>,
    /// In its own space; by default that of its colliders.
    pub center_of_mass: Option<At<Vector>>,
    /// The values of two surfaces are averaged. Default `0.5`.
    pub friction: Option<At<Strength>>,
    /// How much it bounces. The values of two surfaces are averaged. Default `0`.
    pub restitution: Option<At<Fraction>>,
    /// What slows a rolling body: a share of its weight. Two surfaces have the greater. Default `0`.
    pub rolling_resistance: Option<At<Strength>>,
    /// Makes it a conveyor: the speed of its surface, in m/s along its own axes. Default `[0, 0, 0]`.
    pub surface_velocity: Option<At<Vector>>,
    /// Two things pass through each other if either ignores a group of the other.
    pub collision_groups: Option<At<CollisionGroups>>,
    /// The world's axes along or about which it cannot move.
    pub lock: Option<At<Lock>>,
    /// At step 0, in m/s along the world's axes. Default `[0, 0, 0]`.
    pub velocity: Option<At<Vector>>,
    /// At step 0, in degrees a second about the world's axes. Default `[0, 0, 0]`.
    pub spin: Option<At<Vector>>,
    /// The rate a second at which speed and spin decay. Default `0`.
    #[schemars(with = "OneOr<Strength, OneOr<Damping, [Strength; 2]>>")]
    pub damping: Option<At<OneOr<Strength, Damping>>>,
    /// A collision mode, or GameGuru's number for it. By default a shape is itself, and a model its markers.
    #[schemars(schema_with = "Collision::forms")]
    pub collision: Option<At<Collision>>,
    /// The footprint that `walk_to` goes round, or GameGuru's number for it. Default `none`.
    #[schemars(schema_with = "Obstacle::forms")]
    pub obstacle: Option<At<Obstacle>>,
    /// Makes it a character that takes orders.
    pub character: Option<At<Character>>,
    /// From places on a rope or cloth to what holds them: `world` or a body.
    pub pins: Option<At<Named<At<String>>>>,
    /// Its colours, textures and transparency. On a model, each key replaces that one value.
    pub material: Option<At<Material>>,
    /// Whether it casts a shadow. All do by default, but for billboards and particles.
    pub casts_shadow: Option<At<bool>>,
    /// A clip's name or number, a map of keys, or a list of such maps to blend.
    pub animation: Option<At<Animation>>,
    /// Other model files whose clips it can play.
    pub clips: Option<At<Vec<At<String>>>>,
    /// Plays each of its clips once, whole and in name order, within the scenario's steps. Default `false`.
    pub all_clips: Option<At<bool>>,
    /// One of its model's other sets of materials, by name: glTF's KHR_materials_variants.
    pub variant: Option<At<String>>,
    /// Whether the lights in its model's file shine. Default `true`.
    pub own_lights: Option<At<bool>>,
    /// Whether its model's facts are judged. By default they are if a camera has it as its `picture`, or `for_each` gives it.
    pub facts: Option<At<bool>>,
    /// Bends bones, by name, on top of their rest pose or clips.
    pub pose: Option<At<Named<BonePose>>>,
    /// Lays its graphics on another entity or its bone.
    pub attach: Option<At<Attach>>,
    /// Moves what is drawn, before lighting: a list of moves, or OpenClonk's 12 numbers.
    pub mesh_transform: Option<At<Transform>>,
    /// Moves what is drawn, after lighting: a list of moves, or OpenClonk's 12 numbers.
    pub draw_transform: Option<At<Transform>>,
    /// Moves what a camera's `picture` of it shows: a list of moves, or OpenClonk's 12 numbers.
    pub picture_transform: Option<At<Transform>>,
    /// Turns it to the camera: wholly, or only about its own Y.
    pub billboard: Option<At<BillboardKind>>,
    /// A particle system, in place of a shape or model.
    pub particles: Option<At<Particles>>,
    /// The name of a sound, whose place is tracked.
    pub sound: Option<String>,
    /// How far it may be from the golden.
    pub tolerance: Option<At<super::Tolerance>>,
    /// Lets it and its children move and look any way at all. Default `false`.
    pub ignore: Option<bool>,
    /// The node of its parent's model that asked for it, and that it follows.
    #[serde(skip)]
    pub marker: Option<usize>,
    /// Its shape is not drawn.
    #[serde(skip)]
    pub is_hidden: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Reading {
    Model,
    Map,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Up {
    Y,
    Z,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    /// Its full size along X, Y and Z.
    Box(Three<Length>),
    /// Its radius.
    Sphere(Length),
    /// Along Y.
    Capsule(Round),
    /// Along Y.
    Cylinder(Round),
    /// Its width and height. It faces +Z.
    Quad([Length; 2]),
    /// A surface of heights.
    Terrain(At<Terrain>),
    /// A chain of particles.
    Rope(Rope),
    /// A sheet of particles, which starts flat and facing +Z.
    Cloth(Cloth),
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Round {
    /// In metres.
    pub radius: Length,
    /// Overall, in metres.
    pub height: At<Length>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Terrain {
    /// Along X and Z, in metres.
    pub size: [Length; 2],
    /// Rows along +Z, of columns along +X.
    pub heights: Option<At<Vec<At<Vec<Coordinate>>>>>,
    /// A grey image in place of `heights`, with its top at -Z.
    pub image: Option<At<String>>,
    /// That of white in the `image`.
    pub height: Option<At<Length>>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rope {
    /// The line along which it lies at first, in the entity's space.
    pub points: At<Vec<Vector>>,
    /// In metres. Default `0.01`.
    pub radius: Option<Length>,
    /// There is a particle at the end of each. Default `20`.
    pub segments: Option<Whole<1, 1000>>,
    /// How it resists bending. Default `0`.
    pub stiffness: Option<Fraction>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Cloth {
    /// Its width and height.
    pub size: [Length; 2],
    /// In metres. Default `0.02`.
    pub thickness: Option<Length>,
    /// Across and down. Default `[12, 12]`.
    pub segments: Option<[Whole<1, 128>; 2]>,
    /// How it resists bending. Default `0`.
    pub stiffness: Option<Fraction>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum BodyKind {
    Fixed,
    Dynamic,
    Kinematic,
    None,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Damping {
    /// The rate a second at which speed decays. Default `0`.
    pub linear: Option<Strength>,
    /// The rate a second at which spin decays. Default `0`.
    pub angular: Option<Strength>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct CollisionGroups {
    /// The groups that it belongs to, by any names.
    #[serde(rename = "in")]
    pub is_in: Option<Vec<At<String>>>,
    /// The groups that it passes through.
    pub ignores: Option<Vec<At<String>>>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Lock {
    /// The axes along which it cannot move.
    pub position: Option<Vec<Axis>>,
    /// The axes about which it cannot turn.
    pub rotation: Option<Vec<Axis>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Axis {
    X,
    Y,
    Z,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Character {
    /// A swept capsule, or a torso on a driven sphere. Default `kinematic`.
    pub controller: Option<ControllerKind>,
    /// By default the model's, or 1.8 m.
    pub height: Option<Length>,
    /// By default half the model's narrower side, or a sixth of the height.
    pub radius: Option<At<Length>>,
    /// The steepest ground that it walks up, in degrees. Default `45`.
    pub max_slope: Option<Slope>,
    /// The highest step that it walks up; by default a sixth of the height.
    pub step_height: Option<At<NotNegative>>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ControllerKind {
    Rolling,
    Kinematic,
}
