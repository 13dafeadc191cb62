//! `accept`: makes a run the golden, rewriting only what fails.

use super::examine::{Examiner, Purpose};
use super::studio::Studio;
use super::{Case, Outcome, Session, Status};
use crate::capture::{Adapter, FrameId, HotPath};
use crate::compare::Verdict;
use crate::diagnostic::{Diagnostic, Result, quoted_list};
use crate::golden::{Found, Golden};

/// Without `any_adapter`, only lavapipe may draw a golden's frames.
pub fn accept(case: &Case, session: &Session, any_adapter: bool) -> Outcome {
    Outcome::of_scenario(case, |scenario, outcome| {
        let old = match outcome.timings.time(HotPath::Compare, || Golden::open(&case.golden))? {
            Found::Golden(golden) => Some(golden),
            Found::Damaged(error) if session.gpu.is_none() && !scenario.scene.cameras.is_empty() => {
                return Err(error.help("accept it anew without `--no-render`, since its frames cannot be kept"));
            }
            Found::Nothing | Found::Damaged(_) => None,
        };
        outcome.hold_against(old.as_deref(), scenario);
        let studio = session.gpu.as_ref().map(Studio::new);
        let examined = Examiner::new(case, scenario, old.as_deref(), studio, Purpose::Accept)?.run(outcome)?;
        if !examined.verdict.unmet.is_empty() {
            outcome.coverage.has_golden = false;
            return Ok(Status::of(Verdict { unmet: examined.verdict.unmet, ..Verdict::default() }));
        }
        if !examined.stale.is_empty() {
            return Ok(Status::Refused(stale_frames(&case.name, &examined.stale)));
        }
        vet_adapter(examined.drawn_by, any_adapter)?;
        outcome.timings.time(HotPath::Write, || examined.commit()).map(Status::Accepted)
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
