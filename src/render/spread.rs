//! Spreads the work on a frame's meshes over the cores, when there is enough of it.

use rayon::prelude::*;

/// Fewer take less time than waking another thread does.
const LEAST_VERTICES: usize = 10_000;

/// The results are in the order of the items, and each is made by one thread, so the threads leave no trace.
pub fn map<T: Sync, R: Send>(items: &[T], vertices: impl Fn(&T) -> usize, work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    if items.len() > 1 && items.iter().map(vertices).sum::<usize>() >= LEAST_VERTICES {
        items.par_iter().map(&work).collect()
    } else {
        items.iter().map(work).collect()
    }
}
