//! Finds the file that a path in a scenario means.

use std::path::{Path, PathBuf};

use super::yaml::slips;
use crate::diagnostic::{Result, Sources, Span};
use crate::disk::{self, Listings};

/// A path is relative to the file that it is written in. Letter case and the form of accents are forgiven, as macOS
/// forgives them, so that what passes there passes on Linux. One that leads nowhere is given as written, for its
/// reader to refuse.
pub fn find(sources: &Sources, span: Span, written: &str) -> Result<PathBuf> {
    if written.contains(char::is_control) {
        let error = sources.error(span, "a path must not hold a line break, a tab or another control character");
        return Err(if sources.slice(span).contains('\\') { error.help(slips::BACKSLASHES) } else { error });
    }
    let path = disk::mentioned_in(sources.path(span), written);
    Ok(as_on_disk(&path).unwrap_or(path))
}

/// `None` too if it could mean several.
fn as_on_disk(path: &Path) -> Option<PathBuf> {
    let there = path.ancestors().find(|start| start.as_os_str().is_empty() || start.exists())?;
    let mut listings = Listings::default();
    path.strip_prefix(there).ok()?.iter().try_fold(there.to_owned(), |folder, name| {
        if let [only] = listings.meant(&folder, name.to_str()?) { Some(only.clone()) } else { None }
    })
}

/// The name of its file, without folders or extension.
pub fn stem_of(written: &str) -> Option<&str> {
    Path::new(written.rsplit('\\').next()?).file_stem()?.to_str()
}
