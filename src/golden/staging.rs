//! Replaces a folder all at once, by building its successor beside it and exchanging the two.

use std::collections::BTreeSet;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::diagnostic::{Diagnostic, Result};
use crate::disk;

const PREFIX: &str = ".simtest-staging-";

/// Held for as long as a staging folder is in use, so that one left by a killed process can be told. It is the first
/// thing there and the last to go.
const LOCK_FILE: &str = "lock";
const IGNORE_FILE: &str = ".gitignore";
/// The successor or, once the two are exchanged, what it replaced.
const NEW: &str = "golden";
/// Holds a folder that has been moved aside, under its own name.
const ASIDE: &str = "old";

/// Another process can clear a new staging folder in the moment before it is locked.
const MOST_TRIES: usize = 100;

pub struct Staging {
    pub target: PathBuf,
    scratch: PathBuf,
    _lock: File,
}

impl Staging {
    pub fn beside(target: &Path) -> Result<Self> {
        disk::create_folder(disk::folder_of(target))?;
        // A golden that is a link stays one.
        let target = disk::real_path(target);
        if target.is_file() {
            return Err(Diagnostic::in_file(&target, "a golden's folder belongs here, but this is a file"));
        }
        let parent = disk::folder_of(&target);
        clear_abandoned_once(parent);
        let (scratch, _lock) = locked_scratch(parent).map_err(|error| disk::cannot_write(parent, &error))?;
        let staging = Self { target, scratch, _lock };
        disk::write(&staging.scratch.join(IGNORE_FILE), b"*\n")?;
        Ok(staging)
    }

    /// Where the successor is built.
    pub fn folder(&self) -> PathBuf {
        self.scratch.join(NEW)
    }

    /// Files in the old folder are carried over, unless `ours` says yes to that folder and the file.
    pub fn commit(self, ours: fn(&Path, &Path) -> bool) -> Result<()> {
        flush(&self.folder()).map_err(|error| disk::cannot_write(&self.target, &error))?;
        // Processes take turns, where a folder can be locked, or one could miss files that another is moving.
        let _turn = File::open(disk::folder_of(&self.target)).inspect(|parent| drop(parent.lock()));
        let replace = || {
            if fs::rename(self.folder(), &self.target).is_ok() {
                return Ok(());
            }
            self.carry_over(ours)?;
            exchange(&self.folder(), &self.target).or_else(|_| self.move_aside_and_in())
        };
        replace().map_err(|error| disk::cannot_write(&self.target, &error))
    }

    fn carry_over(&self, ours: fn(&Path, &Path) -> bool) -> io::Result<()> {
        for entry in walkdir::WalkDir::new(&self.target).min_depth(1) {
            let entry = entry?;
            let inside = entry.path().strip_prefix(&self.target).map_err(io::Error::other)?;
            let copy = self.folder().join(inside);
            if entry.file_type().is_dir() {
                if disk::list(entry.path()).is_empty() {
                    fs::create_dir_all(copy)?;
                }
            } else if !ours(&self.target, entry.path()) && !copy.exists() {
                fs::create_dir_all(disk::folder_of(&copy))?;
                fs::hard_link(entry.path(), &copy).or_else(|_| fs::copy(entry.path(), &copy).map(drop))?;
            }
        }
        Ok(())
    }

    /// For file systems that cannot exchange. Between the two renames there is no golden, which
    /// fails a run; there is never half of one.
    fn move_aside_and_in(&self) -> io::Result<()> {
        self.move_aside()?;
        fs::rename(self.folder(), &self.target)
    }

    fn move_aside(&self) -> io::Result<()> {
        let aside = self.scratch.join(ASIDE);
        fs::create_dir(&aside)?;
        fs::rename(&self.target, aside.join(self.target.file_name().unwrap_or_default()))
    }
}

impl Drop for Staging {
    fn drop(&mut self) {
        clear(&self.scratch);
    }
}

fn locked_scratch(parent: &Path) -> io::Result<(PathBuf, File)> {
    for _ in 1..MOST_TRIES {
        match try_locked_scratch(parent) {
            Err(error) if error.kind() == ErrorKind::NotFound => {}
            made => return made,
        }
    }
    try_locked_scratch(parent)
}

/// The error is `NotFound` if another process has cleared it.
fn try_locked_scratch(parent: &Path) -> io::Result<(PathBuf, File)> {
    fs::create_dir_all(parent)?;
    let scratch = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
    let path = scratch.path().join(LOCK_FILE);
    let lock = File::create_new(&path)?;
    // Where locks do not work, nobody takes it for abandoned either.
    if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) || !path.exists() {
        return Err(ErrorKind::NotFound.into());
    }
    Ok((scratch.keep(), lock))
}

