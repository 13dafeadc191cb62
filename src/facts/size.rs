//! What differs in a model as a whole: its size, and where its origin lies in it.

use super::values::Tolerance;
use super::words::{About, Difference, change, length, significant};
use crate::math::Bounds;

pub fn differences(old: Option<Bounds>, new: Option<Bounds>, tolerance: Tolerance) -> Vec<Difference> {
    let (Some(old), Some(new)) = (old, new) else { return Vec::new() };
    let (from, to) = (old.size(), new.size());
    let mut sides = Vec::new();
    for (axis, side) in [(1, "height"), (0, "width"), (2, "depth")] {
        if (from[axis] - to[axis]).abs() > 2.0 * tolerance.metres {
            sides.push(format!("{side} {}", change(&[from[axis].into()], &[to[axis].into()], " m")));
        }
    }
    let ratio = to.max_element() / from.max_element();
    if let Some(first) = sides.first() {
        let is_even = (ratio - 1.0).abs() > 0.005 && (from * ratio).abs_diff_eq(to, 1e-3 * to.max_element());
        let message = if is_even {
            format!("{first}: all of it is scaled by {}", significant(ratio.into(), 3))
        } else {
            sides.join(", ")
        };
        return vec![Difference::new(About::Size, "", message)];
    }
    if tolerance.times(2.0).holds(old.centre(), new.centre()) {
        return Vec::new();
    }
    let by = length(old.centre().distance(new.centre()));
    let message = match (place_of_origin(old), place_of_origin(new)) {
        (Some(from), Some(to)) if from != to => format!("the origin moved from {from} to {to}, by {by}"),
        _ => format!("the origin moved {by}"),
    };
    vec![Difference::new(About::Origin, "", message)]
}

/// `None` unless it is somewhere that has a name.
fn place_of_origin(bounds: Bounds) -> Option<&'static str> {
    let near = 0.005 * bounds.size().max_element();
    let is_at = |at: f32| at.abs() <= near;
    let is_at_an_end = |axis: usize| match is_at(bounds.centre()[axis]) {
        true => Some(false),
        false => (is_at(bounds.min[axis]) || is_at(bounds.max[axis])).then_some(true),
    };
    Some(match [is_at_an_end(0)?, is_at_an_end(1)?, is_at_an_end(2)?] {
        [false, false, false] => "the centre",
        [false, true, false] if is_at(bounds.min.y) => "the base",
        [false, true, false] => "the top",
        [true, false, false] | [false, false, true] => "a side",
        [true, true, true] => "a corner",
        _ => "an edge",
    })
}
