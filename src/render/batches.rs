//! Gathers draws of one mesh and material into instanced calls, and puts them on the device.

use std::collections::BTreeMap;
use std::ops::Range;

use super::geometry_stage::GeometryStage;
use super::layers::{self, Terms};
use super::phases::refracts;
use super::pipeline_kind::{Pass, PipelineKind, Shadows, Style};
use super::resources::{Geometry, Resources, TextureSet, Uploader};
use super::script::{self, Scripted};
use super::targets::Targets;
use super::uniforms::{self, Instance, MaterialBlock};
use crate::hash::Hash;
use crate::math::is_mirrored;
use crate::scene::{DistortionKind, ScriptPass, Slot};
use crate::view::{Draw, View};

/// What a call draws.
#[derive(Clone)]
pub struct Call {
    pub geometry: Geometry,
    pub textures: wgpu::BindGroup,
    /// Its place among the frame's material blocks.
    pub material: u32,
    pub instances: Range<u32>,
}

/// A call, and how it is drawn.
pub struct Batch {
    pub call: Call,
    pub pipeline: wgpu::RenderPipeline,
    /// For a solid one on which light falls.
    pub lit: Option<wgpu::RenderPipeline>,
    /// Group 3: that of a script's pass, or of a material's layers.
    pub own_group: Option<wgpu::BindGroup>,
}

/// Draws with equal keys can share a call.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    mesh: Hash,
    material: Hash,
    textures: TextureSet,
    style: Style,
    pass: Pass,
    /// Its own shadow would fall where it is drawn, and not where it is lit.
    is_shifted: bool,
    script: Option<Hash>,
    layers: Option<Hash>,
}

pub struct Batcher<'a> {
    gpu: &'a Uploader<'a>,
    resources: &'a mut Resources,
    view: &'a View<'a>,
    targets: &'a Targets,
    /// Those that fall on an ordinary solid surface.
    shadows: Shadows,
    pub instances: Vec<Instance>,
    pub materials: Vec<MaterialBlock>,
    /// The further passes of solid scripted materials, which go over them once they are lit.
    pub script_passes: Vec<Batch>,
    pub geometry_stages: Vec<GeometryStage>,
    /// Whether any reads the lookup texture's albedos.
    pub has_terms: bool,
}

impl<'a> Batcher<'a> {
    pub fn new(
        gpu: &'a Uploader<'a>,
        resources: &'a mut Resources,
        view: &'a View,
        targets: &'a Targets,
        shadows: Shadows,
    ) -> Self {
        let (instances, materials, script_passes, geometry_stages) = Default::default();
        Self {
            gpu,
            resources,
            view,
            targets,
            shadows,
            instances,
            materials,
            script_passes,
            geometry_stages,
            has_terms: false,
        }
    }

    /// With `keep_order`, only neighbours are gathered. Otherwise all go with the first of their kind.
    pub fn batches(&mut self, draws: &[usize], pass_of: fn(&Draw) -> Pass, keep_order: bool) -> Vec<Batch> {
        let (mut groups, mut known) = (Vec::<(Key, Vec<usize>)>::new(), BTreeMap::<Key, usize>::new());
        for &index in draws {
            let draw = &self.view.draws[index];
            let key = self.key(draw, pass_of(draw));
            let passes = draw.material.script.as_ref().map_or(&[][..], |script| &script.passes);
            // In order, each draw must have all its passes before the next has any.
            let has_one_pass = passes.len() <= 1 && draw.material.distortion.is_none();
            let is_instanced = passes.iter().map(ScriptPass::geometry_shader).all(|shader| shader.is_none());
            let may_join = |group: &usize| is_instanced && (!keep_order || has_one_pass && group + 1 == groups.len());
            match known.get(&key).copied().filter(may_join) {
                Some(group) => groups[group].1.push(index),
                None => {
                    known.insert(key.clone(), groups.len());
                    groups.push((key, vec![index]));
                }
            }
        }
        groups.into_iter().flat_map(|(key, members)| self.upload(&key, &members)).collect()
    }

