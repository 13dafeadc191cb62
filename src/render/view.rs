//! A camera at one step, as a matrix. Depth runs from 1 at the near plane to 0 at infinity.

use crate::math::{Affine, Bounds, Mat4, Vec3, Vec4};
use crate::scene::{Camera, Projection};

pub struct View {
    pub position: Vec3,
    /// Unit length.
    pub forward: Vec3,
    pub size: [u32; 2],
    pub to_clip: Mat4,
    /// How deep an orthographic view must be to hold the scene. A perspective view has no end.
    pub depth_m: Option<f32>,
}

impl View {
    /// `placed` has every node's transform, and `bounds` gives a box around all that is drawn.
    pub fn new(camera: &Camera, placed: &[Affine], bounds: impl FnOnce() -> Option<Bounds>) -> Self {
        let moved = camera.follow.map_or(Vec3::ZERO, |(node, start)| Vec3::from(placed[node.0].translation) - start);
        let position = camera.position + moved;
        let forward = (camera.look_at - camera.position).normalize();
        // Straight down or up, Y cannot be up in the image. +X stays on the right.
        let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
        let along = |axis: Vec3| axis.extend(-axis.dot(position));
        let (x, y, depth) = (along(right), along(right.cross(forward)), along(forward));
        let aspect = camera.size[0] as f32 / camera.size[1] as f32;

        let (half_height, z, w, depth_m) = match camera.projection {
            Projection::Perspective { vertical_fov_deg } => {
                (libm::tanf(vertical_fov_deg.to_radians() / 2.0), Vec4::W * camera.near_m, depth, None)
            }
            Projection::Orthographic { height_m } => {
                let corners = bounds().into_iter().flat_map(|bounds| bounds.corners());
                let far = 2.0 * corners.map(|corner| corner.distance(position)).fold(camera.near_m, f32::max);
                (height_m / 2.0, (Vec4::W * far - depth) / (far - camera.near_m), Vec4::W, Some(far))
            }
        };
        let to_clip = Mat4::from_cols(x / (half_height * aspect), y / half_height, z, w).transpose();
        Self { position, forward, size: camera.size, to_clip, depth_m }
    }
}
