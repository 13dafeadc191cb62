//! The first scenario of a folder: one `for_each`, which takes in the models that are added later too.

use std::collections::BTreeSet;
use std::path::Path;

use super::{PLACEHOLDERS, STAGE, Writer, quoted, section};
use crate::diagnostic::{Diagnostic, Result};
use crate::import;
use crate::run::assets;

impl Writer {
    pub(super) fn for_folder(&mut self, folder: &Path) -> Result<String> {
        let top = self.way_to(folder);
        let top = if top.is_empty() { top } else { top + "/" };
        let (mut globs, mut except, mut overrides) = (BTreeSet::new(), Vec::new(), String::new());
        let (keys, mut has_clips, mut lacks_textures) = (self.model_keys("${asset}"), false, false);
        for file in assets::below(folder, import::is_model)? {
            let ending = crate::disk::file_name(&file)[import::stem_of(&file).len()..].to_lowercase();
            globs.insert(quoted(&format!("{top}**/*{ending}")));
            let written = self.way_to(&file);
            let drawable = |imported: import::Imported| match imported.model.bounds() {
                Some(_) => Ok(imported),
                None => Err(Diagnostic::in_file(&file, "it has nothing to draw")),
            };
            let imported = match self.load(&file).and_then(drawable) {
                Ok(imported) => imported,
                Err(error) => {
                    except.push(format!("- {}", quoted(&written)));
                    self.starter.warnings.push(error.more_help("the scenario leaves it out, under `except`"));
                    continue;
                }
            };
            self.count(1, "turntable");
            self.count(imported.model.clips.len(), "clip");
            has_clips |= !imported.model.clips.is_empty();
            lacks_textures |= !imported.notes.missing_textures.is_empty();
            if let Some(mut trial) = self.trial(&imported.model, &self.model_keys(&written)) {
                let bounds = imported.model.bounds().expect("it has something to draw");
                let aside = super::list(crate::math::Vec3::X * -12.0 * bounds.min.abs().max(bounds.max.abs()).length());
                trial.entities.push(format!("turning: {{position: {aside}}}"));
                overrides += &format!("  {}:\n    steps: {}\n", quoted(&written), trial.steps.max(60));
                let sections = [
                    ("entities", trial.entities),
                    ("cameras", vec![trial.camera]),
                    ("timeline", trial.pushes),
                    ("expect", trial.expect),
                ];
                overrides.extend(sections.map(|(key, lines)| section(key, &lines, 4)));
            }
        }
        if self.starter.contents.is_empty() {
            return Err(self.starter.warnings.remove(0));
        }
        let mut variables = vec![format!("asset: [{}]", Vec::from_iter(globs).join(", "))];
        let mut turning = vec![
            keys.replace(", ", "\n    "),
            "rotation: [20, 0, 0]\n    body: kinematic\n    collision: none".to_owned(),
        ];
        turning.push("spin: [0, 360, 0]".to_owned());
        if has_clips {
            variables.push("clip: {clips_of: \"${asset}\"}".to_owned());
            turning.push("animation: {clip: \"${clip}\", speed: \"${clip.duration}\", loop: false}".to_owned());
        }
        let text = [
            "description: Each model turns once, while each of its clips plays whole. Those with colliders are dropped too.\n",
            &section("for_each", &variables, 0),
            &section("except", &except, 0),
            &format!("steps: 60\n{STAGE}"),
            if lacks_textures { PLACEHOLDERS } else { "" },
            "entities:\n",
            &section("turning", &turning, 2),
            "cameras:\n  turntable: {picture: turning, fov: 25, size: [256, 256], frames: [5, 25, 45]}\n",
            if overrides.is_empty() { "" } else { "overrides:\n" },
            &overrides,
        ];
        Ok(text.concat())
    }
}
