//! The images that show how two frames differ.

use super::pixels::{Pair, around};
use crate::raster::Image;

/// The expected image in dim grey, with the pixels that differ laid over it: blue within their
/// tolerance, and from yellow to red beyond it.
pub fn heat_map(pair: &Pair) -> Image {
    let pixels = pair.expected.pixels.iter().enumerate().map(|(at, old)| {
        let grey = ((u32::from(old[0]) + 2 * u32::from(old[1]) + u32::from(old[2])) / 12) as u8;
        match pair.levels_at(at) {
            [0, _] => [grey, grey, grey, u8::MAX],
            [_, counted] if counted <= pair.limit_at(at) => [grey / 2, 70 + grey, 160 + grey, u8::MAX],
            [levels, _] => [u8::MAX, 230_u8.saturating_sub(levels.saturating_mul(4)), 0, u8::MAX],
        }
    });
    Image { pixels: pixels.collect(), ..*pair.expected }
}

/// Clear, but for a line around some objects: cyan where they were, and magenta over that where they are.
/// `is_marked` is given the side, 0 for the expected one, and an ID. `None` if none of them shows.
pub fn outline(pair: &Pair, is_marked: impl Fn(usize, u32) -> bool) -> Option<Image> {
    let sides = pair.limits.objects.as_ref()?;
    let inside = [0, 1].map(|side| {
        let marked: Vec<bool> = (0..sides[side].1.len() as u32).map(|id| is_marked(side, id)).collect();
        sides[side].0.0.iter().map(|&id| marked[id as usize]).collect::<Vec<bool>>()
    });
    let borders =
        |side: usize, at: usize| !inside[side][at] && around(pair.expected, at).any(|other| inside[side][other]);
    let pixels = (0..pair.expected.pixels.len()).map(|at| match [0, 1].map(|side| borders(side, at)) {
        [_, true] => [255, 0, 200, 255],
        [true, _] => [0, 220, 255, 255],
        _ => [0; 4],
    });
    Some(Image { pixels: pixels.collect(), ..*pair.expected }).filter(|image| !image.is_flat())
}
