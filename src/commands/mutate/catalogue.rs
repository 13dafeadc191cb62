//! Every kind of fault, whichever layer makes it.

use super::edits::{self, Edit, Shows};
use super::{content, engine};
use crate::commands::session::Session;
use crate::diagnostic::Result;
use crate::engine::{Physics, Renderer};
use crate::scene::Scene;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Family {
    /// Made in one thing of one scenario, which must catch it.
    Content,
    /// Made in all scenarios, of which any may catch it.
    Engine,
}

impl Family {
    /// As `--kind` and the reports name it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Content => "content",
            Self::Engine => "engine",
        }
    }
}

#[derive(Clone, Copy)]
pub enum Kind {
    Edit(Family, &'static Edit),
    #[cfg(feature = "physics")]
    Physics(&'static crate::physics::Fault),
    #[cfg(feature = "renderer")]
    Render(&'static crate::render::Fault),
}

impl Kind {
    /// A user's own engine has no faults planted inside it.
    pub fn all(session: &Session) -> Vec<Self> {
        let mut all = Vec::from_iter(content::FAULTS.iter().map(|edit| Self::Edit(Family::Content, edit)));
        all.extend(engine::FAULTS.iter().map(|edit| Self::Edit(Family::Engine, edit)));
        #[cfg(feature = "physics")]
        if !session.has_own_physics() {
            all.extend(crate::physics::FAULTS.iter().map(Self::Physics));
        }
        #[cfg(feature = "renderer")]
        if session.built_in_renderer().is_some() {
            all.extend(crate::render::faults().map(Self::Render));
        }
        all
    }

    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    /// Of a content fault, a predicate of its target.
    pub fn what(self) -> &'static str {
        self.words()[1]
    }

    fn words(self) -> [&'static str; 2] {
        match self {
            Self::Edit(_, edit) => [edit.kind, edit.what],
            #[cfg(feature = "physics")]
            Self::Physics(fault) => [fault.kind, fault.what],
            #[cfg(feature = "renderer")]
            Self::Render(fault) => [fault.kind, fault.what],
        }
    }

    pub fn family(self) -> Family {
        if matches!(self, Self::Edit(Family::Content, _)) { Family::Content } else { Family::Engine }
    }

    pub fn shows(self) -> Shows {
        match self {
            Self::Edit(_, edit) => edit.shows,
            #[cfg(feature = "physics")]
            Self::Physics(fault) => Shows::Motion(fault.needs),
            #[cfg(feature = "renderer")]
            Self::Render(fault) => Shows::Picture(fault.needs),
        }
    }

    /// What takes the place of the built-in physics, if the fault is in that.
    pub fn physics(self) -> Option<Box<dyn Physics>> {
        #[cfg(feature = "physics")]
        if let Self::Physics(fault) = self {
            return Some(Box::new(crate::physics::Rapier { fault: Some(fault), ..Default::default() }));
        }
        None
    }

    /// Likewise, of the built-in renderer.
    pub fn renderer(self, session: &Session) -> Result<Option<Box<dyn Renderer>>> {
        #[cfg(feature = "renderer")]
        if let (Self::Render(fault), Some(renderer)) = (self, session.built_in_renderer()) {
            return Ok(Some(Box::new(renderer.with_fault(fault)?)));
        }
        Ok(None)
    }

    /// None, if it cannot apply to the scene.
    pub fn targets(self, scene: &Scene, draws: bool) -> Vec<(usize, String)> {
        match self {
            _ if self.shows().needs_frames() && (!draws || scene.cameras.is_empty()) => Vec::new(),
            Self::Edit(_, edit) => (edit.targets)(scene),
            #[cfg(feature = "physics")]
            Self::Physics(fault) => edits::whole(
                scene.world.steps > 0 && edits::movers(scene).next().is_some() && (fault.applies)(&scene.world),
            ),
            #[cfg(feature = "renderer")]
            Self::Render(fault) => edits::whole((fault.applies)(scene)),
        }
    }
}
