//! `accept`: makes a run the golden, rewriting only what fails.

use super::examine::{Examiner, Purpose};
use super::source::Source;
use super::{Case, Outcome, Session, Status, engine};
use crate::capture::{Adapter, FrameId, HotPath};
use crate::compare::{Overrun, Verdict};
use crate::diagnostic::{Diagnostic, Result, quoted_list};
use crate::golden::{Found, Golden};

/// Without `any_adapter`, only lavapipe may draw a golden's frames.
pub fn accept(case: &Case, session: &Session, any_adapter: bool) -> Outcome {
    Outcome::of_scenario(case, |scenario, outcome| {
        let mut old = match outcome.timings.time(HotPath::Compare, || Golden::open(&case.golden))? {
            Found::Golden(golden) => Some(golden),
            Found::Damaged(error) if session.gpu.is_none() && !scenario.scene.cameras.is_empty() => {
                return Err(error.help("accept it anew without `--no-render`, since its frames cannot be kept"));
            }
            Found::Nothing | Found::Damaged(_) => None,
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
