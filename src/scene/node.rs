//! The scene graph: what is drawn, and what carries it.

use std::sync::Arc;

use super::{BodyId, Part};
use crate::math::Affine;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NodeId(pub usize);

/// What a node's local transform is relative to.
#[derive(Clone, Copy, Debug)]
pub enum Anchor {
    World,
    /// An earlier node.
    Node(NodeId),
    /// A moving body.
    Body(BodyId),
}

#[derive(Debug)]
pub struct Node {
    /// The entity that it is, or whose model it belongs to.
    pub entity: Arc<str>,
    /// Its name in the model; empty for the entity's own node.
    pub name: String,
    pub anchor: Anchor,
    pub local: Affine,
    pub parts: Vec<Part>,
    pub casts_shadow: bool,
}
