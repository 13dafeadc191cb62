//! The rounding of poses in a golden that is too big to hold them exactly.

use crate::math::{Gap, Pose, pose_from_array, pose_to_array};

/// A cell is at most this share of a tolerance, and over half of that.
const SHARE_OF_TOLERANCE: f64 = 1.0 / 16.0;

/// Its cells are powers of two, so that a rounded pose is exact as `f32`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grid {
    /// How many binary places are kept of a position, and of a quaternion's parts.
    pub places: [u8; 2],
}

impl Grid {
    /// Any finer, and exact poses take no more room.
    pub const MOST_PLACES: u8 = 30;
    /// Beyond it, the number of a cell might not fit its integer.
    const REACH_M: f32 = 1e9;

    /// `None` if a tolerance is too tight for any.
    pub fn within(tolerance: Gap) -> Option<Self> {
        let places = |limit: f64| (0..=Self::MOST_PLACES).find(|&places| cell(places) <= limit * SHARE_OF_TOLERANCE);
        // A quaternion moves by half the angle.
        Some(Self { places: [places(tolerance.distance_m)?, places(tolerance.angle_deg.to_radians() / 2.0)?] })
    }

    pub fn reaches(pose: &Pose) -> bool {
        pose.translation.abs().max_element() < Self::REACH_M
    }

    /// The most that a rounded pose is off.
    pub fn error(self) -> Gap {
        let [position, rotation] = self.places.map(cell);
        // Each number is off by half a cell at most. That makes a quaternion one cell off, and its angle twice that,
        // with a little more since an arc is longer than its chord.
        Gap { distance_m: 3.0_f64.sqrt() / 2.0 * position, angle_deg: (2.01 * rotation).to_degrees() }
    }

    pub fn cells_of(self, pose: &Pose) -> [i64; 7] {
        let numbers = pose_to_array(pose);
        std::array::from_fn(|n| (f64::from(numbers[n]) / self.cell_of(n)).round() as i64)
    }

    pub fn pose_of(self, cells: [i64; 7]) -> Pose {
        pose_from_array(std::array::from_fn(|n| (cells[n] as f64 * self.cell_of(n)) as f32))
    }

    fn cell_of(self, number: usize) -> f64 {
        cell(self.places[usize::from(number >= 3)])
    }
}

fn cell(places: u8) -> f64 {
    1.0 / (1_u64 << places) as f64
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::math::Quat;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn rounding_stays_within_its_error_which_is_a_small_share_of_the_tolerance(
            place in prop::array::uniform3(-99.0..99.0_f32),
            turn in prop::array::uniform3(-3.0..3.0_f32),
            (distance_m, angle_deg) in (1e-6..1.0, 1e-4..9.0),
        ) {
            let grid = Grid::within(Gap { distance_m, angle_deg }).unwrap();
            let pose = Pose::from_parts(place.into(), Quat::from_scaled_axis(turn.into()));
            let (off, error) = (Gap::between(&pose, &grid.pose_of(grid.cells_of(&pose))), grid.error());
            prop_assert!(off.distance_m <= error.distance_m && off.angle_deg <= error.angle_deg);
            prop_assert!(error.distance_m < 0.07 * distance_m && error.angle_deg < 0.07 * angle_deg);
        }
    }
}
