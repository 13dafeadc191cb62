//! Stencil shadows against ray casts.

use crate::support::glb::Surface;
use crate::support::rays::{Eye, first_hit};
use crate::support::*;

const ABOVE: Eye = Eye { position: Vec3::new(1.0, 4.0, 5.0), look_at: Vec3::ZERO, orthographic: None };

#[derive(Clone, Copy)]
enum Lamp {
    Point(Vec3),
    Spot(Vec3),
    Sun(Vec3),
}

const BULB: Vec3 = Vec3::new(-0.5, 5.0, -2.0);
const LAMPS: [Lamp; 3] = [Lamp::Point(BULB), Lamp::Spot(BULB), Lamp::Sun(Vec3::new(0.3, -1.0, 0.5))];

fn table() -> Surface {
    Surface::default().block([-1.0, 1.2, -1.0], [1.0, 1.4, 0.2]).block([0.3, 0.0, -0.5], [0.6, 1.2, -0.2])
}

/// With no ambient light, a pixel is black exactly when a ray from it to the lamp is blocked.
/// The whole scene is `size` times as large, and the caster is mirrored if that is negative.
#[track_caller]
fn check(caster: Surface, lamp: Lamp, eye: Eye, size: f32) {
    let (project, k) = (Project::new(), size.abs());
    project.write("scenarios/caster.glb", model_of(caster.clone(), [1.0; 3], None).finish());
    let light = match lamp {
        Lamp::Point(at) => json!({"type": "point", "position": (at * k).to_array(), "intensity": 50.0 * k * k}),
        Lamp::Spot(at) => json!({"type": "spot", "position": (at * k).to_array(), "intensity": 50.0 * k * k,
            "direction": [0, -1, 0], "angle": 170}),
        Lamp::Sun(direction) => json!({"type": "directional", "direction": direction.to_array()}),
    };
    let scaled_eye =
        Eye { position: eye.position * k, look_at: eye.look_at * k, orthographic: eye.orthographic.map(|h| h * k) };
    let scenario = json!({"steps": 0, "ambient": [0, 0, 0], "lights": {"lamp": light}, "cameras": {"main": scaled_eye.camera()},
        "entities": {
            "floor": {"shape": {"box": [12, 1, 12]}, "position": [0, -0.5 * k, 0], "scale": k},
            "caster": {"model": "caster.glb", "scale": [size, k, k]}}});
    let frame = project.record(scenario.to_string()).frame("main-0000");

    let mirror = |[a, b, c]: [Vec3; 3]| if size < 0.0 { [a, c, b].map(|p| p.with_x(-p.x)) } else { [a, b, c] };
    let caster = Surface { triangles: caster.triangles.into_iter().map(mirror).collect() };
    let triangles = caster.block([-6.0, -1.0, -6.0], [6.0, 0.0, 6.0]).triangles;
    let pixels = eye.classify(|origin, direction| {
        let (distance, normal) = first_hit(&triangles, origin, direction)?;
        let point = origin + direction * distance + normal * 1e-4;
        let to_lamp = match lamp {
            Lamp::Point(at) | Lamp::Spot(at) => at - point,
            Lamp::Sun(direction) => -direction * 1000.0,
        };
        let blocked = first_hit(&triangles, point, to_lamp.normalize()).is_some_and(|(at, _)| at < to_lamp.length());
        (normal.dot(direction) < 0.0 && normal.dot(to_lamp.normalize()) > 0.05).then_some(blocked)
    });
    for shadowed in [true, false] {
        let these: Vec<_> = pixels.iter().filter(|pixel| pixel.2 == Some(shadowed)).collect();
        let wrong: Vec<_> = these.iter().filter(|&&&(x, y, _)| (frame[(x, y)][0] == 0) != shadowed).collect();
        assert!(these.len() > 200, "only {} pixels with shadowed = {shadowed}", these.len());
        assert!(wrong.is_empty(), "{} pixels are wrong, such as {:?}", wrong.len(), wrong[0]);
    }
}

#[test]
fn every_kind_of_light_casts_true_shadows_in_both_projections() {
    for (lamp, orthographic) in LAMPS.into_iter().flat_map(|lamp| [(lamp, None), (lamp, Some(6.0))]) {
        check(table(), lamp, Eye { orthographic, ..ABOVE }, 1.0);
    }
}

