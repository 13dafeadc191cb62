//! FBX files against the OBJ files that their own tools exported.

use std::path::Path;

use crate::Test;
use crate::support::damage::check_damage_is_survived;
use crate::support::drawn::{self, at};
use crate::support::*;

pub const TESTS: &[Test] = &[
    ("fbx_geometry_is_that_of_the_exporting_tool", geometry),
    ("fbx_textures_are_found_inside_and_beside_the_file", textures),
    ("fbx_cameras_and_lights_face_as_in_blender", fittings),
    ("damaged_binary_fbx_files_are_survived", damage),
];

/// Each corner's position and normal.
type Polygon = Vec<(Vec3, Vec3)>;

/// In metres with Y up, from the units and axes that the corpus's README gives.
fn reference(folder: &Path, model: &str, name: &str) -> Vec<Polygon> {
    let (is_z_up, unit_m) = match model {
        _ if model.starts_with("maya") || model.contains("nested") => (false, 0.01),
        _ if model.starts_with("max") => (true, if model.contains("skin") { 0.01 } else { 0.0254 }),
        _ => (model.starts_with("blender_340"), 1.0),
    };
    let (mut points, mut normals, mut polygons) = (Vec::new(), Vec::new(), Vec::new());
    for line in String::from_utf8_lossy(&std::fs::read(folder.join(name)).unwrap()).lines() {
        let words: Vec<&str> = line.split_whitespace().collect();
        let vector = || {
            let [x, y, z] = [1, 2, 3].map(|n| words[n].parse::<f32>().unwrap());
            if is_z_up { Vec3::new(x, z, -y) } else { Vec3::new(x, y, z) }
        };
        match words.first() {
            Some(&"v") => points.push(vector() * unit_m),
            Some(&"vn") => normals.push(vector().normalize()),
            Some(&"f") => {
                let index = |word: &str, n| word.split('/').nth(n).unwrap().parse::<usize>().unwrap() - 1;
                polygons
                    .push(words[1..].iter().map(|word| (points[index(word, 0)], normals[index(word, 2)])).collect());
            }
            _ => {}
        }
    }
    polygons
}

fn geometry(corpus: &Path) {
    let folder = corpus.join("fbx");
    let all: Value = std::fs::read_to_string(folder.join("facts.json")).unwrap().parse().unwrap();
    let mut faults = Vec::new();
    for (model, facts) in all.as_object().unwrap() {
        let path = folder.join(model);
        let scene = ufbx::load_file(path.to_str().unwrap(), ufbx::LoadOpts::default()).unwrap();
        for pose in facts["poses"].as_array().unwrap_or(&vec![facts.clone()]) {
            let mut entity = json!({"model": path});
            if let Some(time_s) = pose["time"].as_f64() {
                // The facts' times are on the file's timeline, and ours start with the clip.
                let is_wanted = |name: &str| pose["clip"].as_str().is_none_or(|wanted| wanted == name);
                let stack = scene.anim_stacks.iter().find(|stack| is_wanted(&stack.element.name)).unwrap();
                entity["animation"] = at(&*stack.element.name, (time_s - stack.time_begin) as f32);
            }
            let name = pose["reference"].as_str().unwrap();
            let (triangles, polygons) = (drawn::triangles(json!({"it": entity})), reference(&folder, model, name));
            assert_eq!(triangles.len(), polygons.iter().map(|polygon| polygon.len() - 2).sum::<usize>(), "{model}");
            let (share, degrees) = gaps(&triangles, &polygons);
            println!("{model} against {name}: {share:.1e} of its size, normals {degrees:.2}°");
            // 3ds Max wrote that reference to 0.01 of its 100 units. Each tool makes its own normals for what it bends.
            let is_bent = !scene.skin_deformers.is_empty() || !scene.blend_deformers.is_empty();
            if share > if model.contains("transformed_skin") { 2e-4 } else { 2e-5 } || !is_bent && degrees > 0.1 {
                faults.push(name.to_owned());
            }
        }
    }
    assert!(all.as_object().unwrap().len() > 20 && faults.is_empty(), "{faults:?}");
}

