//! Puts a record's own numbers, and its order, back into a model that is within tolerance of it.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::compare::Pairing;
use super::fields::{self, Field, Fields};
use super::gather::Materials;
use super::geometry::{POSITIONS, rows};
use super::pairs::Pairs;
use super::record::{self, Facts, Item, Node, Value};
use crate::math::Affine;
use crate::scene::{Clip, Material, Model, ModelNode, Part, Skin};

/// Nothing may differ between the two, so that everything has its pair.
pub fn restored(record: &Facts, model: &Model, pairing: &Pairing) -> Model {
    let mut restored = model.clone();
    for (index, fields) in fields::of_model(&mut restored).into_iter().enumerate() {
        put_back(fields, &record.items[pairing.items.in_old_numbers(index)], record);
    }
    let first_scenery = pairing.items.old_of.len() - model.rig.scenery.len();
    reorder(&mut restored.rig.colliders, first_scenery - model.rig.colliders.len(), &pairing.items);
    reorder(&mut restored.rig.scenery, first_scenery, &pairing.items);

    let materials = materials(record, model, &pairing.materials);
    let mut meshes = BTreeMap::new();
    let mut part = |part: &record::Part| {
        let (mesh, rest_mesh) = meshes.entry((part.mesh, part.posed)).or_insert_with(|| {
            let all = &record.numbers.meshes;
            (
                Arc::new(all[part.posed.unwrap_or(part.mesh)].to_mesh()),
                part.posed.map(|_| Arc::new(all[part.mesh].to_rest_mesh())),
            )
        });
        Part { mesh: mesh.clone(), rest_mesh: rest_mesh.clone(), material: materials[part.material].clone() }
    };
    let nodes = pairing.nodes.both().map(|(old, new)| ModelNode {
        parts: record.nodes[old].parts.iter().map(&mut part).collect(),
        ..node(record, &record.nodes[old], &model.nodes[new])
    });
    restored.nodes = nodes.collect();
    for (old, new) in pairing.clips.both() {
        restored.clips[new] =
            Arc::new(Clip { name: record.clips[old].name.clone(), curves: record.numbers.curves[old].clone() });
    }
    renumber(&mut restored, &pairing.nodes);
    let names =
        BTreeMap::from_iter(pairing.nodes.both().map(|(old, new)| (&model.nodes[new].name, &record.nodes[old].name)));
    restored.bones = model.bones.iter().map(|bone| names.get(bone).copied().unwrap_or(bone).clone()).collect();
    let nameless = record.nodes.iter().filter(|node| node.is_nameless).map(|node| &node.name);
    restored.made_up_names =
        nameless.chain(record.materials.iter().filter(|own| own.is_nameless).map(|own| &own.name)).cloned().collect();
    restored
}

fn put_back(fields: Fields, item: &Item, record: &Facts) {
    for (key, field) in fields.list {
        match (field, item.values.get(&key)) {
            (Field::Numbers(_, own), Some(Value::Numbers(_, numbers))) if own.len() == numbers.len() => {
                own.copy_from_slice(numbers)
            }
            (Field::Transform(own), Some(Value::Transform(numbers))) => *own = Affine::from_cols_array(numbers),
            _ => {}
        }
    }
    if let Some(((points, triangles), mesh)) = fields.mesh.zip(item.mesh) {
        let mesh = &record.numbers.meshes[mesh];
        *points = rows(&mesh.attributes, POSITIONS);
        if let Some(triangles) = triangles {
            *triangles = mesh.triangles().to_vec();
        }
    }
}

/// `first` is the place of the list's first among the model's items.
fn reorder<T>(list: &mut Vec<T>, first: usize, items: &Pairs) {
    let mut numbered =
        Vec::from_iter((first..).map(|new| items.in_old_numbers(new)).take(list.len()).zip(list.drain(..)));
    numbered.sort_by_key(|&(old, _)| old);
    list.extend(numbered.into_iter().map(|(_, own)| own));
}

/// In the record's order.
fn materials(record: &Facts, model: &Model, pairs: &Pairs) -> Vec<Arc<Material>> {
    let own = Materials::of(model).firsts;
    let restored = |(old, new): (usize, usize)| {
        let mut material = Material { name: record.materials[old].name.clone(), ..Material::clone(&own[new]) };
        put_back(fields::of_material(&mut material), &record.materials[old], record);
        Arc::new(material)
    };
    pairs.both().map(restored).collect()
}

fn node(record: &Facts, recorded: &Node, own: &ModelNode) -> ModelNode {
    let skin = recorded.skin.map(|skin| {
        let joints = record.numbers.skins[skin].iter().map(|(joint, bind)| (*joint, Affine::from_cols_array(bind)));
        Arc::new(Skin { joints: joints.collect() })
    });
    ModelNode {
        name: recorded.name.clone(),
        parent: recorded.parent,
        local: recorded.local(),
        rest: recorded.rest(),
        weights: recorded.morphs.iter().map(|&(_, weight)| weight).collect(),
        skin,
        ..own.clone()
    }
}

/// All else that refers to a node.
fn renumber(model: &mut Model, nodes: &Pairs) {
    let derived = model.derived_clips.iter_mut().flat_map(|clip| &mut Arc::make_mut(clip).curves);
    let references = (model.limbs.iter_mut())
        .chain(model.limb_numbering.nodes.iter_mut().flatten())
        .chain(model.lights.iter_mut().map(|(node, _)| node))
        .chain(model.cameras.iter_mut().map(|camera| &mut camera.node))
        .chain(model.fixtures.iter_mut().map(|fixture| &mut fixture.node))
        .chain(model.rig.bodies.iter_mut().map(|body| &mut body.node))
        .chain(derived.map(|curve| &mut curve.node));
    references.for_each(|node| *node = nodes.in_old_numbers(*node));
}
