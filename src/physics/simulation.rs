//! One run of a world in rapier: building it, and the order of a step.

use std::sync::Arc;

use rapier3d::prelude::{
    ContactModificationContext, PairFilterContext, PhysicsHooks, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle,
    SolverFlags,
};
use rayon::ThreadPool;

use super::body::{self, Handle, Handles};
use super::character::Characters;
use super::corrections::{Correction, Corrections, Corrector, joint_loads, order, round_contacts};
use super::cost::Cost;
use super::faults::Fault;
use super::forces::{self, Forces, Load};
use super::held::HeldBodies;
use super::joint::RapierJoint;
use super::rolling_resistance::RollingResistance;
use super::step_settings::StepSettings;
use super::{contacts, flexible, surfaces, threads};
use crate::capture::{Velocity, timed};
use crate::diagnostic::{Blame, Diagnostic, Result};
use crate::engine::{Error, JointState, Recorder, Simulation};
use crate::math::{Pose, Vec3};
use crate::world::{Action, Body, BodyId, ColliderId, JointId, Lock, Motion, NewState, Restraints, World};

pub struct RapierSimulation<'a> {
    world: &'a World,
    settings: StepSettings,
    rapier: PhysicsWorld,
    pool: Option<Arc<ThreadPool>>,
    handles: Handles,
    corrector: Corrector,
    has_conveyors: bool,
    rolling_resistance: Option<RollingResistance<'a>>,
    /// In the order in which they were built.
    joints: Vec<(JointId, RapierJoint<'a>)>,
    characters: Characters<'a>,
    held_bodies: HeldBodies,
    /// The bodies that have a lock, or a top speed or spin.
    restrained: Vec<(RigidBodyHandle, Restraints)>,
    forces: Forces,
    /// How many steps have been taken.
    steps: u32,
    /// Of the moving bodies.
    poses: Vec<Pose>,
    velocities: Vec<Velocity>,
    /// The pairs that met during the last step, if they are wanted. A bounce can be over by its end.
    contacts: Option<Vec<[ColliderId; 2]>>,
    /// The actions of the last step that could not be done, by their index.
    warnings: Vec<(usize, &'static str)>,
    /// Of the last step.
    cost: Cost,
}

impl<'a> RapierSimulation<'a> {
    /// The world at step 0.
    pub fn new(world: &'a World, corrections: Corrections) -> Result<Self> {
        let pool = threads::pool_for(world)?.map(Arc::new);
        let (settings, shapes) = (StepSettings::of(world, corrections), world.shapes()?);
        let mut rapier = PhysicsWorld::new();
        rapier.narrow_phase = round_contacts::narrow_phase(settings.corrections);
        rapier.gravity = world.gravity_m_per_s2;
        rapier.integration_parameters = settings.parameters();

        let ground = rapier.insert_body(RigidBodyBuilder::fixed());
        let mut handles = Handles { by_body: vec![Handle::Rigid(ground); world.bodies.len()], ground };
        let mut restrained = Vec::new();
        for (index, described) in order::sorted(settings, &world.bodies, order::key) {
            if !matches!(described.motion, Motion::Character | Motion::Particle) {
                let handle = body::insert(&mut rapier, BodyId(index), described, shapes, settings)?;
                handles.by_body[index] = Handle::Rigid(handle);
                let restrains = |own: &Restraints| {
                    own.top_speed_m_per_s.or(own.top_spin_rad_per_s).is_some() || own.lock != Lock::default()
                };
                restrained
                    .extend(described.mass().map(|mass| mass.restraints).filter(restrains).map(|own| (handle, own)));
            }
        }
        let characters = Characters::insert(&mut rapier, world, &mut handles, settings);
        for (_, flexible) in
            order::sorted(settings, &world.flexibles, |own| order::key(&world.bodies[own.particles[0].0]))
        {
            flexible::insert(&mut rapier, world, flexible, &mut handles, settings);
        }
        let joints = order::sorted(settings, &world.joints, |joint| order::joint_key(world, joint)).into_iter();
        let joints = joints
            .map(|(index, joint)| (JointId(index), RapierJoint::insert(&mut rapier, joint, &handles, settings)))
            .collect();

        let mut simulation = Self {
            world,
            settings,
            joints,
            corrector: Corrector::new(&mut rapier, world, &handles, settings),
            has_conveyors: world.surfaces().any(|surface| surface.velocity_m_per_s != Vec3::ZERO),
            rolling_resistance: RollingResistance::of(world),
            held_bodies: HeldBodies::new(&mut rapier, world, &handles),
            restrained,
            rapier,
            pool,
            handles,
            characters,
            forces: Forces::default(),
            steps: 0,
            poses: Vec::new(),
            velocities: Vec::new(),
            contacts: None,
            warnings: Vec::new(),
            cost: Cost::default(),
        };
        simulation.observe()?;
        Ok(simulation)
    }

    /// Before the first step.
    pub fn inject(&mut self, fault: &Fault) {
        (fault.inject)(&mut self.rapier, &mut self.settings, &mut self.corrector);
    }

    fn advance(&mut self, actions: &[Action]) -> Result<()> {
        self.cost = Cost::default();
        self.warnings.clear();
        if let Some(contacts) = &mut self.contacts {
            contacts.clear();
        }
        self.corrector.before_step(&mut self.rapier);
        for (index, action) in actions.iter().enumerate() {
            if let Err(why) = self.act(action) {
                self.warnings.push((index, why));
            }
        }

        let rapier = &mut self.rapier;
        self.forces.put_on_lasting(rapier, &self.handles, self.steps);
        let (shoves, walking) = timed(|| self.characters.before_step(rapier, &self.handles));
        for shove in shoves {
            self.forces.put_on(rapier, Handle::Rigid(shove.body), shove.load);
        }
        if let Some(contacts) = &mut self.contacts {
            contacts.extend(self.characters.contacts());
        }
        self.held_bodies.follow(rapier);
        self.joints.iter_mut().for_each(|(_, joint)| joint.before_step(rapier));
        for _ in 0..self.settings.collision_steps {
            self.take_collision_step()?;
        }
        let rapier = &mut self.rapier;
        self.corrector.after_step(rapier, self.settings.step_s);
        self.forces.take_off(rapier);
        let ((), settling) = timed(|| self.characters.after_step(rapier));
        if !self.world.characters.is_empty() {
            self.cost.characters = walking + settling;
        }
        self.held_bodies.arrive(rapier);

        self.steps += 1;
        self.observe()
    }

    fn take_collision_step(&mut self) -> Result<()> {
        let rapier = &mut self.rapier;
        self.rolling_resistance.iter().for_each(|resistance| resistance.before_collision_step(rapier));
        self.corrector.before_collision_step(rapier);
        let collision_step_s = rapier.integration_parameters.dt;
        let hooks = Hooks {
            world: self.world,
            characters: &self.characters,
            corrector: &self.corrector,
            has_conveyors: self.has_conveyors,
            collision_step_s,
        };
        if self.settings.has(Correction::JointLoads) {
            let joints = self.joints.iter_mut().map(|(_, joint)| joint).collect();
            joint_loads::break_overloaded(rapier, &hooks, joints, self.settings.jointed_substeps());
        }
        rapier.step_with_events(&hooks, &());
        if let Some(lost) = self.handles.quarantined(rapier) {
            return Err(gone_nan(&self.world.bodies[lost.0], self.steps + 1));
        }
        self.cost.add_collision_step(&rapier.physics_pipeline.counters);
        self.corrector.after_collision_step(rapier);
        self.rolling_resistance
            .iter_mut()
            .for_each(|resistance| resistance.after_collision_step(rapier, &self.corrector));
        self.restrained.iter().for_each(|(handle, restraints)| body::restrain(rapier, *handle, restraints));
        self.joints.iter_mut().for_each(|(_, joint)| joint.after_collision_step(rapier));
        if let Some(contacts) = &mut self.contacts {
            contacts.extend(contacts::pushing(rapier, &self.corrector));
        }
        Ok(())
    }

    /// For a benchmark: steps the same bodies with nothing of ours around rapier.
    pub fn into_bare(self) -> impl FnMut() + use<> {
        let (mut rapier, collision_steps) = (self.rapier, self.settings.collision_steps);
        rapier.narrow_phase = Default::default();
        rapier.physics_pipeline.counters.disable();
        move || (0..collision_steps).for_each(|_| rapier.step())
    }

    /// The error says why it cannot be done.
    fn act(&mut self, action: &Action) -> std::result::Result<(), &'static str> {
        let (rapier, handles) = (&mut self.rapier, &self.handles);
        match *action {
            Action::Ragdoll { ref bodies } => {
                for &body in bodies {
                    self.held_bodies.let_go(rapier, handles.rigid(Some(body)));
                    if let Motion::Held { carrier: Some(carrier), .. } = self.world.bodies[body.0].motion {
                        self.characters.retire(rapier, carrier);
                    }
                }
            }
            Action::Set { body, state } => return self.set(body, state),
            Action::Push { body, impulse_n_s, point } => match self.characters.find(body) {
                Some(controller) => controller.push(rapier, impulse_n_s),
                None => forces::push(rapier, handles.by_body[body.0], impulse_n_s, point),
            },
            Action::Force { body, force_n, torque_n_m, point, until } => {
                self.forces.keep(rapier, handles, body, Load { force_n, torque_n_m, point }, until)
            }
            Action::Seat { body, pose } => self.held_bodies.aim(rapier, body, pose, self.world.steps_per_s),
            Action::Motor { joint, motor } => {
                self.joints.iter_mut().filter(|(id, _)| *id == joint).for_each(|(_, own)| own.set_motor(rapier, motor))
            }
            Action::Order { character, order } => return self.characters.order(rapier, character, order),
        }
        Ok(())
    }

    fn set(&mut self, body: BodyId, state: NewState) -> std::result::Result<(), &'static str> {
        let (rapier, handle) = (&mut self.rapier, self.handles.by_body[body.0]);
        if let Some(controller) = self.characters.find(body) {
            return controller.set(rapier, state, &self.world.obstacles);
        }
        forces::set(rapier, handle, state);
        if let Some(mass) = self.world.bodies[body.0].mass() {
            let only_lock = Restraints { lock: mass.restraints.lock, ..Restraints::default() };
            body::restrain(rapier, self.handles.rigid(Some(body)), &only_lock);
        }
        if let Handle::Rigid(moved) = handle
            && (state.position.is_some() || state.rotation.is_some())
        {
            self.joints.iter_mut().for_each(|(_, joint)| joint.after_set(rapier, moved));
        }
        Ok(())
    }

    fn observe(&mut self) -> Result<()> {
        self.poses.clear();
        self.velocities.clear();
        for (described, handle) in self.world.moving_bodies().iter().zip(&self.handles.by_body) {
            let (pose, velocity, awake) = handle.state(&self.rapier).ok_or_else(|| gone_nan(described, self.steps))?;
            self.poses.push(pose);
            self.velocities.push(velocity);
            self.cost.awake_bodies += u64::from(self.steps > 0 && awake);
        }
        self.characters.report(&mut self.velocities);
        Ok(())
    }
}

