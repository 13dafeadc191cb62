//! The keys of a scenario file, as written. `docs/scenarios.md` is their manual.
//!
//! A key's doc comment is its description in `simtest schema`, and a closing "Default `…`." gives its default there.

mod budget;
mod cases;
mod collision;
mod entity;
mod environment;
mod expect;
mod joint;
mod material;
mod solver;
mod staging;
mod timeline;
mod tolerance;

use std::collections::BTreeSet;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::Deserialize;
use serde::de::IgnoredAny;

pub use self::budget::Budget;
pub use self::cases::WHOLE_FILE_KEYS;
pub use self::collision::{Collision, Limb, Obstacle, band_of};
pub use self::entity::{
    Axis, BodyKind, Character, Cloth, CollisionGroups, ControllerKind, Damping, Entity, Reading, Rope, Shape, Terrain,
    Up,
};
pub use self::environment::Environment;
pub use self::expect::{Expect, Pair};
pub use self::joint::{Joint, JointKind, Motor};
pub use self::material::{FilterMode, Material, Sampling, WrapMode};
pub use self::solver::Solver;
pub use self::staging::{
    Animation, Attach, BillboardKind, BonePose, ClipChoice, Particles, Play, Pose, SetMaterial, Transform,
};
pub use self::timeline::{Force, Set, Timed};
pub use self::tolerance::{EngineValue, Tolerance};
use super::any::Any;
use super::values::{
    Color, Direction, Extent, Length, Named, OneOr, Opening, Pixels, Rate, StepNumber, Strength, Vector, Whole,
};
use super::yaml::At;
use crate::diagnostic::quoted_list;
use crate::scene::DebugView;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    /// For people.
    #[expect(dead_code, reason = "it is for people")]
    pub description: Option<String>,
    // These four are gone by now. They are here for the schema, and to be suggested for a key that is misspelt.
    /// A file to start from, or a list of them, of which later ones come over earlier ones.
    #[serde(rename = "extends")]
    #[schemars(with = "OneOr<String, Vec<String>>")]
    _extends: Option<IgnoredAny>,
    /// Makes a case of every way to give each variable one of its values: a glob, a list, or `{clips_of: MODEL}`.
    #[serde(rename = "for_each")]
    #[schemars(schema_with = "cases::variables")]
    _for_each: Option<IgnoredAny>,
    /// The cases of `for_each` to leave out, by name, value or glob.
    #[serde(rename = "except")]
    #[schemars(with = "Vec<String>")]
    _except: Option<IgnoredAny>,
    /// Keys to lay over the cases of `for_each` that a name, value or glob picks.
    #[serde(rename = "overrides")]
    #[schemars(schema_with = "cases::overrides")]
    _overrides: Option<IgnoredAny>,
    /// How many steps to take; 0 for a still picture.
    pub steps: At<StepNumber>,
    /// Steps a second. Default `60`.
    pub rate: Option<Rate>,
    /// In m/s². Default `[0, -9.81, 0]`.
    pub gravity: Option<Vector>,
    /// `rapier`, or a map of its settings, is stock rapier with none of simtest's corrections. Default `simtest`.
    pub solver: Option<Solver>,
    /// The colour behind everything. Default `[0.1, 0.1, 0.12]`.
    pub background: Option<Color>,
    /// Light that falls on everything, shadows too. With an `environment` there is none. Default `[0.2, 0.2, 0.2]`.
    pub ambient: Option<Color>,
    /// Light from all round: `neutral`, a panorama's file, or a map of keys.
    pub environment: Option<Environment>,
    /// The image that custom shaders get as OpenClonk's light map.
    pub light_map: Option<At<String>>,
    /// The image that custom shaders get as OpenClonk's ambient map.
    pub ambient_map: Option<At<String>>,
    /// `placeholder` draws a magenta chequer for a texture or material that is not found. Default `error`.
    #[serde(default)]
    pub missing_textures: MissingTextures,
    /// The things in the scene, by name.
    #[serde(default)]
    pub entities: Named<Entity>,
    /// The entities that a model's markers ask for, by name.
    #[serde(default)]
    pub templates: Named<Entity>,
    /// By name. One without a `type` amends a model's joint of that name.
    #[serde(default)]
    pub joints: Named<Joint>,
    /// By name. Without this key or an `environment` there are a key, a fill and a back light.
    pub lights: Option<Named<Light>>,
    /// By name.
    #[serde(default)]
    pub cameras: Named<Camera>,
    /// Actions, each after a step.
    #[serde(default)]
    pub timeline: Vec<Timed>,
    /// What must hold, with or without a golden.
    #[serde(default)]
    pub expect: Vec<At<Expect>>,
    /// With `false` it keeps no golden, and is judged by its expectations alone.
    pub golden: Option<At<bool>>,
    /// How far a run may be from its golden.
    pub tolerance: Option<Tolerance>,
    /// How the engine's own values are compared, by name. Those that are not listed are compared too.
    #[serde(default)]
    pub values: Named<EngineValue>,
    /// How much work a run may do: in any one step or frame, or as growth over its golden's.
    #[serde(default)]
    pub budget: Budget,
    /// Any map. It reaches an engine unchanged, and simtest's own takes no notice of it.
    #[serde(rename = "params")]
    #[schemars(with = "Option<serde_json::Map<String, serde_json::Value>>")]
    _params: Option<IgnoredAny>,
}

