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
    let (title, help) = (Group::with_title(level.primary_title(&details.message)), details.help.iter());
    let text = |group: Group| Renderer::styled().render(&[group]) + "\n";
    let Some(place) = &details.place else {
        return text(title)
            + &help.map(|help| text(Group::with_title(Level::HELP.secondary_title(help)))).collect::<String>();
    };
    let snippet = Snippet::source(&place.line_text).line_start(place.line).path(&place.file);
    let snippet = snippet.annotation(AnnotationKind::Primary.span(place.underline.clone()));
    text(title.element(snippet).elements(help.map(|help| Level::HELP.message(help))))
}
