//! GameGuru's entity files: how they are read, and what they make of a model's size, looks and clips.

use crate::support::*;
use crate::x::writer::{HEADER, frame};
use crate::x::{FLAT, FOUR, SQUARE, SQUARE_UVS, block, check_bounds, four_colours, material, quarters, with_x};

pub const INCH_M: f32 = 0.0254;

/// With `it.fpe`, which names `m.x` on its first line.
pub fn entity(model: &str, keys: &str) -> Project {
    let project = with_x(model);
    project.write("scenarios/it.fpe", format!("model = m.x\n{}", keys.replace(", ", "\n")));
    project
}

/// Those of one rule in `it.fpe`, as JSON text.
pub fn findings(project: &Project, rule: &str) -> Vec<String> {
    let all = project.json("lint scenarios/it.fpe", 0)["findings"].take();
    all.as_array().unwrap().iter().filter(|finding| finding["rule"] == rule).map(Value::to_string).collect()
}

fn plank() -> String {
    block([0.0; 3], [100.0, 20.0, 10.0])
}

fn inches(lengths: [f32; 3]) -> [f32; 3] {
    lengths.map(|length| length * INCH_M)
}

/// It makes the square reach from -1 to 1 m.
const METRES: &str = "model: it.fpe, scale: 39.37008";

fn square(texture: &str) -> String {
    let material = material("own", "0.5;0.5;0.5;1.0", &format!("TextureFilename {{ \"{texture}\"; }}"));
    format!("Mesh {{ {SQUARE} {SQUARE_UVS} MeshMaterialList {{ 1; 1; 0;; {material} }} }}")
}

#[test]
fn scale_turns_and_offsets_apply_as_in_the_engine() {
    let cases = [
        ("scale = 0", [0.0; 3], [100.0, 20.0, 10.0]),
        ("scale = 10, SCALE\t=\t50 ;half,  ;scale = 7", [0.0; 3], [50.0, 10.0, 5.0]),
        // Left-handed, a quarter turn takes +X to -Z, which is +Z here.
        ("fixnewy = 90", [-10.0, 0.0, 0.0], [0.0, 20.0, 100.0]),
        ("offy = 5, offsetx = 5, offsety = 5", [0.0; 3], [100.0, 20.0, 10.0]),
        ("offsety = 5, ischaracter = 1", [0.0, 5.0, 0.0], [100.0, 25.0, 10.0]),
        ("offyoverride = 5, scale = 200", [0.0, 10.0, 0.0], [200.0, 50.0, 20.0]),
    ];
    for (keys, min, max) in cases {
        check_bounds(&entity(&plank(), keys), "it.fpe", inches(min), inches(max));
    }
    let project = entity(&plank(), "rotx = 90, roty = 90");
    let turn = |keys: &str| {
        project
            .record(format!("{{steps: 0, entities: {{it: {{model: it.fpe, body: kinematic, {keys}}}}}}}"))
            .last("it")
            .rotation
    };
    // Left-handed, X takes +Y to +Z, and then Y takes that to +X.
    assert!((turn("") * Vec3::Y).abs_diff_eq(Vec3::X, 1e-5));
    assert_eq!(turn("rotation: [0, 0, 0]"), Quat::IDENTITY);
}

#[test]
fn the_model_is_found_beside_it_or_from_the_games_root_in_any_format() {
    let (project, model) = (Project::new(), format!("{HEADER}{}", plank()));
    let glb = model_of(glb::Surface::default().block([0.0; 3], [100.0, 20.0, 10.0]), [1.0; 3], None).finish();
    project
        .write("scenarios/Files/meshbank/Wood/Long Plank.X", &model)
        .write("scenarios/Files/entitybank/a/m.glb", glb);
    project
        .write("scenarios/Files/entitybank/a/cached.dbo", "MAGICDBO")
        .write("scenarios/Files/entitybank/a/Cached.x", &model);
    for written in
        ["MESHBANK\\wood\\long plank.x", "meshbank\\Wood\\Long Plank.dbo", "M.glb", "cached.dbo", "C:\\games\\cached.x"]
    {
        project.write("scenarios/Files/entitybank/a/it.FPE", format!("\u{feff}Model={written}\r\n"));
        check_bounds(&project, "Files/entitybank/a/it.FPE", [0.0; 3], inches([100.0, 20.0, 10.0]));
    }
    check_bounds(&project, "Files/entitybank/a/cached.dbo", [0.0; 3], [100.0, 20.0, 10.0]);
}

