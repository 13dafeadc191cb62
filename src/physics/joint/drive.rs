//! Motors and springs.

use rapier3d::prelude::{ImpulseJointHandle, JointAxesMask, JointAxis, MotorModel, PhysicsWorld};

use super::Coupling;
use crate::math::Quat;
use crate::physics::pace::Pace;
use crate::scene::{Motor, Spring};

/// rapier's motors give way like a damper of this rate, which is far too stiff to notice.
pub const UNYIELDING_PER_S: f32 = 1e9;

/// Near its target, a motor closes this share of the gap in each step.
const HOMING: f32 = 0.25;

/// One way in which a joint moves, and how far it has gone.
#[derive(Clone, Copy)]
pub struct Line {
    pub coupling: Coupling,
    /// `LinX` or `AngX`.
    pub axis: JointAxis,
    pub value: f32,
    pub limits: Option<[f32; 2]>,
}

#[derive(Default)]
pub struct Drive {
    /// On the first line.
    motor: Option<(Motor, ImpulseJointHandle)>,
    /// One for each line.
    springs: Vec<(Spring, ImpulseJointHandle)>,
    /// A ball joint's spring, which pulls about all three axes and needs no aiming.
    socket: Option<ImpulseJointHandle>,
}

impl Drive {
    pub fn is_idle(&self) -> bool {
        self.motor.is_none() && self.springs.is_empty()
    }

    pub fn handles(&self) -> impl Iterator<Item = ImpulseJointHandle> + use<> {
        let springs: Vec<_> = self.springs.iter().map(|&(_, handle)| handle).collect();
        self.motor.map(|(_, handle)| handle).into_iter().chain(springs).chain(self.socket)
    }

    pub fn add_springs(&mut self, world: &mut PhysicsWorld, spring: Spring, lines: &[Line], is_ball: bool) {
        let mut insert = |line: &Line, axes: &[JointAxis]| {
            line.coupling.insert(world, JointAxesMask::empty(), |joint| {
                for &axis in axes {
                    joint.set_motor_model(axis, MotorModel::ForceBased);
                    joint.set_motor_position(axis, spring.rest, spring.stiffness, spring.damping);
                }
            })
        };
        if is_ball {
            self.socket = Some(insert(&lines[0], &[JointAxis::AngX, JointAxis::AngY, JointAxis::AngZ]));
        } else {
            self.springs = lines.iter().map(|line| (spring, insert(line, &[line.axis]))).collect();
        }
    }

    pub fn set_motor(&mut self, world: &mut PhysicsWorld, motor: Motor, line: Line) {
        let handle = self.motor.map(|(_, handle)| handle);
        let handle = handle.unwrap_or_else(|| line.coupling.insert(world, JointAxesMask::empty(), |_| ()));
        if let Some(joint) = world.impulse_joints.get_mut(handle, true) {
            joint.data.set_motor_max_force(line.axis, motor.max_force);
        }
        self.motor = Some((motor, handle));
    }

    /// Readies them for the coming step.
    pub fn aim(&self, world: &mut PhysicsWorld, lines: &[Line], pace: Pace) {
        if let Some((motor, handle)) = self.motor
            && let Some(joint) = world.impulse_joints.get_mut(handle, false)
        {
            joint.data.set_motor_velocity(lines[0].axis, speed_of(motor, &lines[0], pace.step_s), UNYIELDING_PER_S);
        }
        for (&(spring, handle), line) in self.springs.iter().zip(lines).filter(|(_, line)| line.axis == JointAxis::AngX)
        {
            // rapier's spring reads only half a turn, and only about a still axis. So it is zeroed
            // where the joint is now, and the winding so far is given to it as a speed to reach.
            let [base, moved] = line.coupling.placed(world).map(|frame| frame.rotation);
            let zeroed: Quat = line.coupling.frames[1].rotation * moved.conjugate() * base;
            let Some(joint) = world.impulse_joints.get_mut(handle, false) else { continue };
            joint.data.local_frame2.rotation = zeroed.normalize();
            let rate_per_s = spring.stiffness / (pace.jointed_substep_s() * spring.stiffness + spring.damping);
            let speed = (spring.rest - line.value) * rate_per_s;
            joint.data.set_motor(line.axis, 0.0, speed, spring.stiffness, spring.damping);
        }
    }
}

fn speed_of(motor: Motor, line: &Line, step_s: f32) -> f32 {
    let most = motor.speed_per_s.abs();
    let towards = |target: f32| ((target - line.value) * HOMING / step_s).clamp(-most, most);
    let speed = motor.target.map_or(motor.speed_per_s, towards);
    // It eases up at a stop, where it would only fight the limit.
    line.limits.map_or(speed, |[low, high]| speed.clamp((low - line.value) / step_s, (high - line.value) / step_s))
}
