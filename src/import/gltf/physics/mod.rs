//! The bodies, colliders and joints that a file describes by Khronos's extensions or by Godot's, as a rig.
//! What our physics has no way to do is told in a warning, and kept as a property so that it is still a fact.

mod joints;
mod schema;
mod shapes;

use std::collections::BTreeSet;

use serde_json::{Value, json};

use self::joints::Ends;
use self::schema::{Collider, Geometry, Lists, Motion, NodePhysics};
use self::shapes::Shapes;
use super::document::Document;
use super::tree::Tree;
use crate::diagnostic::{Limit, Result};
use crate::import::Importer;
use crate::import::limits::are_modest;
use crate::import::markers::Names;
use crate::math::{Affine, Trs, Vec3};
use crate::scene::{Model, PresetBody, RigBody, RigJoint, RigKind};
use crate::world::{Groups, MAX_SPEED_M_PER_S, Surface};

const KHRONOS: [&str; 2] = ["KHR_physics_rigid_bodies", "KHR_implicit_shapes"];
const OMI: [&str; 3] = ["OMI_physics_body", "OMI_physics_shape", "OMI_physics_joint"];
const GROUPS: Limit = Limit::new(u32::BITS as usize, "collision systems");
// Each body's colliders are picked from all of them.
const COLLIDERS: Limit = Limit::new(10_000, "colliders");
const BODIES: Limit = Limit::new(10_000, "bodies and joints");

pub fn read(document: &Document, tree: &Tree, model: &mut Model, importer: &mut Importer) -> Result<()> {
    let shown = || tree.order[..tree.shown].iter().map(|&(index, _)| &document.json["nodes"][index]["extensions"]);
    let Some(names) = [&KHRONOS[..], &OMI].into_iter().find(|names| shown().any(|own| own.get(names[0]).is_some()))
    else {
        return Ok(());
    };
    let mut all = serde_json::Map::new();
    for name in names {
        all.extend(document.json["extensions"][name].as_object().cloned().unwrap_or_default());
    }
    let all = Value::Object(all);
    let lists: Lists = document.typed(&all, names[0])?;
    let nodes = shown().map(|own| physics_of(document, own, names, importer)).collect::<Result<Vec<_>>>()?;
    let count = |has: fn(&NodePhysics) -> bool| nodes.iter().filter(|own| has(own)).count();
    let colliders = count(|own| own.collider.is_some() || own.trigger.is_some());
    let bodies = count(|own| own.motion.is_some() || own.joint.is_some());
    COLLIDERS.check(colliders).and(BODIES.check(bodies)).map_err(|excess| excess.in_file(&document.path))?;

    let placed = model.rest_pose();
    let mut builder = Builder { document, lists: &lists, model, importer, placed, body_of: Vec::new() };
    builder.add_bodies(&nodes)?;
    builder.add_colliders(&nodes, Shapes::new(document, &lists.shapes, names == OMI))?;
    builder.centre_bodies(&nodes);
    builder.add_joints(&nodes, tree, &all["physicsJoints"])?;
    builder.choose_kind();
    Ok(())
}

fn physics_of(document: &Document, extensions: &Value, names: &[&str], importer: &mut Importer) -> Result<NodePhysics> {
    let mut own: NodePhysics =
        extensions.get(names[0]).map_or(Ok(NodePhysics::default()), |own| document.typed(own, names[0]))?;
    if extensions[names[0]].get("type").is_some() {
        importer
            .warn(document.error("its OMI_physics_body is of the form that Godot wrote before 4.3, and is not read"));
    }
    if let Some(joint) = extensions.get(OMI[2]) {
        own.joint = Some(document.typed(joint, OMI[2])?);
    }
    Ok(own)
}

struct Builder<'a, 'i> {
    document: &'a Document,
    lists: &'a Lists,
    model: &'a mut Model,
    importer: &'a mut Importer<'i>,
    placed: Vec<Affine>,
    /// By node, the body that it moves with.
    body_of: Vec<Option<usize>>,
}

impl Builder<'_, '_> {
    fn warn(&mut self, node: usize, predicate: &str) {
        self.importer.warn(self.document.error(format!("`{}` {predicate}", self.model.nodes[node].name)));
    }

