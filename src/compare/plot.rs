//! Keeps enough of two trajectories to draw them, since whose matters is known only at the end.

use crate::capture::whole_of;
use crate::math::{Gap, Pose};

/// A failure plots so many bodies, and so many values.
pub(super) const MOST_PLOTS: usize = 4;
/// Of each body. Any more would not show in a plot.
pub(super) const MOST_SAMPLES: usize = 240;
/// Of all bodies together: 30 MB.
const MOST_POSES: usize = 500_000;

#[derive(Debug)]
pub struct Plot {
    pub body: String,
    pub limit: Gap,
    /// Each with its step, the expected pose and the actual one.
    pub samples: Vec<(u32, [Pose; 2])>,
}

#[derive(Default)]
pub struct Plotter {
    every: u32,
    steps: u32,
    samples: Vec<(u32, Vec<[Pose; 2]>)>,
}

impl Plotter {
    pub fn new(bodies: usize, steps: u32) -> Self {
        let samples = (MOST_POSES / bodies.max(1)).clamp(2, MOST_SAMPLES);
        Self { every: steps.div_ceil(samples as u32).max(1), steps, samples: Vec::new() }
    }

    /// A step that `matters` is kept even if it is not due.
    pub(super) fn step(&mut self, step: u32, matters: bool, poses: impl Iterator<Item = [Pose; 2]>) {
        if matters || step == self.steps || self.samples.last().is_none_or(|&(last, _)| step >= last + self.every) {
            self.samples.push((step, poses.collect()));
        }
    }

    /// Of a rope or cloth, it is that of the particle which ends up furthest off.
    pub(super) fn plot<'a>(&self, whole: &str, bodies: impl Iterator<Item = (&'a str, Gap)>) -> Option<Plot> {
        let last = &self.samples.last()?.1;
        let off = |index: usize| last[index][0].translation.distance(last[index][1].translation);
        let own = bodies.enumerate().filter(|(_, (name, _))| whole_of(name) == whole);
        let (index, (body, limit)) = own.max_by(|(a, _), (b, _)| off(*a).total_cmp(&off(*b)))?;
        Some(Plot {
            body: body.to_owned(),
            limit,
            samples: self.samples.iter().map(|(step, all)| (*step, all[index])).collect(),
        })
    }
}
