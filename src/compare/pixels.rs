//! Compares two images of one size: each pixel, and each object's mean.

use std::ops::Range;

use super::share::share_of;
use crate::capture::ObjectIds;
use crate::raster::Image;
use crate::scene::Tolerance;

/// Differing pixels are counted beyond each of these numbers of levels.
pub const THRESHOLDS: [u8; 4] = [0, 3, 15, 63];

/// Over fewer pixels than this, scattered noise does not average out.
pub const LEAST_PIXELS_FOR_A_MEAN: u64 = 48;

/// Without object IDs, squares of this side stand in for objects.
const TILE_PIXELS: u32 = 32;

/// What two adapters may differ by when they are told the same.
pub struct Allowance {
    /// Outside the range of the other image's pixel and its eight neighbours, since an edge may fall on either side.
    pub pixel_levels: u8,
    /// Away from an object's edges.
    pub mean_levels: f64,
    /// One pixel in so many may be further out, where depths tie or a sliver covers a pixel's centre.
    pub pixels_per_stray: u64,
}

/// Against lavapipe, SwiftShader has up to one stray in 550, on smoothed edges, and moves a mean by up to 3 levels.
pub const ACROSS_ADAPTERS: Allowance = Allowance { pixel_levels: 12, mean_levels: 4.0, pixels_per_stray: 400 };

