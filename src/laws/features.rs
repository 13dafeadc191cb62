//! What games add to mechanics: locked axes, collision groups, conveyors, rolling resistance, root motion and queries.

use serde_json::json;

use super::characters::{hero, walking};
use super::friction::{COULOMB, braking};
use super::keys::{Keys, block, cube, floor, on_slope, slope};
use super::law::{Law, law, near};
use super::platforms::{a_crate, dragged};
use super::rolling::{RADIUS, Roller};
use super::stage::{stage, weightless};
use super::{DT, G, ONE_SAG, ONE_STEP, SAG};

const RESISTED: &str = "Newton's second law for travel and for spin, with a torque of C N r against rolling";

/// Its one node goes 1.5 m along +Z in a clip of a second. The buffer has the two times, and then the two places.
const STRIDE: &str = r#"{
  "asset": {"version": "2.0"},
  "scenes": [{"nodes": [0]}],
  "nodes": [{"name": "hips"}],
  "animations": [{
    "name": "walk",
    "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}],
    "samplers": [{"input": 0, "output": 1}]
  }],
  "accessors": [
    {"bufferView": 0, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
    {"bufferView": 0, "byteOffset": 8, "componentType": 5126, "count": 2, "type": "VEC3"}
  ],
  "bufferViews": [{"buffer": 0, "byteLength": 32}],
  "buffers": [{"byteLength": 32, "uri": "data:application/octet-stream;base64,AAAAAAAAgD8AAAAAAAAAAAAAAAAAAAAAAAAAAAAAwD8="}]
}
"#;

pub fn laws() -> Vec<Law> {
    vec![
        locked_rotation(),
        locked_position(),
        one_free_axis(),
        falls_through(),
        walks_through(),
        conveys(),
        conveys_a_character(),
        resisted("rolling_resistance", Roller::Ball),
        resisted("rolling_resistance_of_a_drum", Roller::Drum),
        held_on_a_slope(),
        root_motion(),
        grounded(),
        ray(),
    ]
}

fn locked_rotation() -> Law {
    let cart = cube(1).mass(2).with("lock", json!({"rotation": ["x", "y", "z"]}));
    let push = json!({"body": "cart", "impulse": [0, 0, 4], "point": [0.4, 0.3, 0]});
    let stage = weightless().entity("cart", cart).action(0, "push", push);
    law("locked_rotation", "A body that cannot turn takes a blow at its corner as one at its centre.", stage)
        .formula("z = J t / m, with no turn", "the conservation of momentum")
        .bound("one step's travel, and a hundredth of a degree for rounding")
        .follows(60, "cart.z", |t| 2.0 * t, 2.0 * DT)
        .always("cart.tilt", near(0, 0.01))
        .always("cart.heading", near(0, 0.01))
}

fn locked_position() -> Law {
    let puck = cube(1).mass(2).moving(1, 0, 0).with("lock", json!({"position": ["y"]}));
    law("locked_position", "A body that cannot move along Y does not fall.", stage().entity("puck", puck))
        .formula("x = v t, y = 0", "Newton's first law")
        .bound("one step's travel, and one step's fall")
        .follows(120, "puck.x", |t| t, DT)
        .always("puck.y", near(0, SAG))
}

fn one_free_axis() -> Law {
    let rod = block(2, 0.2, 0.2).mass(3).turned(0, 0, 45).with("lock", json!({"rotation": ["x", "z"]}));
    // The mean of its moments about and across its length.
    let (moment, torque) = (3.0 * (0.08 + 4.04) / 24.0, 0.5);
    let force = json!({"body": "rod", "torque": [0, torque, 0]});
    let stage = weightless().entity("rod", rod).action(0, "force", force);
    law("one_free_axis", "A slanted rod that can turn only about Y has its moment about Y.", stage)
        .formula("ω = τ t / I, where I is about the free axis", "Newton's second law for spin")
        .bound("what it gains in one step")
        .follows(120, "rod.spin", move |t| (torque * t / moment).to_degrees(), (torque * DT / moment).to_degrees())
}

fn as_ghost(keys: Keys) -> Keys {
    keys.with("collision_groups", json!({"in": ["ghosts", "props"]}))
}

fn ignoring_ghosts(keys: Keys) -> Keys {
    keys.with("collision_groups", json!({"ignores": ["ghosts"]}))
}

fn falls_through() -> Law {
    let stage = stage().entity("floor", floor(20)).entity("shelf", as_ghost(block(2, 0.2, 2).at(0, 0.9, 0)));
    let stage = stage.entity("crate", ignoring_ghosts(a_crate().at(0, 1.25, 0)));
    law("falls_through_a_group", "A crate falls through a shelf that it ignores, and lands on the floor.", stage)
        .formula("y = half its height", "geometry")
        .bound("half its height")
        .at(180, "crate.y", near(0.25, 0.25))
}

