//! Everything that one frame shows, posed and placed. Needs no GPU.

use std::sync::Arc;
use std::time::Duration;

use super::debug;
use super::display::Display;
use super::draw::{Deformation, Draw, Origin};
use super::frustum::{Frustum, Viewpoint};
use super::stage::Stage;
use crate::capture::timed;
use crate::hash::Hash;
use crate::math::{Affine, Bounds, Mat4, Pose, Vec3};
use crate::parallel;
use crate::scene::{Aim, Camera, Environment, Light, Purpose, Scene, Texture, ToneMapping, attachment_order};

/// Everything that one frame shows, posed and placed. Colours are linear light.
pub struct View<'a> {
    pub(crate) camera: &'a Camera,
    pub(crate) frustum: Frustum,
    pub(crate) background: Vec3,
    pub(crate) ambient: Vec3,
    pub(crate) environment: Option<&'a Environment>,
    pub(crate) light_maps: &'a [Option<Arc<Texture>>; 2],
    step: u32,
    pub(crate) time_s: f64,
    /// In world space.
    pub(crate) lights: Vec<Light>,
    /// A draw's object ID is its index here, plus one.
    pub(crate) draws: Vec<Draw<'a>>,
    /// Each with its name, what it would play, and where it is.
    pub(crate) sounds: Vec<(&'a str, &'a str, Vec3)>,
    /// What its deformations took.
    pub(crate) skinning_time: Duration,
}

impl<'a> View<'a> {
    pub(crate) fn new(scene: &'a Scene, camera: &'a Camera, step: u32, bodies: &[Pose], tracks: &[Pose]) -> Self {
        Self::without(&[], scene, camera, step, [bodies, tracks])
    }

    /// It shows no entity that is carried by one of the bodies which are `gone`.
    pub(crate) fn without(
        gone: &[usize],
        scene: &'a Scene,
        camera: &'a Camera,
        step: u32,
        [bodies, tracks]: [&[Pose]; 2],
    ) -> Self {
        let pictured = if let Aim::Picture { actor, .. } = camera.aim { Some(actor) } else { None };
        let posed =
            scene.pose(step, bodies, tracks, if pictured.is_some() { Purpose::Plain } else { Purpose::Drawing });
        let mut shown: Vec<usize> =
            pictured.map_or_else(|| (0..scene.actors.len()).collect(), |actor| actors_in_picture(scene, actor, step));
        if !gone.is_empty() {
            shown.retain(|&actor| scene.carrier_of(actor).is_none_or(|body| gone.binary_search(&body.0).is_err()));
        }
        // A picture looks the same way wherever it stands, which is all that the actors need to know.
        let mut viewpoint = Viewpoint::new(camera, &posed.placed, None);
        let displays = Display::all(scene, step, &posed.placed, &viewpoint, pictured.is_some());
        let stage =
            Stage { scene, step, bodies, posed: &posed, shown: &shown, displays, in_picture: pictured.is_some() };
        let mut draws: Vec<Draw> = shown.iter().flat_map(|&actor| stage.draws_of(actor, &viewpoint)).collect();
        let skinning_time = deform(&mut draws);
        // A scale of 0 is how a clip hides something.
        draws.retain(|draw| draw.mesh.bounds().is_some() && draw.corners().all(Vec3::is_finite));
        if let Aim::Picture { actor, framing } = camera.aim {
            let points = draws
                .iter()
                .flat_map(|draw| draw.mesh.positions().iter().map(|&at| draw.to_world.transform_point3(at)));
            viewpoint = Viewpoint::new(camera, &posed.placed, Bounds::around(points));
            if let Some(transform) = scene.actors[actor].picture_transform {
                let in_world = framing.in_world(transform, &posed.placed, viewpoint.look_at);
                draws.iter_mut().for_each(|draw| draw.to_world = in_world * draw.to_world);
            }
        }
        let overlays: Vec<Draw> =
            camera.debug.iter().filter_map(|&view| debug::overlay(view, &stage, &draws)).collect();
        draws.extend(overlays);

        let sounds = scene.actors.iter().filter_map(|actor| {
            Some((&*actor.name, actor.sound.as_deref()?, posed.placed[actor.nodes.start].translation.into()))
        });
        let frustum = Frustum::new(camera, viewpoint, || Bounds::around(draws.iter().flat_map(Draw::corners)));
        draws.iter_mut().for_each(|draw| super::ribbons::widen(draw, &frustum));
        draws.retain(|draw| draw.mesh.bounds().is_some());
        Self {
            camera,
            frustum,
            background: scene.background,
            ambient: scene.ambient,
            environment: scene.environment.as_ref(),
            light_maps: &scene.light_maps,
            step,
            time_s: f64::from(step) / f64::from(scene.world.steps_per_s),
            lights: scene.lights.iter().map(|light| light.placed(&posed.placed)).collect(),
            sounds: sounds.collect(),
            draws,
            skinning_time,
        }
    }

