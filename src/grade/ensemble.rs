//! The golden, this run, and the runs that differ from it only as rounding might.

use std::path::PathBuf;

use tempfile::TempDir;

use super::health::{self, Contrast, Finding, Health};
use super::spool::{SpoolReader, SpoolWriter};
use super::spread::{Distances, Excess, Spread};
use crate::capture::{KeptStep, Measure, Series, Step};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::golden::{Channel, Golden};
use crate::math::{Gap, Islands, Pose};
use crate::parallel::Permits;
use crate::play::{Flow, Frames, Log, Observer, Wants};
use crate::probe::{HealthMeter, reaches_m};
use crate::scene::Scene;
use crate::world::{Motion, World};

/// Plays the scene without frames: as it is, or with a variation of its world.
pub type Play<'a> = dyn Fn(Option<&World>, &mut dyn Observer) -> Result<()> + Sync + 'a;

pub struct Runner<'a> {
    /// What the engine is given for the scene as it is.
    pub world: &'a World,
    pub play: &'a Play<'a>,
    pub permits: &'a Permits,
    /// It is told how many runs there have been.
    pub progress: &'a dyn Fn(usize),
}

pub struct Ensemble<'a> {
    runner: &'a Runner<'a>,
    reference: Reference<'a>,
    is_same_scene: bool,
    /// Whether the golden has the same bodies, for as many steps.
    pub is_comparable: bool,
    /// Beside this one.
    pub runs: usize,
    pub spread: Spread,
    golden_health: Health,
    /// This run's, and then those of the others for which it was measured.
    healths: Vec<Health>,
}

/// What each run is measured against.
struct Reference<'a> {
    scene: &'a Scene,
    /// The bodies that the golden has too, and that are not ignored.
    judged: Vec<usize>,
    /// For each moving body: its tolerance, which is infinite if it is not judged, and its size.
    limits: Vec<Gap>,
    reaches_m: Vec<f32>,
    /// The last that the golden has too.
    last_step: u32,
    golden: PathBuf,
    /// `None` until this run has been played.
    run: Option<PathBuf>,
    scratch: TempDir,
}

impl<'a> Ensemble<'a> {
    pub fn start(scene: &'a Scene, golden: &Golden, runner: &'a Runner<'a>, is_same_scene: bool) -> Result<Self> {
        let (world, scratch) = (&scene.world, disk::scratch_folder()?);
        let recorded = Recorded::read(scene, golden, SpoolWriter::create(scratch.path().join("golden"))?)?;
        let infinite = Gap { distance_m: f64::INFINITY, angle_deg: f64::INFINITY };
        let limits = world.moving_bodies().iter().zip(&recorded.places);
        let limits = Vec::from_iter(
            limits.map(|(body, place)| place.map_or(infinite, |_| scene.tolerances.of_mover(&body.name))),
        );
        let mut reference = Reference {
            scene,
            judged: (0..limits.len()).filter(|&body| limits[body].distance_m.is_finite()).collect(),
            limits,
            reaches_m: reaches_m(world)?,
            last_step: recorded.last_step,
            golden: recorded.spool,
            run: None,
            scratch,
        };

        let mut member = Member::new(&reference, reference.last_step, true)?;
        member.spool = Some(SpoolWriter::create(reference.scratch.path().join("run"))?);
        (runner.play)(None, &mut member)?;
        let Member { to_golden, health, spool, .. } = member;
        let healths = Vec::from_iter(health.map(|(_, health)| health));
        reference.run = spool.map(SpoolWriter::finish).transpose()?;
        let (spread, is_comparable) = (Spread::new(to_golden, recorded.meetings), recorded.is_comparable);
        Ok(Self {
            runner,
            reference,
            is_same_scene,
            is_comparable,
            runs: 0,
            spread,
            golden_health: recorded.health,
            healths,
        })
    }

    pub fn grow(&mut self, count: usize) -> Result<()> {
        self.add_runs(count, self.reference.last_step, false)
    }

    pub fn grow_with_health(&mut self, count: usize) -> Result<()> {
        self.add_runs(count, self.reference.last_step, true)
    }

    /// Runs that stop after a step, unless they show that the golden is not outside the ensemble by then.
    pub fn grow_until(&mut self, count: usize, step: u32) -> Result<()> {
        self.add_runs(count, step, false)?;
        if self.excess().is_some_and(|excess| excess.step > step) {
            self.runs -= count;
            self.grow(count)?;
        }
        Ok(())
    }

