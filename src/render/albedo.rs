//! How much of even light from all round each lobe sends towards the eye, by angle and roughness. Needs no GPU.

use std::f32::consts::PI;

use crate::math::Vec3;

/// Half vectors are taken on a grid of so many slopes and so many turns.
const SLOPES: usize = 48;
const TURNS: usize = 12;

/// For each of these cosines of the view: the shares that GGX mirrors for each unit of its reflectance when faced
/// squarely and at a grazing angle, and the share that a white sheen sends on.
pub fn row(roughness: f32, cosines: impl Iterator<Item = f32>) -> Vec<Vec3> {
    let (alpha, sheen_alpha) = (roughness * roughness, roughness.max(0.1) * roughness.max(0.1));
    // Each is spread as its distribution times its cosine.
    let facets = half_vectors(|share| share * alpha * alpha / (1.0 - share + share * alpha * alpha));
    let fibres = half_vectors(|share| libm::powf(share, 2.0 * sheen_alpha / (2.0 * sheen_alpha + 1.0)));
    let masking =
        Vec::from_iter((0..=256).map(|n| fibre_masking((n as f32 / 256.0) * (n as f32 / 256.0), sheen_alpha)));
    let masking = |cosine: f32| masking[(cosine.sqrt().min(1.0) * 256.0).round() as usize];
    let unhidden =
        |cosine: f32| 2.0 * cosine / (cosine + (alpha * alpha + (1.0 - alpha * alpha) * cosine * cosine).sqrt());
    let albedos = |n_v: f32| {
        let view = Vec3::new((1.0 - n_v * n_v).sqrt(), 0.0, n_v);
        let mut sum = Vec3::ZERO;
        for (weight, v_h, n_l) in reflections(&facets, view) {
            let grazing = (1.0 - v_h) * (1.0 - v_h) * (1.0 - v_h) * (1.0 - v_h) * (1.0 - v_h);
            sum += weight * unhidden(n_v) * unhidden(n_l) * Vec3::new(1.0 - grazing, grazing, 0.0);
        }
        // The grid can overshoot a little.
        sum /= (sum.x + sum.y).max(1.0);
        for (weight, _, n_l) in reflections(&fibres, view) {
            sum.z += weight / (1.0 + masking(n_v) + masking(n_l));
        }
        sum
    };
    cosines.map(|cosine| albedos(cosine.clamp(1e-3, 1.0))).collect()
}

/// Over one side of the plane of the view, each with its share. `sine_squared` is that of the slope which a share of
/// them lie within. The steep ones are few and weigh much, so they are taken closer together.
fn half_vectors(sine_squared: impl Fn(f32) -> f32) -> Vec<(Vec3, f32)> {
    let mut all = Vec::new();
    for slope in 0..SLOPES {
        let rest = (slope as f32 + 0.5) / SLOPES as f32;
        let squared = sine_squared(1.0 - rest * rest).min(0.999_999);
        for turn in 0..TURNS {
            let (y, x) = libm::sincosf(PI * (turn as f32 + (slope as f32 * 0.618 + 0.5).fract()) / TURNS as f32);
            let half = Vec3::new(x * squared.sqrt(), y * squared.sqrt(), (1.0 - squared).sqrt());
            all.push((half, 2.0 * rest / (SLOPES * TURNS) as f32));
        }
    }
    all
}

/// For each half vector that mirrors the view above the surface: its weight, and the cosines of the view to it and of
/// the light to the normal.
fn reflections(half_vectors: &[(Vec3, f32)], view: Vec3) -> impl Iterator<Item = (f32, f32, f32)> {
    half_vectors.iter().filter_map(move |&(half, share)| {
        let v_h = view.dot(half);
        let n_l = 2.0 * v_h * half.z - view.z;
        (n_l > 0.0).then_some((share * v_h / (half.z * view.z), v_h, n_l))
    })
}

/// As in `layers/sheen.wgsl`.
fn fibre_masking(cosine: f32, alpha: f32) -> f32 {
    let fit = |rough: f32, smooth: f32| rough + (smooth - rough) * (1.0 - alpha) * (1.0 - alpha);
    let curve = |x: f32| {
        let fall = 1.0 + fit(3.82987, 3.32435) * libm::powf(x, fit(0.19823, 0.16801));
        fit(21.5473, 25.3245) / fall + fit(-1.9776, -1.27393) * x + fit(-4.32054, -4.85967)
    };
    libm::expf(if cosine < 0.5 { curve(cosine) } else { 2.0 * curve(0.5) - curve(1.0 - cosine) })
}
