//! Headless regression tests for game physics and rendering.
//!
//! simtest steps YAML scenarios deterministically, compares their trajectories and frames with goldens, and says what
//! changed, when and why. The `simtest` command does that in its own engine. This library does it under `cargo test`,
//! and in yours: implement [`Physics`], [`Renderer`] or both, and hand them to a [`Harness`].
//!
//! | Cargo feature | What it adds |
//! |---|---|
//! | `physics` | The built-in physics, on rapier3d |
//! | `renderer` | The built-in renderer, on wgpu |
//! | `cli` | Every command, for a `Harness`, and the `simtest` program |
//! | `fbx` | FBX models, by ufbx |
//! | `glsl` | Custom shaders in material scripts, by naga |
//! | `compressed` | Draco and meshopt in glTF, and KTX2 images |
//!
//! All are on by default. A scenario that needs one that is off says which.

#![warn(missing_docs)]
// Much is written once for the commands and the built-in engines, and is unused without them. A full build finds it.
#![cfg_attr(
    not(all(
        feature = "physics",
        feature = "renderer",
        feature = "cli",
        feature = "fbx",
        feature = "glsl",
        feature = "compressed"
    )),
    allow(dead_code, unused_imports, unused_mut, unused_variables)
)]

// In the order of `docs/architecture.md`: a module may use only those above it.
mod diagnostic;
mod hash;
mod math;
mod parallel;
mod process;
mod raster;

mod disk;
mod glob;

mod capture;
pub mod world;

mod scene;

pub mod view;

mod engine;
mod facts;

mod compare;
mod export;
mod golden;
mod import;
mod laws;
#[cfg(feature = "physics")]
mod physics;
mod probe;
#[cfg(feature = "renderer")]
mod render;

mod output;
mod play;
mod scenario;

mod grade;
mod judge;
mod replay;
mod suite;

mod protocol;

mod commands;

mod report;

mod publish;

#[cfg(feature = "cli")]
mod cli;

mod harness;

pub use capture::{Count, Frame, HotPath, Velocity};
pub use engine::{EngineInfo, Error, JointState, Physics, Recorder, RenderContext, Renderer, Simulation, Unsupported};
pub use harness::{Harness, test_scenarios};
pub use math::{Affine, Mat4, Pose, Quat, Vec2, Vec3, Vec4};

// For this package's benchmarks and tests. They are no part of the API, and may change.
#[cfg(all(feature = "physics", feature = "renderer"))]
#[doc(hidden)]
pub use commands::workload::{Figure, Workload};

#[cfg(fuzzing)]
#[doc(hidden)]
pub use commands::fuzz::Fuzzed;

/// Property tests are seeded, so that they pass or fail the same way on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}
