//! `accept`, and its flags.

use std::path::{Path, PathBuf};

use clap::Args;

use super::app::App;
use super::console::{Console, print_note};
use super::flags::{ConsentFlags, Suite};
use super::progress;
use super::run::checked;
use crate::capture::{FrameId, Grade};
use crate::commands::run::{Checked, Rules};
use crate::commands::{self, CaseResult, Grader, Session, review};
use crate::diagnostic::{Result, quoted_list};
use crate::publish;
use crate::report;
use crate::suite::Case;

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
    let suite = &arguments.suite;
    let (cases, mut console) = (suite.selection.cases()?, app.console_for(suite));
    let results = if let Some(from) = &arguments.from {
        arguments.take_from(from, cases, &mut console)?;
        console.take_results(None)
    } else {
        let session = app.session(suite.engines.options(), &cases);
        if arguments.allow.is_some() || !arguments.frame.is_empty() {
            arguments.run_and_take_some(&cases, &session, &mut console);
        } else {
            arguments.run_and_take_all(&cases, &session, &mut console);
        }
        console.take_results(Some(&session))
    };
    Ok(console.finish(&results, &report::closing(&results)))
}

impl Accept {
    /// Takes the goldens that wait in an earlier run's output.
    fn take_from(&self, output: &Path, cases: Vec<Case>, console: &mut Console) -> Result<()> {
        let (waiting, others) = review::pending_below(output, cases)?;
        for pending in waiting {
            let grade = publish::read_entry(&pending.output).and_then(|entry| entry.grade);
            let result = match self.allow {
                Some(allow) if grade.is_none_or(|grade| grade > allow) => pending.left(grade, allow),
                _ => pending.accept(self.consent.consent(), &self.frame),
            };
            console.add(&result);
        }
        if !others.is_empty() {
            let names = report::printable(&quoted_list(others, 4));
            print_note(&format!("left, since they are not among the scenarios here: {names}\n"));
        }
        Ok(())
    }

    /// Checks each case as `run` does, and takes what `--allow` or `--frame` asks for of the golden that this leaves.
    fn run_and_take_some(&self, cases: &[Case], session: &Session, console: &mut Console) {
        let grader = Grader::new(self.suite.jobs());
        let rules = Rules { grader: self.allow.map(|_| &grader), allow: self.allow, ..Rules::default() };
        let is_taken = |checked: &Checked| if self.frame.is_empty() { checked.is_allowed } else { checked.is_pending };
        let mut in_order = cases.iter();
        let take = |result: CaseResult<Checked>| {
            let case = in_order.next().expect("each has one result");
            if result.found.as_ref().is_ok_and(is_taken) {
                // `review` shows this verdict for the frames that are left.
                if !self.frame.is_empty() {
                    console.publish(&result);
                }
                let pending = review::Pending::new(case.out.clone(), case.clone());
                console.add(&pending.accept(self.consent.consent(), &self.frame));
            } else {
                console.add_and_publish(&result);
            }
        };
        progress::for_each_case(cases, self.suite.jobs(), |case, _| checked(case, session, rules), take);
    }

    fn run_and_take_all(&self, cases: &[Case], session: &Session, console: &mut Console) {
        let consent = self.consent.consent();
        progress::for_each_case(
            cases,
            self.suite.jobs(),
            |case, _| commands::accept::accept(case, session, consent),
            |result| _ = console.add(&result),
        );
    }
}
