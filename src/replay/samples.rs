//! The poses of a run and of its golden, exactly, at as many steps as there is room for.

use std::ops::RangeInclusive;

use serde::Serialize;

use super::packing::packed;
use super::slots::Slots;
use crate::capture::{KeptStep, Series, Step};
use crate::diagnostic::Result;
use crate::golden::{Channel, Golden, SeriesReader, TrajectoryReader};
use crate::math::{Pose, pose_from_array, pose_to_array};
use crate::scene::{Purpose, Scene};

/// More would not show on a timeline.
const MOST_SAMPLES: usize = 4_000;
/// What a browser unpacks in well under a second.
const MOST_NUMBERS: usize = 10_000_000;
const MOST_TEXT_BYTES: usize = 6_000_000;
/// So many before the focus, and twice as many after it, are all kept if there is room.
const NEAR_STEPS: u32 = 8;

#[derive(Debug, Serialize)]
pub struct Samples {
    steps: Vec<u32>,
    has_golden: bool,
    /// Of one side of a row: 7 numbers for each body and track, and 12 for each posed node. NaN is what is not there.
    width: usize,
    /// Each row has the run's side, and then the golden's less that. Each is less what the two rows before it predict.
    rows: String,
}

pub struct Sampler<'a> {
    scene: &'a Scene,
    slots: &'a Slots,
    /// Of the bodies and of the tracks.
    golden: Option<[Recorded; 2]>,
    gone_in_golden: Option<SeriesReader>,
    width: usize,
    stride: u32,
    near: RangeInclusive<u32>,
    rows: Vec<(u32, Vec<u32>)>,
}

/// One of a golden's trajectories.
struct Recorded {
    reader: Option<TrajectoryReader>,
    /// Where it has each of the run's bodies or tracks.
    places: Vec<Option<usize>>,
}

fn absent() -> Pose {
    pose_from_array([f32::NAN; 7])
}

impl Recorded {
    fn open(golden: &Golden, channel: Channel, names: &[String]) -> Result<Self> {
        let reader = golden.trajectory(channel)?;
        let recorded = reader.as_ref().map_or(&[][..], TrajectoryReader::names);
        let places = names.iter().map(|name| recorded.binary_search(name).ok()).collect();
        Ok(Self { reader, places })
    }

    /// `None` if it has only a hash of that step.
    fn step(&mut self, number: u32, actual: &[Pose]) -> Result<Option<Vec<Pose>>> {
        let kept = match &mut self.reader {
            Some(reader) => reader.step(number, actual)?,
            None => None,
        };
        let (poses, grid) = match kept {
            None => (&[][..], None),
            Some(KeptStep::Poses(poses)) => (poses, None),
            Some(KeptStep::Rounded(poses, grid, _)) => (poses, Some(grid)),
            Some(KeptStep::Digest(_)) => return Ok(None),
        };
        let expected = |(place, actual): (&Option<usize>, &Pose)| match place.and_then(|place| poses.get(place)) {
            // Its rounding is no difference.
            Some(pose) if grid.is_some_and(|grid| grid.pose_of(grid.cells_of(actual)) == *pose) => *actual,
            Some(pose) => *pose,
            None => absent(),
        };
        Ok(Some(self.places.iter().zip(actual).map(expected).collect()))
    }
}

impl<'a> Sampler<'a> {
    pub fn new(scene: &'a Scene, slots: &'a Slots, golden: Option<&Golden>, focus: u32) -> Result<Self> {
        let world = &scene.world;
        let (mut recorded, mut gone_in_golden) = (None, None);
        if let Some(golden) = golden {
            let bodies = Recorded::open(golden, Channel::Poses, &world.moving_body_names())?;
            recorded = Some([bodies, Recorded::open(golden, Channel::Tracks, &world.tracks)?]);
            gone_in_golden = golden.series(Series::Gone)?;
        }
        let width = 7 * (world.moving_bodies().len() + world.tracks.len()) + 12 * slots.posed_nodes.len();
        let room = (MOST_NUMBERS / (2 * width).max(1)).clamp(2, MOST_SAMPLES) as u32;
        let reach = NEAR_STEPS.min(room / 16);
        Ok(Self {
            scene,
            slots,
            golden: recorded,
            gone_in_golden,
            width,
            stride: world.steps.div_ceil(room).max(1),
            near: focus.saturating_sub(reach)..=focus + 2 * reach,
            rows: Vec::new(),
        })
    }

