//! Sequential impulses over a few contacts, starting from those that rapier has given.

use std::collections::BTreeMap;

use rapier3d::geometry::NEW_CONTACT_BIT;
use rapier3d::prelude::{
    ColliderHandle, ContactData, ContactManifold, PhysicsWorld, RigidBody, RigidBodyHandle, SolverContact,
};
use rapier3d::utils::AngularInertiaOps as _;

use crate::math::{Vec2, Vec3};
use crate::physics::body::is_loose;
use crate::physics::contacts::PairKey;

/// A lone box gets some 60 passes, and a heap the fewest.
const POINT_PASSES: usize = 256;
const FEWEST_PASSES: usize = 4;
const AGREED_M_PER_S: f32 = 1e-4;

/// Points that are nearer to each other bear no twist. parry often gives a round body the same point twice.
const ONE_PLACE_M: f32 = 1e-4;

/// No contact of bodies that are slower, in metres or radians, needs solving again.
const STILL_PER_S: f32 = 1e-3;

#[derive(Clone, Copy, Default)]
pub struct Velocity {
    pub linear: Vec3,
    pub angular: Vec3,
}

impl Velocity {
    pub fn of(body: &RigidBody) -> Self {
        Self { linear: body.linvel(), angular: body.angvel() }
    }

    fn at(self, arm: Vec3) -> Vec3 {
        self.linear + self.angular.cross(arm)
    }

    fn add(&mut self, change: Self, times: f32) {
        self.linear += change.linear * times;
        self.angular += change.angular * times;
    }
}

/// One that rapier has just solved. It has at least one point.
pub struct Contact<'a> {
    pub rapier: &'a PhysicsWorld,
    pub manifold: &'a ContactManifold,
    pub colliders: [ColliderHandle; 2],
    pub bodies: [RigidBodyHandle; 2],
    /// As the collision step began.
    pub before: [Velocity; 2],
}

impl Contact<'_> {
    pub fn solved(&self, point: &SolverContact) -> &ContactData {
        &self.manifold.points[point.contact_indices()[0] as usize].data
    }

    pub fn was_still(&self) -> bool {
        self.before.iter().all(|own| own.linear.abs().max(own.angular.abs()).max_element() < STILL_PER_S)
    }

    /// The second body's, against the first's.
    pub fn velocity_before(&self, point: &SolverContact) -> Vec3 {
        let own = self.solved(point);
        self.before[1].at(own.solver_dp2) - self.before[0].at(own.solver_dp1)
    }

    /// How fast a point was closing, if it has only now come to bear. Else 0.
    pub fn blow_m_per_s(&self, point: &SolverContact) -> f32 {
        if point.contact_id[0] & NEW_CONTACT_BIT == 0 {
            return 0.0;
        }
        let closing = -self.velocity_before(point).dot(self.manifold.data.normal);
        if closing > 0.0 && (self.solved(point).impulse > 0.0 || self.gap_m(point) == 0.0) { closing } else { 0.0 }
    }

    /// Now. rapier's own figure is too wide for a body that has rolled.
    fn gap_m(&self, point: &SolverContact) -> f32 {
        let (data, collision_step_s) = (&self.manifold.data, self.rapier.integration_parameters.dt);
        let (first, second) = data.solver_contact_world_points(point, &self.rapier.bodies);
        let foreseen_m = point.dist + self.velocity_before(point).dot(data.normal) * collision_step_s;
        (second - first).dot(data.normal).min(foreseen_m).max(0.0)
    }
}

#[derive(Default)]
pub struct ContactSolver {
    /// From the index of a body's handle to its place in `velocities`.
    places: BTreeMap<u32, usize>,
    velocities: Vec<Velocity>,
    /// Those that are dynamic and awake, each with its place.
    loose: Vec<(RigidBodyHandle, usize)>,
    points: Vec<Point>,
}

struct Point {
    pair: PairKey,
    bodies: [usize; 2],
    arms: [Vec3; 2],
    /// The normal, from the first body to the second, and the two ways across it.
    rows: [Row; 3],
    friction: f32,
}

struct Row {
    direction: Vec3,
    /// What a unit of impulse does to each body, and to the speed between them.
    responses: [Velocity; 2],
    give: f32,
    /// Across the normal it is a conveyor's, and along it the least at which they are to part.
    wanted_m_per_s: f32,
    /// So far, on the second body.
    impulse_n_s: f32,
}

/// What an impulse at an arm does to a body.
#[inline]
fn response(body: &RigidBody, arm: Vec3, impulse: Vec3) -> Velocity {
    if !is_loose(body) {
        return Velocity::default();
    }
    let mass = body.mass_properties();
    let angular = mass.effective_world_inv_inertia.transform_vector(arm.cross(impulse));
    Velocity { linear: mass.effective_inv_mass * impulse, angular }
}

impl ContactSolver {
    /// With room for so many, if each has the usual four points at most.
    pub fn for_pairs(pairs: usize) -> Self {
        Self { points: Vec::with_capacity(4 * pairs), ..Self::default() }
    }

