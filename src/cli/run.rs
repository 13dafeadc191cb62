//! `run`, and its flags.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::app::App;
use super::ci::Reports;
use super::console::{Console, print_note, print_warning};
use super::flags::Suite;
use super::{changed, progress};
use crate::capture::Grade;
use crate::commands::run::{Checked, Rules};
use crate::commands::{self, CaseResult, Grader, Session};
use crate::diagnostic::{Diagnostic, Result, quoted_list, shown};
use crate::hash::Hash;
use crate::publish;
use crate::report;
use crate::suite::{self, Case, Folders, Orphan, Shard};

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    pub suite: Suite,
    /// Keep going, and run again what each change to a file bears on
    #[arg(long, short, conflicts_with_all = ["shard", "changed"])]
    pub watch: bool,
    /// With --watch, look at the files twice a second: for network shares and mounts that give no events
    #[arg(long, requires = "watch")]
    pub poll: bool,
    /// Run each scenario N times, and fail it if the runs differ from each other at all
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub repeat: Option<u32>,
    /// Pass a scenario that differs, if its grade is this or better: `same`, `equivalent` or `changed`
    #[arg(long, value_name = "GRADE", value_parser = Grade::allowable)]
    pub allow: Option<Grade>,
    /// Do not run a failed scenario again to tell rounding from a real change
    #[arg(long, conflicts_with = "allow")]
    pub no_grade: bool,
    /// For `git bisect run`: exit with 125 if nothing fails, but something cannot be judged
    #[arg(long, conflicts_with = "watch")]
    pub bisect: bool,
    /// Only the Kth of N equal shares of the scenarios
    #[arg(long, value_name = "K/N")]
    pub shard: Option<Shard>,
    /// Only the scenarios that depend on these files; `-` reads their names from standard input
    #[arg(long, value_name = "FILE", num_args = 0..)]
    pub changed: Option<Vec<PathBuf>>,
    #[command(flatten)]
    pub reports: Reports,
}

pub fn run(app: &App, arguments: &Run) -> Result<u8> {
    let (selection, folders) = (&arguments.suite.selection, arguments.suite.selection.folders());
    // An earlier run's verdict must not outlive one that is killed, or that stops before it has its own.
    let expected_root =
        suite::out_root(&selection.paths, &folders).filter(|root| selection.out.is_some() || root.exists());
    let withdraw = |why: &Diagnostic| expected_root.iter().for_each(|root| publish::unfinished(root, why));
    let files = suite::files(&selection.paths, &folders).inspect_err(withdraw)?;
    let root = files[0].out_root().to_owned();
    publish::unfinished(&root, &report::not_finished());
    let (mut cases, mut orphans) =
        selected(arguments, &folders).inspect_err(|error| publish::unfinished(&root, error))?;
    let dealt = Hash::of_parts(&Vec::from_iter(cases.iter().map(|case| case.name.as_bytes())));
    if let Some(shard) = arguments.shard {
        keep_share(shard, &mut cases, &mut orphans);
    }

    let session = app.session(arguments.suite.engines.options(), &cases);
    let mut console = app.console_for(&arguments.suite);
    check(&cases, arguments, &session, &mut console);
    let mut results = console.take_results(Some(&session));
    results.orphans = orphans.iter().map(|orphan| shown(&orphan.golden)).collect();
    (results.shard, results.selection) = arguments.shard.map(|shard| (shard, dealt)).unzip();

    let mut closing = report::closing(&results);
    // The verdicts stand, whether or not there is a place to keep them.
    match publish::suite(&results, &root) {
        Ok(page) => closing += &report::next_steps(&results, &page, selection.out.as_deref()),
        Err(error) => print_warning(&error),
    }
    if !cases.is_empty() {
        closing += &format!("\n{}", report::timing_table(&console.timings));
    }
    let status = console.finish(&results, &closing);
    let status = status.max(arguments.reports.deliver(&results));
    Ok(if arguments.bisect { results.bisect_status() } else { status })
}

pub fn check(cases: &[Case], arguments: &Run, session: &Session, console: &mut Console) {
    let grader = Grader::new(arguments.suite.jobs());
    let grader = (!arguments.no_grade).then_some(&grader);
    let rules = Rules { repeat: arguments.repeat, grader, allow: arguments.allow, is_viewed: false };
    check_all(cases, arguments.suite.jobs(), rules, session, console);
}

pub fn check_all(cases: &[Case], jobs: NonZeroUsize, rules: Rules, session: &Session, console: &mut Console) {
    let take = |result| console.add_and_publish(&result);
    progress::for_each_case(cases, jobs, |case, _| checked(case, session, rules), take);
}

pub fn checked(case: &Case, session: &Session, rules: Rules) -> CaseResult<Checked> {
    commands::run::run(case, session, rules, &|runs| progress::grading(case, runs))
}

fn selected(arguments: &Run, folders: &Folders) -> Result<(Vec<Case>, Vec<Orphan>)> {
    let selection = &arguments.suite.selection;
    let all = suite::select(&selection.paths, folders)?;
    let is_filtered = !selection.names.filter.is_empty();
    let orphans = if is_filtered { Vec::new() } else { suite::orphans(&selection.paths, folders, &all) };
    let mut cases = suite::filter(all, &selection.names.filter)?;
    suite::note_moves(&mut cases, &orphans, arguments.suite.jobs());

    let Some(changed) = &arguments.changed else { return Ok((cases, orphans)) };
    let changed = changed::files(changed)?;
    if changed.is_empty() {
        print_note(
            "all scenarios run, since `--changed` names no file, which is also what a failed `git diff` gives\n",
        );
        return Ok((cases, orphans));
    }
    let before = cases.len();
    let affected = suite::affected(cases, orphans, &changed, arguments.suite.jobs());
    if affected.unknown.is_empty() {
        print_note(&format!("the changed files bear on {} of {before} scenarios\n", affected.cases.len()));
    } else {
        let files = report::printable(&quoted_list(affected.unknown.iter().map(|path| shown(path)), 3));
        print_note(&format!("all scenarios run, since none reads {files}, and so any may depend on that\n"));
    }
    Ok((affected.cases, affected.orphans))
}

/// The first shard has the orphans.
fn keep_share(shard: Shard, cases: &mut Vec<Case>, orphans: &mut Vec<Orphan>) {
    let before = cases.len();
    *cases = shard.of(std::mem::take(cases));
    print_note(&format!("shard {}/{} has {} of {before} scenarios\n", shard.number, shard.count, cases.len()));
    if shard.number > 1 {
        orphans.clear();
    }
}
