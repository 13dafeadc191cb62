//! A gnome and a spade in OGRE's formats. As in OpenClonk, a unit is a pixel, and the gnome faces +Z.

mod write;

use glamx::{Quat, Vec3};

use self::write::{Figure, Key, Submesh, Vertex};

const HIPS: u16 = 0;
const HEAD: u16 = 1;
const ARMS: [u16; 2] = [2, 3];
const LEGS: [u16; 2] = [4, 5];

/// The gnome is there twice: binary with Y up, and XML with Z up.
pub fn assets() -> impl Iterator<Item = (String, Vec<u8>)> {
    let files = [gnome().binary("gnome", "1.8", false), gnome().z_up().xml("old_gnome"), spade().xml("spade")];
    files.into_iter().flatten().map(|(name, bytes)| (format!("ogre/{name}"), bytes))
}

/// Adds a smooth solid through rings, each a centre, a radius and a bone. It runs along `axis`.
fn limb(submesh: &mut Submesh, axis: Vec3, sides: u16, rings: &[([f32; 3], f32, u16)]) {
    let (turn, mut starts) = (Quat::from_rotation_arc(Vec3::Y, axis), Vec::new());
    for &(centre, radius, bone) in rings {
        starts.push((submesh.vertices.len() as u16, if radius > 0.0 { sides } else { 1 }));
        submesh.vertices.extend((0..starts[starts.len() - 1].1).map(|side| {
            let (sin, cos) = libm::sincosf(std::f32::consts::TAU * f32::from(side) / f32::from(sides));
            let position = Vec3::from(centre) + turn * Vec3::new(sin, 0.0, cos) * radius;
            Vertex { position, normal: Vec3::ZERO, weights: vec![(bone, 1.0)] }
        }));
    }
    for (pair, side) in starts.windows(2).flat_map(|pair| (0..sides).map(move |side| (pair, side))) {
        let [a, b, c, d] = [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(n, next)| pair[n].0 + (side + next) % pair[n].1);
        for face in [[a, b, c], [a, c, d]].into_iter().filter(|[a, b, c]| a != b && b != c) {
            let [p, q, r] = face.map(|n| submesh.vertices[usize::from(n)].position);
            face.iter().for_each(|&n| submesh.vertices[usize::from(n)].normal += (q - p).cross(r - p));
            submesh.faces.push(face);
        }
    }
    submesh.vertices[usize::from(starts[0].0)..].iter_mut().for_each(|own| own.normal = own.normal.normalize());
}

