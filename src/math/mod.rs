//! Vectors, poses, bounds and colour, computed the same way on every machine.
//! Knows nothing else. The vector types are rapier's own, built on `libm` and without SIMD.

mod bounds;
pub mod color;
mod islands;
pub mod lanes;
pub mod plan;
mod trs;

pub use self::islands::Islands;
pub use bounds::Bounds;
pub use glamx::{Affine3A as Affine, DVec2, DVec3, DVec4, Mat3, Mat4, Pose3 as Pose, Quat, Vec2, Vec3, Vec4};
pub use trs::{Trs, compose, slerp};

/// The rotation that turns about the fixed X, then Y, then Z axis.
pub fn rotation_from_degrees(angles: Vec3) -> Quat {
    Quat::from_rotation_z(angles.z.to_radians())
        * Quat::from_rotation_y(angles.y.to_radians())
        * Quat::from_rotation_x(angles.x.to_radians())
}

/// Loosely enough for a program that prints three decimals.
pub fn is_unit(rotation: Quat) -> bool {
    (rotation.length() - 1.0).abs() <= 0.01
}

pub fn affine_of(pose: &Pose) -> Affine {
    Affine::from_rotation_translation(pose.rotation, pose.translation)
}

/// The matrix that carries normals through `transform`, up to a positive factor.
///
/// This is the inverse transpose without its division, so a flattened transform has one too.
pub fn normal_matrix(transform: &Affine) -> Mat3 {
    let m = Mat3::from(transform.matrix3);
    let (x, y, z) = (m.x_axis, m.y_axis, m.z_axis);
    let cofactors = Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
    let largest = cofactors.to_cols_array().into_iter().fold(f32::MIN_POSITIVE, |a, b| a.max(b.abs()));
    cofactors * (if is_mirrored(transform) { -1.0 } else { 1.0 } / largest)
}

/// The lengths of its axes.
pub fn scale_of(transform: &Affine) -> Vec3 {
    let axes = transform.matrix3;
    Vec3::new(axes.x_axis.length(), axes.y_axis.length(), axes.z_axis.length())
}

pub fn is_mirrored(transform: &Affine) -> bool {
    transform.matrix3.determinant() < 0.0
}

/// A triangle of a mesh that is put under a transform, with the same side still outwards.
pub fn wound<T>([a, b, c]: [T; 3], is_mirrored: bool) -> [T; 3] {
    if is_mirrored { [a, c, b] } else { [a, b, c] }
}

/// Equal for equal vectors, so that they can be sorted and welded. Adding zero turns -0 into 0.
pub fn bits_of(vector: Vec3) -> [u32; 3] {
    vector.to_array().map(|number| (number + 0.0).to_bits())
}

/// Whether a rotation is about anything but Y, by more than rounding.
pub fn leans(rotation: Quat) -> bool {
    (rotation * Vec3::Y).distance(Vec3::Y) > 1e-4
}

/// Where a rotation takes +Z, as an angle to the left of the world's +Z.
pub fn heading_rad(rotation: Quat) -> f32 {
    let forward = rotation * Vec3::Z;
    libm::atan2f(forward.x, forward.z)
}

/// A rotation's axis times its angle in radians, the short way round.
pub fn rotation_vector(rotation: Quat) -> Vec3 {
    let half_sine = rotation.xyz() * rotation.w.signum();
    half_sine.normalize_or_zero() * 2.0 * libm::atan2f(half_sine.length(), rotation.w.abs())
}

/// A long line from the first point to another, and the normal of a wide plane through that line.
/// The normal is zero if all lie on the line.
pub fn spread_of(points: &[Vec3]) -> [Vec3; 2] {
    let offsets = || points.iter().map(|&point| point - points[0]);
    let farthest = |by: &dyn Fn(Vec3) -> f32| offsets().max_by(|&a, &b| by(a).total_cmp(&by(b))).unwrap_or_default();
    let along = farthest(&Vec3::length);
    [along, along.cross(farthest(&|offset| offset.cross(along).length())).normalize_or_zero()]
}

/// Unlike the arc cosine of a dot product, this is exact for small angles too.
pub fn angle_between_rad(a: Vec3, b: Vec3) -> f32 {
    libm::atan2f(a.cross(b).length(), a.dot(b))
}

/// How far apart two poses are.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Gap {
    pub distance_m: f64,
    pub angle_deg: f64,
}

impl Gap {
    /// Works in `f64`, where one bit of an `f32` quaternion is still a measurable angle.
    pub fn between(a: &Pose, b: &Pose) -> Self {
        let turn = a.rotation.as_dquat().conjugate() * b.rotation.as_dquat();
        Self {
            distance_m: a.translation.as_dvec3().distance(b.translation.as_dvec3()),
            angle_deg: (2.0 * libm::atan2(turn.xyz().length(), turn.w.abs())).to_degrees(),
        }
    }
}

/// The shortest turn from one rotation to another, in the frame that they turn: its axis times its radians.
pub fn turn_between(from: Quat, to: Quat) -> Vec3 {
    let turn = from.as_dquat().conjugate() * to.as_dquat();
    let angle = 2.0 * libm::atan2(turn.xyz().length(), turn.w.abs());
    (turn.xyz().normalize_or_zero() * angle.copysign(turn.w)).as_vec3()
}

/// A pose as `x, y, z, qx, qy, qz, qw`, the order of every file that holds one.
pub fn pose_to_array(pose: &Pose) -> [f32; 7] {
    let (p, q) = (pose.translation, pose.rotation);
    [p.x, p.y, p.z, q.x, q.y, q.z, q.w]
}

pub fn pose_from_array([x, y, z, qx, qy, qz, qw]: [f32; 7]) -> Pose {
    Pose::from_parts(Vec3::new(x, y, z), Quat::from_xyzw(qx, qy, qz, qw))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rotation_turns_about_x_first() {
        // X takes +Y to +Z, then Y takes +Z to +X. The other order would end on +Z.
        let turned = rotation_from_degrees(Vec3::new(90.0, 90.0, 0.0)) * Vec3::Y;
        assert!(turned.abs_diff_eq(Vec3::X, 1e-6), "{turned}");
    }

    #[test]
    fn normals_stay_square_and_outward_under_uneven_and_mirrored_scale() {
        for scale in [Vec3::new(4.0, 1.0, 0.5), Vec3::new(-2.0, 1.0, 1.0), Vec3::splat(1e-6)] {
            let transform = Affine::from_scale(scale);
            let (normal, tangent) = (Vec3::new(1.0, 1.0, 0.0), Vec3::new(1.0, -1.0, 0.0));
            let carried = (normal_matrix(&transform) * normal).normalize();
            assert!(carried.dot(transform.transform_vector3(tangent).normalize()).abs() < 1e-6);
            assert!(carried.dot(transform.transform_vector3(normal)) > 0.0);
        }
    }

    #[test]
    fn a_gap_measures_a_thousandth_of_a_degree_and_ignores_the_quaternions_sign() {
        let at = |degrees: f32| Pose::from_rotation(Quat::from_rotation_y(degrees.to_radians()));
        assert!((Gap::between(&at(40.0), &at(40.001)).angle_deg - 0.001).abs() < 2e-5);
        assert_eq!(Gap::between(&at(40.0), &Pose::from_rotation(-at(40.0).rotation)).angle_deg, 0.0);
    }
}
