//! The keys of the timeline's actions.

use schemars::JsonSchema;
use serde::Deserialize;

use super::{Attach, Motor, Play, Pose, SetMaterial};
use crate::scenario::any::Any;
use crate::scenario::values::{Coordinate, Length, Load, Name, OneOr, Speed, StepCount, StepNumber, Three, Vector};
use crate::scenario::yaml::At;

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Timed {
    /// The step after which its actions happen.
    pub at: At<StepNumber>,
    /// Gives a body an impulse.
    pub push: Option<Push>,
    /// Applies a force or a torque to a body.
    pub force: Option<At<Force>>,
    /// Changes where a body is, or how it moves.
    pub set: Option<At<Set>>,
    /// Starts, changes or stops a joint's motor.
    pub motor: Option<At<Motor>>,
    /// Makes a character walk, until it is told otherwise.
    pub walk: Option<Walk>,
    /// Turns a character.
    pub turn: Option<Turn>,
    /// The character whose walk and turn end.
    pub stop: Option<At<String>>,
    /// A character's name, or `{character, height}`.
    pub jump: Option<At<Jump>>,
    /// Sends a character to a point, round any obstacles.
    pub walk_to: Option<WalkTo>,
    /// The entity whose bones are let go.
    pub ragdoll: Option<At<String>>,
    /// Starts clips.
    pub play: Option<Play>,
    /// Takes bones to a new pose.
    pub pose: Option<Pose>,
    /// Lays an entity's graphics on another or its bone.
    pub attach: Option<At<Attach>>,
    /// The entity whose graphics go back to its body.
    pub detach: Option<At<String>>,
    /// Changes an entity's material.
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

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Push {
    /// What is pushed.
    pub body: At<String>,
    /// In newton-seconds, in world space.
    pub impulse: Three<Load>,
    /// In world space; by default the centre of mass.
    pub point: Option<At<Vector>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Force {
    /// What it acts on.
    pub body: At<String>,
    /// In newtons, in world space.
    pub force: Option<Three<Load>>,
    /// In newton-metres, in world space.
    pub torque: Option<At<Three<Load>>>,
    /// Where the force acts, in world space. It moves with the body.
    pub point: Option<At<Vector>>,
    /// For how many steps; by default until the body's next `force`.
    pub over: Option<StepCount>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Set {
    /// Any body that moves.
    pub body: At<String>,
    /// In world space.
    pub position: Option<Vector>,
    /// In degrees about the fixed X, then Y, then Z axis.
    pub rotation: Option<At<Vector>>,
    /// In m/s.
    pub velocity: Option<Three<Speed>>,
    /// In degrees a second.
    pub spin: Option<At<Vector>>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Walk {
    /// Who walks.
    pub character: At<String>,
    /// In m/s. Default `0`.
    pub forward: Option<Speed>,
    /// In m/s. Default `0`.
    pub right: Option<Speed>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Turn {
    /// Who turns.
    pub character: At<String>,
    /// The degrees to the left.
    pub by: Coordinate,
    /// The steps that it takes. Default `1`.
    pub over: Option<StepNumber>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WalkTo {
    /// Who walks.
    pub character: At<String>,
    /// Only its X and Z count.
    pub point: At<Vector>,
    /// In m/s; by default 1.5 for a height of 1.8 m.
    pub speed: Option<At<Speed>>,
}

/// The character's name will do by itself.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(try_from = "Any<JumpKeys>")]
#[schemars(with = "OneOr<OneOr<Name, f32>, JumpKeys>")]
pub struct Jump {
    pub character: String,
    pub height: Option<Length>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct JumpKeys {
    /// Who jumps.
    character: String,
    /// In metres; by default a third of its own.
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
