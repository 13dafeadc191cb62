//! A golden in the making. Nothing of it shows until it is committed, and then all of it does.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::channel::{Channel, ChannelRecord};
use super::frame_files::FrameFiles;
use super::manifest::{self, EngineRecord, FrameRecord, Manifest, USUAL_SUITE};
use super::series::SeriesWriter;
use super::staging::Staging;
use super::stored::Golden;
use super::trajectory::{Movers, TrajectoryReader, TrajectoryWriter};
use super::{events, facts, shot_file, upkeep};
use crate::capture::{Adapter, Event, FrameId, KeptStep, ObjectIds, Readings, Series, Shot, Step, WorkCounts};
use crate::diagnostic::Result;
use crate::disk::{self, copy};
use crate::facts::Facts;
use crate::hash::InputHashes;
use crate::math::Pose;
use crate::raster::Image;

/// What a golden was made from, and with.
#[derive(Default)]
pub struct Provenance {
    pub libraries: BTreeMap<String, String>,
    pub engine: Option<EngineRecord>,
    pub adapter: Option<Adapter>,
    /// The folder of its scenarios, from that of their goldens.
    pub suite: String,
    pub inputs: InputHashes,
    pub drifted: Vec<String>,
    pub work: WorkCounts,
    pub grown_from: WorkCounts,
}

pub struct Draft {
    steps: u32,
    has_bodies: bool,
    has_own_tracks: bool,
    poses: TrajectoryWriter,
    tracks: Option<TrajectoryWriter>,
    series: BTreeMap<Series, SeriesWriter>,
    /// The two channels of facts, if there are any.
    facts: Vec<(Channel, ChannelRecord)>,
    /// Until the draft is committed, each one's file has all of its shot.
    frames: Vec<FrameRecord>,
    /// Last, so that the files above are closed before their folder is dropped.
    staging: Staging,
}

impl Draft {
    pub fn begin(folder: &Path, bodies: Movers, tracks: Movers, steps: u32) -> Result<Self> {
        let staging = Staging::beside(folder)?;
        let writer = |channel, movers| TrajectoryWriter::create(&staging.folder(), channel, movers, steps);
        Ok(Self {
            steps,
            has_bodies: !bodies.names.is_empty(),
            has_own_tracks: false,
            poses: writer(Channel::Poses, bodies)?,
            tracks: (!tracks.names.is_empty()).then(|| writer(Channel::Tracks, tracks)).transpose()?,
            series: Series::ALL
                .map(|series| (series, SeriesWriter::new(&staging.folder(), Channel::of(series))))
                .into(),
            facts: Vec::new(),
            frames: Vec::new(),
            staging,
        })
    }

    pub fn add_step(&mut self, step: &Step, readings: impl Fn(Series) -> Readings, has_frame: bool) -> Result<()> {
        self.has_own_tracks = step.has_own_tracks;
        for (&series, writer) in &mut self.series {
            writer.step(step.number, readings(series))?;
        }
        if let Some(tracks) = &mut self.tracks {
            tracks.step(step.number, &step.tracks, has_frame)?;
        }
        self.poses.step(step.number, &step.poses, has_frame)
    }

    pub fn add_facts(&mut self, all: &[Facts]) -> Result<()> {
        if !all.is_empty() {
            self.facts = facts::write(&self.staging.folder(), all)?.into();
        }
        Ok(())
    }

    /// If `old` has the same pixels, its picture is kept byte for byte.
    pub fn add_frame(
        &mut self,
        (id, shot): (&FrameId, &Shot),
        (image, objects): (&Image, &ObjectIds),
        work: WorkCounts,
        old: Option<(&Golden, &FrameRecord)>,
    ) -> Result<()> {
        let files = FrameFiles::new(&self.staging.folder(), id);
        let picture = match old.filter(|(_, record)| record.picture.pixels == image.hash()) {
            Some((old, record)) => {
                copy(&old.files(id).picture, &files.picture)?;
                record.picture
            }
            None => files.write_picture(image)?,
        };
        let object_ids = files.write_object_ids(image, objects)?;
        let shot_file = shot_file::write(&files.shot, shot, &[])?;
        self.frames.push(FrameRecord { id: id.clone(), picture, object_ids, shot_file, work });
        Ok(())
    }

