//! Compares clips by the poses that they give, at every key of either and between those.
//! So a key that adds nothing may come or go.

use std::collections::{BTreeMap, BTreeSet};

use super::nodes::Side;
use super::pairs::Pairs;
use super::record::Node;
use super::values::{ANGLE_RAD, SHARE, Tolerance};
use super::words::{About, Difference, angle, change, counted, length, significant};
use crate::math::{Quat, Vec3, turn_between};
use crate::scene::{Curve, Property};

/// Two keys that are this near in time are one key, rounded.
const SAME_TIME_S: f32 = 1e-4;
/// The shares of the way between two keys at which the curves are compared. Three fix a cubic.
const SAMPLES: [f32; 3] = [0.0, 1.0 / 3.0, 2.0 / 3.0];

pub struct ClipComparer<'a> {
    pub old: &'a Side<'a>,
    pub new: &'a Side<'a>,
    pub nodes: &'a Pairs,
    pub tolerance: Tolerance,
}

/// Where two curves are furthest apart.
struct Gap {
    node: usize,
    property: Property,
    time_s: f32,
    /// In metres, radians or a plain number.
    size: f32,
    /// In tolerances.
    excess: f32,
}

impl ClipComparer<'_> {
    pub fn pair(&self) -> Pairs {
        let [old, new] =
            [self.old, self.new].map(|side| Vec::from_iter(side.facts.clips.iter().map(|clip| &clip.name)));
        Pairs::by_name(&old, &new, |a, b| self.has_same_length(a, b) && self.gaps(a, b).next().is_none())
    }

    pub fn differences(&self, pairs: &Pairs) -> Vec<Difference> {
        let (had, has) = (&self.old.facts.clips, &self.new.facts.clips);
        let mut found = Vec::new();
        let mut add =
            |name: &str, rest: String| found.push(Difference::new(About::Clip, name, format!("clip `{name}`{rest}")));
        pairs.gone().for_each(|a| add(&had[a].name, " is gone".to_owned()));
        pairs.added().for_each(|b| add(&has[b].name, " is new".to_owned()));
        for (a, b) in pairs.both() {
            if had[a].name != has[b].name {
                add(&had[a].name, format!(" is now `{}`", has[b].name));
            }
            if !self.has_same_length(a, b) {
                let lengths = change(&[had[a].seconds.into()], &[has[b].seconds.into()], " s");
                add(&had[a].name, format!(": length {lengths}"));
                continue;
            }
            let gaps = Vec::from_iter(self.gaps(a, b));
            if let Some(worst) = gaps.iter().max_by(|a, b| a.excess.total_cmp(&b.excess)) {
                let others = BTreeSet::from_iter(gaps.iter().map(|gap| gap.node)).len() - 1;
                let rest = (others > 0)
                    .then(|| format!(", and {} too", counted(others, ["other node differs", "other nodes differ"])));
                add(&had[a].name, format!(": {}{}", self.words(worst), rest.unwrap_or_default()));
            }
        }
        found
    }

    fn words(&self, gap: &Gap) -> String {
        let (subject, at) = (self.old.subject(gap.node), significant(gap.time_s.into(), 3));
        match gap.property {
            Property::Translation => format!("{subject} is {} off at {at} s", length(gap.size)),
            Property::Rotation => format!("{subject} is {} off at {at} s", angle(gap.size)),
            Property::Scale => format!("the scale of {subject} is {} off at {at} s", significant(gap.size.into(), 3)),
            Property::Weights => {
                format!("a morph weight of {subject} is {} off at {at} s", significant(gap.size.into(), 3))
            }
        }
    }

    fn has_same_length(&self, a: usize, b: usize) -> bool {
        (self.old.facts.clips[a].seconds - self.new.facts.clips[b].seconds).abs() <= SAME_TIME_S
    }

    /// Of the nodes that both models have.
    fn gaps(&self, a: usize, b: usize) -> impl Iterator<Item = Gap> {
        let mut curves: BTreeMap<(usize, Property), [Vec<&Curve>; 2]> = BTreeMap::new();
        for curve in &self.old.facts.numbers.curves[a] {
            curves.entry((curve.node, curve.property)).or_default()[0].push(curve);
        }
        for curve in &self.new.facts.numbers.curves[b] {
            curves.entry((self.nodes.in_old_numbers(curve.node), curve.property)).or_default()[1].push(curve);
        }
        curves.into_iter().filter_map(|((node, property), [old, new])| {
            let own = (node, (*self.nodes.new_of.get(node)?)?);
            (0..old.len().max(new.len()))
                .find_map(|n| self.gap(own, property, old.get(n).copied(), new.get(n).copied()))
        })
    }

    /// Without a curve, a node is at rest.
    fn gap(
        &self,
        (node, other): (usize, usize),
        property: Property,
        old: Option<&Curve>,
        new: Option<&Curve>,
    ) -> Option<Gap> {
        let (was, is) = (&self.old.facts.nodes[node], &self.new.facts.nodes[other]);
        let is_identical = |(old, new): (&Curve, &Curve)| {
            (old.interpolation, &old.times_s, &old.values) == (new.interpolation, &new.times_s, &new.values)
        };
        // That the targets have changed is told of the mesh.
        if old.zip(new).is_some_and(is_identical)
            || property == Property::Weights && was.morphs.len() != is.morphs.len()
        {
            return None;
        }
        let new = new.map(|new| with_times_of(old, new));
        let mut times_s = Vec::from_iter(old.into_iter().chain(&new).flat_map(|curve| curve.times_s.iter().copied()));
        times_s.sort_by(f32::total_cmp);
        times_s.dedup();
        let between = times_s.windows(2).flat_map(|keys| SAMPLES.map(|share| keys[0] + (keys[1] - keys[0]) * share));
        let gaps = [0.0].into_iter().chain(between).chain(times_s.last().copied()).map(|time_s| {
            let [from, to] = [(old, was), (new.as_ref(), is)]
                .map(|(curve, own)| curve.map_or_else(|| at_rest(own, property), |curve| curve.at(time_s)));
            let (size, limit) = self.distance(node, property, &from, &to);
            Gap { node, property, time_s, size, excess: size / limit }
        });
        // Of gaps that are equal but for rounding, the earliest is told.
        gaps.filter(|gap| gap.excess > 1.0 || gap.excess.is_nan())
            .reduce(|most, gap| if gap.excess > 1.001 * most.excess { gap } else { most })
    }

    /// With how far that may be.
    fn distance(&self, node: usize, property: Property, from: &[f32], to: &[f32]) -> (f32, f32) {
        let size = from.iter().fold(0.0, |most, own| own.abs().max(most));
        match property {
            Property::Translation => {
                let scale = Some(self.old.parent_scale(node)).filter(|&scale| scale > 0.0).unwrap_or(1.0);
                let distance_m = Vec3::from_slice(from).distance(Vec3::from_slice(to)) * scale;
                (distance_m, self.tolerance.metres + 4.0 * f32::EPSILON * size * scale)
            }
            Property::Rotation => (turn_between(Quat::from_slice(from), Quat::from_slice(to)).length(), ANGLE_RAD),
            Property::Scale | Property::Weights => {
                let usual = if property == Property::Scale {
                    Vec3::from(self.old.facts.nodes[node].scale).abs().max_element()
                } else {
                    1.0
                };
                (from.iter().zip(to).fold(0.0, |most, (a, b)| (a - b).abs().max(most)), SHARE * size.max(usual) + 1e-6)
            }
        }
    }
}

fn at_rest(node: &Node, property: Property) -> Vec<f32> {
    match property {
        Property::Translation => node.translation.into(),
        Property::Rotation => node.rotation.into(),
        Property::Scale => node.scale.into(),
        Property::Weights => node.morphs.iter().map(|&(_, weight)| weight).collect(),
    }
}

/// With each key whose time has only been rounded put back, or a step or a quick move would seem far off beside it.
fn with_times_of(old: Option<&Curve>, new: &Curve) -> Curve {
    let (known, mut curve) = (old.map_or(&[][..], |old| &old.times_s), new.clone());
    for time_s in &mut curve.times_s {
        let next = known.partition_point(|own| own < time_s);
        let around = known[next.saturating_sub(1)..known.len().min(next + 1)].iter().copied();
        let nearest = around.min_by(|a, b| (a - *time_s).abs().total_cmp(&(b - *time_s).abs()));
        *time_s = nearest.filter(|own| (own - *time_s).abs() <= SAME_TIME_S).unwrap_or(*time_s);
    }
    curve
}
