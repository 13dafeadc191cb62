//! Measures the gaps and overlaps between colliders, at one step.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

use parry3d::bounding_volume::{Aabb, BoundingVolume as _};
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhNode};
use parry3d::query::{self, RayCast as _};

use super::casts;
use super::passing::{self, Bounce, Path, Placed};
use super::solidity::Solidity;
use crate::capture::{JointReading, ProbeReading};
use crate::math::{Pose, Vec3};
use crate::scene::{Probe, Scene, TOUCHING_M};
use crate::world::{BodyId, Character, ColliderId, Motion, Presence, Shapes};

/// For each collider, the others that the engine says it has met, each with the place of that in its report.
type Met = BTreeMap<ColliderId, Vec<(usize, ColliderId)>>;

/// The scene as a step has left it.
pub struct Snapshot<'a> {
    pub scene: &'a Scene,
    pub shapes: &'a Shapes,
    pub poses: &'a [Pose],
    /// Where the moving bodies were when the step began, after any `set`. Empty at step 0.
    pub began: &'a [Pose],
    /// The moving bodies that are not there, in order.
    pub gone: &'a [usize],
    pub joints: &'a [JointReading],
    pub contacts: Contacts<'a>,
    pub solidity: &'a Solidity<'a>,
}

pub enum Contacts<'a> {
    /// The pairs that met during the step, as the engine tells. A bounce can be over by its end.
    Reported(&'a [[ColliderId; 2]]),
    /// It tells none, and so each moving body's bounce has been inferred.
    Inferred(&'a [Option<Bounce>]),
}

impl Snapshot<'_> {
    /// The pairs of bodies that have met during the step, or else those that it leaves touching. Sorted.
    pub fn touching_bodies(&self) -> Vec<[usize; 2]> {
        let mut pairs = BTreeSet::new();
        if let Contacts::Reported(met) = self.contacts {
            let bodies = met.iter().map(|pair| pair.map(|id| id.body.0));
            pairs.extend(bodies.filter(|[a, b]| a != b).map(|[a, b]| [a.min(b), a.max(b)]));
        } else {
            let (solids, exempt) = (self.solids(), self.exempt_pairs());
            let solids: Vec<&Placed> = solids.iter().collect();
            pairs.extend(self.overlaps(&solids, TOUCHING_M, |_| true, &exempt).map(|(pair, _)| pair));
        }
        pairs.into_iter().collect()
    }

    /// One for each of the scene's probes.
    pub fn readings(&self) -> Vec<ProbeReading> {
        let shared = OnceCell::new();
        let shared = || shared.get_or_init(|| (self.solids(), self.exempt_pairs()));
        let (met, tree) = (OnceCell::new(), OnceCell::new());
        let boxes = || Vec::from_iter(shared().0.iter().map(|solid| solid.aabb));
        let tree = || tree.get_or_init(|| Bvh::from_leaves(BvhBuildStrategy::Binned, &boxes()));
        let readings = self.scene.probes.iter().map(|probe| match probe {
            Probe::Gap(sides) => self.gap(sides, met.get_or_init(|| self.met())),
            Probe::Penetration(colliders) => {
                let (solids, exempt) = shared();
                self.penetration(colliders, (solids, tree()), exempt)
            }
            Probe::Ray { from, direction, among: Some(among) } => self.ray_among(*from, *direction, among),
            Probe::Ray { from, direction, among: None } => {
                let ray = query::Ray::new(*from, *direction);
                let is_crossed = |node: &BvhNode| node.aabb().loosened(TOUCHING_M).intersects_local_ray(&ray, f32::MAX);
                casts::ray(*from, *direction, in_order(tree().leaves(is_crossed), &shared().0))
            }
            Probe::Footing(character) => self.footing(&self.scene.world.characters[character.0], &shared().0, tree()),
        });
        readings.collect()
    }

    fn ray_among(&self, from: Vec3, direction: Vec3, among: &[ColliderId]) -> ProbeReading {
        let is_ghost = |id: &ColliderId| {
            matches!(self.scene.world.bodies[id.body.0].colliders[id.index].presence, Presence::Ghost)
        };
        let present = among.iter().filter(|id| self.is_present(id.body) && !is_ghost(id));
        casts::ray(from, direction, Vec::from_iter(present.map(|&id| self.placed(id))).iter())
    }

    fn footing(&self, character: &Character, solids: &[Placed], tree: &Bvh) -> ProbeReading {
        let own = ColliderId { body: character.body, index: 0 };
        let is_ground = |solid: &&Placed| {
            solid.id.body != own.body
                && self.solidity.is_present(own.body)
                && self.solidity.stop_each_other([own, solid.id])
        };
        let soles = self.poses[own.body.0].translation;
        let region = Aabb::from_half_extents(soles, Vec3::splat(2.0 * character.radius_m));
        casts::footing(character, soles, in_order(tree.intersect_aabb(&region), solids).filter(is_ground))
    }

    fn is_present(&self, body: BodyId) -> bool {
        self.solidity.is_present(body) && self.gone.binary_search(&body.0).is_err()
    }

    fn placed(&self, id: ColliderId) -> Placed {
        let body = &self.scene.world.bodies[id.body.0];
        let pose = *self.poses.get(id.body.0).unwrap_or(&body.pose) * body.colliders[id.index].pose;
        Placed::new(id, self.shapes.get(id).clone(), pose)
    }

    /// With what lies between the particles of each rope or cloth that is there whole.
    fn all_placed(&self, side: &[ColliderId]) -> Vec<Placed> {
        let has = |&body: &BodyId| side.binary_search(&ColliderId { body, index: 0 }).is_ok();
        let whole = self.scene.world.flexibles.iter().filter(|flexible| flexible.particles.iter().all(has));
        let fabric = whole.flat_map(|flexible| passing::fabric(flexible, self.poses));
        side.iter().map(|&id| self.placed(id)).chain(fabric).collect()
    }

    /// Whether two that leave no contact met during the step: nothing keeps them apart, or no contacts are told.
    fn passed(&self, pair: [&Placed; 2]) -> bool {
        let ids = pair.map(|one| one.id);
        let collide = self.solidity.stop_each_other(ids) && self.solidity.repel_each_other(ids.map(|id| id.body));
        let bounces = match self.contacts {
            Contacts::Reported(_) if collide => return false,
            Contacts::Reported(_) => &[],
            Contacts::Inferred(bounces) => bounces,
        };
        let [a, b] = pair.map(|end| {
            let last = *self.poses.get(end.id.body.0).unwrap_or(&self.scene.world.bodies[end.id.body.0].pose);
            let bounce = bounces.get(end.id.body.0).copied().flatten();
            Path { end, body: [*self.began.get(end.id.body.0).unwrap_or(&last), last], bounce }
        });
        a.meets(&b)
    }

    /// Each pair takes two places, the even one under the collider that the engine named first.
    fn met(&self) -> Met {
        let mut met = Met::new();
        let Contacts::Reported(reported) = self.contacts else { return met };
        for (place, [own, other]) in reported.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).enumerate() {
            met.entry(own).or_default().push((place, other));
        }
        met
    }

    /// The first bodies that the engine says have met, one of each side.
    fn reported_pair(&self, sides: &[Vec<ColliderId>; 2], met: &Met) -> Option<[usize; 2]> {
        // An engine may have one collider for a whole rope or cloth, which goes by its first particle's name.
        let is_on = |id: ColliderId, side: usize| {
            let is_particle = matches!(self.scene.world.bodies[id.body.0].motion, Motion::Particle);
            sides[side].binary_search(&id).is_ok() && (!is_particle || sides[side].len() > 1)
        };
        // From the side that has met fewer, since a floor meets everything.
        let partners = |side: usize| sides[side].iter().filter_map(|own| Some((*own, met.get(own)?)));
        let count = |side: usize| partners(side).map(|(_, others)| others.len()).sum::<usize>();
        let from = usize::from(count(1) < count(0));
        let pairs =
            partners(from).flat_map(|(own, others)| others.iter().map(move |&(place, other)| (place, [own, other])));
        let pairs = pairs.filter(|&(_, [own, other])| is_on(own, from) && is_on(other, 1 - from));
        // Flipping the lowest bit gives the place that a pair has as seen from side 0, so the side does not choose.
        let (_, pair) = pairs.min_by_key(|&(place, _)| place ^ from)?;
        Some([from, 1 - from].map(|side| pair[side].body.0))
    }

    fn gap(&self, sides: &[Vec<ColliderId>; 2], met: &Met) -> ProbeReading {
        if let Some(bodies) = self.reported_pair(sides, met) {
            return ProbeReading { metres: 0.0, bodies: Some(bodies) };
        }
        let [ours, theirs] = [0, 1].map(|n| self.all_placed(&sides[n]));
        let mut nearest = ProbeReading { metres: f32::INFINITY, bodies: None };
        for (a, b) in ours.iter().flat_map(|a| theirs.iter().map(move |b| (a, b))) {
            if self.passed([a, b]) {
                return ProbeReading { metres: 0.0, bodies: Some([a.id.body.0, b.id.body.0]) };
            }
            let between_boxes = (a.aabb.mins - b.aabb.maxs).max(b.aabb.mins - a.aabb.maxs).max(Vec3::ZERO).length();
            if between_boxes < nearest.metres
                && let Ok(found) = query::distance(&a.pose, &*a.shape, &b.pose, &*b.shape)
                && found.distance < nearest.metres
            {
                nearest = ProbeReading { metres: found.distance.max(0.0), bodies: Some([a.id.body.0, b.id.body.0]) };
            }
        }
        nearest
    }

    /// All that collides, by least X, as a sweep needs it.
    fn solids(&self) -> Vec<Placed> {
        let is_present = |id: &ColliderId| self.is_present(id.body);
        let all = (0..).map(BodyId).zip(&self.scene.world.bodies).flat_map(|(id, body)| {
            let solid = body.colliders.iter().enumerate().filter(|(_, collider)| collider.presence.is_solid());
            solid.map(move |(index, _)| ColliderId { body: id, index })
        });
        let mut all: Vec<Placed> = all.filter(is_present).map(|id| self.placed(id)).collect();
        all.sort_by(|a, b| a.aabb.mins.x.total_cmp(&b.aabb.mins.x));
        all
    }

    fn penetration(
        &self,
        watched: &[ColliderId],
        (solids, tree): (&[Placed], &Bvh),
        exempt: &BTreeSet<[BodyId; 2]>,
    ) -> ProbeReading {
        let region = watched.iter().fold(Aabb::new_invalid(), |all, &id| all.merged(&self.placed(id).aabb));
        let mut near = Vec::from_iter(tree.intersect_aabb(&region));
        near.sort_unstable();
        let all = Vec::from_iter(near.into_iter().map(|leaf| &solids[leaf as usize]));
        let mut deepest = ProbeReading { metres: 0.0, bodies: None };
        for (pair, metres) in self.overlaps(&all, 0.0, |id| watched.binary_search(id).is_ok(), exempt) {
            if metres > deepest.metres {
                deepest = ProbeReading { metres, bodies: Some(pair) };
            }
        }
        deepest
    }

    /// The pairs of bodies that collide and are within a margin, each with its depth. One of the two `is_watched`.
    fn overlaps(
        &self,
        all: &[&Placed],
        margin_m: f32,
        is_watched: impl Fn(&ColliderId) -> bool,
        exempt: &BTreeSet<[BodyId; 2]>,
    ) -> impl Iterator<Item = ([usize; 2], f32)> {
        let near = all.iter().enumerate().flat_map(move |(index, a)| {
            let reach = a.aabb.loosened(margin_m);
            let beside = all[index + 1..].iter().take_while(move |b| b.aabb.mins.x <= reach.maxs.x);
            beside.filter(move |b| reach.intersects(&b.aabb)).map(move |b| (a, b))
        });
        near.filter_map(move |(a, b)| {
            let pair = [a.id.body.min(b.id.body), a.id.body.max(b.id.body)];
            let counts = [a.id, b.id].iter().any(&is_watched)
                && self.solidity.repel_each_other(pair)
                && self.solidity.stop_each_other([a.id, b.id])
                && !exempt.contains(&pair);
            if !counts {
                return None;
            }
            let contact = query::contact(&a.pose, &*a.shape, &b.pose, &*b.shape, margin_m).ok().flatten()?;
            Some((pair.map(|body| body.0), -contact.dist))
        })
    }

    fn exempt_pairs(&self) -> BTreeSet<[BodyId; 2]> {
        self.solidity.exempt_pairs(|joint| self.joints[joint].broken)
    }
}

/// So that of two that are equally near, the tree's shape does not choose.
fn in_order(leaves: impl Iterator<Item = u32>, solids: &[Placed]) -> impl Iterator<Item = &Placed> {
    BTreeSet::from_iter(leaves).into_iter().map(|leaf| &solids[leaf as usize])
}
