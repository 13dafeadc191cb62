//! Texture units: how they combine, and where and when they read.

use super::*;

const TEXEL: [u8; 4] = [200, 90, 40, 150];
const DIFFUSE: Vec4 = Vec4::new(0.5, 0.8, 0.3, 0.25);
const CURRENT: Vec4 = Vec4::new(0.3, 0.6, 0.7, 0.4);

/// A pass whose units so far give `CURRENT`.
const START: &str = "diffuse 0.5 0.8 0.3 0.25
    texture_unit { colour_op_ex source1 src_manual src_current 0.3 0.6 0.7 alpha_op_ex source1 src_manual src_current 0.4 }";

/// With the current colour as the first source, and the texture as the second. The last number is for one channel.
fn operations() -> Vec<(&'static str, Vec4)> {
    let (a, b) = (CURRENT, texel(TEXEL));
    let blend = |share: Vec4| share * a + (1.0 - share) * b;
    let products = 4.0 * (a - 0.5) * (b - 0.5);
    vec![
        ("source1", a),
        ("source2", b),
        ("modulate", a * b),
        ("modulate_x2", 2.0 * a * b),
        ("modulate_x4", 4.0 * a * b),
        ("add", a + b),
        ("add_signed", a + b - 0.5),
        ("add_smooth", a + b - a * b),
        ("subtract", a - b),
        ("blend_diffuse_alpha", blend(Vec4::splat(DIFFUSE.w))),
        ("blend_texture_alpha", blend(Vec4::splat(b.w))),
        ("blend_current_alpha", blend(Vec4::splat(a.w))),
        ("blend_manual", blend(Vec4::splat(0.9))),
        ("blend_diffuse_colour", blend(DIFFUSE)),
        ("dotproduct", Vec3::splat(products.truncate().element_sum()).extend(products.w)),
    ]
}

/// The last unit brings any result from -1 to 1 into view, and shows that nothing is clamped on the way.
fn row_of_operations(directive: &str, shown: &str) -> Row {
    let pass = |(operation, _): &(&str, _)| {
        let factor = if *operation == "blend_manual" { "0.9" } else { "" };
        format!(
            "{START} texture_unit {{ texture t.png {directive} {operation} src_current src_texture {factor} }} {shown}
            texture_unit {{ colour_op_ex blend_manual src_current src_manual 0.5 1 1 1 }}"
        )
    };
    Row::of(&operations().iter().map(pass).collect::<Vec<_>>()).image("t.png", 1, |_, _| TEXEL)
}

#[test]
fn every_colour_operation_follows_its_formula() {
    row_of_operations("colour_op_ex", "").check(operations().iter().map(|it| 0.5 + 0.5 * it.1.truncate()));
}

#[test]
fn every_alpha_operation_follows_its_formula() {
    let as_grey = "texture_unit { colour_op_ex blend_current_alpha src_manual src_manual 1 1 1 0 0 0 }";
    row_of_operations("alpha_op_ex", as_grey).check(operations().iter().map(|it| Vec3::splat(0.5 + 0.5 * it.1.w)));
}

#[test]
fn sources_and_shortcuts_are_what_they_name() {
    let (a, b, player) = (CURRENT.truncate(), texel(TEXEL), rgb(0.2, 0.4, 0.9));
    let cases = [
        ("", a * b.truncate()),
        ("colour_op replace", b.truncate()),
        ("colour_op add", a + b.truncate()),
        ("colour_op alpha_blend", a.lerp(b.truncate(), b.w)),
        ("colour_op_ex source1 src_diffuse src_current", DIFFUSE.truncate()),
        ("colour_op_ex source2 src_current src_specular", DIFFUSE.truncate()),
        ("colour_op_ex modulate src_texture src_player_colour", b.truncate() * player),
        ("colour_op_ex source1 src_player_color src_texture", player),
        ("colour_op_ex subtract src_manual src_manual 0.9 0.8 0.7 1 0.1 0.3 0.5 1", rgb(0.8, 0.5, 0.2)),
    ];
    let passes = cases.map(|case| format!("{START} texture_unit {{ texture t.png {} }}", case.0));
    Row::of(&passes)
        .image("t.png", 1, |_, _| TEXEL)
        .dressed("player_color: [0.2, 0.4, 0.9]")
        .check(cases.map(|it| it.1));
}

