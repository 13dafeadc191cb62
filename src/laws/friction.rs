//! Sliding and sticking.

use serde_json::json;

use super::keys::{Keys, block, cylinder, floor, on_slope, slope};
use super::law::{Law, Range, at_least, law, near};
use super::stage::stage;
use super::{DT, G, ONE_STEP, SAG, step_at};

pub const COULOMB: &str = "Coulomb's law of friction";
const STICKS: &str = "two steps' fall: one to be borne, and one to be gripped";

pub fn laws() -> Vec<Law> {
    vec![
        beam(),
        slide("slides_to_a_stop", "A slab slides to a stop.", [0.5, 5.0, 5.0, 0.0]),
        slide("slides_on_ice", "A slab slides far on ice.", [0.05, 3.0, 5.0, 0.0]),
        slide("slides_on_rubber", "A slab stops soon with a friction of 1.", [1.0, 8.0, 5.0, 0.0]),
        slide("slides_slowly", "A slab at 0.3 m/s slides as far as it should.", [0.02, 0.3, 5.0, 0.0]),
        slide("slides_fast", "A slab at 30 m/s slides as far as it should.", [0.8, 30.0, 5.0, 0.0]),
        slide("a_tonne_slides", "A tonne slides as far as any mass.", [0.5, 5.0, 1000.0, 0.0]),
        slide("ten_grams_slide", "Ten grams slide as far as any mass.", [0.5, 5.0, 0.01, 0.0]),
        slide("slides_at_an_angle", "A slab slides as far, and straight, between the axes.", [0.5, 5.0, 5.0, 30.0]),
        frictionless(),
        holds("holds_on_a_slope", 0.5),
        holds("holds_on_a_steep_slope", 1.0),
        descends(
            "slips_on_a_slope",
            "A slab slips on a slope a tenth over its limit.",
            0.5,
            libm::atan(0.55).to_degrees(),
        ),
        descends("slides_down_a_cliff", "A slab slides down a slope of 70°.", 0.5, 70.0),
        descends("slides_down_ice", "A slab slides down a slope of 5° with no friction.", 0.0, 5.0),
        pushed("resists_a_push", "A push a twentieth under the limit moves nothing.", 0.95),
        pushed("gives_to_a_push", "A push a fifth over the limit speeds a slab up by the excess.", 1.2),
        topples(),
        spinning_puck(),
    ]
}

/// It is too flat to tip.
fn slab(mu: f64) -> Keys {
    block(1, 0.2, 1).mass(5).friction(mu).at(0, 0.1, 0)
}

/// How far something has got that slows evenly to a stop.
pub fn braking(speed: f64, deceleration: f64) -> impl Fn(f64) -> f64 + Copy {
    move |t: f64| {
        let t = t.min(speed / deceleration);
        speed * t - deceleration * t * t / 2.0
    }
}

fn slide(name: &str, says: &str, [mu, speed, kg, degrees]: [f64; 4]) -> Law {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    let way = braking(speed, mu * G);
    let stop_s = speed / (mu * G);
    let stage = stage()
        .entity("floor", floor(2.0 * way(stop_s).ceil() + 10.0).friction(mu))
        .entity("slab", slab(mu).mass(kg).moving(speed * cos, 0, speed * sin));
    law(name, says, stage)
        .formula("d = v² / 2μg", COULOMB)
        .bound(ONE_STEP)
        .follows(step_at(stop_s) + 30, "slab.x", move |t| cos * way(t), speed * DT)
        .follows(step_at(stop_s) + 30, "slab.z", move |t| sin * way(t), speed * DT)
}

fn frictionless() -> Law {
    let stage = stage().entity("floor", floor(30).friction(0)).entity("slab", slab(0.0).moving(2, 0, 0));
    law("slides_for_ever", "With no friction, a slab keeps its speed.", stage)
        .formula("x = v t", "Newton's first law")
        .bound(ONE_STEP)
        .follows(300, "slab.x", |t| 2.0 * t, 2.0 * DT)
        .at(300, "slab.y", near(0.1, 0.1))
}

