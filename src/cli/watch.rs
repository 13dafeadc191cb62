//! `run --watch`: runs what each change bears on, and keeps the reports whole.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::app::App;
use super::console::{print, print_error, print_note, print_warning};
use super::flags::Format;
use super::run::{Run, check};
use crate::commands::Session;
use crate::diagnostic::{Result, shown};
use crate::publish;
use crate::report::{self, Entry, Results};
use crate::suite::{self, Backend, Query, Round, Watcher, adapter_of};

/// Ends only if the first selection fails, or its files cannot be watched.
pub fn watch(app: &App, arguments: &Run) -> Result<u8> {
    let selection = &arguments.suite.selection;
    let query = Query { paths: &selection.paths, folders: selection.folders(), filter: &selection.names.filter };
    let backend = if arguments.poll { Backend::Poll } else { Backend::Native };
    let mut watcher = Watcher::new(query, arguments.suite.jobs(), backend)?;
    let session_for = |round: &Round| Session::new(app.setup, arguments.suite.engines.options(), &round.all);
    let mut round = watcher.next_round()?;
    let (mut adapter, mut session) = (adapter_of(&round.all), session_for(&round));
    let mut entries = BTreeMap::new();
    loop {
        run_round(app, &round, arguments, &session, &mut entries);
        round = wait_for_round(&mut watcher);
        if app.format == Format::Human {
            print(&report::round_heading(&round));
        }
        if adapter_of(&round.all) != adapter {
            adapter = adapter_of(&round.all);
            session = session_for(&round);
        }
    }
}

/// A change that leaves nothing to run is told, and the next one awaited.
fn wait_for_round(watcher: &mut Watcher) -> Round {
    loop {
        print_note(&report::watching());
        match watcher.next_round() {
            Ok(round) => return round,
            Err(error) => {
                print_note("\n");
                print_error(&error);
            }
        }
    }
}

/// `entries` has the latest of each case, by its golden.
fn run_round(app: &App, round: &Round, arguments: &Run, session: &Session, entries: &mut BTreeMap<PathBuf, Entry>) {
    let (selection, mut console) = (&arguments.suite.selection, app.console_for(&arguments.suite));
    print_note(&report::project_engine(session, &round.due));
    check(&round.due, arguments, session, &mut console);
    let mut earlier = std::mem::take(entries);
    entries.extend(round.due.iter().map(|case| case.golden.clone()).zip(console.take_results(None).scenarios));
    earlier.retain(|golden, _| !entries.contains_key(golden));
    let kept: Vec<_> = round.all.iter().filter_map(|case| earlier.remove_entry(&case.golden)).collect();
    let standing = report::still_failing(kept.iter().map(|(_, entry)| entry));
    entries.extend(kept);

    let all = round.all.iter().filter_map(|case| entries.get(&case.golden).cloned());
    let mut results = Results::new(all.collect(), session.adapter().cloned());
    if selection.names.filter.is_empty() {
        let orphans = suite::orphans(&selection.paths, &selection.folders(), &round.all);
        results.orphans = orphans.iter().map(|orphan| shown(&orphan.golden)).collect();
    }
    let saved = publish::suite(&results, round.all[0].out_root()).inspect_err(print_warning);
    let next = saved.map(|report| report::next_steps(&results, &report, selection.out.as_deref()));
    console.finish(&results, &(standing + &report::closing(&results) + &next.unwrap_or_default()));
    arguments.reports.deliver(&results);
}
