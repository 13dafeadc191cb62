//! Collision modes and terrain, felt out by small balls on rails.

use crate::support::glb::{Glb, Surface};
use crate::support::*;

const PROBE_M: f32 = 0.02;

/// How far along `-down` a probe from each start meets the entity, or -9 if it does not.
pub fn probe(project: &Project, entity_keys: &str, down: Vec3, starts: &[[f32; 3]]) -> Vec<f32> {
    let (mut entities, mut joints) = (format!("it: {{{entity_keys}}},"), String::new());
    for (n, start) in starts.iter().enumerate() {
        entities += &format!("probe{n}: {{shape: {{sphere: {PROBE_M}}}, mass: 1, position: {start:?}, damping: 1}},");
        joints += &format!("rail{n}: {{type: slider, body: probe{n}, axis: {down}}},");
    }
    let run = project
        .record(format!("{{steps: 300, gravity: {}, entities: {{{entities}}}, joints: {{{joints}}}}}", down * 4.0));
    (0..starts.len()).map(|n| (-run.last(&format!("probe{n}")).position.dot(down) - PROBE_M).max(-9.0)).collect()
}

#[track_caller]
pub fn check_surfaces(actual: Vec<f32>, expected: &[f32]) {
    assert!(actual.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.004), "{actual:?}, expected {expected:?}");
}

/// A post that leans in its node, and two stairs. The stairs come first in the file, but are the post's child.
fn post_and_stairs() -> Project {
    let mut glb = Glb::new();
    let paint = glb.material("paint", [1.0; 3], 1.0, None);
    let stairs = Surface::default().block([2.0, 0.0, -0.5], [2.5, 0.5, 0.5]).block([2.5, 0.0, -0.5], [3.0, 1.0, 0.5]);
    let stairs = glb.mesh(&[(stairs, paint)]);
    let post = glb.mesh(&[(Surface::default().block([-0.25, 0.0, -0.5], [0.25, 2.0, 0.5]), paint)]);
    let stairs = glb.push("nodes", json!({"name": "stairs", "mesh": stairs}));
    glb.node(None, json!({"name": "post", "mesh": post, "translation": [-1, 0, 0], "children": [stairs]}));
    let project = Project::new();
    project.write("scenarios/it.glb", glb.finish());
    project
}

#[test]
fn each_mode_has_its_own_surfaces() {
    // The hull runs from the top of the post to the top of the stairs' far end.
    let hull = |x: f32| 2.0 - (x + 0.75) / 2.75 + PROBE_M * (1.0_f32.hypot(1.0 / 2.75) - 1.0);
    let cases = [
        (["box", "0"], [2.0; 3]),
        (["polygon", "1"], [2.0, -9.0, 0.5]),
        (["hull", "hull"], [2.0, hull(0.0), hull(1.2)]),
        (["none", "11"], [-9.0; 3]),
        (["repel", "trigger"], [-9.0; 3]),
        (["{limb_box: post}", "1001"], [2.0, -9.0, -9.0]),
        (["{limb_box: 0}", "1000"], [-9.0, -9.0, 1.0]),
        (["{limb_polygon: stairs}", "2000"], [-9.0, -9.0, 0.5]),
    ];
    let project = post_and_stairs();
    for (modes, heights) in cases {
        for mode in modes {
            let starts = [-1.0, 0.0, 1.2].map(|x| [x, 3.0, 0.0]);
            check_surfaces(probe(&project, &format!("model: it.glb, collision: {mode}"), -Vec3::Y, &starts), &heights);
        }
    }
}

/// Sixteen units tall, with one ring in the middle of each sixteenth of its lower half but the third.
fn tree() -> Project {
    let rings = [0, 1, 3, 4, 5, 6, 7].map(|n| [1.0 + n as f32 / 4.0, n as f32 + 0.5]);
    let profile = [&[[0.0, 0.0]], &rings[..], &[[6.0, 10.0], [0.0, 16.0]]].concat();
    let off_centre = glamx::Affine3A::from_translation(Vec3::new(2.0, -3.0, 0.0));
    let project = Project::new();
    let surface = Surface::default().with(Surface::default().lathe(&profile, 12), off_centre);
    project.write("scenarios/tree.glb", model_of(surface, [1.0; 3], None).finish());
    project
}

#[test]
fn a_trees_cylinder_is_as_thick_as_its_slice_and_as_tall_as_the_tree() {
    let project = tree();
    for (mode, radius) in [(52, 2.75), (55, 2.0), (58, 1.25), (59, 1.0), (51, 1.0 + 26.0 / 7.0 / 4.0)] {
        let keys = format!("model: tree.glb, scale: 0.25, collision: {{tree: {mode}}}");
        let side = (2.0 + radius) / 4.0;
        let starts = [-0.8, -0.7, 3.2, 3.3].map(|y| [3.0, y, 0.0]);
        check_surfaces(probe(&project, &keys, -Vec3::X, &starts), &[-9.0, side, side, -9.0]);
    }
}

#[test]
fn an_empty_slice_gives_no_collider_and_suggests_mode_1() {
    let project = tree();
    check_surfaces(
        probe(&project, "model: tree.glb, scale: 0.25, collision: 57", -Vec3::X, &[[3.0, 0.0, 0.0]]),
        &[-9.0],
    );
    let warning = &project.verdict("accept", 0)["warnings"][0];
    assert!(warning["help"].as_str().unwrap().contains("mode 1"), "{warning}");
}

