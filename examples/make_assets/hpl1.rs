//! The models and images of `hpl1/`: a cellar, and what it refers to. Its other files are written by hand.

use glamx::Vec3;

use crate::dae::{Dae, UNIT, at, node};
use crate::textures;

const TOOL: &str = "simtest";

pub fn assets() -> Vec<(&'static str, Vec<u8>)> {
    let stained = |file: Vec<u8>, stain: [f32; 3]| changed(&file, |color| color * Vec3::from(stain));
    vec![
        ("hpl1/cellar.dae", cellar().into()),
        ("hpl1/crate.dae", crate_().into()),
        ("hpl1/door.dae", door().into()),
        ("hpl1/lantern.dae", lantern().into()),
        ("hpl1/textures/bricks.png", stained(textures::bricks(), [0.85, 0.9, 0.95])),
        // HPL1's green points down.
        ("hpl1/textures/bricks_bump.png", changed(&textures::brick_normals(), |normal| normal.with_y(1.0 - normal.y))),
        ("hpl1/textures/flags.png", stained(textures::tiles(), [0.6, 0.65, 0.7])),
        ("hpl1/textures/oak.png", stained(textures::wood(), [0.5, 0.34, 0.2])),
        ("hpl1/textures/pine.png", stained(textures::wood(), [0.85, 0.68, 0.42])),
        ("hpl1/textures/iron.png", textures::png(4, 4, |_, _| Vec3::new(0.2, 0.2, 0.22))),
        ("hpl1/textures/horn.png", textures::png(4, 4, |_, _| Vec3::new(1.0, 0.85, 0.55))),
        (
            "hpl1/textures/flare.png",
            textures::png(32, 32, |u, v| {
                Vec3::new(1.0, 0.8, 0.5) * (1.0 - 2.0 * libm::hypotf(u - 0.5, v - 0.5)).max(0.0)
            }),
        ),
    ]
}

fn changed(file: &[u8], change: impl Fn(Vec3) -> Vec3) -> Vec<u8> {
    let image = image::load_from_memory(file).expect("it was just written").into_rgb32f();
    let (width, height) = image.dimensions();
    textures::png(width, height, |u, v| change(image[((u * width as f32) as u32, (v * height as f32) as u32)].0.into()))
}

fn cellar() -> String {
    let mut dae = Dae::by(TOOL);
    let walls = [
        [[-3.2, 0.0, -2.2], [-0.5, 3.0, -2.0]],
        [[0.5, 0.0, -2.2], [3.2, 3.0, -2.0]],
        [[-0.5, 2.05, -2.2], [0.5, 3.0, -2.0]],
        [[-3.2, 0.0, -2.0], [-3.0, 3.0, 3.0]],
        [[3.0, 0.0, -2.0], [3.2, 3.0, 3.0]],
        [[-3.2, 0.0, -4.2], [3.2, 3.0, -4.0]],
    ];
    let frame = [
        [[-0.62, 0.0, -2.0], [-0.5, 2.05, -1.94]],
        [[0.5, 0.0, -2.0], [0.62, 2.05, -1.94]],
        [[-0.7, 2.05, -2.0], [0.7, 2.2, -1.92]],
        [[-3.0, 2.8, -0.6], [3.0, 3.0, -0.4]],
    ];
    let turned = |place, degrees: f32| format!("{}<rotate>0 1 0 {degrees}</rotate>", at(place));
    let sized = |place, [x, y, z]: [f32; 3]| format!("{}<scale>{x} {y} {z}</scale>", at(place));
    let nodes = [
        dae.mesh("floor", "flags", &[[[-3.2, -0.2, -4.2], [3.2, 0.0, 3.0]]], ""),
        dae.mesh("ceiling_noshadow", "oak", &[[[-3.2, 3.0, -4.2], [3.2, 3.2, 3.0]]], ""),
        dae.mesh("walls", "bricks", &walls, ""),
        dae.mesh("timbers", "oak", &frame, ""),
        dae.mesh(
            "brazier",
            "iron",
            &[[[1.9, 0.0, -1.3], [2.1, 0.4, -1.1]], [[1.72, 0.4, -1.48], [2.28, 0.55, -0.92]]],
            "",
        ),
        dae.light("firelight", "<point><color>1 0.55 0.25</color></point>", &sized([2.0, 1.0, -1.1], [5.0, 1.0, 1.0])),
        dae.light("moonlight", "<point><color>0.55 0.7 1</color></point>", &sized([-1.0, 2.2, -3.3], [9.0, 1.0, 1.0])),
        node("_ps_fire_fire", &at([2.0, 0.55, -1.2])),
        node("_sound_crackle_crackle", &at([2.0, 0.55, -1.2])),
        node("_ref_door_door", &at([-0.49, 0.02, -2.05])),
        node("_ref_lantern_lantern", &at([-0.9, 2.8, -0.5])),
        node("_ref_crate_low", &turned([-2.2, 0.35, -1.2], 10.0)),
        node("_ref_crate_side", &turned([-1.5, 0.35, -0.5], -25.0)),
        node("_ref_crate_top", &turned([-2.15, 1.5, -1.2], 35.0)),
        node("_start_stairs", &at([0.1, 0.25, 1.5])),
        dae.mesh("_area_script_beyond", "", &[UNIT], &sized([0.0, 1.0, -3.3], [3.0, 2.0, 1.0])),
    ];
    dae.finish(&nodes)
}

