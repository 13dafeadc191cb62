//! Runs the built program as a user would. One binary, because each would take seconds to link.

#![expect(clippy::disallowed_methods, reason = "expected values come from the standard library on purpose")]

mod animate;
mod animation;
mod bench;
mod budgets;
mod bullet;
mod cases;
mod causes;
mod characters;
mod ci;
mod ci_nextest;
mod ci_workflow;
mod collada;
mod collision;
mod commands;
mod conform;
#[cfg(target_os = "linux")]
mod crashes;
mod determinism;
mod doors;
mod drives;
#[cfg(unix)]
mod engine_expectations;
#[cfg(unix)]
mod engine_series;
#[cfg(unix)]
mod engine_settings;
#[cfg(unix)]
mod engine_work;
mod engines;
#[cfg(unix)]
mod every_step;
mod expectations;
mod extends;
mod facts;
mod false_passes;
mod fbx;
mod fixtures;
mod flexibles;
mod fpe;
mod fpe_physics;
mod game_keys;
mod gltf_physics;
#[cfg(unix)]
mod gltf_scene;
mod goldens;
mod grades;
mod hard_goldens;
mod hard_models;
mod hard_scenarios;
#[cfg(unix)]
mod health;
mod hinges;
mod hpl1;
mod html;
mod joints;
mod layers;
mod lint;
mod manual;
mod markers;
mod materials;
mod merge;
mod messages;
mod models;
mod mujoco;
mod mutate;
mod obj;
mod obstacles;
mod ogre;
mod orphans;
mod pending;
mod physics;
mod project;
mod repeat;
mod replay;
mod schema;
mod scripts;
mod selection;
mod shading;
mod shadows;
mod staging;
mod starter;
mod support;
mod terminal;
mod terms;
mod timeline;
mod tolerances;
mod verdicts;
mod watch;
mod x;
