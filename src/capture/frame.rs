//! A picture, with everything needed to say why it changed.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Serialize};

use super::Count;
use crate::math::Pose;
use crate::raster::Image;

/// Ordered by step, then camera: the order in which frames are taken.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct FrameId {
    pub step: u32,
    pub camera: String,
}

impl FrameId {
    /// An ID is a file's name, and some file system forbids each of these.
    pub const NOT_IN_CAMERA: [char; 9] = ['/', '\\', ':', '*', '?', '"', '<', '>', '|'];

    /// The inverse of `to_string`.
    pub fn parse(text: &str) -> Option<Self> {
        let (camera, step) = text.rsplit_once('-')?;
        let id = Self { step: step.parse().ok()?, camera: camera.to_owned() };
        (id.to_string() == text && !camera.contains(Self::NOT_IN_CAMERA)).then_some(id)
    }
}

impl fmt::Display for FrameId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}-{:04}", self.camera, self.step)
    }
}

#[derive(Clone, Debug)]
pub struct Frame {
    pub image: Image,
    pub objects: ObjectIds,
    /// Empty for another engine's.
    pub work: Vec<(Count, u64)>,
}

/// For each pixel, which mesh of the draw list it shows, counted from 1; 0 is the background.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectIds(pub Vec<u32>);

impl ObjectIds {
    /// Another engine's frame has none.
    pub fn are_known(&self) -> bool {
        !self.0.is_empty()
    }
}

/// What goes into a frame. It is known without drawing anything.
#[derive(Clone, Debug, PartialEq)]
pub struct Shot {
    /// Of the moving bodies, in name order.
    pub poses: Vec<(String, Pose)>,
    /// Likewise, of what clips, poses and attachments move.
    pub tracks: Vec<(String, Pose)>,
    pub draw_list: Vec<DrawItem>,
}

/// One thing that the renderer was told, in words. Properties are text so that a verdict can quote
/// them, and so that a renderer can gain new ones without a new golden format.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DrawItem {
    pub kind: ItemKind,
    /// Of the camera, light or entity.
    pub name: String,
    /// Tells an entity's meshes apart.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub part: String,
    #[serde(flatten)]
    pub properties: BTreeMap<String, String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ItemKind {
    Scene,
    Camera,
    Light,
    Sound,
    Mesh,
}
