//! Turns surfaces in plain colours into files.

use glamx::{Affine3A, Vec3};
use serde_json::json;

use crate::glb::{Glb, Surface};

/// A surface and its sRGB colour.
pub type Part = (Surface, [f32; 3]);

pub fn mesh(glb: &mut Glb, parts: Vec<Part>) -> usize {
    let linear = |channel: f32| libm::powf((channel + 0.055) / 1.055, 2.4);
    let painted = |(surface, color): Part| (surface, glb.material("paint", color.map(linear), 0.9, None));
    let parts: Vec<_> = parts.into_iter().map(painted).collect();
    glb.mesh(&parts)
}

/// A model of one limb.
pub fn model(name: &str, parts: Vec<Part>) -> Vec<u8> {
    let mut glb = Glb::new();
    let mesh = mesh(&mut glb, parts);
    glb.node(None, json!({"name": name, "mesh": mesh}));
    glb.finish()
}

/// The solid between two lines in the XY plane, which run from left to right and have as many points.
pub fn band(lower: &[[f32; 2]], upper: &[[f32; 2]], depth: f32) -> Surface {
    let front = |[x, y]: [f32; 2]| Vec3::new(x, y, depth / 2.0);
    let back = |[x, y]: [f32; 2]| Vec3::new(x, y, -depth / 2.0);
    let mut surface = Surface::default();
    for (low, high) in lower.windows(2).zip(upper.windows(2)) {
        surface = surface.quad([low[0], low[1], high[1], high[0]].map(front));
        surface = surface.quad([low[0], high[0], high[1], low[1]].map(back));
    }
    let outline: Vec<[f32; 2]> = lower.iter().chain(upper.iter().rev()).chain(&lower[..1]).copied().collect();
    for edge in outline.windows(2) {
        surface = surface.quad([front(edge[0]), back(edge[0]), back(edge[1]), front(edge[1])]);
    }
    // Where the lines meet, a quad is only a triangle.
    surface.triangles.retain(|&[a, b, c]| (b - a).cross(c - a).length() > 1e-6);
    surface
}

/// The surface and its copies, spread evenly round the Y axis.
pub fn around(surface: &Surface, copies: u32) -> Surface {
    let turn = |copy: u32| Affine3A::from_rotation_y(std::f32::consts::TAU * copy as f32 / copies as f32);
    (0..copies).fold(Surface::default(), |all, copy| all.with(surface.clone(), turn(copy)))
}

/// A square image, from its rows of big-endian samples.
pub fn png(side: u32, color: png::ColorType, depth: png::BitDepth, samples: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, side, side);
    encoder.set_color(color);
    encoder.set_depth(depth);
    encoder.set_compression(png::Compression::High);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(samples)).expect("the samples fill the image");
    file
}
