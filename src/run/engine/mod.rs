//! `--engine`: another program runs the scenario, and what it wrote is played back in place of our physics and renderer.
//! `docs/engines.md` is the protocol.

mod describe;
mod footage;
mod resolved;

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use serde::Deserialize;

pub use self::footage::Footage;
use super::{Case, process};
use crate::diagnostic::{Diagnostic, Result, shown};
use crate::disk;
use crate::golden::{EngineRecord, Golden};
use crate::scene::Scene;

/// What an engine is handed. It is kept in the case's output folder if the engine then fails.
pub(super) const INPUT_FILE: &str = "scenario.json";
const IDENTITY_FILE: &str = "engine.json";
const MOST_NAME_CHARACTERS: usize = 100;

/// A command line, as it was typed and as a shell would split it.
#[derive(Clone, Debug)]
pub struct EngineCommand {
    pub text: String,
    words: Vec<String>,
}

impl std::str::FromStr for EngineCommand {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        let words = shlex::split(text).ok_or("it has a quote that is not closed, or ends in a backslash")?;
        if words.first().is_none_or(String::is_empty) {
            return Err("it names no program");
        }
        Ok(Self { text: text.to_owned(), words })
    }
}

pub struct Engine {
    pub command: EngineCommand,
    /// For one scenario.
    pub timeout: Duration,
}

impl Engine {
    pub const USUAL_TIMEOUT: Duration = Duration::from_secs(300);

    /// Runs it once, and checks that it wrote all that it must. `out` is where to keep its input if it did not.
    pub(super) fn run(&self, case: &Case, scene: &Scene, render: bool, out: Option<&Path>) -> Result<Footage> {
        let (mut footage, input) = (Footage::blank(&case.name)?, describe::scenario(case, scene, render)?);
        let path = footage.folder().with_file_name(INPUT_FILE);
        disk::write(&path, input.as_bytes())?;
        let (program, arguments) = (&self.command.words[0], &self.command.words[1..]);
        let ended = process::run(Command::new(program).args(arguments).arg(&path).arg(footage.folder()), self.timeout);
        let ended = ended.map_err(|error| cannot_start(program, &error))?;
        footage.said = ended.said();
        let finished = match ended.status {
            Some(status) if status.success() => {
                self.identify(&mut footage).and_then(|()| footage.verify(scene, render))
            }
            Some(status) => Err(footage.fault(&format!("failed ({})", status.to_string().replace(':', "")))),
            None => Err(footage
                .fault(&format!("was stopped after {} s", self.timeout.as_secs_f64()))
                .help("allow it more with `--engine-timeout SECONDS`")),
        };
        finished.map(|()| footage).map_err(|error| {
            match out.map(|out| out.join(INPUT_FILE)).filter(|kept| disk::write_ours(kept, input.as_bytes()).is_ok()) {
                Some(kept) => error.more_help(&format!("what it was given is in {}", shown(&kept))),
                None => error,
            }
        })
    }

    fn identify(&self, footage: &mut Footage) -> Result<()> {
        #[derive(Deserialize)]
        struct Identity {
            name: String,
            version: Option<String>,
        }
        // Folders differ between machines, and arguments may be secret. An interpreter says less than its script.
        let mut files = self.command.words.iter().skip(1).map(Path::new).filter(|word| word.is_file());
        let script = files.next().unwrap_or(Path::new(&self.command.words[0]));
        let mut record = EngineRecord { program: disk::file_name(script).to_owned(), name: None, version: None };
        let path = footage.folder().join(IDENTITY_FILE);
        if path.is_file() {
            let Identity { name, version } = serde_json::from_str(&disk::decode_any_text(&disk::read(&path)?))
                .map_err(|error| {
                    let help = r#"write it as `{"name": "MyEngine", "version": "1.2"}`, or not at all"#;
                    footage.unusable(&Diagnostic::input(format!("{IDENTITY_FILE}: {error}")).help(help))
                })?;
            let tidy = |text: String| text.replace(char::is_control, " ").chars().take(MOST_NAME_CHARACTERS).collect();
            (record.name, record.version) = (Some(tidy(name)), version.map(tidy));
        }
        footage.engine = Some(record);
        Ok(())
    }
}

/// It names no scenario, since it is the error of them all.
fn cannot_start(program: &str, error: &std::io::Error) -> Diagnostic {
    let cause = match error.kind() {
        std::io::ErrorKind::NotFound if Path::new(program).exists() => "its interpreter was not found".to_owned(),
        std::io::ErrorKind::NotFound => "there is no such program".to_owned(),
        _ => error.to_string(),
    };
    Diagnostic::environment(format!("the engine `{program}` cannot be started: {cause}"))
        .help("no shell runs `--engine`: its first word is a program on the PATH, or the path of one")
}

/// Whether a golden is of another engine than `ours`, and so says nothing of it. `None` is simtest's own.
pub(super) fn is_foreign(golden: &Golden, ours: Option<&EngineRecord>) -> bool {
    match (&golden.manifest.engine, ours) {
        (Some(theirs), Some(ours)) => theirs.name.is_some() && theirs.name != ours.name,
        (theirs, ours) => theirs.is_some() != ours.is_some(),
    }
}

/// "the golden was made by `MuJoCo`, and this run by simtest's own engine".
pub(super) fn contrast(golden: &Golden, ours: Option<&EngineRecord>) -> String {
    let [theirs, ours] = [golden.manifest.engine.as_ref(), ours].map(|engine| match engine {
        Some(engine) => format!("the engine `{}`", engine.label()),
        None => "simtest's own engine".to_owned(),
    });
    format!("its golden was made by {theirs}, and this run by {ours}")
}

pub(super) fn refuse_foreign(name: &str, golden: &Golden, ours: Option<&EngineRecord>) -> Result<()> {
    if !is_foreign(golden, ours) {
        return Ok(());
    }
    let right = if golden.manifest.engine.is_some() { "name that one with `--engine`" } else { "leave out `--engine`" };
    Err(Diagnostic::input(format!("{name}: {}", contrast(golden, ours))).help(format!(
        "{right}, give each engine its own `--goldens` folder, or `accept` to change the golden's engine"
    )))
}
