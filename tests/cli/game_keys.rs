//! Locks, groups, conveyors, root motion, `grounded`, rays and `solver`, beyond what their laws ask.

use crate::support::*;

const HERO: &str = "shape: {capsule: {radius: 0.3, height: 1.8}}";

#[track_caller]
fn holds(scenario: &str) {
    Project::new()
        .case(format!("golden: false\n{}", scenario.replace("FLOOR", FLOOR).replace("HERO", HERO)))
        .simtest("run", 0);
}

#[test]
fn a_lock_takes_away_a_velocity_however_it_is_given() {
    let it = record(
        "steps: 60
entities: {it: {shape: {box: [1, 1, 1]}, mass: 1, velocity: [1, 2, 0], spin: [50, 30, 0], lock: {position: [y, z], rotation: [x, z]}}}
timeline: [{at: 30, set: {body: it, velocity: [2, 5, 5], spin: [9, 60, 9]}}, {at: 40, push: {body: it, impulse: [0, 3, 3]}}]",
    )
    .last("it");
    assert!(it.position.abs_diff_eq(Vec3::X * 1.5, 1e-4), "{}", it.position);
    assert!(it.rotation.abs_diff_eq(Quat::from_rotation_y(45_f32.to_radians()), 1e-4));
}

#[test]
fn what_is_ignored_stops_no_fast_body_cloth_or_character_and_is_no_overlap() {
    holds(
        "steps: 90
entities:
  FLOOR
  shelf: {shape: {box: [9, 0.1, 9]}, position: [0, 1, 0], collision_groups: {in: [shelves]}}
  bolt: {shape: {sphere: 0.05}, mass: 1, position: [2, 5, 0], velocity: [0, -90, 0], collision_groups: &through {ignores: [shelves]}}
  cloth: {shape: {cloth: {size: [1, 1], segments: [3, 3]}}, position: [-2, 1.2, 0], rotation: [-90, 0, 0], collision_groups: *through}
  roller: {HERO, position: [0, 1.05, 2], character: {controller: rolling}, collision_groups: *through}
  crate: {shape: {box: [0.2, 0.2, 0.2]}, mass: 1, position: [0, 1.15, -2]}
expect:
  - {value: bolt.y, at: 90, between: [0.04, 0.06]}
  - {value: cloth@00.y, at: 90, between: [0, 0.05]}
  - {value: roller.y, at: 90, between: [-0.01, 0.01]}
  - {value: crate.y, always: [1.14, 1.16]}
  - {max_penetration: 0.01, of: roller}",
    );
}

#[test]
fn a_conveyor_carries_both_controllers_and_turns_with_its_body() {
    holds(
        "steps: 120
entities:
  belt: {shape: {box: [20, 1, 20]}, position: [0, -0.5, 0], rotation: [0, 90, 0], surface_velocity: [1, 5, 0]}
  roller: {HERO, character: {controller: rolling}}
  walker: {HERO, position: [2, 0, 0], character: {}}
timeline: [{at: 0, walk: {character: walker, forward: 0.25}}]
expect: [{value: roller.z, at: 120, between: [-2.05, -1.9]}, {value: walker.z, at: 120, between: [-1.52, -1.46]}, {value: '*er.y', always: [-0.01, 0.01]}]",
    );
    let run = record(
        "steps: 60
entities:
  belt: {shape: {box: [20, 1, 20]}, position: [0, -0.5, 0], body: kinematic, surface_velocity: [1, 0, 0]}
  parcel: {shape: {box: [1, 0.2, 1]}, position: [0, 0.1, 0], mass: 1}
timeline: [{at: 0, set: {body: belt, rotation: [0, -90, 0]}}]",
    );
    assert!(run.last("parcel").velocity.abs_diff_eq(Vec3::Z, 0.01));
}

