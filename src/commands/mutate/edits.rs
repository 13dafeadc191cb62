//! What the faults that change a scene are made with: ways to list a scene's targets, and to reach into it.

use std::sync::Arc;

use crate::scene::{Layer, Light, Material, Part, Scene};
use crate::world::{Body, Joint, Presence, Surface};

/// A fault that is made by changing a scene.
pub struct Edit {
    pub kind: &'static str,
    /// A predicate of its target.
    pub what: &'static str,
    pub shows: Shows,
    /// Whatever it could be made in: each by a number that `inject` understands, and by its name.
    pub targets: fn(&Scene) -> Vec<(usize, String)>,
    pub inject: fn(&mut Scene, usize),
}

/// Where a fault would show, which is also why it may not.
#[derive(Clone, Copy, PartialEq)]
pub enum Shows {
    /// In the pixels of its target, an entity.
    Entity,
    /// In frames. This is what they would have to show.
    Picture(&'static str),
    /// When its target, a body, touches another. This is what must then happen.
    Contact(&'static str),
    /// In trajectories or tracks. This is what would have to happen.
    Motion(&'static str),
}

impl Shows {
    pub fn needs_frames(self) -> bool {
        matches!(self, Self::Entity | Self::Picture(_))
    }
}

pub const fn edit(
    [kind, what]: [&'static str; 2],
    shows: Shows,
    targets: fn(&Scene) -> Vec<(usize, String)>,
    inject: fn(&mut Scene, usize),
) -> Edit {
    Edit { kind, what, shows, targets, inject }
}

fn named<'a, T: 'a>(all: &'a [T], name: fn(&T) -> &str, is: impl Fn(&T) -> bool) -> Vec<(usize, String)> {
    all.iter().enumerate().filter(|(_, one)| is(one)).map(|(index, one)| (index, name(one).to_owned())).collect()
}

/// The whole scene is the one target, if it has what the fault bears on.
pub fn whole(applies: bool) -> Vec<(usize, String)> {
    Vec::from_iter(applies.then(Default::default))
}

pub fn is_watched(scene: &Scene, body: &Body) -> bool {
    scene.tolerances.of_mover(&body.name).distance_m.is_finite()
}

/// The moving bodies that are not ignored.
pub fn movers(scene: &Scene) -> impl Iterator<Item = &Body> {
    scene.world.moving_bodies().iter().filter(|body| is_watched(scene, body))
}

pub fn bodies(scene: &Scene, is: impl Fn(&Body) -> bool) -> Vec<(usize, String)> {
    named(&scene.world.bodies, |body| &body.name, |body| is(body) && is_watched(scene, body))
}

pub fn joints(scene: &Scene, is: fn(&Joint) -> bool) -> Vec<(usize, String)> {
    named(
        &scene.world.joints,
        |joint| &joint.name,
        |joint| is(joint) && is_watched(scene, &scene.world.bodies[joint.body.0]),
    )
}

pub fn lights(scene: &Scene, is: fn(&Light) -> bool) -> Vec<(usize, String)> {
    let falls_on_any = scene.parts().any(|part| !part.material.unlit);
    named(&scene.lights, |light| &light.name, |light| falls_on_any && light.intensity > 0.0 && is(light))
}

pub fn actors(scene: &Scene, is: impl Fn(&crate::scene::Actor) -> bool) -> Vec<(usize, String)> {
    named(&scene.actors, |actor| &actor.name, |actor| is(actor) && !scene.tolerances.ignores(&actor.name))
}

/// The entities that have such a material. A script has its own say over colours, and is left out.
pub fn with_material(scene: &Scene, is: fn(&Material) -> bool) -> Vec<(usize, String)> {
    actors(scene, |actor| {
        let mut parts = scene.nodes[actor.nodes.clone()].iter().flat_map(|node| node.parts_at(0));
        parts.any(|part| part.material.script.is_none() && is(&part.material))
    })
}

/// Of one entity, or of all.
pub fn parts(scene: &mut Scene, actor: Option<usize>) -> impl Iterator<Item = &mut Part> {
    let nodes = actor.map_or(0..scene.nodes.len(), |actor| scene.actors[actor].nodes.clone());
    scene.nodes[nodes].iter_mut().flat_map(|node| &mut node.outfits).flat_map(|(_, parts)| parts)
}

pub fn materials(scene: &mut Scene, actor: Option<usize>) -> impl Iterator<Item = &mut Material> {
    parts(scene, actor).map(|part| Arc::make_mut(&mut part.material))
}

pub fn surfaces(body: &mut Body) -> impl Iterator<Item = &mut Surface> {
    body.colliders
        .iter_mut()
        .filter_map(|collider| if let Presence::Solid(surface) = &mut collider.presence { Some(surface) } else { None })
}

pub fn has_surface(body: &Body, is: fn(Surface) -> bool) -> bool {
    body.colliders.iter().any(|collider| matches!(collider.presence, Presence::Solid(surface) if is(surface)))
}

pub fn layers(scene: &mut Scene, actor: usize) -> impl Iterator<Item = &mut Layer> {
    scene.actors[actor].cues.iter_mut().flat_map(|cue| &mut cue.layers)
}
