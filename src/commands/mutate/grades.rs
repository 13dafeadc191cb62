//! `mutate --grades`: finds out how well the grades tell harmless changes, real ones and ill health apart.
//! Only the motion is graded: no expectation helps, and nothing is drawn.

use super::catalogue::{Family, Kind};
use super::illness::{Ill, Illness};
use super::trial::{Planted, Trial};
use super::{Plan, jobs};
use crate::commands::grading::{Grader, play_on};
use crate::commands::session::Session;
use crate::diagnostic::Result;
use crate::engine::{Physics, Substitute};
use crate::grade::{self, Graded, Runner};
use crate::hash::Hash;
use crate::play::{Log, Observer};
use crate::suite::Case;
use crate::suite::jobs::{bug, in_order};
use crate::world::{Motion, World};

/// How many times each harmless change is made to each scenario, at the most.
const MOST_REPEATS: usize = 10;

/// What a change should be graded.
#[derive(Clone, Copy, PartialEq)]
pub enum Nature {
    /// No worse than `equivalent`.
    Harmless,
    /// `changed` or `worse`.
    Fault,
    /// `worse`.
    Illness,
}

pub struct GradeTrial {
    pub nature: Nature,
    pub kind: &'static str,
    pub scenario: String,
    pub target: Option<String>,
    pub graded: Graded,
}

#[derive(Clone, Copy)]
enum Change {
    Harmless(Harmless, u64),
    Fault(Kind, usize),
    Illness(Illness),
}

#[derive(Clone, Copy)]
enum Harmless {
    Order,
    Nudge,
    Rounding,
}

impl Harmless {
    const ALL: [(Self, &str); 3] = [(Self::Order, "order"), (Self::Nudge, "micrometre"), (Self::Rounding, "rounding")];

    fn world(self, world: &World, seed: u64) -> World {
        match self {
            Self::Order => world.shuffled(seed),
            Self::Nudge => world.clone().nudged(seed),
            Self::Rounding => rounded_otherwise(world.clone(), seed),
        }
    }
}

/// With gravity and each mass a bit off, every sum of every step rounds another way.
fn rounded_otherwise(mut world: World, seed: u64) -> World {
    let nudge = |number: f32, name: &str| {
        if Hash::of_parts(&[&seed.to_le_bytes(), name.as_bytes()]).0.is_multiple_of(2) {
            number.next_up()
        } else {
            number.next_down()
        }
    };
    world.gravity_m_per_s2 = world.gravity_m_per_s2.map(|own| if own == 0.0 { own } else { nudge(own, "") });
    for body in &mut world.bodies {
        if let Motion::Dynamic(mass) | Motion::Held { mass, .. } = &mut body.motion {
            mass.kg = nudge(mass.kg, &body.name);
        }
    }
    world
}

struct Job<'a> {
    case: &'a Case,
    change: Change,
    kind: &'static str,
    target: Option<String>,
}

pub fn grades(cases: &[Case], session: &Session, plan: &Plan, mut take: impl FnMut(GradeTrial)) -> Result<()> {
    let mut all = Vec::new();
    for job in jobs(cases, session, plan)?.into_iter().filter(|job| !job.kind.shows().needs_frames()) {
        let (kind, target) = (job.kind, job.target);
        let place =
            |(case, at)| Job { case, change: Change::Fault(kind, at), kind: kind.name(), target: target.clone() };
        all.extend(job.places.into_iter().map(place));
    }
    for case in cases.iter().filter(|_| plan.kinds.is_empty()) {
        let seeds = (0..plan.targets.min(MOST_REPEATS))
            .map(|n| Hash::of(format!("{} {n} {}", plan.seed, case.name).as_bytes()).0);
        let harmless = seeds.flat_map(|seed| Harmless::ALL.map(|(own, kind)| (Change::Harmless(own, seed), kind)));
        let changes = harmless.chain(Illness::ALL.map(|own| (Change::Illness(own), own.name())));
        all.extend(changes.map(|(change, kind)| Job { case, change, kind, target: None }));
    }

    let (grader, mut first_error) = (Grader::new(plan.jobs), None);
    in_order(
        &all,
        plan.jobs,
        |job| job.run(session, &grader),
        |job, trial| match trial.unwrap_or_else(|| Err(bug(job.kind))) {
            Ok(trial) => take(trial),
            Err(error) => _ = first_error.get_or_insert(error),
        },
    );
    first_error.map_or(Ok(()), Err)
}

impl Job<'_> {
    fn run(&self, session: &Session, grader: &Grader) -> Result<GradeTrial> {
        let planted =
            if let Change::Fault(kind, at) = self.change { Some((Planted::new(kind, session)?, at)) } else { None };
        let trial = Trial::new(self.case, session, planted.as_ref().map(|(planted, at)| (planted, *at)))?;
        let (scene, chosen) = (&trial.scene, session.choose(self.case, &trial.scene, None, &mut Log::default())?);
        let engines = chosen.engines();
        let mut physics: &dyn Physics =
            planted.as_ref().and_then(|(planted, _)| planted.physics()).unwrap_or(engines.physics);
        let ill;
        let (nature, world) = match self.change {
            Change::Harmless(own, seed) => (Nature::Harmless, own.world(&scene.world, seed)),
            Change::Fault(..) => (Nature::Fault, scene.world.clone()),
            Change::Illness(illness) => {
                ill = Ill { physics, illness };
                physics = &ill;
                (Nature::Illness, illness.world(&scene.world))
            }
        };
        let play = |varied: Option<&World>, observer: &mut dyn Observer| {
            play_on(scene, engines, &Substitute { physics, world: varied.unwrap_or(&world) }, observer)
        };
        let runner = Runner { world: &world, play: &play, permits: &grader.permits, progress: &|_| () };
        let is_same_scene = !matches!(self.change, Change::Fault(kind, _) if kind.family() == Family::Content);
        let graded = grade::motion(scene, &trial.golden, &runner, is_same_scene);
        Ok(GradeTrial {
            nature,
            kind: self.kind,
            scenario: self.case.name.clone(),
            target: self.target.clone(),
            graded,
        })
    }
}
