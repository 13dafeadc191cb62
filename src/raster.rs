//! Pictures in memory, and their encodings. Knows nothing of files or of what a picture shows.

mod ktx2;

use std::io::{Cursor, Write};

use dds::DataRegion as _;

use crate::hash::Hash;
use crate::math::color::to_linear;

/// The longest side of a picture that is decoded.
pub const MAX_SIDE: u32 = 16_384;
const MAX_DECODED_BYTES: u64 = 1 << 30;
const DDS: &[u8] = b"DDS ";
const KTX: &[u8] = b"\xabKTX";
const CUT_SHORT: &str = "the image is damaged (it is cut short)";

/// Marks the PNGs that simtest wrote, which are the only ones that it may delete.
const SOFTWARE: (&str, &str) = ("Software", "simtest");

/// 8-bit RGBA, rows from the top.
#[derive(Clone, Debug, PartialEq)]
pub struct Image {
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// As many as its width times its height.
    pub pixels: Vec<[u8; 4]>,
}

/// What a PNG's encoder should save.
#[derive(Clone, Copy)]
pub enum Save {
    Time,
    Space,
}

impl Image {
    pub(crate) fn from_fn(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        Self { width, height, pixels: places.map(|(x, y)| pixel(x, y)).collect() }
    }

    /// Its width and height.
    pub fn size(&self) -> [u32; 2] {
        [self.width, self.height]
    }

    pub(crate) fn hash(&self) -> Hash {
        let (width, height) = (self.width.to_le_bytes(), self.height.to_le_bytes());
        Hash::of_parts(&[&width, &height, self.pixels.as_flattened()])
    }

    pub(crate) fn is_flat(&self) -> bool {
        self.pixels.iter().all(|pixel| *pixel == self.pixels[0])
    }

    /// Decodes a PNG, JPEG, BMP, TGA, DDS, KTX2 or WebP, known by its content. The error is a cause, to follow a file's name.
    pub(crate) fn decode(bytes: &[u8]) -> Result<Self, String> {
        let rgba = decode(bytes, MAX_SIDE)?.into_rgba8();
        let (width, height) = rgba.dimensions();
        let pixels = bytemuck::try_cast_vec(rgba.into_raw()).unwrap_or_else(|(_, bytes)| bytes.as_chunks().0.to_vec());
        Ok(Self { width, height, pixels })
    }

    /// 8-bit RGB, or RGBA if any pixel needs it.
    pub(crate) fn to_png(&self, save: Save) -> Vec<u8> {
        let opaque = self.pixels.iter().all(|pixel| pixel[3] == u8::MAX);
        let channels = if opaque { 3 } else { 4 };
        let data: Vec<u8> = self.pixels.iter().flat_map(|pixel| &pixel[..channels]).copied().collect();
        let mut file = Vec::new();
        let mut encoder = png_encoder(&mut file, self.size());
        encoder.set_color(if opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
        encoder.set_compression(match save {
            Save::Time => png::Compression::Fast,
            Save::Space => png::Compression::High,
        });
        encoder
            .write_header()
            .and_then(|mut writer| writer.write_image_data(&data))
            .expect("an image has as many pixels as its size says, and memory takes every write");
        file
    }
}

/// What it writes is known as ours.
pub fn png_encoder<W: Write>(file: W, [width, height]: [u32; 2]) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(file, width, height);
    encoder.add_text_chunk(SOFTWARE.0.to_owned(), SOFTWARE.1.to_owned()).expect("it only keeps the text");
    encoder
}

/// Each pixel's brightness from 0 to 1, with all 16 bits if the file has them, and the image's width.
pub fn decode_brightness(bytes: &[u8], max_side: u32) -> Result<(Vec<f32>, usize), String> {
    let grey = decode(bytes, max_side)?.into_luma16();
    Ok((grey.iter().map(|&level| f32::from(level) / f32::from(u16::MAX)).collect(), grey.width() as usize))
}

