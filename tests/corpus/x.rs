//! DirectX files from real exporters.

use std::path::Path;

use crate::Test;
use crate::support::*;

pub const TESTS: &[Test] =
    &[("x_encodings_of_one_cube_look_alike", encodings), ("x_bind_clip_is_the_rest_pose", bind_clip)];

fn picture(entity: Value) -> image::RgbImage {
    let scenario = json!({"steps": 0, "background": [0, 0, 0], "entities": {"it": entity},
        "cameras": {"main": {"position": [4, 3, 5], "look_at": [0, 0.5, 0], "size": [96, 96]}}});
    let frame = record(scenario.to_string()).frame("main-0000");
    assert!(frame.pixels().filter(|pixel| pixel[0] > 0).count() > 200);
    frame
}

fn differing(a: &image::RgbImage, b: &image::RgbImage) -> usize {
    a.pixels().zip(b.pixels()).filter(|(a, b)| a[0].abs_diff(b[0]) > 3).count()
}

fn encodings(corpus: &Path) {
    let [text, binary, compressed] = ["text", "binary", "compressed"]
        .map(|form| picture(json!({"model": corpus.join(format!("x/test_cube_{form}.x"))})));
    assert_eq!([differing(&text, &binary), differing(&text, &compressed)], [0, 0]);
}

/// The exporter wrote one pose twice: as the frames' matrices, and as keys of rotation, scale and position.
fn bind_clip(corpus: &Path) {
    let model = corpus.join("x/Testwuson.X");
    let rest = picture(json!({"model": model}));
    let [bind, run] =
        ["Wuson_Bind", "Wuson_Run"].map(|clip| picture(json!({"model": model, "animation": {"clip": clip}})));
    assert!(differing(&rest, &bind) < 5 && differing(&rest, &run) > 50);
}
