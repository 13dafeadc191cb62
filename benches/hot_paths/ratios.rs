//! Times the two sides of each target in turns, so that what slows the machine slows both.

use std::process::ExitCode;
use std::time::{Duration, Instant};

use crate::project::Cost;
use crate::targets::{self, Target};

const LEAST_ROUNDS: usize = 9;
const LEAST_TIME: Duration = Duration::from_secs(10);

/// Of the targets that have one of these in their names, or of all. It fails if any is missed.
pub fn print(names: &[String]) -> ExitCode {
    let is_wanted = |target: &&Target| names.is_empty() || names.iter().any(|name| target.name.contains(name));
    println!("{:<16}{:>11}{:>11}{:>8}{:>16}{:>9}", "", "ms", "baseline", "ratio", "quartiles", "target");
    let missed = targets::ALL.iter().filter(is_wanted).filter(|target| !measure(target)).count();
    ExitCode::from(u8::from(missed > 0))
}

fn measure(target: &Target) -> bool {
    let mut race = (target.set_up)();
    race.sides.iter_mut().for_each(|side| _ = side());
    let (start, mut rounds) = (Instant::now(), Vec::<[Cost; 2]>::new());
    while rounds.len() < LEAST_ROUNDS || start.elapsed() < LEAST_TIME {
        let first = rounds.len() % 2;
        let mut round = [race.sides[first](), race.sides[1 - first]()];
        round.rotate_left(first);
        rounds.push(round);
    }
    let quartiles = |value: &dyn Fn(&[Cost; 2]) -> f64| {
        let mut values: Vec<f64> = rounds.iter().map(value).collect();
        values.sort_by(f64::total_cmp);
        [1, 2, 3].map(|quarter| values[quarter * (values.len() - 1) / 4])
    };
    let [low, ratio, high] = quartiles(&|[ours, theirs]| ours.time.div_duration_f64(theirs.time));
    let [ours, theirs] = [0, 1].map(|side| quartiles(&|round| round[side].time.as_secs_f64() * 1e3)[1]);
    let [ours_mb, theirs_mb] = [0, 1].map(|side| quartiles(&|round| round[side].megabytes)[1]);
    let memory =
        if ours_mb * theirs_mb > 0.0 { format!("  {ours_mb:.0} MB beside {theirs_mb:.0}") } else { String::new() };
    let holds = ratio <= target.most;
    println!(
        "{:<16}{ours:>11.2}{theirs:>11.2}{ratio:>8.3}{:>16}{:>9.3}  {}{memory}{}",
        target.name,
        format!("{low:.3} {high:.3}"),
        target.most,
        if holds { "holds" } else { "MISSED" },
        race.note,
    );
    holds
}