#[test]
fn a_model_that_cannot_be_had_is_an_error_that_says_why() {
    let project = Project::new();
    project.write("lone.dbo", "MAGICDBO");
    let cases = [
        ("model = lone.dbo", "`lone.x` is needed beside it"),
        ("model = lone.x", "`lone.x` is needed beside it"),
        ("model = gone.dbo", "`gone.dbo` was not found"),
        ("model = gone.x ;why", "starts no comment"),
        ("model = it.fpe", "names itself"),
        ("model =", "names no model"),
    ];
    for (text, cause) in cases {
        let message = project.write("it.fpe", text).simtest("inspect it.fpe", 2).stderr;
        assert!(message.contains(cause) && message.contains("it.fpe"), "{message}");
    }
}

#[test]
fn its_texture_takes_the_place_of_the_models_own() {
    let seen = |own: &str, keys: &str| {
        let project = entity(&square(own), keys);
        project.write("scenarios/four.png", four_colours()).write("scenarios/grey.png", png(1, 1, |_, _| [90; 3]));
        quarters(&project, METRES, FLAT)
    };
    assert_eq!(seen("gone.png", "textured = FOUR.dds"), FOUR);
    assert_eq!(seen("gone.png", "textured =, baseColorMap0 = four.png"), FOUR);
    for keys in ["textured =", "textured = gone.dds", "baseColorMap0 = four.png, textured ="] {
        assert_eq!(seen("grey.png", keys), [[90; 3]; 4], "{keys}");
    }
    assert_eq!(seen("grey.png", "textured = four.png, fixnewy = 180"), [[0; 3]; 4]);
    assert_eq!(seen("grey.png", "textured = four.png, fixnewy = 180, cullmode = 1"), [1, 0, 3, 2].map(|n| FOUR[n]));
    for (keys, lacking) in
        [("textured = lost.dds", "`lost.dds` was not found"), ("textured =", "`gone.png` was not found")]
    {
        let project = entity(&square("gone.png"), keys);
        let message = project.case("{steps: 1, entities: {it: {model: it.fpe, mass: 1}}}").simtest("run", 2).stderr;
        assert!(message.contains(lacking), "{message}");
    }
}

#[test]
fn a_normal_map_beside_its_texture_has_green_pointing_down() {
    for (color, normal) in [("wall_D.png", "Wall_n.png"), ("wall_color.png", "wall_normal.png")] {
        let project = entity(&square(""), &format!("textured = {color}"));
        project.write(&format!("scenarios/{color}"), png(1, 1, |_, _| [255; 3]));
        project.write(&format!("scenarios/{normal}"), png(1, 1, |_, _| [128, 204, 230]));
        // The normal is (0, -0.6, 0.8), and the light comes from (0, -0.96, 0.28).
        let lighting =
            "ambient: [0, 0, 0], lights: {sun: {type: directional, direction: [0, 0.96, -0.28], intensity: 1}}";
        check_near(quarters(&project, METRES, lighting)[0][0].into(), level(0.6 * 0.96 + 0.8 * 0.28), 4.0);
    }
}

#[test]
fn transparency_decides_what_shows_of_a_texel() {
    let alphas = [255, 230, 140, 115];
    let mut texture = std::io::Cursor::new(Vec::new());
    let image = image::RgbaImage::from_fn(10, 10, |x, y| [255, 255, 255, alphas[(x / 5 + y / 5 * 2) as usize]].into());
    image.write_to(&mut texture, image::ImageFormat::Png).unwrap();
    let blended = alphas.map(|alpha| f32::from(alpha) / 255.0);
    let cases = [
        ("transparency = -1", [1.0; 4]),
        ("transparency = 1", [1.0, 1.0, 1.0, 0.0]),
        ("transparency = 2", blended),
        ("transparency = 4", [1.0, 1.0, 0.0, 0.0]),
        ("transparency = 5", [1.0, blended[1], 0.0, 0.0]),
    ];
    for (keys, shares) in cases {
        let project = entity(&square("leaf.png"), keys);
        let seen = quarters(project.write("scenarios/leaf.png", texture.get_ref()), METRES, FLAT);
        seen.iter().zip(shares).for_each(|(pixel, share)| check_near(pixel[0].into(), level(share), 1.0));
    }
}

#[test]
fn castshadow_minus_one_takes_its_shadow_away_unless_the_scenario_says_otherwise() {
    for (keys, own, is_lit) in
        [("castshadow = 0", "", false), ("castshadow = -1", "", true), ("castshadow = -1", "casts_shadow: true", false)]
    {
        let run = entity(&block([-40.0, 200.0, -40.0], [40.0, 210.0, 40.0]), keys).record(format!(
            "{{steps: 0, ambient: [0, 0, 0], entities: {{{FLOOR}, roof: {{model: it.fpe, {own}}}}},
              lights: {{sun: {{type: directional, direction: [0, -1, 0]}}}},
              cameras: {{main: {{position: [0, 2, 2], look_at: [0, 0, 0], size: [9, 9]}}}}}}"
        ));
        assert_eq!(run.frame("main-0000")[(4, 4)][0] > 100, is_lit, "{keys} {own}");
    }
}

