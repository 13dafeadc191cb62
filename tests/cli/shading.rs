//! Colours against the lighting formulas, and outlines against ray casts.

use std::f32::consts::PI;

use crate::support::glb::Surface;
use crate::support::rays::{Eye, first_hit};
use crate::support::*;

/// A wall at Z = 0, seen squarely, with a pixel for each 0.1 m and the origin at pixel 20, 20.
fn wall(project: &Project, entity_keys: &str, scene_keys: &str) -> image::RgbImage {
    let yaml = format!(
        "{{steps: 0, entities: {{wall: {{shape: {{quad: [4.1, 4.1]}}, {entity_keys}}}}}, {scene_keys},
          cameras: {{main: {{position: [0, 0, 9], look_at: [0, 0, 0], orthographic: 4.1, size: [41, 41]}}}}}}"
    );
    project.record(yaml).frame("main-0000")
}

fn lit_wall(material: &str, light: &str) -> image::RgbImage {
    wall(
        &Project::new(),
        &format!("material: {{{material}}}"),
        &format!("ambient: [0, 0, 0], lights: {{a: {{{light}}}}}"),
    )
}

/// glTF 2.0, appendix B, for a surface facing +Z and seen from there, in simtest's unit of light.
fn reflected(color: f32, metallic: f32, roughness: f32, to_light: Vec3) -> f32 {
    let (l, a2) = (to_light.normalize(), roughness.powi(4));
    let h = (l + Vec3::Z).normalize();
    let distribution = a2 / (PI * (h.z * h.z * (a2 - 1.0) + 1.0).powi(2));
    let specular = distribution / (2.0 * (l.z + (a2 + (1.0 - a2) * l.z * l.z).sqrt()));
    let fresnel = |f0: f32| f0 + (1.0 - f0) * (1.0 - h.z).powi(5);
    let dielectric = (1.0 - fresnel(0.04)) * color / PI + fresnel(0.04) * specular;
    ((1.0 - metallic) * dielectric + metallic * fresnel(color) * specular) * l.z * PI / 0.96
}

const WHITE: &str = "color: [1, 1, 1]";

#[test]
fn intensity_one_makes_a_white_matte_surface_white() {
    for light in ["type: directional, direction: [0, 0, -1]", "type: point, position: [0, 0, 1]"] {
        assert_eq!(lit_wall(WHITE, light)[(20, 20)].0, [255; 3]);
        check_near(lit_wall(WHITE, &format!("{light}, intensity: 0.5"))[(20, 20)][0].into(), level(0.5), 1.5);
    }
}

#[test]
fn a_point_light_follows_the_gltf_formula_and_the_inverse_square() {
    let grey = ((0.6_f32 + 0.055) / 1.055).powf(2.4);
    for (metallic, roughness) in [(0.0, 1.0), (0.0, 0.3), (1.0, 0.5), (0.4, 0.7)] {
        let material = format!("color: [0.6, 0.6, 0.6], metallic: {metallic}, roughness: {roughness}");
        let frame = lit_wall(&material, "type: point, position: [0.5, 0.3, 1.5], intensity: 1.2");
        for (x, y, pixel) in frame.enumerate_pixels() {
            let to_light = Vec3::new(0.5, 0.3, 1.5) - Vec3::new(x as f32 - 20.0, 20.0 - y as f32, 0.0) / 10.0;
            let light = reflected(grey, metallic, roughness, to_light) * 1.2 / to_light.length_squared();
            check_near(pixel[1].into(), level(light), 1.0);
        }
    }
}

#[test]
fn a_light_ends_at_its_range_and_a_spot_at_its_whole_angle() {
    let lit_pixels = |light| {
        let frame = lit_wall(WHITE, light);
        (20..41).filter(|&x| frame[(x, 20)][0] > 0).count()
    };
    // Both end 1.05 m from the middle of the wall.
    assert_eq!(lit_pixels("type: point, position: [0, 0, 1], range: 1.45"), 11);
    assert_eq!(lit_pixels("type: spot, position: [0, 0, 1.05], direction: [0, 0, -2]"), 11);
}

#[test]
fn ambient_and_lights_add_up_in_linear_light() {
    let sun = "{type: directional, direction: [0, 0, -1], intensity: 0.2, color: [1, 0, 0]}";
    let frame = wall(
        &Project::new(),
        "material: {color: [1, 1, 1]}",
        &format!("ambient: [0.5, 0.5, 0], lights: {{a: {sun}, b: {sun}}}"),
    );
    let [red, green, blue] = frame[(20, 20)].0;
    check_near(red.into(), level(0.214 + 0.4 * reflected(1.0, 0.0, 1.0, Vec3::Z)), 1.0);
    assert_eq!([green, blue], [128, 0]);
}

