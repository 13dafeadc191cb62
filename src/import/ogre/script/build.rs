//! Chooses a material's technique, and loads the shaders and textures that it names.

use std::sync::Arc;

use encoding_rs::UTF_8;

#[cfg(feature = "glsl")]
use super::glsl::{self, Fault};
use super::grammar::{Draft, PassDraft, Sections};
use super::library::Library;
use super::programs::{Declaration, Reference, STAGES, Stage};
use super::remarks::leave_out;
use super::tokens::Word;
use crate::diagnostic::{Blame, Diagnostic, Result};
use crate::import::importer::Importer;
use crate::import::lint::Rule;
use crate::scene::{MAX_TEXTURES, Program, Script, ScriptPass, Slot, Texture};

/// For what is missing beside the base texture, which is all that a scenario's `texture` makes up for.
const NOT_THE_BASE: Slot = Slot::PlayerMask;

/// The first technique whose shaders compile is used. If there is none, the first one's fault is the error.
pub fn script(draft: &Draft, library: &mut Library, importer: &mut Importer) -> Result<Script> {
    let (mut faults, mut passes) = (Vec::<Diagnostic>::new(), None);
    for (_, Sections(drafts)) in &draft.techniques.0 {
        let mut missing = Vec::new();
        let programs = drafts.iter().map(|(_, pass)| program(draft, pass, library, importer, &mut missing));
        match programs.collect::<Result<Vec<_>>>() {
            Ok(programs) => {
                missing.into_iter().for_each(|error| importer.note_missing(error, NOT_THE_BASE));
                let finish = |((_, pass), program): (&(_, _), _)| finished(draft, pass, program, importer);
                passes = Some(drafts.iter().zip(programs).map(finish).collect::<Vec<_>>());
                break;
            }
            // A later technique would look different from what every other build draws.
            Err(fault) if fault.details().blame == Blame::Environment => return Err(fault),
            Err(fault) => faults.push(fault),
        }
    }
    if passes.is_none() && !faults.is_empty() {
        return Err(faults.swap_remove(0));
    }
    faults.into_iter().for_each(|fault| leave_out(fault.more_help("a later technique is used instead"), importer));
    let passes = passes.filter(|passes| !passes.is_empty()).unwrap_or_else(|| vec![ScriptPass::default()]);
    Ok(Script { passes, receives_shadows: !draft.ignores_shadows, mode: None })
}

/// The files of each unit.
fn files<'a>(draft: &'a Draft, pass: &'a PassDraft) -> Vec<&'a [Word]> {
    let aliased = pass.units.0.iter().map(|(name, unit)| {
        draft.aliases.get(unit.alias.as_ref().unwrap_or(name)).map_or(&unit.files[..], std::slice::from_ref)
    });
    aliased.collect()
}

fn finished(draft: &Draft, written: &PassDraft, program: Option<Arc<Program>>, importer: &mut Importer) -> ScriptPass {
    let units = written.units.0.iter().map(|(_, draft)| draft.unit.clone()).collect();
    let (mut pass, files) = (ScriptPass { units, program, ..written.pass.clone() }, files(draft, written));
    let base = pass.base_unit(|unit| !files[unit].is_empty());
    for (nth, (unit, files)) in pass.units.iter_mut().zip(files).enumerate() {
        let slot = if base == Some(nth) { Slot::Color } else { NOT_THE_BASE };
        unit.frames = files.iter().map(|file| texture(file, slot, importer)).collect();
    }
    pass
}

fn texture(file: &Word, slot: Slot, importer: &mut Importer) -> Arc<Texture> {
    let texture = importer.try_texture(&file.file.path, &file.text).unwrap_or_else(|error| {
        importer.note_missing(file.locate(error), slot);
        importer.blank(Slot::Color)
    });
    if ![".png", ".jpg", ".jpeg", ".bmp"].iter().any(|ending| file.text.to_ascii_lowercase().ends_with(ending)) {
        let error = file.error(format!("the texture `{}` is not a PNG, JPG or BMP", file.text));
        importer.flag(Rule::TextureFormat, error.help("OpenClonk reads no other kind: convert it, and name it so"));
    }
    let [width, height] = texture.image.size();
    if width != height {
        let error = file.error(format!("the texture `{}` is {width} × {height}, and not square", file.text));
        importer.flag(Rule::NonSquareTexture, error.help("OpenClonk refuses it: stretch the image to a square"));
    }
    texture
}

/// `None` for the standard shaders, which also stand in if something is `missing`.
fn program(
    draft: &Draft,
    pass: &PassDraft,
    library: &mut Library,
    importer: &mut Importer,
    missing: &mut Vec<Diagnostic>,
) -> Result<Option<Arc<Program>>> {
    let textures: Vec<&Word> = files(draft, pass).into_iter().filter_map(<[Word]>::first).collect();
    if let Some(beyond) = textures.get(MAX_TEXTURES) {
        return Err(beyond.error(format!("a pass may have at most {MAX_TEXTURES} textures")));
    }
    let (mut stages, missed_before) = ([None, None, None], missing.len());
    for ((stage, reference), kind) in stages.iter_mut().zip(&pass.programs).zip(STAGES) {
        let Some(Reference { name, parameters }) = reference else { continue };
        let declaration = match library.find(&name.file.path, kind, &name.text, importer) {
            Ok(found) => Declaration::read(&found[0])?,
            Err(error) => {
                missing.push(name.locate(error));
                continue;
            }
        };
        let Declaration { source: file, defines, parameters: defaults, emits } = declaration;
        match importer.finder.find(&file.file.path, "shader", &file.text, &[]) {
            Ok(path) => {
                let parameters = defaults.into_iter().chain(parameters.clone()).collect();
                *stage = Some(Stage { source: importer.text(&path, UTF_8)?, defines, parameters, emits });
            }
            Err(error) => missing.push(file.locate(error)),
        }
    }
    if missing.len() > missed_before || stages.iter().all(Option::is_none) {
        return Ok(None);
    }
    link(&stages, pass, !textures.is_empty(), importer)
}

#[cfg(not(feature = "glsl"))]
fn link(_: &[Option<Stage>; 3], pass: &PassDraft, _: bool, _: &mut Importer) -> Result<Option<Arc<Program>>> {
    let Some(Reference { name, .. }) = pass.programs.iter().flatten().next() else { return Ok(None) };
    Err(name.locate(Diagnostic::needs_feature("a custom shader", "glsl")))
}

#[cfg(feature = "glsl")]
fn link(
    stages: &[Option<Stage>; 3],
    pass: &PassDraft,
    has_textures: bool,
    importer: &mut Importer,
) -> Result<Option<Arc<Program>>> {
    let needs = glsl::Needs { normal: pass.pass.lit, uv: has_textures };
    match glsl::link(stages, needs, importer.options.up) {
        Ok((program, idle)) => {
            idle.into_iter().for_each(|remark| importer.flag(Rule::Unsupported, remark));
            Ok(Some(Arc::new(program)))
        }
        // Slices may lean on any detail of the engine's own shaders, so the fault need not be theirs.
        Err(Fault { error, in_slices: true }) => {
            leave_out(error.more_help("the standard shaders are used in place of these slices"), importer);
            Ok(None)
        }
        Err(Fault { error, .. }) => Err(error),
    }
}
