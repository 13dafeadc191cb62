//! The keys of the timeline's actions.

use serde::Deserialize;

use super::{Attach, Motor, Play, Pose, SetMaterial};
use crate::scenario::any::Any;
use crate::scenario::values::{Coordinate, Length, Speed, StepCount, StepNumber, Three, Vector};
use crate::scenario::yaml::At;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timed {
    pub at: At<StepNumber>,
    pub push: Option<Push>,
    pub force: Option<At<Force>>,
    pub set: Option<At<Set>>,
    pub motor: Option<At<Motor>>,
    pub walk: Option<Walk>,
    pub turn: Option<Turn>,
    pub stop: Option<At<String>>,
    pub jump: Option<At<Jump>>,
    pub walk_to: Option<WalkTo>,
    pub ragdoll: Option<At<String>>,
    pub play: Option<Play>,
    pub pose: Option<Pose>,
    pub attach: Option<At<Attach>>,
    pub detach: Option<At<String>>,
    pub set_material: Option<SetMaterial>,
}

impl Timed {
    /// Whether it has an action that is for the renderer, and not for the physics.
    pub fn changes_looks(&self) -> bool {
        self.play.is_some()
            || self.pose.is_some()
            || self.attach.is_some()
            || self.detach.is_some()
            || self.set_material.is_some()
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Push {
    pub body: At<String>,
    pub impulse: Three<f32>,
    pub point: Option<At<Vector>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Force {
    pub body: At<String>,
    pub force: Option<Three<f32>>,
    pub torque: Option<At<Three<f32>>>,
    pub point: Option<At<Vector>>,
    pub over: Option<StepCount>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Set {
    pub body: At<String>,
    pub position: Option<Vector>,
    pub rotation: Option<At<Vector>>,
    pub velocity: Option<Three<Speed>>,
    pub spin: Option<At<Vector>>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Walk {
    pub character: At<String>,
    pub forward: Option<Speed>,
    pub right: Option<Speed>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    pub character: At<String>,
    pub by: Coordinate,
    pub over: Option<StepNumber>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WalkTo {
    pub character: At<String>,
    pub point: At<Vector>,
    pub speed: Option<At<Speed>>,
}

/// The character's name will do by itself.
#[derive(Debug, Deserialize)]
#[serde(try_from = "Any<JumpKeys>")]
pub struct Jump {
    pub character: String,
    pub height: Option<Length>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct JumpKeys {
    character: String,
    height: Option<Length>,
}

impl TryFrom<Any<JumpKeys>> for Jump {
    type Error = &'static str;

    fn try_from(written: Any<JumpKeys>) -> Result<Self, Self::Error> {
        match written {
            Any::Text(character) => Ok(Self { character, height: None }),
            Any::Number(number) => Ok(Self { character: number.to_string(), height: None }),
            Any::Map(JumpKeys { character, height }) => Ok(Self { character, height }),
            Any::List(_) | Any::Other => Err("must be a character's name, or `{character: …, height: …}`"),
        }
    }
}
