//! A channel that has a pose of each of some names at every step: as text if it is small, and packed if not.

use std::path::Path;

use super::channel::{Channel, ChannelRecord, Kind};
use super::format_1::Digests;
use super::packed::{PackedReader, PackedWriter};
use super::poses::PoseReader;
use super::table::{POSES, TableWriter};
use crate::capture::{Grid, KeptStep};
use crate::diagnostic::Result;
use crate::math::{Gap, Pose, pose_to_array};

/// About 2 MB.
const MOST_POSES_AS_TEXT: u64 = 20_000;

/// Where nothing else asks for a finer one.
const USUAL_GRID: Grid = Grid { places: [18, 18] };

/// What a trajectory is of.
pub struct Movers {
    /// In order.
    pub names: Vec<String>,
    /// The tightest of their tolerances, in the units of their poses.
    pub tightest: Gap,
}

pub struct TrajectoryWriter {
    steps: u32,
    sink: Sink,
}

enum Sink {
    Text { names: Vec<String>, table: Box<TableWriter>, written: Vec<Option<Pose>> },
    Packed(PackedWriter),
}

impl TrajectoryWriter {
    pub fn create(golden: &Path, channel: Channel, Movers { names, tightest }: Movers, steps: u32) -> Result<Self> {
        let sink = if names.len() as u64 * (u64::from(steps) + 1) <= MOST_POSES_AS_TEXT {
            let table = Box::new(TableWriter::create(channel.file(golden, Kind::Poses), &POSES)?);
            Sink::Text { written: vec![None; names.len()], names, table }
        } else {
            let needed = Grid::within(tightest);
            let finer = |grid: Grid| Grid { places: [0, 1].map(|n| grid.places[n].max(USUAL_GRID.places[n])) };
            let (path, grid) = (channel.file(golden, Kind::PackedPoses), needed.map_or(USUAL_GRID, finer));
            Sink::Packed(PackedWriter::create(path, names, grid, needed.is_none())?)
        };
        Ok(Self { steps, sink })
    }

    /// A step that `has_frame` is never rounded, since the frame is drawn from it.
    pub fn step(&mut self, step: u32, poses: &[Pose], has_frame: bool) -> Result<()> {
        match &mut self.sink {
            Sink::Text { names, table, written } => {
                for ((name, pose), written) in names.iter().zip(poses).zip(written) {
                    if written.replace(*pose) != Some(*pose) {
                        table.row(step, name, pose_to_array(pose))?;
                    }
                }
                Ok(())
            }
            Sink::Packed(writer) => writer.step(step, poses, has_frame || step == 0),
        }
    }

    pub fn finish(self) -> Result<ChannelRecord> {
        match self.sink {
            Sink::Text { table, .. } => ChannelRecord::of_file(&table.finish()?, Kind::Poses, self.steps),
            Sink::Packed(writer) => ChannelRecord::of_file(&writer.finish()?, Kind::PackedPoses, self.steps),
        }
    }
}

pub struct TrajectoryReader {
    steps: u32,
    source: Source,
}

enum Source {
    Text(Box<PoseReader>, Option<Box<Digests>>),
    Packed(Box<PackedReader>),
}

impl TrajectoryReader {
    pub(super) fn open(golden: &Path, channel: Channel, record: &ChannelRecord) -> Result<Self> {
        let (path, steps) = (&record.files(channel, golden)[0].0, record.steps);
        if record.kind == Kind::PackedPoses {
            return Ok(Self { steps, source: Source::Packed(Box::new(PackedReader::open(path, steps)?)) });
        }
        let poses = Box::new(PoseReader::open(path)?);
        let digests = match &record.format_1 {
            Some(layout) => layout.digests(channel, golden, steps, poses.names.len())?.map(Box::new),
            None => None,
        };
        Ok(Self { steps, source: Source::Text(poses, digests) })
    }

    pub fn names(&self) -> &[String] {
        match &self.source {
            Source::Text(poses, _) => &poses.names,
            Source::Packed(packed) => &packed.names,
        }
    }

    /// Whether it has every step, and as finely as this tolerance needs.
    pub fn can_judge(&self, tightest: Gap) -> bool {
        match &self.source {
            Source::Text(_, digests) => digests.is_none(),
            Source::Packed(packed) => packed.is_as_fine_as(Grid::within(tightest)),
        }
    }

