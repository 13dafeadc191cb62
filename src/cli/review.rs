//! `review`: shows each golden that waits, and asks what to do with it.

use std::io::{BufRead as _, IsTerminal as _};
use std::path::Path;

use super::arguments::{Format, Selection};
use super::console::{Console, print};
use super::suite::selected;
use crate::diagnostic::Result;
use crate::publish;
use crate::report;
use crate::run::{self, Pending};

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Accept,
    Reject,
    Skip,
    Quit,
}

pub fn review(selection: &Selection, from: Option<&Path>, any_adapter: bool) -> Result<u8> {
    let cases = selected(selection)?;
    let waiting = match from {
        Some(from) => run::pending_below(from, cases)?.0,
        None => run::pending_for(cases),
    };
    let mut console = Console::new(Format::Human, String::new());
    let (mut for_the_rest, mut rejected) = (None, 0);
    for (index, pending) in waiting.iter().enumerate() {
        let choice = for_the_rest.unwrap_or_else(|| {
            show(pending, [index + 1, waiting.len()]);
            let (choice, is_for_the_rest) = ask();
            for_the_rest = is_for_the_rest.then_some(choice);
            choice
        });
        match choice {
            Choice::Accept => _ = console.add(&pending.accept(any_adapter)),
            Choice::Reject => pending.reject().map(|()| rejected += 1)?,
            Choice::Skip => {}
            Choice::Quit => break,
        }
    }
    let results = console.take_results(None);
    let accepted = results.scenarios.iter().filter(|entry| entry.exit_status == 0).count();
    Ok(console.finish(&results, &report::reviewed([accepted, rejected, waiting.len() - accepted - rejected])))
}

fn show(pending: &Pending, place: [usize; 2]) {
    let entry = publish::read_entry(&pending.output);
    print(&report::for_review(&pending.case.name, entry.as_ref(), place));
    let terminal = ::console::Term::stdout();
    if terminal.is_term() && anstream::AutoStream::choice(&std::io::stdout()) != anstream::ColorChoice::Never {
        print(&report::thumbnails(&pending.first_images(), usize::from(terminal.size().1)));
    }
    print(&report::review_prompt());
}

/// A capital letter stands for the rest too. A terminal gives one key, and anything else one line.
fn ask() -> (Choice, bool) {
    loop {
        let key = if std::io::stdin().is_terminal() && ::console::Term::stdout().is_term() {
            match ::console::Term::stdout().read_key() {
                Ok(::console::Key::Char(key)) => key,
                Ok(::console::Key::Escape | ::console::Key::CtrlC) | Err(_) => 'q',
                Ok(_) => continue,
            }
        } else {
            let line = std::io::stdin().lock().lines().next().and_then(std::io::Result::ok);
            line.map_or('q', |line| line.trim().chars().next().unwrap_or(' '))
        };
        let choice = match key.to_ascii_lowercase() {
            'a' => Choice::Accept,
            'r' => Choice::Reject,
            's' => Choice::Skip,
            'q' => Choice::Quit,
            _ => continue,
        };
        return (choice, key.is_ascii_uppercase());
    }
}
