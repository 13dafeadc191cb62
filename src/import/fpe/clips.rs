//! `animN`: ranges of frames on the model's one timeline, each cut out as a clip.

use std::sync::Arc;

use super::keys::Keys;
use super::limbs::is_x;
use crate::diagnostic::Excess;
use crate::import::limits::KEY_NUMBERS;
use crate::import::x::USUAL_TICKS_PER_S;
use crate::scene::{Clip, Curve, Interpolation, Model};

/// For a model that does not say how long its frames are.
const USUAL_FRAMES_PER_S: f32 = 30.0;
/// A cubic curve is cut as a line through so many samples at most.
const MOST_SAMPLES: f32 = 10_000.0;

/// If there are ranges, they take the place of the model's own clips.
pub fn cut(keys: &Keys, model: &mut Model) -> Result<(), Excess> {
    let (count, speed) = (keys.whole("animmax"), keys.share("animspeed"));
    let frames_per_s = model.ticks_per_s.unwrap_or(USUAL_FRAMES_PER_S);
    // A `.x` that states no rate was read at Direct3D's.
    let read_per_s = if is_x(model) { model.ticks_per_s.unwrap_or(USUAL_TICKS_PER_S) } else { frames_per_s };
    let end = model.clips.first().map_or(0.0, |timeline| (timeline.duration_s() * read_per_s).round());
    let (mut ranges, mut numbers_cut) = (Vec::new(), KEY_NUMBERS.tally());
    for (number, line) in keys.numbered("anim") {
        let numbers = keys.numbers(line);
        let (first, last) = (numbers[0], numbers.get(1).copied().unwrap_or(numbers[0]));
        // Editors write `anim0 = 0,0` for a model that has no animation.
        let surprise = |message: String, help: &str| {
            if [first, last] != [0.0; 2] {
                keys.surprise(line, message, help);
            }
        };
        let is_counted =
            keys.line("animmax").is_some_and(|own| own.span.start < line.span.start) && number < count.max(0) as usize;
        if !is_counted {
            surprise(
                format!("GameGuru does not read `{}`", line.key),
                &format!("put `animmax = {}`, or more, above it", number.saturating_add(1)),
            );
            continue;
        }
        let Some(timeline) = model.clips.first() else {
            surprise(
                format!("the model has no animation for `{}` to be a part of", line.key),
                "export it with its animation",
            );
            continue;
        };
        if first < 0.0 || last < first || last > end {
            surprise(
                format!("the model's frames run from 0 to {end}, not from {first} to {last}"),
                "write `first,last` within those",
            );
        }
        let first = first.clamp(0.0, end);
        let range_s = [first, last.clamp(first, end)].map(|frame| frame / read_per_s);
        for curve in &timeline.curves {
            numbers_cut
                .add_copies(inner_times_s(curve, range_s).len() + 2, curve.values.len() / curve.times_s.len())?;
        }
        ranges.push((number, timeline.clone(), range_s));
    }
    if !ranges.is_empty() {
        let clip = |(number, timeline, range_s): (usize, Arc<Clip>, _)| {
            let curves = timeline.curves.iter().map(|curve| part_of(curve, range_s, read_per_s / frames_per_s / speed));
            Arc::new(Clip { name: format!("anim{number}"), curves: curves.collect() })
        };
        model.clips = ranges.into_iter().map(clip).collect();
    }
    Ok(())
}

/// Where a part of a curve needs keys, besides at its ends.
fn inner_times_s(curve: &Curve, [from_s, to_s]: [f32; 2]) -> Vec<f32> {
    if curve.interpolation != Interpolation::Cubic {
        return curve.times_s.iter().copied().filter(|&time_s| from_s < time_s && time_s < to_s).collect();
    }
    let samples = ((to_s - from_s) * USUAL_FRAMES_PER_S).round().min(MOST_SAMPLES);
    (1..samples as u32).map(|n| from_s + (to_s - from_s) * n as f32 / samples).collect()
}

/// It starts at 0, and lasts `stretch` times as long as it did.
fn part_of(curve: &Curve, [from_s, to_s]: [f32; 2], stretch: f32) -> Curve {
    let interpolation =
        if curve.interpolation == Interpolation::Cubic { Interpolation::Linear } else { curve.interpolation };
    let times_s = [&[from_s], &inner_times_s(curve, [from_s, to_s])[..], &[to_s]].concat();
    Curve {
        interpolation,
        values: times_s.iter().flat_map(|&time_s| curve.at(time_s)).collect(),
        times_s: times_s.iter().map(|time_s| (time_s - from_s) * stretch).collect(),
        ..*curve
    }
}
