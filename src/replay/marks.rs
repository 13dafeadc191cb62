//! What happened during a run, for its timeline: its events, and the worst moment of each measure of health.

use std::collections::BTreeSet;

use super::Focus;
use crate::capture::{Event, EventKind, Measure, Step};
use crate::compare::EventReader;
use crate::diagnostic::Result;
use crate::grade::{Finding, Health};
use crate::probe::HealthMeter;
use crate::scene::Scene;

/// Of the contacts of bodies that are not to blame, and again of all other events.
const MOST_EVENTS: usize = 5_000;
/// When a whole pile is to blame, its contacts would use up the room for all other events.
const MOST_BLAMED: usize = 8;
/// Below this, in any measure's unit, it is rounding.
const LEAST_SYMPTOM: f32 = 1e-3;

#[derive(Debug, Default)]
pub struct Marks {
    pub events: Vec<Event>,
    /// How many events are left out, and the step of the first.
    pub cut: Option<(usize, u32)>,
    pub health: Vec<(Measure, Finding)>,
}

pub struct MarkCollector<'a> {
    scene: &'a Scene,
    blamed: BTreeSet<&'a str>,
    reader: EventReader<'a>,
    meter: HealthMeter<'a>,
    health: Health,
    /// How many more contacts of bodies that are not to blame can be kept.
    room_for_contacts: usize,
    /// The same, of all other events.
    room_for_others: usize,
    marks: Marks,
}

impl<'a> MarkCollector<'a> {
    pub fn new(scene: &'a Scene, focus: &'a Focus) -> Result<Self> {
        Ok(Self {
            scene,
            blamed: focus.entities.iter().take(MOST_BLAMED).map(String::as_str).collect(),
            reader: EventReader::new(scene),
            meter: HealthMeter::new(&scene.world)?,
            health: Health::new(scene.world.moving_bodies().len()),
            room_for_contacts: MOST_EVENTS,
            room_for_others: MOST_EVENTS,
            marks: Marks::default(),
        })
    }

    pub fn add(&mut self, step: &Step) {
        self.health.add(step.number, &self.meter.step(step.number, &step.poses, &step.gone));
        for event in self.reader.step(step) {
            let is_contact = matches!(event.kind, EventKind::FirstContact | EventKind::Contact);
            let is_of_blamed = self.blamed.contains(&*event.body) || self.blamed.contains(&*event.other);
            let room =
                if is_contact && !is_of_blamed { &mut self.room_for_contacts } else { &mut self.room_for_others };
            if *room == 0 {
                self.marks.cut.get_or_insert((0, event.step)).0 += 1;
            } else {
                *room -= 1;
                self.marks.events.push(event);
            }
        }
    }

    pub fn finish(mut self) -> Marks {
        let bodies = Vec::from_iter(0..self.scene.world.moving_bodies().len());
        for measure in Measure::ALL {
            let worst = self.health.finding(&self.scene.world, measure, &bodies);
            self.marks.health.extend(worst.filter(|worst| worst.value >= LEAST_SYMPTOM).map(|worst| (measure, worst)));
        }
        self.marks
    }
}
