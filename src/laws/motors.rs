//! Motors and springs.

use std::f64::consts::TAU;

use serde_json::{Value, json};

use super::friction::braking;
use super::keys::{Keys, block, cube, cylinder, joint, slider, xyz};
use super::law::{Law, at_most, law, near};
use super::rotation::turn_bound;
use super::stage::{Stage, stage, weightless};
use super::{DT, G, ONE_STEP, step_at};

const NEWTON: &str = "Newton's second law";
const HOOKE: &str = "Hooke's law";
const ITS_ORDER: &str = "the motor's order";

pub fn laws() -> Vec<Law> {
    vec![
        runs("runs_slowly", 5.0),
        runs("runs", 90.0),
        runs("runs_fast", 2000.0),
        spins_up(),
        brakes(),
        reaction(),
        hoists("lifts", "A motor a tenth stronger than its load lifts it by the excess.", 1.1),
        hoists("stalls", "A motor a tenth weaker than its load is pulled down by the lack.", 0.9),
        servo(),
        oscillates("soft_spring", 0.5, 2.0),
        oscillates("stiff_spring", 3.0, 1.0),
        torsion(),
        never_gains(),
        sags("spring_sags", 100.0),
        sags("stiff_spring_sags", 10_000.0),
        damper(),
        critical(),
    ]
}

/// Its inertia about Y is 1 kg m².
fn flywheel() -> Keys {
    cylinder(0.5, 0.1).mass(8)
}

/// On the joint `axle`, which has a motor or a spring.
pub fn wheel(spin: f64, key: &'static str, drive: Value) -> Stage {
    let axle = joint("hinge", "wheel", [0.0; 3], xyz(0, 1, 0)).with(key, drive);
    weightless().entity("wheel", flywheel().spinning(0, spin, 0)).joint("axle", axle)
}

/// A kilogram on an upright rail.
fn cart(stage: Stage, speed: f64, key: &'static str, drive: Value) -> Stage {
    stage
        .entity("cart", cube(0.5).mass(1).moving(0, speed, 0))
        .joint("rail", slider("cart", xyz(0, 1, 0)).with(key, drive))
}

fn runs(name: &str, speed: f64) -> Law {
    law(
        name,
        format!("A strong motor turns at its {speed}° a second."),
        wheel(0.0, "motor", json!({"speed": speed, "max_force": 10_000})),
    )
    .formula("θ = ω t", ITS_ORDER)
    .bound("one step's turn, and the share (ω Δt)² / 12 that a first-order turn falls behind")
    .follows(120, "axle.angle", move |t| speed * t, turn_bound(speed, 2.0))
}

fn spins_up() -> Law {
    let acceleration = 2_f64.to_degrees();
    law(
        "spins_up",
        "A weak motor speeds a wheel up by its torque.",
        wheel(0.0, "motor", json!({"speed": 1000, "max_force": 2})),
    )
    .formula("θ = τ t² / 2I", NEWTON)
    .bound("one step's turn at its last speed")
    .follows(120, "axle.angle", move |t| acceleration * t * t / 2.0, acceleration * 2.0 * DT)
}

fn brakes() -> Law {
    law("brakes", "A motor with no speed is a brake.", wheel(360.0, "motor", json!({"speed": 0, "max_force": 4})))
        .formula("θ = I ω² / 2τ", NEWTON)
        .bound("one step's turn at its first speed")
        .follows(150, "axle.angle", braking(360.0, 4_f64.to_degrees()), 360.0 * DT)
}

fn reaction() -> Law {
    let axle = joint("hinge", "rotor", [0.0; 3], xyz(0, 1, 0))
        .with("to", "hull")
        .with("motor", json!({"speed": 80, "max_force": 1000}));
    let stage = weightless()
        .entity("hull", flywheel().mass(24).at(0, -0.2, 0))
        .entity("rotor", flywheel().at(0, 0.2, 0))
        .joint("axle", axle);
    law("reaction", "A motor turns its free hull the other way.", stage)
        .formula("I₁ ω₁ + I₂ ω₂ = 0", "the conservation of angular momentum")
        .bound("one step's turn of the motor")
        .follows(120, "hull.heading", |t| -20.0 * t, 80.0 * DT)
        .follows(120, "rotor.heading", |t| 60.0 * t, 80.0 * DT)
}

