//! `conform` and `scorecard`, and their flags.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use clap::Args;

use super::app::App;
use super::console::{print, print_error, print_note, print_warning};
use super::flags::{EngineFlags, Format, cores};
use super::progress;
use crate::commands::conform::{self, Finding, LawStatus, Laws, Outcome, Scorecard};
use crate::commands::{Options, Session};
use crate::diagnostic::{Diagnostic, Result, shown};
use crate::publish;
use crate::report;
use crate::report::conformance::{self, Conformance, LawEntry, LawTeller};
use crate::scenario::Project;
use crate::suite::Shard;

#[derive(Args)]
#[command(mut_arg("no_render", |flag| flag.hide(true)), mut_arg("adapter", |flag| flag.hide(true)))]
pub struct Conform {
    /// Only the law of this name, or else those that have it in theirs; a glob works too
    #[arg(long, short, value_name = "NAME")]
    filter: Vec<String>,
    /// Only the Kth of N equal shares of the laws
    #[arg(long, value_name = "K/N")]
    shard: Option<Shard>,
    /// Fail only for a law that this file has as kept
    #[arg(long, value_name = "FILE")]
    scorecard: Option<PathBuf>,
    /// Write this run's results into the scorecard
    #[arg(long, requires = "scorecard")]
    accept: bool,
    /// Run nothing, and write the laws into this folder as scenarios
    #[arg(long, value_name = "DIR", conflicts_with = "scorecard")]
    export: Option<PathBuf>,
    /// Where the report goes [default: simtest-out]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// How many laws run at once [default: one for each core]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Try stock rapier with its default settings, in place of the project's `solver`
    #[arg(long, value_name = "NAME", value_parser = ["rapier"], conflicts_with_all = ["engine", "physics"])]
    solver: Option<String>,
    #[command(flatten)]
    engines: EngineFlags,
}

pub fn conform(app: &App, arguments: &Conform) -> Result<u8> {
    let selected = conform::select(&arguments.filter, arguments.shard)?;
    if let Some(folder) = &arguments.export {
        let files = conform::export(&selected, folder)?;
        print(&if app.format == Format::Json { report::json::written(&files) } else { conformance::exported(&files) });
        return Ok(0);
    }
    let mut scorecard = match &arguments.scorecard {
        Some(path) => Some((read_scorecard(path, arguments.accept)?, path)),
        None => None,
    };
    let mut project = Project::around(Path::new("."))?;
    if arguments.solver.is_some() {
        (project.stock_rapier, project.engine) = (Some(Default::default()), None);
    }
    let out = arguments.out.clone().or(project.out.clone()).unwrap_or_else(|| "simtest-out".into());
    publish::withdraw_conformance(&out);

    let laws = Laws::new(selected, project)?;
    let session = app.session(Options { no_render: true, ..arguments.engines.options() }, laws.sample());
    let gate = scorecard.as_ref().filter(|_| !arguments.accept).map(|(scorecard, _)| scorecard);
    let (outcomes, entries) = try_laws(app, arguments, &laws, &session, gate);
    if let Some((scorecard, path)) = &scorecard {
        outcomes.iter().try_for_each(|outcome| scorecard.refuse_other_engine(outcome, path))?;
    }

    let results = Conformance::new(&outcomes, entries);
    let page = publish::conformance(&out, &results, &outcomes).inspect_err(print_warning).ok();
    print(&if app.format == Format::Json {
        results.to_json()
    } else {
        conformance::closing(&results, page.as_deref())
    });
    if arguments.accept
        && let Some((scorecard, path)) = &mut scorecard
    {
        scorecard.accept(&outcomes, path)?;
        print_note(&format!("wrote {}\n", shown(path)));
        return Ok(0);
    }
    Ok(exit_status(&outcomes, &results))
}

/// Tells each law as it comes. With a `gate`, only the laws that it has as kept can fail the run.
fn try_laws(
    app: &App,
    arguments: &Conform,
    laws: &Laws,
    session: &Session,
    gate: Option<&Scorecard>,
) -> (Vec<Outcome>, Vec<LawEntry>) {
    let (mut outcomes, mut entries, mut teller) = (Vec::new(), Vec::new(), LawTeller::default());
    let invocation = app.invocation(None, &Options::default());
    let bar = progress::Counter::start(laws.laws.len());
    laws.try_all(session, arguments.jobs.unwrap_or_else(cores), |outcome| {
        let entry = LawEntry::of(&outcome, gate, &invocation);
        // An engine that cannot start is every law's error.
        if let Some(error) = error_of(&outcome)
            && outcomes.iter().all(|earlier| error_of(earlier) != Some(error))
        {
            print_error(error);
        }
        if app.format == Format::Human && !arguments.accept {
            print(&teller.tell(&entry));
        }
        bar.count(&outcome.law.name, entry.fails_the_run());
        entries.push(entry);
        outcomes.push(outcome);
    });
    (outcomes, entries)
}

fn read_scorecard(path: &Path, is_accepting: bool) -> Result<Scorecard> {
    if is_accepting {
        return Scorecard::read_to_accept(path);
    }
    let scorecard = Scorecard::read(path)?;
    scorecard.refuse_unknown_laws(path)?;
    Ok(scorecard)
}

fn error_of(outcome: &Outcome) -> Option<&Diagnostic> {
    if let Finding::Error(error) = &outcome.finding { Some(error) } else { None }
}

fn exit_status(outcomes: &[Outcome], results: &Conformance) -> u8 {
    if let Some(status) = outcomes.iter().filter_map(error_of).map(Diagnostic::exit_status).max() {
        return status;
    }
    let has_run_none =
        !outcomes.is_empty() && outcomes.iter().all(|outcome| outcome.status() == LawStatus::Unsupported);
    if has_run_none {
        print_warning(&Diagnostic::input("the engine supports none of these laws, so nothing was checked"));
    }
    u8::from(results.laws.iter().any(LawEntry::fails_the_run))
}

#[derive(Args)]
pub struct Scorecards {
    /// What `conform --format json` wrote; give an engine's releases from the oldest to the newest
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Also write them as a page, with every law and its plots
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
}

pub fn scorecard(app: &App, arguments: &Scorecards) -> Result<u8> {
    let results = Conformance::read_all(&arguments.files)?;
    if let Some(path) = &arguments.html {
        publish::scorecard(path, &results)?;
    }
    print(&if app.format == Format::Json { report::json::engines(&results) } else { conformance::table(&results) });
    Ok(0)
}
