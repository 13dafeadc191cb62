//! Finds where two trajectories first part, taking them one step at a time.

use std::collections::BTreeSet;

use super::plot::{MOST_PLOTS, Plot, Plotter};
use super::share::share_of_gap;
use crate::capture::{Digest, Grid, KeptStep, Sums, whole_of};
use crate::math::{Gap, Pose};
use crate::scene::Tolerances;

#[derive(Debug, PartialEq)]
pub enum TrajectoryDifference {
    Bodies {
        added: Vec<String>,
        removed: Vec<String>,
        /// Of those that both sides have.
        others: Option<Box<Divergence>>,
    },
    Diverged(Box<Divergence>),
    /// The last steps differ, and all the steps that both have agree.
    Length {
        expected: u32,
        actual: u32,
    },
}

#[derive(Debug, PartialEq)]
pub struct Divergence {
    /// The first step that differs at all.
    pub step: u32,
    /// The bodies that differ then, the farthest out first. A rope or cloth counts once, by its name.
    pub first: Vec<String>,
    /// Those that went beyond tolerance after them, each with the step at which it first differs.
    pub later: Vec<(String, u32)>,
    /// The body that is farthest out: at the first step that can be measured, at the first that is beyond
    /// tolerance, at the worst and at the last.
    pub start: Deviation,
    pub first_beyond: Deviation,
    pub worst: Deviation,
    pub end: Deviation,
}

/// How far a body is from its recorded pose at a step.
#[derive(Clone, Debug, PartialEq)]
pub struct Deviation {
    pub body: String,
    pub step: u32,
    pub gap: Gap,
    pub limit: Gap,
}

impl Deviation {
    pub fn share(&self) -> f64 {
        share_of_gap(self.gap, self.limit)
    }
}

fn scaled(pose: Pose, scale: f32) -> Pose {
    Pose::from_parts(pose.translation * scale, pose.rotation)
}

/// The poses that a frame was drawn from, and whether these bodies are all still within tolerance of them.
/// `None` if it was drawn from other bodies. One that is ignored may be new.
///
/// Drawing from those again keeps a change too small to fail from flipping the pixels at an edge.
pub fn recorded_poses(
    recorded: &[(String, Pose)],
    names: &[String],
    poses: &[Pose],
    tolerances: &Tolerances,
) -> Option<(Vec<Pose>, bool)> {
    let (mut old, mut is_close) = (Vec::new(), true);
    for (name, pose) in names.iter().zip(poses) {
        let limit = tolerances.of_mover(name);
        let then = match recorded.binary_search_by(|(other, _)| other.cmp(name)) {
            Ok(index) => recorded[index].1,
            Err(_) if limit.distance_m.is_infinite() => *pose,
            Err(_) => return None,
        };
        let [a, b] = [then, *pose].map(|pose| scaled(pose, tolerances.scale_of(name)));
        is_close &= then == *pose || share_of_gap(Gap::between(&a, &b), limit) <= 1.0;
        old.push(then);
    }
    Some((old, is_close))
}

impl TrajectoryDifference {
    pub fn step(&self) -> u32 {
        match self {
            Self::Bodies { .. } => 0,
            Self::Diverged(divergence) => divergence.step,
            Self::Length { expected, actual } => expected.min(actual) + 1,
        }
    }

    pub fn blamed(&self) -> Vec<String> {
        match self {
            Self::Bodies { added, removed, others } => {
                let others = others.iter().flat_map(|divergence| &divergence.first);
                removed.iter().chain(added).chain(others).cloned().collect()
            }
            Self::Diverged(divergence) => divergence.first.clone(),
            Self::Length { .. } => Vec::new(),
        }
    }

    pub fn divergence(&self) -> Option<&Divergence> {
        match self {
            Self::Bodies { others, .. } => others.as_deref(),
            Self::Diverged(divergence) => Some(divergence),
            Self::Length { .. } => None,
        }
    }
}

