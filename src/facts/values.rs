//! How near two numbers must be to be the same, and what is said of values that are not.

use std::collections::BTreeSet;

use super::record::{Unit, Value, Values};
use super::words::{angle, change, length};
use crate::math::color::to_srgb;
use crate::math::{Affine, Bounds, Trs, Vec3, turn_between};

/// A hundredth of a degree, as for a body.
pub const ANGLE_RAD: f32 = 1.75e-4;
/// Of a scale, or of a number that lies around 1. Four decimals keep within it.
pub const SHARE: f32 = 1e-4;
/// A longer list of numbers is not written out.
const MOST_NUMBERS: usize = 4;
const MOST_LETTERS: usize = 60;

/// How far a point of a model may move: a ten-thousandth of its size, from 2 µm to 0.1 mm.
#[derive(Clone, Copy)]
pub struct Tolerance {
    pub metres: f32,
}

impl Tolerance {
    pub fn of(bounds: Option<Bounds>) -> Self {
        let Some(bounds) = bounds else { return Self { metres: 1e-4 } };
        // Far from the origin, 32 bits are coarser than that.
        let rounding = 4.0 * f32::EPSILON * bounds.min.abs().max(bounds.max.abs()).max_element();
        Self { metres: (bounds.size().max_element() * 1e-4).clamp(2e-6, 1e-4) + rounding }
    }

    pub fn times(self, factor: f32) -> Self {
        Self { metres: factor * self.metres }
    }

    /// The same distance, within a node that has this scale.
    pub fn under_scale(self, scale: f32) -> Self {
        Self { metres: self.metres / scale }
    }

    pub fn holds(self, a: Vec3, b: Vec3) -> bool {
        a.distance(b) <= self.metres + 4.0 * f32::EPSILON * a.abs().max_element()
    }

    /// `radius_m` is how far what the transform carries reaches from its origin.
    pub fn holds_transform(self, a: &Affine, b: &Affine, radius_m: f32) -> bool {
        let share = (2.0 * self.metres / radius_m).clamp(4e-6, ANGLE_RAD);
        let is_near = |axis: Vec3| {
            a.transform_vector3(axis).distance(b.transform_vector3(axis)) <= share * a.transform_vector3(axis).length()
        };
        self.holds(a.translation.into(), b.translation.into()) && Vec3::AXES.into_iter().all(is_near)
    }

    /// "moved 2.2 m and turned 90°".
    pub fn motion(self, old: &Affine, new: &Affine) -> String {
        let (from, to) = (Trs::of(old), Trs::of(new));
        let mut words = Vec::new();
        if !self.holds(from.translation, to.translation) {
            words.push(format!("moved {}", length(from.translation.distance(to.translation))));
        }
        let turn_rad = turn_between(from.rotation, to.rotation).length();
        if turn_rad > 2e-6 {
            words.push(format!("turned {}", angle(turn_rad)));
        }
        if !from.scale.abs_diff_eq(to.scale, 2e-6 * from.scale.abs().max_element()) {
            let is_even = |scale: Vec3| scale.abs_diff_eq(Vec3::splat(scale.x), 2e-6 * scale.x.abs());
            let count = if is_even(from.scale) && is_even(to.scale) { 1 } else { 3 };
            let [from, to] = [from.scale, to.scale].map(|scale| scale.as_dvec3().to_array());
            words.push(format!("went in scale {}", change(&from[..count], &to[..count], "")));
        }
        if words.is_empty() { "was sheared".to_owned() } else { words.join(" and ") }
    }

    pub fn holds_all(self, old: &Values, new: &Values) -> bool {
        old.len() == new.len() && old.iter().zip(new).all(|(old, new)| old.0 == new.0 && self.holds_value(old.1, new.1))
    }

    fn holds_value(self, old: &Value, new: &Value) -> bool {
        match (old, new) {
            (Value::Numbers(unit, old), Value::Numbers(other, new)) => {
                let size = old.iter().fold(0.0, |most, own| own.abs().max(most));
                let limit = match unit {
                    Unit::Factor | Unit::Color => SHARE * size.max(1.0),
                    Unit::Amount => SHARE * size + 1e-6,
                    Unit::Metres => 2.0 * self.metres + 4.0 * f32::EPSILON * size,
                    Unit::Radians => ANGLE_RAD * size.max(1.0),
                    Unit::Implied => f32::INFINITY,
                };
                unit == other && old.len() == new.len() && old.iter().zip(new).all(|(a, b)| (a - b).abs() <= limit)
            }
            (Value::Transform(old), Value::Transform(new)) => {
                self.holds_transform(&Affine::from_cols_array(old), &Affine::from_cols_array(new), 0.0)
            }
            (Value::Image { pixels, source, .. }, Value::Image { pixels: new_pixels, source: new_source, .. }) => {
                pixels == new_pixels || source.is_some() && source == new_source
            }
            (Value::Custom(old), Value::Custom(new)) => match (numbers_in(old), numbers_in(new)) {
                // A float of 32 bits that has been through text, and no count that is off by one.
                (Some(old), Some(new)) => {
                    old.len() == new.len()
                        && old.iter().zip(new).all(|(a, b)| (a - b).abs() <= (1e-6 * a.abs()).clamp(1e-6, 1e-3))
                }
                _ => old == new,
            },
            _ => old == new,
        }
    }