    fn note(&mut self, node: usize, key: &str, value: Value) {
        if !value.is_null() {
            self.model.nodes[node].properties.insert(format!("physics.{key}"), value);
        }
    }

    fn add_bodies(&mut self, nodes: &[NodePhysics]) -> Result<()> {
        let mut names = Names::default();
        for (node, own) in nodes.iter().enumerate() {
            let above = self.model.nodes[node].parent.and_then(|parent| self.body_of[parent]);
            let body = match &own.motion {
                Some(motion) if motion.kind != "static" => {
                    let body = self.body(names.unique(self.model.nodes[node].name.trim()), node, motion)?;
                    self.model.rig.bodies.push(body);
                    Some(self.model.rig.bodies.len() - 1)
                }
                _ => above,
            };
            self.body_of.push(body);
        }
        Ok(())
    }

    fn body(&mut self, name: String, node: usize, motion: &Motion) -> Result<RigBody> {
        let (velocity, spin) = (Vec3::from(motion.linear_velocity), Vec3::from(motion.angular_velocity));
        let is_sound = motion.mass.is_none_or(|kg| kg == 0.0 || (1e-9..=1e12).contains(&kg))
            && velocity.length().max(spin.length()) <= MAX_SPEED_M_PER_S
            && are_modest(motion.center_of_mass.iter().flatten());
        if !is_sound {
            return Err(self
                .document
                .error(format!("the body `{name}` has a mass, speed or centre that is out of range")));
        }
        let (turn, mut body) = (Trs::of(&self.placed[node]).rotation, RigBody::at_rest(name, node, Vec3::ZERO));
        (body.velocity_m_per_s, body.spin_rad_per_s) = (turn * velocity, turn * spin);
        body.is_kinematic = motion.is_kinematic || motion.kind == "kinematic" || motion.mass == Some(0.0);
        body.tuning.mass_kg = motion.mass.filter(|&kg| kg > 0.0);
        match motion.gravity_factor.unwrap_or(1.0) {
            0.0 => body.tuning.restraints.is_weightless = true,
            1.0 => {}
            factor => {
                body.tuning.restraints.is_weightless = factor < 0.0;
                self.warn(node, "has a `gravityFactor` other than 0 or 1, which is not simulated");
                self.note(node, "gravityFactor", json!(factor));
            }
        }
        match motion.inertia_diagonal {
            None => {}
            // To Khronos that is infinite, and to OMI it is left to the engine.
            Some([0.0, 0.0, 0.0]) => body.tuning.restraints.lock.rotation = [motion.kind.is_empty(); 3],
            Some(diagonal) => {
                self.warn(node, "has an inertia of its own, and is given that of its colliders");
                self.note(node, "inertiaDiagonal", json!(diagonal));
                self.note(node, "inertiaOrientation", json!(motion.inertia_orientation));
            }
        }
        Ok(body)
    }

    fn add_colliders(&mut self, nodes: &[NodePhysics], mut shapes: Shapes) -> Result<()> {
        let systems = self.lists.collision_filters.iter().flat_map(|filter| &filter.collision_systems);
        self.model.rig.groups = BTreeSet::from_iter(systems).into_iter().cloned().collect();
        GROUPS.check(self.model.rig.groups.len()).map_err(|excess| excess.in_file(&self.document.path))?;
        for (node, own) in nodes.iter().enumerate() {
            for (written, is_trigger) in [(&own.collider, false), (&own.trigger, true)] {
                let Some(written) = written else { continue };
                let of_omi = Geometry { shape: index_of(written.shape), ..Geometry::default() };
                // One without geometry only gathers those below it, and a scale of 0 turns one off.
                let geometry = written.geometry.or(of_omi.shape.map(|_| of_omi));
                let Some(geometry) = geometry.filter(|_| self.placed[node].matrix3.determinant() != 0.0) else {
                    continue;
                };
                let Some(mut collider) = shapes.collider(&self.model.nodes[node].name, geometry, &self.placed[node])?
                else {
                    self.warn(node, "has a collider of no size, which is left out");
                    continue;
                };
                if !are_modest(&collider.size(&Affine::IDENTITY).to_array()) {
                    return Err(self.document.error(format!("the collider `{}` is too large", collider.name)));
                }
                (collider.body, collider.is_trigger) = (self.body_of[node], is_trigger);
                collider.surface = self.surface(node, written)?;
                self.model.rig.colliders.push(collider);
            }
        }
        Ok(())
    }

