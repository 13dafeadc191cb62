//! Follows a run from step to step, and keeps what the probes need to know of the step before.

use super::gaps::{Contacts, Snapshot};
use super::joints::normalized;
use super::passing::Bounce;
use super::solidity::Solidity;
use crate::capture::{Step, Velocity};
use crate::diagnostic::Result;
use crate::math::{Pose, Vec3};
use crate::scene::Scene;
use crate::world::{Action, BodyId, ColliderId, Shapes};

/// A velocity that changes by less than this in one step, beyond what gravity does, shows no bounce.
const LEAST_BOUNCE_M_PER_S: f32 = 0.05;

pub struct Probes<'a> {
    scene: &'a Scene,
    shapes: &'a Shapes,
    /// Whether each step is to say which bodies touch.
    lists_contacts: bool,
    /// Of each moving body's mass, in its own frame. `None` if the engine reports its contacts.
    centres: Option<Vec<Vec3>>,
    /// At the start of the step to come.
    began: Vec<Pose>,
    velocities: Vec<Velocity>,
    solidity: Solidity<'a>,
}

impl<'a> Probes<'a> {
    /// `are_reported` is whether the engine tells its contacts.
    pub fn new(scene: &'a Scene, lists_contacts: bool, are_reported: bool) -> Result<Self> {
        let centres = if are_reported { None } else { Some(centres_of_mass(scene)?) };
        let shapes = scene.world.shapes()?;
        let solidity = Solidity::new(&scene.world);
        Ok(Self { scene, shapes, lists_contacts, centres, began: Vec::new(), velocities: Vec::new(), solidity })
    }

    /// Gives a step, which has its poses and joints, its probes and contacts.
    pub fn measure(&mut self, step: &mut Step, reported: &[[ColliderId; 2]]) {
        let mut poses: Vec<Pose> = step.poses.iter().map(normalized).collect();
        for &body in &step.gone {
            poses[body] = out_of_reach(body);
        }
        // One that goes or comes back has not travelled there.
        for (body, began) in self.began.iter_mut().enumerate() {
            if [*began, poses[body]].contains(&out_of_reach(body)) {
                *began = poses[body];
            }
        }
        let mut bounces = Vec::new();
        for (body, &centre) in self.centres.iter().flatten().enumerate() {
            bounces.push(self.bounce(body, centre, &poses, step));
        }
        let snapshot = Snapshot {
            scene: self.scene,
            shapes: self.shapes,
            poses: &poses,
            began: &self.began,
            gone: &step.gone,
            joints: &step.joints,
            contacts: if self.centres.is_some() { Contacts::Inferred(&bounces) } else { Contacts::Reported(reported) },
            solidity: &self.solidity,
        };
        if self.lists_contacts {
            step.contacts = snapshot.touching_bodies();
        }
        step.probes = snapshot.readings();
        self.began = poses;
        self.velocities.clone_from(&step.velocities);
    }

    /// Follows those actions that would otherwise be taken for motion, or that change what collides.
    pub fn before_step(&mut self, actions: &[Action]) {
        let bodies = &self.scene.world.bodies;
        for action in actions {
            match action {
                Action::Set { body, state } => {
                    let (pose, velocity) = (&mut self.began[body.0], &mut self.velocities[body.0]);
                    pose.translation = state.position.unwrap_or(pose.translation);
                    pose.rotation = state.rotation.unwrap_or(pose.rotation);
                    velocity.linear_m_per_s = state.velocity_m_per_s.unwrap_or(velocity.linear_m_per_s);
                }
                Action::Push { body, impulse_n_s, .. } => {
                    let kg = bodies[body.0].mass().map_or(f32::INFINITY, |mass| mass.kg);
                    self.velocities[body.0].linear_m_per_s += *impulse_n_s / kg;
                }
                _ => self.solidity.follow(action),
            }
        }
    }

    /// Where the free flight that a step began with meets the one that it ended with.
    fn bounce(&self, body: usize, centre: Vec3, poses: &[Pose], step: &Step) -> Option<Bounce> {
        let mass = self.scene.world.bodies[body].mass()?;
        let from = *self.began.get(body)? * centre;
        let travel = poses[body] * centre - from;
        let step_s = 1.0 / self.scene.world.steps_per_s;
        let gravity = if mass.restraints.is_weightless { Vec3::ZERO } else { self.scene.world.gravity_m_per_s2 };
        let [before, after] = [&self.velocities, &step.velocities].map(|all| all[body].linear_m_per_s);
        let lost = before + gravity * step_s - after;
        // Merely being held up loses what gravity gives.
        if lost.length() < LEAST_BOUNCE_M_PER_S + 2.0 * gravity.length() * step_s {
            return None;
        }
        let time_s = (travel - after * step_s + gravity * step_s * step_s / 2.0).dot(lost) / lost.length_squared();
        let share = time_s / step_s;
        let reached = before * time_s + gravity * time_s * time_s / 2.0;
        (0.01..0.99).contains(&share).then(|| Bounce { share, detour: reached - travel * share })
    }
}

fn centres_of_mass(scene: &Scene) -> Result<Vec<Vec3>> {
    let mut centres = Vec::new();
    for body in 0..scene.world.moving_bodies().len() {
        centres.push(scene.world.inertia_of(BodyId(body))?.map_or(Vec3::ZERO, |inertia| inertia.centre));
    }
    Ok(centres)
}

/// Where a body that is gone is taken to be, so that it touches nothing.
fn out_of_reach(body: usize) -> Pose {
    Pose::translation(1e3 * body as f32, 1e7, 0.0)
}
