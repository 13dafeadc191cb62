//! Mipmaps, made on the CPU so that they are the same whatever the driver.

use std::sync::LazyLock;

use crate::math::color::{LEVELS, linear_of_level};
use crate::raster::Image;
use crate::scene::Slot;

/// What a texture's first three channels mean.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Encoding {
    Srgb,
    Linear,
}

impl From<Slot> for Encoding {
    fn from(slot: Slot) -> Self {
        if slot.is_srgb() { Self::Srgb } else { Self::Linear }
    }
}

static LIGHT_OF_LEVEL: LazyLock<[f32; 256]> = LazyLock::new(|| std::array::from_fn(|n| linear_of_level(n as u8)));

/// Every level below the image itself, down to one pixel.
pub fn below(image: &Image, encoding: Encoding) -> impl Iterator<Item = Image> {
    std::iter::successors(halved(image, encoding), move |image| halved(image, encoding))
}

fn halved(image: &Image, encoding: Encoding) -> Option<Image> {
    let [width, height] = image.size().map(|side| (side / 2).max(1));
    // Along an odd side the last pixel covers three, so that none is dropped.
    let covered = |at: u32, of: u32, side: u32| 2 * at..if at + 1 == of { side } else { 2 * at + 2 };
    let pixel = |x, y| {
        let columns = covered(x, width, image.width);
        let places = covered(y, height, image.height).flat_map(|y| columns.clone().map(move |x| y * image.width + x));
        mean(places.map(|at| image.pixels[at as usize]), encoding)
    };
    (image.pixels.len() > 1).then(|| Image::from_fn(width, height, pixel))
}

fn mean(pixels: impl Iterator<Item = [u8; 4]>, encoding: Encoding) -> [u8; 4] {
    let is_light = |channel: usize| encoding == Encoding::Srgb && channel < 3;
    let (mut sums, mut count) = ([0.0; 4], 0.0);
    for pixel in pixels {
        for (channel, level) in pixel.into_iter().enumerate() {
            sums[channel] += if is_light(channel) { LIGHT_OF_LEVEL[usize::from(level)] } else { f32::from(level) };
        }
        count += 1.0;
    }
    std::array::from_fn(|channel| match sums[channel] / count {
        light if is_light(channel) => LEVELS.of(light),
        level => level.round() as u8,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn black_and_white_average_to_half_the_light() {
        let chequer = Image::from_fn(2, 2, |x, y| [if x == y { 255 } else { 0 }; 4]);
        assert_eq!(below(&chequer, Encoding::Srgb).next().unwrap().pixels, [[188, 188, 188, 128]]);
        assert_eq!(below(&chequer, Encoding::Linear).next().unwrap().pixels, [[128; 4]]);
    }

    #[test]
    fn odd_sizes_halve_down_to_one_pixel_and_keep_their_last_column() {
        let image = Image::from_fn(5, 1, |x, _| [if x == 4 { 240 } else { 0 }; 4]);
        let levels: Vec<_> = below(&image, Encoding::Linear).map(|level| level.pixels).collect();
        assert_eq!(levels, [vec![[0; 4], [80; 4]], vec![[40; 4]]]);
    }
}
