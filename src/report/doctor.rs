//! What `doctor` found, for a terminal.

use super::words::{BAD, GOOD, NOTABLE, counted, printable, styled};
use crate::capture::Adapter;
use crate::commands::doctor::Health;
use crate::diagnostic::quoted_list;

/// The reason that drawing does not work is not included, since it belongs on standard error.
pub fn health(health: &Health) -> String {
    let (ok, note) = (styled(GOOD, "ok  "), styled(NOTABLE, "note"));
    let mut lines = vec![format!("{ok} simtest {}; physics needs no adapter", env!("CARGO_PKG_VERSION"))];
    match &health.drawing {
        Ok(adapter) => {
            lines.push(format!("{ok} {adapter} drew a lit and shadowed test frame correctly"));
            if !adapter.is_lavapipe() {
                lines.push(format!(
                    "{note} that is not lavapipe, so its frames may not match goldens made on other machines;\n{}",
                    Adapter::HOW_TO_GET_ONE
                ));
            }
        }
        Err(_) => lines.push(format!("{} frames cannot be drawn", styled(BAD, "fail"))),
    }
    let others = health.adapters.iter().filter(|&adapter| health.drawing.as_ref() != Ok(adapter));
    lines.extend(others.map(|adapter| format!("{note} `--adapter` can choose {adapter}")));
    lines.push(match &health.project {
        Err(error) => format!("{note} the scenarios cannot be run: {}", printable(&error.to_string())),
        Ok(None) => format!("{note} there is no `scenarios` folder with scenarios here"),
        Ok(Some(project)) if project.without_golden.is_empty() => {
            format!("{ok} {} here, with sound goldens", counted(project.scenarios, "scenario"))
        }
        Ok(Some(project)) => {
            format!(
                "{note} the golden of {} is missing or damaged",
                printable(&quoted_list(&project.without_golden, 5))
            )
        }
    });
    lines.join("\n") + "\n"
}
