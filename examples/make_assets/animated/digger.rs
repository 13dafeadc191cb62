//! A tracked digger that faces +Z. Its bones are `cab`, which turns about Y, and `boom`, `stick` and
//! `bucket`, which turn about X. `load` marks the inside of the bucket.

use glamx::Vec3;

use crate::jointed::kit::Paint::{Gloss, Matte, Unlit};
use crate::jointed::kit::{Model, ORIGIN, at, beam, block, disc, prism, put, turned};

pub fn digger() -> Vec<u8> {
    let mut model = Model::new();
    let (yellow, steel, rubber, glass) = (Gloss(0xf2b21b), Gloss(0x6d737c), Matte(0x33353a), Gloss(0x35566e));
    let pin = |radius, half_width: f32| put(disc(radius, [-half_width, half_width], 12), turned(Vec3::Z, 90.0));
    let track =
        [[-1.0, 0.0], [1.0, 0.0], [1.25, 0.18], [1.25, 0.38], [1.0, 0.55], [-1.0, 0.55], [-1.25, 0.38], [-1.25, 0.18]];
    let mut chassis = vec![(block([-0.6, 0.2, -0.7], [0.6, 0.5, 0.7]), steel), (disc(0.5, [0.5, 0.65], 14), steel)];
    for x in [-0.75, 0.75] {
        chassis.push((put(prism(&track, 0.2), at([x, 0.0, 0.0])), rubber));
        chassis.extend([-0.9, -0.3, 0.3, 0.9].map(|z| (put(pin(0.18, 0.22), at([x, 0.28, z])), steel)));
    }
    let tracks = model.solid(None, "tracks", ORIGIN, chassis);
    let cab = [
        (put(prism(&[[-1.2, 0.0], [0.8, 0.0], [0.8, 0.45], [-1.0, 0.65], [-1.2, 0.5]], 0.85), ORIGIN), yellow),
        (put(prism(&[[-0.3, 0.45], [0.78, 0.45], [0.55, 1.3], [-0.3, 1.3]], 0.33), at([0.5, 0.0, 0.0])), glass),
        (block([0.13, 1.3, -0.36], [0.87, 1.38, 0.62]), yellow),
        (block([0.14, 0.5, -0.36], [0.86, 1.3, -0.18]), yellow),
        (put(disc(0.07, [1.38, 1.5], 8), at([0.5, 0.0, 0.0])), Unlit(0xff7a2a)),
        (put(disc(0.06, [0.6, 1.15], 8), at([-0.5, 0.0, -0.8])), rubber),
    ];
    let cab = model.solid(Some(tracks), "cab", at([0.0, 0.65, 0.0]), cab);
    let boom = [
        (prism(&[[-0.12, -0.12], [1.1, 0.25], [1.0, 0.68], [-0.12, 0.14]], 0.13), yellow),
        (prism(&[[1.1, 0.25], [2.3, -0.1], [2.3, 0.12], [1.0, 0.68]], 0.13), yellow),
        (pin(0.15, 0.18), steel),
        (beam([0.0, 0.72, 1.0], [0.0, 0.35, 2.15], 0.08), steel),
    ];
    let boom = model.solid(Some(cab), "boom", at([-0.25, 0.5, 0.55]), boom);
    let stick = [
        (prism(&[[-0.4, 0.0], [0.0, -0.15], [1.4, -0.08], [1.4, 0.08], [0.0, 0.2]], 0.1), yellow),
        (pin(0.12, 0.17), steel),
    ];
    let stick = model.solid(Some(boom), "stick", at([0.0, 0.0, 2.2]), stick);
    let shell = [[0.0, 0.0], [0.15, 0.3], [0.5, 0.35], [0.8, 0.0]];
    let side = prism(&[shell[0], shell[3], shell[2], shell[1]], 0.02);
    let mut bucket = vec![(pin(0.1, 0.15), steel)];
    bucket.extend([-0.3, 0.3].map(|x| (put(side.clone(), at([x, 0.0, 0.0])), steel)));
    bucket.extend(shell.windows(2).map(|ends| {
        let [[z0, y0], [z1, y1]] = [ends[0], ends[1]];
        (prism(&[[z0, y0], [z1, y1], [z1, y1 + 0.05], [z0, y0 + 0.05]], 0.32), steel)
    }));
    bucket.extend([-0.24, -0.08, 0.08, 0.24].map(|x| (beam([x, 0.05, 0.78], [x, -0.1, 0.9], 0.06), rubber)));
    let bucket = model.solid(Some(stick), "bucket", at([0.0, 0.0, 1.4]), bucket);
    model.empty(Some(bucket), "load", at([0.0, 0.05, 0.4]));
    model.finish()
}
