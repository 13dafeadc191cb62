//! Runs one scenario with one fault in it, and judges it just as `run` would.

use std::path::Path;

use super::catalogue::Kind;
use crate::capture::Timings;
use crate::compare::Stage;
use crate::diagnostic::{Blame, Diagnostic, Result};
use crate::golden::Golden;
use crate::render::SharedGpu;
use crate::run::baseline::Baseline;
use crate::run::check::first_fault;
use crate::run::play::Player;
use crate::run::studio::{Studio, Take};
use crate::run::{Case, Evidence, Outcome, Status};
use crate::scene::Scene;

pub struct Trial<'a> {
    pub scene: Scene,
    pub golden: Box<Golden>,
    case: &'a Case,
    fault: Option<Kind>,
}

impl<'a> Trial<'a> {
    /// Each trial loads its scenario anew, since it changes it.
    pub fn new(case: &'a Case, fault: Option<(Kind, usize)>) -> Result<Self> {
        let mut scene = case.load()?.scene;
        let Some(golden) = Golden::open_sound(&case.golden)? else {
            return Err(Diagnostic::input(format!("{}: it has no golden to catch a fault with", case.name))
                .help("`simtest accept` it first"));
        };
        if let Some((Kind::Edit(_, edit), target)) = fault {
            (edit.inject)(&mut scene, target);
        }
        Ok(Self { scene, golden, case, fault: fault.map(|(kind, _)| kind) })
    }

    /// The stage at which it is seen to fail, if it does. A fault that wrecks the physics has been caught too.
    pub fn run(&self, gpu: Option<&SharedGpu>) -> Result<Option<Stage>> {
        let found =
            self.play(|player, outcome| first_fault(&self.scene, &self.golden, player, gpu.map(Studio::new), outcome));
        found.or_else(|error| {
            if self.fault.is_some() && error.details().blame == Blame::Input {
                Ok(Some(Stage::Physics))
            } else {
                Err(error)
            }
        })
    }

    /// Writes both sides of every frame that differs at all, for another tool to judge.
    pub fn save_frames(&self, gpu: &SharedGpu, folder: &Path) -> Result<()> {
        let (baseline, mut studio, timings) =
            (Baseline::new(&self.golden, &self.scene, false)?, Studio::new(gpu), &mut Timings::default());
        self.play(|mut player, outcome| {
            while let Some(moment) = player.next(outcome)? {
                for camera in self.scene.cameras_at(moment.step.number) {
                    let Some(expected) = baseline.expected(camera, moment)? else { continue };
                    let take = Take::against(&self.scene, camera, moment, Some(&expected), timings);
                    let frame = studio.draw_again(&take, timings)?;
                    if let Some((old, _)) = expected.picture_unless_like(&frame)? {
                        Evidence::write(folder, &take.id, [("expected", Some(&old)), ("actual", Some(&frame.image))])?;
                    }
                }
            }
            Ok(())
        })
    }

    fn play<T>(&self, work: impl FnOnce(Player, &mut Outcome) -> Result<T>) -> Result<T> {
        let mut outcome = Outcome::of(&self.case.name, Some(self.case.path.clone()), |_| Ok(Status::Pass));
        let mut player = Player::new(&self.scene, &mut outcome)?;
        if let Some(Kind::Physics(fault)) = self.fault {
            player.inject(fault);
        }
        work(player, &mut outcome)
    }
}
