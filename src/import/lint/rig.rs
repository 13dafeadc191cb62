//! Colliders and bodies.

use super::{Linter, Rule, point};
use crate::math::{Affine, Bounds, Vec3};
use crate::scene::{MarkerShape, RigKind};

/// Of a body's longest side. Nearer than this, a wrong centre hardly changes how it falls.
const NEAR_ENOUGH: f32 = 0.1;

impl Linter<'_> {
    pub(super) fn spheres(&mut self) {
        for sphere in self.model.rig.colliders.iter().filter(|collider| collider.shape == MarkerShape::Sphere) {
            let size = sphere.size(&self.to_file);
            let unevenness = |size: Vec3| size.max_element() / size.min_element();
            // The box around a coarse mesh of a sphere is a little uneven by itself.
            if sphere.is_egg(size) || unevenness(size).min(unevenness(size / sphere.extent)) > 1.01 {
                let cause = format!("the sphere `{}` measures {}", sphere.name, point(size));
                self.flag(Rule::NonUniformSphere, cause, "scale it evenly, or make it a capsule");
            }
        }
    }

    pub(super) fn rig(&mut self) {
        let (model, rig, placed) = (self.model, &self.model.rig, self.model.rest_pose());
        if rig.kind == RigKind::Normal {
            return self.centre(None, "the model", Vec3::ZERO);
        }
        let stray = rig.colliders.iter().filter(|collider| collider.body.is_none() && rig.kind != RigKind::Animated);
        for collider in stray {
            let owner = if rig.kind == RigKind::Skeletal { "bone" } else { "mesh" };
            let cause = format!("the collider `{}` belongs to no {owner}, so it is a part of no body", collider.name);
            self.flag(Rule::StrayCollider, cause, &format!("make it a child of its {owner}"));
        }
        if rig.kind == RigKind::Skeletal {
            return;
        }
        for (index, body) in rig.bodies.iter().enumerate() {
            let scale = model.nodes[body.node].rest.scale;
            if !scale.abs_diff_eq(Vec3::ONE, 1e-3) {
                let cause = format!("`{}` is a body, and has the scale {}", body.name, point(scale));
                self.flag(Rule::ScaledBody, cause, "apply the scale to its vertices, so that the node's is 1");
            }
            if rig.kind == RigKind::Jointed {
                self.centre(Some(index), &format!("`{}`", body.name), placed[body.node].translation.into());
            }
        }
    }

    fn centre(&mut self, body: Option<usize>, what: &str, origin: Vec3) {
        // Only HPL1's markers put a centre of mass at the origin.
        let own =
            self.model.rig.colliders.iter().filter(|own| own.body == body && own.name.trim_start().starts_with('_'));
        let corners = own.clone().flat_map(|collider| {
            let corners = Bounds { min: collider.extent / -2.0, max: collider.extent / 2.0 }.corners();
            corners.into_iter().map(|corner| collider.transform.transform_point3(corner))
        });
        let Some(bounds) = Bounds::around(corners) else { return };
        let weighed =
            own.map(|collider| (Vec3::from(collider.transform.translation), collider.volume_m3(&Affine::IDENTITY)));
        let (moment, volume) =
            weighed.fold((Vec3::ZERO, 0.0), |(moment, sum), (at, volume)| (moment + at * volume, sum + volume));
        let offset = moment / volume - origin;
        if offset.length() > NEAR_ENOUGH * bounds.size().max_element() {
            let cause = format!(
                "the colliders of {what} have their centre of mass {} from its origin",
                point(self.to_file.transform_vector3(offset))
            );
            self.flag(
                Rule::OffCentreMass,
                cause,
                "move its vertices and colliders back by that much, unless it is meant to be lopsided",
            );
        }
    }
}
