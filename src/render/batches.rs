//! Gathers draws of one mesh and material into instanced calls, and puts them on the device.

use std::collections::BTreeMap;
use std::ops::Range;

use super::device::Gpu;
use super::draw_list::{Draw, DrawList};
use super::pipeline_kind::{Pass, PipelineKind, Style};
use super::resources::{Geometry, Resources, TextureSet};
use super::uniforms::{self, Instance, MaterialBlock};
use crate::hash::Hash;
use crate::math::is_mirrored;

/// One call.
pub struct Batch {
    pub geometry: Geometry,
    pub textures: wgpu::BindGroup,
    /// Its place among the frame's material blocks.
    pub material: u32,
    pub instances: Range<u32>,
    pub pipeline: wgpu::RenderPipeline,
    /// For a solid one on which light falls.
    pub lit: Option<wgpu::RenderPipeline>,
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
}

pub struct Batcher<'a> {
    gpu: &'a Gpu,
    resources: &'a mut Resources,
    list: &'a DrawList<'a>,
    pub instances: Vec<Instance>,
    pub materials: Vec<MaterialBlock>,
}

impl<'a> Batcher<'a> {
    pub fn new(gpu: &'a Gpu, resources: &'a mut Resources, list: &'a DrawList) -> Self {
        Self { gpu, resources, list, instances: Vec::new(), materials: Vec::new() }
    }

    /// With `keep_order`, only neighbours are gathered. Otherwise all go with the first of their kind.
    pub fn batches(&mut self, draws: &[usize], pass_of: fn(&Draw) -> Pass, keep_order: bool) -> Vec<Batch> {
        let (mut groups, mut known) = (Vec::<(Key, Vec<usize>)>::new(), BTreeMap::<Key, usize>::new());
        for &index in draws {
            let draw = &self.list.draws[index];
            let key = Key {
                mesh: draw.mesh.hash(),
                material: Hash::of(bytemuck::bytes_of(&MaterialBlock::new(&draw.material))),
                textures: TextureSet::of(&draw.material),
                style: Style {
                    primitive: draw.mesh.primitive(),
                    mirrored: is_mirrored(draw.drawn()),
                    double_sided: draw.material.double_sided,
                    is_rich: uniforms::is_rich(draw),
                },
                pass: pass_of(draw),
                is_shifted: draw.to_drawn.is_some(),
            };
            let group = known.get(&key).copied().filter(|group| !keep_order || group + 1 == groups.len());
            match group {
                Some(group) => groups[group].1.push(index),
                None => {
                    known.insert(key.clone(), groups.len());
                    groups.push((key, vec![index]));
                }
            }
        }
        groups.into_iter().map(|(key, members)| self.upload(&key, &members)).collect()
    }

    fn upload(&mut self, key: &Key, members: &[usize]) -> Batch {
        let (gpu, list, first) = (self.gpu, self.list, self.instances.len() as u32);
        let draw = &list.draws[members[0]];
        self.instances.extend(members.iter().map(|&index| uniforms::instance(&list.draws[index], index as u32 + 1)));
        self.materials.push(MaterialBlock::new(&draw.material));
        let pipeline =
            |pass| gpu.pipelines.get(&gpu.device, PipelineKind::Surface(pass, key.style), list.camera.samples);
        let is_lit = key.pass == Pass::Ambient && !draw.material.unlit && !list.lights.is_empty();
        Batch {
            geometry: self.resources.mesh(gpu, &draw.mesh),
            textures: self.resources.textures(gpu, &draw.material),
            material: self.materials.len() as u32 - 1,
            instances: first..self.instances.len() as u32,
            pipeline: pipeline(key.pass),
            lit: is_lit.then(|| pipeline(Pass::Light { shadowed: !key.is_shifted })),
        }
    }
}
