//! All that is done to the entities' looks, by their own keys and by the timeline.

mod clips;
mod names;
pub mod root_motion;

use std::collections::{BTreeMap, BTreeSet};

use self::clips::Library;
pub use self::names::{actor_named, carrier, name_at_node};
use super::entities::Entities;
use super::looks::AssetCache;
use super::materials::MaterialOverrides;
use super::{Context, limits, particles};
use crate::capture::TRACK_MARK;
use crate::diagnostic::{Result, Span};
use crate::math::Vec3;
use crate::scenario::file::{self, BillboardKind, BonePose, Entity, Scenario};
use crate::scenario::values::Named;
use crate::scenario::yaml::At;
use crate::scene::{Attachment, Bend, Billboard, Cue, attachment_order};
use crate::world::{Action, BodyId, Motion, Timed};

pub fn build(context: &mut Context, file: &Scenario, assets: &mut AssetCache, entities: &mut Entities) -> Result<()> {
    let mut builder = ActorBuilder {
        file,
        ragdolls: file.ragdolls(),
        assets,
        entities,
        overrides: MaterialOverrides::default(),
        libraries: BTreeMap::new(),
        attachment_spans: BTreeMap::new(),
    };
    for (name, keys) in &file.entities.0 {
        builder.entity(context, name, keys)?;
    }
    let actors = &builder.entities.actors;
    let alive = file.entities.0.iter().filter_map(|(name, _)| {
        let emitter = actors[builder.entities.actor(name)?].emitter.as_ref()?;
        Some((name.span, (emitter.rate_per_s * emitter.life_s) as usize))
    });
    context.check_total(limits::LIVE_PARTICLES, alive)?;
    let mut items: Vec<&file::Timed> = file.timeline.iter().collect();
    items.sort_by_key(|item| item.at.0);
    refuse_contradictions(context, &items)?;
    items.into_iter().try_for_each(|item| builder.timed(context, item))?;
    builder.gather_families(context)?;
    builder.refuse_cycles(context)
}

struct ActorBuilder<'a, 'b> {
    file: &'a Scenario,
    ragdolls: BTreeSet<&'a str>,
    assets: &'a mut AssetCache<'b>,
    entities: &'a mut Entities,
    overrides: MaterialOverrides,
    /// By actor.
    libraries: BTreeMap<usize, Library>,
    /// Where each attachment was written, by the first step that shows it and its actor.
    attachment_spans: BTreeMap<(u32, usize), Span>,
}

impl ActorBuilder<'_, '_> {
    fn entity(&mut self, context: &mut Context, name: &At<String>, keys: &Entity) -> Result<()> {
        if name.contains(TRACK_MARK) {
            let message = format!("no entity's name may hold `{TRACK_MARK}`: the names of its bones' tracks do");
            return Err(context.error(name.span, message));
        }
        let index = actor_named(context, self.entities, name)?;
        self.refuse_idle_keys(context, index, keys)?;
        let library = Library::new(context, self.assets, &self.entities.actors[index], keys)?;
        let layers = match &keys.animation {
            Some(animation) => library.layers(context, self.entities, index, animation)?,
            None => clips::preset(&self.entities.actors[index].model),
        };
        let actor = &mut self.entities.actors[index];
        if keys.all_clips.is_some_and(|all| *all) {
            context.refuse("animation", &keys.animation, "beside `all_clips`")?;
            actor.cues = library.each_in_turn(self.file.steps.0, self.file.steps_per_s());
        }
        if actor.cues.is_empty() {
            actor.cues.push(Cue { layers, ..Cue::default() });
        }
        self.libraries.insert(index, library);
        let front = actor.model.front;
        actor.mesh_transform = keys.mesh_transform.map(|transform| transform.on(front));
        actor.draw_transform = keys.draw_transform.map(|transform| transform.on(front));
        actor.picture_transform = keys.picture_transform.map(|transform| transform.on(front));
        actor.frames_bind_pose =
            actor.model.conventions.frames_bind_pose && keys.picture_transform.is_some_and(|written| written.is_matrix);
        let billboard = keys.billboard.map(|kind| match *kind {
            BillboardKind::Point => Billboard::Point,
            BillboardKind::Axis => Billboard::Axis,
        });
        actor.billboard = billboard.or(actor.model.presets.billboard);
        actor.emitter = keys.particles.as_ref().map(|particles| particles::emitter(context, particles)).transpose()?;
        actor.sound = keys.sound.clone().or_else(|| actor.model.presets.sound.clone());
        if let Some(material) = &keys.material {
            self.set_material(context, index, material, 0)?;
        }
        if let Some(bones) = &keys.pose {
            self.bend(context, index, bones, [-1, 0])?;
        }
        if let Some(attach) = &keys.attach {
            context.refuse("entity", &attach.entity, "here: it is for an `attach` on the timeline")?;
            self.attach(context, index, attach, 0)?;
        }
        Ok(())
    }

