//! Tells a model that has only been moved or renamed from one that is gone and another that is new.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::Path;

use super::case::{Case, Move};
use super::jobs::in_order;
use super::orphans::Orphan;
use crate::disk;
use crate::golden;
use crate::hash::{Hash, InputHashes};
use crate::import;

/// Marks each case without a golden whose files are, byte for byte, those that an orphan was made from.
pub fn note_moves(cases: &mut [Case], orphans: &[Orphan], jobs: NonZeroUsize) {
    let mut left: BTreeMap<Vec<Hash>, Vec<InputHashes>> = BTreeMap::new();
    for inputs in orphans.iter().filter_map(|orphan| golden::inputs_of(&orphan.golden)) {
        left.entry(contents(&inputs)).or_default().push(inputs);
    }
    if left.keys().all(Vec::is_empty) {
        return;
    }
    let new = Vec::from_iter((0..cases.len()).filter(|&index| golden::edition_of(&cases[index].golden).is_none()));
    let mut moves = Vec::new();
    let take = |&index: &usize, inputs: Option<Option<InputHashes>>| {
        let Some(now) = inputs.flatten() else { return };
        let Some(olds) = left.get_mut(&contents(&now)) else { return };
        let found = olds.iter().enumerate().find_map(|(place, old)| Some((place, moved_model(old, &now)?)));
        if let Some((place, names)) = found {
            let [from, to] = names.map(|name| disk::tidied(&disk::mentioned_in(&cases[index].path, name)));
            moves.push((index, Move { from, to }));
            olds.remove(place);
        }
    };
    in_order(&new, jobs, |&index| cases[index].load().ok().map(|scenario| scenario.inputs), take);
    moves.into_iter().for_each(|(index, own)| cases[index].moved = Some(own));
}

/// The scenario's own files do not count, since they may name the model.
fn contents(inputs: &InputHashes) -> Vec<Hash> {
    let is_yaml = |name: &str| [".yaml", ".yml", ".json"].iter().any(|end| name.to_ascii_lowercase().ends_with(end));
    let mut hashes = Vec::from_iter(inputs.iter().filter(|(name, _)| !is_yaml(name)).map(|(_, &hash)| hash));
    hashes.sort();
    hashes
}

fn moved_model<'a>(old: &'a InputHashes, new: &'a InputHashes) -> Option<[&'a str; 2]> {
    let (from, hash) = old.iter().find(|(name, _)| import::is_model(Path::new(name)) && !new.contains_key(*name))?;
    let (to, _) = new.iter().find(|&(name, own)| own == hash && !old.contains_key(name))?;
    Some([from, to])
}
