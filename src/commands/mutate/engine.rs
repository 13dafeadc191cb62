//! The mistakes of an engine that can be made by changing a whole scene. `physics` and `render` have the others.

use std::sync::Arc;

use super::edits::Shows::{Motion as Moves, Picture};
use super::edits::{Edit, edit, lights, materials, movers, parts, whole};
use crate::math::Vec3;
use crate::scene::{Clip, Filter, Influence, Interpolation, RestMesh, Sampler, Scene, Wrap};
use crate::world::Motion;

pub const FAULTS: &[Edit] = &[
    edit(
        ["gravity", "gravity is 0.1% stronger"],
        Moves("a body that falls"),
        |scene| {
            whole(
                scene.world.gravity_m_per_s2 != Vec3::ZERO
                    && movers(scene).any(|body| !matches!(body.motion, Motion::Kinematic)),
            )
        },
        |scene, _| scene.world.gravity_m_per_s2 *= 1.001,
    ),
    edit(
        ["time-step", "a step is 0.1% shorter"],
        Moves("something that moves"),
        |scene| whole(scene.world.steps > 0 && movers(scene).count() + scene.tracks.len() > 0),
        |scene, _| scene.world.steps_per_s *= 1.001,
    ),
    edit(
        ["jointed-bodies-collide", "jointed bodies collide with each other"],
        Moves("two jointed bodies that overlap"),
        |scene| whole(scene.world.joints.iter().any(|joint| joint.to.is_some() && !joint.collide)),
        |scene, _| scene.world.joints.iter_mut().for_each(|joint| joint.collide = true),
    ),
    edit(
        ["no-step-up", "characters cannot climb steps"],
        Moves("a character on stairs"),
        |scene| whole(scene.world.characters.iter().any(|character| character.step_height_m > 0.0)),
        |scene, _| scene.world.characters.iter_mut().for_each(|character| character.step_height_m = 0.0),
    ),
    edit(
        ["keys-not-blended", "clips jump from key to key"],
        Moves("a clip that plays between its keys"),
        |scene| {
            whole(clips(scene).any(|clip| clip.curves.iter().any(|curve| curve.interpolation == Interpolation::Linear)))
        },
        |scene, _| {
            for layer in scene.actors.iter_mut().flat_map(|actor| &mut actor.cues).flat_map(|cue| &mut cue.layers) {
                let linear = Arc::make_mut(&mut layer.clip)
                    .curves
                    .iter_mut()
                    .filter(|curve| curve.interpolation == Interpolation::Linear);
                linear.for_each(|curve| curve.interpolation = Interpolation::Step);
            }
        },
    ),
    edit(
        ["no-fades", "one clip gives way to the next at once"],
        Moves("a fade between two clips"),
        |scene| whole(scene.actors.iter().flat_map(|actor| &actor.cues).any(|cue| cue.fade_steps > 1)),
        |scene, _| scene.actors.iter_mut().flat_map(|actor| &mut actor.cues).for_each(|cue| cue.fade_steps = 0),
    ),
    edit(
        ["skin-weight-dropped", "each vertex loses the weakest of its bones"],
        Picture("a skin that bends"),
        |scene| {
            whole(deforms(scene, |own| {
                own.influences.iter().flatten().any(|four| four.iter().filter(|by| by.weight > 0.0).count() > 1)
            }))
        },
        |scene, _| rest_meshes(scene).flat_map(|own| own.influences.first_mut()).flatten().for_each(drop_weakest),
    ),
    edit(
        ["morphs-weak", "morph targets go only 90% of the way"],
        Picture("a morph target at work"),
        |scene| whole(deforms(scene, |own| !own.morphs.is_empty())),
        |scene, _| {
            rest_meshes(scene)
                .flat_map(|own| &mut own.morphs)
                .flat_map(|morph| &mut morph.positions)
                .for_each(|by| *by *= 0.9)
        },
    ),
    edit(
        ["no-mipmaps", "textures have no mipmaps"],
        Picture("a texture from afar"),
        |scene| whole(samples(scene, |sampler| sampler.mipmaps.is_some())),
        |scene, _| samplers(scene).for_each(|sampler| sampler.mipmaps = None),
    ),
    edit(
        ["no-filtering", "textures are not filtered when they are enlarged"],
        Picture("a texture from close by"),
        |scene| whole(samples(scene, |sampler| sampler.magnify == Filter::Linear)),
        |scene, _| samplers(scene).for_each(|sampler| sampler.magnify = Filter::Nearest),
    ),
    edit(
        ["no-repeat", "textures are clamped, and do not repeat"],
        Picture("a texture that repeats"),
        |scene| whole(samples(scene, |sampler| sampler.wrap != [Wrap::Clamp; 2])),
        |scene, _| samplers(scene).for_each(|sampler| sampler.wrap = [Wrap::Clamp; 2]),
    ),
    edit(
        ["no-multisampling", "edges are never smoothed"],
        Picture("an edge, with `samples: 4`"),
        |scene| whole(scene.cameras.iter().any(|camera| camera.samples > 1)),
        |scene, _| scene.cameras.iter_mut().for_each(|camera| camera.samples = 1),
    ),
    edit(
        ["last-light-lost", "the last light is left out"],
        Picture("what it lights"),
        |scene| whole(lights(scene, |_| true).len() > 1),
        |scene, _| {
            scene.lights.pop();
        },
    ),
];

fn clips(scene: &Scene) -> impl Iterator<Item = &Clip> {
    scene.actors.iter().flat_map(|actor| &actor.cues).flat_map(|cue| &cue.layers).map(|layer| &*layer.clip)
}

fn deforms(scene: &Scene, is: fn(&RestMesh) -> bool) -> bool {
    let nodes =
        scene.actors.iter().filter(|actor| actor.is_animated()).flat_map(|actor| &scene.nodes[actor.nodes.clone()]);
    nodes.flat_map(|node| node.parts_at(0)).any(|part| part.rest_mesh.as_deref().is_some_and(is))
}

fn rest_meshes(scene: &mut Scene) -> impl Iterator<Item = &mut RestMesh> {
    parts(scene, None).filter_map(|part| part.rest_mesh.as_mut()).map(Arc::make_mut)
}

/// The others share its weight.
fn drop_weakest(four: &mut [Influence; 4]) {
    let total: f32 = four.iter().map(|by| by.weight).sum();
    let weakest =
        four.iter_mut().filter(|by| by.weight > 0.0 && by.weight < total).min_by(|a, b| a.weight.total_cmp(&b.weight));
    let lost = weakest.map_or(0.0, |by| std::mem::take(&mut by.weight));
    four.iter_mut().filter(|_| lost > 0.0).for_each(|by| by.weight *= total / (total - lost));
}

fn samples(scene: &Scene, is: fn(Sampler) -> bool) -> bool {
    scene.parts().flat_map(|part| part.material.textures.iter().flatten()).any(|used| is(used.sampler))
}

fn samplers(scene: &mut Scene) -> impl Iterator<Item = &mut Sampler> {
    materials(scene, None).flat_map(|own| own.textures.iter_mut().flatten()).map(|used| &mut used.sampler)
}
