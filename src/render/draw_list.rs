//! Everything that one frame shows, in the order in which it is drawn. Needs no GPU.

use super::view::View;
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
    pub part: &'a Part,
    pub to_world: Affine,
}

impl<'a> DrawList<'a> {
    pub fn new(scene: &'a Scene, camera: &'a Camera, poses: &[Pose]) -> Self {
        let placed = scene.pose(poses);
        let draws = scene.nodes.iter().zip(&placed).flat_map(|(node, &to_world)| {
            let parts = node.parts.iter().filter(|part| !part.mesh.triangles().is_empty());
            parts.map(move |part| Draw { node, part, to_world })
        });
        let draws: Vec<Draw> = draws.collect();
        let corners = draws.iter().flat_map(|draw| {
            let local = draw.part.mesh.bounds().into_iter().flat_map(|bounds| bounds.corners());
            local.map(|corner| draw.to_world.transform_point3(corner))
        });
        let view = View::new(camera, &placed, || Bounds::around(corners));
        Self { camera, view, background: scene.background, ambient: scene.ambient, lights: &scene.lights, draws }
    }
}
