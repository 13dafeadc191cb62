//! Runs whole simulations side by side, no more at once than all its callers together have jobs.
//!
//! They get threads of their own, since rapier would take a shared pool's for each of them, and wait for those that are busy.

use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::sync::{Condvar, Mutex, PoisonError};

use super::STACK_BYTES;

pub struct Permits {
    free: Mutex<usize>,
    freed: Condvar,
}

struct Permit<'a>(&'a Permits);

impl Permits {
    pub fn new(jobs: NonZeroUsize) -> Self {
        Self { free: Mutex::new(jobs.get()), freed: Condvar::new() }
    }

    /// The results are in the order of the items.
    pub fn map<R: Send>(
        &self,
        items: impl Iterator<Item = usize>,
        work: impl Fn(usize) -> R + Sync,
    ) -> std::io::Result<Vec<R>> {
        std::thread::scope(|scope| {
            let mut threads = Vec::new();
            for item in items {
                let (permit, work) = (self.take(), &work);
                let permitted = move || {
                    let _permit = permit;
                    work(item)
                };
                threads.push(std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, permitted)?);
            }
            Ok(threads.into_iter().map(|thread| thread.join().unwrap_or_else(|panic| resume_unwind(panic))).collect())
        })
    }

    fn take(&self) -> Permit<'_> {
        let free = self.free.lock().unwrap_or_else(PoisonError::into_inner);
        *self.freed.wait_while(free, |free| *free == 0).unwrap_or_else(PoisonError::into_inner) -= 1;
        Permit(self)
    }
}

impl Drop for Permit<'_> {
    fn drop(&mut self) {
        *self.0.free.lock().unwrap_or_else(PoisonError::into_inner) += 1;
        self.0.freed.notify_one();
    }
}