pub struct TrajectoryJudge {
    /// Those that both sides have, and that are not ignored.
    bodies: Vec<Body>,
    /// Those that only the actual side has, and those that only the expected one has.
    added: Vec<String>,
    removed: Vec<String>,
    /// Whether both sides have the very same bodies, which a digest needs.
    is_aligned: bool,
    ignores_any: bool,
    first_step: Option<u32>,
    start: Option<Deviation>,
    first_beyond: Option<Deviation>,
    worst: Option<Deviation>,
    /// The last step that was measured, and the body that was farthest out then.
    end: (u32, Option<(usize, Gap)>),
    plotter: Option<Plotter>,
}

struct Body {
    name: String,
    /// Its place on the expected side, and on the actual one.
    places: [usize; 2],
    limit: Gap,
    /// What its positions are multiplied by.
    scale: f32,
    left: Option<Departure>,
    went_beyond: bool,
    differs: bool,
    /// It counts as having left only once it is beyond tolerance. So does one that has more than its scenario's.
    excused: bool,
}

/// Where a body first differs.
#[derive(Clone, Copy)]
struct Departure {
    step: u32,
    /// Of its limit, as far as is known.
    share: f64,
}

impl TrajectoryJudge {
    /// Both lists of bodies are in name order.
    pub fn new(expected: &[String], actual: &[String], tolerances: &Tolerances) -> Self {
        let is_judged = |name: &&String| !tolerances.ignores_mover(name);
        let only_in = |these: &[String], those: &[String]| {
            let names = these.iter().filter(|name| those.binary_search(name).is_err()).filter(is_judged);
            let mut wholes: Vec<String> = names.map(|name| whole_of(name).to_owned()).collect();
            wholes.dedup();
            wholes
        };
        let (added, removed) = (only_in(actual, expected), only_in(expected, actual));
        let body = |(place, name): (usize, &String)| {
            let places = [expected.binary_search(name).ok()?, place];
            let limit = tolerances.of_mover(name);
            Some(Body {
                name: name.clone(),
                places,
                limit,
                scale: tolerances.scale_of(name),
                left: None,
                went_beyond: false,
                differs: false,
                excused: limit.distance_m > tolerances.scenario.pose.distance_m,
            })
        };
        let bodies: Vec<Body> =
            actual.iter().enumerate().filter(|(_, name)| is_judged(name)).filter_map(body).collect();
        Self {
            added,
            removed,
            is_aligned: expected == actual,
            ignores_any: bodies.len() < actual.len(),
            bodies,
            first_step: None,
            start: None,
            first_beyond: None,
            worst: None,
            end: (0, None),
            plotter: None,
        }
    }

    /// Bodies that are known to differ harmlessly, and must not take the blame for a later change.
    pub fn excusing(mut self, names: &[String]) -> Self {
        let names: BTreeSet<&String> = names.iter().collect();
        for body in &mut self.bodies {
            body.excused |= names.contains(&body.name);
        }
        self
    }

    /// Makes it keep what [`Self::plots`] needs, of a run of so many steps.
    pub fn plotting(self, steps: u32) -> Self {
        Self { plotter: Some(Plotter::new(self.bodies.len(), steps)), ..self }
    }

    /// The bodies that have differed at all so far.
    pub fn differing_bodies(&self) -> Vec<String> {
        self.bodies.iter().filter(|body| body.differs).map(|body| body.name.clone()).collect()
    }

    /// The first step that differs at all, so far.
    pub fn left_at(&self) -> Option<u32> {
        self.first_step
    }

    /// Whether it is sure to fail already.
    pub fn fails(&self) -> bool {
        self.has_other_bodies() || self.first_beyond.is_some()
    }

    fn has_other_bodies(&self) -> bool {
        !self.added.is_empty() || !self.removed.is_empty()
    }

