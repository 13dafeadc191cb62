//! A piano stool on three legs. Its seat turns, and rises by up to 15 cm.

use glamx::Vec3;

use super::kit::Paint::{Gloss, Matte};
use super::kit::{Model, ORIGIN, at, ball, beam, disc, lathe, put, sized, span, turned};

pub fn stool() -> Vec<u8> {
    let mut model = Model::new();
    let walnut = Matte(0x96603a);
    let thirds = [0.0, 120.0, 240.0].map(|degrees| turned(Vec3::Y, degrees));

    let legs = thirds.map(|third| (put(beam([0.0, 0.005, 0.23], [0.0, 0.35, 0.07], 0.036), third), walnut));
    let collar = (lathe(&[[0.07, 0.3], [0.11, 0.32], [0.11, 0.37]], 12), walnut);
    let stand = Some(model.solid(None, "stand", ORIGIN, legs.into_iter().chain([collar])));
    model.collider(stand, "cylinder", span([0.0, 0.3, 0.0], [0.0, 0.37, 0.0], 0.22));
    for third in thirds {
        model.collider(stand, "capsule", third * span([0.0, 0.0, 0.235], [0.0, 0.35, 0.07], 0.045));
    }

    let parts = [
        (disc(0.017, [-0.24, 0.0], 8), Gloss(0xe9bb5c)),
        (disc(0.18, [0.0, 0.025], 16), walnut),
        (lathe(&[[0.175, 0.025], [0.18, 0.055], [0.15, 0.08]], 16), Matte(0xe0a63c)),
    ];
    // The buttons show the seat turning.
    let buttons = thirds
        .map(|third| (put(ball(0.016, 6), third * at([0.0, 0.08, 0.085]) * sized([1.0, 0.4, 1.0])), Matte(0x9c5f22)));
    let seat = Some(model.solid(None, "seat", at([0.0, 0.38, 0.0]), parts.into_iter().chain(buttons)));
    model.collider(seat, "cylinder", span([0.0; 3], [0.0, 0.08, 0.0], 0.36));
    model.empty(None, "_joint_screw_seat_stand_0_15_nocollide_spindle", at([0.0, 0.37, 0.0]));
    model.finish()
}
