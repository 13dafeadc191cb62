//! A suite's results as Markdown, for a pull request or a job's summary.
//! All that a user may have named is set as code, where GitHub makes no mention, link, emoji or HTML of it.

use super::ci::{detail_lines, gist, one_of_each_cause_first};
use super::entry::Entry;
use super::results::Results;
use super::terminal::counts;
use super::words::{counted, grouped, printable};

// A comment on GitHub holds 65,536 characters, and a job's summary 1 MiB. The sections' shares come to 60,000 bytes.
const IN_FULL_BYTES: usize = 24_000;
const IN_BRIEF_BYTES: usize = 16_000;
const NOTES_BYTES: usize = 4_000;

const MOST_IN_FULL: usize = 10;
const MOST_LINES: usize = 40;
const MOST_LINE_BYTES: usize = 500;
const MOST_NAMED: usize = 5;

pub fn markdown(results: &Results) -> String {
    let mark = if results.exit_status() == 0 { "✅" } else { "❌" };
    let shard = results.shard.map(|shard| format!(" (shard {} of {})", shard.number, shard.count));
    let head = format!("## {mark} simtest{}: {}\n", shard.unwrap_or_default(), counts(results));
    let adapter = results.adapter.as_ref().map(|adapter| format!("\nDrawn by {}.\n", code(&adapter.to_string())));

    let groups = results.groups.iter().map(|group| {
        format!(
            "**{}**: {}. In {}",
            counted(group.scenarios.len(), "scenario"),
            prose(&group.cause),
            names(&group.scenarios)
        )
    });
    let near =
        results.scenarios.iter().flat_map(|entry| entry.near_misses.iter().map(|near| about(entry, &near.message)));
    let elsewhere = results.scenarios.iter().filter_map(|entry| {
        Some(about(entry, &format!("its golden is from `{}`", entry.other_adapter.as_ref()?.name)))
    });
    let warnings =
        results.scenarios.iter().flat_map(|entry| entry.warnings.iter().map(|warning| about(entry, &warning.message)));
    let sections = [
        notes("One cause", "", groups),
        failures(results),
        accepting(results),
        notes("Near misses", "These passed, with more than half of a tolerance used.", near),
        notes("Another adapter", "These were judged by the looser rule for frames of two adapters.", elsewhere),
        notes("Warnings", "", warnings),
        notes(
            "Goldens without a scenario",
            "Each fails the run. If its scenario is meant to be gone, `simtest prune` deletes it.",
            results.orphans.iter().map(|path| code(path)),
        ),
    ];
    let grades = super::grade::tally(results).map(|tally| format!("\n**{tally}**\n"));
    head + &grades.unwrap_or_default() + &adapter.unwrap_or_default() + &sections.concat()
}

fn failures(results: &Results) -> String {
    let failed = one_of_each_cause_first(results);
    let told = within(IN_FULL_BYTES, failed.iter().take(MOST_IN_FULL).map(|entry| in_full(entry)));
    let rest = &failed[told.len()..];
    let folded = (!rest.is_empty()).then(|| {
        let list = list(IN_BRIEF_BYTES, rest.iter().map(|entry| headline(entry)));
        format!("\n<details><summary>{} more</summary>\n\n{list}\n</details>\n", grouped(rest.len()))
    });
    if failed.is_empty() {
        String::new()
    } else {
        format!("\n### Failures\n{}{}", told.concat(), folded.unwrap_or_default())
    }
}

fn headline(entry: &Entry) -> String {
    format!(
        "**{}** {}",
        entry.grade.map_or(entry.status.word(), crate::capture::Grade::word),
        about(entry, &gist(entry))
    )
}

fn about(entry: &Entry, sentence: &str) -> String {
    format!("{}: {}", code(&entry.name), prose(sentence))
}

fn in_full(entry: &Entry) -> String {
    let mut lines = detail_lines(entry);
    if lines.len() > MOST_LINES {
        // The last one says how to accept.
        lines.splice(MOST_LINES - 2..lines.len() - 1, ["…".to_owned()]);
    }
    format!("\n{}\n{}", headline(entry), block("text", &lines))
}

/// Nothing, without lines.
fn block(language: &str, lines: &[String]) -> String {
    let text: String = lines.iter().map(|line| clipped(line) + "\n").collect();
    let fence = "`".repeat(3.max(longest_backticks(&text) + 1));
    if text.is_empty() { text } else { format!("\n{fence}{language}\n{text}{fence}\n") }
}