    fn add_runs(&mut self, count: usize, until: u32, with_health: bool) -> Result<()> {
        let (reference, Runner { world, play, permits, .. }) = (&self.reference, self.runner);
        let run = |seed: usize| {
            let mut member = Member::new(reference, until, with_health)?;
            play(Some(&world.shuffled(seed as u64).nudged(seed as u64)), &mut member)?;
            Ok((member.to_run, member.to_golden, member.health.map(|(_, health)| health)))
        };
        let seeds = self.runs..self.runs + count;
        let members: std::io::Result<Vec<Result<_>>> = permits.map(seeds, run);
        for member in members.map_err(|error| Diagnostic::environment(format!("cannot start a thread: {error}")))? {
            let (to_run, to_golden, health) = member?;
            self.spread.add(&to_run, &to_golden);
            self.healths.extend(health);
            self.runs += 1;
        }
        (self.runner.progress)(self.runs);
        Ok(())
    }

    pub fn runs_with_health(&self) -> usize {
        self.healths.len() - 1
    }

    pub fn excess(&self) -> Option<Excess> {
        self.spread.excess(|body| self.reference.scene.world.bodies[body].name.clone())
    }

    /// Those that are worse come first. A tame body is held against itself, and the wild ones against their worst.
    pub fn contrasts(&self) -> Vec<Contrast> {
        let are_wild = self.spread.are_wild();
        let (wild, tame): (Vec<usize>, Vec<usize>) = self.reference.judged.iter().partition(|&&body| are_wild[body]);
        let groups: Vec<Vec<usize>> = tame.into_iter().map(|body| vec![body]).chain([wild]).collect();
        // The golden's health is measured in today's scene, and a harder push rightly takes longer to die down.
        let counts =
            |&(is_worse, measure): &(bool, Measure)| self.is_same_scene || (is_worse && measure != Measure::TimeToRest);
        let asked = [true, false].into_iter().flat_map(|is_worse| Measure::ALL.map(|measure| (is_worse, measure)));
        let (world, healths) = (&self.reference.scene.world, (&self.golden_health, &self.healths[..]));
        asked
            .filter(counts)
            .filter_map(|(is_worse, measure)| health::contrast(world, measure, &groups, healths, is_worse))
            .collect()
    }

    pub fn worst(&self) -> Vec<(Measure, [Option<Finding>; 2])> {
        let (world, judged) = (&self.reference.scene.world, &self.reference.judged);
        let sides = [&self.golden_health, &self.healths[0]];
        Measure::ALL.map(|measure| (measure, sides.map(|health| health.finding(world, measure, judged)))).into()
    }
}

/// The golden's motion, as today's bodies have it.
struct Recorded {
    /// Of each moving body, among the golden's.
    places: Vec<Option<usize>>,
    is_comparable: bool,
    last_step: u32,
    spool: PathBuf,
    health: Health,
    /// Those that join two islands.
    meetings: Vec<(u32, [usize; 2])>,
}

impl Recorded {
    fn read(scene: &Scene, golden: &Golden, mut spool: SpoolWriter) -> Result<Self> {
        let (world, bodies) = (&scene.world, scene.world.moving_bodies());
        let mut reader = golden.trajectory(Channel::Poses)?.expect("every golden has poses");
        let (mut gone, steps) = (golden.series(Series::Gone)?, golden.manifest.channels[&Channel::Poses].steps);
        let places = Vec::from_iter(bodies.iter().map(|body| reader.names().binary_search(&body.name).ok()));
        let judged = |names: &[String]| {
            Vec::from_iter(names.iter().filter(|name| !scene.tolerances.ignores_mover(name)).cloned())
        };
        let is_comparable = steps == world.steps && judged(reader.names()) == judged(&world.moving_body_names());

        let (mut meter, mut health) = (HealthMeter::new(world)?, Health::new(bodies.len()));
        let (mut islands, last_step) = (Islands::new(bodies.len()), steps.min(world.steps));
        let mut meetings = Vec::new();
        for pair in ties(world) {
            if islands.join(pair) {
                meetings.push((0, pair));
            }
        }
        for step in 0..=last_step {
            let Some(KeptStep::Poses(kept) | KeptStep::Rounded(kept, ..)) = reader.step(step, &[])? else {
                return Err(Diagnostic::input("its golden is of format 1, and lacks the poses of most steps"));
            };
            let gone = gone.as_mut().map(|reader| reader.step(step)).transpose()?;
            let is_there = |body: usize| gone.is_none_or(|gone| !gone.contains_key(&bodies[body].name));
            let poses = Vec::from_iter(
                (0..bodies.len()).map(|body| places[body].filter(|_| is_there(body)).map(|at| kept[at])),
            );
            spool.step(&poses)?;

            let absent = Vec::from_iter((0..bodies.len()).filter(|&body| poses[body].is_none()));
            let poses = Vec::from_iter(poses.iter().zip(bodies).map(|(pose, body)| pose.unwrap_or(body.pose)));
            health.add(step, &meter.step(step, &poses, &absent));
            for &pair in meter.neighbours() {
                if can_be_pushed(world, pair) && islands.join(pair) {
                    meetings.push((step, pair));
                }
            }
        }
        Ok(Self { places, is_comparable, last_step, spool: spool.finish()?, health, meetings })
    }
}

