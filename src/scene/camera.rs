//! Cameras, and the steps at which they take a frame.

use super::NodeId;
use crate::math::{Affine, Mat3, Vec3};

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
    /// It multiplies all light, before the tone mapping.
    pub exposure: f32,
    pub tone_mapping: ToneMapping,
    /// Sorted, without repeats.
    pub debug: Vec<DebugView>,
    /// Ascending, without repeats.
    pub frames: Vec<u32>,
}

/// How a camera shows light that is brighter than white.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum ToneMapping {
    /// Each channel is clipped.
    #[default]
    None,
    /// Khronos PBR Neutral.
    Neutral,
}

#[derive(Clone, Copy, Debug)]
pub enum Aim {
    Placed {
        position: Vec3,
        look_at: Vec3,
        carriage: Carriage,
    },
    /// It shows one actor, and nothing else.
    Picture {
        actor: usize,
        framing: Framing,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Framing {
    /// It takes in all that is drawn, from this side of the world. A picture transform acts about the centre of that.
    Whole(Front),
    /// It has a place in a node's space. A picture transform acts in that space.
    Fixed { node: NodeId, position: Vec3, look_at: Vec3 },
}

impl Framing {
    /// What a picture transform does to the world. `centre` is that of all that is drawn.
    pub fn in_world(self, transform: Affine, placed: &[Affine], centre: Vec3) -> Affine {
        match self {
            Self::Whole(front) => {
                Affine::from_translation(centre) * front.as_seen(transform) * Affine::from_translation(-centre)
            }
            Self::Fixed { node, .. } => placed[node.0] * transform * placed[node.0].inverse(),
        }
    }
}

/// The side of a model that its engine shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Front {
    #[default]
    PlusZ,
    PlusX,
}

impl Front {
    /// The model's axes that are right, up and towards the viewer.
    pub fn axes(self) -> Mat3 {
        match self {
            Self::PlusZ => Mat3::IDENTITY,
            Self::PlusX => Mat3::from_cols(-Vec3::Z, Vec3::Y, Vec3::X),
        }
    }

    /// In the model's axes, what a transform does to right, up and towards the viewer.
    pub fn as_seen(self, transform: Affine) -> Affine {
        self.within(self.axes(), transform)
    }

    /// In the model's axes, a matrix that acts in the frame of the screen: x right, y down and z towards the viewer.
    /// For the usual front, it acts in the model's own axes.
    pub fn as_on_screen(self, matrix: Affine) -> Affine {
        self.within(self.axes() * Mat3::from_diagonal(Vec3::new(1.0, -1.0, 1.0)), matrix)
    }

    fn within(self, axes: Mat3, transform: Affine) -> Affine {
        match self {
            Self::PlusZ => transform,
            Self::PlusX => Affine::from_mat3(axes) * transform * Affine::from_mat3(axes.transpose()),
        }
    }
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
