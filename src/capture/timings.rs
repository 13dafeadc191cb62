//! Where the wall-clock time went. It is reported, and never decides a scenario's verdict.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

macro_rules! hot_paths {
    ($($(#[$doc:meta])* $path:ident $key:literal $(in $whole:ident)?,)*) => {
        /// Each whole is followed by its parts, which need not add up to it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        pub enum HotPath {
            $($(#[$doc])* $path,)*
        }

        impl HotPath {
            pub const ALL: [Self; [$($key),*].len()] = [$(Self::$path),*];

            /// As JSON names it.
            pub fn key(self) -> &'static str {
                [$($key),*][self as usize]
            }

            /// What it is a part of, if anything.
            pub fn whole(self) -> Option<Self> {
                [$(None$(.or(Some(Self::$whole)))?),*][self as usize]
            }
        }
    };
}

hot_paths! {
    Load "load",
    Import "import" in Load,
    Physics "physics",
    BroadPhase "broad_phase" in Physics,
    NarrowPhase "narrow_phase" in Physics,
    Solver "solver" in Physics,
    Characters "characters" in Physics,
    Pose "pose",
    Skinning "skinning" in Pose,
    ShadowVolumes "shadow_volumes",
    Culling "culling",
    /// Starting the device, and uploading and compiling for it.
    GpuSetUp "gpu_setup",
    Draw "draw",
    Ambient "ambient" in Draw,
    Stencil "stencil" in Draw,
    Lighting "lighting" in Draw,
    Blending "blending" in Draw,
    Overlay "overlay" in Draw,
    Resolve "resolve" in Draw,
    Readback "readback",
    Compare "compare",
    /// Encoding and writing goldens, recordings and the images of a failure.
    Write "write",
}

impl HotPath {
    /// Those that are no part of another, and so never overlap.
    pub fn wholes() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|path| path.whole().is_none())
    }
}

/// One stretch of work.
#[derive(Clone, Copy, Debug)]
pub struct Stretch {
    pub path: HotPath,
    /// `None` before the first step.
    pub step: Option<u32>,
    /// From a moment that is the same for the whole process.
    pub start: Duration,
    pub length: Duration,
}

#[derive(Clone, Debug, Default)]
pub struct Timings {
    totals: [Duration; HotPath::ALL.len()],
    /// The step that work is charged to.
    pub step: Option<u32>,
    /// How many were made in this time. A scenario that fails makes some twice.
    pub steps: u64,
    pub frames: u64,
    /// Every stretch, if they are wanted.
    pub log: Option<Vec<Stretch>>,
}

/// Does the work, and gives its time too.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let start = Instant::now();
    (work(), start.elapsed())
}

impl Timings {
    pub fn logging() -> Self {
        Self { log: Some(Vec::new()), ..Self::default() }
    }

    /// Does the work, and charges its time to a path.
    pub fn time<T>(&mut self, path: HotPath, work: impl FnOnce() -> T) -> T {
        static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);
        let start = EPOCH.elapsed();
        let result = work();
        self.charge(path, start, EPOCH.elapsed() - start);
        result
    }

    /// Says what the work that was last timed was made of. The parts are laid end to end, and cut to fit it.
    pub fn split(&mut self, parts: impl IntoIterator<Item = (HotPath, Duration)>) {
        let Some(whole) = self.log.as_ref().and_then(|log| log.last().copied()) else { return };
        let mut start = whole.start;
        for (path, length) in parts.into_iter().filter(|(_, length)| !length.is_zero()) {
            let length = length.min(whole.start + whole.length - start);
            self.charge(path, start, length);
            start += length;
        }
    }

    fn charge(&mut self, path: HotPath, start: Duration, length: Duration) {
        self.totals[path as usize] += length;
        self.log.iter_mut().for_each(|log| log.push(Stretch { path, step: self.step, start, length }));
    }

    /// A part has a time only if there is a log.
    pub fn of(&self, path: HotPath) -> Duration {
        self.totals[path as usize]
    }

    pub fn total(&self) -> Duration {
        HotPath::wholes().map(|path| self.of(path)).sum()
    }

    pub fn add(&mut self, other: &Self) {
        self.totals.iter_mut().zip(other.totals).for_each(|(sum, more)| *sum += more);
    }
}
