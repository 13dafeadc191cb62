//! The keys of a scenario file, as written. `docs/scenarios.md` is their manual.

use serde::Deserialize;

use super::values::{
    Color, ColorWithAlpha, Coordinate, Direction, Fraction, Length, Named, NotNegative, OneOr, Opening, Pixels,
    Positive, Rate, Scale, StepNumber, Three, Vector,
};
use super::yaml::At;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    #[expect(dead_code, reason = "it is for people")]
    pub description: Option<String>,
    pub steps: At<StepNumber>,
    pub rate: Option<Rate>,
    pub gravity: Option<Vector>,
    pub background: Option<Color>,
    pub ambient: Option<Color>,
    #[serde(default)]
    pub missing_textures: MissingTextures,
    #[serde(default)]
    pub entities: Named<Entity>,
    #[serde(default)]
    pub joints: Named<Joint>,
    pub lights: Option<Named<Light>>,
    #[serde(default)]
    pub cameras: Named<Camera>,
    #[serde(default)]
    pub timeline: Vec<Timed>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MissingTextures {
    #[default]
    Error,
    Placeholder,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entity {
    pub shape: Option<At<Shape>>,
    pub model: Option<At<String>>,
    pub position: Option<Vector>,
    pub rotation: Option<Vector>,
    pub scale: Option<Scale>,
    pub parent: Option<At<String>>,
    pub body: Option<BodyKind>,
    pub mass: Option<At<Positive>>,
    pub friction: Option<At<NotNegative>>,
    pub restitution: Option<At<Fraction>>,
    pub velocity: Option<At<Vector>>,
    pub spin: Option<At<Vector>>,
    pub damping: Option<At<OneOr<NotNegative, Damping>>>,
    pub collision: Option<At<Collision>>,
    pub material: Option<At<Material>>,
    pub casts_shadow: Option<At<bool>>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Shape {
    Box(Three<Length>),
    Sphere(Length),
    Capsule(Round),
    Cylinder(Round),
    Quad([Length; 2]),
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Round {
    pub radius: Length,
    pub height: At<Length>,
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

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Collision {
    Box,
    Hull,
    Polygon,
    None,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Material {
    pub color: Option<ColorWithAlpha>,
    pub texture: Option<At<String>>,
    pub roughness: Option<Fraction>,
    pub metallic: Option<Fraction>,
    pub unlit: Option<bool>,
    pub double_sided: Option<bool>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Joint {
    #[serde(rename = "type")]
    pub kind: JointKind,
    pub body: At<String>,
    pub to: Option<At<String>>,
    pub anchor: Vector,
    pub axis: Direction,
    pub limits: Option<At<[Coordinate; 2]>>,
    #[serde(default)]
    pub collide: bool,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JointKind {
    Hinge,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Light {
    #[serde(rename = "type")]
    pub kind: LightKind,
    pub position: Option<At<Vector>>,
    pub direction: Option<At<Direction>>,
    pub color: Option<Color>,
    pub intensity: Option<NotNegative>,
    pub range: Option<At<Length>>,
    pub angle: Option<At<Opening>>,
    pub shadows: Option<bool>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LightKind {
    Point,
    Spot,
    Directional,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Camera {
    pub position: Vector,
    pub look_at: At<Vector>,
    pub fov: Option<At<Opening>>,
    pub orthographic: Option<Length>,
    pub near: Option<Length>,
    pub size: Option<[Pixels; 2]>,
    pub frames: Option<At<Vec<At<StepNumber>>>>,
    pub follow: Option<At<String>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timed {
    pub at: At<StepNumber>,
    pub push: Push,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Push {
    pub body: At<String>,
    pub impulse: Three<f32>,
    pub point: Option<Vector>,
}
