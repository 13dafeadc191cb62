//! The parts of a model that keep their places until they are let go, as a ragdoll's bones do.

use rapier3d::prelude::{PhysicsWorld, RigidBodyHandle, RigidBodyType};

use super::body::{self, Handles};
use crate::math::Pose;
use crate::scene::{BodyId, Motion, Scene};

/// Those that ride on a moving body. The rest simply stand still.
pub struct Riders(Vec<Rider>);

struct Rider {
    body: RigidBodyHandle,
    carrier: RigidBodyHandle,
    /// In the carrier's frame.
    seat: Pose,
}

impl Riders {
    pub fn new(world: &mut PhysicsWorld, scene: &Scene, handles: &Handles) -> Self {
        let mut riders = Vec::new();
        for (id, described) in (0..).map(BodyId).zip(scene.moving_bodies()) {
            let Motion::Held { carrier: Some(carrier), .. } = described.motion else { continue };
            let (body, seat) = (handles.rigid(Some(id)), scene.bodies[carrier.0].pose.inv_mul(&described.pose));
            // Nothing can push a held body back, so it must not shove what carries it, or shove for it.
            body::set_absent(world, body, !matches!(scene.bodies[carrier.0].motion, Motion::Kinematic));
            riders.push(Rider { body, carrier: handles.rigid(Some(carrier)), seat });
        }
        let riders = Self(riders);
        riders.follow(world);
        riders
    }

    /// Puts each in its place, going as fast as that place does.
    pub fn follow(&self, world: &mut PhysicsWorld) {
        for rider in &self.0 {
            let carrier = &world.bodies[rider.carrier];
            let pose = *carrier.position() * rider.seat;
            let velocity = carrier.velocity_at_point(pose * world.bodies[rider.body].local_center_of_mass());
            let (spin, body) = (carrier.angvel(), &mut world.bodies[rider.body]);
            body.set_position(pose, true);
            body.set_linvel(velocity, true);
            body.set_angvel(spin, true);
        }
    }

    /// It keeps the velocity that it had.
    pub fn let_go(&mut self, world: &mut PhysicsWorld, handle: RigidBodyHandle) {
        self.0.retain(|rider| rider.body != handle);
        body::set_absent(world, handle, false);
        world.bodies[handle].set_body_type(RigidBodyType::Dynamic, true);
    }
}
