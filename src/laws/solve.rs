//! The courses that have no elementary closed form, by Runge-Kutta steps far finer than any engine's.

use glamx::{DQuat, DVec3};

use super::DT;

const SUBSTEPS: usize = 16;

/// The state at each of so many usual steps, and at the start.
fn integrate<const N: usize>(start: [f64; N], rates: impl Fn([f64; N]) -> [f64; N], steps: u32) -> Vec<[f64; N]> {
    let h = DT / SUBSTEPS as f64;
    let along = |from: [f64; N], rate: [f64; N], time: f64| std::array::from_fn(|n| from[n] + rate[n] * time);
    let (mut states, mut state) = (vec![start], start);
    for _ in 0..steps {
        for _ in 0..SUBSTEPS {
            let a = rates(state);
            let b = rates(along(state, a, h / 2.0));
            let c = rates(along(state, b, h / 2.0));
            let d = rates(along(state, c, h));
            state = along(state, std::array::from_fn(|n| (a[n] + 2.0 * (b[n] + c[n]) + d[n]) / 6.0), h);
        }
        states.push(state);
    }
    states
}

/// The angle from straight down, at each step, of a pendulum that is let go. `rate` is that of its small swings.
pub fn pendulum_rad(rate_rad_per_s: f64, start_rad: f64, steps: u32) -> Vec<f64> {
    let rates = |[angle, speed]: [f64; 2]| [speed, -rate_rad_per_s * rate_rad_per_s * libm::sin(angle)];
    integrate([start_rad, 0.0], rates, steps).into_iter().map(|[angle, _]| angle).collect()
}

/// A box that tumbles freely: at each step, the degrees that it leans and the degrees a second that it spins.
pub fn tumble(size: [f64; 3], spin_deg_per_s: [f64; 3], steps: u32) -> Vec<[f64; 2]> {
    let squares = DVec3::from(size) * DVec3::from(size);
    let inertia = DVec3::splat(squares.element_sum()) - squares;
    let parts = |[a, b, c, x, y, z, w]: [f64; 7]| (DVec3::new(a, b, c), DQuat::from_xyzw(x, y, z, w));
    let rates = |state: [f64; 7]| {
        let (spin, turn) = parts(state);
        let change = (inertia * spin).cross(spin) / inertia;
        let turning = turn * DQuat::from_xyzw(spin.x, spin.y, spin.z, 0.0) * 0.5;
        [change.x, change.y, change.z, turning.x, turning.y, turning.z, turning.w]
    };
    let [a, b, c] = spin_deg_per_s.map(f64::to_radians);
    let states = integrate([a, b, c, 0.0, 0.0, 0.0, 1.0], rates, steps).into_iter().map(parts);
    let lean = |turn: DQuat| libm::acos((turn.normalize() * DVec3::Y).y.clamp(-1.0, 1.0));
    states.map(|(spin, turn)| [lean(turn), spin.length()].map(f64::to_degrees)).collect()
}

/// Makes a course of what is known at each step.
pub fn course(values: Vec<f64>) -> impl Fn(f64) -> f64 {
    move |seconds| values[(super::step_at(seconds) as usize).min(values.len() - 1)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pendulum_from_the_level_takes_the_elliptic_integrals_time_to_the_bottom() {
        // K(1/√2), so that it is there after one second.
        assert!(pendulum_rad(1.854_074_677, 90_f64.to_radians(), 60)[60].abs() < 1e-7);
    }

    #[test]
    fn a_square_plate_wobbles_twice_as_fast_as_it_spins() {
        let course = tumble([1.0, 1e-4, 1.0], [1.0, 180.0, 0.0], 60);
        assert!((course[30][0] - (1.0_f64 / 180.0).to_degrees()).abs() < 1e-3 && course[60][0] < 1e-3, "{course:?}");
    }
}
