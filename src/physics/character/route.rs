//! The shortest way round footprints: A* over the straight lines between their corners.

use std::f32::consts::{FRAC_PI_4, TAU};

use pathfinding::prelude::astar;
use rapier3d::parry::bounding_volume::Aabb;
use rapier3d::parry::partitioning::{Bvh, BvhBuildStrategy};
use rapier3d::parry::query::{Ray, RayCast as _};

use crate::math::{Vec2, plan};
use crate::world::Footprint;

/// A corner is rounded in turns of at most this.
const WIDEST_TURN_RAD: f32 = FRAC_PI_4;

/// Corners lie exactly at the clearance, so a line between them may fall short of it by this share.
const SLACK: f32 = 0.01;

struct Obstacle<'a> {
    hull: &'a [Vec2],
    /// How far a way must stay from the hull.
    keep_m: f32,
    /// Less, for the first and last leg, if it starts or ends nearer than that.
    keep_from_ends_m: [f32; 2],
    min: Vec2,
    max: Vec2,
}

#[derive(Clone, Copy)]
struct Corner {
    at: Vec2,
    /// Along the outline on either side of it. Zero for the start and the goal.
    sides: [Vec2; 2],
}

/// The points to walk to in turn, ending with the goal.
pub fn find(footprints: &[Footprint], start: Vec2, goal: Vec2, clearance_m: f32) -> Result<Vec<Vec2>, &'static str> {
    let gap = |footprint: &Footprint, point| plan::distance([point; 2], &footprint.corners);
    if footprints.iter().any(|footprint| gap(footprint, goal) <= footprint.radius_m) {
        return Err("cannot walk to a point that lies in an obstacle");
    }
    let obstacles = footprints.iter().map(|footprint| {
        let (hull, keep_m) = (&footprint.corners[..], footprint.radius_m + clearance_m);
        let bound = |pick: fn(Vec2, Vec2) -> Vec2| hull.iter().copied().reduce(pick).unwrap_or_default();
        let keep_from_ends_m = [start, goal].map(|end| gap(footprint, end).min(keep_m));
        Obstacle { hull, keep_m, keep_from_ends_m, min: bound(Vec2::min) - keep_m, max: bound(Vec2::max) + keep_m }
    });
    let obstacles: Vec<Obstacle> = obstacles.collect();
    let boxes: Vec<Aabb> = obstacles.iter().map(|one| Aabb::new(one.min.extend(-1.0), one.max.extend(1.0))).collect();
    let tree = Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes);
    let is_free = |line: [Vec2; 2], ends: [bool; 2]| {
        let ray = Ray::new(line[0].extend(0.0), (line[1] - line[0]).extend(0.0));
        let mut near = tree.leaves(|node| node.aabb().intersects_local_ray(&ray, 1.0));
        near.all(|leaf| obstacles[leaf as usize].lets_past(line, ends))
    };

    let mut corners = [start, goal].map(|at| Corner { at, sides: [Vec2::ZERO; 2] }).to_vec();
    corners.extend(obstacles.iter().flat_map(Obstacle::outline).filter(|corner| is_free([corner.at; 2], [false; 2])));
    // Whole micrometres, since costs must be ordered.
    let cost = |a: usize, b: usize| (corners[a].at.distance(corners[b].at) * 1e6) as u64;
    let is_open = |from: usize, to: usize| {
        let (line, ends) = ([corners[from].at, corners[to].at], [from == 0, to == 1]);
        // A shortest way only ever brushes a corner, except to get clear of what is too near an end.
        let brushes = ends != [false; 2] || [from, to].iter().all(|&n| corners[n].is_brushed_by(line[1] - line[0]));
        to != from && brushes && is_free(line, ends)
    };
    let mut flood = Flood::from_goal(corners.len());
    let onward = |&from: &usize| {
        if flood.is_walled_in(from, is_open) {
            return Vec::new();
        }
        (1..corners.len()).filter(|&to| is_open(from, to)).map(|to| (to, cost(from, to))).collect()
    };
    let (way, _) = astar(&0, onward, |&at| cost(at, 1), |&at| at == 1).ok_or("finds no way round the obstacles")?;
    Ok(way[1..].iter().map(|&n| corners[n].at).collect())
}

/// Spreads back from the goal while the search goes on from the start. A goal that is walled in is then known for that
/// after as many corners as lie within its walls, and not after all those outside.
struct Flood {
    has_reached: Vec<bool>,
    front: Vec<usize>,
    has_met_search: bool,
}

impl Flood {
    fn from_goal(corners: usize) -> Self {
        Self { has_reached: (0..corners).map(|corner| corner == 1).collect(), front: vec![1], has_met_search: false }
    }

    /// Goes on from one corner. `searched` is one that can be reached from the start.
    fn is_walled_in(&mut self, searched: usize, is_open: impl Fn(usize, usize) -> bool) -> bool {
        self.has_met_search |= self.has_reached[searched] || self.has_reached[0];
        if self.has_met_search {
            return false;
        }
        let Some(to) = self.front.pop() else { return true };
        for from in 0..self.has_reached.len() {
            if !self.has_reached[from] && is_open(from, to) {
                self.has_reached[from] = true;
                self.front.push(from);
            }
        }
        false
    }
}

