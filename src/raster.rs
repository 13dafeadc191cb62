//! Pictures in memory, and their encodings. Knows nothing of files or of what a picture shows.

use std::io::Cursor;

use crate::hash::Hash;

/// The longest side of a picture that is decoded.
pub const MAX_SIDE: u32 = 16_384;

/// Marks the PNGs that simtest wrote, which are the only ones that it may delete.
const SOFTWARE: (&str, &str) = ("Software", "simtest");

/// 8-bit RGBA, rows from the top.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    pub width: u32,
    pub height: u32,
    pub pixels: Vec<[u8; 4]>,
}

/// What a PNG's encoder should save.
#[derive(Clone, Copy)]
pub enum Save {
    Time,
    Space,
}

impl Image {
    pub fn from_fn(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self { width, height, pixels: places.map(|(x, y)| pixel(x, y)).collect() }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    pub fn hash(&self) -> Hash {
        let (width, height) = (self.width.to_le_bytes(), self.height.to_le_bytes());
        Hash::of_parts(&[&width, &height, self.pixels.as_flattened()])
    }

    pub fn is_flat(&self) -> bool {
        self.pixels.iter().all(|pixel| *pixel == self.pixels[0])
    }

    /// Decodes a PNG, JPEG, BMP, TGA, DDS or WebP, known by its content. The error is a cause, to follow a file's name.
    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let rgba = decode(bytes)?.into_rgba8();
        let pixels = rgba.as_chunks().0.to_vec();
        Ok(Self { width: rgba.width(), height: rgba.height(), pixels })
    }

    /// 8-bit RGB, or RGBA if any pixel needs it.
    pub fn to_png(&self, save: Save) -> Vec<u8> {
        let opaque = self.pixels.iter().all(|pixel| pixel[3] == u8::MAX);
        let channels = if opaque { 3 } else { 4 };
        let data: Vec<u8> = self.pixels.iter().flat_map(|pixel| &pixel[..channels]).copied().collect();
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width, self.height);
        encoder.set_color(if opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
        encoder.set_compression(match save {
            Save::Time => png::Compression::Fast,
            Save::Space => png::Compression::High,
        });
        encoder
            .add_text_chunk(SOFTWARE.0.to_owned(), SOFTWARE.1.to_owned())
            .and_then(|()| encoder.write_header()?.write_image_data(&data))
            .expect("an image has as many pixels as its size says, and memory takes every write");
        file
    }
}

/// Each pixel's brightness from 0 to 1, with all 16 bits if the file has them, and the image's width.
pub fn decode_brightness(bytes: &[u8]) -> Result<(Vec<f32>, usize), String> {
    let grey = decode(bytes)?.into_luma16();
    Ok((grey.iter().map(|&level| f32::from(level) / f32::from(u16::MAX)).collect(), grey.width() as usize))
}

fn decode(bytes: &[u8]) -> Result<image::DynamicImage, String> {
    if bytes.starts_with(b"\xabKTX") {
        return Err("KTX2 and KTX images are not supported; use PNG or JPEG".to_owned());
    }
    // `reading_enabled` is false for DDS even when its decoder is built in.
    let is_readable = |format: &image::ImageFormat| format.reading_enabled() || *format == image::ImageFormat::Dds;
    let format = image::guess_format(bytes).ok().filter(is_readable);
    // A TGA file has no signature, but its header has few values that make sense.
    let is_tga = matches!(bytes.first_chunk::<18>(), Some([_, 0 | 1, 1..=3 | 9..=11, .., 8 | 15 | 16 | 24 | 32, _]));
    let format = format.or(is_tga.then_some(image::ImageFormat::Tga));
    let format = format.ok_or("it is not a PNG, JPEG, BMP, TGA, DDS or WebP image")?;
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(MAX_SIDE), Some(MAX_SIDE));
    limits.max_alloc = Some(4 * u64::from(MAX_SIDE).pow(2));
    let mut reader = image::ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    reader.decode().map_err(|error| match error {
        image::ImageError::Limits(_) => format!("the image is over {MAX_SIDE} pixels a side"),
        image::ImageError::Unsupported(kind) => format!("this kind of image cannot be read ({kind})"),
        other => format!("the image is damaged ({})", other.to_string().trim()),
    })
}

/// Whether these bytes are a PNG from [`Image::to_png`].
pub fn is_our_png(bytes: &[u8]) -> bool {
    png::Decoder::new(Cursor::new(bytes)).read_info().is_ok_and(|reader| {
        let notes = &reader.info().uncompressed_latin1_text;
        notes.iter().any(|note| (note.keyword.as_str(), note.text.as_str()) == SOFTWARE)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_png_keeps_every_pixel_and_is_known_as_ours() {
        for alpha in [255, 7] {
            let image = Image::from_fn(5, 3, |x, y| [x as u8 * 50, y as u8, 9, alpha]);
            let file = image.to_png(Save::Space);
            assert_eq!(Image::decode(&file), Ok(image));
            assert!(is_our_png(&file));
        }
    }

    #[test]
    fn another_programs_png_is_not_ours() {
        let mut file = Cursor::new(Vec::new());
        image::RgbImage::new(2, 2).write_to(&mut file, image::ImageFormat::Png).unwrap();
        assert!(!is_our_png(file.get_ref()));
    }

    #[test]
    fn the_hash_tells_a_wide_picture_from_a_tall_one() {
        let black = |width, height| Image::from_fn(width, height, |_, _| [0; 4]).hash();
        assert_ne!(black(2, 3), black(3, 2));
    }
}
