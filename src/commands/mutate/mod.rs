//! `mutate`: injects one small fault at a time, to find out how much a suite would catch.

mod advice;
mod catalogue;
mod content;
mod edits;
mod engine;
mod grades;
mod illness;
mod trial;

use std::num::NonZeroUsize;
use std::path::PathBuf;

pub use self::catalogue::Family;
use self::catalogue::Kind;
pub use self::grades::{GradeTrial, Nature, grades};
use self::trial::{Planted, Trial};
use super::session::Session;
use crate::capture::Count;
use crate::compare::Stage;
use crate::diagnostic::{Blame, Diagnostic, Result, advice_for};
use crate::disk;
use crate::hash::Hash;
use crate::output::evidence;
use crate::suite::Case;
use crate::suite::jobs::{bug, in_order};

pub struct Plan {
    /// All, if there are none.
    pub kinds: Vec<String>,
    /// How many things of each scenario get each kind of content fault.
    pub targets: usize,
    /// It chooses which.
    pub seed: u64,
    /// Where to write the frames of the faults that change only the picture.
    pub frames: Option<PathBuf>,
    pub jobs: NonZeroUsize,
}

/// A fault, and what became of it.
pub struct Mutant {
    pub kind: &'static str,
    pub family: Family,
    pub what: String,
    /// What a content fault was made in.
    pub target: Option<String>,
    /// The one that caught it. Otherwise a content fault's own, and none for an engine fault.
    pub scenario: Option<String>,
    /// The stage that caught it, or advice on how it could be.
    pub outcome: std::result::Result<Stage, String>,
    pub changes_only_the_picture: bool,
    pub frames: Option<PathBuf>,
}

/// A kind of fault, with each scenario to try it in, and its target there.
struct Job<'a> {
    kind: Kind,
    places: Vec<(&'a Case, usize)>,
    target: Option<String>,
}

/// Every scenario must pass as it is. Gives a warning for each fault that the engine could not run with, and that so
/// says nothing of the suite.
pub fn mutate(cases: &[Case], session: &Session, plan: &Plan, mut take: impl FnMut(Mutant)) -> Result<Vec<Diagnostic>> {
    let jobs = jobs(cases, session, plan)?;
    if jobs.is_empty() {
        return Err(Diagnostic::input("no fault of those kinds can apply to these scenarios"));
    }
    let numbered: Vec<(usize, &Job)> = jobs.iter().enumerate().collect();
    let (mut first_error, mut uncounted) = (None, Vec::new());
    in_order(
        &numbered,
        plan.jobs,
        |&(number, job)| job.run(session, plan, number),
        |(_, job), mutant| match mutant.unwrap_or_else(|| Err(bug(job.kind.name()))) {
            Ok(mutant) => take(mutant),
            Err(error) if matches!(error.details().blame, Blame::Engine | Blame::Unsupported) => {
                let (kind, cause) = (job.kind.name(), &error.details().message);
                uncounted.push(Diagnostic::input(format!("the fault `{kind}` is not counted: {cause}")));
            }
            Err(error) => _ = first_error.get_or_insert(error),
        },
    );
    if uncounted.len() == jobs.len() {
        return Err(uncounted.swap_remove(0).help("so no fault is left to count; try other kinds"));
    }
    first_error.map_or(Ok(uncounted), Err)
}

