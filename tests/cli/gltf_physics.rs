//! Bodies, colliders and joints from glTF's extensions and from today's engines' names, held against formulas.

use crate::markers::{cube, model};
use crate::support::glb::Glb;
use crate::support::*;

const KHR: &str = "KHR_physics_rigid_bodies";

/// Shape 0 is a cube of 1 m, and shape 1 a slab of 20 m. Each node is a name, a place and its physics.
fn khr(lists: Value, nodes: &[(&str, [f32; 3], Value)]) -> Glb {
    let mut glb = Glb::new();
    let shapes = json!([{"type": "box", "box": {}}, {"type": "box", "box": {"size": [20, 1, 20]}}]);
    glb.json["extensionsUsed"] = json!([KHR, "KHR_implicit_shapes"]);
    glb.json["extensions"] = json!({KHR: lists, "KHR_implicit_shapes": {"shapes": shapes}});
    for (name, place, physics) in nodes {
        glb.marker(None, json!({"name": name, "translation": place, "extensions": {KHR: physics}}));
    }
    glb
}

fn play(glb: Glb, steps: u32) -> Recording {
    with(glb).record(format!("{{steps: {steps}, entities: {{it: {{model: m.glb}}}}}}"))
}

#[test]
fn a_crate_slides_as_far_as_its_speed_and_friction_say() {
    let collider = |shape: usize| json!({"geometry": {"shape": shape}, "physicsMaterial": 0});
    let glb = khr(
        json!({"physicsMaterials": [{"staticFriction": 0.2, "dynamicFriction": 0.2}]}),
        &[
            ("ground", [0.0, -0.5, 0.0], json!({"collider": collider(1)})),
            (
                "crate",
                [0.0, 0.5, 0.0],
                json!({"collider": collider(0), "motion": {"mass": 3, "linearVelocity": [3, 0, 0]}}),
            ),
        ],
    );
    check_near(play(glb, 120).last("it_crate").position.x, 3.0 * 3.0 / (2.0 * 0.2 * G), 0.05);
}

#[test]
fn a_filter_lets_one_crate_through_the_ground() {
    let collider = |shape: usize, filter: usize| json!({"geometry": {"shape": shape}, "collisionFilter": filter});
    let filters = json!([
        {"collisionSystems": ["level"], "notCollideWithSystems": ["ghost"]},
        {"collisionSystems": ["ghost"]},
        {"collisionSystems": ["prop"]},
    ]);
    let glb = khr(
        json!({"collisionFilters": filters}),
        &[
            ("ground", [0.0, -0.5, 0.0], json!({"collider": collider(1, 0)})),
            ("ghost", [-2.0, 0.5, 0.0], json!({"collider": collider(0, 1), "motion": {}})),
            ("crate", [2.0, 0.5, 0.0], json!({"collider": collider(0, 2), "motion": {}})),
        ],
    );
    let run = play(glb, 60);
    check_near(run.last("it_crate").position.y, 0.5, 0.005);
    check_near(run.last("it_ghost").position.y, 0.5 - G / 2.0, 0.1);
}

#[test]
fn a_body_without_colliders_falls_and_keeps_its_spin() {
    let glb = khr(
        json!({}),
        &[
            ("a", [0.0; 3], json!({"motion": {"angularVelocity": [0, 1, 0]}})),
            ("b", [3.0, 0.0, 0.0], json!({"motion": {}})),
        ],
    );
    let last = play(glb, 60).last("it_a");
    check_near(last.position.y, -G / 2.0, 0.1);
    check_near(last.rotation.to_scaled_axis().y, 1.0, 0.01);
}

#[test]
fn a_hinge_keeps_its_length_and_stops_at_its_limit() {
    let limits = json!([
        {"min": 0, "max": 0, "linearAxes": [0, 1, 2]},
        {"min": 0, "max": 0, "angularAxes": [0, 1]},
        {"min": -0.5, "max": 0.5, "angularAxes": [2]},
    ]);
    let collider = json!({"geometry": {"shape": 0}});
    let mut glb = khr(
        json!({"physicsJoints": [{"limits": limits}]}),
        &[
            ("post", [0.0; 3], json!({"collider": collider})),
            ("arm", [2.0, 0.0, 0.0], json!({"collider": collider, "motion": {}})),
        ],
    );
    let end = glb.node(Some(1), json!({"translation": [-2, 0, 0]}));
    glb.node(Some(0), json!({"name": "pivot", "extensions": {KHR: {"joint": {"connectedNode": end, "joint": 0}}}}));
    let place = play(glb, 180).last("it_arm").position;
    assert!(place.abs_diff_eq(2.0 * Vec3::new(0.5_f32.cos(), -0.5_f32.sin(), 0.0), 0.01), "{place}");
}

#[test]
fn godots_body_has_its_mass_and_comes_to_rest_on_its_shape() {
    let mut glb = Glb::new();
    glb.json["extensionsUsed"] = json!(["OMI_physics_body", "OMI_physics_shape"]);
    glb.json["extensions"] = json!({"OMI_physics_shape": {"shapes": [{"type": "box", "box": {"size": [1, 0.6, 1]}}]}});
    let body = glb.marker(
        None,
        json!({"name": "crate", "extensions": {"OMI_physics_body": {"motion": {"type": "dynamic", "mass": 4}}}}),
    );
    glb.node(Some(body), json!({"name": "shape", "extensions": {"OMI_physics_body": {"collider": {"shape": 0}}}}));
    let project = with(glb);
    assert_eq!(project.json("inspect scenarios/m.glb", 0)["physics"]["mass"], 4.0);
    let run =
        project.record(format!("{{steps: 90, entities: {{{FLOOR}, it: {{model: m.glb, position: [0, 1, 0]}}}}}}"));
    check_near(run.last("it").position.y, 0.3, 0.005);
}

#[test]
fn a_collider_by_name_holds_a_ball_and_is_drawn_only_if_its_name_says_so() {
    for (name, triangles) in [("UCX_wall_01", 12), ("UBX_wall", 12), ("wall-colonly", 12), ("top-convcol", 24)] {
        let project = with(model(&[("wall", cube(0.0, 0.0, 0.0)), (name, cube(0.0, 2.0, 0.0))]));
        assert_eq!(project.json("inspect scenarios/m.glb", 0)["triangles"], triangles, "{name}");
        let ball = "ball: {shape: {sphere: 0.25}, mass: 1, position: [0, 3, 0]}";
        let run = project.record(format!("{{steps: 60, entities: {{it: {{model: m.glb}}, {ball}}}}}"));
        check_near(run.last("ball").position.y, 2.75, 0.005);
    }
}

#[test]
fn an_entity_file_scales_the_centre_of_mass_with_its_model() {
    let physics = json!({"collider": {"geometry": {"shape": 0}}, "motion": {"mass": 2}});
    let project = with(khr(json!({}), &[("crate", [2.0, 0.0, 0.0], physics)]));
    // Its units are inches, so the crate's middle is at 2 × 50 × 0.0254 m.
    project.write("scenarios/it.fpe", "model = m.glb\nscale = 5000\ndefaultstatic = 0\n");
    let push = "timeline: [{at: 0, push: {body: it, impulse: [0, 1, 0], point: [2.54, 0, 0]}}]";
    let run = project.record(format!("{{steps: 2, entities: {{it: {{model: it.fpe, mass: 1}}}}, {push}}}"));
    check_near(run.last("it").spin_deg_per_s.length(), 0.0, 0.01);
}
