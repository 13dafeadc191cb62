//! The commands that work on a selection of scenarios.

use std::io::Read as _;
use std::path::{Path, PathBuf};

use super::arguments::{Format, Run, Selection, Suite};
use super::console::{Console, print, print_note, print_warning};
use super::{cores, progress, session_for, session_to_run};
use crate::diagnostic::{Diagnostic, Result, quoted_list, shown};
use crate::publish;
use crate::report;
use crate::run::{self, Case};

pub fn run(arguments: &Run, format: Format) -> Result<u8> {
    let (suite, folders) = (&arguments.suite, arguments.suite.selection.folders());
    let all = run::select(&suite.selection.paths, &folders)?;
    let (root, orphans) = (all[0].out_root().to_owned(), run::orphans(&suite.selection.paths, &folders, &all));
    let cases = narrowed(run::filter(all, &suite.selection.names.filter)?, arguments)?;

    let (session, mut console) = (session_to_run(arguments, &cases), console_for(suite, format));
    check(&cases, suite, &session, &mut console);
    let mut results = console.take_results(Some(&session));
    (results.orphans, results.shard) = (orphans.iter().map(|orphan| shown(orphan)).collect(), arguments.shard);

    // The verdicts stand, whether or not there is a place to keep them.
    let saved = publish::suite(&results, &root).inspect_err(print_warning);
    let next = saved.map(|report| report::next_steps(&results, &report, suite.selection.out.as_deref()));
    let timings =
        if cases.is_empty() { String::new() } else { format!("\n{}", report::timing_table(&console.summary)) };
    let status = console.finish(&results, &(report::closing(&results) + &next.unwrap_or_default() + &timings));
    Ok(status.max(arguments.reports.deliver(&results)))
}

pub fn check(cases: &[Case], suite: &Suite, session: &run::Session, console: &mut Console) {
    let take = |outcome: run::Outcome| {
        let saved = publish::scenario(&outcome, console.add(&outcome));
        saved.unwrap_or_else(|error| console.say_once(&error, print_warning));
    };
    progress::for_each_case(cases, suite.jobs.unwrap_or_else(cores), |case, _| run::check(case, session), take);
}

fn narrowed(mut cases: Vec<Case>, arguments: &Run) -> Result<Vec<Case>> {
    let all = cases.len();
    if let Some(changed) = &arguments.changed {
        let (piped, mut changed): (Vec<PathBuf>, _) = changed.iter().cloned().partition(|path| path == Path::new("-"));
        if !piped.is_empty() {
            changed.extend(lines_of_input()?);
        }
        let affected = run::affected(cases, &changed, arguments.suite.jobs.unwrap_or_else(cores));
        cases = affected.cases;
        print_note(&match quoted_list(affected.unknown.iter().map(|path| shown(path)), 3) {
            none if none.is_empty() => format!("the changed files bear on {} of {all} scenarios\n", cases.len()),
            files => format!("all scenarios run, since none reads {files}, and so any may depend on that\n"),
        });
    }
    if let Some(shard) = arguments.shard {
        let before = cases.len();
        cases = shard.of(cases);
        print_note(&format!("shard {}/{} has {} of {before} scenarios\n", shard.number, shard.count, cases.len()));
    }
    Ok(cases)
}

/// A name that is not UTF-8 is that of no input, and so makes everything run.
fn lines_of_input() -> Result<Vec<PathBuf>> {
    let mut bytes = Vec::new();
    let read = std::io::stdin().read_to_end(&mut bytes);
    read.map_err(|error| Diagnostic::environment(format!("cannot read standard input: {error}")))?;
    Ok(String::from_utf8_lossy(&bytes).lines().filter(|line| !line.trim().is_empty()).map(PathBuf::from).collect())
}

pub fn accept(suite: &Suite, from: Option<&Path>, any_adapter: bool, format: Format) -> Result<u8> {
    let (cases, mut console) = (selected(&suite.selection)?, console_for(suite, format));
    let session = session_for(&suite.drawing, &cases);
    if let Some(from) = from {
        let (pending, others) = run::pending_below(from, cases)?;
        pending.iter().for_each(|pending| _ = console.add(&pending.accept(any_adapter)));
        if !others.is_empty() {
            print_note(&format!("left, since they are not among the scenarios here: {}\n", quoted_list(others, 4)));
        }
    } else {
        let (jobs, accept) = (suite.jobs.unwrap_or_else(cores), |case: &Case| run::accept(case, &session, any_adapter));
        progress::for_each_case(&cases, jobs, |case, _| accept(case), |outcome| _ = console.add(&outcome));
    }
    let results = console.take_results(Some(&session));
    Ok(console.finish(&results, &report::closing(&results)))
}

pub fn prune(paths: &[PathBuf], goldens: Option<PathBuf>, dry_run: bool, format: Format) -> Result<u8> {
    let folders = run::Folders { goldens, out: None };
    let orphans = run::orphans(paths, &folders, &run::select(paths, &folders)?);
    if !dry_run {
        run::prune(&orphans)?;
    }
    print(&if format == Format::Json {
        report::json::pruned(&orphans, dry_run)
    } else {
        report::pruned(&orphans, dry_run)
    });
    Ok(0)
}

pub fn selected(selection: &Selection) -> Result<Vec<Case>> {
    run::filter(run::select(&selection.paths, &selection.folders())?, &selection.names.filter)
}

pub fn console_for(suite: &Suite, format: Format) -> Console {
    let accept = report::accept_command(suite.selection.goldens.as_deref(), !suite.drawing.no_render);
    Console::new(format, suite.drawing.engine().iter().fold(accept, report::with_engine))
}
