//! A replay as a script, which is all that a page opened from a file may fetch.

use serde_json::{Value, json};

use crate::capture::EventKind;
use crate::disk::GENERATOR;
use crate::replay::{Marks, Replay};
use crate::report::divergence::describe;
use crate::report::grade::symptom;
use crate::report::words::counted;

pub fn replay(replay: &Replay) -> String {
    let Marks { events, cut, health } = &replay.marks;
    let mark = |lane: &str, step: u32, words: String, body: &str| json!({"lane": lane, "step": step, "words": words, "body": body});
    let events = events.iter().map(|event| mark(lane_of(event.kind), event.step, describe(event), &event.body));
    let health =
        health.iter().map(|(measure, worst)| mark("health", worst.step, symptom(*measure, worst), &worst.body));
    let marks = Value::from_iter(events.chain(health));
    let cut = json!(cut.map(|(count, step)| {
        format!("There are too many events to mark: {} left out, from step {step} on.", counted(count, "event"))
    }));
    let data = serde_json::to_string(replay).expect("it is plain data");
    format!("// generator: {GENERATOR}\ndocument.currentScript.detail = {{...{data}, marks: {marks}, cut: {cut}}};\n")
}

fn lane_of(kind: EventKind) -> &'static str {
    match kind {
        EventKind::Action => "actions",
        EventKind::Break => "breaks",
        EventKind::Limit => "limits",
        EventKind::FirstContact | EventKind::Contact => "contacts",
    }
}
