//! Transforms as the three parts that animation moves.

use super::{Affine, Pose, Quat, Vec3};

/// Scales, then turns, then moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trs {
    pub translation: Vec3,
    pub rotation: Quat,
    pub scale: Vec3,
}

impl Trs {
    pub const IDENTITY: Self = Self { translation: Vec3::ZERO, rotation: Quat::IDENTITY, scale: Vec3::ONE };

    /// Shear is lost, and so is the rotation of a flattened transform.
    pub fn of(transform: &Affine) -> Self {
        let axes = [transform.matrix3.x_axis, transform.matrix3.y_axis, transform.matrix3.z_axis].map(Vec3::from);
        let hand = Vec3::new(if super::is_mirrored(transform) { -1.0 } else { 1.0 }, 1.0, 1.0);
        let scale = Vec3::from_array(axes.map(Vec3::length)) * hand;
        let rotation =
            Quat::from_mat3(&super::Mat3::from_cols(axes[0] / scale.x, axes[1] / scale.y, axes[2] / scale.z));
        let rotation = Some(rotation.normalize()).filter(|rotation| rotation.is_finite()).unwrap_or_default();
        Self { translation: transform.translation.into(), rotation, scale }
    }

    pub fn affine(&self) -> Affine {
        Affine::from_scale_rotation_translation(self.scale, self.rotation, self.translation)
    }

    pub fn pose(&self) -> Pose {
        Pose::from_parts(self.translation, self.rotation)
    }
}

/// Along the shorter arc, at an even rate. glam's own has only an approximate arc cosine.
pub fn slerp(from: Quat, to: Quat, share: f32) -> Quat {
    let to = if from.dot(to) < 0.0 { -to } else { to };
    let angle = 2.0 * libm::atan2f((from - to).length(), (from + to).length());
    // They differ by a few roundings at most, and the sum below might have no length.
    if angle < 1e-6 {
        return from;
    }
    (from * libm::sinf(angle * (1.0 - share)) + to * libm::sinf(angle * share)).normalize()
}

/// Every node's transform to the root, from each one's parent and own transform. Parents come first.
pub fn compose(nodes: impl IntoIterator<Item = (Option<usize>, Affine)>) -> Vec<Affine> {
    let mut placed: Vec<Affine> = Vec::new();
    for (parent, local) in nodes {
        placed.push(parent.map_or(local, |parent| placed[parent] * local));
    }
    placed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slerp_turns_evenly_the_short_way() {
        let turn = |degrees: f32| Quat::from_rotation_z(degrees.to_radians());
        assert!(slerp(turn(0.0), turn(-170.0), 0.25).abs_diff_eq(turn(-42.5), 1e-6));
        assert!(slerp(turn(10.0), turn(350.0), 0.5).abs_diff_eq(turn(0.0), 1e-6));
    }

    #[test]
    fn a_mirrored_transform_comes_apart_and_together_again() {
        let whole =
            Trs { translation: Vec3::ONE, rotation: Quat::from_rotation_y(1.0), scale: Vec3::new(2.0, -3.0, 1.0) };
        assert!(Trs::of(&whole.affine()).affine().abs_diff_eq(whole.affine(), 1e-6));
    }
}
