//! Words the parser's errors for people who write YAML.

use serde_saphyr::budget::BudgetBreach;
use serde_saphyr::{Error, SnippetMode, UserMessageFormatter};

use super::limits::{MAX_ANCHORED_VALUES, MAX_BYTES, MAX_DEPTH, MAX_VALUES};
use super::slips;
use crate::diagnostic::{Diagnostic, Place, Source, Span};

pub fn explain(error: &Error, source: &Source) -> Diagnostic {
    let span =
        error.location().map_or_else(Span::default, |at| source.span_at(at.line() as usize, at.column() as usize));
    let original = error.original_error();
    let too_deep = format!("the file nests over {MAX_DEPTH} deep");
    let message = match original {
        Error::DuplicateMappingKey { key: Some(key), .. } => format!("the key `{key}` is repeated"),
        Error::UnknownAnchor { .. } => "this alias has no `&anchor` of that name above it".to_owned(),
        Error::MultipleDocuments { .. } => "a second YAML document starts here, and a file holds one".to_owned(),
        Error::Budget { breach: BudgetBreach::Depth { .. }, .. } => too_deep,
        Error::Budget {
            breach: BudgetBreach::ScalarBytes { .. } | BudgetBreach::RecordedAnchorBytes { .. }, ..
        } => {
            format!("the file has over {} MiB of text once its aliases are expanded", MAX_BYTES >> 20)
        }
        Error::Budget { breach: BudgetBreach::RecordedAnchorEvents { .. }, .. } => {
            format!("the file's anchors hold over {MAX_ANCHORED_VALUES} values once their aliases are expanded")
        }
        Error::Budget { .. } | Error::AliasReplayLimitExceeded { .. } | Error::AliasExpansionLimitExceeded { .. } => {
            format!("the file has over {MAX_VALUES} values once its aliases are expanded")
        }
        _ => {
            let options =
                serde_saphyr::render_options! { formatter: &UserMessageFormatter, snippets: SnippetMode::Off };
            match original.render_with_options(options).split(" at line ").next().unwrap_or_default() {
                // The scanner looks ahead through brackets, and meets its own limit first.
                "recursion limit exceeded" => too_deep,
                cause => format!("this is not valid YAML: {cause}"),
            }
        }
    };
    // A tab that follows a plain value is blamed on that value.
    let tab = if message.ends_with("found a tab") { next_tab(source, span) } else { None };
    let place = source.place(tab.unwrap_or(span));
    let help = advice_on_syntax(&message, source, &place);
    let diagnostic = Diagnostic::input(message).at(place);
    match help {
        Some(help) => diagnostic.help(help),
        None => diagnostic,
    }
}

fn next_tab(source: &Source, from: Span) -> Option<Span> {
    let rest = source.text.get(from.start..)?;
    let mut tabs = rest.match_indices('\t').map(|(at, _)| at);
    let start = from.start + tabs.find(|&at| rest[..at].trim_end_matches(' ').ends_with('\n'))?;
    Some(Span { start, end: start + 1 })
}

fn advice_on_syntax(message: &str, source: &Source, place: &Place) -> Option<String> {
    let advice = match &*place.line_text {
        line if line.trim_start_matches(' ').starts_with('\t') => "indent with spaces; YAML does not allow a tab there",
        line if line.contains(" ${") || line.contains("[${") => {
            "within brackets, a variable needs quotes, as in `{model: \"${asset}\"}`"
        }
        line if line.contains('\\') && (message.contains("escape") || message.contains("hex")) => slips::BACKSLASHES,
        line if line.starts_with("<<<<<<<") || source.text.contains("\n=======\n") => {
            "finish the merge that Git marked"
        }
        // A colon that no plain space follows is text, which shows only on the next line.
        _ => {
            let lines = (1..).zip(source.text.lines()).take(place.line);
            let code = lines.map(|(number, line)| (number, line.split('#').next().unwrap_or_default()));
            let code: Vec<(usize, &str)> = code.filter(|(_, code)| !code.trim_matches(' ').is_empty()).collect();
            let advise =
                |&(number, code): &(usize, &str)| Some(format!("on line {number}, {}", slips::advice_on(code)?));
            return code.iter().rev().take(2).find_map(advise);
        }
    };
    Some(advice.to_owned())
}
