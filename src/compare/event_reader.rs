//! Reads events off the steps of a run.

use std::collections::BTreeMap;

use crate::capture::{Event, EventKind, Step, whole_of};
use crate::scene::Scene;
use crate::world::{Joint, JointKind};

/// A contact that lapses for fewer steps is chatter.
const STEPS_APART: u32 = 4;

pub struct EventReader<'a> {
    scene: &'a Scene,
    last_touch: BTreeMap<[usize; 2], u32>,
    /// For each joint, the last step at which it was at a limit, and whether it is broken.
    joints: Vec<(Option<u32>, bool)>,
}

impl<'a> EventReader<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene, last_touch: BTreeMap::new(), joints: vec![(None, false); scene.world.joints.len()] }
    }

    /// Steps must come in order.
    pub fn step(&mut self, step: &Step) -> Vec<Event> {
        [self.actions(step.number), self.contacts(step), self.joints(step)].concat()
    }

    pub(super) fn name(&self, body: usize) -> String {
        whole_of(&self.scene.world.bodies[body].name).to_owned()
    }

    fn event(&self, step: u32, kind: EventKind, name: &str, body: usize, other: Option<usize>) -> Event {
        let other = other.map(|other| self.name(other)).unwrap_or_default();
        Event { step, kind, name: name.to_owned(), body: self.name(body), other }
    }

    fn actions(&self, step: u32) -> Vec<Event> {
        let (scene, timeline) = (self.scene, &self.scene.world.timeline);
        let due = timeline[timeline.partition_point(|timed| timed.step + 1 < step)..].iter();
        let described = due.take_while(|timed| timed.step + 1 == step).flat_map(|timed| {
            let bodies = scene.world.bodies_of(&timed.action);
            bodies.into_iter().map(move |body| self.event(step, EventKind::Action, timed.action.word(), body.0, None))
        });
        let mut events: Vec<Event> = described.collect();
        events.dedup();
        events
    }

    fn contacts(&mut self, step: &Step) -> Vec<Event> {
        let mut events = Vec::new();
        for &pair in &step.contacts {
            let kind = match self.last_touch.insert(pair, step.number) {
                None => EventKind::FirstContact,
                Some(last) if step.number - last > STEPS_APART => EventKind::Contact,
                Some(_) => continue,
            };
            events.push(self.event(step.number, kind, "", pair[0], Some(pair[1])));
        }
        events
    }

    fn joints(&mut self, step: &Step) -> Vec<Event> {
        let mut events = Vec::new();
        for (index, (joint, reading)) in self.scene.world.joints.iter().zip(&step.joints).enumerate() {
            let (at_limit, broken) = &mut self.joints[index];
            let kind = if reading.broken {
                (!std::mem::replace(broken, true)).then_some(EventKind::Break)
            } else if is_at_limit(joint, reading.value) {
                let is_new = at_limit.replace(step.number).is_none_or(|last| step.number - last > STEPS_APART);
                (is_new && step.number > 0).then_some(EventKind::Limit)
            } else {
                None
            };
            let to = joint.to.map(|to| to.0);
            events.extend(kind.map(|kind| self.event(step.number, kind, &joint.name, joint.body.0, to)));
        }
        events
    }
}

/// Within 0.1° or 0.5 mm, since a stop gives a little and a joint comes off it within the step.
fn is_at_limit(joint: &Joint, value: f32) -> bool {
    let in_degrees = |limits: Option<[f32; 2]>| (limits.map(|limits| limits.map(f32::to_degrees)), 0.1);
    let (limits, margin) = match joint.kind {
        JointKind::Hinge { limits_rad } | JointKind::Universal { limits_rad: [limits_rad, _], .. } => {
            in_degrees(limits_rad)
        }
        JointKind::Ball { cone_rad, .. } => in_degrees(cone_rad.map(|cone| [f32::NEG_INFINITY, cone])),
        JointKind::Slider { limits_m } | JointKind::Screw { limits_m } => (limits_m, 5e-4),
        JointKind::Fixed => (None, 0.0),
    };
    limits.is_some_and(|[least, most]| value < least + margin || value > most - margin)
}
