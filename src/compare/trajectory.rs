//! Finds where two trajectories first part, taking them one step at a time.

use super::Tolerance;
use crate::capture::{Digest, KeptStep, whole_of};
use crate::math::{Gap, Pose};

#[derive(Debug, PartialEq)]
pub enum TrajectoryDifference {
    Bodies {
        added: Vec<String>,
        removed: Vec<String>,
    },
    Diverged(Divergence),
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
    pub first_beyond: Sighting,
    pub worst: Sighting,
}

/// How far a body is from its recorded pose at a step.
#[derive(Clone, Debug, PartialEq)]
pub struct Sighting {
    pub body: String,
    pub step: u32,
    pub gap: Gap,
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
            Self::Bodies { added, removed } => [&removed[..], added].concat(),
            Self::Diverged(divergence) => divergence.first.clone(),
            Self::Length { .. } => Vec::new(),
        }
    }
}

pub struct TrajectoryJudge {
    tolerance: Tolerance,
    names: Vec<String>,
    other_bodies: Option<TrajectoryDifference>,
    histories: Vec<History>,
    first_step: Option<u32>,
    first_beyond: Option<Sighting>,
    worst: Option<Sighting>,
}

#[derive(Clone, Copy, Default)]
struct History {
    /// The first step at which the body differs, and by what multiple of the tolerance.
    left: Option<(u32, f64)>,
    went_beyond: bool,
    differs: bool,
    /// It counts as having left only once it is beyond tolerance.
    excused: bool,
}

impl TrajectoryJudge {
    /// Both lists of bodies are in name order.
    pub fn new(expected: &[String], actual: &[String], tolerance: Tolerance) -> Self {
        let only_in = |these: &[String], those: &[String]| {
            let names = these.iter().filter(|name| those.binary_search(name).is_err());
            let mut wholes: Vec<String> = names.map(|name| whole_of(name).to_owned()).collect();
            wholes.dedup();
            wholes
        };
        let other_bodies = (expected != actual).then(|| TrajectoryDifference::Bodies {
            added: only_in(actual, expected),
            removed: only_in(expected, actual),
        });
        let histories = vec![History::default(); actual.len()];
        Self {
            tolerance,
            names: actual.to_vec(),
            other_bodies,
            histories,
            first_step: None,
            first_beyond: None,
            worst: None,
        }
    }

    /// Bodies that are known to differ harmlessly, and must not take the blame for a later change.
    pub fn excusing(mut self, bodies: &[String]) -> Self {
        self.names.iter().zip(&mut self.histories).for_each(|(name, body)| body.excused = bodies.contains(name));
        self
    }

    /// The bodies that have differed at all so far.
    pub fn differing_bodies(&self) -> Vec<String> {
        self.names.iter().zip(&self.histories).filter(|(_, body)| body.differs).map(|(name, _)| name.clone()).collect()
    }

    /// Steps must come in order.
    pub fn step(&mut self, step: u32, expected: KeptStep, actual: &[Pose]) {
        match expected {
            _ if self.other_bodies.is_some() => {}
            KeptStep::Poses(expected) => self.measure(step, expected, actual),
            KeptStep::Digest(expected) => {
                let actual = Digest::of(step, actual);
                // The sums can show a difference that the letters pin on nobody.
                if *expected != actual && self.histories.iter().all(|body| !body.excused) {
                    self.first_step.get_or_insert(step);
                }
                expected.differing_bodies(&actual).into_iter().for_each(|body| self.note(body, step, 0.0));
            }
        }
    }

    /// A body differs, by this multiple of the tolerance as far as is known.
    fn note(&mut self, body: usize, step: u32, multiple: f64) {
        let history = &mut self.histories[body];
        history.differs = true;
        history.went_beyond |= multiple > 1.0;
        if history.went_beyond || !history.excused {
            history.left.get_or_insert((step, multiple));
            self.first_step.get_or_insert(step);
        }
    }

    fn measure(&mut self, step: u32, expected: &[Pose], actual: &[Pose]) {
        let mut farthest: Option<(f64, usize, Gap)> = None;
        for (body, (expected, actual)) in expected.iter().zip(actual).enumerate().filter(|(_, (a, b))| a != b) {
            let gap = Gap::between(expected, actual);
            let multiple = self.tolerance.multiple(gap);
            self.note(body, step, multiple);
            if multiple > farthest.map_or(1.0, |(most, ..)| most) {
                farthest = Some((multiple, body, gap));
            }
        }
        let Some((multiple, body, gap)) = farthest else { return };
        let sighting = || Sighting { body: self.names[body].clone(), step, gap };
        self.first_beyond.get_or_insert_with(sighting);
        if self.worst.as_ref().is_none_or(|worst| multiple > self.tolerance.multiple(worst.gap)) {
            self.worst = Some(sighting());
        }
    }

    /// Given the number of each side's last step.
    pub fn finish(self, expected: u32, actual: u32) -> Option<TrajectoryDifference> {
        let length =
            (expected != actual && !self.names.is_empty()).then_some(TrajectoryDifference::Length { expected, actual });
        let diverged = self.divergence().map(TrajectoryDifference::Diverged);
        self.other_bodies.or(diverged).or(length)
    }

    fn divergence(&self) -> Option<Divergence> {
        let (first_beyond, worst) = (self.first_beyond.clone()?, self.worst.clone()?);
        let left = self.names.iter().zip(&self.histories);
        let mut left: Vec<_> =
            left.filter_map(|(name, body)| Some((body.left?, whole_of(name), body.went_beyond))).collect();
        left.sort_by(|(a, ..), (b, ..)| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        let mut named = std::collections::BTreeSet::new();
        let earliest = left.first()?.0.0;
        left.retain(|&((step, _), name, went_beyond)| (step == earliest || went_beyond) && named.insert(name));
        let (first, later) = left.split_at(left.partition_point(|((step, _), ..)| *step == earliest));
        Some(Divergence {
            step: self.first_step?,
            first: first.iter().map(|&(_, name, _)| name.to_owned()).collect(),
            later: later.iter().map(|&((step, _), name, _)| (name.to_owned(), step)).collect(),
            first_beyond,
            worst,
        })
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
        let mut judge = TrajectoryJudge::new(&bodies, &bodies, Tolerance::default());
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
        let start = |actual: &[&str]| TrajectoryJudge::new(&names(&["a", "b"]), &names(actual), Tolerance::default());
        let renamed = TrajectoryDifference::Bodies { added: names(&["c"]), removed: names(&["b"]) };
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
        fn one_step_fails_exactly_when_it_is_beyond_tolerance(at in 0..=20_u32, mm in 0.0..0.2_f32, degrees in 0.0..0.02_f32) {
            let moved = Pose::from_parts([0.0, mm / 1000.0, 0.0].into(), Quat::from_rotation_x(degrees.to_radians()));
            let difference = judge(1, |step| [Pose::IDENTITY, if step == at { moved } else { Pose::IDENTITY }]);
            let expected = (mm > 0.1 || degrees > 0.01).then(|| (at, names(&["b"])));
            prop_assert_eq!(difference.map(|d| (d.step(), d.blamed())), expected);
        }
    }
}
