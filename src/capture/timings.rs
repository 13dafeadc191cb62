//! Where the wall-clock time went. It is reported, and never decides a scenario's verdict.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

macro_rules! hot_paths {
    ($($(#[$doc:meta])* $path:ident $key:literal $(in $whole:ident)?,)*) => {
        /// What time is charged to. Each whole is followed by its parts, which need not add up to it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum HotPath {
            $($(#[$doc])* $path,)*
        }

        impl HotPath {
            pub(crate) const ALL: [Self; [$($key),*].len()] = [$(Self::$path),*];

            /// As JSON names it.
            pub(crate) fn key(self) -> &'static str {
                [$($key),*][self as usize]
            }

            /// What it is a part of, if anything.
            pub(crate) fn whole(self) -> Option<Self> {
                [$(None$(.or(Some(Self::$whole)))?),*][self as usize]
            }
        }
    };
}

hot_paths! {
    /// Reading a scenario and building its scene.
    Load "load",
    /// Reading its models.
    Import "import" in Load,
    /// Building the world, and each step.
    Physics "physics",
    /// Finding the pairs of colliders that are near.
    BroadPhase "broad_phase" in Physics,
    /// Finding their contacts.
    NarrowPhase "narrow_phase" in Physics,
    /// Solving contacts and joints.
    Solver "solver" in Physics,
    /// Moving the characters.
    Characters "characters" in Physics,
    /// Playing clips, and making the view of a frame.
    Pose "pose",
    /// Skins and morphs.
    Skinning "skinning" in Pose,
    /// Building shadow volumes.
    ShadowVolumes "shadow_volumes",
    /// Choosing and sorting what is drawn.
    Culling "culling",
    /// Starting the device, and uploading and compiling for it.
    GpuSetUp "gpu_setup",
    /// Drawing a frame.
    Draw "draw",
    /// The pass that writes depth and ambient light.
    Ambient "ambient" in Draw,
    /// Counting shadow volumes.
    Stencil "stencil" in Draw,
    /// Adding each light.
    Lighting "lighting" in Draw,
    /// Copying the frame for what refracts it.
    Refraction "refraction" in Draw,
    /// Drawing what shows through.
    Blending "blending" in Draw,
    /// Drawing debug lines.
    Overlay "overlay" in Draw,
    /// Resolving multisampling, and tone mapping.
    Resolve "resolve" in Draw,
    /// Getting the pixels from the device.
    Readback "readback",
    /// Judging steps and frames.
    Compare "compare",
    /// Encoding and writing goldens, recordings and the images of a failure.
    Write "write",
}

impl HotPath {
    /// Those that are no part of another, and so never overlap.
    pub(crate) fn wholes() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|path| path.whole().is_none())
    }
}

/// One span of work.
#[derive(Clone, Copy, Debug)]
pub struct TimeSpan {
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
    /// Every span, if they are wanted.
    pub log: Option<Vec<TimeSpan>>,
}

static EPOCH: LazyLock<Instant> = LazyLock::new(Instant::now);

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
        let start = EPOCH.elapsed();
        let result = work();
        self.add_span(path, start, EPOCH.elapsed() - start);
        result
    }

    /// Charges work that has just ended and that timed itself. Each whole is followed by its parts.
    pub fn lay_out(&mut self, times: &[(HotPath, Duration)]) {
        let wholes = times.iter().filter(|(path, _)| path.whole().is_none());
        let mut start = EPOCH.elapsed().saturating_sub(wholes.map(|(_, length)| length).sum());
        for stage in times.chunk_by(|_, (next, _)| next.whole().is_some()) {
            let (whole, length) = stage[0];
            if whole.whole().is_none() {
                self.add_span(whole, start, length);
                self.split(stage[1..].iter().copied().filter(|(part, _)| part.whole() == Some(whole)));
                start += length;
            }
        }
    }

    /// Says what the work that was last timed was made of. The parts are laid end to end, and cut to fit it.
    pub fn split(&mut self, parts: impl IntoIterator<Item = (HotPath, Duration)>) {
        let Some(whole) = self.log.as_ref().and_then(|log| log.last().copied()) else { return };
        let mut start = whole.start;
        for (path, length) in parts.into_iter().filter(|(_, length)| !length.is_zero()) {
            let length = length.min(whole.start + whole.length - start);
            self.add_span(path, start, length);
            start += length;
        }
    }

    fn add_span(&mut self, path: HotPath, start: Duration, length: Duration) {
        self.totals[path as usize] += length;
        if let Some(log) = &mut self.log {
            log.push(TimeSpan { path, step: self.step, start, length });
        }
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
        self.steps += other.steps;
        self.frames += other.frames;
    }
}
