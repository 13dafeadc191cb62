//! `accept`: makes a run the golden, rewriting only what fails.

use super::result::{CaseResult, Comparison, Coverage, places_of, unsupported};
use super::session::Session;
use crate::capture::{Adapter, FrameId, HotPath};
use crate::compare::{Overrun, Verdict};
use crate::diagnostic::{Diagnostic, Result, quoted_list, shown};
use crate::golden::{self, Found, Golden, Makers, Manifest};
use crate::hash::changed_inputs;
use crate::judge::{self, Purpose, Written};
use crate::play::Log;
use crate::scenario::Scenario;
use crate::suite::Case;

#[derive(Debug)]
pub enum Acceptance {
    Accepted(Accepted),
    /// It breaks an expectation or a budget, which no golden would mend.
    Failed(Box<Comparison>),
    /// The golden would have been left at odds with the scenario.
    Refused(Diagnostic),
    /// The engine has said, in these words, that it cannot do a scenario which has no golden.
    Skipped(String),
}

/// What a user must say outright, since it is more often a slip.
#[derive(Clone, Copy, Default)]
pub struct Consent {
    /// An adapter other than lavapipe may draw a golden's frames for the built-in renderer.
    pub any_adapter: bool,
    /// One engine's golden may take the place of another's.
    pub replace_engine: bool,
}

#[derive(Debug)]
pub struct Accepted {
    pub written: Written,
    pub coverage: Coverage,
    /// Since the golden that it replaces.
    pub changed_inputs: Vec<String>,
    /// The engine and version of an earlier run that it is taken from.
    pub made_by: Option<String>,
    /// How many still differ, where only some were asked for.
    pub frames_left: usize,
}

pub fn accept(case: &Case, session: &Session, consent: Consent) -> CaseResult<Acceptance> {
    loop {
        let edition = golden::edition_of(&case.golden);
        let result = CaseResult::replacing_output(case, |scenario, log| {
            accept_once(case, scenario, session, consent, log).or_else(|error| Ok(skipped(case, unsupported(error)?)))
        });
        // Otherwise another `accept` has replaced the golden while this one was reading it.
        if matches!(result.found, Ok(Acceptance::Accepted(_))) || golden::edition_of(&case.golden) == edition {
            return result;
        }
    }
}

fn skipped(case: &Case, reason: String) -> Acceptance {
    if golden::edition_of(&case.golden).is_none() {
        return Acceptance::Skipped(reason);
    }
    let error = Diagnostic::input(format!("{}: it has a golden, but {reason}", case.name));
    Acceptance::Refused(error.help(format!("if that is meant, delete {}", shown(&case.golden))))
}

/// Refuses to put one engine's golden in the place of another's, even of one that is damaged.
pub(super) fn refuse_other_engine(case: &Case, makers: &Makers, consent: Consent) -> Option<Acceptance> {
    let contrast = match Manifest::read(&case.golden) {
        Ok(manifest) => makers.any_contrast(&manifest),
        Err(_) => (golden::names_an_engine(&case.golden)? != makers.physics.is_some())
            .then(|| "its golden is damaged, and was made by another engine than this run".to_owned()),
    };
    let contrast = contrast.filter(|_| !consent.replace_engine)?;
    Some(Acceptance::Refused(Diagnostic::input(format!("{}: {contrast}", case.name)).help(
        "the golden is unchanged; name its engine, give each engine its own `--goldens` folder, or pass `--replace-engine`",
    )))
}

/// The golden that a case has, if any, or else what is wrong with it. The outer error is for one that must stay.
pub(super) fn replaceable(case: &Case) -> Result<Result<Option<Box<Golden>>>> {
    golden::recover(&case.golden);
    Ok(match Golden::open(&case.golden)? {
        Found::Golden(golden) => golden.read_through().map(|()| Some(golden)),
        Found::Nothing => Ok(None),
        Found::Damaged(error) => Err(error),
    })
}

