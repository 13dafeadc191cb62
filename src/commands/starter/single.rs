//! The first scenario of one model.

use std::path::Path;

use super::{PLACEHOLDERS, STAGE, Writer, list, picture, quoted, reach_m, section, turning, upturned, variants};
use crate::diagnostic::Result;
use crate::math::Vec3;
use crate::scenario;
use crate::scene::Model;

const TURN_STEPS: u32 = 120;
/// For each clip, unless there are so many that they must share the most.
const CLIP_STEPS: u32 = 30;
const MOST_STEPS: u32 = 600;
const MOST_CLIPS_SHOWN: u32 = 8;

impl Writer {
    pub(super) fn for_model(&mut self, file: &Path) -> Result<String> {
        let (imported, written) = (self.load(file)?, self.way_to(file));
        let (model, keys) = (&imported.model, self.unlit_keys(&written, !imported.model.lights.is_empty()));
        let reach = reach_m(model, file, self.options)?;
        let text = [
            format!("description: {}\n", quoted(&format!("How {} looks and moves.", crate::disk::file_name(file)))),
            if imported.notes.missing_textures.is_empty() { String::new() } else { PLACEHOLDERS.to_owned() },
            if self.options.is_map { self.tour(model, &keys) } else { self.show(model, file, &keys, reach) },
        ];
        let text = text.concat();
        self.starter.warnings.extend(scenario::from_text(&self.starter.path, &text, &self.project)?.warnings);
        Ok(text)
    }

    fn show(&mut self, model: &Model, file: &Path, keys: &str, reach: Option<f32>) -> String {
        let clips = model.clips.len() as u32;
        let mut steps = clips.saturating_mul(CLIP_STEPS).clamp(TURN_STEPS, MOST_STEPS);
        self.count(model.clips.len(), "clip");
        let Some(reach) = reach else {
            return format!(
                "steps: {steps}\nentities:\n  playing: {{{keys}, body: none, all_clips: true, facts: true}}\n"
            );
        };
        self.count(1, "turntable");
        let trial = self.trial(model, file);
        steps = steps.max(trial.as_ref().map_or(0, |trial| trial.steps));
        // Out of the way of what is dropped, and of its camera.
        let aside = |far: f32| {
            trial.as_ref().map(|_| format!(", position: {}", list(Vec3::X * reach * far))).unwrap_or_default()
        };

        let mut entities = vec![
            format!(
                "turning: {{{keys}, body: kinematic, collision: none, {}{}}}",
                turning(model.front, 180.0),
                aside(-12.0)
            ),
            format!("upturned: {{{keys}, body: none, {}{}}}", upturned(model.front), aside(-20.0)),
        ];
        let mut cameras =
            vec![picture("turntable", "turning", &[10, 40, 70, 100]), picture("underside", "upturned", &[0])];
        let (variant_entities, variant_cameras) = variants(model, keys);
        self.count(variant_entities.len(), "variant");
        entities.extend(variant_entities);
        cameras.extend(variant_cameras);
        let (mut timeline, mut joints, mut expect) = (Vec::new(), Vec::new(), Vec::new());
        if clips > 0 {
            entities.push(format!(
                "playing: {{{keys}, rotation: [0, -30, 0], body: none, all_clips: true{}}}",
                aside(-16.0)
            ));
            cameras.push(picture("clips", "playing", &clip_frames(clips, steps)));
        }
        if let Some(trial) = trial {
            entities.extend(trial.entities);
            cameras.extend(trial.cameras);
            (timeline, joints, expect) = (trial.pushes, trial.joints, trial.expect);
        }
        let text = [
            format!("steps: {steps}\n{STAGE}"),
            section("entities", &entities, 0),
            section("joints", &joints, 0),
            section("cameras", &cameras, 0),
            section("timeline", &timeline, 0),
            section("expect", &expect, 0),
        ];
        text.concat()
    }
}

/// Two steps within each clip, or within each of a few that are spread among them all.
fn clip_frames(clips: u32, steps: u32) -> Vec<u32> {
    let shown = clips.min(MOST_CLIPS_SHOWN);
    let thirds = (0..shown).flat_map(|n| [1, 2].map(|third| 3 * (n * clips / shown) + third));
    thirds.map(|third| (u64::from(third) * u64::from(steps) / (3 * u64::from(clips))) as u32).collect()
}