#[test]
fn a_character_is_grounded_on_stairs_and_by_a_wall_but_not_on_a_cliff() {
    for controller in ["kinematic", "rolling"] {
        holds(&format!(
            "steps: 200
entities:
  FLOOR
  low: {{shape: {{box: [4, 0.4, 8]}}, position: [0, 0, 5]}}
  high: {{shape: {{box: [4, 0.8, 8]}}, position: [0, 0, 5.6]}}
  wall: {{shape: {{box: [4, 4, 1]}}, position: [0, 2, 3.5]}}
  hero: {{HERO, character: {{controller: {controller}}}}}
  cliff: {{shape: {{box: [40, 1, 4]}}, position: [10, 0, 0], rotation: [0, 0, 70]}}
  climber: {{HERO, position: [13, 10.2, 0], character: {{controller: {controller}}}}}
timeline: [{{at: 0, walk: {{character: hero, forward: 1}}}}]
expect:
  - {{value: hero.grounded, always: [1, 1]}}
  - {{value: hero.y, at: 200, between: [0.39, 0.41]}}
  - {{touches: [hero, wall]}}
  - {{touches: [climber, cliff], by: 50}}
  - {{value: climber.grounded, until: 60, always: [0, 0]}}"
        ));
    }
}

#[test]
fn a_ray_passes_through_a_body_that_collides_with_nothing() {
    let scenario = |collision: &str| {
        format!(
            "{{steps: 0, golden: false, entities: {{a: {{shape: {{box: [1, 1, 1]}}, mass: 1, collision: {collision}}}}},
              expect: [{{ray: {{from: [0, 0, 5], direction: [0, 0, -1], hits: a}}}}]}}"
        )
    };
    Project::new().case(scenario("box")).simtest("run", 0);
    assert!(Project::new().case(scenario("none")).simtest("run", 1).stdout.contains("the ray meets nothing"));
}

#[test]
fn a_ray_says_what_it_met_instead() {
    let message = |keys: &str| {
        let text = format!(
            "{{steps: 1, golden: false, entities: {{{FLOOR}, lid: {{shape: {{box: [1, 1, 1]}}, position: [0, 2, 0], body: kinematic}}}},
              expect: [{{ray: {{{keys}}}}}]}}"
        );
        Project::new().case(text).verdict("run", 1)["message"].take()
    };
    let said = [
        "from: [0, 5, 0], direction: [0, -2, 0], hits: floor",
        "from: [3, 5, 0], direction: [0, 1, 0], hits: floor",
        "from: [3, 4, 0], direction: [3, -4, 0], hits: floor, distance: {max: 4.5}",
    ];
    let expected = [
        "the ray meets `lid` after 2.5 m at step 0, and not `floor`",
        "the ray meets nothing at step 0, and not `floor`",
        "the ray meets `floor` after 5 m at step 0, over the expected 4.5 m",
    ];
    assert_eq!(said.map(message), expected);
}

fn hopper(keys: &str, timeline: &str) -> Project {
    let project = Project::new();
    project.write("scenarios/walker.glb", include_bytes!("../../scenarios/assets/walker.glb"));
    project.write("scenarios/hop.glb", include_bytes!("../../scenarios/assets/hop.glb"));
    let it = format!("{{model: walker.glb, clips: [hop.glb], {keys}}}");
    project.case(format!("steps: 150\nentities: {{{FLOOR}, it: {it}}}\ntimeline: [{timeline}]"));
    project
}

#[test]
fn root_motion_moves_the_character_and_leaves_the_bone_its_hop() {
    let keys = "character: {}, rotation: [0, 90, 0], animation: {clip: hop, speed: 2, root_motion: walker}";
    let project = hopper(keys, "{at: 90, play: {entity: it, animation: []}}");
    let run = project.record(project.read(CASE));
    // Four laps of 0.9 m, and no further once the clip has stopped.
    assert!(run.last("it").position.abs_diff_eq(Vec3::X * 3.6, 0.002), "{}", run.last("it").position);
    let bone = run.track("it::walker");
    check_near(most(bone.iter().map(|(at, _)| at.y)), 0.25, 0.005);
    assert!(bone.iter().all(|(at, _)| at.with_y(0.0).length() < 1e-5));
}

