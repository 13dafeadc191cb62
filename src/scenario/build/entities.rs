//! Places the entities in the scene graph, and lets the rest of the file refer to them by name.

use std::sync::Arc;

use super::Context;
use super::bodies::Bodies;
use super::looks::{Look, Wardrobe};
use crate::diagnostic::{Result, advice_for};
use crate::math::{Affine, Pose, Quat, Vec3, affine_of, rotation_from_degrees};
use crate::scenario::file::Entity;
use crate::scenario::values::Named;
use crate::scenario::yaml::At;
use crate::scene::{Anchor, Body, BodyId, Node, NodeId, Surface};

/// What a joint's `to` says to mean no entity.
pub const WORLD: &str = "world";

/// Scales multiply down a chain of parents. Beyond this, products of coordinates overflow.
const MAX_REACH_M: f32 = 1e9;

pub struct Entities<'a> {
    named: &'a Named<Entity>,
    /// In name order.
    placed: Vec<Placed>,
    /// In name order: the body that each is, or is a part of.
    body_ids: Vec<Option<BodyId>>,
    pub nodes: Vec<Node>,
    pub bodies: Vec<Body>,
}

/// An entity at step 0.
#[derive(Clone, Copy)]
pub struct Placed {
    pub node: NodeId,
    pub to_world: Affine,
    /// The rotations as written, which a mirrored or sheared `to_world` no longer tells.
    pub pose: Pose,
    /// The moving body that it is, or rides on.
    pub carrier: Option<BodyId>,
    /// Its own values, or else those of the parent that it is fixed to.
    pub surface: Surface,
}

impl<'a> Entities<'a> {
    pub fn build(context: &mut Context, named: &'a Named<Entity>, wardrobe: &mut Wardrobe) -> Result<Self> {
        let origin = Placed {
            node: NodeId(0),
            to_world: Affine::IDENTITY,
            pose: Pose::IDENTITY,
            carrier: None,
            surface: Surface::default(),
        };
        let (mut placed, mut nodes) = (vec![origin; named.0.len()], Vec::new());
        let mut bodies = Bodies::new(named);
        for (index, parent) in parents_first(context, named)? {
            let (name, entity) = &named.0[index];
            let parent = parent.map(|parent| placed[parent]);
            let (local, rotation) = local_transform(entity);
            let to_world = parent.map_or(local, |parent| parent.to_world * local);
            if !to_world.to_cols_array().iter().all(|number| number.abs() < MAX_REACH_M) {
                return Err(
                    context.error(name.span, format!("the scales of `{}` and its parents are too large", **name))
                );
            }
            let rotation = parent.map_or(rotation, |parent| (parent.pose.rotation * rotation).normalize());
            let pose = Pose::from_parts(to_world.translation.into(), rotation);
            let own_body = bodies.moving_id(index);
            let carrier = own_body.or(parent.and_then(|parent| parent.carrier));
            let inherited = parent.filter(|_| own_body.is_none()).map(|parent| parent.surface).unwrap_or_default();
            let surface = Surface {
                friction: entity.friction.map_or(inherited.friction, |friction| friction.0),
                restitution: entity.restitution.map_or(inherited.restitution, |restitution| restitution.0),
            };
            placed[index] = Placed { node: NodeId(nodes.len()), to_world, pose, carrier, surface };

            let look = wardrobe.look_of(context, entity)?;
            let (anchor, local) = match (own_body, parent) {
                (Some(body), None) => (Anchor::Body(body), Affine::from_scale(scale_of(entity))),
                (Some(body), Some(_)) => (Anchor::Body(body), affine_of(&pose.inverse()) * to_world),
                (None, Some(parent)) => (Anchor::Node(parent.node), local),
                (None, None) => (Anchor::World, local),
            };
            add_nodes(&mut nodes, name, entity, anchor, local, look.as_ref());
            bodies.add(context, index, &placed[index], look.as_ref())?;
        }
        let (bodies, body_ids) = bodies.finish(context, &placed)?;
        Ok(Self { named, placed, body_ids, nodes, bodies })
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.named.names()
    }

