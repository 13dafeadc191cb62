//! The process protocol of `--engine` and `--physics`: another program runs the scenario, and what it wrote is played
//! back through the same traits as any engine. `docs/protocol.md` describes it.

mod command;
mod program;
mod recording;
mod scenario_json;
mod work;
mod world_json;

pub use self::command::EngineCommand;
pub use self::program::{Program, USUAL_TIMEOUT};
pub use self::recording::Recording;