    /// Where most of a tolerance has been used.
    pub fn worst(&self) -> Option<&Deviation> {
        self.worst.as_ref()
    }

    /// Steps must come in order.
    pub fn step(&mut self, step: u32, expected: KeptStep, actual: &[Pose]) {
        match expected {
            KeptStep::Poses(expected) => self.measure(step, expected, None, actual),
            KeptStep::Rounded(expected, grid, sums) => {
                if self.is_aligned {
                    let changed = Sums::of(step, actual).sole_changed_body(sums, actual.len());
                    self.note_unmeasured(step, changed);
                }
                self.measure(step, expected, Some(grid), actual);
            }
            KeptStep::Digest(expected) if self.is_aligned => {
                let actual = Digest::of(step, actual);
                if *expected != actual {
                    self.note_unmeasured(step, expected.differing_bodies(&actual));
                }
            }
            KeptStep::Digest(_) => {}
        }
    }

    /// The hashes of a step differ, and point at the bodies in these places, which may be none.
    fn note_unmeasured(&mut self, step: u32, places: impl IntoIterator<Item = usize>) {
        if !self.ignores_any && self.bodies.iter().all(|body| !body.excused) {
            self.first_step.get_or_insert(step);
        }
        for place in places {
            if let Ok(body) = self.bodies.binary_search_by_key(&place, |body| body.places[1]) {
                self.note(body, step, 0.0);
            }
        }
    }

    /// A body differs, by this share of its limit as far as is known.
    fn note(&mut self, body: usize, step: u32, share: f64) {
        let body = &mut self.bodies[body];
        body.differs = true;
        body.went_beyond |= share > 1.0;
        if body.went_beyond || !body.excused {
            body.left.get_or_insert(Departure { step, share });
            self.first_step.get_or_insert(step);
        }
    }

    /// `grid` is that of the expected poses, if they are rounded.
    fn measure(&mut self, step: u32, expected: &[Pose], grid: Option<Grid>, actual: &[Pose]) {
        let marks_before = (self.start.is_some(), self.first_beyond.is_some());
        let mut farthest: Option<(f64, usize, Gap)> = None;
        for index in 0..self.bodies.len() {
            let body = &self.bodies[index];
            let Some(gap) = body.gap(body.poses(expected, actual), grid) else { continue };
            let share = share_of_gap(gap, body.limit);
            self.note(index, step, share);
            if farthest.is_none_or(|(most, ..)| share > most) {
                farthest = Some((share, index, gap));
            }
        }
        self.end = (step, farthest.map(|(_, body, gap)| (body, gap)));
        if let Some((_, body, gap)) = farthest {
            self.note_farthest(self.bodies[body].deviation(step, gap));
        }
        if let Some(plotter) = &mut self.plotter {
            let matters = marks_before != (self.start.is_some(), self.first_beyond.is_some());
            plotter.step(
                step,
                matters,
                self.bodies.iter().map(|body| body.plotted(body.poses(expected, actual), grid)),
            );
        }
    }

    /// Of the body that is farthest out at a step.
    fn note_farthest(&mut self, deviation: Deviation) {
        if self.start.is_none() && self.first_step.is_some() {
            self.start = Some(deviation.clone());
        }
        if self.first_beyond.is_none() && deviation.share() > 1.0 {
            self.first_beyond = Some(deviation.clone());
        }
        if self.worst.as_ref().is_none_or(|worst| deviation.share() > worst.share()) {
            self.worst = Some(deviation);
        }
    }

    /// Given the number of each side's last step.
    pub fn finish(&self, expected: u32, actual: u32) -> Option<TrajectoryDifference> {
        let length = (expected != actual && !self.bodies.is_empty())
            .then_some(TrajectoryDifference::Length { expected, actual });
        let divergence = self.divergence().map(Box::new);
        if self.has_other_bodies() {
            let (added, removed) = (self.added.clone(), self.removed.clone());
            return Some(TrajectoryDifference::Bodies { added, removed, others: divergence });
        }
        divergence.map(TrajectoryDifference::Diverged).or(length)
    }

