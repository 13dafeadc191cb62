//! Sets of things that are joined, directly or through others.

use std::collections::BTreeMap;

/// A disjoint-set forest.
pub struct Islands {
    parents: Vec<usize>,
}

impl Islands {
    /// Each by itself.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count).collect() }
    }

    /// Gives whether the two were apart.
    pub fn join(&mut self, [a, b]: [usize; 2]) -> bool {
        let [a, b] = [self.first_of(a), self.first_of(b)];
        self.parents[a.max(b)] = a.min(b);
        a != b
    }

    /// Of each island, in order.
    pub fn members(&mut self) -> Vec<Vec<usize>> {
        let mut islands: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for member in 0..self.parents.len() {
            islands.entry(self.first_of(member)).or_default().push(member);
        }
        islands.into_values().collect()
    }

    /// The lowest of its island.
    pub fn first_of(&mut self, mut member: usize) -> usize {
        while self.parents[member] != member {
            self.parents[member] = self.parents[self.parents[member]];
            member = self.parents[member];
        }
        member
    }
}
