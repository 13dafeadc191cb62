//! YAML to typed values, with a span on every error. Knows next to nothing of what a scenario holds.

mod at;
mod decode;
mod edit;
mod failure;
mod tree;

use serde::de::DeserializeOwned;

pub use at::At;
pub use tree::{Node, Value, parse};

use crate::diagnostic::{Result, Sources};

/// `key` is the one whose value `node` is, if it is not a whole file.
pub fn decode<T: DeserializeOwned>(node: &Node, key: Option<&Node>, sources: &Sources) -> Result<T> {
    decode::Decoder::new(node, key, sources)
        .decode(std::marker::PhantomData)
        .map_err(|failure| failure.in_source(sources))
}
