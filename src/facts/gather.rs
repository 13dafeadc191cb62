//! Reads a model's facts off it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::fields::{self, Field, Fields};
use super::geometry::Geometry;
use super::record::{Clip, Facts, Item, Node, Numbers, Part, Role, Value, Values};
use crate::scene::{self, Asset, Material, Mesh, Model, ModelNode, RestMesh};

/// A model's materials. Those that are alike in every way count as one.
pub struct Materials {
    pub items: Vec<Item>,
    /// The first that each item stands for.
    pub firsts: Vec<Arc<Material>>,
    numbers: BTreeMap<*const Material, usize>,
}

impl Materials {
    pub fn of(model: &Model) -> Self {
        let mut all = Self { items: Vec::new(), firsts: Vec::new(), numbers: BTreeMap::new() };
        let mut known = BTreeMap::new();
        for material in model.nodes.iter().flat_map(|node| &node.parts).map(|part| &part.material) {
            if all.numbers.contains_key(&Arc::as_ptr(material)) {
                continue;
            }
            let mut item = item_of(&fields::of_material(&mut Material::clone(material)));
            item.is_nameless = model.made_up_names.contains(&item.name);
            let content = serde_json::to_string(&(item.key(), &item.values)).expect("its keys are text");
            let number = *known.entry(content).or_insert(all.items.len());
            if number == all.items.len() {
                all.items.push(item);
                all.firsts.push(material.clone());
            }
            all.numbers.insert(Arc::as_ptr(material), number);
        }
        all
    }
}

/// JSON has no infinity.
fn finite(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(f32::MIN, f32::MAX) }
}

fn item_of(fields: &Fields) -> Item {
    let value = |field: &Field| match field {
        Field::Fixed(Value::Numbers(unit, numbers)) => {
            Value::Numbers(*unit, numbers.iter().copied().map(finite).collect())
        }
        Field::Fixed(value) => value.clone(),
        Field::Numbers(unit, numbers) => Value::Numbers(*unit, numbers.iter().copied().map(finite).collect()),
        Field::Transform(transform) => Value::Transform(transform.to_cols_array().map(finite)),
    };
    let values = fields.list.iter().map(|(key, field)| (key.clone(), value(field))).collect();
    Item { kind: fields.kind, name: fields.name.clone(), is_nameless: false, values, mesh: None }
}

/// Each once, however many instances it has.
#[derive(Default)]
struct Meshes {
    list: Vec<Geometry>,
    posed: BTreeMap<*const Mesh, usize>,
    modelled: BTreeMap<*const RestMesh, usize>,
}

impl Meshes {
    fn part(&mut self, part: &scene::Part, material: usize) -> Part {
        let mut add = |geometry| {
            self.list.push(geometry);
            self.list.len() - 1
        };
        let posed = *self.posed.entry(Arc::as_ptr(&part.mesh)).or_insert_with(|| add(Geometry::of_mesh(&part.mesh)));
        let Some(rest_mesh) = &part.rest_mesh else { return Part { mesh: posed, posed: None, material } };
        let mesh =
            *self.modelled.entry(Arc::as_ptr(rest_mesh)).or_insert_with(|| add(Geometry::of_rest_mesh(rest_mesh)));
        Part { mesh, posed: Some(posed), material }
    }
}

impl Facts {
    pub fn of(Asset { file, entities, model }: &Asset) -> Self {
        let (materials, roles) = (Materials::of(model), roles_of(model));
        let (mut meshes, mut skins, mut nodes) = (Meshes::default(), Vec::new(), Vec::new());
        for (own, role) in model.nodes.iter().zip(roles) {
            let parts = own.parts.iter().map(|part| meshes.part(part, materials.numbers[&Arc::as_ptr(&part.material)]));
            let mut node = Node { parts: parts.collect(), ..node_of(own, role) };
            node.values.extend(variant_values(own, model));
            node.is_nameless = model.made_up_names.contains(&own.name);
            if let Some(skin) = &own.skin {
                node.skin = Some(skins.len());
                skins.push(
                    skin.joints.iter().map(|(joint, inverse_bind)| (*joint, inverse_bind.to_cols_array())).collect(),
                );
            }
            nodes.push(node);
        }
        let (mut meshes, mut items) = (meshes.list, Vec::new());
        for fields in fields::of_model(&mut Model::clone(model)) {
            items.push(Item { mesh: fields.mesh.is_some().then_some(meshes.len()), ..item_of(&fields) });
            let surface =
                fields.mesh.map(|(points, triangles)| Geometry::of_surface(points, triangles.map_or(&[], |own| own)));
            meshes.extend(surface);
        }
        Self {
            file: file.clone(),
            entities: entities.clone(),
            bounds: model.bounds().map(|bounds| [bounds.min.into(), bounds.max.into()]),
            triangles: model.triangle_count(),
            nodes,
            materials: materials.items,
            clips: model
                .clips
                .iter()
                .map(|clip| Clip { name: clip.name.clone(), seconds: finite(clip.duration_s()) })
                .collect(),
            items,
            numbers: Numbers { meshes, skins, curves: model.clips.iter().map(|clip| clip.curves.clone()).collect() },
        }
    }
}

fn roles_of(model: &Model) -> Vec<Role> {
    let bones = BTreeSet::from_iter(&model.bones);
    let carriers = model.lights.iter().map(|&(node, _)| node).chain(model.cameras.iter().map(|camera| camera.node));
    let busy = BTreeSet::from_iter(model.nodes.iter().filter_map(|node| node.parent).chain(carriers));
    let colliders = model.rig.colliders.iter().map(|collider| &collider.name);
    let stand_ins = BTreeSet::from_iter(model.limbs.iter().map(|&limb| &model.nodes[limb].name).chain(colliders));
    let role = |(index, node): (usize, &ModelNode)| {
        if !node.parts.is_empty() {
            Role::Mesh
        } else if bones.contains(&node.name) {
            Role::Bone
        } else if busy.contains(&index) || stand_ins.contains(&node.name) {
            Role::Node
        } else {
            Role::Socket
        }
    };
    model.nodes.iter().enumerate().map(role).collect()
}

/// Without its parts and skin.
fn node_of(node: &ModelNode, role: Role) -> Node {
    let name_of = |target: usize| node.morph_names.get(target).cloned().unwrap_or_else(|| target.to_string());
    let mut values = Values::from_iter(fields::custom(&node.properties));
    if !node.casts_shadow {
        values.insert("casts no shadow".to_owned(), Value::Text("yes".to_owned()));
    }
    Node {
        name: node.name.clone(),
        is_nameless: false,
        role,
        parent: node.parent,
        translation: node.rest.translation.to_array().map(finite),
        rotation: node.rest.rotation.to_array().map(finite),
        scale: node.rest.scale.to_array().map(finite),
        matrix: (node.local != node.rest.affine()).then(|| node.local.to_cols_array()),
        parts: Vec::new(),
        morphs: node.weights.iter().enumerate().map(|(target, &weight)| (name_of(target), weight)).collect(),
        skin: None,
        values,
    }
}

/// Those of the materials that a node has in its model's variants.
fn variant_values(node: &ModelNode, model: &Model) -> Values {
    let mut values = Values::new();
    for (place, material) in &node.variant_materials {
        let item = item_of(&fields::of_material(&mut Material::clone(material)));
        let name =
            if model.made_up_names.contains(&item.name) { "a material without a name".to_owned() } else { item.name };
        values.insert(place.clone(), Value::Text(name));
        values.extend(item.values.into_iter().map(|(key, value)| (format!("{place}'s {key}"), value)));
    }
    values
}
