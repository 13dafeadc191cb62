//! Particle systems. Every particle is a formula of the seed, its number and the time, so any step
//! can be drawn by itself.

use std::f32::consts::TAU;
use std::sync::Arc;

use super::{Mesh, Texture, Vertices};
use crate::hash::Hash;
use crate::math::{Affine, Quat, Vec2, Vec3, Vec4};
use crate::raster::Image;

/// The most that may be alive in one system.
pub const MAX_PARTICLES: f32 = 100_000.0;

#[derive(Clone, Debug)]
pub struct Emitter {
    pub seed: u32,
    pub rate_per_s: f32,
    pub life_s: f32,
    /// How long it has been running at step 0.
    pub warm_up_s: f32,
    /// Of the ball in which they are born.
    pub radius_m: f32,
    /// In the emitter's frame.
    pub velocity_m_per_s: Vec3,
    /// Half the angle of the cone that they leave in.
    pub spread_rad: f32,
    /// In the world.
    pub acceleration_m_per_s2: Vec3,
    /// By how much of itself a particle's life, speed and size may fall short.
    pub variation: f32,
    /// At birth and at death.
    pub size_m: [f32; 2],
    pub color: [Vec4; 2],
}

impl Emitter {
    /// In world space, far to near. `facing` is the camera's right, up and forward.
    pub fn mesh(&self, time_s: f64, to_world: &Affine, facing: [Vec3; 3]) -> Mesh {
        let (now_s, rate) = (time_s + f64::from(self.warm_up_s), f64::from(self.rate_per_s));
        let born = ((now_s - f64::from(self.life_s)) * rate).max(0.0) as u64..=(now_s * rate) as u64;
        let alive = born.filter_map(|number| self.particle(number, (now_s - number as f64 / rate) as f32, to_world));
        let square =
            |(centre, size_m, color)| Sprite { centre, size_m, shape: Vec2::ONE, color, picture: WHOLE_PICTURE };
        sprites(alive.map(square).collect(), facing)
    }

    /// Its centre, size and colour, unless it is dead.
    fn particle(&self, number: u64, age_s: f32, to_world: &Affine) -> Option<(Vec3, f32, Vec4)> {
        let random = |choice: u64| random(self.seed, number, choice);
        let varied = |choice| 1.0 - self.variation * random(choice);
        // Evenly over the cap of a sphere about Y.
        let direction = |choice: u64, least_y: f32| {
            let (y, (sin, cos)) = (1.0 - (1.0 - least_y) * random(choice), libm::sincosf(TAU * random(choice + 1)));
            Vec3::new(sin, 0.0, cos) * (1.0 - y * y).max(0.0).sqrt() + Vec3::Y * y
        };
        let lived = age_s / (self.life_s * varied(0));
        if lived.is_nan() || lived >= 1.0 {
            return None;
        }
        let aim = Quat::from_rotation_arc(Vec3::Y, self.velocity_m_per_s.normalize_or(Vec3::Y));
        let velocity = aim * direction(1, libm::cosf(self.spread_rad)) * self.velocity_m_per_s.length() * varied(3);
        let start = direction(4, -1.0) * self.radius_m * libm::cbrtf(random(6));
        let centre =
            to_world.transform_point3(start + velocity * age_s) + self.acceleration_m_per_s2 * age_s * age_s / 2.0;
        let scale = libm::cbrtf(to_world.matrix3.determinant().abs());
        let size_m = (self.size_m[0] + (self.size_m[1] - self.size_m[0]) * lived) * varied(7) * scale;
        Some((centre, size_m, self.color[0].lerp(self.color[1], lived)))
    }
}

const WHOLE_PICTURE: [Vec2; 2] = [Vec2::ZERO, Vec2::ONE];

pub(super) struct Sprite {
    pub centre: Vec3,
    pub size_m: f32,
    /// Its width and height, as multiples of its size.
    pub shape: Vec2,
    pub color: Vec4,
    /// The corner and the size of its share of the texture.
    pub picture: [Vec2; 2],
}

/// Far to near, facing a camera with this right, up and forward.
pub(super) fn sprites(mut all: Vec<Sprite>, [right, up, forward]: [Vec3; 3]) -> Mesh {
    all.sort_by(|a, b| b.centre.dot(forward).total_cmp(&a.centre.dot(forward)));
    let mut vertices = Vertices::default();
    for (sprite, uv) in all.iter().flat_map(|one| [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO].map(|uv| (one, uv))) {
        let corner = Vec2::new(uv.x - 0.5, 0.5 - uv.y) * sprite.shape;
        vertices.positions.push(sprite.centre + (right * corner.x + up * corner.y) * sprite.size_m);
        vertices.normals.push(-forward);
        vertices.uvs[0].push(sprite.picture[0] + uv * sprite.picture[1]);
        vertices.colors.push(sprite.color);
    }
    let triangles =
        (0..all.len() as u32).flat_map(|n| [[0, 1, 2], [0, 2, 3]].map(|corners| corners.map(|corner| 4 * n + corner)));
    Mesh::new(vertices, triangles.collect())
}

/// From 0 to 1, for one of the random choices of one particle.
pub(super) fn random(seed: u32, number: u64, choice: u64) -> f32 {
    (Hash::of([seed.into(), number, choice].map(u64::to_le_bytes).as_flattened()).0 >> 40) as f32 / (1 << 24) as f32
}

/// What a particle looks like without a texture.
pub fn soft_disc() -> Arc<Texture> {
    Texture::new(Image::from_fn(32, 32, |x, y| {
        let inside = (1.0 - (Vec2::new(x as f32, y as f32) / 15.5 - 1.0).length_squared()).max(0.0);
        [255, 255, 255, (inside * inside * 255.0).round() as u8]
    }))
}
