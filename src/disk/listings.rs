//! Lists folders, and finds names in them as macOS and Windows do, whatever their letter case or the form of their accents.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use super::paths::file_name;
use super::text::folded;

/// The entries of each folder that has been asked about, by their folded names.
#[derive(Default)]
pub struct Listings(BTreeMap<PathBuf, BTreeMap<String, Vec<PathBuf>>>);

impl Listings {
    /// The entry of this very name, or else all that are spelt like it.
    pub fn meant(&mut self, folder: &Path, name: &str) -> &[PathBuf] {
        let listing = self.0.entry(folder.to_owned()).or_insert_with(|| {
            let mut listing: BTreeMap<String, Vec<PathBuf>> = BTreeMap::new();
            for path in list(folder) {
                listing.entry(folded(file_name(&path))).or_default().push(path);
            }
            listing
        });
        let alike = listing.get(&folded(name)).map_or(&[][..], Vec::as_slice);
        alike.iter().find(|path| file_name(path) == name).map_or(alike, std::slice::from_ref)
    }
}

/// What a folder holds, in name order. A folder that cannot be listed holds nothing.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let listed = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let entries = fs::read_dir(listed).into_iter().flatten().flatten();
    let mut paths: Vec<PathBuf> = entries.map(|entry| folder.join(entry.file_name())).collect();
    paths.sort();
    paths
}
