//! A model's limbs, as the engine numbers and names them.

use crate::scene::Model;

/// The nodes that have the engine's limb numbers. For a format that it does not number, they are a scenario's limbs.
pub fn limbs(model: &Model) -> Vec<Option<usize>> {
    if is_x(model) { model.limb_numbering.nodes.clone() } else { model.limbs.iter().copied().map(Some).collect() }
}

/// Whether it was read from a `.x`, the one format whose limbs the engine numbers.
pub fn is_x(model: &Model) -> bool {
    !model.limb_numbering.nodes.is_empty()
}

/// The nodes that are levels of detail of one mesh, finest first.
pub fn details(model: &Model) -> Vec<usize> {
    let find = |name| model.limbs.iter().copied().find(|&limb| model.nodes[limb].name.eq_ignore_ascii_case(name));
    ["lod_0", "lod_1", "lod_2"].into_iter().filter_map(find).collect()
}
