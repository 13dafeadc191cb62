//! An animated PNG, written a frame at a time.

use std::fs::File;
use std::path::PathBuf;

use crate::diagnostic::Result;
use crate::disk;
use crate::raster::{self, Image};

pub struct Preview {
    path: PathBuf,
    /// `None` once it is finished.
    writer: Option<png::Writer<File>>,
    last: Option<Image>,
}

impl Preview {
    /// It loops for ever.
    pub fn create(path: PathBuf, size: [u32; 2], frames: u32) -> Result<Self> {
        let mut encoder = raster::png_encoder(disk::create(&path)?, size);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Balanced);
        let writer = encoder.set_animated(frames, 0).and_then(|()| encoder.write_header());
        Ok(Self { writer: Some(writer.map_err(|error| disk::cannot_write(&path, &error))?), path, last: None })
    }

    pub fn add(&mut self, image: Image, shown_ms: u16) -> Result<()> {
        let (corner, patch, blend) = match &self.last {
            Some(last) => patch(last, &image),
            None => ([0, 0], image.clone(), png::BlendOp::Source),
        };
        self.last = Some(image);
        let write = |writer: &mut png::Writer<_>| {
            writer.reset_frame_position()?;
            writer.set_frame_dimension(patch.width, patch.height)?;
            writer.set_frame_position(corner[0], corner[1])?;
            writer.set_frame_delay(shown_ms, 1000)?;
            writer.set_blend_op(blend)?;
            writer.write_image_data(patch.pixels.as_flattened())
        };
        let Some(writer) = &mut self.writer else { return Ok(()) };
        write(writer).map_err(|error| disk::cannot_write(&self.path, &error))
    }

    pub fn finish(mut self) -> Result<()> {
        let Some(writer) = self.writer.take() else { return Ok(()) };
        if let Err(error) = writer.finish() {
            drop(disk::remove(&self.path));
            return Err(disk::cannot_write(&self.path, &error));
        }
        Ok(())
    }
}

/// One that has fewer frames than it promised would not play.
impl Drop for Preview {
    fn drop(&mut self) {
        if self.writer.take().is_some() {
            drop(disk::remove(&self.path));
            disk::remove_if_empty(disk::folder_of(&self.path));
        }
    }
}

/// The rectangle that has changed, with its corner. Where it can be laid over the old, what has not changed is clear.
fn patch(old: &Image, new: &Image) -> ([u32; 2], Image, png::BlendOp) {
    let (mut least, mut most, mut is_opaque) = ([u32::MAX; 2], [0; 2], true);
    for (index, (_, pixel)) in (0..).zip(old.pixels.iter().zip(&new.pixels)).filter(|(_, (old, new))| old != new) {
        let [x, y] = [index % new.width, index / new.width];
        (least, most) = ([least[0].min(x), least[1].min(y)], [most[0].max(x), most[1].max(y)]);
        is_opaque &= pixel[3] == u8::MAX;
    }
    let [left, top] = [least[0].min(most[0]), least[1].min(most[1])];
    let image = Image::from_fn(most[0] - left + 1, most[1] - top + 1, |x, y| {
        let index = ((top + y) * new.width + left + x) as usize;
        if is_opaque && new.pixels[index] == old.pixels[index] { [0; 4] } else { new.pixels[index] }
    });
    ([left, top], image, if is_opaque { png::BlendOp::Over } else { png::BlendOp::Source })
}
