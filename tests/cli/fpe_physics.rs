//! The bodies, solids and footprints that GameGuru's entity files give.

use crate::collision::{check_surfaces, probe};
use crate::fpe::{INCH_M, entity, findings};
use crate::support::glb::Surface;
use crate::support::*;
use crate::x::block;
use crate::x::writer::{frame, mesh};

/// A post at X = -40, and two stairs from 20 to 60. They are limbs 3 and 2, under the frame that is limb 1.
fn post_and_stairs() -> String {
    let stairs =
        Surface::default().block([20.0, 0.0, -20.0], [40.0, 10.0, 20.0]).block([40.0, 0.0, -20.0], [60.0, 20.0, 20.0]);
    let post = frame("post", [-40.0, 0.0, 0.0], &block([-20.0, 0.0, -20.0], [20.0, 80.0, 20.0]));
    frame("all", [0.0; 3], &(post + &frame("stairs", [0.0; 3], &mesh(&stairs.triangles, ""))))
}

/// In inches, or `None` where a probe falls through.
#[track_caller]
fn check_tops<const N: usize>(project: &Project, keys: &str, along_x: [f32; N], tops: [Option<f32>; N]) {
    let found = probe(project, &format!("model: it.fpe, {keys}"), -Vec3::Y, &along_x.map(|x| [x * INCH_M, 4.5, 0.0]));
    check_surfaces(found, &tops.map(|top| top.map_or(-9.0, |top| top * INCH_M)));
}

#[test]
fn each_collision_mode_has_the_engines_surfaces() {
    let (whole, triangles) = ([Some(80.0); 3], [Some(80.0), None, Some(10.0)]);
    // A probe is a ball, so it rests a little above a slope, and as on a sphere that is larger by its radius.
    let own = 0.02 / INCH_M;
    let hull = |x: f32| Some(80.0 - (x + 20.0) * 0.75 + own * 0.25);
    let ball = |radius: f32, centre: f32, x: f32| Some(centre + ((radius + own).powi(2) - x * x).sqrt() - own);
    let cases = [
        ("0", whole),
        ("77", whole),
        ("1", triangles),
        ("1, collisionscaling = 75", [Some(60.0), None, Some(7.5)]),
        ("2", [-40.0, 0.0, 25.0].map(|x| ball(Vec3::new(60.0, 40.0, 20.0).length(), 40.0, x))),
        ("9", [Some(80.0), hull(0.0), hull(25.0)]),
        ("11", [None; 3]),
        ("12", [None; 3]),
        ("21", [None, Some(80.0), None]),
        ("40", whole),
        ("40, physicscount = 1, physics0 = \"0,10,30,10,25,-20,0,0,0,90\"", [None, None, Some(25.0)]),
        ("1001", whole),
        ("1002", [None, None, Some(20.0)]),
        ("1003", [Some(80.0), None, None]),
        ("2002", [None, None, Some(10.0)]),
        ("2009", triangles),
        ("3000", [None; 3]),
        ("0, physics = 0", [None; 3]),
        ("0, ismarker = 3", [None; 3]),
    ];
    for (mode, tops) in cases {
        println!("mode {mode}");
        check_tops(&entity(&post_and_stairs(), &format!("collisionmode = {mode}")), "", [-40.0, 0.0, 25.0], tops);
    }
    // A quarter turn lays the box along Z, but the cylinder still reaches 60 units.
    for (mode, reach) in [(0, 20.0), (3, 60.0)] {
        let project = entity(&post_and_stairs(), &format!("collisionmode = {mode}, fixnewy = 90"));
        check_tops(&project, "", [0.0, 65.0], [Some(80.0), None]);
        check_surfaces(probe(&project, "model: it.fpe", -Vec3::X, &[[4.0, 1.0, 0.0]]), &[reach * INCH_M]);
    }
}

#[test]
fn the_scenarios_own_keys_come_first_and_markers_serve_the_default_mode() {
    let project = entity(&post_and_stairs(), "collisionmode = 11");
    check_tops(&project, "collision: {limb_box: stairs}, scale: 2", [-80.0, 50.0], [None, Some(40.0)]);
    let marked = post_and_stairs() + &frame("_collider_box_a", [0.0; 3], &block([-5.0; 3], [5.0; 3]));
    check_tops(&entity(&marked, "scale = 200"), "", [-80.0, 0.0], [None, Some(10.0)]);
    check_tops(&entity(&marked, "collisionmode = 1"), "scale: [-1, 1, 1]", [40.0, 0.0], [Some(80.0), None]);
}

