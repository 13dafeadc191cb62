//! `run --watch`: runs what each change bears on, and keeps the reports whole.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::arguments::{Format, Run};
use super::console::{print, print_error, print_note, print_warning};
use super::suite::{check, console_for};
use super::{cores, session_to_run};
use crate::diagnostic::{Result, shown};
use crate::publish;
use crate::report::{self, Entry, Results};
use crate::run::{self, Round, Session, Watcher};

/// Ends only if the first selection fails.
pub fn watch(arguments: &Run, format: Format) -> Result<u8> {
    let suite = &arguments.suite;
    let all = || run::select(&suite.selection.paths, &suite.selection.folders());
    let mut watcher =
        Watcher::new(|| run::filter(all()?, &suite.selection.names.filter), suite.jobs.unwrap_or_else(cores));
    let mut round = watcher.next_round()?;
    let adapter_of = |round: &Round| round.all.iter().find_map(|case| case.project.adapter.clone());
    let (mut adapter, mut session) = (adapter_of(&round), session_to_run(arguments, &round.all));
    let mut entries = BTreeMap::new();
    loop {
        run_round(&round, arguments, format, &session, &mut entries);
        round = loop {
            print_note(&report::watching());
            match watcher.next_round() {
                Ok(round) => break round,
                Err(error) => {
                    print_note("\n");
                    print_error(&error);
                }
            }
        };
        if format == Format::Human {
            print(&report::round_heading(&round));
        }
        if std::mem::replace(&mut adapter, adapter_of(&round)) != adapter {
            session = session_to_run(arguments, &round.all);
        }
    }
}

/// `entries` has the latest of each case, by its golden.
fn run_round(
    round: &Round,
    arguments: &Run,
    format: Format,
    session: &Session,
    entries: &mut BTreeMap<PathBuf, Entry>,
) {
    let (selection, mut console) = (&arguments.suite.selection, console_for(&arguments.suite, format));
    check(&round.due, &arguments.suite, session, &mut console);
    let mut earlier = std::mem::take(entries);
    entries.extend(round.due.iter().map(|case| case.golden.clone()).zip(console.take_results(None).scenarios));
    earlier.retain(|golden, _| !entries.contains_key(golden));
    let kept: Vec<_> = round.all.iter().filter_map(|case| earlier.remove_entry(&case.golden)).collect();
    let standing = report::still_failing(kept.iter().map(|(_, entry)| entry));
    entries.extend(kept);

    let all = round.all.iter().filter_map(|case| entries.get(&case.golden).cloned());
    let mut results = Results::new(all.collect(), session.adapter().cloned());
    let (paths, folders) = (&selection.paths, selection.folders());
    let unfiltered =
        if selection.names.filter.is_empty() { Ok(round.all.clone()) } else { run::select(paths, &folders) };
    results.orphans =
        unfiltered.iter().flat_map(|all| run::orphans(paths, &folders, all)).map(|path| shown(&path)).collect();
    let saved = publish::suite(&results, round.all[0].out_root()).inspect_err(print_warning);
    let next = saved.map(|report| report::next_steps(&results, &report, selection.out.as_deref()));
    console.finish(&results, &(standing + &report::closing(&results) + &next.unwrap_or_default()));
    arguments.reports.deliver(&results);
}
