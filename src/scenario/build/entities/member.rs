//! An entity once it is known what it looks like, where it stands and how it moves.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::WORLD;
use super::groups::GroupBits;
use crate::capture::whole_of;
use crate::diagnostic::{Place, Result};
use crate::math::{Affine, Bounds, Pose, Quat, Trs, Vec3, affine_of, rotation_from_degrees, scale_of};
use crate::scenario::build::looks::{AssetCache, Look};
use crate::scenario::build::shapes::Geometry;
use crate::scenario::build::{Context, limits};
use crate::scenario::file::{Axis, BodyKind, Entity, Scenario};
use crate::scenario::values::{Named, OneOr};
use crate::scenario::yaml::At;
use crate::scene::{Model, Rig, RigKind, Tuning};
use crate::world::{Damping, Lock, MAX_SPEED_M_PER_S, Restraints, Surface};

/// Scales multiply down a chain of parents. Beyond this, products of coordinates overflow.
const MAX_REACH_M: f32 = 1e9;
/// Below this, a transform has no inverse in 32 bits.
const MIN_SCALE: f32 = 1e-9;

/// Each model's is worked out once, however many markers it has.
type RestPoses = BTreeMap<*const Model, Vec<Affine>>;

pub struct Member<'a> {
    pub name: &'a At<String>,
    pub place: Arc<Place>,
    pub keys: &'a Entity,
    pub look: Option<Look<'a>>,
    /// An earlier member.
    pub parent: Option<usize>,
    pub local: Affine,
    pub to_world: Affine,
    /// With its parents', unless one of them is stretched or mirrored.
    scale: Option<Vec3>,
    /// With the rotations as written, which a mirrored or sheared `to_world` no longer tells.
    pub pose: Pose,
    /// Its own values, or else those of the parent that it is fixed to. Its velocity is along the world's axes.
    pub surface: Surface,
    pub role: Role,
    /// `Some` if its model's meshes or bones are bodies of their own.
    pub parts: Option<Parts>,
    /// The scenario's bit for each of its model's collision groups.
    model_groups: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// `body: none`.
    Drawn,
    /// To its parent, which may well move.
    Fixed,
    Kinematic,
    Dynamic,
    Character,
    Flexible,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Parts {
    Loose,
    Held,
}

impl Role {
    /// Whether it is one moving body, under the entity's name.
    pub fn is_one_mover(self) -> bool {
        matches!(self, Self::Kinematic | Self::Dynamic | Self::Character)
    }
}

impl<'a> Member<'a> {
    /// Parents first, and otherwise in name order.
    pub fn all(context: &mut Context, file: &'a Scenario, assets: &mut AssetCache) -> Result<Vec<Self>> {
        let ragdolls = file.ragdolls();
        let bits = GroupBits::of(context, file, assets)?;
        let mut members: Vec<Self> = Vec::new();
        // Where each of the file's entities is among the members.
        let mut places = vec![0; file.entities.0.len()];
        let mut rest_poses = RestPoses::new();
        for (index, parent) in parents_first(context, &file.entities)? {
            let (name, keys) = &file.entities.0[index];
            let parent = parent.map(|parent| places[parent]);
            let above = parent.map(|parent| &members[parent]);
            let (local, rotation) = local_transform(keys);
            let seat = above.zip(keys.marker).and_then(|(above, node)| above.place_of(node, &mut rest_poses));
            let in_parent = seat.map_or(local, |seat| seat * local);
            let rotation = seat.map_or(rotation, |seat| Trs::of(&seat).rotation * rotation);
            let to_world = above.map_or(local, |above| above.to_world * in_parent);
            refuse_extreme_scale(context, name, &to_world)?;
            let rotation = above.map_or(rotation, |above| (above.pose.rotation * rotation).normalize());

            let look = assets.look_of(context, keys)?;
            let (role, parts) = role_of(context, keys, look.as_ref(), ragdolls.contains(name.as_str()))?;
            let is_attached = matches!(role, Role::Fixed | Role::Drawn) && parts != Some(Parts::Loose);
            let inherited = above.filter(|_| is_attached).map(|above| above.surface).unwrap_or_default();
            let inherited = Surface {
                groups: keys.collision_groups.as_ref().map_or(inherited.groups, |written| bits.groups(written)),
                velocity_m_per_s: keys.surface_velocity.map_or(inherited.velocity_m_per_s, |own| rotation * own.get()),
                rolling_resistance: keys.rolling_resistance.map_or(inherited.rolling_resistance, |own| own.0),
                ..inherited
            };
            let surface = with_material(inherited, tuning_of(look.as_ref()).surface.unwrap_or(inherited), keys);
            let pose = Pose::from_parts(to_world.translation.into(), rotation);
            let is_even = |scale: &Vec3| *scale == Vec3::splat(scale.x.abs());
            let inherited_scale = match above {
                None => Some(Vec3::ONE),
                Some(above) if seat.is_none() => above.scale.filter(is_even),
                Some(_) => None,
            };
            let scale = inherited_scale.map(|by| by * written_scale(keys));
            let place = Arc::new(context.source.excerpt(name.span));
            let model_groups = look.iter().flat_map(|look| &look.model.rig.groups).map(|name| bits.bit(name)).collect();
            let member = Self {
                name,
                place,
                keys,
                look,
                parent,
                local,
                to_world,
                scale,
                pose,
                surface,
                role,
                parts,
                model_groups,
            };
            member.refuse_idle_keys(context)?;
            places[index] = members.len();
            members.push(member);
        }
        Ok(members)
    }

