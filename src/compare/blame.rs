//! Finds who is to blame for the pixels of a frame that differ.

use std::collections::{BTreeMap, BTreeSet};

use super::draw_list::DrawChange;
use super::pixels::{Pair, levels_between};
use crate::capture::ItemKind;

/// So many of each object's changed pixels are asked whether they lie in a shadow.
const PROBES: usize = 12;
/// And so many objects, since each probe is a ray through the whole scene.
const MOST_PROBED: usize = 8;

/// For a pixel's column and row, the entities whose shadows fall on what it shows.
pub type Casters<'a> = &'a dyn Fn([u32; 2]) -> Vec<String>;

#[derive(Debug, Default, PartialEq)]
pub struct Blame {
    /// The most to blame first.
    pub entities: Vec<String>,
    /// The first of them is blamed for its shadow, more than for its own pixels.
    pub is_for_shadow: bool,
}

/// The sum of the differences that each entity shows, and of those that lie in its shadow.
#[derive(Default)]
struct Weights(BTreeMap<String, [u64; 2]>);

/// `names` has the entity of each side's objects, by ID from 1.
///
/// If the draw list changed, what changed in it is to blame, and otherwise what the pixels show.
pub fn find(pair: Option<&Pair>, names: &[Vec<&String>; 2], changes: &[DrawChange], casters: Option<Casters>) -> Blame {
    let Weights(weights) = pair.map(|pair| weigh(pair, names, changes, casters)).unwrap_or_default();
    let weight = |name: &str| weights.get(name).map_or(0, |[shown, cast]| shown + cast);
    let mut ranked: Vec<(u64, &String)> = weights.keys().map(|name| (weight(name), name)).collect();
    if !changes.is_empty() {
        let changed: BTreeSet<&String> = changes.iter().map(|change| &change.name).collect();
        // What no changed mesh accounts for is the doing of a light or the camera.
        let rest = ranked.iter().filter(|(_, name)| !changed.contains(name)).map(|(weight, _)| weight).sum();
        let named = changes.iter().filter(|change| change.kind != ItemKind::Scene);
        let weigh = |change: &DrawChange| match change.kind {
            ItemKind::Light | ItemKind::Camera => rest,
            _ => weight(&change.name),
        };
        ranked = named.map(|change| (weigh(change), &change.name)).collect();
    }
    ranked.sort_by_key(|&(weight, name)| (std::cmp::Reverse(weight), name));
    ranked.dedup();
    let first = ranked.first().and_then(|(_, name)| weights.get(*name));
    Blame {
        is_for_shadow: first.is_some_and(|[shown, cast]| cast > shown),
        entities: ranked.into_iter().map(|(_, name)| name.clone()).collect(),
    }
}

fn weigh(pair: &Pair, names: &[Vec<&String>; 2], changes: &[DrawChange], casters: Option<Casters>) -> Weights {
    let Some([(old, _), (new, _)]) = &pair.limits.objects else { return Weights::default() };
    let name = |side: usize, id: u32| names[side].get((id as usize).checked_sub(1)?).copied();
    // The pixels that show the same entity on both sides, and so may have changed by a shadow alone.
    let (mut weights, mut steady) = (Weights::default(), BTreeMap::<&String, (u64, Vec<u32>)>::new());
    let mut uncovered = BTreeMap::<&String, u64>::new();
    for span in pair.spans() {
        let Some([before, after]) = pair.differing(&span) else { continue };
        let levels = before.iter().zip(after).map(|(&old, &new)| u32::from(levels_between(old, new))).sum::<u32>();
        let levels = u64::from(levels);
        match (name(0, old.0[span.start]), name(1, new.0[span.start])) {
            (Some(old), Some(new)) if old == new => {
                let (sum, pixels) = steady.entry(old).or_default();
                *sum += levels;
                pixels.extend(span.zip(before.iter().zip(after)).filter(|(_, (a, b))| a != b).map(|(at, _)| at as u32));
            }
            (old, new) => {
                [old, new].into_iter().flatten().for_each(|name| *uncovered.entry(name).or_default() += levels)
            }
        }
    }
    uncovered.into_iter().for_each(|(name, amount)| weights.add(name, [amount, 0]));
    let mut steady: Vec<_> = steady.into_iter().collect();
    steady.sort_by_key(|(_, (sum, _))| std::cmp::Reverse(*sum));
    for (rank, (name, (sum, pixels))) in steady.into_iter().enumerate() {
        let probes = pixels.iter().step_by(pixels.len().div_ceil(PROBES));
        let probe = |casters: Casters, at: u32| casters([at % pair.expected.width, at / pair.expected.width]);
        let found: Vec<Vec<String>> = match casters.filter(|_| rank < MOST_PROBED) {
            Some(casters) => {
                probes.map(|&at| probe(casters, at).into_iter().filter(|caster| caster != name).collect()).collect()
            }
            None => Vec::new(),
        };
        // A change of shading falls on lit and shadowed pixels alike, and a change of shadows on the latter alone.
        // But a caster that has moved leaves as many pixels as it now covers.
        let is_suspect = |caster: &String| changes.is_empty() || changes.iter().any(|change| change.name == *caster);
        let shadowed = found.iter().filter(|casters| casters.iter().any(is_suspect)).count();
        let hits: Vec<&String> = found.iter().flatten().filter(|caster| is_suspect(caster)).collect();
        let is_recast = changes.iter().all(|change| change.kind == ItemKind::Mesh && change.name != *name);
        if shadowed > 0 && (4 * shadowed >= 3 * found.len() || !changes.is_empty() && is_recast) {
            hits.iter().for_each(|caster| weights.add(caster, [0, sum.div_ceil(hits.len() as u64)]));
        } else {
            weights.add(name, [sum, 0]);
        }
    }
    weights
}

impl Weights {
    fn add(&mut self, name: &str, amounts: [u64; 2]) {
        let own = self.0.entry(name.to_owned()).or_default();
        *own = [own[0] + amounts[0], own[1] + amounts[1]];
    }
}
