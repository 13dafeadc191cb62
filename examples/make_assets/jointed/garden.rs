//! A back garden with its lawn at Y = 0, and a tyre to hang in it.

use glamx::Vec3;

use super::kit::Paint::{Gloss, Matte};
use super::kit::{Model, ORIGIN, along, at, ball, beam, block, disc, lathe, prism, put, sized, span, turned};
use crate::glb::Surface;

/// The bough passes through (-1.9, 3, 0), the pole stands at (3.4, 0, -1.6), and the table top is at (1.2, 0.75, 2).
pub fn garden() -> Vec<u8> {
    let mut model = Model::new();
    let (bark, white) = (Matte(0x7a5539), Matte(0xf4efe4));
    let parts = [
        (block([-80.0, -0.5, -80.0], [80.0, 0.0, 20.0]), Matte(0x86b055)),
        (put(lathe(&[[0.42, 0.0], [0.27, 0.4], [0.22, 2.4], [0.15, 3.8]], 7), at([-3.9, 0.0, 0.0])), bark),
        (put(disc(0.5, [-0.5, 0.5], 6), span([-3.9, 2.2, 0.0], [-2.9, 2.97, 0.0], 0.24)), bark),
        (put(lathe(&[[0.5, -0.5], [0.25, 0.5]], 6), span([-2.97, 2.95, 0.0], [-0.9, 3.15, 0.0], 0.23)), bark),
        (put(lathe(&[[0.045, 0.0], [0.03, 3.3]], 8), at([3.4, 0.0, -1.6])), white),
        (put(ball(0.06, 8), at([3.4, 3.34, -1.6])), Gloss(0xe9bb5c)),
        (block([-12.0, 0.25, -3.06], [12.0, 0.33, -3.02]), white),
        (block([-12.0, 0.65, -3.06], [12.0, 0.73, -3.02]), white),
    ];
    model.solid(None, "garden", ORIGIN, parts);
    model.box_collider(None, ([-12.0, -0.5, -12.0], [12.0, 0.0, 12.0]));

    let picket = prism(&[[-0.06, 0.0], [0.06, 0.0], [0.06, 0.88], [0.0, 0.98], [-0.06, 0.88]], 0.015);
    let picket = |n| (put(picket.clone(), at([0.25 * n as f32, 0.0, 0.0]) * turned(Vec3::Y, 90.0)), white);
    let fence = model.mesh((0..8).map(picket));
    for n in -5..5 {
        model.instance(None, "fence", at([2.0 * n as f32, 0.0, -3.0]), fence);
    }

    let clumps = [0x4f8f4a, 0x69a34e, 0x7fb08a].map(|color| model.mesh([(ball(1.0, 9), Matte(color))]));
    let greenery = [
        ("crown", [-4.3, 4.0, -0.2], [1.5, 1.1, 1.4], 0),
        ("crown", [-2.9, 4.2, 0.2], [1.3, 0.95, 1.2], 1),
        ("crown", [-1.0, 3.55, -0.1], [0.95, 0.55, 0.9], 0),
        ("bush", [-5.5, 0.5, -4.2], [1.3, 1.1, 1.0], 0),
        ("bush", [-3.9, 0.4, -4.0], [0.9, 0.9, 0.8], 1),
        ("bush", [5.6, 0.5, -4.2], [1.3, 1.2, 1.0], 0),
        ("hill", [-18.0, -1.0, -50.0], [26.0, 5.0, 10.0], 2),
        ("hill", [20.0, -1.0, -60.0], [30.0, 4.5, 10.0], 2),
    ];
    for (name, place, size, shade) in greenery {
        model.instance(None, name, at(place) * sized(size), clumps[shade]);
    }

    let teak = Matte(0xb9824f);
    let leg = |degrees| (put(beam([0.0, 0.0, 0.36], [0.0, 0.7, 0.1], 0.05), turned(Vec3::Y, degrees)), teak);
    let parts = [leg(0.0), leg(120.0), leg(240.0), (disc(0.55, [0.69, 0.75], 20), teak)];
    model.solid(None, "table", at([1.2, 0.0, 2.0]), parts);
    model.collider(None, "cylinder", span([1.2, 0.69, 2.0], [1.2, 0.75, 2.0], 1.1));
    model.finish()
}

/// Upright and facing +Z, with its origin at the top, where the rope is tied.
pub fn tyre() -> Vec<u8> {
    let mut model = Model::new();
    let section = [[0.21, -0.07], [0.29, -0.1], [0.36, -0.07], [0.36, 0.07], [0.29, 0.1], [0.21, 0.07], [0.21, -0.07]];
    let parts = [
        (put(Surface::default().lathe(&section, 18), at([0.0, -0.36, 0.0]) * along(Vec3::Z)), Gloss(0x38363c)),
        (block([-0.025, -0.165, -0.105], [0.025, 0.012, 0.105]), Matte(0xe0c48f)),
    ];
    let tyre = Some(model.solid(None, "tyre", ORIGIN, parts));
    model.collider(tyre, "cylinder", span([0.0, -0.36, -0.1], [0.0, -0.36, 0.1], 0.72));
    model.finish()
}