#[test]
fn a_dynamic_polygon_is_hollow_where_its_mesh_is() {
    let table = Surface::default().block([-0.6, 0.5, -0.6], [0.6, 0.6, 0.6]);
    let legs = [-0.6, 0.5].into_iter().fold(table, |table, x| table.block([x, 0.0, -0.55], [x + 0.1, 0.5, 0.55]));
    let cup =
        Surface::default().lathe(&[[0.0, 0.0], [0.5, 0.0], [0.6, 0.6], [0.52, 0.6], [0.44, 0.08], [0.0, 0.08]], 16);
    // The table's parts are kept exactly, and the cup is cut on a grid of 2 cm.
    for (surface, ball_y, rest_y, within) in [(legs, 0.1, 0.1, 1e-3), (cup, 1.0, 0.18, 0.02)] {
        let project = Project::new();
        project.write("scenarios/it.glb", model_of(surface, [1.0; 3], None).finish());
        let run = project.record(format!(
            "{{steps: 90, entities: {{{FLOOR}, it: {{model: it.glb, collision: polygon, mass: 5, position: [0, 0.05, 0]}},
              ball: {{shape: {{sphere: 0.1}}, mass: 0.2, position: [0.1, {ball_y}, 0]}}}}}}"
        ));
        check_near(run.last("it").position.y, 0.0, 1e-3);
        check_near(run.last("ball").position.y, rest_y, within);
    }
}

#[test]
fn a_crate_glides_over_a_floor_of_triangles() {
    let run = record(format!(
        "{{steps: 120, entities: {{floor: {{shape: {{terrain: {{size: [24, 4], heights: {:?}}}}}, friction: 0}},
          crate: {{shape: {{box: [0.4, 0.4, 0.4]}}, mass: 2, friction: 0, position: [-5, 0.2, 0.1], velocity: [5, 0, 0.3]}}}}}}",
        vec![vec![0; 49]; 9]
    ));
    assert!(run.last("crate").position.abs_diff_eq(Vec3::new(5.0, 0.2, 0.7), 0.01), "{:?}", run.last("crate"));
    assert!(run.body("crate").iter().all(|state| (state.position.y - 0.2).abs() < 1e-3));
}

#[test]
fn terrain_from_a_sixteen_bit_image_is_that_of_the_same_heights() {
    let levels: [u16; 6] = [0, 300, 65535, 40000, 40000, 40000];
    let mut file = std::io::Cursor::new(Vec::new());
    let image = image::ImageBuffer::<image::Luma<u16>, _>::from_vec(3, 2, levels.to_vec()).unwrap();
    image.write_to(&mut file, image::ImageFormat::Png).unwrap();
    let project = Project::new();
    project.write("scenarios/hills.png", file.into_inner());
    let heights = levels.map(|level| f32::from(level) / 65535.0 * 2.0);
    let starts = [[-39.0, 3.0, -39.99], [0.0, 3.0, -39.99], [20.0, 3.0, -39.99], [-30.0, 3.0, 39.99]];
    for source in
        ["image: hills.png, height: 2".to_owned(), format!("heights: [{:?}, {:?}]", &heights[..3], &heights[3..])]
    {
        let found = probe(&project, &format!("shape: {{terrain: {{size: [80, 80], {source}}}}}"), -Vec3::Y, &starts);
        check_surfaces(found, &[0.0, heights[1], (heights[1] + 2.0) / 2.0, heights[3]]);
    }
}

/// A saddle is higher along one diagonal than along the other, so the two must be split alike.
#[test]
fn terrain_is_drawn_with_the_triangles_that_it_collides_by() {
    let saddles = "shape: {terrain: {size: [4, 2], heights: [[1, 0, 0], [0, 1, 1]]}}";
    let middle = probe(&Project::new(), saddles, -Vec3::Y, &[[-1.0, 3.0, 0.0]])[0];
    check_near(middle, 1.0, 0.004);
    // From above, water at a height of 0.9 leaves only the ridge showing.
    let run = record(format!(
        "steps: 0
entities:
  land: {{{saddles}, material: {{color: [1, 1, 1], unlit: true}}}}
  water: {{shape: {{box: [9, 1.8, 9]}}, material: {{color: [0, 0, 0], unlit: true}}}}
cameras: {{main: {{position: [-1, 5, 0], look_at: [-1, 0, 0], orthographic: 2, size: [21, 21]}}}}"
    ));
    assert_eq!([(10, 10), (5, 15)].map(|(x, y)| run.frame("main-0000").get_pixel(x, y)[0]), [255, 0]);
}

#[test]
fn a_box_lands_on_triangles_as_it_does_on_a_slab() {
    let terrain = format!("ground: {{shape: {{terrain: {{size: [5, 5], heights: {:?}}}}}}}", [[0; 21]; 21]);
    for height in [0.6, 2.0, 5.0] {
        let [on_triangles, on_slab] = [&terrain, FLOOR].map(|ground| {
            let it = format!("it: {{shape: {{box: [1, 1, 1]}}, position: [0.3, {height}, 0.3], mass: 1}}");
            record(format!("{{steps: 90, entities: {{{ground}, {it}}}}}")).body("it")
        });
        assert!(least(on_triangles.iter().map(|state| state.position.y)) > 0.495, "from {height} m");
        assert!(on_triangles[90].position.abs_diff_eq(on_slab[90].position, 0.005), "from {height} m");
    }
}

#[test]
fn a_kinematic_body_spins_about_its_origin_whatever_it_carries() {
    let run = record(
        "steps: 120
entities:
  table: {shape: {cylinder: {radius: 3, height: 0.2}}, body: kinematic, spin: [0, 90, 0]}
  post: {shape: {box: [0.1, 1, 0.1]}, position: [2, 0.6, 0], parent: table}",
    );
    assert_eq!(run.last("table").position, Vec3::ZERO);
}
