//! The front of a half-timbered inn, along X at Z = 0, and the things that hang on it.

use glamx::Vec3;

use super::kit::Paint::{Gloss, Matte, Unlit};
use super::kit::{Model, ORIGIN, Paint, along, at, ball, beam, block, disc, lathe, panel, put, span, turned};

const TIMBER: Paint = Matte(0x553628);
const IRON: Paint = Gloss(0x2f2b33);

/// A lantern hangs from (0, 3, 0.7), a sign from (-2.2, 3, 0.7), and a pot stands at (1, 1.68, 0.7).
pub fn inn() -> Vec<u8> {
    let mut model = Model::new();
    let mut parts = vec![
        (block([-6.0, 0.0, -0.3], [6.0, 5.0, 0.0]), Matte(0xf0e2c8)),
        (block([-6.0, 0.0, 0.0], [6.0, 0.55, 0.06]), Matte(0x8f8782)),
        (block([-6.0, 0.55, 0.0], [6.0, 0.7, 0.08]), TIMBER),
        (block([-6.0, 3.1, 0.0], [6.0, 3.3, 0.1]), TIMBER),
        (block([-6.0, -0.2, -0.3], [6.0, -0.01, 6.0]), Matte(0x4d4850)),
    ];
    for x in [-4.4, -3.0, -1.5, 1.5, 3.0, 4.4] {
        parts.push((block([x - 0.08, 0.7, 0.0], [x + 0.08, 5.0, 0.05]), TIMBER));
    }
    for (foot, head) in [(-1.5, -0.9), (1.5, 0.9), (-3.0, -3.6), (3.0, 3.6)] {
        parts.push((beam([foot, 2.5, -0.025], [head, 3.15, -0.025], 0.12), TIMBER));
    }
    for x in [0.0, -2.2] {
        parts.extend([
            (beam([x, 3.02, 0.0], [x, 3.02, 0.8], 0.04), IRON),
            (beam([x, 3.5, 0.0], [x, 3.02, 0.7], 0.025), IRON),
        ]);
    }
    parts.push((block([0.93, 1.63, 0.0], [1.07, 1.68, 0.74]), TIMBER));
    parts.push((beam([1.0, 1.15, 0.0], [1.0, 1.64, 0.5], 0.05), TIMBER));

    parts.extend([
        (block([-2.85, 0.0, 0.0], [-1.65, 2.1, 0.09]), TIMBER),
        (block([-2.95, 0.0, 0.0], [-1.55, 0.1, 0.4]), Matte(0x9d958d)),
    ]);
    for n in 0..5 {
        let x = -2.75 + 0.2 * n as f32;
        parts.push((block([x + 0.006, 0.1, 0.09], [x + 0.194, 2.0, 0.1]), Matte(0x2f6f70)));
    }
    parts.push((put(ball(0.04, 6), at([-1.87, 1.05, 0.13])), Gloss(0xe9bb5c)));

    parts.extend([
        (block([1.7, 1.15, 0.0], [2.8, 2.45, 0.04]), TIMBER),
        (block([1.62, 1.09, 0.0], [2.88, 1.15, 0.16]), TIMBER),
    ]);
    for n in 0..9 {
        let [x, y] = [1.77 + 0.33 * (n % 3) as f32, 1.22 + 0.4 * (n / 3) as f32];
        parts.push((panel([x, y], [x + 0.3, y + 0.37], 0.042), Unlit([0xffd98a, 0xffc86e, 0xf8b45a][n / 3])));
    }
    parts.push((block([-1.0, 0.42, 0.1], [0.6, 0.48, 0.5]), Matte(0x96603a)));
    parts.extend([-0.85, 0.39].map(|x| (block([x, 0.0, 0.14], [x + 0.06, 0.42, 0.46]), TIMBER)));
    model.solid(None, "front", ORIGIN, parts);

    let rows = [0x7d7679, 0x888080, 0x746e74].map(|color| {
        let stone = |n| panel([0.62 * n as f32 - 5.0, -0.38], [0.62 * n as f32 - 4.41, 0.0], 0.0);
        model.mesh((0..16).map(|n| (put(stone(n), turned(Vec3::X, -90.0)), Matte(color))))
    });
    for n in 0..10 {
        model.instance(None, "flagstones", at([0.23 * (n % 3) as f32, 0.0, 0.41 * n as f32]), rows[n % 3]);
    }
    model.box_collider(None, ([-6.0, -0.5, -0.3], [6.0, 0.0, 6.0]));
    model.box_collider(None, ([-6.0, 0.0, -0.3], [6.0, 5.0, 0.06]));

    let staves = (lathe(&[[0.25, 0.0], [0.31, 0.25], [0.31, 0.53], [0.25, 0.78]], 12), Matte(0x96603a));
    let hoops = [0.22, 0.51].map(|y| (disc(0.32, [y, y + 0.05], 12), IRON));
    let barrel = Some(model.solid(None, "barrel", at([3.2, 0.0, 0.42]), hoops.into_iter().chain([staves])));
    model.collider(barrel, "cylinder", span([0.0; 3], [0.0, 0.78, 0.0], 0.6));
    model.finish()
}

/// The Rising Sun. It hangs by its origin on a universal joint, so it swings both ways and cannot turn.
pub fn sign() -> Vec<u8> {
    let mut model = Model::new();
    let gold = Matte(0xf2bd4e);
    let board = ([-0.36, -0.72, -0.02], [0.36, -0.2, 0.02]);
    let sun = at([0.0, -0.6, 0.0]);
    let mut parts = vec![
        (block(board.0, board.1), gold),
        (panel([-0.335, -0.695], [0.335, -0.225], 0.021), Matte(0xa5352c)),
        (put(disc(0.12, [0.021, 0.023], 14), sun * along(Vec3::Z) * at([0.0, 0.0, -0.025])), gold),
        (panel([-0.335, -0.695], [0.335, -0.6], 0.025), Matte(0x27475c)),
    ];
    parts.extend([-0.28, 0.28].map(|x| (beam([0.0; 3], [x, -0.21, 0.0], 0.018), IRON)));
    let ray = |n: i8| put(panel([-0.014, 0.18], [0.014, 0.3], 0.023), sun * turned(Vec3::Z, 24.0 * f32::from(n)));
    parts.extend((-3..=3).map(|n| (ray(n), gold)));
    let node = Some(model.solid(None, "board", ORIGIN, parts));
    model.box_collider(node, board);
    model.empty(None, "_joint_universal_board_null_20_35_swivel", along(Vec3::Z));
    model.finish()
}

/// Geraniums, with the origin under the pot.
pub fn flowerpot() -> Vec<u8> {
    let mut model = Model::new();
    let mut parts = vec![
        (lathe(&[[0.09, 0.0], [0.12, 0.17], [0.135, 0.17], [0.135, 0.22]], 10), Matte(0xc9683f)),
        (put(ball(0.15, 7), at([0.0, 0.3, 0.0])), Matte(0x4f8f55)),
    ];
    let bloom = |n: u8| turned(Vec3::Y, 137.5 * f32::from(n)) * turned(Vec3::X, 15.0 + 9.0 * f32::from(n));
    parts.extend(
        (0..9).map(|n| (put(ball(0.042, 5), at([0.0, 0.3, 0.0]) * bloom(n) * at([0.0, 0.14, 0.0])), Matte(0xf0505a))),
    );
    model.solid(None, "pot", ORIGIN, parts);
    model.finish()
}
