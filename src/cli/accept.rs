//! `accept`, and its flags.

use std::path::PathBuf;

use clap::Args;

use super::app::App;
use super::console::{print_note, print_warning};
use super::flags::{ConsentFlags, Suite};
use super::progress;
use super::run::checked;
use crate::capture::{FrameId, Grade};
use crate::commands::run::{Checked, Rules};
use crate::commands::{self, CaseResult, Grader, review};
use crate::diagnostic::{Result, quoted_list};
use crate::publish;
use crate::report;

#[derive(Args)]
pub struct Accept {
    #[command(flatten)]
    pub suite: Suite,
    /// Run nothing, and take the goldens that a run left in this folder, such as CI's output
    #[arg(long, value_name = "DIR", conflicts_with_all = ["no_render", "engine", "physics"])]
    from: Option<PathBuf>,
    /// Take only the runs of this grade or a better one, and fail if others are left
    #[arg(long, value_name = "GRADE", value_parser = Grade::allowable)]
    allow: Option<Grade>,
    /// Take only this frame, such as `main-0060`, and leave the rest of the golden as it is
    #[arg(long, value_name = "NAME", value_parser = frame_named, conflicts_with_all = ["no_render", "allow"])]
    frame: Vec<FrameId>,
    #[command(flatten)]
    consent: ConsentFlags,
}

fn frame_named(name: &str) -> std::result::Result<FrameId, &'static str> {
    FrameId::parse(name).ok_or("a frame is named by its camera and step, as in `main-0060`")
}

pub fn accept(app: &App, arguments: &Accept) -> Result<u8> {
    let Accept { suite, from, allow, frame: frames, consent } = arguments;
    let (cases, mut console, consent) = (suite.selection.cases()?, app.console_for(suite), consent.consent());
    let results = if let Some(from) = from {
        let (waiting, others) = review::pending_below(from, cases)?;
        for pending in waiting {
            let grade = publish::read_entry(&pending.output).and_then(|entry| entry.grade);
            match allow.filter(|&allow| grade.is_none_or(|grade| grade > allow)) {
                Some(allow) => console.add(&pending.left(grade, allow)),
                None => console.add(&pending.accept(consent, frames)),
            };
        }
        if !others.is_empty() {
            print_note(&format!("left, since they are not among the scenarios here: {}\n", quoted_list(others, 4)));
        }
        console.take_results(None)
    } else if allow.is_some() || !frames.is_empty() {
        let (session, grader) = (app.session(suite.engines.options(), &cases), Grader::new(suite.jobs()));
        let rules = Rules { grader: allow.map(|_| &grader), allow: *allow, ..Rules::default() };
        let is_taken = |checked: &Checked| if frames.is_empty() { checked.is_allowed } else { checked.is_pending };
        let mut in_order = cases.iter();
        let take = |result: CaseResult<Checked>| {
            let case = in_order.next().expect("each has one result");
            if result.found.as_ref().is_ok_and(is_taken) {
                console.add(&review::Pending::new(case.out.clone(), case.clone()).accept(consent, frames));
            } else if let Err(error) = publish::scenario(&result, console.add(&result)) {
                console.say_once(&error, print_warning);
            }
        };
        progress::for_each_case(&cases, suite.jobs(), |case, _| checked(case, &session, rules), take);
        console.take_results(Some(&session))
    } else {
        let session = app.session(suite.engines.options(), &cases);
        progress::for_each_case(
            &cases,
            suite.jobs(),
            |case, _| commands::accept::accept(case, &session, consent),
            |result| _ = console.add(&result),
        );
        console.take_results(Some(&session))
    };
    Ok(console.finish(&results, &report::closing(&results)))
}
