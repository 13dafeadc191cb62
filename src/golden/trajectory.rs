//! A golden's trajectory: `poses.csv`, and for a big one `digests.txt` for the steps in between.

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Lines, Write};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use super::altered;
use super::manifest::TrajectoryRecord;
use super::pose_table::{POSE_COLUMNS, PoseReader, TableWriter};
use crate::capture::{Digest, KeptStep};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::math::{Pose, pose_to_array};

pub const POSES_FILE: &str = "poses.csv";
pub const DIGESTS_FILE: &str = "digests.txt";
/// Holds the same two files for the tracks.
pub const TRACKS_FOLDER: &str = "tracks";

/// About 2 MB. A trajectory with more poses than this keeps them at intervals.
const MOST_POSES: u64 = 20_000;

fn keeps_poses(step: u32, poses_every: NonZeroU32, steps: u32) -> bool {
    step % poses_every == 0 || step == steps
}

pub fn verify(folder: &Path, record: &TrajectoryRecord) -> Result<()> {
    for (name, expected) in [
        (POSES_FILE, Some(record.poses_file)),
        (DIGESTS_FILE, record.digests_file),
        (super::events::FILE, record.events_file),
    ] {
        let path = folder.join(name);
        if expected.is_some() && Some(disk::hash_text(&path)?) != expected {
            // Reading it whole finds a Git LFS pointer, which is the likelier cause.
            return disk::read(&path).and(Err(altered(&path)));
        }
    }
    Ok(())
}

pub struct TrajectoryWriter {
    names: Vec<String>,
    steps: u32,
    poses_every: NonZeroU32,
    table: TableWriter,
    digests: Option<(PathBuf, BufWriter<File>)>,
    written: Vec<Option<Pose>>,
}

impl TrajectoryWriter {
    pub fn create(folder: &Path, names: Vec<String>, steps: u32) -> Result<Self> {
        let interval = (names.len() as u64 * (u64::from(steps) + 1)).div_ceil(MOST_POSES);
        let poses_every = NonZeroU32::new(interval.min(steps.into()) as u32).unwrap_or(NonZeroU32::MIN);
        let path = folder.join(DIGESTS_FILE);
        let digests = (poses_every.get() > 1).then(|| disk::create(&path)).transpose()?;
        Ok(Self {
            steps,
            poses_every,
            table: TableWriter::create(folder.join(POSES_FILE), &POSE_COLUMNS)?,
            digests: digests.map(|file| (path, BufWriter::new(file))),
            written: vec![None; names.len()],
            names,
        })
    }

    pub fn step(&mut self, step: u32, poses: &[Pose]) -> Result<()> {
        if let Some((path, file)) = self.digests.as_mut().filter(|_| !keeps_poses(step, self.poses_every, self.steps)) {
            let Digest { sum, weighted_sum, letters } = Digest::of(step, poses);
            let written = writeln!(file, "{step} {sum:016x} {weighted_sum:016x} {letters}");
            return written.map_err(|error| disk::cannot_write(path, &error));
        }
        for ((name, pose), written) in self.names.iter().zip(poses).zip(&mut self.written) {
            if written.replace(*pose) != Some(*pose) {
                self.table.row(step, name, pose_to_array(pose))?;
            }
        }
        Ok(())
    }

    /// Whether it has no body.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    pub fn finish(self) -> Result<TrajectoryRecord> {
        let digests = self.digests.map(|(path, mut file)| {
            file.flush().map_err(|error| disk::cannot_write(&path, &error))?;
            disk::hash_text(&path)
        });
        Ok(TrajectoryRecord {
            steps: self.steps,
            poses_every: self.poses_every,
            poses_file: disk::hash_text(&self.table.finish()?)?,
            digests_file: digests.transpose()?,
            events_file: None,
        })
    }
}

pub struct TrajectoryReader {
    record: TrajectoryRecord,
    poses: PoseReader,
    digests_path: PathBuf,
    digests: Option<Lines<BufReader<File>>>,
    digest: Option<Digest>,
}

impl TrajectoryReader {
    pub(super) fn open(folder: &Path, record: &TrajectoryRecord) -> Result<Self> {
        let digests_path = folder.join(DIGESTS_FILE);
        let digests = record.digests_file.map(|_| disk::open(&digests_path)).transpose()?;
        Ok(Self {
            record: record.clone(),
            poses: PoseReader::open(&folder.join(POSES_FILE))?,
            digests: digests.map(|file| BufReader::new(file).lines()),
            digests_path,
            digest: None,
        })
    }

    pub fn names(&self) -> &[String] {
        &self.poses.names
    }

    /// Steps must be asked for in order, from 0. `None` after the last one.
    pub fn step(&mut self, step: u32) -> Result<Option<KeptStep<'_>>> {
        if step > self.record.steps {
            return Ok(None);
        }
        if keeps_poses(step, self.record.poses_every, self.record.steps) {
            self.poses.advance_to(step)?;
            return Ok(Some(KeptStep::Poses(&self.poses.poses)));
        }
        let line = self.digests.as_mut().and_then(|lines| lines.next()?.ok());
        let digest = line.and_then(|line| parse_digest(&line, step));
        let missing = || Diagnostic::in_file(&self.digests_path, format!("it has no sound line for step {step}"));
        Ok(Some(KeptStep::Digest(self.digest.insert(digest.ok_or_else(missing)?))))
    }
}

fn parse_digest(line: &str, step: u32) -> Option<Digest> {
    let mut words = line.split(' ');
    words.next()?.parse().ok().filter(|&at: &u32| at == step)?;
    let mut hex = || u64::from_str_radix(words.next()?, 16).ok();
    Some(Digest { sum: hex()?, weighted_sum: hex()?, letters: words.next()?.to_owned() })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::math::{Quat, Vec3};

    /// Gives how many steps came back as poses rather than as digests.
    fn check_round_trip(names: &[String], steps: u32, poses_at: impl Fn(u32) -> Vec<Pose>) -> usize {
        let folder = tempfile::tempdir().unwrap();
        let mut writer = TrajectoryWriter::create(folder.path(), names.to_vec(), steps).unwrap();
        (0..=steps).for_each(|step| writer.step(step, &poses_at(step)).unwrap());
        let record = writer.finish().unwrap();
        verify(folder.path(), &record).unwrap();

        let mut reader = TrajectoryReader::open(folder.path(), &record).unwrap();
        assert_eq!(reader.names(), names);
        let mut with_poses = 0;
        for step in 0..=steps {
            match reader.step(step).unwrap().unwrap() {
                KeptStep::Poses(poses) => {
                    assert_eq!(poses, poses_at(step));
                    with_poses += 1;
                }
                KeptStep::Digest(digest) => assert_eq!(*digest, Digest::of(step, &poses_at(step))),
            }
        }
        assert!(reader.step(steps + 1).unwrap().is_none());
        with_poses
    }

    #[test]
    fn a_big_trajectory_keeps_poses_at_intervals_and_at_its_end() {
        let names: Vec<String> = (100..200).map(|n| n.to_string()).collect();
        let rising = |step| (0..100).map(|body| Pose::translation(body as f32, step as f32, 0.0)).collect();
        assert_eq!(check_round_trip(&names, 500, rising), (0..=500).step_by(3).count() + 1);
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
            prop_assert_eq!(check_round_trip(&[name], 5, |step| vec![pose(step)]), 6);
        }
    }
}