    fn refuse_idle_keys(&self, context: &Context, index: usize, keys: &Entity) -> Result<()> {
        if keys.shape.is_some() || keys.model.is_some() {
            context
                .refuse("particles", &keys.particles, "beside a `shape` or a `model`")
                .map_err(|error| error.help("give them to a child"))?;
        } else {
            let because = "without a `shape` or a `model`";
            context.refuse("billboard", &keys.billboard, because)?;
            context.refuse("mesh_transform", &keys.mesh_transform, because)?;
            context.refuse("draw_transform", &keys.draw_transform, because)?;
        }
        let nodes = &self.entities.nodes[self.entities.actors[index].nodes.clone()];
        let is_loose = |body: BodyId| matches!(self.entities.bodies[body.0].motion, Motion::Dynamic(_));
        let name = &*self.entities.actors[index].name;
        let is_ragdoll = self.ragdolls.contains(name);
        if is_ragdoll
            || self.is_flexible(index)
            || nodes.iter().filter_map(|node| node.ride).any(|ride| is_loose(ride.body))
        {
            let because = "on something whose parts the physics moves";
            context.refuse("billboard", &keys.billboard, because)?;
            context.refuse("mesh_transform", &keys.mesh_transform, because)?;
        }
        Ok(())
    }

    fn is_flexible(&self, index: usize) -> bool {
        let node = self.entities.actors[index].node_of(0);
        self.entities.flexible_nodes.binary_search_by_key(&node.0, |own| own.0).is_ok()
    }

    fn timed(&mut self, context: &Context, item: &file::Timed) -> Result<()> {
        let step = item.at.0;
        if let Some(play) = &item.play {
            let index = actor_named(context, self.entities, &play.entity)?;
            let keys = self.file.entities.get(&play.entity);
            if keys.and_then(|keys| keys.all_clips).is_some_and(|all| *all) {
                return Err(context
                    .error(play.entity.span, format!("`{}` has `all_clips`, so it plays nothing else", *play.entity)));
            }
            let layers = self.libraries[&index].layers(context, self.entities, index, &play.animation)?;
            self.entities.actors[index].cues.push(Cue { step, fade_steps: play.fade.map_or(0, |fade| fade.0), layers });
        }
        if let Some(pose) = &item.pose {
            let steps = [step, step + pose.over.map_or(1, |over| over.0.max(1))].map(i64::from);
            self.bend(context, actor_named(context, self.entities, &pose.entity)?, &pose.bones, steps)?;
        }
        if let Some(attach) = &item.attach {
            let name =
                attach.entity.as_ref().ok_or_else(|| context.error(attach.span, "`attach` needs the key `entity`"))?;
            self.attach(context, actor_named(context, self.entities, name)?, attach, step + 1)?;
        }
        if let Some(name) = &item.detach {
            let index = actor_named(context, self.entities, name)?;
            if self.entities.actors[index].attachment_at(step).is_none() {
                return Err(context.error(name.span, format!("`{}` is not attached at step {step}", **name)));
            }
            self.entities.actors[index].attachments.push((step + 1, None));
        }
        if let Some(set) = &item.set_material {
            let index = actor_named(context, self.entities, &set.entity)?;
            if self.entities.actors[index].model.limbs.is_empty() {
                return Err(context
                    .error(set.entity.span, format!("`{}` has nothing to draw, so it has no material", *set.entity)));
            }
            self.set_material(context, index, &set.material, step + 1)?;
        }
        Ok(())
    }

    fn set_material(&mut self, context: &Context, index: usize, keys: &file::Material, step: u32) -> Result<()> {
        let nodes = &mut self.entities.nodes[self.entities.actors[index].nodes.clone()];
        self.overrides.apply(context, self.assets, keys, nodes, step)
    }

    fn bend(&mut self, context: &Context, index: usize, bones: &Named<BonePose>, steps: [i64; 2]) -> Result<()> {
        let actor = &mut self.entities.actors[index];
        for (name, pose) in &bones.0 {
            let [angles_deg, position] =
                [pose.rotation, pose.position].map(|vector| vector.map_or(Vec3::ZERO, |vector| vector.get()));
            let bone = names::bone(context, actor, name)?;
            actor.bends.entry(bone).or_default().push(Bend { steps, angles_deg, position });
        }
        Ok(())
    }

