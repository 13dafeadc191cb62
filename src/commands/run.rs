//! `run`: compares a scenario with its golden, which it never writes.
//!
//! A first look does no more than judge, and stops at the first fault. Only then is the scenario run again, to explain
//! the fault and to leave what could be accepted.

use std::collections::BTreeSet;

use super::grading::{self, Grader, Subject};
use super::repeat;
use super::result::{CaseResult, Comparison, places_of, unsupported};
use super::session::{Chosen, Session};
use crate::capture::HotPath;
use crate::compare::{Stage, Verdict};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::golden::Golden;
use crate::grade::{Grade, Graded};
use crate::judge::{self, Purpose};
use crate::output::pending;
use crate::play::Log;
use crate::replay::{self, Focus, Replay};
use crate::scenario::Scenario;
use crate::scene::Scene;
use crate::suite::{Case, Move};

#[derive(Debug)]
pub struct Checked {
    pub comparison: Comparison,
    /// There is no golden, and nothing stands in the way of one.
    pub is_new: bool,
    /// If that is why it is new.
    pub moved: Option<Move>,
    /// Whether a golden waits in its output folder to be accepted.
    pub is_pending: bool,
    /// Why nothing was compared, if that is no fault.
    pub skipped: Option<String>,
    pub graded: Option<Graded>,
    /// It differs, and passes by its grade.
    pub is_allowed: bool,
    /// Of one that passes: one of its golden's frames, from the output folder.
    pub picture: Option<String>,
}

/// How a run is judged, beyond what its scenario says.
#[derive(Clone, Copy, Default)]
pub struct Rules<'a> {
    /// How many runs are first compared with each other, if any are.
    pub repeat: Option<u32>,
    /// Without one, no failure is graded that would take more runs, and none is allowed.
    pub grader: Option<&'a Grader>,
    /// The worst grade that passes. `None` is the project's.
    pub allow: Option<Grade>,
    /// It gets a replay whatever its verdict.
    pub is_viewed: bool,
}

impl Checked {
    fn of(comparison: Comparison) -> Self {
        Self {
            comparison,
            is_new: false,
            moved: None,
            is_pending: false,
            skipped: None,
            graded: None,
            is_allowed: false,
            picture: None,
        }
    }
}

/// `progress` is told how many runs its grade has taken.
pub fn run(case: &Case, session: &Session, rules: Rules, progress: &dyn Fn(usize)) -> CaseResult<Checked> {
    CaseResult::replacing_output(case, |scenario, log| {
        let golden = if scenario.scene.keeps_golden {
            log.timings.time(HotPath::Compare, || Golden::open_sound(&case.golden))?
        } else {
            None
        };
        let error = match repeat_and_check(case, scenario, golden.as_deref(), session, (rules, progress), log) {
            Ok(checked) => return Ok(checked),
            Err(error) => error,
        };
        let (reason, mut checked) = (Some(unsupported(error)?), Checked::of(Comparison::default()));
        if golden.is_some() {
            checked.comparison.verdict.unsupported = reason;
        } else {
            checked.skipped = reason;
        }
        Ok(checked)
    })
}

fn repeat_and_check(
    case: &Case,
    scenario: &Scenario,
    golden: Option<&Golden>,
    session: &Session,
    (rules, progress): (Rules, &dyn Fn(usize)),
    log: &mut Log,
) -> Result<Checked> {
    let (scene, runs) = (&scenario.scene, rules.repeat.unwrap_or(1));
    let chosen = session.choose_to_judge(case, scene, log)?;
    if runs > 1
        && let Some(comparison) = repeat::flakiness(case, scene, session, &chosen, runs, log)?
    {
        return Ok(Checked::of(comparison));
    }
    let mut checked = check(case, scenario, golden, &chosen, log)?;
    checked.comparison.coverage.runs = runs;
    let has_frames_alone =
        !scene.cameras.is_empty() && scene.world.moving_bodies().is_empty() && scene.expectations.is_empty();
    let is_empty = |golden: &Golden| golden.manifest.frames.is_empty() && golden.manifest.channels.len() == 1;
    if !session.draws() && has_frames_alone && golden.is_some_and(is_empty) && checked.comparison.passes() {
        checked.skipped = Some("nothing moves and its golden has no frames, so there is nothing to compare".to_owned());
    }
    let subject = Subject { case, scene, session, chosen: &chosen };
    checked.graded = grading::grade(subject, golden, &checked.comparison, rules.grader, progress)?;
    let allow = rules.allow.unwrap_or(case.project.allow).min(Grade::Changed);
    let grade = checked.graded.as_ref().map(Graded::grade).filter(|_| rules.grader.is_some());
    checked.is_allowed = grade.is_some_and(|grade| grade > Grade::Same && grade <= allow);
    if rules.is_viewed || is_worth_watching(&checked.comparison.verdict) {
        let record = || replay_of(scene, golden, &checked.comparison.verdict, &chosen);
        match log.timings.time(HotPath::Write, record) {
            Ok(replay) => checked.comparison.replay = Some(replay),
            Err(error) if rules.is_viewed => return Err(error),
            Err(error) => log.warn(error.more_help("so the report has no replay")),
        }
    }
    if let Some(golden) = golden.filter(|_| checked.comparison.passes()) {
        checked.picture = golden.cover().map(|file| disk::path_from(case.out_root(), &file));
    }
    Ok(checked)
}

