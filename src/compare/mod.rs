//! Compares two captures, and says what differs first and who is to blame.
//! Pure: it knows nothing of files or the GPU. A difference is a result, not an error.

mod blame;
mod budget;
mod cause;
mod draw_list;
mod event_reader;
mod events;
mod expectations;
mod frame;
mod hidden;
mod near_miss;
mod pictures;
mod pixels;
mod plot;
mod repeats;
mod series;
mod share;
mod trajectory;
mod verdict;

pub use budget::{Excess, Overrun, overruns};
pub use cause::{Cause, Stage};
pub use draw_list::{Change, DrawChange};
pub use event_reader::EventReader;
pub use events::{Circumstances, EventLog};
pub use expectations::{ExpectationJudge, Met, Observation, Unmet, value_of};
pub use frame::{FrameDifference, FrameFault, FrameRule, Judgement, Picture};
pub use hidden::Hidden;
pub use near_miss::NearMiss;
pub use pixels::{ACROSS_ADAPTERS, LEAST_PIXELS_FOR_A_MEAN, Measured, PixelDifference, Region, THRESHOLDS, around};
pub use plot::Plot;
pub use repeats::{Flake, RunDifference};
pub use series::{Mismatch, MismatchKind, SeriesDifference, SeriesJudge, ValuePlot};
pub use trajectory::{Deviation, Divergence, TrajectoryDifference, TrajectoryJudge, recorded_poses};
pub use verdict::{Redrawn, Verdict, stage_of};
