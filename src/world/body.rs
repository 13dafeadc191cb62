//! Bodies and their colliders.

use std::sync::Arc;

use super::solid::Solid;
use crate::diagnostic::{Diagnostic, Place};
use crate::math::{Pose, Vec3};

/// No body goes faster. It is well above any bullet, and keeps a runaway body finite.
pub const MAX_SPEED_M_PER_S: f32 = 10_000.0;

/// An index of [`World::bodies`](super::World::bodies).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct BodyId(pub usize);

/// A rigid body, a character's, or one particle of a rope or cloth.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Body {
    /// No other body has it.
    pub name: String,
    /// What moves it.
    pub motion: Motion,
    /// At step 0.
    pub pose: Pose,
    /// Of its centre of mass, at step 0.
    pub velocity_m_per_s: Vec3,
    /// About the world's axes, at step 0.
    pub spin_rad_per_s: Vec3,
    /// There may be none.
    pub colliders: Vec<Collider>,
    /// Where a clip has a held body at step 0, if one moves it.
    pub animated_pose: Option<Pose>,
    /// Where its entity is written.
    pub(crate) place: Arc<Place>,
}

impl Body {
    /// At rest, and with nothing to collide with yet.
    pub(crate) fn new(name: String, motion: Motion, pose: Pose, place: Arc<Place>) -> Self {
        Self {
            name,
            motion,
            pose,
            velocity_m_per_s: Vec3::ZERO,
            spin_rad_per_s: Vec3::ZERO,
            colliders: Vec::new(),
            animated_pose: None,
            place,
        }
    }

    /// For a fault that only the physics can find. `predicate` follows its name.
    pub(crate) fn error(&self, predicate: &str) -> Diagnostic {
        Diagnostic::input(format!("body `{}` {predicate}", self.name)).at(Place::clone(&self.place))
    }

    /// Whether it is recorded: all but a fixed one are.
    pub fn moves(&self) -> bool {
        !matches!(self.motion, Motion::Fixed)
    }

    /// `Some` for a rigid body that forces move, now or once it is let go.
    pub fn mass(&self) -> Option<&Mass> {
        match &self.motion {
            Motion::Dynamic(mass) | Motion::Held { mass, .. } => Some(mass),
            Motion::Fixed | Motion::Kinematic | Motion::Character | Motion::Particle => None,
        }
    }
}

/// What moves a body.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Motion {
    /// Nothing does.
    Fixed,
    /// Keeps its velocity, whatever it meets.
    Kinematic,
    /// Gravity, contacts, joints and actions do.
    Dynamic(Mass),
    /// A part of a model that keeps its place, on `carrier` or in the world, until it is let go.
    Held {
        /// What it has once it is let go.
        mass: Mass,
        /// `None` is the world.
        carrier: Option<BodyId>,
    },
    /// Moved by the [`Character`](super::Character) that names it.
    Character,
    /// A point of the [`Flexible`](super::Flexible) that names it. It never turns.
    Particle,
}

/// What a dynamic body has. [`World::inertia`](super::World::inertia) gives how it is spread.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Mass {
    /// The whole body's, shared among its colliders by volume.
    pub kg: f32,
    /// In the body's frame. `None` is wherever the colliders put it.
    pub centre: Option<Vec3>,
    /// How it slows by itself.
    pub damping: Damping,
    /// Most have none.
    pub restraints: Restraints,
}

/// What a body is spared, or denied.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Restraints {
    /// Gravity does not act on it.
    pub is_weightless: bool,
    /// It never goes faster.
    pub top_speed_m_per_s: Option<f32>,
    /// It never turns faster.
    pub top_spin_rad_per_s: Option<f32>,
    /// The ways in which it cannot move.
    pub lock: Lock,
}

/// Each has the world's X, Y and Z. A body starts with no speed or spin in a way that is locked.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Lock {
    /// The axes along which its centre of mass cannot move.
    pub position: [bool; 3],
    /// The axes about which it cannot turn.
    pub rotation: [bool; 3],
}

impl Lock {
    /// What is left of a velocity.
    pub fn velocity(self, velocity: Vec3) -> Vec3 {
        Vec3::select(self.position.into(), Vec3::ZERO, velocity)
    }

    /// What is left of a spin.
    pub fn spin(self, spin: Vec3) -> Vec3 {
        Vec3::select(self.rotation.into(), Vec3::ZERO, spin)
    }
}

/// The rate, per second, at which speed and spin decay.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Damping {
    /// Of its speed.
    pub linear: f32,
    /// Of its spin.
    pub angular: f32,
}

/// One of a body's colliders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ColliderId {
    /// Whose it is.
    pub body: BodyId,
    /// In [`Body::colliders`].
    pub index: usize,
}

/// A shape of a body.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collider {
    /// Its scale is already in it.
    pub solid: Solid,
    /// In the body's frame.
    pub pose: Pose,
    /// What it does to others.
    pub presence: Presence,
}

/// What a collider does to others.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Presence {
    /// It collides.
    Solid(Surface),
    /// It only gives its body inertia, and everything passes through it.
    Ghost,
    /// It has no effect at all, but an expectation can ask what touches it.
    Trigger,
}

impl Presence {
    /// Whether it collides.
    pub fn is_solid(self) -> bool {
        matches!(self, Self::Solid(_))
    }

    /// `None` unless it collides.
    pub fn surface(&self) -> Option<&Surface> {
        if let Self::Solid(surface) = self { Some(surface) } else { None }
    }
}

/// How a solid collider meets others. Two surfaces have the mean of their friction, and of their restitution.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Surface {
    /// Coulomb's coefficient.
    pub friction: f32,
    /// The share of its speed that a bounce keeps.
    pub restitution: f32,
    /// What it collides with.
    pub stops: Stops,
    /// What it lets through, of that.
    pub groups: Groups,
    /// That of a conveyor's surface over its body, in the body's frame. Its part across the surface does nothing.
    pub velocity_m_per_s: Vec3,
    /// A torque of this × the normal force × the radius acts against rolling. Two surfaces have the greater.
    pub rolling_resistance: f32,
}

/// A scenario's collision groups, each as one bit.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Groups {
    /// Those that it belongs to.
    pub is_in: u32,
    /// Those that it passes through.
    pub ignores: u32,
}

impl Groups {
    /// They do if either ignores a group of the other.
    pub fn pass_through(self, other: Self) -> bool {
        self.ignores & other.is_in != 0 || other.ignores & self.is_in != 0
    }
}

/// All else passes through.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stops {
    /// Whether it stops them.
    pub characters: bool,
    /// Whether it stops the other bodies.
    pub bodies: bool,
}

impl Default for Stops {
    fn default() -> Self {
        Self { characters: true, bodies: true }
    }
}

impl Default for Surface {
    fn default() -> Self {
        Self {
            friction: 0.5,
            restitution: 0.0,
            stops: Stops::default(),
            groups: Groups::default(),
            velocity_m_per_s: Vec3::ZERO,
            rolling_resistance: 0.0,
        }
    }
}
