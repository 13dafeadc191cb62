//! The step and the frame: `cargo bench`.

use std::time::Duration;

use criterion::{BatchSize, Criterion, SamplingMode, Throughput, criterion_group, criterion_main};
use simtest::Workload;

fn doors() -> Workload {
    Workload::new("scenarios/doors.yaml", include_str!("../scenarios/doors.yaml"))
}

/// Boxes in columns of five, which tumble on to a floor under one light.
fn pile(boxes: u32) -> Workload {
    let entities = (0..boxes).map(|n| {
        let (column, tilt) = (n / 5, n * 37 % 60);
        let position = [(column % 15 * 2) as f32, 0.6 + (n % 5) as f32 * 0.9, (column / 15 * 2) as f32];
        format!("  box{n}: {{shape: {{box: [0.5, 0.5, 0.5]}}, mass: 1, position: {position:?}, rotation: [{tilt}, 0, 20]}}\n")
    });
    let stage = "
steps: 120
lights: {sun: {type: directional, direction: [0.3, -1, 0.4]}}
cameras: {main: {position: [4, 4, 8], look_at: [4, 1.5, 0]}}
entities:
  floor: {shape: {box: [200, 1, 200]}, position: [0, -0.5, 0]}
";
    Workload::new("pile.yaml", &format!("{stage}{}", entities.collect::<String>()))
}

/// Steps differ in cost, so a sample is a whole scenario and the throughput is steps a second.
fn step(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("step");
    group.sampling_mode(SamplingMode::Flat);
    for (name, workload) in [("doors", doors()), ("1000 boxes", pile(1000))] {
        let steps = workload.steps();
        group.throughput(Throughput::Elements(steps.into())).bench_function(name, |bencher| {
            bencher.iter_batched_ref(
                || workload.stepper(),
                |step| (0..steps).for_each(|_| step()),
                BatchSize::PerIteration,
            );
        });
    }
}

fn frame(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("frame");
    group.sampling_mode(SamplingMode::Flat);
    for (name, workload, step) in [("doors", doors(), 86), ("25 boxes", pile(25), 0)] {
        let mut paint = workload.painter(step);
        group.bench_function(name, |bencher| bencher.iter(&mut paint));
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default().sample_size(15).warm_up_time(Duration::from_secs(1));
    targets = step, frame
}
criterion_main!(benches);
