//! Transparency, tints and textures against arithmetic.

use image::{ImageFormat, RgbImage};

use crate::support::glb::Surface;
use crate::support::*;

/// Looks squarely at a square of side 4 about the origin, in 8 × 8 pixels.
const CAMERA: &str = "position: [0, 0, 9], look_at: [0, 0, 0], orthographic: 4, size: [8, 8]";

fn view(project: &Project, entities: &str, keys: &str) -> RgbImage {
    let yaml = format!(
        "{{steps: 0, background: [0, 0, 0], entities: {{{entities}}}, cameras: {{main: {{{CAMERA}}}}}, {keys}}}"
    );
    project.record(yaml).frame("main-0000")
}

fn pane(name: &str, z: f32, material: &str) -> String {
    format!("{name}: {{shape: {{quad: [4, 4]}}, position: [0, 0, {z}], material: {{{material}}}}},")
}

fn middle(entities: &str) -> [u8; 3] {
    view(&Project::new(), entities, "")[(4, 4)].0
}

#[track_caller]
fn check_light(pixel: [u8; 3], light: [f32; 3]) {
    assert!(
        (0..3).all(|n| (f32::from(pixel[n]) - level(light[n])).abs() <= 1.0),
        "{pixel:?}, expected {:?}",
        light.map(level)
    );
}

fn linear(srgb: f32) -> f32 {
    ((srgb + 0.055) / 1.055).powf(2.4)
}

#[test]
fn each_mode_treats_alpha_its_own_way() {
    let (at, beyond) = (207.0 / 255.0, 208.0 / 255.0);
    let cases = [
        ("0", 0.0, 1.0),
        ("1", 0.49, 0.0),
        ("mask", 0.5, 1.0),
        ("2", 0.3, 0.3),
        ("3", 0.6, 0.6),
        ("4", at, 0.0),
        ("4", beyond, 1.0),
        ("water", 0.4, 0.4),
        ("6", at, 0.0),
        ("6", beyond, beyond),
        ("7", 0.3, 1.0),
    ];
    let wall = pane("wall", -1.0, "unlit: true, color: [0, 0, 1]");
    let over_wall = |mode: &str, alpha: f32| {
        middle(&(pane("a", 0.0, &format!("unlit: true, color: [1, 0, 0, {alpha}], transparency: {mode}")) + &wall))
    };
    for (mode, alpha, shown) in cases {
        check_light(over_wall(mode, alpha), [shown, 0.0, 1.0 - shown]);
    }
    check_light(over_wall("additive", 0.25), [0.25, 0.0, 1.0]);
}

#[test]
fn multiplying_darkens_what_is_behind_and_doubled_mid_grey_does_not_show() {
    let wall = pane("wall", -1.0, "unlit: true, color: [0.5, 0.5, 0.5]");
    let over_wall = |mode: &str, alpha: f32| {
        let material = format!("unlit: true, color: [1, 0.5, 0.25, {alpha}], transparency: {mode}");
        middle(&(pane("a", 0.0, &material) + &wall))
    };
    let [own, doubled] = [[1.0, 0.5, 0.25], [2.0, 1.0, 0.5]].map(|srgb| srgb.map(linear));
    check_light(over_wall("multiply", 1.0), own.map(|own| own * linear(0.5)));
    check_light(over_wall("multiply", 0.5), own.map(|own| (0.5 + 0.5 * own) * linear(0.5)));
    check_light(over_wall("multiply_2x", 1.0), doubled.map(|own| own * linear(0.5)));
}

#[test]
fn blending_goes_far_to_near_and_ties_go_by_name() {
    let glass = |name, z, rgb: &str| pane(name, z, &format!("unlit: true, transparency: 2, color: [{rgb}, 0.5]"));
    check_light(
        middle(&[glass("a", 1.0, "1, 0, 0"), glass("b", -1.0, "0, 1, 0"), glass("c", 0.0, "0, 0, 1")].concat()),
        [0.5, 0.125, 0.25],
    );
    check_light(middle(&[glass("b", 0.0, "1, 0, 0"), glass("a", 0.0, "0, 1, 0")].concat()), [0.5, 0.25, 0.0]);
}

#[test]
fn only_modes_3_and_6_hide_what_blends_behind_them_later() {
    for (mode, shows) in [(2, true), (3, false), (6, false)] {
        // Its centre is the farther, so it is drawn first, but at the left edge it is in front.
        let slanted = format!(
            "a: {{shape: {{quad: [9, 9]}}, position: [0, 0, -0.5], rotation: [0, 45, 0], material: {{unlit: true, color: [1, 0, 0, 0.9], transparency: {mode}}}}},"
        );
        let frame = view(
            &Project::new(),
            &(slanted + &pane("b", 0.0, "unlit: true, transparency: 2, color: [0, 1, 0, 0.5]")),
            "",
        );
        assert_eq!([frame[(0, 4)][1] > 0, frame[(7, 4)][1] > 0], [shows, true], "mode {mode}");
    }
}