    /// The name of the camera that takes it.
    pub fn camera_name(&self) -> &str {
        &self.camera.name
    }

    /// How many steps have been taken.
    pub fn step(&self) -> u32 {
        self.step
    }

    /// Of its frame, in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.camera.size
    }

    /// How many samples each pixel is to have.
    pub fn samples(&self) -> u32 {
        self.camera.samples
    }

    /// Since step 0.
    pub fn time_s(&self) -> f64 {
        self.time_s
    }

    /// Where its camera is.
    pub fn eye(&self) -> Vec3 {
        self.frustum.viewpoint.position
    }

    /// From world space to clip space, in which X is to the right and Y up, and depth runs from 1 at the near plane to
    /// 0 far away.
    pub fn world_to_clip(&self) -> Mat4 {
        self.frustum.to_clip
    }

    /// The colour where nothing is drawn.
    pub fn background(&self) -> Vec3 {
        self.background
    }

    /// The light that falls on everything alike.
    pub fn ambient(&self) -> Vec3 {
        self.ambient
    }

    /// The light that comes from all round, if there is any.
    pub fn environment(&self) -> Option<&Environment> {
        self.environment
    }

    /// It multiplies all light, before the tone mapping.
    pub fn exposure(&self) -> f32 {
        self.camera.exposure
    }

    /// How light that is brighter than white is to be shown.
    pub fn tone_mapping(&self) -> ToneMapping {
        self.camera.tone_mapping
    }

    /// In world space.
    pub fn lights(&self) -> &[Light] {
        &self.lights
    }

    /// They are neither culled nor sorted by depth. A draw's object ID is its index here, plus one.
    pub fn draws(&self) -> &[Draw<'a>] {
        &self.draws
    }

    /// Each with where its mesh is drawn.
    pub(crate) fn deformations(&self) -> impl Iterator<Item = (&Deformation<'a>, Affine)> {
        self.draws.iter().filter_map(|draw| Some((draw.deformation.as_ref()?, *draw.drawn())))
    }

    pub(crate) fn skinned_vertices(&self) -> u64 {
        self.deformations().map(|(own, _)| own.rest_mesh.vertices.positions.len() as u64).sum()
    }

    /// The meshes that no other frame will want.
    pub(crate) fn passing_meshes(&self) -> impl Iterator<Item = Hash> {
        self.draws.iter().filter(|draw| draw.origin != Origin::Scene).map(|draw| draw.mesh.hash())
    }
}

/// Gives each draw that has a deformation its mesh.
fn deform(draws: &mut [Draw]) -> Duration {
    let wanted: Vec<&Deformation> = draws.iter().filter_map(|draw| draw.deformation.as_ref()).collect();
    if wanted.is_empty() {
        return Duration::ZERO;
    }
    let pose = |own: &&Deformation| Arc::new(own.rest_mesh.posed(&own.weights, &own.joints));
    let (meshes, time) = timed(|| parallel::map(&wanted, |own| own.rest_mesh.vertices.positions.len(), pose));
    draws.iter_mut().filter(|draw| draw.deformation.is_some()).zip(meshes).for_each(|(draw, mesh)| draw.mesh = mesh);
    time
}

/// An actor, its children, and whatever is attached to any of them, in order.
fn actors_in_picture(scene: &Scene, actor: usize, step: u32) -> Vec<usize> {
    let (actors, mut is_carried) = (&scene.actors, vec![false; scene.nodes.len()]);
    actors[actor].family.iter().for_each(|&node| is_carried[node] = true);
    for other in attachment_order(actors, step).unwrap_or_default().into_iter().map(|index| &actors[index]) {
        if other.attachment_at(step).is_some_and(|on| is_carried[on.to.0]) {
            other.family.iter().for_each(|&node| is_carried[node] = true);
        }
    }
    (0..actors.len()).filter(|&other| is_carried[actors[other].nodes.start]).collect()
}
