//! Finds the files that a model names, as forgivingly as the engines do.

use std::path::{Path, PathBuf};

use super::limits::NAME_BYTES;
use super::text::MARK_THE_ENCODING;
use crate::diagnostic::{Diagnostic, Result, shown};
use crate::disk::{self, Listings};

/// Where tools and teams keep what a model needs, from the model's own folder.
const NEARBY: [&str; 6] = ["textures", "materials", "../textures", "../materials", "texture", "../texture"];

pub struct Finder<'a> {
    search: &'a [PathBuf],
    /// The search folders and all below them, once they have been needed.
    below_search: Option<Vec<PathBuf>>,
    listings: Listings,
}

impl<'a> Finder<'a> {
    pub fn new(search: &'a [PathBuf]) -> Self {
        Self { search, below_search: None, listings: Listings::default() }
    }

    /// The file that `from` names as `written`, or else one of that stem with one of these extensions.
    ///
    /// Backslashes and letter case are forgiven. A path that leads nowhere loses its leading folders one by one, so
    /// that what is left of an artist's own path is found beside the model. `what` names the file in the error.
    pub fn find(&mut self, from: &Path, what: &str, written: &str, extensions: &[&str]) -> Result<PathBuf> {
        NAME_BYTES.check(written.len()).map_err(|excess| excess.in_file(from))?;
        let path = written.trim().replace('\\', "/");
        let is_absolute = path.starts_with('/') || path.split('/').next().is_some_and(|first| first.contains(':'));
        let mut parts: Vec<&str> = path.split('/').filter(|part| !["", "."].contains(part)).collect();
        let name = parts.pop().unwrap_or_default();
        let stem = name.rsplit_once('.').map_or(name, |(stem, _)| stem);
        let others = extensions.iter().flat_map(|extension| [stem, name].map(|stem| format!("{stem}.{extension}")));
        let (folders, nearby) = (self.folders(from), self.nearby(from).len());
        // Each folder, with how many of the path's leading folders are left off.
        let mut tries: Vec<_> = folders.iter().flat_map(|folder| (0..=parts.len()).map(move |n| (folder, n))).collect();
        // No search folder is nearer than another, so the one that has more of the path wins over a mere namesake.
        tries[nearby * (parts.len() + 1)..].sort_by_key(|&(_, left_off)| left_off);
        for name in std::iter::once(name.to_owned()).chain(others) {
            for &(folder, left_off) in &tries {
                let is_as_written = left_off == 0 && !is_absolute && folder == disk::folder_of(from);
                let tail = &parts[left_off..];
                if !is_as_written && tail.contains(&"..") {
                    continue;
                }
                if let Some(found) = self.follow(folder, tail.iter().copied().chain([&*name]))
                    && !found.is_dir()
                {
                    return Ok(found);
                }
            }
        }
        // Last, so that the artist's machine finds the same file as every other.
        if path.starts_with('/') && !path.starts_with("//") && Path::new(&path).is_file() {
            return Ok(path.into());
        }
        let missing = Diagnostic::in_file(from, format!("the {what} `{}` was not found", written.trim()));
        let missing = missing.help(self.looked(from));
        Err(if name.is_ascii() { missing } else { missing.more_help(MARK_THE_ENCODING) })
    }

    /// The path that `from` names, in the letter case that it has on disk. A namesake elsewhere would not do.
    pub fn exactly(&mut self, from: &Path, written: &str) -> PathBuf {
        let parts = written.split(['/', '\\']).filter(|&part| part != ".");
        self.follow(disk::folder_of(from), parts).unwrap_or_else(|| disk::mentioned_in(from, written))
    }

    /// Every folder that is searched for what `from` names, nearest first.
    pub fn folders(&mut self, from: &Path) -> Vec<PathBuf> {
        let mut folders = self.nearby(from);
        let walk = |top: &PathBuf| walkdir::WalkDir::new(top).sort_by_file_name().into_iter();
        let below = self.below_search.get_or_insert_with(|| {
            let is_open = |entry: &walkdir::DirEntry| {
                entry.path().is_dir() && (entry.depth() == 0 || !disk::file_name(entry.path()).starts_with('.'))
            };
            let entries = self.search.iter().flat_map(|top| walk(top).filter_entry(is_open));
            entries.flatten().map(walkdir::DirEntry::into_path).collect()
        });
        folders.extend(below.iter().cloned());
        folders
    }

    /// Says where the search for what `from` names has been.
    pub fn looked(&mut self, from: &Path) -> String {
        let nearby = self.nearby(from).into_iter().map(|folder| shown(&folder));
        let all: Vec<String> = nearby.chain(self.search.iter().map(|top| format!("{}/**", shown(top)))).collect();
        format!("looked in {}\nto look elsewhere, add the folder to `search` in simtest.yaml", all.join(", "))
    }

    fn nearby(&mut self, from: &Path) -> Vec<PathBuf> {
        let own = disk::folder_of(from);
        // FBX tools unpack a file's images into a folder of its name.
        let unpacked = format!("{}.fbm", from.file_stem().unwrap_or_default().to_string_lossy());
        let mut folders = vec![own.to_owned()];
        for way in NEARBY.into_iter().chain([&*unpacked]) {
            let found = self.follow(own, way.split('/')).filter(|folder| folder.is_dir() && !folders.contains(folder));
            folders.extend(found);
        }
        folders
    }

    fn follow<'p>(&mut self, from: &Path, mut parts: impl Iterator<Item = &'p str>) -> Option<PathBuf> {
        parts.try_fold(from.to_owned(), |folder, part| match part {
            ".." => Some(disk::above(&folder)),
            name => self.listings.meant(&folder, name).first().cloned(),
        })
    }
}
