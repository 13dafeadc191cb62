//! Bodies that spin freely.

use serde_json::json;

use super::keys::{Keys, ball, block, cube, cylinder, joint, xyz};
use super::law::{Law, at_least, at_most, law, near};
use super::solve::tumble;
use super::stage::{Stage, stage, weightless};
use super::{DT, G, step_at};

const EULER: &str = "Euler's equations of a rigid body";
const ONE_TURN: &str = "one step's turn at its greatest spin";
const NO_GAIN: &str = "1%, and only upwards: an integrator may lose energy, but a game's must not make any";

pub fn laws() -> Vec<Law> {
    vec![
        steady("spins", 90.0, 90),
        steady("spins_fast", 1000.0, 70),
        keeps_spin(),
        struck(),
        torque(
            "torque",
            "A torque spins a box up by τ / I.",
            weightless().entity("body", block(2, 0.5, 1).mass(12)),
            5.0,
        ),
        dumbbell(),
        damped(),
        off_centre(),
        disc(),
        wobble(),
        stable_axis(),
        flip(),
        tumbling(),
        gyroscope(),
    ]
}

/// From -180° to 180°.
fn heading(degrees: f64) -> f64 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}

/// One step's turn, and what a turn by a normalised first-order quaternion falls behind in so many seconds.
pub fn turn_bound(deg_per_s: f64, seconds: f64) -> f64 {
    let step_rad = (deg_per_s * DT).to_radians();
    deg_per_s * (DT + seconds * step_rad * step_rad / 12.0)
}

fn steady(name: &str, spin: f64, step: u32) -> Law {
    law(
        name,
        format!("A cube spins on at {spin}° a second."),
        weightless().entity("cube", cube(1).mass(1).spinning(0, spin, 0)),
    )
    .formula("θ = ω t", EULER)
    .bound("one step's turn, and the share (ω Δt)² / 12 that a first-order turn falls behind")
    .follows(step, "cube.heading", move |t| heading(spin * t), turn_bound(spin, f64::from(step) * DT))
}

fn keeps_spin() -> Law {
    law(
        "spins_very_fast",
        "A ball keeps a spin of 12,000° a second.",
        weightless().entity("ball", ball(0.1).mass(1).spinning(0, 12_000, 0)),
    )
    .formula("ω is constant", EULER)
    .bound("1%")
    .lasting(120)
    .always("ball.spin", near(12_000, 120))
}

fn struck() -> Law {
    let push = json!({"body": "rod", "impulse": [0, 0, -1], "point": [1, 0, 0]});
    let spin = (12.0 / (3.0 * 4.04_f64)).to_degrees();
    law(
        "struck_at_one_end",
        "A rod that is struck at one end both travels and turns.",
        weightless().entity("rod", block(2, 0.2, 0.2).mass(3)).action(0, "push", push),
    )
    .formula("ω = r × J / I, v = J / m", "the conservation of momentum and of angular momentum")
    .bound("one step's turn and travel")
    .follows(120, "rod.heading", move |t| spin * t, spin * DT)
    .follows(120, "rod.z", |t| -t / 3.0, DT / 3.0)
}

/// A torque of 4 N m about Y acts on `body`.
fn torque(name: &str, says: &str, stage: Stage, inertia: f64) -> Law {
    let acceleration = (4.0 / inertia).to_degrees();
    law(name, says, stage.action(0, "force", json!({"body": "body", "torque": [0, 4, 0]})))
        .formula("θ = τ t² / 2I", EULER)
        .bound(ONE_TURN)
        .follows(120, "body.heading", move |t| acceleration * t * t / 2.0, acceleration * 2.0 * DT)
}

fn dumbbell() -> Law {
    let end = |x: i32| ball(0.25).at(x, 0, 0).with("parent", "body");
    let stage = weightless().entity("body", Keys::default().mass(4)).entity("left", end(-1)).entity("right", end(1));
    torque(
        "dumbbell",
        "A body of two balls has the inertia of the parallel axis theorem.",
        stage,
        4.0 * (1.0 + 0.4 * 0.25 * 0.25),
    )
}

fn damped() -> Law {
    let cube = cube(1).mass(1).spinning(0, 150, 0).with("damping", json!({"angular": 1}));
    law("damped_spin", "Angular damping slows a spin at its rate.", weightless().entity("cube", cube))
        .formula("θ = ω (1 − exp(−c t)) / c", "integrating ω′ = −c ω")
        .bound("one and a half steps' turn at its first spin")
        .follows(180, "cube.heading", |t| 150.0 * (1.0 - libm::exp(-t)), 1.5 * 150.0 * DT)
}

fn off_centre() -> Law {
    let hammer = block(2, 0.2, 0.2).mass(1).with("center_of_mass", [0.5, 0.0, 0.0]).spinning(0, 90, 0);
    law(
        "about_its_centre_of_mass",
        "A body spins about its centre of mass, and not about its origin.",
        weightless().entity("hammer", hammer),
    )
    .formula("x = d (1 − cos ω t)", "Newton's first law for its centre of mass")
    .bound("one step's travel of its origin")
    .follows(180, "hammer.x", |t| 0.5 * (1.0 - libm::cos((90.0 * t).to_radians())), 0.5 * 90_f64.to_radians() * DT)
}