#[test]
fn the_games_recipe_lays_the_players_colour_over_the_base_and_texture_replaces_the_base() {
    let recipe = "diffuse 0.9 0.9 0.8
        texture_unit { texture t.png colour_op_ex modulate src_texture src_player_colour alpha_op_ex source1 src_texture src_player_colour }
        texture_unit { texture base.png colour_op_ex blend_current_alpha src_current src_texture alpha_op_ex add src_current src_texture }
        texture_unit { colour_op_ex modulate src_current src_diffuse }";
    let (overlay, base) = (texel(TEXEL), [30, 220, 120, 255]);
    let over = |base: Vec3| base.lerp(overlay.truncate() * rgb(1.0, 0.5, 0.0), overlay.w) * rgb(0.9, 0.9, 0.8);
    let row =
        Row::of(&[recipe, "diffuse 0.5 0.5 0.5"]).image("t.png", 1, |_, _| TEXEL).image("base.png", 1, |_, _| base);
    let row = row.dressed("player_color: [1, 0.5, 0]");
    row.check([over(texel(base).truncate()), Vec3::splat(0.5)]);
    let row = row.image("own.png", 1, |_, _| [0, 51, 255, 255]).dressed("player_color: [1, 0.5, 0], texture: own.png");
    row.check([over(rgb(0.0, 0.2, 1.0)), rgb(0.0, 0.1, 0.5)]);
}

/// `ramp.png` has 8 × 8 texels, so each case says which of them the pixel (2, 1) of its tile shows after half a second.
#[test]
fn uvs_move_as_the_script_says_and_the_last_move_acts_first() {
    let cases = [
        ("", [2, 1]),
        ("scroll 0.25 -0.25", [4, 7]),
        ("scale 3 -1", [7, 6]),
        ("scroll 0.125 0 scale 3 1", [0, 1]),
        ("scale 3 1 scroll 0.125 0", [2, 1]),
        ("rotate 90", [6, 2]),
        ("transform 0 1 0 0.25  1 0 0 0  0 0 1 0  0 0 0 1", [3, 2]),
        ("scroll_anim 0.5 1", [4, 5]),
        ("rotate_anim 0.5", [6, 2]),
        ("wave_xform scroll_x sine 0.125 0.5 0 0.25", [5, 1]),
        ("wave_xform scroll_y triangle 0 0.5 0 0.5", [2, 3]),
        ("wave_xform scale_x square 1 1 0.25 2", [7, 1]),
        ("wave_xform scroll_x sawtooth 0 0.5 0 0.5", [3, 1]),
        ("wave_xform rotate inverse_sawtooth 0 0.5 0 120", [6, 2]),
        ("scroll 1 0 tex_address_mode clamp", [7, 1]),
        ("scroll 1 1 tex_address_mode mirror wrap", [5, 1]),
        ("scroll 1 0 tex_address_mode border tex_border_colour 0.3765 0.502 0", [3, 4]),
    ];
    let passes = cases.map(|case| format!("texture_unit {{ texture ramp.png filtering none {} }}", case.0));
    let frame = Row { step: 5, ..Row::of(&passes) }.frame();
    for (tile, (_, [x, y])) in (0..).zip(cases) {
        check_pixel(&frame, [8 * tile + 2, 1], texel([32 * x, 32 * y, 0, 0]).truncate());
    }
}

#[test]
fn filtering_blends_levels_and_not_light() {
    let passes = ["none", "linear linear none", "bilinear"]
        .map(|words| format!("texture_unit {{ texture t.png scale 0 0 scroll 0 0 filtering {words} }}"));
    Row::of(&passes).image("t.png", 2, |x, _| [255 * x as u8; 4]).check([0.0, 0.5, 0.5].map(Vec3::splat));
}

#[test]
fn an_animated_texture_shows_its_frames_in_turn() {
    let mut row =
        Row::of(&["texture_unit { anim_texture f.png 3 0.9 }", "texture_unit { anim_texture f_2.png f_0.png 1 }"]);
    for frame in 0..3 {
        row = row.image(&format!("f_{frame}.png"), 1, |_, _| [51 * (frame + 1); 4]);
    }
    for (step, frames) in [(0, [0, 2]), (3, [1, 2]), (8, [2, 0]), (10, [0, 2])] {
        row.step = step;
        row.check(frames.map(|frame: u8| Vec3::splat(0.2 * f32::from(frame + 1))));
    }
}
