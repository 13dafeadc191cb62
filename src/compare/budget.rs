//! Holds the work of a run to its budgets.

use crate::capture::{Amount, Count, WorkCounters, WorkCounts};
use crate::diagnostic::Place;
use crate::scene::{Budget, Scene};

#[derive(Debug)]
pub struct Overrun {
    pub count: Count,
    pub place: Place,
    /// The first that is over a limit. Growth is known only at the last.
    pub step: u32,
    pub excess: Excess,
}

#[derive(Debug)]
pub enum Excess {
    Amount { limit: u64, first: u64, worst: Amount },
    Growth { limit_percent: f64, recorded: u64, total: u64 },
}

impl Overrun {
    /// Whether a new golden would leave it as it is.
    pub fn is_absolute(&self) -> bool {
        matches!(self.excess, Excess::Amount { .. })
    }
}

/// The earliest first. `recorded` has the golden's totals. What was not counted is not judged.
pub fn overruns(scene: &Scene, work: &WorkCounters, recorded: &WorkCounts) -> Vec<Overrun> {
    let mut found = Vec::new();
    for budget in &scene.budgets {
        let overrun = |step, excess| Overrun { count: budget.count, place: budget.place.clone(), step, excess };
        if let Some((step, excess)) = over_limit(budget, work) {
            found.push(overrun(step, excess));
        } else if let Some(excess) = over_growth(budget, work, recorded) {
            found.push(overrun(scene.world.steps, excess));
        }
    }
    found.sort_by_key(|overrun| (overrun.step, !overrun.is_absolute()));
    found
}

/// With the first step that is over it.
fn over_limit(budget: &Budget, work: &WorkCounters) -> Option<(u32, Excess)> {
    let limit = budget.most?;
    let counter = work.of(budget.count)?;
    let first = counter.first_over(limit)?;
    Some((first.step, Excess::Amount { limit, first: first.value, worst: counter.most() }))
}

fn over_growth(budget: &Budget, work: &WorkCounters, recorded: &WorkCounts) -> Option<Excess> {
    let limit_percent = budget.growth_percent?;
    let total = work.of(budget.count)?.total;
    let recorded = *recorded.get(budget.count.key())?;
    let has_grown = 100.0 * total.saturating_sub(recorded) as f64 > limit_percent * recorded as f64;
    has_grown.then_some(Excess::Growth { limit_percent, recorded, total })
}
