//! The threads that one run of rapier may use. It gives the same bits on any number.

use std::cell::OnceCell;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::diagnostic::{Diagnostic, Result};
use crate::parallel::{self, STACK_BYTES};
use crate::world::World;

/// With fewer, threads spend more on waiting for each other than they gain.
const BODIES_FOR_A_THREAD: usize = 250;

thread_local!(static ALONE: OnceCell<Option<ThreadPool>> = const { OnceCell::new() });

/// `None` if it is to run on this thread alone.
///
/// rapier uses the rayon pool that it is called from, and else the global one. Handing each step to another thread costs
/// as much as a small step does, so this thread is made a pool of one, for good.
pub fn pool_for(world: &World) -> Result<Option<ThreadPool>> {
    ALONE.with(|alone| {
        _ = alone.get_or_init(|| ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().ok())
    });
    let threads = (world.moving_bodies().len() / BODIES_FOR_A_THREAD).clamp(1, parallel::share());
    if threads == 1 && rayon::current_num_threads() == 1 {
        return Ok(None);
    }
    let pool = ThreadPoolBuilder::new().num_threads(threads).stack_size(STACK_BYTES).build();
    pool.map(Some).map_err(|error| Diagnostic::environment(format!("cannot start a thread: {error}")))
}
