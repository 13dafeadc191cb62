//! The Khronos sample models.

use std::path::Path;

use crate::Test;
use crate::support::*;

pub const TESTS: &[Test] = &[("khronos_models_show_their_known_colours", colours)];

/// Each model is seen from +X, in white ambient light, so that a pixel is its texture's colour.
fn colours(corpus: &Path) {
    type Colour = fn([i32; 3]) -> bool;
    let (sky, hill): (Colour, Colour) = (|[r, g, b]| b > g && g > r + 30, |[r, g, b]| g > r + 20 && r > b + 20);
    let (fur, paint, tyre): (Colour, Colour, Colour) =
        (|[r, g, b]| r > g + 40 && g > b + 40, |rgb| rgb.iter().all(|&c| c > 190), |rgb| rgb.iter().all(|&c| c < 110));
    let cases = [
        ("BoxTextured/BoxTextured.glb", [0.3, 0.0], sky),
        ("BoxTextured/BoxTextured.glb", [-0.3, 0.0], hill),
        ("CesiumMilkTruck/CesiumMilkTruck.gltf", [2.2, -2.0], paint),
        ("CesiumMilkTruck/CesiumMilkTruck.gltf", [0.08, 1.43], tyre),
        ("CesiumMilkTruck/CesiumMilkTruck.gltf", [0.08, -1.35], tyre),
        ("Fox/Fox.glb", [50.0, 0.0], fur),
    ];
    for (model, [y, z], is_right) in cases {
        let scenario = json!({"steps": 0, "ambient": [1, 1, 1], "background": [1, 0, 1], "lights": {},
            "entities": {"it": {"model": corpus.join("gltf").join(model)}},
            "cameras": {"main": {"position": [100, y, z], "look_at": [0, y, z], "orthographic": 0.03, "size": [3, 3]}}});
        let project = Project::new();
        project.record(scenario.to_string());
        let pixel = image::open(project.path("recorded/frames/main-0000.png")).unwrap().into_rgb8()[(1, 1)].0;
        assert!(is_right(pixel.map(i32::from)), "{model} is {pixel:?} at y = {y}, z = {z}");
    }
}
