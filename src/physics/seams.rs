//! Lets round bodies roll level, and over the seams between colliders that are flush.

use rapier3d::parry::query;
use rapier3d::prelude::{Collider, ContactModificationContext, ShapeType};

use crate::math::{Pose, Vec3};

/// A rolling body rides a little low. An edge this share of its radius above its path is still flush.
const FLUSH: f32 = 0.01;

/// rapier lets a contact's point turn with its body, away from the ground, and the body falls into the
/// gap that this seems to open. A conveyor's velocity along the normal closes that gap again.
pub fn stay_level(context: &mut ContactModificationContext, slice_s: f32) {
    let (bodies, colliders) =
        (context.bodies, [context.collider1, context.collider2].map(|part| &context.colliders[part]));
    let Some(contact) = context.rigid_mut() else { return };
    let normal = *contact.normal;
    let lift_m = |collider: &Collider| {
        let (spin, shape) = (bodies[collider.parent()?].angvel(), collider.shape());
        let (radius_m, rolling) = match shape.as_ball() {
            Some(ball) => (ball.radius, spin.cross(normal).length()),
            None => {
                let radius_m = shape.as_cylinder().map(|cylinder| cylinder.radius);
                let radius_m = radius_m.or(shape.as_capsule().map(|capsule| capsule.radius))?;
                let axis = collider.rotation() * Vec3::Y;
                (radius_m * axis.cross(normal).length(), spin.dot(axis).abs())
            }
        };
        Some(radius_m * (1.0 - libm::cosf(rolling * slice_s)))
    };
    let closing = normal * colliders.into_iter().filter_map(lift_m).sum::<f32>() / slice_s;
    contact.solver_contacts.iter_mut().for_each(|point| point.tangent_velocity = closing);
}

/// rapier takes a foreseen contact for a flat wall. At the edge of the next floor tile, that wall is
/// a ramp which is not there, and a fast ball hops. This drops such a contact if the body, going
/// straight on, would clear the edge.
pub fn skim(context: &mut ContactModificationContext, slice_s: f32) {
    let (bodies, colliders) =
        (context.bodies, [context.collider1, context.collider2].map(|part| &context.colliders[part]));
    let is_round = |shape| matches!(shape, ShapeType::Ball | ShapeType::Capsule | ShapeType::Cylinder);
    let round = colliders.iter().map(|collider| collider.shape()).filter(|shape| is_round(shape.shape_type()));
    let Some(radius_m) = round.map(|shape| shape.ccd_thickness()).reduce(f32::min) else { return };
    let [first, second] = colliders.map(|collider| {
        collider.parent().map(|body| bodies[body].velocity_at_point(collider.translation())).unwrap_or_default()
    });
    let (travel, flush_m) = ((second - first) * slice_s, FLUSH * radius_m);
    let Some(contact) = context.rigid_mut() else { return };
    let closing_m = -travel.dot(*contact.normal);
    let gap_m = contact.solver_contacts.iter().map(|point| point.dist).fold(f32::INFINITY, f32::min);
    // After the move, rapier also takes away the speed that would close the gap in the next slice.
    let would_act = 2.0 * closing_m > gap_m.max(0.0) + flush_m / 100.0;
    let is_glancing = closing_m < travel.length() / 2.0;
    // Two samples cannot vouch for a longer path.
    if !(would_act && is_glancing && travel.length() <= radius_m) {
        return;
    }
    let gap_after = |share: f32| {
        let moved = Pose::from_translation(travel * share) * *colliders[1].position();
        let found =
            query::contact(colliders[0].position(), colliders[0].shape(), &moved, colliders[1].shape(), radius_m);
        found.ok().flatten().map_or(radius_m, |found| found.dist)
    };
    // Against a face, the gap shrinks just as foreseen.
    let (at_end, foreseen_m) = (gap_after(1.0), gap_m - closing_m);
    if at_end - foreseen_m > closing_m / 10.0 && at_end.min(gap_after(0.5)) > -flush_m {
        contact.solver_contacts.clear();
    }
}
