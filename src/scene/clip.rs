//! Clips: curves that move a model's nodes.

use serde::{Deserialize, Serialize};

use crate::math::{Quat, Vec4, slerp};

#[derive(Clone, Debug)]
pub struct Clip {
    pub name: String,
    pub curves: Vec<Curve>,
}

/// Goldens store it, with its two enums in their order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Curve {
    /// Among the model's.
    pub node: usize,
    pub property: Property,
    pub interpolation: Interpolation,
    /// Never empty, and never falling.
    pub times_s: Vec<f32>,
    /// Equally many for each key. A cubic key has its slope before, its value, and its slope after.
    pub values: Vec<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Property {
    Translation,
    Rotation,
    Scale,
    /// Of its mesh's morph targets.
    Weights,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Interpolation {
    Step,
    Linear,
    /// As `Linear`, but a rotation goes along the chord and not the arc, so it is fastest midway.
    Normalised,
    Cubic,
}

impl Clip {
    pub fn duration_s(&self) -> f32 {
        self.curves.iter().filter_map(|curve| curve.times_s.last().copied()).fold(0.0, f32::max)
    }
}

impl Curve {
    /// Before the first key and after the last, it holds.
    pub fn at(&self, time_s: f32) -> Vec<f32> {
        let per_key = self.values.len() / self.times_s.len();
        let (width, own) = if self.interpolation == Interpolation::Cubic { (per_key / 3, 1) } else { (per_key, 0) };
        let part = |key: usize, part: usize| &self.values[key * per_key + part * width..][..width];
        let next = self.times_s.partition_point(|&key_s| key_s <= time_s);
        let key = next.saturating_sub(1);
        if next == 0 || next == self.times_s.len() || self.interpolation == Interpolation::Step {
            return self.tidied(part(key, own).to_vec());
        }
        let span_s = self.times_s[next] - self.times_s[key];
        let t = (time_s - self.times_s[key]) / span_s;
        if self.interpolation == Interpolation::Linear {
            return self.property.mix(&self.tidied(part(key, 0).to_vec()), &self.tidied(part(next, 0).to_vec()), t);
        }
        let rest = 1.0 - t;
        if self.interpolation == Interpolation::Normalised {
            let pairs = || part(key, 0).iter().zip(part(next, 0));
            let is_long_way = self.property == Property::Rotation && pairs().map(|(a, b)| a * b).sum::<f32>() < 0.0;
            let share = if is_long_way { -t } else { t };
            return self.tidied(pairs().map(|(from, to)| from * rest + to * share).collect());
        }
        let terms = [
            (part(key, 1), rest * rest * (1.0 + 2.0 * t)),
            (part(key, 2), span_s * t * rest * rest),
            (part(next, 1), t * t * (1.0 + 2.0 * rest)),
            (part(next, 0), -span_s * t * t * rest),
        ];
        self.tidied((0..width).map(|n| terms.iter().map(|(values, share)| values[n] * share).sum()).collect())
    }

    fn tidied(&self, value: Vec<f32>) -> Vec<f32> {
        match self.property {
            Property::Rotation => Vec4::from_slice(&value).normalize_or(Vec4::W).to_array().into(),
            _ => value,
        }
    }
}

impl Property {
    /// A share of the way from one of its values to another.
    pub fn mix(self, from: &[f32], to: &[f32], share: f32) -> Vec<f32> {
        match self {
            Self::Rotation => slerp(Quat::from_slice(from), Quat::from_slice(to), share).to_array().into(),
            _ => from.iter().zip(to).map(|(from, to)| from + (to - from) * share).collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(interpolation: Interpolation, values: &[f32], times: [f32; 4]) -> [f32; 4] {
        let curve = Curve {
            node: 0,
            property: Property::Weights,
            interpolation,
            times_s: vec![1.0, 3.0],
            values: values.into(),
        };
        times.map(|time| curve.at(time)[0])
    }

    #[test]
    fn each_kind_of_key_follows_its_formula_and_holds_at_its_ends() {
        assert_eq!(at(Interpolation::Step, &[2.0, 6.0], [0.0, 2.9, 3.0, 9.0]), [2.0, 2.0, 6.0, 6.0]);
        assert_eq!(at(Interpolation::Linear, &[2.0, 6.0], [0.0, 1.5, 2.0, 9.0]), [2.0, 3.0, 4.0, 6.0]);
        // The values and slopes of t³.
        assert_eq!(
            at(Interpolation::Cubic, &[0.0, 1.0, 3.0, 27.0, 27.0, 0.0], [0.0, 1.5, 2.0, 9.0]),
            [1.0, 3.375, 8.0, 27.0]
        );
    }
}
