//! What a replay draws: meshes without their textures, colliders and skeletons, each mounted on the slots that move it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use bytemuck::cast_slice;
use serde::Serialize;

use super::meshes::{MeshRecord, Meshes};
use super::packing::packed;
use super::slots::{Mounting, Slots};
use crate::facts::Facts;
use crate::math::color::{linear_of_level, to_srgb};
use crate::math::{Affine, Vec3, Vec4, affine_of};
use crate::scene::{Actor, Aim, Influence, Material, Mesh, NodeId, Scene, Slot};
use crate::view::outline_of;
use crate::world::{BodyId, Motion, Presence};

#[derive(Debug, Serialize)]
pub struct Shapes {
    movers: Vec<Mover>,
    bodies: usize,
    meshes: Vec<MeshRecord>,
    shapes: Vec<Shape>,
    /// How many meshes are shown as boxes, and how many colliders not at all.
    simplified: usize,
    /// The lists of all meshes.
    words: String,
    /// For each, 14 floats: its slot, its mover or -1, and the columns of its place in that slot.
    joints: String,
}

/// A body or a track.
#[derive(Debug, Serialize)]
struct Mover {
    name: String,
    /// Metres and degrees. JSON has `null` for the infinity of one that is ignored.
    tolerance: [f64; 2],
    /// What its positions are multiplied by in a plot.
    scale: f32,
    /// It says where it is.
    joint: usize,
}

#[derive(Debug, Serialize)]
struct Shape {
    entity: String,
    mesh: usize,
    layer: Layer,
    /// The only one that has it, if it is of a model that has changed.
    side: Option<Side>,
    /// In sRGB, with alpha.
    color: [u8; 4],
    /// The first, and how many.
    joints: [usize; 2],
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
enum Layer {
    Art,
    Collider,
    Skeleton,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
enum Side {
    Expected,
    Actual,
}

const GREY: [u8; 4] = [170, 175, 185, 255];
const GREEN: [u8; 4] = [20, 160, 70, 255];
const PURPLE: [u8; 4] = [170, 70, 220, 255];

impl Shapes {
    /// `before` are the models that have changed, as they were.
    pub fn of(scene: &Scene, slots: &Slots, before: &[Facts]) -> Self {
        let mut builder = Builder::default();
        let was =
            BTreeMap::from_iter(before.iter().flat_map(|facts| facts.entities.iter().map(move |own| (&**own, facts))));
        let doubles = doubles(scene);
        for (_, actor) in scene.actors.iter().enumerate().filter(|(index, _)| !doubles.contains(index)) {
            let old_meshes = was.get(&*actor.name).map(|facts| facts.placed_meshes()).unwrap_or_default();
            builder.add_model(scene, slots, actor, (!old_meshes.is_empty()).then_some(Side::Actual));
            builder.add_skeleton(slots, actor);
            for (placed, mesh) in old_meshes {
                let (mesh, mounting) = (builder.meshes.rigid(&mesh), slots.of_node[actor.mount()].then(placed));
                builder.add_shape(&actor.name, mesh, (Layer::Art, Some(Side::Expected), GREY), &[mounting]);
            }
        }
        builder.add_colliders(scene);

        let bodies = scene.world.moving_bodies().iter().enumerate();
        let bodies = bodies.map(|(index, body)| (&body.name, Mounting::on_body(BodyId(index))));
        let tracks = scene.tracks.iter().map(|track| (&track.name, slots.of_node[track.node(&scene.actors).0]));
        let mut movers = Vec::new();
        for (name, mounting) in bodies.chain(tracks) {
            let (limit, scale) = (scene.tolerances.of_mover(name), scene.tolerances.scale_of(name));
            let [joint, _] = builder.add_joints(&[mounting]);
            movers.push(Mover { name: name.clone(), tolerance: [limit.distance_m, limit.angle_deg], scale, joint });
        }
        let Builder { meshes: Meshes { records: meshes, words, simplified, .. }, shapes, joints, .. } = builder;
        let (words, joints) = (packed(&words), packed(cast_slice(joints.as_flattened())));
        Self { movers, bodies: scene.world.moving_bodies().len(), meshes, shapes, simplified, words, joints }
    }
}

/// The actors that are there only for another picture of the same model, and so may stand inside the first.
fn doubles(scene: &Scene) -> BTreeSet<usize> {
    let mut pictured = BTreeSet::new();
    for camera in &scene.cameras {
        match camera.aim {
            Aim::Picture { actor, .. } => pictured.insert(actor),
            Aim::Placed { .. } => return BTreeSet::new(),
        };
    }
    let mut models = BTreeSet::new();
    pictured.retain(|&actor| !models.insert(Arc::as_ptr(&scene.actors[actor].model)));
    pictured
}

#[derive(Default)]
struct Builder {
    meshes: Meshes,
    shapes: Vec<Shape>,
    joints: Vec<[f32; 14]>,
    /// By a texture's key.
    mean_colors: BTreeMap<u64, Vec4>,
}

impl Builder {
    fn add_model(&mut self, scene: &Scene, slots: &Slots, actor: &Actor, side: Option<Side>) {
        for (index, described) in actor.model.nodes.iter().enumerate() {
            if actor.emitter.is_some() || described.particle_system.is_some() {
                continue;
            }
            let NodeId(node) = actor.node_of(index);
            let (own, flexible) = (slots.of_node[node], scene.flexible_nodes.binary_search_by_key(&node, |own| own.0));
            for part in scene.nodes[node].parts_at(0) {
                let (mesh, mountings) = match (flexible, &described.skin) {
                    (Ok(flexible), _) => {
                        let (flexible, bodies) = (&scene.world.flexibles[flexible], &scene.world.bodies);
                        let bind = |body: BodyId| Affine::from_translation(-bodies[body.0].pose.translation);
                        let particles = flexible.particles.iter().map(|&body| Mounting::on_body(body).then(bind(body)));
                        let bound = flexible.bound_mesh(bodies);
                        (self.meshes.add(&bound.posed(&[], &[]), &bound.influences[0]), Some(particles.collect()))
                    }
                    (Err(_), Some(skin)) => {
                        let bones =
                            skin.joints.iter().map(|&(bone, bind)| slots.of_node[actor.node_of(bone).0].then(bind));
                        (self.meshes.skinned(part, &described.weights), Some(bones.chain([own]).collect()))
                    }
                    (Err(_), None) => (self.meshes.rigid(&part.mesh), None),
                };
                let mountings: Vec<Mounting> = mountings.unwrap_or_else(|| vec![own]);
                let color = self.color_of(&part.material);
                self.add_shape(&actor.name, mesh, (Layer::Art, side, color), &mountings);
            }
        }
    }

