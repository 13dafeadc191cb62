//! The built-in physics: it steps a world's bodies, joints and characters. The only user of rapier.
//! Knows nothing of files, scenes or rendering. It comes in through [`Physics`], as any engine does.

mod body;
mod character;
mod contacts;
mod corrections;
mod cost;
mod faults;
mod flexible;
mod forces;
mod held;
mod joint;
mod rolling_resistance;
mod simulation;
mod step_settings;
mod surfaces;
mod threads;

#[cfg(test)]
pub use self::corrections::Correction;
pub use self::corrections::Corrections;
pub use self::faults::{FAULTS, Fault};
pub use self::simulation::RapierSimulation;
use crate::engine::{EngineInfo, Error, Physics, Simulation};
use crate::world::World;

#[derive(Default)]
pub struct Rapier {
    /// What `mutate` has planted in it.
    pub fault: Option<&'static Fault>,
    pub corrections: Corrections,
}

impl Physics for Rapier {
    fn info(&self) -> EngineInfo {
        EngineInfo::new("rapier3d").version(rapier3d::VERSION)
    }

    fn start<'a>(&'a self, world: &'a World) -> Result<Box<dyn Simulation + 'a>, Error> {
        let mut simulation = RapierSimulation::new(world, self.corrections)?;
        if let Some(fault) = self.fault {
            simulation.inject(fault);
        }
        Ok(Box::new(simulation))
    }
}
