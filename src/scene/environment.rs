//! Light that comes from all round.

use std::f32::consts::{PI, TAU};
use std::sync::{Arc, LazyLock};

use crate::hash::Hash;
use crate::math::Vec3;

/// Light that comes from all round, and casts no shadow.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Environment {
    /// What there is in each direction.
    pub panorama: Arc<Panorama>,
    /// It multiplies the panorama.
    pub intensity: f32,
    /// Anticlockwise about +Y.
    pub rotation_rad: f32,
    /// It shows in place of the background colour.
    pub is_visible: bool,
}

/// An equirectangular image of linear light. Its top is +Y, its middle is +X, and +Z is right of that.
#[derive(Debug)]
#[non_exhaustive]
pub struct Panorama {
    /// In pixels.
    pub width: usize,
    /// In rows from the top. At 1 all round, a white matte surface is white.
    pub pixels: Vec<[f32; 3]>,
    pub(crate) hash: Hash,
}

/// Each with the way to its middle, its angular radius as a chord, and its brightness. No two are alike, so that a
/// reflection shows which way a surface faces.
const SOFT_BOXES: [([f32; 3], f32, f32); 5] = [
    ([0.55, 0.6, 0.6], 0.33, 6.0),
    ([-0.85, 0.25, 0.45], 0.3, 2.6),
    ([-0.3, 0.55, -0.8], 0.24, 5.0),
    ([0.9, 0.05, -0.4], 0.2, 2.4),
    ([0.05, -0.2, 1.0], 0.22, 1.0),
];

impl Panorama {
    pub(crate) fn new(width: usize, pixels: Vec<[f32; 3]>) -> Arc<Self> {
        let hash = Hash::of_parts(&[&(width as u64).to_le_bytes(), bytemuck::cast_slice(&pixels)]);
        Arc::new(Self { width, pixels, hash })
    }

    /// A grey studio with a darker floor and five soft boxes.
    pub(crate) fn neutral() -> Arc<Self> {
        static NEUTRAL: LazyLock<Arc<Panorama>> = LazyLock::new(|| {
            let directions = Panorama::directions(512, 256);
            Panorama::new(512, directions.map(|(direction, _)| [studio(direction); 3]).collect())
        });
        NEUTRAL.clone()
    }

    /// For each pixel of an image of this size, its direction and its solid angle.
    pub(crate) fn directions(width: usize, height: usize) -> impl Iterator<Item = (Vec3, f32)> {
        let angle = |n: usize, count: usize| (n as f32 + 0.5) / count as f32;
        let columns: Arc<[(f32, f32)]> = (0..width).map(|x| libm::sincosf(TAU * angle(x, width) - PI)).collect();
        (0..height).flat_map(move |y| {
            let ((radius, up), columns) = (libm::sincosf(PI * angle(y, height)), columns.clone());
            let solid_angle = radius * TAU * PI / (width * height) as f32;
            (0..width).map(move |x| (Vec3::new(radius * columns[x].1, up, radius * columns[x].0), solid_angle))
        })
    }
}

fn studio(direction: Vec3) -> f32 {
    let ramp = |from: f32, to: f32, at: f32| {
        let share = ((at - from) / (to - from)).clamp(0.0, 1.0);
        share * share * (3.0 - 2.0 * share)
    };
    let mut light = 0.16 + 0.2 * ramp(-0.25, -0.1, direction.y) + 0.24 * ramp(-0.1, 1.0, direction.y);
    for (middle, radius, brightness) in SOFT_BOXES {
        light += brightness * ramp(radius, 0.8 * radius, direction.distance(Vec3::from(middle).normalize()));
    }
    light
}