#[test]
fn the_water_line_splits_the_sort_from_either_side() {
    for up in [1, -1] {
        let sheet = |name: &str, y: i32, x: i32, rgb: &str, mode: u8| {
            format!(
                "{name}: {{shape: {{quad: [99, 99]}}, position: [{x}, {y}, 0], rotation: [-90, 0, 0],
                material: {{unlit: true, double_sided: true, color: [{rgb}, 0.5], transparency: {mode}}}}},"
            )
        };
        // By the distance of their centres, the order would be just the opposite.
        let entities = [
            sheet("near", up, 40, "1, 0, 0", 2),
            sheet("water", 0, 20, "0, 1, 0", 5),
            sheet("beyond", -up, 0, "0, 0, 1", 2),
        ]
        .concat();
        let camera = format!("main: {{position: [0, {}, 1], look_at: [0, 0, 0], size: [3, 3]}}", 4 * up);
        let frame =
            record(format!("{{steps: 0, background: [0, 0, 0], entities: {{{entities}}}, cameras: {{{camera}}}}}"))
                .frame("main-0000");
        check_light(frame[(1, 1)].0, [0.5, 0.25, 0.125]);
    }
}

#[test]
fn what_blends_is_lit_and_casts_no_shadow() {
    let keys = "ambient: [0, 0, 0], lights: {sun: {type: directional, direction: [0, 0, -1], intensity: 0.5}}";
    let wall = pane("wall", 0.0, "color: [1, 1, 1]");
    let alone = view(&Project::new(), &wall, keys)[(4, 4)][0];
    let veiled =
        view(&Project::new(), &(pane("veil", 1.0, "color: [1, 1, 1, 0.3], transparency: 2") + &wall), keys)[(4, 4)][0];
    check_near(veiled.into(), alone.into(), 1.0);
}

#[test]
fn tints_and_emission_follow_their_arithmetic() {
    let project = Project::new();
    project.write("scenarios/half.png", png(2, 1, |x, _| [255 * x as u8; 3]));
    let sides = |material: &str| {
        let frame = view(
            &project,
            &pane("a", 0.0, &format!("{material}, sampling: {{filter: nearest}}")),
            "ambient: [1, 1, 1], lights: {}",
        );
        [frame[(0, 4)].0, frame[(7, 4)].0]
    };
    assert_eq!(sides("color: [1, 1, 1], player_color: [1, 0.2, 0], player_mask: half.png"), [[255; 3], [255, 51, 0]]);
    assert_eq!(sides("color: [1, 1, 1], occlusion_map: half.png"), [[0; 3], [255; 3]]);
    assert_eq!(sides("color: [0, 0, 0], emissive: [0, 0.4, 1], emissive_map: half.png"), [[0; 3], [0, 102, 255]]);
    check_light(
        sides("color: [0, 0, 0], emissive: [0.2, 0, 0], emissive_strength: 4")[0],
        [4.0 * linear(0.2), 0.0, 0.0],
    );
    check_light(sides("color: [0.6, 1, 1], modulation: [0.5, 1, 0]")[0], [linear(0.6) * linear(0.5), 1.0, 0.0]);
    // 2 × (colour + modulation) − 1, in sRGB.
    assert_eq!(sides("color: [0.4, 0.4, 0.4], modulation: [0.5, 0.2, 0.9], mod2: true")[0], [204, 51, 255]);
}

#[test]
fn a_normal_map_turns_the_surface_right_for_red_and_up_for_green() {
    let project = Project::new();
    let lit = |texel: [u8; 3], direction: &str, scale: &str| {
        project.write("scenarios/n.png", png(1, 1, |_, _| texel));
        let wall = format!(
            "a: {{shape: {{quad: [4, 4]}}, scale: {scale}, material: {{color: [1, 1, 1], normal_map: n.png}}}}"
        );
        view(
            &project,
            &wall,
            &format!(
                "ambient: [0, 0, 0], lights: {{sun: {{type: directional, direction: {direction}, intensity: 0.5}}}}"
            ),
        )[(4, 4)][0]
    };
    // Each normal is 45° over, so it faces one light squarely and the opposite one not at all.
    for (texel, scale, facing, away) in [
        ([218, 128, 218], "1", "[-1, 0, -1]", "[1, 0, -1]"),
        ([128, 218, 218], "1", "[0, -1, -1]", "[0, 1, -1]"),
        ([218, 128, 218], "[-1, 1, 1]", "[1, 0, -1]", "[-1, 0, -1]"),
        ([128, 218, 218], "[-1, 1, 1]", "[0, -1, -1]", "[0, 1, -1]"),
    ] {
        check_near(lit(texel, facing, scale).into(), level(0.5), 2.0);
        assert!(lit(texel, away, scale) < 8);
    }
}

