//! Balls and cylinders on the ground.

use super::friction::COULOMB;
use super::keys::{Keys, ball, capsule, cylinder, floor, on_slope, slope};
use super::law::{Law, law, near};
use super::stage::stage;
use super::{DT, G, ONE_SAG, SAG};

pub const RADIUS: f64 = 0.25;
const NO_SLIP: &str = "Newton's second law for travel and for spin, with no slip; k is I / m r²";

/// Something that rolls towards +X.
#[derive(Clone, Copy)]
pub enum Roller {
    Ball,
    Drum,
}

impl Roller {
    pub fn name(self) -> &'static str {
        match self {
            Self::Ball => "ball",
            Self::Drum => "drum",
        }
    }

    /// Its moment of inertia, over m r².
    pub fn k(self) -> f64 {
        match self {
            Self::Ball => 0.4,
            Self::Drum => 0.5,
        }
    }

    fn laid(self, keys: Keys) -> Keys {
        match self {
            Self::Ball => keys,
            Self::Drum => keys.turned(90, 0, 0),
        }
    }

    /// On the floor. `rim` is the speed at which its spin alone would roll it.
    pub fn going(self, speed: f64, rim: f64) -> Keys {
        let shape = match self {
            Self::Ball => ball(RADIUS),
            Self::Drum => cylinder(RADIUS, 1),
        };
        self.laid(shape).mass(2).at(0, RADIUS, 0).moving(speed, 0, 0).spinning(0, 0, -(rim / RADIUS).to_degrees())
    }
}

pub fn laws() -> Vec<Law> {
    vec![
        downhill("a_ball_rolls_downhill", Roller::Ball, 20.0),
        downhill("a_drum_rolls_downhill", Roller::Drum, 20.0),
        downhill("a_ball_rolls_down_one_degree", Roller::Ball, 1.0),
        slips(),
        takes_up("a_ball_starts_to_roll", "A sliding ball rolls on at 5/7 of its speed.", Roller::Ball, [7.0, 0.0]),
        takes_up("a_drum_starts_to_roll", "A sliding drum rolls on at 2/3 of its speed.", Roller::Drum, [6.0, 0.0]),
        takes_up("backspin", "A ball with enough backspin comes back.", Roller::Ball, [2.0, -10.0]),
        rolls_on("a_slow_ball_rolls_on", Roller::Ball, 0.2),
        rolls_on("a_ball_rolls_on", Roller::Ball, 3.0),
        rolls_on("a_fast_ball_rolls_on", Roller::Ball, 30.0),
        rolls_on("a_drum_rolls_on", Roller::Drum, 3.0),
        rolls_on("a_fast_drum_rolls_on", Roller::Drum, 20.0),
        level(),
        lies_still("a_drum_lies_still", "drum", cylinder(RADIUS, 1)),
        lies_still("a_capsule_lies_still", "capsule", capsule(RADIUS, 1.5)),
    ]
}

fn on_a_slope(name: &str, says: String, roller: Roller, [degrees, mu, acceleration]: [f64; 3]) -> Law {
    let body = roller.laid(on_slope(roller.going(0.0, 0.0), degrees, RADIUS)).friction(mu);
    law(name, says, stage().entity("slope", slope(degrees).friction(mu)).entity(roller.name(), body))
        .bound("one step's travel at its last speed, and one step's fall")
        .follows(
            150,
            &format!("{}.travel", roller.name()),
            move |t| acceleration * t * t / 2.0,
            acceleration * 2.5 * DT + SAG,
        )
}

fn downhill(name: &str, roller: Roller, degrees: f64) -> Law {
    let acceleration = G * libm::sin(degrees.to_radians()) / (1.0 + roller.k());
    on_a_slope(
        name,
        format!("A {} rolls down a slope of {degrees}°.", roller.name()),
        roller,
        [degrees, 0.8, acceleration],
    )
    .formula("a = g sin θ / (1 + k)", NO_SLIP)
}

fn slips() -> Law {
    let (says, acceleration) = ("With too little grip, a ball slips down a slope.", G * (1.0 - 0.1) / 2_f64.sqrt());
    on_a_slope("a_ball_slips_downhill", says.to_owned(), Roller::Ball, [45.0, 0.1, acceleration])
        .formula("a = g (sin θ − μ cos θ), while μ < (2/7) tan θ", COULOMB)
}

fn takes_up(name: &str, says: &str, roller: Roller, [speed, rim]: [f64; 2]) -> Law {
    let (mu, last) = (0.3, (speed + roller.k() * rim) / (1.0 + roller.k()));
    let slipping = (speed - last) / (mu * G);
    let course = move |t: f64| {
        let early = t.min(slipping);
        speed * early - mu * G * early * early / 2.0 + last * (t - early)
    };
    law(
        name,
        says,
        stage().entity("floor", floor(50).friction(mu)).entity(roller.name(), roller.going(speed, rim).friction(mu)),
    )
    .formula("v′ = (v + k ω r) / (1 + k)", "the conservation of angular momentum about the floor; k is I / m r²")
    .bound("one step's travel at the greater of its speed and its slip")
    .follows(180, &format!("{}.x", roller.name()), course, (speed - rim) * DT)
}

fn rolls_on(name: &str, roller: Roller, speed: f64) -> Law {
    let (own, stage) = (roller.name(), stage().entity("floor", floor(4.0 * speed + 10.0)));
    law(name, format!("A {own} rolls straight on at {speed} m/s."), stage.entity(own, roller.going(speed, speed)))
        .formula("x = v t, y = r, z = 0", "Newton's first law: rolling does no work")
        .bound("one step's travel, and one step's fall in its height")
        .follows(120, &format!("{own}.x"), move |t| speed * t, speed * DT)
        .always(&format!("{own}.y"), near(RADIUS, SAG))
        .always(&format!("{own}.z"), near(0, speed * DT))
}

fn level() -> Law {
    let stage = stage().entity("floor", floor(50)).entity("ball", Roller::Ball.going(10.0, 10.0));
    law("no_vertical_speed", "A ball that rolls on the level has no vertical speed.", stage)
        .formula("dy/dt = 0", "its constant height")
        .bound("1 cm/s, at which a body counts as at rest")
        .lasting(120)
        .from(30, "ball.vy", near(0, 0.01))
}

fn lies_still(name: &str, noun: &str, shape: Keys) -> Law {
    let stage = stage().entity("floor", floor(20)).entity(noun, shape.mass(2).at(0.3, RADIUS, 0.2).turned(90, 25, 0));
    law(name, format!("A {noun} on its side does not roll away."), stage)
        .formula("it stays", "symmetry")
        .bound(ONE_SAG)
        .lasting(600)
        .always(&format!("{noun}.travel"), near(0, SAG))
}
