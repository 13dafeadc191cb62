//! The images that show a failing frame.

use std::path::{Path, PathBuf};

use crate::capture::FrameId;
use crate::compare::{Tolerance, difference_image};
use crate::diagnostic::Result;
use crate::disk;
use crate::raster::{Image, Save};

#[derive(Debug)]
pub struct Evidence {
    pub id: FrameId,
    /// Of "expected", "actual" and "diff", those that there are.
    pub images: Vec<(&'static str, PathBuf)>,
}

impl Evidence {
    pub(super) fn write(
        folder: &Path,
        id: &FrameId,
        expected: Option<&Image>,
        actual: &Image,
        tolerance: &Tolerance,
    ) -> Result<Self> {
        let difference = expected.and_then(|expected| difference_image(expected, actual, tolerance));
        let mut images = Vec::new();
        for (role, image) in [("expected", expected), ("actual", Some(actual)), ("diff", difference.as_ref())] {
            let Some(image) = image else { continue };
            let path = folder.join(format!("{id}.{role}.png"));
            disk::write(&path, &image.to_png(Save::Time))?;
            images.push((role, path));
        }
        Ok(Self { id: id.clone(), images })
    }

    /// Removes an earlier run's images, so that none is taken for this run's.
    pub(super) fn clear(folder: &Path) -> Result<()> {
        let is_evidence =
            |name: &str| [".expected.png", ".actual.png", ".diff.png"].iter().any(|end| name.ends_with(end));
        disk::remove_our_pngs(folder, is_evidence)
    }
}
