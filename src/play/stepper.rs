//! Drives one simulation, and makes a whole step of what it records.

use super::Wants;
use super::guard::{Guard, When};
use super::log::Log;
use crate::capture::{HotPath, Step, Velocity, WorkCounters, timed};
use crate::diagnostic::{Diagnostic, Result};
use crate::engine::{Physics, Recorder, Simulation};
use crate::math::Pose;
use crate::probe::{HealthMeter, JointReader, Probes};
use crate::scene::{Probe, Scene};
use crate::world::{Action, Motion};

pub struct Stepper<'a> {
    scene: &'a Scene,
    guard: Guard<'a>,
    /// `None` once it has ended.
    simulation: Option<Box<dyn Simulation + 'a>>,
    recorder: Recorder,
    joints: JointReader<'a>,
    /// `None` if nothing is to be measured, which then costs nothing.
    probes: Option<Probes<'a>>,
    /// Likewise.
    health: Option<HealthMeter<'a>>,
    /// Whether a clip moves any held body.
    has_animated_bodies: bool,
    step: Step,
    work: WorkCounters,
}

impl<'a> Stepper<'a> {
    pub fn start(scene: &'a Scene, physics: &'a dyn Physics, wants: Wants, log: &mut Log) -> Result<Self> {
        let (lists_contacts, is_probed) = (wants == Wants::Contacts, wants != Wants::Poses);
        let (world, guard) = (&scene.world, Guard::new(scene, "physics", || physics.info())?);
        let needs_contacts =
            lists_contacts || (is_probed && scene.probes.iter().any(|probe| matches!(probe, Probe::Gap(_))));
        let needs_probes = lists_contacts || (is_probed && !scene.probes.is_empty());
        let health = if is_probed && scene.watches_health() { Some(HealthMeter::new(world)?) } else { None };
        let start = || {
            let mut simulation = physics.start(world)?;
            // Where none are needed, none need be inferred either.
            let are_reported = !needs_contacts || simulation.report_contacts();
            let probes = if needs_probes { Some(Probes::new(scene, lists_contacts, are_reported)?) } else { None };
            Ok((simulation, probes))
        };
        let (simulation, probes) = log.timings.time(HotPath::Physics, || guard.call(When::Starting, start))?;
        Ok(Self {
            scene,
            guard,
            simulation: Some(simulation),
            recorder: Recorder::new(world),
            joints: JointReader::new(world),
            probes,
            health,
            has_animated_bodies: world.bodies.iter().any(|body| body.animated_pose.is_some()),
            step: Step::default(),
            work: WorkCounters::default(),
        })
    }

    /// `number` is 0 at first, and then one more each time.
    pub fn step_to(&mut self, number: u32, log: &mut Log) -> Result<&Step> {
        let tracks = if number == 0 {
            self.read(number)?
        } else {
            log.timings.steps += 1;
            let (tracks, measured) = timed(|| {
                self.advance(number)?;
                self.read(number)
            });
            let (tracks, times) = (tracks?, self.recorder.times.iter().copied());
            let own = times.clone().find(|&(path, _)| path == HotPath::Physics);
            log.timings.lay_out(&[own.unwrap_or((HotPath::Physics, measured))]);
            log.timings.split(times.filter(|&(path, _)| path != HotPath::Physics));
            self.pass_on_warnings(number - 1, log);
            tracks
        };
        self.work.note(number, self.recorder.counts.iter().copied());
        self.step.tracks = match tracks {
            Some(own) => own,
            None => log.timings.time(HotPath::Pose, || self.scene.tracks_at(number)),
        };
        Ok(&self.step)
    }

    /// Gives the work of all its steps.
    pub fn finish(mut self) -> Result<WorkCounters> {
        self.guard.end(self.simulation.take())?;
        Ok(std::mem::take(&mut self.work))
    }

    fn advance(&mut self, number: u32) -> Result<()> {
        let due = self.scene.world.timeline_at(number - 1);
        let mut actions: Vec<Action> = due.iter().map(|timed| timed.action.clone()).collect();
        if self.has_animated_bodies {
            actions.extend(self.moves_of_held_bodies(number));
        }
        if let Some(probes) = &mut self.probes {
            probes.before_step(&actions);
        }
        let simulation = self.simulation.as_mut().expect("it has not ended");
        self.guard.call(When::AtStep(number), || simulation.step(&actions))
    }

    /// Where clips have the held bodies at a step.
    fn moves_of_held_bodies(&self, number: u32) -> Vec<Action> {
        let (bodies, mut actions) = (&self.scene.world.bodies, Vec::new());
        for (body, pose) in self.scene.held_poses(number) {
            let Motion::Held { carrier, .. } = bodies[body.0].motion else { continue };
            let start = carrier.map_or(Pose::IDENTITY, |carrier| bodies[carrier.0].pose);
            actions.push(Action::Seat { body, pose: start.inverse() * pose });
        }
        actions
    }

    /// Fills in the step, but for its tracks. Those it gives, if the engine has its own.
    fn read(&mut self, number: u32) -> Result<Option<Vec<Pose>>> {
        let (world, when, step) = (&self.scene.world, When::AtStep(number), &mut self.step);
        let (simulation, recorder) = (self.simulation.as_ref().expect("it has not ended"), &mut self.recorder);
        recorder.clear();
        self.guard.call(when, || {
            simulation.record(recorder);
            Ok(())
        })?;

        let unsound = |cause: String| self.guard.failed(when, &cause);
        recorder.check(world).map_err(unsound)?;
        step.number = number;
        step.gone = recorder.hold_gone(world, &step.poses);
        step.spawned = std::mem::take(&mut recorder.spawned);
        step.values = std::mem::take(&mut recorder.values);
        step.poses = recorder.poses(world).map_err(unsound)?;
        let velocities = recorder.velocities(world).map_err(unsound)?;
        step.missing.velocities = velocities.is_none();
        step.velocities = velocities.unwrap_or_else(|| vec![Velocity::default(); step.poses.len()]);
        step.missing.breaks =
            (0..world.joints.len()).filter(|&joint| recorder.joints[joint].broken.is_none()).collect();
        step.joints = self.joints.read(step, &recorder.joints);
        if let Some(probes) = &mut self.probes {
            probes.measure(step, &recorder.contacts);
        }
        if let Some(health) = &mut self.health {
            step.symptoms = health.step(number, &step.poses, &step.gone);
        }
        let tracks = recorder.tracks(world).map_err(unsound)?;
        if number == 0 {
            step.has_own_tracks = tracks.is_some();
        }
        // Our own clips would stand in for the animation that it has stopped playing, and might pass.
        if tracks.is_some() != step.has_own_tracks {
            return Err(unsound("it must record tracks at every step, or at none".to_owned()));
        }
        Ok(tracks)
    }

    /// Of the actions that were done after step `at`.
    fn pass_on_warnings(&self, at: u32, log: &mut Log) {
        let world = &self.scene.world;
        for (action, predicate) in &self.recorder.warnings {
            let Some(timed) = world.timeline_at(at).get(*action) else { continue };
            let Some(body) = world.bodies_of(&timed.action).first().copied() else { continue };
            let mut warning = Diagnostic::input(format!("at step {at}, `{}` {predicate}", world.bodies[body.0].name));
            if let Some(place) = &timed.place {
                warning = warning.at(place.clone());
            }
            log.warn(warning);
        }
    }
}

impl Drop for Stepper<'_> {
    /// It has ended in an error, which a second one must not replace.
    fn drop(&mut self) {
        drop(self.guard.end(self.simulation.take()));
    }
}
