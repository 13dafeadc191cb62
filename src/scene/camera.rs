//! Cameras, and the steps at which they take a frame.

use super::NodeId;
use crate::math::Vec3;

#[derive(Debug)]
pub struct Camera {
    /// Safe as a part of a file name.
    pub name: String,
    pub position: Vec3,
    pub look_at: Vec3,
    /// A node whose movement the camera copies without turning, and where it is at step 0.
    pub follow: Option<(NodeId, Vec3)>,
    pub projection: Projection,
    pub near_m: f32,
    pub size: [u32; 2],
    /// Ascending, without repeats.
    pub frames: Vec<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    Perspective { vertical_fov_deg: f32 },
    Orthographic { height_m: f32 },
}
