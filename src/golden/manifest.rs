//! `golden.json`: what a golden holds, what made it, and the hash of each of its files and of itself.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::channel::{Channel, ChannelRecord};
use super::damage::{altered, damaged};
use super::format_1;
use crate::capture::{Adapter, FrameId, WorkCounts};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::hash::{Hash, InputHashes, without_bom};

pub const FILE: &str = "golden.json";
pub const FORMAT: u32 = 2;
/// Where the scenarios are, from the folder of their goldens.
pub const USUAL_SUITE: &str = "../scenarios";
const HASH_KEY: &str = "hash";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    /// The one that it was read from.
    pub format: u32,
    /// Versions, by crate name.
    pub libraries: BTreeMap<String, String>,
    /// The physics. `None` is the built-in one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub engine: Option<EngineRecord>,
    /// `None` until a frame has been drawn for it.
    pub adapter: Option<Adapter>,
    /// `None` is [`USUAL_SUITE`].
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub suite: Option<String>,
    pub inputs: InputHashes,
    /// It always has that of poses, and the others if they hold anything.
    pub channels: BTreeMap<Channel, ChannelRecord>,
    /// The bodies that were off the trajectory, but within tolerance, when it was last accepted and kept.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub drifted: Vec<String>,
    /// The physics' work.
    pub work: WorkCounts,
    /// The totals that a budget measures growth from, where the work has grown since, but within the budget.
    #[serde(default, skip_serializing_if = "WorkCounts::is_empty")]
    pub grown_from: WorkCounts,
    /// Sorted by ID.
    pub frames: Vec<FrameRecord>,
}

/// A physics engine other than the built-in one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EngineRecord {
    /// The name of a program's file, or of its script. An engine in process has its name here too.
    pub program: String,
    /// These two are what it says of itself, if anything.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
}

impl EngineRecord {
    pub fn label(&self) -> &str {
        self.name.as_deref().unwrap_or(&self.program)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FrameRecord {
    #[serde(flatten)]
    pub id: FrameId,
    pub picture: ImageRecord,
    /// A renderer need not give any.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub object_ids: Option<ImageRecord>,
    pub shot_file: Hash,
    pub work: WorkCounts,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ImageRecord {
    pub pixels: Hash,
    pub file: Hash,
}

impl Manifest {
    pub fn read(golden: &Path) -> Result<Self> {
        let path = golden.join(FILE);
        Self::parse(&path, &disk::read(&path)?)
    }

    pub fn parse(path: &Path, bytes: &[u8]) -> Result<Self> {
        if bytes.split(|&byte| byte == b'\n').any(|line| line.starts_with(b"<<<<<<<")) {
            return Err(damaged(path, "it has the markers of a merge conflict"));
        }
        let mut document: Value = serde_json::from_slice(without_bom(bytes)).map_err(|error| damaged(path, error))?;
        let manifest = match document["format"].as_u64() {
            Some(1) => format_1::manifest(path, without_bom(bytes))?,
            Some(2) if take_valid_hash(&mut document) => {
                serde_json::from_value(document).map_err(|error| damaged(path, error))?
            }
            Some(2) => return Err(altered(path)),
            _ => return Err(damaged(path, "there is no such `format`")),
        };
        match manifest.contradiction() {
            Some(cause) => Err(damaged(path, cause)),
            None => Ok(manifest),
        }
    }

    fn contradiction(&self) -> Option<&'static str> {
        let ids = || self.frames.iter().map(|record| &record.id);
        if !ids().is_sorted_by(|a, b| a < b) || ids().any(|id| FrameId::parse(&id.to_string()).is_none()) {
            Some("its frames are out of order, or have names that no camera can have")
        } else if !self.channels.contains_key(&Channel::Poses) {
            Some("it has no channel of poses")
        } else if self.channels.iter().any(|(channel, record)| !channel.can_be(record.kind)) {
            Some("a channel is of a type that it cannot have")
        } else if self.channels.contains_key(&Channel::Facts) != self.channels.contains_key(&Channel::Geometry) {
            Some("it has only one of the two channels of facts")
        } else {
            None
        }
    }

    pub fn is_of_older_format(&self) -> bool {
        self.format < FORMAT
    }

    /// The totals that a budget measures growth from.
    pub fn growth_base(&self) -> WorkCounts {
        self.total_work().into_iter().chain(self.grown_from.clone()).collect()
    }

    /// The work of all its steps and frames together.
    pub fn total_work(&self) -> WorkCounts {
        let mut totals = self.work.clone();
        for (key, &value) in self.frames.iter().flat_map(|frame| &frame.work) {
            let total = totals.entry(key.clone()).or_default();
            *total = total.saturating_add(value);
        }
        totals
    }

    pub fn to_json(&self) -> String {
        #[derive(Serialize)]
        struct Hashed<'a> {
            #[serde(flatten)]
            manifest: &'a Manifest,
            hash: Hash,
        }
        let hash = hash_of(serde_json::to_value(self).expect("every map has text for keys"));
        serde_json::to_string_pretty(&Hashed { manifest: self, hash }).expect("it was written just now") + "\n"
    }
}

/// Of its content, however that is laid out: as JSON with sorted keys and no spaces.
fn hash_of(mut document: Value) -> Hash {
    document.sort_all_objects();
    Hash::of(document.to_string().as_bytes())
}

/// Takes a manifest's own hash out of it, and gives whether that fits the rest.
fn take_valid_hash(document: &mut Value) -> bool {
    let written = document.as_object_mut().and_then(|keys| keys.remove(HASH_KEY));
    written.and_then(|hash| Hash::deserialize(hash).ok()) == Some(hash_of(document.clone()))
}

/// A newer simtest may have another format, or another channel in this one. To pass over that would be a false pass.
pub fn refuse_newer(path: &Path, bytes: &[u8]) -> Result<()> {
    let Ok(mut document) = serde_json::from_slice::<Value>(without_bom(bytes)) else { return Ok(()) };
    let newer = |cause: String| Err(Diagnostic::in_file(path, cause).help("upgrade simtest"));
    if let Some(format) = document["format"].as_f64().filter(|&format| format > FORMAT.into()) {
        return newer(format!("this golden has format {format}, and this simtest reads up to format {FORMAT}"));
    }
    let mut names = document["channels"].as_object().into_iter().flat_map(|channels| channels.keys());
    match names.find(|name| Channel::ALL.iter().all(|known| known.name() != *name)).cloned() {
        Some(name) if take_valid_hash(&mut document) => {
            newer(format!("this golden has the channel `{name}`, which this simtest cannot compare"))
        }
        _ => Ok(()),
    }
}
