//! Finds a touch that the ends of a step do not show: of a fast body, or between two particles.

use parry3d::bounding_volume::{Aabb, BoundingVolume as _};
use parry3d::query;
use parry3d::shape::SharedShape;

use crate::math::{Pose, Vec3};
use crate::scene::TOUCHING_M;
use crate::world::{ColliderId, Flexible, Form};

/// Two things that slide past each other, just out of touch, are given up on after so many iterations.
const MOST_ITERATIONS: usize = 256;

/// A collider at a pose.
pub struct Placed {
    pub id: ColliderId,
    pub shape: SharedShape,
    pub pose: Pose,
    pub aabb: Aabb,
}

impl Placed {
    pub fn new(id: ColliderId, shape: SharedShape, pose: Pose) -> Self {
        Self { id, aabb: shape.compute_aabb(&pose), shape, pose }
    }
}

/// A collider's way through a step, taken to be even but for a bounce.
pub struct Path<'a> {
    pub end: &'a Placed,
    /// Its body's first and last pose.
    pub body: [Pose; 2],
    pub bounce: Option<Bounce>,
}

/// A corner in a body's way.
#[derive(Clone, Copy)]
pub struct Bounce {
    /// How much of the step had gone by. It is neither 0 nor 1.
    pub share: f32,
    /// From where an even way would have had it.
    pub detour: Vec3,
}

impl Path<'_> {
    fn travel(&self) -> Vec3 {
        self.body[1].translation - self.body[0].translation
    }

    /// The most that its body's turning moves any point of it.
    fn swing_m(&self) -> f32 {
        let turn = (self.body[1].rotation * self.body[0].rotation.conjugate()).xyz().length().min(1.0);
        let reach_m = self.end.aabb.center().distance(self.body[1].translation) + self.end.aabb.half_extents().length();
        2.0 * libm::asinf(turn) * reach_m
    }

    /// The most that a bounce adds to its speed, in metres a step.
    fn detour_m(&self) -> f32 {
        self.bounce.map_or(0.0, |bounce| bounce.detour.length() / bounce.share.min(1.0 - bounce.share))
    }

    fn pose_at(&self, share: f32) -> Pose {
        let [from, to] = self.body;
        let detour = |bounce: Bounce| bounce.detour * (share / bounce.share).min((1.0 - share) / (1.0 - bounce.share));
        let position = from.translation + self.travel() * share + self.bounce.map_or(Vec3::ZERO, detour);
        let body = Pose::from_parts(position, from.rotation.lerp(to.rotation, share));
        body * to.inv_mul(&self.end.pose)
    }

    /// By conservative advancement: it goes on by what is known to be free, so it cannot skip a touch.
    pub fn meets(&self, other: &Self) -> bool {
        let closing_m = self.travel().distance(other.travel()) + self.swing_m() + other.swing_m();
        let closing_m = closing_m + self.detour_m() + other.detour_m();
        // A path so long that it overflows cannot be followed, and parry panics on a margin of NaN.
        if closing_m.is_nan() || !self.end.aabb.loosened(closing_m).intersects(&other.end.aabb) {
            return false;
        }
        let mut share = 0.0;
        for iteration in 0..MOST_ITERATIONS {
            let found =
                query::distance(&self.pose_at(share), &*self.end.shape, &other.pose_at(share), &*other.end.shape);
            let gap_m = found.map_or(f32::INFINITY, |found| found.distance);
            // A touch at the very start belongs to the step before.
            if gap_m <= TOUCHING_M {
                return iteration > 0;
            }
            share += gap_m / closing_m;
            if share >= 1.0 {
                break;
            }
        }
        false
    }
}

/// The threads of a rope, or the triangles of a cloth. Each goes by the name of its first particle.
pub fn fabric(flexible: &Flexible, poses: &[Pose]) -> Vec<Placed> {
    let (at, radius_m) = (|n: usize| poses[flexible.particles[n].0].translation, flexible.weave.radius_m);
    let piece =
        |n: usize, shape| Placed::new(ColliderId { body: flexible.particles[n], index: 0 }, shape, Pose::IDENTITY);
    let count = flexible.particles.len();
    match flexible.weave.form {
        Form::Rope => (0..count - 1).map(|n| piece(n, SharedShape::capsule(at(n), at(n + 1), radius_m))).collect(),
        Form::Cloth { columns } => {
            let cells = (0..count - columns).filter(|n| n % columns + 1 < columns);
            let halves = cells.flat_map(|n| [n + 1, n + columns].map(|corner| [n, corner, n + columns + 1]));
            halves.map(|[a, b, c]| piece(a, SharedShape::round_triangle(at(a), at(b), at(c), radius_m))).collect()
        }
    }
}
