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
    let pool = if is_enough { POOL.as_ref() } else { None };
    let Some(pool) = pool else { return items.iter().map(work).collect() };
    let next = AtomicUsize::new(0);
    let results = Vec::from_iter(items.iter().map(|_| OnceLock::new()));
    let drain = || loop {
        let index = next.fetch_add(1, Ordering::Relaxed);
        let Some(item) = items.get(index) else { return };
        _ = results[index].set(work(item));
    };
    // With a parallel iterator this thread would sleep while the others wake, which takes a good part of the time.
    pool.in_place_scope(|scope| {
        for _ in 1..pool.current_num_threads().min(items.len()) {
            scope.spawn(|_| drain());
        }
        drain();
    });
    results.into_iter().filter_map(OnceLock::into_inner).collect()
}