#[test]
fn each_range_of_frames_is_a_clip() {
    // It rises by a unit each frame up to 20, and then by two.
    let keys = "AnimationKey { 2; 3; 0;3;0,0,0;;, 20;3;0,20,0;;, 40;3;0,60,0;;; }";
    let model = frame("lift", [0.0; 3], &plank()) + &format!("AnimationSet all {{ Animation {{ {{lift}} {keys} }} }}");
    let ranges = "animmax = 2, anim0 = 0,5, anim1 = 10,30 ;up, anim2 = 1,2";
    for (rate, speed, frames_per_s) in [("", 100, 30.0), ("AnimTicksPerSecond { 10; }", 100, 10.0), ("", 50, 15.0_f32)]
    {
        let project = entity(&format!("{rate}{model}"), &format!("{ranges}, animspeed = {speed}"));
        assert_eq!(project.json("inspect scenarios/it.fpe", 0)["clips"], json!(["anim0", "anim1"]));
        let run =
            project.record("{steps: 130, entities: {it: {model: it.fpe, animation: {clip: anim1, loop: false}}}}");
        for (step, (position, _)) in run.track("it::lift").into_iter().enumerate() {
            let frame = (10.0 + step as f32 / 60.0 * frames_per_s).min(30.0);
            check_near(position.y, frame + (frame - 20.0).max(0.0), 1e-3);
        }
    }
}

#[test]
fn lint_points_at_values_that_are_silently_something_else() {
    let clean = "offx = 0, scale = 100 ;all, collisionmode = 99, animmax = 0, anim0 = 0,0, physicscount = 0, soundset =, phyweight =";
    assert_eq!(findings(&entity(&plank(), clean), "unsupported"), [""; 0]);
    let late = ", ".repeat(400) + "scale = 5";
    let cases = [
        ("scale = big", "`big` is not a number, so `scale` reads it as 0"),
        ("scale = 1,5", "reads it as 1"),
        ("collisionmode = 7", "no collision mode 7"),
        ("collisionmode = 1004", "limb 4 is missing"),
        ("OffX = 3", "does not apply `OffX`"),
        ("offsety = 3", "to anything but a character"),
        ("transparency = 12", "no transparency mode 12"),
        ("forcesimpleobstacle = 4", "no obstacle mode 4"),
        ("baseColorMap0 = a.png", "only after an empty `textured`"),
        ("anim0 = 1,9, animmax = 1", "does not read `anim0`"),
        (&late, "only the first 400 lines"),
    ];
    for (keys, message) in cases {
        let found = findings(&entity(&plank(), keys), "unsupported");
        assert!(found.len() == 1 && found[0].contains(message), "{message}: {found:?}");
    }
}

#[test]
fn no_value_makes_it_crash() {
    let keys = "scale fixnewy rotx offyoverride collisionmode collisionscaling physicscount physics0 fatness phyweight \
        phyfriction defaultstatic forcesimpleobstacle animmax anim0 animspeed transparency anim99999999999999999999";
    let values =
        "0 1 2 3 9 21 40 55 1001 2001 -1 1e38 -1e38 1e-30 nan é , 9,1 0,1,1,1,0,0,0,1e9,0,0 0,0,0,0,0,0,0,0,0,0";
    let (values, mut roll): (Vec<&str>, _) = (values.split(' ').collect(), dice(3));
    let timeline = "AnimationSet { Animation { {a} AnimationKey { 2; 2; 0;3;0,0,0;;, 9;3;1,0,0;;; } } }";
    let project = with_x(&(frame("a", [0.0; 3], &plank()) + timeline));
    for n in 0..150 {
        let line = |key: &str| format!("{key} = {}\n", values[roll(0.0, values.len() as f32) as usize]);
        let lines: String = keys.split_whitespace().map(line).collect();
        project.write(&format!("scenarios/{n}.fpe"), format!("model = m.x\n{lines}"));
    }
    project.case("{for_each: {file: '*.fpe'}, steps: 2, entities: {it: {model: '${file}'}, ball: {shape: {sphere: 1}, mass: 1}}}");
    assert_eq!(project.json("accept", 0)["scenarios"].as_array().unwrap().len(), 150);
}
