//! Energy that nothing put in.
//!
//! Bodies trade energy when they touch or are jointed, so it is added up over each island of them, one window at a time.
//! What an action, a motor, a character or a kinematic body puts in cannot be told from poses, so a window in which one
//! drives an island is passed over.

use std::collections::VecDeque;

use super::{Movement, steps_in};
use crate::capture::{Measure, Partner, Symptom};
use crate::diagnostic::Result;
use crate::math::{Islands, Pose, turn_between};
use crate::world::{Action, BodyId, Inertia, World};

const WINDOW_S: f32 = 0.25;

/// A step with a bounce in it shows less speed than the body had, so an island's energy is the most of so many steps.
const STEPS_AT_A_BORDER: usize = 4;

/// Speeds are differences of rounded positions, so this share of the kinetic energy proves nothing.
const SHARE_OF_ROUNDING: f64 = 0.002;

pub struct EnergyMeter {
    inertias: Vec<Option<Inertia>>,
    window: u32,
    /// For each body, the last step at which something drives it.
    driven_until: Vec<u32>,
    /// Each body's joules at the last few steps, and at those with which the window began.
    recent: VecDeque<Vec<f64>>,
    at_start: VecDeque<Vec<f64>>,
    first_step: u32,
    /// Since the first of those, and since the first of the recent ones that will start the next window.
    islands: Islands,
    next_islands: Islands,
    /// What each has gained and not lost again.
    gained_j_per_kg: Vec<f64>,
}

impl EnergyMeter {
    pub fn new(world: &World) -> Result<Self> {
        let bodies = world.moving_bodies().len();
        let mut driven_until = vec![0; bodies];
        for joint in world.joints.iter().filter(|joint| joint.motor.is_some()) {
            if let Some(until) = driven_until.get_mut(joint.body.0) {
                *until = u32::MAX;
            }
        }
        Ok(Self {
            inertias: (0..bodies).map(|body| world.inertia_of(BodyId(body))).collect::<Result<_>>()?,
            window: steps_in(world, WINDOW_S, 2 * STEPS_AT_A_BORDER as u32),
            driven_until,
            recent: VecDeque::new(),
            at_start: VecDeque::new(),
            first_step: 0,
            islands: Islands::new(bodies),
            next_islands: Islands::new(bodies),
            gained_j_per_kg: vec![0.0; bodies],
        })
    }

    /// Of an action that is done before step `number`.
    pub fn follow(&mut self, world: &World, number: u32, action: &Action) {
        let until = match action {
            Action::Force { until, .. } => until.saturating_add(1),
            Action::Motor { .. } => u32::MAX,
            _ => number + 1,
        };
        for body in world.bodies_of(action) {
            if let Some(own) = self.driven_until.get_mut(body.0) {
                *own = until.max(*own);
            }
        }
    }

    pub fn step(&mut self, movement: &Movement, neighbours: &[[usize; 2]], symptoms: &mut Vec<Symptom>) {
        // Step 0 has no speeds.
        let Some(since_start) = movement.number.checked_sub(1) else { return };
        let (joules, kinetic) = self.joules(movement);
        self.recent.push_back(joules);
        if self.recent.len() > STEPS_AT_A_BORDER {
            self.recent.pop_front();
        }
        let place = since_start % self.window;
        self.link(movement, neighbours, (place as usize) < STEPS_AT_A_BORDER);
        if place as usize + 1 != STEPS_AT_A_BORDER && movement.number != movement.world.steps {
            return;
        }
        if !self.at_start.is_empty() {
            self.end_window(movement, &kinetic, symptoms);
        }
        self.at_start.clone_from(&self.recent);
        self.first_step = movement.number + 1 - self.recent.len() as u32;
        self.islands = std::mem::replace(&mut self.next_islands, Islands::new(movement.poses.len()));
    }