/// What only the frames show, a replay would not.
fn is_worth_watching(verdict: &Verdict) -> bool {
    verdict.cause().is_some_and(|cause| cause.stage <= Stage::Values)
}

fn replay_of(scene: &Scene, golden: Option<&Golden>, verdict: &Verdict, chosen: &Chosen) -> Result<Replay> {
    let cause = verdict.earlier_cause().or(verdict.cause());
    let camera = verdict.first_frame().map(|frame| &*frame.id.camera);
    let mut focus = Focus { camera, ..Focus::default() };
    if let Some(cause) = &cause {
        (focus.step, focus.entities) = (cause.step, &cause.entities);
    }
    if let Some(golden) = golden.filter(|_| !verdict.assets.is_empty()) {
        let changed = BTreeSet::from_iter(verdict.assets.iter().flat_map(|asset| &asset.entities));
        focus.before = golden.facts()?;
        focus.before.retain(|facts| facts.entities.iter().any(|entity| changed.contains(entity)));
    }
    replay::record(scene, golden, &focus, chosen.engines())
}

fn check(case: &Case, scenario: &Scenario, golden: Option<&Golden>, chosen: &Chosen, log: &mut Log) -> Result<Checked> {
    let (engines, makers) = (chosen.engines(), &chosen.makers);
    if !scenario.scene.keeps_golden {
        let findings = judge::alone(&scenario.scene, engines, log)?;
        return Ok(Checked::of(Comparison::of(scenario, None, makers, findings)));
    }
    if let Some(golden) = golden {
        if let Some(warning) = makers.doubt(&case.name, &golden.manifest) {
            log.warn(warning);
        }
        let mut findings = judge::first_look(&scenario.scene, golden, engines, log)?;
        if findings.fault.is_none() {
            log.warnings.append(&mut findings.lacks);
            return Ok(Checked::of(Comparison::of(scenario, Some(golden), makers, findings)));
        }
        log.timings.time(HotPath::Compare, || golden.read_through())?;
    }

    let (findings, drafted) = judge::examine(scenario, golden, engines, (Purpose::Explain, places_of(case)), log)?;
    let mut comparison = Comparison::of(scenario, golden, makers, findings);
    if golden.is_some() && comparison.passes() {
        return Err(unsteady(case));
    }
    let is_acceptable = comparison.verdict.is_acceptable();
    let is_pending = is_acceptable && drafted.stale.is_empty();
    if is_pending {
        log.timings.time(HotPath::Write, || drafted.commit().and_then(|_| pending::label(&case.out, &case.name)))?;
    }
    if golden.is_none() && !is_acceptable && comparison.verdict.unmet.is_empty() {
        // Only a budget stands in its way. That every frame is new would hide it.
        comparison.verdict = Verdict { overruns: comparison.verdict.overruns, ..Verdict::default() };
    }
    Ok(Checked {
        comparison,
        is_new: golden.is_none() && is_acceptable,
        moved: case.moved.clone(),
        is_pending,
        ..Checked::of(Comparison::default())
    })
}

fn unsteady(case: &Case) -> Diagnostic {
    let cause = format!("{}: it differed from its golden, and then matched it when it was run again", case.name);
    Diagnostic::environment(cause).help(
        "the engine or the adapter does not give the same twice; `--repeat 5` finds where, and `simtest doctor` says \
         whether lavapipe is there",
    )
}
