//! Footprints, as the way that `walk_to` takes shows them.

use crate::support::*;

/// A yard 4 m square round the origin, with a doorway in each Z wall and a wing along +X from its near side.
fn project() -> Project {
    let mut walls = glb::Surface::default().block([2.0, 0.0, -2.0], [4.0, 2.5, -1.8]);
    for z in [-2.0, 1.8] {
        walls = walls.block([-2.0, 0.0, z], [-0.5, 2.5, z + 0.2]).block([0.5, 0.0, z], [2.0, 2.5, z + 0.2]);
        walls = walls.block([-0.5, 2.0, z], [0.5, 2.5, z + 0.2]);
    }
    let project = Project::new();
    project.write("scenarios/yard.glb", model_of(walls, [1.0; 3], None).finish());
    project
}

/// Nothing collides, so only the footprint decides the way.
fn scenario(yard_keys: &str, controller: &str, start: [f32; 3], goal: [f32; 3]) -> String {
    format!(
        "steps: 400
entities:
  {FLOOR}
  yard: {{model: yard.glb, {yard_keys}}}
  hero: {{character: {{controller: {controller}}}, position: {start:?}}}
timeline:
  - {{at: 0, walk_to: {{character: hero, point: {goal:?}, speed: 3}}}}"
    )
}

#[test]
fn each_mode_has_its_own_way_past_one_building() {
    // How far to the left it goes straight through, and how far to the right along the wing's far side.
    let cases = [
        ("obstacle: none", 0.0, 3.5),
        ("obstacle: -1", 0.0, 3.5),
        ("obstacle: scan", 0.0, 4.345),
        ("obstacle: 2", -2.345, 4.345),
        ("obstacle: default", -2.345, 4.345),
        ("obstacle: default, collision: none", 0.0, 3.5),
        ("obstacle: 1", -2.345, 4.345),
    ];
    let project = project();
    for (keys, left, right) in cases {
        let way = |x: f32| project.record(scenario(keys, "kinematic", [x, 0.0, -5.0], [x, 0.0, 5.0])).body("hero");
        check_near(least(way(0.0).iter().map(|state| state.position.x)), left, 0.03);
        let past_the_wing = way(3.5);
        check_near(most(past_the_wing.iter().map(|state| state.position.x)), right, 0.03);
        // Only a box covers the corner beyond the wing.
        let at_corner = past_the_wing.iter().find(|state| state.position.z >= 2.0).unwrap();
        assert_eq!(at_corner.position.x > 4.3, keys == "obstacle: 1", "{keys}");
    }
}

#[test]
fn both_controllers_stop_at_the_goal_facing_the_way_they_came() {
    for controller in ["kinematic", "rolling"] {
        let keys = "obstacle: scan, collision: polygon, rotation: [0, 20, 0]";
        let hero = project().record(scenario(keys, controller, [3.0, 0.0, -6.0], [-1.0, 0.0, 0.0])).body("hero");
        assert!(hero[400].position.abs_diff_eq(-Vec3::X, 0.01), "{:?}", hero[400]);
        let (facing, going) = (hero[60].rotation * Vec3::Z, hero[60].velocity);
        assert!(going.abs_diff_eq(facing * 3.0, 0.05), "{going}");
    }
}

#[test]
fn a_goal_that_cannot_be_reached_is_a_warning_and_it_stands_still() {
    let project = project();
    let run = project.record(scenario("obstacle: contour", "kinematic", [0.0, 0.0, -5.0], [0.0; 3]));
    assert_eq!(run.last("hero").position, Vec3::new(0.0, 0.0, -5.0));
    let warning = &project.verdict("accept", 0)["warnings"][0];
    assert_eq!(warning["message"], "at step 0, `hero` cannot walk to a point that lies in an obstacle");
}
