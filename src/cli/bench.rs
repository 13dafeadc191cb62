//! `bench`, and its flags.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::app::App;
use super::console::{print, print_warning};
use super::flags::{EngineFlags, Format, Selection};
use super::progress;
use crate::commands::bench::{self, Baseline};
use crate::commands::{EngineChoice, EngineFlag, Options};
use crate::diagnostic::{Result, shown};
use crate::publish::{self, TraceFile};
use crate::report::{self, Metrics};
use crate::suite::Case;

/// Half of the slowdown that a race must catch.
const USUAL_THRESHOLD_PERCENT: f64 = 5.0;

#[derive(Args)]
#[command(mut_arg("out", |flag| flag.help("Where bench.html and bench.json go [default: simtest-out]")))]
pub struct Bench {
    #[command(flatten)]
    pub selection: Selection,
    /// How often each scenario is run; a step's time is its median over them
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..=1000))]
    runs: u32,
    /// Also write each scenario's last run as a trace that Perfetto opens
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Also write the times and counts in Bencher's metric format
    #[arg(long, value_name = "FILE")]
    bencher: Option<PathBuf>,
    /// Also write them for github-action-benchmark's `customSmallerIsBetter`
    #[arg(long, value_name = "FILE")]
    github_benchmark: Option<PathBuf>,
    /// Race each scenario against another build of simtest, and fail if this one is surely slower
    #[arg(long, value_name = "OTHER_BINARY", group = "race")]
    against: Option<PathBuf>,
    /// Race the engine's program against this command, such as an earlier build of it
    #[arg(long, value_name = "CMD", group = "race")]
    against_engine: Option<EngineChoice>,
    /// By how much it may be slower [default: 5]
    #[arg(long, value_name = "PERCENT", value_parser = percent, requires = "race")]
    threshold: Option<f64>,
    #[command(flatten)]
    engines: EngineFlags,
}

fn percent(text: &str) -> std::result::Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok().filter(|number| (1.0..=1e4).contains(number));
    number.ok_or("write a percentage of 1 or more, as in 5; two builds of the same code differ by less")
}

impl Bench {
    fn baseline(&self, cases: &[Case]) -> Option<Baseline> {
        let (ours, mut theirs) = (self.engines.options(), self.engines.options());
        let name = match (&self.against, &self.against_engine) {
            (Some(program), _) => shown(program),
            (None, Some(choice)) => {
                let of_project = cases.iter().find_map(|case| Some(case.project.engine.as_ref()?.draws));
                let draws = ours.engine.as_ref().map(|flag| flag.draws).or(of_project).unwrap_or(false);
                theirs.engine = Some(EngineFlag { choice: choice.clone(), draws });
                choice.text().to_owned()
            }
            (None, None) => return None,
        };
        let threshold_percent = self.threshold.unwrap_or(USUAL_THRESHOLD_PERCENT);
        let flags = [self.flags_for(&theirs), self.flags_for(&ours)];
        Some(Baseline { name, program: self.against.clone(), threshold_percent, flags })
    }

    fn flags_for(&self, options: &Options) -> Vec<OsString> {
        let mut flags = Vec::<OsString>::new();
        if let Some(folder) = &self.selection.goldens {
            flags.extend(["--goldens".into(), folder.into()]);
        }
        if let Some(name) = &options.adapter {
            flags.push(format!("--adapter={name}").into());
        }
        flags.extend(options.engine_flags().into_iter().map(OsString::from));
        flags
    }
}

/// One scenario at a time, so that none slows another.
pub fn bench(app: &App, arguments: &Bench) -> Result<u8> {
    let cases = arguments.selection.cases()?;
    let (baseline, mut metrics) = (arguments.baseline(&cases), Metrics::default());
    let (session, mut console) = (app.session(arguments.engines.options(), &cases), app.plain_console());
    let mut trace = match &arguments.trace {
        Some(path) => Some(TraceFile::create(path)?),
        None => None,
    };
    let measure = |case: &Case, _: &dyn Fn(u32, u32)| bench::bench(case, &session, arguments.runs, baseline.as_ref());
    progress::for_each_case(&cases, NonZeroUsize::MIN, measure, |result| {
        console.add(&result);
        let Ok(measured) = &result.found else { return };
        metrics.add(&result.name, measured);
        if app.format == Format::Human {
            print(&report::bench_tables(measured));
        }
        if let Some(trace) = &mut trace {
            trace.add(&result.name, measured);
        }
    });
    let results = console.take_results(Some(&session));
    let mut closing = report::closing(&results);
    match publish::bench(&results, cases[0].out_root()) {
        Ok(page) => closing += &report::row("report", &[shown(&page)]),
        Err(error) => print_warning(&error),
    }
    let status = console.finish(&results, &closing);
    if let Some(trace) = trace {
        trace.finish()?;
    }
    if let Some(file) = &arguments.bencher {
        publish::metrics(file, &metrics.for_bencher())?;
    }
    if let Some(file) = &arguments.github_benchmark {
        publish::metrics(file, &metrics.for_github_benchmark())?;
    }
    Ok(status)
}