fn walks_through() -> Law {
    let stage = stage().entity("floor", floor(20)).entity("veil", as_ghost(block(4, 2, 0.3).at(0, 1, 2)));
    let stage = stage.entity("wall", block(4, 2, 1).at(0, 1, 5.8)).entity("hero", ignoring_ghosts(hero()));
    law(
        "walks_through_a_group",
        "A character walks through a wall that it ignores, and up to the next.",
        walking(stage, 2.0, 0.0),
    )
    .formula("z = the second wall's face − r", "geometry")
    .bound("2 cm, for the controller's skin")
    .follows(200, "hero.z", |t| (2.0 * t).min(5.0), 0.02)
}

/// Its own +X, along which it runs, is the world's +Z.
fn belt() -> Keys {
    block(20, 0.2, 2).at(0, -0.1, 0).turned(0, -90, 0).with("surface_velocity", [2, 0, 0])
}

fn conveys() -> Law {
    law(
        "conveyor",
        "A conveyor drags a crate up to its speed.",
        stage().entity("belt", belt()).entity("crate", a_crate()),
    )
    .formula("z = v t − v² / 2μg", COULOMB)
    .bound(ONE_STEP)
    .follows(120, "crate.z", dragged(2.0, 0.5), 2.0 * DT)
}

fn conveys_a_character() -> Law {
    law(
        "conveyor_carries_a_character",
        "A conveyor carries a character.",
        stage().entity("belt", belt()).entity("hero", hero()),
    )
    .formula("it goes as its ground does", "Galileo's principle of relativity")
    .bound("two steps' travel, since it finds its ground in the first")
    .follows(120, "hero.z", |t| 2.0 * t, 4.0 * DT)
}

fn resisted(name: &str, roller: Roller) -> Law {
    let (own, share) = (roller.name(), 0.05);
    let stage = stage().entity("floor", floor(40).with("rolling_resistance", share));
    let stage = stage.entity(own, roller.going(2.0, 2.0).with("rolling_resistance", share));
    law(name, format!("Rolling resistance stops a {own}."), stage)
        .formula("x = v² (1 + k) / 2Cg; k is I / m r²", RESISTED)
        .bound(ONE_STEP)
        .follows(480, &format!("{own}.x"), braking(2.0, share * G / (1.0 + roller.k())), 2.0 * DT)
}

fn held_on_a_slope() -> Law {
    let rough = |keys: Keys| keys.with("rolling_resistance", 0.1);
    let ball = on_slope(Roller::Ball.going(0.0, 0.0), 4.0, RADIUS);
    let stage = stage().entity("slope", rough(slope(4.0))).entity("ball", rough(ball));
    law("rolling_resistance_holds", "Rolling resistance holds a ball on a gentle slope.", stage)
        .formula("it stays while tan θ < C", RESISTED)
        .bound(ONE_SAG)
        .at(300, "ball.travel", near(0, SAG))
}

fn root_motion() -> Law {
    let walker = Keys::default().with("model", "stride.gltf").with("character", json!({"controller": "kinematic"}));
    let walker = walker.with("animation", json!({"clip": "walk", "root_motion": "hips"}));
    law(
        "root_motion",
        "A clip's root motion moves a character, loop after loop.",
        stage().entity("floor", floor(20)).entity("hero", walker),
    )
    .formula("z = the clip's stride × the loops played", "its clip")
    .bound(ONE_STEP)
    .beside("stride.gltf", STRIDE)
    .follows(150, "hero.z", |t| 1.5 * t, 1.5 * DT)
}

fn grounded() -> Law {
    let stage = stage().entity("floor", floor(20)).entity("dais", block(4, 0.2, 4).at(0, 0.1, 0));
    let stage = walking(stage.entity("hero", hero().at(0, 0.2, 0)), 2.0, 0.0);
    let jump = json!({"character": "hero", "height": 1});
    law("grounded", "A character is on the ground but for its jump.", stage.action(20, "jump", jump))
        .formula("a jump of 1 m lasts about 0.9 s", "Newton's second law")
        .bound("none: it is asked a sixth of a second or more from leaving and landing")
        .at(10, "hero.grounded", near(1, 0))
        .at(45, "hero.grounded", near(0, 0))
        .from(100, "hero.grounded", near(1, 0))
        .lasting(160)
}

fn ray() -> Law {
    let stage = stage().entity("floor", floor(20)).entity("crate", a_crate().at(0, 1, 0));
    law("ray", "A ray from above meets a fallen crate, where it lies.", stage)
        .formula("d = the ray's height − the crate's", "geometry")
        .bound(ONE_SAG)
        .ray_down(120, [0.1, 3.0, 0.0], "crate", near(2.5, SAG))
}
