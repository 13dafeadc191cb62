//! The named, typed streams that a golden is made of, and their files.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::damage::{altered, missing};
use super::format_1::Layout;
use crate::capture::Series;
use crate::diagnostic::Result;
use crate::disk;
use crate::hash::Hash;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Channel {
    /// Of the moving bodies.
    Poses,
    /// Of what clips, poses and attachments move.
    Tracks,
    Gone,
    Spawned,
    Broken,
    Values,
    /// They only explain.
    Events,
    /// Of the models, as far as people read them.
    Facts,
    /// The rest of those.
    Geometry,
}

/// What a channel's file holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Poses,
    PackedPoses,
    Numbers,
    Events,
    Facts,
    Geometry,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChannelRecord {
    #[serde(rename = "type")]
    pub kind: Kind,
    /// The number of its last step.
    pub steps: u32,
    /// Of its file.
    pub hash: Hash,
    /// Of tracks: the engine gave them, and did not leave the clips to simtest.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub from_engine: bool,
    #[serde(skip)]
    pub(super) format_1: Option<Layout>,
}

impl Channel {
    pub const ALL: [Self; 9] = [
        Self::Poses,
        Self::Tracks,
        Self::Gone,
        Self::Spawned,
        Self::Broken,
        Self::Values,
        Self::Events,
        Self::Facts,
        Self::Geometry,
    ];

    pub fn of(series: Series) -> Self {
        match series {
            Series::Gone => Self::Gone,
            Series::Spawned => Self::Spawned,
            Series::Broken => Self::Broken,
            Series::Values => Self::Values,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Poses => "poses",
            Self::Tracks => "tracks",
            Self::Gone => "gone",
            Self::Spawned => "spawned",
            Self::Broken => "broken",
            Self::Values => "values",
            Self::Events => "events",
            Self::Facts => "facts",
            Self::Geometry => "geometry",
        }
    }

    /// Of two, the first is text.
    pub(super) fn kinds(self) -> &'static [Kind] {
        match self {
            Self::Poses | Self::Tracks => &[Kind::Poses, Kind::PackedPoses],
            Self::Spawned => &[Kind::Poses],
            Self::Gone | Self::Broken | Self::Values => &[Kind::Numbers],
            Self::Events => &[Kind::Events],
            Self::Facts => &[Kind::Facts],
            Self::Geometry => &[Kind::Geometry],
        }
    }

    pub(super) fn can_be(self, kind: Kind) -> bool {
        self.kinds().contains(&kind)
    }

    pub(super) fn file(self, golden: &Path, kind: Kind) -> PathBuf {
        golden.join(self.name()).with_extension(kind.extension())
    }

    /// Each that it may have.
    pub(super) fn possible_files(self, golden: &Path) -> impl Iterator<Item = PathBuf> {
        self.kinds().iter().map(move |&kind| self.file(golden, kind))
    }
}

impl Kind {
    fn extension(self) -> &'static str {
        match self {
            Self::Poses | Self::Numbers | Self::Events => "csv",
            Self::PackedPoses | Self::Geometry => "bin",
            Self::Facts => "json",
        }
    }
}

impl ChannelRecord {
    /// Of a file that has just been written.
    pub(super) fn of_file(path: &Path, kind: Kind, steps: u32) -> Result<Self> {
        Ok(Self { kind, steps, hash: hash_file(path, kind)?, from_engine: false, format_1: None })
    }

    /// The first holds its rows.
    pub(super) fn files(&self, channel: Channel, golden: &Path) -> Vec<(PathBuf, Hash)> {
        match &self.format_1 {
            Some(layout) => layout.files(channel, golden, self.hash),
            None => vec![(channel.file(golden, self.kind), self.hash)],
        }
    }

    /// Whether it can tell, of any step, how far a run is from it. A big trajectory of format 1 cannot.
    pub fn has_every_step(&self) -> bool {
        self.format_1.as_ref().is_none_or(Layout::has_every_step)
    }

    pub(super) fn verify(&self, channel: Channel, golden: &Path) -> Result<()> {
        for (path, hash) in self.files(channel, golden) {
            let found =
                hash_file(&path, self.kind).map_err(|error| if path.exists() { error } else { missing(&path) })?;
            if found != hash {
                return Err(altered(&path));
            }
        }
        Ok(())
    }

    /// Copies its rows to where this format has them.
    pub(super) fn carry(&self, channel: Channel, from: &Path, to: &Path) -> Result<Self> {
        disk::copy(&self.files(channel, from)[0].0, &channel.file(to, self.kind))?;
        Ok(Self { format_1: None, ..self.clone() })
    }
}

fn hash_file(path: &Path, kind: Kind) -> Result<Hash> {
    if kind.extension() == "bin" { disk::hash_bytes(path) } else { disk::hash_text(path) }
}
