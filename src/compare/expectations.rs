//! Holds a run to what its scenario expects, one step at a time.

use crate::capture::{Measure, Partner, Step, whole_of};
use crate::diagnostic::Place;
use crate::math::{Vec3, angle_between_rad, heading_rad};
use crate::scene::{
    BodyValue, Claim, Expectation, JointValue, Quantity, RESTING_DEG_PER_S, RESTING_M_PER_S, Scene, TOUCHING_M,
    VALUES_PREFIX,
};
use crate::world::{BodyId, JointId};

/// A turn that ends this near to a heading has reached it.
const HEADING_ROUNDING_DEG: f32 = 1e-3;

/// An expectation that did not hold.
#[derive(Debug)]
pub struct Unmet {
    pub expectation: Expectation,
    /// Where it first failed or, for what never happened, where it came nearest.
    pub first: Observation,
    /// Where it failed by most.
    pub worst: Observation,
    /// The step at which it was known to fail. For what never happened, that is the last at which it might have.
    pub failed_at: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Observation {
    pub step: u32,
    /// NaN for a body that is gone, or for a value that the engine has not given.
    pub value: f32,
    /// The joint that it was made on, if any.
    pub joint: Option<String>,
    /// The bodies that it was made on. A particle goes by the name of its rope or cloth.
    pub bodies: Vec<String>,
    /// For a body that should rest, whose `value` is its speed.
    pub spin_deg_per_s: f32,
}

/// An expectation that held, with the step at which it came nearest to failing.
#[derive(Clone, Debug)]
pub struct Met {
    pub expectation: Expectation,
    pub nearest: Observation,
    /// By how much it held, in its value's unit.
    pub margin: f32,
}

impl Unmet {
    pub fn place(&self) -> &Place {
        &self.expectation.place
    }
}

pub struct ExpectationJudge<'a> {
    scene: &'a Scene,
    /// One for each expectation.
    histories: Vec<History>,
}

#[derive(Clone, Copy, Default)]
struct History {
    first: Option<Sample>,
    /// The worst for what must always hold, and the best for what must happen.
    extreme: Option<Sample>,
    /// The one that came nearest to failing, of what must always hold.
    tightest: Option<Sample>,
    /// By how much a value that must be reached was above its goal: at first, or for a heading at the last step.
    was_off: Option<f32>,
    /// The last that the engine gave of its own value.
    held: Option<f32>,
}

#[derive(Clone, Copy)]
struct Sample {
    step: u32,
    value: f32,
    /// By how much it is on the wrong side. The claim holds at this step unless that is above 0.
    miss: f32,
    on: On,
    spin_deg_per_s: f32,
}

impl Sample {
    fn or_better(self, later: Self) -> Self {
        if self.miss <= later.miss { self } else { later }
    }

    fn or_worse(self, later: Self) -> Self {
        if self.miss >= later.miss { self } else { later }
    }
}

#[derive(Clone, Copy)]
enum On {
    Body(BodyId),
    Pair(Option<[usize; 2]>),
    Joint(JointId),
    Nothing,
}

impl<'a> ExpectationJudge<'a> {
    pub fn new(scene: &'a Scene) -> Self {
        Self { scene, histories: vec![History::default(); scene.expectations.len()] }
    }

    pub fn step(&mut self, step: &Step) {
        for (expectation, history) in self.scene.expectations.iter().zip(&mut self.histories) {
            if let Some(name) = expectation.subjects.first().and_then(|subject| subject.strip_prefix(VALUES_PREFIX)) {
                history.held = step.values.get(name).map(|&value| value as f32).or(history.held);
            }
            let [first, last] = expectation.steps;
            if !(first..=last).contains(&step.number) {
                // What must break from some step on must still be whole before it.
                if let Claim::Breaks { joint, wanted: true } = expectation.claim
                    && step.number < first
                    && step.joints[joint.0].broken
                {
                    let early = sample(self.scene, &expectation.claim, step, history);
                    history.first.get_or_insert(early);
                }
                continue;
            }
            let now = sample(self.scene, &expectation.claim, step, history);
            if must_happen(&expectation.claim) {
                history.extreme = Some(history.extreme.map_or(now, |best| best.or_better(now)));
            } else if now.miss > 0.0 {
                history.first.get_or_insert(now);
                history.extreme = Some(history.extreme.map_or(now, |worst| worst.or_worse(now)));
            } else {
                history.tightest = Some(history.tightest.map_or(now, |tightest| tightest.or_worse(now)));
            }
        }
    }

