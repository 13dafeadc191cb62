//! Textures from formulas. They are smooth on purpose: noise would bloat every golden that shows them.

use std::f32::consts::TAU;
use std::io::Cursor;

use glamx::{Vec3, Vec4};

/// Pale, so that a material's colour can stain it.
pub fn wood() -> Vec<u8> {
    png(256, 256, |u, v| {
        let wave = |turns: f32| libm::sinf(TAU * turns);
        let rings = 14.0 * u + 0.9 * wave(3.0 * u) + 0.25 * wave(v + 0.6 * wave(2.0 * u));
        let grain = 0.5 + 0.5 * wave(rings);
        Vec3::new(1.0, 0.97, 0.93).lerp(Vec3::new(0.88, 0.82, 0.75), grain * grain)
    })
}

/// Two tiles each way.
pub fn tiles() -> Vec<u8> {
    png(256, 256, |u, v| {
        let from_joint = |t: f32| (2.0 * t - (2.0 * t).round()).abs();
        match (from_joint(u).min(from_joint(v)) < 0.012, (u < 0.5) == (v < 0.5)) {
            (true, _) => Vec3::new(0.55, 0.5, 0.45),
            (_, true) => Vec3::new(0.86, 0.81, 0.72),
            (_, false) => Vec3::new(0.72, 0.47, 0.36),
        }
    })
}

/// Eight courses of three.
pub fn bricks() -> Vec<u8> {
    png(192, 192, |u, v| {
        let course = 8.0 * v;
        let along = 3.0 * u + 0.5 * (course.floor() % 2.0);
        if course.fract() < 0.1 || along.fract() < 0.04 {
            Vec3::new(0.8, 0.76, 0.7)
        } else {
            Vec3::new(0.72, 0.42, 0.3)
        }
    })
}

/// The bevels of [`bricks`].
pub fn brick_normals() -> Vec<u8> {
    png(192, 192, |u, v| {
        let course = 8.0 * v;
        let along = 3.0 * u + 0.5 * (course.floor() % 2.0);
        let slope = |at: f32, joint: f32| f32::from(at > 1.0 - joint) - f32::from((joint..2.0 * joint).contains(&at));
        Vec3::new(slope(along.fract(), 0.04), -slope(course.fract(), 0.1), 1.0).normalize() / 2.0 + 0.5
    })
}

/// A round, red leaf with a notch. Alpha fades towards its rim, so each transparency mode ends it elsewhere.
pub fn lily() -> Vec<u8> {
    png_with_alpha(96, |u, v| {
        let (radius, angle) = (2.0 * libm::hypotf(u - 0.5, v - 0.5), libm::atan2f(v - 0.5, u - 0.5));
        let vein = libm::powf(libm::cosf(6.0 * angle).abs(), 20.0);
        let alpha = if angle.abs() < 0.25 { 0.0 } else { (2.0 - 2.0 * radius).clamp(0.0, 1.0) };
        Vec3::new(0.85, 0.25, 0.3).lerp(Vec3::new(1.0, 0.7, 0.45), vein).extend(alpha)
    })
}

/// Five blades that lean apart.
pub fn reeds() -> Vec<u8> {
    png_with_alpha(128, |u, v| {
        let is_in_blade = |blade: f32| {
            let grown = (1.0 - v) / (0.98 - 0.13 * blade.abs());
            (u - 0.5 - blade * (0.07 + 0.13 * grown * grown)).abs() < 0.04 * (1.0 - grown * grown)
        };
        let alpha = f32::from([-2.0, -1.0, 0.0, 1.0, 2.0].into_iter().any(is_in_blade));
        Vec3::new(0.62, 0.75, 0.3).lerp(Vec3::new(0.2, 0.45, 0.2), v).extend(alpha)
    })
}

/// Four boards with grooves between them.
pub fn boards() -> Vec<u8> {
    png(128, 4, |u, _| Vec3::splat(if (4.0 * u).fract() < 0.06 { 0.75 } else { 1.0 }))
}

/// A beach ball's gores, which show it rolling.
pub fn ball() -> Vec<u8> {
    const WHITE: Vec3 = Vec3::new(0.96, 0.95, 0.9);
    const COLORS: [Vec3; 3] = [Vec3::new(0.9, 0.2, 0.16), Vec3::new(0.98, 0.74, 0.14), Vec3::new(0.14, 0.42, 0.8)];
    png(384, 128, |u, v| match (6.0 * u) as usize {
        gore if gore % 2 == 0 && (0.1..0.9).contains(&v) => COLORS[gore / 2],
        _ => WHITE,
    })
}

pub fn png(width: u32, height: u32, srgb_at: impl Fn(f32, f32) -> Vec3) -> Vec<u8> {
    let image = image::RgbImage::from_fn(width, height, |x, y| {
        let color = srgb_at((x as f32 + 0.5) / width as f32, (y as f32 + 0.5) / height as f32);
        image::Rgb(color.to_array().map(|channel| (channel * 255.0).round() as u8))
    });
    encoded(image.into())
}

fn png_with_alpha(side: u32, srgb_at: impl Fn(f32, f32) -> Vec4) -> Vec<u8> {
    let image = image::RgbaImage::from_fn(side, side, |x, y| {
        let color = srgb_at((x as f32 + 0.5) / side as f32, (y as f32 + 0.5) / side as f32);
        image::Rgba(color.to_array().map(|channel| (channel * 255.0).round() as u8))
    });
    encoded(image.into())
}

pub fn encoded(image: image::DynamicImage) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let encoder = image::codecs::png::PngEncoder::new_with_quality(
        &mut file,
        image::codecs::png::CompressionType::Best,
        image::codecs::png::FilterType::Adaptive,
    );
    image.write_with_encoder(encoder).expect("memory takes every write");
    file.into_inner()
}
