//! The sRGB transfer function. Users and files speak sRGB; lighting works in linear light.

use std::sync::LazyLock;

use super::Vec3;

pub fn to_linear(srgb: f32) -> f32 {
    if srgb <= 0.04045 { srgb / 12.92 } else { libm::powf((srgb + 0.055) / 1.055, 2.4) }
}

pub fn to_srgb(linear: f32) -> f32 {
    if linear <= 0.003_130_8 { linear * 12.92 } else { 1.055 * libm::powf(linear, 1.0 / 2.4) - 0.055 }
}

pub fn linear_rgb(srgb: [f32; 3]) -> Vec3 {
    Vec3::from_array(srgb.map(to_linear))
}

/// Finds the 8-bit sRGB level nearest to an amount of light, fast enough for every pixel.
pub struct Levels {
    /// The light at which each level gives way to the next.
    tops: [f32; 256],
    /// The level of each float from 0 to 1 whose low 16 bits are zero. They lie under a level apart.
    coarse: Vec<u8>,
}

pub static LEVELS: LazyLock<Levels> = LazyLock::new(|| {
    // A written 0.1 or 0.5 lies exactly between two levels. Ending each level a little early sends
    // all such ties upwards, whichever way the trip through linear light rounded them.
    let tops: [f32; 256] = std::array::from_fn(|level| to_linear((level as f32 + 0.499) / 255.0));
    let level_of = |high: u32| tops.partition_point(|&top| top <= f32::from_bits(high << 16)) as u8;
    Levels { coarse: (0..=1_f32.to_bits() >> 16).map(level_of).collect(), tops }
});

impl Levels {
    /// More than 1 is white, and NaN is black.
    pub fn of(&self, linear: f32) -> u8 {
        let linear = if linear > 0.0 { linear.min(1.0) } else { 0.0 };
        let level = self.coarse[(linear.to_bits() >> 16) as usize];
        level + u8::from(linear >= self.tops[usize::from(level)])
    }
}

pub fn linear_of_level(level: u8) -> f32 {
    to_linear(f32::from(level) / 255.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_survives_linear_light() {
        assert!((0..=255).all(|level| LEVELS.of(linear_of_level(level)) == level));
    }

    #[test]
    fn the_table_agrees_with_the_formula() {
        for light in (0..=100_000).map(|n| n as f32 / 1e5) {
            assert!((f32::from(LEVELS.of(light)) - to_srgb(light) * 255.0).abs() < 0.502, "{light}");
        }
    }

    #[test]
    fn known_values_hold() {
        assert!((to_linear(0.5) - 0.214_04).abs() < 1e-5);
        assert_eq!([0.1, 0.3, 0.5, 0.7, 0.9].map(|c| LEVELS.of(to_linear(c))), [26, 77, 128, 179, 230]);
        assert_eq!([-1.0, 7.0, f32::NAN].map(|light| LEVELS.of(light)), [0, 255, 0]);
    }
}
