//! What a run produces, as plain data. A capture is a stream, one step and one frame at a time,
//! so that memory does not grow with the length of a run.
//! Knows nothing of how it was made.

mod adapter;
mod digest;
mod event;
mod frame;
mod grade;
mod grid;
mod health;
mod series;
mod timings;
mod work;

pub use adapter::Adapter;
pub use digest::{Digest, Sums};
pub use event::{Event, EventKind};
pub use frame::{DrawItem, Frame, FrameId, ItemKind, ObjectIds, Shot};
pub use grade::Grade;
pub use grid::Grid;
pub use health::{Measure, Partner, Symptom};
pub use series::{Reading, Readings, Series};
pub use timings::{HotPath, TimeSpan, Timings, timed};
pub use work::{Amount, Count, WorkCounters, WorkCounts, by_key};

use std::collections::BTreeMap;

use crate::math::{Pose, Vec3};

/// The state after `number` steps. Its lists follow the scene's moving bodies, its joints and its probes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Step {
    pub number: u32,
    pub poses: Vec<Pose>,
    pub velocities: Vec<Velocity>,
    pub joints: Vec<JointReading>,
    pub probes: Vec<ProbeReading>,
    /// The pairs of bodies that pushed on each other, sorted, by their places in the scene. Empty unless asked for.
    pub contacts: Vec<[usize; 2]>,
    /// Of what clips, poses and attachments move.
    pub tracks: Vec<Pose>,
    /// Whether the engine gave those, and did not leave the clips to simtest.
    pub has_own_tracks: bool,
    /// The moving bodies that are not there, sorted. Each keeps the pose that it last had.
    pub gone: Vec<usize>,
    /// The bodies that the engine has made itself.
    pub spawned: BTreeMap<String, Pose>,
    /// The engine's own numbers.
    pub values: BTreeMap<String, f64>,
    /// Empty unless an expectation asks about health.
    pub symptoms: Vec<Symptom>,
    pub missing: Missing,
}

impl Step {
    pub fn is_gone(&self, body: usize) -> bool {
        self.gone.binary_search(&body).is_ok()
    }
}

/// What the engine did not say of a step, and what cannot be worked out from its poses.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Missing {
    /// The step has zeros for them.
    pub velocities: bool,
    /// The joints of which it is not known whether they are broken. The step has them whole.
    pub breaks: Vec<usize>,
}

/// Angles are degrees, and count whole turns.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct JointReading {
    /// Metres along a slider or screw, a ball's swing, or else the angle about the axis.
    pub value: f32,
    /// The second angle of a ball, screw or universal joint.
    pub twist_deg: f32,
    /// How far its two halves have come apart.
    pub drift_m: f32,
    pub broken: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ProbeReading {
    pub metres: f32,
    /// The two bodies that gave the reading, if any did, by their places in the scene.
    pub bodies: Option<[usize; 2]>,
}

/// Stands between the name of a rope or cloth and the number of a particle, as in `flag@012`.
pub const PARTICLE_MARK: char = '@';

/// The rope or cloth that a body is a particle of, or else the body itself.
pub fn whole_of(body: &str) -> &str {
    match body.rsplit_once(PARTICLE_MARK) {
        Some((whole, number)) if !number.is_empty() && number.bytes().all(|digit| digit.is_ascii_digit()) => whole,
        _ => body,
    }
}

/// Stands between the name of an entity and the rest of a track's, as in `digger::boom`.
pub const TRACK_MARK: &str = "::";

/// The entity that a track belongs to.
pub fn owner_of(track: &str) -> &str {
    track.split_once(TRACK_MARK).map_or(track, |(entity, _)| entity)
}

/// How fast a body goes and turns, along and about the world's axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Velocity {
    /// Of the centre of mass.
    pub linear_m_per_s: Vec3,
    /// In degrees, as scenarios and recordings have it.
    pub angular_deg_per_s: Vec3,
}

impl Velocity {
    /// From a spin in radians, as a body of a world has it.
    pub fn new(linear_m_per_s: Vec3, spin_rad_per_s: Vec3) -> Self {
        Self { linear_m_per_s, angular_deg_per_s: spin_rad_per_s.map(f32::to_degrees) }
    }
}

/// What a golden has of one step.
#[derive(Clone, Copy, Debug)]
pub enum KeptStep<'a> {
    Poses(&'a [Pose]),
    /// With the sums of the exact ones.
    Rounded(&'a [Pose], Grid, Sums),
    /// All that a big golden of format 1 has of most steps.
    Digest(&'a Digest),
}
