//! Reads a material's block over a copy of its parent: its techniques and their passes.

use std::collections::BTreeMap;

use super::keywords::{BLEND_OPS, COMPARISONS, CULLS, FACTORS};
use super::programs::{Reference, STAGES};
use super::remarks::Remarks;
use super::tokens::{Cursor, Word, is_among};
use super::units::UnitDraft;
use crate::diagnostic::Result;
use crate::scene::{Comparison, Factor, ScriptPass};

/// Of one kind in one block.
const MOST_SECTIONS: usize = 32;

/// A material as it is written, with the files and programs that it names not yet looked for.
#[derive(Clone, Default)]
pub struct Draft {
    pub ignores_shadows: bool,
    pub techniques: Sections<Sections<PassDraft>>,
    /// The file that stands for each `texture_alias`.
    pub aliases: BTreeMap<String, Word>,
}

#[derive(Clone, Default)]
pub struct PassDraft {
    /// Without its units and its program.
    pub pass: ScriptPass,
    pub units: Sections<UnitDraft>,
    /// By `STAGES`.
    pub programs: [Option<Reference>; 3],
}

/// Each with its name.
#[derive(Clone, Default)]
pub struct Sections<T>(pub Vec<(String, T)>);

impl<T: Default> Sections<T> {
    /// The k-th section without a name in a block edits the k-th that there is, and one with a name edits all that it
    /// matches. If there is none, it is a new one. `unnamed` counts those without a name.
    fn edit(
        &mut self,
        cursor: &mut Cursor,
        unnamed: &mut usize,
        mut read: impl FnMut(&mut T, &mut Cursor) -> Result<()>,
    ) -> Result<()> {
        let (keyword, mut words) = (cursor.last(), Vec::new());
        while cursor.peek() != "{" && (words.is_empty() || cursor.line_goes_on()) {
            words.push(cursor.word("`{`")?.text);
        }
        let (name, mut chosen) = if words.is_empty() {
            let nth = *unnamed;
            *unnamed += 1;
            (nth.to_string(), if nth < self.0.len() { vec![nth] } else { Vec::new() })
        } else {
            let name = words.join(" ");
            let chosen = (0..self.0.len()).filter(|&nth| is_match(&name, &self.0[nth].0)).collect();
            (name, chosen)
        };
        if words.iter().any(|word| word == ":") {
            return Err(keyword.error(format!("a `{}` cannot have a parent: only a material can", keyword.text)));
        } else if chosen.is_empty() && name.contains(['*', '?']) {
            return read(&mut T::default(), cursor);
        } else if chosen.is_empty() && self.0.len() == MOST_SECTIONS {
            return Err(keyword.error(format!("a block may have at most {MOST_SECTIONS} of `{}`", keyword.text)));
        } else if chosen.is_empty() {
            chosen.push(self.0.len());
            self.0.push((name, T::default()));
        }
        let start = cursor.clone();
        for nth in chosen {
            *cursor = start.clone();
            read(&mut self.0[nth].1, cursor)?;
        }
        Ok(())
    }
}

/// `*` stands for any text, and `?` for any character.
fn is_match(pattern: &str, name: &str) -> bool {
    if !pattern.contains(['*', '?']) {
        return pattern == name;
    }
    let name: Vec<char> = name.chars().collect();
    // Whether the pattern so far matches each length of the name.
    let mut reached: Vec<bool> = (0..=name.len()).map(|length| length == 0).collect();
    for wanted in pattern.chars() {
        let first = reached.iter().position(|&is| is).unwrap_or(usize::MAX);
        let next = |length: usize| match wanted {
            '*' => length >= first,
            _ => length > 0 && reached[length - 1] && (wanted == '?' || wanted == name[length - 1]),
        };
        reached = (0..=name.len()).map(next).collect();
    }
    reached[name.len()]
}

impl Draft {
    pub fn read(&mut self, cursor: &mut Cursor, remarks: &mut Remarks) -> Result<()> {
        let mut unnamed = 0;
        cursor.block(|cursor, word| {
            match &*word.text {
                "technique" => self.techniques.edit(cursor, &mut unnamed, |it, at| technique(it, at, remarks))?,
                "receive_shadows" => self.ignores_shadows = !cursor.switch()?,
                "set_texture_alias" => {
                    self.aliases.insert(cursor.word("an alias")?.text, cursor.file_name()?);
                    remarks.ours_alone(&word);
                }
                "lod_distances" | "lod_strategy" | "lod_values" | "transparency_casts_shadows" => {
                    remarks.skip(cursor, &word);
                }
                _ => return Err(word.unknown("a material", "technique receive_shadows set_texture_alias")),
            }
            Ok(())
        })
    }
}

fn technique(passes: &mut Sections<PassDraft>, cursor: &mut Cursor, remarks: &mut Remarks) -> Result<()> {
    const LEFT_OUT: &str = "scheme lod_index shadow_caster_material shadow_receiver_material gpu_vendor_rule \
        gpu_device_rule";
    let mut unnamed = 0;
    cursor.block(|cursor, word| {
        match &*word.text {
            "pass" => passes.edit(cursor, &mut unnamed, |pass, cursor| pass.read(cursor, remarks))?,
            other if is_among(other, LEFT_OUT) => remarks.skip(cursor, &word),
            _ => return Err(word.unknown("a technique", "pass")),
        }
        Ok(())
    })
}

