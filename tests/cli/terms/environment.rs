//! Light from all round, and what a camera makes of it.

use std::f32::consts::{PI, TAU};

use super::*;

/// `light` is given each direction.
fn hdr(width: u32, light: impl Fn(Vec3) -> Vec3) -> Vec<u8> {
    let image = image::Rgb32FImage::from_fn(width, width / 2, |x, y| {
        let (bearing, down) = (TAU * (x as f32 + 0.5) / width as f32 - PI, TAU * (y as f32 + 0.5) / width as f32);
        light(Vec3::new(down.sin() * bearing.cos(), down.cos(), down.sin() * bearing.sin())).to_array().into()
    });
    let mut file = std::io::Cursor::new(Vec::new());
    image.write_to(&mut file, image::ImageFormat::Hdr).unwrap();
    file.into_inner()
}

fn ball(project: &Project, material: &str, environment: &str) -> RgbImage {
    let ball = format!("ball: {{shape: {{sphere: 2}}, material: {{color: [1, 1, 1], {material}}}}}");
    squarely(project, &ball, &format!("environment: {{image: sky.hdr, visible: true, {environment}}}"), "")
}

fn under(light: impl Fn(Vec3) -> Vec3) -> Project {
    let project = Project::new();
    project.write("scenarios/sky.hdr", hdr(256, light));
    project
}

/// The pixels well within the ball, each with its normal.
fn normals() -> impl Iterator<Item = ((u32, u32), Vec3)> {
    let pixels = (0..41 * 41).map(|n| (n % 41, n / 41)).map(|(x, y)| ((x, y), place_of(x, y) / 2.0));
    pixels
        .filter(|(_, flat)| flat.length() < 0.9)
        .map(|(pixel, flat)| (pixel, flat.with_z((1.0 - flat.length_squared()).sqrt())))
}

#[test]
fn in_a_white_furnace_no_term_makes_energy_and_white_ones_vanish() {
    let project = under(|_| Vec3::splat(0.5));
    let lossless = [
        "roughness: 1",
        "roughness: 0",
        "metallic: 1, roughness: 0.1",
        "metallic: 1, roughness: 1",
        "metallic: 0.5, roughness: 0.5",
        "roughness: 0.4, ior: 3, specular: 0.7",
        "roughness: 0.6, clearcoat: 1, clearcoat_roughness: 0.3",
        "sheen_color: [1, 1, 1], sheen_roughness: 0.05",
        "sheen_color: [1, 1, 1], sheen_roughness: 0.9",
        "metallic: 1, roughness: 0.3, anisotropy: 1",
        "roughness: 0.4, transmission: 1, thickness: 1, dispersion: 3",
    ];
    let coloured = [
        "roughness: 0.3, specular_color: [1, 0.2, 0], ior: 2",
        "roughness: 0.2, iridescence: 1, iridescence_ior: 2",
        "metallic: 1, roughness: 0.2, iridescence: 1",
        "metallic: 0.3, roughness: 0.3, clearcoat: 1, sheen_color: [1, 0.5, 1], iridescence: 1, anisotropy: 0.5, transmission: 0.5",
    ];
    for (keys, is_lossless) in lossless.map(|keys| (keys, true)).into_iter().chain(coloured.map(|keys| (keys, false))) {
        let levels = Vec::from_iter(ball(&project, keys, "").as_raw().iter().map(|&own| f32::from(own)));
        assert!(most(levels.iter().copied()) <= level(0.5) + 1.0, "{keys}");
        assert!(!is_lossless || least(levels) >= level(0.5) - 1.0, "{keys}");
    }
}

#[test]
fn a_mirror_shows_each_direction_and_a_matte_ball_its_cosine_mean() {
    let project = under(|direction| 0.5 + 0.4 * direction);
    let mirror = ball(&project, "metallic: 1, roughness: 0", "rotation: 90");
    let chalk = ball(&project, "specular: 0", "intensity: 0.5");
    for (pixel, normal) in normals() {
        let seen = Quat::from_rotation_y(-PI / 2.0) * (2.0 * normal.z * normal - Vec3::Z);
        check_light(&mirror, pixel, 0.5 + 0.4 * seen, 2.5);
        check_light(&chalk, pixel, 0.5 * (0.5 + 0.4 * normal * 2.0 / 3.0), 1.5);
    }
    check_light(&chalk, (0, 0), 0.5 * (0.5 - 0.4 * Vec3::Z), 1.5);
}

