//! `init`: a first project, with the golden that makes it pass.

use std::path::PathBuf;

use clap::Args;

use super::arguments::{AdapterChoice, Format};
use super::console::{Console, print};
use crate::diagnostic::Result;
use crate::report;
use crate::run::{self, Session};

#[derive(Args)]
pub struct Init {
    /// Where to make it [default: here]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
    /// Give its golden no frames, and so need no adapter
    #[arg(long)]
    no_render: bool,
    /// Let an adapter other than lavapipe draw its golden
    #[arg(long)]
    any_adapter: bool,
    #[command(flatten)]
    choice: AdapterChoice,
}

pub fn init(Init { folder, no_render, any_adapter, choice }: Init, format: Format) -> Result<u8> {
    let project = run::new_project(&folder.unwrap_or_default())?;
    if format == Format::Human {
        print(&report::project_files(&project));
    }
    let session = Session::for_cases(&project.cases, !no_render, choice.adapter);
    let mut console = Console::new(format, report::accept_command(None, !no_render));
    project.cases.iter().for_each(|case| _ = console.add(&run::accept(case, &session, any_adapter)));
    let results = console.take_results(Some(&session));
    let next = (results.exit_status() == 0).then(|| report::project_next_steps(&project, !no_render));
    Ok(console.finish(&results, &next.unwrap_or_default()))
}