    pub fn add(&mut self, pair: PairKey, contact: &Contact, restitution: f32) {
        let (data, rapier) = (&contact.manifold.data, contact.rapier);
        let (bodies, (across, along)) =
            (contact.bodies.map(|body| self.place_of(rapier, body)), data.normal.any_orthonormal_pair());
        // rapier has one friction and one twist for the whole contact. They are shared out among its points.
        // Offsets from the first point are exact, so the shares of the twist add up to no push.
        let (count, first) = (data.solver_contacts.len() as f32, contact.solved(&data.solver_contacts[0]).solver_dp1);
        let offset = |point| contact.solved(point).solver_dp1 - first;
        let centre = data.solver_contacts.iter().map(offset).sum::<Vec3>() / count;
        let lever = |point| data.normal.cross(offset(point) - centre);
        let spread: f32 = data.solver_contacts.iter().map(|point| lever(point).length_squared()).sum();
        let [first_body, second_body] = contact.bodies.map(|body| &rapier.bodies[body]);
        for point in &data.solver_contacts {
            let own = contact.solved(point);
            let twist = if spread > ONE_PLACE_M * ONE_PLACE_M {
                lever(point) * own.warmstart_twist_impulse / spread
            } else {
                Vec3::ZERO
            };
            let (grip, arms) = (twist - own.warmstart_tangent_world / count, [own.solver_dp1, own.solver_dp2]);
            let row = |direction: Vec3, wanted_m_per_s: f32, impulse_n_s: f32| {
                let responses = [response(first_body, arms[0], direction), response(second_body, arms[1], direction)];
                let give = (responses[0].at(arms[0]) + responses[1].at(arms[1])).dot(direction);
                Row { direction, responses, give, wanted_m_per_s, impulse_n_s }
            };
            let rebound = if restitution > 0.0 { restitution * contact.blow_m_per_s(point) } else { 0.0 };
            let parting =
                if rebound > 0.0 { rebound } else { -contact.gap_m(point) / rapier.integration_parameters.dt };
            let tangent = |way: Vec3| row(way, point.tangent_velocity.dot(way), grip.dot(way));
            let rows = [row(data.normal, parting, own.warmstart_impulse), tangent(across), tangent(along)];
            self.points.push(Point { pair, bodies, arms, rows, friction: data.friction });
        }
    }

    fn place_of(&mut self, rapier: &PhysicsWorld, handle: RigidBodyHandle) -> usize {
        *self.places.entry(handle.into_raw_parts().0).or_insert_with(|| {
            let (body, place) = (&rapier.bodies[handle], self.velocities.len());
            self.velocities.push(Velocity::of(body));
            self.loose.extend(is_loose(body).then_some((handle, place)));
            place
        })
    }

    pub fn solve(&mut self) {
        for _ in 0..(POINT_PASSES / self.points.len().max(1)).max(FEWEST_PASSES) {
            let pushed = self.points.iter_mut().map(|point| point.push(&mut self.velocities)).fold(0.0, f32::max);
            let gripped = self.points.iter_mut().map(|point| point.grip(&mut self.velocities)).fold(0.0, f32::max);
            if pushed.max(gripped) < AGREED_M_PER_S {
                return;
            }
        }
    }

    /// One for each pair.
    pub fn pushes(&self) -> impl Iterator<Item = (PairKey, Vec3)> {
        let push = |point: &Point| point.rows[0].direction * point.rows[0].impulse_n_s;
        let pairs = self.points.chunk_by(|a, b| a.pair == b.pair);
        pairs.map(move |points| (points[0].pair, points.iter().map(push).sum()))
    }

    /// Of the bodies that it can move.
    pub fn velocities(&self) -> impl Iterator<Item = (RigidBodyHandle, Velocity)> {
        self.loose.iter().map(|&(handle, place)| (handle, self.velocities[place]))
    }

    /// `changed` gives the velocity of each body that has another by now.
    pub fn start_from(&mut self, changed: impl Fn(RigidBodyHandle) -> Option<Velocity>) {
        for &(handle, place) in &self.loose {
            self.velocities[place] = changed(handle).unwrap_or(self.velocities[place]);
        }
    }
}

impl Point {
    /// This and `grip` give the speed by which they have changed it. A locked body may not give at all.
    fn push(&mut self, velocities: &mut [Velocity]) -> f32 {
        let (row, velocity) = (&self.rows[0], self.velocity(velocities));
        let wanted = if row.give > 0.0 { row.impulse_n_s + row.lack(velocity) / row.give } else { 0.0 };
        self.settle(0, wanted.max(0.0), velocities)
    }

    fn grip(&mut self, velocities: &mut [Velocity]) -> f32 {
        let ([normal, across, along], velocity) = (&self.rows, self.velocity(velocities));
        // One measure for both ways, so that the impulse ends up against the slip.
        let give = (across.give + along.give).max(f32::MIN_POSITIVE);
        let wanted = Vec2::from([across, along].map(|row| row.impulse_n_s + row.lack(velocity) / give));
        let wanted =
            if wanted.is_finite() { wanted.clamp_length_max(self.friction * normal.impulse_n_s) } else { Vec2::ZERO };
        self.settle(1, wanted.x, velocities).max(self.settle(2, wanted.y, velocities))
    }

    /// The second body's, against the first's.
    fn velocity(&self, velocities: &[Velocity]) -> Vec3 {
        velocities[self.bodies[1]].at(self.arms[1]) - velocities[self.bodies[0]].at(self.arms[0])
    }

    fn settle(&mut self, row: usize, impulse_n_s: f32, velocities: &mut [Velocity]) -> f32 {
        let row = &mut self.rows[row];
        let change = impulse_n_s - std::mem::replace(&mut row.impulse_n_s, impulse_n_s);
        velocities[self.bodies[0]].add(row.responses[0], -change);
        velocities[self.bodies[1]].add(row.responses[1], change);
        change.abs() * row.give
    }
}

impl Row {
    fn lack(&self, velocity: Vec3) -> f32 {
        self.wanted_m_per_s - velocity.dot(self.direction)
    }
}