#[test]
fn a_small_sun_lights_by_lamberts_law() {
    let (sun, radius) = (Vec3::new(0.6, 0.48, 0.64), 0.06_f32);
    let project = Project::new();
    project.write(
        "scenarios/sky.hdr",
        hdr(1024, |direction| Vec3::splat(if direction.distance(sun) < radius { 192.0 } else { 0.0 })),
    );
    let chalk = ball(&project, "specular: 0", "");
    for (pixel, normal) in normals().filter(|(_, normal)| normal.dot(sun) > 0.2) {
        check_light(&chalk, pixel, Vec3::splat(192.0 * radius * radius * normal.dot(sun)), 4.0);
    }
}

#[test]
fn a_rough_non_metal_mirrors_the_integral_of_its_lobe() {
    let wall = "wall: {shape: {quad: [5, 5]}, material: {color: [0, 0, 0], roughness: 0.5}}";
    let frame = squarely(&under(|_| Vec3::splat(8.0)), wall, "environment: sky.hdr", "");
    let rings = (0..2000).map(|n| {
        let (angle, a2) = (PI / 2.0 * (n as f32 + 0.5) / 2000.0, 0.0625);
        let (n_l, n_h) = (angle.cos(), (angle / 2.0).cos());
        let lobe =
            a2 / (PI * (n_h * n_h * (a2 - 1.0) + 1.0).powi(2)) / (2.0 * (n_l + (a2 + (1.0 - a2) * n_l * n_l).sqrt()));
        (0.04 + 0.96 * (1.0 - n_h).powi(5)) * lobe * n_l * TAU * angle.sin() * PI / 4000.0
    });
    check_light(&frame, (20, 20), Vec3::splat(8.0 * rings.sum::<f32>()), 1.5);
}

/// As the Khronos specification has it.
fn pbr_neutral(light: Vec3) -> Vec3 {
    let darkest = light.min_element();
    let color = light - if darkest <= 0.08 { darkest - darkest * darkest / 0.16 } else { 0.04 };
    let peak = color.max_element();
    if peak <= 0.76 {
        return color;
    }
    let new_peak = 1.0 - 0.24 * 0.24 / (peak + 1.0 - 2.0 * 0.76);
    let kept = 1.0 / (0.15 * (peak - new_peak) + 1.0);
    color * new_peak / peak * kept + new_peak * (1.0 - kept)
}

#[test]
fn a_camera_exposes_and_then_maps_tones() {
    let (project, color) = (Project::new(), Vec3::from([255, 153, 51].map(linear)));
    let wall = "wall: {shape: {quad: [5, 5]}, material: {color: [1, 0.6, 0.2], unlit: true}}";
    for exposure in [0.1, 0.7, 3.0, 40.0] {
        for (keys, expected) in [("", color * exposure), (", tone_mapping: neutral", pbr_neutral(color * exposure))] {
            for samples in [1, 4] {
                let camera = format!("exposure: {exposure}, samples: {samples}{keys}");
                check_light(&squarely(&project, wall, DARK, &camera), (20, 20), expected, 0.6);
            }
        }
    }
}

#[test]
fn a_frame_that_is_mostly_clipped_gets_a_warning() {
    for (light, camera, fault) in [
        ("intensity: 9000", "", Some("is mostly clipped to white")),
        ("intensity: 9000", "exposure: 0.1, tone_mapping: neutral, ", Some("is mostly clipped to white")),
        ("intensity: 12", "exposure: 0.001, ", Some("is mostly black")),
        ("intensity: 0", "", Some("is mostly black")),
        ("intensity: 9000", "exposure: 0.001, ", None),
    ] {
        let yaml =
            SMALL.replace("intensity: 12", light).replace("size:", &format!("{camera}size:")) + "ambient: [0, 0, 0]";
        let said = Project::new().case(yaml).simtest("accept", 0).stderr;
        assert!(fault.map_or(said.is_empty(), |fault| said.contains(fault)), "{said}");
    }
}

#[test]
fn an_environment_that_cannot_be_read_is_an_error_at_its_line() {
    let project = Project::new();
    let sky = hdr(16, |_| Vec3::ONE);
    project.write("scenarios/cut.hdr", &sky[..sky.len() - 20]);
    for (file, cause) in [("cut.hdr", "the image is damaged"), ("nuetral", "`neutral` is an environment")] {
        project.case(format!("environment: {file}\n{SMALL}")).simtest("run", 2).says("case.yaml:1:14").says(cause);
    }
}

#[test]
fn an_hdr_file_may_have_either_signature() {
    let usual = std::fs::read("scenarios/assets/dusk.hdr").unwrap();
    let other = [b"#?RGBE", usual.strip_prefix(b"#?RADIANCE").unwrap()].concat();
    let [usual, other] = [usual, other].map(|file| {
        let project = Project::new();
        project.write("scenarios/sky.hdr", file);
        squarely(&project, "it: {shape: {sphere: 1}}", "environment: sky.hdr", "")
    });
    assert_eq!(usual, other);
}
