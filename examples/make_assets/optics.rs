//! What shows off glass, environments and mirrors: a sky, a vase in several glazes, and HPL1's reflecting materials.

use std::f32::consts::{PI, TAU};

use glamx::Vec3;
use serde_json::json;

use crate::dae::{Dae, at};
use crate::glb::{Glb, Surface};
use crate::textures;

pub fn assets() -> Vec<(&'static str, Vec<u8>)> {
    // The direction of a texel of each of OpenGL's faces, from -1 to 1 across and down.
    let face = |direction: fn(f32, f32) -> Vec3| {
        textures::png(48, 48, |u, v| {
            sky(direction(2.0 * u - 1.0, 2.0 * v - 1.0).normalize()).map(|light| light.sqrt().min(1.0))
        })
    };
    let ripple = |u: f32, v: f32| {
        Vec3::new(0.5 + 0.4 * libm::sinf(2.0 * TAU * u), 0.5 + 0.4 * libm::sinf(TAU * (u + 2.0 * v)), 0.9)
    };
    vec![
        ("dusk.hdr", panorama()),
        ("vase.glb", vase()),
        ("ream.glb", ream()),
        ("hpl1/gallery.dae", gallery().into()),
        ("hpl1/textures/dusk_pos_x.png", face(|s, t| Vec3::new(1.0, -t, -s))),
        ("hpl1/textures/dusk_neg_x.png", face(|s, t| Vec3::new(-1.0, -t, s))),
        ("hpl1/textures/dusk_pos_y.png", face(|s, t| Vec3::new(s, 1.0, t))),
        ("hpl1/textures/dusk_neg_y.png", face(|s, t| Vec3::new(s, -1.0, -t))),
        ("hpl1/textures/dusk_pos_z.png", face(|s, t| Vec3::new(s, -t, 1.0))),
        ("hpl1/textures/dusk_neg_z.png", face(|s, t| Vec3::new(-s, -t, -1.0))),
        ("hpl1/textures/ripples.png", textures::png(32, 32, ripple)),
        ("hpl1/textures/aqua.png", textures::png(4, 4, |_, _| Vec3::new(0.7, 0.9, 0.95))),
    ]
}

/// Linear light: hills under a low sun.
fn sky(direction: Vec3) -> Vec3 {
    let bearing = libm::atan2f(direction.z, direction.x);
    if direction.y < 0.07 + 0.04 * libm::sinf(5.0 * bearing) + 0.03 * libm::sinf(11.0 * bearing + 1.0) {
        return Vec3::new(0.1, 0.13, 0.06) * (1.0 - direction.y);
    }
    let from_sun = direction.distance(Vec3::new(-0.7, 0.3, 0.65).normalize());
    let glow = Vec3::new(1.0, 0.6, 0.25) * if from_sun < 0.07 { 150.0 } else { 0.12 / (from_sun * from_sun + 0.05) };
    Vec3::new(0.9, 0.55, 0.4).lerp(Vec3::new(0.12, 0.25, 0.7), direction.y.sqrt()) + glow
}

fn panorama() -> Vec<u8> {
    let image = image::Rgb32FImage::from_fn(256, 128, |x, y| {
        let (bearing, down) = (TAU * (x as f32 + 0.5) / 256.0 - PI, PI * (y as f32 + 0.5) / 128.0);
        let ((z, x), (radius, up)) = (libm::sincosf(bearing), libm::sincosf(down));
        sky(Vec3::new(radius * x, up, radius * z)).to_array().into()
    });
    let mut file = std::io::Cursor::new(Vec::new());
    image.write_to(&mut file, image::ImageFormat::Hdr).expect("memory takes every write");
    file.into_inner()
}

/// Terracotta, with the variants `glazed` and `brass`. Brass is in the older specular-glossiness model.
fn vase() -> Vec<u8> {
    let mut glb = Glb::new();
    let clay = glb.material("clay", [0.55, 0.2, 0.1], 0.9, None);
    let glazed = glb.material("glaze", [0.05, 0.2, 0.45], 0.7, None);
    glb.json["materials"][glazed]["extensions"] = json!({"KHR_materials_clearcoat": {"clearcoatFactor": 1}});
    let glossy = json!({"diffuseFactor": [0, 0, 0, 1], "specularFactor": [0.9, 0.7, 0.3], "glossinessFactor": 0.7});
    let brass =
        glb.push("materials", json!({"name": "brass", "extensions": {"KHR_materials_pbrSpecularGlossiness": glossy}}));
    let profile =
        [[0.0, 0.0], [0.16, 0.0], [0.3, 0.25], [0.32, 0.42], [0.24, 0.6], [0.11, 0.72], [0.17, 0.9], [0.0, 0.8]];
    let mesh = glb.mesh(&[(Surface::default().lathe(&profile, 16), clay)]);
    let mappings = json!([{"material": glazed, "variants": [0]}, {"material": brass, "variants": [1]}]);
    glb.json["meshes"][mesh]["primitives"][0]["extensions"] = json!({"KHR_materials_variants": {"mappings": mappings}});
    glb.json["extensions"] = json!({"KHR_materials_variants": {"variants": [{"name": "glazed"}, {"name": "brass"}]}});
    glb.json["extensionsUsed"] =
        json!(["KHR_materials_clearcoat", "KHR_materials_pbrSpecularGlossiness", "KHR_materials_variants"]);
    glb.node(None, json!({"name": "vase", "mesh": mesh}));
    glb.finish()
}

/// 128 sheets, each a closed box: a ray through them all crosses 256 faces.
fn ream() -> Vec<u8> {
    let mut glb = Glb::new();
    let paper = glb.material("paper", [0.3, 0.45, 0.7], 1.0, None);
    let mesh = glb.mesh(&[(Surface::default().block([-0.3, 0.0, -0.4], [0.3, 0.0008, 0.4]), paper)]);
    for sheet in 0..128 {
        glb.node(
            None,
            json!({"name": format!("sheet{sheet}"), "mesh": mesh, "translation": [0, f64::from(sheet) / 1000.0, 0]}),
        );
    }
    glb.finish()
}

/// A glossy wall behind a mirroring block, a sheet of old glass, a haze and a trough of water.
fn gallery() -> String {
    let mut dae = Dae::by("simtest");
    let sheet = [[-0.45, 0.1, -0.01], [0.45, 1.3, 0.01]];
    let turned = format!("{}<rotate>0 1 0 35</rotate><rotate>1 0 0 -12</rotate>", at([-1.4, 0.6, 0.0]));
    let nodes = [
        dae.mesh("floor", "flags", &[[[-2.4, -0.2, -1.0], [2.4, 0.0, 1.6]]], ""),
        dae.mesh("wall", "glazed", &[[[-2.4, 0.0, -1.2], [2.4, 2.0, -1.0]]], ""),
        dae.mesh("block", "mirror", &[[[-0.4; 3], [0.4; 3]]], &turned),
        dae.mesh("pane", "old_glass", &[sheet], &at([0.1, 0.0, 0.0])),
        dae.mesh("haze", "haze", &[sheet], &at([1.3, 0.0, 0.0])),
        dae.mesh("pool", "water", &[[[-0.6, 0.0, 0.5], [1.8, 0.05, 1.3]]], ""),
    ];
    dae.finish(&nodes)
}
