//! Finds where what is ignored has come to hide what is not, which leaves that uncompared.

use std::collections::{BTreeMap, BTreeSet};

use super::draw_list::DrawChange;
use super::pixels::Pair;
use crate::capture::ItemKind;

#[derive(Debug, PartialEq)]
pub struct Hidden {
    /// The ignored entities that hide it.
    pub by: Vec<String>,
    /// An entity that has changed, and of which nothing shows any more. `None` is most of the frame.
    pub entity: Option<String>,
}

/// Some of the golden's pixels that were not ignored.
#[derive(Clone, Copy, Default)]
struct Coverage {
    counted: u64,
    /// Those of them that nothing ignored hides now.
    still_counted: u64,
}

impl Coverage {
    fn add(&mut self, other: Self) {
        self.counted += other.counted;
        self.still_counted += other.still_counted;
    }

    fn is_all_hidden(&self) -> bool {
        self.counted > 0 && self.still_counted == 0
    }
}

/// `names` has, for each side, the entity of each object from ID 1 on.
pub fn find(pair: &Pair, names: &[Vec<&String>; 2], changes: &[DrawChange]) -> Option<Hidden> {
    let [(old_ids, old_limits), (new_ids, new_limits)] = pair.limits.objects.as_ref()?;
    let is_ignored = |limit: u8| limit == u8::MAX;
    if is_ignored(pair.limits.usual.pixel_levels) || !new_limits.iter().any(|own| is_ignored(own.pixel_levels)) {
        return None;
    }
    let mut by_object = vec![Coverage::default(); old_limits.len()];
    let mut by = BTreeSet::new();
    for (&old, &new) in old_ids.0.iter().zip(&new_ids.0) {
        let is_hidden = is_ignored(new_limits[new as usize].pixel_levels);
        if is_hidden {
            by.insert(new);
        }
        if !is_ignored(old_limits[old as usize].pixel_levels) {
            by_object[old as usize].add(Coverage { counted: 1, still_counted: u64::from(!is_hidden) });
        }
    }
    let by: BTreeSet<&String> = by.into_iter().map(|id| names[1][id as usize - 1]).collect();
    let hidden =
        |entity: Option<&String>| Hidden { by: by.iter().copied().cloned().collect(), entity: entity.cloned() };

    let mut by_entity: BTreeMap<&String, Coverage> = BTreeMap::new();
    for (name, &own) in names[0].iter().zip(&by_object[1..]) {
        by_entity.entry(name).or_default().add(own);
    }
    for change in changes.iter().filter(|change| change.kind == ItemKind::Mesh) {
        if by_entity.get(&change.name).is_some_and(Coverage::is_all_hidden) {
            return Some(hidden(Some(&change.name)));
        }
    }
    let mut frame = Coverage::default();
    for own in by_object {
        frame.add(own);
    }
    (frame.still_counted == 0 || 2 * frame.still_counted < frame.counted).then(|| hidden(None))
}