#[test]
fn keys_that_could_do_nothing_are_refused() {
    let hops = "animation: {clip: hop, root_motion: walker}";
    hopper(hops, "").simtest("run", 2).says("`root_motion` has no effect, because `it` is no character");
    let walks = hopper(&format!("character: {{}}, {hops}"), "{at: 9, walk: {character: it, forward: 1}}");
    walks.simtest("run", 2).says("`walk` has no effect while a clip's `root_motion` moves it");
    hopper("lock: {position: [y]}", "").simtest("run", 2).says("`lock` has no effect on a body that is not dynamic");
    let groups = Vec::from_iter((0..33).map(|n| format!("g{n}"))).join(", ");
    hopper(&format!("character: {{}}, collision_groups: {{in: [{groups}]}}"), "")
        .simtest("run", 2)
        .says("32 collision groups");
    let misspelt = hopper("character: {}, collision_groups: {in: [ghosts], ignores: [gosts]}", "");
    misspelt.simtest("run", 1).says("nothing is in the group `gosts`").says("`ghosts`");
}

#[test]
fn stock_rapier_takes_its_settings_by_name_and_a_scenario_overrules_its_project() {
    let fallen = |in_project: &str, own: &str| {
        let project = Project::new();
        project.write("simtest.yaml", format!("solver: {in_project}"));
        let text =
            format!("{own}\nsteps: 60\nentities: {{it: {{shape: {{sphere: 1}}, mass: 1, velocity: [1000, 0, 0]}}}}");
        project.record(text).last("it").position
    };
    // It has a top speed of 400 m/s. With n substeps in all, a body falls by g t² (1 + 1 / n) / 2.
    check_near(fallen("rapier", "").x, 400.0, 3.0);
    check_near(fallen("rapier", "solver: simtest").x, 1000.0, 0.1);
    let coarse = fallen("simtest", "solver: {num_solver_iterations: 1, normalized_max_linear_velocity: 2000}");
    check_near(coarse.x, 1000.0, 0.1);
    check_near(coarse.y, -G * (1.0 + 1.0 / 60.0) / 2.0, 0.001);
    Project::new().case("{steps: 1, solver: {substeps: 1}}").simtest("run", 2).says("`num_solver_iterations`");
}

#[test]
fn a_rolling_character_at_a_run_stays_on_flat_ground() {
    holds(
        "steps: 60
rate: 30
gravity: [0, -30, 0]
entities: {FLOOR, hero: {HERO, position: [0, 0, -15], character: {controller: rolling}}}
timeline: [{at: 0, walk: {character: hero, forward: 9}}]
expect: [{value: hero.y, always: [-0.001, 0.001]}, {value: hero.vz, at: 60, between: [8.9, 9.1]}]",
    );
}

#[test]
fn a_cloth_that_sleeps_is_woken_by_a_ball_and_by_its_table() {
    let cases = [
        ("{body: ball, position: [0, 1.2, 0]}", "ball.y, at: 280, between: [0.915, 0.925]"),
        ("{body: table, velocity: [0, -0.3, 0]}", "cloth@4.y, at: 300, between: [0.5, 0.52]"),
    ];
    for (action, claim) in cases {
        holds(&format!(
            "steps: 330
entities:
  FLOOR
  table: {{shape: {{box: [1, 0.8, 1]}}, position: [0, 0.4, 0], body: kinematic}}
  cloth: {{shape: {{cloth: {{size: [0.8, 0.8], segments: [2, 2]}}}}, damping: 1, position: [0, 0.82, 0], rotation: [-90, 0, 0]}}
  ball: {{shape: {{sphere: 0.1}}, mass: 1, position: [5, 0.1, 0], friction: 1}}
timeline: [{{at: 240, set: {action}}}]
expect: [{{value: cloth@4.speed, at: 239, between: [0, 0]}}, {{value: {claim}}}]"
        ));
    }
}
