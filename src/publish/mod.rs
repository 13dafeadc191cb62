//! Puts reports into a run's output folder, and reads them back. Knows nothing of what they say.

pub mod ci;
mod conformance;
mod files;
mod gather;
mod merge;
mod roll;
mod trace;

pub use self::conformance::{conformance, scorecard, withdraw_conformance};
pub use self::files::{bench, comparison, metrics, read_entry, scenario, suite, test, unfinished};
pub use self::merge::{Merged, merge};
pub use self::roll::Roll;
pub use self::trace::TraceFile;
