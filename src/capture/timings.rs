//! Where the wall-clock time went. It is reported, and never decides a verdict.

use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HotPath {
    Load,
    Physics,
    Pose,
    /// Starting the device, and uploading and compiling for it.
    GpuSetUp,
    ShadowVolumes,
    Draw,
    Readback,
    Compare,
    /// Encoding and writing goldens, recordings and the images of a failure.
    Write,
}

impl HotPath {
    pub const ALL: [Self; 9] = [
        Self::Load,
        Self::Physics,
        Self::Pose,
        Self::GpuSetUp,
        Self::ShadowVolumes,
        Self::Draw,
        Self::Readback,
        Self::Compare,
        Self::Write,
    ];
}

#[derive(Clone, Debug, Default)]
pub struct Timings([Duration; HotPath::ALL.len()]);

impl Timings {
    /// Does the work, and charges its time to a path.
    pub fn time<T>(&mut self, path: HotPath, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = work();
        self.0[path as usize] += start.elapsed();
        result
    }

    pub fn of(&self, path: HotPath) -> Duration {
        self.0[path as usize]
    }

    pub fn total(&self) -> Duration {
        self.0.iter().sum()
    }

    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(other.0).for_each(|(sum, more)| *sum += more);
    }
}
