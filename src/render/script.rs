//! Draws scripted materials: one call for each pass, with shaders that are written for it.

use bytemuck::{Pod, Zeroable};

use super::batches::{Batch, Call};
use super::geometry_stage::GeometryStage;
use super::layouts::SCRIPT_IMAGES;
use super::mipmaps::Encoding;
use super::pipeline_kind::{Pass, Shadows, Style};
use super::resources::{self, Resources, Uploader};
use super::script_pipelines::Variant;
use super::script_source::{self, PassContext};
use super::uniforms::Instance;
use crate::math::color::to_srgb;
use crate::math::{Mat4, Vec3, Vec4};
use crate::raster::Image;
use crate::scene::{
    BlendOp, Factor, MAX_TEXTURES, Material, Mesh, Sampler, Script, ScriptPass, Slot, Texture, Transparency, Wrap,
};
use crate::view::{Draw, View};

/// `Script` in `script.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct ScriptBlock {
    to_eye: [f32; 16],
    projection: [f32; 16],
    /// Ambient, diffuse, specular, emissive, the player's and the modulation.
    colors: [[f32; 4]; 6],
    frame_size: [f32; 2],
    shininess: f32,
    emissive_strength: f32,
    time_s: f32,
    mod2: f32,
    rejection_level: f32,
    first_instance: u32,
    uv_rows: [[[f32; 4]; 2]; MAX_TEXTURES],
}

/// Draws of one mesh and scripted material, which share their calls.
pub struct Scripted<'a> {
    pub view: &'a View<'a>,
    pub material: &'a Material,
    pub script: &'a Script,
    pub style: Style,
    pub shadows: Shadows,
    pub call: &'a Call,
    pub instances: &'a [Instance],
}

