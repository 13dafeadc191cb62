//! Whether an entity has a body, whether that moves, and its mass and friction.

use super::collision::{self, Mode};
use super::keys::Keys;
use super::placing::Placing;
use super::{obstacle, tree};
use crate::import::Importer;
use crate::scene::{Model, PresetBody, Rig};
use crate::world::INCH_M;

/// What the engine's physics takes for a metre.
const ENGINE_METRE_M: f32 = 40.0 * INCH_M;
/// At a `phyweight` of 100. Only the ratios of masses matter to the engine.
const KG_PER_M3: f32 = 1.0 / 50.0;
const FIXED_FRICTION: f32 = 0.9;

/// Gives whether the model's markers are in use, as they are in the default collision mode.
pub fn set(keys: &Keys, model: &mut Model, placing: &Placing, has_markers: bool, importer: &mut Importer) -> bool {
    let mode = Mode::read(keys);
    // The engine's default is dynamic. But a file that says nothing is mostly scenery, which a scenario expects to stay.
    let is_static = keys.number("defaultstatic").map(|number| number as i32 != 0);
    let is_marker = keys.whole("ismarker") != 0;
    let is_pickup = keys.filled("isweapon").is_some_and(|line| line.value != "0")
        || ["isammo", "ishealth"].iter().any(|key| keys.whole(key) != 0);
    let has_body = !is_marker && !is_pickup && mode != Mode::None && !matches!(keys.number("physics"), Some(0.0 | 2.0));
    // The engine keeps a character upright, which a loose body would not stay.
    let stays =
        keys.whole("isimmobile") == 1 || keys.whole("ischaracter") == 1 || matches!(mode, Mode::Tree(_) | Mode::Repel);

    let trunk = match mode {
        Mode::Tree(number) => Some(tree::trunk(keys, model, placing, number, is_static != Some(false), importer)),
        _ => None,
    };
    let uses_markers = has_markers && mode == Mode::Box;
    model.presets.collision = (!uses_markers).then(|| collision::solids(keys, model, placing, mode, trunk.as_ref()));
    if !uses_markers {
        model.rig = Rig::default();
    }
    let presets = &mut model.presets;
    let is_obstacle = is_static != Some(false) && !is_marker && mode != Mode::None;
    presets.obstacle = if is_obstacle { obstacle::read(keys, placing, mode, trunk.as_ref()) } else { None };
    presets.body = match is_static {
        _ if !has_body => Some(PresetBody::None),
        Some(false) if !stays => Some(PresetBody::Dynamic),
        Some(_) => Some(PresetBody::Fixed),
        None => None,
    };
    let volume = placing.bounds.map(|bounds| (collision::box_size(bounds) / ENGINE_METRE_M).element_product());
    presets.mass_kg = volume.map(|volume| volume * keys.share("phyweight") * KG_PER_M3).filter(|kg| kg.is_normal());
    presets.friction = Some(keys.number("phyfriction").unwrap_or(100.0).clamp(0.0, 100.0) / 100.0);
    presets.fixed_friction = Some(FIXED_FRICTION);
    uses_markers
}
