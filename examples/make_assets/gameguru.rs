//! The models of `gameguru.yaml`, in inches, and in every encoding of `.x`. Their `.fpe` files are not generated.

use glamx::{Affine3A, Vec3};

use crate::glb::Surface;
use crate::textures;
use crate::x::{self, HEADER, frame, list, mesh};

const BLOCK_BYTES: usize = 32_768;
const WOOD: [f32; 3] = [0.72, 0.52, 0.32];
const DARK_WOOD: [f32; 3] = [0.45, 0.3, 0.19];
const IRON: [f32; 3] = [0.27, 0.28, 0.31];

pub fn assets() -> Vec<(&'static str, Vec<u8>)> {
    // Direct3D's normal maps have green pointing down.
    let mut normals = image::load_from_memory(&textures::brick_normals()).expect("it was just made").into_rgb8();
    normals.pixels_mut().for_each(|pixel| pixel[1] = u8::MAX - pixel[1]);
    vec![
        ("gameguru/banner.x", x::compressed(banner().as_bytes(), BLOCK_BYTES)),
        ("gameguru/barrel.x", x::binary(&barrel(), false)),
        ("gameguru/crate.x", wooden_crate().into_bytes()),
        ("gameguru/fir.x", x::compressed(&x::binary(&fir(), false), BLOCK_BYTES)),
        ("gameguru/gate.x", gate().into_bytes()),
        ("gameguru/gate_D.png", textures::bricks()),
        ("gameguru/gate_N.png", textures::encoded(normals.into())),
    ]
}

fn material(name: &str, [r, g, b]: [f32; 3]) -> String {
    format!(
        "MeshMaterialList {{ 1; 1; 0;;\nMaterial {name} {{ {r:?};{g:?};{b:?};1.0;; 0.0; 0.0;0.0;0.0;; 0.0;0.0;0.0;; }}\n}}\n"
    )
}

fn part(name: &str, surface: &Surface, color: [f32; 3]) -> String {
    frame(name, [0.0; 3], &mesh(&surface.triangles, &material(name, color)))
}

/// A wall with a way through it.
fn gate() -> String {
    let mut wall = Surface::default().block([-30.0, 84.0, -8.0], [30.0, 108.0, 8.0]);
    for side in [-1.0_f32, 1.0] {
        let across = |near: f32, far: f32| [(side * near).min(side * far), (side * near).max(side * far)];
        let ([pier_from, pier_to], [from, to]) = (across(30.0, 54.0), across(54.0, 170.0));
        wall = wall.block([pier_from, 0.0, -12.0], [pier_to, 120.0, 12.0]).block([from, 0.0, -8.0], [to, 66.0, 8.0]);
    }
    // Upright faces take their bricks from along the wall, or across it.
    let (points, _) = x::indexed(&wall.triangles);
    let uvs: Vec<[f32; 2]> = points.iter().map(|&[x, y, z]| [(x + z) / 48.0, (z.max(0.0) / 4.0 - y) / 48.0]).collect();
    let uvs = format!("MeshTextureCoords {{\n{}}}\n", list(&uvs));
    format!("{HEADER}{}", frame("gate", [0.0; 3], &mesh(&wall.triangles, &uvs)))
}

fn wooden_crate() -> String {
    let boards = Surface::default().block([-13.0, 1.0, -13.0], [13.0, 27.0, 13.0]);
    let mut battens = Surface::default();
    for [x, z] in [[-14.0, -14.0], [-14.0, 10.0], [10.0, -14.0], [10.0, 10.0]] {
        battens = battens.block([x, 0.0, z], [x + 4.0, 28.0, z + 4.0]);
    }
    format!("{HEADER}{}{}", part("boards", &boards, WOOD), part("battens", &battens, DARK_WOOD))
}

