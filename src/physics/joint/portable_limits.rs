//! Angular limits that give the same bits on every platform.
//!
//! rapier takes the platform's sine and cosine of half a range's midpoint, and platforms round
//! those differently. Turning the joint's frame until the range is symmetric would avoid that, but
//! then the limits would leak into the rounding of every step, and a verdict could no longer say
//! *when* a changed limit began to matter. Instead the range is shifted by a hair, to where both
//! values lie so close to an `f32` that every sound implementation returns that `f32`.

/// In units in the last place. Any function whose error is under 0.95 then gives the same answer,
/// and one midpoint in a hundred is this close for both.
const CLOSE_ULP: f64 = 0.05;

/// About the spacing of `f32` angles.
const SHIFT_RAD: f64 = 1e-7;
const MOST_SHIFTS: i32 = 1700;

#[derive(Debug)]
pub struct PortableLimits {
    /// How far to turn the joint's first frame about the axis.
    pub turn_rad: f32,
    /// From the turned frame.
    pub limits_rad: [f32; 2],
}

/// Usually within 0.001° of these limits, and always within 0.01°.
pub fn near(limits: [f32; 2]) -> PortableLimits {
    let shifts = (0..=MOST_SHIFTS).flat_map(|n| [n, -n]).map(|n| f64::from(n) * SHIFT_RAD);
    let mut candidates = shifts.map(|shift| limits.map(|limit| (f64::from(limit) + shift) as f32));
    if let Some(limits_rad) = candidates.find(|&candidate| inexactness_ulp(candidate) <= CLOSE_ULP) {
        return PortableLimits { turn_rad: 0.0, limits_rad };
    }
    // Near about one midpoint in fifty, such as 120°, sine and cosine move in step and are never
    // both that close. There the frame is turned after all.
    let half_range = (limits[1] - limits[0]) / 2.0;
    PortableLimits { turn_rad: limits[0] + half_range, limits_rad: [-half_range, half_range] }
}

fn inexactness_ulp(limits: [f32; 2]) -> f64 {
    let (sin, cos) = libm::sincos(f64::from(half_midpoint(limits)));
    let [sin, cos] = [sin, cos].map(|exact| {
        let rounded = (exact as f32).abs();
        (exact.abs() - f64::from(rounded)).abs() / f64::from(rounded - rounded.next_down())
    });
    sin.max(cos)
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
        let sweep = (-3600..3600).map(|n| [n as f32 / 20.0 - 45.0, n as f32 / 20.0 + 45.0]);
        let almost_symmetric = (0..1000).map(|n| [-45.0, 45.0 + n as f32 / 500.0]);
        let mut turned = 0;
        for degrees in sweep.chain(almost_symmetric) {
            let PortableLimits { turn_rad, limits_rad: limits } = near(degrees.map(f32::to_radians));
            assert!((0..2).all(|n| ((turn_rad + limits[n]).to_degrees() - degrees[n]).abs() < 0.01), "{degrees:?}");
            assert!(inexactness_ulp(limits) <= CLOSE_ULP, "{degrees:?}");
            assert_eq!(half_midpoint(limits).sin_cos(), libm::sincosf(half_midpoint(limits)));
            turned += usize::from(turn_rad != 0.0 && degrees[0] != -45.0);
        }
        assert!((1..7200 / 50).contains(&turned), "{turned} of the sweep's 7,200 ranges turn the frame");
    }
}