/// Each pixel's linear light, and the image's width. All but a Radiance HDR are in sRGB.
pub fn decode_light(bytes: &[u8]) -> Result<(Vec<[f32; 3]>, usize), String> {
    // Far brighter than the sun, and still far from overflow when all are summed.
    const BRIGHTEST: f32 = 1e12;
    // The decoder knows only one of the format's two signatures.
    let renamed = bytes.strip_prefix(b"#?RGBE").map(|rest| [b"#?RADIANCE", rest].concat());
    let image = decode(renamed.as_deref().unwrap_or(bytes), MAX_SIDE / 2)?;
    let (is_linear, width) = (image.color() == image::ColorType::Rgb32F, image.width() as usize);
    let light = |channel: f32| if is_linear { channel.clamp(0.0, BRIGHTEST) } else { to_linear(channel) };
    Ok((image.into_rgb32f().pixels().map(|pixel| pixel.0.map(light)).collect(), width))
}

/// By its header alone.
pub fn count_pixels(bytes: &[u8], max_side: u32) -> Result<usize, String> {
    let (width, height) = if bytes.starts_with(DDS) {
        let size = open_dds(bytes, max_side)?.main_size();
        (size.width, size.height)
    } else if bytes.starts_with(KTX) {
        ktx2::size(bytes, max_side)?
    } else {
        open(bytes, max_side)?.into_dimensions().map_err(|error| cause_of(error, max_side))?
    };
    Ok(width as usize * height as usize)
}

fn decode(bytes: &[u8], max_side: u32) -> Result<image::DynamicImage, String> {
    if bytes.starts_with(DDS) {
        return decode_dds(open_dds(bytes, max_side)?);
    }
    if bytes.starts_with(KTX) {
        return ktx2::decode(bytes, max_side);
    }
    let reader = open(bytes, max_side)?;
    if reader.format() == Some(image::ImageFormat::Jpeg) && !is_whole_jpeg(bytes) {
        return Err(CUT_SHORT.to_owned());
    }
    let image = reader.decode().map_err(|error| cause_of(error, max_side))?;
    if image.width().min(image.height()) == 0 { Err("the image has no pixels".to_owned()) } else { Ok(image) }
}

fn open(bytes: &[u8], max_side: u32) -> Result<image::ImageReader<Cursor<&[u8]>>, String> {
    let format = image::guess_format(bytes).ok().filter(image::ImageFormat::reading_enabled);
    // A TGA file has no signature, but its header has few values that make sense.
    let is_tga = matches!(bytes.first_chunk::<18>(), Some([_, 0 | 1, 1..=3 | 9..=11, .., 8 | 15 | 16 | 24 | 32, _]));
    let format = format.or(is_tga.then_some(image::ImageFormat::Tga));
    let format = format.ok_or("it is not a PNG, JPEG, BMP, TGA, DDS, KTX2, WebP or Radiance HDR image")?;
    let mut limits = image::Limits::default();
    (limits.max_image_width, limits.max_image_height) = (Some(max_side), Some(max_side));
    limits.max_alloc = Some(MAX_DECODED_BYTES);
    let mut reader = image::ImageReader::with_format(Cursor::new(bytes), format);
    reader.limits(limits);
    Ok(reader)
}

fn cause_of(error: image::ImageError, max_side: u32) -> String {
    match error {
        image::ImageError::Limits(_) => too_large(max_side),
        image::ImageError::Unsupported(kind) => format!("this kind of image cannot be read ({kind})"),
        other => format!("the image is damaged ({})", other.to_string().trim()),
    }
}

fn too_large(max_side: u32) -> String {
    format!("the image is over {max_side} pixels a side, or over {} GiB when decoded", MAX_DECODED_BYTES >> 30)
}

/// Whether its end marker follows its first scan. The decoder would make up the rest of one that is cut.
fn is_whole_jpeg(bytes: &[u8]) -> bool {
    // Segments are stepped over, since one may hold a thumbnail, with markers of its own.
    let mut rest = bytes;
    loop {
        rest = match rest {
            [0xff, 0xda, scans @ ..] => return scans.windows(2).any(|pair| pair == [0xff, 0xd9]),
            [0xff, 0xc0..=0xcf | 0xdb..=0xfe, high, low, ..] => {
                rest.get(2 + usize::from(u16::from_be_bytes([*high, *low]))..).unwrap_or_default()
            }
            [_, after @ ..] => after,
            [] => return false,
        };
    }
}