    pub fn find(&self, context: &Context, name: &At<String>) -> Result<&Placed> {
        Ok(&self.placed[index_of(context, self.named, name)?])
    }

    /// The body that an entity is or is a part of. `None` for one that is as still as the world,
    /// and has no collider.
    pub fn body(&self, context: &Context, name: &At<String>) -> Result<Option<BodyId>> {
        Ok(self.body_ids[index_of(context, self.named, name)?])
    }

    /// The body of an entity that must be free to move, or else `consequence`.
    pub fn dynamic_body(&self, context: &Context, name: &At<String>, consequence: &str) -> Result<BodyId> {
        self.body(context, name)?.filter(|body| self.bodies[body.0].is_dynamic()).ok_or_else(|| {
            let message = format!("`{}` is not a dynamic body, so {consequence}", **name);
            context.error(name.span, message).help("give it a `mass`, or `body: dynamic`")
        })
    }
}

fn index_of(context: &Context, named: &Named<Entity>, name: &At<String>) -> Result<usize> {
    named.position(name).ok_or_else(|| {
        context.error(name.span, format!("there is no entity `{}`", **name)).help(advice_for(name, named.names()))
    })
}

/// Each entity's index and its parent's: parents first, and otherwise in name order.
fn parents_first(context: &Context, named: &Named<Entity>) -> Result<Vec<(usize, Option<usize>)>> {
    let mut children = vec![Vec::new(); named.0.len()];
    let (mut parents, mut pending) = (Vec::new(), Vec::new());
    for (index, (name, entity)) in named.0.iter().enumerate() {
        if **name == WORLD {
            return Err(context.error(name.span, "no entity may be called `world`: joints use that name for the world"));
        }
        let parent = entity.parent.as_ref().map(|parent| index_of(context, named, parent)).transpose()?;
        parent.map_or(&mut pending, |parent| &mut children[parent]).push(index);
        parents.push(parent);
    }
    pending.reverse();
    let (mut order, mut reached) = (Vec::new(), vec![false; parents.len()]);
    while let Some(index) = pending.pop() {
        reached[index] = true;
        order.push((index, parents[index]));
        pending.extend(children[index].iter().rev());
    }
    // Whatever was not reached hangs from a cycle, and enough steps upwards end inside it.
    let stranded = reached.iter().position(|reached| !reached);
    match std::iter::successors(stranded, |&index| parents[index]).nth(parents.len()) {
        Some(index) => {
            let (name, entity) = &named.0[index];
            let span = entity.parent.as_ref().map_or(name.span, |parent| parent.span);
            Err(context.error(span, format!("`{}` is its own ancestor", **name)))
        }
        None => Ok(order),
    }
}

fn scale_of(entity: &Entity) -> Vec3 {
    entity.scale.map_or(Vec3::ONE, |scale| scale.0)
}

fn local_transform(entity: &Entity) -> (Affine, Quat) {
    let rotation = entity.rotation.map_or(Quat::IDENTITY, |angles| rotation_from_degrees(angles.get()));
    let position = entity.position.map_or(Vec3::ZERO, |position| position.get());
    (Affine::from_scale_rotation_translation(scale_of(entity), rotation, position), rotation)
}

/// The entity's own node, then its model's.
fn add_nodes(nodes: &mut Vec<Node>, name: &str, entity: &Entity, anchor: Anchor, local: Affine, look: Option<&Look>) {
    let (own, owner): (usize, Arc<str>) = (nodes.len(), name.into());
    let casts_shadow = entity.casts_shadow.is_none_or(|casts| *casts);
    nodes.push(Node { entity: owner.clone(), name: String::new(), anchor, local, parts: Vec::new(), casts_shadow });
    let Some(look) = look else { return };
    nodes.extend(look.model.nodes.iter().map(|node| Node {
        entity: owner.clone(),
        name: node.name.clone(),
        anchor: Anchor::Node(NodeId(node.parent.map_or(own, |parent| own + 1 + parent))),
        local: node.local,
        parts: node.parts.iter().map(|part| look.dress(part)).collect(),
        casts_shadow,
    }));
}