impl Simulation for RapierSimulation<'_> {
    fn step(&mut self, actions: &[Action]) -> std::result::Result<(), Error> {
        match self.pool.clone() {
            Some(pool) => Ok(pool.install(|| self.advance(actions))?),
            None => Ok(self.advance(actions)?),
        }
    }

    fn record(&self, to: &mut Recorder) {
        for (index, (&pose, &velocity)) in self.poses.iter().zip(&self.velocities).enumerate() {
            to.pose(BodyId(index), pose);
            to.velocity(BodyId(index), velocity);
        }
        for (id, joint) in &self.joints {
            to.joint(*id, JointState::of(joint.reading(&self.rapier)));
        }
        for &pair in self.contacts.iter().flatten() {
            to.contact(pair);
        }
        for &(action, why) in &self.warnings {
            to.warn(action, why);
        }
        self.cost.record(to);
    }

    fn report_contacts(&mut self) -> bool {
        self.contacts = Some(Vec::new());
        true
    }
}

fn gone_nan(body: &Body, step: u32) -> Diagnostic {
    let error = body.error(&format!("became infinite or NaN at step {step}"));
    error.help("look for an extreme mass, size, velocity or impulse").blamed_on(Blame::BlowUp)
}

/// rapier shows these its contacts, before it solves them.
struct Hooks<'a> {
    world: &'a World,
    characters: &'a Characters<'a>,
    corrector: &'a Corrector,
    has_conveyors: bool,
    collision_step_s: f32,
}

impl PhysicsHooks for Hooks<'_> {
    fn filter_contact_pair(&self, pair: &PairFilterContext) -> Option<SolverFlags> {
        (!surfaces::pass_through(self.world, pair)).then(SolverFlags::default)
    }

    fn modify_solver_contacts(&self, contact: &mut ContactModificationContext) {
        self.characters.adjust(contact);
        if self.has_conveyors {
            surfaces::convey(self.world, contact);
        }
        self.corrector.adjust(contact, self.collision_step_s);
    }
}