    fn surface(&mut self, node: usize, collider: &Collider) -> Result<Option<Surface>> {
        let (document, lists) = (self.document, self.lists);
        let missing = |what: &str, index| document.error(format!("it refers to {what} {index}, which does not exist"));
        let mut surface = None::<Surface>;
        if let Some(index) = index_of(collider.physics_material) {
            let material = lists.physics_materials.get(index).ok_or_else(|| missing("physics material", index))?;
            let (surface, friction) = (surface.get_or_insert_default(), material.dynamic_friction.unwrap_or(0.6));
            (surface.friction, surface.restitution) = (friction.clamp(0.0, 1e12), material.restitution.clamp(0.0, 1.0));
            self.note(node, "staticFriction", json!(material.static_friction.filter(|&own| own != friction)));
            for (key, rule) in
                [("frictionCombine", &material.friction_combine), ("restitutionCombine", &material.restitution_combine)]
            {
                if let Some(rule) = rule.as_ref().filter(|&rule| rule != "average") {
                    self.importer.warn(
                        document.error(format!("two surfaces have the mean of their values, whatever its `{key}` is")),
                    );
                    self.note(node, key, json!(rule));
                }
            }
        }
        if let Some(index) = index_of(collider.collision_filter) {
            let filter = lists.collision_filters.get(index).ok_or_else(|| missing("collision filter", index))?;
            let groups = &self.model.rig.groups;
            let mask = |names: &[String]| {
                names.iter().filter_map(|name| groups.binary_search(name).ok()).fold(0, |mask, bit| mask | 1 << bit)
            };
            let unlisted = filter.collide_with_systems.as_ref().map_or(0, |listed| mask(groups) & !mask(listed));
            surface.get_or_insert_default().groups = Groups {
                is_in: mask(&filter.collision_systems),
                ignores: unlisted | mask(&filter.not_collide_with_systems),
            };
        }
        Ok(surface)
    }

    /// Where the file says, or else at that of its colliders.
    fn centre_bodies(&mut self, nodes: &[NodePhysics]) {
        let rig = &mut self.model.rig;
        let mut sums = vec![(Vec3::ZERO, 0.0); rig.bodies.len()];
        for collider in rig.colliders.iter().filter(|collider| !collider.is_trigger) {
            let Some((moment, volume)) = collider.body.map(|body| &mut sums[body]) else { continue };
            let own = collider.volume_m3(&Affine::IDENTITY);
            (*moment, *volume) = (*moment + Vec3::from(collider.transform.translation) * own, *volume + own);
        }
        for (body, (moment, volume)) in rig.bodies.iter_mut().zip(sums) {
            let written = nodes[body.node].motion.as_ref().and_then(|motion| motion.center_of_mass);
            body.centre_of_mass = match written {
                None if (moment / volume).is_finite() => moment / volume,
                _ => self.placed[body.node].transform_point3(written.unwrap_or_default().into()),
            };
        }
    }

