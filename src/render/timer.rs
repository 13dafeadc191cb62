//! Times a frame's passes on the device itself.

use std::time::Duration;

use super::adapter::TIMESTAMPS;
use super::device::{Gpu, failure};
use crate::capture::HotPath;
use crate::diagnostic::Result;

/// Three for each light, and a few more. Any beyond these go untimed.
const MOST_PASSES: u32 = 256;

pub struct GpuTimer {
    stamps: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    passes: Vec<HotPath>,
}

impl GpuTimer {
    /// `None` if the adapter has no timestamps.
    pub fn new(gpu: &Gpu) -> Option<Self> {
        use wgpu::BufferUsages as Usages;
        let (count, ty) = (2 * MOST_PASSES, wgpu::QueryType::Timestamp);
        let buffer = |usage| {
            let size = u64::from(count * wgpu::QUERY_SIZE);
            gpu.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false })
        };
        gpu.device.features().contains(TIMESTAMPS).then(|| Self {
            stamps: gpu.device.create_query_set(&wgpu::QuerySetDescriptor { label: None, ty, count }),
            resolved: buffer(Usages::QUERY_RESOLVE | Usages::COPY_SRC),
            readable: buffer(Usages::COPY_DST | Usages::MAP_READ),
            passes: Vec::new(),
        })
    }

    /// For the pass that is about to begin.
    pub fn timestamp_writes(&mut self, path: HotPath) -> Option<wgpu::RenderPassTimestampWrites<'_>> {
        let index = Some(self.passes.len() as u32).filter(|&index| index < MOST_PASSES)?;
        self.passes.push(path);
        Some(wgpu::RenderPassTimestampWrites {
            query_set: &self.stamps,
            beginning_of_pass_write_index: Some(2 * index),
            end_of_pass_write_index: Some(2 * index + 1),
        })
    }

    /// The passes since the last reading, in order.
    pub fn read(&mut self, gpu: &Gpu) -> Result<Vec<(HotPath, Duration)>> {
        let passes = std::mem::take(&mut self.passes);
        gpu.fill_and_map(&[&self.readable], |encoder| {
            encoder.resolve_query_set(&self.stamps, 0..2 * passes.len() as u32, &self.resolved, 0);
            encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, None);
        })?;
        let bytes = self.readable.get_mapped_range(..).map_err(failure)?.to_vec();
        self.readable.unmap();
        let ticks: Vec<u64> = bytes.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect();
        let (tick_ns, mut reached) = (f64::from(gpu.queue.get_timestamp_period()), 0);
        // A device may start a pass before the one before it has ended. That time counts once.
        let lengths = ticks.as_chunks().0.iter().map(|&[start, end]| {
            let length = end.saturating_sub(start.max(reached));
            reached = reached.max(end);
            Duration::from_nanos((length as f64 * tick_ns) as u64)
        });
        Ok(passes.into_iter().zip(lengths).collect())
    }
}
