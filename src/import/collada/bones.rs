//! Finds the node that a skin means by a joint's name, which several skeletons may share.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::tree::Node;

/// The attributes by which a skin may name a node, the likeliest first.
const NAMING: [&str; 3] = ["sid", "id", "name"];
/// A node of the type `JOINT` comes before any other, and then the attribute decides.
const RANKS: usize = 2 * NAMING.len();

pub struct Bones<'a> {
    /// Each name with its rank and its node.
    named: BTreeSet<(&'a str, usize, usize)>,
    /// By the key of a node's element: for each of its instances, that node and all below it.
    subtrees: BTreeMap<usize, Vec<Range<usize>>>,
}

impl<'a> Bones<'a> {
    /// `nodes` are depth first.
    pub fn of(nodes: &[Node<'a>]) -> Self {
        let mut ends: Vec<usize> = (1..=nodes.len()).collect();
        for (index, node) in nodes.iter().enumerate().rev() {
            if let Some(parent) = node.parent {
                ends[parent] = ends[parent].max(ends[index]);
            }
        }
        let mut bones = Self { named: BTreeSet::new(), subtrees: BTreeMap::new() };
        for (index, node) in nodes.iter().enumerate() {
            bones.subtrees.entry(node.element.key()).or_default().push(index..ends[index]);
            let first_rank = if node.is_joint() { 0 } else { NAMING.len() };
            for (rank, attribute) in (first_rank..).zip(NAMING) {
                bones.named.extend(node.element.attribute(attribute).map(|name| (name, rank, index)));
            }
        }
        bones
    }

    /// The nodes that lie in the elements of these keys, as ranges that are in order and apart.
    pub fn skeleton(&self, roots: impl Iterator<Item = usize>) -> Vec<Range<usize>> {
        let mut ranges: Vec<Range<usize>> =
            roots.filter_map(|root| self.subtrees.get(&root)).flatten().cloned().collect();
        ranges.sort_by_key(|range| range.start);
        ranges.dedup_by(|later, earlier| earlier.contains(&later.start));
        ranges
    }

    /// The likeliest node of that name in a [`skeleton`](Self::skeleton), or else anywhere.
    pub fn find(&self, name: &'a str, skeleton: &[Range<usize>]) -> Option<usize> {
        let first_in = |rank: usize, nodes: &Range<usize>| {
            let mut namesakes = self.named.range((name, rank, nodes.start)..(name, rank, nodes.end));
            namesakes.next().map(|&(_, _, node)| node)
        };
        let in_skeleton = (0..RANKS).find_map(|rank| skeleton.iter().find_map(|nodes| first_in(rank, nodes)));
        in_skeleton.or_else(|| (0..RANKS).find_map(|rank| first_in(rank, &(0..usize::MAX))))
    }
}