    /// From its own space to the frame of its own body.
    pub fn to_body(&self) -> Affine {
        // Without rounding, copies of a prop have equal shapes, which are then made only once.
        self.scale.map_or_else(|| affine_of(&self.pose.inverse()) * self.to_world, Affine::from_scale)
    }

    /// What moves a character's model, in the entity's space, so that its soles are at the origin.
    pub fn lift(&self) -> Option<Affine> {
        let lowest_m = self.character_bounds()?.min.y;
        Some(Affine::from_translation(self.to_body().inverse().transform_vector3(-Vec3::Y * lowest_m)))
    }

    /// Of a character's model, in its body's frame.
    pub fn character_bounds(&self) -> Option<Bounds> {
        let (look, to_body) = (self.look.as_ref().filter(|_| self.role == Role::Character)?, self.to_body());
        Bounds::around(look.model.points().map(|point| to_body.transform_point3(point)))
    }

    /// Of a node of its model at rest, in its own space.
    fn place_of(&self, node: usize, rest_poses: &mut RestPoses) -> Option<Affine> {
        let model = &self.look.as_ref()?.model;
        let rest_pose = rest_poses.entry(Arc::as_ptr(model)).or_insert_with(|| model.rest_pose());
        Some(self.lift().unwrap_or(Affine::IDENTITY) * rest_pose[node])
    }

    /// If its parts are bodies.
    pub fn rig(&self) -> Option<&Rig> {
        self.parts.and(self.look.as_ref()).map(|look| &look.model.rig)
    }

    /// What a body or joint of its model is called.
    pub fn name_for(&self, part: &str) -> String {
        format!("{}_{part}", **self.name)
    }

    /// At step 0, of a point in the world.
    pub fn velocity_at(&self, point: Vec3) -> Vec3 {
        let own = self.keys.velocity.map_or(Vec3::ZERO, |velocity| velocity.get());
        own + self.spin_rad_per_s().cross(point - self.pose.translation)
    }

    pub fn spin_rad_per_s(&self) -> Vec3 {
        self.keys.spin.map_or(Vec3::ZERO, |spin| spin.get().map(f32::to_radians))
    }

    /// What its model's file says of it, as one body.
    pub fn tuning(&self) -> Tuning {
        tuning_of(self.look.as_ref())
    }