/// Lays each triangle on the polygon that has its corners in the same order. Gives the worst gap, as a share of the
/// whole's size, and the worst angle between normals.
fn gaps(triangles: &[drawn::Triangle], polygons: &[Polygon]) -> (f32, f32) {
    let mut starts: Vec<(f32, &Polygon, usize)> =
        polygons.iter().flat_map(|own| (0..own.len()).map(move |n| (own[n].0.x, own, n))).collect();
    starts.sort_by(|a, b| a.0.total_cmp(&b.0));
    let points = || polygons.iter().flatten().map(|corner| corner.0);
    let size = points().reduce(Vec3::max).unwrap().distance(points().reduce(Vec3::min).unwrap());
    let fit = |triangle: &drawn::Triangle| {
        let [low, high] = [-1e-3, 1e-3].map(|by| starts.partition_point(|start| start.0 < triangle[0].0.x + by * size));
        let near = starts[low..high].iter().filter(|(_, own, n)| own[*n].0.distance(triangle[0].0) < 1e-3 * size);
        let fits = near.flat_map(|&(_, own, first)| {
            (2..own.len()).flat_map(|third| (1..third).map(move |second| [0, second, third])).map(move |steps| {
                let pairs = || steps.iter().map(|step| own[(first + step) % own.len()]).zip(triangle);
                let turned = pairs().map(|(a, b)| a.1.distance(b.1).to_degrees());
                (most(pairs().map(|(a, b)| a.0.distance(b.0))) / size, most(turned))
            })
        });
        fits.min_by(|a, b| (a.0 + 1e-6 * a.1).total_cmp(&(b.0 + 1e-6 * b.1))).unwrap_or((1.0, 180.0))
    };
    triangles.iter().map(fit).fold((0.0, 0.0), |worst, own| (worst.0.max(own.0), worst.1.max(own.1)))
}

/// Neither needs a placeholder, and each shows a pattern where there is no shading to make one.
fn textures(corpus: &Path) {
    for model in ["maya_textured_cube_7500_binary.fbx", "blender_293_textures_7400_binary.fbx"] {
        let scenario = json!({"steps": 0, "ambient": [1, 1, 1], "lights": {},
            "entities": {"it": {"model": corpus.join("fbx").join(model)}},
            "cameras": {"main": {"picture": "it", "size": [64, 64]}}});
        let frame = record(scenario.to_string()).frame("main-0000");
        let inner = frame.enumerate_pixels().filter(|(x, y, _)| x.abs_diff(32) < 24 && y.abs_diff(32) < 24);
        let levels: Vec<f32> = inner.map(|(.., pixel)| pixel.0.into_iter().map(f32::from).sum()).collect();
        assert!(most(levels.clone()) > least(levels) + 60.0, "{model}");
    }
}

/// Blender's default scene, whose numbers are in every copy of it.
fn fittings(corpus: &Path) {
    let shoot = |camera: Value| {
        let model = corpus.join("fbx/blender_279_default_7400_binary.fbx");
        let scenario = json!({"steps": 0, "ambient": [0, 0, 0], "background": [0, 0, 1], "lights": {},
            "entities": {"it": {"model": model}}, "cameras": {"main": camera}});
        record(scenario.to_string()).frame("main-0000")
    };
    let turn =
        Quat::from_rotation_x(-90_f32.to_radians()) * Quat::from_rotation_z(0.814928) * Quat::from_rotation_x(1.109319);
    let position = Vec3::new(7.48113, 5.34367, 6.50764);
    let fov = 2.0 * (16.0 / 35.0 * 9.0 / 16.0_f32).atan().to_degrees();
    let own = shoot(json!({"from": "it_Camera", "size": [160, 90]}));
    let known = shoot(
        json!({"position": position.to_array(), "look_at": (position - turn * Vec3::Z).to_array(), "fov": fov, "size": [160, 90]}),
    );
    let differing =
        own.pixels().zip(known.pixels()).filter(|(a, b)| a[0].abs_diff(b[0]) > 8 || a[2].abs_diff(b[2]) > 8);
    assert!(differing.count() < 30);
    // The lamp is above, to the right and behind, so of the three faces it misses only the left one.
    let [top, left, right] = [(80, 31), (70, 50), (90, 50)].map(|place| own[place][0]);
    assert!(top > 100 && right > 100 && left == 0, "{top} {left} {right}");
}

fn damage(corpus: &Path) {
    for model in [
        "max2009_cube_anim_6100_binary.fbx",
        "maya_blend_inbetween_7500_binary.fbx",
        "blender_279_sausage_7400_binary.fbx",
    ] {
        let project = Project::new();
        project.write("hurt.fbx", std::fs::read(corpus.join("fbx").join(model)).unwrap());
        check_damage_is_survived(&project, "hurt.fbx", "hurt.fbx");
    }
}
