//! The comparison itself, step by step and frame by frame.

use super::baseline::{Baseline, Expected};
use super::explain::Explainer;
use super::unjudged;
use crate::capture::{Adapter, Frame, FrameId, HotPath, Shot, Step};
use crate::compare::{
    ExpectationJudge, FrameDifference, FrameFault, FrameRule, Met, NearMiss, Stage, Verdict, overruns,
};
use crate::diagnostic::{Diagnostic, Result};
use crate::golden::{Golden, VersionChange};
use crate::output::Evidence;
use crate::play::{Engines, Flow, FrameRequest, Frames, Log, Observer, Played, play};
use crate::scene::{Camera, Scene};

/// What the judge found in one run.
#[derive(Debug, Default)]
pub struct Findings {
    /// The stage at which it was first seen to fail, if it does.
    pub fault: Option<Stage>,
    /// Empty if the run was stopped. It has frames only if it was to be explained.
    pub verdict: Verdict,
    pub evidence: Vec<Evidence>,
    pub near_misses: Vec<NearMiss>,
    pub margins: Vec<Met>,
    /// The adapter that drew the golden's frames, if it is another than the one that drew ours.
    pub other_adapter: Option<Adapter>,
    /// If it is the same one, with another driver.
    pub other_driver: Option<VersionChange>,
    pub played: Played,
    /// What a golden of an older format left uncompared.
    pub lacks: Vec<Diagnostic>,
}

/// Judges a run, and stops it at the first fault. A pass pays for nothing else.
pub fn first_look(scene: &Scene, golden: &Golden, engines: Engines, log: &mut Log) -> Result<Findings> {
    if let Some(refusal) = engines.makers.refusal(&scene.world.name, &golden.manifest) {
        return Err(refusal);
    }
    let mut judge = Judge::new(scene, Some(golden), None)?;
    let played = play(scene, engines, &mut judge, log)?;
    if !played.was_stopped {
        unjudged::refuse_one_sided_counts(scene, &played, &golden.manifest.total_work())?;
    }
    Ok(judge.finish(played, log))
}

/// Judges a run of a scene that keeps no golden, and so draws nothing.
pub fn alone(scene: &Scene, engines: Engines, log: &mut Log) -> Result<Findings> {
    let mut judge = Judge::new(scene, None, None)?;
    let played = play(scene, Engines { renderer: None, ..engines }, &mut judge, log)?;
    Ok(judge.finish(played, log))
}

pub(super) struct Judge<'a> {
    scene: &'a Scene,
    expectations: ExpectationJudge<'a>,
    /// `None` without a golden.
    pub baseline: Option<Baseline<'a>>,
    /// With one, each frame that fails is also explained.
    explainer: Option<Explainer<'a>>,
    lacks: unjudged::Lacks,
    findings: Findings,
}

/// A frame that has been drawn and judged.
pub(super) struct JudgedFrame<'a> {
    pub request: FrameRequest<'a>,
    pub frame: Frame,
    /// The golden's, if this one passes against it and is of the same adapter.
    pub matched: Option<Expected<'a>>,
}

/// What can be said of a frame without drawing it.
pub(super) enum Undrawn<'a> {
    /// The golden has no frames at all.
    NeverDrawn,
    /// The renderer would be told the same as for this one of the golden's.
    Vouched(Box<Expected<'a>>),
    Stale(FrameId),
}

impl<'a> Judge<'a> {
    pub fn new(scene: &'a Scene, golden: Option<&'a Golden>, mut explainer: Option<Explainer<'a>>) -> Result<Self> {
        let (mut baseline, mut findings) = (None, Findings::default());
        if let Some(golden) = golden {
            baseline = Some(Baseline::new(golden, scene, explainer.is_some())?);
        }
        for id in baseline.iter().flat_map(Baseline::orphaned_frames) {
            findings.fault = Some(Stage::Draw);
            if let Some(explainer) = &mut explainer {
                explainer.removed(id);
            }
        }
        Ok(Self {
            scene,
            expectations: ExpectationJudge::new(scene),
            baseline,
            explainer,
            lacks: Default::default(),
            findings,
        })
    }

    pub fn step(&mut self, step: &Step, log: &mut Log) -> Result<()> {
        unjudged::refuse_expectations(self.scene, &step.missing)?;
        if let Some(baseline) = &self.baseline {
            self.lacks.note(self.scene, step, &baseline.golden.manifest);
        }
        log.timings.time(HotPath::Compare, || {
            self.expectations.step(step);
            let Some(baseline) = &mut self.baseline else { return Ok(()) };
            baseline.judge_step(step)?;
            self.findings.fault = self.findings.fault.or_else(|| baseline.failing_stage());
            Ok(())
        })
    }

    /// What the golden has for a frame, if anything, and what is to be drawn for it.
    fn prepare(
        &self,
        camera: &'a Camera,
        step: &Step,
        log: &mut Log,
    ) -> Result<(Option<Expected<'a>>, FrameRequest<'a>)> {
        let expected = match &self.baseline {
            Some(baseline) => log.timings.time(HotPath::Compare, || baseline.expected(camera, step))?,
            None => None,
        };
        let request = match &expected {
            Some(expected) => expected.request(self.scene, camera, step, &mut log.timings),
            None => FrameRequest::at(self.scene, camera, step, &mut log.timings),
        };
        Ok((expected, request))
    }

