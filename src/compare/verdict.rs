//! All that the comparisons of one run found, and which of it came first.

use std::collections::BTreeSet;

use super::budget::Overrun;
use super::cause::{Cause, Stage};
use super::events::Circumstances;
use super::expectations::Unmet;
use super::frame::FrameDifference;
use super::plot::Plot;
use super::repeats::Flake;
use super::series::{SeriesDifference, ValuePlot};
use super::trajectory::TrajectoryDifference;
use crate::capture::{Series, owner_of};
use crate::facts::AssetDifference;

/// Everything that is beyond tolerance, or not as expected.
#[derive(Debug, Default)]
pub struct Verdict {
    /// Runs that differ from each other are held to neither expectations nor a golden.
    pub flake: Option<Flake>,
    /// The engine has said, in these words, that it cannot do what it made a golden of.
    pub unsupported: Option<String>,
    pub unmet: Vec<Unmet>,
    pub assets: Vec<AssetDifference>,
    pub trajectory: Option<TrajectoryDifference>,
    /// Of the trajectory's divergence, if it is known what went on.
    pub circumstances: Option<Circumstances>,
    /// Of what clips, poses and attachments move.
    pub tracks: Option<TrajectoryDifference>,
    /// In the order of [`Series::ALL`].
    pub series: Vec<SeriesDifference>,
    /// In step order.
    pub frames: Vec<FrameDifference>,
    pub redrawn: Redrawn,
    /// Of the first bodies or tracks to diverge.
    pub plots: Vec<Plot>,
    pub value_plots: Vec<ValuePlot>,
    pub overruns: Vec<Overrun>,
}

/// The failing frames whose poses are off, drawn again from the golden's. What differs then is not the poses' doing.
#[derive(Debug, Default)]
pub struct Redrawn {
    pub count: usize,
    pub differing: Vec<FrameDifference>,
}

impl Verdict {
    /// `None` is a pass.
    pub fn cause(&self) -> Option<Cause> {
        if let Some(flake) = &self.flake {
            return Some(flake.cause());
        }
        if self.unsupported.is_some() {
            return Some(Cause { stage: Stage::Physics, step: 0, entities: Vec::new() });
        }
        if let Some(Unmet { first, .. }) = self.unmet.first() {
            return Some(Cause { stage: Stage::Expect, step: first.step, entities: first.bodies.clone() });
        }
        self.first_difference()
    }

    /// What differs from the golden before the first expectation fails, and so is the likelier cause.
    pub fn earlier_cause(&self) -> Option<Cause> {
        let failed_at = self.unmet.first()?.failed_at;
        self.first_difference().filter(|cause| cause.stage <= Stage::Values && cause.step <= failed_at)
    }

    fn first_difference(&self) -> Option<Cause> {
        if let Some(asset) = self.assets.first() {
            return Some(Cause { stage: Stage::Asset, step: 0, entities: asset.entities.clone() });
        }
        if let Some(difference) = self.leading_series() {
            let (stage, step) = (stage_of(difference.series), difference.first().step);
            return Some(Cause { stage, step, entities: difference.blamed() });
        }
        if let Some(difference) = &self.trajectory {
            return Some(Cause { stage: Stage::Physics, step: difference.step(), entities: difference.blamed() });
        }
        if let Some(difference) = &self.tracks {
            let mut entities = Vec::from_iter(difference.blamed().iter().map(|track| owner_of(track).to_owned()));
            let mut named = BTreeSet::new();
            entities.retain(|entity| named.insert(entity.clone()));
            return Some(Cause { stage: Stage::Pose, step: difference.step(), entities });
        }
        if let Some(frame) = self.first_frame() {
            return Some(Cause { stage: frame.stage(), step: frame.id.step, entities: frame.blame.entities.clone() });
        }
        let overrun = self.overruns.first()?;
        Some(Cause { stage: Stage::Budget, step: overrun.step, entities: Vec::new() })
    }

    /// Whether making this run the golden would make it pass.
    pub fn is_acceptable(&self) -> bool {
        let is_over = self.overruns.iter().any(Overrun::is_absolute);
        self.flake.is_none() && self.unsupported.is_none() && self.unmet.is_empty() && !is_over
    }

    /// The series that differs first, unless a trajectory says more. A body that vanishes leaves its path too.
    pub fn leading_series(&self) -> Option<&SeriesDifference> {
        let parted_at = self.trajectory.as_ref().or(self.tracks.as_ref()).map(TrajectoryDifference::step);
        let leads = |difference: &&SeriesDifference| {
            let step = difference.first().step;
            parted_at.is_none_or(|parted| step < parted || (step == parted && difference.series == Series::Gone))
        };
        self.series.iter().filter(leads).min_by_key(|difference| difference.first().step)
    }

    /// The earliest frame of the earliest stage.
    pub fn first_frame(&self) -> Option<&FrameDifference> {
        self.frames.iter().min_by_key(|frame| frame.stage())
    }
}

pub fn stage_of(series: Series) -> Stage {
    if series == Series::Values { Stage::Values } else { Stage::Physics }
}
