//! The runs of `bench` in Chrome's trace event format, which Perfetto opens. Each scenario is a track.

use std::time::Duration;

use serde_json::json;

use super::timings::hot_path_name;
use crate::commands::bench::Measurement;
use crate::disk::GENERATOR;

/// Gives the file piece by piece, so that it need not be held whole.
#[derive(Default)]
pub struct Trace {
    tracks: u32,
}

impl Trace {
    pub const END: &str = "\n]}\n";

    pub fn start() -> String {
        let process = json!({"ph": "M", "name": "process_name", "pid": 1, "args": {"name": "simtest bench"}});
        format!("{{\"generator\": \"{GENERATOR}\", \"displayTimeUnit\": \"ms\", \"traceEvents\": [\n{process}")
    }

    /// Every track starts at 0.
    pub fn add(&mut self, scenario: &str, measured: &Measurement) -> String {
        self.tracks += 1;
        let (track, origin) = (self.tracks, measured.spans.first().map(|first| first.start).unwrap_or_default());
        let microseconds = |time: Duration| time.as_nanos() as f64 / 1e3;
        let name = json!({"ph": "M", "name": "thread_name", "pid": 1, "tid": track, "args": {"name": scenario}});
        let slices = measured.spans.iter().map(|span| {
            json!({
                "ph": "X", "name": hot_path_name(span.path), "pid": 1, "tid": track, "args": {"step": span.step},
                "ts": microseconds(span.start - origin), "dur": microseconds(span.length),
            })
        });
        std::iter::once(name).chain(slices).map(|event| format!(",\n{event}")).collect()
    }
}
