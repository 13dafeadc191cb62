//! What the entities have become, and how a name in the rest of the file finds it.
//!
//! A name is that of an entity, of a body of its model, rope or cloth, or `ENTITY_FILE`.

use std::collections::BTreeMap;

use crate::capture::whole_of;
use crate::diagnostic::{Diagnostic, Result, Span, quoted_list};
use crate::math::{Affine, Pose, Vec3};
use crate::scenario::build::Context;
use crate::scenario::yaml::At;
use crate::scene::{Actor, Anchor, Node, NodeId};
use crate::world::{Body, BodyId, Character, CharacterId, ColliderId, Flexible, Footprint, Joint, Motion, Repeller};

/// What a joint's `to` or a pin says to mean no entity.
pub const WORLD: &str = "world";

#[derive(Default)]
pub struct Entities {
    pub nodes: Vec<Node>,
    pub actors: Vec<Actor>,
    pub bodies: Vec<Body>,
    /// Those of models, each with the place of its entity.
    pub joints: Vec<(Span, Joint)>,
    pub characters: Vec<Character>,
    pub repellers: Vec<Repeller>,
    pub obstacles: Vec<Footprint>,
    pub flexibles: Vec<Flexible>,
    pub flexible_nodes: Vec<NodeId>,
    pub(super) entries: BTreeMap<String, Entry>,
    /// To the names of entities.
    pub(super) aliases: BTreeMap<String, String>,
}

pub(super) struct Entry {
    pub node: NodeId,
    pub start: Vec3,
    /// In the frame of `body`, if it is only fixed to that and it moves.
    pub seat: Option<Pose>,
    /// The body that it is or is a part of. `None` if it is as still as the world, and has no collider.
    pub body: Option<BodyId>,
    /// The bodies of its model, rope or cloth.
    pub parts: Vec<BodyId>,
    /// Its own, and those of all that is fixed to it.
    pub colliders: Vec<ColliderId>,
}

enum Found<'a> {
    Entity(&'a Entry),
    Part(BodyId),
}

impl Entities {
    pub fn knows(&self, name: &str) -> bool {
        self.look_up(name).is_some()
    }

    /// An entity's place among the actors.
    pub fn actor(&self, name: &str) -> Option<usize> {
        let node = self.entries.get(name)?.node;
        Some(self.actors.partition_point(|actor| actor.nodes.start < node.0))
    }

