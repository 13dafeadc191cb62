//! Scripted passes in a scene: blending, tests, lights, shadows, instancing, a scenario's keys and verdicts.

use super::*;

const BEHIND: Vec3 = Vec3::new(0.7, 0.4, 0.6);
const OVER_BEHIND: &str = "background: [0.7, 0.4, 0.6], ambient: [1, 1, 1], lights: {}";

#[test]
fn every_blend_factor_works_on_either_side_of_a_second_pass() {
    let (source, dest) = (linear(rgb(0.3, 0.6, 0.5)), linear(rgb(0.6, 0.2, 0.7)));
    let plain = [
        ("src_colour", source),
        ("dest_colour", dest),
        ("src_alpha", Vec3::splat(0.25)),
        ("dest_alpha", Vec3::splat(0.6)),
    ];
    let mut factors = vec![("one".to_owned(), Vec3::ONE), ("zero".to_owned(), Vec3::ZERO)];
    factors
        .extend(plain.iter().flat_map(|(word, it)| [(word.to_string(), *it), (format!("one_minus_{word}"), 1.0 - it)]));
    let pairs = factors.iter().zip(factors.iter().cycle().skip(3));
    let mut cases: Vec<_> = pairs.map(|(a, b)| (format!("{} {}", a.0, b.0), a.1 * source + b.1 * dest)).collect();
    let shortcuts = [
        ("add", source + dest),
        ("modulate", source * dest),
        ("alpha_blend", dest.lerp(source, 0.25)),
        ("colour_blend", source * source + (1.0 - source) * dest),
        ("add scene_blend_op subtract", source - dest),
        ("add scene_blend_op reverse_subtract", dest - source),
        ("add scene_blend_op min", source.min(dest)),
        ("add scene_blend_op max", source.max(dest)),
        ("add colour_write off", dest),
        ("add depth_func less", dest),
    ];
    cases.extend(shortcuts.map(|(words, light)| (words.to_owned(), light)));
    let passes = |case: &(String, _)| {
        format!("diffuse 0.6 0.2 0.7 0.6 }} pass {{ diffuse 0.3 0.6 0.5 0.25 scene_blend {}", case.0)
    };
    Row::of(&cases.iter().map(passes).collect::<Vec<_>>()).check(cases.iter().map(|case| srgb(case.1)));
}

#[test]
fn alpha_rejection_compares_with_its_level() {
    let cases = [
        ("greater_equal 128", true),
        ("greater_equal 129.0", false),
        ("greater 128", false),
        ("greater 127", true),
        ("less 128", false),
        ("less_equal 128", true),
        ("equal 128", true),
        ("not_equal 128", false),
        ("always_fail", false),
        ("always_pass", true),
    ];
    let passes = cases.map(|case| format!("alpha_rejection {} texture_unit {{ texture t.png }}", case.0));
    let row = Row::of(&passes).image("t.png", 1, |_, _| [255, 255, 255, 128]).with(OVER_BEHIND);
    row.check(cases.map(|(_, shows)| if shows { Vec3::ONE } else { BEHIND }));
}

#[test]
fn culling_and_depth_follow_the_script() {
    let mut row = Row::of(&["", "cull_hardware anticlockwise", "cull_hardware none"]).with(OVER_BEHIND);
    row.check([Vec3::ONE, BEHIND, Vec3::ONE]);
    row.entity = "rotation: [180, 0, 0],".to_owned();
    row.check([BEHIND, Vec3::ONE, Vec3::ONE]);
    row.entity = "scale: [1, -1, 1],".to_owned();
    row.check([Vec3::ONE, BEHIND, Vec3::ONE]);

    let wall = |z: i32, keys| format!("wall: {{shape: {{quad: [9, 9]}}, position: [0, 0, {z}], material: {{{keys}}}}}");
    let mut row = Row::of(&["", "depth_check off", "depth_write off"]);
    row.others = wall(1, "color: [1, 0, 0]");
    row.check([Vec3::X, Vec3::ONE, Vec3::X]);
    // Its centre is the nearest, so it is drawn last, but the tiles are in front of its upper half.
    row.others = "wall: {shape: {quad: [9, 9]}, position: [1, -1, 0.5], rotation: [-45, 0, 0], material: {color: [1, 0, 0], transparency: blend}}".to_owned();
    row.check([Vec3::ONE, Vec3::X, Vec3::X]);
}

