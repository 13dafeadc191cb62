//! How much one scenario may hold. Each is far beyond real use, and is checked before what it counts is made.

use super::{Context, shapes};
use crate::diagnostic::{Limit, Result, Span};
use crate::scenario::file::{Scenario, Shape};
use crate::scene::MAX_TERRAIN_SIDE;

/// With those that markers make.
pub const ENTITIES: Limit = Limit::new(100_000, "entities");
/// Each has a list of all the colliders below it.
pub const ANCESTORS: Limit = Limit::new(1000, "parents above one entity");
/// These two count a model again for each entity that shows it.
pub const NODES: Limit = Limit::new(2_000_000, "nodes in its entities' models");
pub const VERTICES: Limit = Limit::new(200_000_000, "vertices in its entities' models");
const FLEXIBLE_PARTICLES: Limit = Limit::new(200_000, "particles of rope and cloth");
const HEIGHTS: Limit = Limit::new(WHOLE_TERRAINS * MAX_TERRAIN_SIDE.pow(2), "heights of terrain");
pub const LIVE_PARTICLES: Limit = Limit::new(1_000_000, "particles alive in its particle systems");
pub const COLLISION_GROUPS: Limit = Limit::new(u32::BITS as usize, "collision groups");
const LIGHTS: Limit = Limit::new(1000, "lights");
const CAMERAS: Limit = Limit::new(1000, "cameras");
const FRAMES: Limit = Limit::new(100_000, "frames");
const EXPECTATIONS: Limit = Limit::new(10_000, "expectations");
/// A push or force on a rope or cloth is one for each particle.
pub const ACTIONS: Limit = Limit::new(1_000_000, "actions");

/// So many of the largest fit in one scenario.
const WHOLE_TERRAINS: usize = 4;

impl Context<'_> {
    /// `span` is that of the last thing that was counted.
    pub fn check_limit(&self, limit: Limit, count: usize, span: Span) -> Result<()> {
        limit.check(count).map_err(|excess| self.error(span, format!("with this, the scenario is {excess}")))
    }

    pub fn check_total(&self, limit: Limit, counts: impl IntoIterator<Item = (Span, usize)>) -> Result<()> {
        let mut total = 0;
        for (span, count) in counts {
            total += count;
            self.check_limit(limit, total, span)?;
        }
        Ok(())
    }
}

/// All that the file alone tells.
pub fn check_file(context: &Context, file: &Scenario) -> Result<()> {
    context.check_total(ENTITIES, file.entities.0.iter().map(|(name, _)| (name.span, 1)))?;
    context.check_total(LIGHTS, file.lights.iter().flat_map(|named| &named.0).map(|(name, _)| (name.span, 1)))?;
    context.check_total(EXPECTATIONS, file.expect.iter().map(|item| (item.span, 1)))?;
    context.check_total(CAMERAS, file.cameras.0.iter().map(|(name, _)| (name.span, 1)))?;
    let frames = file.cameras.0.iter().filter_map(|(_, camera)| camera.frames.as_ref());
    context.check_total(FRAMES, frames.map(|frames| (frames.span, frames.len())))
}

/// Once markers have made their entities.
pub fn check_shapes(context: &Context, file: &Scenario) -> Result<()> {
    let all = || file.entities.0.iter().filter_map(|(name, keys)| Some((name.span, keys.shape.as_deref()?)));
    context.check_total(FLEXIBLE_PARTICLES, all().map(|(span, shape)| (span, shapes::particle_count(shape))))?;
    let terrains =
        all().filter_map(|(span, shape)| if let Shape::Terrain(own) = shape { Some((span, own)) } else { None });
    // Counting means reading their images an extra time.
    if terrains.clone().count() > WHOLE_TERRAINS {
        let counts = terrains.map_while(|(span, own)| Some((span, shapes::height_count(context, own)?)));
        context.check_total(HEIGHTS, counts)?;
    }
    Ok(())
}
