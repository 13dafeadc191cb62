//! `cargo bench` times each hot path with criterion, and then each target beside its baseline.
//! `cargo bench --bench hot_paths -- --ratios [NAME…]` interleaves the two sides of the targets, and gives their ratios.

mod project;
mod ratios;
mod release;
mod scalar;
mod scenes;
mod targets;

use std::cell::LazyCell;
use std::path::Path;
use std::process::ExitCode;
use std::time::Duration;

use criterion::{Criterion, SamplingMode};
use simtest::Workload;

/// Bundled scenarios, each with the paths that it has plenty of work for.
const PATHS: [(&str, &[&str]); 6] = [
    ("hpl1", &["load", "import"]),
    ("crates", &["physics", "broad_phase", "narrow_phase", "solver"]),
    ("stairs", &["characters"]),
    ("miner", &["pose", "skinning", "compare"]),
    ("doors", &["shadow_volumes", "culling", "gpu_setup", "draw", "ambient", "stencil", "lighting", "readback"]),
    ("pond", &["blending"]),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments.iter().any(|argument| argument == "--ratios") {
        return ratios::print(&Vec::from_iter(arguments.into_iter().filter(|argument| !argument.starts_with('-'))));
    }
    let criterion = Criterion::default().sample_size(10).warm_up_time(Duration::from_secs(1));
    let mut criterion = criterion.measurement_time(Duration::from_secs(3)).configure_from_args();
    for (scenario, paths) in PATHS {
        let workload = LazyCell::new(|| Workload::open(Path::new(&format!("scenarios/{scenario}.yaml"))));
        paths.iter().for_each(|path| time(&mut criterion, path, scenario, || workload.time_of(path)));
    }
    for target in targets::ALL {
        let mut race = None;
        for (side, name) in ["simtest", target.baseline].into_iter().enumerate() {
            time(&mut criterion, target.name, name, || race.get_or_insert_with(target.set_up).sides[side]().time);
        }
    }
    criterion.final_summary();
    ExitCode::SUCCESS
}

fn time(criterion: &mut Criterion, group: &str, name: &str, mut once: impl FnMut() -> Duration) {
    let (mut group, mut is_warm) = (criterion.benchmark_group(group), false);
    group.sampling_mode(SamplingMode::Flat).bench_function(name, |bencher| {
        if !std::mem::replace(&mut is_warm, true) {
            once();
        }
        bencher.iter_custom(|times| (0..times).map(|_| once()).sum());
    });
}