/// A cylinder's inertia across its axis, over that about it.
fn inertia_ratio(radius: f64, height: f64) -> f64 {
    0.5 + height * height / (6.0 * radius * radius)
}

fn disc() -> Law {
    let (cone, spin) =
        (libm::atan(inertia_ratio(0.13, 0.02) * 125.0 / 2500.0).to_degrees(), libm::hypot(125.0, 2500.0));
    law(
        "a_disc_keeps_its_axis",
        "A fast disc with a slight wobble leans no further, and spins no faster.",
        weightless().entity("disc", cylinder(0.13, 0.02).mass(0.2).spinning(125, 2500, 0)),
    )
    .formula("it leans by at most 2 atan(I₁ ω₁ / I₃ ω₃)", "the conservation of angular momentum and of energy")
    .bound("as much again, and 1% of its spin")
    .lasting(240)
    .always("disc.tilt", at_most(2.0 * cone, 2.0 * cone))
    .always("disc.spin", near(spin, spin / 100.0))
}

fn wobble() -> Law {
    let along = 180.0 / inertia_ratio(0.5, 0.2);
    let (sin_cone, rate) = (60.0 / libm::hypot(60.0, along), libm::hypot(60.0, along));
    let lean = move |t: f64| 2.0 * libm::asin(sin_cone * libm::sin((rate * t / 2.0).to_radians()).abs()).to_degrees();
    law(
        "wobbles",
        "A spinning wheel's axis goes round its angular momentum.",
        weightless().entity("wheel", cylinder(0.5, 0.2).mass(1).spinning(60, 180, 0)),
    )
    .formula("it goes round at |L| / I₁", EULER)
    .bound(ONE_TURN)
    .follows(step_at(180.0 / rate), "wheel.tilt", lean, libm::hypot(60.0, 180.0) * DT)
    .follows(step_at(360.0 / rate), "wheel.tilt", lean, libm::hypot(60.0, 180.0) * DT)
}

fn book(size: [f64; 3], spin: [f64; 3]) -> Stage {
    weightless().entity("book", block(size[0], size[1], size[2]).mass(1).with("spin", spin))
}

/// Of a tumble's lean, for 0, or its spin.
fn greatest(course: &[[f64; 2]], of: usize) -> f64 {
    course.iter().map(|state| state[of]).fold(0.0, f64::max)
}

fn stable_axis() -> Law {
    let (size, spin) = (xyz(1, 0.1, 0.5), xyz(10, 360, 0));
    let lean = greatest(&tumble(size, spin, 300), 0);
    law("stable_about_its_short_axis", "A book that spins about its shortest axis stays so.", book(size, spin))
        .formula("its lean stays small", EULER)
        .bound(ONE_TURN)
        .lasting(300)
        .always("book.tilt", at_most(lean, 360.0 * DT))
}

fn flip() -> Law {
    let (size, spin) = (xyz(1, 0.5, 0.1), xyz(60, 360, 0));
    let course = tumble(size, spin, 120);
    let over = course.iter().position(|[lean, _]| *lean > 160.0).expect("it turns over");
    law("flips_about_its_middle_axis", "A book that spins about its middle axis turns over.", book(size, spin))
        .formula("that axis is unstable", EULER)
        .bound("wide, since the time of the flip hangs on the least error: it must be past the level")
        .at(over as u32, "book.tilt", at_least(course[over][0], course[over][0] - 90.0))
}

fn tumbling() -> Law {
    let (size, spin) = (xyz(1, 0.5, 0.1), xyz(200, 300, 400));
    let most = greatest(&tumble(size, spin, 300), 1);
    law("tumbles_without_gain", "A tumbling book never spins faster than its energy allows.", book(size, spin))
        .formula("ω stays on its polhode", EULER)
        .bound(NO_GAIN)
        .lasting(600)
        .always("book.spin", at_most(most, most / 100.0))
}

fn gyroscope() -> Law {
    let (arm, radius, spin) = (0.3, 0.3, 100.0_f64);
    let rate = G * arm / (radius * radius / 2.0 * spin);
    let wheel = cylinder(radius, 0.05).mass(2).at(0, 0, arm).turned(90, 0, 0).moving(rate * arm, 0, 0).spinning(
        0,
        rate.to_degrees(),
        spin.to_degrees(),
    );
    let stage =
        stage().rate(480.0).entity("wheel", wheel).joint("pivot", joint("ball", "wheel", [0.0; 3], xyz(0, 0, 1)));
    law("gyroscope", "A spinning wheel on a pivot goes round, and does not fall.", stage)
        .formula("Ω = m g d / I ω", "τ = dL/dt")
        .bound("a twentieth of its arm, which is what a rate that is a tenth off comes to in its second")
        .follows(480, "wheel.x", move |t| arm * libm::sin(rate * t), arm / 20.0)
        .always("wheel.y", near(0, arm / 20.0))
}