fn accept_once(
    case: &Case,
    scenario: &Scenario,
    session: &Session,
    consent: Consent,
    log: &mut Log,
) -> Result<Acceptance> {
    let scene = &scenario.scene;
    if !scene.keeps_golden {
        return without_golden(case, scenario, session, log);
    }
    // Why all of the old golden is replaced, if it is.
    let mut replacement = None;
    let mut old = match log.timings.time(HotPath::Compare, || replaceable(case))? {
        Ok(old) => old,
        Err(damage) if !session.draws() && !scene.cameras.is_empty() => {
            return Err(damage.more_help("its frames cannot be kept, so that must be without `--no-render`"));
        }
        Err(damage) => {
            replacement = Some(damage.help("so all of the golden is replaced, uncompared"));
            None
        }
    };
    let chosen = session.choose_to_judge(case, scene, log)?;
    if let Some(refusal) = refuse_other_engine(case, &chosen.makers, consent) {
        return Ok(refusal);
    }
    if let Some(golden) = &old
        && let Some(contrast) = chosen.makers.contrast(&golden.manifest)
    {
        if !session.draws() && !golden.manifest.frames.is_empty() {
            let help = "its frames cannot be kept; accept it without `--no-render`, or into another `--goldens` folder";
            return Ok(Acceptance::Refused(Diagnostic::input(format!("{}: {contrast}", case.name)).help(help)));
        }
        replacement = Some(Diagnostic::input(format!("{}: {contrast}, so all of it is replaced", case.name)));
        old = None;
    }

    let (findings, drafted) =
        judge::examine(scenario, old.as_deref(), chosen.engines(), (Purpose::Accept, places_of(case)), log)?;
    let coverage = Coverage::of(scene).after(findings.played);
    if !findings.verdict.is_acceptable() {
        let Verdict { unmet, mut overruns, .. } = findings.verdict;
        overruns.retain(Overrun::is_absolute);
        let verdict = Verdict { unmet, overruns, ..Verdict::default() };
        return Ok(Acceptance::Failed(Box::new(Comparison { verdict, coverage, ..Comparison::default() })));
    }
    if !drafted.stale.is_empty() {
        return Ok(Acceptance::Refused(stale_frames(&case.name, &drafted.stale)));
    }
    check_adapter(drafted.drawn_by.as_ref(), consent.any_adapter)?;
    let written = log.timings.time(HotPath::Write, || drafted.commit())?;
    log.warnings.extend(replacement);
    let changed = old.map(|old| changed_inputs(&old.manifest.inputs, &scenario.inputs));
    Ok(Acceptance::Accepted(Accepted {
        written,
        coverage,
        changed_inputs: changed.unwrap_or_default(),
        made_by: None,
        frames_left: 0,
    }))
}

/// There is nothing to write. A golden that it once had is dropped, so that none is left which nothing reads.
fn without_golden(case: &Case, scenario: &Scenario, session: &Session, log: &mut Log) -> Result<Acceptance> {
    let chosen = session.choose_to_judge(case, &scenario.scene, log)?;
    let comparison =
        Comparison::of(scenario, None, &chosen.makers, judge::alone(&scenario.scene, chosen.engines(), log)?);
    if !comparison.passes() {
        return Ok(Acceptance::Failed(Box::new(comparison)));
    }
    let written =
        Written { anything: golden::edition_of(&case.golden).is_some(), is_dropped: true, ..Written::default() };
    if written.anything {
        golden::refuse_newer(&case.golden).and_then(|()| golden::remove(&case.golden))?;
    }
    Ok(Acceptance::Accepted(Accepted {
        written,
        coverage: comparison.coverage,
        changed_inputs: Vec::new(),
        made_by: None,
        frames_left: 0,
    }))
}

fn stale_frames(name: &str, stale: &[FrameId]) -> Diagnostic {
    let frames = quoted_list(stale.iter().map(FrameId::to_string), 3);
    Diagnostic::input(format!("{name}: the golden's {frames} would no longer show this scenario"))
        .help("accept it without `--no-render`; the golden is unchanged")
}

pub(super) fn check_adapter(drawn_by: Option<&Adapter>, any_adapter: bool) -> Result<()> {
    let Some(adapter) = drawn_by else { return Ok(()) };
    if any_adapter || adapter.is_lavapipe() || adapter.is_own_renderer() {
        return Ok(());
    }
    Err(Diagnostic::input(format!("frames drawn by {adapter} would match on few other machines"))
        .help("accept them on lavapipe (see `simtest doctor`), or pass `--any-adapter`"))
}
