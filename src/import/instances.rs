//! Measures the tree that nodes which refer to each other would make, without laying it out.

use std::collections::BTreeMap;

use super::limits::{DEPTH, NODES};
use crate::diagnostic::Excess;

/// A format's nodes, of which one may be the child of many.
pub trait Graph {
    type Node: Copy;

    /// Tells a node from all others.
    fn key(&self, node: Self::Node) -> usize;

    fn children(&self, node: Self::Node) -> Vec<Self::Node>;
}

pub enum Fault {
    HoldsItself,
    Excess(Excess),
}

#[derive(Clone, Copy, Default)]
struct Extent {
    nodes: usize,
    levels: usize,
}

/// An error has the node at which it shows.
pub fn check<G: Graph>(graph: &G, roots: impl IntoIterator<Item = G::Node>) -> Result<(), (G::Node, Fault)> {
    measure(graph, roots, 1, &mut BTreeMap::new()).map(drop)
}

/// `known` has `None` for the nodes above these siblings.
fn measure<G: Graph>(
    graph: &G,
    siblings: impl IntoIterator<Item = G::Node>,
    level: usize,
    known: &mut BTreeMap<usize, Option<Extent>>,
) -> Result<Extent, (G::Node, Fault)> {
    let mut all = Extent::default();
    for node in siblings {
        let excess = |excess| (node, Fault::Excess(excess));
        let below = match known.get(&graph.key(node)) {
            Some(known) => known.ok_or((node, Fault::HoldsItself))?,
            None => {
                DEPTH.check(level).map_err(excess)?;
                known.insert(graph.key(node), None);
                let below = measure(graph, graph.children(node), level + 1, known)?;
                known.insert(graph.key(node), Some(below));
                below
            }
        };
        all = Extent { nodes: all.nodes + 1 + below.nodes, levels: all.levels.max(1 + below.levels) };
        NODES.check(all.nodes).and(DEPTH.check(level + below.levels)).map_err(excess)?;
    }
    Ok(all)
}
