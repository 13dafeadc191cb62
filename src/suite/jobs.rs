//! Runs scenarios side by side, and hands over their results in order.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;

use crate::diagnostic::{Diagnostic, Result};
use crate::parallel::{self, STACK_BYTES};

/// A panic becomes an error about whatever has this name.
pub fn contained<T>(name: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(bug(name)))
}

pub fn bug(name: &str) -> Diagnostic {
    Diagnostic::environment(format!("simtest itself failed while running `{name}`"))
        .help("this is a bug; please report it with the scenario")
}

/// `take` is given `None` for an item whose work panicked. With one job, no work goes on beside it, so that reporting
/// on one scenario adds nothing to the time and memory of the next.
pub fn in_order<T: Sync, R: Send>(
    cases: &[T],
    jobs: NonZeroUsize,
    work: impl Fn(&T) -> R + Sync,
    mut take: impl FnMut(&T, Option<R>),
) {
    let batches = cases.chunks(if jobs.get() == 1 { 1 } else { usize::MAX });
    batches.for_each(|batch| side_by_side(batch, jobs, &work, &mut take));
}

fn side_by_side<T: Sync, R: Send>(
    cases: &[T],
    jobs: NonZeroUsize,
    work: impl Fn(&T) -> R + Sync,
    mut take: impl FnMut(&T, Option<R>),
) {
    let next = AtomicUsize::new(0);
    let claim = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < cases.len());
    let (finished, results) = mpsc::channel();
    let workers = jobs.get().min(cases.len());
    let worker = |finished: mpsc::Sender<_>| {
        parallel::set_share(jobs.get() / workers);
        while let Some(index) = claim() {
            let result = catch_unwind(AssertUnwindSafe(|| work(&cases[index]))).ok();
            drop(finished.send((index, result)));
        }
    };
    std::thread::scope(|scope| {
        for finished in std::iter::repeat_n(finished, workers) {
            let spare = finished.clone();
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            if thread.spawn_scoped(scope, move || worker(finished)).is_err() {
                worker(spare);
            }
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                take(&cases[due], result);
                due += 1;
            }
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_come_in_order_and_a_panic_stops_no_other() {
        let (c_started, gate) = mpsc::channel();
        let gate = std::sync::Mutex::new(gate);
        let work = |name: &&str| match *name {
            "a" => gate.lock().unwrap().recv().unwrap(),
            "b" => panic!("planted"),
            _ => c_started.send(()).unwrap(),
        };
        let mut seen = Vec::new();
        in_order(&["a", "b", "c"], 2.try_into().unwrap(), work, |name, result| seen.push((*name, result.is_some())));
        assert_eq!(seen, [("a", true), ("b", false), ("c", true)]);
    }

    #[test]
    fn a_panic_is_an_error_about_its_scenario() {
        assert_eq!(contained::<()>("a", || panic!("planted")), Err(bug("a")));
    }

    #[test]
    fn with_one_job_no_work_starts_until_the_last_result_has_been_taken() {
        let started = AtomicUsize::new(0);
        in_order(
            &[1, 2, 3],
            NonZeroUsize::MIN,
            |_| started.fetch_add(1, Ordering::Relaxed),
            |&number, _| {
                std::thread::sleep(std::time::Duration::from_millis(10));
                assert_eq!(started.load(Ordering::Relaxed), number);
            },
        );
    }
}