/// The `image` crate reads only three of the formats, and DXT1 without its alpha.
fn open_dds(bytes: &[u8], max_side: u32) -> Result<dds::Decoder<Cursor<&[u8]>>, String> {
    let options = dds::header::ParseOptions::new_permissive(Some(bytes.len() as u64));
    let decoder = dds::Decoder::new_with_options(Cursor::new(bytes), &options).map_err(unreadable_dds)?;
    let size = decoder.main_size();
    if size.width.max(size.height) > max_side {
        return Err(too_large(max_side));
    }
    let header_bytes = dds::header::Header::MAGIC.len() + decoder.header().byte_len();
    if decoder.layout().data_len() > bytes.len().saturating_sub(header_bytes) as u64 {
        return Err(CUT_SHORT.to_owned());
    }
    Ok(decoder)
}

/// Its first surface.
fn decode_dds(mut decoder: dds::Decoder<Cursor<&[u8]>>) -> Result<image::DynamicImage, String> {
    let size = decoder.main_size();
    let mut image = image::RgbaImage::new(size.width, size.height);
    let view = dds::ImageViewMut::new(&mut image, size, dds::ColorFormat::RGBA_U8).ok_or("the image has no pixels")?;
    decoder.read_surface(view).map_err(unreadable_dds)?;
    if matches!(decoder.format(), dds::Format::BC5_UNORM | dds::Format::BC5_SNORM) {
        image.pixels_mut().for_each(|pixel| pixel[2] = blue_of_normal(pixel[0], pixel[1]));
    }
    Ok(image.into())
}

/// BC5 is for normal maps. It keeps X and Y, and an engine works out Z.
fn blue_of_normal(red: u8, green: u8) -> u8 {
    let [x, y] = [red, green].map(|level| f32::from(level) / 127.5 - 1.0);
    (((1.0 - x * x - y * y).max(0.0).sqrt() + 1.0) * 127.5).round() as u8
}

fn unreadable_dds(error: dds::DecodingError) -> String {
    format!("this DDS image cannot be read ({error})")
}

/// Whether these bytes are a PNG from [`png_encoder`].
pub fn is_our_png(bytes: &[u8]) -> bool {
    png::Decoder::new(Cursor::new(bytes)).read_info().is_ok_and(|reader| {
        let notes = &reader.info().uncompressed_latin1_text;
        notes.iter().any(|note| (note.keyword.as_str(), note.text.as_str()) == SOFTWARE)
    })
}

/// Whether these bytes are the start of an animated one.
pub fn is_our_animation(start: &[u8]) -> bool {
    let has = |part: &[u8]| start.windows(part.len()).any(|window| window == part);
    start.starts_with(b"\x89PNG") && has(b"acTL") && has(format!("tEXt{}\0{}", SOFTWARE.0, SOFTWARE.1).as_bytes())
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

    /// Four pixels a side.
    fn dds(pixel_format: [u32; 7], data: &[u32]) -> Vec<u8> {
        let mut header = [0_u32; 32];
        header[..5].copy_from_slice(&[u32::from_le_bytes(*b"DDS "), 124, 0x1007, 4, 4]);
        header[20..27].copy_from_slice(&pixel_format);
        (header[19], header[27]) = (32, 0x1000);
        header.iter().chain(data).flat_map(|word| word.to_le_bytes()).collect()
    }

    #[test]
    fn a_dds_may_be_plain_or_have_dxt1s_one_bit_of_alpha() {
        let plain = dds([0x41, 0, 32, 0xff_0000, 0xff00, 0xff, 0xff00_0000], &[0x8010_2030; 16]);
        assert_eq!(Image::decode(&plain).unwrap().pixels, [[0x10, 0x20, 0x30, 0x80]; 16]);
        assert_eq!(count_pixels(&plain, 4), Ok(16));
        assert!(Image::decode(&plain[..140]).unwrap_err().contains("cut short"));
        // Black, then red. In that order, index 3 is a hole.
        let holed = dds([4, u32::from_le_bytes(*b"DXT1"), 0, 0, 0, 0, 0], &[0xf800_0000, 0b11_01]);
        assert_eq!(Image::decode(&holed).unwrap().pixels[..3], [[255, 0, 0, 255], [0; 4], [0, 0, 0, 255]]);
    }

    #[test]
    fn the_hash_tells_a_wide_picture_from_a_tall_one() {
        let black = |width, height| Image::from_fn(width, height, |_, _| [0; 4]).hash();
        assert_ne!(black(2, 3), black(3, 2));
    }
}
