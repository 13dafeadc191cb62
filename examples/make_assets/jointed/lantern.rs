//! A lantern on a chain of ball joints. It hangs from the world by its origin.

use glamx::Vec3;

use super::kit::Paint::{Gloss, Unlit};
use super::kit::{Model, at, beam, disc, lathe, put, span, turned};

const LINKS: u32 = 6;
const PITCH: f32 = 0.15;

pub fn lantern() -> Vec<u8> {
    let mut model = Model::new();
    let iron = Gloss(0x2f2b33);
    let oval = [[0.0, 0.015], [0.035, -0.02], [0.035, 0.02 - PITCH], [0.0, -0.015 - PITCH]].map(|[x, y]| [x, y, 0.0]);
    let sides = [0.0, 180.0].into_iter().flat_map(|degrees| {
        oval.windows(2).map(move |ends| (put(beam(ends[0], ends[1], 0.018), turned(Vec3::Y, degrees)), iron))
    });
    let link = model.mesh(sides);

    let mut above = "null".to_owned();
    for n in 0..LINKS {
        let (name, place) = (format!("link{n}"), at([0.0, -PITCH * n as f32, 0.0]));
        let node = Some(model.instance(None, &name, place * turned(Vec3::Y, 25.0 + 70.0 * (n % 2) as f32), link));
        model.collider(node, "capsule", span([0.0; 3], [0.0, -PITCH, 0.0], 0.1));
        model.empty(None, &format!("_joint_ball_{name}_{above}_70_15_nocollide_eye{n}"), place);
        above = name;
    }

    let mut parts = vec![
        (lathe(&[[0.22, -0.19], [0.08, -0.08], [0.03, 0.0]], 6), iron),
        (lathe(&[[0.115, -0.5], [0.17, -0.19]], 6), Unlit(0xffd57a)),
        (disc(0.135, [-0.54, -0.5], 6), iron),
    ];
    let bar = |n| put(beam([0.0, -0.5, 0.118], [0.0, -0.19, 0.173], 0.02), turned(Vec3::Y, 60.0 * n as f32));
    parts.extend((0..6).map(|n| (bar(n), iron)));
    let place = at([0.0, -PITCH * LINKS as f32, 0.0]);
    let lamp = Some(model.solid(None, "lamp", place, parts));
    model.collider(lamp, "cylinder", span([0.0, -0.54, 0.0], [0.0, -0.12, 0.0], 0.3));
    model.empty(None, &format!("_joint_ball_lamp_{above}_25_15_nocollide_hook"), place);
    model.finish()
}
