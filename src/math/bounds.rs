//! Axis-aligned boxes.

use super::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    /// The smallest box around the points, if there are any.
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let boxes = points.into_iter().map(|point| Self { min: point, max: point });
        boxes.reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) })
    }

    /// The same, and quicker for many.
    pub fn of(points: &[Vec3]) -> Option<Self> {
        // Four points are twelve numbers, which the compiler takes several at a time.
        let (fours, rest) = bytemuck::cast_slice::<_, f32>(points).as_chunks::<12>();
        let Some(&first) = fours.first() else { return Self::around(points.iter().copied()) };
        let (mut least, mut most) = (first, first);
        for four in fours {
            least = std::array::from_fn(|n| if least[n] < four[n] { least[n] } else { four[n] });
            most = std::array::from_fn(|n| if most[n] > four[n] { most[n] } else { four[n] });
        }
        let extremes = [&least[..], &most, rest].into_iter();
        Self::around(extremes.flat_map(|numbers| numbers.chunks(3).map(Vec3::from_slice)))
    }

    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) / 2.0
    }

    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    pub fn corners(&self) -> [Vec3; 8] {
        std::array::from_fn(|corner| {
            Vec3::from_array(std::array::from_fn(
                |axis| {
                    if corner >> axis & 1 == 0 { self.min[axis] } else { self.max[axis] }
                },
            ))
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn the_quick_way_gives_the_same_box(points in prop::collection::vec(prop::array::uniform3(1.0..9.0_f32), 0..14)) {
            let points = Vec::from_iter(points.into_iter().map(Vec3::from));
            prop_assert_eq!(Bounds::of(&points), Bounds::around(points));
        }
    }
}
