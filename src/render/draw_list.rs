//! Everything that one frame shows, in the order in which it is drawn. Needs no GPU.

use std::borrow::Cow;
use std::sync::Arc;

use super::view::View;
use crate::hash::Hash;
use crate::math::{Affine, Bounds, Pose, Vec3};
use crate::scene::{Camera, Light, Node, Part, Scene};

pub struct DrawList<'a> {
    pub(super) camera: &'a Camera,
    pub(super) view: View,
    pub(super) background: Vec3,
    pub(super) ambient: Vec3,
    pub(super) lights: &'a [Light],
    /// A draw's object ID is its index here, plus one.
    pub(super) draws: Vec<Draw<'a>>,
}

pub(super) struct Draw<'a> {
    pub node: &'a Node,
    /// That of a rope or cloth is made anew for each frame.
    pub part: Cow<'a, Part>,
    pub to_world: Affine,
}

impl<'a> DrawList<'a> {
    pub fn new(scene: &'a Scene, camera: &'a Camera, poses: &[Pose]) -> Self {
        let placed = scene.pose(poses);
        let draws = scene.nodes.iter().zip(&placed).enumerate().flat_map(|(index, (node, &to_world))| {
            let flexible = scene.flexibles.binary_search_by_key(&index, |flexible| flexible.node.0).ok();
            let posed = move |part: &'a Part| match flexible.map(|flexible| scene.flexibles[flexible].mesh(poses)) {
                Some(mesh) => Cow::Owned(Part { mesh: Arc::new(mesh), ..part.clone() }),
                None => Cow::Borrowed(part),
            };
            let parts = node.parts.iter().filter(|part| !part.mesh.triangles().is_empty());
            parts.map(move |part| Draw { node, part: posed(part), to_world })
        });
        let draws: Vec<Draw> = draws.collect();
        let corners = draws.iter().flat_map(|draw| {
            let local = draw.part.mesh.bounds().into_iter().flat_map(|bounds| bounds.corners());
            local.map(|corner| draw.to_world.transform_point3(corner))
        });
        let view = View::new(camera, &placed, || Bounds::around(corners));
        Self { camera, view, background: scene.background, ambient: scene.ambient, lights: &scene.lights, draws }
    }

    /// The meshes that no other frame will want.
    pub(super) fn passing_meshes(&self) -> impl Iterator<Item = Hash> {
        self.draws.iter().filter(|draw| matches!(draw.part, Cow::Owned(_))).map(|draw| draw.part.mesh.hash())
    }
}
