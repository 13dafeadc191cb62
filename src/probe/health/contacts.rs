//! Penetration, sinking and tunnelling.

use std::collections::{BTreeMap, BTreeSet};

use parry3d::bounding_volume::{Aabb, BoundingVolume as _};
use parry3d::query::{self, Ray};
use parry3d::shape::SharedShape;

use super::super::solidity::Solidity;
use super::{Movement, steps_in};
use crate::capture::{Measure, Partner, Symptom};
use crate::diagnostic::Result;
use crate::math::{Pose, Vec3};
use crate::world::{BodyId, ColliderId, World};

/// An overlap that lasts so long is no mere impact.
const SINKING_S: f32 = 0.25;

/// Bodies this near may have touched.
const NEAR_M: f32 = 0.005;

struct Solid<'a> {
    id: ColliderId,
    shape: &'a SharedShape,
    /// In its own frame. `None` unless it is convex, and so has its centre inside it.
    centre: Option<Vec3>,
    /// At the start of the step, and at its end.
    poses: [Pose; 2],
    /// Round all of its way.
    swept: Aabb,
}

pub struct ContactMeter<'a> {
    /// By least X, as a sweep needs them.
    solids: Vec<Solid<'a>>,
    /// Poses do not tell whether a joint has broken, so its two bodies stay exempt.
    exempt: BTreeSet<[BodyId; 2]>,
    /// Of the last step, so that what has not moved is not measured again.
    depths_m: BTreeMap<[ColliderId; 2], f32>,
    /// For each moving body, its least overlap since the window began.
    lasting_m: Vec<f32>,
    window: u32,
    passings: Vec<u32>,
    pub neighbours: Vec<[usize; 2]>,
}

impl<'a> ContactMeter<'a> {
    pub fn new(world: &'a World, solidity: &Solidity) -> Result<Self> {
        let shapes = world.shapes()?;
        let moving = world.moving_bodies().len();
        let mut solids = Vec::new();
        for (body, own) in (0..).map(BodyId).zip(&world.bodies) {
            for (index, collider) in own.colliders.iter().enumerate().filter(|(_, own)| own.presence.is_solid()) {
                let (id, pose) = (ColliderId { body, index }, own.pose * collider.pose);
                let shape = shapes.get(id);
                let centre = shape.is_convex().then(|| shape.mass_properties(1.0).local_com);
                solids.push(Solid {
                    id,
                    shape,
                    centre,
                    poses: [pose; 2],
                    swept: shape.compute_aabb(&pose).loosened(NEAR_M),
                });
            }
        }
        Ok(Self {
            solids,
            exempt: solidity.exempt_pairs(|_| false),
            depths_m: BTreeMap::new(),
            lasting_m: vec![f32::INFINITY; moving],
            window: steps_in(world, SINKING_S, 4),
            passings: vec![0; moving],
            neighbours: Vec::new(),
        })
    }

    pub fn step(&mut self, movement: &Movement, symptoms: &mut Vec<Symptom>) {
        self.place(movement);
        self.neighbours.clear();
        let moving = movement.poses.len();
        let mut depths_m = BTreeMap::new();
        // For each moving body, its deepest overlap and the body that it is with.
        let mut deepest = vec![(0.0, 0); moving];
        let mut passed = BTreeSet::new();
        for [a, b] in colliding_pairs(&self.solids, movement) {
            let bodies = [a.id.body, b.id.body];
            if bodies.iter().all(|body| body.0 < moving) {
                self.neighbours.push(bodies.map(|body| body.0));
            }
            if self.exempt.contains(&bodies) {
                continue;
            }
            let known =
                self.depths_m.get(&[a.id, b.id]).filter(|_| !bodies.iter().any(|&body| movement.has_moved(body)));
            let depth_m = known.copied().unwrap_or_else(|| depth_m(a, b));
            depths_m.insert([a.id, b.id], depth_m);
            for (own, other) in [(a, b), (b, a)].into_iter().filter(|(own, _)| movement.solidity.gives_way(own.id.body))
            {
                if depth_m > deepest[own.id.body.0].0 {
                    deepest[own.id.body.0] = (depth_m, other.id.body.0);
                }
                if known.is_none() && enters(own, other) {
                    passed.insert([own.id.body.0, other.id.body.0]);
                }
            }
        }
        self.depths_m = depths_m;

        let mut note = |measure, value: f32, body, other| {
            if value > 0.0 {
                symptoms.push(Symptom { measure, value, body, partner: Partner::Body(other) });
            }
        };
        for [body, other] in passed {
            self.passings[body] += 1;
            note(Measure::Tunnelling, self.passings[body] as f32, body, other);
        }
        let ends_window = (movement.number + 1).is_multiple_of(self.window);
        for (body, (&(depth_m, other), lasting_m)) in deepest.iter().zip(&mut self.lasting_m).enumerate() {
            note(Measure::Penetration, depth_m, body, other);
            *lasting_m = lasting_m.min(depth_m);
            if ends_window {
                note(Measure::Sinking, std::mem::replace(lasting_m, f32::INFINITY), body, other);
            }
        }
    }

    fn place(&mut self, movement: &Movement) {
        for solid in &mut self.solids {
            let Some(poses) = movement.poses.get(solid.id.body.0) else { continue };
            let own = movement.world.bodies[solid.id.body.0].colliders[solid.id.index].pose;
            let poses = poses.map(|pose| pose * own);
            if std::mem::replace(&mut solid.poses, poses) != poses {
                let [from, to] = poses.map(|pose| solid.shape.compute_aabb(&pose));
                solid.swept = from.merged(&to).loosened(NEAR_M);
            }
        }
        self.solids.sort_by(|a, b| a.swept.mins.x.total_cmp(&b.swept.mins.x));
    }
}

/// Those whose ways are near each other, and that should keep each other out. Each has the lower first.
fn colliding_pairs<'s, 'a>(solids: &'s [Solid<'a>], movement: &Movement) -> Vec<[&'s Solid<'a>; 2]> {
    let solidity = movement.solidity;
    let is_there = |body: BodyId| movement.is_gone.get(body.0) != Some(&true) && solidity.is_present(body);
    let solids: Vec<&Solid> = solids.iter().filter(|solid| is_there(solid.id.body)).collect();
    let mut pairs = Vec::new();
    for (index, &a) in solids.iter().enumerate() {
        let beside = solids[index + 1..].iter().take_while(|b| b.swept.mins.x <= a.swept.maxs.x);
        for &b in beside.filter(|b| a.swept.intersects(&b.swept)) {
            if solidity.stop_each_other([a.id, b.id]) && solidity.repel_each_other([a.id.body, b.id.body]) {
                pairs.push(if a.id < b.id { [a, b] } else { [b, a] });
            }
        }
    }
    pairs
}

fn depth_m(a: &Solid, b: &Solid) -> f32 {
    let contact = query::contact(&a.poses[1], &**a.shape, &b.poses[1], &**b.shape, 0.0);
    contact.ok().flatten().map_or(0.0, |contact| (-contact.dist).max(0.0))
}

/// Whether the way of one's centre, as the other sees it, crosses the other's surface from outside.
fn enters(own: &Solid, other: &Solid) -> bool {
    let Some(centre) = own.centre else { return false };
    let [from, to] = [0, 1].map(|end| other.poses[end].inverse() * (own.poses[end] * centre));
    from != to && other.shape.cast_local_ray(&Ray::new(from, to - from), 1.0, true).is_some_and(|share| share > 0.0)
}
