//! Steps a scene's bodies and joints. The only user of rapier.
//! Knows nothing of files or rendering: a scene goes in, and steps come out.

mod body;
mod hinge;
mod portable_limits;
mod rolling;
mod tunnelling;

use rapier3d::prelude::{IntegrationParameters, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};

use self::hinge::Hinge;
use crate::capture::{Step, Velocity, WorkCounts};
use crate::diagnostic::{Diagnostic, Result};
use crate::scene::{Action, JointKind, MAX_SPEED_M_PER_S, Scene, Timed};

pub const ENGINE_VERSION: &str = rapier3d::VERSION;

/// Contacts are foreseen within this gap, and a foreseen contact with an edge can stop a body that
/// would have cleared it. With rapier's own 2 cm, a door jams on a threshold 1 cm below it.
const CONTACT_MARGIN_M: f32 = 0.004;

pub struct Simulation<'a> {
    scene: &'a Scene,
    world: PhysicsWorld,
    /// By `BodyId`.
    handles: Vec<RigidBodyHandle>,
    tunnelling: tunnelling::Watch,
    hinges: Vec<Hinge>,
    pending: &'a [Timed],
    step: Step,
    awake_bodies: u64,
    contact_pairs: u64,
}

impl<'a> Simulation<'a> {
    /// The scene at step 0.
    pub fn new(scene: &'a Scene) -> Result<Self> {
        let mut world = PhysicsWorld::new();
        world.narrow_phase = rolling::narrow_phase();
        world.gravity = scene.gravity_m_per_s2;
        world.integration_parameters = parameters(scene);

        let handles = scene.bodies.iter().map(|body| body::insert(&mut world, body)).collect::<Result<Vec<_>>>()?;
        let ground = world.insert_body(RigidBodyBuilder::fixed());
        let hinges = scene.joints.iter().map(|joint| {
            let pair = [joint.to.map_or(ground, |to| handles[to.0]), handles[joint.body.0]];
            let JointKind::Hinge { limits_rad } = joint.kind;
            Hinge::insert(&mut world, joint, pair, limits_rad)
        });
        let hinges = hinges.collect();
        let tunnelling = tunnelling::Watch::new(&world, &handles[..scene.moving_bodies().len()]);

        let mut simulation = Self {
            scene,
            world,
            handles,
            tunnelling,
            hinges,
            pending: &scene.timeline,
            step: Step::default(),
            awake_bodies: 0,
            contact_pairs: 0,
        };
        simulation.observe()?;
        Ok(simulation)
    }

    pub fn step(&self) -> &Step {
        &self.step
    }

    /// Does what the timeline has for this step, and takes the next one.
    pub fn advance(&mut self) -> Result<()> {
        let due = self.pending.partition_point(|timed| timed.step <= self.step.number);
        let (now, later) = self.pending.split_at(due);
        self.pending = later;
        now.iter().for_each(|timed| self.act(timed.action));
        self.tunnelling.before_step(&mut self.world);

        self.world.step();
        self.step.number += 1;
        self.hinges.iter_mut().for_each(|hinge| hinge.follow(&mut self.world));
        self.contact_pairs +=
            self.world.narrow_phase.contact_pairs().filter(|pair| pair.has_any_active_contact()).count() as u64;
        self.observe()
    }

    /// Each count is summed over the steps so far.
    pub fn work(&self) -> WorkCounts {
        let counts = [("awake_bodies", self.awake_bodies), ("contact_pairs", self.contact_pairs)];
        counts.map(|(name, count)| (name.to_owned(), count)).into()
    }

    fn act(&mut self, action: Action) {
        let Action::Push { body, impulse_n_s, point } = action;
        let body = &mut self.world.bodies[self.handles[body.0]];
        match point {
            Some(point) => body.apply_impulse_at_point(impulse_n_s, point, true),
            None => body.apply_impulse(impulse_n_s, true),
        }
    }

    fn observe(&mut self) -> Result<()> {
        let step = &mut self.step;
        step.poses.clear();
        step.velocities.clear();
        for (described, &handle) in self.scene.moving_bodies().iter().zip(&self.handles) {
            let body = &self.world.bodies[handle];
            let angular_deg_per_s = body.angvel().map(f32::to_degrees);
            // rapier disables a body that stops being finite, resets it, and carries on.
            if !(body.is_enabled() && body.position().is_finite() && (body.linvel() + angular_deg_per_s).is_finite()) {
                let message = format!("body `{}` became infinite or NaN at step {}", described.name, step.number);
                return Err(Diagnostic::input(message).help("look for an extreme mass, size, velocity or impulse"));
            }
            step.poses.push(*body.position());
            step.velocities.push(Velocity { linear_m_per_s: body.linvel(), angular_deg_per_s });
            self.awake_bodies += u64::from(step.number > 0 && !body.is_sleeping());
        }
        step.joint_values.clear();
        step.joint_values.extend(self.hinges.iter().map(Hinge::angle_deg));
        Ok(())
    }
}

fn parameters(scene: &Scene) -> IntegrationParameters {
    IntegrationParameters {
        dt: 1.0 / scene.steps_per_s,
        normalized_max_linear_velocity: MAX_SPEED_M_PER_S,
        normalized_prediction_distance: CONTACT_MARGIN_M,
        // These two keep the proportions to the margin that rapier is tuned for.
        normalized_allowed_linear_error: CONTACT_MARGIN_M / 4.0,
        normalized_contact_recycle_distance: CONTACT_MARGIN_M * 2.5,
        ..IntegrationParameters::default()
    }
}
