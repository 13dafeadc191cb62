//! Measures a run's health from the world and the poses alone, so that it holds for any engine, and for a golden.

mod contacts;
mod energy;
mod joints;
mod rest;

use self::contacts::ContactMeter;
use self::energy::EnergyMeter;
use self::rest::RestMeter;
use super::joints::{JointReader, normalized};
use super::solidity::Solidity;
use crate::capture::{JointReading, Step, Symptom, Velocity};
use crate::diagnostic::Result;
use crate::engine::JointState;
use crate::math::Pose;
use crate::world::{Action, BodyId, ColliderId, World};

/// For a body that has no collider to tell its size by.
const USUAL_REACH_M: f32 = 0.5;

/// How the moving bodies went during one step.
struct Movement<'a> {
    world: &'a World,
    number: u32,
    /// Each one's first pose and last. They are the same for one that did not travel there, but was put.
    poses: Vec<[Pose; 2]>,
    was_put: Vec<bool>,
    is_gone: Vec<bool>,
    joints: Vec<JointReading>,
    solidity: &'a Solidity<'a>,
}

impl Movement<'_> {
    /// The rigid bodies that are there, and that only forces move.
    fn free_bodies(&self) -> impl Iterator<Item = usize> {
        (0..self.poses.len()).filter(|&body| !self.is_gone[body] && self.solidity.is_free(BodyId(body)))
    }

    fn has_moved(&self, body: BodyId) -> bool {
        self.poses.get(body.0).is_some_and(|[from, to]| from != to || self.was_put[body.0])
    }
}

pub struct HealthMeter<'a> {
    world: &'a World,
    solidity: Solidity<'a>,
    joints: JointReader<'a>,
    /// `None` for a body that was not there at the last step.
    before: Vec<Option<Pose>>,
    contacts: ContactMeter<'a>,
    energy: EnergyMeter,
    rest: RestMeter,
}

impl<'a> HealthMeter<'a> {
    pub fn new(world: &'a World) -> Result<Self> {
        let solidity = Solidity::new(world);
        Ok(Self {
            world,
            joints: JointReader::new(world),
            before: vec![None; world.moving_bodies().len()],
            contacts: ContactMeter::new(world, &solidity)?,
            energy: EnergyMeter::new(world)?,
            rest: RestMeter::new(world, reaches_m(world)?),
            solidity,
        })
    }

    /// Steps must come in order, from 0. `gone` is as a [`Step`] has it.
    pub fn step(&mut self, number: u32, poses: &[Pose], gone: &[usize]) -> Vec<Symptom> {
        for timed in number.checked_sub(1).map_or(&[][..], |last| self.world.timeline_at(last)) {
            self.solidity.follow(&timed.action);
            self.energy.follow(self.world, number, &timed.action);
            if let Action::Set { body, state } = &timed.action
                && (state.position.is_some() || state.rotation.is_some())
            {
                self.before[body.0] = None;
            }
        }
        let poses: Vec<Pose> = poses.iter().map(normalized).collect();
        let is_gone: Vec<bool> = (0..poses.len()).map(|body| gone.binary_search(&body).is_ok()).collect();
        let movement = Movement {
            world: self.world,
            number,
            poses: self.before.iter().zip(&poses).map(|(before, &now)| [before.unwrap_or(now), now]).collect(),
            was_put: self.before.iter().map(Option::is_none).collect(),
            joints: read_joints(&mut self.joints, self.world, number, &poses),
            is_gone,
            solidity: &self.solidity,
        };
        self.before =
            poses.into_iter().zip(&movement.is_gone).map(|(pose, &is_gone)| (!is_gone).then_some(pose)).collect();

        let mut symptoms = Vec::new();
        self.contacts.step(&movement, &mut symptoms);
        self.energy.step(&movement, &self.contacts.neighbours, &mut symptoms);
        self.rest.step(&movement, &mut symptoms);
        joints::step(&movement, &mut symptoms);
        symptoms
    }

    /// The pairs of moving bodies that may have touched during the last step.
    pub fn neighbours(&self) -> &[[usize; 2]] {
        &self.contacts.neighbours
    }
}

fn read_joints(reader: &mut JointReader, world: &World, number: u32, poses: &[Pose]) -> Vec<JointReading> {
    if world.joints.is_empty() {
        return Vec::new();
    }
    let step =
        Step { number, poses: poses.to_vec(), velocities: vec![Velocity::default(); poses.len()], ..Step::default() };
    reader.read(&step, &vec![JointState::default(); world.joints.len()])
}

/// How far each moving body reaches from its origin, which says how much a turn of it matters.
pub fn reaches_m(world: &World) -> Result<Vec<f32>> {
    let shapes = world.shapes()?;
    let reach = |body: usize| {
        let own = world.bodies[body].colliders.iter().enumerate().map(|(index, collider)| {
            let aabb = shapes.get(ColliderId { body: BodyId(body), index }).compute_aabb(&collider.pose);
            aabb.mins.abs().max(aabb.maxs.abs()).max_element()
        });
        own.reduce(f32::max).unwrap_or(USUAL_REACH_M)
    };
    Ok((0..world.moving_bodies().len()).map(reach).collect())
}

/// How many steps take so long, and no fewer than `least`.
fn steps_in(world: &World, seconds: f32, least: u32) -> u32 {
    ((seconds * world.steps_per_s).round() as u32).max(least)
}
