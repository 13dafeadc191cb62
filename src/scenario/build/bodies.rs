//! Gives entities their bodies and colliders.
//!
//! A fixed entity below a moving one is fixed *to it*: its collider becomes a part of that body.

use std::collections::BTreeMap;

use super::Context;
use super::entities::Placed;
use super::looks::Look;
use crate::diagnostic::Result;
use crate::math::{Vec3, affine_of};
use crate::scenario::file::{BodyKind, Collision, Entity};
use crate::scenario::values::{Named, OneOr};
use crate::scene::{Body, BodyId, Collider, CollisionMode, Damping, MAX_SPEED_M_PER_S, Motion, Solid};

pub struct Bodies<'a> {
    named: &'a Named<Entity>,
    /// The indices of the entities that move, ascending, so a place here is a `BodyId`.
    moving: Vec<usize>,
    /// By the entity's index.
    built: BTreeMap<usize, Body>,
}

impl<'a> Bodies<'a> {
    pub fn new(named: &'a Named<Entity>) -> Self {
        let moves = |&index: &usize| matches!(kind_of(&named.0[index].1), BodyKind::Dynamic | BodyKind::Kinematic);
        Self { named, moving: (0..named.0.len()).filter(moves).collect(), built: BTreeMap::new() }
    }

    pub fn moving_id(&self, entity: usize) -> Option<BodyId> {
        self.moving.binary_search(&entity).ok().map(BodyId)
    }

    /// Parents must be added before their children.
    pub fn add(&mut self, context: &mut Context, index: usize, placed: &Placed, look: Option<&Look>) -> Result<()> {
        let (name, entity) = &self.named.0[index];
        let motion = motion_of(context, entity)?;
        let owner = placed.carrier.map_or(index, |carrier| self.moving[carrier.0]);
        let body = self.built.entry(owner).or_insert_with(|| Body {
            name: name.value.clone(),
            motion,
            pose: placed.pose,
            velocity_m_per_s: entity.velocity.map_or(Vec3::ZERO, |velocity| velocity.get()),
            spin_rad_per_s: entity.spin.map_or(Vec3::ZERO, |spin| spin.get().map(f32::to_radians)),
            colliders: Vec::new(),
        });
        let collider = match look {
            Some(look) if kind_of(entity) != BodyKind::None => collider_of(context, entity, look, placed, body)?,
            Some(_) => context.refuse("collision", &entity.collision, "with `body: none`").map(|()| None)?,
            None => context.refuse("collision", &entity.collision, "without a `shape` or a `model`").map(|()| None)?,
        };
        let written = entity.friction.map(|at| at.span).or(entity.restitution.map(|at| at.span));
        let is_parent = || self.named.0.iter().any(|(_, other)| other.parent.as_deref() == Some(&name.value));
        if let Some(span) =
            written.filter(|_| collider.as_ref().is_none_or(|own| own.surface.is_none()) && !is_parent())
        {
            context.warn(span, format!("this has no effect, because `{}` collides with nothing", **name));
        }
        body.colliders.extend(collider);
        Ok(())
    }

    /// The bodies in the scene's order, and for each entity the one that it is or is a part of.
    pub fn finish(self, context: &Context, placed: &[Placed]) -> Result<(Vec<Body>, Vec<Option<BodyId>>)> {
        let mut ids: Vec<Option<BodyId>> = placed.iter().map(|placed| placed.carrier).collect();
        let (moving, fixed): (Vec<_>, Vec<_>) = self.built.into_iter().partition(|(_, body)| body.moves());
        let mut bodies = Vec::new();
        for (index, body) in moving.into_iter().chain(fixed.into_iter().filter(|(_, body)| !body.colliders.is_empty()))
        {
            if body.is_dynamic() && body.colliders.is_empty() {
                let (name, entity) = &self.named.0[index];
                let error =
                    context.error(name.span, format!("`{}` is dynamic, but has nothing to collide with", body.name));
                return Err(error.help(match entity.model {
                    Some(_) => "add `collision: box` or `collision: hull`",
                    None => "give it a `shape`, or children that have one",
                }));
            }
            ids[index] = Some(BodyId(bodies.len()));
            bodies.push(body);
        }
        Ok((bodies, ids))
    }
}

fn kind_of(entity: &Entity) -> BodyKind {
    entity.body.unwrap_or(if entity.mass.is_some() { BodyKind::Dynamic } else { BodyKind::Fixed })
}

fn motion_of(context: &Context, entity: &Entity) -> Result<Motion> {
    if let Some(velocity) = entity.velocity.filter(|velocity| velocity.get().length() > MAX_SPEED_M_PER_S) {
        return Err(context.error(velocity.span, format!("`velocity` is over the limit of {MAX_SPEED_M_PER_S} m/s")));
    }
    let kind = kind_of(entity);
    if kind == BodyKind::Dynamic {
        let damping = match entity.damping.map(|damping| damping.value) {
            None => Damping::default(),
            Some(OneOr::One(both)) => Damping { linear: both.0, angular: both.0 },
            Some(OneOr::Each(each)) => {
                Damping { linear: each.linear.map_or(0.0, Into::into), angular: each.angular.map_or(0.0, Into::into) }
            }
        };
        return Ok(Motion::Dynamic { mass_kg: entity.mass.map_or(1.0, |mass| mass.0), damping });
    }
    context.refuse("mass", &entity.mass, "unless `body` is `dynamic`")?;
    context.refuse("damping", &entity.damping, "on a body that is not dynamic")?;
    if kind == BodyKind::Kinematic {
        return Ok(Motion::Kinematic);
    }
    (context.refuse("velocity", &entity.velocity, "on a body that cannot move"))
        .and(context.refuse("spin", &entity.spin, "on a body that cannot move"))
        .map_err(|error| error.help("give it a `mass`, or `body: kinematic`"))?;
    Ok(Motion::Fixed)
}

fn collider_of(
    context: &Context,
    entity: &Entity,
    look: &Look,
    placed: &Placed,
    body: &Body,
) -> Result<Option<Collider>> {
    let to_body = affine_of(&body.pose.inverse()) * placed.to_world;
    let surface = placed.surface;
    let own_shape = || look.shape.map(|shape| Solid::of_shape(shape, &to_body));
    let Some(collision) = entity.collision else {
        return Ok(own_shape().map(|(solid, pose)| Collider { solid, pose, surface: Some(surface) }));
    };
    let of_model = |mode| {
        Solid::of_model(&look.model, mode, &to_body)
            .map_err(|cause| context.error(collision.span, format!("{} cannot collide this way: {cause}", look.label)))
    };
    let (solid, pose) = match *collision {
        Collision::Box => of_model(CollisionMode::Box)?,
        Collision::Hull => of_model(CollisionMode::Hull)?,
        Collision::Polygon if body.is_dynamic() => {
            let error =
                context.error(collision.span, "a dynamic body cannot collide by `polygon`, which has no inside");
            return Err(error.help("use `hull` or `box`"));
        }
        Collision::Polygon => of_model(CollisionMode::Polygon)?,
        // It touches nothing, but a dynamic body still needs a size to have inertia.
        Collision::None if kind_of(entity) == BodyKind::Dynamic => {
            own_shape().map_or_else(|| of_model(CollisionMode::Box), Ok)?
        }
        Collision::None => return Ok(None),
    };
    Ok(Some(Collider { solid, pose, surface: (*collision != Collision::None).then_some(surface) }))
}
