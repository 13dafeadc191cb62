//! Casts rays and characters' feet at the colliders, as they are at one step.

use parry3d::bounding_volume::{Aabb, BoundingVolume as _};
use parry3d::query::Ray;

use super::passing::Placed;
use crate::capture::ProbeReading;
use crate::math::Vec3;
use crate::world::Character;

/// The gap that a controller may keep under its capsule, as a share of its radius. It is 2.5 cm for a person.
const SKIN: f32 = 1.0 / 12.0;

/// Its feet are felt with a ball this much thinner, which misses a wall that it stands against.
const THINNER: f32 = 0.03;

const NOTHING: ProbeReading = ProbeReading { metres: f32::INFINITY, bodies: None };

fn nearest<'a>(hits: impl Iterator<Item = (f32, &'a Placed)>) -> ProbeReading {
    let hit = hits.min_by(|a, b| a.0.total_cmp(&b.0));
    hit.map_or(NOTHING, |(metres, solid)| ProbeReading { metres, bodies: Some([solid.id.body.0; 2]) })
}

/// One that starts inside a solid meets it at once.
pub fn ray<'a>(from: Vec3, direction: Vec3, among: impl Iterator<Item = &'a Placed>) -> ProbeReading {
    let ray = Ray::new(from, direction);
    nearest(among.filter_map(|solid| Some((solid.shape.cast_ray(&solid.pose, &ray, f32::MAX, true)?, solid))))
}

/// Lowers a ball into the ground. parry's sweep of it misses an edge that is right below.
pub fn footing<'a>(character: &Character, soles: Vec3, among: impl Iterator<Item = &'a Placed>) -> ProbeReading {
    let radius_m = character.radius_m;
    let centre = soles + Vec3::Y * radius_m;
    let lowered = centre - Vec3::Y * radius_m * (THINNER + SKIN);
    let thinner_m = radius_m * (1.0 - THINNER);
    let region = Aabb::from_half_extents(lowered, Vec3::splat(thinner_m));
    let is_walkable = |normal: Vec3| normal.y >= libm::cosf(character.max_slope_rad) - 1e-3;
    nearest(among.filter(|solid| solid.aabb.intersects(&region)).filter_map(|solid| {
        let point = solid.shape.project_point(&solid.pose, lowered, true).point;
        if point.distance(lowered) > thinner_m {
            return None;
        }
        let normal = (lowered - point).normalize_or(Vec3::Y);
        // On the edge of a step, it is the tread beyond that counts.
        let beyond = point + (Vec3::Y - normal.with_y(0.0).normalize_or_zero()) * radius_m * THINNER;
        let tread =
            || solid.shape.cast_ray_and_get_normal(&solid.pose, &Ray::new(beyond, -Vec3::Y), radius_m * SKIN, true);
        let stands = is_walkable(normal) || tread().is_some_and(|tread| is_walkable(tread.normal));
        stands.then_some(((point.distance(centre) - radius_m).max(0.0), solid))
    }))
}
