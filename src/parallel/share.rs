//! How many of a command's jobs the scenario on this thread may use.

use std::cell::Cell;

thread_local!(static SHARE: Cell<usize> = const { Cell::new(1) });

/// At least 1.
pub fn share() -> usize {
    SHARE.get()
}

pub fn set_share(threads: usize) {
    SHARE.set(threads.max(1));
}
