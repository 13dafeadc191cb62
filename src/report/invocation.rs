//! How a run was started, as far as the commands that it suggests must repeat it.

use std::path::Path;

use serde::{Deserialize, Serialize};

use super::words::shell_word;
use crate::commands::Options;
use crate::diagnostic::shown;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Invocation {
    /// `simtest`, or the path of a program that has an engine of its own.
    pub program: String,
    /// Its `--goldens`.
    pub goldens: Option<String>,
    /// The other words that `accept` needs to get the same result.
    #[serde(skip)]
    flags: Vec<String>,
}

impl Default for Invocation {
    fn default() -> Self {
        Self { program: "simtest".to_owned(), goldens: None, flags: Vec::new() }
    }
}

impl Invocation {
    /// `program` is `None` for simtest itself.
    pub fn new(program: Option<&Path>, goldens: Option<&Path>, options: &Options) -> Self {
        let program = program.map_or(Self::default().program, |path| path.to_string_lossy().into_owned());
        Self { program, goldens: goldens.map(shown), flags: options.engine_flags() }
    }

    /// For a run whose engine no command can start: its results are accepted from its output.
    pub fn from_output(out: &Path) -> Self {
        Self { flags: vec!["--from".to_owned(), shown(out)], ..Self::default() }
    }

    /// One of the program's commands, with these arguments after the run's `--goldens`.
    pub fn command(&self, verb: &str, arguments: &[&str]) -> String {
        let mut words = vec![&*self.program, verb];
        if let Some(goldens) = &self.goldens {
            words.extend(["--goldens", goldens]);
        }
        words.extend(arguments);
        words.into_iter().map(shell_word).collect::<Vec<_>>().join(" ")
    }

    /// The command that accepts the scenario of a file, or one case of it. It `must_draw` if frames would be left stale.
    pub(super) fn accept(&self, path: &str, case: Option<&str>, must_draw: bool) -> String {
        let mut arguments = Vec::from_iter(self.flags.iter().map(String::as_str));
        arguments.retain(|&flag| !must_draw || flag != "--no-render");
        // A word that starts with a hyphen would be taken for a flag.
        let path = if path.starts_with('-') { format!("./{path}") } else { path.to_owned() };
        arguments.push(&path);
        let joined_filter;
        match case {
            Some(name) if name.starts_with('-') => {
                joined_filter = format!("--filter={name}");
                arguments.push(&joined_filter);
            }
            Some(name) => arguments.extend(["--filter", name]),
            None => {}
        }
        self.command("accept", &arguments)
    }
}
