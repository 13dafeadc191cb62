//! How much a model may ask for, in any format. Each limit is far above real use.
//!
//! A small file can ask for much, by referring to one thing many times. So readers count first, and build afterwards.

use crate::diagnostic::Limit;

pub const NODES: Limit = Limit::new(1_000_000, "nodes and instances");
pub const DEPTH: Limit = Limit::new(1000, "levels of nodes");
pub const NAME_BYTES: Limit = Limit::new(4096, "bytes in a name");
/// As [`weight_of`] counts them.
pub const VERTICES: Limit = Limit::new(100_000_000, "vertices, counting each instance and morph target");
/// The time to cut a concave face into triangles can grow with the square of this.
pub const FACE_CORNERS: Limit = Limit::new(20_000, "corners in one face");
pub const KEY_NUMBERS: Limit = Limit::new(200_000_000, "numbers in the keys of its clips");
/// As many as 128 images of 4096 × 4096 have.
pub const PIXELS: Limit = Limit::new(1 << 31, "pixels in one model's images");
pub const WRAPPERS: Limit = Limit::new(16, "files that each name the next as their model");
pub const MODEL_FILES: Limit = Limit::new(1000, "model files for one entity");

/// Up to this, no product or blend of two positions, transforms or keys overflows.
pub const LARGEST: f32 = 1e12;

/// What it takes to keep a part at all, in vertices.
const LEAST_WEIGHT: usize = 32;

/// What one part counts for among [`VERTICES`]. Faceting and tangents give each corner a vertex of its own.
pub fn weight_of(vertices: usize, corners: usize, morph_targets: usize) -> usize {
    vertices.max(corners).max(LEAST_WEIGHT).saturating_mul(1 + morph_targets)
}

/// Whether each is a number, and at most [`LARGEST`] in size.
pub fn are_modest<'a>(numbers: impl IntoIterator<Item = &'a f32>) -> bool {
    numbers.into_iter().all(|number| number.abs() <= LARGEST)
}
