//! Limits on the work that a run may do.

use crate::capture::Count;
use crate::diagnostic::Place;

#[derive(Debug)]
pub struct Budget {
    pub count: Count,
    /// In any one step or frame.
    pub most: Option<u64>,
    /// Of the whole run's, over the golden's.
    pub growth_percent: Option<f64>,
    pub place: Place,
}
