//! Angular limits that give the same bits on every platform.
//!
//! rapier takes the platform's sine and cosine of half a range's midpoint, and platforms round
//! those differently. Turning the joint's frame until the range is symmetric would avoid that, but
//! then the limits would leak into the rounding of every step, and a verdict could no longer say
//! *when* a changed limit began to matter. Instead the range is shifted by a hair, to where both
//! values lie so close to an `f32` that any function good to within a unit in the last place
//! returns that `f32`.

/// How close, in units in the last place. One midpoint in a hundred passes for both functions.
const EXACT_WITHIN_ULP: f64 = 0.05;

/// About the spacing of `f32` angles.
const SHIFT_RAD: f64 = 1e-7;

/// The nearest portable limits: usually within 0.001°, and always within 0.02°.
pub fn near(limits: [f32; 2]) -> [f32; 2] {
    let half_range = (limits[1] - limits[0]) / 2.0;
    let shifts = (0..3000).flat_map(|n| [n, -n]).map(|n| f64::from(n) * SHIFT_RAD);
    let mut candidates = shifts.map(|shift| limits.map(|limit| (f64::from(limit) + shift) as f32));
    // The search can only run dry beside a midpoint of zero, which is itself exact.
    candidates.find(|&candidate| is_portable(candidate)).unwrap_or([-half_range, half_range])
}

fn is_portable(limits: [f32; 2]) -> bool {
    let (sin, cos) = libm::sincos(f64::from(half_midpoint(limits)));
    [sin, cos].into_iter().all(|exact| {
        let rounded = (exact as f32).abs();
        (exact.abs() - f64::from(rounded)).abs() <= EXACT_WITHIN_ULP * f64::from(rounded - rounded.next_down())
    })
}

/// As rapier's `AngularLimitParams::new` computes it.
fn half_midpoint([low, high]: [f32; 2]) -> f32 {
    (low + high) * 0.5 * 0.5
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[expect(clippy::disallowed_methods, reason = "the platform's functions are what is tested")]
    fn every_range_moves_by_a_hair_to_where_the_platform_agrees_with_libm() {
        let tenths = (0..3600).map(|n| [-0.1, n as f32 / 10.0]);
        let almost_symmetric = (0..300).map(|n| [-45.0, 45.0 + n as f32 / 1000.0]);
        for degrees in tenths.chain(almost_symmetric) {
            let written = degrees.map(f32::to_radians);
            let limits = near(written);
            assert!((0..2).all(|n| (limits[n] - written[n]).abs().to_degrees() < 0.02), "{degrees:?}");
            assert!(is_portable(limits), "{degrees:?}");
            assert_eq!(half_midpoint(limits).sin_cos(), libm::sincosf(half_midpoint(limits)));
        }
    }
}
