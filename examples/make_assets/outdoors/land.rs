//! A valley: its heights, its colours, and the woods that stand round it. Its floor is 1 m up.

use glamx::{Quat, Vec2, Vec3};
use libm::sinf;
use serde_json::json;

use super::{paint, plants};
use crate::glb::Glb;

/// The terrain's `size` along both axes, and its `height`.
const SIZE_M: f32 = 64.0;
const WHITE_M: f32 = 10.0;

const KNOLL: Vec2 = Vec2::new(9.5, 1.0);

fn height_m(at: Vec2) -> f32 {
    let hills = ramp(4.0, 30.0, -at.y) * (4.5 + 1.8 * sinf(0.17 * at.x + 2.4) + 0.6 * sinf(0.4 * at.x));
    let knoll = 1.8 * ramp(6.5, 0.0, at.distance(KNOLL));
    let swell = 0.12 * sinf(0.7 * at.x) * sinf(0.55 * at.y + 0.5);
    1.0 + hills + knoll + swell
}

/// How far it is to the middle of the path, which bends round the cottage and has a branch up the valley.
fn from_path_m(at: Vec2) -> f32 {
    let bend = 3.2 * ramp(9.0, 0.0, (at.x + 1.5).abs()) + 0.5;
    let main = (at.y - bend).abs() + ramp(0.0, 3.0, at.x - KNOLL.x + 1.0) * 2.0;
    let branch = (at.x - 3.2 - 1.6 * sinf(0.35 * at.y)).abs() + 0.15 + (at.y - 1.2).max(0.0);
    main.min(branch)
}

/// 16-bit grey, with a height every half metre.
pub fn heights() -> Vec<u8> {
    const SIDE: u32 = 129;
    let level = |at: Vec2| (height_m(at) / WHITE_M * f32::from(u16::MAX)).round() as u16;
    let samples: Vec<u8> = grid(SIDE).flat_map(|at| level(at).to_be_bytes()).collect();
    paint::png(SIDE, png::ColorType::Grayscale, png::BitDepth::Sixteen, &samples)
}

/// Grass in three tones, and a sandy path.
pub fn colors() -> Vec<u8> {
    const SIDE: u32 = 768;
    let color = |at: Vec2| {
        let patches = sinf(0.5 * at.x + 1.5 * sinf(0.4 * at.y)) + sinf(0.7 * at.y + 1.3 * sinf(0.33 * at.x + 1.0));
        let tone = ramp(-0.75, -0.65, patches) + ramp(0.65, 0.75, patches);
        let grass = Vec3::new(0.42, 0.62, 0.3).lerp(Vec3::new(0.53, 0.69, 0.32), tone / 2.0);
        let ragged = 0.07 * sinf(2.3 * at.x) + 0.06 * sinf(3.1 * at.y + at.x);
        grass.lerp(Vec3::new(0.87, 0.75, 0.53), ramp(0.9, 0.78, from_path_m(at) + ragged))
    };
    let samples: Vec<u8> = grid(SIDE).flat_map(|at| (color(at) * 255.0).round().to_array()).map(|n| n as u8).collect();
    paint::png(SIDE, png::ColorType::Rgb, png::BitDepth::Eight, &samples)
}

/// Scenery, planted at the valley's heights. It leaves the path and the clearing free.
pub fn woods() -> Vec<u8> {
    let mut glb = Glb::new();
    let [pine, oak, bush, boulder] =
        [plants::pine(), plants::oak(), plants::bush(), plants::boulder()].map(|parts| paint::mesh(&mut glb, parts));
    let mut plant = |mesh: usize, at: Vec2, scale: f32| {
        let translation = [at.x, height_m(at) - 0.12, at.y];
        let rotation = Quat::from_rotation_y(at.x * at.y).to_array();
        glb.node(None, json!({"mesh": mesh, "translation": translation, "rotation": rotation, "scale": ([scale; 3])}));
    };
    for n in 0..110 {
        // Multiples of irrational numbers scatter evenly, without rows.
        let [u, v, size] = [0.754_877_7, 0.569_840_3, 0.618_034].map(|stride| (n as f32 * stride).fract());
        let at = Vec2::new(56.0 * u - 28.0, 27.0 * v - 29.0);
        if (at.x.abs() > 12.0 || at.y < -10.0) && from_path_m(at) > 1.6 {
            plant(if n % 5 == 0 { oak } else { pine }, at, 0.7 + 0.45 * size);
        }
    }
    for (x, z, scale) in [(-9.0, 5.0, 1.1), (-7.9, 5.8, 0.7), (1.0, 7.0, 0.8), (8.5, 6.0, 1.2), (6.0, -4.0, 1.2)] {
        plant(bush, Vec2::new(x, z), scale);
    }
    for (x, z, scale) in [(-4.0, 7.0, 1.0), (6.8, 6.6, 0.8), (10.5, -0.5, 1.5), (-10.0, -2.0, 1.2)] {
        plant(boulder, Vec2::new(x, z), scale);
    }
    glb.finish()
}

/// The X and Z of each pixel, row by row.
fn grid(side: u32) -> impl Iterator<Item = Vec2> {
    let metres = move |n: u32| (n as f32 / (side - 1) as f32 - 0.5) * SIZE_M;
    (0..side * side).map(move |n| Vec2::new(metres(n % side), metres(n / side)))
}

/// Goes smoothly from 0 to 1 as the value goes from `start` to `end`.
fn ramp(start: f32, end: f32, value: f32) -> f32 {
    let t = ((value - start) / (end - start)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
