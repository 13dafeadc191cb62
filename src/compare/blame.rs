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

/// Sums of differences, in levels.
#[derive(Default)]
struct Weight {
    /// On an entity's own pixels.
    shown: u64,
    /// In its shadow.
    cast: u64,
}

/// By entity.
type Weights = BTreeMap<String, Weight>;

/// The pixels that differ and show one entity on both sides, and so may have changed by a shadow alone.
#[derive(Default)]
struct Reshaded {
    levels: u64,
    pixels: Vec<u32>,
}

/// `names` has the entity of each side's objects, by ID from 1.
///
/// If the draw list changed, what changed in it is to blame, and otherwise what the pixels show.
pub fn find(pair: Option<&Pair>, names: &[Vec<&String>; 2], changes: &[DrawChange], casters: Option<Casters>) -> Blame {
    let weights = pair.map(|pair| weigh(pair, names, changes, casters)).unwrap_or_default();
    let weight = |name: &str| weights.get(name).map_or(0, |own| own.shown + own.cast);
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
        is_for_shadow: first.is_some_and(|own| own.cast > own.shown),
        entities: ranked.into_iter().map(|(_, name)| name.clone()).collect(),
    }
}

fn weigh(pair: &Pair, names: &[Vec<&String>; 2], changes: &[DrawChange], casters: Option<Casters>) -> Weights {
    let mut weights = Weights::new();
    let mut reshaded = Vec::from_iter(weigh_uncovered(pair, names, &mut weights));
    reshaded.sort_by_key(|(_, own)| std::cmp::Reverse(own.levels));
    for (rank, (name, own)) in reshaded.into_iter().enumerate() {
        let suspects = match casters {
            Some(casters) if rank < MOST_PROBED => shadow_suspects(pair, name, &own.pixels, changes, casters),
            _ => Vec::new(),
        };
        if suspects.is_empty() {
            weights.entry(name.clone()).or_default().shown += own.levels;
        }
        for caster in &suspects {
            weights.entry(caster.clone()).or_default().cast += own.levels.div_ceil(suspects.len() as u64);
        }
    }
    weights
}

/// Charges each pixel that shows another entity than it did to both of them, and gives the rest by entity.
fn weigh_uncovered<'a>(
    pair: &Pair,
    names: &[Vec<&'a String>; 2],
    weights: &mut Weights,
) -> BTreeMap<&'a String, Reshaded> {
    let mut reshaded: BTreeMap<&String, Reshaded> = BTreeMap::new();
    let Some([(old, _), (new, _)]) = &pair.limits.objects else { return reshaded };
    let name = |side: usize, id: u32| names[side].get((id as usize).checked_sub(1)?).copied();
    let mut uncovered: BTreeMap<&String, u64> = BTreeMap::new();
    for span in pair.spans() {
        let Some([before, after]) = pair.differing(&span) else { continue };
        let levels = before.iter().zip(after).map(|(&old, &new)| u32::from(levels_between(old, new))).sum::<u32>();
        let levels = u64::from(levels);
        match (name(0, old.0[span.start]), name(1, new.0[span.start])) {
            (Some(old), Some(new)) if old == new => {
                let own = reshaded.entry(old).or_default();
                let differing = span.zip(before.iter().zip(after)).filter(|(_, (a, b))| a != b);
                own.levels += levels;
                own.pixels.extend(differing.map(|(at, _)| at as u32));
            }
            (old, new) => {
                for name in [old, new].into_iter().flatten() {
                    *uncovered.entry(name).or_default() += levels;
                }
            }
        }
    }
    for (name, levels) in uncovered {
        weights.entry(name.clone()).or_default().shown += levels;
    }
    reshaded
}

/// The casters whose shadows explain these pixels of an entity, each once for every probe that it falls on.
/// Empty if shadows do not.
fn shadow_suspects(pair: &Pair, name: &str, pixels: &[u32], changes: &[DrawChange], casters: Casters) -> Vec<String> {
    let is_suspect = |caster: &str| changes.is_empty() || changes.iter().any(|change| change.name == caster);
    let (mut suspects, mut probes, mut shadowed) = (Vec::new(), 0, 0);
    for &at in pixels.iter().step_by(pixels.len().div_ceil(PROBES)) {
        let mut found = casters([at % pair.expected.width, at / pair.expected.width]);
        found.retain(|caster| caster != name && is_suspect(caster));
        probes += 1;
        shadowed += usize::from(!found.is_empty());
        suspects.extend(found);
    }
    // A change of shading falls on lit and shadowed pixels alike, and a change of shadows on the latter alone.
    let is_mostly_shadowed = 4 * shadowed >= 3 * probes;
    // But a caster that has moved leaves as many pixels as it now covers.
    let only_other_meshes_changed =
        !changes.is_empty() && changes.iter().all(|change| change.kind == ItemKind::Mesh && change.name != name);
    if is_mostly_shadowed || only_other_meshes_changed { suspects } else { Vec::new() }
}
