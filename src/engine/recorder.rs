//! Takes down what a simulation says of one step, and refuses what cannot be true.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::capture::{Count, HotPath, JointReading, Velocity};
use crate::math::{Pose, is_unit};
use crate::world::{BodyId, ColliderId, JointId, Renumbering, World};

/// What a [`Simulation`](super::Simulation) records a step into.
///
/// Only [`pose`](Self::pose) is needed. Without velocities, an expectation about one is an error. All numbers must be
/// finite, and rotations of unit length.
pub struct Recorder {
    poses: Vec<Option<Pose>>,
    velocities: Vec<Option<Velocity>>,
    tracks: Vec<Option<Pose>>,
    is_gone: Vec<bool>,
    pub(crate) spawned: BTreeMap<String, Pose>,
    pub(crate) values: BTreeMap<String, f64>,
    pub(crate) joints: Vec<JointState>,
    pub(crate) contacts: Vec<[ColliderId; 2]>,
    pub(crate) counts: Vec<(Count, u64)>,
    pub(crate) times: Vec<(HotPath, Duration)>,
    pub(crate) warnings: Vec<(usize, String)>,
    /// The first thing that was recorded and that the world does not have.
    stray: Option<String>,
}

/// What an engine measures of a joint. What is `None` is worked out from the poses of its two bodies, but for `broken`.
/// Angles count whole turns.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct JointState {
    /// Metres along a slider or screw. Otherwise degrees: a ball's swing, or the angle about the axis.
    pub value: Option<f32>,
    /// The second angle of a ball, screw or universal joint.
    pub twist_deg: Option<f32>,
    /// How far its two halves have come apart.
    pub drift_m: Option<f32>,
    /// Without it, an expectation that the joint breaks, or never does, is an error.
    pub broken: Option<bool>,
}

impl JointState {
    pub(crate) fn of(JointReading { value, twist_deg, drift_m, broken }: JointReading) -> Self {
        Self { value: Some(value), twist_deg: Some(twist_deg), drift_m: Some(drift_m), broken: Some(broken) }
    }
}

impl Recorder {
    /// Where a moving body is. Every one needs this at every step, unless it is [`gone`](Self::gone).
    pub fn pose(&mut self, body: BodyId, pose: Pose) {
        match self.poses.get_mut(body.0) {
            Some(slot) => *slot = Some(pose),
            None => self.note_stray("moving body", body.0),
        }
    }

    /// Says that a moving body is not there at this step: it has been destroyed, or is yet to come.
    pub fn gone(&mut self, body: BodyId) {
        match self.is_gone.get_mut(body.0) {
            Some(slot) => *slot = true,
            None => self.note_stray("moving body", body.0),
        }
    }

    /// Where a body is that the engine has made itself, such as a bullet. Give it at each step at which it is there,
    /// by a name that is the same in every run.
    pub fn spawned(&mut self, name: impl Into<String>, pose: Pose) {
        self.spawned.insert(name.into(), pose);
    }

    /// One of the game's own numbers, such as hit points. It is kept in the golden and compared, and `expect` knows it
    /// as `values.NAME`.
    pub fn value(&mut self, name: impl Into<String>, value: impl Into<f64>) {
        self.values.insert(name.into(), value.into());
    }

    /// How fast a moving body goes. Give that of every one, or of none.
    pub fn velocity(&mut self, body: BodyId, velocity: Velocity) {
        match self.velocities.get_mut(body.0) {
            Some(slot) => *slot = Some(velocity),
            None => self.note_stray("moving body", body.0),
        }
    }

    /// What a joint reads.
    pub fn joint(&mut self, joint: JointId, state: JointState) {
        match self.joints.get_mut(joint.0) {
            Some(slot) => *slot = state,
            None => self.note_stray("joint", joint.0),
        }
    }

    /// Where the engine's own animation has one of [`World::tracks`]. Give every one at every step, or none:
    /// simtest then plays the clips itself.
    pub fn track(&mut self, index: usize, pose: Pose) {
        match self.tracks.get_mut(index) {
            Some(slot) => *slot = Some(pose),
            None => self.note_stray("track", index),
        }
    }

    /// Two colliders that pushed on each other during the step. See
    /// [`report_contacts`](super::Simulation::report_contacts).
    pub fn contact(&mut self, pair: [ColliderId; 2]) {
        self.contacts.push(pair);
    }

    /// An exact amount of the step's work, which a `budget` can limit. Amounts of one count add up, and only
    /// the counts of a step are taken.
    pub fn count(&mut self, count: Count, amount: u64) {
        if !count.is_of_frames() {
            count.add_to(&mut self.counts, amount);
        }
    }

    /// What a part of the step took, for `bench`. It is one of the parts of [`HotPath::Physics`], or that itself, which
    /// then stands in place of what simtest measures.
    pub fn time(&mut self, part: HotPath, time: Duration) {
        if part.whole().unwrap_or(part) == HotPath::Physics {
            self.times.push((part, time));
        }
    }

    /// Says that one of the step's actions, by its index, could not be done. `predicate` follows the name of its body,
    /// as in "cannot jump in the air".
    pub fn warn(&mut self, action: usize, predicate: impl Into<String>) {
        self.warnings.push((action, predicate.into()));
    }

    fn note_stray(&mut self, noun: &str, index: usize) {
        self.stray.get_or_insert_with(|| format!("it recorded {noun} {index}, and the world has no such {noun}"));
    }
}

