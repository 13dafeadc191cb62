//! How much memory this process has held, where the system has a file that tells: that is Linux.

/// From now on, the peak is the most since this moment.
pub fn forget_peak_memory() {
    if cfg!(target_os = "linux") {
        drop(std::fs::write("/proc/self/clear_refs", "5"));
    }
}

pub fn peak_memory_bytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?.trim().strip_suffix(" kB")?;
    Some(kibibytes.parse::<u64>().ok()? * 1024)
}
