//! The images that show a failing frame.

use std::path::{Path, PathBuf};

use crate::capture::FrameId;
use crate::diagnostic::Result;
use crate::disk;
use crate::raster::{Image, Save};

const ROLES: [&str; 4] = ["expected", "actual", "diff", "outline"];

/// What is written beside the images, by those who report them.
pub const RESULT_FILE: &str = "result.json";
pub const DETAIL_FILE: &str = "detail.js";
pub const REPLAY_FILE: &str = "replay.js";
/// What a program was handed, which is kept if it then fails.
pub const ENGINE_INPUT_FILE: &str = "scenario.json";
pub const ENGINE_SCENE_FILE: &str = "scene.glb";

#[derive(Debug)]
pub struct Evidence {
    pub id: FrameId,
    /// Of the four roles, those that there are.
    pub images: Vec<(&'static str, PathBuf)>,
}

impl Evidence {
    pub fn write<'a>(
        folder: &Path,
        id: &FrameId,
        by_role: impl IntoIterator<Item = (&'static str, Option<&'a Image>)>,
    ) -> Result<Self> {
        let mut images = Vec::new();
        for (role, image) in by_role.into_iter().filter_map(|(role, image)| Some((role, image?))) {
            let path = folder.join(format!("{id}.{role}.png"));
            if disk::write_our_png(&path, &image.to_png(Save::Time))? {
                images.push((role, path));
            }
        }
        Ok(Self { id: id.clone(), images })
    }
}

/// The frame and the role of the image that has this file name.
pub fn image_named(file_name: &str) -> Option<(FrameId, &str)> {
    let (frame, role) = file_name.strip_suffix(".png")?.rsplit_once('.')?;
    FrameId::parse(frame).zip(ROLES.contains(&role).then_some(role))
}

/// Removes an earlier run's images and results, so that none is taken for this run's.
pub fn clear(folder: &Path) -> Result<()> {
    disk::remove_our_pngs(folder, |name| image_named(name).is_some())?;
    for name in [RESULT_FILE, DETAIL_FILE, REPLAY_FILE, ENGINE_INPUT_FILE, ENGINE_SCENE_FILE] {
        disk::remove_ours(&folder.join(name))?;
    }
    disk::remove_if_empty(folder);
    Ok(())
}