#[test]
fn only_a_scenario_without_the_lights_key_gets_default_lights() {
    let middle = |keys| wall(&Project::new(), "", keys)[(20, 20)][0];
    assert!(middle("ambient: [0, 0, 0]") > 150);
    assert_eq!(middle("ambient: [0, 0, 0], lights: {}"), 0);
}

#[test]
fn an_unlit_texture_comes_out_upright_and_as_written() {
    let project = Project::new();
    let texel = |x: u32, y: u32| [x as u8 * 6, y as u8 * 6, 77];
    project.write("scenarios/map.png", png(41, 41, texel));
    let frame = wall(&project, "material: {texture: map.png, unlit: true}", "ambient: [1, 0, 0]");
    for (x, y, pixel) in frame.enumerate_pixels() {
        assert!(pixel.0.into_iter().zip(texel(x, y)).all(|(a, b)| a.abs_diff(b) <= 1), "{x}, {y}: {pixel:?}");
    }
}

#[test]
fn a_distant_chequer_fades_to_half_the_light() {
    let project = Project::new();
    project.write("scenarios/map.png", png(512, 512, |x, y| [255 * ((x + y) % 2) as u8; 3]));
    let frame = wall(&project, "material: {texture: map.png, unlit: true}", "lights: {}");
    frame.pixels().for_each(|pixel| check_near(pixel[0].into(), level(0.5), 1.5));
}

#[test]
fn a_back_face_is_hidden_unless_double_sided_and_a_mirrored_front_is_not() {
    let scene = "background: [0, 0, 1], ambient: [0, 0, 0], lights: {a: {type: directional, direction: [0, 0, -1]}}";
    let middle = |keys: &str| wall(&Project::new(), keys, scene)[(20, 20)].0;
    assert_eq!(middle("rotation: [0, 180, 0]"), [0, 0, 255]);
    assert_eq!(middle("rotation: [0, 180, 0], material: {color: [1, 1, 1], double_sided: true}"), [255; 3]);
    assert_eq!(middle("scale: [-1, 1, 1], material: {color: [1, 1, 1]}"), [255; 3]);
}

#[test]
fn a_turned_box_covers_the_pixels_that_rays_say_in_both_projections() {
    let turn = |point: Vec3| {
        let [x, y, z] = [30_f32, 50.0, -20.0].map(f32::to_radians);
        point.rotate_x(x).rotate_y(y).rotate_z(z) + Vec3::new(0.4, 0.0, -0.3)
    };
    let triangles = Surface::default().block([-1.0, -0.5, -0.3], [1.0, 0.5, 0.3]).triangles;
    let triangles: Vec<_> = triangles.into_iter().map(|triangle| triangle.map(turn)).collect();
    for orthographic in [None, Some(3.0)] {
        let eye = Eye { position: Vec3::new(2.0, 1.5, 3.0), look_at: Vec3::ZERO, orthographic };
        let block = json!({"shape": {"box": [2, 1, 0.6]}, "position": [0.4, 0, -0.3], "rotation": [30, 50, -20],
            "material": {"color": [0.9, 0.5, 0.1], "unlit": true}});
        let scenario = json!({"steps": 0, "background": [0.1, 0.3, 0.7], "entities": {"block": block}, "cameras": {"main": eye.camera()}});
        let frame = record(scenario.to_string()).frame("main-0000");
        let pixels = eye.classify(|origin, direction| first_hit(&triangles, origin, direction).is_some());
        assert!(pixels.iter().filter(|pixel| pixel.2).count() > 1000);
        for (x, y, covered) in pixels {
            assert_eq!(frame[(x, y)].0, if covered { [230, 128, 26] } else { [26, 77, 179] }, "{x}, {y}");
        }
    }
}

#[test]
fn a_following_camera_keeps_a_rider_of_a_moving_body_in_place() {
    let run = record(
        "steps: 60
gravity: [0, 0, 0]
entities:
  cart: {body: kinematic, velocity: [15, 0, 0]}
  rider: {parent: cart, shape: {box: [1, 1, 1]}, material: {unlit: true}}
cameras:
  still: {position: [0, 0, 5], look_at: [0, 0, 0], size: [32, 32]}
  chase: {position: [0, 0, 5], look_at: [0, 0, 0], size: [32, 32], follow: rider}",
    );
    assert!(run.frame("chase-0060") == run.frame("still-0000"));
    assert!(run.frame("still-0060") != run.frame("still-0000"));
}
