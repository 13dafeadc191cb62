//! The first scenario of a folder: one `for_each`, which takes in the models that are added later too.

use std::path::Path;

use super::trial::Trial;
use super::{LENS, PLACEHOLDERS, STAGE, Writer, list, quoted, reach_m, section, turning, upturned, variants};
use crate::diagnostic::Result;
use crate::disk;
use crate::import::{self, Imported};
use crate::math::Vec3;
use crate::scenario;
use crate::scene::Front;
use crate::suite::assets;

impl Writer {
    pub(super) fn for_folder(&mut self, folder: &Path) -> Result<String> {
        let top = self.way_to(folder);
        let top = if top.is_empty() { top } else { top + "/" };
        let (mut except, mut overrides) = (Vec::new(), String::new());
        let (mut has_ogre, mut lacks_textures) = (false, false);
        for file in assets::below(folder, import::is_model)? {
            // Without a slash, it would mean its namesakes in other folders too.
            let written = self.way_to(&file);
            let path = quoted(&if written.contains('/') { written } else { format!("./{written}") });
            let (Imported { model, notes }, reach) = match self.load_to_show(&file) {
                Ok(loaded) => loaded,
                Err(error) => {
                    except.push(format!("- {path}"));
                    self.starter.warnings.push(error.more_help("the scenario leaves it out, under `except`"));
                    continue;
                }
            };
            self.count(1, "model");
            lacks_textures |= !notes.missing_textures.is_empty();
            if self.options.is_map {
                continue;
            }
            self.count(model.clips.len(), "clip");
            has_ogre |= model.front == Front::PlusX && disk::file_name(&file).to_lowercase().contains(".mesh");
            match reach {
                None => overrides += &format!("  {path}: {{cameras: ~}}\n"),
                Some(reach) => {
                    let mut trial = self.trial(&model, &file);
                    if !model.variants.is_empty() {
                        let (entities, cameras) = variants(&model, &self.unlit_keys(&self.way_to(&file), true));
                        self.count(entities.len(), "variant");
                        let trial = trial.get_or_insert_default();
                        trial.entities.extend(entities);
                        trial.cameras.extend(cameras);
                    }
                    let keys = trial.map(|trial| keys_of(trial, reach).replace("${", "$${"));
                    overrides.extend(keys.map(|keys| format!("  {path}:\n{keys}")));
                }
            }
        }
        if self.starter.contents.is_empty() {
            return Err(self.starter.warnings.remove(0));
        }
        if has_ogre {
            let (turning, upturned) = (turning(Front::PlusX, 360.0), upturned(Front::PlusX));
            overrides +=
                &format!("  \"*.mesh*\": {{entities: {{turning: {{{turning}}}, upturned: {{{upturned}}}}}}}\n");
        }
        let glob = format!("{top}**/*.{{{}}}", Vec::from_iter(import::model_extensions()).join(","));
        let (variables, (description, shown)) = ([format!("asset: {}", quoted(&glob))], self.shown_in_each_case());
        let text = [
            &*format!("description: {description}\n"),
            &section("for_each", &variables, 0),
            &section("except", &except, 0),
            if lacks_textures { PLACEHOLDERS } else { "" },
            STAGE,
            &shown,
            if overrides.is_empty() { "" } else { "overrides:\n" },
            &overrides,
        ];
        Ok(text.concat())
    }

    /// With its reach. It fails if its case would.
    fn load_to_show(&self, file: &Path) -> Result<(Imported, Option<f32>)> {
        let imported = self.load(file)?;
        let reach = reach_m(&imported.model, file, self.options)?;
        // Only a scenario reads the files that its markers name.
        if !imported.model.fixtures.is_empty() {
            let keys = self.model_keys(&self.way_to(file));
            let shown = format!("entities: {{it: {{{keys}, collision: none}}}}\ncameras: {{main: {{picture: it}}}}");
            let draft = format!("steps: 0\n{PLACEHOLDERS}{shown}");
            scenario::from_text(&self.starter.path, &draft, &self.project)?;
        }
        Ok((imported, reach))
    }

    /// What the scenario does, and its steps, entity and camera.
    fn shown_in_each_case(&self) -> (&'static str, String) {
        let keys = self.unlit_keys("${asset}", true);
        if self.options.is_map {
            let entities = format!("entities:\n  map: {{{keys}, rotation: [45, 0, 0]}}\n");
            return (
                "Each map is seen from above.",
                format!("steps: 0\n{entities}cameras:\n  above: {{picture: map, {LENS}}}\n"),
            );
        }
        let entities = [
            format!("turning: {{{keys}, all_clips: true, body: kinematic, collision: none,"),
            format!("          {}}}", turning(Front::default(), 360.0)),
            format!("upturned: {{{keys}, body: none, {}}}", upturned(Front::default())),
        ];
        let cameras = [
            format!("turntable: {{picture: turning, fov: 25, size: [256, 256], frames: [5, 20, 35, 50], {LENS}}}"),
            format!("underside: {{picture: upturned, fov: 25, size: [256, 256], frames: [0], {LENS}}}"),
        ];
        (
            "Each model has its facts judged, and turns once while its clips play. Those with colliders are dropped too.",
            format!("steps: 60\n{}{}", section("entities", &entities, 0), section("cameras", &cameras, 0)),
        )
    }
}

/// The keys of a model's override.
fn keys_of(mut trial: Trial, reach_m: f32) -> String {
    for (name, far) in [("turning", -12.0), ("upturned", -20.0)] {
        trial.entities.push(format!("{name}: {{position: {}}}", list(Vec3::X * far * reach_m)));
    }
    let sections = [
        ("entities", trial.entities),
        ("joints", trial.joints),
        ("cameras", trial.cameras),
        ("timeline", trial.pushes),
        ("expect", trial.expect),
    ];
    format!("    steps: {}\n{}", trial.steps.max(60), sections.map(|(key, lines)| section(key, &lines, 4)).concat())
}
