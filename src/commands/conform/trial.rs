//! Tries one law on one engine.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::capture::{HotPath, Step};
use crate::commands::result::unsupported;
use crate::commands::session::Session;
use crate::compare::{self, ExpectationJudge};
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::{EngineInfo, Unsupported};
use crate::judge::refuse_expectations;
use crate::laws::{Law, Twin};
use crate::math::Vec3;
use crate::play::{Engines, Flow, Frames, Log, Observer, play};
use crate::replay::{self, Focus, Replay};
use crate::scene::{Claim, Scene, Unit};
use crate::suite::Case;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LawStatus {
    Pass,
    Fail,
    Unsupported,
    Error,
}

pub struct Outcome {
    pub law: Law,
    pub finding: Finding,
    /// `None` if it did not get as far as saying.
    pub engine: Option<EngineInfo>,
    /// `None` unless it ran.
    pub time_a_step: Option<Duration>,
    /// Of a failure, if one was asked for.
    pub replay: Option<Replay>,
}

pub enum Finding {
    Measured(Measured),
    Unsupported(String),
    Error(Diagnostic),
}

/// The check of a law that failed, or else its first.
pub struct Measured {
    pub is_kept: bool,
    pub what: String,
    pub unit: Unit,
    /// Where it failed by most, or came nearest to that.
    pub step: u32,
    pub value: f32,
    pub expected: f32,
    pub allowed: [f32; 2],
    /// The first and last at which it must be so.
    pub steps: [u32; 2],
    /// At every step. NaN is a body that is gone.
    pub course: Vec<f32>,
    /// Likewise, or empty if the formula gives none.
    pub expected_course: Vec<f32>,
}

impl Outcome {
    pub(super) fn of_error(law: &Law, error: Diagnostic) -> Self {
        let finding = unsupported(error).map_or_else(Finding::Error, Finding::Unsupported);
        Self { law: law.clone(), finding, engine: None, time_a_step: None, replay: None }
    }

    pub fn status(&self) -> LawStatus {
        match &self.finding {
            Finding::Measured(measured) if measured.is_kept => LawStatus::Pass,
            Finding::Measured(_) => LawStatus::Fail,
            Finding::Unsupported(_) => LawStatus::Unsupported,
            Finding::Error(_) => LawStatus::Error,
        }
    }
}

/// Plays a scene for an observer.
pub(super) type Player<'a> = dyn FnMut(&Case, &Scene, &mut dyn Observer) -> Result<()> + 'a;

pub fn run(law: &Law, cases: &[Case], session: &Session) -> Outcome {
    let (mut engine, mut time_a_step) = (None, None);
    let mut player = |case: &Case, scene: &Scene, observer: &mut dyn Observer| {
        let mut log = Log::default();
        let chosen = session.choose(case, scene, None, &mut log)?;
        engine = Some(chosen.physics_info(&scene.world)?);
        play(scene, Engines { renderer: None, ..chosen.engines() }, observer, &mut log)?;
        let spent = chosen.stepping_time().unwrap_or_else(|| log.timings.of(HotPath::Physics));
        time_a_step.get_or_insert(spent / scene.world.steps);
        Ok(())
    };
    match measure(law, cases, &mut player) {
        Ok(measured) => {
            Outcome { law: law.clone(), finding: Finding::Measured(measured), engine, time_a_step, replay: None }
        }
        Err(error) => Outcome { engine, ..Outcome::of_error(law, error) },
    }
}

/// Of a law that has a twin, it shows the first of the two.
pub fn replay(case: &Case, step: u32, session: &Session) -> Result<Replay> {
    let scene = &case.load()?.scene;
    let chosen = session.choose(case, scene, None, &mut Log::default())?;
    replay::record(scene, None, &Focus { step, ..Focus::default() }, chosen.engines())
}

pub(super) fn measure(law: &Law, cases: &[Case], player: &mut Player) -> Result<Measured> {
    match &law.twin {
        Some(twin) => against_twin(twin, cases, player),
        None => against_formula(law, &cases[0], player),
    }
}

/// Judges a run as `run` would, and keeps the course of each value.
struct Watcher<'a> {
    scene: &'a Scene,
    judge: ExpectationJudge<'a>,
    courses: Vec<Vec<f32>>,
}

impl Observer for Watcher<'_> {
    fn observe(&mut self, step: &Step, _: &mut Frames, _: &mut Log) -> Result<Flow> {
        if refuse_expectations(self.scene, &step.missing).is_err() {
            return Err(Unsupported::new("it records no velocities").diagnostic());
        }
        self.judge.step(step);
        for (expectation, course) in self.scene.expectations.iter().zip(&mut self.courses) {
            course.push(compare::value_of(self.scene, &expectation.claim, step));
        }
        Ok(Flow::Continue)
    }
}

