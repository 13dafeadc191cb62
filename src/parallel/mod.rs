//! Spreads work over threads, in ways that leave no trace in its results.

mod meshes;
mod permits;
mod share;

pub use self::meshes::map;
pub use self::permits::Permits;
pub use self::share::{set_share, share};

/// As much as a main thread has, which is what the solver's and the parser's recursion expects.
pub const STACK_BYTES: usize = 8 << 20;
