//! Opens a golden, checks it against its manifest, and reads its parts.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::channel::Channel;
use super::damage::advised;
use super::frame_files::FrameFiles;
use super::manifest::{self, FrameRecord, Manifest};
use super::series::SeriesReader;
use super::trajectory::TrajectoryReader;
use super::{events, facts, shot_file};
use crate::capture::{DrawItem, Event, FrameId, ObjectIds, Series, Shot};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::facts::Facts;
use crate::raster::Image;

/// A golden whose files are all as they were accepted.
pub struct Golden {
    pub(super) folder: PathBuf,
    pub manifest: Manifest,
    /// That of its first frame, which the others are edits of.
    first_draw_list: OnceLock<Result<Vec<DrawItem>>>,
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
        if !disk::is_taken(&path) {
            return Ok(Found::Nothing);
        }
        let bytes = disk::read(&path);
        if let Ok(bytes) = &bytes {
            manifest::refuse_newer(&path, bytes)?;
        }
        let manifest = bytes.and_then(|bytes| Manifest::parse(&path, &bytes));
        match manifest.and_then(|manifest| Self::verified(folder, manifest)) {
            Ok(golden) => Ok(Found::Golden(Box::new(golden))),
            Err(error) => Ok(Found::Damaged(advised(error))),
        }
    }

    /// The same, for those to whom a damaged golden is of no use.
    pub fn open_sound(folder: &Path) -> Result<Option<Box<Self>>> {
        match Self::open(folder)? {
            Found::Golden(golden) => Ok(Some(golden)),
            Found::Nothing => Ok(None),
            Found::Damaged(error) => Err(error),
        }
    }

    pub(super) fn verified(folder: &Path, manifest: Manifest) -> Result<Self> {
        manifest.channels.iter().try_for_each(|(&channel, record)| record.verify(channel, folder))?;
        manifest.frames.iter().try_for_each(|record| FrameFiles::new(folder, &record.id).verify(record))?;
        Ok(Self { folder: folder.to_owned(), manifest, first_draw_list: OnceLock::new() })
    }

    /// Finds the damage that no hash shows: a manifest that does not fit its files. It takes as long as judging a run
    /// does, so a pass is spared it.
    pub fn read_through(&self) -> Result<()> {
        self.read_channels().map_err(advised)
    }

    fn read_channels(&self) -> Result<()> {
        for channel in [Channel::Poses, Channel::Tracks] {
            if let Some(reader) = self.trajectory(channel)? {
                reader.read_through()?;
            }
        }
        for series in Series::ALL {
            if let Some(reader) = self.series(series)? {
                reader.read_through()?;
            }
        }
        self.facts()?;
        self.events()?;
        Ok(())
    }

    /// That of the poses or the tracks. `None` if it has none.
    pub fn trajectory(&self, channel: Channel) -> Result<Option<TrajectoryReader>> {
        let record = self.manifest.channels.get(&channel);
        record.map(|record| TrajectoryReader::open(&self.folder, channel, record)).transpose()
    }

    /// `None` if it has no reading of that.
    pub fn series(&self, series: Series) -> Result<Option<SeriesReader>> {
        let channel = Channel::of(series);
        self.manifest.channels.get(&channel).map(|record| SeriesReader::open(&self.folder, channel, record)).transpose()
    }

    /// `None` if it keeps no record of them.
    pub fn events(&self) -> Result<Option<Vec<Event>>> {
        self.manifest.channels.contains_key(&Channel::Events).then(|| events::read(&self.folder)).transpose()
    }

    /// Of each model whose facts were judged.
    pub fn facts(&self) -> Result<Vec<Facts>> {
        if self.manifest.channels.contains_key(&Channel::Facts) { facts::read(&self.folder) } else { Ok(Vec::new()) }
    }

    pub fn frame(&self, id: &FrameId) -> Option<&FrameRecord> {
        let frames = &self.manifest.frames;
        frames.binary_search_by(|record| record.id.cmp(id)).ok().map(|index| &frames[index])
    }

    /// Of one of its frames. It may leave out the poses that are those of the channels at its step.
    pub fn shot(&self, id: &FrameId) -> Result<Shot> {
        let first = self.manifest.frames.first().map(|first| &first.id);
        let Some(first) = first.filter(|&first| first != id && !self.manifest.is_of_older_format()) else {
            return shot_file::read(&self.files(id).shot, &[]);
        };
        let first = self.first_draw_list.get_or_init(|| self.shot(first).map(|shot| shot.draw_list));
        shot_file::read(&self.files(id).shot, first.as_ref().map_err(Clone::clone)?)
    }

    /// `shot` is this frame's, and says which object IDs there can be. Another engine's frame has none.
    pub fn picture(&self, id: &FrameId, shot: &Shot) -> Result<(Image, ObjectIds)> {
        self.files(id).read_picture(shot, self.frame(id).is_some_and(|record| record.object_ids.is_some()))
    }

    /// The file of the frame that stands for it: the last of its first camera.
    pub fn cover(&self) -> Option<PathBuf> {
        let frames = &self.manifest.frames;
        let camera = &frames.first()?.id.camera;
        frames.iter().rfind(|record| record.id.camera == *camera).map(|record| self.files(&record.id).picture)
    }

    pub(super) fn files(&self, id: &FrameId) -> FrameFiles {
        FrameFiles::new(&self.folder, id)
    }
}
