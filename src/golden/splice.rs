//! Takes some frames of one golden into another, which is the same in all else.

use super::frame_files::FrameFiles;
use super::manifest::{self, Manifest};
use super::shot_file;
use super::staging::Staging;
use super::stored::Golden;
use super::upkeep::commit;
use crate::capture::FrameId;
use crate::diagnostic::Result;
use crate::disk;
use crate::hash::{Hash, InputHashes, changed_inputs};

impl Golden {
    /// Whether only the frames differ, and they have one adapter.
    pub fn can_take_frames_of(&self, other: &Self) -> bool {
        let (own, other) = (&self.manifest, &other.manifest);
        let has_one_adapter = own.adapter.as_ref().zip(other.adapter.as_ref()).is_none_or(|(a, b)| a.draws_like(b));
        own.format == other.format && own.channels == other.channels && has_one_adapter
    }

    /// Replaces it, all at once. Of these frames, one that `other` lacks is dropped. Gives its new manifest.
    pub fn take_frames_of(&self, other: &Self, ids: &[FrameId]) -> Result<Manifest> {
        let kept = self.manifest.frames.iter().filter(|record| !ids.contains(&record.id)).map(|record| (self, record));
        let taken =
            other.manifest.frames.iter().filter(|record| ids.contains(&record.id)).map(|record| (other, record));
        let mut sources = Vec::from_iter(kept.chain(taken));
        sources.sort_by_key(|(_, record)| &record.id);

        let staging = Staging::beside(&self.folder)?;
        let mut manifest = Manifest {
            frames: Vec::new(),
            inputs: mixed(&self.manifest.inputs, &other.manifest.inputs),
            ..self.manifest.clone()
        };
        manifest.adapter = manifest.adapter.or(other.manifest.adapter.clone());
        for (&channel, record) in &self.manifest.channels {
            record.carry(channel, &self.folder, &staging.folder())?;
        }
        let mut first_draw_list = None;
        for (golden, record) in sources {
            let (from, to) = (golden.files(&record.id), FrameFiles::new(&staging.folder(), &record.id));
            disk::copy(&from.picture, &to.picture)?;
            if record.object_ids.is_some() {
                disk::copy(&from.object_ids, &to.object_ids)?;
            }
            // Each is written as an edit of the first, which may be another now.
            let shot = golden.shot(&record.id)?;
            let shot_file = shot_file::write(&to.shot, &shot, first_draw_list.as_deref().unwrap_or_default())?;
            first_draw_list.get_or_insert(shot.draw_list);
            manifest.frames.push(manifest::FrameRecord { shot_file, ..record.clone() });
        }
        disk::write(&staging.folder().join(manifest::FILE), manifest.to_json().as_bytes())?;
        commit(staging)?;
        Ok(manifest)
    }
}

/// A golden with frames of two runs was made from neither's inputs. So one that differs gets a hash that no file has.
fn mixed(own: &InputHashes, other: &InputHashes) -> InputHashes {
    let mut mixed = own.clone();
    for name in changed_inputs(own, other) {
        mixed.insert(name, Hash(0));
    }
    mixed
}