    /// Those that hold by a margin which can be measured. Of all that one glob stands for, the tightest.
    pub fn met(&self) -> Vec<Met> {
        let mut met: Vec<Met> = Vec::new();
        for (expectation, history) in self.scene.expectations.iter().zip(&self.histories) {
            let nearest = match expectation.claim {
                Claim::Reaches { .. } => history.extreme.filter(|best| best.miss <= 0.0),
                Claim::Within { .. }
                | Claim::Penetration { .. }
                | Claim::Drift { .. }
                | Claim::Ray { .. }
                | Claim::Touches { wanted: false, .. } => history.tightest.filter(|_| history.first.is_none()),
                _ => None,
            };
            let Some(nearest) = nearest.filter(|sample| sample.miss.is_finite()) else { continue };
            let own = Met {
                expectation: expectation.clone(),
                nearest: observation(self.scene, nearest),
                margin: 0.0 - nearest.miss,
            };
            match met.last_mut().filter(|last| last.expectation.place == expectation.place) {
                Some(last) if own.margin < last.margin => *last = own,
                Some(_) => {}
                None => met.push(own),
            }
        }
        met
    }

    /// What went wrong at a step comes first, in step order, and then what never happened.
    pub fn finish(self) -> Vec<Unmet> {
        let mut failures = Vec::new();
        for (expectation, history) in self.scene.expectations.iter().zip(self.histories) {
            let missed = history.extreme.filter(|extreme| extreme.miss > 0.0);
            let Some(first) = history.first.or(missed) else { continue };
            let never_happened = history.first.is_none();
            let [first, worst] = [first, missed.unwrap_or(first)].map(|sample| observation(self.scene, sample));
            let (order, expectation) = ((never_happened, first.step), expectation.clone());
            let failed_at = if never_happened { expectation.steps[1] } else { first.step };
            failures.push((order, Unmet { expectation, first, worst, failed_at }));
        }
        failures.sort_by_key(|(order, _)| *order);
        failures.into_iter().map(|(_, unmet)| unmet).collect()
    }
}

/// What a claim of a range is about, at one step. NaN is a body that is gone.
pub fn value_of(scene: &Scene, claim: &Claim, step: &Step) -> f32 {
    sample(scene, claim, step, &mut History::default()).value
}

fn is_heading(quantity: Quantity) -> bool {
    matches!(quantity, Quantity::Body(_, BodyValue::Heading, _))
}

fn must_happen(claim: &Claim) -> bool {
    matches!(claim, Claim::Reaches { .. } | Claim::Touches { wanted: true, .. } | Claim::Breaks { wanted: true, .. })
}

fn sample(scene: &Scene, claim: &Claim, step: &Step, history: &mut History) -> Sample {
    let History { was_off, held, .. } = history;
    let found = |value: f32, miss: f32, on: On| Sample { step: step.number, value, miss, on, spin_deg_per_s: 0.0 };
    let absent = |on: On| found(f32::NAN, f32::INFINITY, on);
    let worst = |samples: &mut dyn Iterator<Item = Sample>| {
        samples.reduce(|a, b| if b.miss > a.miss { b } else { a }).expect("a claim is about something")
    };
    match *claim {
        Claim::Within { quantity, range: [least, most] } => {
            let (value, on) = measure(scene, quantity, step, *held);
            let Some(value) = value else { return absent(on) };
            let miss = |value: f32| (least - value).max(value - most);
            // A range of headings may reach past half a turn.
            let is_round = is_heading(quantity) && (most - least).is_finite();
            let turns = [value, value - 360.0, value + 360.0];
            let value = turns.into_iter().find(|&value| is_round && miss(value) <= 0.0).unwrap_or(value);
            found(value, miss(value), on)
        }
        Claim::Reaches { quantity, value: goal } => {
            let (value, on) = measure(scene, quantity, step, *held);
            let Some(value) = value else { return absent(on) };
            if !is_heading(quantity) {
                let starting_side = was_off.get_or_insert(value - goal).signum();
                return found(value, (value - goal) * starting_side, on);
            }
            let off = (value - goal + 180.0).rem_euclid(360.0) - 180.0;
            let has_passed = was_off.replace(off).is_some_and(|was| was * off < 0.0 && (was - off).abs() < 180.0);
            found(value, if has_passed { 0.0 } else { off.abs() - HEADING_ROUNDING_DEG }, on)
        }
        Claim::Touches { probe, wanted } => {
            let gap = step.probes[probe];
            let miss = if wanted {
                gap.metres - TOUCHING_M
            } else if gap.metres <= TOUCHING_M {
                1.0
            } else {
                TOUCHING_M - gap.metres
            };
            found(gap.metres, miss, On::Pair(gap.bodies))
        }
        Claim::Breaks { joint, wanted } => {
            let broken = step.joints[joint.0].broken;
            // The nearest that it comes to breaking is its last chance.
            let miss = if wanted && !broken { 1.0 / (step.number + 1) as f32 } else { f32::from(wanted != broken) };
            found(f32::from(broken), miss, On::Joint(joint))
        }
        Claim::NeverPasses { ref sides } => {
            let passings = step.symptoms.iter().filter_map(|symptom| match (symptom.measure, symptom.partner) {
                (Measure::Tunnelling, Partner::Body(other)) => Some([symptom.body, other]),
                _ => None,
            });
            let is_on = |side: usize, body: usize| sides[side].binary_search(&BodyId(body)).is_ok();
            let pair =
                passings.into_iter().find(|&[a, b]| (is_on(0, a) && is_on(1, b)) || (is_on(0, b) && is_on(1, a)));
            found(0.0, f32::from(pair.is_some()), On::Pair(pair))
        }
        Claim::Rests { ref bodies } => worst(&mut bodies.iter().map(|&body| {
            if step.is_gone(body.0) {
                return absent(On::Body(body));
            }
            let velocity = step.velocities[body.0];
            let (speed, spin_deg_per_s) = (velocity.linear_m_per_s.length(), velocity.angular_deg_per_s.length());
            let miss = (speed / RESTING_M_PER_S).max(spin_deg_per_s / RESTING_DEG_PER_S) - 1.0;
            Sample { spin_deg_per_s, ..found(speed, miss, On::Body(body)) }
        })),
        Claim::Penetration { probe, most_m } => {
            let depth = step.probes[probe];
            found(depth.metres, depth.metres - most_m, On::Pair(depth.bodies))
        }
        Claim::Ray { probes, range_m: [least, most] } => {
            let [target, first] = probes.map(|probe| step.probes[probe]);
            // What is flush with it is not in its way.
            if first.metres < target.metres - TOUCHING_M / 10.0 {
                return found(first.metres, f32::MAX, On::Body(BodyId(first.bodies.unwrap_or_default()[0])));
            }
            let miss =
                if target.metres.is_finite() { (least - target.metres).max(target.metres - most) } else { f32::MAX };
            found(target.metres, miss, On::Nothing)
        }
        Claim::Drift { ref joints, most_m } => worst(&mut joints.iter().map(|&joint| {
            let drift_m = step.joints[joint.0].drift_m;
            found(drift_m, drift_m - most_m, On::Joint(joint))
        })),
    }
}

