//! The keys of a joint. Its numbers are in degrees if it turns, and in metres if it slides.

use serde::Deserialize;

use crate::scenario::values::{Coordinate, Direction, Positive, Strength, Swing, Vector};
use crate::scenario::yaml::At;

/// Without a `type`, it amends the joint of that name in a model.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Joint {
    #[serde(rename = "type")]
    pub kind: Option<At<JointKind>>,
    pub body: Option<At<String>>,
    pub to: Option<At<String>>,
    pub anchor: Option<At<Vector>>,
    pub axis: Option<At<Direction>>,
    pub second_axis: Option<At<Direction>>,
    pub limits: Option<At<[Coordinate; 2]>>,
    pub second_limits: Option<At<[Coordinate; 2]>>,
    pub cone: Option<At<Swing>>,
    pub twist: Option<At<Swing>>,
    pub collide: Option<bool>,
    pub motor: Option<At<Motor>>,
    pub spring: Option<At<Spring>>,
    pub break_force: Option<Positive>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum JointKind {
    Hinge,
    Ball,
    Slider,
    Screw,
    Universal,
    Fixed,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Motor {
    /// Only on the timeline.
    pub joint: Option<At<String>>,
    pub speed: Option<Coordinate>,
    pub target: Option<Coordinate>,
    pub max_force: Option<Strength>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spring {
    pub stiffness: Option<Strength>,
    pub damping: Option<Strength>,
    pub rest: Option<At<Coordinate>>,
}
