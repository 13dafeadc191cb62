//! `accept`: makes a run the golden, rewriting only what fails.

use super::baseline::{self, Baseline, Expected};
use super::play::{Moment, Played, play};
use super::studio::{Studio, Take};
use super::{Accepted, Case, Evidence, Outcome, Session, Status};
use crate::capture::{Adapter, FrameId, HotPath};
use crate::compare::{Verdict, changed_inputs};
use crate::diagnostic::{Diagnostic, Result, quoted_list};
use crate::golden::{Draft, Found, Golden, Kept, Provenance};
use crate::physics::ENGINE_VERSION;
use crate::render::BACKEND_VERSION;
use crate::scene::{Camera, Scene};

/// Without `any_adapter`, only lavapipe may draw a golden's frames.
pub fn accept(case: &Case, session: &Session, any_adapter: bool) -> Outcome {
    Outcome::of_scenario(case, |scenario, outcome| {
        case.refuse_nesting()?;
        let scene = &scenario.scene;
        let old = match outcome.timings.time(HotPath::Compare, || Golden::open(&case.golden))? {
            Found::Golden(golden) => Some(golden),
            Found::Damaged(error) if session.gpu.is_none() && !scene.cameras.is_empty() => {
                return Err(error.help("accept it anew without `--no-render`, since its frames cannot be kept"));
            }
            Found::Nothing | Found::Damaged(_) => None,
        };
        let old = old.as_deref();
        outcome.changed_inputs = old.map_or(Vec::new(), |old| changed_inputs(&old.manifest.inputs, &scenario.inputs));
        let mut acceptor = Acceptor {
            scene,
            baseline: old.map(|golden| Baseline::new(golden, scene, session.tolerance)).transpose()?,
            studio: session.gpu.as_ref().map(Studio::new),
            draft: Draft::begin(&case.golden, scene.moving_body_names(), scene.track_names(), scene.steps)?,
            any_adapter,
            stale: Vec::new(),
            done: Accepted::default(),
        };
        let Played { work, unmet } = play(scene, outcome, |moment, outcome| acceptor.take_step(moment, outcome))?;
        if !unmet.is_empty() {
            return Ok(Status::of(Verdict { unmet, ..Verdict::default() }));
        }
        let Acceptor { baseline, draft, mut stale, mut done, .. } = acceptor;
        let orphans = baseline.iter().flat_map(Baseline::orphaned_frames).cloned();
        match session.gpu {
            Some(_) => done.frames_removed = orphans.count(),
            None => stale.extend(orphans),
        }
        if !stale.is_empty() {
            return Ok(Status::Refused(stale_frames(&case.name, &stale)));
        }

        let drifted = baseline.as_ref().map(Baseline::drifted);
        let passing = baseline.map(Baseline::differences).map_or_else(Kept::default, |[bodies, tracks]| Kept {
            trajectory: bodies.is_none(),
            tracks: tracks.is_none(),
        });
        done.trajectory_written = !(passing.trajectory && passing.tracks);
        // A golden that is kept as it was still names what made it.
        let kept = old.filter(|_| !done.trajectory_written && done.frames_written == 0);
        let drawn_by = session.adapter().filter(|_| done.frames_written > 0);
        let made = Provenance {
            libraries: kept.map_or_else(libraries, |kept| kept.manifest.libraries.clone()),
            adapter: drawn_by.or(old.and_then(|old| old.manifest.adapter.as_ref())).cloned(),
            inputs: scenario.inputs.clone(),
            drifted: drifted.filter(|_| passing.trajectory).unwrap_or_default(),
            work,
        };
        done.changed = outcome.timings.time(HotPath::Write, || draft.commit(made, old, passing))?;
        Evidence::clear(&case.out).map(|()| Status::Accepted(done))
    })
}

struct Acceptor<'a> {
    scene: &'a Scene,
    baseline: Option<Baseline<'a>>,
    studio: Option<Studio<'a>>,
    draft: Draft,
    any_adapter: bool,
    /// Frames that cannot be kept, and cannot be drawn either.
    stale: Vec<FrameId>,
    done: Accepted,
}

impl<'a> Acceptor<'a> {
    fn take_step(&mut self, moment: Moment, outcome: &mut Outcome) -> Result<()> {
        if let Some(baseline) = &mut self.baseline {
            outcome.timings.time(HotPath::Compare, || baseline.judge_step(moment))?;
        }
        outcome.timings.time(HotPath::Write, || self.draft.add_step(moment.step, moment.tracks))?;
        self.scene.cameras_at(moment.step.number).try_for_each(|camera| self.take_frame(camera, moment, outcome))
    }

    fn take_frame(&mut self, camera: &'a Camera, moment: Moment, outcome: &mut Outcome) -> Result<()> {
        let (take, expected) =
            baseline::set_up(self.scene, camera, moment, self.baseline.as_ref(), &mut outcome.timings)?;
        let Some(studio) = &mut self.studio else {
            outcome.coverage.frames_skipped += 1;
            return self.keep_undrawn(take, expected);
        };
        let (frame, adapter) = studio.draw(&take, outcome)?;
        let judged =
            outcome.timings.time(HotPath::Compare, || baseline::judge_frame(&take, &frame, expected.as_ref()))?;
        // All the frames of one golden come from one adapter.
        let same_adapter =
            |golden: &Golden| golden.manifest.adapter.as_ref().is_some_and(|old| old.draws_like(adapter));
        let passing = expected.filter(|expected| judged.is_none() && same_adapter(expected.golden));
        if passing.is_none() {
            if !(adapter.is_lavapipe() || self.any_adapter) {
                return Err(not_lavapipe(adapter));
            }
            self.done.frames_written += 1;
        }
        outcome.timings.time(HotPath::Write, || match passing {
            Some(old) if old.shot == take.shot && old.record.work == frame.work => {
                self.draft.keep_frame(old.golden, old.record)
            }
            old => self.draft.add_frame(&take.id, &take.shot, &frame, old.map(|old| (old.golden, old.record))),
        })
    }

    /// A frame can be vouched for without drawing it only if the renderer would be told the same.
    fn keep_undrawn(&mut self, take: Take, expected: Option<Expected>) -> Result<()> {
        match expected {
            Some(old) if old.shot.draw_list == take.shot.draw_list => {
                return self.draft.keep_frame(old.golden, old.record);
            }
            Some(_) => self.stale.push(take.id),
            None => {}
        }
        Ok(())
    }
}

fn libraries() -> std::collections::BTreeMap<String, String> {
    let versions = [("simtest", env!("CARGO_PKG_VERSION")), ("rapier3d", ENGINE_VERSION), ("wgpu", BACKEND_VERSION)];
    versions.map(|(name, version)| (name.to_owned(), version.to_owned())).into()
}

fn stale_frames(name: &str, stale: &[FrameId]) -> Diagnostic {
    let frames = quoted_list(stale.iter().map(FrameId::to_string), 3);
    Diagnostic::input(format!("{name}: the golden's {frames} would no longer show this scenario"))
        .help("accept it without `--no-render`; the golden is unchanged")
}

fn not_lavapipe(adapter: &Adapter) -> Diagnostic {
    Diagnostic::input(format!("frames drawn by {adapter} would match on few other machines"))
        .help("accept them on lavapipe (see `simtest doctor`), or pass `--any-adapter`")
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_recorded_wgpu_version_is_the_locked_one() {
        let locked = format!("name = \"wgpu\"\nversion = \"{}.", super::libraries()["wgpu"]);
        assert!(include_str!("../../Cargo.lock").replace('\r', "").contains(&locked));
    }
}