fn measure(scene: &Scene, quantity: Quantity, step: &Step, held: Option<f32>) -> (Option<f32>, On) {
    match quantity {
        Quantity::Health(measure) => {
            let own = step.symptoms.iter().filter(|symptom| symptom.measure == measure);
            let worst = own.max_by(|a, b| a.value.total_cmp(&b.value));
            let on = worst.map_or(On::Nothing, |worst| match worst.partner {
                Partner::None => On::Body(BodyId(worst.body)),
                Partner::Body(other) => On::Pair(Some([worst.body, other])),
                Partner::Joint(joint) => On::Joint(JointId(joint)),
            });
            (Some(worst.map_or(0.0, |worst| worst.value)), on)
        }
        Quantity::Value => (held, On::Nothing),
        Quantity::Body(body, ..) | Quantity::Grounded(body, _) if step.is_gone(body.0) => (None, On::Body(body)),
        Quantity::Grounded(body, probe) => (Some(f32::from(step.probes[probe].metres.is_finite())), On::Body(body)),
        Quantity::Joint(joint, value) => {
            let reading = step.joints[joint.0];
            let value = match value {
                JointValue::Angle | JointValue::Position => reading.value,
                JointValue::Twist => reading.twist_deg,
                JointValue::Drift => reading.drift_m,
            };
            (Some(value), On::Joint(joint))
        }
        Quantity::Body(body, value, seat) => {
            let (pose, velocity) = (step.poses[body.0], step.velocities[body.0]);
            let start = scene.world.bodies[body.0].pose;
            let [pose, start] = [pose, start].map(|pose| seat.map_or(pose, |seat| pose * seat));
            let value = match value {
                BodyValue::Position(axis) => pose.translation[axis],
                BodyValue::Velocity(axis) => velocity.linear_m_per_s[axis],
                BodyValue::Speed => velocity.linear_m_per_s.length(),
                BodyValue::Spin => velocity.angular_deg_per_s.length(),
                BodyValue::Travel => pose.translation.distance(start.translation),
                BodyValue::Tilt => {
                    angle_between_rad(pose.rotation * (start.rotation.conjugate() * Vec3::Y), Vec3::Y).to_degrees()
                }
                BodyValue::Heading => heading_rad(pose.rotation).to_degrees(),
            };
            (Some(value), On::Body(body))
        }
    }
}

fn observation(scene: &Scene, sample: Sample) -> Observation {
    let (joint, bodies) = match sample.on {
        On::Body(body) => (None, vec![body.0]),
        On::Nothing => (None, Vec::new()),
        On::Pair(pair) => (None, pair.into_iter().flatten().collect()),
        On::Joint(joint) => (Some(scene.world.joints[joint.0].name.clone()), vec![scene.world.joints[joint.0].body.0]),
    };
    let bodies = bodies.into_iter().map(|body| whole_of(&scene.world.bodies[body].name).to_owned()).collect();
    Observation { step: sample.step, value: sample.value, joint, bodies, spin_deg_per_s: sample.spin_deg_per_s }
}
