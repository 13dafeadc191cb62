//! Keeps cylinders and capsules on their sides from rolling away by themselves.
//!
//! parry keeps a contact's points until the shapes have turned by 1°, by when they are no longer
//! underneath, and tip the body over for ever. Even its new contacts for a cylinder are rough enough
//! to do that. This wraps parry's contact finding: it finds these contacts anew at every step, and a
//! cylinder's side as that of the capsule around it, for which parry is exact.

use rapier3d::math::{Pose, Vector};
use rapier3d::parry::query::details::{NormalConstraints, ShapeCastOptions};
use rapier3d::parry::query::{
    ClosestPoints, Contact, ContactManifoldsWorkspace, DefaultQueryDispatcher, NonlinearRigidMotion,
    PersistentQueryDispatcher, QueryDispatcher, ShapeCastHit, ShapeDistance, ShapeIntersection, Unsupported,
};
use rapier3d::prelude::{
    ActiveHooks, Capsule, ColliderBuilder, ContactData, ContactManifold, ContactManifoldData, NarrowPhase, Shape,
    ShapeType,
};

/// The sine of a normal's lean towards the axis, about 1°. Within it a capsule reaches no further
/// than its cylinder, to a five-thousandth of the radius.
const ON_SIDE: f32 = 0.02;
const ROUGHLY_ON_SIDE: f32 = 0.5;

pub fn narrow_phase() -> NarrowPhase {
    NarrowPhase::with_query_dispatcher(Dispatcher)
}

/// rapier has a cache of its own above parry's, which a collider with a hook goes round.
pub fn opt_in(collider: ColliderBuilder) -> ColliderBuilder {
    let rolls = matches!(collider.shape.shape_type(), ShapeType::Ball | ShapeType::Capsule | ShapeType::Cylinder);
    if rolls { collider.active_hooks(ActiveHooks::MODIFY_SOLVER_CONTACTS) } else { collider }
}

/// Whether all these contacts lie on the side of shape `n` (0 or 1), given how far a normal may lean.
fn on_side(manifolds: &[ContactManifold], n: usize, lean: f32) -> bool {
    let mut touching = manifolds.iter().filter(|manifold| !manifold.points.is_empty());
    touching.all(|manifold| [manifold.local_n1, manifold.local_n2][n].y.abs() < lean)
}

/// Normals that disagree fail parry's test for reuse. The points stay, and pass on their impulses.
fn spoil(manifolds: &mut [ContactManifold]) {
    manifolds.iter_mut().for_each(|manifold| manifold.local_n2 = Vector::ZERO);
}

struct Dispatcher;

macro_rules! as_usual {
    ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty;)*) => {$(
        fn $name(&self, $($argument: $type),*) -> Result<$result, Unsupported> {
            DefaultQueryDispatcher.$name($($argument),*)
        }
    )*};
}

impl PersistentQueryDispatcher<ContactManifoldData, ContactData> for Dispatcher {
    fn contact_manifolds(
        &self,
        pose: &Pose,
        a: &dyn Shape,
        b: &dyn Shape,
        prediction: f32,
        manifolds: &mut Vec<ContactManifold>,
        workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        // A cylinder that was more or less on its side a step ago is worth a try as a capsule.
        let capsules = [(a, 0), (b, 1)].map(|(shape, n)| {
            let lying = shape.as_cylinder().filter(|_| on_side(manifolds, n, ROUGHLY_ON_SIDE));
            lying.map(|cylinder| Capsule::new_y(cylinder.half_height, cylinder.radius))
        });
        let is_lying = capsules.iter().any(Option::is_some);
        if is_lying || a.as_capsule().or(b.as_capsule()).is_some() {
            spoil(manifolds);
        }
        if is_lying {
            let [a, b] = [(a, 0), (b, 1)].map(|(shape, n)| capsules[n].as_ref().map_or(shape, |capsule| capsule));
            let mut trial = (manifolds.clone(), workspace.clone());
            DefaultQueryDispatcher.contact_manifolds(pose, a, b, prediction, &mut trial.0, &mut trial.1)?;
            if (0..2).all(|n| capsules[n].is_none() || on_side(&trial.0, n, ON_SIDE)) {
                (*manifolds, *workspace) = trial;
                return Ok(());
            }
        }
        DefaultQueryDispatcher.contact_manifolds(pose, a, b, prediction, manifolds, workspace)
    }

    as_usual! {
        contact_manifold_convex_convex(
            pose: &Pose, a: &dyn Shape, b: &dyn Shape,
            normals_a: Option<&dyn NormalConstraints>, normals_b: Option<&dyn NormalConstraints>,
            prediction: f32, manifold: &mut ContactManifold
        ) -> ();
    }
}

impl QueryDispatcher for Dispatcher {
    as_usual! {
        intersection_test(pose: &Pose, a: &dyn Shape, b: &dyn Shape) -> ShapeIntersection;
        distance(pose: &Pose, a: &dyn Shape, b: &dyn Shape) -> ShapeDistance;
        contact(pose: &Pose, a: &dyn Shape, b: &dyn Shape, prediction: f32) -> Option<Contact>;
        closest_points(pose: &Pose, a: &dyn Shape, b: &dyn Shape, most: f32) -> ClosestPoints;
        cast_shapes(pose: &Pose, velocity: Vector, a: &dyn Shape, b: &dyn Shape, options: ShapeCastOptions)
            -> Option<ShapeCastHit>;
        cast_shapes_nonlinear(
            motion_a: &NonlinearRigidMotion, a: &dyn Shape, motion_b: &NonlinearRigidMotion, b: &dyn Shape,
            start: f32, end: f32, stop_at_penetration: bool
        ) -> Option<ShapeCastHit>;
    }
}
