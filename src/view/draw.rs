//! One mesh of a view, with its material and its place.

use std::sync::Arc;

use crate::math::{Affine, Vec3};
use crate::scene::{Material, Mesh, RestMesh};

/// One mesh of a view, with its material and its place.
#[non_exhaustive]
pub struct Draw<'a> {
    /// Whose it is.
    pub entity: &'a str,
    /// The node of that entity's model.
    pub node: &'a str,
    /// As it is posed in this frame.
    pub mesh: Arc<Mesh>,
    /// Many draws may share it.
    pub material: Arc<Material>,
    /// Where it is lit.
    pub to_world: Affine,
    /// Where it is drawn, if a draw transform makes that somewhere else.
    pub to_drawn: Option<Affine>,
    /// What its entity says. Glass, and a material that blends, cast none in the built-in renderer.
    pub casts_shadow: bool,
    pub(crate) origin: Origin,
    /// What made its mesh, if a skin or morph targets did.
    pub(crate) deformation: Option<Deformation<'a>>,
}

pub struct Deformation<'a> {
    pub rest_mesh: &'a Arc<RestMesh>,
    pub weights: Vec<f32>,
    pub joints: Vec<Affine>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Origin {
    /// Its mesh is one that the scene keeps.
    Scene,
    /// Its mesh was made for this frame.
    Frame,
    /// Lines of a debug view, which lie over everything.
    Overlay,
}

impl Draw<'_> {
    /// From its mesh's space to where it is drawn.
    pub fn drawn(&self) -> &Affine {
        self.to_drawn.as_ref().unwrap_or(&self.to_world)
    }

    pub(crate) fn corners(&self) -> impl Iterator<Item = Vec3> {
        let local = self.mesh.bounds().into_iter().flat_map(|bounds| bounds.corners());
        local.map(|corner| self.drawn().transform_point3(corner))
    }

    /// The centre and radius of a sphere around it, in its present pose.
    pub(crate) fn sphere(&self) -> (Vec3, f32) {
        let centre = self.drawn().transform_point3(self.mesh.bounds().map_or(Vec3::ZERO, |bounds| bounds.centre()));
        (centre, self.corners().map(|corner| corner.distance(centre)).fold(0.0, f32::max))
    }
}
