//! `review`: shows each golden that waits, and asks what to do with it.

use std::io::{BufRead as _, IsTerminal as _, stderr, stdin, stdout};
use std::path::Path;

use console::{Key, Term};

use super::app::App;
use super::color;
use super::console::{print, print_note};
use super::flags::{Format, Selection};
use crate::commands::accept::Consent;
use crate::commands::review::{Pending, pending_below, pending_for};
use crate::diagnostic::Result;
use crate::publish;
use crate::report::{self, Screen};

/// What a shell gives for a command that Ctrl-C has stopped.
const INTERRUPTED: u8 = 130;

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Accept,
    Reject,
    Skip,
    Quit,
    Interrupt,
}

pub fn review(app: &App, selection: &Selection, from: Option<&Path>, consent: Consent) -> Result<u8> {
    let (cases, format) = (selection.cases()?, app.format);
    let mut waiting = match from {
        Some(from) => pending_below(from, cases)?.0,
        None => pending_for(cases),
    };
    waiting.sort_by_cached_key(|pending| publish::read_entry(&pending.output).map(|entry| entry.tier()));
    let (mut console, dialogue) = (app.plain_console(), Dialogue::new(format));
    let (mut for_the_rest, mut rejected, mut least_status) = (None, 0, 0);
    for (index, pending) in waiting.iter().enumerate() {
        let choice = for_the_rest.unwrap_or_else(|| {
            dialogue.show(pending, [index + 1, waiting.len()]);
            let (choice, is_for_the_rest) = dialogue.ask();
            for_the_rest = is_for_the_rest.then_some(choice);
            choice
        });
        match choice {
            Choice::Accept => _ = console.add(&pending.accept(consent, &[])),
            Choice::Reject => {
                pending.reject()?;
                rejected += 1;
                (dialogue.say)(&report::passed_over("rejected", &pending.case.name));
            }
            Choice::Skip => (dialogue.say)(&report::passed_over("skipped", &pending.case.name)),
            Choice::Quit => break,
            Choice::Interrupt => {
                least_status = INTERRUPTED;
                break;
            }
        }
    }
    let results = console.take_results(None);
    let accepted = results.scenarios.iter().filter(|entry| entry.exit_status == 0).count();
    let closing = report::reviewed([accepted, rejected, waiting.len() - accepted - rejected]);
    if format == Format::Json {
        print_note(&closing);
    }
    Ok(console.finish(&results, &closing).max(least_status))
}

/// It is held on standard error when standard output is for JSON, or when only standard error is a terminal.
struct Dialogue {
    say: fn(&str),
    terminal: Term,
    has_color: bool,
}

impl Dialogue {
    fn new(format: Format) -> Self {
        if format == Format::Json || stdin().is_terminal() && !stdout().is_terminal() && stderr().is_terminal() {
            Self { say: print_note, terminal: Term::stderr(), has_color: color::is_on(&stderr()) }
        } else {
            Self { say: print, terminal: Term::stdout(), has_color: color::is_on(&stdout()) }
        }
    }

    fn show(&self, pending: &Pending, place: [usize; 2]) {
        let (rows, columns) = self.terminal.size();
        let screen = Screen { rows: rows.into(), columns: columns.into(), has_true_color: color::is_true() };
        let images = if self.terminal.is_term() && self.has_color { pending.first_images() } else { Vec::new() };
        let entry = publish::read_entry(&pending.output);
        (self.say)(&report::for_review(&pending.case.name, entry.as_ref(), place, &images, screen));
    }

    /// A capital letter stands for the rest too. A terminal gives one key, and anything else one line.
    fn ask(&self) -> (Choice, bool) {
        loop {
            let key = if stdin().is_terminal() && self.terminal.is_term() {
                match self.terminal.read_key_raw() {
                    Ok(Key::CtrlC) => return (Choice::Interrupt, false),
                    Ok(Key::Escape | Key::Char('\x04')) | Err(_) => 'q',
                    Ok(Key::Char(key)) => key,
                    Ok(_) => continue,
                }
            } else {
                let line = stdin().lock().lines().next().and_then(std::io::Result::ok);
                line.map_or('q', |line| key_meant_by(line.trim()))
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
}

/// A line is one key, or a choice's whole word. Any other word is no key, so that `abort` does not accept.
fn key_meant_by(line: &str) -> char {
    match line.to_lowercase().as_str() {
        "accept" => 'a',
        "reject" => 'r',
        "skip" => 's',
        "quit" => 'q',
        _ => line.parse().unwrap_or(' '),
    }
}
