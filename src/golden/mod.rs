//! A capture on disk: the versioned golden, and the plain recording that other programs can read.
//! Knows nothing of comparing. `docs/goldens.md` describes both formats.

mod draft;
mod events;
mod frame_files;
mod manifest;
mod pose_table;
mod preview;
mod recording;
mod replay;
mod staging;
mod trajectory;
mod upkeep;

use std::path::{Path, PathBuf};

pub use self::draft::{Draft, Kept, Provenance};
use self::frame_files::FrameFiles;
pub use self::manifest::{EngineRecord, FILE as MANIFEST_FILE, FrameRecord, Manifest};
pub use self::recording::{Recorder, Recording};
pub use self::replay::{Cast, Replay};
use self::trajectory::TRACKS_FOLDER;
pub use self::trajectory::TrajectoryReader;
pub use self::upkeep::{all_below, remove};
use crate::capture::{Event, FrameId, ObjectIds, Shot};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::hash::InputHashes;
use crate::raster::Image;

/// A golden whose files are all as they were accepted.
pub struct Golden {
    folder: PathBuf,
    pub manifest: Manifest,
}

pub enum Found {
    Golden(Box<Golden>),
    Nothing,
    /// It can be replaced, but not compared with.
    Damaged(Diagnostic),
}

impl Golden {
    /// The error is for a golden that must not even be replaced, since a newer simtest wrote it.
    pub fn open(folder: &Path) -> Result<Found> {
        let path = folder.join(manifest::FILE);
        if !path.exists() {
            return Ok(Found::Nothing);
        }
        let bytes = disk::read(&path);
        bytes.iter().try_for_each(|bytes| manifest::refuse_newer(&path, bytes))?;
        let opened = bytes.and_then(|bytes| Manifest::parse(&path, &bytes)).and_then(|manifest| {
            let golden = Self { folder: folder.to_owned(), manifest };
            golden.verify().map(|()| golden)
        });
        Ok(match opened {
            Ok(golden) => Found::Golden(Box::new(golden)),
            Err(error) => {
                Found::Damaged(error.more_help("restore the golden from version control, or `simtest accept` it anew"))
            }
        })
    }

    fn verify(&self) -> Result<()> {
        trajectory::verify(&self.folder, &self.manifest.trajectory)?;
        self.manifest
            .tracks
            .iter()
            .try_for_each(|record| trajectory::verify(&self.folder.join(TRACKS_FOLDER), record))?;
        self.manifest.frames.iter().try_for_each(|record| self.files(&record.id).verify(record))
    }

    pub fn trajectory(&self) -> Result<TrajectoryReader> {
        TrajectoryReader::open(&self.folder, &self.manifest.trajectory)
    }

    pub fn tracks(&self) -> Result<Option<TrajectoryReader>> {
        let open = |record| TrajectoryReader::open(&self.folder.join(TRACKS_FOLDER), record);
        self.manifest.tracks.as_ref().map(open).transpose()
    }

    /// `None` if it keeps no record of them.
    pub fn events(&self) -> Result<Option<Vec<Event>>> {
        self.manifest.trajectory.events_file.map(|_| events::read(&self.folder)).transpose()
    }

    pub fn frame(&self, id: &FrameId) -> Option<&FrameRecord> {
        let frames = &self.manifest.frames;
        frames.binary_search_by(|record| record.id.cmp(id)).ok().map(|index| &frames[index])
    }

    pub fn shot(&self, id: &FrameId) -> Result<Shot> {
        self.files(id).read_shot()
    }

    /// `shot` is this frame's, and says which object IDs there can be. Another engine's frame has none.
    pub fn picture(&self, id: &FrameId, shot: &Shot) -> Result<(Image, ObjectIds)> {
        self.files(id).read_picture(shot, self.frame(id).is_some_and(|record| record.object_ids.is_some()))
    }

    fn files(&self, id: &FrameId) -> FrameFiles {
        FrameFiles::new(&self.folder, id)
    }
}

/// Refuses a folder for other output if it is a golden's, or lies inside one.
pub fn refuse_inside_golden(folder: &Path, because: &str) -> Result<()> {
    let golden = folder.ancestors().find(|folder| is_golden(folder));
    golden.map_or(Ok(()), |golden| Err(Diagnostic::in_file(golden, format!("this folder is a golden, so {because}"))))
}

fn is_golden(folder: &Path) -> bool {
    folder.join(manifest::FILE).exists() && folder.join(trajectory::POSES_FILE).exists()
}

/// What a golden was made from, without checking its other files.
pub fn inputs_of(folder: &Path) -> Option<InputHashes> {
    let path = folder.join(manifest::FILE);
    Some(Manifest::parse(&path, &disk::read(&path).ok()?).ok()?.inputs)
}

fn altered(path: &Path) -> Diagnostic {
    Diagnostic::in_file(path, "this file of the golden has changed since it was accepted")
}
