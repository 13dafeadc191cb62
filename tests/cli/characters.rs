//! Both controllers, against what was asked of them and the geometry that they meet.

use crate::support::*;

const BOTH: [&str; 2] = ["kinematic", "rolling"];

#[derive(Clone, Copy, Default)]
struct Walk<'a> {
    steps: u32,
    /// Keys of the scenario, of the entity and of its `character`.
    top: &'a str,
    hero: &'a str,
    size: &'a str,
    /// Entities beside the floor.
    world: &'a str,
    /// With `@` for the character's name.
    orders: &'a str,
}

impl Walk<'_> {
    fn record(self, controller: &str) -> Recording {
        let Self { steps, top, hero, size, world, orders } = self;
        let orders = orders.replace('@', "character: hero");
        record(format!(
            "{{steps: {steps}, timeline: [{orders}], entities: {{{FLOOR},
              hero: {{character: {{controller: {controller}, {size}}}, {hero}}}, {world}}}, {top}}}"
        ))
    }

    fn with_both(self) -> [Vec<State>; 2] {
        BOTH.map(|controller| self.record(controller).body("hero"))
    }
}

const AHEAD: &str = "{at: 0, walk: {@, forward: 2}}";

fn block(size: [f32; 3], centre: [f32; 3], keys: &str) -> String {
    format!("block: {{shape: {{box: {size:?}}}, position: {centre:?}, {keys}}}")
}

/// Its foot lies along Z = 2.
fn ramp(degrees: f32, collision: &str) -> String {
    let centre = Vec3::new(0.0, -0.1, 4.0).rotate_x(-degrees.to_radians()) + Vec3::Z * 2.0;
    block([6.0, 0.2, 8.0], centre.into(), &format!("rotation: [{}, 0, 0], collision: {collision}", -degrees))
}

#[test]
fn it_walks_and_strafes_evenly_at_any_rate_and_gravity() {
    for (rate, gravity) in [(60, 9.81), (20, 9.81), (240, 1.6), (60, 40.0)] {
        let top = &format!("rate: {rate}, gravity: [0, {}, 0]", -gravity);
        let orders = "{at: 0, walk: {@, forward: 1.5, right: 0.5}}";
        for hero in (Walk { steps: 2 * rate, top, orders, hero: "rotation: [0, 90, 0]", ..Walk::default() }).with_both()
        {
            assert!(hero.iter().all(|state| state.position.y.abs() < 1e-3));
            for pair in hero[3 * rate as usize / 2..].windows(2) {
                let velocity = (pair[1].position - pair[0].position) * rate as f32;
                assert!(velocity.abs_diff_eq(Vec3::new(1.5, 0.0, 0.5), 0.005), "{velocity} at {rate}");
            }
        }
    }
}

#[test]
fn it_turns_evenly_and_never_tilts() {
    let orders = "{at: 0, walk: {@, forward: 1}}, {at: 30, turn: {@, by: -270, over: 90}}";
    for hero in (Walk { steps: 150, orders, ..Walk::default() }).with_both() {
        for (step, state) in hero.iter().enumerate() {
            let heading = -3.0 * (step as f32 - 30.0).clamp(0.0, 90.0);
            assert!(state.rotation.abs_diff_eq(Quat::from_rotation_y(heading.to_radians()), 1e-5), "{step}");
        }
        assert!(hero[150].velocity.abs_diff_eq(Vec3::X, 0.005));
        check_near(hero[60].spin_deg_per_s.y, -180.0, 0.01);
    }
}

#[test]
fn it_climbs_and_stands_on_a_slope_just_under_its_limit_and_not_one_just_over() {
    for (limit, collision) in [(45.0, "box"), (45.0, "polygon"), (20.0, "polygon"), (60.0, "box")] {
        let (size, orders) = (&format!("max_slope: {limit}"), &format!("{AHEAD}, {{at: 150, stop: hero}}"));
        let on = |degrees| {
            Walk { steps: 240, size, orders, world: &ramp(degrees, collision), ..Walk::default() }.with_both()
        };
        for hero in on(limit - 1.0) {
            let (end, slope) = (hero[240].position, f32::to_radians(limit - 1.0));
            assert!(end.z > 4.4, "{end}");
            check_near(end.y, (end.z - 2.0) * slope.tan() + 0.3 * (1.0 / slope.cos() - 1.0), 1e-3);
            check_near(end.distance(hero[180].position), 0.0, 1e-4);
        }
        on(limit + 1.0).iter().for_each(|hero| check_near(most(hero.iter().map(|state| state.position.y)), 0.0, 1e-3));
    }
}