fn can_be_pushed(world: &World, pair: [usize; 2]) -> bool {
    pair.iter().all(|&body| !matches!(world.bodies[body].motion, Motion::Fixed | Motion::Kinematic))
}

/// The pairs of moving bodies that joints, ropes and cloths join.
fn ties(world: &World) -> Vec<[usize; 2]> {
    let mut pairs = Vec::from_iter(world.joints.iter().filter_map(|joint| Some([joint.body, joint.to?])));
    for flexible in &world.flexibles {
        let pinned_to = flexible.pins.iter().filter_map(|pin| pin.1);
        for body in flexible.particles.iter().copied().chain(pinned_to) {
            pairs.push([flexible.particles[0], body]);
        }
    }
    pairs.into_iter().map(|pair| pair.map(|body| body.0)).filter(|&pair| can_be_pushed(world, pair)).collect()
}

/// Measures one run.
struct Member<'a> {
    reference: &'a Reference<'a>,
    last_step: u32,
    golden: SpoolReader<'a>,
    run: Option<SpoolReader<'a>>,
    to_golden: Distances,
    to_run: Distances,
    health: Option<(HealthMeter<'a>, Health)>,
    spool: Option<SpoolWriter>,
}

impl<'a> Member<'a> {
    fn new(reference: &'a Reference<'a>, until: u32, with_health: bool) -> Result<Self> {
        let bodies = reference.limits.len();
        let distances = Distances::new(bodies, reference.last_step);
        let golden = SpoolReader::open(&reference.golden, bodies)?;
        let run = reference.run.as_ref().map(|path| SpoolReader::open(path, bodies)).transpose()?;
        let health =
            if with_health { Some((HealthMeter::new(&reference.scene.world)?, Health::new(bodies))) } else { None };
        Ok(Self {
            reference,
            last_step: distances.end_of_span(until).min(reference.last_step),
            golden,
            run,
            to_golden: distances.clone(),
            to_run: distances,
            health,
            spool: None,
        })
    }
}

impl Observer for Member<'_> {
    fn observe(&mut self, step: &Step, _: &mut Frames, _: &mut Log) -> Result<Flow> {
        let mut poses: Vec<Option<Pose>> = step.poses.iter().copied().map(Some).collect();
        step.gone.iter().for_each(|&body| poses[body] = None);
        let (reference, bodies) = (self.reference, 0..poses.len());

        let golden = self.golden.step()?;
        let is_beyond = |gap: &Gap, limit: Gap| gap.distance_m > limit.distance_m || gap.angle_deg > limit.angle_deg;
        let gap =
            |body: usize| gap_between(golden[body], poses[body]).filter(|gap| is_beyond(gap, reference.limits[body]));
        self.to_golden.add(step.number, bodies.clone().map(|body| reference.metres(body, gap(body))));
        if let Some(reader) = &mut self.run {
            let run = reader.step()?;
            let gap = |body: usize| {
                gap_between(run[body], poses[body]).filter(|_| reference.limits[body].distance_m.is_finite())
            };
            self.to_run.add(step.number, bodies.map(|body| reference.metres(body, gap(body))));
        }
        if let Some((meter, health)) = &mut self.health {
            health.add(step.number, &meter.step(step.number, &step.poses, &step.gone));
        }
        if let Some(spool) = &mut self.spool {
            spool.step(&poses)?;
        }
        Ok(if step.number == self.last_step { Flow::Stop } else { Flow::Continue })
    }

    fn wants(&self) -> Wants {
        Wants::Poses
    }
}

/// That a body is there on one side alone is for its own channel to judge.
fn gap_between(a: Option<Pose>, b: Option<Pose>) -> Option<Gap> {
    a.zip(b).filter(|(a, b)| a != b).map(|(a, b)| Gap::between(&a, &b))
}

impl Reference<'_> {
    /// The most that any point of a body can be off.
    fn metres(&self, body: usize, gap: Option<Gap>) -> f32 {
        gap.map_or(0.0, |gap| gap.distance_m as f32 + gap.angle_deg.to_radians() as f32 * self.reaches_m[body])
    }
}
