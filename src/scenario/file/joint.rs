//! The keys of a joint. Its numbers are in degrees if it turns, and in metres if it slides.

use schemars::JsonSchema;
use serde::Deserialize;

use crate::scenario::values::{Coordinate, Direction, Positive, Strength, Swing, Vector};
use crate::scenario::yaml::At;

/// Without a `type`, it amends the joint of that name in a model.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Joint {
    /// Without it, this amends a model's joint of the same name.
    #[serde(rename = "type")]
    pub kind: Option<At<JointKind>>,
    /// The dynamic body that moves.
    pub body: Option<At<String>>,
    /// What it moves against. Default `world`.
    pub to: Option<At<String>>,
    /// In world space, at step 0.
    pub anchor: Option<At<Vector>>,
    /// In world space, at step 0.
    pub axis: Option<At<Direction>>,
    /// A universal joint's axis that stays with `body`.
    pub second_axis: Option<At<Direction>>,
    /// The least and the most, in degrees or metres. `[0, 0]` means none.
    pub limits: Option<At<[Coordinate; 2]>>,
    /// A universal joint's, about its `second_axis`.
    pub second_limits: Option<At<[Coordinate; 2]>>,
    /// The degrees that a ball joint's axis may swing. 0 means any.
    pub cone: Option<At<Swing>>,
    /// The degrees that a ball joint may turn, either way. 0 means any.
    pub twist: Option<At<Swing>>,
    /// Whether the two bodies still collide with each other. Default `false`.
    pub collide: Option<bool>,
    /// Drives it at a speed, or to a target.
    pub motor: Option<At<Motor>>,
    /// Pulls it towards a value.
    pub spring: Option<At<Spring>>,
    /// The newtons above which it is gone.
    pub break_force: Option<Positive>,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum JointKind {
    Hinge,
    Ball,
    Slider,
    Screw,
    Universal,
    Fixed,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Motor {
    /// The joint's name. Only on the timeline.
    pub joint: Option<At<String>>,
    /// In degrees or metres a second. With a `target`, the most.
    pub speed: Option<Coordinate>,
    /// The value to drive it to, and to hold it at.
    pub target: Option<Coordinate>,
    /// In newton-metres if it turns, or in newtons. 0 lets it run free.
    pub max_force: Option<Strength>,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Spring {
    /// The force for each degree or metre from `rest`.
    pub stiffness: Option<Strength>,
    /// The force against each degree or metre a second.
    pub damping: Option<Strength>,
    /// The value that it pulls towards. Default `0`.
    pub rest: Option<At<Coordinate>>,
}
