//! Joints other than the hinge, against geometry, closed forms and their written limits.

use crate::support::*;

/// A rod along +X, jointed at the origin and struck near its tip. There is no gravity.
fn struck(joint_keys: &str, impulse: Vec3) -> Recording {
    record(format!(
        "steps: 90
gravity: [0, 0, 0]
entities: {{rod: {{shape: {{box: [1, 0.1, 0.1]}}, position: [0.5, 0, 0], mass: 5}}}}
joints: {{it: {{body: rod, anchor: [0, 0, 0], {joint_keys}}}}}
timeline: [{{at: 0, push: {{body: rod, impulse: {impulse}, point: [0.9, 0, 0.03]}}}}]"
    ))
}

/// Links 0.2 m long that start level, each heavier than the last only if it is the last.
fn chain(links: usize, load_kg: f32, joint_keys: &str) -> Recording {
    let (mut entities, mut joints) = (String::new(), String::new());
    for n in 0..links {
        let (x, mass) = (0.2 * n as f32, if n + 1 == links { load_kg } else { 1.0 });
        let to = if n == 0 { "world".to_owned() } else { format!("link{}", n - 1) };
        entities += &format!(
            "link{n}: {{shape: {{box: [0.18, 0.04, 0.04]}}, position: [{}, 0, 0], mass: {mass}, velocity: [0, 0, {x}]}},",
            x + 0.1
        );
        joints += &format!("eye{n}: {{body: link{n}, to: {to}, anchor: [{x}, 0, 0], {joint_keys}}},");
    }
    record(format!("{{steps: 600, entities: {{{entities}}}, joints: {{{joints}}}}}"))
}

#[test]
fn a_slammed_slider_or_screw_stops_at_its_limits_and_only_the_screw_spins() {
    for (kind, spins) in [("slider", false), ("screw", true)] {
        for (impulse, limit) in [(50.0, 0.6), (-50.0, -0.25)] {
            let run =
                struck(&format!("type: {kind}, axis: [0, 2, 0], limits: [-0.25, 0.6]"), Vec3::new(0.0, impulse, 2.0));
            let rod = run.body("rod");
            // It can pass by what it travels in a sixteenth of a step, at 10 m/s.
            assert!(rod.iter().all(|state| (-0.2605..0.6105).contains(&state.position.y)));
            check_near(rod[90].position.y, limit, 1e-3);
            check_near(run.joint("it")[90], limit, 1e-3);
            assert_eq!(rod[90].spin_deg_per_s.length() > 10.0, spins);
            check_near(rod[90].position.with_y(0.0).length(), 0.5, 1e-3);
        }
    }
}

#[test]
fn a_balls_cone_is_round_however_hard_it_is_hit() {
    for (heading, strength) in [(0.0_f32, 5.0), (45.0, 20.0), (200.0, 60.0)] {
        let impulse = (Vec3::Y * strength).rotate_x(heading.to_radians());
        let run = struck("type: ball, axis: [1, 0, 0], cone: 50, twist: 20", impulse);
        let swings: Vec<f32> =
            run.body("rod").iter().map(|state| state.position.angle_between(Vec3::X).to_degrees()).collect();
        check_near(most(swings.iter().copied()), 50.0, 1.0);
        check_near(run.joint("it")[90], swings[90], 0.1);
    }
}

#[test]
fn a_twist_limit_holds_at_any_swing() {
    for swing_deg in [0.0_f32, 60.0, 100.0, 130.0] {
        let along = Vec3::X.rotate_z(swing_deg.to_radians());
        let (place, torque) = (along * 0.5, along * 0.5);
        let run = record(format!(
            "steps: 120
gravity: [0, 0, 0]
entities: {{rod: {{shape: {{box: [1, 0.2, 0.2]}}, position: [0.5, 0, 0], mass: 5, damping: 3}}}}
joints: {{it: {{type: ball, body: rod, anchor: [0, 0, 0], axis: [1, 0, 0], cone: 150, twist: 30}}}}
timeline:
  - {{at: 0, set: {{body: rod, position: {place}, rotation: [0, 0, {swing_deg}]}}}}
  - {{at: 1, force: {{body: rod, torque: {torque}}}}}"
        ));
        let twists =
            run.body("rod").into_iter().map(|state| 2.0 * state.rotation.x.atan2(state.rotation.w).to_degrees());
        // It meets the stop at about 10° a step, and can pass it by a sixteenth of that.
        check_near(most(twists), 30.3, 0.35);
        check_near(run.joint_column("it", "twist")[120], 30.0, 0.5);
    }
}

