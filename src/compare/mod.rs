//! Compares two captures, and says what differs first and who is to blame.
//! Pure: it knows nothing of files or the GPU. A difference is a result, not an error.

mod draw_list;
mod expectations;
mod frame;
mod pixels;
mod trajectory;

pub use draw_list::{Change, DrawChange};
pub use expectations::{ExpectationJudge, Observation, Unmet};
pub use frame::{FrameDifference, FrameFault, Picture};
pub use pixels::{PixelDifference, Region, THRESHOLDS, difference_image};
pub use trajectory::{Divergence, Sighting, TrajectoryDifference, TrajectoryJudge};

use crate::capture::owner_of;
use crate::hash::InputHashes;
use crate::math::{Gap, Pose};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tolerance {
    pub pose: Gap,
    /// For any channel of any pixel.
    pub pixel_levels: u8,
    /// For any channel of an object's mean colour.
    pub mean_levels: f64,
}

impl Default for Tolerance {
    fn default() -> Self {
        Self {
            pose: Gap { distance_m: 1e-4, angle_deg: 0.01 },
            // Shaders are compiled for the host CPU, which can move a channel by up to 3 levels.
            pixel_levels: 3,
            // That noise is scattered, so the mean still catches a small, even shift.
            mean_levels: 0.5,
        }
    }
}

impl Tolerance {
    /// How many times over the limit a gap is. NaN is infinitely many.
    fn multiple(&self, gap: Gap) -> f64 {
        let multiples = [gap.distance_m / self.pose.distance_m, gap.angle_deg / self.pose.angle_deg];
        multiples.into_iter().map(|m| if m.is_nan() { f64::INFINITY } else { m }).fold(0.0, f64::max)
    }

    /// The poses that a frame was drawn from, if these bodies are all still within tolerance of them.
    ///
    /// Drawing from those again keeps a change too small to fail from flipping the pixels at an edge.
    pub fn recorded_poses(&self, recorded: &[(String, Pose)], names: &[String], poses: &[Pose]) -> Option<Vec<Pose>> {
        let same_bodies = recorded.iter().map(|(name, _)| name).eq(names);
        let old = recorded.iter().map(|&(_, pose)| pose);
        let close = old.clone().zip(poses).all(|(old, new)| self.multiple(Gap::between(&old, new)) <= 1.0);
        (same_bodies && close).then(|| old.collect())
    }
}

/// Where in the pipeline two captures first part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Expect,
    Physics,
    /// Clips, poses and attachments.
    Pose,
    /// The renderer was told something else.
    Draw,
    /// It was told the same, and drew something else.
    Pixels,
}

/// Everything that is beyond tolerance, or not as expected.
#[derive(Debug, Default)]
pub struct Verdict {
    pub tolerance: Tolerance,
    pub unmet: Vec<Unmet>,
    pub trajectory: Option<TrajectoryDifference>,
    /// Of what clips, poses and attachments move.
    pub tracks: Option<TrajectoryDifference>,
    /// In step order.
    pub frames: Vec<FrameDifference>,
}

/// The first thing that differs.
#[derive(Debug, PartialEq)]
pub struct Cause {
    pub stage: Stage,
    pub step: u32,
    /// The first culprit first.
    pub entities: Vec<String>,
}

impl Verdict {
    /// `None` is a pass.
    pub fn cause(&self) -> Option<Cause> {
        if let Some(Unmet { first, .. }) = self.unmet.first() {
            return Some(Cause { stage: Stage::Expect, step: first.step, entities: first.bodies.clone() });
        }
        if let Some(difference) = &self.trajectory {
            return Some(Cause { stage: Stage::Physics, step: difference.step(), entities: difference.blamed() });
        }
        if let Some(difference) = &self.tracks {
            let (tracks, mut named) = (difference.blamed(), std::collections::BTreeSet::new());
            let entities = tracks.iter().map(|track| owner_of(track)).filter(|&entity| named.insert(entity));
            return Some(Cause {
                stage: Stage::Pose,
                step: difference.step(),
                entities: entities.map(str::to_owned).collect(),
            });
        }
        let frame = self.first_frame()?;
        Some(Cause { stage: frame.stage(), step: frame.id.step, entities: frame.blamed.clone() })
    }

    /// The earliest frame of the earliest stage.
    pub fn first_frame(&self) -> Option<&FrameDifference> {
        self.frames.iter().min_by_key(|frame| frame.stage())
    }
}

/// The inputs that were added, removed or changed, in name order. Alone, that is no failure.
pub fn changed_inputs(before: &InputHashes, after: &InputHashes) -> Vec<String> {
    let names: std::collections::BTreeSet<&String> = before.keys().chain(after.keys()).collect();
    names.into_iter().filter(|&name| before.get(name) != after.get(name)).cloned().collect()
}
