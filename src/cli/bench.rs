//! `bench`, and its flags.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::Args;

use super::arguments::{AdapterChoice, Format, Selection};
use super::console::{Console, print, print_warning};
use super::progress;
use super::suite::selected;
use crate::diagnostic::{Result, shown};
use crate::publish::{self, TraceFile};
use crate::report;
use crate::run::{self, Case, Rival, Session};

/// Half of the slowdown that a race must catch.
const USUAL_THRESHOLD_PERCENT: f64 = 5.0;

#[derive(Args)]
#[command(mut_arg("out", |flag| flag.help("Where bench.html and bench.json go [default: simtest-out]")))]
pub struct Bench {
    #[command(flatten)]
    selection: Selection,
    /// How often each scenario is run; a step's time is its median over them
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = clap::value_parser!(u32).range(1..=1000))]
    runs: u32,
    /// Also write each scenario's last run as a trace that Perfetto opens
    #[arg(long, value_name = "FILE")]
    trace: Option<PathBuf>,
    /// Race each scenario against another build of simtest, and fail if this one is surely slower
    #[arg(long, value_name = "OTHER_BINARY")]
    against: Option<PathBuf>,
    /// By how much it may be slower [default: 5]
    #[arg(long, value_name = "PERCENT", value_parser = percent, requires = "against")]
    threshold: Option<f64>,
    /// Draw no frames, and so need no adapter
    #[arg(long)]
    no_render: bool,
    #[command(flatten)]
    choice: AdapterChoice,
}

fn percent(text: &str) -> std::result::Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok().filter(|number| (1.0..=1e4).contains(number));
    number.ok_or("write a percentage of 1 or more, as in 5; two builds of the same code differ by less")
}

impl Bench {
    fn rival(&self) -> Option<Rival> {
        let goldens = self.selection.goldens.iter().flat_map(|folder| ["--goldens".into(), folder.into()]);
        let adapter = self.choice.adapter.iter().map(|name| format!("--adapter={name}").into());
        let flags: Vec<OsString> = goldens.chain(adapter).chain(self.no_render.then(|| "--no-render".into())).collect();
        Some(Rival {
            program: self.against.clone()?,
            threshold_percent: self.threshold.unwrap_or(USUAL_THRESHOLD_PERCENT),
            flags,
        })
    }
}

/// One scenario at a time, so that none slows another.
pub fn bench(arguments: &Bench, format: Format) -> Result<u8> {
    let (cases, rival) = (selected(&arguments.selection)?, arguments.rival());
    let session = Session::for_cases(&cases, !arguments.no_render, arguments.choice.adapter.clone());
    let mut trace = arguments.trace.as_deref().map(TraceFile::create).transpose()?;
    let mut console = Console::new(format, String::new());
    let measure = |case: &Case, _: &dyn Fn(u32, u32)| run::bench(case, &session, arguments.runs, rival.as_ref());
    progress::for_each_case(&cases, NonZeroUsize::MIN, measure, |outcome| {
        console.add(&outcome);
        if format == Format::Human {
            print(&report::bench_tables(&outcome));
        }
        trace.iter_mut().for_each(|trace| trace.add(&outcome));
    });
    let results = console.take_results(Some(&session));
    let page = publish::bench(&results, cases[0].out_root()).inspect_err(print_warning);
    let page = page.map(|page| report::row("report", &[shown(&page)])).unwrap_or_default();
    let status = console.finish(&results, &(report::closing(&results) + &page));
    trace.map(TraceFile::finish).transpose().map(|_| status)
}
