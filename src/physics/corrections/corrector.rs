//! The corrections that act as a run goes on, each at its point of a step.

use rapier3d::prelude::{ContactModificationContext, ContactPair, PhysicsWorld, RigidBodyHandle};

use super::calm::Calm;
use super::gyroscopic::Gyroscopes;
use super::joint_friction::JointFriction;
use super::locks::PartlyLocked;
use super::look_ahead::LookAhead;
use super::rounding::Remainders;
use super::second_pass::SecondPass;
use super::sleep::Sleeper;
use super::solver_passes::{self, Landings};
use super::{Correction, Corrections, impacts, order, seams};
use crate::math::Vec3;
use crate::physics::body::Handles;
use crate::physics::contacts::{is_rigid, key_of};
use crate::physics::step_settings::StepSettings;
use crate::world::{BodyId, Motion, World};

pub struct Corrector {
    corrections: Corrections,
    pub gyroscopes: Gyroscopes,
    second_pass: SecondPass,
    partly_locked: Vec<PartlyLocked>,
    joint_frictions: Vec<JointFriction>,
    calms: Vec<Calm>,
    sleepers: Vec<Sleeper>,
    look_ahead: Option<LookAhead>,
    remainders: Remainders,
    landings: Option<Landings>,
}

impl Corrector {
    /// Once all is built.
    pub fn new(rapier: &mut PhysicsWorld, world: &World, handles: &Handles, settings: StepSettings) -> Self {
        let corrections = settings.corrections;
        if corrections.has(Correction::SolverPasses) {
            solver_passes::suit_passes(rapier, world, handles);
        }
        let rigid = |correction: Correction| {
            let bodies = (0..).map(BodyId).zip(world.moving_bodies()).filter(move |_| corrections.has(correction));
            bodies
                .filter(|(_, body)| !matches!(body.motion, Motion::Particle))
                .map(|(id, body)| (handles.rigid(Some(id)), body))
        };
        let locks =
            |correction| rigid(correction).filter_map(|(handle, body)| Some((handle, body.mass()?.restraints.lock)));
        let free_to_turn = locks(Correction::Gyroscopic).filter(|(_, lock)| lock.rotation == [false; 3]);
        let movers: Vec<RigidBodyHandle> = rigid(Correction::LookAhead).map(|(handle, _)| handle).collect();
        let adrift = rigid(Correction::Rounding).filter(|(_, body)| !matches!(body.motion, Motion::Character));
        let joints = order::sorted(settings, &world.joints, |joint| order::joint_key(world, joint));
        let joints = joints.into_iter().filter(|_| corrections.has(Correction::JointFriction));
        let loose = rigid(Correction::Sleep).filter(|(_, body)| matches!(body.motion, Motion::Dynamic(_)));
        Self {
            corrections,
            sleepers: loose.map(|(handle, _)| Sleeper::of(rapier, handle)).collect(),
            joint_frictions: joints.filter_map(|(_, joint)| JointFriction::of(rapier, world, handles, joint)).collect(),
            calms: if corrections.has(Correction::Calm) { Calm::all(rapier, world, handles) } else { Vec::new() },
            gyroscopes: Gyroscopes::of(rapier, free_to_turn.map(|(handle, _)| handle)),
            second_pass: SecondPass::new(corrections),
            partly_locked: locks(Correction::Locks)
                .filter_map(|(handle, lock)| PartlyLocked::of(rapier, handle, lock))
                .collect(),
            look_ahead: corrections.has(Correction::LookAhead).then(|| LookAhead::new(rapier, &movers)),
            remainders: Remainders::of(adrift.map(|(handle, _)| handle)),
            landings: corrections.has(Correction::SolverPasses).then(Landings::default),
        }
    }

    /// Before its actions too.
    pub fn before_step(&self, rapier: &mut PhysicsWorld) {
        self.partly_locked.iter().for_each(|body| body.before_step(rapier));
    }

    pub fn before_collision_step(&mut self, rapier: &mut PhysicsWorld) {
        self.joint_frictions.iter().for_each(|joint| joint.before_collision_step(rapier));
        self.gyroscopes.before_collision_step(rapier);
        let landing = self.look_ahead.as_mut().map(|own| own.before_collision_step(rapier)).unwrap_or_default();
        if let Some(landings) = &mut self.landings {
            landings.pass_time(rapier);
            landing.into_iter().for_each(|body| landings.expect(rapier, body));
        }
        self.second_pass.before_collision_step(rapier);
        self.remainders.before_collision_step(rapier);
    }

    pub fn adjust(&self, contact: &mut ContactModificationContext, collision_step_s: f32) {
        if !contact.rigid().is_some_and(|contact| is_rigid(contact.manifold)) {
            return;
        }
        if self.corrections.has(Correction::Seams) {
            seams::skim(contact, collision_step_s);
        }
        if self.corrections.has(Correction::Impacts) {
            impacts::take_restitution(contact);
        }
    }

    pub fn after_collision_step(&mut self, rapier: &mut PhysicsWorld) {
        self.remainders.after_collision_step(rapier);
        self.second_pass.after_collision_step(rapier);
        self.gyroscopes.after_collision_step(rapier);
    }

    /// The impulse between two colliders in the last collision step, along their normals.
    pub fn push(&self, pair: &ContactPair) -> Vec3 {
        self.second_pass.push(key_of(pair)).unwrap_or_else(|| pair.total_impulse())
    }

    pub fn after_step(&mut self, rapier: &mut PhysicsWorld, step_s: f32) {
        self.sleepers.iter_mut().for_each(|sleeper| sleeper.after_step(rapier));
        self.calms.iter_mut().for_each(|calm| calm.after_step(rapier, step_s));
        self.remainders.after_step(rapier);
    }
}
