//! Says how two draw lists differ. That explains a frame which fails, and stands in for one that is not drawn.

use std::collections::{BTreeMap, BTreeSet};

use crate::capture::{DrawItem, ItemKind};

/// Of the greatest number of a property, or of 1: about eight times the precision of an `f32`.
const ROUNDING_SHARE: f64 = 1e-6;

#[derive(Clone, Debug, PartialEq)]
pub struct DrawChange {
    pub kind: ItemKind,
    pub name: String,
    pub part: String,
    pub change: Change,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Added,
    Removed,
    /// It is drawn earlier or later than it was.
    Reordered,
    /// `None` is the property's usual value.
    Property {
        key: String,
        from: Option<String>,
        to: Option<String>,
    },
}

impl DrawChange {
    /// Whether it is of numbers that differ only in the last digits of an `f32`.
    pub(super) fn is_rounding(&self) -> bool {
        let Change::Property { from: Some(from), to: Some(to), .. } = &self.change else { return false };
        let (Some(from), Some(to)) = (numbers(from), numbers(to)) else { return false };
        let size = from.iter().fold(1.0_f64, |most, number| most.max(number.abs()));
        from.len() == to.len() && from.iter().zip(to).all(|(from, to)| (from - to).abs() <= ROUNDING_SHARE * size)
    }
}

/// Of `0.5` or `[1, 0.5]`. A hash may be all digits, but has no point.
fn numbers(text: &str) -> Option<Vec<f64>> {
    let parts = text.trim_matches(['[', ']']).split(", ");
    parts.map(|part| part.parse().ok().filter(|_| part.contains('.') || part.len() < 7)).collect()
}

type Key<'a> = (ItemKind, &'a str, &'a str);

pub fn changes(expected: &[DrawItem], actual: &[DrawItem]) -> Vec<DrawChange> {
    let (old, new) = (by_key(expected), by_key(actual));
    let mut found = Vec::new();
    for &key in old.keys().chain(new.keys()).collect::<BTreeSet<_>>() {
        match (old.get(&key), new.get(&key)) {
            (Some(old), Some(new)) => found.extend(changed_properties(old, new).map(|change| change_of(key, change))),
            (Some(_), None) => found.push(change_of(key, Change::Removed)),
            (None, _) => found.push(change_of(key, Change::Added)),
        }
    }
    if found.is_empty() {
        let moved = expected.iter().zip(actual).find(|(old, new)| old != new);
        found.extend(moved.map(|(_, new)| change_of(key_of(new), Change::Reordered)));
    }
    found
}

fn key_of(item: &DrawItem) -> Key<'_> {
    (item.kind, &item.name, &item.part)
}

fn by_key(items: &[DrawItem]) -> BTreeMap<Key<'_>, &DrawItem> {
    items.iter().map(|item| (key_of(item), item)).collect()
}

fn change_of((kind, name, part): Key, change: Change) -> DrawChange {
    DrawChange { kind, name: name.to_owned(), part: part.to_owned(), change }
}

fn changed_properties<'a>(old: &'a DrawItem, new: &'a DrawItem) -> impl Iterator<Item = Change> + 'a {
    let keys: BTreeSet<&String> = old.properties.keys().chain(new.properties.keys()).collect();
    keys.into_iter().filter_map(|key| {
        let (from, to) = (old.properties.get(key), new.properties.get(key));
        (from != to).then(|| Change::Property { key: key.clone(), from: from.cloned(), to: to.cloned() })
    })
}
