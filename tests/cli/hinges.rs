//! Hinges against closed forms and their written limits.

use std::f32::consts::TAU;

use crate::support::*;

/// A door along +X, hinged at the origin. A positive impulse opens it by the right-hand rule.
fn door(joint_keys: &str, impulse: f32, others: &str) -> Recording {
    record(format!(
        "steps: 150
entities: {{door: {{shape: {{box: [1, 2, 0.05]}}, position: [0.5, 1, 0], mass: 20}}, {others}}}
joints: {{hinge: {{type: hinge, body: door, anchor: [0, 1, 0], axis: [0, 3, 0], {joint_keys}}}}}
timeline: [{{at: 5, push: {{body: door, impulse: [0, 0, {}], point: [0.9, 1, 0]}}}}]",
        -impulse
    ))
}

fn widest(angles: &[f32]) -> f32 {
    angles.iter().copied().max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap()
}

#[test]
fn a_pendulum_keeps_its_period_and_its_swing() {
    let (arm, swing) = (1.5_f32, 10_f32.to_radians());
    let (x, y) = (arm * swing.sin(), -arm * swing.cos());
    let run = record(format!(
        "steps: 600
entities: {{bob: {{shape: {{sphere: 0.05}}, mass: 1, position: [{x}, {y}, 0]}}}}
joints: {{pivot: {{type: hinge, body: bob, to: world, anchor: [0, 0, 0], axis: [0, 0, 1]}}}}"
    ));
    let x: Vec<f32> = run.body("bob").iter().map(|state| state.position.x).collect();
    let crossings = x.windows(2).enumerate().filter(|(_, pair)| pair[0] > 0.0 && pair[1] <= 0.0);
    let times: Vec<f32> = crossings.map(|(n, pair)| (n as f32 + pair[0] / (pair[0] - pair[1])) / 60.0).collect();
    let period = TAU * ((arm + 0.4 * 0.05 * 0.05 / arm) / 9.81).sqrt() * (1.0 + swing * swing / 16.0);
    check_near((times[3] - times[0]) / 3.0, period, period / 500.0);
    check_near(widest(&run.joint("pivot")[450..]), -20.0, 0.2);
}

#[test]
fn a_slammed_door_stops_at_the_written_angle_even_past_whole_turns() {
    for (least, most) in [(-10.0, 100.0), (0.0, 90.0), (-170.0, 175.0), (-30.0, 250.0), (-20.0, 260.0), (-400.0, 600.0)]
    {
        for (impulse, limit) in [(40.0, most), (-40.0, least)] {
            let run = door(&format!("limits: [{least}, {most}]"), impulse, "");
            check_near(widest(&run.joint("hinge")), limit, 0.5);
            // The joint's reading could be wrong together with its limit, so ask the body too.
            let (last, angle) = (run.last("door"), run.joint("hinge")[150].to_radians());
            assert!(last.position.abs_diff_eq(Vec3::new(0.5 * angle.cos(), 1.0, -0.5 * angle.sin()), 1e-3), "{last:?}");
        }
    }
}

#[test]
fn with_all_zero_limits_it_spins_freely_and_counts_its_turns() {
    let spin = (40.0 * 0.9 / (20.0 * (1.0 / 3.0 + 0.05 * 0.05 / 12.0)) as f32).to_degrees();
    let angles = door("limits: [0, 0]", 40.0, "").joint("hinge");
    check_near(angles[6], spin / 60.0, 0.02);
    // The solver bleeds a little speed from anything that goes round a pivot.
    check_near(angles[150], spin * 145.0 / 60.0, 0.03 * angles[150]);
    assert!(angles[5..].is_sorted());
}

#[test]
fn a_limit_that_is_never_met_changes_no_bit() {
    assert!(door("limits: [-10, 100]", 2.0, "") == door("limits: [-25, 170]", 2.0, ""));
}

#[test]
fn jointed_bodies_pass_through_each_other_unless_they_collide() {
    let post = "post: {shape: {box: [0.2, 2, 0.2]}, position: [-0.125, 1, -0.8]}";
    assert!(widest(&door("to: post", 20.0, post).joint("hinge")) > 180.0);
    check_near(widest(&door("to: post, collide: true", 20.0, post).joint("hinge")), 90.0, 1.5);
}

#[test]
fn a_door_clears_a_threshold_five_millimetres_below_it() {
    let free = door("limits: [0, 90]", 10.0, "").joint("hinge");
    for (collision, z) in ["box", "polygon"].into_iter().flat_map(|mode| [-1.05, -1.1, -1.2].map(|z| (mode, z))) {
        let threshold =
            format!("threshold: {{shape: {{box: [4, 0.1, 2]}}, position: [0, -0.055, {z}], collision: {collision}}}");
        assert_eq!(door("limits: [0, 90]", 10.0, &threshold).joint("hinge"), free);
    }
}

#[test]
fn a_hinge_between_loose_bodies_keeps_their_momentum_and_reads_their_relative_angle() {
    let run = record(
        "steps: 60
gravity: [0, 0, 0]
entities:
  a: {shape: {box: [1, 0.2, 0.2]}, position: [-0.6, 0, 0], mass: 1}
  b: {shape: {box: [1, 0.2, 0.2]}, position: [0.6, 0, 0], mass: 3}
joints: {knee: {type: hinge, body: b, to: a, anchor: [0, 0, 0], axis: [0, 0, -1]}}
timeline: [{at: 0, push: {body: b, impulse: [0, 1, 0], point: [1, 0, 0]}}]",
    );
    let (a, b) = (run.last("a"), run.last("b"));
    assert!((a.velocity + 3.0 * b.velocity).abs_diff_eq(Vec3::Y, 1e-4));
    check_near(run.joint("knee")[60], -(a.rotation.inverse() * b.rotation).to_scaled_axis().z.to_degrees(), 0.01);
}
