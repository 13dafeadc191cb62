//! Cameras, and the steps at which they take a frame.

use super::NodeId;
use crate::math::Vec3;

#[derive(Debug)]
pub struct Camera {
    /// Safe as a part of a file name.
    pub name: String,
    pub aim: Aim,
    pub projection: Projection,
    /// `None` is the usual distance, or less for the picture of something tiny.
    pub near_m: Option<f32>,
    pub size: [u32; 2],
    /// 1 or 4.
    pub samples: u32,
    /// Sorted, without repeats.
    pub debug: Vec<DebugView>,
    /// Ascending, without repeats.
    pub frames: Vec<u32>,
}

#[derive(Clone, Copy, Debug)]
pub enum Aim {
    Placed {
        position: Vec3,
        look_at: Vec3,
        carriage: Carriage,
    },
    /// It frames one actor whole, and shows nothing else.
    Picture {
        actor: usize,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Carriage {
    Still,
    /// It copies a node's movement from where that is at step 0, without turning.
    Follows(NodeId, Vec3),
    /// Its position and target are in a node's space, and that node's Y is up.
    Rides(NodeId),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Projection {
    Perspective { vertical_fov_deg: f32 },
    Orthographic { height_m: f32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum DebugView {
    Colliders,
    Joints,
    Skeleton,
    Normals,
    ShadowVolumes,
    Overdraw,
    Obstacles,
}

impl DebugView {
    pub const ALL: [Self; 7] = [
        Self::Colliders,
        Self::Joints,
        Self::Skeleton,
        Self::Normals,
        Self::ShadowVolumes,
        Self::Overdraw,
        Self::Obstacles,
    ];
    pub const WORDS: [&str; 7] =
        ["colliders", "joints", "skeleton", "normals", "shadow_volumes", "overdraw", "obstacles"];

    pub fn word(self) -> &'static str {
        Self::WORDS[self as usize]
    }
}
