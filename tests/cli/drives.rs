//! Motors and springs against closed forms.

use crate::support::*;

/// A kilogram on a level arm of one metre: the hardest case, since the weight itself is so easy to spin.
fn arm(steps: u32, gravity: f32, joint_keys: &str, timeline: &str) -> Vec<f32> {
    record(format!(
        "steps: {steps}
gravity: [0, {}, 0]
entities: {{bob: {{shape: {{sphere: 0.05}}, position: [1, 0, 0], mass: 1}}}}
joints: {{it: {{type: hinge, body: bob, anchor: [0, 0, 0], axis: [0, 0, 1], {joint_keys}}}}}
timeline: [{timeline}]",
        -gravity
    ))
    .joint("it")
}

#[test]
fn a_motor_keeps_its_speed_against_a_load_and_accelerates_at_its_strength() {
    let angles = arm(240, G, "motor: {speed: 90, max_force: 50}", "");
    check_near(angles[240] - angles[60], 270.0, 0.05);
    check_near(arm(60, 0.0, "motor: {speed: 9000, max_force: 2}", "")[60], f32::to_degrees(2.0 / 1.001 / 2.0), 0.1);
}

#[test]
fn a_brake_holds_only_if_it_is_stronger_than_the_load() {
    check_near(arm(240, G, "motor: {speed: 0, max_force: 10}", "")[240], 0.0, 1e-3);
    // It slips until the work of its friction equals the height lost: 9 θ = g sin θ.
    check_near(arm(240, G, "motor: {speed: 0, max_force: 9}", "")[240], -40.85, 0.2);
}

#[test]
fn a_motor_goes_to_its_target_no_faster_than_its_speed_and_obeys_the_timeline() {
    let orders = "{at: 120, motor: {joint: it, speed: -60}}, {at: 150, motor: {joint: it, max_force: 0}}";
    let angles = arm(170, G, "motor: {target: 45, speed: 30, max_force: 60}", orders);
    check_near(angles[60] - angles[30], 15.0, 0.05);
    check_near(angles[120], 45.0, 0.01);
    check_near(angles[150] - angles[135], -15.0, 0.05);
    assert!(angles[170] - angles[169] < -3.0, "it does not run free");
}

#[test]
fn a_strong_motor_stops_at_a_limit() {
    let angles = arm(60, 0.0, "limits: [-10, 30], motor: {speed: 200, max_force: 1e6}", "");
    check_near(most(angles.iter().copied()), 30.0, 0.05);
}

#[test]
fn a_spring_swings_at_its_natural_frequency_even_past_a_whole_turn() {
    for (stiffness, rest) in [(1.0_f32, 10.0_f32), (0.05, 300.0)] {
        let angles = arm(90, 0.0, &format!("spring: {{stiffness: {stiffness}, rest: {rest}}}"), "");
        let rate = (stiffness.to_degrees() / 1.001).sqrt();
        for step in [10, 30, 60] {
            check_near(angles[step], rest * (1.0 - (rate * step as f32 / 60.0).cos()), rest / 40.0);
        }
    }
}

#[test]
fn a_damped_spring_settles_where_it_carries_the_weight() {
    let sag = arm(300, G, "spring: {stiffness: 2, damping: 0.3}", "")[300];
    check_near(-2.0 * sag, G * sag.to_radians().cos(), 0.02);
    for (keys, settled) in [
        ("slider, axis: [0, 1, 0], spring: {stiffness: 400, damping: 40}", -4.0 * G / 400.0),
        ("ball, spring: {stiffness: 20, damping: 0.5}", -(4.0 * G / 20.0).to_radians()),
    ] {
        let run = record(format!(
            "{{steps: 300, entities: {{it: {{shape: {{box: [1, 0.6, 0.6]}}, position: [1, 0, 0], mass: 4}}}},
              joints: {{it: {{body: it, anchor: [0, 0, 0], type: {keys}}}}}}}"
        ));
        check_near(run.last("it").position.y, settled, 0.02 * settled.abs());
    }
}

#[test]
fn a_brake_acts_in_full_through_a_small_hub() {
    let cart = record(
        "steps: 60
entities:
  floor: {shape: {box: [4, 1, 60]}, position: [0, -0.5, 0], friction: 1}
  guide: {shape: {sphere: 0.5}, position: [0, 2, 0], mass: 20, velocity: [0, 0, 4]}
  cart: {shape: {box: [1, 0.3, 1]}, position: [0, 1, 0], mass: 200, velocity: [0, 0, 4]}
  hub: {shape: {box: [0.15, 0.15, 0.15]}, position: [0, 0.3, 0], mass: 5, velocity: [0, 0, 4]}
  wheel: {shape: {sphere: 0.3}, position: [0, 0.3, 0], mass: 5, friction: 1, velocity: [0, 0, 4], spin: [764, 0, 0]}
joints:
  rail: {type: slider, body: guide, axis: [0, 0, 1]}
  post: {type: slider, body: cart, to: guide, axis: [0, 1, 0]}
  strut: {type: slider, body: hub, to: cart, axis: [0, 1, 0], limits: [-0.01, 0.01]}
  axle: {type: hinge, body: wheel, to: hub, anchor: [0, 0.3, 0], axis: [1, 0, 0], motor: {speed: 0, max_force: 150}}",
    )
    .body("cart");
    // The wheel's spin counts as another two fifths of its mass.
    check_near((cart[30].velocity.z - cart[60].velocity.z) * 2.0, 150.0 / 0.3 / 232.0, 0.05);
}

#[test]
fn a_ball_joints_spring_holds_a_small_weight_where_the_torques_balance() {
    // 1 N·m a degree against g cos θ.
    let swing = record(
        "steps: 600
entities: {bob: {shape: {sphere: 0.02}, position: [0.6, 0, 0.8], mass: 1}}
joints: {it: {type: ball, body: bob, anchor: [0, 0, 0], axis: [0.6, 0, 0.8], spring: {stiffness: 1, damping: 0.1}}}",
    );
    check_near(swing.joint("it")[600], 9.671, 0.01);
}

#[test]
fn each_motor_of_an_arm_reaches_its_target_under_a_heavy_hand() {
    let (mut entities, mut joints) = (String::new(), String::new());
    for (n, (to, mass)) in [("world", 5), ("link0", 5), ("link1", 100)].into_iter().enumerate() {
        entities += &format!("link{n}: {{shape: {{box: [0.9, 0.1, 0.1]}}, position: [{n}.5, 0, 0], mass: {mass}}},");
        joints += &format!(
            "joint{n}: {{type: hinge, body: link{n}, to: {to}, anchor: [{n}, 0, 0], axis: [0, 0, 1],
              motor: {{speed: 30, target: 20, max_force: 10000}}}},"
        );
    }
    let run = record(format!("{{steps: 360, entities: {{{entities}}}, joints: {{{joints}}}}}"));
    for name in ["joint0", "joint1", "joint2"] {
        run.joint(name)[300..].iter().for_each(|&angle| check_near(angle, 20.0, 0.05));
    }
}

#[test]
fn a_joint_goes_on_from_where_its_body_is_set() {
    let turned = "{at: 10, set: {body: bob, position: [-0.8660254, -0.5, 0], rotation: [0, 0, 210]}}";
    let braked = arm(70, 0.0, "limits: [0, 270], motor: {speed: 0, max_force: 1000}", turned);
    check_near(braked[70], 210.0, 0.01);
    let homing = arm(70, 0.0, "limits: [0, 270], motor: {target: 0, speed: 30, max_force: 1000}", turned);
    check_near(homing[70], 180.0, 0.1);
}