/// The output of a Cardan shaft lags and leads: tan(out) = tan(in) × cos(bend).
#[test]
fn a_universal_joint_is_a_true_cross() {
    let bend = 30_f32.to_radians();
    let (along, across) = (Vec3::X.rotate_z(bend), Vec3::Y.rotate_z(bend));
    let run = record(format!(
        "steps: 50
gravity: [0, 0, 0]
entities:
  input: {{shape: {{box: [0.9, 0.1, 0.1]}}, position: [-0.5, 0, 0], mass: 1}}
  output: {{shape: {{box: [0.9, 0.1, 0.1]}}, position: {}, rotation: [0, 0, 30], mass: 1}}
joints:
  in: {{type: hinge, body: input, anchor: [0, 0, 0], axis: [1, 0, 0], motor: {{speed: 90, max_force: 50}}}}
  out: {{type: hinge, body: output, anchor: [0, 0, 0], axis: {along}}}
  cross: {{type: universal, body: output, to: input, anchor: [0, 0, 0], axis: [0, 0, 1], second_axis: {across}}}",
        along * 0.5
    ));
    for (input, output) in run.joint("in").into_iter().zip(run.joint("out")) {
        check_near(output, (input.to_radians().tan() * bend.cos()).atan().to_degrees(), 0.1);
    }
    check_near(run.joint("in")[50], 75.0, 0.5);
}

#[test]
fn each_axis_of_a_universal_joint_has_its_own_limits() {
    let keys = "type: universal, axis: [0, 0, 1], second_axis: [0, 1, 0], limits: [-10, 60], second_limits: [-20, 35]";
    let tip = |impulse| struck(keys, impulse).body("rod").into_iter().map(|state| state.position.normalize());
    check_near(most(tip(Vec3::Y * 10.0).map(|tip| tip.y.atan2(tip.x).to_degrees())), 60.0, 0.5);
    check_near(most(tip(-Vec3::Z * 10.0).map(|tip| -tip.z.asin().to_degrees())), 35.0, 0.5);
    check_near(least(struck(keys, Vec3::Z * 10.0).joint_column("it", "twist")), -20.0, 0.5);
}

#[test]
fn all_zero_limits_are_none_on_every_joint() {
    for keys in
        ["slider, limits: [0, 0]", "screw, limits: [0, 0]", "ball, cone: 0, twist: 0", "universal, limits: [0, 0]"]
    {
        let (kind, impulse) = (keys.split(',').next().unwrap(), Vec3::new(1.0, 9.0, 4.0));
        let run = |keys| struck(&format!("type: {keys}, axis: [0, 0, 1]"), impulse);
        assert!(run(keys) == run(kind), "{keys}");
        assert!(most(run(keys).joint("it").into_iter().map(f32::abs)) > 1.0, "{keys}");
    }
}

#[test]
fn two_bodies_on_a_fixed_joint_move_as_one_rigid_body() {
    let run = record(
        "steps: 30
gravity: [0, 0, 0]
entities:
  a: {shape: {box: [0.2, 0.2, 0.2]}, position: [-0.75, 0, 0], mass: 1}
  b: {shape: {box: [1, 1, 1]}, position: [0.25, 0, 0], mass: 3}
joints: {weld: {type: fixed, body: a, to: b}}
timeline: [{at: 0, push: {body: a, impulse: [0, -1, 0]}}]",
    );
    let inertia = 0.08 / 12.0 + 0.75 * 0.75 + 3.0 * (2.0 / 12.0 + 0.25 * 0.25);
    for body in ["a", "b"] {
        check_near(run.last(body).spin_deg_per_s.z, f32::to_degrees(0.75 / inertia), 0.1);
    }
}

#[test]
fn a_whipping_chain_neither_comes_apart_nor_gains_energy() {
    for (keys, load_kg) in
        [("type: ball", 1.0), ("type: ball", 100.0), ("type: ball, axis: [1, 0, 0], cone: 60, twist: 30", 10.0)]
    {
        let run = chain(10, load_kg, keys);
        let links: Vec<Vec<State>> = (0..10).map(|n| run.body(&format!("link{n}"))).collect();
        let end = |state: &State, side: f32| state.position + state.rotation * Vec3::X * 0.1 * side;
        let gaps = links
            .windows(2)
            .flat_map(|pair| pair[0].iter().zip(&pair[1]).map(|(a, b)| end(a, 1.0).distance(end(b, -1.0))));
        assert!(most(gaps) < 0.005, "{keys}");
        let energy = |step: usize| {
            // A position is half a substep ahead of its velocity.
            let height = |state: &State| state.position.y - state.velocity.y / (2.0 * 60.0 * 16.0);
            let each = links.iter().map(|link| G * height(&link[step]) + link[step].velocity.length_squared() / 2.0);
            each.enumerate().map(|(n, per_kg)| per_kg * if n == 9 { load_kg } else { 1.0 }).sum::<f32>()
        };
        assert!(most((1..=600).map(energy)) <= energy(0), "{keys}");
    }
}

