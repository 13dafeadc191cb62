//! What an entity file, such as a `.ent` or `.fpe`, says of the entities that show its model.

use super::Damping;

/// Each stands in for a key that a scenario leaves out.
#[derive(Clone, Debug, Default)]
pub struct Presets {
    pub body: Option<PresetBody>,
    pub mass_kg: Option<f32>,
    pub friction: Option<f32>,
    pub restitution: Option<f32>,
    pub damping: Option<Damping>,
    pub casts_shadow: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PresetBody {
    Fixed,
    Dynamic,
    None,
}