    /// A line from each bone to its parent.
    fn add_skeleton(&mut self, slots: &Slots, actor: &Actor) {
        let is_posed = |node: usize| slots.posed_nodes.binary_search(&actor.node_of(node).0).is_ok();
        let bones = actor.model.nodes.iter().enumerate().filter_map(|(index, node)| Some([node.parent?, index]));
        let ends = bones.filter(|&[parent, _]| is_posed(parent)).flatten();
        let mountings = Vec::from_iter(ends.map(|node| slots.of_node[actor.node_of(node).0]));
        if mountings.is_empty() {
            return;
        }
        let influences = Vec::from_iter((0..mountings.len() as u32).map(Influence::only));
        let mesh = self.meshes.add(&Mesh::of_lines(vec![Vec3::ZERO; mountings.len()]), &influences);
        self.add_shape(&actor.name, mesh, (Layer::Skeleton, None, PURPLE), &mountings);
    }

    fn add_colliders(&mut self, scene: &Scene) {
        for (index, body) in scene.world.bodies.iter().enumerate() {
            let fixed = Mounting::FIXED.then(affine_of(&body.pose));
            let mounting = if body.moves() { Mounting::on_body(BodyId(index)) } else { fixed };
            for collider in &body.colliders {
                if matches!(body.motion, Motion::Particle) || matches!(collider.presence, Presence::Ghost) {
                    continue;
                }
                let lines = outline_of(&collider.solid);
                if !self.meshes.has_room(&lines, false) {
                    self.meshes.simplified += 1;
                    continue;
                }
                let (mesh, mounting) = (self.meshes.rigid(&lines), mounting.then(affine_of(&collider.pose)));
                self.add_shape(&body.name, mesh, (Layer::Collider, None, GREEN), &[mounting]);
            }
        }
    }

    fn add_shape(&mut self, entity: &str, mesh: usize, looks: (Layer, Option<Side>, [u8; 4]), on: &[Mounting]) {
        let ((layer, side, color), joints) = (looks, self.add_joints(on));
        self.shapes.push(Shape { entity: entity.to_owned(), mesh, layer, side, color, joints });
    }

    fn add_joints(&mut self, mountings: &[Mounting]) -> [usize; 2] {
        let first = self.joints.len();
        for Mounting { slot, local, mover } in mountings {
            let mut joint = [*slot as f32; 14];
            joint[1] = mover.map_or(-1.0, |mover| mover as f32);
            joint[2..].copy_from_slice(&local.to_cols_array());
            self.joints.push(joint);
        }
        [first, mountings.len()]
    }

    fn color_of(&mut self, material: &Material) -> [u8; 4] {
        let mut color = material.color;
        if let Some(used) = material.texture(Slot::Color) {
            color *= *self.mean_colors.entry(used.texture.key()).or_insert_with(|| mean_of(&used.texture.image.pixels));
        }
        let is_clear = material.layers.transmission > 0.5 || material.transparency.blends();
        let [r, g, b] = color.truncate().to_array().map(|light| (255.0 * to_srgb(light.min(1.0))) as u8);
        [r, g, b, if is_clear { 110 } else { 255 }]
    }
}

/// Of about a thousand of the pixels, by how opaque each is.
fn mean_of(pixels: &[[u8; 4]]) -> Vec4 {
    // Not zero, so that a texture which is wholly clear has a mean too.
    let mut sum = Vec4::splat(1e-6);
    for &[r, g, b, alpha] in pixels.iter().step_by((pixels.len() / 997) | 1) {
        sum += Vec3::from([r, g, b].map(linear_of_level)).extend(1.0) * f32::from(alpha);
    }
    sum / sum.w
}
