//! Fills in the keys that an entity leaves out from what its model's own file says.

use crate::diagnostic::Span;
use crate::scenario::file::{BodyKind, Damping, Entity};
use crate::scenario::values::{Fraction, NotNegative, OneOr, Positive};
use crate::scenario::yaml::At;
use crate::scene::{PresetBody, Presets};

/// A preset that would have no effect is left out, since a key like that is an error. `span` is the model's.
pub fn fill(keys: &mut Entity, presets: &Presets, span: Span) {
    fn or<T>(key: &mut Option<At<T>>, preset: Option<T>, span: Span) {
        *key = key.take().or(preset.map(|value| At { value, span }));
    }
    or(&mut keys.casts_shadow, presets.casts_shadow, span);
    if keys.character.is_some() {
        return;
    }
    if keys.mass.is_none() {
        let body = presets.body.map(|body| match body {
            PresetBody::Fixed => BodyKind::Fixed,
            PresetBody::Dynamic => BodyKind::Dynamic,
            PresetBody::None => BodyKind::None,
        });
        or(&mut keys.body, body.filter(|&body| body != BodyKind::None || keys.collision.is_none()), span);
    }
    let body = keys.body.map(|body| body.value).or(keys.mass.map(|_| BodyKind::Dynamic));
    if body != Some(BodyKind::None) {
        or(&mut keys.friction, presets.friction.map(NotNegative), span);
        or(&mut keys.restitution, presets.restitution.map(Fraction), span);
    }
    if body == Some(BodyKind::Dynamic) {
        or(&mut keys.mass, presets.mass_kg.map(Positive), span);
        let damping = presets.damping.map(|damping| Damping {
            linear: Some(NotNegative(damping.linear)),
            angular: Some(NotNegative(damping.angular)),
        });
        or(&mut keys.damping, damping.map(OneOr::Each), span);
    }
}
