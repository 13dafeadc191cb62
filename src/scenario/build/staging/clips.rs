//! The clips that an entity can play: its model's, those of its `clips` files, and then any that are derived from them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::root_motion;
use crate::diagnostic::{Result, advice_for};
use crate::scenario::build::Context;
use crate::scenario::build::entities::Entities;
use crate::scenario::build::looks::AssetCache;
use crate::scenario::file::{Animation, ClipChoice, Entity};
use crate::scenario::paths;
use crate::scenario::yaml::At;
use crate::scene::{Actor, Clip, Cue, Curve, Layer, Model, Property};

pub struct Library {
    entity: Arc<str>,
    clips: Vec<Arc<Clip>>,
    /// A file of one clip lends it its name too, since exporters give all such clips the same.
    aliases: BTreeMap<String, usize>,
    /// So many of the clips are not derived.
    stored: usize,
}

impl Library {
    pub fn new(context: &mut Context, assets: &mut AssetCache, actor: &Actor, keys: &Entity) -> Result<Self> {
        if keys.model.is_none() {
            context.refuse("clips", &keys.clips, "without a `model`")?;
            context.refuse("all_clips", &keys.all_clips.filter(|all| all.value), "without a `model`")?;
        }
        let mut library =
            Self { entity: actor.name.clone(), clips: actor.model.clips.clone(), aliases: BTreeMap::new(), stored: 0 };
        let mut derived = actor.model.derived_clips.clone();
        for written in keys.clips.iter().flat_map(|files| files.iter()) {
            let source = assets.clip_file(context, written, keys)?;
            let clips = retargeted(&source.clips, &source, &actor.model);
            if clips.iter().all(|clip| clip.curves.is_empty()) {
                let error = context
                    .error(written.span, format!("`{}` has no clip that moves a node of `{}`", **written, actor.name));
                return Err(error.help("nodes are matched by name; `simtest inspect` lists them"));
            }
            let stem = paths::stem_of(written).filter(|_| clips.len() == 1);
            library.aliases.extend(stem.map(|stem| (stem.to_owned(), library.clips.len())));
            library.clips.extend(clips);
            derived.extend(retargeted(&source.derived_clips, &source, &actor.model));
        }
        library.stored = library.clips.len();
        library.clips.extend(derived);
        Ok(library)
    }

    /// Each clip in name order, stretched over an equal share of the steps. Empty if there is none.
    pub fn each_in_turn(&self, steps: u32, steps_per_s: f32) -> Vec<Cue> {
        let mut clips = Vec::from_iter(&self.clips[..self.stored]);
        clips.sort_by_key(|clip| &clip.name);
        let start = |index: usize| (index as u64 * u64::from(steps) / self.stored as u64) as u32;
        let cue = |(index, clip): (usize, &Arc<Clip>)| {
            let speed = clip.duration_s() * steps_per_s / (start(index + 1) - start(index)).max(1) as f32;
            let layer = Layer { clip: clip.clone(), speed, start_s: 0.0, loops: false, weight: 1.0, root_motion: None };
            Cue { step: start(index), fade_steps: 0, layers: vec![layer] }
        };
        clips.into_iter().enumerate().map(cue).collect()
    }

    pub fn layers(
        &self,
        context: &Context,
        entities: &Entities,
        actor: usize,
        animation: &Animation,
    ) -> Result<Vec<Layer>> {
        let layers = animation.0.iter().map(|layer| {
            let (clip, actor) = (self.clips[self.find(context, &layer.clip)?].clone(), &entities.actors[actor]);
            let root_motion =
                layer.root_motion.as_ref().map(|bone| root_motion::of(context, entities, actor, &clip, bone));
            Ok(Layer {
                root_motion: root_motion.transpose()?,
                clip,
                speed: layer.speed.map_or(1.0, Into::into),
                start_s: layer.start.map_or(0.0, Into::into),
                loops: layer.loops.unwrap_or(true),
                weight: layer.weight.map_or(1.0, Into::into),
            })
        });
        layers.collect()
    }

    fn position(&self, name: &str) -> Option<usize> {
        if let Some(index) = self.clips.iter().position(|clip| clip.name == name) {
            return Some(index);
        }
        if let Some(&index) = self.aliases.get(name) {
            return Some(index);
        }
        // Blender's FBX exporter calls a clip `OBJECT|ACTION`.
        self.clips.iter().position(|clip| clip.name.rsplit_once('|').is_some_and(|(_, action)| action == name))
    }

    fn find(&self, context: &Context, choice: &At<ClipChoice>) -> Result<usize> {
        let missing = |what: String| context.error(choice.span, format!("`{}` has no {what}", self.entity));
        let names = || self.clips.iter().map(|clip| &*clip.name);
        match &choice.value {
            _ if self.clips.is_empty() => {
                Err(missing("clips".to_owned()).help("they come from its `model`, or from the files in `clips`"))
            }
            ClipChoice::Number(number) if *number < self.clips.len() => Ok(*number),
            ClipChoice::Number(number) => {
                Err(missing(format!("clip {number}")).help(format!("it has {}, counted from 0", self.clips.len())))
            }
            ClipChoice::Name(name) => self.position(name).ok_or_else(|| {
                let known = names().chain(self.aliases.keys().map(String::as_str));
                missing(format!("clip `{name}`")).help(advice_for(name, known))
            }),
        }
    }
}

/// What a model plays when the scenario does not say.
pub fn preset(model: &Model) -> Vec<Layer> {
    let (Some(clip), Some(loops)) = (model.clips.first(), model.presets.first_clip_loops) else { return Vec::new() };
    vec![Layer { clip: clip.clone(), speed: 1.0, start_s: 0.0, loops, weight: 1.0, root_motion: None }]
}

/// The source's clips, moving the model's nodes of the same names.
fn retargeted(clips: &[Arc<Clip>], source: &Model, model: &Model) -> Vec<Arc<Clip>> {
    let curve = |curve: &Curve| {
        let from = &source.nodes[curve.node];
        let fits = |weights: &[f32]| curve.property != Property::Weights || weights.len() == from.weights.len();
        let node = model.nodes.iter().position(|node| node.name == from.name && fits(&node.weights))?;
        Some(Curve { node, ..curve.clone() })
    };
    clips
        .iter()
        .map(|clip| Arc::new(Clip { name: clip.name.clone(), curves: clip.curves.iter().filter_map(curve).collect() }))
        .collect()
}
