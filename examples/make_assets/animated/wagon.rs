//! A chestnut seller's wagon that faces +X. Its lantern, halo, smoke, sound and flowers are markers.

use glamx::Vec3;

use crate::jointed::kit::Paint::{Gloss, Matte, Unlit};
use crate::jointed::kit::{Model, ORIGIN, at, beam, block, disc, put, turned};

pub fn wagon() -> Vec<u8> {
    let mut model = Model::new();
    let (wood, paint, iron, canvas) = (Matte(0x8a5a33), Matte(0x2f6f68), Gloss(0x3b3d44), Matte(0xd9503f));
    let mut frame = vec![
        (block([-0.8, 0.45, -0.4], [0.8, 0.85, 0.4]), paint),
        (block([-0.86, 0.85, -0.46], [0.86, 0.9, 0.46]), wood),
        (put(disc(0.22, [0.9, 1.25], 12), at([-0.5, 0.0, 0.0])), iron),
        (put(disc(0.05, [1.25, 1.75], 8), at([-0.5, 0.0, 0.0])), iron),
        (block([-0.58, 0.98, 0.2], [-0.42, 1.1, 0.23]), Unlit(0xff8a30)),
        (block([-0.15, 1.8, -0.5], [0.9, 1.85, 0.5]), canvas),
        (beam([0.75, 1.7, 0.38], [1.2, 1.7, 0.38], 0.03), iron),
    ];
    for (x, z) in [(-0.05, -0.38), (-0.05, 0.38), (0.75, -0.38), (0.75, 0.38)] {
        frame.push((beam([x, 0.9, z], [x, 1.8, z], 0.04), wood));
    }
    for (x, z) in [(-0.5, -0.46), (-0.5, 0.46), (0.5, -0.46), (0.5, 0.46)] {
        let wheel =
            |radius, half: f32| put(put(disc(radius, [-half, half], 16), turned(Vec3::X, 90.0)), at([x, 0.34, z]));
        frame.extend([(wheel(0.34, 0.025), iron), (wheel(0.3, 0.035), wood), (wheel(0.06, 0.06), iron)]);
    }
    let frame = model.solid(None, "frame", ORIGIN, frame);
    model.empty(Some(frame), "_ps_smoke_chimney", at([-0.5, 1.75, 0.0]));
    model.empty(Some(frame), "_sound_crackle_stove", at([-0.5, 1.05, 0.0]));
    model.empty(Some(frame), "_ref_potted_plant_flowers", at([0.35, 0.9, 0.1]));
    let lantern = [
        (beam([0.0; 3], [0.0, -0.2, 0.0], 0.012), iron),
        (disc(0.09, [-0.23, -0.2], 6), iron),
        (disc(0.065, [-0.39, -0.23], 6), Unlit(0xffe2a0)),
        (disc(0.08, [-0.41, -0.39], 6), iron),
    ];
    let lantern = model.solid(Some(frame), "lantern", at([1.17, 1.69, 0.38]), lantern);
    model.empty(Some(lantern), "_bb_halo_glow", at([0.0, -0.31, 0.0]));
    model.finish()
}

/// White, fading out from the middle.
pub fn halo() -> Vec<u8> {
    let image = image::RgbaImage::from_fn(64, 64, |x, y| {
        let near = (1.0 - Vec3::new(x as f32 - 31.5, y as f32 - 31.5, 0.0).length() / 31.5).max(0.0);
        [255, 255, 255, (255.0 * near * near * near) as u8].into()
    });
    let mut file = std::io::Cursor::new(Vec::new());
    image.write_to(&mut file, image::ImageFormat::Png).expect("memory takes every write");
    file.into_inner()
}