    /// Steps must be asked for in order, from 0. `None` after the last one. It is quickest if `guess` is right.
    pub fn step<'a>(&'a mut self, step: u32, guess: &'a [Pose]) -> Result<Option<KeptStep<'a>>> {
        if step > self.steps {
            return Ok(None);
        }
        match &mut self.source {
            Source::Packed(packed) => packed.step(step, guess).map(Some),
            Source::Text(poses, digests) => {
                if let Some(digests) = digests
                    && let Some(digest) = digests.step(step)?
                {
                    return Ok(Some(KeptStep::Digest(digest)));
                }
                poses.advance_to(step)?;
                Ok(Some(KeptStep::Poses(&poses.poses)))
            }
        }
    }

    /// Passes over steps, in place of asking for each.
    pub(super) fn skip(&mut self, mut steps: std::ops::Range<u32>) -> Result<()> {
        match self.source {
            Source::Packed(_) => Ok(()),
            Source::Text(..) => steps.try_for_each(|step| self.step(step, &[]).map(drop)),
        }
    }

    /// Finds whatever is wrong with its files, in a time that their size decides and its record does not.
    pub(super) fn read_through(self) -> Result<()> {
        let (mut poses, digests) = match self.source {
            Source::Packed(packed) => return packed.read_through(),
            Source::Text(poses, digests) => (poses, digests),
        };
        if let Some(digests) = digests {
            digests.read_through()?;
        }
        while let Some(step) = poses.table.step.filter(|&step| step <= self.steps) {
            poses.advance_to(step)?;
        }
        poses.table.refuse_rows_after(self.steps)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::math::{Quat, Vec3};

    /// Gives how many steps came back exactly, and the size of the file. The others must be within a grid's error.
    fn round_trip(names: &[String], distance_m: f64, steps: u32, poses_at: impl Fn(u32) -> Vec<Pose>) -> (u32, u64) {
        let (folder, channel) = (tempfile::tempdir().unwrap(), Channel::Poses);
        let movers = Movers { names: names.to_vec(), tightest: Gap { distance_m, angle_deg: 0.01 } };
        let mut writer = TrajectoryWriter::create(folder.path(), channel, movers, steps).unwrap();
        (0..=steps).for_each(|step| writer.step(step, &poses_at(step), step == 3).unwrap());
        let record = writer.finish().unwrap();
        let open = || TrajectoryReader::open(folder.path(), channel, &record).unwrap();
        open().read_through().unwrap();

        let (mut reader, mut guessing, mut exact) = (open(), open(), 0);
        assert_eq!(reader.names(), names);
        for (step, written) in (0..=steps).map(|step| (step, poses_at(step))) {
            assert!(matches!(guessing.step(step, &written), Ok(Some(KeptStep::Poses(poses))) if poses == written));
            match reader.step(step, &[]).unwrap().unwrap() {
                KeptStep::Poses(poses) => exact += u32::from(poses == written),
                KeptStep::Rounded(poses, grid, _) => {
                    let gaps = poses.iter().zip(&written).map(|(a, b)| Gap::between(a, b));
                    assert!(gaps.into_iter().all(|gap| gap.distance_m <= grid.error().distance_m));
                }
                KeptStep::Digest(_) => panic!("nothing writes those"),
            }
        }
        assert!(reader.step(steps + 1, &[]).unwrap().is_none());
        (exact, record.files(channel, folder.path())[0].0.metadata().unwrap().len())
    }

    #[test]
    fn a_big_trajectory_is_rounded_but_for_its_start_its_frames_and_a_tolerance_of_zero() {
        let names: Vec<String> = (100..400).map(|n| n.to_string()).collect();
        let rising = |step| (0..300).map(|body| Pose::translation(body as f32, 0.013 * step as f32, 0.0)).collect();
        let (exact, bytes) = round_trip(&names, 1e-4, 500, rising);
        assert!(exact == 2 && bytes < 300 * 500, "{exact} steps, {bytes} bytes");
        assert_eq!(round_trip(&names, 0.0, 100, rising).0, 101);
        assert_eq!(round_trip(&names, 1e-4, 70, |step| vec![Pose::translation(3e30, step as f32, 0.0); 300]).0, 71);
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_name_and_number_comes_back_exactly(
            name in "[ -~é日]{1,8}",
            places in prop::array::uniform3(prop::array::uniform3(prop::num::f32::NORMAL | prop::num::f32::SUBNORMAL | prop::num::f32::ZERO)),
            turn in prop::array::uniform3(-3.0..3.0_f32),
        ) {
            // Each pose lasts two steps, so that rows are left out.
            let pose = |step: u32| Pose::from_parts(places[step as usize / 2].into(), Quat::from_scaled_axis(Vec3::from(turn)));
            prop_assert_eq!(round_trip(&[name], 1e-4, 5, |step| vec![pose(step)]).0, 6);
        }
    }
}