    /// Of the first few bodies to diverge.
    pub fn plots(&self, divergence: &Divergence) -> Vec<Plot> {
        let bodies = divergence.first.iter().chain(divergence.later.iter().map(|(body, _)| body)).take(MOST_PLOTS);
        let names = || self.bodies.iter().map(|body| (&*body.name, body.limit));
        bodies.filter_map(|body| self.plotter.as_ref()?.plot(body, names())).collect()
    }

    fn divergence(&self) -> Option<Divergence> {
        let start = self.start.clone()?;
        let first_beyond = self.first_beyond.clone()?;
        let worst = self.worst.clone()?;

        let mut departed = Vec::from_iter(self.bodies.iter().filter_map(|body| Some((body.left?, body))));
        departed.sort_by(|(a, _), (b, _)| a.step.cmp(&b.step).then(b.share.total_cmp(&a.share)));
        let earliest = departed.first()?.0.step;
        let (mut first, mut later, mut named) = (Vec::new(), Vec::new(), BTreeSet::new());
        for (departure, body) in departed {
            let name = whole_of(&body.name);
            if departure.step == earliest && named.insert(name) {
                first.push(name.to_owned());
            } else if body.went_beyond && named.insert(name) {
                later.push((name.to_owned(), departure.step));
            }
        }

        let end = match self.end {
            (step, Some((body, gap))) => self.bodies[body].deviation(step, gap),
            (step, None) => Deviation { step, gap: Gap { distance_m: 0.0, angle_deg: 0.0 }, ..worst.clone() },
        };
        Some(Divergence { step: self.first_step?, first, later, start, first_beyond, worst, end })
    }
}

impl Body {
    fn poses(&self, expected: &[Pose], actual: &[Pose]) -> [Pose; 2] {
        [expected[self.places[0]], actual[self.places[1]]]
    }

    /// Where no difference shows, the two are one, so that a plot does not show the golden's rounding.
    fn plotted(&self, [expected, actual]: [Pose; 2], grid: Option<Grid>) -> [Pose; 2] {
        let expected = if self.gap([expected, actual], grid).is_some() { expected } else { actual };
        [expected, actual].map(|pose| scaled(pose, self.scale))
    }

    /// `None` if no difference shows. From a rounded pose it is the most that it can be, so that rounding hides nothing.
    fn gap(&self, [expected, actual]: [Pose; 2], grid: Option<Grid>) -> Option<Gap> {
        let measure = || Gap::between(&scaled(expected, self.scale), &scaled(actual, self.scale));
        let Some(grid) = grid else { return (expected != actual).then(measure) };
        let Gap { distance_m, angle_deg } = grid.error();
        let error = Gap { distance_m: distance_m * f64::from(self.scale), angle_deg };
        // Two poses of one cell are at most twice its error apart.
        if share_of_gap(error, self.limit) <= 0.5 && grid.pose_of(grid.cells_of(&actual)) == expected {
            return None;
        }
        let gap = measure();
        Some(Gap { distance_m: gap.distance_m + error.distance_m, angle_deg: gap.angle_deg + error.angle_deg })
    }

