//! Draws a scene as it is at step 0, with the built-in renderer and no physics.

use std::path::Path;

use serde_json::{Value, json};

use super::built_in::BuiltInRenderer;
use crate::capture::Frame;
use crate::diagnostic::Result;
use crate::disk;
use crate::import::{Options, Up};
use crate::play::{FrameRequest, Frames, Log};
use crate::scenario::{self, Project};
use crate::scene::Scene;

/// What each of its cameras sees. `adapter` is a part of the name of the one to draw with.
pub fn draw(scene: &Scene, adapter: Option<String>) -> Result<Vec<Frame>> {
    let (renderer, mut log) = (BuiltInRenderer::new(adapter), Log::default());
    let (poses, tracks, mut frames) =
        (scene.world.start_poses(), scene.tracks_at(0), Frames::new(scene, Some(&renderer), None));
    let draw = |camera| {
        let request = FrameRequest::posed(scene, camera, 0, [&poses, &tracks], &[], &mut log.timings);
        frames.draw(&request, &mut log)
    };
    scene.cameras.iter().map(draw).collect()
}

/// A scenario that shows one model, lit evenly. Its entity is `model`, with these keys added, and its parent is `stand`.
pub fn stage(
    model: &Path,
    options: Options,
    [keys, stand]: [Value; 2],
    cameras: Value,
    project: &Project,
) -> Result<Scene> {
    let mut entity = json!({
        "model": disk::file_name(model), "parent": "stand", "body": "none", "own_lights": options.is_map,
        "up": if options.up == Up::Z { "z" } else { "y" }, "as": if options.is_map { "map" } else { "model" },
    });
    keys.as_object().into_iter().flatten().for_each(|(key, value)| entity[key] = value.clone());
    let stage = json!({
        "steps": 0, "missing_textures": "placeholder", "background": [0.32, 0.35, 0.4], "environment": "neutral",
        "entities": {"stand": stand, "model": entity}, "cameras": cameras,
    });
    Ok(scenario::from_text(&model.with_file_name("its picture"), &stage.to_string(), project)?.scene)
}
