//! Everything that one frame shows, posed and placed. Needs no GPU.

use std::sync::Arc;
use std::time::Duration;

use super::display::Display;
use super::view::{Stand, View};
use super::{debug, spread};
use crate::capture::timed;
use crate::hash::Hash;
use crate::math::{Affine, Bounds, Pose, Vec3};
use crate::scene::{
    Actor, Aim, Camera, Light, Material, Mesh, Part, Pliable, Posed, Property, Purpose, Scene, Slot, Texture,
    attachment_order,
};

pub struct DrawList<'a> {
    pub(super) camera: &'a Camera,
    pub(super) view: View,
    pub(super) background: Vec3,
    pub(super) ambient: Vec3,
    pub(super) light_maps: &'a [Option<Arc<Texture>>; 2],
    pub(super) time_s: f64,
    /// In world space.
    pub(super) lights: Vec<Light>,
    /// A draw's object ID is its index here, plus one.
    pub(super) draws: Vec<Draw<'a>>,
    /// Each with its name, what it would play, and where it is.
    pub(super) sounds: Vec<(&'a str, &'a str, Vec3)>,
    /// What its deformations took.
    pub skinning_time: Duration,
}

pub(super) struct Draw<'a> {
    pub entity: &'a str,
    pub node: &'a str,
    pub mesh: Arc<Mesh>,
    pub material: Arc<Material>,
    /// Where it is lit.
    pub to_world: Affine,
    /// Where it is drawn, if a draw transform makes that somewhere else.
    pub to_drawn: Option<Affine>,
    pub casts_shadow: bool,
    pub origin: Origin,
    /// What made its mesh, if a skin or morph targets did.
    pub deformation: Option<Deformation<'a>>,
}

pub struct Deformation<'a> {
    pub pliable: &'a Arc<Pliable>,
    weights: Vec<f32>,
    pub joints: Vec<Affine>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Origin {
    /// Its mesh is one that the scene keeps.
    Scene,
    /// Its mesh was made for this frame.
    Frame,
    /// Lines of a debug view, which lie over everything.
    Overlay,
}

impl Draw<'_> {
    pub fn drawn(&self) -> &Affine {
        self.to_drawn.as_ref().unwrap_or(&self.to_world)
    }

    pub fn corners(&self) -> impl Iterator<Item = Vec3> {
        let local = self.mesh.bounds().into_iter().flat_map(|bounds| bounds.corners());
        local.map(|corner| self.drawn().transform_point3(corner))
    }

    /// The centre and radius of a sphere around it, in its present pose.
    pub fn sphere(&self) -> (Vec3, f32) {
        let centre = self.drawn().transform_point3(self.mesh.bounds().map_or(Vec3::ZERO, |bounds| bounds.centre()));
        (centre, self.corners().map(|corner| corner.distance(centre)).fold(0.0, f32::max))
    }
}

impl<'a> DrawList<'a> {
    pub fn new(scene: &'a Scene, camera: &'a Camera, step: u32, bodies: &[Pose], tracks: &[Pose]) -> Self {
        let pictured = if let Aim::Picture { actor, .. } = camera.aim { Some(actor) } else { None };
        let posed =
            scene.pose(step, bodies, tracks, if pictured.is_some() { Purpose::Plain } else { Purpose::Drawing });
        let shown: Vec<usize> =
            pictured.map_or_else(|| (0..scene.actors.len()).collect(), |actor| entourage(scene, actor, step));
        // A picture looks the same way wherever it stands, which is all that the actors need to know.
        let mut stand = Stand::new(camera, &posed.placed, None);
        let displays = Display::all(scene, step, &posed.placed, &stand, pictured.is_some());
        let stage =
            Stage { scene, step, bodies, posed: &posed, shown: &shown, displays, in_picture: pictured.is_some() };
        let mut draws: Vec<Draw> = shown.iter().flat_map(|&actor| stage.draws_of(actor, &stand)).collect();
        let skinning_time = deform(&mut draws);
        // A scale of 0 is how a clip hides something.
        draws.retain(|draw| draw.mesh.bounds().is_some() && draw.corners().all(Vec3::is_finite));
        if let Aim::Picture { actor, framing } = camera.aim {
            let points = draws
                .iter()
                .flat_map(|draw| draw.mesh.positions().iter().map(|&at| draw.to_world.transform_point3(at)));
            stand = Stand::new(camera, &posed.placed, Bounds::around(points));
            if let Some(transform) = scene.actors[actor].picture_transform {
                let in_world = framing.in_world(transform, &posed.placed, stand.look_at);
                draws.iter_mut().for_each(|draw| draw.to_world = in_world * draw.to_world);
            }
        }
        let overlays: Vec<Draw> =
            camera.debug.iter().filter_map(|&view| debug::overlay(view, &stage, &draws)).collect();
        draws.extend(overlays);

        let sounds = scene.actors.iter().filter_map(|actor| {
            Some((&*actor.name, actor.sound.as_deref()?, posed.placed[actor.nodes.start].translation.into()))
        });
        let view = View::new(camera, stand, || Bounds::around(draws.iter().flat_map(Draw::corners)));
        draws.iter_mut().for_each(|draw| super::ribbons::widen(draw, &view));
        draws.retain(|draw| draw.mesh.bounds().is_some());
        Self {
            camera,
            view,
            background: scene.background,
            ambient: scene.ambient,
            light_maps: &scene.light_maps,
            time_s: f64::from(step) / f64::from(scene.steps_per_s),
            lights: scene.lights.iter().map(|light| light.placed(&posed.placed)).collect(),
            sounds: sounds.collect(),
            draws,
            skinning_time,
        }
    }

