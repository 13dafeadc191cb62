//! Particle systems in which each value is drawn from a range.
//! As with an emitter, every particle is a formula of its number and the time.

use std::ops::{Add, Mul};

use super::Mesh;
use super::particles::{Sprite, random, sprites};
use crate::math::color::linear_rgb;
use crate::math::{Affine, Vec2, Vec3, Vec4, rotation_from_degrees};

/// A pair is a least and a greatest value.
#[derive(Debug)]
pub struct ParticleSystem {
    pub seed: u32,
    pub rate_per_s: f32,
    /// How many are ever born. `None` is no end of them.
    pub total: Option<u64>,
    /// How long it has been running at step 0. Below zero, it has yet to start.
    pub head_start_s: f32,
    pub life_s: [f32; 2],
    pub start_m: Scatter,
    pub velocity_m_per_s: Scatter,
    /// Whether its velocities turn with its node, or are the world's.
    pub is_aimed: bool,
    pub acceleration_m_per_s2: [Vec3; 2],
    /// The share of its speed that a particle keeps over a second.
    pub speed_kept: [f32; 2],
    /// Width and height. A height of 0 is the same as the width.
    pub size_m: [Vec2; 2],
    pub growth: LifeCurve<f32>,
    /// In sRGB.
    pub color: [Vec4; 2],
    pub tint: LifeCurve<Vec4>,
    /// Its colour is multiplied by its alpha.
    pub fades: bool,
    /// The columns and rows of pictures in its texture.
    pub pictures: [u32; 2],
    /// A particle runs through them in its life, and does not keep one.
    pub is_flip_book: bool,
}

#[derive(Clone, Copy, Debug)]
pub enum Scatter {
    Box([Vec3; 2]),
    /// Y, turned about X and then about Y.
    Sphere {
        angles_deg: [Vec2; 2],
        length: [f32; 2],
    },
}

/// A factor at birth, in the middle of life and at death.
#[derive(Debug)]
pub struct LifeCurve<T> {
    pub values: [T; 3],
    /// The shares of a life at which the middle starts and ends.
    pub middle: [f32; 2],
}

impl<T: Copy + Add<Output = T> + Mul<f32, Output = T>> LifeCurve<T> {
    /// `lived` is below 1.
    fn at(&self, lived: f32) -> T {
        let ([first, middle, last], [from, until]) = (self.values, self.middle);
        match lived {
            _ if lived < from => between([first, middle], lived / from),
            _ if lived <= until => middle,
            _ => between([middle, last], (lived - until) / (1.0 - until)),
        }
    }
}

fn between<T: Add<Output = T> + Mul<f32, Output = T>>([from, to]: [T; 2], share: f32) -> T {
    from * (1.0 - share) + to * share
}

impl Scatter {
    fn pick(self, shares: Vec3) -> Vec3 {
        match self {
            Self::Box([least, most]) => least + (most - least) * shares,
            Self::Sphere { angles_deg: [least, most], length } => {
                rotation_from_degrees((least + (most - least) * shares.truncate()).extend(0.0))
                    * Vec3::Y
                    * between(length, shares.z)
            }
        }
    }
}

impl ParticleSystem {
    /// In world space, far to near. `facing` is the camera's right, up and forward.
    pub fn mesh(&self, time_s: f64, to_world: &Affine, facing: [Vec3; 3]) -> Mesh {
        let (now_s, rate) = (time_s + f64::from(self.head_start_s), f64::from(self.rate_per_s));
        let oldest = ((now_s - f64::from(self.life_s[0].max(self.life_s[1]))) * rate) as u64;
        let born = oldest..(((now_s * rate).floor() + 1.0) as u64).min(self.total.unwrap_or(u64::MAX));
        let alive = born.filter_map(|number| self.particle(number, (now_s - number as f64 / rate) as f32, to_world));
        sprites(alive.collect(), facing)
    }

    fn particle(&self, number: u64, age_s: f32, to_world: &Affine) -> Option<Sprite> {
        let random = |choice: u64| random(self.seed, number, choice);
        let three = |first: u64| Vec3::from([0, 1, 2].map(|n| random(first + n)));
        let lived = age_s / between(self.life_s, random(0));
        if !(0.0..1.0).contains(&lived) {
            return None;
        }
        let scale = libm::cbrtf(to_world.matrix3.determinant().abs());
        let velocity = self.velocity_m_per_s.pick(three(1));
        let velocity = if self.is_aimed { to_world.transform_vector3(velocity) } else { velocity * scale };
        let acceleration = Scatter::Box(self.acceleration_m_per_s2).pick(three(4)) * scale;
        // How far a unit of speed, and one of acceleration, carry it against its drag.
        let drag = -libm::logf(between(self.speed_kept, random(7)));
        // With so little drag, the exact formula would be lost to cancellation.
        let (coasted, pushed) = if (drag * age_s).abs() < 1e-3 {
            (age_s, age_s * age_s / 2.0)
        } else {
            let coasted = -libm::expm1f(-drag * age_s) / drag;
            (coasted, (age_s - coasted) / drag)
        };
        let start = Vec3::from(to_world.translation) + self.start_m.pick(three(8)) * scale;
        let centre = start + velocity * coasted + acceleration * pushed;
        if !centre.is_finite() {
            return None;
        }

        let size = between(self.size_m, random(11));
        let srgb = (between(self.color, random(12)) * self.tint.at(lived)).clamp(Vec4::ZERO, Vec4::ONE);
        let color = linear_rgb((srgb.truncate() * if self.fades { srgb.w } else { 1.0 }).into()).extend(srgb.w);
        let [columns, rows] = self.pictures;
        let picture = (if self.is_flip_book { lived } else { random(13) } * (columns * rows) as f32) as u32;
        let cell = Vec2::new(columns as f32, rows as f32).recip();
        Some(Sprite {
            centre,
            size_m: self.growth.at(lived) * scale,
            shape: if size.y == 0.0 { Vec2::splat(size.x) } else { size },
            color,
            picture: [Vec2::new((picture % columns) as f32, (picture / columns) as f32) * cell, cell],
        })
    }
}
