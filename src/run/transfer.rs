//! Copies and clears what a run left in one scenario's output folder, and nothing else that is there.

use std::path::Path;

use super::{DETAIL_FILE, evidence, pending};
use crate::capture::FrameId;
use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::golden::{self, Found, Golden};
use crate::raster::is_our_png;

/// Whether a scenario's name, from a file that may be damaged, is that of a folder below the output folder.
pub fn stays_inside(name: &str) -> bool {
    let is_plain = |part: &str| Path::new(part).file_name() == Some(part.as_ref()) && !part.contains('\0');
    name.split('/').all(is_plain)
}

pub fn refuse_output_in_golden(folder: &Path) -> Result<()> {
    golden::refuse_inside_golden(folder, "a run's output cannot go there")
}

pub fn clear_output(folder: &Path) -> Result<()> {
    pending::discard(folder).and_then(|()| evidence::clear(folder))
}

/// The images, and the data that the report shows with them. `to` must have been cleared.
pub fn copy_evidence(from: &Path, to: &Path) -> Result<()> {
    let frame_of = |file: &Path| FrameId::parse(disk::file_name(file).strip_suffix(".png")?.rsplit_once('.')?.0);
    for file in disk::list(from).into_iter().filter(|file| frame_of(file).is_some() && file.is_file()) {
        let bytes = disk::read(&file)?;
        if is_our_png(&bytes) {
            disk::create_folder(to)?;
            disk::write_new(&to.join(disk::file_name(&file)), &bytes)?;
        }
    }
    if from.join(DETAIL_FILE).is_file() { copy_text(DETAIL_FILE, from, to) } else { Ok(()) }
}

fn copy_text(name: &str, from: &Path, to: &Path) -> Result<()> {
    disk::write_ours(&to.join(name), &disk::read(&from.join(name))?)
}

/// The golden that waits there. It is checked on the way.
pub fn copy_pending(from: &Path, to: &Path) -> Result<()> {
    match Golden::open(&pending::folder(from))? {
        Found::Golden(golden) => {
            golden.install(&pending::folder(to)).and_then(|()| copy_text(pending::LABEL, from, to))
        }
        Found::Nothing => Err(Diagnostic::in_file(from, "the golden that the run left here is missing")),
        Found::Damaged(error) => Err(error),
    }
}
