//! Replaces a folder all at once, by building its successor beside it and exchanging the two.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::diagnostic::{Diagnostic, Result};
use crate::disk;

const PREFIX: &str = ".simtest-staging-";

/// Held for as long as a staging folder is in use, so that one left by a killed process can be told.
const LOCK_FILE: &str = "lock";

pub struct Staging {
    target: PathBuf,
    _lock: File,
    /// Deleted when dropped: with the draft if it was abandoned, or else with what it replaced.
    scratch: tempfile::TempDir,
}

impl Staging {
    pub fn beside(target: &Path) -> Result<Self> {
        // A golden that is a link stays one.
        let target = fs::canonicalize(target).unwrap_or_else(|_| target.to_owned());
        if target.is_file() {
            return Err(Diagnostic::in_file(&target, "a golden's folder belongs here, but this is a file"));
        }
        let parent = disk::folder_of(&target);
        disk::create_folder(parent)?;
        remove_abandoned(parent);
        let create = || {
            let scratch = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
            fs::write(scratch.path().join(".gitignore"), "*\n")?;
            // It is locked before it gets its name. Where locks do not work, it never does.
            let (unnamed, named) = (scratch.path().join("new-lock"), scratch.path().join(LOCK_FILE));
            let lock = File::create(&unnamed)?;
            if lock.try_lock().is_ok() {
                fs::rename(unnamed, named)?;
            }
            Ok((scratch, lock))
        };
        let (scratch, _lock) = create().map_err(|error: io::Error| disk::cannot_write(parent, &error))?;
        Ok(Self { target, _lock, scratch })
    }

    /// Where the successor is built.
    pub fn folder(&self) -> PathBuf {
        self.scratch.path().join("golden")
    }

    /// Files in the old folder are carried over, unless `ours` says yes to that folder and the file.
    pub fn commit(self, ours: fn(&Path, &Path) -> bool) -> Result<()> {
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
        let aside = self.scratch.path().join("old");
        fs::rename(&self.target, &aside)?;
        fs::rename(self.folder(), &self.target).inspect_err(|_| drop(fs::rename(&aside, &self.target)))
    }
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

fn remove_abandoned(parent: &Path) {
    for folder in disk::list(parent).into_iter().filter(|path| disk::file_name(path).starts_with(PREFIX)) {
        let unused = File::open(folder.join(LOCK_FILE)).is_ok_and(|lock| lock.try_lock().is_ok());
        // One that was killed between two renames holds the only copy of the old golden.
        if unused && !folder.join("old").exists() {
            // It is litter, and failing to clear it is no reason to stop.
            drop(fs::remove_dir_all(folder));
        }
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
    fn a_dead_process_s_folder_is_cleared_and_a_live_one_s_is_not() {
        let root = tempfile::tempdir().unwrap();
        let (live, dead) = (staged(&root.path().join("a"), ""), root.path().join(format!("{PREFIX}dead")));
        disk::write(&dead.join(LOCK_FILE), b"").unwrap();
        drop(staged(&root.path().join("b"), ""));
        assert!(live.folder().exists() && !dead.exists());
    }
}
