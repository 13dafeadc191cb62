//! Jitter, and the time that a body takes to come to rest.

use super::{Movement, steps_in};
use crate::capture::{Measure, Partner, Symptom};
use crate::math::{Vec3, turn_between};
use crate::scene::{RESTING_DEG_PER_S, RESTING_M_PER_S};
use crate::world::World;

const WINDOW_S: f32 = 0.5;

/// With fewer in a window, it swings or bounces.
const LEAST_REVERSALS: u32 = 4;

/// With more of its way to show for a window, it is going somewhere.
const MOST_HEADWAY: f32 = 0.25;

/// No bounce or tumble reverses a body's jerk at so many steps in a row.
const LEAST_JERK_REVERSALS: u32 = 12;

pub struct RestMeter {
    reaches_m: Vec<f32>,
    window: u32,
    travels: Vec<Travel>,
    vibrations: Vec<Vibration>,
}

/// A shaking from one step to the next, which shows even on top of a body's travel.
#[derive(Clone, Default)]
struct Vibration {
    /// The last two, the older first.
    shifts: [Vec3; 2],
    jerk: Vec3,
    reversals: u32,
    /// Of those reversals.
    least_m: f32,
}

/// A body's way through a window. A move is a shift, and a turn as the metres that it moves the body's far end.
#[derive(Clone, Default)]
struct Travel {
    length_m: f32,
    net: [Vec3; 2],
    last_move: [Vec3; 2],
    reversals: u32,
    /// The jitter of the window before. The last bounces of a ball fill one window, but not two.
    before_m_per_s: f32,
}

impl RestMeter {
    pub fn new(world: &World, reaches_m: Vec<f32>) -> Self {
        Self {
            window: steps_in(world, WINDOW_S, 2 * LEAST_REVERSALS),
            travels: vec![Travel::default(); reaches_m.len()],
            vibrations: vec![Vibration::default(); reaches_m.len()],
            reaches_m,
        }
    }

    pub fn step(&mut self, movement: &Movement, symptoms: &mut Vec<Symptom>) {
        let rate = movement.world.steps_per_s;
        let ends_window = movement.number.is_multiple_of(self.window);
        for body in movement.free_bodies() {
            let mut note = |measure, value: f32| {
                if value > 0.0 {
                    symptoms.push(Symptom { measure, value, body, partner: Partner::None });
                }
            };
            let [from, to] = movement.poses[body];
            let (shift, turn) = (to.translation - from.translation, turn_between(from.rotation, to.rotation));
            if shift.length() * rate > RESTING_M_PER_S || turn.length().to_degrees() * rate > RESTING_DEG_PER_S {
                note(Measure::TimeToRest, movement.number as f32 / rate);
            }
            // Rounding alone may shake it by the last bit of its position.
            let rounding_m = 2.0 * f32::EPSILON * to.translation.abs().max_element();
            note(Measure::Jitter, (self.vibrations[body].add(shift) - rounding_m) * rate);
            let travel = &mut self.travels[body];
            travel.add([shift, turn * self.reaches_m[body]]);
            if ends_window {
                let jitter = if travel.goes_to_and_fro() { travel.length_m * rate / self.window as f32 } else { 0.0 };
                note(Measure::Jitter, jitter.min(travel.before_m_per_s));
                *travel = Travel { last_move: travel.last_move, before_m_per_s: jitter, ..Travel::default() };
            }
        }
    }
}

impl Travel {
    fn add(&mut self, moved: [Vec3; 2]) {
        if moved == [Vec3::ZERO; 2] {
            return;
        }
        self.length_m += dot(moved, moved).sqrt();
        self.net = [self.net[0] + moved[0], self.net[1] + moved[1]];
        self.reversals += u32::from(dot(self.last_move, moved) < 0.0);
        self.last_move = moved;
    }

    fn goes_to_and_fro(&self) -> bool {
        self.reversals >= LEAST_REVERSALS && dot(self.net, self.net).sqrt() < MOST_HEADWAY * self.length_m
    }
}

impl Vibration {
    /// Gives how far it goes to or fro in a step, once it has done so for long enough.
    fn add(&mut self, shift: Vec3) -> f32 {
        let jerk = shift - 2.0 * self.shifts[1] + self.shifts[0];
        let has_reversed = jerk.dot(self.jerk) < -0.9 * jerk.length() * self.jerk.length();
        (self.shifts, self.jerk) = ([self.shifts[1], shift], jerk);
        if !has_reversed {
            self.reversals = 0;
            return 0.0;
        }
        let swing_m = jerk.length() / 4.0;
        self.least_m = if self.reversals == 0 { swing_m } else { self.least_m.min(swing_m) };
        self.reversals = (self.reversals + 1) % LEAST_JERK_REVERSALS;
        if self.reversals == 0 { self.least_m } else { 0.0 }
    }
}

fn dot(a: [Vec3; 2], b: [Vec3; 2]) -> f32 {
    a[0].dot(b[0]) + a[1].dot(b[1])
}