    /// `shot` is all of that frame's.
    pub fn keep_frame(&mut self, old: &Golden, record: &FrameRecord, shot: &Shot) -> Result<()> {
        let (from, to) = (old.files(&record.id), FrameFiles::new(&self.staging.folder(), &record.id));
        copy(&from.picture, &to.picture)?;
        if record.object_ids.is_some() {
            copy(&from.object_ids, &to.object_ids)?;
        }
        shot_file::write(&to.shot, shot, &[])?;
        self.frames.push(record.clone());
        Ok(())
    }

    /// Puts the golden in place. The channels that are `kept` still pass against `old`, and stay as they are there.
    /// Gives whether anything differs from it.
    pub fn commit(
        self,
        made: Provenance,
        events: &[Event],
        old: Option<&Golden>,
        kept: &BTreeSet<Channel>,
    ) -> Result<bool> {
        let folder = self.staging.folder();
        let mut channels = BTreeMap::from([(Channel::Poses, self.poses.finish()?)]);
        if let Some(tracks) = self.tracks {
            channels.insert(Channel::Tracks, tracks.finish()?);
        }
        for (series, writer) in self.series {
            channels.extend(writer.finish(self.steps)?.map(|record| (Channel::of(series), record)));
        }
        if self.has_bodies {
            channels.insert(Channel::Events, events::write(&folder, events, self.steps)?);
        }
        channels.extend(self.facts);
        if let Some(old) = old {
            kept.iter().try_for_each(|&channel| put_back(old, channel, &folder, &mut channels))?;
        }
        channels.entry(Channel::Tracks).and_modify(|tracks| tracks.from_engine = self.has_own_tracks);

        let Provenance { libraries, engine, adapter, suite, inputs, drifted, work, grown_from } = made;
        let format = manifest::FORMAT;
        let suite = (suite != USUAL_SUITE).then_some(suite);
        let frames = shorten_shots(self.frames, &folder, &channels)?;
        let manifest =
            Manifest { format, libraries, engine, adapter, suite, inputs, channels, drifted, work, grown_from, frames };
        if old.is_some_and(|old| old.manifest == manifest) {
            return Ok(false);
        }
        disk::write(&folder.join(manifest::FILE), manifest.to_json().as_bytes())?;
        upkeep::commit(self.staging)?;
        Ok(true)
    }
}

/// Puts a channel of the old golden, which may be empty, in place of what was written in `folder`.
fn put_back(
    old: &Golden,
    channel: Channel,
    folder: &Path,
    channels: &mut BTreeMap<Channel, ChannelRecord>,
) -> Result<()> {
    channel.possible_files(folder).try_for_each(|file| disk::remove(&file))?;
    channels.remove(&channel);
    if let Some(record) = old.manifest.channels.get(&channel) {
        channels.insert(channel, record.carry(channel, &old.folder, folder)?);
    }
    Ok(())
}

/// Takes out of each frame's file what the channels and the first frame say. Which channels those are is known only now.
fn shorten_shots(
    mut frames: Vec<FrameRecord>,
    folder: &Path,
    channels: &BTreeMap<Channel, ChannelRecord>,
) -> Result<Vec<FrameRecord>> {
    let open =
        |channel| channels.get(&channel).map(|record| TrajectoryReader::open(folder, channel, record)).transpose();
    let mut readers = [open(Channel::Poses)?, open(Channel::Tracks)?];
    let mut first_draw_list = Vec::new();
    let mut next_step = 0;
    for (index, record) in frames.iter_mut().enumerate() {
        let (path, step) = (FrameFiles::new(folder, &record.id).shot, record.id.step);
        let mut shot = shot_file::read(&path, &[])?;
        for (reader, poses) in readers.iter_mut().zip([&mut shot.poses, &mut shot.tracks]) {
            let Some(reader) = reader else { continue };
            reader.skip(next_step..step)?;
            drop_known(poses, reader, step)?;
        }
        next_step = step;
        record.shot_file = shot_file::write(&path, &shot, &first_draw_list)?;
        if index == 0 {
            first_draw_list = shot.draw_list;
        }
    }
    Ok(frames)
}

fn drop_known(poses: &mut Vec<(String, Pose)>, reader: &mut TrajectoryReader, step: u32) -> Result<()> {
    let names = reader.names().to_vec();
    if let Some(KeptStep::Poses(known)) = reader.step(step, &[])? {
        poses.retain(|(name, pose)| !names.binary_search(name).is_ok_and(|index| known[index] == *pose));
    }
    Ok(())
}
