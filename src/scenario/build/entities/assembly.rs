//! The nodes and bodies of the members that have been added so far.

use std::collections::BTreeMap;

use super::directory::{Entities, Entry};
use super::member::{Member, Role};
use crate::diagnostic::Result;
use crate::math::Affine;
use crate::scenario::build::Context;
use crate::scenario::build::particles;
use crate::scene::{Actor, Anchor, Node, NodeId};
use crate::world::{Body, BodyId, Collider, ColliderId, Mass, Motion, Presence, Restraints};

pub struct Assembly {
    /// The names of the moving bodies, in order, so a place here is a `BodyId`.
    pub moving: Vec<String>,
    pub bodies: BTreeMap<String, Body>,
    /// One for each member so far.
    pub added: Vec<Added>,
    /// All but its bodies and its directory.
    pub scene: Entities,
}

pub struct Added {
    pub node: NodeId,
    /// The moving body that it is, or rides on.
    pub carrier: Option<BodyId>,
    /// Those of its model, rope or cloth.
    pub parts: Vec<BodyId>,
    /// Its model's parts are loose, and nothing ties them to its own place.
    pub is_free: bool,
    /// Each by its body's name, since fixed bodies have no IDs yet.
    pub colliders: Vec<(String, usize)>,
}

impl Assembly {
    pub fn new(moving: Vec<String>) -> Self {
        Self { moving, bodies: BTreeMap::new(), added: Vec::new(), scene: Entities::default() }
    }

    pub fn id_of(&self, moving_body: &str) -> BodyId {
        BodyId(self.moving.partition_point(|name| name.as_str() < moving_body))
    }

    /// The member that is being added.
    pub fn current(&self) -> &Added {
        &self.added[self.added.len() - 1]
    }

    /// Adds a body of the current member's model, rope or cloth.
    pub fn add_part(&mut self, body: Body, colliders: impl IntoIterator<Item = Collider>) -> BodyId {
        let (id, name) = (self.id_of(&body.name), body.name.clone());
        self.bodies.insert(name.clone(), body);
        if let Some(added) = self.added.last_mut() {
            added.parts.push(id);
        }
        for collider in colliders {
            self.add_collider(&name, collider);
        }
        id
    }

    pub fn add_collider(&mut self, body: &str, mut collider: Collider) {
        if let (Some(host), Some(added)) = (self.bodies.get_mut(body), self.added.last_mut()) {
            if let Presence::Solid(surface) = &mut collider.presence {
                surface.velocity_m_per_s = host.pose.rotation.inverse() * surface.velocity_m_per_s;
            }
            added.colliders.push((body.to_owned(), host.colliders.len()));
            host.colliders.push(collider);
        }
    }

    /// The entity's own node, the one that its model hangs from, then its model's.
    pub fn add_nodes(&mut self, member: &Member, anchor: Anchor, local: Affine) -> NodeId {
        let (nodes, keys) = (&mut self.scene.nodes, member.keys);
        let model = member.look.as_ref().map(|look| look.model.clone());
        let model = model.or_else(|| keys.particles.as_ref().map(|_| particles::model())).unwrap_or_default();
        let actor = Actor::new(member.name, nodes.len(), model);
        let own = NodeId(nodes.len());
        nodes.push(Node::bare(anchor, local));
        nodes.push(Node::bare(Anchor::Node(own), member.lift().unwrap_or(Affine::IDENTITY)));
        // The shadow of what faces the camera would turn with the camera.
        let faces_camera =
            keys.billboard.is_some() || keys.particles.is_some() || actor.model.presets.billboard.is_some();
        let casts_shadow = keys.casts_shadow.map_or(!faces_camera, |casts| *casts);
        nodes.extend(actor.model.nodes.iter().map(|node| Node {
            outfits: vec![(0, if keys.is_hidden { Vec::new() } else { node.parts.clone() })],
            casts_shadow: casts_shadow && node.casts_shadow,
            ..Node::bare(
                Anchor::Node(node.parent.map_or(NodeId(actor.mount()), |parent| actor.node_of(parent))),
                node.local,
            )
        }));
        self.scene.actors.push(actor);
        own
    }

    pub fn finish(self, context: &Context, members: &[Member]) -> Result<Entities> {
        let mut entities = self.scene;
        let (mut moving, fixed): (Vec<Body>, Vec<Body>) = self.bodies.into_values().partition(Body::moves);
        for body in &mut moving {
            if let Motion::Dynamic(Mass { restraints: Restraints { lock, .. }, .. }) = body.motion {
                body.velocity_m_per_s = lock.velocity(body.velocity_m_per_s);
                body.spin_rad_per_s = lock.spin(body.spin_rad_per_s);
            }
        }
        entities.bodies =
            moving.into_iter().chain(fixed.into_iter().filter(|body| !body.colliders.is_empty())).collect();
        let ids: BTreeMap<&str, BodyId> =
            entities.bodies.iter().map(|body| &*body.name).zip((0..).map(BodyId)).collect();

        let mut entries: Vec<Entry> = Vec::new();
        for (member, added) in members.iter().zip(self.added) {
            let body = added.carrier.or(ids.get(member.name.as_str()).copied());
            let has_bulk = |collider: &Collider| !matches!(collider.presence, Presence::Trigger);
            if member.role == Role::Dynamic
                && body.is_none_or(|id| !entities.bodies[id.0].colliders.iter().any(has_bulk))
            {
                let message = format!("`{}` is dynamic, but has nothing to collide with", **member.name);
                return Err(context.error(member.name.span, message).help(match member.keys.model {
                    Some(_) => "add `collision: box` or `collision: hull`, or give the model `_collider_` nodes",
                    None => "give it a `shape`, or children that have one",
                }));
            }
            let colliders =
                added.colliders.iter().map(|(body, index)| ColliderId { body: ids[&**body], index: *index });
            let colliders: Vec<ColliderId> = colliders.collect();
            // A group stands for all that is fixed to it.
            let mut below = member;
            while let Some(parent) = below.parent.filter(|_| matches!(below.role, Role::Fixed | Role::Drawn)) {
                let is_solid = |id: &&ColliderId| entities.bodies[id.body.0].colliders[id.index].presence.is_solid();
                entries[parent].colliders.extend(colliders.iter().filter(is_solid));
                below = &members[parent];
            }
            let carrier = added.carrier.filter(|_| !member.role.is_one_mover() && added.parts.is_empty());
            entries.push(Entry {
                node: added.node,
                start: member.pose.translation,
                seat: carrier.map(|carrier| entities.bodies[carrier.0].pose.inv_mul(&member.pose)),
                body,
                parts: added.parts,
                colliders,
            });
        }
        for member in members.iter().filter(|member| member.parts.is_none()) {
            if let Some(stem) = member.look.as_ref().and_then(|look| look.file_stem()) {
                entities.aliases.insert(member.name_for(stem), member.name.value.clone());
            }
        }
        entities.entries = members.iter().map(|member| member.name.value.clone()).zip(entries).collect();
        Ok(entities)
    }
}
