//! Where the time of a run went.

use std::time::Duration;

use super::words::{FAINT, styled};
use crate::capture::HotPath;
use crate::run::Summary;

fn hot_path_name(path: HotPath) -> &'static str {
    match path {
        HotPath::Load => "load",
        HotPath::Physics => "physics",
        HotPath::Pose => "pose",
        HotPath::GpuSetUp => "gpu set-up",
        HotPath::ShadowVolumes => "shadow volumes",
        HotPath::Draw => "draw",
        HotPath::Readback => "readback",
        HotPath::Compare => "compare",
        HotPath::Write => "write",
    }
}

pub fn milliseconds(duration: Duration) -> f64 {
    duration.as_secs_f64() * 1000.0
}

/// Times are summed over scenarios, so with several jobs they exceed the time that passed.
pub fn timing_table(summary: &Summary) -> String {
    let total = milliseconds(summary.timings.total());
    let mut table = styled(FAINT, format!("{:<15}{:>10}{:>7}{:>11}", "hot path", "ms", "share", "ms each")) + "\n";
    for path in HotPath::ALL {
        let ms = milliseconds(summary.timings.of(path));
        let each = match path {
            HotPath::Physics => Some((summary.steps, "step")),
            HotPath::Pose | HotPath::ShadowVolumes | HotPath::Draw | HotPath::Readback => {
                Some((summary.frames, "frame"))
            }
            HotPath::GpuSetUp | HotPath::Write if ms == 0.0 => continue,
            _ => None,
        };
        let each =
            each.filter(|&(count, _)| count > 0).map(|(count, unit)| format!("{:>11.3} a {unit}", ms / count as f64));
        let share = 100.0 * ms / total.max(f64::MIN_POSITIVE);
        table += &format!("{:<15}{ms:>10.1}{share:>6.0}%{}\n", hot_path_name(path), each.unwrap_or_default());
    }
    table
}
