//! Copies and clears what a run left in one scenario's output folder, and nothing else that is there.

use std::path::Path;

use super::evidence::{self, DETAIL_FILE, REPLAY_FILE};
use super::pending;
use crate::diagnostic::Result;
use crate::disk;
use crate::golden;

/// Whether a scenario's name, from a file that may be damaged, is that of a folder below the output folder.
pub fn stays_inside(name: &str) -> bool {
    let is_plain = |part: &str| Path::new(part).file_name() == Some(part.as_ref()) && !part.contains('\0');
    name.split('/').all(is_plain)
}

pub fn refuse_output_in_golden(folder: &Path) -> Result<()> {
    golden::refuse_inside_golden(folder, "a run's output cannot go there")
}

/// Before a case is run, so that nothing of an earlier run is taken for this one's, even if it then fails to load.
pub fn clear_output(folder: &Path) -> Result<()> {
    pending::discard(folder).and_then(|()| evidence::clear(folder))
}

/// The images, and the data that the report shows with them. `to` must have been cleared.
pub fn copy_evidence(from: &Path, to: &Path) -> Result<()> {
    for file in disk::list(from) {
        let name = disk::file_name(&file);
        if let Some(png) = evidence::image_named(name).and_then(|_| disk::read_our_png(&file)) {
            disk::write_our_png(&to.join(name), &png)?;
        }
    }
    copy_text(DETAIL_FILE, from, to)?;
    copy_text(REPLAY_FILE, from, to)
}

/// Only if it is ours: a link in an output that was downloaded could lead to any file of this machine.
fn copy_text(name: &str, from: &Path, to: &Path) -> Result<()> {
    let file = from.join(name);
    if file.is_symlink() || !disk::is_ours(&file) {
        Ok(())
    } else {
        disk::write_ours(&to.join(name), &disk::read(&file)?)
    }
}

/// The golden that waits there. It is checked on the way.
pub fn copy_pending(from: &Path, to: &Path) -> Result<()> {
    pending::open(from)?.install(&pending::folder(to)).and_then(|()| copy_text(pending::LABEL, from, to))
}