fn holds(name: &str, mu: f64) -> Law {
    let degrees = libm::atan(0.95 * mu).to_degrees();
    let stage = stage().entity("slope", slope(degrees).friction(mu)).entity("slab", on_slope(slab(mu), degrees, 0.1));
    law(name, format!("With a friction of {mu}, a slab holds on a slope a twentieth under its limit."), stage)
        .formula("it stays while tan θ < μ", COULOMB)
        .bound(STICKS)
        .at(300, "slab.travel", near(0, 2.0 * SAG))
}

fn descends(name: &str, says: &str, mu: f64, degrees: f64) -> Law {
    let (sin, cos) = libm::sincos(degrees.to_radians());
    let acceleration = G * (sin - mu * cos);
    let stage = stage().entity("slope", slope(degrees).friction(mu)).entity("slab", on_slope(slab(mu), degrees, 0.1));
    law(name, says, stage)
        .formula("d = g (sin θ − μ cos θ) t² / 2", COULOMB)
        .bound("one step's travel at its last speed, and one step's fall")
        .follows(150, "slab.travel", move |t| acceleration * t * t / 2.0, acceleration * 2.5 * DT + SAG)
}

fn pushed(name: &str, says: &str, share: f64) -> Law {
    let force = json!({"body": "slab", "force": [share * 0.5 * 5.0 * G, 0, 0]});
    let acceleration = (share - 1.0).max(0.0) * 0.5 * G;
    law(name, says, stage().entity("floor", floor(20)).entity("slab", slab(0.5)).action(0, "force", force))
        .formula("x = (F / m − μ g) t² / 2, or 0", COULOMB)
        .bound("one step's travel at its last speed, and two steps' fall")
        .follows(180, "slab.x", move |t| acceleration * t * t / 2.0, acceleration * 3.0 * DT + 2.0 * SAG)
}

fn topples() -> Law {
    let post = |height: f64, z: f64| {
        let (sin, cos) = libm::sincos(libm::atan(0.25));
        on_slope(block(0.25, height, 1), libm::atan(0.25).to_degrees(), 0.0)
            .at(height / 2.0 * sin, height / 2.0 * cos, z)
            .mass(5)
            .friction(1)
    };
    let stage = stage().entity("slope", slope(libm::atan(0.25).to_degrees()).friction(1));
    law(
        "topples_on_a_slope",
        "On a slope, a post a tenth too tall topples, and one a tenth shorter than that stands.",
        stage.entity("short", post(0.9, -2.0)).entity("tall", post(1.1, 2.0)),
    )
    .formula("it stands while tan θ < width / height", "the balance of torques about its lower edge")
    .bound("1° for the one that stands, and half way down for the other")
    .at(300, "tall.tilt", at_least(90, 45))
    .always("short.tilt", near(0, 1))
}

/// Its rim goes five times as fast as its centre, so that friction acts mostly against the spin.
fn spinning_puck() -> Law {
    let (mu, radius) = (0.2, 0.3);
    let puck = cylinder(radius, 0.1).mass(1).friction(mu).at(0, 0.05, 0).moving(1, 0, 0).spinning(
        0,
        (5.0 / radius).to_degrees(),
        0,
    );
    let plain = 1.0 / (2.0 * mu * G);
    law(
        "a_spinning_puck_slides_further",
        "A puck that spins fast slides several times as far as one that does not.",
        stage().entity("floor", floor(20).friction(mu)).entity("puck", puck),
    )
    .formula("d ≈ 4 v² / 2μg when borne at its rim, with ω r = 5 v", "Coulomb's law at each point of its base")
    .bound("from half of that, to no slowing at all until an evenly borne puck stops spinning")
    .at(240, "puck.travel", Range { expected: 4.0 * plain, least: 2.0 * plain, most: 7.5 * plain })
}

fn beam() -> Law {
    let beam = block(2, 0.2, 0.2).mass(5).friction(0.3).at(0, 0.1, 0).moving(3, 0, 3);
    let stage = stage().entity("floor", floor(20).friction(0.3));
    let way = braking(3.0, 0.3 * G / 2_f64.sqrt());
    law("a_beam_slides_straight", "A beam that slides at 45° to its length does not veer.", stage.entity("beam", beam))
        .formula("friction is against the slip, whatever the body's shape", COULOMB)
        .bound("one step's travel")
        .follows(120, "beam.x", way, 3.0 * DT)
        .follows(120, "beam.z", way, 3.0 * DT)
}
