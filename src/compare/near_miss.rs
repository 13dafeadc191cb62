//! Differences that pass, but are worth a word.

use super::pixels::Measured;
use super::trajectory::Deviation;
use crate::capture::FrameId;

/// A pass that uses more of its tolerance than this says so.
const NOTABLE_SHARE: f64 = 0.5;

/// What passes, but with under half of its tolerance to spare.
#[derive(Debug, PartialEq)]
pub enum NearMiss {
    Pose(Deviation),
    Pixel(FrameId, Measured),
    Mean(FrameId, Measured),
}

impl NearMiss {
    pub fn share(&self) -> f64 {
        match self {
            Self::Pose(deviation) => deviation.share(),
            Self::Pixel(_, measured) | Self::Mean(_, measured) => measured.share(),
        }
    }

    /// Keeps the nearest of each kind.
    pub fn note(self, among: &mut Vec<Self>) {
        if self.share() <= NOTABLE_SHARE || self.share() > 1.0 {
            return;
        }
        let same_kind = among.iter().position(|other| std::mem::discriminant(other) == std::mem::discriminant(&self));
        match same_kind {
            Some(same_kind) if self.share() > among[same_kind].share() => among[same_kind] = self,
            Some(_) => {}
            None => among.push(self),
        }
    }
}
