//! An error or warning with its source line, in the manner of rustc.

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::diagnostic::Diagnostic;

pub fn error(diagnostic: &Diagnostic) -> String {
    render(Level::ERROR, diagnostic)
}

pub fn warning(diagnostic: &Diagnostic) -> String {
    render(Level::WARNING, diagnostic)
}

fn render(level: Level, diagnostic: &Diagnostic) -> String {
    let details = diagnostic.details();
    let snippet = details.place.iter().map(|place| {
        let underline = AnnotationKind::Primary.span(place.underline.clone());
        Snippet::source(&place.line_text).line_start(place.line).path(&place.file).annotation(underline)
    });
    let help = details.help.iter().map(|help| Level::HELP.message(help));
    let group = Group::with_title(level.primary_title(&details.message)).elements(snippet).elements(help);
    Renderer::styled().render(&[group]) + "\n"
}