fn jobs<'a>(cases: &'a [Case], session: &Session, plan: &Plan) -> Result<Vec<Job<'a>>> {
    for case in cases {
        if session.program_for(case)?.is_some() {
            let error = Diagnostic::input("`mutate` cannot plant faults for an engine that is another program");
            return Err(error.help(
                "accept the same scenarios with `--engine builtin` into another `--goldens`, and mutate those with it",
            ));
        }
    }
    let mut kinds = Kind::all(session);
    let is_named = |kind: &Kind, name: &String| [kind.name(), kind.family().name()].contains(&&**name);
    if let Some(unknown) = plan.kinds.iter().find(|name| !kinds.iter().any(|kind| is_named(kind, name))) {
        let error = Diagnostic::input(format!("there is no kind of fault `{unknown}`"));
        return Err(error.help(advice_for(unknown, kinds.iter().map(|kind| kind.name()))));
    }
    kinds.retain(|kind| plan.kinds.is_empty() || plan.kinds.iter().any(|name| is_named(kind, name)));
    let mut surveys = Vec::new();
    let survey = |case: &Case| survey(case, session, &kinds);
    in_order(cases, plan.jobs, survey, |case, found| surveys.push(found.unwrap_or_else(|| Err(bug(&case.name)))));
    let surveys: Vec<(&Case, Survey)> =
        cases.iter().zip(surveys).map(|(case, found)| Ok((case, found?))).collect::<Result<_>>()?;

    let mut jobs = Vec::new();
    for (case, survey) in &surveys {
        for (&kind, targets) in kinds.iter().zip(&survey.targets).filter(|(kind, _)| kind.family() == Family::Content) {
            let mut chosen: Vec<&(usize, String)> = targets.iter().collect();
            // By name, so that adding an entity seldom changes which are chosen.
            chosen.sort_by_key(|(_, name)| {
                Hash::of(format!("{} {} {} {name}", plan.seed, case.name, kind.name()).as_bytes()).0
            });
            chosen.truncate(plan.targets);
            jobs.extend(chosen.into_iter().map(|(target, name)| Job {
                kind,
                places: vec![(*case, *target)],
                target: Some(name.clone()),
            }));
        }
    }
    let mut by_cost: Vec<&(&Case, Survey)> = surveys.iter().collect();
    by_cost.sort_by_key(|(_, survey)| survey.cost);
    for (index, &kind) in kinds.iter().enumerate().filter(|(_, kind)| kind.family() == Family::Engine) {
        let places: Vec<_> = by_cost
            .iter()
            .filter(|(_, survey)| !survey.targets[index].is_empty())
            .map(|(case, _)| (*case, 0))
            .collect();
        jobs.extend((!places.is_empty()).then_some(Job { kind, places, target: None }));
    }
    Ok(jobs)
}

struct Survey {
    /// For each kind.
    targets: Vec<Vec<(usize, String)>>,
    /// A measure of its work that, unlike its time, is the same on every run.
    cost: u64,
}

fn survey(case: &Case, session: &Session, kinds: &[Kind]) -> Result<Survey> {
    let trial = Trial::new(case, session, None)?;
    if trial.run()?.is_some() {
        let error =
            Diagnostic::input(format!("{}: it fails as it is, so every fault would seem to be caught", case.name));
        return Err(error.help("`simtest run` says why"));
    }
    let work = trial.golden.manifest.total_work();
    let cost = work
        .iter()
        .filter(|(key, _)| *key != Count::BytesUploaded.key())
        .fold(0, |sum, (_, count)| count.saturating_add(sum));
    Ok(Survey { targets: kinds.iter().map(|kind| kind.targets(&trial.scene, session.draws())).collect(), cost })
}

impl Job<'_> {
    fn run(&self, session: &Session, plan: &Plan, number: usize) -> Result<Mutant> {
        let (kind, target) = (self.kind, self.target.clone());
        let (planted, shows) = (Planted::new(kind, session)?, kind.shows());
        let (mut last, mut caught) = (None, None);
        for &(case, target) in &self.places {
            let trial = Trial::new(case, session, Some((&planted, target)))?;
            caught = trial.run()?;
            last = Some((case, trial));
            if caught.is_some() {
                break;
            }
        }
        let (case, trial) = last.expect("a job has a place");
        let frames = plan.frames.as_ref().filter(|_| shows.needs_frames());
        let frames = frames.map(|top| top.join(disk::safe_name(&format!("{number:04}-{}-{}", kind.name(), case.name))));
        if let Some(folder) = &frames {
            evidence::clear(folder)?;
            trial.save_frames(folder)?;
        }
        let outcome = match (caught, &target) {
            (Some(stage), _) => Ok(stage),
            (None, Some(target)) => Err(advice::advise(shows, target, Some(&trial.golden))?),
            (None, None) => Err(advice::advise(shows, "", None)?),
        };
        let what = match &target {
            Some(target) => format!("`{target}` {}", kind.what()),
            None => kind.what().to_owned(),
        };
        Ok(Mutant {
            kind: kind.name(),
            family: kind.family(),
            what,
            scenario: (caught.is_some() || target.is_some()).then(|| case.name.clone()),
            outcome,
            changes_only_the_picture: shows.needs_frames(),
            frames: frames.filter(|folder| folder.exists()),
            target,
        })
    }
}