    fn key(&self, draw: &Draw, pass: Pass) -> Key {
        Key {
            mesh: draw.mesh.hash(),
            material: Hash::of(bytemuck::bytes_of(&MaterialBlock::new(&draw.material))),
            textures: TextureSet::of(&draw.material),
            style: Style {
                primitive: draw.mesh.primitive(),
                mirrored: is_mirrored(draw.drawn()),
                double_sided: draw.material.double_sided,
                is_rich: uniforms::is_rich(draw),
                terms: None,
            },
            pass,
            is_shifted: draw.to_drawn.is_some(),
            script: draw.material.script.as_ref().map(|script| {
                let (words, axis) =
                    (crate::view::describe_script(script, self.view.time_s), script::sorting_axis(self.view, draw));
                let rest = (axis, script.mode, draw.material.transparency, draw.material.emissive_strength);
                Hash::of(format!("{words:?}{rest:?}").as_bytes())
            }),
            layers: layers::key(draw),
        }
    }

    fn upload(&mut self, key: &Key, members: &[usize]) -> Vec<Batch> {
        let (gpu, view, first) = (self.gpu, self.view, self.instances.len() as u32);
        let draw = &view.draws[members[0]];
        self.instances.extend(members.iter().map(|&index| uniforms::instance(&view.draws[index], index as u32 + 1)));
        self.materials.push(MaterialBlock::new(&draw.material));
        let mut geometry = self.resources.mesh(gpu, &draw.mesh);
        if let Some(axis) = script::sorting_axis(view, draw) {
            geometry = geometry.reordered(gpu, &script::sorted_faces(&draw.mesh, axis));
        }
        let call = Call {
            geometry,
            textures: self.resources.textures(gpu, &draw.material),
            material: self.materials.len() as u32 - 1,
            instances: first..self.instances.len() as u32,
        };
        let shadows = if key.is_shifted { Shadows::None } else { self.shadows };
        let Some(script) = draw.material.script.as_deref().filter(|_| key.pass != Pass::Overdraw) else {
            return passes_of(draw, key.pass)
                .map(|pass| self.surface(&call, draw, (pass, key.style), shadows))
                .collect();
        };
        let scripted = Scripted {
            view,
            material: &draw.material,
            script,
            style: key.style,
            shadows: if script.receives_shadows { shadows } else { Shadows::None },
            call: &call,
            instances: &self.instances[first as usize..],
        };
        let mut batches = Vec::new();
        for pass in 0..script.passes.len() {
            let (batch, stage) = scripted.batch(gpu, self.resources, pass);
            self.geometry_stages.extend(stage);
            if key.pass == Pass::Ambient && pass > 0 { &mut self.script_passes } else { &mut batches }.push(batch);
        }
        batches
    }

    fn surface(&mut self, call: &Call, draw: &Draw, (pass, style): (Pass, Style), shadows: Shadows) -> Batch {
        let (gpu, view) = (self.gpu, self.view);
        let pipeline = |pass| {
            let style = Style { terms: Terms::of(draw, view, pass), ..style };
            gpu.pipelines.get(PipelineKind::Surface(pass, style), view.camera.samples)
        };
        let is_lit = pass == Pass::Ambient && !draw.material.unlit && !view.lights.is_empty();
        let own_group = Terms::of(draw, view, pass).map(|terms| {
            let behind = if refracts(&draw.material) { &self.targets.behind(gpu).whole } else { &self.targets.blank };
            terms.bind(gpu, self.resources, draw, behind)
        });
        self.has_terms |= own_group.is_some();
        Batch {
            call: call.clone(),
            pipeline: pipeline(pass),
            lit: is_lit.then(|| pipeline(Pass::Light(shadows))),
            own_group,
        }
    }
}

/// A distortion goes under the surface's own colour, if that is drawn at all.
fn passes_of(draw: &Draw, pass: Pass) -> impl Iterator<Item = Pass> {
    let distortion = draw.material.distortion.filter(|_| matches!(pass, Pass::Blended(_)));
    let has_color = draw.material.texture(Slot::Color).is_some();
    let is_drawn = distortion.is_none_or(|distortion| has_color && distortion.kind != DistortionKind::Ripples);
    distortion.map(|_| Pass::Distortion).into_iter().chain(is_drawn.then_some(pass))
}