    /// Every name but those of particles.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let parts = self.entries.values().flat_map(|entry| &entry.parts).map(|part| &*self.bodies[part.0].name);
        self.entries.keys().map(String::as_str).chain(parts.filter(|&name| whole_of(name) == name))
    }

    /// The one body that a name stands for. `None` for an entity that has none.
    pub fn body(&self, context: &Context, name: &At<String>) -> Result<Option<BodyId>> {
        let entry = match self.find(context, name)? {
            Found::Part(body) => return Ok(Some(body)),
            Found::Entity(entry) => entry,
        };
        let leads = |part: &BodyId| matches!(self.bodies[part.0].motion, Motion::Held { carrier: Some(_), .. });
        match &entry.parts[..] {
            [] => Ok(entry.body),
            [first, ..] if leads(first) => Ok(entry.body),
            [only] => Ok(Some(*only)),
            parts => {
                let names = quoted_list(parts.iter().map(|part| &self.bodies[part.0].name), 6);
                let error = context.error(name.span, format!("`{}` is several bodies, and one is needed here", **name));
                Err(error.help(format!("choose from {names}")))
            }
        }
    }

    /// The bodies of an entity's model, rope or cloth.
    pub fn parts(&self, context: &Context, name: &At<String>) -> Result<Vec<BodyId>> {
        Ok(match self.find(context, name)? {
            Found::Part(body) => vec![body],
            Found::Entity(entry) => entry.parts.clone(),
        })
    }

    /// The names of the bodies that an entity's model has become. There are none if it is one body as a whole.
    pub fn rigid_part_names(&self, entity: &str) -> impl Iterator<Item = &str> {
        let parts = self.entries.get(entity).into_iter().flat_map(|entry| &entry.parts);
        let bodies = parts.map(|part| &self.bodies[part.0]);
        bodies.filter(|body| !matches!(body.motion, Motion::Particle)).map(|body| body.name.as_str())
    }

    /// Where an entity is on the moving body that it is fixed to. `None` for a body itself.
    pub fn seat(&self, name: &str) -> Option<Pose> {
        match self.look_up(name)? {
            Found::Entity(entry) => entry.seat,
            Found::Part(_) => None,
        }
    }

    /// A moving body itself, and not something that is fixed to one, or else `consequence`.
    pub fn whole_body(&self, context: &Context, name: &At<String>, consequence: &str) -> Result<BodyId> {
        let body = self.moving_body(context, name, consequence)?;
        if self.seat(name).is_none() {
            return Ok(body);
        }
        let carrier = &self.bodies[body.0].name;
        let error = context.error(name.span, format!("`{}` is fixed to `{carrier}`, so {consequence}", **name));
        Err(error.help(format!("name `{carrier}` instead")))
    }

    /// A body that must move, or else `consequence`.
    pub fn moving_body(&self, context: &Context, name: &At<String>, consequence: &str) -> Result<BodyId> {
        self.body(context, name)?.filter(|body| self.bodies[body.0].moves()).ok_or_else(|| {
            let error = context.error(name.span, format!("`{}` does not move, so {consequence}", **name));
            error.help("give it a `mass`, or `body: kinematic`")
        })
    }

    /// A rigid body that must be free to move, or else `consequence`.
    pub fn dynamic_body(&self, context: &Context, name: &At<String>, consequence: &str) -> Result<BodyId> {
        let body = self.body(context, name)?;
        body.filter(|body| self.bodies[body.0].mass().is_some()).ok_or_else(|| {
            let error = context.error(name.span, format!("`{}` is not a dynamic body, so {consequence}", **name));
            match body.map(|body| self.bodies[body.0].motion) {
                Some(Motion::Character | Motion::Particle) => error,
                _ => error.help("give it a `mass`, or `body: dynamic`"),
            }
        })
    }

    /// What a joint or a pin holds on to. `None` is the world.
    pub fn holder(&self, context: &Context, name: &At<String>) -> Result<Option<BodyId>> {
        if **name == WORLD {
            return Ok(None);
        }
        if !self.knows(name) {
            return Err(context.no_entity(name, self.names().chain([WORLD])));
        }
        let holder = self.body(context, name)?;
        if holder.is_some_and(|body| matches!(self.bodies[body.0].motion, Motion::Particle)) {
            let error = context.error(name.span, format!("nothing can hold on to the particle `{}`", **name));
            return Err(error.help("pin the rope or cloth to a body, in its `pins`"));
        }
        Ok(holder)
    }

    pub fn character(&self, context: &Context, name: &At<String>) -> Result<CharacterId> {
        let body = match self.find(context, name)? {
            Found::Entity(entry) => entry.body,
            Found::Part(_) => None,
        };
        self.characters.iter().position(|character| Some(character.body) == body).map(CharacterId).ok_or_else(|| {
            let error = context.error(name.span, format!("`{}` is not a character", **name));
            error.help("give it `character: {controller: kinematic}`, or `rolling`")
        })
    }

    /// Sorted, and never empty.
    pub fn colliders(&self, context: &Context, name: &At<String>) -> Result<Vec<ColliderId>> {
        let mut colliders = match self.find(context, name)? {
            Found::Entity(entry) => entry.colliders.clone(),
            Found::Part(body) => {
                (0..self.bodies[body.0].colliders.len()).map(|index| ColliderId { body, index }).collect()
            }
        };
        colliders.sort_unstable();
        if colliders.is_empty() {
            let error =
                context.error(name.span, format!("`{}` collides with nothing, so nothing can touch it", **name));
            return Err(error.help("to find what passes through it, give it `collision: trigger`"));
        }
        Ok(colliders)
    }

    /// A node that moves with it, and where that is at step 0.
    pub fn tracker(&mut self, context: &Context, name: &At<String>) -> Result<(NodeId, Vec3)> {
        if let Found::Entity(entry) = self.find(context, name)?
            && entry.parts.is_empty()
        {
            return Ok((entry.node, entry.start));
        }
        let body = self.moving_body(context, name, "there is nothing to follow")?;
        self.nodes.push(Node::bare(Anchor::Body(body), Affine::IDENTITY));
        Ok((NodeId(self.nodes.len() - 1), self.bodies[body.0].pose.translation))
    }

    fn look_up(&self, name: &str) -> Option<Found<'_>> {
        let moving = &self.bodies[..self.bodies.partition_point(Body::moves)];
        let part = || moving.binary_search_by(|body| body.name.as_str().cmp(name)).ok().map(BodyId).map(Found::Part);
        let entity = |name: &str| self.entries.get(name).map(Found::Entity);
        entity(name).or_else(part).or_else(|| entity(self.aliases.get(name)?))
    }

    fn find(&self, context: &Context, name: &At<String>) -> Result<Found<'_>> {
        self.look_up(name).ok_or_else(|| self.unknown(context, name))
    }

    fn unknown(&self, context: &Context, name: &At<String>) -> Diagnostic {
        let error = context.no_entity(name, self.names());
        match self.entries.get(whole_of(name)).map(|entry| &entry.parts[..]) {
            Some([first, .., last]) => {
                let [first, last] = [first, last].map(|part| &self.bodies[part.0].name);
                error.help(format!("its parts run from `{first}` to `{last}`"))
            }
            _ => error,
        }
    }
}
