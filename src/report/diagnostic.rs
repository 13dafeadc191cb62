//! An error or warning with its source line, in the manner of rustc.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use super::words::printable;
use crate::commands::lint::Finding;
use crate::diagnostic::Diagnostic;

pub fn error(diagnostic: &Diagnostic) -> String {
    render(Level::ERROR, diagnostic, None)
}

pub fn warning(diagnostic: &Diagnostic) -> String {
    render(Level::WARNING, diagnostic, None)
}

pub fn finding(finding: &Finding, is_error: bool) -> String {
    render(if is_error { Level::ERROR } else { Level::WARNING }, &finding.diagnostic, Some(finding.rule.name()))
}

fn render(level: Level, diagnostic: &Diagnostic, rule: Option<&str>) -> String {
    let details = diagnostic.details();
    let mut title = level.primary_title(&details.message);
    if let Some(rule) = rule {
        title = title.id(rule);
    }
    let group = Group::with_title(title);
    // annotate-snippets makes the title and the source line safe for a terminal, but neither the help nor the path.
    let help = details.help.as_deref().map(printable_help);
    let Some(place) = &details.place else {
        let help = help.map(|help| rendered(Group::with_title(Level::HELP.secondary_title(help))));
        return rendered(group) + &help.unwrap_or_default();
    };
    let snippet = Snippet::source(&place.line_text).line_start(place.line).path(printable(&place.file));
    let snippet = snippet.annotation(AnnotationKind::Primary.span(place.underline.clone()));
    let whole = rendered(group.element(snippet).elements(help.map(|help| Level::HELP.message(help))));
    // A snippet counts columns from its own start, which for a very long line is not the line's.
    let counted = place.line_text[..place.underline.start].chars().count() + 1;
    let [from, to] = [counted, place.column].map(|column| format!(":{}:{column}\n", place.line));
    whole.replacen(&from, &to, 1)
}

fn rendered(group: Group) -> String {
    Renderer::styled().render(&[group]) + "\n"
}

/// It may quote another program, whose lines and tabs stay, and whose colours go.
fn printable_help(help: &str) -> String {
    let plain = anstream::adapter::strip_str(help).to_string();
    plain.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}")
}