#[test]
fn the_finest_level_of_detail_is_drawn_and_the_coarsest_collides() {
    let level =
        |n: usize| frame(&format!("LOD_{n}"), [0.0; 3], &block([-9.0, 0.0, -9.0], [9.0, 30.0 - 5.0 * n as f32, 9.0]));
    let project = entity(&[0, 1, 2].map(level).concat(), "collisionmode = 1");
    check_tops(&project, "", [0.0], [Some(20.0)]);
    assert_eq!(project.json("inspect scenarios/it.fpe", 0)["limbs"], json!(["LOD_0"]));
}

#[test]
fn a_tree_gets_a_cylinder_from_one_cut() {
    // It is 160 tall, stands at X = 30, and is 40 - y/4 in half-width.
    let cone = Surface::default().lathe(&[[40.0, 0.0], [0.0, 160.0]], 4);
    let tree = frame("tree", [30.0, 0.0, 0.0], &mesh(&cone.triangles, ""));
    let cases = [
        ("50", 30.0 + 0.625 * 39.375),
        ("52", 30.0 + 0.625 * 20.0),
        ("59, collisionscaling = 200", 30.0 + 1.25 * 37.5),
        ("52, scale = 200", 60.0 + 0.625 * 60.0),
        ("51", 12.5),
        ("59, defaultstatic = 0", 12.5),
    ];
    for (mode, bark) in cases {
        let project = entity(&tree, &format!("collisionmode = {mode}"));
        check_surfaces(probe(&project, "model: it.fpe", -Vec3::X, &[[4.0, 3.9, 0.0]]), &[bark * INCH_M]);
        let found = findings(&project, "empty-tree-slice");
        assert_eq!(found.len(), usize::from(mode == "51"));
        assert!(
            found.iter().all(|found| found.contains("`collisionmode = 59` finds one") && found.contains("\"line\":2")),
            "{found:?}"
        );
    }
}

#[test]
fn it_falls_only_if_its_file_or_the_scenario_says_that_it_is_dynamic() {
    let cases = [
        ("", "", false),
        ("defaultstatic = 1", "", false),
        ("defaultstatic = 0, collisionmode = 1", "", true),
        ("defaultstatic = 0, isimmobile = 1", "", false),
        ("defaultstatic = 0, ischaracter = 1", "", false),
        ("defaultstatic = 0, collisionmode = 11", "", false),
        ("defaultstatic = 0, physics = 2", "", false),
        ("defaultstatic = 0", "body: fixed", false),
        ("defaultstatic = 1, physics = 0", "mass: 3", true),
        ("defaultstatic = 1", "collision: none", false),
    ];
    for (keys, own, falls) in cases {
        let project = entity(&block([-9.0; 3], [9.0; 3]), keys);
        project.case(format!(
            "{{steps: 90, entities: {{{FLOOR}, it: {{model: it.fpe, position: [0, 1, 0], {own}}}, ball: {{shape: {{sphere: 1}}, mass: 1, position: [9, 1, 0]}}}}}}"
        ));
        assert_eq!(project.simtest("record scenarios/case.yaml --out recorded", 0).stderr, "");
        let recorded = project.files("recorded");
        assert_eq!(String::from_utf8_lossy(&recorded["bodies.csv"]).contains(",it,"), falls, "{keys} {own}");
        if falls {
            check_near(Recording::from(recorded).last("it").position.y, 9.0 * INCH_M, 0.003);
        }
    }
}

#[test]
fn phyweight_is_a_density_and_phyfriction_a_percentage() {
    // Two of the engine's cubic metres, at 250% of a fiftieth of a kilogram each.
    let project =
        entity(&block([-40.0, 0.0, -20.0], [40.0, 40.0, 20.0]), "defaultstatic = 0, phyweight = 250, phyfriction = 10");
    let run = |own: &str| {
        let push = "[{at: 10, push: {body: it, impulse: [0.3, 0, 0]}}]";
        project
            .record(format!("{{steps: 41, entities: {{{FLOOR}, it: {{model: it.fpe, {own}}}}}, timeline: {push}}}"))
            .last("it")
            .velocity
            .x
    };
    let slowing = |friction: f32| (friction + 0.5) / 2.0 * G * 31.0 / 60.0;
    check_near(run(""), 0.3 / 0.1 - slowing(0.1), 0.02);
    check_near(run("mass: 0.05, friction: 0.5"), 0.3 / 0.05 - slowing(0.5), 0.02);
}

