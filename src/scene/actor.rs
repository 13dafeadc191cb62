//! An entity as the renderer knows it: its nodes, and all that is done to their looks over time.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::{Billboard, Clip, Emitter, Mesh, Model, NodeId, Property, RootMotion};
use crate::math::{Affine, Quat, Trs, Vec3, rotation_from_degrees};

#[derive(Debug)]
pub struct Actor {
    pub name: Arc<str>,
    /// Its own node, then the one that its model hangs from, then the model's in their order.
    pub nodes: Range<usize>,
    pub model: Arc<Model>,
    /// In step order. The first is there from the start, unfaded.
    pub cues: Vec<Cue>,
    /// Its clips stop at this step, when it becomes a ragdoll.
    pub frozen_at: u32,
    /// By the model's node, in step order.
    pub bends: BTreeMap<usize, Vec<Bend>>,
    /// Each with the first step that shows it, in step order.
    pub attachments: Vec<(u32, Option<Attachment>)>,
    /// Its nodes, and those of its children and theirs. Only known if it is attached or pictured.
    pub family: Vec<usize>,
    pub mesh_transform: Option<Affine>,
    pub draw_transform: Option<Affine>,
    pub picture_transform: Option<Affine>,
    /// Its picture is framed on the bounds of its bind pose, and not on all that is drawn.
    pub frames_bind_pose: bool,
    pub billboard: Option<Billboard>,
    pub emitter: Option<Emitter>,
    /// What it would play.
    pub sound: Option<String>,
}

/// From just after its step, these clips fade in, and all that played before fades out.
#[derive(Debug, Default)]
pub struct Cue {
    pub step: u32,
    pub fade_steps: u32,
    pub layers: Vec<Layer>,
}

#[derive(Debug)]
pub struct Layer {
    pub clip: Arc<Clip>,
    pub speed: f32,
    pub start_s: f32,
    pub loops: bool,
    pub weight: f32,
    pub root_motion: Option<RootMotion>,
}

/// A bone's offset in its own frame, which it goes to evenly from the one before.
#[derive(Clone, Copy, Debug)]
pub struct Bend {
    /// The last step with none of it, and the first with all of it.
    pub steps: [i64; 2],
    pub angles_deg: Vec3,
    pub position: Vec3,
}

/// One of its nodes is made to lie on another actor's.
#[derive(Clone, Copy, Debug)]
pub struct Attachment {
    pub by: NodeId,
    pub to: NodeId,
    /// It moves the actor from there, in the frame of the other's node.
    pub between: Option<Affine>,
}

/// The values that clips and bends give, by the model's node.
pub type AnimatedValues = BTreeMap<(usize, Property), Vec<f32>>;

impl Actor {
    pub const MODEL_OFFSET: usize = 2;

    /// At rest, with its own node at `first_node`.
    pub fn new(name: &str, first_node: usize, model: Arc<Model>) -> Self {
        Self {
            name: name.into(),
            nodes: first_node..first_node + Self::MODEL_OFFSET + model.nodes.len(),
            model,
            cues: Vec::new(),
            frozen_at: u32::MAX,
            bends: BTreeMap::new(),
            attachments: Vec::new(),
            family: Vec::new(),
            mesh_transform: None,
            draw_transform: None,
            picture_transform: None,
            frames_bind_pose: false,
            billboard: None,
            emitter: None,
            sound: None,
        }
    }

    pub fn mount(&self) -> usize {
        self.nodes.start + 1
    }

    pub fn node_of(&self, model_node: usize) -> NodeId {
        NodeId(self.nodes.start + Self::MODEL_OFFSET + model_node)
    }

    /// In world space, if one of the scene's nodes shows its particles. `facing` is the camera's right, up and forward.
    pub fn particles(&self, node: usize, time_s: f64, to_world: &Affine, facing: [Vec3; 3]) -> Option<Mesh> {
        let own = self.model.nodes.get(node.checked_sub(self.node_of(0).0)?)?;
        let own_particles = own.particle_system.as_ref().map(|system| system.mesh(time_s, to_world, facing));
        own_particles.or_else(|| Some(self.emitter.as_ref()?.mesh(time_s, to_world, facing)))
    }

    pub fn is_animated(&self) -> bool {
        !self.bends.is_empty() || self.cues.iter().any(|cue| !cue.layers.is_empty())
    }

    pub fn attachment_at(&self, step: u32) -> Option<Attachment> {
        self.attachments.iter().rfind(|(from, _)| *from <= step)?.1
    }

    pub fn rest_value(&self, node: usize, property: Property) -> Vec<f32> {
        let node = &self.model.nodes[node];
        match property {
            Property::Translation => node.rest.translation.to_array().into(),
            Property::Rotation => node.rest.rotation.to_array().into(),
            Property::Scale => node.rest.scale.to_array().into(),
            Property::Weights => node.weights.clone(),
        }
    }

