//! What the timeline does.

use super::body::BodyId;
use super::character::CharacterId;
use super::joint::{JointId, Motor};
use crate::diagnostic::Place;
use crate::math::{Pose, Quat, Vec2, Vec3};

/// An action that happens after `step` is recorded.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Timed {
    /// From the world's last on, the action never shows.
    pub step: u32,
    /// What is done.
    pub action: Action,
    /// Where it was written, if it is one that can turn out to be impossible.
    pub(crate) place: Option<Place>,
}

/// Everything is in world space. Without a point, a push or force acts at the centre of mass.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Action {
    /// Lets held bodies go. The character that carried them drops out of the world.
    Ragdoll {
        /// Each is dynamic from now on, and keeps its velocity.
        bodies: Vec<BodyId>,
    },
    /// Puts a body somewhere, or changes its velocity, at once.
    Set {
        /// It moves.
        body: BodyId,
        /// What changes.
        state: NewState,
    },
    /// An impulse.
    Push {
        /// It moves.
        body: BodyId,
        /// The change of its momentum.
        impulse_n_s: Vec3,
        /// Where it acts.
        point: Option<Vec3>,
    },
    /// Replaces the body's force, and lasts up to step `until`. The point then moves with the body.
    Force {
        /// It moves.
        body: BodyId,
        /// It keeps its direction, however the body turns.
        force_n: Vec3,
        /// Beside that of the force at its point.
        torque_n_m: Vec3,
        /// Where it acts at first.
        point: Option<Vec3>,
        /// The step from which it no longer acts.
        until: u32,
    },
    /// Replaces a joint's motor.
    Motor {
        /// It is of a kind that takes one.
        joint: JointId,
        /// The new one.
        motor: Motor,
    },
    /// Tells a character what to do.
    Order {
        /// Who is told.
        character: CharacterId,
        /// What it is told.
        order: Order,
    },
    /// Where a clip has a held body at the end of this step, in its carrier's frame or the world's. It is never in a
    /// timeline: one comes at each step for each such body.
    Seat {
        /// It is held.
        body: BodyId,
        /// In the frame of its carrier, or of the world if it has none.
        pose: Pose,
    },
}

impl Action {
    /// Its key in a scenario.
    pub fn word(&self) -> &'static str {
        match self {
            Self::Ragdoll { .. } => "ragdoll",
            Self::Set { .. } => "set",
            Self::Push { .. } => "push",
            Self::Force { .. } => "force",
            Self::Motor { .. } => "motor",
            Self::Seat { .. } => "seat",
            Self::Order { order: Order::Stop, .. } => "stop",
            Self::Order { order: Order::Walk { .. }, .. } => "walk",
            Self::Order { order: Order::WalkTo { .. }, .. } => "walk_to",
            Self::Order { order: Order::Turn { .. }, .. } => "turn",
            Self::Order { order: Order::Jump { .. }, .. } => "jump",
        }
    }
}

/// What is `None` stays as it is.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct NewState {
    /// Of the body's origin.
    pub position: Option<Vec3>,
    /// From its own axes to the world's.
    pub rotation: Option<Quat>,
    /// Of its centre of mass.
    pub velocity_m_per_s: Option<Vec3>,
    /// About the world's axes.
    pub spin_rad_per_s: Option<Vec3>,
}

/// What a character is told to do.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Order {
    /// Stand still.
    Stop,
    /// Keep walking, along its own axes.
    Walk {
        /// The way that it faces.
        forward_m_per_s: f32,
        /// Sideways.
        right_m_per_s: f32,
    },
    /// To an X and Z, round the obstacles.
    WalkTo {
        /// Its `y` is the world's Z.
        goal: Vec2,
        /// Along the way.
        speed_m_per_s: f32,
    },
    /// To the left.
    Turn {
        /// About +Y.
        by_rad: f32,
        /// How long it takes.
        steps: u32,
    },
    /// Leave the ground.
    Jump {
        /// How high its feet get.
        height_m: f32,
    },
}
