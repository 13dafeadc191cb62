//! `force` and `set`, against Newton's laws.

use crate::support::*;

fn floating(timeline: &str) -> Vec<State> {
    record(format!(
        "{{steps: 90, gravity: [0, 0, 0], entities: {{it: {{shape: {{sphere: 0.5}}, mass: 4}}}}, timeline: [{timeline}]}}"
    ))
    .body("it")
}

#[test]
fn a_force_lasts_for_its_steps_or_until_the_next() {
    let timed = floating("{at: 10, force: {body: it, force: [8, 0, 0], torque: [0, 0.4, 0], over: 30}}");
    assert_eq!(timed[10], timed[0]);
    check_near(timed[90].velocity.x, 8.0 / 4.0 * 0.5, 1e-4);
    check_near(timed[90].spin_deg_per_s.y, f32::to_degrees(0.4 / 0.4 * 0.5), 0.01);
    let changed =
        floating("{at: 0, force: {body: it, force: [8, 0, 0]}}, {at: 60, force: {body: it, force: [0, 8, 0]}}");
    assert!(changed[90].velocity.abs_diff_eq(Vec3::new(2.0, 1.0, 0.0), 1e-4));
}

#[test]
fn a_forces_point_turns_with_the_body() {
    // Pulled by one side, it swings like a pendulum: as far past the line of the pull as it began.
    let ball = floating("{at: 0, force: {body: it, force: [0, 8, 0], point: [0.5, 0, 0]}}");
    check_near(least(ball.iter().map(|state| (state.rotation * Vec3::X).x)), -1.0, 0.02);
    check_near(most(ball.iter().map(|state| state.spin_deg_per_s.z)), f32::to_degrees(20_f32.sqrt()), 6.0);
}

#[test]
fn set_changes_only_what_it_names_and_comes_before_a_push() {
    let orders = [
        "{at: 30, set: {body: it, position: [0, 5, 0], velocity: [1, 0, 0]}}",
        "{at: 30, push: {body: it, impulse: [4, 0, 0]}}",
    ];
    let spun = "{at: 0, set: {body: it, spin: [0, 60, 0]}}";
    let ball = floating(&[spun, orders[0], orders[1]].join(", "));
    assert!(ball[90].position.abs_diff_eq(Vec3::new(2.0, 5.0, 0.0), 1e-4));
    assert!((ball[90].rotation * Vec3::Z).abs_diff_eq(Vec3::X, 1e-4));
    assert_eq!(ball, floating(&[orders[1], orders[0], spun].join(", ")));
}

#[test]
fn what_could_have_no_effect_is_refused() {
    let cases = [
        ("{at: 0, set: {body: hero, rotation: [90, 0, 0]}}", "end: world", "can only be turned about Y"),
        ("{at: 0, set: {body: knob, position: [0, 0, 0]}}", "end: world", "`knob` is fixed to `door`"),
        ("{at: 0, motor: {joint: it, target: 90, speed: 0, max_force: 9}}", "end: world", "never goes to its `target`"),
        ("", "start: world, 0: door", "particle 0 of `line` is pinned to two things"),
    ];
    for (action, pins, cause) in cases {
        let project = Project::new();
        project.case(format!(
            "steps: 1
entities:
  hero: {{character: {{controller: kinematic}}}}
  door: {{shape: {{box: [1, 2, 0.1]}}, mass: 9}}
  knob: {{shape: {{sphere: 0.1}}, parent: door}}
  line: {{shape: {{rope: {{points: [[0, 0, 0], [1, 0, 0]]}}}}, pins: {{{pins}}}}}
joints: {{it: {{type: hinge, body: door, anchor: [0, 0, 0], axis: [0, 1, 0]}}}}
timeline: [{action}]"
        ));
        let said = project.simtest("accept", 2).stderr;
        assert!(said.contains(cause), "{said}");
    }
}