    /// A surface of its model's, under the keys that it gives.
    pub fn surface_over(&self, own: Option<Surface>) -> Surface {
        let Some(own) = own else { return self.surface };
        let in_scenario = |mask: u32| {
            let bits = self.model_groups.iter().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1);
            bits.fold(0, |all, (_, bit)| all | bit)
        };
        let mut surface = with_material(self.surface, own, self.keys);
        surface.groups.is_in |= in_scenario(own.groups.is_in);
        surface.groups.ignores |= in_scenario(own.groups.ignores);
        surface
    }

    /// A body's of its model, with its `lock`.
    pub fn restraints_over(&self, own: Restraints) -> Restraints {
        let axes = |written: &Option<Vec<Axis>>| {
            [Axis::X, Axis::Y, Axis::Z].map(|axis| written.as_ref().is_some_and(|written| written.contains(&axis)))
        };
        let lock =
            self.keys.lock.as_ref().map(|own| Lock { position: axes(&own.position), rotation: axes(&own.rotation) });
        Restraints { lock: lock.unwrap_or(own.lock), ..own }
    }

    pub fn damping(&self) -> Damping {
        match self.keys.damping.map(|damping| damping.value) {
            None => Damping::default(),
            Some(OneOr::One(both)) => Damping { linear: both.0, angular: both.0 },
            Some(OneOr::Each(each)) => {
                Damping { linear: each.linear.map_or(0.0, Into::into), angular: each.angular.map_or(0.0, Into::into) }
            }
        }
    }

    fn refuse_idle_keys(&self, context: &Context) -> Result<()> {
        let keys = self.keys;
        if let Some(velocity) = keys.velocity.filter(|velocity| velocity.get().length() > MAX_SPEED_M_PER_S) {
            return Err(
                context.error(velocity.span, format!("`velocity` is over the limit of {MAX_SPEED_M_PER_S} m/s"))
            );
        }
        let gives_way = matches!(self.role, Role::Dynamic | Role::Flexible) || self.parts.is_some();
        if !gives_way && self.role != Role::Character {
            context.refuse("mass", &keys.mass, "unless `body` is `dynamic`")?;
        }
        if !gives_way {
            context.refuse("damping", &keys.damping, "on a body that is not dynamic")?;
        }
        if self.role != Role::Dynamic && self.parts.is_none() {
            context.refuse("lock", &keys.lock, "on a body that is not dynamic")?;
        }
        if matches!(self.role, Role::Character | Role::Flexible) {
            let because = "on a character, rope or cloth";
            context.refuse("surface_velocity", &keys.surface_velocity, because)?;
            context.refuse("rolling_resistance", &keys.rolling_resistance, because)?;
        }
        if self.role != Role::Dynamic {
            context.refuse("center_of_mass", &keys.center_of_mass, "unless the entity is one dynamic body")?;
        }
        if self.role != Role::Flexible {
            context.refuse("pins", &keys.pins, "on anything but a rope or cloth")?;
        }
        if matches!(self.role, Role::Fixed | Role::Drawn) && self.parts != Some(Parts::Loose) {
            let help =
                if self.parts.is_some() { "add `body: kinematic`" } else { "give it a `mass`, or `body: kinematic`" };
            let because = "on a body that cannot move";
            context.refuse("velocity", &keys.velocity, because).map_err(|error| error.help(help))?;
            context.refuse("spin", &keys.spin, because).map_err(|error| error.help(help))?;
        }
        Ok(())
    }
}

/// What a model's file can say of a surface is taken from `material`, unless the keys say it too.
fn with_material(surface: Surface, material: Surface, keys: &Entity) -> Surface {
    Surface {
        friction: keys.friction.map_or(material.friction, |friction| friction.0),
        restitution: keys.restitution.map_or(material.restitution, |restitution| restitution.0),
        stops: material.stops,
        ..surface
    }
}

fn refuse_extreme_scale(context: &Context, name: &At<String>, to_world: &Affine) -> Result<()> {
    let extreme = if !to_world.to_cols_array().iter().all(|number| number.abs() < MAX_REACH_M) {
        "large"
    } else if scale_of(to_world).min_element() < MIN_SCALE {
        "small"
    } else {
        return Ok(());
    };
    Err(context.error(name.span, format!("the scales of `{}` and its parents are too {extreme}", **name)))
}

fn tuning_of(look: Option<&Look>) -> Tuning {
    look.map(|look| look.model.rig.tuning).unwrap_or_default()
}

