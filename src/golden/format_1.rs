//! Reads goldens of format 1 as the same channels that later ones have. Nothing writes it.
//!
//! Its manifest has no hash, so a key that the format lacks is taken for damage to one that it has. Its tracks lie in a
//! folder, each frame has all its poses, and a big trajectory has poses only at intervals, with digests in between.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read as _};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::channel::{Channel, ChannelRecord, Kind};
use super::damage::damaged;
use super::manifest::{EngineRecord, FrameRecord, Manifest};
use crate::capture::{Adapter, Digest, Sums, WorkCounts};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::hash::{Hash, InputHashes};

pub const TRACKS_FOLDER: &str = "tracks";
const POSES_FILE: &str = "poses.csv";
const DIGESTS_FILE: &str = "digests.txt";

/// Of a line of digests, beside its letters.
const MAX_DIGEST_BYTES: u64 = 64;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored {
    format: u32,
    libraries: BTreeMap<String, String>,
    engine: Option<EngineRecord>,
    adapter: Option<Adapter>,
    inputs: InputHashes,
    trajectory: Trajectory,
    tracks: Option<Trajectory>,
    #[serde(default)]
    drifted: Vec<String>,
    work: WorkCounts,
    frames: Vec<FrameRecord>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Trajectory {
    steps: u32,
    poses_every: NonZeroU32,
    poses_file: Hash,
    digests_file: Option<Hash>,
    events_file: Option<Hash>,
}

/// How a trajectory is kept.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    /// Poses are kept at multiples of this and at the last step.
    poses_every: NonZeroU32,
    digests_file: Option<Hash>,
}

pub fn manifest(path: &Path, bytes: &[u8]) -> Result<Manifest> {
    let Stored { format, libraries, engine, adapter, inputs, trajectory, tracks, drifted, work, frames } =
        serde_json::from_slice(bytes).map_err(|error| damaged(path, error))?;
    let record = |kind, steps, hash, format_1| ChannelRecord { kind, steps, hash, from_engine: false, format_1 };
    let mut channels = BTreeMap::new();
    if let Some(hash) = trajectory.events_file {
        channels.insert(Channel::Events, record(Kind::Events, trajectory.steps, hash, None));
    }
    for (channel, own) in [(Channel::Poses, Some(trajectory)), (Channel::Tracks, tracks)] {
        let Some(Trajectory { steps, poses_every, poses_file, digests_file, .. }) = own else { continue };
        if (poses_every.get() > 1) != digests_file.is_some() {
            return Err(damaged(path, "`poses_every` must be over 1 just where there is a `digests_file`"));
        }
        channels.insert(channel, record(Kind::Poses, steps, poses_file, Some(Layout { poses_every, digests_file })));
    }
    let (suite, grown_from) = Default::default();
    Ok(Manifest { format, libraries, engine, adapter, suite, inputs, channels, drifted, work, grown_from, frames })
}

/// The files that this format has, and later ones have not.
pub fn own_files(golden: &Path) -> [PathBuf; 3] {
    let tracks = golden.join(TRACKS_FOLDER);
    [golden.join(DIGESTS_FILE), tracks.join(POSES_FILE), tracks.join(DIGESTS_FILE)]
}

fn folder_of(channel: Channel, golden: &Path) -> PathBuf {
    if channel == Channel::Tracks { golden.join(TRACKS_FOLDER) } else { golden.to_owned() }
}

impl Layout {
    pub fn has_every_step(&self) -> bool {
        self.digests_file.is_none()
    }

    pub fn files(&self, channel: Channel, golden: &Path, poses_file: Hash) -> Vec<(PathBuf, Hash)> {
        let all = [(POSES_FILE, Some(poses_file)), (DIGESTS_FILE, self.digests_file)];
        all.into_iter().filter_map(|(name, hash)| Some((folder_of(channel, golden).join(name), hash?))).collect()
    }

    /// `None` if it has none.
    pub fn digests(&self, channel: Channel, golden: &Path, steps: u32, bodies: usize) -> Result<Option<Digests>> {
        if self.has_every_step() {
            return Ok(None);
        }
        let path = folder_of(channel, golden).join(DIGESTS_FILE);
        let lines = BufReader::new(disk::open(&path)?);
        Ok(Some(Digests { path, lines, poses_every: self.poses_every, steps, bodies, last: None }))
    }
}

/// Reads `digests.txt`.
pub struct Digests {
    path: PathBuf,
    lines: BufReader<disk::Reader>,
    poses_every: NonZeroU32,
    steps: u32,
    bodies: usize,
    last: Option<Digest>,
}

impl Digests {
    /// Steps must be asked for in order. `None` for one that has poses.
    pub fn step(&mut self, step: u32) -> Result<Option<&Digest>> {
        if step % self.poses_every == 0 || step == self.steps {
            return Ok(None);
        }
        let digest = self.next_line().and_then(|line| parse_digest(&line, step, self.bodies));
        let unsound = || Diagnostic::in_file(&self.path, format!("it has no sound line for step {step}"));
        Ok(Some(self.last.insert(digest.ok_or_else(unsound)?)))
    }

    pub fn read_through(mut self) -> Result<()> {
        (0..=self.steps).try_for_each(|step| self.step(step).map(drop))?;
        match self.next_line() {
            Some(_) => Err(Diagnostic::in_file(&self.path, format!("it goes on after the last step, {}", self.steps))),
            None => Ok(()),
        }
    }

    fn next_line(&mut self) -> Option<String> {
        let mut line = String::new();
        let length = self.lines.by_ref().take(MAX_DIGEST_BYTES + self.bodies as u64).read_line(&mut line).ok()?;
        (length > 0).then_some(line)
    }
}

fn parse_digest(line: &str, step: u32, bodies: usize) -> Option<Digest> {
    let mut words = line.trim_start_matches('\u{feff}').split_ascii_whitespace();
    words.next()?.parse().ok().filter(|&at: &u32| at == step)?;
    let mut hex = || u64::from_str_radix(words.next()?, 16).ok();
    let sums = Sums { plain: hex()?, weighted: hex()? };
    let letters = words.next().filter(|letters| letters.len() == bodies)?.to_owned();
    Some(Digest { sums, letters })
}