#[test]
fn faces_that_blend_are_drawn_far_to_near_within_a_submesh() {
    let row = Row::of(&["diffuse 1 1 1 0.5 scene_blend alpha_blend"])
        .with("background: [0, 0, 0], ambient: [1, 1, 1], lights: {}");
    let corners = [1, 0].map(|z| {
        [(-1, -1), (3, -1), (-1, 3)].map(|(x, y)| format!(r#"<vertex><position x="{x}" y="{y}" z="{z}"/></vertex>"#))
    });
    let near_then_far = format!(
        r#"<mesh><submeshes><submesh material="m0" usesharedvertices="false"><faces count="2"><face v1="0" v2="1" v3="2"/><face v1="3" v2="4" v3="5"/></faces>
        <geometry vertexcount="6"><vertexbuffer positions="true">{}</vertexbuffer></geometry></submesh></submeshes></mesh>"#,
        corners.concat().concat()
    );
    row.project.write(MESH, near_then_far);
    row.check([srgb(Vec3::splat(0.75))]);
    row.project.edit(SCRIPT, "alpha_blend", "alpha_blend transparent_sorting off");
    row.check([srgb(Vec3::splat(0.5))]);
}

#[test]
fn a_script_is_lit_and_shadowed_as_any_matte_surface_is() {
    let (color, pass) = (rgb(0.8, 0.5, 0.3), "technique { pass { diffuse 0.8 0.5 0.3");
    let script = format!(
        "material m0 {{ {pass} }} }} }}  material m1 : m0 {{ }}  material m2 : m0 {{ receive_shadows off }}
        material m3 {{ {pass} lighting off }} }} }}  material m4 {{ {pass} scene_blend alpha_blend }} }} }}
        material m5 {{ {pass} emissive 0.5 0.5 0 texture_unit {{ colour_op_ex modulate src_current src_manual 1 0.5 1 }} }} }} }}"
    );
    let sun = "ambient: [0.3, 0.3, 0.3], lights: {sun: {type: directional, direction: [0, -1, -1], intensity: 0.8}}";
    let mut row =
        Row::scripted(7, &(script + "material m6 { technique { pass { alpha_rejection always_fail } } }")).with(sun);
    // The same mesh, above the view, shades all tiles but the first. The last shows an ordinary surface in its place.
    row.others = "roof: {model: m.mesh.xml, position: [1, 2, 2]}, block: {shape: {quad: [1, 1]}, position: [5, 2, 2]},
        plain: {shape: {quad: [1, 0.2]}, position: [0, 0.4, 0.01], casts_shadow: false, material: {color: [0.8, 0.5, 0.3]}}".to_owned();
    let frame = row.frame();
    let (lit, ambient) = (Vec3::from(frame[(4, 0)].0.map(f32::from)) / 255.0, linear(Vec3::splat(0.3)));
    // Half the light's strength at 45°, give or take the surface's faint highlight.
    assert!((linear(lit) - linear(color) * (ambient + 0.8 * 0.5_f32.sqrt())).abs().max_element() < 0.02);
    let glowing = srgb(linear(color * rgb(1.0, 0.5, 1.0)) * ambient + linear(rgb(0.5, 0.25, 0.0)));
    let shaded = srgb(linear(color) * ambient);
    for (tile, expected) in (0..).zip([lit, shaded, lit, color, shaded, glowing]) {
        check_pixel(&frame, [8 * tile + 4, 4], expected);
    }
}