fn gnome() -> Figure {
    let parts = [("coat", "GnomeCoat"), ("skin", "GnomeSkin"), ("beard", "GnomeBeard"), ("boots", "GnomeLeather")];
    let [mut coat, mut skin, mut beard, mut boots] =
        parts.map(|(name, material)| Submesh { name, material, ..Submesh::default() });
    let up = |y, radius, bone| ([0.0, y, 0.0], radius, bone);
    limb(&mut coat, Vec3::Y, 7, &[up(4.0, 0.0, HIPS), up(4.0, 3.6, HIPS), up(10.0, 2.3, HIPS), up(11.5, 0.0, HEAD)]);
    limb(&mut coat, Vec3::Y, 7, &[up(14.0, 0.0, HEAD), up(13.8, 3.1, HEAD), ([0.0, 20.5, -1.5], 0.0, HEAD)]);
    limb(&mut skin, Vec3::Y, 7, &[up(10.0, 0.0, HEAD), up(11.5, 2.3, HEAD), up(14.0, 2.4, HEAD)]);
    limb(
        &mut skin,
        Vec3::Z,
        4,
        &[([0.0, 13.0, 1.5], 0.0, HEAD), ([0.0, 12.8, 2.9], 0.8, HEAD), ([0.0, 12.7, 3.7], 0.0, HEAD)],
    );
    limb(
        &mut beard,
        Vec3::Y,
        5,
        &[([0.0, 6.8, 3.6], 0.0, HIPS), ([0.0, 11.2, 1.3], 2.1, HEAD), ([0.0, 12.6, 1.5], 0.0, HEAD)],
    );
    for (side, arm, leg) in [(1.0, ARMS[0], LEGS[0]), (-1.0, ARMS[1], LEGS[1])] {
        let at = |x: f32, y, z, radius, bone| ([side * x, y, z], radius, bone);
        limb(
            &mut coat,
            Vec3::Y,
            4,
            &[at(4.2, 6.2, 0.0, 0.0, arm), at(4.2, 6.2, 0.0, 1.1, arm), at(2.2, 10.8, 0.0, 0.0, arm)],
        );
        limb(
            &mut skin,
            Vec3::Y,
            4,
            &[at(4.5, 4.6, 0.0, 0.0, arm), at(4.4, 5.5, 0.0, 0.9, arm), at(4.2, 6.6, 0.0, 0.0, arm)],
        );
        let boot = [
            at(1.5, 0.0, 0.6, 0.0, leg),
            at(1.5, 0.0, 0.6, 1.6, leg),
            at(1.5, 1.5, 0.0, 0.9, leg),
            at(1.5, 4.5, 0.0, 1.0, HIPS),
        ];
        limb(&mut boots, Vec3::Y, 4, &boot);
    }
    let bone = |name, parent, position: [f32; 3]| (name, Some(parent), Vec3::from(position), Quat::IDENTITY);
    let about = |axis: Vec3, degrees: f32| Quat::from_axis_angle(axis, degrees.to_radians());
    let bones = vec![
        ("hips", None, Vec3::Y * 4.5, Quat::IDENTITY),
        bone("head", HIPS, [0.0, 6.0, 0.0]),
        bone("arm.L", HIPS, [2.4, 5.3, 0.0]),
        bone("arm.R", HIPS, [-2.4, 5.3, 0.0]),
        bone("leg.L", HIPS, [1.5, 0.0, 0.0]),
        bone("leg.R", HIPS, [-1.5, 0.0, 0.0]),
        ("hand", Some(ARMS[1]), Vec3::new(-2.0, -4.3, 0.0), about(Vec3::X, 65.0)),
    ];
    // Each track goes back to its first key by itself.
    let swing = |axis, [a, b]: [f32; 2]| -> Vec<Key> {
        vec![(0.0, Vec3::ZERO, about(axis, a)), (0.5, Vec3::ZERO, about(axis, b))]
    };
    let stride = |bone, degrees: f32| (bone, swing(Vec3::X, [degrees, -degrees]));
    let bob = (0..4).map(|n| (n as f32 / 4.0, Vec3::Y * [-0.4, 0.0][n % 2], Quat::IDENTITY)).collect();
    let walk =
        vec![(HIPS, bob), stride(ARMS[0], -30.0), stride(ARMS[1], 30.0), stride(LEGS[0], 35.0), stride(LEGS[1], -35.0)];
    let wave = vec![(ARMS[0], swing(Vec3::Z, [85.0, 130.0])), (HEAD, swing(Vec3::Z, [-4.0, -12.0]))];
    Figure { submeshes: vec![coat, skin, beard, boots], bones, clips: vec![("Walk", 1.0, walk), ("Wave.L", 1.0, wave)] }
}

/// It lies along Z, and its bone's Y points to its blade.
fn spade() -> Figure {
    let mut shaft = Submesh { name: "shaft", material: "GnomeLeather", ..Submesh::default() };
    let mut blade = Submesh { name: "blade", material: "GnomeSteel", ..Submesh::default() };
    let along = |z, radius| ([0.0, 0.0, z], radius, 0);
    limb(&mut shaft, Vec3::Z, 4, &[along(-3.0, 0.0), along(-2.8, 0.45), along(7.0, 0.4)]);
    limb(&mut blade, Vec3::Z, 4, &[along(6.2, 0.0), along(6.5, 1.7), along(9.0, 1.6), along(10.8, 0.0)]);
    for Vertex { position, normal, .. } in &mut blade.vertices {
        (position.x, *normal) = (position.x * 0.3, (*normal / Vec3::new(0.3, 1.0, 1.0)).normalize());
    }
    let bones = vec![("main", None, Vec3::ZERO, Quat::from_rotation_x(std::f32::consts::FRAC_PI_2))];
    Figure { submeshes: vec![shaft, blade], bones, clips: Vec::new() }
}