impl Scripted<'_> {
    /// One pass, with the stage that must run before it is drawn.
    pub fn batch(&self, gpu: &Uploader, resources: &mut Resources, index: usize) -> (Batch, Option<GeometryStage>) {
        let Self { view, material, script, style, .. } = *self;
        let (pass, state) = (&script.passes[index], script.state_of(index, material.modulation));
        let is_solid = index == 0 && !material.transparency.blends();
        let has_maps = view.light_maps.iter().any(Option::is_some);
        let lights_itself = pass.program.iter().flat_map(|it| &it.fragment).any(|shader| !shader.is_surface_shader);
        let scene_lit = pass.lit && !has_maps && !lights_itself;
        let context = PassContext {
            has_maps,
            scene_lit,
            environment: scene_lit && view.environment.is_some(),
            shaded: scene_lit && !is_solid && self.shadows != Shadows::None,
            masked: material.texture(Slot::PlayerMask).is_some(),
            hides_clear: state.blend_op == BlendOp::Add
                && matches!(state.factors, [Factor::SourceAlpha, Factor::OneMinusSourceAlpha | Factor::One]),
            multiplies: match script.mode.filter(|_| index == 0) {
                Some(Transparency::Multiply) => 1.0,
                Some(Transparency::Multiply2x) => 2.0,
                _ => 0.0,
            },
        };
        let stages = script_source::stages(pass, &context);
        let group = self.bind(gpu, resources, pass);
        let shader = pass.geometry_shader().filter(|_| self.call.geometry.triangles > 0);
        let stage = shader.map(|shader| GeometryStage::new(gpu, &stages, shader, &self.call.geometry, &group));
        let pipeline = |pass| {
            let style = Style { primitive: shader.map_or(style.primitive, |shader| shader.output), ..style };
            let variant = Variant { pass, style, state, samples: view.camera.samples, is_emitted: shader.is_some() };
            gpu.script_pipelines.get(gpu, &stages, variant)
        };
        let is_lit = is_solid && scene_lit && !view.lights.is_empty();
        let geometry = stage.as_ref().map_or(&self.call.geometry, |stage| &stage.emitted).clone();
        let batch = Batch {
            call: Call { geometry, ..self.call.clone() },
            pipeline: pipeline(if is_solid { Pass::Ambient } else { Pass::Blended(Transparency::Blend) }),
            lit: is_lit.then(|| pipeline(Pass::Light(self.shadows))),
            own_group: Some(group),
        };
        (batch, stage)
    }

    fn bind(&self, gpu: &Uploader, resources: &mut Resources, pass: &ScriptPass) -> wgpu::BindGroup {
        let black = Texture::new(Image::from_fn(1, 1, |_, _| [0, 0, 0, u8::MAX]));
        let stretched = Sampler { wrap: [Wrap::Clamp; 2], mipmaps: None, ..Sampler::default() };
        let units = pass.units.iter().filter_map(|unit| Some((unit.frame(self.view.time_s)?, unit.sampler)));
        let maps = self.view.light_maps.iter().chain([&None].repeat(MAX_TEXTURES));
        let used = units.chain(maps.map(|map| (map.as_ref().unwrap_or(&black), stretched))).take(SCRIPT_IMAGES);
        // A script's arithmetic is on levels, just as they are stored.
        let images: Vec<_> =
            used.map(|(texture, sampler)| resources.image(gpu, texture, Encoding::Linear, sampler)).collect();
        let buffers = [
            resources::buffer(gpu, bytemuck::bytes_of(&self.block(pass)), wgpu::BufferUsages::UNIFORM),
            resources::buffer(gpu, bytemuck::cast_slice(self.instances), wgpu::BufferUsages::STORAGE),
        ];
        let bound = buffers.iter().map(wgpu::Buffer::as_entire_binding).chain(resources::sampled(&images));
        resources::bind_group(gpu, &gpu.pipelines.layouts.script, bound)
    }

    fn block(&self, pass: &ScriptPass) -> ScriptBlock {
        let (frustum, material) = (&self.view.frustum, self.material);
        let [right, up, forward] = frustum.viewpoint.axes;
        let [x, y, z] = [right, -up, -forward].map(|axis| axis.extend(-axis.dot(frustum.viewpoint.position)));
        // With white kept exact, which the transfer function misses by a rounding.
        let srgb = |color: Vec4| color.truncate().map(|c| if c == 1.0 { c } else { to_srgb(c) }).extend(color.w);
        let tints = [material.player_color.extend(1.0), material.modulation].map(srgb);
        let mut uv_rows = [[[0.0; 4]; 2]; MAX_TEXTURES];
        for (rows, unit) in uv_rows.iter_mut().zip(pass.textured()) {
            *rows = unit.uv_rows(self.view.time_s).map(|row| row.extend(0.0).into());
        }
        ScriptBlock {
            to_eye: Mat4::from_cols(x, y, z, Vec4::W).transpose().to_cols_array(),
            projection: frustum.gl_projection.to_cols_array(),
            colors: [pass.ambient, pass.diffuse, pass.specular, pass.emissive, tints[0], tints[1]].map(Into::into),
            frame_size: frustum.size.map(|side| side as f32),
            shininess: pass.shininess,
            emissive_strength: material.emissive_strength,
            time_s: self.view.time_s as f32,
            mod2: f32::from(u8::from(material.mod2)),
            rejection_level: pass.rejection.1,
            first_instance: self.call.instances.start,
            uv_rows,
        }
    }
}

/// The way that the camera looks, in the mesh's space, if the draw's faces are to be sorted.
pub fn sorting_axis(view: &View, draw: &Draw) -> Option<Vec3> {
    let is_sorted = draw.material.script.as_ref()?.passes[0].sorts_faces && draw.material.transparency.blends();
    is_sorted.then(|| draw.drawn().matrix3.transpose() * view.frustum.viewpoint.axes[2])
}

/// Far to near. Ties keep the mesh's order.
pub fn sorted_faces(mesh: &Mesh, axis: Vec3) -> Vec<[u32; 3]> {
    let depth = |face: &[u32; 3]| face.iter().map(|&corner| mesh.positions()[corner as usize].dot(axis)).sum::<f32>();
    let mut faces: Vec<_> = mesh.triangles().iter().map(|face| (depth(face) + 0.0, *face)).collect();
    faces.sort_by(|a, b| b.0.total_cmp(&a.0));
    faces.into_iter().map(|(_, face)| face).collect()
}

/// A custom vertex or geometry shader may put a mesh anywhere.
pub fn may_stray(material: &Material) -> bool {
    let passes = material.script.iter().flat_map(|script| &script.passes);
    passes
        .filter_map(|pass| pass.program.as_ref())
        .any(|program| program.vertex.is_some() || program.geometry.is_some())
}