#[test]
fn each_key_of_a_scenario_replaces_its_one_value() {
    let own = rgb(0.8, 0.6, 0.4) * rgb(1.0, 0.8, 0.6);
    let over = |color, alpha| srgb(linear(BEHIND).lerp(linear(color), alpha));
    let cases = [
        ("color: [0.5, 1, 0.5]", rgb(0.5, 0.8, 0.3)),
        ("player_color: [1, 0, 0]", own),
        ("player_color: [1, 0, 0.5], player_mask: white.png", own * rgb(1.0, 0.0, 0.5)),
        ("modulation: [0.5, 1, 0.25]", own * rgb(0.5, 1.0, 0.25)),
        ("modulation: [0.1, 0.3, 0.5], mod2: true", 2.0 * (own + rgb(0.1, 0.3, 0.5)) - 1.0),
        ("modulation: [1, 1, 1, 0.9]", over(own, 0.9 * 0.6)),
        ("modulation: [1, 1, 1, 0.9], transparency: opaque", own),
        ("transparency: blend", over(own, 0.6)),
        ("transparency: additive", srgb(linear(BEHIND) + 0.6 * linear(own))),
        ("transparency: multiply", srgb(linear(BEHIND) * Vec3::ONE.lerp(linear(own), 0.6))),
        ("transparency: test", BEHIND),
        ("alpha_cutoff: 0.7", BEHIND),
        ("emissive: [0.5, 0.5, 0]", srgb(linear(own) + linear(rgb(0.5, 0.4, 0.0)))),
        (
            "occlusion_map: t.png, emissive_map: t.png, emissive: [0, 0, 1]",
            srgb(linear(own) + linear(rgb(0.0, 0.0, 0.6))),
        ),
    ];
    let mut row =
        Row::of(&["diffuse 0.8 0.6 0.4 alpha_rejection greater 100 texture_unit { texture t.png }"]).with(OVER_BEHIND);
    row = row.image("t.png", 1, |_, _| [255, 204, 153, 153]);
    let entity = |(n, case): (usize, &(&str, _))| {
        format!("e{n}: {{model: m.mesh.xml, position: [{}, 0, 0], material: {{{}}}}},", n + 1, case.0)
    };
    (row.others, row.tiles) = (cases.iter().enumerate().map(entity).collect(), cases.len() + 1);
    row.check([own].into_iter().chain(cases.map(|case| case.1)));
}

#[test]
fn four_samples_smooth_an_edge_and_let_alpha_cover_a_share() {
    let black = "background: [0, 0, 0], ambient: [1, 1, 1], lights: {}";
    let mut row = Row { camera: "samples: 4,", ..Row::of(&["", "diffuse 1 1 1 0.5 alpha_to_coverage on"]).with(black) };
    row.entity = "position: [0.0625, 0, 0],".to_owned();
    let frame = row.frame();
    for (x, share) in [(0, 0.5), (4, 1.0), (12, 0.5)] {
        check_pixel(&frame, [x, 4], srgb(Vec3::splat(share)));
    }
}

#[test]
fn instances_share_their_calls_and_a_changed_script_is_blamed_at_the_draw_stage() {
    let mut row = Row::of(&["diffuse 0.5 0.5 0.5 } pass { scene_blend add diffuse 0.3 0 0"]);
    row.project.write("scenarios/other.mesh.xml", mesh([("other".to_owned(), [3.0, 0.0])]));
    row.project.write("scenarios/other.material", "material other { technique { pass { diffuse 0 1 0 } } }");
    row.others = "b: {model: m.mesh.xml, position: [1, 0, 0]}, c: {model: m.mesh.xml, position: [2, 0, 0]}, d: {model: other.mesh.xml}".to_owned();
    row.tiles = 4;
    row.message(0);
    row.project.simtest("accept", 0);
    let golden: Value = serde_json::from_str(&row.project.read("goldens/case/golden.json")).unwrap();
    assert!(golden.to_string().contains(r#""draw_calls":3"#), "{golden}");

    row.project.edit(
        "scenarios/other.material",
        "0 1 0",
        "0 1 0 texture_unit { colour_op_ex subtract src_texture src_current }",
    );
    let verdict = row.project.verdict("run", 1);
    assert_eq!((cause(&verdict), &verdict["changed_inputs"]), (json!(["draw", 0, ["d"]]), &json!(["other.material"])));
    check_says(
        &row.project.simtest("run", 1).stdout,
        &["pass 0 unit 0 colour_op_ex", "subtract src_texture src_current"],
    );
}
