//! A render pipeline that can still be changed, by a script or a planted fault.

pub struct PipelineBuilder {
    pub groups: Vec<wgpu::BindGroupLayout>,
    pub buffers: Vec<(wgpu::VertexStepMode, Vec<wgpu::VertexAttribute>)>,
    /// Each with its entry point.
    pub vertex: (wgpu::ShaderModule, &'static str),
    pub fragment: (wgpu::ShaderModule, &'static str),
    pub constants: Vec<(&'static str, f64)>,
    pub targets: Vec<Option<wgpu::ColorTargetState>>,
    pub primitive: wgpu::PrimitiveState,
    pub depth_stencil: Option<wgpu::DepthStencilState>,
    pub multisample: wgpu::MultisampleState,
}

impl PipelineBuilder {
    pub fn compile(self, device: &wgpu::Device) -> wgpu::RenderPipeline {
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &self.groups.iter().map(Some).collect::<Vec<_>>(),
            immediate_size: 0,
        });
        let buffers = self.buffers.iter().map(|(step_mode, attributes)| {
            let array_stride = attributes.iter().map(|attribute| attribute.format.size()).sum();
            Some(wgpu::VertexBufferLayout { array_stride, step_mode: *step_mode, attributes })
        });
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: None,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: &self.vertex.0,
                entry_point: Some(self.vertex.1),
                compilation_options: Default::default(),
                buffers: &buffers.collect::<Vec<_>>(),
            },
            primitive: self.primitive,
            depth_stencil: self.depth_stencil,
            multisample: self.multisample,
            fragment: Some(wgpu::FragmentState {
                module: &self.fragment.0,
                entry_point: Some(self.fragment.1),
                compilation_options: wgpu::PipelineCompilationOptions {
                    constants: &self.constants,
                    ..Default::default()
                },
                targets: &self.targets,
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}
