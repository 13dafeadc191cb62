//! Keeps the events of a run, and finds those that explain a divergence.

use std::collections::BTreeSet;

use super::event_reader::EventReader;
use super::trajectory::Divergence;
use crate::capture::{Event, Step};
use crate::scene::Scene;

/// A golden keeps so many, which for a pile of 1,000 boxes is 200 KB.
const MOST_KEPT: usize = 5_000;
/// A body that is stopped short of a surface gets its impulse a step later.
const NEAR_STEPS: u32 = 1;

pub struct EventLog<'a> {
    reader: EventReader<'a>,
    /// The first [`MOST_KEPT`].
    pub kept: Vec<Event>,
    /// Those about the step at which the run left its golden, or about the latest while it has not.
    near: Vec<Event>,
    /// The pairs in contact at that step.
    touching: Vec<[usize; 2]>,
}

/// What went on with the first bodies to leave their paths, as they did.
#[derive(Debug, Default, PartialEq)]
pub struct Circumstances {
    /// Each with the nearest step at which the golden has the same, if it keeps events that far.
    pub events: Vec<(Event, Option<Option<u32>>)>,
    /// What the golden has there and this run has not, each with the nearest step at which it does.
    pub missed: Vec<(Event, Option<u32>)>,
    /// Each culprit, and what it was in contact with.
    pub touching: Vec<[String; 2]>,
    /// The step at which the golden's events were cut off, if that is too early for them to be compared.
    pub golden_cut_at: Option<u32>,
    /// Likewise of this run's, whenever that is.
    pub run_cut_at: Option<u32>,
}

impl<'a> EventLog<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self { reader: EventReader::new(scene), kept: Vec::new(), near: Vec::new(), touching: Vec::new() }
    }

    /// `left_at` is the first step that differs from the golden, once there is one.
    pub fn step(&mut self, step: &Step, left_at: Option<u32>) {
        let events = self.reader.step(step);
        let centre = left_at.unwrap_or(step.number);
        self.near.extend(events.iter().filter(|event| event.step <= centre + NEAR_STEPS).cloned());
        self.near.retain(|event| event.step + NEAR_STEPS >= centre);
        if centre == step.number {
            self.touching.clone_from(&step.contacts);
        }
        self.kept.extend(events.into_iter().take(MOST_KEPT - self.kept.len()));
    }

    /// `recorded` are the golden's events, if it has any record of them.
    pub fn explain(&self, divergence: &Divergence, recorded: Option<&[Event]>) -> Circumstances {
        let step = divergence.step;
        let culprits: BTreeSet<&str> = divergence.first.iter().map(String::as_str).collect();
        let is_culprit = |name: &str| culprits.contains(name);
        let cut_at = |all: &[Event]| all.get(MOST_KEPT - 1).map(|last| last.step);
        let golden_cut_at = recorded.and_then(cut_at).filter(|&cut| cut <= step + NEAR_STEPS);
        let recorded = recorded.filter(|_| golden_cut_at.is_none());
        let concerns = |event: &&Event| is_culprit(&event.body) || is_culprit(&event.other);
        let nearest = |event: &Event, among: &[Event]| {
            let steps = among.iter().filter(|other| other.is_like(event)).map(|other| other.step);
            steps.min_by_key(|step| step.abs_diff(event.step))
        };
        let mut found = Circumstances { golden_cut_at, run_cut_at: cut_at(&self.kept), ..Circumstances::default() };
        for reach in 0..=NEAR_STEPS {
            let is_near = |event: &&Event| event.step.abs_diff(step) <= reach;
            let ours = self.near.iter().filter(concerns).filter(is_near);
            found.events = ours.map(|event| (event.clone(), recorded.map(|all| nearest(event, all)))).collect();
            let theirs = recorded.into_iter().flatten().filter(concerns).filter(is_near);
            let missed = theirs.filter(|event| !found.events.iter().any(|(own, _)| own.is_like(event)));
            found.missed = missed.map(|event| (event.clone(), nearest(event, &self.kept))).collect();
            if !found.events.is_empty() || !found.missed.is_empty() {
                break;
            }
        }
        // What the golden does not have there is the likelier cause.
        found.events.sort_by_key(|(event, recorded)| (*recorded == Some(Some(event.step)), event.kind));
        let pairs =
            self.touching.iter().flat_map(|&[a, b]| [[a, b], [b, a]]).map(|pair| pair.map(|n| self.reader.name(n)));
        found.touching = pairs.filter(|[own, _]| is_culprit(own)).collect();
        found
    }
}
