//! The `root_motion` key: its bone, and the orders to walk that any engine is given for it.

use std::collections::BTreeMap;

use super::names;
use crate::diagnostic::{Diagnostic, Result};
use crate::math::{Affine, Vec3};
use crate::scenario::build::entities::Entities;
use crate::scenario::build::{Context, limits};
use crate::scenario::file::Scenario;
use crate::scenario::yaml::At;
use crate::scene::{Actor, Clip, Property, RootMotion};
use crate::world::{Action, CharacterId, Order, Timed};

/// A change of velocity under this is the rounding of a clip's times, and gets no order.
const SAME_VELOCITY_M_PER_S: f32 = 1e-4;

fn character_of(entities: &Entities, actor: &Actor) -> Option<CharacterId> {
    let is_own = |body: usize| entities.bodies[body].name == *actor.name;
    entities.characters.iter().position(|character| is_own(character.body.0)).map(CharacterId)
}

pub fn of(context: &Context, entities: &Entities, actor: &Actor, clip: &Clip, name: &At<String>) -> Result<RootMotion> {
    if character_of(entities, actor).is_none() {
        let error =
            context.error(name.span, format!("`root_motion` has no effect, because `{}` is no character", actor.name));
        return Err(error.help("add `character: {}`"));
    }
    let bone = names::bone(context, actor, name)?;
    let curve = clip.curves.iter().position(|curve| (curve.node, curve.property) == (bone, Property::Translation));
    let curve = curve.ok_or_else(|| {
        let error =
            context.error(name.span, format!("the clip `{}` has no keys for the position of `{}`", clip.name, **name));
        error.help("name the bone that the clip moves over the ground")
    })?;
    let parent = actor.model.nodes[bone].parent.map_or(Affine::IDENTITY, |parent| actor.model.rest_pose()[parent]);
    Ok(RootMotion { curve, to_body: entities.nodes[actor.nodes.start].local * parent })
}

/// Adds them to a timeline that is in order, and keeps it so.
pub fn add_orders(
    context: &Context,
    file: &Scenario,
    entities: &Entities,
    steps_per_s: f32,
    timeline: &mut Vec<Timed>,
) -> Result<()> {
    let written = timeline.len();
    for (name, _) in &file.entities.0 {
        let actor = &entities.actors[names::actor_named(context, entities, name)?];
        let has_root_motion = actor.cues.iter().flat_map(|cue| &cue.layers).any(|layer| layer.root_motion.is_some());
        if !has_root_motion {
            continue;
        }
        let Some(character) = character_of(entities, actor) else { continue };
        let walks = written_walks(&timeline[..written], character);
        let mut ordered: Option<Vec3> = None;
        for step in 0..file.steps.0.min(actor.frozen_at) {
            let wanted = actor.root_velocity(step, steps_per_s);
            let order = match (wanted, walks.get(&step)) {
                (Some(_), Some(error)) => return Err(error.clone()),
                (Some(now), None) if ordered.is_some_and(|last| last.distance(now) < SAME_VELOCITY_M_PER_S) => continue,
                (Some(now), None) => Some(now),
                (None, None) => ordered.map(|_| Vec3::ZERO),
                (None, Some(_)) => None,
            };
            ordered = wanted;
            if let Some(velocity) = order {
                let order = Order::Walk { forward_m_per_s: velocity.z, right_m_per_s: -velocity.x };
                timeline.push(Timed { step, action: Action::Order { character, order }, place: None });
                context.check_limit(limits::ACTIONS, timeline.len(), name.span)?;
            }
        }
    }
    timeline.sort_by_key(|timed| timed.step);
    Ok(())
}

/// By step, each as the error that it is while a clip has root motion.
fn written_walks(timeline: &[Timed], of: CharacterId) -> BTreeMap<u32, Diagnostic> {
    let mut walks = BTreeMap::new();
    for Timed { step, action, place } in timeline {
        if let Action::Order { character, order: Order::Stop | Order::Walk { .. } | Order::WalkTo { .. } } = action
            && *character == of
            && let Some(place) = place
        {
            let error =
                Diagnostic::input(format!("`{}` has no effect while a clip's `root_motion` moves it", action.word()));
            walks.insert(*step, error.at(place.clone()).help("`play` a clip without root motion first"));
        }
    }
    walks
}
