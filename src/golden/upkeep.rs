//! Finds, copies, replaces and deletes whole goldens, and leaves a user's files among them alone.

use std::path::{Path, PathBuf};

use super::channel::Channel;
use super::folder::{has_poses, is_golden};
use super::format_1;
use super::frame_files::{self, FrameFiles};
use super::manifest::{self, Manifest};
use super::staging::{self, Staging};
use super::stored::Golden;
use crate::diagnostic::{Diagnostic, Result};
use crate::disk;

/// The goldens in and below a folder, in name order, those inside another too. Links and hidden folders are not entered.
pub fn all_below(folder: &Path) -> Vec<PathBuf> {
    let (mut walk, mut found) = (walkdir::WalkDir::new(folder).sort_by_file_name().into_iter(), Vec::new());
    while let Some(entry) = walk.next() {
        let Some(entry) = entry.ok().filter(|entry| entry.file_type().is_dir()) else { continue };
        if entry.depth() > 0 && disk::file_name(entry.path()).starts_with('.') {
            walk.skip_current_dir();
        } else if is_golden(entry.path()) {
            found.push(entry.into_path());
        }
    }
    found
}

/// Whether simtest wrote this file of a golden's folder.
fn is_ours(golden: &Path, file: &Path) -> bool {
    let channels = Channel::ALL.into_iter().flat_map(|channel| channel.possible_files(golden));
    channels.chain(format_1::own_files(golden)).chain([golden.join(manifest::FILE)]).any(|own| own == file)
        || FrameFiles::includes(golden, file)
}

/// Deletes what simtest wrote of a golden, and the folders that this leaves empty. It follows no link.
pub fn remove(folder: &Path) -> Result<()> {
    if is_golden(folder) {
        let walk = walkdir::WalkDir::new(folder).follow_root_links(false).max_depth(2).into_iter().flatten();
        let files = walk.filter(|entry| !entry.file_type().is_dir()).map(walkdir::DirEntry::into_path);
        let mut ours: Vec<PathBuf> = files.filter(|file| is_ours(folder, file)).collect();
        // What is left at any moment can still be told from a user's files: a picture by its shot, and all by the manifest.
        ours.sort_by_key(|file| {
            let is_json = file.extension().is_some_and(|extension| extension == "json");
            let is_poses = Channel::Poses.possible_files(folder).any(|own| own == *file);
            (*file == folder.join(manifest::FILE), is_poses, is_json)
        });
        ours.iter().try_for_each(|file| disk::remove(file))?;
    }
    if !folder.is_symlink() {
        disk::remove_if_empty(&folder.join(frame_files::FOLDER));
        disk::remove_if_empty(&folder.join(format_1::TRACKS_FOLDER));
        disk::remove_if_empty(folder);
    }
    Ok(())
}

/// Clears what killed processes left beside a golden, and puts back any golden that they had moved aside.
pub fn recover(folder: &Path) {
    staging::clear_abandoned_once(disk::folder_of(&disk::real_path(folder)));
}

/// Puts a staged golden in place, if it is whole: what it was copied from may have been replaced meanwhile.
pub(super) fn commit(staging: Staging) -> Result<()> {
    Golden::verified(&staging.folder(), Manifest::read(&staging.folder())?)?;
    refuse_namesakes(&staging)?;
    staging.commit(is_ours)
}

/// In a folder that holds no golden nor the remains of one, a file with the name of one of ours is a user's.
fn refuse_namesakes(staging: &Staging) -> Result<()> {
    let (target, staged) = (&staging.target, staging.folder());
    if !target.is_dir() || disk::is_taken(&target.join(manifest::FILE)) {
        return Ok(());
    }
    let files = disk::files_below(target, 2)?;
    if has_poses(target) || files.iter().any(|file| FrameFiles::includes(target, file)) {
        return Ok(());
    }
    let is_replaced = |file: &&PathBuf| {
        is_ours(target, file) || file.strip_prefix(target).is_ok_and(|inside| staged.join(inside).exists())
    };
    let Some(file) = files.iter().find(is_replaced) else { return Ok(()) };
    Err(Diagnostic::in_file(file, "this file is not from a golden, so it is not replaced").help("move it away"))
}

impl Golden {
    /// Makes it the golden in `folder` too, all at once. Only the files that its manifest names are copied.
    pub fn install(&self, folder: &Path) -> Result<()> {
        let staging = Staging::beside(folder)?;
        let channels = self.manifest.channels.iter().flat_map(|(&channel, record)| record.files(channel, &self.folder));
        let frames = self.manifest.frames.iter().flat_map(|record| self.files(&record.id).of(record));
        for file in channels.map(|(file, _)| file).chain(frames).chain([self.folder.join(manifest::FILE)]) {
            let inside = file.strip_prefix(&self.folder).expect("it is one of its files");
            disk::copy(&file, &staging.folder().join(inside))?;
        }
        if Manifest::read(&staging.folder())? != self.manifest {
            return Err(Diagnostic::in_file(&self.folder, "another run replaced it while it was being copied"));
        }
        commit(staging)
    }
}
