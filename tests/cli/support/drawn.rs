//! The triangles that a scenario draws, which no command shows.

use super::{Value, Vec3, json};

/// Each corner's position and normal in the world, wound anticlockwise.
pub type Triangle = [(Vec3, Vec3); 3];

/// At step 0. A model's path must be absolute.
pub fn triangles(entities: Value) -> Vec<Triangle> {
    let scenario = json!({"steps": 0, "missing_textures": "placeholder", "entities": entities,
        "cameras": {"main": {"position": [0, 0, 9], "look_at": [0, 0, 0]}}});
    simtest::Workload::new("drawn.yaml", &scenario.to_string()).triangles()
}

pub fn corners(entities: Value) -> Vec<Vec3> {
    triangles(entities).into_iter().flatten().map(|(position, _)| position).collect()
}

/// An `animation` that stands still at a time.
pub fn at(clip: impl Into<Value>, time_s: f32) -> Value {
    json!({"clip": clip.into(), "start": time_s, "loop": false})
}

/// Each point of either list is near one of the other.
#[track_caller]
pub fn check_same_points(actual: &[Vec3], expected: &[Vec3], within: f32) {
    assert!(!expected.is_empty());
    for (these, those, fault) in [(actual, expected, "is not expected"), (expected, actual, "is missing")] {
        let mut sorted = those.to_vec();
        sorted.sort_by(|a, b| a.x.total_cmp(&b.x));
        for point in these {
            let near = sorted[sorted.partition_point(|other| other.x < point.x - within)..].iter();
            let mut near = near.take_while(|other| other.x <= point.x + within);
            assert!(near.any(|other| other.distance(*point) <= within), "{point} {fault}");
        }
    }
}
