//! Kinematic bodies, and what they carry and push.

use serde_json::json;

use super::friction::{COULOMB, braking};
use super::keys::{Keys, ball, block, cube, floor};
use super::law::{Law, at_most, law, near};
use super::rolling::Roller;
use super::stage::{Stage, stage, weightless};
use super::{DT, G, ONE_STEP, SAG, step_at};

const GALILEO: &str = "Galileo's principle of relativity";

pub fn laws() -> Vec<Law> {
    vec![
        lift("lift_rises", "A rising lift carries a tonne, and does not slow.", 2.0),
        lift("lift_sinks", "A crate stays on a sinking lift.", -2.0),
        drops_away(),
        launches(),
        drags(),
        turntable(),
        flings(),
        orbit(),
        pushes(),
        bats(),
    ]
}

/// Its top is at a height of 0.
pub fn platform() -> Keys {
    block(8, 0.4, 8).at(0, -0.2, 0).kinematic()
}

/// It stands at a height of 0.
pub fn a_crate() -> Keys {
    cube(0.5).mass(5).at(0, 0.25, 0)
}

fn riding(platform: Keys, rider: Keys) -> Stage {
    stage().entity("platform", platform).entity("crate", rider)
}

fn lift(name: &str, says: &str, speed: f64) -> Law {
    law(name, says, riding(platform().moving(0, speed, 0), a_crate().mass(1000).moving(0, speed, 0)))
        .formula("y = v t", GALILEO)
        .bound("one step's travel and fall")
        .follows(180, "crate.y", move |t| 0.25 + speed * t, speed.abs() * DT + SAG)
}

fn drops_away() -> Law {
    law(
        "lift_drops_away",
        "A lift that drops faster than a crate falls does not pull it along.",
        riding(platform().moving(0, -20, 0), a_crate()),
    )
    .formula("y = −g t² / 2", "Newton's second law: a contact can only push")
    .bound(ONE_STEP)
    .follows(60, "crate.y", |t| 0.25 - G * t * t / 2.0, G * DT)
}

fn launches() -> Law {
    let stage = riding(platform().moving(0, 6, 0), a_crate().moving(0, 6, 0));
    law(
        "lift_stops",
        "A crate flies on from a lift that stops.",
        stage.action(30, "set", json!({"body": "platform", "velocity": [0, 0, 0]})),
    )
    .formula("h = v² / 2g", "the conservation of energy")
    .bound("one and a half steps' travel: the lift may stop a step late, and the flight errs by half")
    .follows(
        30 + step_at(6.0 / G),
        "crate.y",
        |t| 0.25 + 6.0 * t - G * (t - 0.5).max(0.0) * (t - 0.5) / 2.0,
        9.0 * DT,
    )
}

/// How far something has got that friction drags from rest up to a speed.
pub fn dragged(speed: f64, mu: f64) -> impl Fn(f64) -> f64 {
    let slip = braking(speed, mu * G);
    move |t| speed * t - slip(t)
}

fn drags() -> Law {
    law(
        "drags_a_crate",
        "A moving platform drags a crate up to its speed.",
        riding(platform().moving(4, 0, 0), a_crate()),
    )
    .formula("x = v t − v² / 2μg", COULOMB)
    .bound(ONE_STEP)
    .follows(120, "crate.x", dragged(4.0, 0.5), 4.0 * DT)
}

fn on_a_turntable(spin: f64, mu: f64) -> Stage {
    let rider = a_crate().friction(mu).at(2, 0.25, 0).moving(0, 0, -2.0 * spin.to_radians()).spinning(0, spin, 0);
    riding(platform().friction(mu).spinning(0, spin, 0), rider)
}

fn turntable() -> Law {
    let rate = 30_f64.to_radians();
    let bound = 2.0 * rate * DT + 600.0 * 2.0 * (rate * DT) * (rate * DT);
    law("turntable", "A crate goes round on a turntable, and keeps its place.", on_a_turntable(30.0, 0.5))
        .formula("it stays while ω² r < μ g", COULOMB)
        .bound("one step's travel, and r (ω Δt)² a step, by which a tangent leaves the circle")
        .follows(600, "crate.z", move |t| -2.0 * libm::sin(rate * t), bound)
        .follows(600, "crate.x", move |t| 2.0 * libm::cos(rate * t), bound)
}

fn flings() -> Law {
    law(
        "turntable_flings",
        "A turntable that is too fast flings a crate off.",
        on_a_turntable((1.5 * 0.2 * G / 2.0).sqrt().to_degrees(), 0.2),
    )
    .formula("it slides once ω² r > μ g", COULOMB)
    .bound("none: it has six seconds to fall off")
    .at(360, "crate.y", at_most(-1, 0))
}

fn orbit() -> Law {
    let stage = stage()
        .entity("platform", platform().spinning(0, 1_f64.to_degrees(), 0))
        .entity("ball", Roller::Ball.going(0.5, 0.5));
    let (rate, radius) = (2.0 / 7.0, 1.75);
    law("ball_on_a_turntable", "A ball on a turntable rolls in a circle, at 2/7 of its rate.", stage)
        .formula("a = (2/7) Ω × v", "Newton's second law for travel and for spin, with no slip")
        .bound("twice the share Ω Δt of its way, by which the ground's speed under it may be a step old")
        .follows(330, "ball.z", move |t| radius * (libm::cos(rate * t) - 1.0), 2.0 * DT * 2.75)
        .follows(330, "ball.x", move |t| radius * libm::sin(rate * t), 2.0 * DT * 2.75)
}

fn pushes() -> Law {
    let stage = stage()
        .entity("floor", floor(20))
        .entity("blade", block(0.5, 1, 2).kinematic().at(-1, 0.51, 0).moving(1, 0, 0));
    law("pushes_a_crate", "A kinematic blade pushes a crate ahead of it.", stage.entity("crate", a_crate()))
        .formula("the crate stays at the blade's face", "the impenetrability of solids")
        .bound(ONE_STEP)
        .follows(180, "crate.x", |t| (t - 0.5).max(0.0), DT)
        .at(180, "crate.y", near(0.25, 0.05))
}

fn bats() -> Law {
    let bat = cube(1).kinematic().restitution(1).at(-2.9, 0, 0).moving(5, 0, 0);
    law(
        "bats_a_ball",
        "An elastic ball leaves a kinematic bat at twice its speed.",
        weightless().entity("bat", bat).entity("ball", ball(0.5).mass(1).restitution(1)),
    )
    .formula("v′ = (1 + e) u", "Newton's law of restitution, in the bat's frame")
    .bound("three steps' travel of the bat: it may hit a step late, and have that overlap to undo")
    .follows(180, "ball.x", |t| 10.0 * (t - 0.38).max(0.0), 15.0 * DT)
}
