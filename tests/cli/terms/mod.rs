//! The terms beyond the metallic-roughness model, each against its formula.

mod environment;
mod glass;
mod hpl1;
mod lobes;
mod models;

use image::RgbImage;

use crate::support::*;

const DARK: &str = "ambient: [0, 0, 0], background: [0, 0, 0]";

/// Seen squarely from +Z, with a pixel for each 0.1 m and the origin at pixel 20, 20.
fn squarely(project: &Project, entities: &str, scene: &str, camera: &str) -> RgbImage {
    let yaml = format!(
        "{{steps: 0, entities: {{{entities}}}, {scene},
          cameras: {{main: {{position: [0, 0, 9], look_at: [0, 0, 0], orthographic: 4.1, size: [41, 41], {camera}}}}}}}"
    );
    project.record(yaml).frame("main-0000")
}

fn place_of(x: u32, y: u32) -> Vec3 {
    Vec3::new(x as f32 - 20.0, 20.0 - y as f32, 0.0) / 10.0
}

fn linear(level: u8) -> f32 {
    let srgb = f32::from(level) / 255.0;
    if srgb <= 0.04045 { srgb / 12.92 } else { ((srgb + 0.055) / 1.055).powf(2.4) }
}

#[track_caller]
fn check_light(frame: &RgbImage, (x, y): (u32, u32), light: Vec3, levels: f32) {
    let (actual, expected) = (frame[(x, y)].0, light.to_array().map(level));
    let is_near = actual.iter().zip(expected).all(|(&actual, expected)| (f32::from(actual) - expected).abs() <= levels);
    assert!(is_near, "at {x}, {y}: {actual:?}, expected {expected:?}");
}
