//! One engine's results or several, as a page with no script.

use super::history::{latest, releases};
use super::{Conformance, LawEntry, REPLAYS_FOLDER, REPLAYS_PAGE, all_laws, plot, word};
use crate::commands::conform::LawStatus;
use crate::report::words::{printable, rounded};

const STYLE: &str = include_str!("page.css");

pub fn page(results: &[Conformance]) -> String {
    let engines = latest(results);
    format!(
        r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="simtest">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Physics scorecard</title>
<style>{STYLE}</style>
</head>
<body>
<h1>Physics scorecard</h1>
<p>Each law is a scenario whose right answer is a closed form or an invariance. Its bound is what a first-order integrator may lose.</p>
{}{}{}</body>
</html>
"#,
        overview(&engines),
        laws(&engines),
        history(results),
    )
}

fn escaped(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// What is between backticks is set as code.
fn prose(text: &str) -> String {
    let parts = text.split('`').map(escaped).enumerate();
    parts.map(|(index, part)| if index % 2 == 1 { format!("<code>{part}</code>") } else { part }).collect()
}

fn overview(engines: &[&Conformance]) -> String {
    let mut html = String::from(
        "<div class=\"wide\"><table>\n<tr><th>Engine<th>Kept<th>Failed<th>Unsupported<th>µs a step<th>Settings\n",
    );
    for own in engines {
        html += &format!(
            "<tr><th>{}<td><meter max=\"{}\" value=\"{}\"></meter> {}<td>{}<td>{}<td>{}<td class=\"faint\">{}\n",
            escaped(&own.title()),
            own.laws.len(),
            own.count(LawStatus::Pass),
            own.score(None),
            own.count(LawStatus::Fail) + own.count(LawStatus::Error),
            own.count(LawStatus::Unsupported),
            own.engine.microseconds_a_step.map(rounded).unwrap_or_default(),
            escaped(own.engine.settings.as_deref().unwrap_or_default()),
        );
    }
    html + "</table></div>\n"
}

fn cells(cells: impl Iterator<Item = String>) -> String {
    format!("<span class=\"cells\">{}</span>", String::from_iter(cells))
}

fn laws(engines: &[&Conformance]) -> String {
    let titles = cells(engines.iter().map(|own| format!("<b>{}</b>", escaped(&own.engine.name))));
    let mut html = format!(
        "<h2>Laws</h2>\n<p>✓ kept, ✕ failed, – unsupported, ! error. Open a law for its formula, and for what each engine did.</p>\n<section>\n<div class=\"row titles\"><span></span>{titles}</div>\n"
    );
    for family in all_laws(engines).chunk_by(|a, b| a.family == b.family) {
        let scores = cells(engines.iter().map(|own| format!("<b>{}</b>", own.score(Some(&family[0].family)))));
        html += &format!("<h3 class=\"row\"><span>{}</span>{scores}</h3>\n", escaped(&family[0].family));
        html.extend(family.iter().map(|own| law(own, engines)));
    }
    html + "</section>\n"
}

fn law(law: &LawEntry, engines: &[&Conformance]) -> String {
    let mark = |engine: &&Conformance| {
        let Some(status) = engine.law(&law.name).map(|own| own.status) else { return "<i></i>".to_owned() };
        let sign = match status {
            LawStatus::Pass => '✓',
            LawStatus::Fail => '✕',
            LawStatus::Unsupported => '–',
            LawStatus::Error => '!',
        };
        format!("<i class=\"{0}\" title=\"{0}\">{sign}</i>", word(status))
    };
    let mut results = Vec::from_iter(engines.iter().filter_map(|engine| Some((engine, engine.law(&law.name)?))));
    results.sort_by_key(|(_, own)| own.plot.is_none());
    let export = results
        .iter()
        .find_map(|(_, own)| own.export.as_deref())
        .map(|command| format!("<p>To debug it: <code>{}</code></p>", escaped(command)));
    format!(
        "<details id=\"{name}\"><summary class=\"row\"><span>{}</span>{}</summary><p><code>{name}</code> · {}, by {}. The bound is {}.</p><ul>{}</ul>{}</details>\n",
        escaped(&law.says),
        cells(engines.iter().map(mark)),
        escaped(&law.formula),
        escaped(&law.source),
        escaped(&law.bound),
        String::from_iter(results.iter().map(|(engine, own)| result(&engine.title(), own))),
        export.unwrap_or_default(),
        name = escaped(&law.name),
    )
}

fn result(title: &str, law: &LawEntry) -> String {
    let replay = format!(" <a href=\"{REPLAYS_FOLDER}/{REPLAYS_PAGE}#scenario={}\">Watch it</a>", escaped(&law.name));
    format!(
        "<li><b class=\"{}\">{}</b> {}{}{}",
        word(law.status),
        escaped(title),
        prose(&law.message),
        if law.has_replay { &replay } else { "" },
        plot::svg(law, escaped)
    )
}

fn history(results: &[Conformance]) -> String {
    let mut html = String::new();
    for release in releases(results) {
        let (from, to) = (release.from, release.to);
        html += &format!(
            "<section><h3 class=\"row\"><span>{} → {}</span><span>{} → {} kept</span></h3>\n",
            escaped(&from.title()),
            escaped(to.engine.version.as_deref().unwrap_or("?")),
            from.count(LawStatus::Pass),
            to.count(LawStatus::Pass),
        );
        for (class, verb, laws) in [("fail", "broke", &release.broke), ("pass", "mended", &release.mended)] {
            for law in laws {
                let before = from.law(&law.name).map(|old| result(&from.title(), old)).unwrap_or_default();
                html += &format!(
                    "<details><summary class=\"row\"><span><b class=\"{class}\">{verb}</b> {}</span></summary><p><code>{}</code></p><ul>{before}{}</ul></details>\n",
                    escaped(&law.says),
                    escaped(&law.name),
                    result(&to.title(), law),
                );
            }
        }
        html += "</section>\n";
    }
    if html.is_empty() { html } else { format!("<h2>Releases</h2>\n{html}") }
}
