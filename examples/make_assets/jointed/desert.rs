//! A dirt track along +Z, between cacti and mesas. Only the ground, at Y = 0, collides.

use glamx::Vec3;

use super::kit::Paint::Matte;
use super::kit::{Model, ORIGIN, at, ball, beam, block, lathe, put, sized, turned};

pub fn desert() -> Vec<u8> {
    let mut model = Model::new();
    let mut parts = vec![
        (block([-400.0, -1.0, -400.0], [400.0, -0.02, 400.0]), Matte(0xe6b87c)),
        (block([-2.0, -0.1, -200.0], [2.0, -0.005, 200.0]), Matte(0xcf9a64)),
    ];
    parts.extend([-0.88, 0.88].map(|x| (block([x - 0.22, -0.1, -200.0], [x + 0.22, 0.0, 200.0]), Matte(0xc28c59))));
    model.solid(None, "ground", ORIGIN, parts);
    model.box_collider(None, ([-10.0, -1.0, -10.0], [10.0, 0.0, 50.0]));

    let green = Matte(0x5c9158);
    let stem = |height: f32| lathe(&[[0.17, 0.0], [0.19, height - 0.15], [0.09, height]], 7);
    let arms = [(-0.55, 0.9, 1.0), (0.55, 1.3, 0.85)].into_iter().flat_map(|(z, y, height)| {
        [beam([0.0, y, 0.0], [0.0, y + 0.12, z], 0.22), put(stem(height), at([0.0, y, z]) * sized([0.8, 1.0, 0.8]))]
    });
    let cactus = model.mesh(arms.chain([stem(2.6)]).map(|surface| (surface, green)));
    let rock = model.mesh([(ball(0.3, 5), Matte(0xb9775a))]);
    let mesa = model.mesh([
        (lathe(&[[1.0, 0.0], [0.62, 0.42]], 7), Matte(0xdba078)),
        (lathe(&[[0.6, 0.42], [0.57, 0.72]], 7), Matte(0xc9805f)),
        (lathe(&[[0.55, 0.72], [0.5, 1.0]], 7), Matte(0xd48e68)),
    ]);

    // Multiples of an irrational number scatter evenly, and never repeat.
    let scatter = |n: u8, step: f32| (f32::from(n) * step).fract();
    for n in 0..40 {
        let (along, out, size) = (f32::from(n), scatter(n, 0.618), scatter(n, 0.414));
        let shape = turned(Vec3::Y, 100.0 * scatter(n, 0.732) - 50.0) * sized([0.7 + 0.6 * size; 3]);
        let side = if n % 3 == 0 { -2.4 - 2.0 * out } else { 2.5 + 9.0 * out };
        model.instance(None, "rock", at([side, 0.0, 1.2 * along - 12.0]) * shape * sized([1.0, 0.7, 1.3]), rock);
        if n < 14 {
            model.instance(None, "cactus", at([4.0 + 16.0 * out, -0.02, 4.5 * along - 24.0]) * shape, cactus);
        }
        if n < 8 {
            let place = at([90.0 + 60.0 * out, -0.02, 36.0 * along - 190.0]);
            model.instance(None, "mesa", place * shape * sized([20.0, 11.0, 20.0]), mesa);
        }
    }
    model.finish()
}
