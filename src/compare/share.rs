//! How much of a tolerance an amount uses.

use crate::math::Gap;

/// How many times its limit an amount is. Nothing is none of any limit, and NaN is infinitely many.
pub fn share_of(amount: f64, limit: f64) -> f64 {
    match amount / limit {
        _ if amount == 0.0 || limit.is_infinite() => 0.0,
        share if share.is_nan() => f64::INFINITY,
        share => share,
    }
}

/// The greater of the shares of its distance and of its angle.
pub fn share_of_gap(gap: Gap, limit: Gap) -> f64 {
    share_of(gap.distance_m, limit.distance_m).max(share_of(gap.angle_deg, limit.angle_deg))
}
