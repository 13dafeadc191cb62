//! A windmill in FBX as 3ds Max would have it: Z is up, the front is -Y, and the unit is the centimetre.

mod write;

use self::write::Fbx;

const MOVE: &str = "Lcl Translation";
const TURN: &str = "Lcl Rotation";

pub fn assets() -> impl Iterator<Item = (String, Vec<u8>)> {
    std::iter::once(("fbx/windmill.fbx".to_owned(), windmill().into_bytes()))
}

fn windmill() -> String {
    let mut fbx = Fbx::new(true, 1.0);
    let spin = fbx.clip("breeze", [0.0, 4.0]);
    let paint = |fbx: &mut Fbx, node, name, color: [f32; 3]| fbx.material(node, name, &[("DiffuseColor", &color)]);

    let tower = fbx.node(Fbx::ROOT, "tower", &[]);
    octagon(&mut fbx, tower, [[130.0, 0.0], [85.0, 330.0]]);
    paint(&mut fbx, tower, "plaster", [0.93, 0.89, 0.8]);
    let cap = fbx.node(tower, "cap", &[(MOVE, &[0.0, 0.0, 330.0])]);
    octagon(&mut fbx, cap, [[108.0, 0.0], [6.0, 120.0]]);
    paint(&mut fbx, cap, "tiles", [0.7, 0.27, 0.2]);
    let door = fbx.node(tower, "door", &[("GeometricTranslation", &[0.0, -112.0, 0.0])]);
    fbx.block(door, [-28.0, -12.0, 0.0], [28.0, 12.0, 105.0]);
    let wood = paint(&mut fbx, door, "wood", [0.42, 0.28, 0.17]);
    let collider = fbx.node(Fbx::ROOT, "_collider_box_tower", &[]);
    fbx.block(collider, [-120.0, -120.0, 0.0], [120.0, 120.0, 330.0]);

    // The shaft was modelled in place, so it turns about a pivot. Its four arms are instances.
    let shaft = fbx.node(Fbx::ROOT, "shaft", &[("RotationPivot", &[0.0, -140.0, 345.0])]);
    fbx.block(shaft, [-12.0, -155.0, 333.0], [12.0, -60.0, 357.0]);
    fbx.connect(wood, shaft);
    fbx.curve(spin, (shaft, TURN, "Y"), &[[0.0, 0.0], [4.0, 360.0]]);
    let mut shared = None;
    for n in 0..4 {
        let placing: [write::Property; 2] = [(MOVE, &[0.0, -140.0, 345.0]), (TURN, &[0.0, 90.0 * n as f32, 0.0])];
        let arm = fbx.node(shaft, &format!("arm{n}"), &placing);
        let sail = fbx.node(arm, &format!("sail{n}"), &[(TURN, &[0.0, 0.0, 14.0])]);
        fbx.connect(wood, arm);
        if let Some(objects) = shared {
            std::iter::zip(objects, [arm, sail, sail]).for_each(|(object, node)| fbx.connect(object, node));
        } else {
            let beam = fbx.block(arm, [-5.0, -5.0, 0.0], [5.0, 5.0, 235.0]);
            let cloth = fbx.block(sail, [5.0, -1.0, 55.0], [62.0, 1.0, 230.0]);
            shared = Some([beam, cloth, paint(&mut fbx, sail, "canvas", [0.95, 0.8, 0.5])]);
        }
    }
    pennant(&mut fbx, cap, spin, wood);

    let lantern = fbx.node(tower, "lantern", &[(MOVE, &[0.0, -175.0, 140.0])]);
    let glow: [write::Property; 2] = [("Color", &[1.0, 0.75, 0.4]), ("Intensity", &[2.2])];
    fbx.object(["NodeAttribute", "NodeAttribute", "Light"], "", &glow, "", Some(lantern));
    let camera = fbx.node(Fbx::ROOT, "view", &[(MOVE, &[620.0, -1150.0, 300.0]), (TURN, &[90.0, 2.0, 118.0])]);
    let lens: [write::Property; 3] = [("ApertureMode", &[2.0]), ("FieldOfView", &[33.0]), ("NearPlane", &[10.0])];
    fbx.object(["NodeAttribute", "NodeAttribute", "Camera"], "", &lens, "", Some(camera));
    fbx.finish()
}

/// Between two rings, each a radius and a height. Its top is one face.
fn octagon(fbx: &mut Fbx, node: usize, rings: [[f32; 2]; 2]) {
    let point = |[radius, z]: [f32; 2], side: i32| {
        let (sin, cos) = libm::sincosf(std::f32::consts::TAU * (side as f32 + 0.5) / 8.0);
        [(radius * cos).round(), (radius * sin).round(), z]
    };
    let points: Vec<_> = rings.into_iter().flat_map(|ring| (0..8).map(move |side| point(ring, side))).collect();
    let sides = (0..8).map(|n| vec![n, (n + 1) % 8, 8 + (n + 1) % 8, 8 + n]);
    let faces: Vec<Vec<i32>> = sides.chain([(8..16).collect(), (0..8).rev().collect()]).collect();
    fbx.mesh(node, &points, &faces.iter().map(|face| &face[..]).collect::<Vec<_>>(), "");
}

/// A pole, and a flag on two bones.
fn pennant(fbx: &mut Fbx, cap: usize, clip: usize, wood: usize) {
    let pole = fbx.node(cap, "pole", &[(MOVE, &[0.0, 0.0, 200.0])]);
    fbx.block(pole, [-2.5, -2.5, -85.0], [2.5, 2.5, 25.0]);
    fbx.connect(wood, pole);
    let (flag, hoist) = (fbx.node(pole, "flag", &[]), fbx.node(pole, "hoist", &[]));
    let fly = fbx.node(hoist, "fly", &[(MOVE, &[55.0, 0.0, 0.0])]);
    let points = [
        [0.0, 0.0, -22.0],
        [0.0, 0.0, 22.0],
        [55.0, -2.0, 0.0],
        [55.0, 0.0, -14.0],
        [55.0, 0.0, 14.0],
        [130.0, 0.0, 0.0],
    ];
    let faces: [&[i32]; 7] = [&[0, 3, 2], &[0, 2, 1], &[1, 2, 4], &[3, 5, 2], &[2, 5, 4], &[0, 1, 4, 3], &[3, 4, 5]];
    let mesh = fbx.mesh(flag, &points, &faces, "");
    fbx.material(flag, "bunting", &[("DiffuseColor", &[0.2, 0.45, 0.85])]);
    fbx.skin(
        mesh,
        &[(hoist, [0.0; 3], &[0, 1, 2, 3, 4], &[1.0; 5]), (fly, [55.0, 0.0, 0.0], &[2, 3, 4, 5], &[1.0; 4])],
    );
    for (bone, degrees) in [(hoist, 10.0), (fly, -25.0)] {
        let keys: Vec<_> = (0..9).map(|n| [n as f32 / 2.0, if n % 2 == 0 { degrees } else { -degrees }]).collect();
        fbx.curve(clip, (bone, TURN, "Y"), &keys);
    }
}
