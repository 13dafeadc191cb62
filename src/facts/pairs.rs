//! Finds which thing of a new list is which of an old one, whatever their order.

use std::collections::{BTreeMap, VecDeque};

/// One that is not among so many of those left is paired by its order, so that the time stays linear.
const MOST_TRIES: usize = 1000;

pub struct Pairs {
    pub new_of: Vec<Option<usize>>,
    pub old_of: Vec<Option<usize>>,
}

impl Pairs {
    /// Namesakes are told apart by being `alike`. So is one that has been renamed found.
    pub fn by_name<K: Ord>(old: &[K], new: &[K], alike: impl Fn(usize, usize) -> bool) -> Self {
        let mut pairs = Self { new_of: vec![None; old.len()], old_of: vec![None; new.len()] };
        let mut namesakes: BTreeMap<&K, [Vec<usize>; 2]> = BTreeMap::new();
        for (side, names) in [old, new].into_iter().enumerate() {
            names.iter().enumerate().for_each(|(index, name)| namesakes.entry(name).or_default()[side].push(index));
        }
        for [olds, news] in namesakes.values() {
            if olds.len() + news.len() > 2 {
                pairs.join_alike(olds, news, &alike);
            }
            pairs.join_alike(olds, news, |_, _| true);
        }
        let (gone, added) = (Vec::from_iter(pairs.gone()), Vec::from_iter(pairs.added()));
        pairs.join_alike(&gone, &added, alike);
        pairs
    }

    fn join_alike(&mut self, olds: &[usize], news: &[usize], alike: impl Fn(usize, usize) -> bool) {
        let mut free = VecDeque::from_iter(news.iter().copied().filter(|&new| self.old_of[new].is_none()));
        for &old in olds {
            if self.new_of[old].is_none()
                && let Some(place) = free.iter().take(MOST_TRIES).position(|&new| alike(old, new))
            {
                self.join(old, free.remove(place).expect("it was found there"));
            }
        }
    }

    /// Where just one that `counts` is left on each side, it is taken to have been renamed and changed at once.
    /// That is given the side, 0 or 1, and an index.
    pub fn join_last(&mut self, counts: impl Fn(usize, usize) -> bool) {
        let gone = Vec::from_iter(self.gone().filter(|&old| counts(0, old)));
        let added = Vec::from_iter(self.added().filter(|&new| counts(1, new)));
        if let (&[old], &[new]) = (&gone[..], &added[..]) {
            self.join(old, new);
        }
    }

    fn join(&mut self, old: usize, new: usize) {
        (self.new_of[old], self.old_of[new]) = (Some(new), Some(old));
    }

    pub fn both(&self) -> impl Iterator<Item = (usize, usize)> {
        self.new_of.iter().enumerate().filter_map(|(old, &new)| Some((old, new?)))
    }

    pub fn gone(&self) -> impl Iterator<Item = usize> {
        (0..self.new_of.len()).filter(|&old| self.new_of[old].is_none())
    }

    pub fn added(&self) -> impl Iterator<Item = usize> {
        (0..self.old_of.len()).filter(|&new| self.old_of[new].is_none())
    }

    /// A new one's number among the old ones. One that has none gets a number past them all.
    pub fn in_old_numbers(&self, new: usize) -> usize {
        self.old_of[new].unwrap_or(self.new_of.len() + new)
    }
}
