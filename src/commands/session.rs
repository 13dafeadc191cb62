//! Settles which engines each scenario is played on: a flag's, else the `Harness`'s, else its project's, else ours.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::built_in::{BuiltInPhysics, BuiltInRenderer};
use crate::capture::{Adapter, HotPath, timed};
use crate::diagnostic::{Diagnostic, Result};
use crate::disk;
use crate::engine::{EngineInfo, Physics, Renderer};
use crate::golden::{DrawnBy, EngineRecord, Makers};
use crate::play::{Engines, Log, info_of};
use crate::protocol::{EngineCommand, Program, Recording, USUAL_TIMEOUT};
use crate::scenario::EngineSetting;
use crate::scene::Scene;
use crate::suite::{Case, adapter_of};
use crate::world::World;

/// The environment variable that chooses an adapter, as `--adapter` does.
pub const ADAPTER_VARIABLE: &str = "SIMTEST_ADAPTER";

/// What a `Harness` was given.
#[derive(Clone, Default)]
pub struct Setup {
    pub physics: Option<Arc<dyn Physics>>,
    pub renderer: Option<Arc<dyn Renderer>>,
    pub no_render: bool,
    /// In place of `scenarios`.
    pub scenarios: Option<PathBuf>,
}

impl Setup {
    pub fn has_own_engine(&self) -> bool {
        self.physics.is_some() || self.renderer.is_some()
    }
}

/// What a command's flags ask for.
#[derive(Clone, Default)]
pub struct Options {
    pub no_render: bool,
    /// A part of the name of the adapter to draw with.
    pub adapter: Option<String>,
    pub engine: Option<EngineFlag>,
    /// For a program, on one scenario.
    pub timeout: Option<Duration>,
}

impl Options {
    /// The words with which another command gets the same engines.
    pub fn engine_flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        if self.no_render {
            flags.push("--no-render".to_owned());
        }
        if let Some(EngineFlag { choice, draws }) = &self.engine {
            let flag = if *draws { "--engine" } else { "--physics" };
            flags.extend([flag.to_owned(), choice.text().to_owned()]);
        }
        if let Some(timeout) = self.timeout.filter(|&timeout| timeout > USUAL_TIMEOUT) {
            flags.extend(["--engine-timeout".to_owned(), timeout.as_secs_f64().to_string()]);
        }
        flags
    }
}

/// `--engine` or `--physics`.
#[derive(Clone)]
pub struct EngineFlag {
    pub choice: EngineChoice,
    /// It is `--engine`.
    pub draws: bool,
}

#[derive(Clone, Debug)]
pub enum EngineChoice {
    BuiltIn,
    Program(EngineCommand),
}

impl EngineChoice {
    const BUILT_IN: &str = "builtin";

    /// As it was written.
    pub fn text(&self) -> &str {
        match self {
            Self::BuiltIn => Self::BUILT_IN,
            Self::Program(command) => &command.text,
        }
    }
}

impl std::str::FromStr for EngineChoice {
    type Err = &'static str;

    fn from_str(text: &str) -> std::result::Result<Self, Self::Err> {
        if text == Self::BUILT_IN { Ok(Self::BuiltIn) } else { text.parse().map(Self::Program) }
    }
}

/// What all the scenarios of one command share.
pub struct Session {
    flag: Option<EngineFlag>,
    timeout: Duration,
    /// The `Harness`'s, unless a flag takes their place.
    own_physics: Option<Arc<dyn Physics>>,
    own_renderer: Option<Arc<dyn Renderer>>,
    physics: BuiltInPhysics,
    renderer: BuiltInRenderer,
    draws: bool,
}

/// The engines of one scenario.
pub struct Chosen<'a> {
    session: &'a Session,
    /// If a program has run it. Each play of this gives the same run.
    recording: Option<Recording>,
    /// Whether that program stands for a whole engine, and not for the physics alone.
    is_whole_engine: bool,
    pub makers: Makers,
}