#[test]
fn they_are_true_with_the_camera_inside_a_volume() {
    let under_the_table =
        Eye { position: Vec3::new(-0.3, 0.7, 0.1), look_at: Vec3::new(0.5, 0.0, 1.5), orthographic: None };
    LAMPS.into_iter().for_each(|lamp| check(table(), lamp, under_the_table, 1.0));
}

#[test]
fn they_are_true_where_a_volume_covers_part_of_the_near_plane() {
    // The table's edge is at X = 1.
    for x in [0.97, 0.99, 1.01, 1.03] {
        let eye = Eye { position: Vec3::new(x, 0.9, -0.8), look_at: Vec3::new(1.0, 0.0, 0.1), orthographic: None };
        check(table(), Lamp::Sun(Vec3::new(0.001, -1.0, 0.002)), eye, 1.0);
    }
}

#[test]
fn they_are_true_mirrored_and_at_any_size() {
    for size in [-1.0, 0.002, 500.0] {
        check(table(), LAMPS[0], ABOVE, size);
    }
}

#[test]
fn open_doubled_and_inside_out_meshes_cast_them_too() {
    let flipped = |surface: &Surface| surface.triangles.iter().map(|&[a, b, c]| [a, c, b]).collect::<Vec<_>>();
    let sheet = Surface::default()
        .quad([[-1.0, 1.0], [1.0, 1.0], [1.0, -1.0], [-1.0, -1.0]].map(|[x, z]| Vec3::new(x, 1.5, z)));
    let room = Surface::default().block([-7.0; 3], [7.0; 3]);
    let cases = [
        sheet.triangles.clone(),
        flipped(&sheet),
        [sheet.triangles.clone(), sheet.triangles.clone(), flipped(&sheet)].concat(),
        [table().triangles, flipped(&room)].concat(),
    ];
    cases.into_iter().for_each(|triangles| check(Surface { triangles }, LAMPS[0], ABOVE, 1.0));
}

#[test]
fn a_caster_or_a_light_can_opt_out() {
    let floor_under_roof = |roof: &str, sun: &str| {
        let run = record(format!(
            "{{steps: 0, ambient: [0, 0, 0], entities: {{{FLOOR}, roof: {{shape: {{box: [9, 1, 9]}}, position: [0, 9, 0], {roof}}}}},
              lights: {{sun: {{type: directional, direction: [0, -1, 0], {sun}}}}},
              cameras: {{main: {{position: [0, 2, 0], look_at: [0, 0, 0], size: [8, 8]}}}}}}"
        ));
        run.frame("main-0000")[(4, 4)][0] > 0
    };
    let cases = [("", ""), ("casts_shadow: false", ""), ("", "shadows: false")];
    assert_eq!(cases.map(|(roof, sun)| floor_under_roof(roof, sun)), [false, true, true]);
}

/// Too much depth bias on a volume's sides let single pixels of light through, where one was edge-on.
#[test]
fn no_speck_of_light_gets_behind_a_wall() {
    let mut roll = dice(3);
    let mut scenario = json!({"steps": 0, "ambient": [0, 0, 0], "background": [0, 0, 0],
        "lights": {"sun": {"type": "directional", "direction": [-0.2, -0.5, 0.8]}},
        "entities": {"floor": {"shape": {"box": [12, 1, 8]}, "position": [0, -0.5, 4]}, "wall": {"shape": {"box": [80, 40, 0.1]}}}});
    for n in 0..150 {
        scenario["entities"][format!("box{n}")] = json!({"shape": {"box": [roll(0.1, 0.8), roll(0.1, 0.8), roll(0.1, 0.8)]},
            "position": [roll(-4.0, 4.0), roll(0.5, 3.0), roll(1.0, 3.0)], "rotation": [roll(0.0, 90.0), roll(0.0, 90.0), 0]});
    }
    for n in 0..24 {
        let position = [roll(-3.0, 3.0), roll(1.0, 2.5), roll(4.0, 6.0)];
        scenario["cameras"][format!("c{n}")] = json!({"position": position, "look_at": [0, 0, 1], "size": [320, 180]});
    }
    let run = record(scenario.to_string());
    let specks: usize =
        (0..24).map(|n| run.frame(&format!("c{n}-0000")).pixels().filter(|pixel| pixel[0] > 0).count()).sum();
    assert_eq!(specks, 0);
}