fn hoists(name: &str, says: &str, share: f64) -> Law {
    let acceleration = (share - 1.0) * G;
    law(name, says, cart(stage(), 0.0, "motor", json!({"speed": 10, "max_force": share * G})))
        .formula("y = (F / m − g) t² / 2", NEWTON)
        .bound(ONE_STEP)
        .follows(120, "cart.y", move |t| acceleration * t * t / 2.0, acceleration.abs() * 2.0 * DT)
}

fn servo() -> Law {
    let motor = json!({"target": 60, "speed": 90, "max_force": 500});
    let stage = stage().entity("arm", block(1, 0.1, 0.1).mass(5).at(0.5, 0, 0));
    law(
        "servo",
        "A motor lifts an arm to its target, and holds it there.",
        stage.joint("shoulder", joint("hinge", "arm", [0.0; 3], xyz(0, 0, 1)).with("motor", motor)),
    )
    .formula("θ = the target", ITS_ORDER)
    .bound("one step's turn at its top speed")
    .lasting(240)
    .from(150, "shoulder.angle", near(60, 90.0 * DT))
}

fn spring(stiffness: f64, damping: f64) -> Value {
    json!({"stiffness": stiffness, "damping": damping})
}

/// It is measured as it passes its rest, when an error of its period shows most.
fn oscillates(name: &str, hertz: f64, periods: f64) -> Law {
    let (rate, seconds) = (TAU * hertz, periods / hertz);
    law(
        name,
        format!("A weight on a spring swings at {hertz} Hz."),
        cart(weightless(), 1.0, "spring", spring(rate * rate, 0.0)),
    )
    .formula("y = (v / ω) sin ω t, with ω² = k / m", HOOKE)
    .bound("one step's travel, and the share (ω Δt)² / 3 by which an implicit step is slow")
    .follows(
        step_at(seconds),
        "cart.y",
        move |t| libm::sin(rate * t) / rate,
        DT + seconds * (rate * DT) * (rate * DT) / 3.0,
    )
}

fn torsion() -> Law {
    let rate = TAU / 2.0;
    law(
        "torsion_spring",
        "A wheel on a spring swings at 0.5 Hz.",
        wheel(90.0, "spring", spring((rate * rate).to_radians(), 0.0)),
    )
    .formula("θ = (θ′₀ / ω) sin ω t, with ω² = k / I", HOOKE)
    .bound("one step's turn, and the share (ω Δt)² / 3 by which an implicit step is slow")
    .follows(
        240,
        "axle.angle",
        move |t| 90.0 * libm::sin(rate * t) / rate,
        90.0 * (DT + 4.0 * (rate * DT) * (rate * DT) / 3.0),
    )
}

fn never_gains() -> Law {
    let rate = TAU * 10.0;
    law(
        "very_stiff_spring",
        "A spring of 10 Hz does not wind itself up.",
        cart(weightless(), 1.0, "spring", spring(rate * rate, 0.0)),
    )
    .formula("y ≤ v / ω", "the conservation of energy")
    .bound("one step's travel")
    .lasting(300)
    .always("cart.y", near(0, 1.0 / rate + DT))
}

fn sags(name: &str, stiffness: f64) -> Law {
    law(
        name,
        format!("A kilogram stretches a spring of {stiffness} N/m by its weight."),
        cart(stage(), 0.0, "spring", spring(stiffness, 2.0 * stiffness.sqrt())),
    )
    .formula("y = −m g / k", HOOKE)
    .bound("2%, since a body at rest has nothing to integrate")
    .at(180, "cart.y", near(-G / stiffness, 0.02 * G / stiffness))
}

fn damper() -> Law {
    law("damper", "A damper stops a weight within m v / c.", cart(weightless(), 2.0, "spring", spring(0.0, 1.5)))
        .formula("y = (m v / c) (1 − exp(−c t / m))", "integrating m v′ = −c v")
        .bound("one and a half steps' travel at its first speed")
        .follows(150, "cart.y", |t| 2.0 / 1.5 * (1.0 - libm::exp(-1.5 * t)), 3.0 * DT)
}

fn critical() -> Law {
    law(
        "critical_damping",
        "A critically damped spring comes back without swinging past.",
        cart(weightless(), -2.0, "spring", spring(9.0, 6.0)),
    )
    .formula("y = v t exp(−ω t)", "Hooke's law with a damper of 2√(k m)")
    .bound("one step's travel at its first speed, and a twentieth of that past its rest")
    .lasting(240)
    .follows(20, "cart.y", |t| -2.0 * t * libm::exp(-3.0 * t), 2.0 * DT)
    .always("cart.y", at_most(0, 0.1 * DT))
}
