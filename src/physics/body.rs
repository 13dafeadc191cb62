//! Builds rapier's bodies and colliders.

use rapier3d::prelude::{
    ColliderBuilder, InteractionGroups, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle, SharedShape, TriMeshFlags,
};

use super::rolling;
use crate::diagnostic::{Diagnostic, Result};
use crate::scene::{Body, Collider, Motion, Solid};

/// A body sleeps once no point of it has gone faster than twice this for half a second. rapier's
/// own threshold would freeze a door that is still creeping shut at 5 cm/s.
const RESTING_M_PER_S: f32 = 5e-5;

pub fn insert(world: &mut PhysicsWorld, body: &Body) -> Result<RigidBodyHandle> {
    let builder = match body.motion {
        Motion::Fixed => RigidBodyBuilder::fixed(),
        Motion::Kinematic => RigidBodyBuilder::kinematic_velocity_based(),
        Motion::Dynamic { damping, .. } => {
            RigidBodyBuilder::dynamic().linear_damping(damping.linear).angular_damping(damping.angular)
        }
    };
    let builder = builder.pose(body.pose).linvel(body.velocity_m_per_s).angvel(body.spin_rad_per_s);
    let mut built = builder.allow_fast_rotation(true).build();
    built.activation_mut().normalized_linear_threshold = RESTING_M_PER_S;
    let handle = world.insert_body(built);

    let unfit = |cause: &str| Diagnostic::input(format!("body `{}` {cause}", body.name));
    let shapes: Option<Vec<SharedShape>> = body.colliders.iter().map(|collider| shape_of(&collider.solid)).collect();
    let shapes = shapes.ok_or_else(|| unfit("is too thin or too small to give a collision shape"))?;
    let density = match body.motion {
        Motion::Dynamic { mass_kg, .. } => {
            let volume_m3: f32 = shapes.iter().map(|shape| shape.mass_properties(1.0).mass()).sum();
            let density = Some(mass_kg / volume_m3).filter(|density| density.is_normal());
            density.ok_or_else(|| unfit("has a mass and a size that give no usable density"))?
        }
        Motion::Fixed | Motion::Kinematic => 0.0,
    };
    for (collider, shape) in body.colliders.iter().zip(shapes) {
        world.insert_collider(collider_of(collider, shape).density(density), Some(handle));
    }
    Ok(handle)
}

fn shape_of(solid: &Solid) -> Option<SharedShape> {
    match solid {
        Solid::Box { half_size } => Some(SharedShape::cuboid(half_size.x, half_size.y, half_size.z)),
        Solid::Sphere { radius } => Some(SharedShape::ball(*radius)),
        Solid::Capsule { radius, half_height } => Some(SharedShape::capsule_y(*half_height, *radius)),
        Solid::Cylinder { radius, half_height } => Some(SharedShape::cylinder(*half_height, *radius)),
        Solid::Hull { points } => SharedShape::convex_hull(points),
        Solid::Triangles { points, triangles } => {
            let flags = TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED | TriMeshFlags::DELETE_DEGENERATE_TRIANGLES;
            SharedShape::trimesh_with_flags(points.clone(), triangles.clone(), flags).ok()
        }
    }
}

fn collider_of(collider: &Collider, shape: SharedShape) -> ColliderBuilder {
    let builder = rolling::opt_in(ColliderBuilder::new(shape).position(collider.pose));
    match collider.surface {
        Some(surface) => builder.friction(surface.friction).restitution(surface.restitution),
        None => builder.collision_groups(InteractionGroups::none()),
    }
}
