//! One light's shadow volumes on the device.

use std::ops::Range;

use super::flatten::Flat;
use super::resources::{self, Uploader};

pub struct Shadow {
    /// The near caps, then the faces that count once, then those that count twice.
    corners: wgpu::Buffer,
    caps_end: u32,
    doubles: Range<u32>,
}

impl Shadow {
    /// `None` if nothing of the casters' volumes is in view.
    pub fn upload(gpu: &Uploader, volumes: &[Flat]) -> Option<Self> {
        let mut corners = Vec::with_capacity(volumes.iter().map(Flat::corner_count).sum());
        let mut add = |part: fn(&Flat) -> &[[f32; 3]]| {
            volumes.iter().for_each(|volume| corners.extend_from_slice(part(volume)));
            corners.len() as u32
        };
        let caps_end = add(|volume| &volume.near_caps);
        let doubles = add(|volume| &volume.sides_and_far_caps)..add(|volume| &volume.double_sides);
        let upload = || resources::buffer(gpu, bytemuck::cast_slice(&corners), wgpu::BufferUsages::VERTEX);
        (!corners.is_empty()).then(|| Self { corners: upload(), caps_end, doubles })
    }

    pub fn triangles(&self) -> u64 {
        u64::from(self.doubles.end / 3)
    }

    pub fn count(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.corners.slice(..));
        for (share, corners) in [(0.5, 0..self.doubles.start), (1.0, self.doubles.clone())] {
            pass.set_blend_constant(wgpu::Color { r: share, g: share, b: share, a: share });
            pass.draw(corners, 0..1);
        }
    }

    /// For the debug view.
    pub fn tint(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.set_vertex_buffer(0, self.corners.slice(..));
        pass.draw(self.caps_end..self.doubles.end, 0..1);
        pass.draw(self.doubles.clone(), 0..1);
    }
}
