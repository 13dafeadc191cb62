//! What a run leaves in one scenario's output folder: the images of a failure, and the golden that would pass.
//! Knows nothing of running, or of what a report says.

pub mod evidence;
pub mod pending;
pub mod transfer;

pub use self::evidence::{DETAIL_FILE, ENGINE_INPUT_FILE, ENGINE_SCENE_FILE, Evidence, REPLAY_FILE, RESULT_FILE};
