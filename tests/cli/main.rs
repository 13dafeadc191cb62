//! Runs the built program as a user would. One binary, because each would take seconds to link.

#![expect(clippy::disallowed_methods, reason = "expected values come from the standard library on purpose")]

mod commands;
mod determinism;
mod doors;
mod goldens;
mod hinges;
mod layers;
mod manual;
mod messages;
mod models;
mod physics;
mod shading;
mod shadows;
mod support;
mod verdicts;