impl PassDraft {
    const KNOWN: &str = "ambient diffuse specular emissive scene_blend scene_blend_op cull_hardware depth_check \
        depth_write depth_func alpha_rejection alpha_to_coverage colour_write lighting transparent_sorting \
        texture_unit vertex_program_ref fragment_program_ref";
    const LEFT_OUT: &str = "separate_scene_blend separate_scene_blend_op depth_bias iteration_depth_bias \
        cull_software polygon_mode_overrideable fog_override start_light max_lights iteration point_size \
        point_sprites point_size_attenuation point_size_min point_size_max line_width";

    fn read(&mut self, cursor: &mut Cursor, remarks: &mut Remarks) -> Result<()> {
        let mut unnamed = 0;
        cursor.block(|cursor, word| {
            let stage = STAGES.iter().position(|stage| word.text.strip_suffix("_ref") == Some(stage));
            match stage {
                Some(stage) => Reference::read(&mut self.programs[stage], cursor),
                None if word.text == "texture_unit" => {
                    self.units.edit(cursor, &mut unnamed, |unit, cursor| unit.read(cursor, remarks))
                }
                None => directive(&mut self.pass, cursor, &word, remarks),
            }
        })
    }
}

fn directive(pass: &mut ScriptPass, cursor: &mut Cursor, word: &Word, remarks: &mut Remarks) -> Result<()> {
    use Factor::*;
    const BLENDS: &[(&str, [Factor; 2])] = &[
        ("add", [One, One]),
        ("modulate", [DestColor, Zero]),
        ("colour_blend", [SourceColor, OneMinusSourceColor]),
        ("alpha_blend", [SourceAlpha, OneMinusSourceAlpha]),
        ("replace", [One, Zero]),
    ];
    let ignored_by_the_game =
        |it: &ScriptPass| (it.lit, it.sorts_faces, it.state.color_write, it.state.depth_func, it.state.blend_op);
    let before = ignored_by_the_game(pass);
    match &*word.text {
        "ambient" | "diffuse" | "specular" | "emissive" if cursor.peek() == "vertexcolour" => {
            remarks.skip(cursor, &cursor.clone().word("")?);
        }
        "ambient" => pass.ambient = cursor.color()?,
        "diffuse" => pass.diffuse = cursor.color()?,
        "emissive" | "self_illumination" => pass.emissive = cursor.color()?,
        "specular" => {
            let color = cursor.color()?;
            (pass.specular, pass.shininess) =
                if cursor.has_number() { (color, cursor.number()?) } else { (color.with_w(1.0), color.w) };
        }
        "scene_blend" => {
            pass.state.factors = match cursor.optional_choice(BLENDS) {
                Some(factors) => factors,
                None => {
                    let shortcuts = BLENDS.iter().map(|&(word, _)| (word, One));
                    let firsts: Vec<_> = shortcuts.chain(FACTORS.iter().copied()).collect();
                    [cursor.choice(&firsts)?, cursor.choice(FACTORS)?]
                }
            };
        }
        "scene_blend_op" => pass.state.blend_op = cursor.choice(BLEND_OPS)?,
        "cull_hardware" => pass.state.cull = cursor.choice(CULLS)?,
        "depth_check" => pass.state.depth_check = cursor.switch()?,
        "depth_write" => pass.state.depth_write = cursor.switch()?,
        "depth_func" => pass.state.depth_func = cursor.choice(COMPARISONS)?,
        "colour_write" => pass.state.color_write = cursor.switch()?,
        "alpha_to_coverage" => pass.state.alpha_to_coverage = cursor.switch()?,
        "alpha_rejection" => {
            let comparison = cursor.choice(COMPARISONS)?;
            let has_level = cursor.has_number() || !matches!(comparison, Comparison::Always | Comparison::Never);
            pass.rejection = (comparison, if has_level { cursor.number()? } else { 0.0 });
        }
        "lighting" => pass.lit = cursor.switch()?,
        "transparent_sorting" => pass.sorts_faces = cursor.eat("force") || cursor.switch()?,
        // These only say how an engine should go about it.
        "light_scissor" | "light_clip_planes" | "normalise_normals" => drop(cursor.switch()?),
        "illumination_stage" => drop(cursor.optional_choice(&[("ambient", ()), ("per_light", ()), ("decal", ())])),
        "polygon_mode" if cursor.eat("solid") => {}
        "shading" if cursor.eat("gouraud") || cursor.eat("phong") => {}
        "polygon_mode" | "shading" => remarks.skip(cursor, word),
        other if is_among(other, PassDraft::LEFT_OUT) => remarks.skip(cursor, word),
        _ => return Err(word.unknown("a pass", PassDraft::KNOWN)),
    }
    if ignored_by_the_game(pass) != before {
        remarks.ours_alone(word);
    }
    Ok(())
}
