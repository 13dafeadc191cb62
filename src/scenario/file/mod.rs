//! The keys of a scenario file, as written. `docs/scenarios.md` is their manual.

mod collision;
mod entity;
mod expect;
mod joint;
mod material;
mod staging;
mod timeline;
mod tolerance;

use serde::Deserialize;
use serde::de::IgnoredAny;

pub use self::collision::{Collision, Limb, Obstacle};
pub use self::entity::{
    BodyKind, Character, Cloth, ControllerKind, Damping, Entity, Reading, Rope, Shape, Terrain, Up,
};
pub use self::expect::Expect;
pub use self::joint::{Joint, JointKind, Motor};
pub use self::material::{FilterMode, Material, Sampling, WrapMode};
pub use self::staging::{
    Animation, Attach, BillboardKind, BonePose, ClipChoice, Particles, Play, Pose, SetMaterial, Transform,
};
pub use self::timeline::{Force, Set, Timed};
pub use self::tolerance::Tolerance;
use super::any::Any;
use super::values::{Color, Direction, Length, Named, NotNegative, Opening, Pixels, Rate, StepNumber, Vector};
use super::yaml::At;
use crate::diagnostic::quoted_list;
use crate::scene::DebugView;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    #[expect(dead_code, reason = "it is for people")]
    pub description: Option<String>,
    /// These four are gone by now. They are here to be suggested for a key that is misspelt.
    #[serde(rename = "extends")]
    _extends: Option<IgnoredAny>,
    #[serde(rename = "for_each")]
    _for_each: Option<IgnoredAny>,
    #[serde(rename = "except")]
    _except: Option<IgnoredAny>,
    #[serde(rename = "overrides")]
    _overrides: Option<IgnoredAny>,
    pub steps: At<StepNumber>,
    pub rate: Option<Rate>,
    pub gravity: Option<Vector>,
    pub background: Option<Color>,
    pub ambient: Option<Color>,
    pub light_map: Option<At<String>>,
    pub ambient_map: Option<At<String>>,
    #[serde(default)]
    pub missing_textures: MissingTextures,
    #[serde(default)]
    pub entities: Named<Entity>,
    #[serde(default)]
    pub templates: Named<Entity>,
    #[serde(default)]
    pub joints: Named<Joint>,
    pub lights: Option<Named<Light>>,
    #[serde(default)]
    pub cameras: Named<Camera>,
    #[serde(default)]
    pub timeline: Vec<Timed>,
    #[serde(default)]
    pub expect: Vec<At<Expect>>,
    pub tolerance: Option<Tolerance>,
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
pub struct Light {
    #[serde(rename = "type")]
    pub kind: Option<LightKind>,
    pub position: Option<At<Vector>>,
    pub direction: Option<At<Direction>>,
    pub color: Option<Color>,
    pub intensity: Option<NotNegative>,
    pub range: Option<At<Length>>,
    pub angle: Option<At<Opening>>,
    pub shadows: Option<bool>,
    pub parent: Option<At<String>>,
    pub bone: Option<At<String>>,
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
    pub position: Option<At<Vector>>,
    pub look_at: Option<At<Vector>>,
    pub fov: Option<At<Opening>>,
    pub orthographic: Option<Length>,
    pub near: Option<Length>,
    pub size: Option<[Pixels; 2]>,
    pub frames: Option<At<Vec<At<StepNumber>>>>,
    pub follow: Option<At<String>>,
    pub parent: Option<At<String>>,
    pub bone: Option<At<String>>,
    pub from: Option<At<String>>,
    pub picture: Option<At<String>>,
    pub samples: Option<Samples>,
    pub debug: Option<DebugViews>,
    pub tolerance: Option<Tolerance>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "f64")]
pub struct Samples(pub u32);

impl TryFrom<f64> for Samples {
    type Error = String;

    fn try_from(number: f64) -> Result<Self, String> {
        if number == 1.0 || number == 4.0 {
            Ok(Self(number as u32))
        } else {
            Err(format!("must be 1 or 4, not {number}"))
        }
    }
}

/// One word, or a list of them. Sorted, without repeats.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Any<IgnoredAny, Vec<String>>")]
pub struct DebugViews(pub Vec<DebugView>);

impl TryFrom<Any<IgnoredAny, Vec<String>>> for DebugViews {
    type Error = String;

    fn try_from(written: Any<IgnoredAny, Vec<String>>) -> Result<Self, String> {
        let rule = || format!("must be one or more of {}", quoted_list(DebugView::WORDS, usize::MAX));
        let words = match written {
            Any::Text(word) => vec![word],
            Any::List(words) => words,
            _ => return Err(rule()),
        };
        match words.iter().find(|word| !DebugView::WORDS.contains(&word.as_str())) {
            Some(word) => Err(format!("{}, not `{word}`", rule())),
            None => Ok(Self(
                DebugView::ALL.into_iter().filter(|view| words.iter().any(|word| word == view.word())).collect(),
            )),
        }
    }
}