fn role_of(context: &Context, keys: &Entity, look: Option<&Look>, is_ragdoll: bool) -> Result<(Role, Option<Parts>)> {
    if let Some(Geometry::Flexible { .. }) = look.map(|look| &look.geometry) {
        let because = "on a rope or cloth";
        context.refuse("body", &keys.body, because)?;
        context.refuse("collision", &keys.collision, because)?;
        context.refuse("character", &keys.character, because)?;
        return Ok((Role::Flexible, None));
    }
    let kind = keys.body.map(|kind| kind.value).or(keys.mass.map(|_| BodyKind::Dynamic));
    let uses_markers = keys.collision.is_none() && kind != Some(BodyKind::None) || keys.character.is_some();
    if let Some(fault) = look.and_then(|look| look.marker_fault.clone()).filter(|_| uses_markers) {
        return Err(fault.more_help("to go on without the model's markers, give the entity a `collision`"));
    }
    let rig = look.map(|look| look.model.rig.kind).filter(|&rig| uses_markers && rig != RigKind::Normal);
    if keys.character.is_some() {
        context.refuse("body", &keys.body, "on a character")?;
        return Ok((Role::Character, rig.map(|_| Parts::Held)));
    }
    Ok(match (kind, rig) {
        (Some(BodyKind::None), _) => (Role::Drawn, None),
        (Some(BodyKind::Fixed), _) | (None, None) => (Role::Fixed, None),
        (Some(BodyKind::Kinematic), _) => (Role::Kinematic, rig.map(|_| Parts::Held)),
        (Some(BodyKind::Dynamic), None) => (Role::Dynamic, None),
        (Some(BodyKind::Dynamic), Some(_)) | (None, Some(RigKind::Jointed)) if !is_ragdoll => {
            (Role::Fixed, Some(Parts::Loose))
        }
        (_, Some(_)) => (Role::Fixed, Some(Parts::Held)),
    })
}

/// Each entity's index and its parent's: parents first, and otherwise in name order.
fn parents_first(context: &Context, named: &Named<Entity>) -> Result<Vec<(usize, Option<usize>)>> {
    let mut children = vec![Vec::new(); named.0.len()];
    let (mut parents, mut pending) = (Vec::new(), Vec::new());
    let index_of = |name: &At<String>| named.position(name).ok_or_else(|| context.no_entity(name, named.names()));
    for (index, (name, entity)) in named.0.iter().enumerate() {
        if **name == WORLD {
            return Err(context.error(name.span, "no entity may be called `world`: joints use that name for the world"));
        }
        if whole_of(name) != **name {
            let message = "no entity's name may end in `@` and a number: the particles of ropes and cloths do";
            return Err(context.error(name.span, message));
        }
        let parent = entity.parent.as_ref().map(index_of).transpose()?;
        match parent {
            Some(parent) => children[parent].push(index),
            None => pending.push(index),
        }
        parents.push(parent);
    }
    pending.reverse();
    let (mut order, mut depths) = (Vec::new(), vec![None::<usize>; parents.len()]);
    while let Some(index) = pending.pop() {
        let depth = parents[index].and_then(|parent| depths[parent]).map_or(0, |above| above + 1);
        context.check_limit(limits::ANCESTORS, depth, named.0[index].0.span)?;
        depths[index] = Some(depth);
        order.push((index, parents[index]));
        pending.extend(children[index].iter().rev());
    }
    // Whatever was not reached hangs from a cycle, and enough steps upwards end inside it.
    let stranded = depths.iter().position(Option::is_none);
    match std::iter::successors(stranded, |&index| parents[index]).nth(parents.len()) {
        Some(index) => {
            let (name, entity) = &named.0[index];
            let span = entity.parent.as_ref().map_or(name.span, |parent| parent.span);
            Err(context.error(span, format!("`{}` is its own ancestor", **name)))
        }
        None => Ok(order),
    }
}

fn written_scale(entity: &Entity) -> Vec3 {
    entity.scale.map_or(Vec3::ONE, |scale| scale.0)
}

fn local_transform(entity: &Entity) -> (Affine, Quat) {
    let rotation = entity.rotation.map_or(Quat::IDENTITY, |angles| rotation_from_degrees(angles.get()));
    let position = entity.position.map_or(Vec3::ZERO, |position| position.get());
    (Affine::from_scale_rotation_translation(written_scale(entity), rotation, position), rotation)
}