    pub fn add(&mut self, step: &Step) -> Result<()> {
        let number = step.number;
        let mut expected = None;
        if let Some([bodies, tracks]) = &mut self.golden {
            let both = bodies.step(number, &step.poses)?.zip(tracks.step(number, &step.tracks)?);
            let Some((mut bodies, tracks)) = both else { return Ok(()) };
            if let Some(reader) = self.gone_in_golden.as_mut().filter(|reader| number <= reader.steps) {
                let gone = reader.step(number)?;
                for (pose, body) in bodies.iter_mut().zip(&self.scene.world.bodies) {
                    if gone.contains_key(&body.name) {
                        *pose = absent();
                    }
                }
            }
            expected = Some((bodies, tracks));
        }
        let is_due = self.rows.last().is_none_or(|&(last, _)| number >= last + self.stride);
        if !is_due && !self.near.contains(&number) && number != self.scene.world.steps {
            return Ok(());
        }

        let mut bodies = step.poses.clone();
        step.gone.iter().for_each(|&body| bodies[body] = absent());
        let mut row = self.side(number, &bodies, &step.tracks);
        if let Some((bodies, tracks)) = expected {
            let golden = self.side(number, &bodies, &tracks);
            let less_run = Vec::from_iter(golden.iter().zip(&row).map(|(golden, run)| golden.wrapping_sub(*run)));
            row.extend(less_run);
        }
        self.rows.push((number, row));
        Ok(())
    }

    fn side(&self, step: u32, bodies: &[Pose], tracks: &[Pose]) -> Vec<u32> {
        let mut numbers = Vec::from_iter(bodies.iter().chain(tracks).flat_map(pose_to_array));
        if !self.slots.posed_nodes.is_empty() {
            let placed = self.scene.pose(step, bodies, tracks, Purpose::Drawing).placed;
            numbers.extend(self.slots.posed_nodes.iter().flat_map(|&node| placed[node].to_cols_array()));
        }
        numbers.into_iter().map(f32::to_bits).collect()
    }

    pub fn finish(mut self) -> Samples {
        let mut rows = packed(&self.residuals());
        while rows.len() > MOST_TEXT_BYTES && self.thin(rows.len().div_ceil(MOST_TEXT_BYTES * 3 / 4)) {
            rows = packed(&self.residuals());
        }
        let steps = self.rows.iter().map(|&(step, _)| step).collect();
        Samples { steps, has_golden: self.golden.is_some(), width: self.width, rows }
    }

    /// Keeps one row in so many, the last, and those near the focus. Gives whether any has gone.
    fn thin(&mut self, one_in: usize) -> bool {
        let before = self.rows.len();
        let is_kept =
            |index: usize, step: &u32| index.is_multiple_of(one_in) || index + 1 == before || self.near.contains(step);
        let all = std::mem::take(&mut self.rows).into_iter().enumerate();
        self.rows = all.filter(|(index, (step, _))| is_kept(*index, step)).map(|(_, row)| row).collect();
        self.rows.len() < before
    }

    fn residuals(&self) -> Vec<u32> {
        let mut words = Vec::from_iter(self.rows.iter().flat_map(|(_, row)| row).copied());
        let length = words.len() / self.rows.len().max(1);
        for _ in 0..2 {
            for at in (length..words.len()).rev() {
                words[at] = words[at].wrapping_sub(words[at - length]);
            }
        }
        words
    }
}
