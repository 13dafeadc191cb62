//! What `new` wrote.

use serde_json::json;

use super::json::{diagnostics, document};
use super::words::{FAINT, GOOD, STRONG, counted, printable, shell_word, styled};
use crate::diagnostic::shown;
use crate::run::Starter;

pub fn starter(starter: &Starter) -> String {
    let path = printable(&shown(&starter.path));
    let contents: Vec<String> = starter.contents.iter().map(|&(count, noun)| counted(count, noun)).collect();
    let head = format!("{} {}  {}", styled(GOOD, "wrote"), styled(STRONG, &path), styled(FAINT, contents.join(", ")));
    let next = format!("simtest accept {}, and look at the frames in goldens/", shell_word(&path));
    format!("{head}\n      {} {next}\n", styled(FAINT, "next       "))
}

pub fn starter_json(starter: &Starter) -> String {
    document(json!({"path": shown(&starter.path), "warnings": diagnostics(&starter.warnings)}))
}
