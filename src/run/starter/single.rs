//! The first scenario of one model.

use std::path::Path;

use super::{PLACEHOLDERS, STAGE, Writer, list, quoted, section, short};
use crate::diagnostic::{Diagnostic, Result};
use crate::math::Vec3;
use crate::scenario;
use crate::scene::{Front, Model};

const TURN_STEPS: u32 = 120;
/// Each clip is stretched to take this many.
const CLIP_STEPS: u32 = 30;

impl Writer {
    pub(super) fn for_model(&mut self, file: &Path) -> Result<String> {
        let (imported, written) = (self.load(file)?, self.way_to(file));
        let (model, keys) = (&imported.model, self.model_keys(&written));
        let bounds = model.bounds().ok_or_else(|| Diagnostic::in_file(file, "it has nothing to draw"))?;
        self.count(1, "turntable");
        let trial = self.trial(model, &keys);
        // Out of the way of what is dropped, and of its camera.
        let reach = bounds.min.abs().max(bounds.max.abs()).length();
        let aside = |far: f32| {
            trial.as_ref().map(|_| format!(", position: {}", list(Vec3::X * reach * far))).unwrap_or_default()
        };

        let tilt = if model.front == Front::OpenClonk { [0, 0, -20] } else { [20, 0, 0] };
        let mut entities = vec![format!(
            "turning: {{{keys}, rotation: {tilt:?}, body: kinematic, collision: none, spin: [0, 180, 0]{}}}",
            aside(-12.0)
        )];
        let mut cameras = vec![picture("turntable", "turning", &[10, 40, 70, 100])];
        let (mut steps, mut timeline, mut expect) = (TURN_STEPS, Vec::new(), Vec::new());
        if !model.clips.is_empty() {
            entities.push(format!("playing: {{{keys}, rotation: [0, -30, 0], body: none{}}}", aside(-16.0)));
            timeline.push("# Each clip is played once, whole, in half a second.".to_owned());
            timeline.extend((0..model.clips.len()).map(|index| play(model, index)));
            steps = steps.max(model.clips.len() as u32 * CLIP_STEPS);
            let thirds =
                (0..model.clips.len() as u32).flat_map(|n| [1, 2].map(|third| n * CLIP_STEPS + third * CLIP_STEPS / 3));
            cameras.push(picture("clips", "playing", &thirds.collect::<Vec<_>>()));
            self.count(model.clips.len(), "clip");
        }
        if let Some(trial) = trial {
            steps = steps.max(trial.steps);
            entities.extend(trial.entities);
            cameras.push(trial.camera);
            timeline.extend(trial.pushes);
            expect = trial.expect;
        }
        let text = [
            format!(
                "description: {}\nsteps: {steps}\n{STAGE}",
                quoted(&format!("How {} looks and moves.", crate::disk::file_name(file)))
            ),
            if imported.notes.missing_textures.is_empty() { String::new() } else { PLACEHOLDERS.to_owned() },
            section("entities", &entities, 0),
            section("cameras", &cameras, 0),
            section("timeline", &timeline, 0),
            section("expect", &expect, 0),
        ];
        let text = text.concat();
        self.starter.warnings.extend(scenario::from_text(&self.starter.path, &text, &self.project)?.warnings);
        Ok(text)
    }
}

fn picture(name: &str, entity: &str, frames: &[u32]) -> String {
    format!("{name}: {{picture: {entity}, fov: 25, size: [320, 320], frames: {frames:?}}}")
}

fn play(model: &Model, index: usize) -> String {
    let (clip, at) = (&model.clips[index], index as u32 * CLIP_STEPS);
    let is_namesake = model.clips[..index].iter().any(|earlier| earlier.name == clip.name);
    let choice = if is_namesake { index.to_string() } else { quoted(&clip.name) };
    let speed = short(clip.duration_s() * 60.0 / CLIP_STEPS as f32);
    format!("- {{at: {at}, play: {{entity: playing, animation: {{clip: {choice}, speed: {speed}, loop: false}}}}}}")
}
