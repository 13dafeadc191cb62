//! Which scenarios there are, where each one's golden and output belong, and which of them are due.
//! Knows nothing of what is then done with them.

pub mod assets;
mod case;
#[cfg(feature = "cli")]
mod file_events;
pub mod jobs;
mod moves;
mod narrow;
mod orphans;
mod select;
#[cfg(feature = "cli")]
mod watch;

pub use self::case::{Case, Folders, Move, SCENARIOS, adapter_of};
#[cfg(feature = "cli")]
pub use self::file_events::Backend;
pub use self::moves::note_moves;
pub use self::narrow::{Shard, affected, filter, filter_by_name};
pub use self::orphans::{Orphan, orphans, prune};
pub use self::select::{files, out_root, select, select_file, select_named};
#[cfg(feature = "cli")]
pub use self::watch::{Query, Round, Watcher};