    /// `written` has the JSON of each of the settings.
    fn add_joints(&mut self, nodes: &[NodePhysics], tree: &Tree, written: &Value) -> Result<()> {
        let mut names = Names::default();
        for (node, own) in nodes.iter().enumerate().filter_map(|(node, own)| Some((node, own.joint.as_ref()?))) {
            let missing = || self.document.error(format!("it refers to joint {}, which does not exist", own.joint));
            let settings = self.lists.physics_joints.get(own.joint).ok_or_else(missing)?;
            self.document.get("node", own.connected_node)?;
            let Some(other) = tree.place_of(own.connected_node.value()).filter(|&other| other < nodes.len()) else {
                self.warn(node, "is a joint to a node outside the scene, and is left out");
                continue;
            };
            self.note_settings(node, &written[own.joint]);
            let ends = Ends {
                frames: [node, other].map(|end| Trs::of(&self.placed[end]).pose()),
                bodies: [node, other].map(|end| self.body_of[end]),
            };
            let moves = |body: &Option<usize>| body.is_some_and(|body| !self.model.rig.bodies[body].is_kinematic);
            if ends.bodies[0] == ends.bodies[1] || !ends.bodies.iter().any(moves) {
                continue;
            }
            let name = names.unique(self.model.nodes[node].name.trim());
            let Some((joint, lacks_drives)) =
                joints::joint(name, settings, &ends, &|line| self.inertia(ends.bodies, line))
            else {
                self.warn(node, "is a joint with a freedom that no kind of ours has, and is left out");
                continue;
            };
            if lacks_drives {
                self.warn(node, "has drives beside that of its main axis, which are left out");
            }
            self.model.rig.joints.push(RigJoint { collide: own.enable_collision, ..joint });
        }
        Ok(())
    }

    /// Keeps a joint's softness as a fact, and all of one that is left out.
    fn note_settings(&mut self, node: usize, settings: &Value) {
        for list in ["limits", "drives"] {
            for (number, item) in settings[list].as_array().into_iter().flatten().enumerate() {
                for (key, value) in item.as_object().into_iter().flatten().filter(|(_, value)| !value.is_object()) {
                    self.note(node, &format!("{list}.{number}.{key}"), value.clone());
                }
            }
        }
    }

    /// Of two bodies against each other: their mass, or their moment about a line. Each collider counts as its box.
    fn inertia(&self, bodies: [Option<usize>; 2], line: Option<(Vec3, Vec3)>) -> f32 {
        let rig = &self.model.rig;
        let inverse = |body: usize| {
            let kg = rig.bodies[body].tuning.mass_kg.unwrap_or(1.0);
            let Some((point, axis)) = line else { return 1.0 / kg };
            let (mut moment, mut volume) = (0.0, 0.0);
            for own in rig.colliders.iter().filter(|collider| collider.body == Some(body)) {
                let sides = Vec3::AXES.map(|along| own.transform.transform_vector3(along * own.extent));
                let spread: f32 = sides.iter().map(|side| side.cross(axis).length_squared() / 12.0).sum();
                let arm = (Vec3::from(own.transform.translation) - point).cross(axis).length_squared();
                let own_volume = own.volume_m3(&Affine::IDENTITY);
                (moment, volume) = (moment + own_volume * (spread + arm), volume + own_volume);
            }
            if moment > 0.0 { volume / (kg * moment) } else { 1.0 / kg }
        };
        1.0 / bodies.into_iter().flatten().filter(|&body| !rig.bodies[body].is_kinematic).map(inverse).sum::<f32>()
    }

    /// A model that is all one dynamic body at rest is the entity's own body, as one with markers is.
    fn choose_kind(self) {
        let Model { rig, presets, limbs, conventions, .. } = self.model;
        conventions.centres_mass_on_colliders = true;
        let is_whole = rig.colliders.iter().all(|collider| collider.body.is_some())
            && limbs.iter().all(|&limb| self.body_of.get(limb).is_none_or(Option::is_some));
        let is_at_rest =
            |body: &RigBody| !body.is_kinematic && (body.velocity_m_per_s, body.spin_rad_per_s) == Default::default();
        match &rig.bodies[..] {
            [] => {}
            [body] if is_whole && rig.joints.is_empty() && is_at_rest(body) => {
                (presets.body, presets.mass_kg) = (Some(PresetBody::Dynamic), body.tuning.mass_kg);
                (presets.centre_of_mass, rig.tuning.restraints) = (Some(body.centre_of_mass), body.tuning.restraints);
                rig.bodies.clear();
                rig.colliders.iter_mut().for_each(|collider| collider.body = None);
            }
            _ => rig.kind = RigKind::Jointed,
        }
    }
}

/// OMI writes -1 for none.
fn index_of(written: Option<i64>) -> Option<usize> {
    usize::try_from(written?).ok()
}