#[test]
fn it_slides_off_a_slope_that_is_too_steep() {
    for hero in
        (Walk { steps: 150, hero: "position: [0, 3, 4]", world: &ramp(50.0, "box"), ..Walk::default() }).with_both()
    {
        check_near(hero[150].position.y, 0.0, 1e-3);
    }
}

#[test]
fn it_climbs_a_step_up_to_its_height_and_no_higher() {
    for (limit, collision, speed) in
        [(0.3, "box", 1.5), (0.3, "polygon", 6.0), (0.5, "box", 0.8), (0.05, "polygon", 1.5)]
    {
        for (height, climbs) in [(limit, true), (limit + 0.02, false)] {
            let world = &block([10.0, height, 16.0], [0.0, height / 2.0, 10.0], &format!("collision: {collision}"));
            let (size, orders) =
                (&format!("step_height: {limit}"), &format!("{{at: 0, walk: {{@, forward: {speed}}}}}"));
            for hero in (Walk { steps: 170, size, orders, world, ..Walk::default() }).with_both() {
                check_near(hero[170].position.y, if climbs { height } else { 0.0 }, 0.004);
            }
        }
    }
}

#[test]
fn it_goes_up_and_down_stairs_without_slowing_or_leaving_them() {
    let stair = |n: u16| {
        let (height, depth) = (0.18 * f32::from(n + 1), 0.26 * f32::from(20 - 2 * n));
        format!("stair{n}: {{shape: {{box: [3, {height}, {depth}]}}, position: [0, {}, 4]}}", height / 2.0)
    };
    let world = &(0..8).map(stair).collect::<Vec<_>>().join(", ");
    for hero in (Walk { steps: 240, orders: AHEAD, world, ..Walk::default() }).with_both() {
        check_near(most(hero.iter().map(|state| state.position.y)), 1.44, 1e-3);
        check_near(hero[240].position.z, 7.8, 0.3);
        for state in hero {
            let centre = state.position + Vec3::Y * 0.3;
            let to_stair = |n: u16| {
                let beside = ((centre.z - 4.0).abs() - 0.13 * f32::from(20 - 2 * n)).max(0.0);
                beside.hypot((centre.y - 0.18 * f32::from(n + 1)).max(0.0))
            };
            check_near(least((0..8).map(to_stair)).min(centre.y), 0.3, 2e-3);
        }
    }
}

#[test]
fn it_keeps_its_speed_along_a_wall_and_slides_round_a_tree() {
    for collision in ["box", "polygon"] {
        let world = &block([30.0, 3.0, 0.2], [0.0, 1.5, 2.0], &format!("collision: {collision}"));
        for hero in
            (Walk { steps: 150, orders: AHEAD, world, hero: "rotation: [0, 30, 0]", ..Walk::default() }).with_both()
        {
            assert!(hero[90..].iter().all(|state| state.velocity.abs_diff_eq(Vec3::X, 0.005)));
            check_near(hero[150].position.z, 1.6, 1e-3);
        }
    }
    let world = "tree: {shape: {cylinder: {radius: 0.4, height: 5}}, position: [0.1, 2.5, 3]}";
    for hero in (Walk { steps: 240, orders: AHEAD, world, ..Walk::default() }).with_both() {
        check_near(least(hero.iter().map(|state| (state.position.x - 0.1).hypot(state.position.z - 3.0))), 0.7, 2e-3);
        check_near(hero[240].position.x, -0.6, 2e-3);
        assert!(hero[240].position.z > 6.0);
    }
}

#[test]
fn it_rides_a_platform_up_down_along_and_round() {
    for motion in ["velocity: [0, 1, 0]", "velocity: [0, -3, 0]", "velocity: [1.5, 0, 0]", "spin: [0, 45, 0]"] {
        let world = &block([4.0, 0.2, 4.0], [0.0, 9.9, 0.0], &format!("body: kinematic, {motion}"));
        for controller in BOTH {
            let run = Walk { steps: 120, world, hero: "position: [1, 10, 0]", ..Walk::default() }.record(controller);
            for (hero, lift) in run.body("hero").into_iter().zip(run.body("block")) {
                let place = lift.rotation.inverse() * (hero.position - lift.position);
                assert!(place.abs_diff_eq(Vec3::new(1.0, 0.1, 0.0), 0.005), "{controller}, {motion}: {place}");
                check_near(place.y, 0.1, 1e-3);
                assert!(hero.rotation.abs_diff_eq(lift.rotation, 1e-3));
            }
        }
    }
}