fn walk(project: &Project, own: &str, order: &str) -> Vec<State> {
    let hero = "hero: {character: {}, position: [0.01, 0, -5]}";
    project.record(format!("{{steps: 300, entities: {{{FLOOR}, {hero}, it: {{model: it.fpe, {own}}}}}, timeline: [{{at: 0, {order}}}]}}")).body("hero")
}

#[test]
fn mode_21_keeps_characters_at_its_fatness() {
    for (keys, reach) in [("", 50.0), ("fatness = 90", 90.0)] {
        let project = entity(&block([-9.0, 0.0, -9.0], [9.0, 70.0, 9.0]), &format!("collisionmode = 21, {keys}"));
        let way = walk(&project, "", "walk: {character: hero, forward: 2}");
        check_near(least(way.iter().map(|state| state.position.length())), reach * INCH_M, 0.02);
    }
}

#[test]
fn forcesimpleobstacle_decides_the_way_past_a_static_entity() {
    let piers =
        Surface::default().block([-80.0, 0.0, -5.0], [-25.0, 90.0, 5.0]).block([25.0, 0.0, -5.0], [70.0, 90.0, 5.0]);
    let round = 70.0 * INCH_M + 0.345;
    let cases = [
        ("", "", round),
        ("forcesimpleobstacle = 1", "", round),
        ("forcesimpleobstacle = 2", "", round),
        ("forcesimpleobstacle = 3", "", 0.0),
        ("forcesimpleobstacle = 3", "position: [-1, 0, 0]", 1.0 - 25.0 * INCH_M + 0.345),
        ("forcesimpleobstacle = 3, forceobstaclesliceheight = 95", "position: [-1, 0, 0]", 0.0),
        ("forcesimpleobstacle = -1", "", 0.0),
        ("forcesimpleobstacle = -1", "obstacle: box", round),
        ("forcesimpleobstacle = 1", "obstacle: none", 0.0),
        ("defaultstatic = 0, isimmobile = 1", "", 0.0),
        ("collisionmode = 11", "", 0.0),
        // The cut is from -80 to 70, so 65% of it ends at 43.75.
        ("collisionmode = 59", "", 43.75 * INCH_M + 0.345),
    ];
    for (keys, own, widest) in cases {
        // With no body, only the footprint decides.
        let project = entity(&mesh(&piers.triangles, ""), &format!("physics = 0, {keys}"));
        let way = walk(&project, own, "walk_to: {character: hero, point: [0, 0, 5], speed: 3}");
        println!("{keys} {own}");
        check_near(most(way.iter().map(|state| state.position.x.abs())), widest, 0.03);
    }
}

#[test]
fn inspect_tells_the_body_and_the_solids_that_the_file_gives() {
    let physics = |keys| entity(&post_and_stairs(), keys).json("inspect scenarios/it.fpe", 0)["physics"].take();
    let check_solid = |solid: &Value, shape: &str, inches: [[f32; 3]; 2]| {
        assert_eq!(solid["shape"], shape);
        for (key, expected) in ["size", "position"].into_iter().zip(inches) {
            (0..3)
                .for_each(|axis| check_near(solid[key][axis].as_f64().unwrap() as f32, expected[axis] * INCH_M, 1e-5));
        }
    };
    let loose = physics("defaultstatic = 0, collisionmode = 1, phyfriction = 60");
    assert_eq!([&loose["body"], &loose["friction"]], [&json!("dynamic"), &json!(0.6)]);
    check_near(loose["mass"].as_f64().unwrap() as f32, 3.0 * 2.0 / 50.0, 1e-5);
    check_solid(&loose["solids"][0], "box", [[120.0, 80.0, 40.0], [0.0, 40.0, 0.0]]);
    let stairs = physics("defaultstatic = 1, collisionmode = 2002");
    assert_eq!([&stairs["body"], &stairs["mass"]], [&json!("fixed"), &Value::Null]);
    check_solid(&stairs["solids"][0], "polygon", [[40.0, 20.0, 40.0], [40.0, 10.0, 0.0]]);
    assert_eq!(physics("physics = 0")["solids"], json!([]));
    let door = Project::copy_of(".").simtest("inspect scenarios/assets/hpl1/door.ent", 0).stdout;
    assert!(door.contains("physics\n  leafShape  14 kg\n"), "{door}");
}
