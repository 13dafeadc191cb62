//! A program's `work.csv`: its own counts of work, and its times.

use std::time::Duration;

use crate::capture::{Count, HotPath};
use crate::diagnostic::{Diagnostic, Result, advice_for};
use crate::scene::Scene;

#[derive(Clone, Copy)]
pub enum Work {
    Count(Count, u64),
    Time(HotPath, Duration),
}

impl Work {
    /// From a name without a camera.
    pub fn parse(name: &str, value: f64) -> Option<Self> {
        if let Some(key) = name.strip_suffix("_ms") {
            let path = HotPath::ALL.into_iter().find(|&path| path.key() == key && is_an_engines(path))?;
            return Some(Self::Time(path, Duration::try_from_secs_f64(value / 1000.0).ok()?));
        }
        let count = Count::ALL.into_iter().find(|count| count.key() == name)?;
        (value >= 0.0 && value.fract() == 0.0).then_some(Self::Count(count, value as u64))
    }

    pub fn is_of_a_frame(self) -> bool {
        match self {
            Self::Count(count, _) => count.is_of_frames(),
            Self::Time(path, _) => path.whole().unwrap_or(path) == HotPath::Draw,
        }
    }

    /// One row, with its camera if it is of a frame. A row that no budget would ever see is an error.
    pub fn read<'a>(scene: &Scene, step: u32, name: &'a str, value: f64) -> Result<(Option<&'a str>, Self)> {
        let (camera, key) = name.rsplit_once('.').map_or((None, name), |(camera, key)| (Some(camera), key));
        let wrong = |cause: &str| Diagnostic::input(format!("work.csv has `{name}` at step {step}, {cause}"));
        let Some(work) = Self::parse(key, value) else {
            if Self::parse(key, 0.0).is_some() {
                return Err(wrong(&format!("which cannot be {value}")));
            }
            let times = HotPath::ALL.into_iter().filter(|&path| is_an_engines(path));
            let known = Count::ALL.map(|count| count.key().to_owned()).into_iter();
            let known = Vec::from_iter(known.chain(times.map(|path| format!("{}_ms", path.key()))));
            return Err(wrong("which is no count or time").help(advice_for(key, known.iter().map(String::as_str))));
        };
        match camera {
            None if work.is_of_a_frame() => Err(wrong("which is of a frame").help(format!("write `CAMERA.{key}`"))),
            Some(_) if !work.is_of_a_frame() => Err(wrong("which is not of a frame").help(format!("write `{key}`"))),
            Some(camera) if scene.cameras_at(step).all(|own| own.name != camera) => {
                Err(wrong("but no such camera takes a frame then"))
            }
            _ => Ok((camera, work)),
        }
    }
}

fn is_an_engines(path: HotPath) -> bool {
    matches!(path.whole().unwrap_or(path), HotPath::Physics | HotPath::Draw)
}