    fn attach(&mut self, context: &Context, index: usize, keys: &At<file::Attach>, step: u32) -> Result<()> {
        if self.is_flexible(index) {
            return Err(context.error(keys.span, "a rope or cloth cannot be attached").help("give it `pins`"));
        }
        let to = carrier(context, self.entities, &keys.to, &keys.bone)?;
        let actor = &mut self.entities.actors[index];
        let by = names::node(context, actor, &keys.by)?;
        let between = keys.transform.map(|transform| transform.on(actor.model.front));
        actor.attachments.push((step, Some(Attachment { by, to, between })));
        self.attachment_spans.insert((step, index), keys.span);
        Ok(())
    }

    fn gather_families(&mut self, context: &Context) -> Result<()> {
        let mut is_wanted: Vec<bool> = self.entities.actors.iter().map(|actor| !actor.attachments.is_empty()).collect();
        for name in self.file.cameras.0.iter().filter_map(|(_, camera)| camera.picture.as_ref()) {
            is_wanted[actor_named(context, self.entities, name)?] = true;
        }
        // For each actor, those of its ancestors and itself whose family is wanted. Parents come first.
        let mut heads: Vec<Vec<usize>> = Vec::new();
        for (index, is_wanted) in is_wanted.into_iter().enumerate() {
            let actor = &self.entities.actors[index];
            let nodes = actor.nodes.clone();
            let mut own = match self.file.entities.get(&actor.name).and_then(|keys| keys.parent.as_ref()) {
                Some(parent) => heads[actor_named(context, self.entities, parent)?].clone(),
                None => Vec::new(),
            };
            if is_wanted {
                own.push(index);
            }
            for &head in &own {
                self.entities.actors[head].family.extend(nodes.clone());
            }
            heads.push(own);
        }
        Ok(())
    }

    fn refuse_cycles(&self, context: &Context) -> Result<()> {
        let mut checked_step = None;
        for (&(step, _), &span) in &self.attachment_spans {
            if checked_step == Some(step) {
                continue;
            }
            checked_step = Some(step);
            if let Err(index) = attachment_order(&self.entities.actors, step) {
                let name = &self.entities.actors[index].name;
                let message = format!("at step {step}, the attachments that `{name}` hangs from go round in a circle");
                return Err(context.error(*self.attachment_spans.get(&(step, index)).unwrap_or(&span), message));
            }
        }
        Ok(())
    }
}

/// Two actions of one kind on one entity at one step would make the order of the file matter.
fn refuse_contradictions(context: &Context, items: &[&file::Timed]) -> Result<()> {
    let mut taken = BTreeMap::new();
    for item in items {
        let subjects = [
            ("play", item.play.as_ref().map(|play| &play.entity)),
            ("pose", item.pose.as_ref().map(|pose| &pose.entity)),
            ("attach", item.attach.as_ref().and_then(|attach| attach.entity.as_ref())),
            ("attach", item.detach.as_ref()),
            ("set_material", item.set_material.as_ref().map(|set| &set.entity)),
        ];
        for (kind, name) in subjects.into_iter().filter_map(|(kind, name)| Some((kind, name?))) {
            if let Some(first) = taken.insert((item.at.0, kind, &name.value), name.span) {
                return Err(context.contradiction(first, name.span));
            }
        }
    }
    Ok(())
}

/// A node that clips or transforms move leads its held body, until `ragdoll` lets that go.
pub fn hold_bodies(entities: &mut Entities, timeline: &[Timed]) {
    let mut let_go = BTreeMap::new();
    for timed in timeline.iter().rev() {
        if let Action::Ragdoll { bodies } = &timed.action {
            let_go.extend(bodies.iter().map(|&body| (body, timed.step)));
        }
    }
    for actor in entities.actors.iter_mut().filter(|actor| actor.is_animated() || actor.mesh_transform.is_some()) {
        let rides = entities.nodes[actor.nodes.clone()].iter_mut().filter_map(|node| node.ride.as_mut());
        for ride in rides.filter(|ride| matches!(entities.bodies[ride.body.0].motion, Motion::Held { .. })) {
            let step = let_go.get(&ride.body).copied().unwrap_or(u32::MAX);
            ride.from_step = step.saturating_add(1);
            actor.frozen_at = actor.frozen_at.min(step);
        }
    }
}
