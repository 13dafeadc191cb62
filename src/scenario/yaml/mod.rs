//! YAML to typed values, with a span on every error. Knows nothing of what a scenario holds.

mod at;
mod decode;
mod failure;
mod tree;

use serde::de::DeserializeOwned;

pub use at::At;

use crate::diagnostic::{Result, Source};

pub fn read<T: DeserializeOwned>(source: &Source) -> Result<T> {
    let root = tree::parse(source)?;
    decode::Decoder::root(&root, source).decode(std::marker::PhantomData).map_err(|failure| failure.in_source(source))
}