/// Or a power cut could keep the renaming of a folder, and lose its files. And a network's file system may say only now
/// that it is full.
fn flush(folder: &Path) -> io::Result<()> {
    for entry in walkdir::WalkDir::new(folder).contents_first(true) {
        let entry = entry?;
        if entry.file_type().is_dir() {
            // Not every system can open a folder.
            drop(File::open(entry.path()).and_then(|folder| folder.sync_all()));
        } else if let Err(error) = File::options().write(true).open(entry.path())?.sync_all()
            && ![ErrorKind::Unsupported, ErrorKind::InvalidInput].contains(&error.kind())
        {
            return Err(error);
        }
    }
    Ok(())
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
fn exchange(a: &Path, b: &Path) -> io::Result<()> {
    use rustix::fs::{CWD, RenameFlags, renameat_with};
    Ok(renameat_with(CWD, a, CWD, b, RenameFlags::EXCHANGE)?)
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
fn exchange(_: &Path, _: &Path) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

/// A folder of many goldens is listed once by a process, and not for each of them.
pub fn clear_abandoned_once(parent: &Path) {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    // It stays locked meanwhile, so that no other thread finds a golden missing that is about to be put back.
    let mut cleared = CLEARED.lock().unwrap_or_else(PoisonError::into_inner);
    if cleared.insert(parent.to_owned()) {
        clear_abandoned(parent);
    }
}

fn clear_abandoned(parent: &Path) {
    let is_staging = |path: &PathBuf| disk::file_name(path).starts_with(PREFIX) && !path.is_symlink();
    for scratch in disk::list(parent).into_iter().filter(is_staging) {
        match File::options().write(true).open(scratch.join(LOCK_FILE)) {
            Ok(lock) if lock.try_lock().is_ok() => clear(&scratch),
            Ok(_) => {}
            Err(_) => disk::remove_if_empty(&scratch),
        }
    }
}

/// A folder that was moved aside, and whose place is still empty, goes back first. The rest is litter, and failing to
/// clear it is no reason to stop.
fn clear(scratch: &Path) {
    for old in disk::list(&scratch.join(ASIDE)).into_iter().filter(|_| scratch.join(NEW).exists()) {
        let place = scratch.with_file_name(old.file_name().unwrap_or_default());
        if !disk::is_taken(&place) && fs::rename(old, place).is_err() {
            return;
        }
    }
    let is_gone = |name| fs::remove_dir_all(scratch.join(name)).is_ok() || !scratch.join(name).exists();
    if is_gone(ASIDE) && is_gone(NEW) {
        drop([IGNORE_FILE, LOCK_FILE].iter().try_for_each(|name| disk::remove(&scratch.join(name))));
        disk::remove_if_empty(scratch);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn staged(target: &Path, text: &str) -> Staging {
        let staging = Staging::beside(target).unwrap();
        disk::write(&staging.folder().join("ours"), text.as_bytes()).unwrap();
        staging
    }

    #[test]
    fn both_ways_of_replacing_leave_the_new_folder_and_no_litter() {
        let root = tempfile::tempdir().unwrap();
        let target = root.path().join("case");
        let read = || fs::read_to_string(target.join("ours")).unwrap();
        for text in ["first", "second"] {
            staged(&target, text).commit(|_, _| true).unwrap();
            assert_eq!(read(), text);
        }
        staged(&target, "third").move_aside_and_in().unwrap();
        drop(staged(&target, "abandoned"));
        assert_eq!((&*read(), disk::list(root.path()).len()), ("third", 1));
    }

    #[test]
    fn a_folder_that_a_killed_process_had_moved_aside_is_put_back() {
        let root = tempfile::tempdir().unwrap();
        let target = root.path().join("case");
        staged(&target, "first").commit(|_, _| true).unwrap();
        let killed = std::mem::ManuallyDrop::new(staged(&target, "second"));
        killed.move_aside().and_then(|()| killed._lock.unlock()).unwrap();
        assert!(!target.exists());
        clear_abandoned(root.path());
        assert_eq!((&*fs::read_to_string(target.join("ours")).unwrap(), disk::list(root.path()).len()), ("first", 1));
    }

    #[test]
    fn a_dead_process_s_folder_is_cleared_and_a_live_one_s_is_not() {
        let root = tempfile::tempdir().unwrap();
        let (live, dead) = (staged(&root.path().join("a"), ""), root.path().join(format!("{PREFIX}dead")));
        disk::write(&dead.join(LOCK_FILE), b"").unwrap();
        clear_abandoned(root.path());
        assert!(live.folder().exists() && !dead.exists());
    }
}