/// A floor at Z = 0 under a sun from 45°, seen squarely with a pixel for each 0.05 m. Its casters are out of view.
fn floor_under(project: &Project, casters: &str, samples: u32) -> image::RgbImage {
    let yaml = format!(
        "{{steps: 0, ambient: [0, 0, 0], entities: {{floor: {{shape: {{quad: [5, 5]}}}}, {casters}}},
          lights: {{sun: {{type: directional, direction: [1, 0, -1]}}}},
          cameras: {{main: {{position: [0, 0, 2], look_at: [0, 0, 0], orthographic: 4, size: [80, 80], samples: {samples}}}}}}}"
    );
    project.record(yaml).frame("main-0000")
}

#[test]
fn a_cut_out_casts_the_shadow_of_what_shows() {
    // Alpha grows with U, and is 0 in the top half.
    let ramp = image::RgbaImage::from_fn(256, 256, |x, y| [255, 255, 255, if y < 128 { 0 } else { x as u8 }].into());
    let project = Project::new();
    ramp.save(project.write("scenarios/ramp.png", "").path("scenarios/ramp.png")).unwrap();
    for (keys, repeats, least) in
        [("alpha_cutoff: 0.3", 1.0, 0.3), ("sampling: {scale: [2, 1]}, color: [1, 1, 1, 0.625]", 2.0, 0.8)]
    {
        let card = format!(
            "card: {{shape: {{quad: [2, 2]}}, position: [-5, 0, 5], material: {{texture: ramp.png, transparency: mask, {keys}}}}}"
        );
        for (x, y, pixel) in floor_under(&project, &card, 1).enumerate_pixels() {
            let [u, v] = [x, y].map(|at| (at as f32 - 19.5) / 40.0);
            let is_shaded = (0.0..1.0).contains(&u) && (0.5..1.0).contains(&v) && (u * repeats).fract() > least;
            assert_eq!(pixel[0] == 0, is_shaded, "{keys}: {x}, {y}");
        }
    }
}

#[test]
fn any_number_of_casters_in_a_row_cast_one_shadow() {
    for (count, samples) in [(128, 1), (256, 4)] {
        let sheet = |n: u32| {
            format!("s{n}: {{shape: {{box: [1, 1, 0.001]}}, position: [-{0}, 0, {0}]}}", 5.0 + n as f32 / 100.0)
        };
        let frame = floor_under(&Project::new(), &Vec::from_iter((0..count).map(sheet)).join(", "), samples);
        assert_eq!(frame.pixels().filter(|pixel| pixel[0] < 50).count(), 20 * 20);
    }
}

#[test]
fn glass_casts_a_shadow_where_its_map_lets_under_half_through() {
    let project = Project::new();
    // Its U goes from 0 to 1 along X.
    let corners = [[0.0, -0.5, 0.0], [1.0, -0.5, 0.0], [1.0, 0.5, 0.0], [0.0, 0.5, 0.0]].map(Vec3::from);
    for (factor, solid_share) in [(1.0, 0.5), (0.625, 0.8)] {
        let mut glb = model_of(Surface::default().quad(corners), [1.0; 3], Some(&png(256, 1, |x, _| [x as u8; 3])));
        let transmission = json!({"transmissionFactor": factor, "transmissionTexture": {"index": 0}});
        glb.json["materials"][0]["extensions"] = json!({"KHR_materials_transmission": transmission});
        project.write("scenarios/card.glb", glb.finish());
        // The whole card's shadow would cover the pixels from 20 to 60.
        let frame = floor_under(&project, "card: {model: card.glb, scale: 2, position: [-6, 0, 5]}", 1);
        let dark = Vec::from_iter((0..80).filter(|&x| frame[(x, 40)][0] == 0));
        assert_eq!(dark, Vec::from_iter(20..20 + (40.0 * solid_share) as u32));
    }
}