impl Session {
    /// Without an adapter among the options, it takes the one that the cases' project names.
    pub fn new(setup: &Setup, options: Options, cases: &[Case]) -> Self {
        let adapter = options.adapter.or_else(|| adapter_of(cases));
        let flag = options.engine;
        Self {
            timeout: options.timeout.unwrap_or(USUAL_TIMEOUT),
            own_physics: setup.physics.clone().filter(|_| flag.is_none()),
            own_renderer: setup.renderer.clone().filter(|_| flag.as_ref().is_none_or(|flag| !flag.draws)),
            physics: BuiltInPhysics::default(),
            renderer: BuiltInRenderer::new(adapter),
            draws: !options.no_render && !setup.no_render,
            flag,
        }
    }

    /// It is false with `--no-render`.
    pub fn draws(&self) -> bool {
        self.draws
    }

    /// The adapter in use, if the built-in renderer has drawn anything.
    pub fn adapter(&self) -> Option<&Adapter> {
        self.renderer.adapter()
    }

    pub(super) fn has_own_physics(&self) -> bool {
        self.own_physics.is_some()
    }

    /// `None` if a user's own takes its place.
    pub(super) fn built_in_renderer(&self) -> Option<&BuiltInRenderer> {
        self.own_renderer.is_none().then_some(&self.renderer)
    }

    /// The key of its `simtest.yaml` that says what runs a case, if that is what decides.
    pub fn setting_for<'c>(&self, case: &'c Case) -> Option<&'c EngineSetting> {
        case.project.engine.as_ref().filter(|_| self.flag.is_none() && self.own_physics.is_none())
    }

    /// The program that stands for the physics, and perhaps the renderer, if one does.
    pub(super) fn program_for(&self, case: &Case) -> Result<Option<Program>> {
        let (choice, draws, folder) = match (&self.flag, self.setting_for(case)) {
            (Some(flag), _) => (flag.choice.clone(), flag.draws, None),
            (None, Some(setting)) => {
                let unfit = |why| Diagnostic::input(format!("this is no command: {why}")).at(setting.place.clone());
                let file = case.project.file.as_ref().map(|(file, _)| file);
                if file.is_some_and(|file| disk::may_be_planted(file, &case.path)) {
                    return Err(strangers_command(setting));
                }
                let folder = file.map(|file| disk::folder_of(file).to_owned());
                (setting.command.parse().map_err(unfit)?, setting.draws && self.own_renderer.is_none(), folder)
            }
            (None, None) => return Ok(None),
        };
        let EngineChoice::Program(command) = choice else { return Ok(None) };
        Ok(Some(Program { command, folder, draws, timeout: self.timeout }))
    }

    /// A program is run here, and only here. `out` is where to keep its input if it fails.
    pub fn choose(&self, case: &Case, scene: &Scene, out: Option<&Path>, log: &mut Log) -> Result<Chosen<'_>> {
        let (mut recording, mut is_whole_engine) = (None, false);
        if let Some(mut program) = self.program_for(case)? {
            is_whole_engine = program.draws;
            program.draws &= self.draws;
            // A program that reads the models for itself has no need of it.
            let gltf = log.timings.time(HotPath::Write, || program.gltf(scene)).unwrap_or_else(|error| {
                log.warn(error.help("so the engine is given none"));
                None
            });
            let (ran, time) = timed(|| program.run(case, (scene, &scene.world), gltf.as_deref(), out));
            if !ran.as_ref().is_ok_and(|recording| recording.is_self_timed) {
                log.timings.lay_out(&[(HotPath::Physics, time)]);
            }
            recording = Some(ran?);
        }

        let mut libraries = BTreeMap::from([("simtest".to_owned(), env!("CARGO_PKG_VERSION").to_owned())]);
        let mut note_library = |info: EngineInfo| libraries.extend(info.version.map(|version| (info.name, version)));
        let physics = match (&recording, &self.own_physics) {
            (Some(recording), _) => Some(recording.engine.clone()),
            (None, Some(own)) => {
                let EngineInfo { name, version, .. } = info_of("physics", || own.info())?;
                Some(EngineRecord { program: name.clone(), name: Some(name), version })
            }
            (None, None) => {
                note_library(self.physics.info());
                None
            }
        };
        let renderer = match &self.own_renderer {
            _ if is_whole_engine => DrawnBy::Program,
            Some(own) => {
                let EngineInfo { name, version, .. } = info_of("renderer", || own.info())?;
                DrawnBy::Own(Adapter::of_own_renderer(name, version))
            }
            None => {
                note_library(self.renderer.info());
                DrawnBy::BuiltIn
            }
        };
        let makers = Makers { libraries, physics, renderer: self.draws.then_some(renderer) };
        Ok(Chosen { session: self, recording, is_whole_engine, makers })
    }

    /// The same, for a run that will be judged: what a program's files leave uncompared is said.
    pub fn choose_to_judge(&self, case: &Case, scene: &Scene, log: &mut Log) -> Result<Chosen<'_>> {
        let chosen = self.choose(case, scene, Some(&case.out), log)?;
        if chosen.lacks_tracks() && !scene.tracks.is_empty() {
            let lack = format!("{}: the engine wrote no tracks.csv", case.name);
            let has_series = chosen.recording.as_ref().is_some_and(|recording| recording.has_series);
            if scene.world.moving_bodies().is_empty() && !has_series && (!self.draws || scene.cameras.is_empty()) {
                return Err(Diagnostic::input(format!("{lack}, and there is no body or frame of its to compare")));
            }
            log.warn(Diagnostic::input(format!("{lack}, so its bones and attachments are not compared")));
        }
        Ok(chosen)
    }
}

