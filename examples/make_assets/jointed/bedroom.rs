//! The corner of a bedroom. The floor is at Y = 0 and the back wall at Z = -0.3; the window is out to the left.

use glamx::Vec3;

use super::kit::Paint::{Gloss, Matte};
use super::kit::{Model, ORIGIN, along, at, block, disc, panel, pot_plant, put, sized};

pub fn bedroom() -> Vec<u8> {
    let mut model = Model::new();
    let (plaster, white) = (Matte(0xf3dfc8), Matte(0xf4efe4));
    let mut parts = vec![
        (block([-2.0, 0.0, -0.4], [4.0, 3.0, -0.3]), plaster),
        (block([-2.0, 0.0, -0.3], [4.0, 0.12, -0.28]), white),
        (block([-2.0, 0.0, -0.28], [-1.98, 0.12, 4.0]), white),
        (block([-2.1, 0.0, -0.4], [-2.0, 0.9, 4.0]), plaster),
        (block([-2.1, 2.6, -0.4], [-2.0, 4.0, 4.0]), plaster),
        (block([-2.1, 0.9, -0.4], [-2.0, 2.6, 0.9]), plaster),
        (block([-2.1, 0.9, 2.7], [-2.0, 2.6, 4.0]), plaster),
        (block([-2.06, 1.95, 0.9], [-2.03, 1.99, 2.7]), white),
    ];
    parts.extend([1.5, 2.1].map(|z| (block([-2.06, 0.9, z - 0.02], [-2.03, 2.6, z + 0.02]), white)));
    for n in 0..30 {
        let x = 0.2 * n as f32 - 2.0;
        parts.push((
            block([x, -0.05, -0.3], [x + 0.2, 0.0, 4.0]),
            Matte([0xb98c5e, 0xc4996a, 0xb08355, 0xbf9263][n % 4]),
        ));
    }
    for (n, color) in [0x35586b, 0xeadfc8, 0x35586b, 0x4b7385].into_iter().enumerate() {
        let ring = disc([1.0, 0.88, 0.82, 0.6][n], [0.0, 0.001 * (n + 1) as f32], 28);
        parts.push((put(ring, at([0.1, 0.0, 1.0]) * sized([1.2, 1.0, 0.62])), Matte(color)));
    }
    model.solid(None, "room", ORIGIN, parts);
    model.box_collider(None, ([-2.0, -0.2, -0.4], [4.0, 0.0, 4.0]));

    let picture = [
        (block([-0.26, -0.19, 0.0], [0.26, 0.19, 0.02]), Matte(0x5c3b26)),
        (panel([-0.24, -0.17], [0.24, 0.17], 0.021), white),
        (panel([-0.2, -0.13], [0.2, 0.13], 0.022), Matte(0xefc98a)),
        (put(disc(0.075, [0.022, 0.023], 16), at([0.06, 0.0, 0.0]) * along(Vec3::Z)), Matte(0xd9694a)),
        (panel([-0.2, -0.13], [0.2, -0.03], 0.024), Matte(0x37797c)),
    ];
    model.solid(None, "picture", at([1.08, 0.98, -0.3]), picture);
    model.solid(None, "plant", at([-1.05, 0.0, 0.12]), pot_plant(Gloss(0xf1e6cf)));
    model.finish()
}
