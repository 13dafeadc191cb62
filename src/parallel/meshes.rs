//! Spreads the work on a frame's meshes over the cores, when there is enough of it.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, OnceLock};

/// Fewer take less time than waking another thread does.
const LEAST_VERTICES: usize = 10_000;

/// Not the current one, which the physics has made a pool of one. `None` if no thread can be started.
static POOL: LazyLock<Option<rayon::ThreadPool>> = LazyLock::new(|| rayon::ThreadPoolBuilder::new().build().ok());

/// The results are in the order of the items, and each is made by one thread, so the threads leave no trace.
pub fn map<T, R>(items: &[T], vertices: impl Fn(&T) -> usize, work: impl Fn(&T) -> R + Sync) -> Vec<R>
where
    T: Sync,
    R: Send + Sync,
{
    let is_enough = items.len() > 1 && items.iter().map(vertices).sum::<usize>() >= LEAST_VERTICES;
    let Some(pool) = is_enough.then(|| POOL.as_ref()).flatten() else { return items.iter().map(work).collect() };
    let (next, results) = (AtomicUsize::new(0), Vec::from_iter(items.iter().map(|_| OnceLock::new())));
    let drain = || {
        let claims = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        claims.take_while(|&index| index < items.len()).for_each(|index| _ = results[index].set(work(&items[index])));
    };
    // With a parallel iterator this thread would sleep while the others wake, which takes a good part of the time.
    pool.in_place_scope(|scope| {
        (1..pool.current_num_threads().min(items.len())).for_each(|_| scope.spawn(|_| drain()));
        drain();
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
