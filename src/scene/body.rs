//! Bodies, the joints between them, and what is done to them.

use super::Solid;
use crate::math::{Pose, Vec3};

/// No body goes faster. It is well above any bullet, and keeps a runaway body finite.
pub const MAX_SPEED_M_PER_S: f32 = 10_000.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BodyId(pub usize);

#[derive(Debug)]
pub struct Body {
    pub name: String,
    pub motion: Motion,
    /// At step 0.
    pub pose: Pose,
    pub velocity_m_per_s: Vec3,
    pub spin_rad_per_s: Vec3,
    pub colliders: Vec<Collider>,
}

impl Body {
    pub fn moves(&self) -> bool {
        !matches!(self.motion, Motion::Fixed)
    }

    pub fn is_dynamic(&self) -> bool {
        matches!(self.motion, Motion::Dynamic { .. })
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Motion {
    Fixed,
    /// Keeps its velocity, whatever it meets.
    Kinematic,
    /// The mass is the whole body's, shared among its colliders by volume.
    Dynamic {
        mass_kg: f32,
        damping: Damping,
    },
}

/// The rate, per second, at which speed and spin decay.
#[derive(Clone, Copy, Debug, Default)]
pub struct Damping {
    pub linear: f32,
    pub angular: f32,
}

#[derive(Debug)]
pub struct Collider {
    pub solid: Solid,
    /// In the body's frame.
    pub pose: Pose,
    /// `None` for a collider that only gives the body its inertia, and touches nothing.
    pub surface: Option<Surface>,
}

#[derive(Clone, Copy, Debug)]
pub struct Surface {
    pub friction: f32,
    pub restitution: f32,
}

impl Default for Surface {
    fn default() -> Self {
        Self { friction: 0.5, restitution: 0.0 }
    }
}

/// Anchor and axis are in world space at step 0, where the joint reads zero.
#[derive(Debug)]
pub struct Joint {
    pub name: String,
    pub kind: JointKind,
    pub body: BodyId,
    /// `None` is the world.
    pub to: Option<BodyId>,
    pub anchor: Vec3,
    /// Unit length.
    pub axis: Vec3,
    /// Whether the two bodies still collide with each other.
    pub collide: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum JointKind {
    /// The least and greatest angle of `body`, by the right-hand rule about the axis.
    Hinge { limits_rad: Option<[f32; 2]> },
}

/// An action that happens after `step` is recorded.
#[derive(Clone, Copy, Debug)]
pub struct Timed {
    pub step: u32,
    pub action: Action,
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    /// In world space, at the centre of mass if there is no point.
    Push { body: BodyId, impulse_n_s: Vec3, point: Option<Vec3> },
}
