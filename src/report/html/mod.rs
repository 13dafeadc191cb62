//! A suite's results as one page that needs no network. The scripts beside this file draw it from the results' JSON.

mod detail;
mod replay;

use base64::prelude::{BASE64_STANDARD, Engine as _};

use super::results::Results;
pub use detail::detail;
pub use replay::replay;

macro_rules! embedded {
    ($folder:literal, $extension:literal: $($name:ident)*) => {
        &[$(include_str!(concat!($folder, "/", stringify!($name), ".", $extension))),*]
    };
}

const STYLES: &[&str] = embedded!("styles", "css": theme base shell overview scenario viewer plots ledger);
/// Each after those that it imports.
const SCRIPTS: &[&str] = embedded!("scripts", "js":
    dom words data route cursor commands timings bench notes list pixels lens paint gestures readout viewer frames
    scale chart plots values verdict overview scenario keys theme
);
/// A page in which nothing has a replay goes without these.
const REPLAY_STYLES: &[&str] = embedded!("styles", "css": replay);
const REPLAY_SCRIPTS: &[&str] =
    embedded!("scripts", "js": matrix replay_data replay_plots orbit shaders renderer replay_view timeline replay);
const START: &[&str] = embedded!("scripts", "js": main);

pub fn page(results: &Results) -> String {
    let has_replay = results.scenarios.iter().any(|entry| entry.replay);
    let [styles, scripts] = if has_replay { [REPLAY_STYLES, REPLAY_SCRIPTS] } else { [&[][..]; 2] };
    let (style, script) = (joined(&[STYLES, styles].concat()), joined(&[SCRIPTS, scripts, START].concat()));
    // Only this script runs, and the `detail.js` and `replay.js` files that it asks for.
    let policy = format!(
        "default-src 'none'; script-src {} 'strict-dynamic'; style-src {}; img-src 'self' file: data:; \
         base-uri 'none'; form-action 'none'",
        fingerprint(&script),
        fingerprint(&style)
    );
    // With no `<`, no name can end the element that holds it.
    let json = serde_json::to_string(results).expect("every map has text for keys").replace('<', "\\u003c");
    // From the page's end to its start, so that nothing which has been put in is taken for a slot.
    let slots = [("{script}", script), ("{results}", json), ("{style}", style), ("{policy}", policy)];
    let mut page = include_str!("page.html").to_owned();
    for (slot, text) in slots {
        page = page.replacen(slot, &text, 1);
    }
    page
}

/// A page opened from a file may import nothing, so the modules become one. Their top-level names must differ.
fn joined(modules: &[&str]) -> String {
    let is_needed = |line: &&str| !line.is_empty() && !line.starts_with("import ") && !is_comment(line);
    let lines = modules.iter().flat_map(|module| module.lines()).map(str::trim).filter(is_needed);
    lines.flat_map(|line| [line.strip_prefix("export ").unwrap_or(line), "\n"]).collect()
}

fn is_comment(line: &str) -> bool {
    line.starts_with("// ")
        || (line.starts_with("/*") && line.split_once("*/").is_some_and(|(_, rest)| rest.is_empty()))
}

fn fingerprint(text: &str) -> String {
    format!("'sha256-{}'", BASE64_STANDARD.encode(hmac_sha256::Hash::hash(text.as_bytes())))
}
