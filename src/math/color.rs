//! The sRGB transfer function. Users and files speak sRGB; lighting works in linear light.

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

/// The 8-bit sRGB level nearest to an amount of light; more than 1 is white.
pub fn level_of(linear: f32) -> u8 {
    // A written 0.1 or 0.5 lies exactly between two levels. The nudge sends all such ties upwards,
    // whichever way the trip through linear light rounded them.
    (to_srgb(linear) * 255.0 + 0.001).round() as u8
}

pub fn linear_of_level(level: u8) -> f32 {
    to_linear(f32::from(level) / 255.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_level_survives_linear_light() {
        assert!((0..=255).all(|level| level_of(linear_of_level(level)) == level));
    }

    #[test]
    fn known_values_hold() {
        assert!((to_linear(0.5) - 0.214_04).abs() < 1e-5);
        assert_eq!([0.1, 0.3, 0.5, 0.7, 0.9].map(|c| level_of(to_linear(c))), [26, 77, 128, 179, 230]);
        assert_eq!([-1.0, 7.0, f32::NAN].map(level_of), [0, 255, 0]);
    }
}