impl Scenario {
    pub fn steps_per_s(&self) -> f32 {
        self.rate.map_or(60.0, Into::into)
    }

    /// The entities that the timeline lets go.
    pub fn ragdolls(&self) -> BTreeSet<&str> {
        self.timeline.iter().filter_map(|timed| Some(timed.ragdoll.as_ref()?.as_str())).collect()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum MissingTextures {
    #[default]
    Error,
    Placeholder,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Light {
    /// Without it, this amends a model's light of the same name.
    #[serde(rename = "type")]
    pub kind: Option<LightKind>,
    /// Of a point or spot light.
    pub position: Option<At<Vector>>,
    /// The way that a spot or directional light travels.
    pub direction: Option<At<Direction>>,
    /// In sRGB. Default `[1, 1, 1]`.
    pub color: Option<Color>,
    /// At 1, a white matte surface that faces it is white; at 1 m for a point or spot light. Default `1`.
    pub intensity: Option<Strength>,
    /// The metres at which a point or spot light has faded to nothing.
    pub range: Option<At<Length>>,
    /// A spot's whole cone, in degrees. Default `90`.
    pub angle: Option<At<Opening>>,
    /// Whether it casts hard shadows. Default `true`.
    pub shadows: Option<bool>,
    /// An entity that carries it.
    pub parent: Option<At<String>>,
    /// The bone of `parent` that carries it.
    pub bone: Option<At<String>>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum LightKind {
    Point,
    Spot,
    Directional,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Camera {
    /// Where it stands.
    pub position: Option<At<Vector>>,
    /// The point in the middle of its picture.
    pub look_at: Option<At<Vector>>,
    /// The vertical field of view, in degrees. Default `50`.
    pub fov: Option<At<Opening>>,
    /// The height of an orthographic view in metres, in place of `fov`.
    pub orthographic: Option<Length>,
    /// The metres within which nothing shows. Default `0.05`.
    pub near: Option<Length>,
    /// Width and height, in pixels. Default `[640, 360]`.
    pub size: Option<[Pixels; 2]>,
    /// The steps at which it takes a frame; by default the first and the last.
    pub frames: Option<At<Vec<At<StepNumber>>>>,
    /// An entity or body whose movement it copies, without turning.
    pub follow: Option<At<String>>,
    /// An entity that carries it.
    pub parent: Option<At<String>>,
    /// The bone of `parent` that carries it.
    pub bone: Option<At<String>>,
    /// A model's camera to take the place of, as `ENTITY_NODE`.
    pub from: Option<At<String>>,
    /// An entity to frame whole, and alone.
    pub picture: Option<At<String>>,
    /// 4 smooths edges. Default `1`.
    pub samples: Option<Samples>,
    /// Multiplies all light, before the tone mapping. Default `1`.
    pub exposure: Option<Extent>,
    /// `neutral` rolls bright light off, as Khronos PBR Neutral. `none` clips it. Default `none`.
    pub tone_mapping: Option<ToneMapping>,
    /// One debug view, or a list of them.
    pub debug: Option<DebugViews>,
    /// How far its frames may be from the golden's.
    pub tolerance: Option<Tolerance>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ToneMapping {
    None,
    Neutral,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "f64")]
#[schemars(with = "OneOr<Whole<1, 1>, Whole<4, 4>>")]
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
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Any<IgnoredAny, Vec<String>>")]
#[schemars(schema_with = "debug_views")]
pub struct DebugViews(pub Vec<DebugView>);

fn debug_views(_: &mut SchemaGenerator) -> Schema {
    json_schema!({"anyOf": [{"enum": DebugView::WORDS}, {"type": "array", "items": {"enum": DebugView::WORDS}}]})
}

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
