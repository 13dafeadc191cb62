//! HPL1's specular maps, cube maps and refraction.

use super::*;
use crate::support::dae::Dae;

/// `m.dae` is a slab whose front is at Z = 0, of this material.
fn slab(main: &str, units: &str) -> Project {
    let (project, mut dae) = (Project::new(), Dae::by("ColladaMaya v0.9"));
    let nodes = [dae.mesh("slab", "paint", &[[[-2.5, -2.5, -0.1], [2.5, 2.5, 0.0]]], "")];
    project.write("scenarios/m.dae", dae.finish(&nodes));
    project.write(
        "scenarios/paint.mat",
        format!("<Material><Main {main}/><TextureUnits>{units}</TextureUnits></Material>"),
    );
    for (name, texel) in [("black", [0; 3]), ("white", [255; 3]), ("flat", [128, 128, 255]), ("aside", [255, 128, 128])]
    {
        project.write(&format!("scenarios/{name}.png"), png(1, 1, |_, _| texel));
    }
    project
}

#[test]
fn a_specular_map_tints_the_highlight() {
    let project = slab(r#"Type="BumpColorSpecular""#, r#"<Diffuse File="black.png"/><Specular File="aside.png"/>"#);
    let sun = format!("{DARK}, lights: {{sun: {{type: directional, direction: [0, 0, -1], intensity: 5}}}}");
    let peak = 5.0 * 0.04 / (4.0 * 0.55_f32.powi(4) * 0.96);
    check_light(
        &squarely(&project, "it: {model: m.dae}", &sun, ""),
        (20, 20),
        Vec3::from([255, 128, 128].map(linear)) * peak,
        1.0,
    );
}

#[test]
fn a_cube_map_shows_the_face_that_the_view_is_mirrored_to() {
    let project =
        slab(r#"Type="EnvironmentMapReflect""#, r#"<Diffuse File="black.png"/><CubeMap File="sky.png" Type="Cube"/>"#);
    for (number, face) in (0..).zip(["pos_x", "neg_x", "pos_y", "neg_y", "pos_z", "neg_z"]) {
        project
            .write(&format!("scenarios/sky_{face}.png"), png(64, 64, |x, y| [40 * number, 4 * x as u8, 4 * y as u8]));
    }
    // 60° from +Z is 30° short of the next face's middle, which is this far across that face.
    let off = 128.0 * 30_f32.to_radians().tan();
    for (rotation, expected) in [
        ([0, 0, 0], [160.0, 126.0, 126.0]),
        ([0, 30, 0], [0.0, 126.0 - off, 126.0]),
        ([0, -30, 0], [40.0, 126.0 + off, 126.0]),
        ([-30, 0, 0], [80.0, 126.0, 126.0 + off]),
        ([30, 0, 0], [120.0, 126.0, 126.0 - off]),
    ] {
        let pixel = squarely(&project, &format!("it: {{model: m.dae, rotation: {rotation:?}}}"), DARK, "")[(20, 20)];
        pixel.0.into_iter().zip(expected).for_each(|(actual, expected)| check_near(actual.into(), expected, 1.0));
    }
}

#[test]
fn a_refraction_map_shifts_the_frame_by_its_value_in_pixels_of_a_screen_600_high() {
    let post = "post: {shape: {quad: [0.1, 9]}, position: [0, 0, -2], material: {color: [1, 1, 1], unlit: true}}";
    let refraction = r#"<Diffuse File="white.png"/><Refraction File="aside.png"/>"#;
    // 117.07 of 600 are 8 of our 41. A mask of black leaves all in place.
    for (mask, x) in [("", 28), (r#"<Specular File="white.png"/>"#, 28), (r#"<Specular File="black.png"/>"#, 20)] {
        let project = slab(r#"Type="Modulative" Value="117.07""#, &format!("{refraction}{mask}"));
        let frame = squarely(&project, &format!("it: {{model: m.dae}}, {post}"), DARK, "");
        assert_eq!(Vec::from_iter((0..41).filter(|&x| frame[(x, 20)][0] > 50)), [x], "{mask}");
    }
}

#[test]
fn level_water_dims_and_tints_what_is_behind_it() {
    let project = slab(r#"Type="Water" Value="30""#, r#"<Refraction File="flat.png"/><Specular File="aside.png"/>"#);
    let wall = "wall: {shape: {quad: [9, 9]}, position: [0, 0, -2], material: {color: [0.6, 0.6, 0.6], unlit: true}}";
    let pixel = squarely(&project, &format!("it: {{model: m.dae}}, {wall}"), DARK, "")[(20, 20)];
    pixel
        .0
        .into_iter()
        .zip([102.0, 51.0, 51.0])
        .for_each(|(actual, expected)| check_near(actual.into(), expected, 1.0));
}
