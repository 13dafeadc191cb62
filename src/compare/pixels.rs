//! Compares two images of one size: each pixel, and each object's mean.

use super::Tolerance;
use crate::capture::ObjectIds;
use crate::raster::Image;

/// Differing pixels are counted beyond each of these numbers of levels.
pub const THRESHOLDS: [u8; 4] = [0, 3, 15, 63];

/// Over fewer pixels than this, scattered noise does not average out.
const LEAST_PIXELS_FOR_A_MEAN: u64 = 48;

/// Without object IDs, squares of this side stand in for objects.
const TILE_PIXELS: u32 = 32;

#[derive(Debug, PartialEq)]
pub struct PixelDifference {
    /// The greatest difference in any channel of any pixel.
    pub greatest_levels: u8,
    /// For each of the [`THRESHOLDS`].
    pub pixels_beyond: [u64; THRESHOLDS.len()],
    /// The greatest shift of a channel's mean, if that is beyond tolerance, and where.
    pub mean_shift: Option<(f64, Region)>,
    /// The sum of each object's pixels' differences, by ID. Empty without IDs.
    pub(super) by_object: Vec<u64>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Region {
    Object(u32),
    /// By its top left corner.
    Tile([u32; 2]),
}

#[derive(Clone, Default)]
struct Tally {
    pixels: u64,
    shift: [i64; 4],
    difference: u64,
}

/// `None` if they match within tolerance. `objects` belongs to the expected image.
pub fn compare(
    expected: &Image,
    actual: &Image,
    objects: Option<&ObjectIds>,
    tolerance: &Tolerance,
) -> Option<PixelDifference> {
    let (width, tiles_across) = (expected.width, expected.width.div_ceil(TILE_PIXELS));
    let tile = |at: usize| at as u32 / width / TILE_PIXELS * tiles_across + at as u32 % width / TILE_PIXELS;
    let (mut tallies, mut histogram) = (Vec::<Tally>::new(), [0_u64; 256]);
    for (at, (old, new)) in expected.pixels.iter().zip(&actual.pixels).enumerate() {
        let region = objects.map_or_else(|| tile(at), |objects| objects.0[at]) as usize;
        if region >= tallies.len() {
            tallies.resize(region + 1, Tally::default());
        }
        let tally = &mut tallies[region];
        tally.pixels += 1;
        if old != new {
            histogram[usize::from(apart(*old, *new))] += 1;
            tally.difference += u64::from(apart(*old, *new));
            (0..4).for_each(|channel| tally.shift[channel] += i64::from(new[channel]) - i64::from(old[channel]));
        }
    }

    let means = (0..).zip(&tallies).filter(|(_, tally)| tally.pixels >= LEAST_PIXELS_FOR_A_MEAN).map(|(n, tally)| {
        (tally.shift.iter().map(|shift| shift.abs()).max().unwrap_or(0) as f64 / tally.pixels as f64, n)
    });
    let mean_shift = means.filter(|&(shift, _)| shift > tolerance.mean_levels).max_by(|a, b| a.0.total_cmp(&b.0));
    let region = |n: u32| match objects {
        Some(_) => Region::Object(n),
        None => Region::Tile([n % tiles_across, n / tiles_across].map(|n| n * TILE_PIXELS)),
    };
    let greatest_levels = histogram.iter().rposition(|&count| count > 0)? as u8;
    (greatest_levels > tolerance.pixel_levels || mean_shift.is_some()).then(|| PixelDifference {
        greatest_levels,
        pixels_beyond: THRESHOLDS.map(|levels| histogram[usize::from(levels) + 1..].iter().sum()),
        mean_shift: mean_shift.map(|(shift, n)| (shift, region(n))),
        by_object: objects.map_or(Vec::new(), |_| tallies.iter().map(|tally| tally.difference).collect()),
    })
}

/// The expected image in dim grey, with the pixels that differ laid over it: blue within the
/// tolerance for one pixel, and from yellow to red beyond it. `None` if the sizes differ.
pub fn difference_image(expected: &Image, actual: &Image, tolerance: &Tolerance) -> Option<Image> {
    let pixels = expected.pixels.iter().zip(&actual.pixels).map(|(&old, &new)| {
        let grey = ((u32::from(old[0]) + 2 * u32::from(old[1]) + u32::from(old[2])) / 12) as u8;
        match apart(old, new) {
            0 => [grey, grey, grey, u8::MAX],
            levels if levels <= tolerance.pixel_levels => [grey / 2, 70 + grey, 160 + grey, u8::MAX],
            levels => [u8::MAX, 230_u8.saturating_sub(levels.saturating_mul(4)), 0, u8::MAX],
        }
    });
    (expected.size() == actual.size()).then(|| Image { pixels: pixels.collect(), ..*expected })
}

fn apart(a: [u8; 4], b: [u8; 4]) -> u8 {
    (0..4).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A grey picture of 100 × 70 with two objects: 8 × 8 pixels in the corner, and 4 × 4 beside it.
    fn object_at(x: u32, y: u32) -> u32 {
        match (x, y) {
            (..8, ..8) => 1,
            (8..12, ..4) => 2,
            _ => 0,
        }
    }

    fn difference(with_ids: bool, red_shift: impl Fn(u32, u32) -> i8) -> Option<PixelDifference> {
        let expected = Image::from_fn(100, 70, |_, _| [100, 100, 100, 255]);
        let actual = Image::from_fn(100, 70, |x, y| [100_u8.wrapping_add_signed(red_shift(x, y)), 100, 100, 255]);
        let ids = ObjectIds((0..7000).map(|at| object_at(at % 100, at / 100)).collect());
        compare(&expected, &actual, with_ids.then_some(&ids), &Tolerance::default())
    }

    #[test]
    fn scattered_noise_of_three_levels_passes() {
        let noise = |x: u32, y: u32| [3, -3, 0, 0][((x + 2 * y) % 4) as usize];
        assert_eq!((difference(true, noise), difference(false, noise)), (None, None));
    }

    #[test]
    fn one_pixel_four_levels_out_fails() {
        let found = difference(true, |x, y| if (x, y) == (99, 69) { -4 } else { 0 }).unwrap();
        assert_eq!((found.greatest_levels, found.pixels_beyond, found.mean_shift), (4, [1, 1, 0, 0], None));
    }

    #[test]
    fn one_level_over_a_whole_object_fails_unless_it_is_tiny() {
        let shifted = |object| difference(true, |x, y| (object_at(x, y) == object).into());
        assert_eq!(shifted(1).unwrap().mean_shift, Some((1.0, Region::Object(1))));
        assert_eq!(shifted(2), None);
    }

    #[test]
    fn tiles_stand_in_for_objects() {
        let found = difference(false, |x, y| ((64..96).contains(&x) && (32..64).contains(&y)).into());
        assert_eq!(found.unwrap().mean_shift, Some((1.0, Region::Tile([64, 32]))));
    }

    #[test]
    fn alpha_counts() {
        let [solid, clear] = [255, 0].map(|alpha| Image::from_fn(1, 1, |_, _| [9, 9, 9, alpha]));
        assert!(compare(&solid, &clear, None, &Tolerance::default()).is_some());
    }
}