    /// Of its frame, in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.camera.size
    }

    /// Each with where its mesh is drawn.
    pub fn deformations(&self) -> impl Iterator<Item = (&Deformation<'a>, Affine)> {
        self.draws.iter().filter_map(|draw| Some((draw.deformation.as_ref()?, *draw.drawn())))
    }

    pub(super) fn skinned_vertices(&self) -> u64 {
        self.deformations().map(|(own, _)| own.pliable.vertices.positions.len() as u64).sum()
    }

    /// The meshes that no other frame will want.
    pub(super) fn passing_meshes(&self) -> impl Iterator<Item = Hash> {
        self.draws.iter().filter(|draw| draw.origin != Origin::Scene).map(|draw| draw.mesh.hash())
    }
}

/// Gives each draw that has a deformation its mesh.
fn deform(draws: &mut [Draw]) -> Duration {
    let wanted: Vec<&Deformation> = draws.iter().filter_map(|draw| draw.deformation.as_ref()).collect();
    if wanted.is_empty() {
        return Duration::ZERO;
    }
    let pose = |own: &&Deformation| Arc::new(own.pliable.posed(&own.weights, &own.joints));
    let (meshes, time) = timed(|| spread::map(&wanted, |own| own.pliable.vertices.positions.len(), pose));
    draws.iter_mut().filter(|draw| draw.deformation.is_some()).zip(meshes).for_each(|(draw, mesh)| draw.mesh = mesh);
    time
}

/// An actor, its children, and whatever is attached to any of them, in order.
fn entourage(scene: &Scene, actor: usize, step: u32) -> Vec<usize> {
    let (actors, mut is_carried) = (&scene.actors, vec![false; scene.nodes.len()]);
    actors[actor].family.iter().for_each(|&node| is_carried[node] = true);
    for other in attachment_order(actors, step).unwrap_or_default().into_iter().map(|index| &actors[index]) {
        if other.attachment_at(step).is_some_and(|on| is_carried[on.to.0]) {
            other.family.iter().for_each(|&node| is_carried[node] = true);
        }
    }
    (0..actors.len()).filter(|&other| is_carried[actors[other].nodes.start]).collect()
}

/// The scene at one step.
pub(super) struct Stage<'a, 'b> {
    pub scene: &'a Scene,
    pub step: u32,
    pub bodies: &'b [Pose],
    pub posed: &'b Posed,
    /// The actors that the camera draws.
    pub shown: &'b [usize],
    /// By actor.
    pub displays: Vec<Display>,
    pub in_picture: bool,
}

impl<'a> Stage<'a, '_> {
    fn draws_of(&self, index: usize, stand: &Stand) -> Vec<Draw<'a>> {
        let actor = &self.scene.actors[index];
        let Display { turn, shift } = self.displays[index];
        let mut draws = Vec::new();
        for (model_node, described) in actor.model.nodes.iter().enumerate().filter(|(_, node)| !node.parts.is_empty()) {
            let id = actor.node_of(model_node).0;
            let (node, placed) = (&self.scene.nodes[id], self.posed.placed[id]);
            for part in node.parts_at(self.step) {
                let made = self.in_world_space(actor, id, part, stand);
                let (deformation, to_world) = match made {
                    Some(_) => (None, Affine::IDENTITY),
                    None => (self.deformation(index, model_node, part), turn.map_or(placed, |turn| turn * placed)),
                };
                draws.push(Draw {
                    entity: &actor.name,
                    node: &described.name,
                    origin: if made.is_some() || deformation.is_some() { Origin::Frame } else { Origin::Scene },
                    mesh: made.map_or_else(|| part.mesh.clone(), Arc::new),
                    material: part.material.clone(),
                    to_world,
                    to_drawn: shift.map(|shift| shift * to_world),
                    casts_shadow: node.casts_shadow,
                    deformation,
                });
            }
        }
        // What is ignored hides what lies behind it from the comparison, which glass and smoke must not.
        draws.retain(|draw| !(draw.material.transparency.blends() && self.scene.tolerances.ignores(&actor.name)));
        draws
    }

    /// The mesh of a rope, a cloth or a particle system.
    fn in_world_space(&self, actor: &Actor, node: usize, part: &Part, stand: &Stand) -> Option<Mesh> {
        let (flexibles, time_s) = (&self.scene.flexibles, f64::from(self.step) / f64::from(self.scene.steps_per_s));
        let particles = actor.particles(node, time_s, &self.posed.placed[node], stand.axes);
        let mesh = match (particles, flexibles.binary_search_by_key(&node, |flexible| flexible.node.0)) {
            (Some(particles), _) => particles,
            (None, found) => flexibles[found.ok()?].mesh(self.bodies),
        };
        let Some(map) = part.material.texture(Slot::Normal) else { return Some(mesh) };
        Some(mesh.with_tangents(map.uv_set))
    }

    /// In its node's space, unless it is just as it is at rest.
    fn deformation(&self, index: usize, model_node: usize, part: &'a Part) -> Option<Deformation<'a>> {
        let (actor, pliable) = (&self.scene.actors[index], part.pliable.as_ref()?);
        let is_limp = || {
            actor.nodes.clone().any(|node| self.scene.nodes[node].ride.is_some_and(|ride| ride.from_step <= self.step))
        };
        if !actor.is_animated() && !is_limp() {
            return None;
        }
        let (described, from_world) =
            (&actor.model.nodes[model_node], self.posed.placed[actor.node_of(model_node).0].inverse());
        let joints = described.skin.iter().flat_map(|skin| skin.matrices(&self.posed.placed[actor.node_of(0).0..]));
        let weights =
            self.posed.performances[index].get(&(model_node, Property::Weights)).unwrap_or(&described.weights);
        Some(Deformation {
            pliable,
            weights: weights.clone(),
            joints: joints.map(|joint| from_world * joint).collect(),
        })
    }
}
