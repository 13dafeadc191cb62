//! Finds, copies and deletes whole goldens.

use std::path::{Path, PathBuf};

use super::draft::{copy, is_ours};
use super::staging::Staging;
use super::trajectory::{DIGESTS_FILE, POSES_FILE, TRACKS_FOLDER};
use super::{Golden, events, is_golden, manifest};
use crate::diagnostic::Result;
use crate::disk;

/// The goldens in and below a folder, in name order. Links and hidden folders are not entered.
pub fn all_below(folder: &Path) -> Vec<PathBuf> {
    let (mut walk, mut found) = (walkdir::WalkDir::new(folder).sort_by_file_name().into_iter(), Vec::new());
    while let Some(entry) = walk.next() {
        let Some(entry) = entry.ok().filter(|entry| entry.file_type().is_dir()) else { continue };
        if entry.depth() > 0 && disk::file_name(entry.path()).starts_with('.') {
            walk.skip_current_dir();
        } else if is_golden(entry.path()) {
            found.push(entry.into_path());
            walk.skip_current_dir();
        }
    }
    found
}

/// Deletes what simtest wrote of a golden, and the folders that this leaves empty.
pub fn remove(folder: &Path) -> Result<()> {
    if !is_golden(folder) {
        return Ok(());
    }
    let mut ours = disk::files_below(folder, 2)?;
    ours.retain(|file| is_ours(folder, file));
    // These two go last, so that what an interruption leaves is still known for a golden.
    ours.sort_by_key(|file| [POSES_FILE, manifest::FILE].iter().position(|name| folder.join(name) == *file));
    ours.iter().try_for_each(|file| disk::remove(file))?;
    disk::list(folder).iter().map(PathBuf::as_path).chain([folder]).for_each(disk::remove_if_empty);
    Ok(())
}

impl Golden {
    /// Makes it the golden in `folder` too, all at once. Only the files that its manifest names are copied.
    pub fn install(&self, folder: &Path) -> Result<()> {
        let staging = Staging::beside(folder)?;
        let mut files = vec![self.folder.join(manifest::FILE)];
        let tracks = self.manifest.tracks.as_ref().map(|record| (self.folder.join(TRACKS_FOLDER), record));
        for (folder, record) in tracks.into_iter().chain([(self.folder.clone(), &self.manifest.trajectory)]) {
            let names =
                [Some(POSES_FILE), record.digests_file.map(|_| DIGESTS_FILE), record.events_file.map(|_| events::FILE)];
            files.extend(names.into_iter().flatten().map(|name| folder.join(name)));
        }
        files.extend(self.manifest.frames.iter().flat_map(|record| self.files(&record.id).of(record)));
        for file in &files {
            copy(file, &staging.folder().join(file.strip_prefix(&self.folder).expect("it is one of its files")))?;
        }
        Self { folder: staging.folder(), manifest: self.manifest.clone() }.verify()?;
        staging.commit(is_ours)
    }
}