/// It pushes with its own weight, 687 N, and a crate's friction is half of the crate's.
#[test]
fn it_pushes_what_its_grip_can_move() {
    for (mass, moves) in [(5, true), (120, true), (200, false)] {
        let world = &block([1.0, 1.0, 1.0], [0.0, 0.5, 1.5], &format!("mass: {mass}"));
        for controller in BOTH {
            let run = Walk { steps: 240, orders: "{at: 0, walk: {@, forward: 1}}", world, ..Walk::default() }
                .record(controller);
            let moved = run.last("block").position.z - 1.5;
            assert!(if moves { moved > 2.0 } else { moved < 0.1 }, "{controller} moved {mass} kg by {moved}");
            check_near(run.last("hero").position.y, 0.0, 1e-3);
        }
    }
}

#[test]
fn it_weighs_on_what_it_stands_on() {
    let world = &block([2.0, 0.2, 2.0], [0.0, 1.9, 0.0], "mass: 30");
    let top = "joints: {scale: {type: slider, body: block, axis: [0, 1, 0], spring: {stiffness: 5000, damping: 1500}}}";
    for hero in (Walk { steps: 240, top, world, hero: "position: [0, 2, 0]", ..Walk::default() }).with_both() {
        check_near(hero[240].position.y, 2.0 - 100.0 * G / 5000.0, 0.005);
    }
}

#[test]
fn it_jumps_as_high_as_asked_unless_there_is_a_ceiling() {
    for (world, peak) in [("", 0.8), (&*block([4.0, 0.2, 4.0], [0.0, 2.2, 0.0], ""), 0.3)] {
        for hero in
            (Walk { steps: 70, orders: "{at: 0, jump: {@, height: 0.8}}", world, ..Walk::default() }).with_both()
        {
            check_near(most(hero.iter().map(|state| state.position.y)), peak, 0.005);
            check_near(hero[70].position.y, 0.0, 1e-3);
        }
    }
}

#[test]
fn a_jump_in_mid_air_is_a_warning_at_its_line() {
    let project = Project::new();
    project.case("steps: 5\nentities: {hero: {character: {}}}\ntimeline:\n  - {at: 2, jump: hero}\n");
    let warning = &project.verdict("accept", 0)["warnings"][0];
    assert_eq!(warning["message"], "at step 2, `hero` is not on the ground, so it cannot jump");
    assert_eq!(warning["line"], 4);
}

/// The three faults that the rolling character's specification admits to.
#[test]
fn at_any_size_it_stays_on_rough_ground_upright_and_stops_dead() {
    for scale in [1.0_f32, 0.05] {
        let mut roll = dice(3);
        let heights: Vec<Vec<f32>> = (0..33)
            .map(|row| (0..33).map(|_| scale * (1.0 + roll(-0.1, 0.1) + 0.5 * (row as f32 / 3.0).sin())).collect())
            .collect();
        let side = 24.0 * scale;
        let world = &format!("ground: {{shape: {{terrain: {{size: [{side}, {side}], heights: {heights:?}}}}}}}");
        let (size, hero) = (&format!("height: {}", 1.8 * scale), &format!("position: [0, 2.5, {}]", -8.0 * scale));
        let orders = &format!("{{at: 60, walk: {{@, forward: {}}}}}, {{at: 360, stop: hero}}", 2.0 * scale);
        for hero in (Walk { steps: 480, size, hero, world, orders, ..Walk::default() }).with_both() {
            check_near(hero[360].position.z / scale, 2.0, 0.4);
            check_near(hero[480].position.distance(hero[380].position) / scale, 0.0, 1e-4);
            assert!(hero.iter().all(|state| state.rotation == Quat::IDENTITY));
            // It keeps to X = 0, where the ground is straight between the heights of one column.
            for (step, state) in hero.iter().enumerate() {
                let row = (state.position.z / side + 0.5) * 32.0;
                let [near, far] = [0, 1].map(|next| heights[row as usize + next][16]);
                let above = (state.position.y - near - (far - near) * row.fract()) / scale;
                assert!(above > -0.01 && (step < 60 || above < 0.06), "{above} at step {step}, scale {scale}");
            }
        }
    }
}