    /// What is missing from it is at rest.
    pub fn animate(&self, step: u32, steps_per_s: f32) -> AnimatedValues {
        let step = step.min(self.frozen_at);
        // Each value with the sum of the weights that went into it.
        let mut blended: BTreeMap<(usize, Property), (Vec<f32>, f32)> = BTreeMap::new();
        for (layer, weight, elapsed) in self.playing(step) {
            let time_s = layer.time_s(f64::from(elapsed) / f64::from(steps_per_s));
            for (index, curve) in layer.clip.curves.iter().enumerate() {
                let root = layer.root_motion.as_ref().filter(|root| root.curve == index);
                let value = root.map_or_else(|| curve.at(time_s), |root| root.in_place(&layer.clip.curves, time_s));
                if let Some((mean, sum)) = blended.get_mut(&(curve.node, curve.property)) {
                    *sum += weight;
                    *mean = curve.property.mix(mean, &value, weight / *sum);
                } else {
                    blended.insert((curve.node, curve.property), (value, weight));
                }
            }
        }
        let mut values = AnimatedValues::new();
        for ((node, property), (mean, sum)) in blended {
            // The rest pose makes up the weight that is missing.
            let value = if sum < 1.0 { property.mix(&self.rest_value(node, property), &mean, sum) } else { mean };
            values.insert((node, property), value);
        }
        for (&node, bends) in &self.bends {
            let (angles_deg, position) = bend_at(bends, step.into());
            let own = self.trs_of(&values, node);
            let translation = own.translation + own.rotation * (own.scale * position);
            let rotation = (own.rotation * rotation_from_degrees(angles_deg)).normalize();
            values.insert((node, Property::Translation), translation.to_array().into());
            values.insert((node, Property::Rotation), rotation.to_array().into());
        }
        values
    }

    /// Over the step that follows this one, in its own frame. `None` while no clip has root motion.
    pub fn root_velocity(&self, step: u32, steps_per_s: f32) -> Option<Vec3> {
        let playing = self.playing(step + 1);
        let mut sum = None;
        for &(layer, weight, elapsed) in &playing {
            if let Some(root) = &layer.root_motion {
                let span_s = [elapsed - 1, elapsed].map(|steps| f64::from(steps) / f64::from(steps_per_s));
                *sum.get_or_insert(Vec3::ZERO) += layer.travel(root, span_s) * weight * steps_per_s;
            }
        }
        Some(sum? / playing.iter().map(|(_, weight, _)| weight).sum::<f32>().max(1.0))
    }

    pub fn trs_of(&self, values: &AnimatedValues, node: usize) -> Trs {
        let (rest, value) = (self.model.nodes[node].rest, |property| values.get(&(node, property)));
        Trs {
            translation: value(Property::Translation).map_or(rest.translation, |value| Vec3::from_slice(value)),
            rotation: value(Property::Rotation).map_or(rest.rotation, |value| Quat::from_slice(value)),
            scale: value(Property::Scale).map_or(rest.scale, |value| Vec3::from_slice(value)),
        }
    }

    /// Each layer that counts, with its weight and the steps that it has played for.
    fn playing(&self, step: u32) -> Vec<(&Layer, f32, u32)> {
        let mut playing = Vec::new();
        for (index, cue) in self.cues.iter().enumerate().filter(|(index, cue)| *index == 0 || cue.step < step) {
            let elapsed = step - cue.step;
            let share = if index == 0 { 1.0 } else { (elapsed as f32 / cue.fade_steps.max(1) as f32).min(1.0) };
            playing.iter_mut().for_each(|(_, weight, _)| *weight *= 1.0 - share);
            playing.extend(cue.layers.iter().map(|layer| (layer, layer.weight * share, elapsed)));
            playing.retain(|&(_, weight, _)| weight > 0.0);
        }
        playing
    }
}

impl Layer {
    fn time_s(&self, elapsed_s: f64) -> f32 {
        self.loops_and_time_s(elapsed_s).1
    }

    fn loops_and_time_s(&self, elapsed_s: f64) -> (f64, f32) {
        let time_s = f64::from(self.start_s) + f64::from(self.speed) * elapsed_s;
        let duration_s = f64::from(self.clip.duration_s());
        if self.loops && duration_s > 0.0 {
            (time_s.div_euclid(duration_s), time_s.rem_euclid(duration_s) as f32)
        } else {
            (0.0, time_s as f32)
        }
    }

    /// Between two of the times that it has played for.
    fn travel(&self, root: &RootMotion, span_s: [f64; 2]) -> Vec3 {
        let [from, to] = span_s.map(|elapsed_s| self.loops_and_time_s(elapsed_s));
        let travel = |time_s| root.travel(&self.clip.curves, time_s);
        travel(self.clip.duration_s()) * (to.0 - from.0) as f32 + travel(to.1) - travel(from.1)
    }
}

/// A bend that is cut short by the next hands over from wherever it has got to.
fn bend_at(bends: &[Bend], step: i64) -> (Vec3, Vec3) {
    let ends = bends.iter().skip(1).map(|next| next.steps[0].min(step)).chain([step]);
    bends.iter().zip(ends).fold((Vec3::ZERO, Vec3::ZERO), |(angles_deg, position), (bend, until)| {
        let share = ((until - bend.steps[0]) as f32 / (bend.steps[1] - bend.steps[0]) as f32).clamp(0.0, 1.0);
        (angles_deg.lerp(bend.angles_deg, share), position.lerp(bend.position, share))
    })
}
