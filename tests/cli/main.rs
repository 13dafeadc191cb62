//! Runs the built program as a user would. One binary, because each would take seconds to link.

#![expect(clippy::disallowed_methods, reason = "expected values come from the standard library on purpose")]

mod animation;
mod cases;
mod causes;
mod characters;
mod collada;
mod collision;
mod commands;
mod determinism;
mod doors;
mod drives;
mod expectations;
mod extends;
mod fbx;
mod fixtures;
mod flexibles;
mod fpe;
mod fpe_physics;
mod goldens;
mod hinges;
mod hpl1;
mod joints;
mod layers;
mod lint;
mod manual;
mod markers;
mod materials;
mod messages;
mod models;
mod obstacles;
mod ogre;
mod pending;
mod physics;
mod project;
mod scripts;
mod selection;
mod shading;
mod shadows;
mod staging;
mod starter;
mod support;
mod timeline;
mod tolerances;
mod verdicts;
mod x;