/// The errors of these are causes, in which "it" is the engine.
impl Recorder {
    pub(crate) fn new(world: &World) -> Self {
        let bodies = world.moving_bodies().len();
        Self {
            poses: vec![None; bodies],
            velocities: vec![None; bodies],
            tracks: vec![None; world.tracks.len()],
            is_gone: vec![false; bodies],
            spawned: BTreeMap::new(),
            values: BTreeMap::new(),
            joints: vec![JointState::default(); world.joints.len()],
            contacts: Vec::new(),
            counts: Vec::new(),
            times: Vec::new(),
            warnings: Vec::new(),
            stray: None,
        }
    }

    /// Before each step, so that nothing is taken over from the last.
    pub(crate) fn clear(&mut self) {
        self.poses.fill(None);
        self.velocities.fill(None);
        self.tracks.fill(None);
        self.is_gone.fill(false);
        self.spawned.clear();
        self.values.clear();
        self.joints.fill(JointState::default());
        self.contacts.clear();
        self.counts.clear();
        self.times.clear();
        self.warnings.clear();
    }

    /// Puts what was recorded of a renumbered world into the order of the one that it was made from.
    pub(crate) fn take_back(&mut self, renumbering: &Renumbering) {
        fn gathered<T: Copy>(slots: &[T], places: &[usize]) -> Vec<T> {
            places[..slots.len()].iter().map(|&place| slots[place]).collect()
        }
        self.poses = gathered(&self.poses, &renumbering.bodies);
        self.velocities = gathered(&self.velocities, &renumbering.bodies);
        self.is_gone = gathered(&self.is_gone, &renumbering.bodies);
        self.joints = gathered(&self.joints, &renumbering.joints);
        self.contacts.clear();
    }

    /// What has been recorded of a body so far.
    pub(crate) fn pose_mut(&mut self, body: BodyId) -> Option<&mut Pose> {
        self.poses.get_mut(body.0)?.as_mut()
    }

    /// Refuses what the world does not have, and a reading that is no number.
    pub(crate) fn check(&self, world: &World) -> Result<(), String> {
        if let Some(stray) = &self.stray {
            return Err(stray.clone());
        }
        for (joint, state) in world.joints.iter().zip(&self.joints) {
            if ![state.value, state.twist_deg, state.drift_m].into_iter().flatten().all(f32::is_finite) {
                return Err(format!("the joint `{}` reads infinite or NaN", joint.name));
            }
        }
        if let Some((name, _)) = self.values.iter().find(|(_, value)| !value.is_finite()) {
            return Err(format!("the value `{name}` is infinite or NaN"));
        }
        self.spawned.iter().try_for_each(|(name, pose)| refuse_unsound(name, pose))?;
        for id in self.contacts.iter().flatten() {
            let Some(body) = world.bodies.get(id.body.0) else {
                return Err(format!("it recorded a contact of body {}, and the world has no such body", id.body.0));
            };
            // A particle has no collider but itself.
            if id.index >= body.colliders.len().max(1) {
                let (index, name) = (id.index, &body.name);
                return Err(format!("it recorded a contact of collider {index}, and `{name}` has no such collider"));
            }
        }
        Ok(())
    }

    /// Gives the bodies that are gone, and has each stand still at the pose that it had `before`, or starts with.
    pub(crate) fn hold_gone(&mut self, world: &World, before: &[Pose]) -> Vec<usize> {
        let gone: Vec<usize> = (0..self.is_gone.len()).filter(|&body| self.is_gone[body]).collect();
        let has_velocities = !is_left_out(&self.velocities) || gone.len() == self.velocities.len();
        for &body in &gone {
            self.poses[body] = Some(before.get(body).copied().unwrap_or(world.bodies[body].pose));
            self.velocities[body] = has_velocities.then(Velocity::default);
        }
        gone
    }

    pub(crate) fn poses(&self, world: &World) -> Result<Vec<Pose>, String> {
        sound_poses(&self.poses, |index| &world.bodies[index].name)
    }

    /// `None` if there are some to give, and it gave none.
    pub(crate) fn tracks(&self, world: &World) -> Result<Option<Vec<Pose>>, String> {
        if is_left_out(&self.tracks) {
            return Ok(None);
        }
        sound_poses(&self.tracks, |index| &world.tracks[index]).map(Some)
    }

    /// Likewise.
    pub(crate) fn velocities(&self, world: &World) -> Result<Option<Vec<Velocity>>, String> {
        if is_left_out(&self.velocities) {
            return Ok(None);
        }
        let mut velocities = Vec::with_capacity(self.velocities.len());
        for (body, recorded) in world.bodies.iter().zip(&self.velocities) {
            let Some(velocity) = recorded else {
                return Err(format!("it recorded velocities, but none of `{}`", body.name));
            };
            if !velocity.linear_m_per_s.is_finite() || !velocity.angular_deg_per_s.is_finite() {
                return Err(format!("the velocity of `{}` is infinite or NaN", body.name));
            }
            velocities.push(*velocity);
        }
        Ok(Some(velocities))
    }
}

fn is_left_out<T>(slots: &[Option<T>]) -> bool {
    !slots.is_empty() && slots.iter().all(Option::is_none)
}

fn sound_poses<'a>(slots: &[Option<Pose>], name: impl Fn(usize) -> &'a String) -> Result<Vec<Pose>, String> {
    let mut poses = Vec::with_capacity(slots.len());
    for (index, recorded) in slots.iter().enumerate() {
        let Some(pose) = recorded else {
            return Err(format!("it recorded no pose of `{}`", name(index)));
        };
        refuse_unsound(name(index), pose)?;
        poses.push(*pose);
    }
    Ok(poses)
}

fn refuse_unsound(name: &str, pose: &Pose) -> Result<(), String> {
    if !pose.is_finite() {
        return Err(format!("the pose of `{name}` is infinite or NaN"));
    }
    if !is_unit(pose.rotation) {
        return Err(format!("the rotation of `{name}` is no unit quaternion"));
    }
    Ok(())
}
