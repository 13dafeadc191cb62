//! The three files of a golden's frame: its picture, its object IDs, and the shot that made it.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use super::damage::{altered, damaged, missing};
use super::manifest::{FrameRecord, ImageRecord};
use super::shot_file;
use crate::capture::{FrameId, ItemKind, ObjectIds, Shot};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::hash::Hash;
use crate::raster::{Image, Save};

pub const FOLDER: &str = "frames";
/// Two bits for the longest match, of 258 bytes.
const MAX_DEFLATE_RATIO: u64 = 1032;

pub struct FrameFiles {
    pub picture: PathBuf,
    pub object_ids: PathBuf,
    pub shot: PathBuf,
}

impl FrameFiles {
    const ENDINGS: [&str; 3] = [".png", ".ids.png", ".json"];

    pub fn new(golden: &Path, id: &FrameId) -> Self {
        let [picture, object_ids, shot] = Self::ENDINGS.map(|ending| golden.join(FOLDER).join(format!("{id}{ending}")));
        Self { picture, object_ids, shot }
    }

    /// Whether a file is one of a frame's. A user's `notes-2024.json` is no shot, and has no object IDs beside it.
    pub fn includes(golden: &Path, file: &Path) -> bool {
        let id = Self::ENDINGS.iter().find_map(|ending| FrameId::parse(disk::file_name(file).strip_suffix(ending)?));
        let Some(id) = id else { return false };
        let files = Self::new(golden, &id);
        let is_a_frame = files.object_ids.exists() || shot_file::is_one(&files.shot);
        is_a_frame && [files.picture, files.object_ids, files.shot].iter().any(|path| path == file)
    }

    /// Those that this frame has.
    pub fn of(&self, record: &FrameRecord) -> Vec<PathBuf> {
        let all = [Some(&self.picture), record.object_ids.map(|_| &self.object_ids), Some(&self.shot)];
        all.into_iter().flatten().cloned().collect()
    }

    pub fn verify(&self, record: &FrameRecord) -> Result<()> {
        let read = |path: &Path| disk::read(path).map_err(|error| if path.exists() { error } else { missing(path) });
        let ids = record.object_ids.map(|record| (&self.object_ids, record));
        for (path, record) in [(&self.picture, record.picture)].into_iter().chain(ids) {
            let bytes = read(path)?;
            // A PNG optimiser changes the file and keeps the picture, which is no damage.
            if Hash::of_file(&bytes) != record.file && decode_png(path, &bytes)?.hash() != record.pixels {
                return Err(altered(path));
            }
        }
        if Hash::of_file(&read(&self.shot)?) == record.shot_file { Ok(()) } else { Err(altered(&self.shot)) }
    }

    pub fn write_picture(&self, image: &Image) -> Result<ImageRecord> {
        write_image(&self.picture, image)
    }

    /// Red is an ID's lowest byte, then green and blue.
    pub fn write_object_ids(&self, image: &Image, objects: &ObjectIds) -> Result<Option<ImageRecord>> {
        if !objects.are_known() {
            return Ok(None);
        }
        let pixels = objects.0.iter().map(|id| (id | 0xff00_0000).to_le_bytes()).collect();
        write_image(&self.object_ids, &Image { pixels, ..*image }).map(Some)
    }

    pub fn read_picture(&self, shot: &Shot, has_ids: bool) -> Result<(Image, ObjectIds)> {
        let read = |path: &Path| decode_png(path, &disk::read(path)?);
        if !has_ids {
            return Ok((read(&self.picture)?, ObjectIds(Vec::new())));
        }
        let (image, ids) = (read(&self.picture)?, read(&self.object_ids)?);
        let objects: Vec<u32> = ids.pixels.iter().map(|&pixel| u32::from_le_bytes(pixel) & 0x00ff_ffff).collect();
        let meshes = shot.draw_list.iter().filter(|item| item.kind == ItemKind::Mesh).count();
        if ids.size() != image.size() || objects.iter().any(|&id| id as usize > meshes) {
            return Err(Diagnostic::in_file(&self.object_ids, "these object IDs do not belong to their frame"));
        }
        Ok((image, ObjectIds(objects)))
    }
}

/// The size that a picture claims decides an allocation, so it is first held against the bytes that there are.
fn decode_png(path: &Path, bytes: &[u8]) -> Result<Image> {
    let mut decoder = png::Decoder::new(Cursor::new(bytes));
    let info = decoder.read_header_info().map_err(|_| damaged(path, "it is not a PNG"))?;
    let claimed_bytes =
        (u64::from(info.width) * u64::from(info.height) / 8).saturating_mul(info.bits_per_pixel() as u64);
    if claimed_bytes > MAX_DEFLATE_RATIO * bytes.len() as u64 {
        return Err(damaged(path, "it claims more pixels than it can hold"));
    }
    disk::decode_image(path, bytes)
}

fn write_image(path: &Path, image: &Image) -> Result<ImageRecord> {
    let bytes = image.to_png(Save::Space);
    disk::write(path, &bytes)?;
    Ok(ImageRecord { pixels: image.hash(), file: Hash::of_file(&bytes) })
}
