//! Where a scenario's steps and frames come from: our own physics and renderer, or what another engine wrote.

use super::engine::Footage;
use super::play::Player;
use super::studio::Studio;
use super::{Case, Outcome, Session};
use crate::capture::HotPath;
use crate::diagnostic::{Diagnostic, Result};
use crate::golden::EngineRecord;
use crate::scene::Scene;

pub struct Source<'a> {
    session: &'a Session,
    scene: &'a Scene,
    /// With it, every player gives the same run.
    pub footage: Option<Footage>,
}

impl<'a> Source<'a> {
    /// Another engine is run here, and only here.
    pub fn new(case: &Case, scene: &'a Scene, session: &'a Session, outcome: &mut Outcome) -> Result<Self> {
        let out = outcome.out.as_deref();
        let run = session.engine.as_ref().map(|engine| || engine.run(case, scene, session.gpu.is_some(), out));
        let footage = run.map(|run| outcome.timings.time(HotPath::Physics, run)).transpose()?;
        Ok(Self { session, scene, footage })
    }

    /// The same, for a run that will be held to its expectations and its golden.
    pub fn to_judge(case: &Case, scene: &'a Scene, session: &'a Session, outcome: &mut Outcome) -> Result<Self> {
        let source = Self::new(case, scene, session, outcome)?;
        let warning = source.footage.as_ref().map(|footage| footage.vet(scene, session.gpu.is_some())).transpose()?;
        warning.flatten().into_iter().for_each(|warning| outcome.warn(warning));
        if let Some(budget) = scene.budgets.first().filter(|_| source.footage.is_some()) {
            let warning = Diagnostic::input("another engine's work is not counted, so `budget` is not checked");
            outcome.warn(warning.at(budget.place.clone()));
        }
        Ok(source)
    }

    /// `None` is our own.
    pub fn engine(&self) -> Option<&EngineRecord> {
        self.footage.as_ref()?.engine.as_ref()
    }

    pub fn player(&self, outcome: &mut Outcome) -> Result<Player<'_>> {
        match &self.footage {
            Some(footage) => Player::replaying(self.scene, footage, outcome),
            None => Player::new(self.scene, outcome),
        }
    }

    /// `None` with `--no-render`.
    pub fn studio(&self) -> Option<Studio<'_>> {
        let gpu = self.session.gpu.as_ref()?;
        Some(self.footage.as_ref().map_or_else(|| Studio::new(gpu), Studio::replaying))
    }
}