fn accepting(results: &Results) -> String {
    let waiting = Vec::from_iter(results.scenarios.iter().filter(|entry| entry.pending));
    let Some(first) = waiting.first() else { return String::new() };
    let command = |verb| first.invocation.command(verb, &["--from", "DIR"]);
    let commands = [("review", "one by one"), ("accept", "all")];
    format!(
        "\n### To accept\n\nThis run's output folder holds {}. Check out the commit that it ran on, download the \
         folder as `DIR`, and accept with no rerun:\n{}",
        counted(waiting.len(), "new golden"),
        block("sh", &commands.map(|(verb, how)| format!("{}   # {how}", command(verb))))
    )
}

/// Nothing, without items.
fn notes(heading: &str, lead: &str, items: impl Iterator<Item = String>) -> String {
    let (list, gap) = (list(NOTES_BYTES, items), if lead.is_empty() { "" } else { "\n\n" });
    if list.is_empty() { list } else { format!("\n### {heading}\n\n{lead}{gap}{list}") }
}

fn list(bytes: usize, items: impl Iterator<Item = String>) -> String {
    let items: Vec<String> = items.map(|item| format!("- {item}\n")).collect();
    let (count, shown) = (items.len(), within(bytes, items.into_iter()));
    let rest = (count > shown.len()).then(|| format!("- and {} more, in the report\n", grouped(count - shown.len())));
    shown.concat() + &rest.unwrap_or_default()
}

/// As many of the first as fit.
fn within(bytes: usize, parts: impl Iterator<Item = String>) -> Vec<String> {
    let (mut fitting, mut total) = (Vec::new(), 0);
    for part in parts {
        total += part.len();
        if total > bytes {
            break;
        }
        fitting.push(part);
    }
    fitting
}

fn names(all: &[String]) -> String {
    let rest = (all.len() > MOST_NAMED).then(|| format!(" and {} more", grouped(all.len() - MOST_NAMED)));
    Vec::from_iter(all.iter().take(MOST_NAMED).map(|name| code(name))).join(", ") + &rest.unwrap_or_default()
}

/// A sentence that has names within backticks. A name may have backticks too, and a path has none around it, so
/// what lies outside them is not trusted either: only plain words stay out of code.
fn prose(sentence: &str) -> String {
    let sentence = clipped(sentence);
    if sentence.matches('`').count() % 2 == 1 || sentence.contains("``") {
        return code(&sentence);
    }
    // Each piece, and whether it is code. Two of code are joined, or their backticks would run together.
    let mut pieces: Vec<(String, bool)> = Vec::new();
    let mut add = |text: &str, is_code: bool| match pieces.last_mut() {
        _ if text.is_empty() => {}
        Some((last, was_code)) if *was_code == is_code => *last += text,
        _ => pieces.push((text.to_owned(), is_code)),
    };
    for (index, part) in sentence.split('`').enumerate() {
        if index % 2 == 1 {
            add(part, true);
            continue;
        }
        for spaced in part.split_inclusive(' ') {
            let word = spaced.trim_end_matches([' ', ',', ';', ':', '.', '?', ')']);
            add(word, !is_plain(word));
            add(&spaced[word.len()..], false);
        }
    }
    pieces.into_iter().map(|(text, is_code)| if is_code { code(&text) } else { text }).collect()
}

/// A word or a number. Seven hexadecimal digits could be a commit, which GitHub would link.
fn is_plain(word: &str) -> bool {
    let word = word.strip_prefix('(').unwrap_or(word);
    let is_number = word.chars().all(|c| c.is_ascii_digit() || ".,-%°→×".contains(c));
    let is_commit = word.split(|c: char| !c.is_ascii_hexdigit()).any(|digits| digits.len() >= 7);
    (is_number || word.chars().all(|c| c.is_alphabetic() || c == '\'')) && !is_commit
}

pub(super) fn code(text: &str) -> String {
    let text = clipped(text);
    let ticks = "`".repeat(longest_backticks(&text) + 1);
    // One space on each side is not shown.
    let pad = if text.is_empty() || text.starts_with(['`', ' ']) || text.ends_with(['`', ' ']) { " " } else { "" };
    format!("{ticks}{pad}{text}{pad}{ticks}")
}

fn longest_backticks(text: &str) -> usize {
    text.split(|c| c != '`').map(str::len).max().unwrap_or(0)
}

/// One line, of a bounded length.
fn clipped(text: &str) -> String {
    let text = printable(text);
    let end = text.char_indices().map(|(at, _)| at).find(|&at| at >= MOST_LINE_BYTES);
    end.map(|end| format!("{}…", &text[..end])).unwrap_or(text)
}
