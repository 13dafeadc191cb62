//! The keys of a scenario file, as written. `docs/scenarios.md` is their manual.

mod collision;
mod entity;
mod expect;
mod joint;
mod timeline;

use serde::Deserialize;

pub use self::collision::{Collision, Limb, Obstacle};
pub use self::entity::{BodyKind, Character, Cloth, ControllerKind, Entity, Rope, Shape, Terrain};
pub use self::expect::Expect;
pub use self::joint::{Joint, JointKind, Motor};
pub use self::timeline::{Force, Set, Timed};
use super::values::{
    Color, ColorWithAlpha, Direction, Fraction, Length, Named, NotNegative, Opening, Pixels, Rate, StepNumber, Vector,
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
    #[serde(default)]
    pub expect: Vec<At<Expect>>,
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
