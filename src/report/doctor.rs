//! What `doctor` found, for a terminal.

use super::words::{BAD, GOOD, NOTABLE, counted, styled};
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
            lines.extend((!adapter.is_lavapipe()).then(|| {
                format!(
                    "{note} that is not lavapipe, so its frames may not match goldens made on other machines;\n{}",
                    Adapter::HOW_TO_GET_ONE
                )
            }));
        }
        Err(_) => lines.push(format!("{} frames cannot be drawn", styled(BAD, "fail"))),
    }
    let others = health.adapters.iter().filter(|&adapter| health.drawing.as_ref() != Ok(adapter));
    lines.extend(others.map(|adapter| format!("{note} `--adapter` can choose {adapter}")));
    lines.push(match &health.project {
        None => format!("{note} there is no `scenarios` folder with scenarios here"),
        Some(project) if project.without_golden.is_empty() => {
            format!("{ok} {} here, with sound goldens", counted(project.scenarios, "scenario"))
        }
        Some(project) => {
            format!("{note} the golden of {} is missing or damaged", quoted_list(&project.without_golden, 5))
        }
    });
    lines.join("\n") + "\n"
}