/// What each part of a frame is held to.
pub struct Limits<'a> {
    /// The expected image's objects and the actual one's, each with the tolerance of every ID.
    pub objects: Option<[(&'a ObjectIds, Vec<Tolerance>); 2]>,
    /// Of the background, or of all without objects.
    pub usual: Tolerance,
    pub across_adapters: bool,
}

#[derive(Debug, PartialEq)]
pub struct PixelDifference {
    /// The greatest difference in any channel of any pixel that is not ignored.
    pub greatest_levels: u8,
    /// For each of the [`THRESHOLDS`].
    pub pixels_beyond: [u64; THRESHOLDS.len()],
    /// The pixel that uses most of its tolerance, and likewise the mean.
    pub pixel: Option<Measured>,
    pub mean: Option<Measured>,
    /// How many pixels are beyond their tolerance, and how many may be.
    pub strays: [u64; 2],
}

/// Some levels of difference, beside their limit.
#[derive(Clone, Debug, PartialEq)]
pub struct Measured {
    pub levels: f64,
    pub limit: f64,
    pub region: Region,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Region {
    /// By its ID in the expected image, until it is given its entity's name.
    Object(u32),
    Entity(String),
    Background,
    /// All those together that are too small for a mean of their own.
    SmallObjects,
    /// By its top left corner.
    Tile([u32; 2]),
}

impl Measured {
    pub fn share(&self) -> f64 {
        share_of(self.levels, self.limit)
    }
}

impl PixelDifference {
    pub fn fails(&self) -> bool {
        self.strays[0] > self.strays[1] || self.failing_mean().is_some()
    }

    pub fn failing_mean(&self) -> Option<&Measured> {
        self.mean.as_ref().filter(|mean| mean.share() > 1.0)
    }
}

#[derive(Clone, Default)]
struct Tally {
    pixels: u64,
    shift: [i64; 4],
}

impl Tally {
    fn add_shift(&mut self, old: &[[u8; 4]], new: &[[u8; 4]]) {
        for ((shift, old), new) in self.shift.iter_mut().zip(channel_sums(old)).zip(channel_sums(new)) {
            *shift += new - old;
        }
    }

    fn mean_levels(&self) -> f64 {
        self.shift.iter().map(|shift| shift.abs()).max().unwrap_or(0) as f64 / self.pixels as f64
    }
}

/// Two images of one size, and their limits.
pub struct Pair<'a> {
    pub expected: &'a Image,
    pub actual: &'a Image,
    pub limits: Limits<'a>,
    /// For each pixel, or empty if all have the usual one.
    pixel_limits: Vec<u8>,
}

impl<'a> Pair<'a> {
    pub fn new(expected: &'a Image, actual: &'a Image, limits: Limits<'a>) -> Self {
        let usual = limits.usual.pixel_levels;
        let is_uneven = |sides: &&[(_, Vec<Tolerance>); 2]| {
            sides.iter().flat_map(|(_, by_id)| by_id).any(|own| own.pixel_levels != usual)
        };
        let pixel_limits = limits.objects.as_ref().filter(is_uneven).map_or(Vec::new(), |sides| {
            let own = |at: usize| sides.iter().map(|(ids, by_id)| by_id[ids.0[at] as usize].pixel_levels).max();
            // A smoothed edge spills an object's colour into pixels that have its neighbour's ID.
            let spilt = |at| around(expected, at).filter_map(own).filter(|&limit| limit > usual).max();
            (0..expected.pixels.len()).map(|at| spilt(at).or(own(at)).unwrap_or(usual)).collect()
        });
        Self { expected, actual, limits, pixel_limits }
    }

    /// 255 for a pixel that is ignored.
    pub fn limit_at(&self, at: usize) -> u8 {
        let own = self.pixel_limits.get(at).copied().unwrap_or(self.limits.usual.pixel_levels);
        if self.limits.across_adapters { own.max(ACROSS_ADAPTERS.pixel_levels) } else { own }
    }

    /// How far apart the two are at a pixel: plainly, and as far as counts against its limit. 0 if it is ignored.
    pub fn levels_at(&self, at: usize) -> [u8; 2] {
        let (old, new) = (self.expected.pixels[at], self.actual.pixels[at]);
        if old == new || self.limit_at(at) == u8::MAX {
            return [0; 2];
        }
        let plain = levels_between(old, new);
        let counted = || outside(old, self.actual, at).max(outside(new, self.expected, at));
        [plain, if self.limits.across_adapters { counted() } else { plain }]
    }

    /// The pixels, as spans of a row that each lie in one region, show the same objects and have one limit.
    /// Across adapters a pixel's neighbours count too, and each is a span by itself.
    pub fn spans(&self) -> impl Iterator<Item = Range<usize>> {
        let (width, mut start) = (self.expected.width as usize, 0);
        std::iter::from_fn(move || {
            let row = start - start % width.max(1);
            let mut end = match &self.limits.objects {
                _ if start == self.expected.pixels.len() => return None,
                _ if self.limits.across_adapters => start + 1,
                None => (start + TILE_PIXELS as usize).min(row + width),
                Some([(old, _), (new, _)]) => {
                    let first = (&old.0[start], &new.0[start]);
                    let rest_of_row = old.0[start..row + width].iter().zip(&new.0[start..]);
                    start + rest_of_row.take_while(|&ids| ids == first).count()
                }
            };
            if let Some(limits) = self.pixel_limits.get(start..end) {
                end = start + limits.iter().take_while(|&&limit| limit == limits[0]).count();
            }
            Some(std::mem::replace(&mut start, end)..end)
        })
    }

    /// `None` if the two are the same all along a span, or it is ignored.
    pub fn differing(&self, span: &Range<usize>) -> Option<[&'a [[u8; 4]]; 2]> {
        let [old, new] = [self.expected, self.actual].map(|image| &image.pixels[span.clone()]);
        (old.as_flattened() != new.as_flattened() && self.limit_at(span.start) != u8::MAX).then_some([old, new])
    }

    /// `None` if no pixel differs.
    pub fn difference(&self) -> Option<PixelDifference> {
        let mut tallies: Vec<Tally> = Vec::new();
        let mut greatest_levels = 0;
        let mut pixels_beyond = [0; THRESHOLDS.len()];
        let mut strays = 0;
        // The levels, limit and region of the pixel that uses most of its tolerance.
        let mut worst: Option<(u8, u8, usize)> = None;
        let mut levels = Vec::new();
        for span in self.spans() {
            let at = span.start;
            let region = self.region_number(at);
            let limit = self.limit_at(at);
            if region >= tallies.len() {
                tallies.resize(region + 1, Tally::default());
            }
            let is_in_mean =
                limit != u8::MAX && !self.shows_looser(at) && !(self.limits.across_adapters && self.is_edge(at));
            if is_in_mean {
                tallies[region].pixels += span.len() as u64;
            }
            let Some([old, new]) = self.differing(&span) else { continue };
            if is_in_mean {
                tallies[region].add_shift(old, new);
            }
            levels.clear();
            levels.extend(old.iter().zip(new).map(|(&old, &new)| levels_between(old, new)));
            greatest_levels = levels.iter().copied().fold(greatest_levels, u8::max);
            for (count, threshold) in pixels_beyond.iter_mut().zip(THRESHOLDS) {
                *count += count_over(&levels, threshold);
            }
            if self.limits.across_adapters {
                levels[0] = self.levels_at(at)[1];
            }
            strays += count_over(&levels, limit);
            let counted = levels.iter().copied().fold(0, u8::max);
            let rank = |levels: u8, limit: u8| (share_of(levels.into(), limit.into()), levels);
            if worst.is_none_or(|(most, its_limit, _)| rank(counted, limit) > rank(most, its_limit)) {
                worst = Some((counted, limit, region));
            }
        }
        if greatest_levels == 0 {
            return None;
        }
        let means = self.means(&tallies).into_iter();
        let allowed = self.expected.pixels.len() as u64 / ACROSS_ADAPTERS.pixels_per_stray;
        Some(PixelDifference {
            greatest_levels,
            pixels_beyond,
            pixel: worst.map(|(levels, limit, region)| Measured {
                levels: levels.into(),
                limit: limit.into(),
                region: self.region(region),
            }),
            mean: means.filter(|mean| mean.levels > 0.0).max_by(|a, b| a.share().total_cmp(&b.share())),
            strays: [strays, if self.limits.across_adapters { allowed } else { 0 }],
        })
    }

    /// `tallies` has one for each region.
    fn means(&self, tallies: &[Tally]) -> Vec<Measured> {
        let (mut means, mut small, mut small_limit) = (Vec::new(), Tally::default(), 0.0_f64);
        let usual = self.limits.usual.mean_levels;
        let usual = if self.limits.across_adapters { usual.max(ACROSS_ADAPTERS.mean_levels) } else { usual };
        for (region, tally) in tallies.iter().enumerate().filter(|(_, tally)| tally.pixels > 0) {
            let limit = self.mean_limit(region);
            if tally.pixels >= LEAST_PIXELS_FOR_A_MEAN {
                means.push(Measured { levels: tally.mean_levels(), limit, region: self.region(region) });
            } else if limit <= usual {
                small.pixels += tally.pixels;
                small.shift.iter_mut().zip(tally.shift).for_each(|(sum, shift)| *sum += shift);
                small_limit = small_limit.max(limit);
            }
        }
        if small.pixels >= LEAST_PIXELS_FOR_A_MEAN {
            means.push(Measured { levels: small.mean_levels(), limit: small_limit, region: Region::SmallObjects });
        }
        means
    }

    fn region_number(&self, at: usize) -> usize {
        let (width, at_32) = (self.expected.width, at as u32);
        let tile = || at_32 / width / TILE_PIXELS * width.div_ceil(TILE_PIXELS) + at_32 % width / TILE_PIXELS;
        self.limits.objects.as_ref().map_or_else(tile, |[(ids, _), _]| ids.0[at]) as usize
    }

    fn region(&self, number: usize) -> Region {
        let (n, across) = (number as u32, self.expected.width.div_ceil(TILE_PIXELS));
        match self.limits.objects {
            Some(_) => Region::Object(n),
            None => Region::Tile([n % across, n / across].map(|n| n * TILE_PIXELS)),
        }
    }

    fn mean_limit(&self, region: usize) -> f64 {
        let own = self.limits.objects.as_ref().map_or(self.limits.usual, |[(_, by_id), _]| by_id[region]).mean_levels;
        if self.limits.across_adapters { own.max(ACROSS_ADAPTERS.mean_levels) } else { own }
    }

    /// Whether an object whose mean may move further has come before the one that the pixel showed.
    fn shows_looser(&self, at: usize) -> bool {
        let mean = |(ids, by_id): &(&ObjectIds, Vec<Tolerance>)| by_id[ids.0[at] as usize].mean_levels;
        self.limits.objects.as_ref().is_some_and(|[old, new]| mean(new) > mean(old))
    }

    fn is_edge(&self, at: usize) -> bool {
        let mut sides = self.limits.objects.iter().flatten();
        sides.any(|(ids, _)| around(self.expected, at).any(|other| ids.0[other] != ids.0[at]))
    }
}

/// The greatest difference in any channel.
#[inline]
pub fn levels_between(old: [u8; 4], new: [u8; 4]) -> u8 {
    let [old, new] = [old, new].map(u32::from_le_bytes);
    // On whole words, which the compiler does several at a time.
    let apart = |shift: u32| ((old >> shift & 0xff) as i16).abs_diff((new >> shift & 0xff) as i16) as u8;
    apart(0).max(apart(8)).max(apart(16).max(apart(24)))
}

/// A span is at most a row, so 16 bits are enough.
fn count_over(levels: &[u8], limit: u8) -> u64 {
    levels.iter().map(|&levels| u16::from(levels > limit)).sum::<u16>().into()
}

fn channel_sums(pixels: &[[u8; 4]]) -> [i64; 4] {
    let sum = |shift: u32| pixels.iter().map(|&pixel| u32::from_le_bytes(pixel) >> shift & 0xff).sum::<u32>().into();
    [sum(0), sum(8), sum(16), sum(24)]
}

/// A pixel and its eight neighbours, as far as they are in the image.
pub fn around(image: &Image, at: usize) -> impl Iterator<Item = usize> + use<> {
    let (width, height) = (image.width as usize, image.height as usize);
    let near = |middle: usize, size: usize| middle.saturating_sub(1)..(middle + 2).min(size);
    near(at / width, height).flat_map(move |y| near(at % width, width).map(move |x| y * width + x))
}

/// How far a colour lies outside the range of those around a pixel.
fn outside(color: [u8; 4], image: &Image, at: usize) -> u8 {
    let beyond = |channel: usize| {
        let levels = || around(image, at).map(|other| image.pixels[other][channel]);
        color[channel].abs_diff(color[channel].clamp(levels().min().unwrap_or(0), levels().max().unwrap_or(0)))
    };
    (0..4).map(beyond).max().unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// A grey picture of 100 × 70 with two objects: 8 × 8 pixels in the corner, and 4 × 4 beside it.
    fn object_at(x: u32, y: u32) -> u32 {
        match (x, y) {
            (..8, ..8) => 1,
            (8..12, ..4) => 2,
            _ => 0,
        }
    }

    fn grey(red_shift: impl Fn(u32, u32) -> i8) -> Image {
        Image::from_fn(100, 70, |x, y| [100_u8.wrapping_add_signed(red_shift(x, y)), 100, 100, 255])
    }

    /// `None` if it passes. `first` is the tolerance of object 1.
    fn judge(
        expected: &Image,
        actual: &Image,
        first: Option<Tolerance>,
        across_adapters: bool,
    ) -> Option<PixelDifference> {
        let (ids, usual) =
            (ObjectIds((0..7000).map(|at| object_at(at % 100, at / 100)).collect()), Tolerance::default());
        let objects = first.map(|first| [(); 2].map(|()| (&ids, vec![usual, first, usual])));
        Pair::new(expected, actual, Limits { objects, usual, across_adapters })
            .difference()
            .filter(PixelDifference::fails)
    }

    fn difference(with_ids: bool, red_shift: impl Fn(u32, u32) -> i8) -> Option<PixelDifference> {
        judge(&grey(|_, _| 0), &grey(red_shift), with_ids.then(Tolerance::default), false)
    }

    #[test]
    fn scattered_noise_of_three_levels_passes() {
        let noise = |x: u32, y: u32| [3, -3, 0, 0][((x + 2 * y) % 4) as usize];
        assert_eq!((difference(true, noise), difference(false, noise)), (None, None));
    }

    #[test]
    fn one_pixel_four_levels_out_fails() {
        let found = difference(true, |x, y| if (x, y) == (99, 69) { -4 } else { 0 }).unwrap();
        assert_eq!((found.greatest_levels, found.pixels_beyond, found.failing_mean()), (4, [1, 1, 0, 0], None));
    }

    #[test]
    fn one_level_over_a_whole_object_fails_unless_it_is_tiny() {
        let shifted = |object| difference(true, |x, y| (object_at(x, y) == object).into());
        assert_eq!(shifted(1).unwrap().mean, Some(Measured { levels: 1.0, limit: 0.5, region: Region::Object(1) }));
        assert_eq!(shifted(2), None);
    }

    #[test]
    fn tiles_stand_in_for_objects() {
        let found = difference(false, |x, y| ((64..96).contains(&x) && (32..64).contains(&y)).into());
        assert_eq!(found.unwrap().mean.unwrap().region, Region::Tile([64, 32]));
    }

    #[test]
    fn alpha_counts() {
        let [solid, clear] = [255, 0].map(|alpha| Image::from_fn(1, 1, |_, _| [9, 9, 9, alpha]));
        assert!(judge(&solid, &clear, None, false).is_some());
    }

    #[test]
    fn a_looser_object_reaches_one_pixel_out_and_a_stricter_one_does_not() {
        let fails = |pixel_levels, shift, at| {
            let own = Tolerance { pixel_levels, ..Tolerance::default() };
            judge(&grey(|_, _| 0), &grey(|x, y| if (x, y) == at { shift } else { 0 }), Some(own), false).is_some()
        };
        assert_eq!([(3, 7), (3, 8), (3, 9)].map(|at| fails(10, 10, at)), [false, false, true]);
        assert_eq!([(3, 7), (3, 8)].map(|at| fails(0, 1, at)), [true, false]);
    }

    #[test]
    fn across_adapters_an_edge_may_move_one_pixel_and_no_more() {
        let edge = |at| grey(move |x, _| if x < at { 0 } else { 100 });
        let fails = |actual: &Image| judge(&edge(50), actual, Some(Tolerance::default()), true).is_some();
        assert_eq!([49, 51, 52].map(|at| fails(&edge(at))), [false, false, true]);
        let shifted = |by| grey(move |x, _| if x < 50 { by } else { 100 + by });
        assert_eq!([4, 5].map(|by| fails(&shifted(by))), [false, true]);
        let specks = |count| grey(move |x, y| if x >= 50 || x == 30 && y % 3 == 0 && y / 3 < count { 100 } else { 0 });
        assert_eq!([17, 18].map(|count| fails(&specks(count))), [false, true]);
    }

    /// The rule of the manual, a pixel at a time.
    fn plainly_fails(old: &Image, new: &Image, region_at: impl Fn(u32, u32) -> u32) -> bool {
        let (mut regions, mut is_out) = (std::collections::BTreeMap::<u32, (i32, [i32; 4])>::new(), false);
        for (at, (old, new)) in (0..).zip(old.pixels.iter().zip(&new.pixels)) {
            let (pixels, shifts) = regions.entry(region_at(at % 100, at / 100)).or_default();
            *pixels += 1;
            for (shift, change) in shifts.iter_mut().zip((0..4).map(|n| i32::from(new[n]) - i32::from(old[n]))) {
                (*shift, is_out) = (*shift + change, is_out || change.abs() > 3);
            }
        }
        is_out
            || regions.values().any(|(pixels, shifts)| *pixels >= 48 && shifts.iter().any(|by| 2 * by.abs() > *pixels))
    }

    proptest! {
        #![proptest_config(proptest::test_runner::Config { cases: 96, ..crate::seeded() })]

        #[test]
        fn a_frame_equals_itself_and_a_patch_fails_just_when_the_rule_says(
            seed: u32,
            corner in prop_oneof![(0..100_u32, 0..70_u32), (0..8_u32, 0..4_u32)],
            size in (1..60_u32, 1..60_u32),
            (channel, levels) in (0..4_usize, -5..=5_i8),
            with_ids: bool,
        ) {
            let noise = |x: u32, y: u32| (seed ^ (100 * y + x)).wrapping_mul(2_654_435_761).to_le_bytes();
            let (old, first) = (Image::from_fn(100, 70, noise), with_ids.then(Tolerance::default));
            let new = Image::from_fn(100, 70, |x, y| {
                let mut pixel = noise(x, y);
                if x.wrapping_sub(corner.0) < size.0 && y.wrapping_sub(corner.1) < size.1 {
                    pixel[channel] = pixel[channel].saturating_add_signed(levels);
                }
                pixel
            });
            prop_assert_eq!(judge(&old, &old, first, false), None);
            let expected = plainly_fails(&old, &new, |x, y| if with_ids { object_at(x, y) } else { y / 32 * 4 + x / 32 });
            prop_assert_eq!(judge(&old, &new, first, false).is_some(), expected);
        }
    }
}