#[test]
fn a_spinning_top_precesses_at_its_weights_torque_over_its_momentum() {
    let top = record(
        "steps: 120
entities: {top: {shape: {cylinder: {radius: 0.2, height: 0.04}}, mass: 1, position: [0.1, 0, 0], rotation: [0, 0, 90], spin: [6000, 0, 0]}}
joints: {tip: {type: ball, body: top, anchor: [0, 0, 0]}}",
    )
    .last("top");
    let rate = G * 0.1 / (0.5 * 0.2 * 0.2 * 6000_f32.to_radians());
    check_near((-top.position.z).atan2(top.position.x), 2.0 * rate, 0.02);
}

#[test]
fn a_joint_breaks_just_above_the_force_that_it_carries() {
    let block = "shape: {box: [0.3, 0.2, 0.5]}, position: [1, 0, 0.4], mass: 5";
    let cases = [
        (block, "type: fixed", 5.0 * G),
        (block, "type: slider, axis: [0, 1, 0], limits: [0, 1]", 5.0 * G),
        (block, "type: screw, axis: [0, 1, 0], motor: {speed: 0, max_force: 999}", 5.0 * G),
        (block, "type: hinge, axis: [0, 0, 1], limits: [0, 90]", 5.0 * G),
        ("shape: {sphere: 0.1}, position: [0, -1, 0], mass: 5", "type: universal, axis: [1, 0, 0]", 5.0 * G),
        // Let go from the level, a pendulum pulls with three times its weight at the bottom.
        ("shape: {sphere: 0.05}, position: [1, 0, 0], mass: 1", "type: ball", 3.0 * G),
    ];
    for ((body, joint, load_n), share) in cases.into_iter().flat_map(|case| [(case, 0.95), (case, 1.05)]) {
        let run = record(format!(
            "{{steps: 60, entities: {{it: {{{body}}}}}, joints: {{it: {{body: it, anchor: [0, 0, 0], {joint}, break_force: {}}}}}}}",
            load_n * share
        ));
        assert_eq!(run.joint_column("it", "broken")[60] == 1.0, share < 1.0, "{joint} at {share}");
        assert_eq!(run.last("it").position.length() > 1.2, share < 1.0, "{joint} at {share}");
    }
}

#[test]
fn a_blow_that_breaks_a_joint_loses_only_what_the_joint_could_bear() {
    let run = record(
        "steps: 10
gravity: [0, 0, 0]
entities: {pot: {shape: {sphere: 0.1}, mass: 2}}
joints: {putty: {type: fixed, body: pot, break_force: 60}}
timeline: [{at: 2, push: {body: pot, impulse: [0, 0.9, 0]}}, {at: 5, push: {body: pot, impulse: [5, 0, 0]}}]",
    );
    assert_eq!(run.joint_column("putty", "broken")[5..7], [0.0, 1.0]);
    assert!(run.last("pot").velocity.abs_diff_eq(Vec3::X * (5.0 - 60.0 / 60.0) / 2.0, 1e-3));
}

#[test]
fn a_heavy_body_that_lands_on_a_light_link_is_not_thrown_back() {
    for (height, mass) in [(1.0, 25), (2.0, 25), (3.0, 25), (2.5, 100)] {
        let run = record(format!(
            "{{steps: 90, entities: {{{FLOOR},
              leg: {{shape: {{box: [0.1, 0.4, 0.1]}}, position: [0, {}, 0], mass: 1}},
              load: {{shape: {{box: [0.1, 0.4, 0.1]}}, position: [0, {}, 0], mass: {mass}}}}},
              joints: {{it: {{type: hinge, body: load, to: leg, anchor: [0, {}, 0], axis: [1, 0, 0]}}}}}}",
            height + 0.2,
            height + 0.6,
            height + 0.4
        ));
        let rebound = most(run.body("load").iter().map(|state| state.velocity.y));
        assert!(rebound < 0.1 * (2.0 * G * height).sqrt(), "{rebound} m/s from {height} m");
    }
}
