//! `run`: compares a scenario with its golden, which it never writes.

use super::baseline::{self, Baseline};
use super::play::{Moment, play};
use super::studio::Studio;
use super::{Case, Evidence, Outcome, Session, Status};
use crate::capture::HotPath;
use crate::compare::{FrameDifference, FrameFault, Tolerance, Unmet, Verdict, changed_inputs};
use crate::diagnostic::{Diagnostic, Result};
use crate::golden::{Found, Golden};
use crate::scene::{Camera, Scene};

pub fn check(case: &Case, session: &Session) -> Outcome {
    Outcome::of_scenario(case, |scenario, outcome| {
        case.refuse_nesting()?;
        Evidence::clear(&case.out)?;
        let golden = match outcome.timings.time(HotPath::Compare, || Golden::open(&case.golden))? {
            Found::Golden(golden) => Some(golden),
            Found::Nothing => None,
            Found::Damaged(error) => return Err(error),
        };
        if let Some(golden) = &golden {
            outcome.coverage.has_golden = true;
            outcome.changed_inputs = changed_inputs(&golden.manifest.inputs, &scenario.inputs);
        }
        let scene = &scenario.scene;
        if session.gpu.is_none() && scene.moving_bodies().is_empty() && scene.tracks.is_empty() {
            let warning = format!("{}: nothing moves, so with `--no-render` nothing is compared", case.name);
            outcome.warnings.push(Diagnostic::input(warning));
        }
        let mut checker = Checker {
            case,
            scene,
            baseline: golden.as_deref().map(|golden| Baseline::new(golden, scene, session.tolerance)).transpose()?,
            studio: session.gpu.as_ref().map(Studio::new),
            tolerance: session.tolerance,
            frames: Vec::new(),
        };
        let played = play(scene, outcome, |moment, outcome| checker.check_step(moment, outcome))?;
        Ok(checker.status(played.unmet))
    })
}

/// Without a golden it still runs, so that errors show and the new frames can be looked at.
struct Checker<'a> {
    case: &'a Case,
    scene: &'a Scene,
    baseline: Option<Baseline<'a>>,
    studio: Option<Studio<'a>>,
    tolerance: Tolerance,
    frames: Vec<FrameDifference>,
}

impl<'a> Checker<'a> {
    fn check_step(&mut self, moment: Moment, outcome: &mut Outcome) -> Result<()> {
        if let Some(baseline) = &mut self.baseline {
            outcome.timings.time(HotPath::Compare, || baseline.judge_step(moment))?;
        }
        self.scene.cameras_at(moment.step.number).try_for_each(|camera| self.check_frame(camera, moment, outcome))
    }

    fn check_frame(&mut self, camera: &'a Camera, moment: Moment, outcome: &mut Outcome) -> Result<()> {
        let Some(studio) = &mut self.studio else {
            outcome.coverage.frames_skipped += 1;
            return Ok(());
        };
        let (take, expected) =
            baseline::set_up(self.scene, camera, moment, self.baseline.as_ref(), &mut outcome.timings)?;
        let (frame, adapter) = studio.draw(&take, outcome)?;
        let theirs = expected.as_ref().and_then(|expected| expected.golden.manifest.adapter.as_ref());
        if let Some(theirs) = theirs.filter(|theirs| !theirs.draws_like(adapter)) {
            outcome.other_adapter = Some(theirs.clone());
        }
        let judged =
            outcome.timings.time(HotPath::Compare, || baseline::judge_frame(&take, &frame, expected.as_ref()))?;
        if let Some((difference, old)) = judged {
            let write = || Evidence::write(&self.case.out, &take.id, old.as_ref(), &frame.image, &self.tolerance);
            let evidence = outcome.timings.time(HotPath::Write, write)?;
            outcome.evidence.push(evidence);
            self.frames.push(difference);
        }
        Ok(())
    }

    fn status(mut self, unmet: Vec<Unmet>) -> Status {
        let Some(baseline) = self.baseline else {
            return if unmet.is_empty() { Status::New } else { Status::of(Verdict { unmet, ..Verdict::default() }) };
        };
        if self.studio.is_some() {
            self.frames
                .extend(baseline.orphaned_frames().map(|id| FrameDifference::one_sided(id, FrameFault::Removed)));
            self.frames.sort_by(|a, b| a.id.cmp(&b.id));
        }
        let [trajectory, tracks] = baseline.differences();
        Status::of(Verdict { tolerance: self.tolerance, unmet, trajectory, tracks, frames: self.frames })
    }
}
