//! Hinges whose angle counts whole turns, and whose limits may lie anywhere along it.

use std::f64::consts::{PI, TAU};

use rapier3d::prelude::{GenericJoint, ImpulseJointHandle, JointAxesMask, JointAxis, PhysicsWorld, RigidBodyHandle};

use super::portable_limits::{self, PortableLimits};
use crate::math::{Pose, Quat, Vec3};
use crate::scene::Joint;

/// rapier applies a limit only once it has been passed, so a slammed door overshoots by what it
/// turns in one substep. These make 16 substeps of its 4: 0.3° for a door at 300° a second.
const EXTRA_SUBSTEPS: usize = 12;

/// rapier reads angles within one turn, so a longer range is shown to it through a window that
/// reaches this far each way from about the present angle.
const WINDOW_REACH_RAD: f64 = 0.875 * PI;
const WINDOW_STRIDE_RAD: f64 = PI / 8.0;

pub struct Hinge {
    handle: ImpulseJointHandle,
    /// The body that it is fixed to, then the one that it measures.
    pair: [RigidBodyHandle; 2],
    /// The joint's frame in each body, with X along the axis.
    frames: [Quat; 2],
    limits_rad: Option<[f64; 2]>,
    window_rad: Option<[f64; 2]>,
    angle_rad: f64,
}

impl Hinge {
    pub fn insert(
        world: &mut PhysicsWorld,
        joint: &Joint,
        pair: [RigidBodyHandle; 2],
        limits_rad: Option<[f32; 2]>,
    ) -> Self {
        let frame = Pose::from_parts(joint.anchor, Quat::from_rotation_arc(Vec3::X, joint.axis).normalize());
        let frames = pair.map(|body| world.bodies[body].position().inv_mul(&frame));
        let mut built = GenericJoint::new(JointAxesMask::LOCKED_REVOLUTE_AXES);
        built.set_local_frame1(frames[0]).set_local_frame2(frames[1]).set_contacts_enabled(joint.collide);
        for body in pair {
            if world.bodies[body].is_dynamic() {
                world.bodies[body].set_additional_solver_iterations(EXTRA_SUBSTEPS);
            }
        }
        let mut hinge = Self {
            handle: world.insert_impulse_joint(pair[0], pair[1], built),
            pair,
            frames: frames.map(|frame| frame.rotation),
            limits_rad: limits_rad.map(|limits| limits.map(f64::from)),
            window_rad: None,
            angle_rad: 0.0,
        };
        hinge.place_limits(world);
        hinge
    }

    pub fn angle_deg(&self) -> f32 {
        self.angle_rad.to_degrees() as f32
    }

    /// Catches up with the step that the world has just taken.
    pub fn follow(&mut self, world: &mut PhysicsWorld) {
        let bodies = self.pair.map(|body| &world.bodies[body]);
        let [base, moved] = [0, 1].map(|n| (*bodies[n].rotation() * self.frames[n]).as_dquat());
        let turn = base.conjugate() * moved;
        let within_a_turn = 2.0 * libm::atan2(turn.x, turn.w);
        // A wheel may turn more than half way round in a step, so its speed says which turn this is.
        let spin = (bodies[1].angvel() - bodies[0].angvel()).as_dvec3().dot(base * Vec3::X.as_dvec3());
        let expected = self.angle_rad + spin * f64::from(world.integration_parameters.dt);
        self.angle_rad = within_a_turn + TAU * ((expected - within_a_turn) / TAU).round();
        self.place_limits(world);
    }

    fn place_limits(&mut self, world: &mut PhysicsWorld) {
        let window = self.limits_rad.map(|limits| window(limits, self.angle_rad));
        if window == std::mem::replace(&mut self.window_rad, window) {
            return;
        }
        if let (Some([low, high]), Some(joint)) = (window, world.impulse_joints.get_mut(self.handle, false)) {
            let whole_turns = TAU * ((low + high) / 2.0 / TAU).round();
            let limits = [low, high].map(|limit| (limit - whole_turns) as f32);
            let PortableLimits { turn_rad, limits_rad } = portable_limits::near(limits);
            joint.data.local_frame1.rotation = self.frames[0] * Quat::from_rotation_x(turn_rad);
            joint.data.set_limits(JointAxis::AngX, limits_rad);
        }
    }
}

fn window([low, high]: [f64; 2], angle: f64) -> [f64; 2] {
    if high - low <= 2.0 * WINDOW_REACH_RAD {
        return [low, high];
    }
    let centre = (angle.clamp(low, high) / WINDOW_STRIDE_RAD).round() * WINDOW_STRIDE_RAD;
    [low.max(centre - WINDOW_REACH_RAD), high.min(centre + WINDOW_REACH_RAD)]
}
