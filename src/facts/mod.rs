//! What a picture cannot show of a model: its size, names, geometry, materials, clips and physics.
//! Gathers them, compares them by meaning, and says what differs in an artist's words. Knows nothing of files.

mod clips;
mod compare;
mod faces;
mod fields;
mod gather;
mod geometry;
mod meshes;
mod nodes;
mod pairs;
mod record;
mod restore;
mod size;
mod values;
mod words;

use std::collections::BTreeMap;
use std::sync::Arc;

use self::compare::compare;
pub use self::record::{Facts, Numbers};
use self::words::About;
pub use self::words::Difference;
use crate::scene::{Asset, Model};

/// All that differs in one model.
#[derive(Debug)]
pub struct AssetDifference {
    pub file: String,
    pub entities: Vec<String>,
    /// Never empty. What says most comes first.
    pub differences: Vec<Difference>,
}

/// Empty if each model is as it was recorded, within tolerance.
pub fn differences(recorded: &[Facts], now: &[Facts]) -> Vec<AssetDifference> {
    let (pairs, mut found) = (pair(recorded, now), Vec::new());
    let mut add = |facts: &Facts, differences: Vec<Difference>| {
        if !differences.is_empty() {
            found.push(AssetDifference { file: facts.file.clone(), entities: facts.entities.clone(), differences });
        }
    };
    let one_sided = |facts: &Facts, predicate: &str| {
        vec![Difference::new(About::Model, &facts.file, format!("the facts of `{}` {predicate}", facts.file))]
    };
    for (new, &old) in now.iter().zip(&pairs.old_of) {
        match old {
            Some(old) => add(new, compare(&recorded[old], new).0),
            None => add(new, one_sided(new, "were not recorded")),
        }
    }
    for old in pairs.gone() {
        add(&recorded[old], one_sided(&recorded[old], "were recorded, and are not judged any more"));
    }
    found
}

/// By file, each model that is within tolerance of its record but not the same, with the record's own numbers.
/// A scene of those moves and looks exactly as the recorded one did, so rounding flips no pixel and sends no body elsewhere.
pub fn as_recorded(recorded: &[Facts], assets: &[Asset]) -> BTreeMap<String, Arc<Model>> {
    let (now, mut models) = (Vec::from_iter(assets.iter().map(Facts::of)), BTreeMap::new());
    for (old, new) in pair(recorded, &now).both().filter(|&(old, new)| !recorded[old].is_identical(&now[new])) {
        let (differences, pairing) = compare(&recorded[old], &now[new]);
        if differences.is_empty() {
            let model = restore::restored(&recorded[old], &assets[new].model, &pairing);
            models.insert(assets[new].file.clone(), Arc::new(model));
        }
    }
    models
}

/// By file, or else by the entities that show it, since a file may be moved.
fn pair(recorded: &[Facts], now: &[Facts]) -> pairs::Pairs {
    let [old, new] = [recorded, now].map(|all| Vec::from_iter(all.iter().map(|facts| &facts.file)));
    let shares_an_entity =
        |old: usize, new: usize| recorded[old].entities.iter().any(|own| now[new].entities.contains(own));
    let mut pairs = pairs::Pairs::by_name(&old, &new, shares_an_entity);
    pairs.join_last(|_, _| true);
    pairs
}

#[cfg(test)]
mod tests;
