//! One animation channel: which numbers it sets, and to what at any time.

use std::rc::Rc;

use super::document::{Document, Table, input, needed_input};
use super::rules::Rules;
use super::tree::is_step;
use crate::diagnostic::Result;
use crate::import::limits::are_modest;
use crate::import::xml::Element;

/// The interpolations that have tangents.
const CURVED: [&str; 2] = ["BEZIER", "HERMITE"];
/// Each gives one bit, and an `f32` has hardly more.
const BISECTIONS: usize = 22;

pub struct Channel<'a> {
    pub element: Element<'a>,
    /// A node's step of transformation, or the source of a morph's weights.
    pub target: Element<'a>,
    /// The first of the target's numbers that it sets.
    first: usize,
    pub times_s: Rc<Table>,
    values: Rc<Table>,
    /// For each key, how it leads to the next. Empty for straight lines.
    interpolations: Vec<&'a str>,
    /// Before and after each key.
    tangents: Option<[Rc<Table>; 2]>,
}

impl<'a> Channel<'a> {
    /// `None` if it has no keys, or sets something that is neither a transform nor a list of numbers.
    pub fn read(document: &Document<'a>, rules: &Rules, element: Element<'a>) -> Result<Option<Self>> {
        let Some((target, first)) = target_of(document, element.needed_attribute("target")?) else { return Ok(None) };
        let sampler = document.follow(element, "source", &["sampler"])?;
        let times_s = document.table(needed_input(sampler, "INPUT")?)?;
        let values = document.table(needed_input(sampler, "OUTPUT")?)?;
        let keys = times_s.numbers.len();
        if keys == 0 {
            return Ok(None);
        } else if !are_modest(times_s.numbers.iter().chain(&values.numbers)) {
            return Err(sampler.error("a key is too large, or is not a number"));
        } else if !times_s.numbers.is_sorted() {
            return Err(sampler.error("its keys are out of order"));
        } else if values.numbers.is_empty() || values.numbers.len() % keys != 0 {
            return Err(sampler.error("it does not have as many values as its keys need"));
        }
        // HPL1 reads neither.
        let optional = |semantic| input(sampler, semantic).filter(|_| !rules.is_native);
        let interpolations = optional("INTERPOLATION").map(|own| document.names(own)).transpose()?.unwrap_or_default();
        let [before, after] = ["IN_TANGENT", "OUT_TANGENT"].map(|semantic| document.table(optional(semantic)?).ok());
        let fits =
            |own: &Rc<Table>| [1, 2].contains(&(own.numbers.len() / values.numbers.len())) && are_modest(&own.numbers);
        let tangents = before.filter(fits).zip(after.filter(fits)).map(Into::into);
        Ok(Some(Self { element, target, first, times_s, values, interpolations, tangents }))
    }

    /// Whether straight lines between samples of it would stray from it.
    pub fn bends(&self) -> bool {
        self.target.name() == "rotate"
            || self.tangents.is_some() && self.interpolations.iter().any(|kind| CURVED.contains(kind))
    }

    pub fn jumps(&self) -> bool {
        self.interpolations.contains(&"STEP")
    }

    /// Writes its values at a time, or just before it, over the target's numbers.
    pub fn set(&self, numbers: &mut [f32], time_s: f32, is_just_before: bool) {
        let (times_s, values) = (&self.times_s.numbers, &self.values.numbers);
        let width = values.len() / times_s.len();
        let next = times_s.partition_point(|&key_s| key_s < time_s || key_s == time_s && !is_just_before);
        let key = next.saturating_sub(1);
        // One value for a rotation is its angle.
        let first = if self.target.name() == "rotate" && width == 1 && self.first == 0 { 3 } else { self.first };
        for (n, number) in numbers.iter_mut().skip(first).take(width).enumerate() {
            let (from, to) = (key * width + n, next * width + n);
            let kind = self.interpolations.get(key).copied().unwrap_or_default();
            if next == 0 || next == times_s.len() || kind == "STEP" {
                *number = values[from];
                continue;
            }
            let span_s = times_s[next] - times_s[key];
            let share = (time_s - times_s[key]) / span_s;
            let Some([before, after]) = self.tangents.as_ref().filter(|_| CURVED.contains(&kind)) else {
                *number = values[from] + (values[to] - values[from]) * share;
                continue;
            };
            // A control point: its share of the span, and its value. `side` is 0 for the first key, and 1 for the next.
            let control = |tangents: &Table, at: usize, side: f32| {
                let (own, sign) = (&tangents.numbers, 1.0 - 2.0 * side);
                match (own.len() / values.len(), kind) {
                    (2, "BEZIER") => (((own[2 * at] - times_s[key]) / span_s).clamp(0.0, 1.0), own[2 * at + 1]),
                    (_, "BEZIER") => (side + sign / 3.0, own[at]),
                    (per_value, _) => (side + sign / 3.0, values[at] + sign * own[per_value * (at + 1) - 1] / 3.0),
                }
            };
            let (a, b) = (control(after, from, 0.0), control(before, to, 1.0));
            let along = parameter_at([0.0, a.0, b.0, 1.0], share);
            *number = bezier([values[from], a.1, b.1, values[to]], along);
        }
    }
}

/// Where a rising Bézier curve reaches a value, by bisection.
fn parameter_at(controls: [f32; 4], value: f32) -> f32 {
    let (mut along, mut step) = (0.0, 0.5);
    for _ in 0..BISECTIONS {
        if bezier(controls, along + step) <= value {
            along += step;
        }
        step /= 2.0;
    }
    along
}

fn bezier([a, b, c, d]: [f32; 4], t: f32) -> f32 {
    let rest = 1.0 - t;
    rest * rest * (rest * a + 3.0 * t * b) + t * t * (3.0 * rest * c + t * d)
}

/// Reads `ID/SID`, with `.MEMBER`, `(N)` or `(COLUMN)(ROW)` after it. Gives the element, and the first of its numbers.
fn target_of<'a>(document: &Document<'a>, address: &str) -> Option<(Element<'a>, usize)> {
    let (mut path, places) = address.split_once('(').unwrap_or((address, ""));
    let mut first = 0;
    for (place, stride) in places.split(['(', ')']).filter(|place| !place.is_empty()).zip([1, 4]) {
        first += usize::from(place.parse::<u16>().ok()?) * stride;
    }
    if let Some((owner, member)) = path.rsplit_once('.')
        && let Some(place) = ["X", "Y", "Z", "ANGLE"].iter().position(|&own| own == member)
    {
        (path, first) = (owner, place);
    }
    let mut names = path.split('/');
    let mut target = document.find(names.next()?, &["node", "source", "float_array", "controller"])?;
    for sid in names {
        target = with_sid(target, sid)?;
    }
    if target.name() == "float_array" {
        target = target.parent()?;
    }
    (is_step(target) || target.name() == "source").then_some((target, first))
}

/// A node's own steps come first, and those of the nodes below it do not count.
fn with_sid<'a>(within: Element<'a>, sid: &str) -> Option<Element<'a>> {
    let has_sid = |element: &Element| element.attribute("sid") == Some(sid);
    let is_in_scope =
        |element: &Element| element.parent().is_some_and(|parent| parent.name() != "node" || element.name() == "node");
    within.children().find(has_sid).or_else(|| within.descendants().filter(has_sid).find(is_in_scope))
}