#[test]
fn a_rolling_one_is_thrown_by_a_push_and_either_can_be_set_down_elsewhere() {
    let orders = "{at: 10, push: {body: hero, impulse: [70, 280, 0]}}";
    let hero = Walk { steps: 90, orders, ..Walk::default() }.record("rolling").body("hero");
    check_near(most(hero.iter().map(|state| state.position.y)), 16.0 / (2.0 * G), 0.01);
    check_near(hero[30].velocity.x, 1.0, 1e-3);
    let orders = "{at: 10, set: {body: hero, position: [5, 1, 0], rotation: [0, 90, 0]}}";
    for hero in (Walk { steps: 60, orders, ..Walk::default() }).with_both() {
        assert!(hero[60].position.abs_diff_eq(Vec3::X * 5.0, 1e-3));
        assert!((hero[60].rotation * Vec3::Z).abs_diff_eq(Vec3::X, 1e-5));
    }
}

#[test]
fn it_takes_its_size_from_its_model_and_is_drawn_with_its_soles_on_the_ground() {
    let project = Project::new();
    project.write(
        "scenarios/post.glb",
        model_of(glb::Surface::default().block([-0.5, -3.0, -0.2], [0.5, -1.0, 0.2]), [1.0; 3], None).finish(),
    );
    for controller in BOTH {
        let run = project.record(format!(
            "steps: 120
background: [0, 0, 0]
entities:
  floor: {{shape: {{box: [9, 1, 9]}}, position: [0, -0.5, 0], material: {{color: [0, 0, 0], unlit: true}}}}
  lintel: {{shape: {{box: [9, 1, 1]}}, position: [0, 1.51, 1], material: {{color: [0, 0, 0], unlit: true}}}}
  wall: {{shape: {{box: [9, 3, 1]}}, position: [0, 1.5, 3], material: {{color: [0, 0, 0], unlit: true}}}}
  hero: {{model: post.glb, scale: 0.5, character: {{controller: {controller}}}, material: {{unlit: true}}}}
timeline: [{{at: 0, walk: {{character: hero, forward: 2}}}}]
cameras: {{main: {{position: [0, 0.5, -3], look_at: [0, 0.5, 0], orthographic: 2, size: [20, 20], frames: [0]}}}}"
        ));
        // A metre tall, it passes under the lintel; 0.2 m deep, it stops 0.1 m from the wall.
        check_near(run.last("hero").position.z, 2.4, 1e-3);
        let frame = run.frame("main-0000");
        assert_eq!((0..20).filter(|&y| frame.get_pixel(10, y)[0] > 0).collect::<Vec<_>>(), (5..15).collect::<Vec<_>>());
    }
}

#[test]
fn a_repeller_keeps_characters_at_forty_inches_and_lets_all_else_through() {
    let guard = |y| {
        format!(
            "guard: {{shape: {{box: [0.3, 1.8, 0.3]}}, position: [0.15, {y}, 3], collision: 21}},
        ball: {{shape: {{sphere: 0.1}}, mass: 1, position: [3, 0.1, 3], velocity: [-6, 0, 0]}}"
        )
    };
    for (y, nearest) in [(0.9, 1.016), (4.0, 0.0)] {
        for controller in BOTH {
            let run = Walk { steps: 240, orders: AHEAD, world: &guard(y), ..Walk::default() }.record(controller);
            let distances =
                run.body("hero").into_iter().map(|state| (state.position.x - 0.15).hypot(state.position.z - 3.0));
            // Overhead, it does not turn the character aside at all.
            check_near(if y > 1.0 { run.last("hero").position.x } else { least(distances) }, nearest, 0.005);
            assert!(run.last("hero").position.z > 5.0);
            assert!(y > 1.0 || run.last("ball").position.x < -1.0);
        }
    }
}

#[test]
fn an_upward_force_or_gravity_takes_it_off_the_ground() {
    let orders = "{at: 0, force: {body: hero, force: [0, 1400, 0]}}";
    check_near(
        Walk { steps: 60, orders, ..Walk::default() }.record("rolling").last("hero").position.y,
        (20.0 - G) / 2.0,
        0.02,
    );
    for hero in (Walk { steps: 60, top: "gravity: [0, 2, 0]", ..Walk::default() }).with_both() {
        check_near(hero[60].position.y, 1.0, 0.01);
    }
}

