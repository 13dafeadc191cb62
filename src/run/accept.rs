//! `accept`: makes a run the golden, rewriting only what fails.

use super::examine::{Examiner, Purpose};
use super::source::Source;
use super::{Case, Outcome, Session, Status, engine};
use crate::capture::{Adapter, FrameId, HotPath};
use crate::compare::{Overrun, Verdict};
use crate::diagnostic::{Diagnostic, Result, quoted_list};
use crate::golden::{self, Found, Golden};

/// Without `any_adapter`, only lavapipe may draw a golden's frames.
pub fn accept(case: &Case, session: &Session, any_adapter: bool) -> Outcome {
    loop {
        let edition = golden::edition_of(&case.golden);
        let outcome = accept_once(case, session, any_adapter);
        // Otherwise another `accept` has replaced the golden while this one was reading it.
        if outcome.exit_status() == 0 || golden::edition_of(&case.golden) == edition {
            return outcome;
        }
    }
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

fn accept_once(case: &Case, session: &Session, any_adapter: bool) -> Outcome {
    Outcome::of_scenario(case, |scenario, outcome| {
        let (mut old, damage) = match outcome.timings.time(HotPath::Compare, || replaceable(case))? {
            Ok(old) => (old, None),
            Err(error) if session.gpu.is_none() && !scenario.scene.cameras.is_empty() => {
                return Err(error.more_help("its frames cannot be kept, so that must be without `--no-render`"));
            }
            Err(error) => (None, Some(error)),
        };
        let source = Source::to_judge(case, &scenario.scene, session, outcome)?;
        // Nothing of another engine's golden can be kept.
        let foreign = old.take_if(|old| engine::is_foreign(old, source.engine()));
        let contrast = foreign.as_ref().map(|old| format!("{}: {}", case.name, engine::contrast(old, source.engine())));
        if session.gpu.is_none() && foreign.is_some_and(|old| !old.manifest.frames.is_empty()) {
            let help = "its frames cannot be kept; accept it without `--no-render`, or into another `--goldens` folder";
            return Ok(Status::Refused(Diagnostic::input(contrast.unwrap_or_default()).help(help)));
        }
        outcome.hold_against(old.as_deref(), scenario);
        let examiner = Examiner::new(case, scenario, old.as_deref(), source.studio(), Purpose::Accept)?;
        let examined = examiner.run(source.player(outcome)?, outcome)?;
        if !examined.verdict.is_acceptable() {
            let Verdict { unmet, mut overruns, .. } = examined.verdict;
            overruns.retain(Overrun::is_absolute);
            outcome.coverage.has_golden = false;
            return Ok(Status::of(Verdict { unmet, overruns, ..Verdict::default() }));
        }
        if !examined.stale.is_empty() {
            return Ok(Status::Refused(stale_frames(&case.name, &examined.stale)));
        }
        vet_adapter(examined.drawn_by, any_adapter)?;
        let accepted = outcome.timings.time(HotPath::Write, || examined.commit())?;
        outcome.warnings.extend(contrast.map(|contrast| Diagnostic::input(contrast + ", so all of it is replaced")));
        outcome.warnings.extend(damage.map(|damage| damage.help("so all of the golden is replaced, uncompared")));
        Ok(Status::Accepted(accepted))
    })
}

fn stale_frames(name: &str, stale: &[FrameId]) -> Diagnostic {
    let frames = quoted_list(stale.iter().map(FrameId::to_string), 3);
    Diagnostic::input(format!("{name}: the golden's {frames} would no longer show this scenario"))
        .help("accept it without `--no-render`; the golden is unchanged")
}

pub(super) fn vet_adapter(drawn_by: Option<&Adapter>, any_adapter: bool) -> Result<()> {
    let Some(adapter) = drawn_by.filter(|adapter| !adapter.is_lavapipe() && !any_adapter) else { return Ok(()) };
    Err(Diagnostic::input(format!("frames drawn by {adapter} would match on few other machines"))
        .help("accept them on lavapipe (see `simtest doctor`), or pass `--any-adapter`"))
}
