//! Brings ufbx's numbers over, so that every machine gets the same bits.
//!
//! ufbx computes in `f64` with the platform's trigonometry, whose last bit varies. Rounding to `f32` would not hide that
//! in what should be 0, or in a number that lies midway between two floats, as sums of a file's own numbers often do.

use crate::math::{Affine, Quat, Trs, Vec3, Vec4};

/// A grid of a quarter of a nanometre is far coarser than the noise, and far finer than any tolerance.
const STEPS_PER_UNIT: f64 = (1_u64 << 32) as f64;
/// Near a half, and a long way from any short binary fraction.
const ROUNDING: f64 = 0.486_301_7;

pub fn number(value: f64) -> f32 {
    // Of a large number the grid takes a share, since its noise is larger too.
    let steps = STEPS_PER_UNIT / libm::scalbn(1.0, libm::ilogb(value.abs() * ROUNDING + 1.0).clamp(0, 128));
    ((value * steps + ROUNDING).floor() / steps) as f32
}

/// What is not a number gives the least.
pub fn within(value: f64, least: f32, most: f32) -> f32 {
    number(value).max(least).min(most)
}

pub fn vector(value: ufbx::Vec3) -> Vec3 {
    [value.x, value.y, value.z].map(number).into()
}

pub fn vector4(value: ufbx::Vec4) -> Vec4 {
    [value.x, value.y, value.z, value.w].map(number).into()
}

pub fn rotation(value: ufbx::Quat) -> Quat {
    Quat::from_vec4(Vec4::from([value.x, value.y, value.z, value.w].map(number)).normalize_or(Vec4::W))
}

pub fn trs(value: &ufbx::Transform) -> Trs {
    Trs { translation: vector(value.translation), rotation: rotation(value.rotation), scale: vector(value.scale) }
}

pub fn affine(m: &ufbx::Matrix) -> Affine {
    let columns = [m.m00, m.m10, m.m20, m.m01, m.m11, m.m21, m.m02, m.m12, m.m22, m.m03, m.m13, m.m23];
    Affine::from_cols_array(&columns.map(number))
}

/// A property of an element, if it has it. A single number is in `x`.
pub fn property(element: &ufbx::Element, name: &str) -> Option<Vec3> {
    ufbx::find_prop(&element.props, name).map(|found| vector4(found.value_vec4).truncate())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_in_the_last_bits_changes_nothing() {
        let midway = |low: f32| (f64::from(low) + f64::from(low.next_up())) / 2.0;
        for value in [0.0, 0.001_f32.into(), 0.5, 1.0, midway(0.7), midway(-3.0), midway(1e7), 1e-10, 4096.0] {
            let noise = 4.0 * f64::EPSILON * value.abs().max(1.0);
            assert_eq!(number(value - noise).to_bits(), number(value + noise).to_bits(), "{value}");
            assert!((f64::from(number(value)) - value).abs() < 2e-10 + 1e-7 * value.abs());
        }
    }
}