fn against_formula(law: &Law, case: &Case, player: &mut Player) -> Result<Measured> {
    let scene = &case.load()?.scene;
    let mut watcher =
        Watcher { scene, judge: ExpectationJudge::new(scene), courses: vec![Vec::new(); law.checks.len()] };
    player(case, scene, &mut watcher)?;
    let Watcher { judge, mut courses, .. } = watcher;
    let first_met = judge.met().into_iter().next().map(|met| (met.expectation, met.nearest));
    let first_unmet = judge.finish().into_iter().next().map(|unmet| (unmet.expectation, unmet.worst));
    let is_kept = first_unmet.is_none();
    let (expectation, seen) = first_unmet.or(first_met).expect("a law has a check");
    let index = scene.expectations.iter().position(|own| own.place == expectation.place).expect("it is the scene's");
    let unit = if let Claim::Within { quantity, .. } = expectation.claim { quantity.unit() } else { Unit::Metres };

    let (check, rate) = (&law.checks[index], f64::from(scene.world.steps_per_s));
    let expected_course = check
        .course
        .iter()
        .flat_map(|course| (0..=scene.world.steps).map(move |step| course(f64::from(step) / rate) as f32));
    Ok(Measured {
        is_kept,
        what: format!("{}`{}`", if check.ray_from.is_some() { "the way to " } else { "" }, check.value),
        unit,
        step: seen.step,
        value: seen.value,
        expected: check.range.expected as f32,
        allowed: [check.range.least as f32, check.range.most as f32],
        steps: expectation.steps,
        course: courses.swap_remove(index),
        expected_course: expected_course.collect(),
    })
}

/// Where each moving body is at each step. One that is gone is at NaN.
#[derive(Default)]
struct Paths(Vec<Vec<Vec3>>);

impl Observer for Paths {
    fn observe(&mut self, step: &Step, _: &mut Frames, _: &mut Log) -> Result<Flow> {
        let mut places = Vec::from_iter(step.poses.iter().map(|pose| pose.translation));
        step.gone.iter().for_each(|&body| places[body] = Vec3::NAN);
        self.0.push(places);
        Ok(Flow::Continue)
    }
}

fn against_twin(twin: &Twin, cases: &[Case], player: &mut Player) -> Result<Measured> {
    let (scenes, mut paths) = ([cases[0].load()?.scene, cases[1].load()?.scene], [Paths::default(), Paths::default()]);
    for ((case, scene), paths) in cases.iter().zip(&scenes).zip(&mut paths) {
        player(case, scene, paths)?;
    }
    let [world, twins] = [&scenes[0].world, &scenes[1].world];
    let back = |place: Vec3, step: usize| {
        let seconds = step as f64 / f64::from(world.steps_per_s);
        Vec3::from((twin.back)(place.as_dvec3().into(), seconds).map(|part| part as f32))
    };
    let starts = Vec::from_iter(twins.start_poses().iter().map(|pose| back(pose.translation, 0)));
    let partner = |start: Vec3| {
        (0..starts.len()).min_by(|&a, &b| starts[a].distance(start).total_cmp(&starts[b].distance(start)))
    };
    let partners = Vec::from_iter(world.start_poses().iter().filter_map(|pose| partner(pose.translation)));

    let mut course = Vec::new();
    for (step, (own, other)) in paths[0].0.iter().zip(&paths[1].0).enumerate() {
        let gaps = own.iter().zip(&partners).map(|(place, &partner)| place.distance(back(other[partner], step)).abs());
        course.push(gaps.max_by(f32::total_cmp).unwrap_or_default());
    }
    let step = (0..course.len()).rev().max_by(|&a, &b| course[a].total_cmp(&course[b])).unwrap_or_default();
    // Bodies that never move take the same paths in any two runs.
    let has_moved = paths[0].0.first() != paths[0].0.last();
    if !has_moved {
        return Err(Unsupported::new("it moves nothing here, so nothing can be told").diagnostic());
    }
    Ok(Measured {
        is_kept: course[step] <= twin.bound_m as f32,
        what: "the gap between the two runs".to_owned(),
        unit: Unit::Metres,
        step: step as u32,
        value: course[step],
        expected: 0.0,
        allowed: [f32::NEG_INFINITY, twin.bound_m as f32],
        steps: [0, world.steps],
        course,
        expected_course: Vec::new(),
    })
}