fn strangers_command(setting: &EngineSetting) -> Diagnostic {
    Diagnostic::input("this command is not run: its file is another user's, in a folder that anyone can write to")
        .at(setting.place.clone())
        .help("put a simtest.yaml of your own beside your scenarios, or name the engine with `--engine` or `--physics`")
}

impl Chosen<'_> {
    pub fn engines(&self) -> Engines<'_> {
        let session = self.session;
        let physics: &dyn Physics = match (&self.recording, &session.own_physics) {
            (Some(recording), _) => recording,
            (None, Some(own)) => &**own,
            (None, None) => &session.physics,
        };
        let renderer: &dyn Renderer = match (&self.recording, &session.own_renderer) {
            (Some(recording), _) if self.is_whole_engine => recording,
            (_, Some(own)) => &**own,
            _ => &session.renderer,
        };
        Engines { physics, renderer: session.draws.then_some(renderer), makers: &self.makers }
    }

    /// As a scorecard names it.
    pub fn physics_info(&self, world: &World) -> Result<EngineInfo> {
        let info = info_of("physics", || self.engines().physics.info())?;
        if self.makers.physics.is_some() {
            return Ok(info);
        }
        if let Some(stock) = world.stock_rapier {
            return Ok(info.settings(if stock == Default::default() {
                "stock, at its defaults"
            } else {
                "stock, with the project's settings"
            }));
        }
        let library = format!("on {} {}", info.name, info.version.unwrap_or_default());
        Ok(EngineInfo::new("simtest").version(env!("CARGO_PKG_VERSION")).settings(library))
    }

    /// Whether a program has timed its own steps, so that its start and its writing are no part of any time.
    pub fn is_self_timed(&self) -> bool {
        self.recording.as_ref().is_some_and(|recording| recording.is_self_timed)
    }

    /// What a program says that all its steps took, without its start and its writing.
    pub fn stepping_time(&self) -> Option<Duration> {
        self.recording.as_ref()?.stepping_time
    }

    /// Whether a program that does its own animation has said nothing of it, so that a step's tracks are not its.
    pub fn lacks_tracks(&self) -> bool {
        self.is_whole_engine && self.recording.as_ref().is_some_and(|recording| !recording.has_tracks)
    }
}