    pub fn frame(
        &mut self,
        camera: &'a Camera,
        step: &Step,
        frames: &mut Frames,
        log: &mut Log,
    ) -> Result<JudgedFrame<'a>> {
        let (expected, request) = self.prepare(camera, step, log)?;
        let frame = frames.draw(&request, log)?;
        let Some(expected) = expected else {
            self.findings.fault.get_or_insert(Stage::Draw);
            if let Some(explainer) = &mut self.explainer {
                explainer.added(&request.id, &frame)?;
            }
            return Ok(JudgedFrame { request, frame, matched: None });
        };
        let across_adapters = self.note_adapter(&expected, &frame);
        let rule = FrameRule { tolerances: &self.scene.tolerances, across_adapters };
        let fails = self.compare(&expected, &request, &frame, rule, log)?;
        if fails {
            let was_told_the_same = expected.shot.draw_list == request.shot.draw_list;
            self.findings.fault.get_or_insert(if was_told_the_same { Stage::Pixels } else { Stage::Draw });
            if let Some(explainer) = &mut self.explainer {
                explainer.redraw(camera, &expected, rule, frames, log)?;
            }
        }
        let matched = if fails || across_adapters { None } else { Some(expected) };
        Ok(JudgedFrame { request, frame, matched })
    }

    /// For a frame that is not drawn.
    pub fn undrawn(&mut self, camera: &'a Camera, step: &Step, log: &mut Log) -> Result<Undrawn<'a>> {
        let Some(baseline) = self.baseline.as_ref().filter(|baseline| !baseline.golden.manifest.frames.is_empty())
        else {
            return Ok(Undrawn::NeverDrawn);
        };
        let (expected, FrameRequest { id, shot, .. }) = self.prepare(camera, step, log)?;
        let differs = |expected: &Expected, shot: &Shot| {
            FrameDifference::undrawn(&id, &expected.shot.draw_list, &shot.draw_list, &self.scene.tolerances)
        };
        let news = match expected {
            None => Some(FrameDifference::one_sided(&id, FrameFault::Added)),
            Some(expected) => match (differs(&expected, &shot), &expected.poses) {
                (None, _) => return Ok(Undrawn::Vouched(Box::new(expected))),
                (difference, _) if expected.is_close || baseline.failing_stage().is_none() => difference,
                // That bodies which are off their paths are drawn elsewhere is no news, but anything else is.
                (_, Some([poses, tracks])) => {
                    let posed = FrameRequest::posed(
                        self.scene,
                        camera,
                        step.number,
                        [poses, tracks],
                        &expected.gone,
                        &mut log.timings,
                    );
                    differs(&expected, &posed.shot)
                }
                (_, None) => None,
            },
        };
        self.findings.fault.get_or_insert(Stage::Draw);
        if let Some((explainer, difference)) = self.explainer.as_mut().zip(news) {
            explainer.undrawn(difference);
        }
        Ok(Undrawn::Stale(id))
    }

    /// Gives whether it fails.
    fn compare(
        &mut self,
        expected: &Expected,
        request: &FrameRequest,
        frame: &Frame,
        rule: FrameRule,
        log: &mut Log,
    ) -> Result<bool> {
        let Some(picture) = log.timings.time(HotPath::Compare, || expected.picture_unless_like(frame))? else {
            return Ok(false);
        };
        let mut judgement = log.timings.time(HotPath::Compare, || expected.judge(&picture, request, frame, rule));
        judgement.note_near_misses(&mut self.findings.near_misses);
        let fails = judgement.fails();
        if fails && let Some(explainer) = &mut self.explainer {
            explainer.differing(&mut judgement, request, [&picture.0, &frame.image], log)?;
        }
        Ok(fails)
    }

    /// Gives whether the golden's frame is of another adapter.
    fn note_adapter(&mut self, expected: &Expected, frame: &Frame) -> bool {
        let (Some(theirs), Some(ours)) = (&expected.golden.manifest.adapter, &frame.adapter) else { return false };
        if !theirs.draws_like(ours) {
            self.findings.other_adapter = Some(theirs.clone());
            return true;
        }
        let name = if ours.is_own_renderer() { &ours.name } else { "the driver" };
        self.findings.other_driver = VersionChange::of(name, Some(&theirs.driver), Some(&ours.driver));
        false
    }

    pub fn finish(self, played: Played, log: &mut Log) -> Findings {
        let Self { scene, expectations, baseline, explainer, lacks, mut findings } = self;
        if played.was_stopped {
            return Findings { played, ..findings };
        }
        unjudged::warn_of_uncounted_budgets(scene, &played, log);
        let recorded = baseline.as_ref().map(|baseline| baseline.golden.manifest.growth_base());
        findings.margins = expectations.met();
        findings.verdict.unmet = expectations.finish();
        findings.verdict.overruns = overruns(scene, &played.work, &recorded.unwrap_or_default());
        if let Some(baseline) = baseline {
            baseline.finish(&mut findings.verdict, &mut findings.near_misses);
        }
        if let Some(explainer) = explainer {
            findings.evidence = explainer.finish(&mut findings.verdict);
        }
        let fault = findings.fault.or(findings.verdict.cause().map(|cause| cause.stage));
        Findings { fault, played, lacks: lacks.warnings(scene), ..findings }
    }
}

impl Observer for Judge<'_> {
    fn observe(&mut self, step: &Step, frames: &mut Frames, log: &mut Log) -> Result<Flow> {
        self.step(step, log)?;
        for camera in self.scene.cameras_at(step.number) {
            if self.findings.fault.is_some() {
                break;
            }
            if frames.are_drawn() {
                self.frame(camera, step, frames, log)?;
            } else {
                self.undrawn(camera, step, log)?;
            }
        }
        Ok(if self.findings.fault.is_some() { Flow::Stop } else { Flow::Continue })
    }
}