fn barrel() -> String {
    let staves = [[0.0, 0.0], [10.5, 0.0], [12.5, 11.0], [12.5, 23.0], [10.5, 34.0], [0.0, 34.0]];
    let hoop =
        |hoops: Surface, y: f32| hoops.lathe(&[[11.0, y - 1.5], [13.0, y - 1.0], [13.0, y + 1.0], [11.0, y + 1.5]], 12);
    let hoops = [10.0, 24.0].into_iter().fold(Surface::default(), hoop);
    format!(
        "{HEADER}{}{}",
        part("staves", &Surface::default().lathe(&staves, 12), [0.62, 0.27, 0.2]),
        part("hoops", &hoops, IRON)
    )
}

fn fir() -> String {
    let trunk = Surface::default().lathe(&[[11.0, 0.0], [10.0, 30.0], [8.0, 90.0]], 6);
    let tier = |boughs: Surface, [radius, y]: [f32; 2]| {
        boughs.lathe(&[[0.0, y + 4.0], [radius, y], [0.0, y + 1.5 * radius]], 9)
    };
    let boughs = [[52.0, 60.0], [42.0, 98.0], [30.0, 136.0]].into_iter().fold(Surface::default(), tier);
    format!("{HEADER}{}{}", part("trunk", &trunk, DARK_WOOD), part("boughs", &boughs, [0.2, 0.48, 0.29]))
}

/// A pennant on three bones. Its one timeline has a breeze from frame 0 to 40, and a gale from 50 to 70.
fn banner() -> String {
    const LINK: f32 = 20.0;
    let edge = |n: usize, side: f32| Vec3::new(n as f32 * LINK / 2.0, side * (14.0 - 2.0 * n as f32), 0.0);
    let strip =
        |cloth: Surface, n: usize| cloth.quad([edge(n, -1.0), edge(n + 1, -1.0), edge(n + 1, 1.0), edge(n, 1.0)]);
    let cloth =
        Surface::default().with((0..6).fold(Surface::default(), strip), Affine3A::from_translation(Vec3::Y * 140.0));
    let (points, _) = x::indexed(&cloth.triangles);
    let (mut skin, mut bones, mut animations) = (material("cloth", [0.95, 0.72, 0.16]), String::new(), String::new());
    for bone in (0..3).rev() {
        let start = bone as f32 * LINK;
        let share = |point: &[f32; 3]| {
            (1.0 - (point[0].clamp(LINK / 2.0, 2.5 * LINK) - start - LINK / 2.0).abs() / LINK).max(0.0)
        };
        let indices: Vec<String> = (0..points.len()).map(|n| n.to_string()).collect();
        let weights: Vec<String> = points.iter().map(|point| format!("{:?}", share(point))).collect();
        let (count, bind) = (points.len(), x::shift([-start, -140.0, 0.0]));
        skin += &format!(
            "SkinWeights {{ \"link{bone}\"; {count}; {}; {}; {bind} }}\n",
            indices.join(","),
            weights.join(",")
        );
        bones = frame(&format!("link{bone}"), if bone == 0 { [0.0, 140.0, 0.0] } else { [LINK, 0.0, 0.0] }, &bones);
        let wave = |first: usize, length: usize, reach_rad: f32| {
            (0..=4).map(move |n| {
                let angle = reach_rad * libm::sinf(std::f32::consts::FRAC_PI_2 * (n as f32 - bone as f32));
                let (sin, cos) = libm::sincosf(angle / 2.0);
                format!("{};4;{cos:.4},0.0,{sin:.4},0.0;;", first + n * length / 4)
            })
        };
        let keys: Vec<String> = wave(0, 40, 0.25).chain(wave(50, 20, 0.7)).collect();
        animations += &format!("Animation {{ {{ link{bone} }} AnimationKey {{ 0; 10; {}; }} }}\n", keys.join(","));
    }
    let pole = Surface::default().lathe(&[[7.0, 0.0], [7.0, 4.0], [1.8, 5.0], [1.5, 158.0], [0.0, 163.0]], 8);
    let frames =
        [part("pole", &pole, IRON), bones, frame("pennant", [0.0; 3], &mesh(&cloth.triangles, &skin))].concat();
    format!("{HEADER}AnimTicksPerSecond {{ 30; }}\n{frames}AnimationSet timeline {{\n{animations}}}\n")
}