#[test]
fn standing_on_a_light_swing_does_not_work_it_up() {
    let top = "joints: {it: {type: hinge, body: block, anchor: [0, 8, 0], axis: [1, 0, 0]}}";
    for mass in ["mass: 2", "mass: 10"] {
        let world = &block([1.5, 0.1, 1.5], [0.0, 4.95, 0.0], mass);
        let angles = Walk { steps: 1200, top, world, hero: "position: [0, 5, 0.3]", ..Walk::default() }
            .record("kinematic")
            .joint("it");
        assert!(most(angles[900..].to_vec()) <= most(angles[..300].to_vec()), "{mass}");
    }
}

#[test]
fn a_fast_wall_takes_it_along_and_a_press_does_not_force_it_through_the_ground() {
    let world = &block([4.0, 3.0, 0.1], [0.0, 1.5, -2.0], "body: kinematic, velocity: [0, 0, 15]");
    let hero = Walk { steps: 30, top: "rate: 30", world, ..Walk::default() }.record("kinematic").last("hero");
    check_near(hero.position.z, 13.35, 0.01);

    let press = block([4.0, 1.0, 4.0], [0.0, 7.5, 0.0], "body: kinematic, velocity: [0, -0.5, 0]");
    let world = &format!("{press}, deck: {{shape: {{terrain: {{size: [9, 9], heights: [[5, 5], [5, 5]]}}}}}}");
    let orders = "{at: 90, set: {body: block, velocity: [0, 0.5, 0]}}";
    let hero = Walk { steps: 200, world, orders, hero: "position: [0, 5, 0]", ..Walk::default() }.record("kinematic");
    hero.body("hero").iter().for_each(|state| check_near(state.position.y, 5.0, 0.01));
}

#[test]
fn it_pushes_as_well_on_a_moving_platform_as_on_a_still_one() {
    let pushed = |speed: f32| {
        let deck = block([19.0, 0.2, 19.0], [0.0, 0.9, 0.0], &format!("body: kinematic, velocity: [0, 0, {speed}]"));
        let world = &format!(
            "{deck}, crate: {{shape: {{box: [1, 1, 1]}}, position: [0, 1.5, 1.5], mass: 10, velocity: [0, 0, {speed}]}}"
        );
        let walk = Walk { steps: 120, world, orders: AHEAD, hero: "position: [0, 1, 0]", ..Walk::default() };
        walk.record("kinematic").last("crate").position.z - 2.0 * speed - 1.5
    };
    assert!(pushed(0.0) > 3.0);
    check_near(pushed(1.0), pushed(0.0), 0.05);
}

#[test]
fn a_stone_that_rolls_under_its_foot_does_not_fling_it() {
    let (world, orders) = (&block([0.1; 3], [0.0, 0.05, 1.0], "mass: 1"), "{at: 0, walk: {@, forward: 1}}");
    let hero = Walk { steps: 200, world, orders, ..Walk::default() }.record("kinematic").body("hero");
    assert!(most(hero.iter().map(|state| state.velocity.z)) < 1.5);
}

#[test]
fn set_down_elsewhere_it_still_goes_to_its_goal() {
    let orders = "{at: 0, walk_to: {@, point: [0, 0, 5], speed: 2}}, {at: 30, set: {body: hero, position: [8, 0, 6]}}";
    for hero in (Walk { steps: 360, orders, ..Walk::default() }).with_both() {
        assert!(hero[360].position.abs_diff_eq(Vec3::Z * 5.0, 0.05), "{}", hero[360].position);
    }
}

#[test]
fn a_ragdoll_is_not_thrown_by_the_step_that_it_was_climbing() {
    let project = Project::new();
    project.write("scenarios/it.glb", std::fs::read("scenarios/assets/mannequin.glb").unwrap());
    for step in 15..21 {
        let run = project.record(format!(
            "{{steps: 50, entities: {{{FLOOR}, {}, hero: {{model: it.glb, character: {{controller: kinematic}}}}}},
              timeline: [{{at: 0, walk: {{character: hero, forward: 3}}}}, {{at: {step}, ragdoll: hero}}]}}",
            block([4.0, 0.25, 4.0], [0.0, 0.125, 3.0], "")
        ));
        assert!(most(run.body("hero_pelvis").iter().map(|state| state.position.y)) < 1.5, "let go at {step}");
    }
}
