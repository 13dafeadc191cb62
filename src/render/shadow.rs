//! One light's shadow volumes on the device.

use std::ops::Range;

use super::flatten::Flat;
use super::pipeline_kind::Counting;
use super::resources::{self, Uploader};

pub struct Shadow {
    corners: wgpu::Buffer,
    groups: Vec<Group>,
}

/// Where the volumes that are counted in one way lie among the corners. Each range starts where the one before ends.
struct Group {
    counting: Counting,
    near_caps: Range<u32>,
    sides_and_far_caps: Range<u32>,
    double_sides: Range<u32>,
}

impl Shadow {
    /// `None` if nothing of the casters' volumes is in view.
    pub fn upload(gpu: &Uploader, volumes: &[Flat]) -> Option<Self> {
        let mut corners = Vec::with_capacity(volumes.iter().map(Flat::corner_count).sum());
        let mut groups = Vec::new();
        for counting in [Counting::DepthPass, Counting::DepthFail] {
            let mut add = |part: fn(&Flat) -> &[[f32; 3]]| {
                let start = corners.len() as u32;
                for volume in volumes.iter().filter(|volume| volume.counting == counting) {
                    corners.extend_from_slice(part(volume));
                }
                start..corners.len() as u32
            };
            let group = Group {
                counting,
                near_caps: add(|volume| &volume.near_caps),
                sides_and_far_caps: add(|volume| &volume.sides_and_far_caps),
                double_sides: add(|volume| &volume.double_sides),
            };
            if group.near_caps.start < group.double_sides.end {
                groups.push(group);
            }
        }
        if groups.is_empty() {
            return None;
        }
        let corners = resources::buffer(gpu, bytemuck::cast_slice(&corners), wgpu::BufferUsages::VERTEX);
        Some(Self { corners, groups })
    }

    pub fn triangles(&self) -> u64 {
        self.groups.last().map_or(0, |last| u64::from(last.double_sides.end / 3))
    }

    pub fn count(&self, pass: &mut wgpu::RenderPass, pipeline_for: impl Fn(Counting) -> wgpu::RenderPipeline) {
        pass.set_vertex_buffer(0, self.corners.slice(..));
        for group in &self.groups {
            pass.set_pipeline(&pipeline_for(group.counting));
            let singles = group.near_caps.start..group.sides_and_far_caps.end;
            for (share, corners) in [(0.5, singles), (1.0, group.double_sides.clone())] {
                pass.set_blend_constant(wgpu::Color { r: share, g: share, b: share, a: share });
                pass.draw(corners, 0..1);
            }
        }
    }

    /// For the debug view.
    pub fn tint(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.corners.slice(..));
        for group in &self.groups {
            pass.draw(group.sides_and_far_caps.start..group.double_sides.end, 0..1);
            pass.draw(group.double_sides.clone(), 0..1);
        }
    }
}