    /// A phrase for each value that differs, such as "roughness 0.5 → 0.8".
    pub fn changes(self, old: &Values, new: &Values) -> Vec<String> {
        let keys = BTreeSet::from_iter(old.keys().chain(new.keys()));
        keys.into_iter().filter_map(|key| self.change_of(key, old, new)).collect()
    }

    fn change_of(self, key: &str, old: &Values, new: &Values) -> Option<String> {
        // A texture's offset and the like come and go with it.
        let goes_with_its_owner =
            key.split_once("'s ").is_some_and(|(owner, _)| old.contains_key(owner) != new.contains_key(owner));
        Some(match (old.get(key), new.get(key)) {
            (Some(old), Some(new)) if self.holds_value(old, new) => return None,
            (Some(old), Some(new)) => self.phrase(key, old, new),
            _ if goes_with_its_owner => return None,
            (Some(Value::Text(text)), None) if text == "yes" => format!("{key} yes → no"),
            (None, Some(Value::Text(text))) if text == "yes" => format!("{key} no → yes"),
            (None, Some(Value::Text(text))) => format!("{key} is new: {}", clipped(text)),
            (None, Some(Value::Custom(value))) => format!("{key} is new: {}", clipped(&value.to_string())),
            (None, Some(Value::Numbers(Unit::Factor, numbers))) if numbers.len() == 1 => {
                format!("{key} is new: {}", numbers[0])
            }
            (None, _) => format!("{key} is new"),
            (Some(_), None) => format!("{key} is gone"),
        })
    }

    fn phrase(self, key: &str, old: &Value, new: &Value) -> String {
        let of_numbers = |old: &[f64], new: &[f64], unit| {
            if old.len().max(new.len()) > MOST_NUMBERS {
                format!("{key} changed")
            } else {
                format!("{key} {}", change(old, new, unit))
            }
        };
        match (old, new) {
            (Value::Numbers(unit, old), Value::Numbers(_, new)) => {
                let (shown, unit): (fn(f32) -> f32, _) = match unit {
                    Unit::Color => (to_srgb, ""),
                    Unit::Radians => (f32::to_degrees, "°"),
                    Unit::Metres => (|own| own, " m"),
                    Unit::Factor | Unit::Amount | Unit::Implied => (|own| own, ""),
                };
                let [old, new] =
                    [old, new].map(|numbers| Vec::from_iter(numbers.iter().map(|&own| f64::from(shown(own)))));
                of_numbers(&old, &new, unit)
            }
            (Value::Transform(old), Value::Transform(new)) => {
                format!("it {}", self.motion(&Affine::from_cols_array(old), &Affine::from_cols_array(new)))
            }
            (Value::Image { size: [w, h], .. }, Value::Image { size: [width, height], .. })
                if [w, h] != [width, height] =>
            {
                format!("{key} {w} × {h} → {width} × {height}")
            }
            (Value::Image { .. }, Value::Image { .. }) => format!("{key} has other pixels"),
            (Value::Text(old), Value::Text(new)) => format!("{key} {} → {}", clipped(old), clipped(new)),
            (Value::Custom(old), Value::Custom(new)) => match (numbers_in(old), numbers_in(new)) {
                (Some(old), Some(new)) => of_numbers(&old, &new, ""),
                _ => format!("{key} {} → {}", clipped(&old.to_string()), clipped(&new.to_string())),
            },
            _ => format!("{key} changed"),
        }
    }
}

/// Of a number, or of a list of them. One too great for a float to keep whole is left to be compared exactly.
fn numbers_in(value: &serde_json::Value) -> Option<Vec<f64>> {
    let items = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    items.iter().map(|item| item.as_f64().filter(|number| number.abs() < 9e15)).collect()
}

fn clipped(text: &str) -> String {
    text.char_indices().nth(MOST_LETTERS).map_or(text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