impl Corner {
    fn is_brushed_by(&self, line: Vec2) -> bool {
        let line = line.normalize_or_zero();
        line.perp_dot(self.sides[0]) * line.perp_dot(self.sides[1]) <= SLACK
    }
}

impl Obstacle<'_> {
    /// `ends` says whether the line leaves the start, and whether it reaches the goal.
    fn lets_past(&self, [a, b]: [Vec2; 2], ends: [bool; 2]) -> bool {
        let keep_m = (0..2).filter(|&n| ends[n]).map(|n| self.keep_from_ends_m[n]).fold(self.keep_m, f32::min);
        plan::distance([a, b], self.hull) >= keep_m * (1.0 - SLACK)
    }

    /// A polygon just outside the clearance.
    fn outline(&self) -> Vec<Corner> {
        let count = self.hull.len();
        let outwards = |n: usize| {
            let edge = self.hull[(n + 1) % count] - self.hull[n % count];
            libm::atan2f(-edge.x, edge.y)
        };
        let direction = |angle: f32| Vec2::new(libm::cosf(angle), libm::sinf(angle));
        let around = |n: usize| {
            let (first, last) = (outwards(n + count - 1), outwards(n));
            // Rounding can turn a corner that is all but straight the wrong way.
            let turn = if count == 1 {
                TAU
            } else {
                Some((last - first).rem_euclid(TAU)).filter(|turn| *turn < 0.75 * TAU).unwrap_or(0.0)
            };
            let pieces = (turn / WIDEST_TURN_RAD - SLACK).ceil().max(1.0);
            let each = turn / pieces;
            (0..pieces as u32).map(move |piece| {
                let from = first + each * piece as f32;
                let at = self.hull[n] + direction(from + each / 2.0) * self.keep_m / libm::cosf(each / 2.0);
                Corner { at, sides: [from, from + each].map(|angle| direction(angle).perp()) }
            })
        };
        (0..count).flat_map(around).collect()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn wall(from: [f32; 2], to: [f32; 2]) -> Footprint {
        Footprint { corners: plan::hull(vec![from.into(), to.into()]), radius_m: 0.0, base_m: 0.0 }
    }

    fn legs(start: Vec2, way: &[Vec2]) -> Vec<[Vec2; 2]> {
        std::iter::once(&start).chain(way).zip(way).map(|(&a, &b)| [a, b]).collect()
    }

    #[test]
    fn the_way_round_a_disc_is_two_tangents_and_an_arc() {
        let (start, disc) = (Vec2::new(-4.0, 0.0), Footprint { corners: vec![Vec2::ZERO], radius_m: 1.5, base_m: 0.0 });
        let length: f32 =
            legs(start, &find(&[disc], start, -start, 0.5).unwrap()).iter().map(|[a, b]| a.distance(*b)).sum();
        let shortest = 2.0 * 12.0_f32.sqrt() + 2.0 * TAU / 6.0;
        assert!((shortest..shortest * 1.02).contains(&length), "{length} against {shortest}");
    }

    #[test]
    fn a_doorway_is_used_only_if_it_is_wide_enough() {
        let sides = [([-3.0, 0.0], [-3.0, 6.0]), ([-3.0, 6.0], [3.0, 6.0]), ([3.0, 6.0], [3.0, 0.0])];
        let mut room = sides.map(|(from, to)| wall(from, to)).to_vec();
        room.extend([wall([-3.0, 0.0], [1.0, 0.0]), wall([2.0, 0.0], [3.0, 0.0])]);
        let enter = |clearance_m| find(&room, Vec2::new(-2.0, -2.0), Vec2::new(-2.0, 2.0), clearance_m);
        assert!(enter(0.45).unwrap().iter().any(|corner| corner.x > 1.0));
        assert!(enter(0.55).is_err());
    }

    #[test]
    fn it_can_start_and_end_hard_against_a_wall() {
        let start = Vec2::new(0.0, -0.1);
        let fence = [wall([-2.0, 0.0], [2.0, 0.0])];
        let way = find(&fence, start, -start, 0.5).unwrap();
        assert!(legs(start, &way).into_iter().all(|leg| plan::distance(leg, &fence[0].corners) > 0.09));
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_way_through_any_clutter_keeps_its_clearance(
            clouds in prop::collection::vec(
                (prop::array::uniform2(-5.0..5.0_f32), prop::collection::vec(prop::array::uniform2(-1.5..1.5_f32), 1..6)),
                1..10,
            ),
        ) {
            let footprints: Vec<Footprint> = clouds.into_iter().map(|(centre, cloud)| Footprint {
                base_m: 0.0,
                corners: plan::hull(cloud.into_iter().map(|point| Vec2::from(point) + Vec2::from(centre)).collect()),
                radius_m: 0.1,
            }).collect();
            let start = Vec2::new(-8.0, 1.0);
            for leg in legs(start, &find(&footprints, start, -start, 0.3).unwrap()) {
                prop_assert!(footprints.iter().all(|footprint| plan::distance(leg, &footprint.corners) > 0.39));
            }
        }
    }
}