fn crate_() -> String {
    let mut dae = Dae::by(TOOL);
    let bands = [-0.35, 0.27].map(|y| [[-0.35, y, -0.35], [0.35, y + 0.08, 0.35]]);
    let nodes = [
        dae.mesh("boards", "pine", &[[[-0.33; 3], [0.33; 3]]], ""),
        dae.mesh("bands", "oak", &bands, ""),
        dae.mesh("_collider_box_crate", "", &[UNIT], "<scale>0.7 0.7 0.7</scale>"),
    ];
    dae.finish(&nodes)
}

fn door() -> String {
    let mut dae = Dae::by(TOOL);
    let straps = [-0.7, 0.62].map(|y| [[-0.49, y, -0.04], [0.3, y + 0.08, 0.04]]);
    let straps = dae.mesh("straps", "iron", &[straps[0], straps[1], [[0.34, -0.05, -0.07], [0.4, 0.1, 0.07]]], "");
    let leaf = [[-0.47, -1.0, -0.03], [0.47, 1.0, 0.03]];
    let body = dae.mesh("leaf", "pine", &[leaf], &straps) + &dae.mesh("_collider_box_leaf", "", &[leaf], "");
    let nodes = [
        node("group", &(at([0.49, 1.0, 0.0]) + &body)),
        node("_joint_hinge_leaf_null_0_100_hinge", &at([0.04, 1.0, 0.0])),
    ];
    dae.finish(&nodes)
}

fn lantern() -> String {
    let mut dae = Dae::by(TOOL);
    let cage = [
        [[-0.008, 0.14, -0.008], [0.008, 0.8, 0.008]],
        [[-0.1, 0.11, -0.1], [0.1, 0.14, 0.1]],
        [[-0.1, -0.14, -0.1], [0.1, -0.11, 0.1]],
    ];
    let fittings = [
        dae.mesh("panes", "horn", &[[[-0.07, -0.11, -0.07], [0.07, 0.11, 0.07]]], ""),
        dae.light("flame", "<point><color>1 0.88 0.68</color></point>", "<scale>8 1 1</scale>"),
        node("_bb_glow_glow", "<scale>0.7 0.7 0</scale>"),
    ];
    let body = dae.mesh("cage", "iron", &cage, &fittings.concat())
        + &dae.mesh("_collider_box_cage", "", &[UNIT], "<scale>0.2 0.28 0.2</scale>");
    let nodes = [node("group", &(at([0.0, -0.8, 0.0]) + &body)), node("_joint_ball_cage_null_40_20_hook", "")];
    dae.finish(&nodes)
}