#[test]
fn every_image_format_gives_its_pixels() {
    let (project, picture) =
        (Project::new(), RgbImage::from_fn(4, 4, |x, y| [255 * u8::from(x < 2), 255 * u8::from(y < 2), 0].into()));
    let encoded = [ImageFormat::Bmp, ImageFormat::Tga, ImageFormat::WebP].map(|format| {
        let mut file = std::io::Cursor::new(Vec::new());
        picture.write_to(&mut file, format).unwrap();
        file.into_inner()
    });
    // Four DXT1 blocks, each of one colour in 5:6:5 bits.
    let mut words = [0_u32; 40];
    words[..5].copy_from_slice(&[u32::from_le_bytes(*b"DDS "), 124, 0x1007, 8, 8]);
    words[19..22].copy_from_slice(&[32, 4, u32::from_le_bytes(*b"DXT1")]);
    (words[27], words[32], words[34], words[36]) = (0x1000, 0xffe0, 0x07e0, 0xf800);
    for file in encoded.into_iter().chain([words.map(u32::to_le_bytes).concat()]) {
        project.write("scenarios/image", file);
        let frame = view(&project, &pane("a", 0.0, "unlit: true, texture: image, sampling: {filter: nearest}"), "");
        assert_eq!(
            [(1, 1), (6, 1), (1, 6), (6, 6)].map(|at| frame[at].0),
            [[255, 255, 0], [0, 255, 0], [255, 0, 0], [0; 3]]
        );
    }
}

#[test]
fn sampling_moves_wraps_and_filters_a_texture() {
    let project = Project::new();
    project.write("scenarios/half.png", png(2, 1, |x, _| [255 * x as u8; 3]));
    let row = |sampling: &str| {
        let frame = view(
            &project,
            &pane("a", 0.0, &format!("unlit: true, texture: half.png, sampling: {{filter: nearest, {sampling}}}")),
            "",
        );
        (0..8)
            .map(|x| match frame[(x, 4)][0] {
                0 => '.',
                255 => '#',
                _ => '+',
            })
            .collect::<String>()
    };
    assert_eq!(row("scale: [2, 1]"), "..##..##");
    assert_eq!(row("scale: [2, 1], wrap: mirror"), "..####..");
    assert_eq!(row("scale: [2, 1], wrap: clamp"), "..######");
    assert_eq!(row("offset: [0.25, 0]"), "..####..");
    assert_eq!(row("rotation: 180"), "####....");
    assert_eq!(row("scale: [34, 1]"), "++++++++");
    assert_eq!(row("scale: [34, 1], mipmaps: false"), "..##..##");
}

#[test]
fn a_gltf_material_takes_vertex_colours_a_second_uv_set_a_transform_and_alpha() {
    let square = Surface::default()
        .quad([[-2.0, -2.0], [2.0, -2.0], [2.0, 2.0], [-2.0, 2.0]].map(|[x, y]| Vec3::new(x, y, 0.0)));
    let mut glb = model_of(square, [1.0; 3], Some(&png(2, 1, |x, _| [255 * x as u8; 3])));
    let (colors, uvs) = (glb.floats(&[[1.0, 0.5, 0.0, 0.5]; 6]), glb.floats(&[[0.25, 0.5]; 6]));
    let attributes = &mut glb.json["meshes"][0]["primitives"][0]["attributes"];
    (attributes["COLOR_0"], attributes["TEXCOORD_1"]) = (colors.into(), uvs.into());
    let material = &mut glb.json["materials"][0];
    material["alphaMode"] = json!("BLEND");
    material["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
        json!({"KHR_texture_transform": {"texCoord": 1, "offset": [0.5, 0]}});
    let frame = view(
        Project::new().write("scenarios/m.glb", glb.finish()),
        "a: {model: m.glb}",
        "ambient: [1, 1, 1], lights: {}",
    );
    frame.pixels().for_each(|pixel| check_light(pixel.0, [0.5, 0.25, 0.0]));
}

#[test]
fn set_material_shows_from_the_next_step_and_keeps_the_other_values() {
    let recording = record(format!(
        "{{steps: 3, entities: {{{}}}, cameras: {{main: {{{CAMERA}, frames: [1, 2, 3]}}}}, timeline: [
          {{at: 2, set_material: {{entity: a, material: {{modulation: [0, 1, 1]}}}}}},
          {{at: 1, set_material: {{entity: a, material: {{color: [1, 1, 0]}}}}}}]}}",
        pane("a", 0.0, "unlit: true, color: [1, 0, 0]")
    ));
    assert_eq!(
        [1, 2, 3].map(|step| recording.frame(&format!("main-000{step}"))[(4, 4)].0),
        [[255, 0, 0], [255, 255, 0], [0, 255, 0]]
    );
}

#[test]
fn four_samples_give_a_half_covered_pixel_half_the_light() {
    let edge = "a: {shape: {quad: [4, 4]}, position: [2.25, 0, 0], material: {unlit: true, color: [1, 1, 1]}}";
    let yaml = format!(
        "{{steps: 0, background: [0, 0, 0], entities: {{{edge}}}, cameras: {{main: {{{CAMERA}, samples: 4}}}}}}"
    );
    let frame = record(yaml).frame("main-0000");
    assert_eq!([3, 4, 5].map(|x| frame[(x, 4)][0]), [0, 188, 255]);
}