    /// Each body's energy midway through the step, and the kinetic part of that.
    fn joules(&mut self, movement: &Movement) -> (Vec<f64>, Vec<f64>) {
        let world = movement.world;
        let mut all = vec![0.0; movement.poses.len()];
        let mut kinetic = vec![0.0; all.len()];
        let mut is_free = vec![false; all.len()];
        for body in movement.free_bodies() {
            let (Some(mass), Some(inertia)) = (world.bodies[body].mass(), self.inertias[body]) else { continue };
            let [from, to] = movement.poses[body]
                .map(|pose| pose.translation.as_dvec3() + (pose.rotation * inertia.centre).as_dvec3());
            let (kg, rate) = (f64::from(mass.kg), f64::from(world.steps_per_s));
            let weighing_kg = if mass.restraints.is_weightless { 0.0 } else { kg };
            kinetic[body] =
                (kg * from.distance_squared(to) + turning(movement.poses[body], inertia)) * rate * rate / 2.0;
            all[body] = kinetic[body] - weighing_kg * world.gravity_m_per_s2.as_dvec3().dot(from.midpoint(to));
            is_free[body] = true;
        }
        for (joint, reading) in world.joints.iter().zip(&movement.joints) {
            let (Some(spring), Some(joules)) = (joint.spring, all.get_mut(joint.body.0)) else { continue };
            let value = if joint.kind.slides() { reading.value } else { reading.value.to_radians() };
            *joules += f64::from(spring.stiffness * (value - spring.rest) * (value - spring.rest) / 2.0);
        }
        for (body, until) in self.driven_until.iter_mut().enumerate() {
            if movement.was_put[body] || movement.is_gone[body] || (!is_free[body] && movement.has_moved(BodyId(body)))
            {
                *until = movement.number.max(*until);
            }
        }
        (all, kinetic)
    }

    fn link(&mut self, movement: &Movement, neighbours: &[[usize; 2]], is_at_border: bool) {
        let pins =
            movement.world.flexibles.iter().flat_map(|own| own.pins.iter().map(|&(at, to)| (own.particles[at], to)));
        let ties = movement.world.joints.iter().map(|joint| (joint.body, joint.to)).chain(pins);
        let ties = ties
            .filter_map(|(a, b)| Some([a.0, b?.0]))
            .filter(|pair| pair.iter().all(|&body| body < movement.poses.len()));
        for pair in neighbours.iter().copied().chain(ties) {
            self.islands.join(pair);
            if is_at_border {
                self.next_islands.join(pair);
            }
        }
    }

    fn end_window(&mut self, movement: &Movement, kinetic: &[f64], symptoms: &mut Vec<Symptom>) {
        for island in self.islands.members() {
            if island.iter().any(|&body| self.driven_until[body] >= self.first_step) {
                island.iter().for_each(|&body| self.gained_j_per_kg[body] = 0.0);
                continue;
            }
            let sum = |joules: &[f64]| island.iter().map(|&body| joules[body]).sum::<f64>();
            let most = |steps: &VecDeque<Vec<f64>>| steps.iter().map(|joules| sum(joules)).fold(f64::MIN, f64::max);
            let kg_of = |body: usize| movement.world.bodies[body].mass().map(|mass| f64::from(mass.kg));
            let kg: f64 = island.iter().filter_map(|&body| kg_of(body)).sum();
            let change = (most(&self.recent) - most(&self.at_start)) / kg;
            let rounding = SHARE_OF_ROUNDING * sum(kinetic) / kg;
            for &body in island.iter().filter(|&&body| kg_of(body).is_some()) {
                let gained = &mut self.gained_j_per_kg[body];
                *gained = (*gained + change).max(0.0);
                let value = (*gained - rounding) as f32;
                if value > 0.0 {
                    symptoms.push(Symptom { measure: Measure::Energy, value, body, partner: Partner::None });
                }
            }
        }
    }
}

/// The moment of inertia about the axis of a turn, times the square of its angle.
fn turning([from, to]: [Pose; 2], inertia: Inertia) -> f64 {
    let turn = inertia.axes.conjugate() * turn_between(from.rotation, to.rotation);
    (turn * turn).dot(inertia.moments_kg_m2).into()
}