    fn deviation(&self, step: u32, gap: Gap) -> Deviation {
        Deviation { body: self.name.clone(), step, gap, limit: self.limit }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::math::Quat;

    fn names(names: &[&str]) -> Vec<String> {
        names.iter().map(|&name| name.to_owned()).collect()
    }

    /// Bodies `a` and `b` were recorded at rest for 20 steps, with poses kept at every `interval`th.
    fn judge(interval: u32, actual: impl Fn(u32) -> [Pose; 2]) -> Option<TrajectoryDifference> {
        let (bodies, resting) = (names(&["a", "b"]), [Pose::IDENTITY; 2]);
        let mut judge = TrajectoryJudge::new(&bodies, &bodies, &Tolerances::default());
        for step in 0..=20 {
            let digest = Digest::of(step, &resting);
            let kept = if step % interval == 0 { KeptStep::Poses(&resting) } else { KeptStep::Digest(&digest) };
            judge.step(step, kept, &actual(step));
        }
        judge.finish(20, 20)
    }

    #[test]
    fn the_body_that_left_first_is_blamed_although_another_failed_first() {
        let drift = |step: u32, from, metres| Pose::translation(step.saturating_sub(from) as f32 * metres, 0.0, 0.0);
        for interval in [1, 10] {
            let difference = judge(interval, |step| [drift(step, 6, 0.1), drift(step, 2, 1e-5)]);
            let Some(TrajectoryDifference::Diverged(divergence)) = difference else { panic!("{difference:?}") };
            assert_eq!((divergence.step, divergence.first), (3, names(&["b"])));
            assert_eq!(divergence.later, [("a".to_owned(), 7)]);
            assert_eq!((&*divergence.first_beyond.body, divergence.worst.step), ("a", 20));
        }
    }

    #[test]
    fn other_bodies_or_another_length_fail() {
        let start = |actual: &[&str]| TrajectoryJudge::new(&names(&["a", "b"]), &names(actual), &Tolerances::default());
        let renamed = TrajectoryDifference::Bodies { added: names(&["c"]), removed: names(&["b"]), others: None };
        assert_eq!(start(&["a", "c"]).finish(5, 5), Some(renamed));
        assert_eq!(start(&["a", "b"]).finish(5, 9).unwrap().step(), 6);
    }

    #[test]
    fn nan_is_beyond_any_tolerance() {
        assert!(judge(1, |_| [Pose::translation(f32::NAN, 0.0, 0.0); 2]).is_some());
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn a_trajectory_equals_itself_and_a_lasting_change_is_traced_to_its_step_and_body(
            places in prop::array::uniform3(prop::array::uniform3(-50.0..50.0_f32)),
            (interval, at, moved) in (1..=20_u32, 0..=20_u32, 0..3_usize),
            metres in 2e-4..9.0_f32,
        ) {
            let recorded = |step: u32| places.map(|place| Pose::from_parts(place.into(), Quat::from_rotation_y(step as f32)));
            let judge = |metres: f32| {
                let bodies = names(&["0", "1", "2"]);
                let mut judge = TrajectoryJudge::new(&bodies, &bodies, &Tolerances::default());
                for step in 0..=20 {
                    let (poses, mut actual) = (recorded(step), recorded(step));
                    actual[moved].translation.z += if step >= at { metres } else { 0.0 };
                    let digest = Digest::of(step, &poses);
                    let is_kept = step.is_multiple_of(interval) || step == 20;
                    judge.step(step, if is_kept { KeptStep::Poses(&poses) } else { KeptStep::Digest(&digest) }, &actual);
                }
                judge.finish(20, 20).map(|difference| (difference.step(), difference.blamed()))
            };
            prop_assert_eq!([judge(0.0), judge(metres)], [None, Some((at, vec![moved.to_string()]))]);
        }

        #[test]
        fn one_step_fails_exactly_when_it_is_beyond_tolerance(at in 0..=20_u32, mm in 0.0..0.2_f32, degrees in 0.0..0.02_f32) {
            let moved = Pose::from_parts([0.0, mm / 1000.0, 0.0].into(), Quat::from_rotation_x(degrees.to_radians()));
            let difference = judge(1, |step| [Pose::IDENTITY, if step == at { moved } else { Pose::IDENTITY }]);
            let expected = (mm > 0.1 || degrees > 0.01).then(|| (at, names(&["b"])));
            prop_assert_eq!(difference.map(|d| (d.step(), d.blamed())), expected);
        }
    }
}
