//! What the results of all commands have in common, and what those that compare have.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use crate::capture::{Adapter, FrameId, HotPath, WorkCounters};
use crate::compare::{Met, NearMiss, Verdict};
use crate::diagnostic::{Blame, Diagnostic, Place, Result};
use crate::golden::{Golden, Makers, VersionChange};
use crate::hash::changed_inputs;
use crate::judge::{Findings, Places};
use crate::output::{Evidence, transfer};
use crate::play::{Log, Played};
use crate::replay::Replay;
use crate::scenario::Scenario;
use crate::scene::Scene;
use crate::suite::Case;
use crate::suite::jobs::{bug, contained, in_order};

/// What became of one scenario. `T` is what the command finds.
#[derive(Debug)]
pub struct CaseResult<T> {
    pub name: String,
    /// `None` for `diff`, which has no scenario.
    pub scenario: Option<PathBuf>,
    /// It is one of several cases of its file.
    pub is_variant: bool,
    /// The case's own output folder, if it has been cleared for this result.
    pub out: Option<PathBuf>,
    pub log: Log,
    pub found: Result<T>,
}

/// Hands over the results in order. A panic is one scenario's error, and the others still report.
pub fn for_each_case<T: Send>(
    cases: &[Case],
    jobs: NonZeroUsize,
    work: impl Fn(&Case) -> CaseResult<T> + Sync,
    mut take: impl FnMut(CaseResult<T>),
) {
    let panicked = |case: &Case| CaseResult::of_case(case, Log::default(), |_| Err(bug(&case.name)));
    in_order(cases, jobs, work, |case, result| take(result.unwrap_or_else(|| panicked(case))));
}

impl<T> CaseResult<T> {
    /// Does some work, whose panic is an error too.
    pub(super) fn of(name: &str, mut log: Log, work: impl FnOnce(&mut Log) -> Result<T>) -> Self {
        let found = contained(name, || work(&mut log));
        Self { name: name.to_owned(), scenario: None, is_variant: false, out: None, log, found }
    }

    pub(super) fn of_case(case: &Case, log: Log, work: impl FnOnce(&mut Log) -> Result<T>) -> Self {
        let (scenario, is_variant) = (Some(case.path.clone()), case.variant_name().is_some());
        Self { scenario, is_variant, ..Self::of(&case.name, log, work) }
    }

    /// For work that starts from the loaded scenario.
    pub(super) fn of_scenario(case: &Case, work: impl FnOnce(&Scenario, &mut Log) -> Result<T>) -> Self {
        Self::of_case(case, Log::default(), |log| work(&timed_load(|| case.load(), log)?, log))
    }

    /// For work that holds it against its golden, and so outdates what is in the case's output folder.
    pub(super) fn replacing_output(case: &Case, work: impl FnOnce(&Scenario, &mut Log) -> Result<T>) -> Self {
        match case.refuse_nesting().and_then(|()| transfer::clear_output(&case.out)) {
            Ok(()) => Self {
                out: Some(case.out.clone()),
                ..Self::of_case(case, Log::default(), |log| work(&load(case, log)?, log))
            },
            Err(error) => Self::of_case(case, Log::default(), |_| Err(error)),
        }
    }
}

pub(super) fn places_of(case: &Case) -> Places<'_> {
    Places { golden: &case.golden, out: &case.out, suite: case.suite_from_goldens() }
}

/// What an engine said, if that is why there is this error: that it cannot do the scenario.
pub(super) fn unsupported(error: Diagnostic) -> Result<String> {
    if error.details().blame == Blame::Unsupported { Ok(error.details().message.clone()) } else { Err(error) }
}

/// To be held against its golden.
pub(super) fn load(case: &Case, log: &mut Log) -> Result<Scenario> {
    timed_load(|| case.load_as_recorded(), log)
}

fn timed_load(load: impl FnOnce() -> Result<Scenario>, log: &mut Log) -> Result<Scenario> {
    let mut scenario = log.timings.time(HotPath::Load, load)?;
    log.timings.split([(HotPath::Import, scenario.import_time)]);
    log.warnings.append(&mut scenario.warnings);
    Ok(scenario)
}

/// How much a run looked at, and the work that it took.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    pub steps: u32,
    pub bodies: usize,
    /// The models whose facts were judged.
    pub assets: usize,
    pub frames: usize,
    pub frames_skipped: usize,
    /// Where each expectation that was judged is written.
    pub expectations: Vec<Place>,
    /// Of those that held, and that measure something.
    pub margins: Vec<Met>,
    /// How many runs were compared with each other, if any were.
    pub runs: u32,
    pub work: WorkCounters,
}

impl Coverage {
    /// Of a scene whose expectations are judged.
    pub(super) fn of(scene: &Scene) -> Self {
        let mut expectations: Vec<Place> = scene.expectations.iter().map(|claim| claim.place.clone()).collect();
        // A glob makes many of one.
        expectations.dedup();
        Self { expectations, assets: scene.assets.len(), ..Self::unjudged(scene) }
    }

    pub(super) fn unjudged(scene: &Scene) -> Self {
        Self { steps: scene.world.steps, bodies: scene.world.moving_bodies().len(), ..Self::default() }
    }

    pub(super) fn after(self, played: Played) -> Self {
        Self { frames: played.frames_drawn, frames_skipped: played.frames_skipped, work: played.work, ..self }
    }
}

/// A run, held against what it should be.
#[derive(Debug, Default)]
pub struct Comparison {
    /// Without a cause, it is a pass.
    pub verdict: Verdict,
    pub coverage: Coverage,
    /// `None` unless a scenario was compared with its golden.
    pub changes: Option<Changes>,
    pub near_misses: Vec<NearMiss>,
    pub evidence: Vec<Evidence>,
    /// The adapter that drew the golden's frames, if it is another than the one that drew ours.
    pub other_adapter: Option<Adapter>,
    pub replay: Option<Replay>,
}

/// What is not as it was when a golden was accepted. Alone, that is no failure.
#[derive(Debug)]
pub struct Changes {
    pub inputs: Vec<String>,
    pub versions: Vec<VersionChange>,
}

impl Comparison {
    pub(super) fn of(scenario: &Scenario, golden: Option<&Golden>, makers: &Makers, findings: Findings) -> Self {
        let Findings { verdict, evidence, near_misses, other_adapter, other_driver, played, margins, .. } = findings;
        let changes = golden.map(|golden| Changes {
            inputs: changed_inputs(&golden.manifest.inputs, &scenario.inputs),
            versions: makers.changes_since(&golden.manifest).into_iter().chain(other_driver).collect(),
        });
        let coverage = Coverage { margins, ..Coverage::of(&scenario.scene).after(played) };
        Self { verdict, coverage, changes, near_misses, evidence, other_adapter, replay: None }
    }

    pub fn passes(&self) -> bool {
        self.verdict.cause().is_none()
    }

    /// The images that were written for a failing frame, each with its role.
    pub fn images_of(&self, frame: &FrameId) -> &[(&'static str, PathBuf)] {
        self.evidence.iter().find(|evidence| evidence.id == *frame).map_or(&[], |evidence| &evidence.images)
    }
}
