//! A walled patio. A flight of steps comes down along +Z from a landing 1.4 m high, whose edge is at Z = 0.

use super::kit::Paint::Matte;
use super::kit::{Model, ORIGIN, at, block, pot_plant, sized};

const STEPS: u8 = 7;
const RISE: f32 = 0.2;
const TREAD: f32 = 0.26;

pub fn patio() -> Vec<u8> {
    let mut model = Model::new();
    let (pink, stone) = (Matte(0xd96f7c), Matte(0xeceaea));
    let mut solids = vec![
        (([-12.0, -0.5, -12.0], [12.0, 0.0, 12.0]), Matte(0x7f93a0)),
        (([1.2, 0.0, -2.9], [1.5, 5.0, 1.9]), pink),
        (([3.5, 0.0, 0.0], [3.8, 2.7, 10.0]), Matte(0xf0b143)),
        (([-8.0, 0.0, -2.9], [1.2, 5.0, -2.6]), Matte(0x5a72c4)),
    ];
    for step in 0..STEPS {
        let (top, edge) = (RISE * f32::from(STEPS - step), TREAD * f32::from(step));
        solids.push((([-1.2, top - RISE, -2.6], [1.2, top, edge]), stone));
    }
    solids.iter().for_each(|&(corners, _)| model.box_collider(None, corners));
    model.solid(None, "patio", ORIGIN, solids.into_iter().map(|((min, max), paint)| (block(min, max), paint)));

    let agave = model.mesh(pot_plant(Matte(0xc9683f)));
    for (place, size) in [([2.7, 0.0, 2.6], 1.5), ([2.6, 0.0, 3.4], 0.9), ([-1.65, 0.0, -1.5], 1.0)] {
        model.instance(None, "agave", at(place) * sized([size; 3]), agave);
    }
    model.finish()
}
