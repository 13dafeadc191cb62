//! A picture, with everything needed to say why it changed.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::adapter::Adapter;
use super::timings::HotPath;
use super::work::Count;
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

/// What a renderer has drawn.
#[derive(Clone, Debug)]
pub struct Frame {
    pub(crate) image: Image,
    pub(crate) objects: ObjectIds,
    pub(crate) work: Vec<(Count, u64)>,
    pub(crate) times: Vec<(HotPath, Duration)>,
    /// `None` for a frame that another program wrote.
    pub(crate) adapter: Option<Adapter>,
}

impl Frame {
    /// A picture of 8-bit sRGB pixels, as RGBA in rows from the top. Alpha is ignored.
    pub fn new([width, height]: [u32; 2], mut pixels: Vec<[u8; 4]>) -> Self {
        // Goldens and verdicts know only of colour.
        for pixel in &mut pixels {
            pixel[3] = u8::MAX;
        }
        let image = Image { width, height, pixels };
        Self { image, objects: ObjectIds(Vec::new()), work: Vec::new(), times: Vec::new(), adapter: None }
    }

    /// For each pixel, which of the view's draws it shows, counted from 1; 0 is the background.
    ///
    /// With these, a difference is blamed on the entities under it, and each entity's own `tolerance` applies.
    pub fn with_object_ids(mut self, ids: Vec<u32>) -> Self {
        self.objects = ObjectIds(ids);
        self
    }

    /// An exact amount of the frame's work, which a `budget` can limit. Amounts of one count add up, and only
    /// the counts of a frame are taken.
    pub fn with_count(mut self, count: Count, amount: u64) -> Self {
        if count.is_of_frames() {
            count.add_to(&mut self.work, amount);
        }
        self
    }

    /// What one stage took. Give them in order, each before its parts. Without any, all counts as [`HotPath::Draw`].
    pub fn with_time(mut self, stage: HotPath, time: Duration) -> Self {
        self.times.push((stage, time));
        self
    }
}

/// For each pixel, which mesh of the draw list it shows, counted from 1; 0 is the background.
#[derive(Clone, Debug, PartialEq)]
pub struct ObjectIds(pub Vec<u32>);

impl ObjectIds {
    /// A renderer need not give any.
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
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
