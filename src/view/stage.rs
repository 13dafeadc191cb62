//! A scene as it is posed at one step, and the draws of each of its actors.

use std::sync::Arc;

use super::display::Display;
use super::draw::{Deformation, Draw, Origin};
use super::frustum::Viewpoint;
use crate::math::{Affine, Pose};
use crate::scene::{Actor, Mesh, Part, Posed, Property, Scene};

/// The scene at one step.
pub(crate) struct Stage<'a, 'b> {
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
    pub fn draws_of(&self, index: usize, viewpoint: &Viewpoint) -> Vec<Draw<'a>> {
        let actor = &self.scene.actors[index];
        let Display { turn, shift } = self.displays[index];
        let mut draws = Vec::new();
        for (model_node, described) in actor.model.nodes.iter().enumerate().filter(|(_, node)| !node.parts.is_empty()) {
            let id = actor.node_of(model_node).0;
            let (node, placed) = (&self.scene.nodes[id], self.posed.placed[id]);
            for part in node.parts_at(self.step) {
                let made = self.in_world_space(actor, id, part, viewpoint);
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
        draws.retain(|draw| !(draw.material.shows_through() && self.scene.tolerances.ignores(&actor.name)));
        draws
    }

    /// The mesh of a rope, a cloth or a particle system.
    fn in_world_space(&self, actor: &Actor, node: usize, part: &Part, viewpoint: &Viewpoint) -> Option<Mesh> {
        let time_s = f64::from(self.step) / f64::from(self.scene.world.steps_per_s);
        let mesh = match actor.particles(node, time_s, &self.posed.placed[node], viewpoint.axes) {
            Some(particles) => particles,
            None => {
                let flexible = self.scene.flexible_nodes.binary_search_by_key(&node, |own| own.0).ok()?;
                self.scene.world.flexibles[flexible].mesh(self.bodies)
            }
        };
        let Some(basis) = part.material.tangent_basis() else { return Some(mesh) };
        Some(mesh.with_tangents(basis))
    }

    /// In its node's space, unless it is just as it is at rest.
    fn deformation(&self, index: usize, model_node: usize, part: &'a Part) -> Option<Deformation<'a>> {
        let (actor, rest_mesh) = (&self.scene.actors[index], part.rest_mesh.as_ref()?);
        let is_ragdoll = || {
            actor.nodes.clone().any(|node| self.scene.nodes[node].ride.is_some_and(|ride| ride.from_step <= self.step))
        };
        if !actor.is_animated() && !is_ragdoll() {
            return None;
        }
        let described = &actor.model.nodes[model_node];
        let from_world = self.posed.placed[actor.node_of(model_node).0].inverse();
        let joints = described.skin.iter().flat_map(|skin| skin.matrices(&self.posed.placed[actor.node_of(0).0..]));
        let weights = self.posed.animated[index].get(&(model_node, Property::Weights)).unwrap_or(&described.weights);
        Some(Deformation {
            rest_mesh,
            weights: weights.clone(),
            joints: joints.map(|joint| from_world * joint).collect(),
        })
    }
}
